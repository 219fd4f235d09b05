// Package diagram lays out, styles and draws graphs for the plot functions of every graph package.
package diagram

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"chordal/eval/args"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/convert"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/draw"
	"chordal/graphs/layout"
)

// DefaultEdgeWidth is the width of an edge for which lwd is 1.
const DefaultEdgeWidth = 1.7

// A Figure is a diagram with the graph object that it shows.
type Figure struct {
	*draw.Diagram
	Source *convert.IGraph
	roots  []int // if it is a junction tree
}

// maxDrawnEdges is far more edges than an image can resolve.
const maxDrawnEdges = 500_000

// NewFigure returns an unstyled figure of g.
func NewFigure(g *convert.IGraph) Figure {
	if len(g.From) > maxDrawnEdges {
		panic(value.Errorf("the graph has %d edges, and the limit for a plot or a layout is %d", len(g.From),
			maxDrawnEdges))
	}
	f := Figure{Diagram: &draw.Diagram{}, Source: g}
	for _, name := range g.Names() {
		f.Nodes = append(f.Nodes, draw.Node{Label: name})
	}
	for i, from := range g.From {
		f.Edges = append(f.Edges, draw.Edge{From: from, To: g.To[i], HeadTo: g.Directed})
	}
	return f
}

// newMixedFigure returns a figure with one drawn edge for each edge of mixed, of any kind.
func newMixedFigure(mixed *convert.Graph, g *convert.IGraph) Figure {
	edges := mixed.Edges()
	g.From = value.Map(edges, func(e graphs.Edge) int { return e.From })
	g.To = value.Map(edges, func(e graphs.Edge) int { return e.To })
	g.EdgeAttrs = nil
	f := NewFigure(g)
	for i, e := range edges {
		f.Edges[i].HeadTo = e.Kind != graphs.Undirected
		f.Edges[i].HeadFrom = e.Kind != graphs.Undirected && e.Kind != graphs.Directed
	}
	return f
}

// ReadFigure reads a graph, an adjacency matrix, a junction tree, a model or a network.
func ReadFigure(r *chart.Request, x value.Value) Figure {
	switch {
	case convert.IsGraph(x):
		return NewFigure(convert.AsIGraph(x))
	case value.IsMatrix(x):
		mixed := convert.AsGraph(x)
		return newMixedFigure(mixed, mixed.ToIGraph())
	case value.Inherits(x, "ripOrder"):
		return newJunctionTreeFigure(x)
	}
	g := convert.AsIGraph(r.Invoke("as.igraph", x))
	if value.Inherits(x, "mModel") {
		shadeFactors(g, value.AsStrings(value.Field(value.Field(x, "datainfo"), "disc.names")))
	}
	if g.Directed && len(g.EdgeAttrs) == 0 && g.ToMixedGraph().CountEdges(graphs.Undirected) > 0 {
		return newMixedFigure(g.ToMixedGraph(), g)
	}
	return NewFigure(g)
}

func shadeFactors(g *convert.IGraph, factors []string) {
	g.VertexAttrs.Set("color", value.Of(value.Map(g.Names(), func(name string) string {
		if slices.Contains(factors, name) {
			return "grey"
		}
		return "white"
	})))
}

func newJunctionTreeFigure(rip value.Value) Figure {
	delimiter := " "
	if strings.Contains(strings.Join(value.Labels(value.Unlist(value.Field(rip, "cliques"), true, false)), ""),
		delimiter) {
		delimiter = ", "
	}
	joinLabels := func(set value.Value) string { return strings.Join(value.Labels(set), delimiter) }
	separators, parents := value.AsList(value.Field(rip, "separators")), value.AsInts(value.Field(rip, "parents"))
	g := convert.NewIGraph(value.Map(value.AsList(value.Field(rip, "cliques")), joinLabels), false)
	var labels []string
	var roots []int
	for clique := range g.VertexCount {
		parent := chart.RecycleAt(parents, clique)
		if parent >= 1 && parent <= g.VertexCount && len(separators) == g.VertexCount {
			g.From = append(g.From, parent-1)
			g.To = append(g.To, clique)
			labels = append(labels, "["+joinLabels(separators[clique])+"]")
		} else {
			roots = append(roots, clique)
		}
	}
	g.EdgeAttrs.Set("label", value.Of(labels))
	f := NewFigure(g)
	f.roots = roots
	return f
}

// ResolveVertices returns the indexes of the vertices of g that v selects by name, number or logical mask.
func ResolveVertices(g *convert.IGraph, v value.Value) []int {
	if !value.IsNumeric(v) {
		v = value.Of(slices.DeleteFunc(args.ReadNames(v), func(name string) bool { return name == "" }))
	}
	return convert.NewNodeIndex(g.Names()).ResolveSubscript(v)
}

// lookupAttribute returns igraph's argument kind.name, or else the element name of attributes.
func lookupAttribute(r *chart.Request, kind string, attributes convert.Attributes, name string) value.Value {
	v := r.ChartOption(kind + "." + name)
	if v.Len() > 0 {
		return v
	}
	return attributes.Get(name)
}

