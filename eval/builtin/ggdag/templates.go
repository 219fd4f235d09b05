package ggdag

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
)

const (
	baseNodes = `x [pos="0,0"] y [pos="2,0"] `
	mGraph    = baseNodes + `a [pos="0,1"] b [pos="2,1"] m [pos="1,0.5"] x <- a -> m <- b -> y`
)

var (
	mLabelParams = []string{"x", "y", "a", "b", "m"}

	templateBuiltins = slices.Concat(
		newTemplate("confounder_triangle", []string{"x", "y", "z"}, baseNodes+`z [pos="1,1"] x <- z -> y`,
			"x <- z -> y"),
		newTemplate("collider_triangle", []string{"x", "y", "m"},
			`x [pos="0,1"] y [pos="2,1"] m [pos="1,0"] x -> m <- y`, "x -> m <- y"),
		newTemplate("mediation_triangle", []string{"x", "y", "m"}, baseNodes+`m [pos="1,1"] x -> m -> y`,
			"x -> m -> y"),
		newTemplate("m_bias", mLabelParams, mGraph, "x <- a -> m <- b -> y"),
		newTemplate("butterfly_bias", mLabelParams, mGraph+"; x <- m -> y", "x <- a -> m <- b -> y; x <- m -> y"),
	)
)

// newTemplate returns the built-in called name, which creates the graph of statements, and the one that plots it.
func newTemplate(name string, labelParams []string, statements, description string) []eval.Builtin {
	params := strings.Join(labelParams, " = NULL, ") + " = NULL, x_y_associated = FALSE"
	buildGraph := func(c *eval.Call) value.Value {
		text := "dag { x [exposure] y [outcome] " + statements
		if c.Bool("x_y_associated") {
			text += "; x -> y"
		}
		graph := causalgraph.Parse(text + " }").ToValue()
		nodes := slices.DeleteFunc(slices.Clone(labelParams), func(param string) bool { return !c.HasNonNull(param) })
		if len(nodes) == 0 {
			return graph
		}
		return value.With(graph, "labels", value.WithNames(value.Of(value.Map(nodes, c.String)), nodes))
	}
	return []eval.Builtin{
		{
			Name: name, Params: params, Fn: buildGraph, Example: name + `(x = "Coffee", x_y_associated = TRUE)`,
			Help: "Creates the graph " + description + ", with the exposure x and the outcome y.\n\n" +
				"The arguments label the nodes, and x_y_associated adds x -> y.",
		},
		{
			Name: "ggdag_" + name, Signature: newPlotSignature(params+edgeTypeParam, ""),
			Fn: func(c *eval.Call) value.Value {
				return newPlot(c, c.Invoke("ggdag::tidy_dagitty", buildGraph(c)), mapping{})
			},
			Help: "Plots the graph of " + name + ".", Example: "ggdag_" + name + "()",
		},
	}
}
