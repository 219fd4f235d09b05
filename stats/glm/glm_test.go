package glm

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
)

func assertNear(t *testing.T, label string, actual, expected []float64, tolerance float64) {
	t.Helper()
	if !floats.EqualApprox(actual, expected, tolerance) {
		t.Errorf("%s:\n  actual %v\nexpected %v", label, actual, expected)
	}
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func makeOnes(n int) []float64 { return slices.Repeat([]float64{1}, n) }

func drawValues(n int, draw func() float64) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = draw()
	}
	return x
}

// newTwoWayDesign returns a design with the main effects and two-factor interactions of random factors.
func newTwoWayDesign(random *rand.Rand, rows int, levels []int, contrasts func(levels int) []float64) Design {
	d := Design{Rows: rows, Columns: []Column{nil}}
	var previousComponents []Component
	for _, count := range levels {
		factor := &Factor{Codes: make([]int32, rows), Levels: count}
		for i := range factor.Codes {
			factor.Codes[i] = 1 + random.Int32N(int32(count))
		}
		var components []Component
		for values := range slices.Chunk(contrasts(count), count) {
			component := Component{factor, values}
			components, d.Columns = append(components, component), append(d.Columns, Column{component})
			for _, previousComponent := range previousComponents {
				d.Columns = append(d.Columns, Column{previousComponent, component})
			}
		}
		previousComponents = append(previousComponents, components...)
	}
	return d
}

func makeTreatmentContrasts(levels int) []float64 { return Indicators(levels, 0) }

func newNumericDesign(columns ...[]float64) Design {
	return NewDenseDesign(slices.Concat(columns...), len(columns[0]), len(columns))
}

func TestProductImplementationsMatchDenseMatrix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, contrasts := range []func(int) []float64{
		makeTreatmentContrasts, SumContrasts, HelmertContrasts, func(n int) []float64 { return Indicators(n, -1) },
	} {
		d := newTwoWayDesign(random, 2*blockRows+17, []int{3, 2, 4, 2}, contrasts)
		p := len(d.Columns)
		x := linalg.Matrix{Rows: d.Rows, Cols: p, Data: d.ToMatrix(math.NaN())}
		weights := drawValues(d.Rows, random.Float64)
		coefficients := drawValues(p, random.NormFloat64)
		weightedX := x.Clone()
		for j := range p {
			floats.Mul(weightedX.Col(j), weights)
		}
		expected := linalg.Cross(x, weightedX)
		for name, implementation := range map[string]matrixProducts{
			"margins": newMargins(d), "sparse": newSparseRows(d), "dense": newDenseColumns(d),
		} {
			gram := must(implementation.computeGram(t.Context(), weights))
			for j := range p {
				assertNear(t, name+" X'WX", gram[j*p+j:(j+1)*p], expected.Col(j)[j:], 1e-9)
			}
			assertNear(t, name+" Xb", implementation.multiply(coefficients),
				linalg.Mul(x, linalg.Column(coefficients)).Data, 1e-9)
			assertNear(t, name+" X'v", implementation.multiplyTransposed(weights),
				linalg.Cross(x, linalg.Column(weights)).Data, 1e-9)
		}
	}
}

func TestLargeProblemSolversMatchQR(t *testing.T) {
	const n = 6000
	random := rand.New(rand.NewPCG(3, 4))
	x, noise := drawValues(n, random.NormFloat64), drawValues(n, random.NormFloat64)
	years := drawValues(n, func() float64 { return 1990 + 30*random.Float64() })
	combineColumns := func(a, b float64) []float64 {
		return tabulate(n, func(i int) float64 { return a*x[i] + b*noise[i] })
	}
	for name, c := range map[string]struct {
		design       Design
		aliasedCount int
	}{
		"badly scaled": {newNumericDesign(makeOnes(n), combineColumns(1e8, 0), combineColumns(0, 1e-8)), 0},
		"aliased": {
			newNumericDesign(makeOnes(n), x, combineColumns(2, 0), noise, combineColumns(1, -1), make([]float64, n)), 3,
		},
		"nearly aliased":  {newNumericDesign(makeOnes(n), x, combineColumns(1, 1e-6)), 0},
		"all but aliased": {newNumericDesign(makeOnes(n), x, combineColumns(1, 1e-9)), 1},
		"raw powers":      {NewDenseDesign(append(makeOnes(n), Powers(years, 2)...), n, 3), 0},
		"all indicators": {
			newTwoWayDesign(random, n, []int{3, 4}, func(n int) []float64 { return Indicators(n, -1) }), 8,
		},
	} {
		y := drawValues(n, random.NormFloat64)
		weights := drawValues(n, func() float64 { return float64(random.IntN(4)) })
		s := must(newSolver(c.design, DefaultTolerance, 0))
		expected := s.solveByFullQR(weights, y)
		for _, actual := range []Solution{
			must(s.solve(t.Context(), weights, y)), must(s.solveByPanels(t.Context(), weights, y)),
		} {
			if actual.QR.Rank != len(c.design.Columns)-c.aliasedCount ||
				!slices.Equal(actual.QR.Pivot, expected.QR.Pivot) {
				t.Fatalf("%s: rank %d and pivot %v, expected pivot %v", name, actual.QR.Rank, actual.QR.Pivot,
					expected.QR.Pivot)
			}
			assertNear(t, name+" coefficients", actual.Coefficients, expected.Coefficients, 1e-7)
			assertNear(t, name+" variances", vectorize(math.Log)(actual.QR.UnscaledCovariance().Diagonal()),
				vectorize(math.Log)(expected.QR.UnscaledCovariance().Diagonal()), 1e-7)
		}
	}
}

