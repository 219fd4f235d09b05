package loglin_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/combin"

	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
	"chordal/stats/loglin"
	"chordal/stats/table"
	"chordal/stats/table/tabletest"
)

func ExampleNew() {
	lizards := table.FromTable(table.FromCells([]int{2, 2, 2}, []float64{32, 11, 86, 35, 61, 41, 73, 70}))
	fit, _ := loglin.New(context.Background(), lizards, hypergraph.Class{{0, 1}, {0, 2}, {1, 2}})
	fmt.Printf("deviance %.3f with %g parameters\n", 2*(lizards.LogLik([]int{0, 1, 2})-fit.LogLik), fit.Dimension)
	// Output: deviance 0.149 with 6 parameters
}

// runReferenceCycle updates fitted by one cycle of iterative proportional fitting on the full table.
func runReferenceCycle(fitted, observed *table.Table, margins [][]int) {
	for _, margin := range margins {
		ratio := observed.Margin(margin)
		ratio.DivideBy(fitted.Margin(margin))
		fitted.MultiplyBy(ratio)
	}
}

type testFixture struct {
	counts           *table.Counts
	class            hypergraph.Class
	fit              *loglin.Fit
	distribution     loglin.Distribution
	observed, fitted *table.Table
}

func fitRandomModel(t *testing.T, seed, rowCount int) (e testFixture) {
	t.Helper()
	random, allVariables := tabletest.NewRandom(seed), indices.Range(6)
	e.counts = table.FromCases(tabletest.GenerateCases(random, rowCount, 6, 3))
	e.class = hypergraph.Maximal(tabletest.GenerateSets(random, seed%12, 6, 3))
	var err error
	e.fit, err = loglin.New(t.Context(), e.counts, e.class)
	if err != nil {
		t.Fatal(err)
	}
	e.observed, _ = e.counts.Margin(allVariables)
	e.distribution, _ = e.fit.Distribution()
	e.fitted, _ = e.distribution.ToTable(allVariables)
	return e
}

func TestFitMatchesReferenceIPF(t *testing.T) {
	for seed := range 60 {
		e := fitRandomModel(t, seed, 3000)
		for _, generator := range e.class {
			if !e.fit.Converged || !floats.EqualApprox(e.fitted.Margin(generator).Cells,
				e.observed.Margin(generator).Cells, 1e-6) {
				t.Fatalf("%v: the fitted margin %v is not the observed one", e.class, generator)
			}
		}
		expected := e.observed.Clone().Fill(1)
		for range 100 {
			runReferenceCycle(expected, e.observed, e.class)
		}
		g2, x2 := loglin.GoodnessOfFit(e.observed.Cells, expected.Cells)
		actual := []float64{
			2 * (e.counts.LogLik(expected.Vars) - e.fit.LogLik), e.distribution.Pearson(e.counts.Cases()),
			e.fit.Dimension,
		}
		if !floats.EqualApprox(e.fitted.Cells, expected.Cells, 1e-6) ||
			!floats.EqualApprox(actual, []float64{g2, x2, e.class.Dimension(expected.Dims)}, 1e-6) {
			t.Fatalf("%v: G2, X2 and dimension are %v, expected %v and %v", e.class, actual, g2, x2)
		}
		if (e.fit.Cycles == 0) != e.fit.Components.IsDecomposable() {
			t.Fatalf("%v took %d cycles", e.class, e.fit.Cycles)
		}
	}
}

func TestInOrderScalingMatchesReferenceIterates(t *testing.T) {
	for seed := range 20 {
		random, allVariables := tabletest.NewRandom(seed), indices.Range(11)
		counts := table.FromCases(tabletest.GenerateCases(random, 500, 11, 2))
		margins := hypergraph.Maximal(tabletest.GenerateSets(random, 10+3*seed, 11, 3))
		result, err := loglin.Scaling{MaxCycles: 2, InOrder: true}.Run(t.Context(), counts, allVariables, margins)
		if err != nil {
			t.Fatal(err)
		}
		observed, _ := counts.Margin(allVariables)
		expected := observed.Clone().Fill(1)
		runReferenceCycle(expected, observed, margins)
		runReferenceCycle(expected, observed, margins)
		actual, _ := result.Distribution(nil).ToTable(allVariables)
		if result.Converged || !floats.EqualApprox(actual.Cells, expected.Cells, 1e-9) {
			t.Fatalf("%v: the tables differ after two cycles", margins)
		}
	}
}

