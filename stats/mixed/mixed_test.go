package mixed

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/linalg"
	"chordal/stats/table"
)

// simulateCases returns n cases of factors and continuous variables that all depend on one latent factor.
func simulateCases(random *rand.Rand, n int, dims []int, columnCount int, unit float64) (*table.Cases, linalg.Matrix) {
	cases, y := &table.Cases{Rows: n, Dims: dims}, linalg.New(n, columnCount)
	for range dims {
		cases.Columns = append(cases.Columns, make([]int32, n))
	}
	for row := range n {
		latentFactor := random.Float64()
		for v, levelCount := range dims {
			cases.Columns[v][row] = int32((latentFactor+2*random.Float64())/3*float64(levelCount)) + 1
		}
		for j := range columnCount {
			y.Set(row, j, unit*(5+3*latentFactor+random.NormFloat64()))
		}
	}
	return cases, y
}

func newRandomClass(random *rand.Rand, variableCount int) hypergraph.Class {
	var sets [][]int
	for v := range variableCount {
		sets = append(sets, []int{v}, random.Perm(variableCount)[:2+random.IntN(2)])
	}
	return hypergraph.Maximal(sets)
}

func isClose(x, y float64) bool { return math.Abs(x-y) <= 1e-7*(1+math.Abs(y)) }

func TestDecomposedFitMatchesNewtonFit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		d := NewData(simulateCases(random, 30+random.IntN(100), []int{2, 3, 2}, 3, 1))
		class := newRandomClass(random, d.Len())
		fit, err := d.Fit(t.Context(), class)
		newtonFit, newtonErr := d.fitByNewton(t.Context(), d.buildStructure(class))
		for _, deviation := range d.standardDeviations {
			newtonFit.logLik -= d.caseCount() * math.Log(deviation)
		}
		if err != nil || newtonErr != nil || fit.Converged && !isClose(fit.LogLik, newtonFit.logLik) {
			t.Fatalf("%v: decomposed fit %v (%v), Newton fit %v (%v)", class, fit.LogLik, err, newtonFit.logLik,
				newtonErr)
		}
	}
}

func TestTriangulatedModelHasAClosedForm(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	d := NewData(simulateCases(random, 2000, []int{2, 2, 2, 2, 2, 2}, 8, 1))
	for range 50 {
		class := hypergraph.Maximal(append(newRandomClass(random, d.Len())[:7], listSingletons(d.Len())...))
		triangulatedClass := d.Triangulate(class)
		if fit, err := d.Fit(t.Context(), triangulatedClass); err != nil || fit.Iterations > 0 ||
			!d.Includes(triangulatedClass, class) {
			t.Fatalf("%v was triangulated to %v, fitted in %d iterations: %v", class, triangulatedClass,
				fit.Iterations, err)
		}
	}
}

func listSingletons(variableCount int) (class hypergraph.Class) {
	for v := range variableCount {
		class = append(class, []int{v})
	}
	return class
}

// computeExpectedSums returns the expectation under m of y[a] y[b] times the indicator of each cell of factors.
func computeExpectedSums(m Moments, factors []int, a, b int) []float64 {
	products := m.P.Clone()
	for cell, p := range m.P.Cells {
		switch {
		case p == 0 || a == constantVariable:
		case b == constantVariable:
			products.Cells[cell] *= m.Mu.At(a, cell)
		default:
			products.Cells[cell] *= m.Sigma.At(a, b) + m.Mu.At(a, cell)*m.Mu.At(b, cell)
		}
	}
	return products.Margin(factors).Cells
}

