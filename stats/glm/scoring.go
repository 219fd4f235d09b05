package glm

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/progress"
	"chordal/stats/exact"
	"chordal/stats/special"
)

// A Problem is a generalized linear model with its data.
type Problem struct {
	Design Design
	Data
	Offset []float64 // may be nil
	Family Family
	Link   Link

	// Fitting starts from the first of these that is set, or else from Family.Start.
	StartEta, Start, StartMean []float64

	// Epsilon is the relative change in deviance at which fitting stops.
	Epsilon       float64
	MaxIterations int
	Trace         func(iteration int, deviance float64) // may be nil
}

// A Fit is the outcome of Fisher scoring. Solution and WorkingWeights are
// those of the last step, as in R.
type Fit struct {
	Solution
	Eta, Mu        []float64
	WorkingWeights []float64
	Deviance       float64
	Iterations     int
	Converged      bool
	IsAtBoundary   bool // a step was shortened to keep the means valid
}

// The errors that Fisher scoring returns.
var (
	ErrInvalidStart = errors.New("cannot find valid starting values: please specify some")
	ErrNoValidStep  = errors.New("no valid set of coefficients has been found: please supply starting values")
	ErrStepSize     = errors.New("cannot correct step size")
	ErrWeights      = errors.New(
		"NA/NaN/Inf in the working weights: the variance or the link's derivative is not valid at the fitted means")
)

// Tolerance returns the relative norm below which the fit treats a column as aliased.
func (p *Problem) Tolerance() float64 { return min(DefaultTolerance, p.Epsilon/1000) }

// setLinearPredictor sets the linear predictor of fit to eta, updates its means and deviance, and reports whether they
// are valid.
func (p *Problem) setLinearPredictor(fit *Fit, eta []float64) bool {
	fit.Eta, fit.Mu = eta, p.Link.Mean(eta)
	fit.Deviance = p.ComputeDeviance(fit.Mu)
	return p.Link.IsValid(eta) && p.Family.IsValidMean(fit.Mu)
}

// ComputeDeviance returns the deviance of the means mu.
func (p *Problem) ComputeDeviance(mu []float64) float64 {
	return exact.Sum(p.Family.Deviances(p.Y, mu, p.Weights))
}

func (p *Problem) computeLinearPredictor(s *solver, coefficients []float64) []float64 {
	eta := s.multiply(coefficients)
	if p.Offset != nil {
		floats.Add(eta, p.Offset)
	}
	return eta
}

func (p *Problem) computeInitialPredictor(s *solver) []float64 {
	switch {
	case len(p.Design.Columns) == 0:
		return p.computeLinearPredictor(s, nil)
	case p.StartEta != nil:
		return p.StartEta
	case p.Start != nil:
		return p.computeLinearPredictor(s, p.Start)
	case p.StartMean != nil:
		return p.Link.Eta(p.StartMean)
	}
	return p.Link.Eta(p.Family.Start(p.Data))
}

// computeWorkingData returns the working weights and working response of the next least-squares step.
func (p *Problem) computeWorkingData(fit *Fit) (weights, z []float64) {
	derivative, variance := p.Link.Derivative(fit.Eta), p.Family.Variance(fit.Mu)
	weights, z = make([]float64, len(p.Y)), make([]float64, len(p.Y))
	for i, priorWeight := range p.Weights {
		if priorWeight > 0 && derivative[i] != 0 {
			weights[i], z[i] = priorWeight*derivative[i]*derivative[i]/variance[i], fit.Eta[i]
			if p.Offset != nil {
				z[i] -= p.Offset[i]
			}
			z[i] += (p.Y[i] - fit.Mu[i]) / derivative[i]
		}
	}
	return weights, z
}

// Fit maximizes the likelihood by iteratively reweighted least squares
// (Nelder and Wedderburn 1972).
func (p *Problem) Fit(ctx context.Context) (*Fit, error) {
	fit, _, err := p.runFisherScoring(ctx)
	return fit, err
}

// FitWithQR is Fit with a QR accurate enough for standard errors. The QR includes Q if the operation count is
// at most maxStoredQRWork.
func (p *Problem) FitWithQR(ctx context.Context) (*Fit, error) {
	fit, z, err := p.runFisherScoring(ctx)
	if err != nil || fit.QR.Aux != nil || !fit.isApproximate && p.Design.OperationCount() > maxStoredQRWork {
		return fit, err
	}
	qrSolution, err := (&solver{Design: p.Design, tolerance: p.Tolerance()}).solveByQR(ctx, fit.WorkingWeights, z)
	if slices.Equal(qrSolution.QR.Pivot, fit.QR.Pivot) && qrSolution.QR.Rank == fit.QR.Rank {
		fit.QR, fit.Effects = qrSolution.QR, qrSolution.Effects
	}
	return fit, err
}