func TestAdjustedDimensionIsTheRankOnTheSupport(t *testing.T) {
	for seed := range 24 {
		e := fitRandomModel(t, seed, 25)
		var design []float64
		for _, generator := range e.class {
			margin := e.observed.Margin(generator)
			projection := table.Project(e.fitted, margin)
			for column := range margin.Cells {
				for cell, count := range e.fitted.Cells {
					if count > 0 {
						design = append(design, 1-math.Min(1, math.Abs(float64(projection.Index(cell)-column))))
					}
				}
			}
		}
		var svd mat.SVD
		supportSize := e.fitted.CountPositive()
		svd.Factorize(mat.NewDense(len(design)/supportSize, supportSize, design), mat.SVDNone)
		rank := svd.Rank(1e-9)
		if e.fit.AdjustedDimension() != float64(rank-1) || e.fit.SupportSize() != float64(supportSize) ||
			e.fit.IsOnBoundary() != (supportSize < len(e.fitted.Cells)) {
			t.Fatalf("%v: dimension %v on %v cells, but the rank is %d on %d", e.class, e.fit.AdjustedDimension(),
				e.fit.SupportSize(), rank, supportSize)
		}
	}
}

func TestSampleFrequenciesMatchFit(t *testing.T) {
	const rowCount = 50_000
	for seed := range 12 {
		e := fitRandomModel(t, seed, 300)
		cases, _ := e.distribution.Sample(t.Context(), rowCount, e.fitted.Dims, tabletest.NewRandom(seed).Float64)
		sampleCounts, _ := cases.Tabulate(e.fitted.Vars)
		e.fitted.ScaleBy(rowCount / e.counts.Total())
		_, x2 := loglin.GoodnessOfFit(sampleCounts.Cells, e.fitted.Cells)
		df := float64(e.fitted.CountPositive())
		if sampleCounts.Total() != rowCount || x2 > df+6*math.Sqrt(2*df) {
			t.Fatalf("%v: X2 is %v on %v df", e.class, x2, df)
		}
	}
}

func TestParametersSumToLogFittedCounts(t *testing.T) {
	e := fitRandomModel(t, 9, 3000)
	intercept, terms, _ := loglin.ComputeParameters(t.Context(), e.fitted, e.class)
	sum := e.fitted.Clone().Fill(intercept)
	for _, term := range terms {
		sum, _ = table.Combine(sum, term, func(x, y float64) float64 { return x + y })
	}
	for i, count := range e.fitted.Cells {
		if math.Abs(sum.Cells[i]-math.Log(count)) > 1e-9 {
			t.Fatalf("cell %d: %v, expected %v", i, sum.Cells[i], math.Log(count))
		}
	}
}

func TestDenseModelIsRejected(t *testing.T) {
	counts := table.FromCases(tabletest.GenerateCases(tabletest.NewRandom(1), 10, 40, 2))
	if _, err := loglin.New(t.Context(), counts, combin.Combinations(40, 2)); err == nil ||
		loglin.CheckSize(counts.Dims(), combin.Combinations(40, 2)) == nil {
		t.Error("all pairs of 40 variables were fitted")
	}
}

func BenchmarkAllPairs(b *testing.B) {
	counts := table.FromCases(tabletest.GenerateCases(tabletest.NewRandom(1), 100_000, 14, 2))
	for b.Loop() {
		_, _ = loglin.New(b.Context(), counts, combin.Combinations(14, 2))
	}
}
