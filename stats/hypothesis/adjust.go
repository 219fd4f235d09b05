package hypothesis

import (
	"cmp"
	"math"
	"slices"
)

// AdjustPValues corrects the p-values p for n comparisons, by the method "holm", "hochberg", "hommel", "bonferroni",
// "BH" or "BY". A NaN is copied unchanged.
func AdjustPValues(p []float64, method string, n int) []float64 {
	var order []int
	for i, v := range p {
		if !math.IsNaN(v) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	sorted, harmonicSum := make([]float64, len(order)), 1.0
	for k := 2; method == "BY" && k <= n; k++ {
		harmonicSum += 1 / float64(k)
	}
	for rank, i := range order {
		switch sorted[rank] = p[i]; method {
		case "bonferroni":
			sorted[rank] *= float64(n)
		case "holm", "hochberg":
			sorted[rank] *= float64(n - rank)
		case "BH", "BY":
			sorted[rank] *= harmonicSum * float64(n) / float64(rank+1)
		}
	}
	switch method {
	case "hommel":
		sorted = adjustHommel(append(sorted, slices.Repeat([]float64{1}, n-len(sorted))...))
	case "holm":
		for rank := 1; rank < len(sorted); rank++ {
			sorted[rank] = max(sorted[rank], sorted[rank-1])
		}
	default:
		for rank := len(sorted) - 2; rank >= 0; rank-- {
			sorted[rank] = min(sorted[rank], sorted[rank+1])
		}
	}
	adjusted := slices.Clone(p)
	for rank, i := range order {
		adjusted[i] = min(1, sorted[rank])
	}
	return adjusted
}

// adjustHommel returns, for each of the sorted p-values, the largest Simes p-value of any subset that contains it.
// Among the subsets of one size, the maximum is at the one completed by the largest other p-values.
func adjustHommel(sorted []float64) []float64 {
	adjusted, n := slices.Clone(sorted), len(sorted)
	for size := 2; size <= n; size++ {
		minSimesTerm := math.Inf(1)
		for k, p := range sorted[n-size+1:] {
			minSimesTerm = min(minSimesTerm, float64(size)*p/float64(k+2))
		}
		for i := range adjusted {
			adjusted[i] = max(adjusted[i], min(minSimesTerm, float64(size)*sorted[min(i, n-size)]))
		}
	}
	return adjusted
}
