package describe

import (
	"math"

	"chordal/stats/exact"
)

// WeightedMean returns the mean of x with weights, which has the same length. It omits the elements of weight
// 0, and the NaN elements if skipNaN.
func WeightedMean(x, weights []float64, skipNaN bool) float64 {
	var weightedSum, totalWeight exact.Accumulator
	for i, v := range x {
		if weights[i] != 0 && (!skipNaN || !math.IsNaN(v)) {
			weightedSum.Add(v * weights[i])
			totalWeight.Add(weights[i])
		}
	}
	return weightedSum.Value() / totalWeight.Value()
}
