package describe

import (
	"context"
	"errors"
	"slices"
	"testing"

	"chordal/stats/linalg"
)

func TestNearestCentreMethodsSeparateGroups(t *testing.T) {
	cases := linalg.Matrix{Rows: 1, Cols: 4, Data: []float64{1, 2, 10, 11}}
	for name, fit := range map[string]func(context.Context, linalg.Matrix, linalg.Matrix, int) (Clusters, error){
		"Lloyd": KMeansLloyd, "MacQueen": KMeansMacQueen,
	} {
		clusters, err := fit(t.Context(), cases, cases.LeadingSubmatrix(1, 2), 10)
		if err != nil || !clusters.Converged || !slices.Equal(clusters.Assignments, []int{0, 0, 1, 1}) ||
			!isApproximatelyEqual(clusters.WithinSumsOfSquares, []float64{0.5, 0.5}) {
			t.Errorf("%s: %+v, error %v", name, clusters, err)
		}
		if _, err := fit(t.Context(), cases, linalg.Matrix{Rows: 1, Cols: 2, Data: []float64{1, 100}},
			10); !errors.Is(err, errEmptyCluster) {
			t.Errorf("%s: error %v, expected an empty cluster", name, err)
		}
	}
}

func TestTotalSumOfSquaresIsAboutColumnMeans(t *testing.T) {
	actual := TotalSumOfSquares(linalg.Column([]float64{1, 2, 10, 11}))
	if !isApproximatelyEqual([]float64{actual}, []float64{82}) {
		t.Errorf("sum of squares %g, expected 82", actual)
	}
}