func newPoissonProblem(d Design, counts []float64) *Problem {
	link, _ := LookupLink("log")
	return &Problem{
		Design: d, Y: counts, Weights: makeOnes(d.Rows), Family: Poisson(), Link: link, Epsilon: 1e-10,
		MaxIterations: 25,
	}
}

func TestLogLinearFitsMatchTheirMargins(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 5))
		d := newTwoWayDesign(random, 200+random.IntN(3000), []int{2, 3, 2 + random.IntN(3), 2}, makeTreatmentContrasts)
		counts := drawValues(d.Rows, func() float64 { return float64(random.IntN(9)) })
		fit, x := must(newPoissonProblem(d, counts).FitWithQR(t.Context())), newDenseColumns(d)
		assertNear(t, "margins", x.multiplyTransposed(fit.Mu), x.multiplyTransposed(counts), 1e-8)
	}
}

func TestCoefficientsDivergeOnlyForBoundaryGroups(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 7))
	for trial := range 300 {
		const groupCount = 4
		groupSize := 2 + random.IntN(6)
		d := Design{Rows: groupCount * groupSize}
		y := drawValues(groupCount*groupSize, func() float64 { return float64(random.IntN(2)) })
		problem, maxResponse := newPoissonProblem(d, y), math.Inf(1)
		name := []string{"log", "logit", "probit"}[trial%3]
		if name != "log" {
			problem.Family, maxResponse = Binomial(), 1
			problem.Link, _ = LookupLink(name)
		}
		var expected []int
		for g := range groupCount {
			groupIndicator := make([]float64, d.Rows)
			copy(groupIndicator[g*groupSize:], makeOnes(groupSize))
			problem.Design.Columns = append(problem.Design.Columns, Column{{Values: groupIndicator}})
			mean := WeightedMean(y, groupIndicator)
			if mean == 0 || mean == maxResponse {
				expected = append(expected, g)
			}
		}
		actual := problem.FindDivergingColumns(must(problem.FitWithQR(t.Context())), maxResponse)
		if !slices.Equal(actual, expected) {
			t.Fatalf("trial %d, %v: actual %v, expected %v", trial, y, actual, expected)
		}
	}
}

func TestTheSlopeOfALogModelDoesNotDependOnTheUnits(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	x, y := drawValues(20, random.NormFloat64), drawValues(20, random.ExpFloat64)
	for _, family := range []Family{Gaussian(), Poisson(), Gamma(), InverseGaussian()} {
		fitSlope := func(unit float64) []float64 {
			problem := newPoissonProblem(newNumericDesign(makeOnes(20), x), vectorize(func(v float64) float64 {
				return (1 + v) * unit
			})(y))
			problem.Family, problem.MaxIterations = family, 50
			return must(problem.Fit(t.Context())).Coefficients[1:]
		}
		assertNear(t, "small units", fitSlope(1e-8), fitSlope(1), 1e-4)
		assertNear(t, "large units", fitSlope(1e8), fitSlope(1), 1e-4)
	}
}

func TestScoringStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	d := newTwoWayDesign(rand.New(rand.NewPCG(1, 1)), 5000, []int{2, 3, 4}, makeTreatmentContrasts)
	if _, err := newPoissonProblem(d, makeOnes(d.Rows)).Fit(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v, expected context.Canceled", err)
	}
}

