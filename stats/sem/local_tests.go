package sem

import (
	"context"
	"errors"
	"math"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/parallel"
	"chordal/stats/describe"
	"chordal/stats/dist"
	"chordal/stats/gauss"
	"chordal/stats/hypothesis"
	"chordal/stats/linalg"
	"chordal/stats/quantile"
	"chordal/stats/rng"
)

// ErrTooFewCases reports a test without degrees of freedom.
var ErrTooFewCases = errors.New("there are too few observations for the number of variables in the test")

// A Statement is a conditional independence of X and Y given Z, as indexes of columns.
type Statement struct{ X, Y, Z []int }

func (s Statement) isUnivariate() bool { return len(s.X) == 1 && len(s.Y) == 1 }

// ComputeCorrelation returns the partial correlation of s in the covariance matrix cov. If X or Y has several columns,
// it is the root mean square of the partial canonical correlations.
func (s Statement) ComputeCorrelation(cov linalg.Matrix) (float64, error) {
	if s.isUnivariate() {
		return gauss.PartialCorrelation(cov, slices.Concat(s.X, s.Y, s.Z))
	}
	partial := cov.Select(slices.Concat(s.X, s.Y), slices.Concat(s.X, s.Y))
	if len(s.Z) > 0 {
		var err error
		if _, partial, err = gauss.Regress(cov, slices.Concat(s.X, s.Y), s.Z); err != nil {
			return 0, err
		}
	}
	columns := indices.Range(partial.Cols)
	x, y := columns[:len(s.X)], columns[len(s.X):]
	xFactor, xErr := linalg.NewCholesky(partial.Select(x, x))
	yFactor, yErr := linalg.NewCholesky(partial.Select(y, y))
	if xErr != nil || yErr != nil {
		return 0, errors.New("the variables of the test are linearly dependent")
	}
	trace := 0.0
	for _, element := range linalg.Mul(xFactor.Solve(partial.Select(x, y)),
		yFactor.Solve(partial.Select(y, x))).Diagonal() {
		trace += element
	}
	return math.Sqrt(max(0, trace) / float64(min(len(x), len(y)))), nil
}

// Options are the settings of a local test.
type Options struct {
	ConfidenceLevel float64
	// Tolerance is the largest absolute correlation or tetrad under the null hypothesis.
	Tolerance float64
}

// testNormal tests the normally distributed estimate against the interval from -bound to bound.
func (o Options) testNormal(estimate, standardError, bound float64) hypothesis.Result {
	normal := dist.Normal{Mean: 0, SD: standardError}
	halfWidth := normal.Quantile((1+o.ConfidenceLevel)/2, dist.Lower)
	return hypothesis.Result{
		Estimate: estimate, StandardError: standardError, Lower: estimate - halfWidth, Upper: estimate + halfWidth,
		P: normal.Prob(bound-math.Abs(estimate), dist.Lower) + normal.Prob(-bound-math.Abs(estimate), dist.Lower),
	}
}

// TestCorrelation tests s in the covariance matrix cov of n cases: by Fisher's z transformation if X and Y are single
// columns, and otherwise by Pillai's trace.
func (o Options) TestCorrelation(s Statement, cov linalg.Matrix, n float64) (hypothesis.Result, error) {
	r, err := s.ComputeCorrelation(cov)
	switch n -= float64(len(s.Z)); {
	case n <= float64(len(s.X)+len(s.Y)+1):
		return hypothesis.Result{}, ErrTooFewCases
	case err != nil:
		return hypothesis.Result{}, err
	case !s.isUnivariate():
		return o.testTrace(r, float64(len(s.X)), float64(len(s.Y)), n), nil
	}
	return o.testFisherZ(r, n), nil
}

func (o Options) testFisherZ(r, n float64) hypothesis.Result {
	result := o.testNormal(math.Atanh(r), 1/math.Sqrt(n-3), math.Atanh(o.Tolerance))
	return hypothesis.Result{Estimate: r, P: result.P, Lower: math.Tanh(result.Lower), Upper: math.Tanh(result.Upper)}
}

// TestResiduals is TestCorrelation, except that it applies Pearson's test to the residuals of single columns X and Y.
func (o Options) TestResiduals(s Statement, cov linalg.Matrix, n float64) (hypothesis.Result, error) {
	result, err := o.TestCorrelation(s, cov, n)
	if err != nil || !s.isUnivariate() {
		return result, err
	}
	result = o.testFisherZ(result.Estimate, n)
	if o.Tolerance == 0 {
		_, _, logP := gauss.TestPartialCorrelation(result.Estimate, 0, n)
		result.P = math.Exp(logP)
	}
	return result, nil
}

// testTrace tests r, the root mean square canonical correlation of p and q variables in n cases, by the F approximation
// to Pillai's trace. The interval inverts the noncentral F distribution.
func (o Options) testTrace(r, p, q, n float64) hypothesis.Result {
	rank := min(p, q)
	df1, df2 := p*q, rank*(n-1-p-q+rank)
	r = min(r, 1-1e-12)
	statistic := df2 / df1 * r * r / (1 - r*r)
	computeUpperTail := func(rho float64) float64 {
		f := dist.F{DF1: df1, DF2: df2, Noncentrality: (df1 + df2 + 1) * rho * rho / (1 - rho*rho)}
		return f.Prob(statistic, dist.NewTail(false, false))
	}
	findLimit := func(tailProbability float64) float64 {
		low, high := 0.0, 1.0
		for range 30 {
			middle := (low + high) / 2
			if computeUpperTail(middle) < tailProbability {
				low = middle
			} else {
				high = middle
			}
		}
		return low
	}
	return hypothesis.Result{
		Estimate: r, P: computeUpperTail(o.Tolerance),
		Lower: findLimit((1 - o.ConfidenceLevel) / 2), Upper: findLimit((1 + o.ConfidenceLevel) / 2),
	}
}

