// Package layout places the nodes of a graph in the plane. Every layout is deterministic. Unless documented
// otherwise, an edge is about one unit long and y points up.
package layout

import (
	"context"
	"math"
	"slices"

	"chordal/graphs"
)

// A Graph is the input of a layout: nodes 0 to NodeCount-1, and edges in the caller's order. Loops and parallel
// edges are allowed.
type Graph struct {
	NodeCount int
	Edges     []Edge
}

// An Edge joins two nodes.
type Edge struct {
	From, To int
	Directed bool
	Length   float64 // the target length for ComputeStress; 0 means 1
}

// A Placement is a position for each node, and the bends of each edge.
type Placement struct {
	Positions []Point
	Bends     [][]Point // nil if every edge is straight
	Layered   bool      // the nodes are in rows, which may be scaled independently along each axis
}

// ComputeAuto uses a layered layout for acyclic graphs of mostly directed edges and for small branching trees, and
// ComputeStress for any other graph.
func ComputeAuto(ctx context.Context, g Graph) (Placement, error) {
	directedCount := 0
	for _, e := range g.Edges {
		if e.Directed {
			directedCount++
		}
	}
	switch {
	case directedCount > 0 && 2*directedCount >= len(g.Edges) && g.isSuitableForLayers():
		return ComputeLayered(g, nil), nil
	case directedCount == 0 && g.isSmallBranchingTree():
		return Placement{Positions: ComputeTree(g, nil), Layered: true}, nil
	}
	positions, err := ComputeStress(ctx, g)
	return Placement{Positions: positions}, err
}

// isSuitableForLayers reports whether g is acyclic and within the size limits. The time of ComputeLayered is
// quadratic in the number of bends per row, and more than maxBends would be illegible.
func (g Graph) isSuitableForLayers() bool {
	const maxNodes, maxBends = 120, 3000
	if g.NodeCount > maxNodes || slices.Contains(g.findBackEdges(), true) {
		return false
	}
	ranks, bendCount := g.assignRanks(), 0
	for _, e := range g.Edges {
		bendCount += max(ranks[e.To]-ranks[e.From], ranks[e.From]-ranks[e.To], 1) - 1
	}
	return bendCount <= maxBends
}

func (g Graph) isSmallBranchingTree() bool {
	const maxLeaves = 8
	if len(g.Edges) != g.NodeCount-1 {
		return false
	}
	leafCount := 0
	for _, adjacency := range g.buildAdjacency() {
		if len(adjacency) == 1 {
			leafCount++
		}
	}
	return leafCount > 2 && leafCount <= maxLeaves && len(g.Components()) == 1
}

type weightedNeighbour struct {
	node   int
	length float64
}

// buildAdjacency returns sorted adjacency lists, ignoring directions, loops and parallel edges.
func (g Graph) buildAdjacency() [][]weightedNeighbour {
	adjacencyLists := make([][]weightedNeighbour, g.NodeCount)
	for _, e := range g.Edges {
		length := e.Length
		if !(length > 0) || math.IsInf(length, 0) {
			length = 1
		}
		if e.From != e.To {
			adjacencyLists[e.From] = append(adjacencyLists[e.From], weightedNeighbour{e.To, length})
			adjacencyLists[e.To] = append(adjacencyLists[e.To], weightedNeighbour{e.From, length})
		}
	}
	for v, adjacency := range adjacencyLists {
		slices.SortStableFunc(adjacency, func(a, b weightedNeighbour) int { return a.node - b.node })
		adjacencyLists[v] = slices.CompactFunc(adjacency, func(a, b weightedNeighbour) bool { return a.node == b.node })
	}
	return adjacencyLists
}

// computeDistances returns the length of the shortest path from source to each node.
func computeDistances(neighbours [][]weightedNeighbour, source int) []float64 {
	distance := slices.Repeat([]float64{math.Inf(1)}, len(neighbours))
	distance[source] = 0
	for queue := []int{source}; len(queue) > 0; queue = queue[1:] {
		for _, neighbour := range neighbours[queue[0]] {
			d := distance[queue[0]] + neighbour.length
			if d < distance[neighbour.node] {
				distance[neighbour.node] = d
				queue = append(queue, neighbour.node)
			}
		}
	}
	return distance
}

// ComputeDistances returns the length of the shortest path between each pair of
// nodes, ignoring directions. It is +Inf between components.
func (g Graph) ComputeDistances() [][]float64 {
	neighbours := g.buildAdjacency()
	distances := make([][]float64, g.NodeCount)
	for v := range distances {
		distances[v] = computeDistances(neighbours, v)
	}
	return distances
}

// Components returns the sorted nodes of each connected component, the largest first.
func (g Graph) Components() [][]int {
	from, to := make([]int, len(g.Edges)), make([]int, len(g.Edges))
	for i, e := range g.Edges {
		from[i], to[i] = e.From, e.To
	}
	components := graphs.NewNetwork(g.NodeCount, from, to, false).Components()
	slices.SortStableFunc(components, func(a, b []int) int { return len(b) - len(a) })
	return components
}
