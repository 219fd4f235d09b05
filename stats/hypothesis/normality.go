package hypothesis

import (
	"errors"
	"math"
	"slices"

	"chordal/stats/dist"
	"chordal/stats/special"
)

// ShapiroWilkTest tests normality, with the approximations of Royston (1992, 1995).
func ShapiroWilkTest(x []float64) (Result, error) {
	switch {
	case len(x) < 3 || len(x) > 5000:
		return Result{}, errors.New("sample size must be between 3 and 5000")
	case slices.Min(x) == slices.Max(x):
		return Result{}, errors.New("all 'x' values are identical")
	}
	x = slices.Sorted(slices.Values(x))
	var contrast float64
	for i, weight := range computeShapiroWeights(len(x)) {
		contrast += weight * (x[len(x)-1-i] - x[i])
	}
	n, w := float64(len(x)), min(1, contrast*contrast/sumSquaredDeviations(x))
	y := math.Log1p(-w)
	distribution := dist.Normal{
		Mean: special.Polynomial(math.Log(n), -1.5861, -0.31082, -0.083751, 0.0038915),
		SD:   math.Exp(special.Polynomial(math.Log(n), -0.4803, -0.082676, 0.0030302)),
	}
	switch {
	case n == 3:
		return Result{Statistic: w, P: max(0, 6/math.Pi*(math.Asin(math.Sqrt(w))-math.Pi/3))}, nil
	case n <= 11:
		y = -math.Log(max(0, 0.459*n-2.273-y))
		distribution = dist.Normal{
			Mean: special.Polynomial(n, 0.544, -0.39978, 0.025054, -6.714e-4),
			SD:   math.Exp(special.Polynomial(n, 1.3822, -0.77857, 0.062767, -0.0020322)),
		}
	}
	return Result{Statistic: w, P: distribution.Prob(y, dist.Upper)}, nil
}

// computeShapiroWeights returns the weights of the upper half, largest first.
func computeShapiroWeights(n int) []float64 {
	if n == 3 {
		return []float64{1 / math.Sqrt2}
	}
	weights, sumOfSquares := make([]float64, n/2), 0.0
	for i := range weights {
		weights[i] = newStandardNormal().Quantile((float64(i)+0.625)/(float64(n)+0.25), dist.Upper)
		sumOfSquares += 2 * square(weights[i])
	}
	u := 1 / math.Sqrt(float64(n))
	corrections := []float64{special.Polynomial(u, 0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056)}
	if n > 5 {
		corrections = append(corrections, special.Polynomial(u, 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633))
	}
	remainingSquares, remainingNorm := sumOfSquares, 1.0
	for i, correction := range corrections {
		remainingSquares -= 2 * square(weights[i])
		weights[i] = weights[i]/math.Sqrt(sumOfSquares) + correction
		remainingNorm -= 2 * square(weights[i])
	}
	for i := len(corrections); i < len(weights); i++ {
		weights[i] *= math.Sqrt(remainingNorm / remainingSquares)
	}
	return weights
}
