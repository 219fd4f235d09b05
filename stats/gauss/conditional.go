package gauss

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
)

// A conditionalFit is the state of iterative conditional fitting (Drton and Richardson 2004): a system B x =
// e whose errors have the covariance matrix omega, on the correlation scale.
type conditionalFit struct {
	s, b, omega  linalg.Matrix
	omegaInverse linalg.Matrix
	equations    []equation
}

// An equation lists the free entries in one node's row of B (parents) and of omega (spouses).
type equation struct {
	node             int
	parents, spouses []int
}

// run sweeps over the equations until the maximum change is below control.Tolerance, for at most
// control.MaxSweeps sweeps.
func (f *conditionalFit) run(ctx context.Context, control Control) (sweepCount int, converged bool, err error) {
	for ; !converged && sweepCount < control.MaxSweeps; sweepCount++ {
		// Recomputing the inverse keeps the rounding errors of the updates from accumulating.
		f.omegaInverse, err = Invert(f.omega)
		if err != nil {
			return 0, false, ErrNoEstimate
		}
		change := 0.0
		for i, e := range f.equations {
			reportSweep(ctx, sweepCount, i, len(f.equations))
			equationChange, err := f.updateEquation(e)
			err = cmp.Or(err, ctx.Err())
			if err != nil {
				return 0, false, err
			}
			change = max(change, equationChange)
		}
		converged = change < control.Tolerance
	}
	return sweepCount, converged, nil
}

// updateEquation fits e with the other equations fixed, and returns the maximum change of a parameter. It regresses
// the node on its parents and on pseudo-variables: its spouses' rows of the inverse of omega without the
// node, applied to the other errors.
func (f *conditionalFit) updateEquation(e equation) (change float64, err error) {
	p, v := f.s.Rows, e.node
	// downdates to the inverse of omega without v
	addOuterProduct(f.omegaInverse, -1/f.omegaInverse.At(v, v), slices.Clone(f.omegaInverse.Col(v)))
	pseudoVariables := f.omegaInverse.Select(indices.Range(p), e.spouses)

	// Each column of regressors is a linear combination of the variables.
	regressors := linalg.New(p, len(e.parents)+len(e.spouses))
	for a, parent := range e.parents {
		regressors.Set(parent, a, 1)
	}
	copy(regressors.Data[p*len(e.parents):], linalg.Cross(f.b, pseudoVariables).Data)
	factor, err := factorize(linalg.Cross(regressors, linalg.Mul(f.s, regressors)))
	if err != nil {
		return 0, ErrNoEstimate
	}
	crossProducts := linalg.Cross(regressors, linalg.Column(f.s.Col(v)))
	coefficients := factor.Solve(crossProducts).Data
	residualVariance := f.s.At(v, v) - floats.Dot(coefficients, crossProducts.Data)
	if !(residualVariance > singularityTolerance) {
		return 0, ErrNoEstimate
	}

	for a, parent := range e.parents {
		change = max(change, math.Abs(f.b.At(v, parent)+coefficients[a]))
		f.b.Set(v, parent, -coefficients[a])
	}
	covariances, errorCoefficients := make([]float64, p), make([]float64, p)
	for a, spouse := range e.spouses {
		covariances[spouse] = coefficients[len(e.parents)+a]
		linalg.AddScaled(errorCoefficients, covariances[spouse], pseudoVariables.Col(a))
	}
	variance := residualVariance + floats.Dot(covariances, errorCoefficients)
	change = max(change, math.Abs(variance-f.omega.At(v, v)), setRowAndColumn(f.omega, v, covariances))
	f.omega.Set(v, v, variance)
	errorCoefficients[v] = -1
	addOuterProduct(f.omegaInverse, 1/residualVariance, errorCoefficients)
	return change, nil
}

// addOuterProduct adds scale x x' to m.
func addOuterProduct(m linalg.Matrix, scale float64, x []float64) {
	for j, element := range x {
		if element != 0 {
			linalg.AddScaled(m.Col(j), scale*element, x)
		}
	}
}
