package graphargs

import (
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

func (w *View) ExtractFullGraph(nodes []int) (*convert.Graph, []int) { return w.Graph(), nodes }

// NewRelationQuery returns a built-in that applies find to the argument set, within the part of the argument object
// that extractSubgraph returns. As in gRbase, its result is NULL for an undirected graph.
func NewRelationQuery(
	extractSubgraph func(*View, []int) (*convert.Graph, []int), find func(*graphs.Graph, graphs.Set) graphs.Set,
) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		graphParam, setParam := "object", "set"
		setArgument := c.Arg("set")
		if convert.IsGraph(setArgument) { // bnlearn's order of arguments
			graphParam, setParam = setParam, graphParam
		}
		w := ReadView(c, graphParam)
		g, nodes := extractSubgraph(w, ReadViewNodes(c, setParam, w))
		if !g.Directed && (convert.IsGraph(w.Source) || !IsDirected(w)) {
			return value.Null
		}
		return ToNodeNames(g, find(g.Graph, g.Set(nodes...)))
	}
}

func SortTopologically(w *View, isReversed bool) value.Value {
	if !w.Object().Directed {
		panic(value.Errorf("only a directed graph has a topological order"))
	}
	order, err := w.Network().TopologicalOrder(Choose(isReversed, graphs.In, graphs.Out))
	if err != nil {
		w.Object().ToGraph().CheckAcyclic() // raises an error that names a cycle
	}
	return w.ToVertexSequence(order)
}

func MarkLoops(g *convert.IGraph) []bool {
	return value.Zip(g.From, g.To, len(g.From), func(u, v int) bool { return u == v })
}

// MarkDuplicateEdges reports for each edge of g whether an earlier edge has the same endpoints.
func MarkDuplicateEdges(g *convert.IGraph) []bool {
	from, to := NormalizeEndpoints(g, value.Range(g.VertexCount))
	isDuplicate, previousEdge := make([]bool, len(from)), -1
	for _, e := range graphs.SortEdgeIndexes(g.VertexCount, from, to) {
		isDuplicate[e] = previousEdge >= 0 && from[e] == from[previousEdge] && to[e] == to[previousEdge]
		previousEdge = e
	}
	return isDuplicate
}

func (w *View) IsMutual(e int) bool {
	return w.Network().FindEdge(w.Object().To[e], w.Object().From[e], graphs.Out) >= 0
}

// CollectNeighbours concatenates findRelated(v) for each v in nodes, omitting duplicates and the members of
// nodes.
func CollectNeighbours(g *convert.Graph, nodes []int, findRelated func(v int) graphs.Set) (neighbours []int) {
	visited := g.Set(nodes...)
	for _, v := range nodes {
		neighbours = slices.AppendSeq(neighbours, findRelated(v).Difference(visited).All())
		visited.AddAll(findRelated(v))
	}
	return neighbours
}

// ToEndpointMatrix returns a matrix with a row for each edge, holding the labels of its endpoints.
func ToEndpointMatrix(from, to []int, labels value.Vector) value.Value {
	return value.WithDim(labels.Take(slices.Concat(from, to)), len(from), 2)
}

func FindSuccessors(g *graphs.Graph, v int) graphs.Set { return g.Neighbours(v).Union(g.Children(v)) }

// ComputeMembership returns, for each of n nodes, the index of the element of components that contains it.
func ComputeMembership(components [][]int, n int) []int {
	membership := make([]int, n)
	for i, component := range components {
		for _, v := range component {
			membership[v] = i
		}
	}
	return membership
}

func (w *View) HasLoop() bool {
	return w.Memoize("loop", func() bool { return slices.Contains(MarkLoops(w.Object()), true) })
}

// FindEdgeIndexes returns the index of the edge from each from[i] to to[i], or -1 if there is none. The shorter
// slice is recycled.
func (w *View) FindEdgeIndexes(from, to []int, mode graphs.Mode) []int {
	count := Choose(len(from) == 0 || len(to) == 0, 0, max(len(from), len(to)))
	return value.Zip(from, to, count, func(u, v int) int { return w.Network().FindEdge(u, v, mode) })
}
