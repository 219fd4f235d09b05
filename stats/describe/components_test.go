package describe

import (
	"math"
	"slices"
	"testing"

	"chordal/stats/linalg"
)

func isApproximatelyEqual(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) < 1e-12 })
}

// The columns are orthogonal, with sums of squares 2 and 18.
var orthogonalColumns = linalg.Matrix{Rows: 4, Cols: 2, Data: []float64{1, -1, 0, 0, 0, 0, 3, -3}}

func TestPrincipalComponentsAreOrderedByVariance(t *testing.T) {
	components, err := NewPrincipalComponents(orthogonalColumns, 2, -1)
	if err != nil || !isApproximatelyEqual(components.StandardDeviations, []float64{math.Sqrt(6), math.Sqrt(2.0 / 3)}) {
		t.Fatalf("standard deviations %v, error %v", components.StandardDeviations, err)
	}
	scatter := linalg.Gram(components.ComputeScores(orthogonalColumns))
	if !isApproximatelyEqual(scatter.Data, []float64{18, 0, 0, 2}) {
		t.Errorf("scatter matrix of the scores %v, expected diag(18, 2)", scatter.Data)
	}
	proportions, cumulativeProportions := VarianceProportions(components.StandardDeviations)
	if !isApproximatelyEqual(proportions, []float64{0.9, 0.1}) ||
		!isApproximatelyEqual(cumulativeProportions, []float64{0.9, 1}) {
		t.Errorf("proportions %v, cumulative %v", proportions, cumulativeProportions)
	}
}

func TestRankAndToleranceLimitRetainedComponents(t *testing.T) {
	for _, test := range []struct {
		maxRank      int
		tolerance    float64
		expectedRank int
	}{{5, -1, 2}, {1, -1, 1}, {2, 0.3, 2}, {2, 0.4, 1}, {2, 1, 0}} {
		components, err := NewPrincipalComponents(orthogonalColumns, test.maxRank, test.tolerance)
		if err != nil || components.Rotation.Cols != test.expectedRank || len(components.StandardDeviations) != 2 {
			t.Errorf("%+v: %+v, error %v", test, components, err)
		}
	}
}
