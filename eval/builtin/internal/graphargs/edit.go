package graphargs

import (
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

func CheckDistinct(names []string) {
	if name, ok := convert.FindDuplicate(names); ok {
		panic(value.Errorf("two nodes cannot both be called '%s'", name))
	}
}

func AddVertices(g *convert.IGraph, count int, attrs []value.Arg) {
	convert.CheckNodeCount(g.VertexCount + count)
	g.VertexCount += count
	indexes := value.Range(g.VertexCount)
	g.VertexAttrs = g.VertexAttrs.Take(indexes)
	SetNamedAttributes(g, false, indexes[g.VertexCount-count:], attrs)
}

func AddEdges(g *convert.IGraph, from, to []int, attrs []value.Arg) {
	g.From, g.To = slices.Concat(g.From, from), slices.Concat(g.To, to)
	indexes := value.Range(len(g.From))
	g.EdgeAttrs = g.EdgeAttrs.Take(indexes)
	SetNamedAttributes(g, true, indexes[len(indexes)-len(from):], attrs)
}

// RetainEdges replaces the edges of g with those indexed by edges, in that order.
func RetainEdges(g *convert.IGraph, edges []int) {
	g.From, g.To = GetEndpoints(g, edges)
	g.EdgeAttrs = g.EdgeAttrs.Take(edges)
}

func DeleteEdges(g *convert.IGraph, edges []int) {
	RetainEdges(g, graphs.FullSet(len(g.From)).Difference(graphs.NewSet(len(g.From), edges...)).Members())
}

// SortEdges sorts the edges of g by the keys first and then second, which hold a vertex for each edge.
func SortEdges(g *convert.IGraph, first, second []int) {
	RetainEdges(g, graphs.SortEdgeIndexes(g.VertexCount, first, second))
}

// ExtractSubgraph returns the subgraph induced by vertices, in time proportional to its size. As in igraph, the edges
// stay in their original order if more than half the vertices are retained, and are otherwise sorted.
func (w *View) ExtractSubgraph(vertices []int) *convert.IGraph {
	original, retained := w.Object(), slices.Clone(vertices)
	slices.Sort(retained)
	retained = slices.Compact(retained)
	g := *original
	edges, from, to := w.Network().InducedEdges(retained)
	g.VertexCount, g.From, g.To, g.VertexAttrs, g.EdgeAttrs = len(retained), from, to, g.VertexAttrs.Take(retained),
		g.EdgeAttrs.Take(edges)
	if 2*len(vertices) <= original.VertexCount {
		SortEdges(&g, Choose(g.Directed, g.From, g.To), Choose(g.Directed, g.To, g.From))
	}
	return &g
}

func ExtractSubgraphInForm(c *eval.Call, param string, retained []int) value.Value {
	m := c.Arg(param)
	if value.IsMatrix(m) {
		nodes := value.ToOneBased(slices.Sorted(slices.Values(retained)))
		return value.With(value.Subset(m, []value.Value{nodes, nodes}, false), "class", m.Attr("class"))
	}
	return ReadView(c, param).ExtractSubgraph(retained).ToValue()
}

// The classes of the right operands of + and - for graphs.
const (
	VertexOperandClass = "igraph.vertex"
	EdgeOperandClass   = "igraph.edge"
	PathOperandClass   = "igraph.path"
)