func selectPalette(r *chart.Request, g *convert.IGraph) []string {
	for _, v := range []value.Value{r.ChartOption("palette"), g.GraphAttrs.Get("palette")} {
		if v.Len() > 0 {
			return value.AsStrings(v)
		}
	}
	return OkabeItoPalette()
}

// OkabeItoPalette returns the palette of Okabe and Ito, which is distinguishable with colour vision
// deficiency.
func OkabeItoPalette() []string {
	return strings.Fields("#E69F00 #56B4E9 #009E73 #F0E442 #0072B2 #D55E00 #CC79A7 #999999")
}

// readSizes converts v, the argument name, to sizes. NA and negative numbers become 0, which selects the
// default size.
func readSizes(name string, v value.Value) []float64 {
	const maxSize = 1000
	return value.Map(chart.AsNumbers(name, v), func(x float64) float64 {
		if !(x >= 0) {
			return 0
		}
		return max(1e-6, min(x, maxSize))
	})
}

func styleNodes(r *chart.Request, f Figure) {
	r.IgnoreArguments(
		"vertex.label.family vertex.size2 vertex.frame.width vertex.label.angle vertex.label.adj vertex.label.degree")
	lookup := func(name string) value.Value { return lookupAttribute(r, "vertex", f.Source.VertexAttrs, name) }
	lookupSizes := func(name string) []float64 { return readSizes("vertex."+name, lookup(name)) }
	palette := selectPalette(r, f.Source)
	fills := chart.ReadColors("vertex.color", lookup("color"), palette)
	borders := chart.ReadColors("vertex.frame.color", lookup("frame.color"), palette)
	labelColors := chart.ReadColors("vertex.label.color", lookup("label.color"), palette)
	labels := chart.FormatLabels(lookup("label"))
	shapes := value.Labels(lookup("shape"))
	fontFaces := lookupSizes("label.font")
	sizes := lookupSizes("size")
	scales := lookupSizes("label.cex")
	distances := lookupSizes("label.dist")
	angles := chart.AsNumbers("vertex.label.degree", lookup("label.degree"))
	for v := range f.Nodes {
		node := &f.Nodes[v]
		if len(labels) > 0 {
			node.Label = chart.RecycleAt(labels, v)
		}
		node.Fill = chart.RecycleAt(fills, v)
		node.Border = chart.RecycleAt(borders, v)
		node.LabelColor = chart.RecycleAt(labelColors, v)
		node.Size, node.LabelScale = chart.RecycleAt(sizes, v), chart.RecycleAt(scales, v)
		font := chart.WithFace(plot.Font{}, chart.RecycleAt(fontFaces, v))
		node.Bold, node.Italic = font.Bold, font.Italic
		distance := chart.RecycleAt(distances, v)
		angle := chart.RecycleAt(append(angles, -math.Pi/4)[:max(1, len(angles))], v)
		if distance > 1e-3 {
			node.LabelOffset = layout.FromPolar(0.75*distance, -angle)
			node.Size = cmp.Or(node.Size, 12)
		}
		switch shape := chart.RecycleAt(shapes, v); {
		case shape == "none" || shape == "plaintext":
			node.Shape = draw.Borderless
		case strings.Contains(shape, "square") || strings.Contains(shape, "rect") || shape == "box":
			node.Shape = draw.Box
		}
	}
	f.ClassifyByFill()
}

func styleEdges(r *chart.Request, f Figure) {
	r.IgnoreArguments(
		"edge.label.family edge.label.font edge.arrow.width edge.loop.angle loop.size edge.label.x edge.label.y")
	lookup := func(name string) value.Value { return lookupAttribute(r, "edge", f.Source.EdgeAttrs, name) }
	lookupSizes := func(name string) []float64 { return readSizes("edge."+name, lookup(name)) }
	palette := selectPalette(r, f.Source)
	colors := chart.ReadColors("edge.color", lookup("color"), palette)
	labelColors := chart.ReadColors("edge.label.color", lookup("label.color"), palette)
	labels := chart.FormatLabels(lookup("label"))
	lineTypes := chart.ReadLineTypes(lookup("lty"))
	widths := lookupSizes("width")
	arrowSizes := lookupSizes("arrow.size")
	scales := lookupSizes("label.cex")
	arrowModes := value.Labels(lookup("arrow.mode"))
	curvatures, curvatureScale := chart.FilterFinite(chart.AsNumbers("edge.curved", lookup("curved"))), 0.75
	if lookup("curved").Type() == value.LogicalType {
		curvatureScale = 0.3
	}
	for i := range f.Edges {
		e := &f.Edges[i]
		e.Color = chart.RecycleAt(colors, i)
		e.LabelColor = chart.RecycleAt(labelColors, i)
		e.Label = chart.RecycleAt(labels, i)
		e.Dashes = chart.RecycleAt(lineTypes, i).Dashes
		e.Width = chart.RecycleAt(widths, i)
		e.LabelScale = chart.RecycleAt(scales, i)
		e.Curvature = curvatureScale * chart.RecycleAt(curvatures, i)
		// Scripts reduce igraph's large arrowheads; the square root lessens that reduction for these smaller
		// ones.
		e.HeadScale = math.Sqrt(chart.RecycleAt(arrowSizes, i))
		if chart.RecycleAt(lineTypes, i).Blank {
			e.Color = chart.Transparent()
		}
		mode := chart.RecycleAt(arrowModes, i)
		if mode != "" && mode != value.NAString {
			e.HeadFrom, e.HeadTo = strings.ContainsAny(mode, "<13"), strings.ContainsAny(mode, ">23")
			e.CircleFrom, e.CircleTo = strings.HasPrefix(mode, "o"), strings.HasSuffix(mode, "o")
		}
	}
}

