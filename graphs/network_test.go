package graphs

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
)

// forEachMultigraph calls check on random networks with loops and parallel edges, some with more than 64 nodes.
func forEachMultigraph(check func(r *rand.Rand, net *Network)) {
	r := rand.New(rand.NewPCG(3, 4))
	for trial := range 60 {
		n := 1 + r.IntN(150)
		from, to := make([]int, r.IntN(3*n)), []int(nil)
		for e := range from {
			from[e] = r.IntN(n)
			to = append(to, (from[e]+r.IntN(12))%n)
		}
		check(r, NewNetwork(n, from, to, trial%2 == 0))
	}
}

func TestStepsAreSorted(t *testing.T) {
	forEachMultigraph(func(r *rand.Rand, net *Network) {
		mode, expected := Mode(r.IntN(3)), make([][]Step, net.n)
		for e, u := range net.from {
			v := net.to[e]
			if mode != In || !net.directed {
				expected[u] = append(expected[u], Step{v, e})
			}
			if mode != Out || !net.directed {
				expected[v] = append(expected[v], Step{u, e})
			}
		}
		for v, steps := range expected {
			slices.SortStableFunc(steps, func(a, b Step) int { return a.Node - b.Node })
			actual := slices.Collect(net.Steps(v, mode))
			if !slices.Equal(actual, steps) {
				t.Fatalf("the steps from %d are %v, expected %v", v, actual, steps)
			}
		}
		order := indices.Range(len(net.from))
		slices.SortStableFunc(order, func(e, f int) int { return cmp.Or(net.from[e]-net.from[f], net.to[e]-net.to[f]) })
		actual := SortEdgeIndexes(net.n, net.from, net.to)
		if !slices.Equal(actual, order) {
			t.Fatalf("the edge order is %v, expected %v", actual, order)
		}
	})
}

func TestBitParallelSearchAgreesWithSingleSourceSearch(t *testing.T) {
	forEachMultigraph(func(r *rand.Rand, net *Network) {
		mode, nodes := Mode(r.IntN(3)), append(r.Perm(net.n), 0)
		unitWeights := slices.Repeat([]float64{1}, len(net.from))
		for _, weights := range [][]float64{nil, unitWeights} {
			matrix := make([]float64, len(nodes)*len(nodes))
			summaries, err := net.SummarizeDistances(t.Context(), nodes, mode, weights)
			if err := cmp.Or(err, net.ComputeDistances(t.Context(), matrix, nodes, nodes, mode, weights)); err != nil {
				t.Fatal(err)
			}
			for i, source := range nodes {
				s := net.Search(source, mode, nil)
				for j, v := range nodes {
					actual := matrix[i+j*len(nodes)]
					if actual != s.Distance[v] {
						t.Fatalf("the distance from %d to %d is %g, expected %g", source, v, actual, s.Distance[v])
					}
				}
				var expected DistanceSummary
				for _, v := range s.Order[1:] {
					expected = DistanceSummary{expected.ReachableCount + 1, expected.Sum + s.Distance[v], s.Distance[v]}
				}
				if summaries[i] != expected {
					t.Fatalf("the distance summary of %d is %v, expected %v", source, summaries[i], expected)
				}
			}
		}
		unweightedScores, _ := net.Betweenness(t.Context(), mode, nil)
		weightedScores, _ := net.Betweenness(t.Context(), mode, unitWeights)
		if !floats.EqualApprox(unweightedScores, weightedScores, 1e-10) {
			t.Fatalf("betweenness is %v, but %v with weights of 1", unweightedScores, weightedScores)
		}
	})
}

func TestAdjacencyListsAgreeWithBitsetRows(t *testing.T) {
	forEachMultigraph(func(r *rand.Rand, net *Network) {
		g := New(net.n)
		for e, u := range net.from {
			g.Add(Undirected, u, net.to[e])
		}
		actual, _ := net.MaximalCliques(t.Context())
		expected, _ := g.MaximalCliques(t.Context())
		if !slices.EqualFunc(actual, expected, slices.Equal) {
			t.Fatalf("the cliques are %v, expected %v", actual, expected)
		}
		actual, expected = net.Components(), g.Components()
		if !slices.EqualFunc(actual, expected, slices.Equal) {
			t.Fatalf("the components are %v, expected %v", actual, expected)
		}
		for _, size := range []int{min(3, net.n), net.n / 2} {
			nodes := indices.Range(net.n)[r.IntN(net.n-size+1):][:size]
			nodeSet := g.Set(nodes...)
			expected := indices.Where(len(net.from), func(e int) bool {
				return nodeSet.Has(net.from[e]) && nodeSet.Has(net.to[e])
			})
			edges, from, to := net.InducedEdges(nodes)
			if !slices.Equal(edges, expected) ||
				!slices.Equal(indices.Pick(nodes, from), indices.Pick(net.from, expected)) ||
				!slices.Equal(indices.Pick(nodes, to), indices.Pick(net.to, expected)) {
				t.Fatalf("the edges induced by %v are %v, from %v to %v, expected %v", nodes, edges, from, to, expected)
			}
		}
	})
}

func BenchmarkSummarizeDistances(b *testing.B) {
	g := newRandomGraph(rand.New(rand.NewPCG(1, 1)), 3000, 0.002, Undirected)
	for net := newNetworkFromGraph(g, indices.Range(g.n)); b.Loop(); {
		if _, err := net.SummarizeDistances(b.Context(), indices.Range(g.n), All, nil); err != nil {
			b.Fatal(err)
		}
	}
}
