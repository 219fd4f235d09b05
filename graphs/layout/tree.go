package layout

import (
	"math"
	"slices"
)

// ComputeTree lays out a breadth-first spanning forest with its roots at the top, its deepest nodes at y = 0 and
// each parent centred over its children (Reingold and Tilford 1981). Directed edges are traversed forwards
// only. Nodes that are unreachable from roots get additional roots: sources, or else central nodes.
func ComputeTree(g Graph, roots []int) []Point {
	successors, hasIncomingEdge := make([][]int, g.NodeCount), make([]bool, g.NodeCount)
	for _, e := range g.Edges {
		successors[e.From] = append(successors[e.From], e.To)
		hasIncomingEdge[e.To] = hasIncomingEdge[e.To] || e.Directed
		if !e.Directed {
			successors[e.To] = append(successors[e.To], e.From)
		}
	}
	children, depth := make([][]int, g.NodeCount), slices.Repeat([]int{-1}, g.NodeCount)
	isRoot := make([]bool, g.NodeCount)
	for _, root := range roots {
		isRoot[root] = true
	}
	var forestRoots, order []int
	for _, root := range slices.Concat(roots, rankRootCandidates(g, hasIncomingEdge)) {
		if depth[root] >= 0 {
			continue
		}
		depth[root], forestRoots, order = 0, append(forestRoots, root), append(order, root)
		for i := len(order) - 1; i < len(order); i++ {
			v := order[i]
			slices.Sort(successors[v])
			for _, w := range successors[v] {
				if depth[w] < 0 && !isRoot[w] {
					depth[w], children[v], order = depth[v]+1, append(children[v], w), append(order, w)
				}
			}
		}
	}
	offset, contours := make([]float64, g.NodeCount), make([]contour, g.NodeCount)
	for _, v := range slices.Backward(order) {
		childContour := placeSiblings(children[v], contours, offset)
		contours[v] = contour{
			append(childContour.spans, span{-childContour.shift, -childContour.shift}), childContour.shift,
		}
	}
	maxDepth := len(placeSiblings(forestRoots, contours, offset).spans) - 1
	positions := make([]Point, g.NodeCount)
	for _, v := range order {
		positions[v] = Point{positions[v].X + offset[v], float64(maxDepth - depth[v])}
		for _, w := range children[v] {
			positions[w].X = positions[v].X
		}
	}
	return positions
}

// rankRootCandidates returns all nodes in order of preference as roots: by degree in a small component, and by
// eccentricity in a larger one, which minimizes the depth.
func rankRootCandidates(g Graph, hasIncomingEdge []bool) []int {
	const minSizeForCentre = 20
	neighbours, rootCosts := g.buildAdjacency(), make([]float64, g.NodeCount)
	var nodes []int
	for _, component := range g.Components() {
		for _, v := range component {
			rootCosts[v] = -float64(len(neighbours[v]))
		}
		if len(component) >= minSizeForCentre {
			findFarthest := func(distance []float64) int {
				return slices.MaxFunc(component, func(a, b int) int {
					return int(math.Round(distance[a] - distance[b]))
				})
			}
			firstEndDistances := computeDistances(neighbours, findFarthest(computeDistances(neighbours, component[0])))
			secondEndDistances := computeDistances(neighbours, findFarthest(firstEndDistances))
			for _, v := range component {
				rootCosts[v] = max(firstEndDistances[v], secondEndDistances[v])
			}
		}
		for _, v := range component {
			if hasIncomingEdge[v] {
				rootCosts[v] += 2 * float64(g.NodeCount)
			}
		}
		slices.SortStableFunc(component, func(a, b int) int { return int(math.Round(rootCosts[a] - rootCosts[b])) })
		nodes = append(nodes, component...)
	}
	return nodes
}

// A span is the horizontal extent of one level of a subtree, relative to its root.
type span struct{ left, right float64 }

// A contour holds a subtree's spans, the deepest first, all offset by shift, so that adding a root or moving
// the subtree takes constant time.
type contour struct {
	spans []span
	shift float64
}

func (o contour) spanAt(depth int) *span { return &o.spans[len(o.spans)-1-depth] }

// placeSiblings places sibling subtrees side by side, at a minimum distance of one unit, and returns their merged
// contour. Each offset is relative to the midpoint of siblings.
func placeSiblings(siblings []int, contours []contour, offset []float64) (mergedContour contour) {
	if len(siblings) == 0 {
		return mergedContour
	}
	for _, v := range siblings {
		siblingContour := contours[v]
		commonDepth := min(len(mergedContour.spans), len(siblingContour.spans))
		for depth := range commonDepth {
			offset[v] = max(offset[v], mergedContour.spanAt(depth).right+mergedContour.shift+1-
				siblingContour.spanAt(depth).left-siblingContour.shift)
		}
		siblingContour.shift += offset[v]
		deeperContour := mergedContour
		if len(siblingContour.spans) > commonDepth {
			deeperContour = siblingContour
		}
		for depth := range commonDepth {
			*deeperContour.spanAt(depth) = span{
				mergedContour.spanAt(depth).left + mergedContour.shift - deeperContour.shift,
				siblingContour.spanAt(depth).right + siblingContour.shift - deeperContour.shift,
			}
		}
		mergedContour = deeperContour
	}
	midpoint := offset[siblings[len(siblings)-1]] / 2
	for _, v := range siblings {
		offset[v] -= midpoint
	}
	mergedContour.shift -= midpoint
	return mergedContour
}
