package graphs

import (
	"context"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
)

// Coreness returns, for each node, the maximum k such that the node is in a subgraph of minimum degree k.
func (net *Network) Coreness(mode Mode) []int {
	degrees, reverseIndex := net.Degrees(mode), net.ensureIndex(mode.reverse())
	buckets := indices.ByGroup(degrees, 0, slices.Max(append(degrees, 0))+1)
	for k := range buckets {
		for i := 0; i < len(buckets[k]); i++ {
			v := buckets[k][i]
			if degrees[v] == k { // otherwise v was removed at a smaller k
				for _, u := range reverseIndex.neighbours(v) {
					if degrees[u] > k {
						degrees[u]--
						buckets[degrees[u]] = append(buckets[degrees[u]], int(u))
					}
				}
			}
		}
	}
	return degrees
}

// ArticulationPointsAndBridges returns the nodes and the edges whose removal disconnects a component,
// ignoring directions, in the order in which depth-first search finds them (Hopcroft and Tarjan 1973).
func (net *Network) ArticulationPointsAndBridges() (articulationPoints, bridges []int) {
	depth, articulationSet, index := make([]int, net.n), NewSet(net.n), net.ensureIndex(All)
	// visit returns the minimum depth reachable from the subtree of v by one edge other than parentEdge.
	var visit func(v, parentEdge, level int) int
	visit = func(v, parentEdge, level int) int {
		depth[v] = level
		lowLink, childCount := level, 0
		for i := index.starts[v]; i < index.starts[v+1]; i++ {
			switch step := (Step{int(index.nodes[i]), int(index.edges[i])}); {
			case step.Edge == parentEdge:
			case depth[step.Node] > 0:
				lowLink = min(lowLink, depth[step.Node])
			default:
				childLowLink := visit(step.Node, step.Edge, level+1)
				lowLink, childCount = min(lowLink, childLowLink), childCount+1
				if childLowLink > level {
					bridges = append(bridges, step.Edge)
				}
				if childLowLink >= level && (level > 1 || childCount > 1) && !articulationSet.Has(v) {
					articulationSet.Add(v)
					articulationPoints = append(articulationPoints, v)
				}
			}
		}
		return lowLink
	}
	for v := range net.n {
		if depth[v] == 0 {
			visit(v, -1, 1)
		}
	}
	return articulationPoints, bridges
}

// Connectivity returns the minimum number of nodes whose removal leaves a network that is not strongly
// connected or has a single node. One of the first k+1 nodes is outside a cut of size k, so only those are
// tested as an endpoint (Even 1975).
func (net *Network) Connectivity(ctx context.Context) (int, error) {
	if len(net.StrongComponents()) != 1 {
		return 0, nil
	}
	successors, predecessors, minCutSize := net.BuildAdjacency(Out), net.BuildAdjacency(In), net.n-1
	for v := range net.n {
		minCutSize = min(minCutSize, len(successors[v]), len(predecessors[v]))
	}
	articulationPoints, _ := net.ArticulationPointsAndBridges()
	if articulationPoints != nil {
		return 1, nil
	}
	lowerBound := 2 // there is no articulation point
	if net.directed {
		lowerBound = 1
	}
	for u := 0; u <= minCutSize && minCutSize > lowerBound; u++ {
		for v := u + 1; v < net.n && ctx.Err() == nil; v++ {
			progress.Report(ctx, "pairs of nodes tried", u*net.n+v, (minCutSize+1)*net.n)
			minCutSize = countDisjointPaths(successors, u, v, minCutSize)
			if net.directed {
				minCutSize = countDisjointPaths(successors, v, u, minCutSize)
			}
		}
	}
	return minCutSize, ctx.Err()
}

// countDisjointPaths returns the number of internally node-disjoint paths from source to target, up to maxCount.
// Adjacent nodes cannot be separated, so their result is maxCount.
func countDisjointPaths(adjacency [][]int, source, target, maxCount int) int {
	if slices.Contains(adjacency[source], target) {
		return maxCount
	}
	// The augmenting-path search splits each node: state 2v enters v and 2v+1 leaves it. A node on an
	// existing path can be entered only to reroute that path, backwards to its flowPredecessor.
	flowPredecessor, previous := slices.Repeat([]int{-1}, len(adjacency)), make([]int, 2*len(adjacency))
	for count := range maxCount {
		for state := range previous {
			previous[state] = -1
		}
		start := 2*source + 1
		previous[start] = start
		for queue := []int{start}; previous[2*target] < 0; queue = queue[1:] {
			if len(queue) == 0 {
				return count
			}
			state := queue[0]
			enqueue := func(next int) {
				if previous[next] < 0 {
					previous[next], queue = state, append(queue, next)
				}
			}
			switch v := state / 2; {
			case state%2 == 0 && flowPredecessor[v] < 0:
				enqueue(2*v + 1)
			case state%2 == 0:
				enqueue(2*flowPredecessor[v] + 1)
			default:
				for _, w := range adjacency[v] {
					enqueue(2 * w)
				}
				if flowPredecessor[v] >= 0 {
					enqueue(2 * v)
				}
			}
		}
		for state := 2 * target; state != start; state = previous[state] {
			v, from := state/2, previous[state]/2
			if state%2 == 0 && from == v {
				flowPredecessor[v] = -1
			} else if state%2 == 0 {
				flowPredecessor[v] = from
			}
		}
	}
	return maxCount
}
