package smooth

import (
	"math"
	"sort"
)

// An Interpolant is a piecewise linear or piecewise constant function through the points (X, Y).
type Interpolant struct {
	X, Y           []float64 // X is sorted
	Left, Right    float64   // the values outside the range of X
	IsStepFunction bool
	StepFraction   float64 // the weight of the next point in the value of a step
}

// Evaluate returns the value at x.
func (f *Interpolant) Evaluate(x float64) float64 {
	i := sort.Search(len(f.X), func(i int) bool { return f.X[i] > x }) - 1
	switch {
	case math.IsNaN(x):
		return x
	case i < 0:
		return f.Left
	case x == f.X[i]:
		return f.Y[i]
	case i == len(f.X)-1:
		return f.Right
	case !f.IsStepFunction:
		return f.Y[i] + (f.Y[i+1]-f.Y[i])*((x-f.X[i])/(f.X[i+1]-f.X[i]))
	case f.StepFraction == 0 || f.StepFraction == 1: // the other value may be infinite
		return f.Y[i+int(f.StepFraction)]
	}
	return f.Y[i]*(1-f.StepFraction) + f.Y[i+1]*f.StepFraction
}

// NewECDF returns the empirical distribution function of sortedSample, which must not contain NaN.
func NewECDF(sortedSample []float64) *Interpolant {
	f := &Interpolant{Right: 1, IsStepFunction: true}
	for i, x := range sortedSample {
		if i == len(sortedSample)-1 || sortedSample[i+1] > x {
			f.X, f.Y = append(f.X, x), append(f.Y, float64(i+1)/float64(len(sortedSample)))
		}
	}
	return f
}
