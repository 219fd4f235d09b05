package describe

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"chordal/stats/quantile"
)

// evaluateKernel returns the value at z of the named kernel, scaled to have variance 1.
func evaluateKernel(kernel string, z float64) float64 {
	evaluateOnSupport := func(radius float64, shape func(u float64) float64) float64 {
		u := math.Abs(z) / radius
		if u < 1 {
			return shape(u) / radius
		}
		return 0
	}
	switch kernel {
	case "rectangular":
		return evaluateOnSupport(math.Sqrt(3), func(float64) float64 { return 0.5 })
	case "triangular":
		return evaluateOnSupport(math.Sqrt(6), func(u float64) float64 { return 1 - u })
	case "epanechnikov":
		return evaluateOnSupport(math.Sqrt(5), func(u float64) float64 { return 0.75 * (1 - u*u) })
	case "cosine":
		return evaluateOnSupport(1/math.Sqrt(1.0/3-2/(math.Pi*math.Pi)), func(u float64) float64 {
			return (1 + math.Cos(math.Pi*u)) / 2
		})
	case "optcosine":
		return evaluateOnSupport(1/math.Sqrt(1-8/(math.Pi*math.Pi)), func(u float64) float64 {
			return math.Pi / 4 * math.Cos(math.Pi*u/2)
		})
	case "biweight":
		return evaluateOnSupport(math.Sqrt(7), func(u float64) float64 { return 15. / 16 * (1 - u*u) * (1 - u*u) })
	}
	return math.Exp(-z*z/2) / (math.Sqrt2 * math.SqrtPi)
}

// BandwidthScale returns the bandwidth scale of x, which needs two or more elements. Silverman (1986, section
// 3.4.2) multiplies it by 0.9 and Scott (1992) by 1.06.
func BandwidthScale(x []float64) float64 {
	const normalIQR = 1.34
	quartiles, _ := quantile.Sample(slices.Clone(x), []float64{0.25, 0.75}, 7) // these arguments are valid
	sd := math.Sqrt(Variance(x))
	spread := min(sd, (quartiles[1]-quartiles[0])/normalIQR)
	return cmp.Or(spread, sd, math.Abs(x[0]), 1) * math.Pow(float64(len(x)), -0.2)
}

// KernelDensity estimates the density of the weighted sample x at points, which must be increasing. It bins
// each case linearly between the two nearest grid points, and convolves the bins with the kernel.
func KernelDensity(x, weights, points []float64, kernel string, bandwidth float64) []float64 {
	n := 1 << bits.Len(uint(max(len(points), 512)-1))
	gridStart := points[0] - 4*bandwidth
	gridSpacing := (points[len(points)-1] + 4*bandwidth - gridStart) / float64(n-1)
	locateCell := func(v float64) (cell int, fraction float64) {
		position := (v - gridStart) / gridSpacing
		return int(math.Floor(position)), position - math.Floor(position)
	}
	mass, kernelValues := make([]float64, n+2), make([]float64, n) // mass has a padding cell at each end
	for i, v := range x {
		if v >= gridStart-gridSpacing && v < gridStart+float64(n)*gridSpacing {
			cell, fraction := locateCell(v)
			cell = max(-1, min(cell, n-1))
			mass[cell+1] += weights[i] * (1 - fraction)
			mass[cell+2] += weights[i] * fraction
		}
	}
	for k := range kernelValues {
		kernelValues[k] = evaluateKernel(kernel, float64(k)*gridSpacing/bandwidth) / bandwidth
	}
	convolveAt := func(cell int) (sum float64) {
		for k, m := range mass[1 : n+1] {
			sum += m * kernelValues[max(k-cell, cell-k)]
		}
		return sum
	}
	density := make([]float64, len(points))
	for i, v := range points {
		cell, fraction := locateCell(v)
		density[i] = (1-fraction)*convolveAt(min(cell, n-1)) + fraction*convolveAt(min(cell+1, n-1))
	}
	return density
}
