package graphs

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

// runTrials runs check with 300 seeds, each with a node count n from 1 to 7.
func runTrials(t *testing.T, check func(r *rand.Rand, n int)) {
	t.Helper()
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		check(r, 1+r.IntN(7))
		if t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

// newRandomGraph returns a graph that contains each edge with probability density and has no directed cycle.
func newRandomGraph(r *rand.Rand, n int, density float64, kinds ...Kind) *Graph {
	g, order := New(n), r.Perm(n)
	for i, u := range order {
		for _, v := range order[i+1:] {
			if r.Float64() < density {
				g.Add(kinds[r.IntN(len(kinds))], u, v)
			}
		}
	}
	return g
}

func listSubsets(n int) (sets []Set) {
	for word := range uint64(1) << n {
		sets = append(sets, Set{word})
	}
	return sets
}

// hasMatchingPath reports whether some path from u to v, over edges of any kind, satisfies predicate.
func hasMatchingPath(g *Graph, u, v int, predicate func(nodes []int, kinds []Kind) bool) bool {
	var extend func(nodes []int, kinds []Kind) bool
	extend = func(nodes []int, kinds []Kind) bool {
		lastNode := nodes[len(nodes)-1]
		if lastNode == v {
			return predicate(nodes, kinds)
		}
		for kind := range rowKindCount {
			for w := range g.row(kind, lastNode).All() {
				if !slices.Contains(nodes, w) && extend(append(nodes, w), append(kinds, kind)) {
					return true
				}
			}
		}
		return false
	}
	return extend([]int{u}, nil)
}

func isClique(g *Graph, nodes []int) bool {
	for i, u := range nodes {
		if slices.ContainsFunc(nodes[:i], func(v int) bool { return !g.Has(Undirected, u, v) }) {
			return false
		}
	}
	return true
}

// isHole reports whether the nodes form one cycle of four or more without a chord.
func isHole(g *Graph, s Set) bool {
	for v := range s.All() {
		if g.Neighbours(v).IntersectionLen(s) != 2 {
			return false
		}
	}
	return s.Len() >= 4 && len(g.ComponentsWithin(s)) == 1
}

func hasHole(g *Graph) bool {
	return slices.ContainsFunc(listSubsets(g.n), func(s Set) bool { return isHole(g, s) })
}

// findMaximalSets returns, sorted, the maximal non-empty subsets of n nodes that satisfy predicate.
func findMaximalSets(n int, predicate func(Set) bool) (maximalSets [][]int) {
	matchingSets := slices.DeleteFunc(listSubsets(n)[1:], func(s Set) bool { return !predicate(s) })
	for _, i := range FindMaximalSets(matchingSets) {
		maximalSets = append(maximalSets, matchingSets[i].Members())
	}
	return sortSets(maximalSets)
}

func sortSets(sets [][]int) [][]int { return slices.SortedFunc(slices.Values(sets), slices.Compare) }

func checkSameSets(t *testing.T, actual, expected [][]int) {
	t.Helper()
	if !slices.EqualFunc(sortSets(actual), sortSets(expected), slices.Equal) {
		t.Errorf("actual %v, expected %v", actual, expected)
	}
}

func TestSeparationMeansEveryPathIsBlocked(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, n, r.Float64(), Undirected)
		u, v, conditioningSet := r.IntN(n), r.IntN(n), Set{r.Uint64N(1 << n)}
		expected := !hasMatchingPath(g, u, v, func(nodes []int, _ []Kind) bool {
			return !slices.ContainsFunc(nodes, conditioningSet.Has)
		})
		path := g.FindPathAvoiding(g.Set(u), g.Set(v), conditioningSet)
		if g.Separates(g.Set(u), g.Set(v), conditioningSet) != expected || (path == nil) != expected ||
			slices.ContainsFunc(path, conditioningSet.Has) {
			t.Errorf("%d and %d given %v: expected %v, found the path %v", u, v, conditioningSet.Members(), expected,
				path)
		}
	})
}

func TestCliquesAreTheMaximalCompleteSets(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, n, r.Float64(), Undirected)
		actual, _ := g.MaximalCliques(t.Context())
		checkSameSets(t, actual, findMaximalSets(n, func(s Set) bool { return isClique(g, s.Members()) }))
		var expected [][]int
		for _, s := range listSubsets(n) {
			size := bits.OnesCount64(s[0])
			if size >= 2 && size <= 3 && isClique(g, s.Members()) {
				expected = append(expected, s.Members())
			}
		}
		actual, _ = g.ListCompleteSets(t.Context(), 2, 3)
		checkSameSets(t, actual, expected)
	})
}

func TestCliquesOnMultiwordBitsetsAgreeWithGonum(t *testing.T) {
	g, oracle := newRandomGraph(rand.New(rand.NewPCG(1, 1)), 150, 0.2, Undirected), simple.NewUndirectedGraph()
	for _, e := range g.Edges() {
		oracle.SetEdge(simple.Edge{F: simple.Node(e.From), T: simple.Node(e.To)})
	}
	var expected [][]int
	expectedCounts := make([]int, g.n+1)
	for _, clique := range topo.BronKerbosch(oracle) {
		s := g.Set()
		for _, node := range clique {
			s.Add(int(node.ID()))
		}
		expected = append(expected, s.Members())
		expectedCounts[len(clique)]++
	}
	actual, _ := g.MaximalCliques(t.Context())
	checkSameSets(t, actual, expected)
	counts, _ := g.CountCliques(t.Context())
	if !slices.Equal(counts, expectedCounts) {
		t.Errorf("counts %v, expected %v", counts, expectedCounts)
	}
}

