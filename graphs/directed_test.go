package graphs

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// forEachStatement calls visit for every pair in nodes, with every subset of the other nodes as conditioningSet.
func forEachStatement(g *Graph, nodes Set, visit func(u, v, conditioningSet Set)) {
	for _, e := range New(g.n).Complement().Edges() {
		for _, conditioningSet := range listSubsets(g.n) {
			pair := g.Set(e.From, e.To)
			if !pair.Intersects(conditioningSet) && pair.Union(conditioningSet).IsSubset(nodes) {
				visit(g.Set(e.From), g.Set(e.To), conditioningSet)
			}
		}
	}
}

func hasSameIndependences(g, h *Graph) bool {
	isSame := true
	forEachStatement(g, g.Nodes(), func(u, v, conditioningSet Set) {
		isSame = isSame && g.MSeparates(u, v, conditioningSet) == h.MSeparates(u, v, conditioningSet)
	})
	return isSame
}

func TestMSeparationMeansEveryPathIsBlocked(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, min(n, 5), 0.6, Directed, Directed, Bidirected)
		forEachStatement(g, g.Nodes(), func(u, v, conditioningSet Set) {
			isOpen := hasMatchingPath(g, u.First(), v.First(), func(nodes []int, kinds []Kind) bool {
				for i := 1; i < len(kinds); i++ {
					isCollider := kinds[i-1] != reverseDirected && kinds[i] != Directed
					if isCollider && !g.DescendantSet(g.Set(nodes[i])).Intersects(conditioningSet) ||
						!isCollider && conditioningSet.Has(nodes[i]) {
						return false
					}
				}
				return true
			})
			path := g.FindOpenWalk(u, v, conditioningSet).Nodes
			if (path != nil) != isOpen || g.Set(path...).Len() != len(path) {
				t.Errorf("in %v given %v: open is %v, but found %v", g.Edges(), conditioningSet.Members(), isOpen, path)
			}
		})
	})
}

func TestOpenWalkIdentifiesParallelEdges(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, min(n, 5), 0.5, Directed)
		for _, e := range newRandomGraph(r, g.n, 0.5, Bidirected).Edges() {
			g.Add(Bidirected, e.From, e.To)
		}
		forEachStatement(g, g.Nodes(), func(u, v, conditioningSet Set) {
			walk := g.FindOpenWalk(u, v, conditioningSet)
			for i := 0; i+1 < len(walk.Nodes); i++ {
				node, isOpen := walk.Nodes[i], !conditioningSet.Has(walk.Nodes[i])
				if i > 0 && walk.IsCollider(i) {
					isOpen = g.DescendantSet(g.Set(node)).Intersects(conditioningSet)
				}
				if !isOpen || !g.Has(kindFromArrowheads(walk.Arrowheads(i)), node, walk.Nodes[i+1]) {
					t.Errorf("%v is not an open walk of %v given %v", walk, g.Edges(), conditioningSet.Members())
				}
			}
		})
	})
}

func TestDSeparationIsSeparationInTheMoralAncestralGraph(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, min(n, 6), 0.4, Directed)
		forEachStatement(g, g.Nodes(), func(u, v, conditioningSet Set) {
			if g.MSeparates(u, v, conditioningSet) !=
				g.MoralizeAnteriorSet(u.Union(v).Union(conditioningSet)).Separates(
					u, v, conditioningSet) {
				t.Errorf("the criteria disagree in %v", g.Edges())
			}
		})
	})
}

