// Package learn finds the structure of Bayesian networks from data: by searching
// for a high score, from tests of independence, or from pairwise information.
package learn

import (
	"context"

	"chordal/graphs"
)

// Data is a data set whose variables are numbered from 0. Its methods must be safe for concurrent use.
type Data interface {
	// Len returns the number of variables.
	Len() int
	// Total returns the number of cases.
	Total() float64
	// LogLik returns the log-likelihood of v given its parents, at the estimates.
	LogLik(v int, parents []int) float64
	// Parameters returns the number of free parameters of v given its parents.
	Parameters(v int, parents []int) float64
	// Test tests the independence of u and v given conditioningSet.
	Test(statistic Statistic, u, v int, conditioningSet []int) (Test, error)
}

// A Score is a sum with a term for each node. Larger is better.
type Score struct {
	Local func(v int, parents []int) float64
	// Equivalent means that Markov equivalent DAGs have equal scores.
	Equivalent bool

	// searchLocal, if set, replaces Local in a Search. It ranks an exact fit, where Local is undefined, above
	// all others.
	searchLocal func(v int, parents []int) float64
	// scoreAdditions, if set, returns the term of v with each variable in turn added to parents.
	scoreAdditions func(ctx context.Context, v int, parents []int) []float64
}

// ComputeTerms returns each node's term of the score of dag.
func (s Score) ComputeTerms(dag *graphs.Graph) []float64 {
	terms := make([]float64, dag.Len())
	for v := range terms {
		terms[v] = s.Local(v, dag.Parents(v).Members())
	}
	return terms
}

// NewPenalizedScore returns the log-likelihood of data minus penalty for each parameter: 1 for AIC, and half the
// logarithm of the number of cases for BIC.
func NewPenalizedScore(data Data, penalty float64) Score {
	score := Score{Equivalent: true, Local: func(v int, parents []int) float64 {
		return data.LogLik(v, parents) - penalty*data.Parameters(v, parents)
	}}
	if g, ok := data.(Gaussian); ok {
		score.searchLocal = func(v int, parents []int) float64 {
			return g.computeLogLik(v, parents, singularityTolerance) - penalty*g.Parameters(v, parents)
		}
	}
	if d, ok := data.(Discrete); ok && d.shouldUseIndicators() {
		score.scoreAdditions = d.newPenalizedBatchScorer(penalty)
	}
	return score
}
