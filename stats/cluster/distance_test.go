package cluster

import (
	"context"
	"errors"
	"math"
	"testing"
)

func TestMetricsRescaleForMissingVariable(t *testing.T) {
	rows := [][]float64{{0, 3, math.NaN(), 0}, {4, 0, 1, 0}}
	for metric, expected := range map[Metric]float64{
		Euclidean: math.Sqrt(25 * 4.0 / 3), Maximum: 4, Manhattan: 7 * 4.0 / 3, Canberra: 4, Binary: 1,
		Minkowski: math.Cbrt(91 * 4.0 / 3),
	} {
		if d, err := Distances(t.Context(), rows, metric, 3); err != nil || math.Abs(d[0]-expected) > 1e-12 {
			t.Errorf("metric %d: distances %v, expected %g; error %v", metric, d, expected, err)
		}
	}
}

func TestCancelledContextReturnsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, distanceErr := Distances(ctx, generateNormalRows(3), Euclidean, 2)
	if _, agglomerateErr := Agglomerate(ctx, 3, []float64{1, 2, 3}, Single); !errors.Is(distanceErr,
		context.Canceled) || !errors.Is(agglomerateErr, context.Canceled) {
		t.Error(distanceErr, agglomerateErr)
	}
}