// highlightSets applies highlight and igraph's mark.groups.
func highlightSets(r *chart.Request, f Figure) {
	r.IgnoreArguments("mark.shape mark.expand mark.lwd")
	readSets := func(name string) []value.Arg {
		v := r.ChartOption(name)
		if v.Type() == value.ListType || v == value.Null {
			return value.Fields(v)
		}
		return value.PositionalArgs(v)
	}
	tints := chart.ParseColors("#F9C766", "#8FD0F5", "#C4C4C4", "#7FD6B0", "#E8A9CC", "#F7F08F", "#F0A07A")
	for i, set := range readSets("mark.groups") {
		defaultBorder := chart.RecycleAt(tints, i)
		defaultFill := defaultBorder
		defaultFill.A = 110
		f.Groups = append(f.Groups, draw.Group{
			Nodes: ResolveVertices(f.Source, set.Value), Fill: chart.RecycleAt(r.Colors("mark.col", defaultFill), i),
			Border: chart.RecycleAt(r.Colors("mark.border", defaultBorder), i),
		})
	}
	names := value.Names(r.ChartOption("highlight"))
	if r.ChartOption("highlight").Type() == value.ListType &&
		(slices.Contains(names, "nodes") || slices.Contains(names, "arcs")) {
		highlightNodesAndArcs(r.WithArguments(readSets("highlight")...), f)
		return
	}
	for i, set := range readSets("highlight") {
		for _, v := range ResolveVertices(f.Source, set.Value) {
			f.Nodes[v].Fill, f.Nodes[v].Highlight = chart.RecycleAt(tints, i), i+1
		}
		if set.Name != "" {
			f.Legend = append(f.Legend, draw.Node{Label: set.Name, Fill: chart.RecycleAt(tints, i), Highlight: i + 1})
		}
	}
}

// highlightNodesAndArcs applies highlight in bnlearn's format.
func highlightNodesAndArcs(r *chart.Request, f Figure) {
	pen := r.Pens("col", chart.ParseColor("red"))(0)
	for _, v := range ResolveVertices(f.Source, r.ChartOption("nodes")) {
		node := &f.Nodes[v]
		node.Border, node.Highlight = pen.Color, 1
		node.Fill = r.Colors("fill", chart.ParseColor("#FBD9D3"))[0]
		node.LabelColor = r.Colors("textCol", node.LabelColor)[0]
	}
	endpoints := ResolveVertices(f.Source, value.Unlist(r.ChartOption("arcs"), true, false))
	for i, from := range endpoints[:len(endpoints)/2] {
		for j, e := range f.Edges {
			to := endpoints[len(endpoints)/2+i]
			if e.From == from && e.To == to || e.From == to && e.To == from && !e.HeadTo {
				e := &f.Edges[j]
				e.Color, e.Width, e.Dashes, e.Highlighted = pen.Color, DefaultEdgeWidth*pen.Width, pen.Dashes, true
			}
		}
	}
}

// ApplyStyleAndLayout applies the style and layout arguments of r to f, and returns f.
func ApplyStyleAndLayout(r *chart.Request, f Figure) Figure {
	styleNodes(r, f)
	styleEdges(r, f)
	highlightSets(r, f)
	ApplyLayout(r, f)
	return f
}

// DrawFigure draws f, which must be styled and laid out, as a new plot.
func DrawFigure(r *chart.Request, f Figure) value.Value {
	r.SetDefault("main", f.Source.GraphAttrs.Get("main"))
	r.SetDefault("axes", value.Lgl(false))
	margins := []float64{0.8, 0.8, 0.8, 0.8}
	mark := plot.Graph{Diagram: f.Diagram, UseDataCoordinates: f.Arrangement == draw.Fixed && !r.Flag("rescale", true)}
	r.IgnoreArguments("xlim ylim rescale")
	if mark.UseDataCoordinates {
		low, high := layout.BoundingBox(f.Positions())
		padding := high.Sub(low).Scale(0.08)
		r.OpenWindow([]float64{low.X - padding.X, high.X + padding.X}, []float64{
			low.Y - padding.Y, high.Y + padding.Y,
		}, margins...)
	} else {
		r.OpenWindow([]float64{-1, 1}, []float64{-1, 1}, margins...)
	}
	r.Add(mark)
	r.SetDefault("line", value.Num(0.3))
	return r.AddAxesAndTitles("", "")
}
