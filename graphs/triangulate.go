package graphs

import "math"

// Triangulate returns a chordal supergraph of g, which equals g if g is chordal. Each step eliminates the
// node whose clique has the minimum number of cells (Kjærulff 1990). Node v has levels[v] states; nil means
// two.
func (g *Graph) Triangulate(levels []int) *Graph {
	if g.IsChordal() {
		return g.Clone()
	}
	return g.eliminateGreedily(levels, false)
}

// Eliminate returns the graph that results from completing, for each node of order in turn, its neighbours
// that are not yet eliminated.
func (g *Graph) Eliminate(order []int) *Graph {
	triangulation, remaining := g.Clone(), g.Nodes()
	for _, v := range order {
		remaining.Remove(v)
		triangulation.Complete(triangulation.Neighbours(v).Intersection(remaining))
	}
	return triangulation
}

// computeLogLevels returns the logarithms of levels in fixed point, so that ties between their sums do not depend on
// the order of summation.
func computeLogLevels(n int, levels []int) []int64 {
	logLevels := make([]int64, n)
	for v := range logLevels {
		levelCount := 2
		if levels != nil {
			levelCount = max(levels[v], 1)
		}
		logLevels[v] = int64(math.Round(math.Log2(float64(levelCount)) * (1 << 24)))
	}
	return logLevels
}

// An eliminationCost compares by fill and then by weight.
type eliminationCost struct{ fill, weight int64 }

func (c eliminationCost) less(d eliminationCost) bool {
	return c.fill < d.fill || c.fill == d.fill && c.weight < d.weight
}

// eliminateGreedily repeatedly eliminates the node whose clique has the minimum weight. With minimizeFill it
// selects by the number of fill-in edges, and breaks ties by weight.
func (g *Graph) eliminateGreedily(levels []int, minimizeFill bool) *Graph {
	triangulation, remaining, logLevels := g.Clone(), g.Nodes(), computeLogLevels(g.n, levels)
	neighbours, clique := g.Set(), g.Set()
	computeCost := func(v int) eliminationCost {
		neighbours.SetIntersection(triangulation.Neighbours(v), remaining)
		cost, otherCount := eliminationCost{weight: logLevels[v]}, neighbours.Len()-1
		for w := range neighbours.All() {
			cost.weight += logLevels[w]
			if minimizeFill {
				cost.fill += int64(otherCount - neighbours.IntersectionLen(triangulation.Neighbours(w)))
			}
		}
		return cost
	}
	costs := make([]eliminationCost, g.n)
	for v := range costs {
		costs[v] = computeCost(v)
	}
	for range g.n {
		bestNode := remaining.First()
		for v := range remaining.All() {
			if costs[v].less(costs[bestNode]) {
				bestNode = v
			}
		}
		remaining.Remove(bestNode)
		clique.SetIntersection(triangulation.Neighbours(bestNode), remaining)
		triangulation.Complete(clique)
		if costs[bestNode].fill > 0 {
			for v := range triangulation.Boundary(clique).Intersection(remaining).All() {
				if triangulation.Neighbours(v).IntersectionLen(clique) > 1 {
					costs[v] = computeCost(v)
				}
			}
		}
		for v := range clique.All() {
			costs[v] = computeCost(v)
		}
	}
	return triangulation
}

// MinimizeTriangulation returns a minimal triangulation of g that is a subgraph of chordalGraph, which must
// be a triangulation of g. A fill-in edge is removable if the common neighbours of its endpoints form a
// complete set (Rose, Tarjan and Lueker 1976).
func (g *Graph) MinimizeTriangulation(chordalGraph *Graph) *Graph {
	minimalGraph, commonNeighbours := chordalGraph.Clone(), g.Set()
	fill := g.FillIn(chordalGraph)
	for hasChanged := true; hasChanged; {
		retainedEdges := fill[:0]
		for _, e := range fill {
			commonNeighbours.SetIntersection(minimalGraph.Neighbours(e.From), minimalGraph.Neighbours(e.To))
			if minimalGraph.IsComplete(commonNeighbours) {
				minimalGraph.Remove(Undirected, e.From, e.To)
			} else {
				retainedEdges = append(retainedEdges, e)
			}
		}
		hasChanged, fill = len(retainedEdges) < len(fill), retainedEdges
	}
	return minimalGraph
}

// FillIn returns the edges of triangulation that are not in g.
func (g *Graph) FillIn(triangulation *Graph) (fill []Edge) {
	for _, e := range triangulation.Edges() {
		if !g.Has(e.Kind, e.From, e.To) {
			fill = append(fill, e)
		}
	}
	return fill
}
