package chordal

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/value"
	"chordal/graphs/draw"
)

var exportBuiltins = []eval.Builtin{
	{
		Name: "toDot", Package: "Rgraphviz",
		Params:   "graph, filename = NULL, ..., layout, highlight, " + diagram.StyleParams,
		Synonyms: "x=graph file=filename",
		Fn:       makeExportFn((*draw.Diagram).ToDOT, "graph", "filename"),
		Help: "Returns a graph as lines of Graphviz's DOT, and writes them to filename if that is given. It " +
			"takes the same graphs and arguments as plot.",
		Example: "toDot(dag(~c:a:b))",
	},
	{
		Name: "toTikz", Params: "x, file = NULL, ..., layout, highlight, " + diagram.StyleParams,
		Fn: makeExportFn((*draw.Diagram).ToTikZ, "x", "file"),
		Help: "Returns a graph as lines of a LaTeX tikzpicture, and writes them to file if that is given. It " +
			"takes the same graphs and arguments as plot.",
		Example: `toTikz(ug(~a:b + b:c), highlight = "b")`,
	},
	{
		Name: "print.graphCode", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			c.PrintVerbatim(strings.Join(c.Strings("x"), "\n") + "\n")
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints the lines from toDot or toTikz.", Example: `toDot(ug(~a:b))`,
	},
}

// makeExportFn returns a built-in that converts the graph in the argument graphParam to source code with render,
// and writes it to the path in the argument fileParam, if there is one.
func makeExportFn(render func(*draw.Diagram) []string, graphParam, fileParam string) func(*eval.Call) value.Value {
	return chart.WrapComputation(func(r *chart.Request) value.Value {
		lines := render(diagram.ApplyStyleAndLayout(r, diagram.ReadFigure(r, r.Arg(graphParam))).Diagram)
		sourceCode := value.WithClass(value.Of(lines), "graphCode")
		if !r.HasNonNull(fileParam) {
			return sourceCode
		}
		value.Check(chart.SaveFile(r.ResolveOutputPath(fileParam), []byte(strings.Join(lines, "\n")+"\n")))
		return r.Invisible(sourceCode)
	})
}
