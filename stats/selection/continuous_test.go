package selection_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/linalg"
	"chordal/stats/mixed"
	"chordal/stats/selection"
	"chordal/stats/table"
)

// simulateNormalCases returns n cases of p variables, each of which depends on two of the five preceding variables.
func simulateNormalCases(seed, n, p int) linalg.Matrix {
	random, x := rand.New(rand.NewPCG(uint64(seed), 1)), linalg.New(n, p)
	for j := range p {
		for i := range n {
			x.Set(i, j, random.NormFloat64())
		}
		for range min(j, 2) {
			linalg.AddScaled(x.Col(j), random.Float64()-0.5, x.Col(j-1-random.IntN(min(j, 5))))
		}
	}
	return x
}

func newGaussianFamily(seed, n, p int) selection.Gaussian {
	return selection.Gaussian{Sample: &gauss.Sample{
		S: linalg.Covariance(simulateNormalCases(seed, n, p), float64(n)), N: float64(n),
	}}
}

func TestGaussianSearchMatchesReferenceSearch(t *testing.T) {
	for seed := range 24 {
		search := selection.Search{Penalty: 3, Adds: seed%3 != 0, Deletes: seed%3 != 1, Decomposable: seed%2 == 0}
		family, start := newGaussianFamily(seed, 300, 7), newRandomChordalClass(seed, seed%11, 7)
		actual := runSearch(t, search, family, start)
		expected := runReferenceSearch(t, search, family, graphs.FromSets(7, start))
		if !slices.Equal(actual, expected) {
			t.Fatalf("seed %d: the steps are %v, expected %v", seed, actual, expected)
		}
	}
}

func TestCliqueDowndatingPreservesSteps(t *testing.T) {
	const variableCount = 28
	search := selection.Search{Penalty: 6, Deletes: true, Decomposable: true}
	saturated := hypergraph.Class{indices.Range(variableCount)}
	queueSteps := runSearch(t, search, newGaussianFamily(1, 400, variableCount), saturated)
	search.ListCandidates = true
	exhaustiveSteps := runSearch(t, search, newGaussianFamily(1, 400, variableCount), saturated)
	if len(queueSteps) < 100 || !slices.Equal(queueSteps, exhaustiveSteps) {
		t.Fatalf("the steps are %v, but %v with candidates", queueSteps, exhaustiveSteps)
	}
}

func TestMixedEdgeTestsMatchFullModelFits(t *testing.T) {
	const rowCount, factorCount, variableCount = 400, 3, 6
	for seed := range 20 {
		x, cases := simulateNormalCases(seed, rowCount, variableCount), &table.Cases{Rows: rowCount}
		for v := range factorCount {
			codes := make([]int32, rowCount)
			for row, latent := range x.Col(v) {
				codes[row] = int32(1.5 + math.Copysign(0.5, latent))
			}
			cases.Dims, cases.Columns = append(cases.Dims, 2), append(cases.Columns, codes)
		}
		family := selection.ConditionalGaussian{Data: mixed.NewData(cases,
			x.Select(indices.Range(rowCount), indices.Range(variableCount)[factorCount:]))}
		start := newRandomChordalClass(seed, seed%7, variableCount)
		score := func(g *graphs.Graph) selection.Score {
			class, _ := hypergraph.FromGraph(t.Context(), g)
			score, err := family.Fit(t.Context(), class)
			if err != nil {
				t.Fatal(err)
			}
			return score
		}
		moves, err := selection.NewModel(family, start).Test(t.Context(), listAllPairs(variableCount)...)
		if err != nil {
			t.Fatal(err)
		}
		for _, move := range moves {
			g := graphs.FromSets(variableCount, start)
			submodel, supermodel := score(g), score(toggleEdge(g, move.Edge))
			if !move.Add {
				submodel, supermodel = supermodel, submodel
			}
			expected := submodel.TestAgainst(supermodel)
			if math.Abs(move.Statistic-expected.Statistic) > 1e-6 || move.DF != expected.DF {
				t.Fatalf("seed %d: %+v, expected %+v", seed, move, expected)
			}
		}
	}
}

func BenchmarkGaussianBackwardSearch(b *testing.B) {
	const variableCount = 100
	s := newGaussianFamily(1, 2000, variableCount).Sample.S
	search := selection.Search{Penalty: math.Log(2000), Deletes: true, Decomposable: true, MaxSteps: math.MaxInt}
	for b.Loop() {
		family := selection.Gaussian{Sample: &gauss.Sample{S: s, N: 2000}}
		if err := search.Run(b.Context(),
			selection.NewModel(family, hypergraph.Class{indices.Range(variableCount)})); err != nil {
			b.Fatal(err)
		}
	}
}
