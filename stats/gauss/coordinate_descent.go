package gauss

import (
	"context"
	"errors"
	"slices"

	"chordal/graphs"
	"chordal/stats/linalg"
)

// fitPrimeComponent fits the concentration graph g, which has no complete separator, to s.
func fitPrimeComponent(ctx context.Context, s linalg.Matrix, g *graphs.Graph, control Control) (*Estimate, error) {
	if g.IsComplete(g.Nodes()) {
		estimate, err := newEstimate(s.Clone())
		if err != nil {
			return nil, ErrNoEstimate
		}
		return estimate, nil
	}
	target := linalg.Correlation(s)
	e, err := runCoordinateDescent(ctx, g, target, target.Clone(), control)
	// A singular matrix is usually a valid starting point, but the descent can stall on it.
	if errors.Is(err, ErrNoEstimate) || err == nil && isNearlySingular(e.K) {
		_, factorErr := factorize(target)
		if factorErr != nil {
			var start linalg.Matrix
			coarseControl := Control{Tolerance: 1e-2, MaxSweeps: 20}
			start, err = findPositiveDefiniteStart(target,
				func(shrinkage float64, sigma linalg.Matrix) (*Estimate, error) {
					return runCoordinateDescent(ctx, g, scaleOffDiagonal(target, shrinkage), sigma, coarseControl)
				})
			if err == nil {
				e, err = runCoordinateDescent(ctx, g, target, start, control)
			}
		}
	}
	if err != nil {
		return nil, err
	}
	rescale(e.Sigma, s, 0.5)
	rescale(e.K, s, -0.5)
	e.LogDetK -= DiagonalLogDet(s)
	return e, nil
}

// isNearlySingular reports whether k, the inverse of a correlation matrix, implies a residual variance that
// is negative or near zero.
func isNearlySingular(k linalg.Matrix) bool {
	const maxConcentration = 1e6
	return slices.ContainsFunc(k.Diagonal(), func(concentration float64) bool {
		return concentration < 0 || concentration > maxConcentration
	})
}

// runCoordinateDescent runs neighbourhood coordinate descent (Højsgaard and Lauritzen 2024): each node in turn is
// regressed on its neighbours in g, which sets its correlations with all the other nodes. It overwrites
// start, which must equal target on the edges.
func runCoordinateDescent(
	ctx context.Context, g *graphs.Graph, target, start linalg.Matrix, control Control,
) (*Estimate, error) {
	e := &Estimate{Sigma: start, K: linalg.New(start.Rows, start.Rows)}
	regressions := make([]regression, start.Rows)
	for v := range regressions {
		regressions[v].regressors = g.Neighbours(v).Members()
	}
	if err := sweepUntilConverged(ctx, e, regressions, target, control); err != nil {
		return nil, err
	}
	for v, r := range regressions {
		for _, i := range r.regressors {
			e.Sigma.Set(i, v, target.At(i, v)) // removes the residual of the last update
		}
		r.fillConcentrations(e.K.Col(v), e.Sigma.Col(v), v)
	}
	symmetrize(e.K)
	// The determinant of Sigma is stationary at the estimate, so it is more accurate than that of K.
	logDet, err := LogDet(e.Sigma)
	if err != nil {
		return nil, ErrNoEstimate
	}
	e.LogDetK = -logDet
	return e, nil
}

// sweepUntilConverged updates e until the maximum change is below control.Tolerance times the minimum residual
// variance, whose reciprocal amplifies errors in K, or is below control.Tolerance and has stopped decreasing
// because of rounding.
func sweepUntilConverged(
	ctx context.Context, e *Estimate, regressions []regression, target linalg.Matrix, control Control,
) error {
	column, previousSkipCount := make([]float64, target.Rows), target.Rows
	for !e.Converged && e.Sweeps < control.MaxSweeps {
		change, minVariance, skipCount := 0.0, 1.0, 0
		for v := range regressions {
			reportSweep(ctx, e.Sweeps, v, len(regressions))
			if err := ctx.Err(); err != nil {
				return err
			}
			residual, err := regressions[v].update(column, e.Sigma, target.Col(v))
			if err != nil {
				skipCount++
				continue
			}
			change = max(change, residual, setRowAndColumn(e.Sigma, v, column))
			minVariance = min(minVariance, regressions[v].computeResidualVariance(column, v))
		}
		// With few cases, a node of high degree is skipped until the updates of other nodes have raised the
		// rank.
		if skipCount > 0 && (skipCount >= previousSkipCount || e.Sweeps+1 == control.MaxSweeps) {
			return ErrNoEstimate
		}
		hasStalled := e.Sweeps > 0 && change >= e.MaxChange
		e.Converged = skipCount == 0 && change < control.Tolerance &&
			(hasStalled || change < control.Tolerance*minVariance)
		e.Sweeps, e.MaxChange, previousSkipCount = e.Sweeps+1, change, skipCount
	}
	return nil
}
