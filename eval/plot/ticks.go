package plot

import (
	"math"
	"slices"
	"strconv"
)

// Pretty returns about n+1 equally spaced round numbers that cover the range from low to high, and at least
// minIntervals+1. The step is 1, 2 or 5 times a power of ten, with the bias towards larger steps that R
// documents.
func Pretty(low, high float64, n, minIntervals int) []float64 {
	return ComputeRoundNumbers(low, high, n, minIntervals, 1.5, 2.75)
}

// ComputeRoundNumbers implements Pretty. It selects a larger step if its distance from the target step is less than
// bias times that of the smaller step; biasToFive applies to the multiplier 5.
func ComputeRoundNumbers(low, high float64, n, minIntervals int, bias, biasToFive float64) []float64 {
	const shrinkFactor, tolerance = 0.75, 1e-7
	targetStep, magnitude := (high-low)/float64(max(n, 1)), max(math.Abs(low), math.Abs(high))
	if high-low <= magnitude*float64(max(n, 1))*1e-15 {
		targetStep = magnitude
		if magnitude == 0 {
			targetStep = 1
		} else if magnitude > 10 {
			targetStep = 9 + magnitude/10
		}
		targetStep *= shrinkFactor / float64(max(minIntervals, 1))
	}
	power := math.Pow(10, math.Floor(math.Log10(max(targetStep, 1e-300))))
	step := power
	for _, candidate := range []struct{ multiplier, bias float64 }{{2, bias}, {5, biasToFive}, {10, bias}} {
		if candidate.multiplier*power-targetStep < candidate.bias*(targetStep-step) {
			step = candidate.multiplier * power
		}
	}
	firstMultiple, lastMultiple := math.Floor(low/step+tolerance), math.Ceil(high/step-tolerance)
	missingIntervals := float64(minIntervals) - (lastMultiple - firstMultiple)
	if missingIntervals > 0 {
		addedBefore := math.Floor(missingIntervals / 2)
		if firstMultiple >= 0 {
			addedBefore = missingIntervals - addedBefore
		}
		firstMultiple, lastMultiple = firstMultiple-addedBefore, lastMultiple+missingIntervals-addedBefore
	}
	if !(lastMultiple-firstMultiple < 1e7) {
		return []float64{low, high}
	}
	numbers := make([]float64, int(lastMultiple-firstMultiple)+1)
	for i := range numbers {
		numbers[i] = (firstMultiple+float64(i))*step + 0
		if step < 1 {
			numbers[i] = (firstMultiple+float64(i))/math.Round(1/step) + 0 // 3/10 is nearer 0.3 than 3*0.1 is
		}
	}
	return numbers
}

// ComputeTicks returns round numbers within the scale, about n steps in all.
func (s Scale) ComputeTicks(n int) []float64 {
	const bias, biasToFive = 0.8, 1.7 // R's axes are less biased than its pretty
	low, high := min(s.From, s.To), max(s.From, s.To)
	var ticks []float64
	switch decades := high - low; {
	case !s.Log:
		ticks = ComputeRoundNumbers(low, high, n, 1, bias, biasToFive)
	case decades < 1:
		ticks = ComputeRoundNumbers(math.Pow(10, low), math.Pow(10, high), n, 1, bias, biasToFive)
	default:
		multiples := []float64{1, 2, 5}
		if decades > 3 {
			multiples = multiples[:1]
		}
		for power := math.Floor(low); power <= high; power += math.Ceil(decades / 7) {
			for _, multiple := range multiples {
				ticks = append(ticks, multiple*math.Pow(10, power))
			}
		}
	}
	return slices.DeleteFunc(ticks, func(x float64) bool {
		return !(s.ToFraction(x) > -1e-9 && s.ToFraction(x) < 1+1e-9)
	})
}

// FormatTickLabels formats ticks with a common number of decimals or, if formatIndividually is set, each with the
// decimals that it requires. Distinct ticks get distinct labels.
func FormatTickLabels(ticks []float64, formatIndividually bool) []string {
	const maxDecimals, maxDigits = 12, 15
	magnitude, decimals := 0.0, 0
	for _, x := range ticks {
		magnitude = max(magnitude, math.Abs(x))
	}
	for _, x := range ticks {
		for decimals < maxDecimals && math.Abs(x*math.Pow10(decimals)-math.Round(x*math.Pow10(decimals))) > 1e-4*min(1,
			magnitude*math.Pow10(decimals)) {
			decimals++
		}
	}
	formatVerb, precision := byte('f'), decimals
	if formatIndividually || decimals > 4 && magnitude > 0.01 {
		formatVerb, precision = 'g', 6
	} else if magnitude >= 1e7 || magnitude < 1e-4 && magnitude > 0 {
		formatVerb, precision = 'g', 4
	}
	for distinctCount := len(slices.Compact(slices.Clone(ticks))); ; precision++ {
		labels := mapSlice(ticks, func(x float64) string { return strconv.FormatFloat(x, formatVerb, precision, 64) })
		if precision >= maxDigits || len(slices.Compact(slices.Clone(labels))) == distinctCount {
			return labels
		}
	}
}
