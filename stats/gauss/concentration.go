package gauss

import (
	"context"

	"chordal/graphs"
	"chordal/stats/linalg"
)

// FitConcentrationGraph returns the maximum likelihood estimate, for the covariance matrix s, under which K
// is zero wherever the undirected graph g has no edge.
//
// It fits each prime component separately (Lauritzen 1996, section 5.3), so a decomposable model needs no
// iteration.
func FitConcentrationGraph(ctx context.Context, s linalg.Matrix, g *graphs.Graph, control Control) (*Estimate, error) {
	p, tree := s.Rows, g.PrimeComponents()
	if len(tree.Cliques) == 1 {
		return fitPrimeComponent(ctx, s, g, control.withDefaults())
	}
	estimate := &Estimate{Sigma: linalg.New(p, p), K: linalg.New(p, p), Converged: true}
	var previousNodes []int
	for c, nodes := range tree.Cliques {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		componentFit, err := fitPrimeComponent(ctx, s.Select(nodes, nodes), g.Subgraph(nodes), control.withDefaults())
		if err != nil {
			return nil, err
		}
		separator := tree.Separators[c]
		separatorFit, err := newEstimate(s.Select(separator, separator))
		if err != nil {
			return nil, ErrNoEstimate
		}
		addBlock(estimate.K, nodes, componentFit.K, 1)
		addBlock(estimate.K, separator, separatorFit.K, -1)
		estimate.LogDetK += componentFit.LogDetK - separatorFit.LogDetK
		estimate.Sweeps = max(estimate.Sweeps, componentFit.Sweeps)
		estimate.MaxChange = max(estimate.MaxChange, componentFit.MaxChange)
		estimate.Converged = estimate.Converged && componentFit.Converged
		previousNodes = extendCovariance(estimate.Sigma, previousNodes, nodes, separator, componentFit.Sigma,
			separatorFit.K)
	}
	return estimate, nil
}

// extendCovariance extends sigma from previousNodes to nodes, a component with the covariance matrix block whose new
// nodes are independent of previousNodes given separator. It returns previousNodes with the new nodes
// appended.
func extendCovariance(
	sigma linalg.Matrix, previousNodes, nodes, separator []int, block, separatorInverse linalg.Matrix,
) []int {
	sigma.SetSubmatrix(nodes, nodes, block)
	inComponent := graphs.NewSet(sigma.Rows, nodes...)
	newNodes := inComponent.Difference(graphs.NewSet(sigma.Rows, separator...)).Members()
	if len(separator) > 0 {
		crossCovariance := linalg.Mul(sigma.Select(previousNodes, separator),
			linalg.Mul(separatorInverse, sigma.Select(separator, newNodes)))
		for b, j := range newNodes {
			for a, i := range previousNodes {
				if !inComponent.Has(i) {
					sigma.Set(i, j, crossCovariance.At(a, b))
					sigma.Set(j, i, crossCovariance.At(a, b))
				}
			}
		}
	}
	return append(previousNodes, newNodes...)
}
