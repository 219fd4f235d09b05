package format

import (
	"math"

	"chordal/eval/value"
	"chordal/stats/special"
)

// ZapSmall is R's zapsmall: it rounds numbers so that those that are negligible relative to the maximum
// magnitude become 0.
func ZapSmall(numbers []float64, digits int) []float64 {
	return roundAll(numbers, int(math.Floor(ComputeZapDecimals(numbers, float64(digits), 0)+0.5)))
}

// ComputeZapDecimals returns the number of decimals, at least minDecimals, that shows the maximum finite
// magnitude in numbers to digits significant digits.
func ComputeZapDecimals(numbers []float64, digits, minDecimals float64) float64 {
	maxMagnitude := 0.0
	for _, x := range numbers {
		if special.IsFinite(x) {
			maxMagnitude = max(maxMagnitude, math.Abs(x))
		}
	}
	if maxMagnitude > 0 {
		return max(minDecimals, digits-math.Log10(maxMagnitude))
	}
	return digits
}

func roundAll(numbers []float64, decimals int) []float64 {
	return value.Map(numbers, func(x float64) float64 { return value.Round(x, decimals) })
}
