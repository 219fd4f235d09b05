// Package sem simulates recursive structural equation models, and tests their local implications against data.
package sem

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/causal"
	"chordal/stats/linalg"
	"chordal/stats/rng"
)

// An Edge is a directed or bidirected edge with its path coefficient.
type Edge struct {
	graphs.Edge
	Coefficient float64
}

// A Model is a DAG with a coefficient for each edge.
type Model struct {
	dag          *graphs.Graph
	coefficients linalg.Matrix // element (u, v) is the coefficient of u in the equation of v
	order        []int         // the roots, then the other nodes in topological order
}

// NewModel returns the model of n variables with edges, whose directed edges must be acyclic. Each bidirected edge
// becomes a further variable, a common cause whose two coefficients have the edge's coefficient as their product.
func NewModel(n int, edges []Edge) Model {
	size := n
	for _, e := range edges {
		if e.Kind == graphs.Bidirected {
			size++
		}
	}
	m := Model{dag: graphs.New(size), coefficients: linalg.New(size, size), order: indices.Range(size)}
	addEdge := func(from, to int, coefficient float64) {
		m.dag.Add(graphs.Directed, from, to)
		m.coefficients.Set(from, to, coefficient)
	}
	cause := n
	for _, e := range edges {
		if e.Kind == graphs.Directed {
			addEdge(e.From, e.To, e.Coefficient)
			continue
		}
		root := math.Sqrt(math.Abs(e.Coefficient))
		addEdge(cause, e.From, root)
		addEdge(cause, e.To, math.Copysign(root, e.Coefficient))
		cause++
	}
	numbers := causal.NumberTopologically(m.dag)
	for v := range numbers {
		if m.dag.Parents(v).IsEmpty() {
			numbers[v] = 0
		}
	}
	slices.SortStableFunc(m.order, func(u, v int) int { return cmp.Compare(numbers[u], numbers[v]) })
	return m
}

// ComputeCovariance returns the covariance matrix of the linear model in which every residual has residualVariance. If
// isStandardized, each residual variance is instead the one that gives its variable variance 1, even if it is negative.
func (m Model) ComputeCovariance(residualVariance float64, isStandardized bool) linalg.Matrix {
	cov := linalg.New(len(m.order), len(m.order))
	for _, v := range m.order {
		column, variance := cov.Col(v), residualVariance
		for parent := range m.dag.Parents(v).All() {
			linalg.AddScaled(column, m.coefficients.At(parent, v), cov.Col(parent))
		}
		for parent := range m.dag.Parents(v).All() {
			variance += m.coefficients.At(parent, v) * column[parent]
		}
		if isStandardized {
			variance = 1
		}
		column[v] = variance
		for u, covariance := range column {
			cov.Set(v, u, covariance)
		}
	}
	return cov
}

// ErrNegativeVariance reports standardized coefficients that no distribution has.
var ErrNegativeVariance = errors.New("the path coefficients are too large for variables of variance 1; " +
	"use smaller ones, or standardized = FALSE")

// IsSemidefinite reports whether the symmetric matrix cov has no negative eigenvalue, up to rounding.
func IsSemidefinite(cov linalg.Matrix) bool {
	shifted := cov.Clone()
	for v, variance := range cov.Diagonal() {
		shifted.Set(v, v, variance+1e-8*max(variance, 1))
	}
	_, err := linalg.NewCholesky(shifted)
	return err == nil
}

// DrawLogistic returns rowCount cases of variables that are -1 or 1. The log odds of 1 are intercept plus the linear
// combination of the parents.
func (m Model) DrawLogistic(
	ctx context.Context, generator *rng.Generator, rowCount int, intercept float64,
) (linalg.Matrix, error) {
	cases := linalg.New(rowCount, len(m.order))
	for _, v := range m.order {
		if ctx.Err() != nil {
			break
		}
		column := cases.Col(v)
		for parent := range m.dag.Parents(v).All() {
			linalg.AddScaled(column, m.coefficients.At(parent, v), cases.Col(parent))
		}
		for i, logOdds := range column {
			column[i] = 2*generator.Binomial(1, 1/(1+math.Exp(-logOdds-intercept))) - 1
		}
	}
	return cases, ctx.Err()
}
