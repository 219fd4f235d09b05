package selection_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"chordal/graphs"
	"chordal/graphs/base/progress"
	"chordal/stats/hypergraph"
	"chordal/stats/selection"
	"chordal/stats/table"
	"chordal/stats/table/tabletest"
)

func ExampleSearch() {
	lizards := selection.LogLinear{Counts: table.FromTable(table.FromCells([]int{2, 2, 2}, []float64{
		32, 11, 86, 35, 61, 41, 73, 70,
	}))}
	model := selection.NewModel(lizards, hypergraph.Class{{0, 1, 2}})
	search := selection.Search{Penalty: 2, Deletes: true, Decomposable: true, MaxSteps: 10}
	_ = search.Run(context.Background(), model)
	fmt.Println(model.Class(context.Background()))
	// Output: [[0 2] [1 2]] <nil>
}

func newRandomFamily(seed, rowCount, variableCount, maxLevels int) selection.LogLinear {
	return selection.LogLinear{
		Counts: table.FromCases(tabletest.GenerateCases(tabletest.NewRandom(seed), rowCount, variableCount,
			maxLevels)), NominalDF: true,
	}
}

func newRandomChordalClass(seed, setCount, variableCount int) hypergraph.Class {
	return graphs.FromSets(variableCount,
		tabletest.GenerateSets(tabletest.NewRandom(seed), setCount, variableCount, 3)).JunctionTree(nil).Cliques
}

func toggleEdge(g *graphs.Graph, e selection.Edge) *graphs.Graph {
	h := g.Clone()
	h.Remove(graphs.Undirected, e.U, e.V)
	if h.Equal(g) {
		h.Add(graphs.Undirected, e.U, e.V)
	}
	return h
}

func listAllPairs(variableCount int) []selection.Edge {
	return selection.ListEdges(graphs.New(variableCount), false)
}

func runSearch(
	t *testing.T, search selection.Search, family selection.Family, start hypergraph.Class,
) (edges []selection.Edge) {
	t.Helper()
	search.MaxSteps, search.Report = 1000, func(step selection.Step) {
		if step.Selected != nil {
			edges = append(edges, step.Selected.Edge)
		}
	}
	if err := search.Run(t.Context(), selection.NewModel(family, start)); err != nil {
		t.Fatal(err)
	}
	return edges
}

// runReferenceSearch returns the edges toggled by a greedy search from g that fits every neighbouring model in full.
func runReferenceSearch(
	t *testing.T, search selection.Search, family selection.Family, g *graphs.Graph,
) (edges []selection.Edge) {
	t.Helper()
	computeAIC := func(g *graphs.Graph) float64 {
		class, _ := hypergraph.FromGraph(t.Context(), g)
		score, err := family.Fit(t.Context(), class)
		if err != nil {
			t.Fatal(err)
		}
		return -2*score.LogLik + search.Penalty*score.Dimension
	}
	for {
		bestEdge, minAIC := selection.Edge{}, computeAIC(g)
		for _, e := range listAllPairs(g.Len()) {
			hasEdge, h := g.Has(graphs.Undirected, e.U, e.V), toggleEdge(g, e)
			if (hasEdge && search.Deletes || !hasEdge && search.Adds) && (!search.Decomposable || h.IsChordal()) {
				criterion := computeAIC(h)
				if criterion < minAIC {
					bestEdge, minAIC = e, criterion
				}
			}
		}
		if bestEdge.V == 0 {
			return edges
		}
		edges, g = append(edges, bestEdge), toggleEdge(g, bestEdge)
	}
}

func TestSearchMatchesReferenceSearch(t *testing.T) {
	for seed := range 48 {
		search := selection.Search{
			Penalty: float64(2 + seed%5), Adds: seed%3 != 0, Deletes: seed%3 != 1, Decomposable: seed%4 != 0,
		}
		variableCount := 6
		if search.Decomposable {
			variableCount = 9
		}
		family := newRandomFamily(seed, 2000, variableCount, 3)
		start := newRandomChordalClass(seed, seed%11, variableCount)
		actual := runSearch(t, search, family, start)
		expected := runReferenceSearch(t, search, family, graphs.FromSets(variableCount, start))
		if !slices.Equal(actual, expected) {
			t.Fatalf("seed %d: the steps are %v, expected %v", seed, actual, expected)
		}
	}
}

// mixedStub is a LogLinear family that declares only some variables discrete.
type mixedStub struct{ selection.LogLinear }

func (mixedStub) Discrete() []int { return []int{1, 4, 5, 8} }

func TestListCandidatesPreservesSteps(t *testing.T) {
	for seed := range 90 {
		search := selection.Search{Penalty: 2, Adds: seed%3 != 0, Deletes: seed%3 != 1, Decomposable: true}
		if seed%2 == 0 {
			search.Criterion = selection.Criterion{ByTest: true, Threshold: 0.1}
		}
		counts, start := newRandomFamily(seed, 60+10*seed, 14, 2), newRandomChordalClass(seed, seed%17, 14)
		counts.NominalDF = false
		var family selection.Family = counts
		if seed%5 == 0 {
			family = mixedStub{counts}
			start = hypergraph.Maximal(append(tabletest.GenerateSets(nil, 0, 14, 1), []int{1, 2, 3, 4, 5}))
		}
		search.FixedIn = graphs.FromSets(14, [][]int{{1, 2, 3}})
		search.FixedOut = graphs.FromSets(14, [][]int{{6, 7, 8}})
		queueSteps := runSearch(t, search, family, start)
		search.ListCandidates = true
		exhaustiveSteps := runSearch(t, search, family, start)
		if !slices.Equal(queueSteps, exhaustiveSteps) {
			t.Fatalf("seed %d: the steps are %v, but %v with candidates", seed, queueSteps, exhaustiveSteps)
		}
	}
}

