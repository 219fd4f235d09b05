package learn_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/exact"
	"chordal/stats/gauss"
	"chordal/stats/learn"
	"chordal/stats/linalg"
	"chordal/stats/table"
)

func newRandomDAG(r *rand.Rand, n int) *graphs.Graph {
	dag := graphs.New(n)
	for v := range n {
		for u := range v {
			if r.IntN(n) < 3 {
				dag.Add(graphs.Directed, u, v)
			}
		}
	}
	return dag
}

// simulateData draws rowCount Gaussian cases from dag, whose nodes must be in topological order, and also returns
// their signs as factors.
func simulateData(r *rand.Rand, dag *graphs.Graph, rowCount int) (learn.Gaussian, learn.Discrete) {
	x, cases := linalg.New(rowCount, dag.Len()), &table.Cases{Rows: rowCount, Dims: slices.Repeat([]int{2}, dag.Len())}
	for v := range dag.Len() {
		for parent := range dag.Parents(v).All() {
			floats.AddScaled(x.Col(v), 0.4+r.Float64()/2, x.Col(parent))
		}
		codes := make([]int32, rowCount)
		for row := range rowCount {
			x.Col(v)[row] += r.NormFloat64()
			codes[row] = 1 + int32(math.Float64bits(x.At(row, v))>>63)
		}
		cases.Columns = append(cases.Columns, codes)
	}
	return learn.NewGaussian(x), learn.Discrete{Counts: table.FromCases(cases)}
}

func newDAG(n int, arcs []learn.Arc) *graphs.Graph {
	dag := graphs.New(n)
	for _, a := range arcs {
		dag.Add(graphs.Directed, a.From, a.To)
	}
	return dag
}

func newSearch(score learn.Score) learn.Search {
	return learn.Search{Score: score, MaxParents: math.MaxInt, MaxSteps: math.MaxInt}
}

func TestHillClimbingEndsAtLocalMaximum(t *testing.T) {
	const n = 6
	r := rand.New(rand.NewPCG(1, 2))
	for trial := range 10 {
		gaussianData, discreteData := simulateData(r, newRandomDAG(r, n), 300)
		for _, score := range []learn.Score{
			learn.NewPenalizedScore(gaussianData, 3), learn.NewPenalizedScore(discreteData, 1), discreteData.BDeu(4),
			discreteData.K2(), gaussianData.BGe(1, n+2),
		} {
			s := newSearch(score)
			arcs, _, err := s.Run(t.Context(), n, nil)
			dag := newDAG(n, arcs)
			bestScore := exact.Sum(score.ComputeTerms(dag))
			if err != nil || !dag.IsDAG() {
				t.Fatalf("trial %d: %v, %v", trial, arcs, err)
			}
			for pair := range n * n {
				u, v, neighbourDAG := pair/n, pair%n, dag.Clone()
				neighbourDAG.Remove(graphs.Directed, v, u)
				if neighbourDAG.Has(graphs.Directed, u, v) {
					neighbourDAG.Remove(graphs.Directed, u, v)
				} else {
					neighbourDAG.Add(graphs.Directed, u, v)
				}
				if neighbourDAG.IsDAG() && exact.Sum(score.ComputeTerms(neighbourDAG)) > bestScore+1e-6 {
					t.Fatalf("trial %d: changing %d -> %d improves %v", trial, u, v, arcs)
				}
			}
			equivalentDAG := dag.EssentialGraph().ConsistentExtension()
			if score.Equivalent && math.Abs(exact.Sum(score.ComputeTerms(equivalentDAG))-bestScore) > 1e-6 {
				t.Fatalf("trial %d: an equivalent DAG scores differently", trial)
			}
			s.TabuLength, s.MaxStepsWithoutImprovement = 10, 10
			arcs, _, _ = s.Run(t.Context(), n, nil)
			if exact.Sum(score.ComputeTerms(newDAG(n, arcs))) < bestScore-1e-6 {
				t.Fatalf("trial %d: tabu search scored lower than hill climbing", trial)
			}
		}
	}
}

// An oracle decides independence tests by d-separation in dag.
type oracle struct {
	learn.Data
	dag *graphs.Graph
}

func (o oracle) Len() int { return o.dag.Len() }

func (o oracle) Test(_ learn.Statistic, u, v int, conditioningSet []int) (learn.Test, error) {
	if o.dag.MSeparates(o.dag.Set(u), o.dag.Set(v), o.dag.Set(conditioningSet...)) {
		return learn.Test{}, nil
	}
	return learn.Test{LogP: -100}, nil
}

