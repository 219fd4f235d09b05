package hypothesis

import (
	"errors"
	"math"
	"slices"

	"chordal/stats/calculus"
	"chordal/stats/dist"
	"chordal/stats/exact"
)

// A ShiftEstimate is the estimate of Hodges and Lehmann (1963), with the confidence interval that inverts the
// Wilcoxon test (Bauer 1972).
type ShiftEstimate struct {
	Estimate, Lower, Upper float64
	// Alpha is 1 minus the confidence level: the requested one, unless the sample is too small to approach it.
	Alpha float64
}

// ErrAllTied is returned when a rank statistic has no variance.
var ErrAllTied = errors.New("cannot compute confidence interval when all observations are zero or tied")

// EstimateShiftExactly estimates the shift of x from y or, if y is nil, the pseudomedian of x, from the exact null
// distribution of the rank statistic. The data must have no ties.
func (options TestOptions) EstimateShiftExactly(x, y []float64) ShiftEstimate {
	var shifts, frequencies []float64
	var unitProbability float64 // of one assignment of the ranks
	if y == nil {
		// The rounding error of Exp matches R's, which decides ties when R rounds the confidence level.
		frequencies, unitProbability = countSignedRankSums(len(x)), math.Exp(-float64(len(x))*math.Ln2)
		for i, a := range x {
			for _, b := range x[i:] {
				shifts = append(shifts, (a+b)/2)
			}
		}
	} else {
		frequencies = countRankSums(len(x), len(y))
		unitProbability = 1 / exact.Sum(frequencies)
		for _, a := range x {
			for _, b := range y {
				shifts = append(shifts, a-b)
			}
		}
	}
	slices.Sort(shifts)
	n := len(shifts)
	alpha, tailCount := 1-options.ConfidenceLevel, options.countTails()
	// The limits are the order statistics at index from each end, and tail is the probability beyond each.
	index, tail := 0, frequencies[0]*unitProbability
	for index+1 < n && (tail+frequencies[index+1]*unitProbability)*probabilityToleranceFactor < alpha/tailCount {
		index++
		tail += frequencies[index] * unitProbability
	}
	estimate := ShiftEstimate{(shifts[(n-1)/2] + shifts[n/2]) / 2, shifts[index], shifts[n-1-index], alpha}
	if tailCount*tail > 1.5*alpha {
		estimate.Alpha = tailCount * tail
	}
	return options.removeUnusedLimit(estimate)
}

// EstimateShiftAsymptotically is EstimateShiftExactly by the normal approximation, which allows ties. It finds
// the estimate and the limits as roots of the standardized statistic, to within tolerance.
func (options TestOptions) EstimateShiftAsymptotically(
	x, y []float64, useCorrection bool, tolerance float64,
) (ShiftEstimate, error) {
	const maxIterations = 1000
	minShift, maxShift := slices.Min(x), slices.Max(x)
	if y != nil {
		minShift, maxShift = minShift-slices.Max(y), maxShift-slices.Min(y)
	}
	if minShift == maxShift {
		return ShiftEstimate{}, ErrAllTied
	}
	findShift := func(target float64, useCorrection bool) float64 {
		computeExcess := func(shift float64) float64 {
			return options.standardizeRankStatistic(x, y, shift, useCorrection) - target
		}
		lowerExcess, upperExcess := computeExcess(minShift), computeExcess(maxShift)
		switch {
		case lowerExcess <= 0:
			return minShift
		case upperExcess >= 0:
			return maxShift
		}
		return calculus.FindRoot(computeExcess, minShift, maxShift, lowerExcess, upperExcess, tolerance,
			maxIterations).X
	}
	estimate := ShiftEstimate{Estimate: findShift(0, false), Alpha: 1 - options.ConfidenceLevel}
	if y == nil {
		estimate.Alpha = options.findAchievableAlpha(x, useCorrection)
	}
	if estimate.Alpha < 1 {
		criticalValue := newStandardNormal().Quantile(estimate.Alpha/options.countTails(), dist.Upper)
		estimate.Lower = findShift(criticalValue, useCorrection)
		estimate.Upper = findShift(-criticalValue, useCorrection)
	} else {
		sorted := slices.Sorted(slices.Values(x))
		median := (sorted[(len(x)-1)/2] + sorted[len(x)/2]) / 2
		estimate.Lower, estimate.Upper = median, median
	}
	return options.removeUnusedLimit(estimate), nil
}

// findAchievableAlpha doubles the requested alpha, up to 1, until the confidence limits of the pseudomedian lie
// within the range of x. Like R, it applies the two-sided critical value to the alternative Less too.
func (options TestOptions) findAchievableAlpha(x []float64, useCorrection bool) float64 {
	maxStatistic, tailCount := math.Inf(1), 1.0
	if options.Alternative != Less {
		maxStatistic = options.standardizeRankStatistic(x, nil, slices.Min(x), useCorrection)
	}
	if options.Alternative != Greater {
		maxStatistic = min(maxStatistic, -options.standardizeRankStatistic(x, nil, slices.Max(x), useCorrection))
		tailCount = 2
	}
	alpha := 1 - options.ConfidenceLevel
	for alpha < 1 && newStandardNormal().Quantile(alpha/tailCount, dist.Upper) > maxStatistic {
		alpha = min(1, 2*alpha)
	}
	return alpha
}

// standardizeRankStatistic returns the normal deviate of the rank sum statistic of x - shift against y or, if y is
// nil, of the signed rank statistic of x - shift.
func (options TestOptions) standardizeRankStatistic(x, y []float64, shift float64, useCorrection bool) float64 {
	shiftedX := make([]float64, len(x))
	for i, element := range x {
		shiftedX[i] = element - shift
	}
	var statistic rankStatistic
	if y == nil {
		statistic = computeSignedRankStatistic(slices.DeleteFunc(shiftedX, func(difference float64) bool {
			return difference == 0
		}))
	} else {
		statistic = computeRankSumStatistic(shiftedX, y)
	}
	deviation := statistic.value - statistic.mean
	switch {
	case !useCorrection:
	case options.Alternative == Less:
		deviation += 0.5
	case options.Alternative == Greater:
		deviation -= 0.5
	case deviation != 0:
		deviation -= math.Copysign(0.5, deviation)
	}
	return deviation / math.Sqrt(statistic.variance)
}

func (options TestOptions) countTails() float64 {
	if options.Alternative == TwoSided {
		return 2
	}
	return 1
}

// removeUnusedLimit makes one limit of estimate infinite if the alternative is one-sided.
func (options TestOptions) removeUnusedLimit(estimate ShiftEstimate) ShiftEstimate {
	switch options.Alternative {
	case Less:
		estimate.Lower = math.Inf(-1)
	case Greater:
		estimate.Upper = math.Inf(1)
	}
	return estimate
}
