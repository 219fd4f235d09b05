package describe

import (
	"slices"
	"testing"
)

func TestBinCountRules(t *testing.T) {
	x := []float64{1, 2, 3, 4, 5, 6, 7, 40} // the standard deviation is 12.88, and the interquartile range 3.5
	actual := []float64{SturgesBinCount(len(x)), ScottBinCount(x), FreedmanDiaconisBinCount(x, x)}
	if !slices.Equal(actual, []float64{4, 2, 12}) {
		t.Errorf("bin counts %v, expected 4, 2 and 12", actual)
	}
}

func TestConstantSampleHasOneBin(t *testing.T) {
	for _, x := range [][]float64{nil, {3}, {3, 3, 3}} {
		if ScottBinCount(x) != 1 || FreedmanDiaconisBinCount(x, x) != 1 {
			t.Errorf("%v does not have one bin", x)
		}
	}
}