func TestChordalMeansNoChordlessCycle(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, n, 0.5, Undirected)
		cycle, expected := g.FindChordlessCycle(), !hasHole(g)
		net := newNetworkFromGraph(g, g.Nodes().Members())
		if g.IsChordal() != expected || net.IsChordal() != expected ||
			g.IsPerfect(net.MaximumCardinalitySearchLIFO()) != expected || (cycle == nil) != expected {
			t.Errorf("expected chordal = %v; found the cycle %v", expected, cycle)
		}
		for i, v := range cycle {
			if !isHole(g, g.Set(cycle...)) || !g.Has(Undirected, v, cycle[(i+1)%len(cycle)]) {
				t.Errorf("%v is not a chordless cycle", cycle)
			}
		}
	})
}

func TestTriangulationsAreChordalAndCanBeMinimized(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, n, 0.5, Undirected)
		for _, triangulation := range []*Graph{
			g.Triangulate(r.Perm(n)), g.Eliminate(r.Perm(n)), g.eliminateGreedily(nil, true),
		} {
			minimalGraph := g.MinimizeTriangulation(triangulation)
			if hasHole(triangulation) || hasHole(minimalGraph) || minimalGraph.FillIn(g) != nil ||
				triangulation.FillIn(minimalGraph) != nil {
				t.Errorf("%v is not triangulated by %v and %v", g.Edges(), triangulation.Edges(), minimalGraph.Edges())
			}
			for _, e := range g.FillIn(minimalGraph) {
				reducedGraph := minimalGraph.Clone()
				reducedGraph.Remove(Undirected, e.From, e.To)
				if !hasHole(reducedGraph) {
					t.Errorf("the fill-in edge %v is redundant", e)
				}
			}
		}
	})
}

func hasSuperset(sets [][]int, nodes []int) bool {
	return slices.ContainsFunc(sets, func(set []int) bool {
		return !slices.ContainsFunc(nodes, func(v int) bool { return !slices.Contains(set, v) })
	})
}

func checkRunningIntersection(t *testing.T, g *Graph, tree *JunctionTree) {
	t.Helper()
	previousNodes := g.Set()
	for i, clique := range tree.Cliques {
		separator, parent := g.Set(clique...).Intersection(previousNodes), tree.Parents[i]
		isInParent := parent < 0 && separator.IsEmpty() ||
			parent >= 0 && parent < i && separator.IsSubset(g.Set(tree.Cliques[parent]...))
		if !isInParent || !slices.Equal(separator.Members(), tree.Separators[i]) {
			t.Errorf("set %d of %+v violates the running intersection property", i, tree)
		}
		previousNodes.AddAll(g.Set(clique...))
	}
	for _, e := range g.Edges() {
		if !hasSuperset(tree.Cliques, []int{e.From, e.To}) {
			t.Errorf("no set of %+v contains %v", tree, e)
		}
	}
}

func TestJunctionTreesHaveTheRunningIntersection(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, n, r.Float64(), Undirected)
		checkRunningIntersection(t, g, g.JunctionTree(nil))
		tree, err := g.RIP(r.Perm(n)[:n/2]...)
		if (err != nil) != hasHole(g) {
			t.Errorf("RIP returned the error %v", err)
		}
		if err == nil {
			checkRunningIntersection(t, g, tree)
			checkSameSets(t, tree.Cliques, findMaximalSets(n, func(s Set) bool { return isClique(g, s.Members()) }))
		}
	})
}

func TestPrimeComponentsAreTheMaximalSetsWithoutACompleteSeparator(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, n, 0.5, Undirected)
		checkRunningIntersection(t, g, g.PrimeComponents())
		checkSameSets(t, g.PrimeComponents().Cliques, findMaximalSets(n, func(s Set) bool {
			return !slices.ContainsFunc(listSubsets(n), func(cut Set) bool {
				return cut.IsSubset(s) && isClique(g, cut.Members()) && len(g.ComponentsWithin(s.Difference(cut))) > 1
			})
		}))
	})
}

func TestGraphicalMeansEveryCliqueIsInAGenerator(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		sets := make([][]int, 1+r.IntN(6))
		for i := range sets {
			sets[i] = r.Perm(n)[:min(n, 1+r.IntN(3))]
		}
		cliques, _ := FromSets(n, sets).MaximalCliques(t.Context())
		isUncovered := func(clique []int) bool { return len(clique) > 1 && !hasSuperset(sets, clique) }
		actual := IsGraphical(n, sets)
		if actual == slices.ContainsFunc(cliques, isUncovered) {
			t.Errorf("IsGraphical(%v) = %v", sets, actual)
		}
	})
}

func TestMinimalSeparatorsHaveTwoFullComponents(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, n, 0.5, Undirected)
		var expected [][]int
		for _, s := range listSubsets(n)[1:] {
			components := g.ComponentsWithin(g.Nodes().Difference(s))
			if len(slices.DeleteFunc(components, func(component []int) bool {
				return !g.Boundary(g.Set(component...)).Equal(s)
			})) > 1 {
				expected = append(expected, s.Members())
			}
		}
		actual, _ := g.MinimalSeparators(t.Context())
		checkSameSets(t, actual, expected)
		net := newNetworkFromGraph(g, g.Nodes().Members())
		articulationPoints, _ := net.ArticulationPointsAndBridges()
		for v := range n {
			if slices.Contains(articulationPoints, v) != net.IsSeparator(g.Set(v)) {
				t.Errorf("the articulation points and IsSeparator disagree for node %d", v)
			}
		}
	})
}
