package describe

import (
	"math"
	"testing"
)

func TestWeightedMeanOmitsZeroWeightsAndOptionallyNaN(t *testing.T) {
	x, weights := []float64{1, 5, math.Inf(1), math.NaN()}, []float64{3, 1, 0, 1}
	meanOfObserved, meanOfAll := WeightedMean(x, weights, true), WeightedMean(x, weights, false)
	if meanOfObserved != 2 || !math.IsNaN(meanOfAll) {
		t.Errorf("means %g and %g, expected 2 and NaN", meanOfObserved, meanOfAll)
	}
}
