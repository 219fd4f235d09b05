package gauss

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
)

// rankVariables returns the rank of each variable of the correlation matrix r, in decreasing order of its sum of
// squared correlations. An iteration that follows the ranks does not depend on the order of the variables.
func rankVariables(r linalg.Matrix) []int {
	order, sums, ranks := indices.Range(r.Rows), make([]float64, r.Rows), make([]int, r.Rows)
	for v := range sums {
		sums[v] = floats.Dot(r.Col(v), r.Col(v))
	}
	slices.SortStableFunc(order, func(u, v int) int { return cmp.Compare(sums[v], sums[u]) })
	for rank, v := range order {
		ranks[v] = rank
	}
	return ranks
}

// maximize runs f from its current state. The likelihood may have several local maxima if the model fits badly or there
// are few cases, so with allowsRestarts it then runs from further starts, and leaves the best result in f. The starts
// are a fixed pseudo-random sequence, and there are fewer for a larger model.
func (f *conditionalFit) maximize(
	ctx context.Context, control Control, allowsRestarts bool,
) (sweepCount int, converged bool, err error) {
	const (
		minRestarts, maxRestarts      = 8, 40      // those beyond the minimum run only if the results differ
		restartBudget                 = 40_000     // the number of restarts times the cube of the number of variables
		minImprovement, minSeparation = 1e-7, 1e-3 // of the log-likelihood of one case
	)
	ranks := rankVariables(f.s)
	compareRanks := func(u, v int) int { return ranks[u] - ranks[v] }
	slices.SortFunc(f.equations, func(a, b equation) int { return compareRanks(a.node, b.node) })
	hasSpouses := false
	for _, e := range f.equations {
		slices.SortFunc(e.spouses, compareRanks)
		hasSpouses = hasSpouses || len(e.spouses) > 0
	}
	sweepCount, converged, err = f.run(ctx, control)
	if errors.Is(err, ErrNoEstimate) && isPositiveDefinite(f.s) {
		err = ErrSolverFailed // the likelihood is bounded
	}
	p := f.s.Rows
	restartCount := min(maxRestarts, restartBudget/max(1, p*p*p))
	if err != nil || !allowsRestarts || !hasSpouses || restartCount == 0 || f.isCloseFit() {
		return sweepCount, converged, err
	}
	generator, maxLogLik := rand.New(rand.NewPCG(1, 1)), f.computeLogLik()
	screeningControl := Control{Tolerance: max(control.Tolerance, 1e-3), MaxSweeps: min(control.MaxSweeps, 50)}
	var bestCandidate *conditionalFit
	firstLogLik, hasOtherMaximum := maxLogLik, false
	for i := 0; i < restartCount && (hasOtherMaximum || i < minRestarts); i++ {
		candidate := f.newRandomStart(generator)
		if _, _, err := candidate.run(ctx, screeningControl); err != nil {
			continue
		}
		logLik := candidate.computeLogLik()
		hasOtherMaximum = hasOtherMaximum || math.Abs(logLik-firstLogLik) > minSeparation
		if logLik > maxLogLik+minImprovement {
			bestCandidate, maxLogLik = candidate, logLik
		}
	}
	if bestCandidate != nil {
		if candidateSweepCount, candidateConverged, err := bestCandidate.run(ctx, control); err == nil {
			*f, sweepCount, converged = *bestCandidate, candidateSweepCount, candidateConverged
		}
	}
	return sweepCount, converged, ctx.Err()
}

// selectErrorCovariances returns the sample and the fitted covariance matrix of the errors of f's equations.
func (f *conditionalFit) selectErrorCovariances() (sample, fitted linalg.Matrix) {
	nodes := make([]int, len(f.equations))
	for i, e := range f.equations {
		nodes[i] = e.node
	}
	return linalg.MulTransposed(linalg.Mul(f.b, f.s), f.b).Select(nodes, nodes), f.omega.Select(nodes, nodes)
}

// computeLogLik returns the log-likelihood of one case under f's equations, up to a constant.
func (f *conditionalFit) computeLogLik() float64 {
	sample, fitted := f.selectErrorCovariances()
	e, err := newEstimate(fitted)
	if err != nil {
		return math.Inf(-1)
	}
	return e.LogLikelihood(sample, 1)
}

// isCloseFit reports whether the fitted covariance matrix of the errors is below 1.5 times the sample's, well inside
// the region below twice the sample's where the likelihood is concave.
func (f *conditionalFit) isCloseFit() bool {
	sample, fitted := f.selectErrorCovariances()
	floats.AddScaled(sample.Data, -1/1.5, fitted.Data)
	return isPositiveDefinite(sample)
}

// newRandomStart returns a fit of the same equations with random correlations between spouses.
func (f *conditionalFit) newRandomStart(generator *rand.Rand) *conditionalFit {
	omega := linalg.Identity(f.s.Rows)
	for _, e := range f.equations {
		for _, spouse := range e.spouses {
			correlation := 2*generator.Float64() - 1
			omega.Set(e.node, spouse, correlation)
			omega.Set(spouse, e.node, correlation)
		}
	}
	for !isPositiveDefinite(scaleOffDiagonal(omega, 1.05)) {
		omega = scaleOffDiagonal(omega, 0.9)
	}
	equations := slices.Clone(f.equations)
	generator.Shuffle(len(equations), func(i, j int) { equations[i], equations[j] = equations[j], equations[i] })
	return &conditionalFit{s: f.s, b: linalg.Identity(f.s.Rows), omega: omega, equations: equations}
}
