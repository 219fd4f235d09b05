package gauss

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/progress"
	"chordal/stats/linalg"
)

// GraphicalLasso maximizes log det K - tr(SK) - sum(penalty * |K|) by solving
// a lasso for each column in turn (Friedman, Hastie and Tibshirani 2008). An
// infinite penalty forces a zero. LogDetK is NaN if K is not positive definite,
// which only a fit that has not converged can give.
func GraphicalLasso(ctx context.Context, s, penalty linalg.Matrix, control Control) (*Estimate, error) {
	control = control.withDefaults()
	p, start := s.Rows, s.Clone()
	for i := range p {
		start.Set(i, i, s.At(i, i)+penalty.At(i, i))
	}
	l := newLassoSolver(start, penalty)
	e, err := l.run(ctx, l.s.Clone(), control)
	// The sweeps are certain to converge only from a positive definite matrix.
	if ctx.Err() == nil && (err != nil || !e.Converged) && !isPositiveDefinite(l.s) {
		e, err = l.runFromPositiveDefiniteStart(ctx, control)
	} else if errors.Is(err, ErrNoEstimate) {
		err = ErrSolverFailed // a positive definite start proves that the estimate exists
	}
	if err != nil {
		return nil, err
	}
	rescale(e.Sigma, start, 0.5)
	rescale(e.K, start, -0.5)
	e.LogDetK -= DiagonalLogDet(start)
	return e, nil
}

// runFromPositiveDefiniteStart is run from a positive definite matrix within the penalty of l.s, or ErrNoEstimate if
// there is none.
func (l *lassoSolver) runFromPositiveDefiniteStart(ctx context.Context, control Control) (*Estimate, error) {
	hasPenalty := false
	for j := range l.penalty.Cols {
		l.penalty.Set(j, j, 0) // the diagonal of l.s includes it
		hasPenalty = hasPenalty || slices.ContainsFunc(l.penalty.Col(j)[:j], func(rho float64) bool { return rho > 0 })
	}
	if !hasPenalty {
		return nil, ErrNoEstimate
	}
	refit := func(shrinkage float64, sigma linalg.Matrix, control Control) (*Estimate, error) {
		solver := newLassoSolver(scaleOffDiagonal(l.s, shrinkage), scaleOffDiagonal(l.penalty, shrinkage))
		solver.isExact = true
		return solver.run(ctx, sigma, control)
	}
	start, err := findPositiveDefiniteStart(l.s, func(shrinkage float64, sigma linalg.Matrix) (*Estimate, error) {
		e, err := refit(shrinkage, sigma, Control{Tolerance: 1e-7, MaxSweeps: 30})
		if err != nil {
			return nil, cmp.Or(ctx.Err(), ErrSolverFailed) // sigma is feasible, so this estimate exists
		}
		if e.PenalizedLogLikelihood(l.s, l.penalty, 2) > e.LogDetK {
			return nil, ErrNoEstimate // the objective is unbounded along the multiples of the positive definite e.K
		}
		return e, nil
	})
	if err != nil {
		return nil, err
	}
	return refit(1, start, control)
}

// run sweeps over the columns of w, a correlation matrix that it overwrites with the estimate.
func (l *lassoSolver) run(ctx context.Context, w linalg.Matrix, control Control) (*Estimate, error) {
	p := w.Rows
	e := &Estimate{Sigma: w, K: linalg.New(p, p), MaxChange: 1}
	l.w = w
	for !e.Converged && e.Sweeps < control.MaxSweeps {
		// Early sweeps need not solve their lassos exactly.
		tolerance := max(control.Tolerance/10, min(e.MaxChange/100, 1e-4))
		if l.isExact {
			tolerance = control.Tolerance / 10
		}
		e.MaxChange = 0
		for v := range p {
			reportSweep(ctx, e.Sweeps, v, p)
			if err := l.solve(ctx, v, tolerance); err != nil {
				return nil, err
			}
			e.MaxChange = max(e.MaxChange, setRowAndColumn(l.w, v, l.fitted))
		}
		e.Sweeps, e.Converged = e.Sweeps+1, e.MaxChange < control.Tolerance && tolerance <= control.Tolerance
	}
	for v := range p {
		l.regressions[v].fillConcentrations(e.K.Col(v), l.w.Col(v), v)
	}
	symmetrize(e.K)
	var err error
	e.LogDetK, err = LogDet(e.K)
	if err != nil && e.Converged {
		return nil, ErrNoEstimate
	} else if err != nil {
		e.LogDetK = math.NaN()
	}
	return e, nil
}

