package gauss

import (
	"context"
	"math"

	"chordal/graphs"
	"chordal/stats/linalg"
)

// An AncestralEstimate is a fitted system B x = e. The errors of the nodes without arrowheads have the
// concentration matrix Lambda, and the others the covariance matrix Omega. Each matrix is indexed by all the
// nodes, and padded with zeros.
type AncestralEstimate struct {
	*Estimate
	B, Lambda, Omega linalg.Matrix
}

// FitAncestralGraph fits g to the covariance matrix s: the undirected edges as a concentration graph, and the
// directed and bidirected edges by iterative conditional fitting. No endpoint of an undirected edge may have
// an arrowhead, and the directed edges must be acyclic.
func FitAncestralGraph(
	ctx context.Context, s linalg.Matrix, g *graphs.Graph, control Control,
) (*AncestralEstimate, error) {
	p := s.Rows
	f := &conditionalFit{s: linalg.Correlation(s), b: linalg.Identity(p), omega: linalg.Identity(p)}
	var undirectedNodes, arrowheadNodes []int
	for v := range p {
		if g.Spouses(v).IsEmpty() && g.Parents(v).IsEmpty() {
			undirectedNodes = append(undirectedNodes, v)
		} else {
			arrowheadNodes = append(arrowheadNodes, v)
			f.equations = append(f.equations, equation{v, g.Parents(v).Members(), g.Spouses(v).Members()})
		}
	}
	sweepCount, converged, err := f.maximize(ctx, control.withDefaults(), true)
	if err != nil {
		return nil, err
	}
	undirectedFit, err := FitConcentrationGraph(ctx, s.Select(undirectedNodes, undirectedNodes),
		g.Subgraph(undirectedNodes), control)
	if err != nil {
		return nil, err
	}

	fit := &AncestralEstimate{B: f.b, Lambda: linalg.New(p, p), Omega: linalg.New(p, p)}
	for j := range p {
		for i := range p {
			fit.B.Col(j)[i] *= math.Sqrt(s.At(i, i) / s.At(j, j))
		}
	}
	rescale(f.omega, s, 0.5)
	fit.Omega.SetSubmatrix(arrowheadNodes, arrowheadNodes, f.omega.Select(arrowheadNodes, arrowheadNodes))
	fit.Lambda.SetSubmatrix(undirectedNodes, undirectedNodes, undirectedFit.K)
	errorCovariance := fit.Omega.Clone()
	errorCovariance.SetSubmatrix(undirectedNodes, undirectedNodes, undirectedFit.Sigma)
	inverse, err := linalg.Inverse(fit.B, 0)
	if err != nil {
		return nil, err
	}
	sigma := linalg.MulTransposed(linalg.Mul(inverse, errorCovariance), inverse)
	symmetrize(sigma)
	fit.Estimate, err = newEstimate(sigma)
	if err != nil {
		return nil, ErrNoEstimate
	}
	fit.Sweeps, fit.Converged = max(sweepCount, undirectedFit.Sweeps), converged && undirectedFit.Converged
	return fit, nil
}
