// Package gauss fits Gaussian graphical models to a covariance matrix:
// concentration graphs, covariance graphs, DAGs, ancestral graphs and the
// graphical lasso.
//
// Every iteration works on the scale of correlations, so that no result
// depends on the units of the variables.
package gauss

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/progress"
	"chordal/stats/linalg"
)

// ErrNoEstimate reports a model whose likelihood has no maximum.
var ErrNoEstimate = errors.New("the estimate does not exist: the covariance matrix is not positive definite where " +
	"the model needs it, " +
	"because a variable is a linear function of others or there are too few cases")

// ErrSolverFailed reports an iteration that broke down without evidence that the likelihood has no maximum.
var ErrSolverFailed = errors.New("the iteration failed to reach the estimate, which may exist: the covariance " +
	"matrix is too close to singular")

// Control holds the stopping rule of an iteration. Zero fields take the defaults.
type Control struct {
	Tolerance float64 // on the largest change of a correlation in one sweep
	MaxSweeps int
}

func (c Control) withDefaults() Control {
	if c.Tolerance <= 0 {
		c.Tolerance = 1e-9
	}
	if c.MaxSweeps <= 0 {
		c.MaxSweeps = 10000
	}
	return c
}

// MaximizedLogLik returns the maximum log-likelihood of n cases of p variables whose fitted covariance matrix
// has the log determinant logDet, omitting the constant -n p log(2 pi) / 2.
func MaximizedLogLik(logDet float64, p int, n float64) float64 { return -n / 2 * (logDet + float64(p)) }

// reportSweep reports sweepCount as progress or, during the first sweep, which can be slow, node out of
// nodeCount.
func reportSweep(ctx context.Context, sweepCount, node, nodeCount int) {
	if sweepCount == 0 {
		progress.Report(ctx, "variables in the first sweep", node, nodeCount)
	} else if node == 0 {
		progress.Report(ctx, "sweeps of the fit", sweepCount, 0)
	}
}

// An Estimate is a fitted model.
type Estimate struct {
	Sigma, K  linalg.Matrix // the covariance matrix and its inverse
	LogDetK   float64
	Sweeps    int     // 0 if there was a closed form
	MaxChange float64 // the maximum change of a correlation in the last sweep
	Converged bool
}

// LogLikelihood returns the log-likelihood under e of n cases with the covariance matrix s, omitting the
// constant -n p log(2 pi) / 2.
func (e *Estimate) LogLikelihood(s linalg.Matrix, n float64) float64 {
	return n / 2 * (e.LogDetK - floats.Dot(e.K.Data, s.Data))
}

// Deviance compares the fit with the saturated model. It is infinite if s is
// singular, since that model's likelihood then has no maximum.
func (e *Estimate) Deviance(s linalg.Matrix, n float64) float64 {
	logDet, _ := LogDet(s)
	return max(0, 2*(MaximizedLogLik(logDet, s.Rows, n)-e.LogLikelihood(s, n)))
}

// newEstimate returns the converged Estimate with the covariance matrix sigma, or ErrSingular.
func newEstimate(sigma linalg.Matrix) (*Estimate, error) {
	factor, err := factorize(sigma)
	if err != nil {
		return nil, err
	}
	return &Estimate{Sigma: sigma, K: factor.Inverse(), LogDetK: -factor.LogDet(), Converged: true}, nil
}

// rescale multiplies row and column i of m by s[i, i] raised to power.
func rescale(m, s linalg.Matrix, power float64) {
	factors := s.Diagonal()
	for i, variance := range factors {
		factors[i] = math.Pow(variance, power)
	}
	for j, columnFactor := range factors {
		column := m.Col(j)
		for i, rowFactor := range factors {
			column[i] *= rowFactor * columnFactor
		}
	}
}

// setRowAndColumn copies column into row j and column j of the symmetric matrix w, except for the diagonal element.
// It returns the maximum absolute change.
func setRowAndColumn(w linalg.Matrix, j int, column []float64) (change float64) {
	current := w.Col(j)
	column[j] = current[j]
	for i, x := range column {
		difference := math.Abs(x - current[i])
		if difference > change {
			change = difference
		}
		current[i], w.Data[j+i*w.Rows] = x, x
	}
	return change
}

// symmetrize replaces m by the mean of itself and its transpose.
func symmetrize(m linalg.Matrix) {
	for j := range m.Cols {
		for i := range j {
			mean := (m.At(i, j) + m.At(j, i)) / 2
			m.Set(i, j, mean)
			m.Set(j, i, mean)
		}
	}
}

// addBlock adds sign times block to the submatrix of m whose rows and columns are nodes.
func addBlock(m linalg.Matrix, nodes []int, block linalg.Matrix, sign float64) {
	for b, j := range nodes {
		for a, i := range nodes {
			m.Data[i+j*m.Rows] += sign * block.At(a, b)
		}
	}
}
