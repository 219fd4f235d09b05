package linalg

import (
	"math"

	"chordal/stats/exact"
)

// ColumnMeans returns the mean of each column.
func ColumnMeans(x Matrix) []float64 {
	means := make([]float64, x.Cols)
	forEachTask(x.Cols, 8*len(x.Data), func(_, j int) { means[j] = exact.Mean(x.Col(j)) })
	return means
}

// CentreColumns returns a copy of x with centres[j] subtracted from column j.
func CentreColumns(x Matrix, centres []float64) Matrix {
	centred := New(x.Rows, x.Cols)
	forEachTask(x.Cols, 8*len(x.Data), func(_, j int) {
		output, centre := centred.Col(j), centres[j]
		for i, xi := range x.Col(j) {
			output[i] = xi - centre
		}
	})
	return centred
}

// Covariance returns the sums of squares and products of the columns of x about their means, divided by
// divisor: n - 1 for the unbiased estimate, n for maximum likelihood.
func Covariance(x Matrix, divisor float64) Matrix {
	return Gram(CentreColumns(x, ColumnMeans(x))).divideBy(divisor)
}

// CrossCovariance is Covariance between the columns of x and those of y.
func CrossCovariance(x, y Matrix, divisor float64) Matrix {
	return Cross(CentreColumns(x, ColumnMeans(x)), CentreColumns(y, ColumnMeans(y))).divideBy(divisor)
}

// divideBy divides m by divisor in place, and returns m.
func (m Matrix) divideBy(divisor float64) Matrix {
	for i := range m.Data {
		m.Data[i] /= divisor
	}
	return m
}

// Correlation returns a covariance matrix scaled to have ones on its diagonal.
// It is exactly symmetric if the covariance is.
func Correlation(covariance Matrix) Matrix {
	standardDeviations := covariance.Diagonal()
	for i, variance := range standardDeviations {
		standardDeviations[i] = math.Sqrt(variance)
	}
	correlation := New(covariance.Rows, covariance.Cols)
	for j := range covariance.Cols {
		for i, x := range covariance.Col(j) {
			correlation.Set(i, j, x/(standardDeviations[i]*standardDeviations[j]))
		}
		correlation.Set(j, j, 1)
	}
	return correlation
}
