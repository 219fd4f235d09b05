package dist

import (
	"math"

	"chordal/stats/special"
)

// selectSmallerTail returns the log probability and the Tail for the side on which p is at most 1/2.
func selectSmallerTail(p float64, tail Tail) (float64, Tail) {
	logLower := tail.convertTo(LogLower, p)
	if logLower <= -math.Ln2 {
		return logLower, LogLower
	}
	return tail.convertTo(LogUpper, p), LogUpper
}

// findPositiveQuantile inverts d.Prob for a quantile in [0, maxValue], starting from initialEstimate. It takes
// Newton steps with both axes on the log scale, where tails are nearly linear, and bisects the bracket
// whenever a step would leave it.
func findPositiveQuantile(d Distribution, p float64, tail Tail, initialEstimate, maxValue float64) float64 {
	if x, ok := tail.findBoundaryQuantile(p, 0, maxValue); ok {
		return x
	}
	const maxNewtonSteps = 40
	target, tail := selectSmallerTail(p, tail)
	low, high, x := 0.0, maxValue, initialEstimate
	for stepCount := 0; math.Float64bits(high)-math.Float64bits(low) > 1; stepCount++ {
		if !(x > low && x < high) || stepCount > maxNewtonSteps {
			x = math.Float64frombits((math.Float64bits(low) + math.Float64bits(high)) / 2)
		}
		logP := d.Prob(x, tail)
		residual := logP - target
		if tail.isUpper() {
			residual = -residual
		}
		switch {
		case residual < 0:
			low = x
		case residual > 0:
			high = x
		default:
			return x + residual // propagates NaN
		}
		step := -residual * math.Exp(logP-d.LogDensity(x)-special.Log(x))
		x += x * math.Expm1(step)
		if math.Abs(step) < 1e-11 && math.Abs(residual) < 1e-7*max(1, -target) {
			return x
		}
	}
	if low == 0 {
		return 0
	}
	return high
}

// findDiscreteQuantile returns the smallest integer in [minValue, maxValue] at which the lower tail reaches p,
// searching outwards from the normal approximation.
func findDiscreteQuantile(d Distribution, p float64, tail Tail, mean, variance, minValue, maxValue float64) float64 {
	if x, ok := tail.findBoundaryQuantile(p, minValue, maxValue); ok {
		return x
	}
	// Without the tolerance, rounding error could make Quantile(Prob(k)) return k + 1.
	tolerance := 64 * epsilon * math.Abs(p)
	if !tail.isLog() {
		tolerance = min(tolerance, max(epsilon, 1e-12*(1-p)))
	}
	isAtOrAboveQuantile := func(k float64) bool {
		if tail.isUpper() {
			return k >= maxValue || !(d.Prob(k, tail) > p+tolerance)
		}
		return k >= maxValue || !(d.Prob(k, tail) < p-tolerance)
	}
	high := max(minValue, min(maxValue, math.Round(mean+math.Sqrt(variance)*computeStandardQuantile(p, tail))))
	if isInf(high) || math.IsNaN(high) {
		return high
	}
	low := high - 1
	for stride := 1.0; !isAtOrAboveQuantile(high); stride *= 2 {
		low, high = high, min(maxValue, high+stride)
	}
	for stride := 1.0; low >= minValue && isAtOrAboveQuantile(low); stride *= 2 {
		low, high = max(minValue-1, low-stride), low
	}
	for midpoint := math.Floor((low + high) / 2); midpoint > low &&
		midpoint < high; midpoint = math.Floor((low + high) / 2) {
		if isAtOrAboveQuantile(midpoint) {
			high = midpoint
		} else {
			low = midpoint
		}
	}
	return high
}
