package glm

import (
	"math"

	"chordal/stats/dist"
	"chordal/stats/linalg"
)

// newReferenceDistribution returns the t distribution with df degrees of freedom, or the standard normal
// distribution if df is infinite.
func newReferenceDistribution(df float64) dist.Distribution {
	if math.IsInf(df, 1) {
		return dist.Normal{SD: 1}
	}
	return dist.T{DF: df}
}

// CriticalValue returns the two-sided critical value of a t statistic at the confidence level. An infinite df
// gives that of a normal statistic.
func CriticalValue(level, df float64) float64 {
	return newReferenceDistribution(df).Quantile((1-level)/2, dist.Upper)
}

// WaldIntervals returns the confidence limits of estimates with the given variances, from the t distribution
// with df degrees of freedom.
func WaldIntervals(estimates, variances []float64, level, df float64) (lower, upper []float64) {
	criticalValue := CriticalValue(level, df)
	lower, upper = make([]float64, len(estimates)), make([]float64, len(estimates))
	for i, estimate := range estimates {
		halfWidth := criticalValue * math.Sqrt(variances[i])
		lower[i], upper[i] = estimate-halfWidth, estimate+halfWidth
	}
	return lower, upper
}

// WaldTests returns a row for each estimate, with four columns: the estimate, its standard error, their ratio,
// and the two-sided p-value from the t distribution with df degrees of freedom.
func WaldTests(estimates []float64, unscaledCovariance linalg.Matrix, dispersion, df float64) linalg.Matrix {
	table, distribution := linalg.New(len(estimates), 4), newReferenceDistribution(df)
	for i, estimate := range estimates {
		standardError := math.Sqrt(dispersion * unscaledCovariance.At(i, i))
		statistic := estimate / standardError
		for j, cell := range []float64{
			estimate, standardError, statistic, 2 * distribution.Prob(-math.Abs(statistic), dist.Lower),
		} {
			table.Set(i, j, cell)
		}
	}
	return table
}

// EstimateDispersion returns Pearson's estimate from the working residuals and weights of a fit, or NaN if
// residualDF is not positive.
func EstimateDispersion(residuals, weights []float64, residualDF float64) float64 {
	if residualDF <= 0 {
		return math.NaN()
	}
	return SumOfSquares(residuals, weights) / residualDF
}

// MultivariateCovariance returns the covariance matrix of the coefficients of several responses, stacked by
// response: the Kronecker product of the residual covariance and unscaledCovariance. weightedResiduals has a
// column for each response.
func MultivariateCovariance(weightedResiduals, unscaledCovariance linalg.Matrix, residualDF float64) linalg.Matrix {
	gram, p := linalg.Gram(weightedResiduals), unscaledCovariance.Rows
	covariance := linalg.New(gram.Rows*p, gram.Rows*p)
	for j := range covariance.Cols {
		for i := range covariance.Rows {
			covariance.Set(i, j, gram.At(i/p, j/p)*(1/residualDF)*unscaledCovariance.At(i%p, j%p))
		}
	}
	return covariance
}

// SumsOfSquares is the decomposition of a linear model's weighted sum of squares.
type SumsOfSquares struct{ Explained, Residual float64 }

// NewSumsOfSquares returns the decomposition for fitted values that exclude any offset. If isCentred, the
// explained sum of squares is about the weighted mean.
func NewSumsOfSquares(fitted, residuals, weights []float64, isCentred bool) SumsOfSquares {
	deviations := fitted
	if isCentred {
		mean := WeightedMean(fitted, weights)
		deviations = tabulate(len(fitted), func(i int) float64 { return fitted[i] - mean })
	}
	return SumsOfSquares{SumOfSquares(deviations, weights), SumOfSquares(residuals, weights)}
}

// IsPerfectFit reports whether the residuals are no more than rounding error.
func (s SumsOfSquares) IsPerfectFit() bool { return s.Residual < 1e-30*s.Explained }

// RSquared returns the coefficient of determination, and its value adjusted for the degrees of freedom.
func (s SumsOfSquares) RSquared(modelDF, residualDF float64) (rSquared, adjustedRSquared float64) {
	rSquared = s.Explained / (s.Explained + s.Residual)
	return rSquared, 1 - (1-rSquared)*((residualDF+modelDF)/residualDF)
}

// FStatistic returns the statistic of the test that all coefficients except the intercept are zero, or NaN if
// residualDF is not positive.
func (s SumsOfSquares) FStatistic(modelDF, residualDF float64) float64 {
	if residualDF <= 0 {
		return math.NaN()
	}
	return s.Explained / modelDF / (s.Residual / residualDF)
}

// IsOrthogonal reports whether the non-aliased columns that qr factorizes are orthogonal: no off-diagonal
// element of R exceeds tolerance times the diagonal element of its column.
func IsOrthogonal(qr linalg.QR, tolerance float64) bool {
	for j := range qr.Rank {
		for _, element := range qr.Factors.Col(j)[:j] {
			if math.Abs(element) > tolerance*math.Abs(qr.Factors.At(j, j)) {
				return false
			}
		}
	}
	return true
}