// ComputeTetrad returns r(0, 1) r(2, 3) - r(0, 2) r(1, 3) for the correlations r of the 4 by 4 covariance matrix cov.
func ComputeTetrad(cov linalg.Matrix) float64 {
	r := linalg.Correlation(cov)
	return r.At(0, 1)*r.At(2, 3) - r.At(0, 2)*r.At(1, 3)
}

// TestTetrad tests ComputeTetrad(cov) for n cases, with the standard error of Wishart (1928).
func (o Options) TestTetrad(cov linalg.Matrix, n float64) (hypothesis.Result, error) {
	if n <= 4 {
		return hypothesis.Result{}, ErrTooFewCases
	}
	r := linalg.Correlation(cov)
	logDet, err := gauss.LogDet(r)
	minors := (1 - r.At(0, 3)*r.At(0, 3)) * (1 - r.At(1, 2)*r.At(1, 2))
	return o.testNormal(ComputeTetrad(cov), math.Sqrt((minors*(n+1)/(n-1)-math.Exp(logDet))/(n-2)), o.Tolerance), err
}

// TestStrata sums Pearson's statistics for the independence of the categories x and y within each stratum, omitting
// empty rows and columns. Estimate and its interval are means of each stratum's root mean square error of
// approximation.
func (o Options) TestStrata(x, y, strata []int32) (result hypothesis.Result) {
	var rowsByStratum [][]int
	for row, stratum := range strata {
		for int(stratum) >= len(rowsByStratum) {
			rowsByStratum = append(rowsByStratum, nil)
		}
		rowsByStratum[stratum] = append(rowsByStratum[stratum], row)
	}
	stratumCount := 0.0
	for _, rows := range rowsByStratum {
		table := crossTabulate(indices.Pick(x, rows), indices.Pick(y, rows))
		if table.Rows < 2 || table.Cols < 2 {
			continue
		}
		fit, n := hypothesis.IndependenceTest(table, false), float64(len(rows))
		computeError := func(statistic float64) float64 { return math.Sqrt(max(0, statistic/fit.DF-1) / (n - 1)) }
		distribution := dist.ChiSquared{DF: fit.DF, Noncentrality: fit.Statistic}
		result.Statistic, result.DF, stratumCount = result.Statistic+fit.Statistic, result.DF+fit.DF, stratumCount+1
		result.Estimate += computeError(fit.Statistic)
		result.Lower += computeError(distribution.Quantile((1-o.ConfidenceLevel)/2, dist.Lower))
		result.Upper += computeError(distribution.Quantile((1+o.ConfidenceLevel)/2, dist.Lower))
	}
	if result.DF == 0 {
		return hypothesis.Result{P: 1}
	}
	result.Estimate = result.Estimate / stratumCount
	result.Lower = result.Lower / stratumCount
	result.Upper = result.Upper / stratumCount
	result.P = dist.ChiSquared{DF: result.DF}.Prob(result.Statistic, dist.NewTail(false, false))
	return result
}

// crossTabulate counts the pairs of the categories that occur in x and y.
func crossTabulate(x, y []int32) linalg.Matrix {
	rowLevels := slices.Compact(slices.Sorted(slices.Values(x)))
	columnLevels := slices.Compact(slices.Sorted(slices.Values(y)))
	table := linalg.New(len(rowLevels), len(columnLevels))
	for i := range x {
		row, _ := slices.BinarySearch(rowLevels, x[i])
		column, _ := slices.BinarySearch(columnLevels, y[i])
		table.Col(column)[row]++
	}
	return table
}

// Bootstrap returns statistic of cases, with its standard error and percentile interval from replicateCount resamples
// of the rows. statistic must be safe for concurrent use.
func (o Options) Bootstrap(
	ctx context.Context, generator *rng.Generator, cases linalg.Matrix, replicateCount int,
	statistic func(linalg.Matrix) (float64, error),
) (result hypothesis.Result, err error) {
	if result.Estimate, err = statistic(cases); err != nil {
		return result, err
	}
	draws, replicates := generator.Sample(cases.Rows, cases.Rows*replicateCount, true), make([]float64, replicateCount)
	err = parallel.Try(ctx, replicateCount, func(replicate int) (err error) {
		rows := make([]int, cases.Rows)
		for i := range rows {
			rows[i] = draws[replicate+i*replicateCount]
		}
		replicates[replicate], err = statistic(cases.Select(rows, indices.Range(cases.Cols)))
		if err == nil && math.IsNaN(replicates[replicate]) {
			return errors.New("a variable is constant in a bootstrap sample")
		}
		return err
	})
	if err != nil {
		return result, err
	}
	result.StandardError = math.Sqrt(describe.Variance(replicates))
	limits, err := quantile.Sample(replicates, []float64{(1 - o.ConfidenceLevel) / 2, (1 + o.ConfidenceLevel) / 2}, 7)
	if err != nil {
		return result, err
	}
	result.Lower, result.Upper = limits[0], limits[1]
	return result, nil
}

// ComputeResiduals returns the residuals of each column of responses from its linear regression on predictors.
func ComputeResiduals(predictors, responses linalg.Matrix) linalg.Matrix {
	qr := linalg.NewQR(linalg.CentreColumns(predictors, linalg.ColumnMeans(predictors)), 1e-7)
	residuals := linalg.CentreColumns(responses, linalg.ColumnMeans(responses))
	for j := range residuals.Cols {
		copy(residuals.Col(j), qr.Residuals(residuals.Col(j)))
	}
	return residuals
}