func TestLinksInvertAndDifferentiate(t *testing.T) {
	links := map[string]Link{"cube root": NewPowerLink(1.0 / 3)}
	for _, name := range []string{
		"logit", "probit", "cauchit", "cloglog", "identity", "log", "sqrt", "1/mu^2", "inverse",
	} {
		links[name], _ = LookupLink(name)
	}
	for name, link := range links {
		mu := []float64{0.05, 0.4, 0.9}
		eta := link.Eta(mu)
		assertNear(t, name+" inverse", link.Mean(eta), mu, 1e-12)
		const h = 1e-6
		computeShiftedMean := func(offset float64) []float64 {
			return link.Mean(vectorize(func(x float64) float64 { return x + offset })(eta))
		}
		assertNear(t, name+" slope", link.Derivative(eta), tabulate(len(mu), func(i int) float64 {
			return (computeShiftedMean(h)[i] - computeShiftedMean(-h)[i]) / (2 * h)
		}), 1e-7)
	}
}

func TestSubmodelsMatchDirectFits(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 7))
	d := newTwoWayDesign(random, 900, []int{3, 3}, func(n int) []float64 { return Indicators(n, -1) })
	y, weights := drawValues(d.Rows, random.NormFloat64), drawValues(d.Rows, random.Float64)
	submodels := must(NewSubmodels(t.Context(), d, y, weights))
	for range 30 {
		columns := random.Perm(len(d.Columns))[:random.IntN(len(d.Columns))]
		directFit := must(FitLinear(t.Context(), d.Select(columns), y, weights, DefaultTolerance))
		sumOfSquares, rank := submodels.Fit(columns)
		assertNear(t, "squares and rank", []float64{sumOfSquares, float64(rank)}, []float64{
			SumOfSquares(directFit.Residuals, weights), float64(directFit.QR.Rank),
		}, 1e-10)
	}
}

func TestInfluenceMatchesLeaveOneOutFits(t *testing.T) {
	const n = 12
	random := rand.New(rand.NewPCG(8, 9))
	d, y := newNumericDesign(makeOnes(n), drawValues(n, random.NormFloat64)), drawValues(n, random.NormFloat64)
	fit := must(FitLinear(t.Context(), d, y, makeOnes(n), DefaultTolerance))
	influence := NewInfluence(d, makeOnes(n), fit.Residuals, fit.QR)
	for i := range n {
		weights := makeOnes(n)
		weights[i] = 0
		leaveOneOutFit := must(FitLinear(t.Context(), d, y, weights, DefaultTolerance))
		assertNear(t, "residual, sigma and slope",
			[]float64{influence.PredictiveResiduals()[i], influence.Sigma[i], influence.CoefficientChanges().At(i, 1)},
			[]float64{
				leaveOneOutFit.Residuals[i], math.Sqrt(SumOfSquares(leaveOneOutFit.Residuals, weights) / (n - 3)),
				fit.Coefficients[1] - leaveOneOutFit.Coefficients[1],
			}, 1e-10)
	}
}

func TestPolynomialsAreOrthonormalAndSatisfyRecurrence(t *testing.T) {
	x := drawValues(40, rand.New(rand.NewPCG(1, 3)).Float64)
	polynomials, values, err := NewPolynomials(x, 6)
	if err != nil {
		t.Fatal(err)
	}
	assertNear(t, "products", linalg.Gram(linalg.Matrix{Rows: len(x), Cols: 6, Data: values}).Data,
		linalg.Identity(6).Data, 1e-12)
	assertNear(t, "recurrence", polynomials.Evaluate(x), values, 1e-10)
}

func TestSplineReproducesACubic(t *testing.T) {
	evaluateCubic := func(x float64) float64 { return x*x*x - 4*x*x + 2 }
	actual := interpolateUniformSpline(tabulate(6, func(i int) float64 { return evaluateCubic(float64(i)) }), 11)
	assertNear(t, "spline", actual, tabulate(11, func(i int) float64 { return evaluateCubic(float64(i) / 2) }), 1e-12)
}

func BenchmarkLogLinear(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	d := newTwoWayDesign(random, 60_000, slices.Repeat([]int{3}, 9), makeTreatmentContrasts)
	problem := newPoissonProblem(d, drawValues(d.Rows, func() float64 { return float64(random.IntN(20)) }))
	for b.Loop() {
		must(problem.FitWithQR(b.Context()))
	}
}

func BenchmarkLogistic(b *testing.B) {
	const n, p = 100_000, 20
	random := rand.New(rand.NewPCG(1, 1))
	problem := newPoissonProblem(NewDenseDesign(drawValues(n*p, random.NormFloat64), n, p),
		drawValues(n, func() float64 { return float64(random.IntN(2)) }))
	problem.Family = Binomial()
	problem.Link, _ = LookupLink("logit")
	for b.Loop() {
		must(problem.FitWithQR(b.Context()))
	}
}
