package glm

import (
	"chordal/stats/exact"
	"chordal/stats/special"
)

// A Transform maps a vector, element by element, to a new one.
type Transform func(x []float64) []float64

func vectorize(f func(float64) float64) Transform {
	return func(x []float64) []float64 {
		return tabulate(len(x), func(i int) float64 { return f(x[i]) })
	}
}

// tabulate returns f(0) to f(n-1), computed in parallel.
func tabulate(n int, f func(i int) float64) []float64 {
	out := make([]float64, n)
	if n <= blockRows {
		for i := range out {
			out[i] = f(i)
		}
		return out
	}
	forEachRowBlock(n, func(from, to int) {
		for i := from; i < to; i++ {
			out[i] = f(i)
		}
	})
	return out
}

func vectorizePredicate(predicate func(float64) bool) func([]float64) bool {
	return func(x []float64) bool {
		for _, element := range x {
			if !predicate(element) {
				return false
			}
		}
		return true
	}
}

func isPositive(x float64) bool { return x > 0 && special.IsFinite(x) }

// WeightedMean returns the mean of x under the weights.
func WeightedMean(x, weights []float64) float64 {
	var total exact.Accumulator
	for i, w := range weights {
		total.Add(w * x[i])
	}
	return total.Value() / exact.Sum(weights)
}

// SumOfSquares returns the weighted sum of squares of x.
func SumOfSquares(x, weights []float64) float64 {
	var total exact.Accumulator
	for i, w := range weights {
		if w != 0 {
			total.Add(w * x[i] * x[i])
		}
	}
	return total.Value()
}
