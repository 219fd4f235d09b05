package glm

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
)

// A LinearFit is a linear model fitted by least squares.
type LinearFit struct {
	Solution
	Fitted, Residuals []float64
}

// ErrNoCases is returned when no case has positive weight.
var ErrNoCases = errors.New("0 (non-NA) cases")

// FitLinear minimizes the weighted sum of squares of y - Xb.
func FitLinear(ctx context.Context, d Design, y, weights []float64, tolerance float64) (LinearFit, error) {
	return fitLinear(ctx, d, y, weights, tolerance, maxStoredQRWork)
}

func fitLinear(ctx context.Context, d Design, y, weights []float64, tolerance, workLimit float64) (LinearFit, error) {
	if !slices.ContainsFunc(weights, func(w float64) bool { return w > 0 }) {
		return LinearFit{}, ErrNoCases
	}
	s, err := newSolver(d, tolerance, workLimit)
	if err != nil {
		return LinearFit{}, err
	}
	solution, err := s.solve(ctx, weights, y)
	if err != nil {
		return LinearFit{}, err
	}
	fit := LinearFit{Solution: solution, Fitted: s.multiply(solution.Coefficients), Residuals: make([]float64, s.Rows)}
	floats.SubTo(fit.Residuals, y, fit.Fitted)
	if solution.QR.Aux == nil {
		return fit, nil
	}
	// Residuals computed from Q avoid cancellation, and are exactly zero in a saturated model.
	weightedResiduals := slices.Clone(solution.Effects)
	clear(weightedResiduals[:solution.QR.Rank])
	weightedResiduals = solution.QR.Qy(weightedResiduals)
	for i, w := range weights {
		if w != 0 {
			fit.Residuals[i], weightedResiduals = weightedResiduals[0]/math.Sqrt(w), weightedResiduals[1:]
			fit.Fitted[i] = y[i] - fit.Residuals[i]
		}
	}
	return fit, nil
}

// Submodels fits subsets of a design's columns. It uses the triangular factor of the full fit, so that the
// cost is independent of the number of rows.
type Submodels struct {
	triangularFactor     Design
	effects              []float64
	residualSumOfSquares float64
}

// NewSubmodels fits y to all the columns of d with the given weights.
func NewSubmodels(ctx context.Context, d Design, y, weights []float64) (Submodels, error) {
	fit, err := fitLinear(ctx, d, y, weights, DefaultTolerance, maxSmallWork)
	if err != nil {
		return Submodels{}, err
	}
	rank := fit.QR.Rank
	s := Submodels{
		Design{rank, make([]Column, len(d.Columns))}, fit.Effects[:rank], SumOfSquares(fit.Residuals, weights),
	}
	for k, j := range fit.QR.Pivot {
		s.triangularFactor.Columns[j] = Column{{Values: make([]float64, rank)}}
		copy(s.triangularFactor.Columns[j][0].Values, fit.QR.Factors.Col(k)[:min(k+1, rank)])
	}
	return s, nil
}

// Fit returns the residual sum of squares and the rank of the model with the given columns.
func (s Submodels) Fit(columns []int) (sumOfSquares float64, rank int) {
	x := linalg.Matrix{
		Rows: s.triangularFactor.Rows, Cols: len(columns),
		Data: s.triangularFactor.Select(columns).ToMatrix(math.NaN()),
	}
	qr := linalg.NewQR(x, DefaultTolerance)
	residualEffects := qr.QTy(s.effects)[qr.Rank:]
	return s.residualSumOfSquares + floats.Dot(residualEffects, residualEffects), qr.Rank
}

// NormalLogLikelihood returns a linear model's maximized log-likelihood from its residual sum of squares. If
// restriction is the fit's QR rather than the zero value, it returns the restricted (REML) log-likelihood.
func NormalLogLikelihood(sumOfSquares float64, weights []float64, restriction linalg.QR) float64 {
	data := Data{Weights: weights}
	n := float64(data.CaseCount() - restriction.Rank)
	logLikelihood := -(n*(math.Log(2*math.Pi*sumOfSquares/n)+1) +
		data.computeMinusTwoLogLikelihood(func(i int) float64 {
			return math.Log(weights[i]) / 2
		})) / 2
	for j := range restriction.Rank {
		logLikelihood -= math.Log(math.Abs(restriction.Factors.At(j, j)))
	}
	return logLikelihood
}

// LinearCriterion returns the AIC of a linear model up to a constant and without its penalty, or Mallows's Cp
// if scale is positive.
func LinearCriterion(sumOfSquares float64, caseCount int, scale float64) float64 {
	n := float64(caseCount)
	if scale > 0 {
		return sumOfSquares/scale - n
	}
	return n * math.Log(sumOfSquares/n)
}
