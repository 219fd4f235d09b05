package gauss

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/progress"
	"chordal/stats/dist"
	"chordal/stats/linalg"
)

// PartialCorrelations returns, from the concentration matrix k, the correlation of each pair given all the
// other variables.
func PartialCorrelations(k linalg.Matrix) linalg.Matrix {
	partial := linalg.Correlation(k)
	floats.Scale(-1, partial.Data)
	for i := range partial.Rows {
		partial.Set(i, i, 1)
	}
	return partial
}

// PartialCorrelation returns the correlation under s of variables[0] and variables[1] given variables[2:].
func PartialCorrelation(s linalg.Matrix, variables []int) (float64, error) {
	k, err := Invert(s.Select(variables, variables))
	if err != nil {
		return 0, err
	}
	return PartialCorrelations(k).At(0, 1), nil
}

// TestPartialCorrelation is the two-sided t test that the partial correlation r, given conditioningSize
// variables in n cases, is zero. It returns the log of the p-value.
func TestPartialCorrelation(r, conditioningSize, n float64) (t, df, logP float64) {
	df = n - 2 - conditioningSize
	t = r * math.Sqrt(df/(1-r*r))
	return t, df, math.Ln2 + dist.T{DF: df}.Prob(math.Abs(t), dist.NewTail(false, true))
}

// FStatistic converts the deviance of an independence test on variableCount variables and n cases to a
// statistic with an exact F distribution on 1 and df degrees of freedom.
func FStatistic(deviance, n float64, variableCount int) (f, df float64) {
	df = n - float64(variableCount)
	return df * math.Expm1(deviance/n), df
}

// ShipleyTest combines the tests of a DAG's basis set of independences by Fisher's method (Shipley 2000).
// Each element of basis is a pair of variables followed by the conditioning set.
func ShipleyTest(ctx context.Context, s linalg.Matrix, n float64, basis [][]int) (statistic, df, p float64, err error) {
	for i, variables := range basis {
		if n <= float64(len(variables)) {
			return 0, 0, 0, fmt.Errorf("%g cases are too few for a test on %d variables", n, len(variables))
		}
		progress.Report(ctx, "statements tested", i, len(basis))
		r, err := PartialCorrelation(s, variables)
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return 0, 0, 0, err
		}
		_, _, logP := TestPartialCorrelation(r, float64(len(variables)-2), n)
		statistic, df = statistic-2*logP, df+2
	}
	return statistic, df, dist.ChiSquared{DF: df}.Prob(statistic, dist.Upper), nil
}

// Regress regresses responses on predictors under the covariance matrix s. It returns a row of
// coefficients for each response, and the covariance matrix of the residuals.
func Regress(s linalg.Matrix, responses, predictors []int) (coefficients, residual linalg.Matrix, err error) {
	factor, err := factorize(s.Select(predictors, predictors))
	if err != nil {
		return coefficients, residual, err
	}
	crossCovariance := s.Select(predictors, responses)
	coefficients, residual = factor.Solve(crossCovariance).Transpose(), s.Select(responses, responses)
	floats.Sub(residual.Data, linalg.Mul(coefficients, crossCovariance).Data)
	return coefficients, residual, nil
}
