package describe

import (
	"math"
	"slices"

	"chordal/stats/quantile"
)

// SturgesBinCount returns the number of histogram bins for sampleSize values, by the rule of Sturges (1926).
func SturgesBinCount(sampleSize int) float64 { return math.Ceil(math.Log2(float64(sampleSize)) + 1) }

// ScottBinCount returns the number of histogram bins for x, by the rule of Scott (1979).
func ScottBinCount(x []float64) float64 {
	if len(x) < 2 {
		return 1
	}
	return countBins(x, 3.5*math.Sqrt(Variance(x)))
}

// FreedmanDiaconisBinCount returns the number of histogram bins for x, by the rule of Freedman and Diaconis
// (1981). It takes the interquartile range from roundedValues, a rounded copy of x without NaN. If ties make
// that 0, it uses the first wider pair of quantiles that differ, and otherwise Scott's rule.
func FreedmanDiaconisBinCount(x, roundedValues []float64) float64 {
	sample := slices.Clone(roundedValues)
	for tail := 0.25; tail >= 1.0/512 && len(x) > 0; tail /= 2 {
		quantiles, _ := quantile.Sample(sample, []float64{tail, 1 - tail}, 7) // these arguments are valid
		if quantiles[1] > quantiles[0] {
			return countBins(x, (quantiles[1]-quantiles[0])/(1-2*tail))
		}
	}
	return ScottBinCount(x)
}

// countBins returns the number of bins of width scale / cbrt(len(x)) that cover x, or 1 if scale is not positive.
func countBins(x []float64, scale float64) float64 {
	if !(scale > 0) {
		return 1
	}
	return max(1, math.Ceil((slices.Max(x)-slices.Min(x))/(scale/math.Cbrt(float64(len(x))))))
}
