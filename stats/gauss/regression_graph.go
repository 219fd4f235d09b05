package gauss

import (
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
)

// A Parameter of a regression graph model belongs to an edge: it is a regression coefficient for a directed one, a
// residual covariance for a bidirected one and a concentration for an undirected one. On the diagonal From equals To.
type Parameter struct {
	graphs.Edge
	Estimate float64
}

// ListBlockParameters returns the parameters of a block of the regression graph g, of which e is the estimate from
// the covariance s of n cases, and the inverse of their expected information given the parents. Different blocks'
// estimates are asymptotically independent.
func (e *AncestralEstimate) ListBlockParameters(
	s linalg.Matrix, g *graphs.Graph, block []int, n float64,
) (parameters []Parameter, covariance linalg.Matrix, err error) {
	kind, estimates := graphs.Undirected, e.Lambda
	if g.HasArrowhead(block[0]) {
		kind, estimates = graphs.Bidirected, e.Omega
	}
	for _, v := range block {
		for parent := range g.Parents(v).All() {
			parameters = append(parameters,
				Parameter{graphs.Edge{From: parent, To: v, Kind: graphs.Directed}, -e.B.At(v, parent)})
		}
	}
	for i, u := range block {
		for _, v := range block[i:] {
			if u == v || g.Has(kind, u, v) {
				parameters = append(parameters, Parameter{graphs.Edge{From: u, To: v, Kind: kind}, estimates.At(u, v)})
			}
		}
	}
	inverse, err := Invert(estimates.Select(block, block))
	if err != nil {
		return nil, covariance, err
	}
	positions := indices.Inverse(block, g.Len())
	getInverse := func(u, v int) float64 { return inverse.At(positions[u], positions[v]) }
	information := linalg.New(len(parameters), len(parameters))
	for j, b := range parameters {
		for i, a := range parameters {
			switch {
			case a.Kind != b.Kind:
			case a.Kind == graphs.Directed:
				information.Set(i, j, n*getInverse(a.To, b.To)*s.At(a.From, b.From))
			default:
				divisor := (1 + indices.OneIf(a.From == a.To)) * (1 + indices.OneIf(b.From == b.To))
				information.Set(i, j, n/float64(divisor)*(getInverse(a.From, b.From)*getInverse(a.To, b.To)+
					getInverse(a.From, b.To)*getInverse(a.To, b.From)))
			}
		}
	}
	factor, err := linalg.NewCholesky(information)
	if err != nil {
		return nil, covariance, err
	}
	return parameters, factor.Inverse(), nil
}

// ComputeBlockDeviance returns the likelihood ratio statistic of the distribution of block given the earlier nodes
// under e, the estimate of a regression graph model from the covariance s of n cases, against the saturated model.
func (e *AncestralEstimate) ComputeBlockDeviance(
	s linalg.Matrix, block, earlierNodes []int, n float64,
) (float64, error) {
	var logDets [2]float64
	for i, sigma := range []linalg.Matrix{e.Sigma, s} {
		_, residual, err := Regress(sigma, block, earlierNodes)
		if err == nil {
			logDets[i], err = LogDet(residual)
		}
		if err != nil {
			return 0, err
		}
	}
	return max(0, n*(logDets[0]-logDets[1])), nil
}
