package causalgraph

import (
	"slices"
	"strings"

	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/draw"
	"chordal/graphs/layout"
)

// arcCurvature separates parallel edges, and distinguishes bidirected ones.
const arcCurvature = 0.35

// HasCoordinates reports whether every node has a position.
func (g *Graph) HasCoordinates() bool {
	return !slices.ContainsFunc(g.Nodes, func(node Node) bool { return node.Position == nil })
}

// NewFigure returns an unstyled figure with the nodes and edges of g in order, at the coordinates of g if it has them.
func (g *Graph) NewFigure() diagram.Figure {
	source := convert.NewIGraph(g.Names(), true)
	source.From = value.Map(g.Edges, func(e Edge) int { return e.From })
	source.To = value.Map(g.Edges, func(e Edge) int { return e.To })
	if g.HasCoordinates() && len(g.Nodes) > 0 {
		source.GraphAttrs.Set("layout", diagram.ToCoordinateMatrix(value.Map(g.Nodes, func(node Node) layout.Point {
			return layout.Point{X: node.Position.X, Y: -node.Position.Y}
		})))
	}
	f := diagram.NewFigure(source)
	for i, e := range g.Edges {
		f.Edges[i].HeadFrom, f.Edges[i].HeadTo = e.Operator == Bidirected, strings.HasSuffix(string(e.Operator), ">")
	}
	return f
}

// BuildFigure returns the figure of g with the style and layout arguments of r. Unless r specifies fills or
// highlighted sets, each status has a fill and a legend entry.
func (g *Graph) BuildFigure(r *chart.Request) diagram.Figure {
	f := diagram.ApplyStyleAndLayout(r, g.NewFigure())
	if !r.HasOption("vertex.color") && !r.HasOption("highlight") {
		g.markStatuses(f)
	}
	usesCoordinates := g.HasCoordinates() && f.Arrangement == draw.Fixed
	for i, e := range g.Edges {
		edge := &f.Edges[i]
		if edge.Label == "" && strings.Contains(string(e.Operator), "@") {
			edge.Label = g.Nodes[e.From].Name + " " + strings.ReplaceAll(string(e.Operator), "@", "o") + " " +
				g.Nodes[e.To].Name
		}
		if e.Operator == Bidirected && !r.HasOption("edge.lty") {
			edge.Dashes = []float64{4, 3}
		}
		switch {
		case r.HasOption("edge.curved") || len(edge.Bends) > 0:
		case usesCoordinates && e.Position != nil:
			edge.Curvature = computeCurvature(*g.Nodes[e.From].Position, *e.Position, *g.Nodes[e.To].Position)
		case e.Operator == Bidirected:
			edge.Curvature = arcCurvature
		}
	}
	return f
}

// computeCurvature returns the curvature of the quadratic curve with the control point control. The y axis of the
// arguments points down.
func computeCurvature(from, control, to layout.Point) float64 {
	chord, offset := to.Sub(from), control.Sub(from)
	squaredLength := chord.X*chord.X + chord.Y*chord.Y
	if squaredLength == 0 {
		return 0
	}
	return max(-1, min(1, (chord.Y*offset.X-chord.X*offset.Y)/squaredLength))
}

func (g *Graph) markStatuses(f diagram.Figure) {
	for i, style := range []struct {
		status      Status
		label, fill string
	}{
		{Exposure, "exposure", "#F9C766"}, {Outcome, "outcome", "#8FD0F5"}, {Latent, "latent", "#D9D9D9"},
		{Adjusted, "adjusted", "#7FD6B0"}, {Selected, "selected", "#E8A9CC"},
	} {
		sample, isUsed := draw.Node{Label: style.label, Fill: chart.ParseColor(style.fill), Highlight: i + 1}, false
		for v := range g.FindNodes(style.status).All() {
			node := &f.Nodes[v]
			if node.Highlight == 0 {
				node.Fill, node.Highlight, isUsed = sample.Fill, sample.Highlight, true
			}
		}
		if isUsed {
			f.Legend = append(f.Legend, sample)
		}
	}
}
