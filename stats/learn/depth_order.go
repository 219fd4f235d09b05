package learn

import (
	"cmp"
	"slices"

	"chordal/graphs"
)

// SortByDepth returns the nodes of dag sorted by the length of the longest path to them, and then by number.
func SortByDepth(dag *graphs.Graph) ([]int, error) {
	order, err := dag.TopologicalOrder()
	depths := make([]int, dag.Len())
	for _, v := range order {
		for parent := range dag.Parents(v).All() {
			depths[v] = max(depths[v], depths[parent]+1)
		}
	}
	slices.SortFunc(order, func(u, v int) int { return cmp.Or(depths[u]-depths[v], u-v) })
	return order, err
}