func TestOracleTestsRecoverEssentialGraph(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for trial := range 60 {
		dag := newRandomDAG(r, 2+r.IntN(7))
		for _, method := range []learn.Method{learn.GrowShrink, learn.IAMB, learn.StablePC} {
			learnedGraph, _, err := learn.ConstraintLearner{
				Method: method, Alpha: 0.05, MaxConditioningSize: dag.Len(),
			}.Run(t.Context(), oracle{dag: dag})
			if err != nil || !learnedGraph.Equal(dag.EssentialGraph()) {
				t.Fatalf("trial %d, method %d: %v from %v, %v", trial, method, learnedGraph.Edges(), dag.Edges(), err)
			}
		}
	}
}

func TestArcConstraintsAreSatisfied(t *testing.T) {
	const n = 5
	r := rand.New(rand.NewPCG(13, 14))
	for trial := range 20 {
		data, _ := simulateData(r, newRandomDAG(r, n), 200)
		p := r.Perm(n)
		constraints := learn.NewArcConstraints(n, []learn.Arc{{From: p[0], To: p[1]}}, []learn.Arc{
			{From: p[2], To: p[3]}, {From: p[3], To: p[2]},
		})
		s := newSearch(learn.NewPenalizedScore(data, 1))
		s.ArcConstraints = constraints
		arcs, _, _ := s.Run(t.Context(), n, nil)
		pcGraph, _, _ := learn.ConstraintLearner{
			Method: learn.StablePC, ArcConstraints: constraints, Alpha: 0.05, MaxConditioningSize: n,
		}.Run(t.Context(), data)
		tree, _ := learn.ChowLiu(t.Context(), data, constraints)
		aracneGraph, _ := learn.Aracne(t.Context(), data, constraints)
		for i, g := range []*graphs.Graph{newDAG(n, arcs), pcGraph, tree, aracneGraph} {
			if !g.IsAdjacent(p[0], p[1]) || g.Has(graphs.Directed, p[1], p[0]) || g.IsAdjacent(p[2], p[3]) {
				t.Fatalf("trial %d, method %d: %v violates the arc constraints on %v", trial, i, g.Edges(), p)
			}
		}
	}
}

func TestOracleSkeletonsContainEveryEdge(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for trial := range 40 {
		dag := newRandomDAG(r, 2+r.IntN(7))
		for _, method := range []learn.Method{learn.MaxMinPC, learn.HitonPC} {
			learnedGraph, _, err := learn.ConstraintLearner{
				Method: method, Alpha: 0.05, MaxConditioningSize: dag.Len(),
			}.Run(t.Context(), oracle{dag: dag})
			if err != nil || len(learnedGraph.FillIn(dag.Skeleton())) > 0 {
				t.Fatalf("trial %d, method %d: %v from %v, %v", trial, method, learnedGraph.Edges(), dag.Edges(), err)
			}
		}
	}
}

func TestBatchScoringMatchesLocalScoring(t *testing.T) {
	const n, rowCount = 50, 700
	r := rand.New(rand.NewPCG(7, 8))
	cases := &table.Cases{Rows: rowCount}
	for v := range n {
		levelCount, codes := 1+r.IntN(5), make([]int32, rowCount)
		a, b := r.IntN(v+1), r.IntN(v+1)
		for row := range codes {
			codes[row] = 1 + r.Int32N(int32(levelCount))
			if max(a, b) < v && r.IntN(2) == 0 {
				codes[row] = 1 + (cases.Columns[a][row]*cases.Columns[b][row])%int32(levelCount)
			}
		}
		cases.Dims, cases.Columns = append(cases.Dims, levelCount), append(cases.Columns, codes)
	}
	score := learn.NewPenalizedScore(learn.Discrete{Counts: table.FromCases(cases)}, 1)
	actual, _, err := newSearch(score).Run(t.Context(), n, nil)
	expected, _, _ := newSearch(learn.Score{Local: score.Local, Equivalent: true}).Run(t.Context(), n, nil)
	if err != nil || len(expected) < n || !slices.Equal(actual, expected) {
		t.Errorf("the arcs are %v, expected %v: %v", actual, expected, err)
	}
}

func TestHillClimbingContinuesFromInfiniteScore(t *testing.T) {
	invalidArc, optimalArc := learn.Arc{From: 0, To: 1}, learn.Arc{From: 1, To: 2}
	arcs, _, _ := newSearch(learn.Score{Local: func(v int, parents []int) float64 {
		switch {
		case v == optimalArc.To && slices.Equal(parents, []int{optimalArc.From}):
			return 1
		case len(parents) > 0:
			return math.Inf(-1)
		}
		return 0
	}}).Run(t.Context(), 3, []learn.Arc{invalidArc})
	if !slices.Equal(arcs, []learn.Arc{optimalArc}) {
		t.Errorf("the arcs are %v", arcs)
	}
}

