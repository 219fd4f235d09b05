package graphs

import (
	"cmp"
	"context"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
)

// ListSimplePaths lists, depth first, the paths without a repeated node from source to targets, with at most
// maxLength edges.
func (net *Network) ListSimplePaths(
	ctx context.Context, source int, targets Set, mode Mode, maxLength int,
) (paths [][]int, err error) {
	pathNodes := NewSet(net.n)
	var extend func(path []int)
	extend = func(path []int) {
		v, previous := path[len(path)-1], -1
		err = ctx.Err()
		if err == nil && len(path) > 1 && targets.Has(v) {
			paths = append(paths, slices.Clone(path))
			progress.Report(ctx, "paths found", len(paths), 0)
			err = checkResultCount(len(paths))
		}
		pathNodes.Add(v)
		canExtend := len(path) <= maxLength && !targets.IsSubset(pathNodes)
		for step := range net.Steps(v, mode) {
			if err == nil && canExtend && step.Node != previous && !pathNodes.Has(step.Node) {
				extend(append(path, step.Node))
			}
			previous = step.Node
		}
		pathNodes.Remove(v)
	}
	extend([]int{source})
	return paths, err
}

// SpanningForest returns, in increasing order, the edges of a minimum spanning forest (Kruskal 1956). If
// weights is nil, it returns the breadth-first forest.
func (net *Network) SpanningForest(weights []float64) (forest []int) {
	edges, components := indices.Range(len(net.from)), newDisjointSets(net.n)
	if weights == nil {
		edges = edges[:0]
		for _, step := range net.TraverseBreadthFirst(indices.Range(net.n), All) {
			if step.Edge >= 0 {
				edges = append(edges, step.Edge)
			}
		}
	} else {
		slices.SortFunc(edges, func(e, f int) int { return cmp.Or(cmp.Compare(weights[e], weights[f]), e-f) })
	}
	for _, e := range edges {
		if components.union(net.from[e], net.to[e]) {
			forest = append(forest, e)
		}
	}
	slices.Sort(forest)
	return forest
}

// TraverseDepthFirst returns the nodes reachable from each root in turn: in preorder, with edges as in
// TraverseBreadthFirst, and in postorder.
func (net *Network) TraverseDepthFirst(roots []int, mode Mode) (preorder []Step, postorder []int) {
	index, visited := net.ensureIndex(mode), NewSet(net.n)
	next := slices.Clone(index.starts) // the offset of each node's next step
	var path []int
	preorder, postorder = make([]Step, 0, net.n), make([]int, 0, net.n)
	visit := func(v, edge int) {
		if !visited.Has(v) {
			visited.Add(v)
			preorder, path = append(preorder, Step{v, edge}), append(path, v)
		}
	}
	for _, root := range roots {
		for visit(root, -1); len(path) > 0; {
			v := path[len(path)-1]
			if next[v] < index.starts[v+1] {
				next[v]++
				visit(int(index.nodes[next[v]-1]), int(index.edges[next[v]-1]))
			} else {
				postorder, path = append(postorder, v), path[:len(path)-1]
			}
		}
	}
	return preorder, postorder
}

// TraverseBreadthFirst returns the nodes reachable from each root in turn, by increasing distance, each with its tree
// edge. The edge of a root is -1.
func (net *Network) TraverseBreadthFirst(roots []int, mode Mode) (visitOrder []Step) {
	index, visited, next := net.ensureIndex(mode), NewSet(net.n), 0
	visitOrder = make([]Step, 0, net.n)
	visit := func(step Step) {
		if !visited.Has(step.Node) {
			visited.Add(step.Node)
			visitOrder = append(visitOrder, step)
		}
	}
	for _, root := range roots {
		for visit(Step{root, -1}); next < len(visitOrder); next++ {
			for step := range index.steps(visitOrder[next].Node) {
				visit(step)
			}
		}
	}
	return visitOrder
}

// Neighbourhoods returns, for each centre, the nodes at distances from minDistance to maxDistance, by
// increasing distance. A negative maxDistance means no limit; any other value must be at least minDistance.
// The time per centre depends on the nodes visited, not on the size of the network.
func (net *Network) Neighbourhoods(
	ctx context.Context, centres []int, mode Mode, minDistance, maxDistance int,
) ([][]int, error) {
	neighbourhoods, visitStamps, index := make([][]int, len(centres)), make([]int, net.n), net.ensureIndex(mode)
	var queue []int
	for i, centre := range centres {
		if err := cmp.Or(ctx.Err(), checkResultCount(i)); err != nil {
			return nil, err
		}
		queue, visitStamps[centre] = append(queue[:0], centre), i+1
		resultStart := 0
		for next, distance := 0, 0; next < len(queue) && distance != maxDistance; distance++ {
			if distance < minDistance {
				resultStart = len(queue)
			}
			for end := len(queue); next < end; next++ {
				for _, v := range index.neighbours(queue[next]) {
					if visitStamps[v] != i+1 {
						visitStamps[v], queue = i+1, append(queue, int(v))
					}
				}
			}
		}
		neighbourhoods[i] = slices.Clone(queue[resultStart:])
	}
	return neighbourhoods, nil
}