func TestFitMatchesEachGeneratorsStatisticsAndTheLikelihood(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		cases, y := simulateCases(random, 300, []int{2, 3}, 3, 1)
		d := NewData(cases, y)
		class := newRandomClass(random, d.Len())
		fit, err := d.Fit(t.Context(), class)
		if err != nil {
			t.Fatal(err)
		}
		fitted, canonical, err := fit.Parameters()
		observed, observedErr := d.ObservedMoments()
		if err != nil || observedErr != nil {
			t.Fatal(err, observedErr)
		}
		checkStatistic := func(factors []int, a, b int) {
			expected := computeExpectedSums(observed, factors, a, b)
			for i, actual := range computeExpectedSums(fitted, factors, a, b) {
				if !isClose(actual, expected[i]) {
					t.Fatalf("%v: statistic %v, %d, %d is %v, expected %v", class, factors, a, b, actual, expected[i])
				}
			}
		}
		for _, generator := range class {
			factors, columns := d.splitVariables(generator)
			checkStatistic(factors, constantVariable, constantVariable)
			for _, a := range columns {
				checkStatistic(factors, a, constantVariable)
				for _, b := range columns {
					checkStatistic(nil, a, b)
				}
			}
		}
		logLik := 0.0
		linear := linalg.Mul(y, canonical.H)
		quadratic := linalg.MulTransposed(linalg.Mul(y, canonical.K), y)
		for row, cell := range locateCells(cases, canonical.G) {
			logLik += canonical.G.Cells[cell] + linear.At(row, cell) - quadratic.At(row, row)/2
		}
		if !isClose(logLik, fit.LogLik) {
			t.Fatalf("%v: the density gives %v, and the fit %v", class, logLik, fit.LogLik)
		}
	}
}

func TestUnitsOnlyShiftTheLikelihood(t *testing.T) {
	const n = 100
	class := hypergraph.Class{{0, 2}, {1, 2}}
	var logLiks []float64
	for _, unit := range []float64{1, 1e8, 1e-8} {
		fit, err := NewData(simulateCases(rand.New(rand.NewPCG(5, 6)), n, []int{2, 3}, 1, unit)).Fit(t.Context(), class)
		logLiks = append(logLiks, fit.LogLik+n*math.Log(unit))
		if err != nil || fit.Iterations == 0 || !isClose(logLiks[len(logLiks)-1], logLiks[0]) {
			t.Fatalf("%v after %d steps: %v", logLiks, fit.Iterations, err)
		}
	}
}

func TestFunctionOfFactorsHasNoEstimate(t *testing.T) {
	cases, y := simulateCases(rand.New(rand.NewPCG(7, 8)), 60, []int{2, 3}, 1, 1)
	for row := range y.Data {
		y.Data[row] = 0.1*float64(cases.Columns[0][row]) + 0.7*float64(cases.Columns[1][row])
	}
	for _, class := range []hypergraph.Class{{{0, 1, 2}}, {{0, 1}, {0, 2}, {1, 2}}} {
		if fit, err := NewData(cases, y).Fit(t.Context(), class); !errors.Is(err, gauss.ErrNoEstimate) {
			t.Errorf("%v: %v, %v", class, fit.LogLik, err)
		}
	}
}

func ExampleData_Fit() {
	group := &table.Cases{Rows: 4, Dims: []int{2}, Columns: [][]int32{{1, 1, 2, 2}}}
	fit, _ := NewData(group, linalg.Column([]float64{1, 3, 6, 8})).Fit(context.Background(), hypergraph.Class{{0, 1}})
	moments, _, _ := fit.Parameters()
	fmt.Printf("%.1f %.1f %.1f\n", moments.P.Cells, moments.Mu.Data, moments.Sigma.Data)
	// Output: [0.5 0.5] [2.0 7.0] [1.0]
}

func BenchmarkCycle(b *testing.B) {
	d := NewData(simulateCases(rand.New(rand.NewPCG(1, 2)), 5000, []int{3, 3, 3, 3}, 4, 1))
	class := hypergraph.Class{{0, 4}, {1, 4}, {1, 5}, {2, 5}, {2, 6}, {3, 6}, {3, 7}, {0, 7}}
	for b.Loop() {
		if _, err := d.Fit(b.Context(), class); err != nil {
			b.Fatal(err)
		}
	}
}