func TestEdgeTestsMatchFullModelFits(t *testing.T) {
	for seed := range 40 {
		family := newRandomFamily(seed, 3000, 7, 2)
		class := hypergraph.Maximal(tabletest.GenerateSets(tabletest.NewRandom(seed), seed%12, 7, 3))
		moves, err := selection.NewModel(family, class).Test(t.Context(), listAllPairs(7)...)
		if err != nil {
			t.Fatal(err)
		}
		for _, move := range moves {
			extendedClass, _ := class.WithEdge(t.Context(), move.U, move.V)
			supermodel, _ := family.Fit(t.Context(), extendedClass)
			submodel, _ := family.Fit(t.Context(), class.Without([]int{move.U, move.V}))
			expected := submodel.TestAgainst(supermodel)
			if move.DF != expected.DF || math.Abs(move.Statistic-expected.Statistic) > 1e-6 {
				t.Fatalf("%v: got %+v, expected %+v", class, move, expected)
			}
		}
	}
}

func TestDecomposableEdgesPreserveChordality(t *testing.T) {
	for seed := range 200 {
		g := graphs.FromSets(9, newRandomChordalClass(seed, seed%12, 9))
		isPresent := seed%2 == 0
		discrete := []int{2, 5, 6}[:seed%4]
		if seed%5 == 0 {
			g = graphs.FromSets(9, tabletest.GenerateSets(tabletest.NewRandom(seed), 12, 9, 2))
		}
		expected := slices.DeleteFunc(selection.ListEdges(g, isPresent), func(e selection.Edge) bool {
			_, ok := toggleEdge(g, e).FindMarkedOrder(g.Set(discrete...))
			return !ok
		})
		actual := selection.ListDecomposableEdges(g, isPresent, discrete)
		if !slices.Equal(actual, expected) {
			t.Fatalf("seed %d: got %v, expected %v", seed, actual, expected)
		}
	}
}

func TestMutualSearchEndsWithTheMaximalIndependentSets(t *testing.T) {
	for seed := range 30 {
		family := newRandomFamily(seed, 1500, 7, 2)
		result, err := selection.MutualSearch{Alpha: 0.05}.Run(t.Context(), family)
		if err != nil {
			t.Fatal(err)
		}
		expected, _ := graphs.FromSets(7, result.Class).MaximalIndependentSets(t.Context())
		if hypergraph.Class(result.Sets).Key() != hypergraph.Class(expected).Key() {
			t.Fatalf("seed %d: the sets are %v, expected %v", seed, result.Sets, expected)
		}
	}
}

// simulateChain returns cases in which each binary variable is positively correlated with the next and, if isCycle,
// the last with the first.
func simulateChain(seed, variableCount int, isCycle bool) selection.Family {
	const rowCount = 5000
	random := tabletest.NewRandom(seed)
	cases := &table.Cases{Dims: slices.Repeat([]int{2}, variableCount), Columns: make([][]int32, variableCount)}
	for codes := make([]int32, variableCount); cases.Rows < rowCount; {
		for v := range codes {
			codes[v] = 1 + random.Int32N(2)
			if v > 0 && random.IntN(2) == 0 {
				codes[v] = codes[v-1]
			}
		}
		if isCycle && codes[0] != codes[variableCount-1] && random.IntN(3) > 0 {
			continue
		}
		for v, code := range codes {
			cases.Columns[v] = append(cases.Columns[v], code)
		}
		cases.Rows++
	}
	return selection.LogLinear{Counts: table.FromCases(cases), NominalDF: true}
}

func TestEdgeTestsRecoverChainsAndCycles(t *testing.T) {
	for seed := range 8 {
		variableCount, isCycle := []int{20, 50}[seed%2], seed%4 >= 2
		result, err := selection.MutualSearch{Alpha: 0.05}.RunByEdges(t.Context(),
			simulateChain(seed, variableCount, isCycle))
		g, expected := graphs.FromSets(variableCount, result.Class), variableCount-1
		if isCycle {
			expected++
		}
		for v := range expected {
			if err != nil || !g.Has(graphs.Undirected, v, (v+1)%variableCount) ||
				g.CountEdges(graphs.Undirected) > expected+1 {
				t.Fatalf("seed %d: got %v (%v)", seed, result.Class, err)
			}
		}
	}
}

func BenchmarkWideForwardSearch(b *testing.B) {
	cases := tabletest.GenerateCases(tabletest.NewRandom(1), 10_000, 1000, 2)
	search := selection.Search{Penalty: math.Log(10_000), Adds: true, Decomposable: true, MaxSteps: math.MaxInt}
	for b.Loop() {
		_ = search.Run(b.Context(), selection.NewModel(selection.LogLinear{Counts: table.FromCases(cases)},
			tabletest.GenerateSets(nil, 0, 1000, 1)))
	}
}

func TestSearchReportsStepsAsProgress(t *testing.T) {
	var meter progress.Meter
	var reports []string
	search := selection.Search{Penalty: 2, Adds: true, MaxSteps: 7}
	search.Report = func(selection.Step) { reports = append(reports, meter.String()) }
	model := selection.NewModel(newRandomFamily(1, 3000, 6, 2), tabletest.GenerateSets(nil, 0, 6, 1))
	if err := search.Run(progress.WithMeter(t.Context(), &meter), model); err != nil || len(reports) < 7 {
		t.Fatal(reports, err)
	}
	// The later steps fit models with cycles, whose progress reports must be suppressed.
	if !strings.HasSuffix(reports[0], " of 15 edges tested") || reports[6] != "6 steps of the search" {
		t.Errorf("the reports were %q", reports)
	}
}