// PenalizedLogLikelihood is the objective of GraphicalLasso, times n / 2.
func (e *Estimate) PenalizedLogLikelihood(s, penalty linalg.Matrix, n float64) float64 {
	total := e.LogLikelihood(s, n)
	for i, k := range e.K.Data {
		if k != 0 {
			total -= n / 2 * penalty.Data[i] * math.Abs(k)
		}
	}
	return total
}

// NeighbourhoodLasso returns in column v the lasso coefficients of variable v
// on the others (Meinshausen and Bühlmann 2006).
func NeighbourhoodLasso(ctx context.Context, s, penalty linalg.Matrix, control Control) (linalg.Matrix, error) {
	l, coefficients := newLassoSolver(s, penalty), linalg.New(s.Rows, s.Rows)
	for v := range s.Rows {
		progress.Report(ctx, "variables regressed", v, s.Rows)
		if err := l.solve(ctx, v, control.withDefaults().Tolerance); err != nil {
			return coefficients, err
		}
		for a, i := range l.regressions[v].regressors {
			coefficients.Set(i, v, l.regressions[v].coefficients[a]*math.Sqrt(s.At(v, v)/s.At(i, i)))
		}
	}
	return coefficients, nil
}

// A lassoSolver holds the penalized regression of each variable on the others, on the scale where w has a unit
// diagonal. Each regression is warm-started from its previous solution.
type lassoSolver struct {
	s, w, penalty linalg.Matrix
	regressions   []regression
	fitted        []float64 // w times the most recently solved coefficients
	isActive      []bool
	// isExact makes every sweep solve its lassos to the full tolerance, which keeps a nearly singular w positive
	// definite.
	isExact bool
}

func newLassoSolver(s, penalty linalg.Matrix) *lassoSolver {
	p, scaledMatrix := s.Rows, linalg.Correlation(s)
	l := &lassoSolver{
		s: scaledMatrix, w: scaledMatrix, penalty: penalty.Clone(), regressions: make([]regression, p),
		fitted: make([]float64, p), isActive: make([]bool, p),
	}
	rescale(l.penalty, s, -0.5)
	return l
}

// solve fits the lasso of variable v. It runs coordinate descent on the active set to within tolerance, adds
// the variables that violate the optimality conditions, and repeats until there are none.
func (l *lassoSolver) solve(ctx context.Context, v int, tolerance float64) error {
	r, target, penalty := &l.regressions[v], l.s.Col(v), l.penalty.Col(v)
	clear(l.isActive)
	for _, i := range r.regressors {
		l.isActive[i] = true
	}
	for hasNewActive := true; hasNewActive; {
		if err := l.runCoordinateDescent(ctx, r, target, penalty, tolerance); err != nil {
			return err
		}
		clear(l.fitted)
		for a, i := range r.regressors {
			if r.coefficients[a] != 0 {
				linalg.AddScaled(l.fitted, r.coefficients[a], l.w.Col(i))
			}
		}
		hasNewActive = false
		for i, fitted := range l.fitted {
			if math.Abs(target[i]-fitted) > penalty[i] && !l.isActive[i] && i != v {
				r.regressors = append(r.regressors, i)
				r.coefficients = append(r.coefficients, 0)
				l.isActive[i] = true
				hasNewActive = true
			}
		}
	}
	nonzeroCount := 0
	for a, coefficient := range r.coefficients {
		if coefficient != 0 {
			r.regressors[nonzeroCount], r.coefficients[nonzeroCount] = r.regressors[a], coefficient
			nonzeroCount++
		}
	}
	r.regressors, r.coefficients = r.regressors[:nonzeroCount], r.coefficients[:nonzeroCount]
	return nil
}

func (l *lassoSolver) runCoordinateDescent(
	ctx context.Context, r *regression, target, penalty []float64, tolerance float64,
) error {
	const maxPasses = 1_000_000
	block, gradient := l.w.Select(r.regressors, r.regressors), make([]float64, len(r.regressors))
	for a, i := range r.regressors {
		gradient[a] = target[i] - floats.Dot(block.Col(a), r.coefficients)
	}
	for range maxPasses {
		change := 0.0
		for a, i := range r.regressors {
			unpenalizedCoefficient := gradient[a] + r.coefficients[a]
			newCoefficient := math.Copysign(max(0, math.Abs(unpenalizedCoefficient)-penalty[i]), unpenalizedCoefficient)
			step := newCoefficient - r.coefficients[a]
			if step != 0 {
				linalg.AddScaled(gradient, -step, block.Col(a))
				r.coefficients[a], change = newCoefficient, max(change, math.Abs(step))
			}
		}
		if change <= tolerance || ctx.Err() != nil {
			return ctx.Err()
		}
		if !(change < math.MaxFloat32) {
			return ErrNoEstimate
		}
	}
	return ErrSolverFailed
}
