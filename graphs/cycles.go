package graphs

import (
	"context"
	"slices"
)

// ForEachTriangle calls visit for each triple of mutually adjacent nodes u < v < w, ignoring directions, in
// lexicographic order.
func (net *Network) ForEachTriangle(ctx context.Context, visit func(u, v, w int)) error {
	higherNeighbours, neighbourSet := net.BuildAdjacency(All), NewSet(net.n)
	for v, neighbours := range higherNeighbours {
		start, _ := slices.BinarySearch(neighbours, v)
		higherNeighbours[v] = neighbours[start:]
	}
	for u := 0; u < net.n && ctx.Err() == nil; u++ {
		for _, v := range higherNeighbours[u] {
			neighbourSet.Add(v)
		}
		for _, v := range higherNeighbours[u] {
			neighbourSet.Remove(v)
			for _, w := range higherNeighbours[v] {
				if neighbourSet.Has(w) {
					visit(u, v, w)
				}
			}
		}
	}
	return ctx.Err()
}

// FindShortestCycle returns the nodes, in order, of a shortest cycle of three or more nodes, ignoring directions,
// or nil if there is none (Itai and Rodeh 1978).
func (net *Network) FindShortestCycle(ctx context.Context) (shortestCycle []int, err error) {
	adjacency, depth, previous := net.BuildAdjacency(All), make([]int, net.n), make([]int, net.n)
	var queue []int
	for root := 0; root < net.n && len(shortestCycle) != 3 && ctx.Err() == nil; root++ {
		for _, v := range queue {
			depth[v] = 0
		}
		// Cycles through a smaller root are already covered, so the search is restricted to larger nodes.
		queue, depth[root], previous[root] = append(queue[:0], root), 1, -1
		for next := 0; next < len(queue) &&
			(shortestCycle == nil || 2*depth[queue[next]]-1 < len(shortestCycle)); next++ {
			v := queue[next]
			for _, w := range adjacency[v] {
				switch {
				case w < root || w == previous[v]:
				case depth[w] == 0:
					queue, depth[w], previous[w] = append(queue, w), depth[v]+1, v
				case shortestCycle == nil || depth[v]+depth[w]-1 < len(shortestCycle):
					// If the two paths overlap, a later root finds the shorter cycle inside.
					returnPath := reconstructPath(w, previous)[1:]
					slices.Reverse(returnPath)
					shortestCycle = append(reconstructPath(v, previous), returnPath...)
				}
			}
		}
	}
	return shortestCycle, ctx.Err()
}
