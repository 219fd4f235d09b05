package quantile

import (
	"slices"
	"testing"
)

func TestPlottingPositionsAreSymmetric(t *testing.T) {
	actual := PlottingPositions(4, 0.5)
	if !slices.Equal(actual, []float64{0.125, 0.375, 0.625, 0.875}) {
		t.Errorf("positions %v, expected the odd multiples of 1/8", actual)
	}
}

func TestHingesAreMediansOfHalves(t *testing.T) {
	for count, expected := range map[int][]float64{1: {1, 1, 1, 1, 1}, 4: {1, 1.5, 2.5, 3.5, 4}, 5: {1, 2, 3, 4, 5}} {
		actual := FiveNumberDepths(count)
		if !slices.Equal(actual, expected) {
			t.Errorf("count %d: depths %v, expected %v", count, actual, expected)
		}
	}
}
