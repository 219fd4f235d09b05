package calculus

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
)

// A Scaling is a change of units: the scaled problem minimizes F(x)/Value over x/Parameters.
type Scaling struct {
	Value      float64   // negative to maximize
	Parameters []float64 // positive
}

// ToScaled converts x from the original units.
func (s Scaling) ToScaled(x []float64) []float64 {
	return floats.DivTo(make([]float64, len(x)), x, s.Parameters)
}

// FromScaled converts x to the original units.
func (s Scaling) FromScaled(x []float64) []float64 {
	return floats.MulTo(make([]float64, len(x)), x, s.Parameters)
}

// ScaleProblem returns p with its objective, gradient and bounds in scaled units. Its difference steps and
// tolerances are unchanged, so they apply to the scaled problem.
func (s Scaling) ScaleProblem(p Problem) Problem {
	scaledProblem := p
	scaledProblem.F = func(x []float64) float64 { return p.F(s.FromScaled(x)) / s.Value }
	scaledProblem.Lower, scaledProblem.Upper = s.ToScaled(p.Lower), s.ToScaled(p.Upper)
	if p.Gradient != nil {
		scaledProblem.Gradient = func(x []float64) []float64 {
			gradient := s.FromScaled(p.Gradient(s.FromScaled(x)))
			for i := range gradient {
				gradient[i] /= s.Value
			}
			return gradient
		}
	}
	return scaledProblem
}

// UnscaleHessian converts the Hessian of the scaled problem to the original units, in place, and returns it.
func (s Scaling) UnscaleHessian(hessian linalg.Matrix) linalg.Matrix {
	for j, columnScale := range s.Parameters {
		for i, rowScale := range s.Parameters {
			hessian.Col(j)[i] *= s.Value / (rowScale * columnScale)
		}
	}
	return hessian
}

// ComputeDifferenceSteps returns a finite-difference step for each element of x: relativeStep times the maximum
// of 1 and its magnitude.
func ComputeDifferenceSteps(x []float64, relativeStep float64) []float64 {
	steps := make([]float64, len(x))
	for i, element := range x {
		steps[i] = relativeStep * max(1, math.Abs(element))
	}
	return steps
}
