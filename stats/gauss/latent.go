package gauss

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
	"chordal/stats/linalg"
)

// A LatentEstimate is a fitted DAG whose last node is not observed.
type LatentEstimate struct {
	*DAGEstimate
	Observed *Estimate // the marginal estimate of the observed nodes
}

// FitLatentDAG fits g, which has one node more than s, by the EM algorithm (Kiiveri 1987). The likelihood may
// have several maxima, so it starts from each of up to five neighbours of the latent node. That node is
// scaled to variance 1 or, if unitResidual, to residual variance 1, and to a positive covariance with its
// first neighbour.
func FitLatentDAG(
	ctx context.Context, s linalg.Matrix, g *graphs.Graph, unitResidual bool, control Control,
) (*LatentEstimate, error) {
	const maxStarts = 5
	latentNode, r := s.Rows, linalg.Correlation(s)
	neighbours := g.AdjacentNodes(latentNode).Members()
	if len(neighbours) == 0 {
		neighbours = []int{0}
	}
	var bestFit *LatentEstimate
	var startErr error
	ranks := rankVariables(r)
	proxies := slices.SortedFunc(slices.Values(neighbours), func(u, v int) int { return ranks[u] - ranks[v] })
	for _, proxy := range proxies[:min(maxStarts, len(proxies))] {
		fit, err := runEM(ctx, r, g, proxy, control.withDefaults())
		if err != nil {
			startErr = err
			continue
		}
		if bestFit == nil || fit.Observed.LogLikelihood(r, 1) > bestFit.Observed.LogLikelihood(r, 1)+1e-9 {
			bestFit = fit
		}
	}
	if bestFit == nil || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), startErr)
	}
	variance := bestFit.Sigma.At(latentNode, latentNode)
	if unitResidual {
		variance = bestFit.Variances[latentNode]
	}
	scales := append(s.Diagonal(), 1/variance)
	for v, scale := range scales {
		scales[v] = math.Sqrt(scale)
	}
	scales[latentNode] = math.Copysign(scales[latentNode], bestFit.Sigma.At(latentNode, neighbours[0]))
	fit, err := runMStep(bestFit.Sigma.ScaleColumns(scales).Transpose().ScaleColumns(scales), g)
	if err == nil {
		fit.Observed.Sweeps, fit.Observed.Converged = bestFit.Observed.Sweeps, bestFit.Observed.Converged
	}
	return fit, err
}

// runEM runs the EM algorithm with the latent node initialized as the variable proxy plus noise. It stops
// when no observed covariance changes by control.Tolerance, or after control.MaxSweeps iterations.
func runEM(ctx context.Context, s linalg.Matrix, g *graphs.Graph, proxy int, control Control) (*LatentEstimate, error) {
	const proxyCorrelation = 0.8
	weights := linalg.New(1, s.Rows)
	weights.Set(0, proxy, proxyCorrelation)
	fit, err := runMStep(computeExpectedCovariance(s, weights, 1-proxyCorrelation*proxyCorrelation), g)
	if err != nil {
		return nil, err
	}
	for sweep, converged := 1, false; !converged && sweep <= control.MaxSweeps; sweep++ {
		progress.Report(ctx, "steps of the fit", sweep, 0)
		previousSigma := fit.Observed.Sigma.Data
		weights, residual, err := Regress(fit.Sigma, []int{s.Rows}, indices.Range(s.Rows))
		if err == nil {
			fit, err = runMStep(computeExpectedCovariance(s, weights, residual.At(0, 0)), g)
		}
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return nil, err
		}
		converged = floats.Distance(fit.Observed.Sigma.Data, previousSigma, math.Inf(1)) < control.Tolerance
		fit.Observed.Sweeps, fit.Observed.Converged = sweep, converged
	}
	return fit, nil
}

// computeExpectedCovariance returns s extended by one variable: the sum of the others times weights, plus an
// independent error with the variance noiseVariance.
func computeExpectedCovariance(s, weights linalg.Matrix, noiseVariance float64) linalg.Matrix {
	observed, fullCovariance := indices.Range(s.Rows), linalg.New(s.Rows+1, s.Rows+1)
	crossCovariance := linalg.Mul(weights, s).Data
	fullCovariance.SetSubmatrix(observed, observed, s)
	fullCovariance.Set(s.Rows, s.Rows, noiseVariance+floats.Dot(crossCovariance, weights.Data))
	setRowAndColumn(fullCovariance, s.Rows, slices.Concat(crossCovariance, []float64{0}))
	return fullCovariance
}

func runMStep(fullCovariance linalg.Matrix, g *graphs.Graph) (*LatentEstimate, error) {
	fit, err := FitDAG(fullCovariance, g)
	if err != nil {
		return nil, err
	}
	observed, err := newEstimate(fit.Sigma.LeadingSubmatrix(fullCovariance.Rows-1, fullCovariance.Rows-1))
	return &LatentEstimate{DAGEstimate: fit, Observed: observed}, err
}
