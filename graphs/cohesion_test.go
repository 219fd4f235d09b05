package graphs

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func newNetworkFromGraph(g *Graph, nodeIndexes []int) *Network {
	var from, to []int
	for _, e := range g.Edges() {
		from, to = append(from, nodeIndexes[e.From]), append(to, nodeIndexes[e.To])
	}
	return NewNetwork(g.n, from, to, !g.IsUndirected())
}

func hasMatchingPermutation(order []int, start int, predicate func() bool) bool {
	for i := start; i < len(order); i++ {
		order[start], order[i] = order[i], order[start]
		hasMatch := hasMatchingPermutation(order, start+1, predicate)
		order[start], order[i] = order[i], order[start]
		if hasMatch {
			return true
		}
	}
	return start == len(order) && predicate()
}

func TestIsIsomorphicAgreesWithPermutationSearch(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		n, kind := min(n, 5), []Kind{Undirected, Directed}[r.IntN(2)]
		g, h, order := newRandomGraph(r, n, 0.5, kind), newRandomGraph(r, n, 0.5, kind), FullSet(n).Members()
		for _, other := range []*Graph{g, h} {
			expected := hasMatchingPermutation(order, 0, func() bool { return g.Subgraph(order).Equal(other) })
			actual, _ := newNetworkFromGraph(g, order).IsIsomorphic(t.Context(), newNetworkFromGraph(other, r.Perm(n)))
			if actual != expected {
				t.Fatalf("%v and %v: actual %v", g.Edges(), other.Edges(), actual)
			}
		}
	})
}

func TestCoresBridgesAndShortestCyclesFollowTheirDefinitions(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, n, 0.4, Undirected)
		net, cores, girth := newNetworkFromGraph(g, FullSet(n).Members()), make([]int, n), math.MaxInt
		for _, s := range listSubsets(n) {
			minDegree := n
			for v := range s.All() {
				minDegree = min(minDegree, len(g.Neighbours(v).Intersection(s).Members()))
			}
			for v := range s.All() {
				cores[v] = max(cores[v], minDegree)
				if minDegree >= 2 {
					girth = min(girth, len(s.Members()))
				}
			}
		}
		actual := net.Coreness(All)
		if !slices.Equal(actual, cores) {
			t.Fatalf("%v: cores %v, expected %v", g.Edges(), actual, cores)
		}
		cycle, _ := net.FindShortestCycle(t.Context())
		if len(cycle) != girth%math.MaxInt || g.Set(cycle...).Len() != len(cycle) {
			t.Fatalf("%v: cycle %v, expected length %d", g.Edges(), cycle, girth)
		}
		for i, v := range cycle {
			if !g.Has(Undirected, v, cycle[(i+1)%len(cycle)]) {
				t.Fatalf("%v is not a cycle of %v", cycle, g.Edges())
			}
		}
		var triangles [][]int
		_ = net.ForEachTriangle(t.Context(), func(u, v, w int) { triangles = append(triangles, []int{u, v, w}) })
		expected, _ := g.ListCompleteSets(t.Context(), 3, 3)
		if !slices.EqualFunc(triangles, expected, slices.Equal) {
			t.Fatalf("%v: triangles %v", g.Edges(), triangles)
		}
		_, bridges := net.ArticulationPointsAndBridges()
		for i, e := range g.Edges() {
			reducedGraph := g.Clone()
			reducedGraph.Remove(Undirected, e.From, e.To)
			isBridge := len(reducedGraph.Components()) > len(g.Components())
			if isBridge != slices.Contains(bridges, i) {
				t.Fatalf("%v: bridges %v", g.Edges(), bridges)
			}
		}
	})
}

func TestConnectivityIsTheSizeOfTheSmallestCut(t *testing.T) {
	runTrials(t, func(r *rand.Rand, _ int) {
		n, directed, density := 5+r.IntN(6), r.IntN(2) == 0, 0.4+r.Float64()/2
		g := New(n)
		for _, e := range newRandomGraph(r, n, density, Undirected).Edges() {
			g.Add(Directed, e.From, e.To)
			if !directed {
				g.Add(Directed, e.To, e.From)
			}
		}
		for _, e := range newRandomGraph(r, n, density, Undirected).Edges() {
			if directed {
				g.Add(Directed, e.To, e.From)
			}
		}
		expected := n - 1
		for _, cut := range listSubsets(n) {
			remaining := g.Nodes().Difference(cut)
			if remaining.Len() > 1 && (!g.findReachable(g.Set(remaining.First()), cut, Directed).Equal(remaining) ||
				!g.findReachable(g.Set(remaining.First()), cut, reverseDirected).Equal(remaining)) {
				expected = min(expected, cut.Len())
			}
		}
		net := newNetworkFromGraph(g, g.Nodes().Members())
		net.directed = directed
		actual, _ := net.Connectivity(t.Context())
		if actual != expected {
			t.Errorf("%v: actual %d, expected %d", g.Edges(), actual, expected)
		}
		for v := 1; v < n; v++ { // Menger's theorem
			minCutSize := n
			for _, cut := range listSubsets(n) {
				if !cut.Has(0) && !cut.Has(v) && !g.findReachable(g.Set(0), cut, Directed).Has(v) {
					minCutSize = min(minCutSize, cut.Len())
				}
			}
			actual := countDisjointPaths(net.BuildAdjacency(Out), 0, v, n)
			if actual != minCutSize {
				t.Errorf("%v: %d paths to %d, expected %d", g.Edges(), actual, v, minCutSize)
			}
		}
	})
}
