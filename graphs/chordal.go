package graphs

import (
	"slices"

	"chordal/graphs/base/indices"
)

// MaximumCardinalitySearch orders the nodes so that each has the maximum number of neighbours among its
// predecessors (Tarjan and Yannakakis 1984). The preferred order is preferredNodes followed by the other
// nodes. A tie is broken in favour of the node at the same position of that order, and otherwise by the
// smallest index. The result is a perfect order if and only if the graph is chordal.
func (g *Graph) MaximumCardinalitySearch(preferredNodes ...int) []int {
	preferredOrder := slices.Concat(preferredNodes, g.Nodes().Difference(g.Set(preferredNodes...)).Members())
	return g.searchByCardinality(func(position int) []int { return preferredOrder[position : position+1] })
}

// searchByCardinality breaks a tie at each position in favour of the first tied node in
// preferredAt(position).
func (g *Graph) searchByCardinality(preferredAt func(position int) []int) []int {
	order, visitedNeighbourCounts := make([]int, 0, g.n), make([]int, g.n)
	remaining, unvisitedNeighbours := g.Nodes(), g.Set()
	buckets := []Set{g.Nodes()}
	for maxCount := 0; len(order) < g.n; {
		for buckets[maxCount].IsEmpty() {
			maxCount--
		}
		v := selectPreferred(buckets[maxCount], preferredAt(len(order)))
		order = append(order, v)
		buckets[maxCount].Remove(v)
		remaining.Remove(v)
		maxCount++
		if maxCount == len(buckets) {
			buckets = append(buckets, g.Set())
		}
		unvisitedNeighbours.SetIntersection(g.Neighbours(v), remaining)
		for w := range unvisitedNeighbours.All() {
			buckets[visitedNeighbourCounts[w]].Remove(w)
			visitedNeighbourCounts[w]++
			buckets[visitedNeighbourCounts[w]].Add(w)
		}
	}
	return order
}

func selectPreferred(s Set, preferredNodes []int) int {
	for _, v := range preferredNodes {
		if s.Has(v) {
			return v
		}
	}
	return s.First()
}

// IsPerfect reports whether the neighbours that precede each node in order form a complete set.
func (g *Graph) IsPerfect(order []int) bool {
	position := indices.Inverse(order, len(order))
	visited, predecessors := g.Set(), g.Set()
	for _, v := range order {
		predecessors.SetIntersection(g.Neighbours(v), visited)
		// By induction, it suffices that the last predecessor is adjacent to the others.
		lastNeighbour := findLastByPosition(predecessors, position)
		if lastNeighbour >= 0 {
			predecessors.Remove(lastNeighbour)
			if !predecessors.IsSubset(g.Neighbours(lastNeighbour)) {
				return false
			}
		}
		visited.Add(v)
	}
	return true
}

// findLastByPosition returns the member of s with the maximum position, or -1 if s is empty.
func findLastByPosition(s Set, position []int) int {
	lastNode := -1
	for v := range s.All() {
		if lastNode < 0 || position[v] > position[lastNode] {
			lastNode = v
		}
	}
	return lastNode
}

// IsChordal reports whether every cycle of four or more undirected edges has a chord.
func (g *Graph) IsChordal() bool { return g.IsPerfect(g.MaximumCardinalitySearch()) }

// FindChordlessCycle returns the nodes, in order, of a chordless cycle of four or more undirected edges, or nil
// if the graph is chordal.
func (g *Graph) FindChordlessCycle() []int {
	visited := g.Set()
	for _, v := range g.MaximumCardinalitySearch() {
		// The nodes before the first imperfect node induce a chordal graph, so a chordless cycle passes
		// through that node.
		predecessors := g.Neighbours(v).Intersection(visited)
		if !g.IsComplete(predecessors) {
			return g.findChordlessCycleThrough(v, visited)
		}
		visited.Add(v)
	}
	return nil
}

func (g *Graph) findChordlessCycleThrough(v int, allowedNodes Set) []int {
	predecessors := g.Neighbours(v).Intersection(allowedNodes)
	for u := range predecessors.All() {
		targets := predecessors.Difference(g.Neighbours(u))
		targets.Remove(u)
		excluded := g.Nodes().Difference(allowedNodes).Union(predecessors.Intersection(g.Neighbours(u)))
		path := g.FindPathAvoiding(g.Set(u), targets, excluded)
		if path != nil {
			return append([]int{v}, path...)
		}
	}
	return nil
}

// FindMarkedOrder returns a perfect order that starts with the discrete nodes. The result ok is false if none
// exists, that is, if the graph is not strongly decomposable (Leimer 1989).
func (g *Graph) FindMarkedOrder(discreteNodes Set) (order []int, ok bool) {
	starGraph := New(g.n + 1)
	for _, e := range g.Edges() {
		starGraph.Add(e.Kind, e.From, e.To)
	}
	for v := range discreteNodes.All() {
		starGraph.Add(Undirected, g.n, v)
	}
	markedNodes := append([]int{g.n}, discreteNodes.Members()...)
	order = starGraph.searchByCardinality(func(int) []int { return markedNodes })
	return order[1:], starGraph.IsPerfect(order)
}

// MaximumCardinalitySearchLIFO is MaximumCardinalitySearch with ties broken in favour of the node whose count was
// incremented last. It ignores directions.
func (net *Network) MaximumCardinalitySearchLIFO() []int {
	order := make([]int, 0, net.n)
	visitedNeighbourCounts := make([]int, net.n)
	remaining := FullSet(net.n)
	adjacency := net.BuildAdjacency(All)
	stacks := make([][]int, net.n+1) // indexed by count; an entry is stale once its node's count has increased
	for v := net.n - 1; v >= 0; v-- {
		stacks[0] = append(stacks[0], v)
	}
	for maxCount := 0; len(order) < net.n; {
		lastIndex := len(stacks[maxCount]) - 1
		if lastIndex < 0 {
			maxCount--
			continue
		}
		v := stacks[maxCount][lastIndex]
		stacks[maxCount] = stacks[maxCount][:lastIndex]
		if !remaining.Has(v) {
			continue
		}
		order, maxCount = append(order, v), maxCount+1
		remaining.Remove(v)
		for _, w := range adjacency[v] {
			if remaining.Has(w) {
				visitedNeighbourCounts[w]++
				stacks[visitedNeighbourCounts[w]] = append(stacks[visitedNeighbourCounts[w]], w)
			}
		}
	}
	return order
}

// IsChordal reports whether the network is chordal, ignoring directions, in time roughly linear in the number
// of edges.
func (net *Network) IsChordal() bool {
	position, index := indices.Inverse(net.MaximumCardinalitySearchLIFO(), net.n), net.ensureIndex(All)
	for v, nodePosition := range position {
		lastNeighbour := -1
		for _, u := range index.neighbours(v) {
			if position[u] < nodePosition && (lastNeighbour < 0 || position[u] > position[lastNeighbour]) {
				lastNeighbour = int(u)
			}
		}
		for _, u := range index.neighbours(v) {
			if position[u] < nodePosition && int(u) != lastNeighbour && net.FindEdge(lastNeighbour, int(u), All) < 0 {
				return false
			}
		}
	}
	return true
}
