package gauss

import (
	"chordal/graphs"
	"chordal/stats/linalg"
)

// A DAGEstimate is a fitted system of recursive regressions, A x = e.
type DAGEstimate struct {
	*Estimate
	A         linalg.Matrix // row v has 1 at v, and minus the coefficients of v's parents
	Variances []float64     // of the errors e
}

// FitDAG fits the DAG g to the covariance matrix s by regressing each node on its parents.
func FitDAG(s linalg.Matrix, g *graphs.Graph) (*DAGEstimate, error) {
	order, err := g.TopologicalOrder()
	if err != nil {
		return nil, err
	}
	p := s.Rows
	fit := &DAGEstimate{A: linalg.Identity(p), Variances: make([]float64, p)}
	sigma := linalg.New(p, p)
	column := make([]float64, p)
	for _, v := range order {
		r := regression{regressors: g.Parents(v).Members()}
		if err := r.solve(s, s.Col(v)); err != nil {
			return nil, err
		}
		r.predict(column, sigma)
		for a, parent := range r.regressors {
			fit.A.Set(v, parent, -r.coefficients[a])
		}
		fit.Variances[v] = r.computeResidualVariance(s.Col(v), v)
		sigma.Set(v, v, fit.Variances[v]+r.computeExplainedVariance(column))
		setRowAndColumn(sigma, v, column)
	}
	fit.Estimate, err = newEstimate(sigma)
	if err != nil {
		return nil, ErrNoEstimate
	}
	return fit, nil
}
