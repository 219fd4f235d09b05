package quantile

import "math"

// PlottingPositions returns the probabilities (i - offset) / (n + 1 - 2 offset) for the ranks i from 1 to n.
func PlottingPositions(n int, offset float64) []float64 {
	probabilities := make([]float64, n)
	for i := range probabilities {
		probabilities[i] = (float64(i+1) - offset) / (float64(n) + 1 - 2*offset)
	}
	return probabilities
}

// FiveNumberDepths returns the 1-based ranks of the minimum, lower hinge, median, upper hinge and maximum of
// count values (Tukey, 1977). A half-integer rank denotes the mean of the two adjacent order statistics.
func FiveNumberDepths(count int) []float64 {
	n := float64(count)
	hinge := math.Floor((n+3)/2) / 2
	return []float64{1, hinge, (n + 1) / 2, n + 1 - hinge, n}
}
