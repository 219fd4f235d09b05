package ggm

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/value"
)

var plotBuiltins = []eval.Builtin{
	{
		Name: "drawGraph",
		Params: "amat, coor = NULL, adjust = FALSE, alpha = 1.5, beta = 3, lwd = 1, ecol = NULL, bda = 0.1, " +
			"layout = NULL, ..., " +
			"highlight, " + diagram.StyleParams, Inert: "adjust alpha beta bda",
		Fn: chart.WrapDrawing(drawGraph),
		Help: "Draws the graph of an adjacency matrix, with its undirected, directed and bidirected edges, and " +
			"returns the nodes' coordinates in the format of coor.",
		Example: "a <- matrix(c(0, 0, 0, 1, 0, 100, 0, 100, 0), 3, dimnames = list(1:3, 1:3))\ndrawGraph(a)",
	},
	{
		Name: "plotGraph",
		Params: "a, dashed = FALSE, tcltk = TRUE, layout = NULL, directed = FALSE, noframe = FALSE, nodesize = NULL, " +
			"vld = NULL, vc = NULL, vfc = NULL, colbid = 'firebrick3', coloth = NULL, cex = NULL, ..., " +
			"highlight, " + diagram.StyleParams, Inert: "tcltk directed",
		Fn: chart.WrapDrawing(plotMixedGraph),
		Help: "Draws a mixed graph. With dashed = TRUE, bidirected edges are dashed lines, as in a covariance " +
			"graph.",
		Example: "plotGraph(matrix(c(0, 100, 100, 0), 2), dashed = TRUE)",
	},
}

func drawGraph(r *chart.Request) value.Value {
	r.Alias("coor", "layout")
	r.Alias("ecol", "edge.color")
	r.SetDefault("edge.width", value.Num(diagram.DefaultEdgeWidth*r.Float("lwd")))
	figure := diagram.ApplyStyleAndLayout(r, diagram.ReadFigure(r, r.Arg("amat")))
	diagram.DrawFigure(r, figure)
	if r.HasOption("coor") {
		return r.Arg("coor")
	}
	return value.WithDimNames(diagram.ToCoordinateMatrix(diagram.NormalizePositions(figure.Positions(), 10, 90)), nil,
		nil, []string{"x", "y"})
}

func plotMixedGraph(r *chart.Request) value.Value {
	for _, names := range [][2]string{
		{"nodesize", "vertex.size"}, {"vld", "vertex.label.dist"}, {"vc", "vertex.color"},
		{"vfc", "vertex.frame.color"}, {"coloth", "edge.color"}, {"cex", "vertex.label.cex"},
	} {
		r.Alias(names[0], names[1])
	}
	if r.Flag("noframe", false) {
		r.SetDefault("vertex.shape", value.Str("none"))
	}
	a := r.Arg("a")
	if a.Type() == value.CharacterType {
		a = r.Invoke("grMAT", a)
	}
	figure := diagram.ApplyStyleAndLayout(r, diagram.ReadFigure(r, a))
	bidirectedColor := r.Colors("colbid", chart.ParseColor("firebrick3"))[0]
	for i := range figure.Edges {
		e := &figure.Edges[i]
		if e.HeadFrom && e.HeadTo {
			e.Color = bidirectedColor
			if r.Bool("dashed") {
				e.HeadFrom, e.HeadTo, e.Dashes = false, false, []float64{4, 3}
			}
		}
	}
	return diagram.DrawFigure(r, figure)
}
