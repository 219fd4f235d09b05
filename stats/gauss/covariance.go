package gauss

import (
	"context"

	"chordal/graphs"
	"chordal/stats/linalg"
)

// FitCovarianceGraph returns the maximum likelihood estimate under which Sigma is zero wherever g has no
// undirected edge. It uses iterative conditional fitting (Chaudhuri, Drton and Richardson 2007), initialized
// with start or, if that is empty, with several starts.
func FitCovarianceGraph(
	ctx context.Context, s linalg.Matrix, g *graphs.Graph, start linalg.Matrix, control Control,
) (*Estimate, error) {
	f := &conditionalFit{s: linalg.Correlation(s), b: linalg.Identity(s.Rows), omega: linalg.Identity(s.Rows)}
	if start.Rows > 0 {
		f.omega = start.Clone()
		rescale(f.omega, s, -0.5)
	}
	for v := range s.Rows {
		f.equations = append(f.equations, equation{node: v, spouses: g.Neighbours(v).Members()})
	}
	sweepCount, converged, err := f.maximize(ctx, control.withDefaults(), start.Rows == 0)
	if err != nil {
		return nil, err
	}
	rescale(f.omega, s, 0.5)
	estimate, err := newEstimate(f.omega)
	if err != nil {
		return nil, ErrNoEstimate
	}
	estimate.Sweeps, estimate.Converged = sweepCount, converged
	return estimate, nil
}

// FitCovarianceGraphDual returns Kauermann's (1996) dual estimate, which is asymptotically efficient: the
// concentration graph g fitted to the inverse of s.
func FitCovarianceGraphDual(ctx context.Context, s linalg.Matrix, g *graphs.Graph, control Control) (*Estimate, error) {
	inverse, err := Invert(s)
	if err != nil {
		return nil, err
	}
	e, err := FitConcentrationGraph(ctx, inverse, g, control)
	if err == nil {
		e.Sigma, e.K, e.LogDetK = e.K, e.Sigma, -e.LogDetK
	}
	return e, err
}
