package infer_test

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
	"chordal/stats/infer"
	"chordal/stats/rng"
	"chordal/stats/table"
)

func newNetwork(tables []*table.Table) infer.Network {
	n := infer.Network{DAG: graphs.New(len(tables)), Tables: tables}
	for v, t := range tables {
		for _, parent := range t.Vars[1:] {
			n.DAG.Add(graphs.Directed, parent, v)
		}
	}
	return n
}

func newSeededGenerator() *rng.Generator {
	generator := &rng.Generator{}
	generator.Seed(1)
	return generator
}

func TestForwardSampleFrequenciesMatchJointTable(t *testing.T) {
	dims, tables := newRandomNetwork(rand.New(rand.NewPCG(5, 6)), 7, 7, 0.2)
	cases, _ := newNetwork(tables).NewSampler().Sample(t.Context(), newSeededGenerator(), indices.Range(7), 50_000, nil)
	checkFrequencies(t, cases.Cases, computeJointTable(dims, tables, nil))
}

func TestPredictionEqualsSummingTheJointTable(t *testing.T) {
	const rowCount = 8
	r := rand.New(rand.NewPCG(7, 8))
	for trial := range 200 {
		n := 1 + r.IntN(7)
		dims, tables := newRandomNetwork(r, n, n, 0.2)
		tree, cases, nodes := mustCompile(dims, tables), infer.NewCases(rowCount, dims), r.Perm(n)
		v, observedNodes, findings := nodes[0], nodes[1:max(1, n-r.IntN(3))], make([][]infer.Finding, rowCount)
		for _, u := range observedNodes {
			cases.Columns[u] = slices.Repeat([]int32{math.MinInt32}, rowCount)
			for row := range rowCount {
				level := r.IntN(dims[u])
				if r.IntN(8) > 0 {
					cases.Columns[u][row] = int32(level) + 1
					findings[row] = append(findings[row], tree.NewObservation(u, level))
				}
			}
		}
		networkPredictions, err := newNetwork(tables).Predict(t.Context(), cases, v)
		treePredictions, probabilities, treeErr := tree.Predict(t.Context(), nil, cases, []int{v})
		if err != nil || treeErr != nil {
			t.Fatal(err, treeErr)
		}
		for row := range rowCount {
			var expected []float64
			joint := computeJointTable(dims, tables, findings[row])
			if joint.Total() > 0 {
				expected = joint.Margin([]int{v}).Normalize(nil).Cells
			}
			if !floats.EqualApprox(networkPredictions[row], expected, 1e-10) ||
				!floats.EqualApprox(treePredictions[0][row], expected, 1e-10) ||
				math.Abs(probabilities[row]-joint.Total()) > 1e-10 {
				t.Fatalf("trial %d, row %d: %v and %v, expected %v", trial, row, networkPredictions[row],
					treePredictions[0][row], expected)
			}
		}
	}
}

func TestPredictMeansInvertsARegression(t *testing.T) {
	// x ~ N(1, 1) and y = 2x + N(0, 1), so E(x | y) = 1 + 0.4 (y - 2).
	n := infer.Network{
		DAG: graphs.New(2),
		Regressions: []infer.Regression{
			{Coefficients: []float64{1}, SD: 1}, {Parents: []int{0}, Coefficients: []float64{0, 2}, SD: 1},
		},
	}
	n.DAG.Add(graphs.Directed, 0, 1)
	cases := n.NewCases(3)
	cases.Numbers[1] = []float64{7, math.NaN(), 0}
	if means, err := n.PredictMeans(t.Context(), cases, 0); err != nil ||
		!floats.EqualApprox(means, []float64{3, 1, 0.2}, 1e-12) {
		t.Errorf("got %v, %v", means, err)
	}
}

func TestFitRegressionListsAliasedParents(t *testing.T) {
	r, aliasedIndexes := infer.FitRegression([][]float64{{3, 5, 7, 9, 11}, {1, 2, 3, 4, 5}, {2, 4, 6, 8, 10}}, 0, []int{
		1, 2,
	})
	if !floats.EqualApprox(r.Coefficients, []float64{1, 2, 0}, 1e-12) || !slices.Equal(aliasedIndexes, []int{2}) {
		t.Errorf("got %v, with %v aliased", r, aliasedIndexes)
	}
}

func TestWeightedProportionRescalesBetweenBatches(t *testing.T) {
	var proportion infer.WeightedProportion
	proportion.Add([]bool{true, false}, []float64{math.Inf(-1), math.NaN()})
	if !math.IsNaN(proportion.Value()) {
		t.Errorf("zero total weight: got %g, expected NaN", proportion.Value())
	}
	proportion.Add([]bool{true}, []float64{-5000})
	proportion.Add([]bool{false}, []float64{-5000 + math.Log(3)})
	if math.Abs(proportion.Value()-0.25) > 1e-12 {
		t.Errorf("weights in ratio 1:3: got %g, expected 0.25", proportion.Value())
	}
}

// Likelihood weighting fixes the observed node, and weights each case by its likelihood.
func ExampleSampler_Sample() {
	const rain, wet = 0, 1
	ctx, network := context.Background(), newNetwork([]*table.Table{
		{Vars: []int{rain}, Dims: []int{2}, Cells: []float64{0.2, 0.8}},
		{Vars: []int{wet, rain}, Dims: []int{2, 2}, Cells: []float64{0.9, 0.1, 0.2, 0.8}},
	})
	cases, _ := network.NewSampler().Sample(ctx, newSeededGenerator(), []int{rain, wet}, 100_000,
		map[int]infer.Intervention{wet: {States: []float64{1, 0}}})
	logWeights, _ := network.LogLiks(ctx, cases, []int{wet})
	isRaining, proportion := make([]bool, cases.Rows), infer.WeightedProportion{}
	for row, code := range cases.Columns[rain] {
		isRaining[row] = code == 1
	}
	proportion.Add(isRaining, logWeights)
	fmt.Printf("%.2f\n", proportion.Value())
	// Output: 0.53
}

func BenchmarkSample(b *testing.B) {
	_, tables := newRandomNetwork(rand.New(rand.NewPCG(1, 2)), 40, 6, 0)
	network, generator := newNetwork(tables), newSeededGenerator()
	for b.Loop() {
		if _, err := network.NewSampler().Sample(b.Context(), generator, indices.Range(40), 100_000, nil); err != nil {
			b.Fatal(err)
		}
	}
}
