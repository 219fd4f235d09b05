// Package smooth provides scatterplot smoothing and interpolation.
package smooth

import (
	"math"
	"slices"

	"chordal/stats/quantile"
)

// Lowess returns the robust locally weighted regression of Cleveland (1979) of ys at each of xs, which must
// be sorted. Each local fit uses the fraction span of the points; points within delta of the last fit are
// interpolated instead. Each of up to maxIterations robustness iterations downweights large residuals.
func Lowess(xs, ys []float64, span float64, maxIterations int, delta float64) []float64 {
	n := len(xs)
	fitted := slices.Clone(ys)
	if n < 2 {
		return fitted
	}
	neighbourCount, robustnessWeights := max(2, min(n, int(span*float64(n)+1e-7))), slices.Repeat([]float64{1}, n)
	for iteration := 0; ; iteration++ {
		for i, lastFittedIndex, windowStart := 0, -1, 0; lastFittedIndex < n-1; {
			for windowStart+neighbourCount < n && xs[i]-xs[windowStart] > xs[windowStart+neighbourCount]-xs[i] {
				windowStart++
			}
			fitted[i] = fitLocalLine(xs, ys, robustnessWeights, i, windowStart,
				max(xs[i]-xs[windowStart], xs[windowStart+neighbourCount-1]-xs[i]))
			for j := lastFittedIndex + 1; j < i; j++ {
				fitted[j] = fitted[lastFittedIndex] +
					(fitted[i]-fitted[lastFittedIndex])*(xs[j]-xs[lastFittedIndex])/(xs[i]-xs[lastFittedIndex])
			}
			for lastFittedIndex = i; lastFittedIndex+1 < n && xs[lastFittedIndex+1] == xs[i]; lastFittedIndex++ {
				fitted[lastFittedIndex+1] = fitted[i]
			}
			for i = lastFittedIndex + 1; i+1 < n && xs[i+1] <= xs[lastFittedIndex]+delta; {
				i++
			}
		}
		residuals, meanResidual := make([]float64, n), 0.0
		for i, y := range ys {
			residuals[i] = math.Abs(y - fitted[i])
			meanResidual += residuals[i] / float64(n)
		}
		residualScale := 6 * quantile.Median(slices.Clone(residuals))
		if iteration >= maxIterations || residualScale <= 1e-7*meanResidual {
			return fitted
		}
		for i, residual := range residuals {
			robustnessWeights[i] = computeKernelWeight(residual/residualScale, 2)
		}
	}
}

// computeKernelWeight is the biweight (power 2) or tricube (power 3) function.
func computeKernelWeight(u float64, power int) float64 {
	switch {
	case u <= 0.001:
		return 1
	case u > 0.999:
		return 0
	case power == 2:
		return (1 - u*u) * (1 - u*u)
	}
	return (1 - u*u*u) * (1 - u*u*u) * (1 - u*u*u)
}

func fitLocalLine(xs, ys, robustnessWeights []float64, index, windowStart int, bandwidth float64) float64 {
	var totalWeight, x, y, xx, xy float64
	for j := windowStart; j < len(xs) && xs[j]-xs[index] <= bandwidth; j++ {
		offset, weight := xs[j]-xs[index], robustnessWeights[j]
		if offset != 0 {
			weight *= computeKernelWeight(math.Abs(offset)/bandwidth, 3)
		}
		totalWeight = totalWeight + weight
		x = x + weight*offset
		y = y + weight*ys[j]
		xx = xx + weight*offset*offset
		xy = xy + weight*offset*ys[j]
	}
	if totalWeight == 0 {
		return ys[index]
	}
	x, y = x/totalWeight, y/totalWeight
	variance := xx/totalWeight - x*x
	if math.Sqrt(variance) > 0.001*(xs[len(xs)-1]-xs[0]) {
		return y - x*(xy/totalWeight-x*y)/variance
	}
	return y
}