func TestCollinearConditioningVariableIsIgnored(t *testing.T) {
	r, x := rand.New(rand.NewPCG(9, 10)), linalg.New(50, 4)
	for row := range x.Rows {
		z, commonFactor := r.NormFloat64(), r.NormFloat64()
		for v, value := range []float64{z + commonFactor, commonFactor + r.NormFloat64(), z, 3 * z} {
			x.Set(row, v, value)
		}
	}
	expected, _ := gauss.PartialCorrelation(linalg.Covariance(x, 1), []int{0, 1, 2})
	if test, err := learn.NewGaussian(x).Test(learn.Correlation, 0, 1, []int{2, 3}); err != nil ||
		math.Abs(test.Statistic-expected) > 1e-10 {
		t.Errorf("got %v, %v, expected %g", test, err, expected)
	}
}

func TestForestConnectsDiscreteNodesFirst(t *testing.T) {
	weights := linalg.Matrix{Rows: 3, Cols: 3, Data: []float64{0, 9, 1, 9, 0, 8, 1, 8, 0}}
	actual := fmt.Sprint(learn.MaximumSpanningForest(weights, 0, nil),
		learn.MaximumSpanningForest(weights, 0, []int{0, 2}), learn.MaximumSpanningForest(weights, 1, []int{0, 2}))
	if actual != "[{0 1} {1 2}] [{0 1} {0 2}] [{0 1}]" {
		t.Errorf("the forests are %s", actual)
	}
}

func TestForestHasMaximumWeight(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	for trial := range 50 {
		var from, to []int
		var costs []float64
		n := 1 + r.IntN(12)
		weights := linalg.New(n, n)
		for u := range n {
			for v := u + 1; v < n; v++ {
				weight := float64(r.IntN(8) - 4) // with many ties
				weights.Set(u, v, weight)
				weights.Set(v, u, weight)
				if weight > 0 {
					from, to, costs = append(from, u), append(to, v), append(costs, -weight)
				}
			}
		}
		total := 0.0
		for _, a := range learn.MaximumSpanningForest(weights, 0, nil) {
			total += weights.At(a.From, a.To)
		}
		expected := -exact.Sum(indices.Pick(costs, graphs.NewNetwork(n, from, to, false).SpanningForest(costs)))
		if total != expected {
			t.Fatalf("trial %d: the forest has weight %g, expected %g", trial, total, expected)
		}
	}
}

func ExampleSelectConsensusArcs() {
	var tally learn.ArcWeights
	cycle := []learn.Arc{{From: 0, To: 1}, {From: 1, To: 2}, {From: 2, To: 0}}
	tally.Add(newDAG(3, cycle[:2]), 2)
	tally.Add(newDAG(3, cycle[1:]), 1)
	fmt.Println(learn.SelectConsensusArcs(3, []learn.Support{
		tally.Support(cycle[0]), tally.Support(cycle[1]), tally.Support(cycle[2]),
	}, 0.1))
	// Output: [{0 1} {1 2}] [{2 0}]
}

func ExampleConstraintLearner_Run() {
	data, _ := simulateData(rand.New(rand.NewPCG(1, 1)), newDAG(3, []learn.Arc{{From: 0, To: 1}, {From: 1, To: 2}}),
		1000)
	chain, _, _ := learn.ConstraintLearner{
		Method: learn.StablePC, Statistic: learn.Correlation, Alpha: 0.01, MaxConditioningSize: 1,
	}.Run(context.Background(), data)
	fmt.Println(chain.CountEdges(graphs.Undirected), "undirected and", chain.CountEdges(graphs.Directed),
		"directed edges")
	// Output: 2 undirected and 0 directed edges
}

func ExampleSearch_Run() {
	collider := newDAG(3, []learn.Arc{{From: 0, To: 2}, {From: 1, To: 2}})
	data, _ := simulateData(rand.New(rand.NewPCG(1, 1)), collider, 1000)
	bic := learn.NewPenalizedScore(data, math.Log(data.Total())/2)
	arcs, _, _ := learn.Search{Score: bic, MaxParents: 2, MaxSteps: 10}.Run(context.Background(), 3, nil)
	fmt.Println(newDAG(3, arcs).Equal(collider))
	// Output: true
}

func BenchmarkHillClimbing(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	_, data := simulateData(r, newRandomDAG(r, 100), 10_000)
	for b.Loop() {
		uncachedData := learn.Discrete{Counts: table.FromCases(data.Cases())}
		if _, _, err := newSearch(learn.NewPenalizedScore(uncachedData, 4.6)).Run(b.Context(), 100, nil); err != nil {
			b.Fatal(err)
		}
	}
}
