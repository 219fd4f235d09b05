package dagitty

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/value"
	"chordal/graphs/layout"
)

var plotBuiltins = []eval.Builtin{
	{
		Name: "plot.dagitty", Fn: chart.WrapDrawing(plotGraph), Inert: "adjust.coefficients",
		Params: "x, abbreviate.names = FALSE, show.coefficients = FALSE, adjust.coefficients = NA, " +
			"node.names = NULL, ...",
		Help: "Draws a dagitty graph at its coordinates, or in layers if a node has none.\n\n" +
			"Exposures, outcomes and latent, adjusted and selected nodes have a fill and a legend entry. The " +
			"arguments of plot.igraph also apply.",
		Example: exampleGraph + "plot(g)",
	},
	{
		Name: "graphLayout", Params: `x, method = "spring"`, Fn: func(c *eval.Call) value.Value {
			c.OneOf("method", "spring")
			return addLayout(c, causalgraph.Read(c, "x")).ToValue()
		},
		Help:    "Returns a graph with coordinates for every node. They are the same on every run.",
		Example: `coordinates(graphLayout("dag { x <- z -> y }"))`,
	},
}

func plotGraph(r *chart.Request) value.Value {
	r.IgnoreArguments("adjust.coefficients")
	g := causalgraph.Read(r.Call, "x")
	labels := slices.Clone(g.Names())
	if r.Flag("abbreviate.names", false) {
		labels = value.AsStrings(r.Invoke("abbreviate", value.Of(labels)))
	}
	replacements := r.ChartOption("node.names")
	if replacements != value.Null {
		texts := chart.FormatLabels(replacements)
		if len(value.Names(replacements)) != len(texts) {
			panic(r.NewArgumentError("node.names", "a vector that is named by node"))
		}
		for i, v := range g.Index().FindAll(value.Names(replacements)) {
			labels[v] = texts[i]
		}
	}
	r.SetDefault("vertex.label", value.Of(labels))
	if r.Flag("show.coefficients", false) {
		r.SetDefault("edge.label", value.Of(value.Map(g.Edges, func(e causalgraph.Edge) string {
			coefficient, _ := e.LookupAttribute("beta")
			return coefficient
		})))
	}
	return diagram.DrawFigure(r, g.BuildFigure(r))
}

// addLayout returns a copy of g with the positions of the automatic layout, and their bounding box.
func addLayout(c *eval.Call, g *causalgraph.Graph) *causalgraph.Graph {
	result := g.Clone()
	if len(g.Nodes) == 0 {
		return result
	}
	placement := value.Must(layout.ComputeAuto(c.Context(), g.NewFigure().Graph()))
	positions := value.Map(placement.Positions, func(p layout.Point) layout.Point {
		return layout.Point{X: p.X, Y: -p.Y}
	})
	for v := range result.Nodes {
		result.Nodes[v].Position = &positions[v]
	}
	for i := range result.Edges {
		result.Edges[i].Position = nil
		if i < len(placement.Bends) && len(placement.Bends[i]) > 0 {
			// The control point of a quadratic curve is twice as far from the chord as the curve's midpoint.
			e, bend := &result.Edges[i], placement.Bends[i][len(placement.Bends[i])/2]
			from, to := positions[e.From], positions[e.To]
			e.Position = &layout.Point{X: 2*bend.X - (from.X+to.X)/2, Y: -2*bend.Y - (from.Y+to.Y)/2}
		}
	}
	const margin = 0.5
	low, high := layout.BoundingBox(positions)
	corners := []float64{low.X - margin, low.Y - margin, high.X + margin, high.Y + margin}
	result.BoundingBox = strings.Join(value.Map(corners, causalgraph.FormatCoordinate), ",")
	return result
}
