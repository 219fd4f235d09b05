package calculus

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
	"chordal/stats/special"
)

// A Problem is an objective function F to minimize, with its stopping criteria.
type Problem struct {
	F               func(x []float64) float64
	Gradient        func(x []float64) []float64 // nil means central differences
	DifferenceSteps []float64                   // the finite-difference step of each variable
	Lower, Upper    []float64                   // bounds for QuasiNewton; they may be infinite
	MaxIterations   int
	// The search stops at a value below AbsoluteTolerance, or on a relative decrease below RelativeTolerance.
	AbsoluteTolerance, RelativeTolerance float64
}

// A Minimum is the result of a minimization.
type Minimum struct {
	X                              []float64
	Value                          float64
	EvaluationCount, GradientCount int
	Converged                      bool
}

// ErrInvalidStart is returned when the objective is not finite at the starting point.
var ErrInvalidStart = errors.New("function cannot be evaluated at initial parameters")

// EvaluateGradient returns the gradient at x. Finite differences evaluate F only within the bounds.
func (p Problem) EvaluateGradient(x []float64) []float64 {
	if p.Gradient != nil {
		return p.Gradient(x)
	}
	gradient, perturbedX := make([]float64, len(x)), slices.Clone(x)
	for i, step := range p.DifferenceSteps {
		forwardStep, backwardStep := min(step, p.Upper[i]-x[i]), min(step, x[i]-p.Lower[i])
		if forwardStep+backwardStep > 0 {
			perturbedX[i] = x[i] + forwardStep
			forwardValue := p.F(perturbedX)
			perturbedX[i] = x[i] - backwardStep
			gradient[i], perturbedX[i] = (forwardValue-p.F(perturbedX))/(forwardStep+backwardStep), x[i]
		}
	}
	return gradient
}

// Hessian returns the Hessian at x by central differences of the gradient, ignoring the bounds.
func (p Problem) Hessian(x []float64) linalg.Matrix {
	p.Lower, p.Upper = slices.Repeat([]float64{math.Inf(-1)}, len(x)), slices.Repeat([]float64{math.Inf(1)}, len(x))
	hessian, perturbedX := linalg.New(len(x), len(x)), slices.Clone(x)
	for j, step := range p.DifferenceSteps {
		perturbedX[j] = x[j] + step
		forwardGradient := p.EvaluateGradient(perturbedX)
		perturbedX[j] = x[j] - step
		floats.Scale(1/(4*step), floats.SubTo(hessian.Col(j), forwardGradient, p.EvaluateGradient(perturbedX)))
		perturbedX[j] = x[j]
	}
	floats.Add(hessian.Data, hessian.Transpose().Data)
	return hessian
}

// QuasiNewton minimizes F from start by the variable metric method of Nash (1990, algorithm 21), with BFGS
// updates. Steps are projected onto the bounds.
func (p Problem) QuasiNewton(start []float64) (Minimum, error) {
	n := len(start)
	m := Minimum{X: p.clampToBounds(slices.Clone(start)), EvaluationCount: 1, GradientCount: 1}
	m.Value = p.F(m.X)
	if !special.IsFinite(m.Value) {
		return m, ErrInvalidStart
	}
	gradient, activeBounds := p.projectGradient(m.X)
	var inverseHessian linalg.Matrix
	for updateCount := 0; m.GradientCount < p.MaxIterations; {
		if !linalg.Column(gradient).IsFinite() {
			return m, errors.New("the gradient is not finite")
		}
		if updateCount == 0 {
			inverseHessian = linalg.Identity(n)
		}
		previousX := m.X
		if !p.searchLine(&m, linalg.Mul(inverseHessian, linalg.Column(gradient)).Data, gradient) {
			m.Converged = updateCount == 0
			if m.Converged {
				break
			}
			updateCount = 0
			continue
		}
		nextGradient, nextActiveBounds := p.projectGradient(m.X)
		step := floats.SubTo(make([]float64, n), m.X, previousX)
		gradientChange := floats.SubTo(make([]float64, n), nextGradient, gradient)
		m.GradientCount, updateCount = m.GradientCount+1, updateCount+1
		if updateCount > 2*n || !slices.Equal(activeBounds, nextActiveBounds) ||
			!updateInverseHessian(inverseHessian, step, gradientChange) {
			updateCount = 0
		}
		gradient, activeBounds = nextGradient, nextActiveBounds
	}
	return m, nil
}

func (p Problem) clampToBounds(x []float64) []float64 {
	for i := range x {
		x[i] = max(p.Lower[i], min(x[i], p.Upper[i]))
	}
	return x
}

// projectGradient returns the gradient at x with zeros for the variables at an active bound, and the indexes of
// those variables.
func (p Problem) projectGradient(x []float64) (gradient []float64, activeBounds []int) {
	gradient = p.EvaluateGradient(x)
	for i, slope := range gradient {
		if slope > 0 && x[i] <= p.Lower[i] || slope < 0 && x[i] >= p.Upper[i] {
			gradient[i], activeBounds = 0, append(activeBounds, i)
		}
	}
	return gradient, activeBounds
}

// searchLine updates m by a backtracking line search opposite to ascentDirection, and reports whether the
// decrease is large enough to continue.
func (p Problem) searchLine(m *Minimum, ascentDirection, gradient []float64) bool {
	const backtrackFactor, armijoConstant = 0.2, 1e-4
	for stepLength := 1.0; floats.Dot(ascentDirection, gradient) > 0 && stepLength > 0; stepLength *= backtrackFactor {
		x := p.clampToBounds(floats.AddScaledTo(make([]float64, len(ascentDirection)), m.X, -stepLength,
			ascentDirection))
		// Nash's test for a negligible step
		if slices.EqualFunc(x, m.X, func(a, b float64) bool { return 10+a == 10+b }) {
			break
		}
		m.EvaluationCount++
		expectedChange := min(0, floats.Dot(floats.SubTo(make([]float64, len(x)), x, m.X), gradient))
		value := p.F(x)
		if special.IsFinite(value) && value <= m.Value+armijoConstant*expectedChange {
			hasProgress := value > p.AbsoluteTolerance &&
				m.Value-value > p.RelativeTolerance*(math.Abs(m.Value)+p.RelativeTolerance)
			m.X, m.Value = x, value
			return hasProgress
		}
	}
	return false
}

func updateInverseHessian(inverseHessian linalg.Matrix, step, gradientChange []float64) bool {
	curvature := floats.Dot(step, gradientChange)
	if !(curvature > 0) {
		return false
	}
	predictedStep := linalg.Mul(inverseHessian, linalg.Column(gradientChange)).Data
	weight := 1 + floats.Dot(predictedStep, gradientChange)/curvature
	for j := range step {
		for i := range step {
			inverseHessian.Col(j)[i] += (weight*step[i]*step[j] - predictedStep[i]*step[j] -
				step[i]*predictedStep[j]) / curvature
		}
	}
	return true
}
