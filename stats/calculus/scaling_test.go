package calculus

import (
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestScaledProblemHasOriginalOptimumAndHessian(t *testing.T) {
	scaling := Scaling{Value: -2, Parameters: []float64{10, 0.5}}
	problem := scaling.ScaleProblem(Problem{
		F:               func(x []float64) float64 { return -(x[0]-3)*(x[0]-3) - 2*(x[1]-5)*(x[1]-5) },
		Gradient:        func(x []float64) []float64 { return []float64{-2 * (x[0] - 3), -4 * (x[1] - 5)} },
		DifferenceSteps: []float64{1e-4, 1e-4}, Lower: []float64{-9, -9}, Upper: []float64{9, 4}, MaxIterations: 500,
		AbsoluteTolerance: -1, RelativeTolerance: 1e-14,
	})
	minimum, err := problem.QuasiNewton(scaling.ToScaled([]float64{1, 1}))
	optimum := scaling.FromScaled(minimum.X)
	if err != nil || !floats.EqualApprox(optimum, []float64{3, 4}, 1e-6) {
		t.Errorf("actual optimum %v (%v), expected [3 4]", optimum, err)
	}
	hessian := scaling.UnscaleHessian(problem.Hessian(minimum.X)).Data
	if !floats.EqualApprox(hessian, []float64{-2, 0, 0, -4}, 1e-6) {
		t.Errorf("actual Hessian %v, expected [-2 0 0 -4]", hessian)
	}
}

func TestDifferenceStepsAreRelativeAboveOne(t *testing.T) {
	actual := ComputeDifferenceSteps([]float64{0, -8}, 0.25)
	if !floats.Equal(actual, []float64{0.25, 2}) {
		t.Errorf("actual %v, expected [0.25 2]", actual)
	}
}
