package glm

import (
	"math"
	"slices"
	"testing"
)

// missingMarker is a missingValue that assertNear can compare.
const missingMarker = -99

func TestSequentialSumsOfSquaresOmitAliasedTerms(t *testing.T) {
	x := []float64{1, 2, 3, 4, 5}
	fit := must(FitLinear(t.Context(), newNumericDesign(makeOnes(5), x, x), []float64{1, 3, 2, 5, 4}, makeOnes(5),
		DefaultTolerance))
	terms, dfs, sumsOfSquares := SequentialSumsOfSquares(fit.QR, fit.Effects, []int{0, 1, 2})
	if !slices.Equal(terms, []int{0, 1}) {
		t.Errorf("actual terms %v, expected [0 1]", terms)
	}
	assertNear(t, "degrees of freedom and sums of squares", slices.Concat(dfs, sumsOfSquares), []float64{
		1, 1, 45, 6.4,
	}, 1e-12)
}

func TestChiSquaredPValuesAcceptEitherModelOrder(t *testing.T) {
	actual := ChiSquaredPValues([]float64{4, -4, -4, 4}, []float64{2, -2, 2, 0}, missingMarker)
	assertNear(t, "p-values", actual, []float64{math.Exp(-2), math.Exp(-2), missingMarker, missingMarker}, 1e-12)
}

func TestFTestsAreMissingWithoutValidReduction(t *testing.T) {
	tests := NewFTests([]float64{12, -12, 1}, []float64{2, 2, 0}, 2, 2, missingMarker)
	assertNear(t, "statistics", tests.Statistics, []float64{3, missingMarker, missingMarker}, 1e-12)
	// 1/(1+F) on 2 and 2 df
	assertNear(t, "p-values", tests.PValues, []float64{0.25, missingMarker, missingMarker}, 1e-12)
}

func TestAdditionAndDeletionOfTermAgree(t *testing.T) {
	for _, fits := range []SingleTermFits{
		{
			IsAddition: true, Deviances: []float64{16, 4}, Ranks: []float64{1, 3}, CaseCount: 5,
			MissingValue: missingMarker,
		},
		{Deviances: []float64{4, 16}, Ranks: []float64{3, 1}, CaseCount: 5, MissingValue: missingMarker},
	} {
		assertNear(t, "degrees of freedom", fits.DFs(), []float64{missingMarker, 2}, 0)
		assertNear(t, "p-values", fits.ComputeFTests().PValues, []float64{missingMarker, 0.25}, 1e-12)
		criteria := fits.AddPenalty(fits.ComputeLinearCriteria(0), 2)
		assertNear(t, "reductions in AIC", fits.ComputeReductions(criteria), []float64{
			missingMarker, 5*math.Log(4) - 4,
		}, 1e-12)
	}
}

func TestSequenceStatisticsMatchDefinitions(t *testing.T) {
	assertNear(t, "decrements", Decrements([]float64{9, 4, 5}, missingMarker), []float64{missingMarker, 5, -1}, 0)
	assertNear(t, "clamped values", ClampToNonNegative([]float64{-1e-15, 2}), []float64{0, 2}, 0)
	assertNear(t, "Cp", MallowsCp([]float64{16, 4}, []float64{4, 2}, 2, 5), []float64{20, 16}, 0)
	assertNear(t, "AIC", []float64{InformationCriterion(-10, 3, 2)}, []float64{26}, 0)
}
