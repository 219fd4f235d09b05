package glm

import (
	"math"
	"slices"
	"testing"

	"chordal/stats/linalg"
)

// fitExampleLine fits a simple regression whose intercept is 0.6, slope 0.8 and residual sum of squares 3.6.
func fitExampleLine(t *testing.T) (Design, LinearFit) {
	design := newNumericDesign(makeOnes(5), []float64{1, 2, 3, 4, 5})
	return design, must(FitLinear(t.Context(), design, []float64{1, 3, 2, 5, 4}, makeOnes(5), DefaultTolerance))
}

func TestWaldTestAgreesWithFTestForOneSlope(t *testing.T) {
	_, fit := fitExampleLine(t)
	table := WaldTests(fit.Coefficients, fit.QR.UnscaledCovariance(),
		EstimateDispersion(fit.Residuals, makeOnes(5), 3), 3)
	assertNear(t, "standard errors", table.Col(1), []float64{math.Sqrt(1.32), math.Sqrt(0.12)}, 1e-12)
	sums := NewSumsOfSquares(fit.Fitted, fit.Residuals, makeOnes(5), true)
	f := sums.FStatistic(1, 3)
	assertNear(t, "F and its p-value", []float64{f, FPValue(f, 1, 3)}, []float64{
		table.At(1, 2) * table.At(1, 2), table.At(1, 3),
	}, 1e-12)
	rSquared, adjustedRSquared := sums.RSquared(1, 3)
	assertNear(t, "R-squared", []float64{rSquared, adjustedRSquared}, []float64{0.64, 0.52}, 1e-12)
	if sums.IsPerfectFit() || !(SumsOfSquares{Explained: 1, Residual: 1e-31}).IsPerfectFit() {
		t.Error("IsPerfectFit does not distinguish residuals from rounding error")
	}
}

func TestDispersionIsUndefinedWithoutResidualDF(t *testing.T) {
	actual := EstimateDispersion([]float64{1e-16}, makeOnes(1), 0)
	if !math.IsNaN(actual) {
		t.Errorf("actual %g, expected NaN", actual)
	}
}

func TestWaldIntervalsUseReferenceQuantiles(t *testing.T) {
	for df, quantile := range map[float64]float64{math.Inf(1): 1.959963984540054, 1: math.Tan(0.475 * math.Pi)} {
		lower, upper := WaldIntervals([]float64{1}, []float64{4}, 0.95, df)
		assertNear(t, "limits", slices.Concat(lower, upper), []float64{1 - 2*quantile, 1 + 2*quantile}, 1e-10)
	}
	cutoff, limit := ProfileThresholds(0.95, 1)
	assertNear(t, "profile thresholds", []float64{cutoff, limit}, []float64{
		1.959963984540054, 1 / math.Tan(0.05/8*math.Pi),
	}, 1e-10)
}

func TestStandardErrorsApplyDeltaMethod(t *testing.T) {
	assertNear(t, "untransformed", StandardErrors([]float64{4, 9}, nil), []float64{2, 3}, 0)
	assertNear(t, "transformed", StandardErrors([]float64{4, 9}, []float64{-2, 0.5}), []float64{4, 1.5}, 0)
}

func TestMultivariateCovarianceIsKroneckerProduct(t *testing.T) {
	residuals := linalg.Matrix{Rows: 2, Cols: 2, Data: WeightedResiduals([]float64{1, 0, 1, 1}, []float64{4, 16})}
	actual := MultivariateCovariance(residuals, linalg.Matrix{Rows: 2, Cols: 2, Data: []float64{1, 2, 2, 5}}, 4)
	assertNear(t, "covariance", actual.Data, []float64{1, 2, 1, 2, 2, 5, 2, 5, 1, 2, 5, 10, 2, 5, 10, 25}, 1e-12)
}

func TestCentringMakesColumnOrthogonalToIntercept(t *testing.T) {
	for shift, expected := range map[float64]bool{0: true, 1: false} {
		qr := newNumericDesign(makeOnes(3), []float64{shift - 1, shift, shift + 1}).QR(makeOnes(3), DefaultTolerance)
		if IsOrthogonal(qr, 1e-8) != expected {
			t.Errorf("column mean %g: expected IsOrthogonal to be %t", shift, expected)
		}
	}
}

func TestStandardizedCoefficientChangesMatchRefit(t *testing.T) {
	design, fit := fitExampleLine(t)
	weights := []float64{0, 1, 1, 1, 1}
	refit := must(FitLinear(t.Context(), design, []float64{1, 3, 2, 5, 4}, weights, DefaultTolerance))
	expected := (0.8 - refit.Coefficients[1]) / math.Sqrt(EstimateDispersion(refit.Residuals, weights, 2)/10)
	actual := NewInfluence(design, makeOnes(5), fit.Residuals, fit.QR).StandardizedCoefficientChanges().At(0, 1)
	assertNear(t, "DFBETAS", []float64{actual}, []float64{expected}, 1e-12)
}

func TestCrossPolynomialsLimitsTotalDegree(t *testing.T) {
	bases := [][]float64{Powers([]float64{2}, 2), Powers([]float64{3}, 2)}
	products, _ := CrossPolynomials(bases, 2, 6)
	design := Design{Rows: 1}
	for _, product := range products {
		design.Columns = append(design.Columns, product.Column)
	}
	assertNear(t, "products", design.ToMatrix(math.NaN()), []float64{2, 4, 3, 6, 9}, 0)
	if _, ok := CrossPolynomials(bases, 2, 5); ok {
		t.Error("6 products were accepted with maxColumns 5")
	}
}
