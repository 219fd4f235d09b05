// Package quantile computes sample quantiles in linear expected time. Its functions reorder their input
// slices, which must not contain NaN.
package quantile

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"chordal/stats/exact"
)

// Select returns the element of 0-based rank k in numbers and moves it to index k, with no larger element
// before it and no smaller one after. This is Hoare's FIND (1961), with a fallback to sorting after too many
// unbalanced partitions.
func Select(numbers []float64, k int) float64 {
	for remainingAttempts := 2 * bits.Len(uint(len(numbers))); len(numbers) > 16 &&
		remainingAttempts > 0; remainingAttempts-- {
		a, b, c := numbers[0], numbers[len(numbers)/2], numbers[len(numbers)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		lowerCount := partition(numbers, pivot)
		if lowerCount == 0 { // the pivot is the minimum, so partition off its duplicates instead
			lowerCount = partition(numbers, math.Nextafter(pivot, math.Inf(1)))
			if k < lowerCount || lowerCount == 0 {
				return pivot
			}
		}
		if k < lowerCount {
			numbers = numbers[:lowerCount]
		} else {
			numbers, k = numbers[lowerCount:], k-lowerCount
		}
	}
	slices.Sort(numbers)
	return numbers[k]
}

// partition moves the elements less than pivot to the front of numbers, and returns their count. It always
// swaps, because a branch would be mispredicted half the time.
func partition(numbers []float64, pivot float64) (lowerCount int) {
	for i, x := range numbers {
		numbers[i], numbers[lowerCount] = numbers[lowerCount], x
		increment := 0
		if x < pivot {
			increment = 1
		}
		lowerCount += increment
	}
	return lowerCount
}

// Median returns the median of one or more numbers.
func Median(numbers []float64) float64 {
	middleIndex := len(numbers) / 2
	upper := Select(numbers, middleIndex)
	if len(numbers)%2 == 1 {
		return upper
	}
	return exact.Mean([]float64{slices.Max(numbers[:middleIndex]), upper})
}

// TrimmedMean returns the mean of one or more numbers, after trimFraction of them is removed from each end.
func TrimmedMean(numbers []float64, trimFraction float64) float64 {
	n := len(numbers)
	trimCount := min(int(float64(n)*min(trimFraction, 0.5)), (n-1)/2)
	Select(numbers, n-1-trimCount)
	Select(numbers[:n-trimCount], trimCount)
	return exact.Mean(numbers[trimCount : n-trimCount])
}

// positionTolerance is the relative distance within which a position is treated as an integer.
const positionTolerance = 4 * 0x1p-52

// Sample returns the quantiles of numbers at probabilities, by one of the nine definitions in Hyndman and Fan
// (1996), "Sample quantiles in statistical packages". A probability is copied to the result if it is NaN or
// if numbers is empty.
func Sample(numbers, probabilities []float64, definition int) ([]float64, error) {
	if definition < 1 || definition > 9 {
		return nil, errors.New("'type' must be from 1 to 9")
	}
	const maxSelections = 12
	isSorted := len(probabilities) > maxSelections
	if isSorted {
		slices.Sort(numbers)
	}
	results := slices.Clone(probabilities)
	for i, p := range probabilities {
		if p < -25*positionTolerance || p > 1+25*positionTolerance {
			return nil, errors.New("'probs' outside [0,1]")
		}
		if math.IsNaN(p) || len(numbers) == 0 {
			continue
		}
		rank, weight := computeRankAndWeight(len(numbers), max(0, min(p, 1)), definition)
		lower, upper := selectAdjacentValues(numbers, rank, isSorted)
		switch {
		case weight == 0 || lower == upper:
			results[i] = lower
		case weight == 1:
			results[i] = upper
		default:
			results[i] = float64((1-weight)*lower) + float64(weight*upper)
		}
	}
	return results, nil
}

// selectAdjacentValues returns the order statistics of the 1-based ranks rank and rank+1.
func selectAdjacentValues(numbers []float64, rank int, isSorted bool) (lower, upper float64) {
	k := max(0, min(rank, len(numbers))-1)
	if !isSorted {
		Select(numbers, k)
	}
	switch {
	case rank < 1 || rank >= len(numbers):
		return numbers[k], numbers[k]
	case isSorted:
		return numbers[k], numbers[k+1]
	}
	return numbers[k], slices.Min(numbers[k+1:])
}

// computeRankAndWeight returns the rank at or below the quantile p of count values, and the interpolation weight of the
// next rank.
func computeRankAndWeight(count int, p float64, definition int) (rank int, weight float64) {
	n := float64(count)
	if definition == 7 {
		integerPart, fraction := math.Modf(1 + float64((n-1)*p))
		return int(integerPart), fraction
	}
	offset := [...]float64{3: -0.5, 5: 0.5, 6: p, 8: (p + 1) / 3, 9: p/4 + 3.0/8}[definition]
	position := float64(n*p) + offset
	tolerance := positionTolerance * max(1, position)
	rank = int(math.Floor(position + tolerance))
	fraction := position - float64(rank)
	switch {
	case fraction > tolerance && definition > 3:
		return rank, fraction
	case fraction > tolerance, definition == 3 && rank%2 != 0:
		return rank, 1
	case definition == 2:
		return rank, 0.5
	}
	return rank, 0
}