func TestTopologicalOrdersPointForwardOrThereIsACycle(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, n, 0.5, Directed)
		g.Add(Directed, r.IntN(n), r.IntN(n))
		cycle := g.FindDirectedCycle()
		for i, v := range cycle {
			if !g.Has(Directed, v, cycle[(i+1)%len(cycle)]) {
				t.Errorf("%v is not a cycle", cycle)
			}
		}
		expected, _ := g.TopologicalOrder()
		actual, _ := newNetworkFromGraph(g, g.Nodes().Members()).TopologicalOrder(Out)
		if !slices.Equal(actual, expected) {
			t.Errorf("the topological order of the network is %v, expected %v", actual, expected)
		}
		for _, tieBreaker := range []TieBreaker{FIFO, LIFO, RoundRobin} {
			order, err := g.TopologicalOrderBy(tieBreaker)
			isBackward := func(e Edge) bool { return slices.Index(order, e.From) > slices.Index(order, e.To) }
			if (err != nil) != (cycle != nil) || slices.ContainsFunc(g.Edges(), isBackward) {
				t.Errorf("order %v, error %v, cycle %v", order, err, cycle)
			}
		}
	})
}

func TestEssentialGraphDirectsEdgesCommonToEquivalentDAGs(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, min(n, 5), 0.6, Directed)
		expected, edges := g.Clone(), g.Edges()
		for _, reversedEdges := range listSubsets(len(edges)) {
			h := g.Clone()
			for i, e := range edges {
				if reversedEdges.Has(i) {
					h.Remove(Directed, e.From, e.To)
					h.Add(Directed, e.To, e.From)
				}
			}
			if h.IsDAG() && slices.Equal(h.UnshieldedColliders(), g.UnshieldedColliders()) {
				for i := range reversedEdges.All() {
					expected.Remove(Directed, edges[i].From, edges[i].To)
					expected.Add(Undirected, edges[i].From, edges[i].To)
				}
			}
		}
		actual := g.EssentialGraph()
		if !actual.Equal(expected) {
			t.Errorf("actual %v, expected %v", actual.Edges(), expected.Edges())
		}
	})
}

func TestProjectionsPreserveIndependences(t *testing.T) {
	runTrials(t, func(r *rand.Rand, _ int) {
		g, permutation := newRandomGraph(r, 7, 0.4, Directed), r.Perm(7)
		latent, selectionNodes := g.Set(permutation[:1+r.IntN(2)]...), g.Set(permutation[2:2+r.IntN(2)]...)
		ancestralGraph := g.AncestralGraph(latent, selectionNodes)
		if !ancestralGraph.IsAncestral() || !ancestralGraph.MaximalGraph().IsAncestral() {
			t.Errorf("%v is not ancestral", ancestralGraph.Edges())
		}
		for i, h := range []*Graph{
			g.RibbonlessGraph(latent, selectionNodes), g.SummaryGraph(latent, selectionNodes), ancestralGraph,
			ancestralGraph.MaximalGraph(),
		} {
			forEachStatement(g, g.Nodes().Difference(latent.Union(selectionNodes)), func(u, v, conditioningSet Set) {
				if g.MSeparates(u, v, conditioningSet.Union(selectionNodes)) != h.MSeparates(u, v, conditioningSet) {
					t.Errorf("projection %d of %v is %v", i, g.Edges(), h.Edges())
				}
			})
		}
	})
}

func TestMarkovEquivalenceMeansTheSameIndependences(t *testing.T) {
	runTrials(t, func(r *rand.Rand, _ int) {
		skeleton := newRandomGraph(r, 5, 0.6, Undirected)
		newAncestralGraph := func() *Graph {
			for {
				g := skeleton.Orient(r.Perm(5))
				for _, e := range g.Edges() {
					if r.IntN(4) == 0 {
						g.Remove(Directed, e.From, e.To)
						g.Add(Bidirected, e.From, e.To)
					}
				}
				if g.IsAncestral() {
					return g
				}
			}
		}
		g := newAncestralGraph()
		dag := g.FindEquivalentDAG()
		if dag != nil && !hasSameIndependences(g, dag) || dag == nil && g.IsDAG() {
			t.Errorf("wrong equivalent DAG for %v", g.Edges())
		}
		for range 5 {
			h := newAncestralGraph()
			if g.IsMarkovEquivalent(h) != hasSameIndependences(g, h) {
				t.Errorf("IsMarkovEquivalent is wrong for %v and %v", g.Edges(), h.Edges())
			}
		}
	})
}