// runFisherScoring runs Fisher scoring, and returns the fit and the last working response z.
func (p *Problem) runFisherScoring(ctx context.Context) (fit *Fit, z []float64, err error) {
	if p.CaseCount() == 0 {
		return nil, nil, ErrNoCases
	}
	s, err := newSolver(p.Design, p.Tolerance(), maxSmallWork)
	if err != nil {
		return nil, nil, err
	}
	s.allowsApproximate, fit = true, &Fit{}
	if !p.setLinearPredictor(fit, p.computeInitialPredictor(s)) || !special.AllFinite(fit.Eta) {
		return nil, nil, ErrInvalidStart
	}
	if len(p.Design.Columns) == 0 {
		fit.WorkingWeights, z = p.computeWorkingData(fit)
		fit.Converged, fit.IsAtBoundary = true, true
		return fit, z, nil
	}
	for previousCoefficients := p.Start; !fit.Converged &&
		fit.Iterations < p.MaxIterations; previousCoefficients = fit.Coefficients {
		progress.Report(ctx, "steps of the fit", fit.Iterations, 0)
		fit.WorkingWeights, z = p.computeWorkingData(fit)
		if !special.AllFinite(fit.WorkingWeights) || !special.AllFinite(z) {
			return nil, nil, ErrWeights
		}
		fit.Solution, err = s.solve(ctx, fit.WorkingWeights, z)
		if err != nil {
			return nil, nil, err
		}
		previousDeviance := fit.Deviance
		if err = p.applyStepHalving(s, fit, previousCoefficients); err != nil {
			return nil, nil, err
		}
		fit.Iterations++
		if p.Trace != nil {
			p.Trace(fit.Iterations, fit.Deviance)
		}
		fit.Converged = p.hasConverged(previousDeviance, fit.Deviance)
	}
	return fit, z, nil
}

// devianceFloor keeps a relative change in deviance meaningful when the fit is perfect.
const devianceFloor = 0.1

// hasConverged applies R's stopping rule to the change from previousDeviance to deviance. It lowers
// devianceFloor where the units of the response make every deviance so small that the rule would accept the
// first step.
func (p *Problem) hasConverged(previousDeviance, deviance float64) bool {
	const smallDeviance = 1e-4
	floor := devianceFloor
	if deviance < smallDeviance {
		referenceDeviance := p.ComputeDeviance(slices.Repeat([]float64{WeightedMean(p.Y, p.Weights) / 2}, len(p.Y)))
		if referenceDeviance > 0 && referenceDeviance < smallDeviance {
			floor *= referenceDeviance / 100
		}
	}
	return math.Abs(deviance-previousDeviance)/(math.Abs(deviance)+floor) < p.Epsilon
}

// applyStepHalving applies fit.Coefficients, halving the step from previousCoefficients until the fit is valid.
func (p *Problem) applyStepHalving(s *solver, fit *Fit, previousCoefficients []float64) error {
	for halvingCount := 0; !p.setLinearPredictor(fit, p.computeLinearPredictor(s, fit.Coefficients)) ||
		!special.IsFinite(fit.Deviance); halvingCount++ {
		if previousCoefficients == nil {
			return ErrNoValidStep
		}
		if halvingCount > 2*p.MaxIterations {
			return ErrStepSize
		}
		floats.Add(fit.Coefficients, previousCoefficients)
		floats.Scale(0.5, fit.Coefficients)
		fit.IsAtBoundary = true
	}
	return nil
}

// WithDesign returns a copy of p with the design d and the default starting values.
func (p *Problem) WithDesign(d Design) *Problem {
	clone := *p
	clone.Design, clone.StartEta, clone.Start, clone.StartMean = d, nil, nil, nil
	return &clone
}

// NullDeviance returns the deviance of the model that has only the offset and, if hasIntercept, an intercept.
// If it must iterate, it starts from fit.
func (p *Problem) NullDeviance(ctx context.Context, hasIntercept bool, fit *Fit) (float64, error) {
	if hasIntercept && p.Offset == nil {
		return p.ComputeDeviance(slices.Repeat([]float64{WeightedMean(p.Y, p.Weights)}, len(p.Y))), nil
	}
	if !hasIntercept {
		eta := make([]float64, len(p.Y))
		copy(eta, p.Offset)
		return p.ComputeDeviance(p.Link.Mean(eta)), nil
	}
	nullProblem := p.WithDesign(Design{Rows: len(p.Y), Columns: []Column{nil}})
	nullProblem.StartMean = fit.Mu
	nullFit, err := nullProblem.Fit(ctx)
	if err != nil {
		return 0, err
	}
	return nullFit.Deviance, nil
}
