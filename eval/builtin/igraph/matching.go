package igraph

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

// readByName returns the argument byname. For "auto", it reports whether all operands have vertex names.
func readByName(c *eval.Call, operands ...*convert.IGraph) bool {
	areNamed := !slices.ContainsFunc(operands, func(g *convert.IGraph) bool { return !g.IsNamed() })
	if value.Identical(c.Arg("byname"), value.Str("auto")) {
		return areNamed
	}
	if c.Bool("byname") && !areNamed {
		panic(value.Errorf("'byname' is TRUE, but some graphs have no vertex names"))
	}
	return c.Bool("byname")
}

// matchVertices returns the size n and the names of the union of the vertex sets of operands, and the index
// in that union of each operand's vertices. Vertices are matched by name if byName is set. Otherwise
// they are matched by index and names is NULL.
func matchVertices(operands []*convert.IGraph, byName bool) (n int, names value.Value, newIndexes [][]int) {
	if !byName {
		for _, g := range operands {
			n, newIndexes = max(n, g.VertexCount), append(newIndexes, value.Range(g.VertexCount))
		}
		return n, value.Null, newIndexes
	}
	labels, newIndexes := convert.EncodeSets(value.Map(operands, (*convert.IGraph).Names))
	for i, g := range operands {
		if graphs.NewSet(len(labels), newIndexes[i]...).Len() < g.VertexCount {
			graphargs.CheckDistinct(g.Names())
		}
	}
	return len(labels), value.Of(labels), newIndexes
}

// matchEdges returns the graph on n vertices with the union of the edges of operands, sorted by endpoints,
// and the position in it of each operand's edges. newIndexes is from matchVertices. The kth parallel edge of
// one operand matches the kth of another.
func matchEdges(operands []*convert.IGraph, n int, newIndexes [][]int) (merged *convert.IGraph, positions [][]int) {
	var from, to, operandIndexes []int
	for i, g := range operands {
		tails, heads := graphargs.NormalizeEndpoints(g, newIndexes[i])
		from = append(from, tails...)
		to = append(to, heads...)
		operandIndexes = append(operandIndexes, slices.Repeat([]int{i}, len(tails))...)
	}
	merged = newEmptyGraph(n, operands[0].Directed)
	merged.From, merged.To = make([]int, 0, len(from)), make([]int, 0, len(from))
	mergedIndexes, previousEdge, firstParallelIndex := make([]int, len(from)), -1, 0
	for _, e := range graphs.SortEdgeIndexes(n, from, to) {
		switch {
		case previousEdge < 0 || from[e] != from[previousEdge] || to[e] != to[previousEdge]:
			firstParallelIndex = len(merged.From)
			mergedIndexes[e] = firstParallelIndex
		case operandIndexes[e] != operandIndexes[previousEdge]:
			mergedIndexes[e] = firstParallelIndex
		default:
			mergedIndexes[e] = mergedIndexes[previousEdge] + 1
		}
		previousEdge = e
		if mergedIndexes[e] == len(merged.From) {
			appendEdge(merged, from[e], to[e], false)
		}
	}
	for _, g := range operands {
		positions, mergedIndexes = append(positions, mergedIndexes[:len(g.From)]), mergedIndexes[len(g.From):]
	}
	return merged, positions
}
