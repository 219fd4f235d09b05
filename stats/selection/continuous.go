package selection

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"chordal/graphs"
	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/mixed"
	"chordal/stats/nulldist"
)

// FitDiagnostics records the failed fits of a family with continuous variables. If the family's pointer to it is
// nil, a model that has no estimate is an error.
type FitDiagnostics struct {
	Unconverged atomic.Bool
	NoEstimate  atomic.Bool // the score of such a model is NaN
}

func (t *FitDiagnostics) record(result float64, converged bool, err error) (float64, error) {
	switch {
	case t == nil:
	case errors.Is(err, gauss.ErrSingular) || errors.Is(err, gauss.ErrNoEstimate):
		t.NoEstimate.Store(true)
		return math.NaN(), nil
	case err == nil && !converged:
		t.Unconverged.Store(true)
	}
	return result, err
}

// Gaussian is the Family of concentration graphs. A class represents its dependence graph.
type Gaussian struct {
	Sample      *gauss.Sample
	Diagnostics *FitDiagnostics
}

// Len implements Family.
func (f Gaussian) Len() int { return f.Sample.S.Rows }

// Fit implements Family.
func (f Gaussian) Fit(ctx context.Context, class hypergraph.Class) (Score, error) {
	variables := class.Variables()
	p := len(variables)
	var g *graphs.Graph
	edgeCount := p * (p - 1) / 2
	if len(class) > 1 {
		g = graphs.FromSets(p, class.Renumber(variables))
		edgeCount = g.CountEdges(graphs.Undirected)
	}
	logLik, err := f.Diagnostics.record(f.Sample.LogLik(ctx, variables, g))
	return Score{logLik, float64(p + edgeCount)}, err
}

// Independence implements Family.
func (f Gaussian) Independence(u, v int, conditioningSet []int) (Test, error) {
	deviance, err := f.Sample.Deviance(u, v, conditioningSet)
	deviance, err = f.Diagnostics.record(deviance, true, err)
	return newRegressionTest(deviance, f.describeRegression(float64(len(conditioningSet)))), err
}

// describeRegression returns the null distribution of the deviance for one edge given regressorCount variables.
func (f Gaussian) describeRegression(regressorCount float64) nulldist.Regression {
	return nulldist.Regression{CaseCount: f.Sample.N, ResidualDF: max(1, f.Sample.N-regressorCount-2), DF: 1}
}

// newRegressionTest returns the test of deviance, whose exact distribution is null.
func newRegressionTest(deviance float64, null nulldist.Regression) Test {
	// The deviance is about CaseCount / ResidualDF times chi-squared. Up to this inflation, in standard deviations,
	// the level is below nulldist.MaxLevel.
	const maxShift = 0.15
	test := Test{Statistic: deviance, DF: null.DF}
	if (null.CaseCount/null.ResidualDF-1)*math.Sqrt(null.DF/2) <= maxShift {
		return test
	}
	return test.withNull(func(float64) nulldist.Distribution { return null })
}

func (f Gaussian) splitClique(u, v int, conditioningSet []int) {
	f.Sample.SplitClique(u, v, conditioningSet)
}

// ConditionalGaussian is the Mixed family of homogeneous interaction models.
type ConditionalGaussian struct {
	Data        *mixed.Data
	Diagnostics *FitDiagnostics
}

// Len implements Family.
func (f ConditionalGaussian) Len() int { return f.Data.Len() }

// Discrete implements Mixed.
func (f ConditionalGaussian) Discrete() []int { return f.Data.Discrete() }

// Fit implements Family.
func (f ConditionalGaussian) Fit(ctx context.Context, class hypergraph.Class) (Score, error) {
	fit, err := f.Data.Fit(ctx, class)
	logLik, err := f.Diagnostics.record(fit.LogLik, fit.Converged, err)
	return Score{logLik, f.Data.Dimensions(class).Total()}, err
}

// Independence implements Family. Empty cells contribute no degrees of freedom. The test of two factors given
// a continuous variable has no closed form, and is an error: Model.Test compares two fits instead.
func (f ConditionalGaussian) Independence(u, v int, conditioningSet []int) (Test, error) {
	factorCount := len(f.Discrete())
	switch {
	case max(u, v) >= factorCount:
		deviance, df, err := f.Data.RegressionTest(max(u, v), min(u, v), conditioningSet)
		deviance, err = f.Diagnostics.record(deviance, true, err)
		null := f.describeRegression(append([]int{min(u, v)}, conditioningSet...), df)
		return newRegressionTest(deviance, null), err
	case len(conditioningSet) > 0 && slices.Max(conditioningSet) >= factorCount:
		return Test{}, errors.New("the test of two factors given a continuous variable has no closed form")
	}
	return LogLinear{Counts: f.Data.Counts}.Independence(u, v, conditioningSet)
}

// countCoefficients returns the number of coefficients of a regression on regressors: an intercept for each
// non-empty cell of the factors, and a slope for each continuous variable.
func (f ConditionalGaussian) countCoefficients(regressors []int) float64 {
	factors := f.selectFactors(regressors)
	cellCount := 1
	if len(factors) > 0 {
		cellCount = f.Data.Counts.Summary(factors).PositiveCount
	}
	return float64(cellCount + len(regressors) - len(factors))
}

func (f ConditionalGaussian) selectFactors(vars []int) []int {
	factorCount := len(f.Data.Counts.Dims())
	return slices.DeleteFunc(slices.Clone(vars), func(v int) bool { return v >= factorCount })
}

// describeRegression returns the null distribution of the deviance for dropping df coefficients from a regression
// on regressors.
func (f ConditionalGaussian) describeRegression(regressors []int, df float64) nulldist.Regression {
	n := f.Data.Counts.Total()
	return nulldist.Regression{CaseCount: n, ResidualDF: max(1, n-f.countCoefficients(regressors)), DF: df}
}
