package graphargs

import (
	"context"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs"
)

// ReadElements returns the vector or list in the argument name. A data frame is rejected, because its elements
// could be rows or columns.
func ReadElements(c *eval.Call, name string) value.Vector {
	if value.IsFrame(c.Arg(name)) {
		panic(c.NewArgumentError(name, "a vector or a list"))
	}
	return c.Vector(name)
}

// ListSubsets returns every subset of set in binary counting order, starting with the empty set.
func ListSubsets(c *eval.Call, set value.Vector) []value.Value {
	if math.Exp2(float64(set.Len())) > graphs.MaxResultCount {
		panic(value.Errorf("a set of %d has too many subsets: %v", set.Len(), graphs.ErrTooManyResults))
	}
	return MapToList(c, value.Range(1<<set.Len()), func(bits int) value.Value {
		return value.Select(set, graphs.Set{uint64(bits)}.Members())
	}).V
}

// SortByLength returns items stably sorted by length. It is a bucket sort, which is faster here than a
// comparison sort.
func SortByLength[T any](items []T, length func(T) int) []T {
	var buckets [][]T
	for _, item := range items {
		n := length(item)
		for len(buckets) <= n {
			buckets = append(buckets, nil)
		}
		buckets[n] = append(buckets[n], item)
	}
	return slices.Concat(buckets...)
}

// A CliqueFinder is a Graph or a Network.
type CliqueFinder interface {
	MaximalCliques(context.Context) ([][]int, error)
	CountCliques(context.Context) ([]int, error)
}

// ReadCliqueFinder returns the graph in the argument name as a Network if it is large and sparse, and otherwise as
// bitset rows.
func ReadCliqueFinder(c *eval.Call, name string) CliqueFinder {
	const nodesPerNeighbour = 256
	w := ReadView(c, name)
	if w.isLarge() && nodesPerNeighbour*2*len(w.Object().From) < w.Object().VertexCount*w.Object().VertexCount {
		return w.Network()
	}
	return ReadSkeleton(c, name).Graph
}
