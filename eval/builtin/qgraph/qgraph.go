// Package qgraph provides the drawing of a weight matrix as a graph.
package qgraph

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/convert"
	"chordal/eval/value"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "qgraph", Title: "qgraph: drawings of weighted graphs",
	Package: "qgraph",
	Tables:  [][]eval.Builtin{qgraphBuiltins},
}

var qgraphBuiltins = []eval.Builtin{{
	Name: "qgraph", Aliases: []string{"gRbase::qgraph"},
	Params: "input, ...", Fn: plotWeights,
	Help: "Draws a matrix of weights, such as partial correlations, as a graph: the stronger a weight, the wider its " +
		"edge; green if positive and red if negative.\n\n" +
		"minimum hides weak edges, edge.labels = TRUE shows the weights, graph = \"pcor\" first turns correlations " +
		"into partial correlations, and layout is \"circle\", \"spring\" or a matrix. " +
		"directed is TRUE, FALSE or a flag for each weight, which mixes arrows and lines. " +
		"theme selects the two colours, as \"colorblind\" or \"gray\" do. An input of two or three columns that is " +
		"not " +
		"square, or has edgelist = TRUE, lists the endpoints and weight of each edge. Given a graph and the name " +
		"of a query, it is gRbase's querygraph.",
	Example: "w <- matrix(c(1, .6, -.3, .6, 1, 0, -.3, 0, 1), 3)\nqgraph(w, edge.labels = TRUE)",
}}

func plotWeights(c *eval.Call) value.Value {
	dots := c.LazyDots()
	if len(dots) > 0 && (dots[0].Name == "" || dots[0].Name == "op") &&
		value.Force(dots[0].Value).Type() == value.CharacterType {
		return c.InvokeOn("querygraph", c.Arg("input"), dots...)
	}
	return chart.WrapDrawing(func(r *chart.Request) value.Value {
		r.IgnoreArguments(
			"vsize esize asize legend legend.cex label.scale label.prop borders details cut curve " +
				"repulsion nodeNames sampleSize")
		for _, names := range [][2]string{
			{"labels", "vertex.label"}, {"color", "vertex.color"}, {"shape", "vertex.shape"}, {"title", "main"},
			{"groups", "highlight"},
		} {
			if r.ChartOption(names[0]).Type() != value.LogicalType {
				r.Alias(names[0], names[1])
			}
		}
		groups := r.ChartOption("groups")
		if groups != value.Null && groups.Type() != value.ListType {
			r.ChartArgs["highlight"] = r.Invoke("split", value.Sequence(1, groups.Len()), groups)
		}
		var f diagram.Figure
		input, style, isFaded := r.Arg("input"), readTheme(r), r.Flag("fade", true)
		if value.IsMatrix(input) || value.IsFrame(input) {
			f = newWeightedFigure(r, input, style, isFaded)
		} else {
			f = diagram.ReadFigure(r, input)
		}
		diagram.DrawFigure(r, diagram.ApplyStyleAndLayout(r, f))
		return f.Source.ToValue()
	})(c)
}

// A theme is the style of the edges with positive and with negative weights.
type theme struct {
	name, positiveColor, negativeColor string
	isNegativeDashed                   bool
}

var themes = []theme{
	{"classic", "#14853B", "#C5283D", false}, {"colorblind", "#0000D5", "#BF0000", false},
	{"gray", "gray10", "gray10", true}, {"grey", "gray10", "gray10", true},
	{"Hollywood", "#005AFF", "#FFA500", false}, {"Borkulo", "darkblue", "red", false},
	{"gimme", "red", "blue", false}, {"TeamFortress", "#5885A2", "#B8383B", false},
	{"Reddit", "#CCCCFF", "#FF4500", false},
}

func readTheme(r *chart.Request) theme {
	names := value.Map(themes, func(t theme) string { return t.name })
	return themes[slices.Index(names, r.ChooseOption("theme", names...))]
}

func newWeightedFigure(r *chart.Request, input value.Value, style theme, isFaded bool) diagram.Figure {
	var g *convert.IGraph
	var weights []float64
	if isEdgeList(r, input) {
		g, weights = readEdgeList(r, input)
	} else {
		g, weights = readWeightMatrix(r, r.Invoke("as.matrix", input))
	}
	g.EdgeAttrs.Set("weight", value.Of(weights))
	if slices.ContainsFunc(weights, func(w float64) bool { return w != 1 }) {
		styleEdgesByWeight(r, g, weights, style, isFaded)
		r.SetDefault("layout", value.Str("circle"))
	}
	return diagram.NewFigure(g)
}

func styleEdgesByWeight(r *chart.Request, g *convert.IGraph, weights []float64, style theme, isFaded bool) {
	maxWeight := max(r.Number("maximum", 0), slices.Max(weights), -slices.Min(weights))
	positiveColor := r.Colors("posCol", chart.ParseColor(style.positiveColor))[0]
	negativeColor := r.Colors("negCol", chart.ParseColor(style.negativeColor))[0]
	if r.Flag("negDashed", style.isNegativeDashed) {
		g.EdgeAttrs.Set("lty", value.Of(value.Map(weights, func(w float64) string {
			if w < 0 {
				return "dashed"
			}
			return "solid"
		})))
	}
	g.EdgeAttrs.Set("width", value.Of(value.Map(weights, func(w float64) float64 {
		return 0.6 + 7*math.Abs(w)/maxWeight
	})))
	g.EdgeAttrs.Set("color", value.Of(value.Map(weights, func(w float64) string {
		c := positiveColor
		if w < 0 {
			c = negativeColor
		}
		if isFaded {
			c.A = uint8(70 + 185*math.Abs(w)/maxWeight)
		}
		return chart.FormatColor(c, true)
	})))
	labels := r.ChartOption("edge.labels")
	if labels.Type() != value.LogicalType {
		g.EdgeAttrs.Set("label", labels)
	} else if r.Flag("edge.labels", false) {
		g.EdgeAttrs.Set("label", value.Of(value.Map(weights, func(w float64) float64 { return value.Round(w, 2) })))
	}
}
