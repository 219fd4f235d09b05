package learn

import (
	"context"
	"math"

	"chordal/stats/linalg"
)

// NewMaxLikelihoodScore returns the maximized log-likelihood, without its term in 2π, minus penalty for each node and
// each arc. An exact fit counts as one with a residual variance at the level of rounding error.
func (g Gaussian) NewMaxLikelihoodScore(penalty float64) Score {
	computeTerm := func(v int, residual float64, parentCount int) float64 {
		residual = max(residual, singularityTolerance*g.scatter.At(v, v))
		return -g.caseCount/2*(1+math.Log(residual/g.caseCount)) - penalty*float64(parentCount+1)
	}
	return Score{
		Equivalent: true,
		Local: func(v int, parents []int) float64 {
			residual, _, _ := g.computeResidualProducts(v, v, parents)
			return computeTerm(v, residual, len(parents))
		},
		scoreAdditions: func(_ context.Context, v int, parents []int) []float64 {
			squares, products := g.computeAllResidualProducts(v, parents)
			terms := make([]float64, g.Len())
			for u := range terms {
				residual := squares[v]
				if squares[u] > singularityTolerance*g.scatter.At(u, u) {
					residual -= products[u] * products[u] / squares[u]
				}
				terms[u] = computeTerm(v, residual, len(parents)+1)
			}
			return terms
		},
	}
}

// computeAllResidualProducts returns each variable's sum of squares, and its sum of products with v, after regression
// on regressors.
func (g Gaussian) computeAllResidualProducts(v int, regressors []int) (squares, products []float64) {
	var factors [][]float64 // the columns of a partial Cholesky factor
	computeResidualColumn := func(w int) []float64 {
		column := append([]float64{}, g.scatter.Col(w)...)
		for _, factor := range factors {
			linalg.AddScaled(column, -factor[w], factor)
		}
		return column
	}
	squares = g.scatter.Diagonal()
	for _, w := range regressors {
		if squares[w] <= singularityTolerance*g.scatter.At(w, w) {
			continue
		}
		factor, scale := computeResidualColumn(w), 1/math.Sqrt(squares[w])
		for u := range factor {
			factor[u] *= scale
			squares[u] -= factor[u] * factor[u]
		}
		factors = append(factors, factor)
	}
	return squares, computeResidualColumn(v)
}

// FitEquation returns the maximum likelihood estimates of the regression of v on parents: the error variance, the
// intercept given the means of the variables, and then the coefficients.
func (g Gaussian) FitEquation(v int, parents []int, means []float64) ([]float64, error) {
	residual, _, _ := g.computeResidualProducts(v, v, parents)
	estimates := []float64{residual / g.caseCount, means[v]}
	if len(parents) == 0 {
		return estimates, nil
	}
	factor, err := linalg.NewCholesky(g.scatter.Select(parents, parents))
	if err != nil {
		return nil, err
	}
	coefficients := factor.Solve(g.scatter.Select(parents, []int{v})).Data
	for i, parent := range parents {
		estimates[1] -= coefficients[i] * means[parent]
	}
	return append(estimates, coefficients...), nil
}
