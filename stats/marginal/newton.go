package marginal

import (
	"context"
	"math"
	"slices"

	"chordal/stats/linalg"
)

// An objective is a log-likelihood.
type objective interface {
	// evaluate returns the value at parameters, or -Inf if no distribution has them.
	evaluate(parameters []float64) float64
	// differentiate returns the gradient at the parameters of the last call of evaluate, the observed information, and
	// a positive definite approximation to it.
	differentiate() (gradient []float64, observed, approximate linalg.Matrix)
}

// Convergence is the convergence status of a fit.
type Convergence struct {
	Iterations int
	Converged  bool
}

// maximize updates parameters by Newton's method with step halving, mixing in the approximate information where
// the observed one is not positive definite. It converges after a step whose squared Newton decrement is at most
// tolerance. It leaves f evaluated at the result.
func maximize(
	ctx context.Context, f objective, parameters []float64, tolerance float64, maxIterations int,
) (status Convergence, err error) {
	logLik := f.evaluate(parameters)
	for status.Iterations < maxIterations && !status.Converged {
		if err := ctx.Err(); err != nil {
			return status, err
		}
		gradient, observed, approximate := f.differentiate()
		factor, err := factorizeMixture(observed, approximate)
		if err != nil {
			return status, nil // the derivatives are not finite
		}
		step := factor.Solve(linalg.Column(gradient))
		decrement := linalg.Cross(step, linalg.Column(gradient)).Data[0]
		status.Iterations++
		const maxHalvings, sufficientIncrease, relativeRoundingError = 50, 1e-4, 1e-13
		isImproved := false
		for i, scale := 0, 1.0; i < maxHalvings && !isImproved; i, scale = i+1, scale/2 {
			candidate := slices.Clone(parameters)
			linalg.AddScaled(candidate, scale, step.Data)
			candidateLogLik := f.evaluate(candidate)
			if candidateLogLik >= logLik+sufficientIncrease*scale*decrement-relativeRoundingError*math.Abs(logLik) {
				copy(parameters, candidate)
				logLik, isImproved = candidateLogLik, true
			}
		}
		status.Converged = decrement <= tolerance
		if !isImproved {
			f.evaluate(parameters)
			break
		}
	}
	return status, ctx.Err()
}

// factorizeMixture returns the Cholesky factorization of the first positive definite matrix in a sequence that leads
// from observed to approximate.
func factorizeMixture(observed, approximate linalg.Matrix) (linalg.Cholesky, error) {
	for _, weight := range []float64{0, 0.001, 0.01, 0.05, 0.2, 0.5} {
		mixture := linalg.New(observed.Rows, observed.Cols)
		linalg.AddScaled(mixture.Data, 1-weight, observed.Data)
		linalg.AddScaled(mixture.Data, weight, approximate.Data)
		if factor, err := linalg.NewCholesky(mixture); err == nil {
			return factor, nil
		}
	}
	return factorizeWithDamping(approximate)
}

// factorizeWithDamping returns the Cholesky factorization of the positive semidefinite information, with its diagonal
// increased if rounding error makes that necessary.
func factorizeWithDamping(information linalg.Matrix) (factor linalg.Cholesky, err error) {
	factor, err = linalg.NewCholesky(information)
	for damping := 1e-14; err != nil && damping < 1; damping *= 100 {
		damped := information.Clone()
		for i, x := range information.Diagonal() {
			damped.Set(i, i, x*(1+damping))
		}
		factor, err = linalg.NewCholesky(damped)
	}
	return factor, err
}
