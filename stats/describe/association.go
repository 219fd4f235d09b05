// Package describe summarizes samples: association,
// smoothed densities and clusters.
package describe

import (
	"math"
	"slices"

	"chordal/stats/exact"
	"chordal/stats/linalg"
)

// Variance returns the sample variance of x, or NaN if len(x) < 2.
func Variance(x []float64) float64 {
	if len(x) < 2 {
		return math.NaN()
	}
	mean := exact.Mean(x)
	var sumOfSquares exact.Accumulator
	for _, v := range x {
		sumOfSquares.Add((v - mean) * (v - mean))
	}
	return sumOfSquares.DivideBy(float64(len(x) - 1))
}

// A Measure is a covariance or correlation by one of the methods "pearson",
// "spearman" and "kendall".
type Measure struct {
	Method        string
	IsCorrelation bool
}

// ComputeMatrix returns the measure for every pair of columns of x. The correlations of a constant column with the
// others are NaN.
func (m Measure) ComputeMatrix(x linalg.Matrix) linalg.Matrix {
	x = m.computeScores(x)
	var result linalg.Matrix
	if m.Method == "kendall" {
		result = computeConcordanceMatrix(x, x)
	} else {
		result = linalg.Covariance(x, float64(x.Rows-1))
		standardDeviations := result.Diagonal()
		for j, variance := range standardDeviations {
			standardDeviations[j] = math.Sqrt(variance)
		}
		refineSmallCovariances(result, x, x, standardDeviations, standardDeviations)
	}
	if m.IsCorrelation {
		result = linalg.Correlation(result)
		clampCorrelations(result.Data)
	}
	return result
}

// ComputeCrossMatrix returns the measure for each column of x with each of y.
func (m Measure) ComputeCrossMatrix(x, y linalg.Matrix) linalg.Matrix {
	x, y = m.computeScores(x), m.computeScores(y)
	// skip the standard deviations, which are unused and each cost a sort
	if m.Method == "kendall" && !m.IsCorrelation {
		return computeConcordanceMatrix(x, y)
	}
	sdX, sdY := m.computeStandardDeviations(x), m.computeStandardDeviations(y)
	var result linalg.Matrix
	if m.Method == "kendall" {
		result = computeConcordanceMatrix(x, y)
	} else {
		result = linalg.CrossCovariance(x, y, float64(x.Rows-1))
		refineSmallCovariances(result, x, y, sdX, sdY)
	}
	if m.IsCorrelation {
		for i := range result.Data {
			result.Data[i] /= sdX[i%x.Cols] * sdY[i/x.Cols]
		}
		clampCorrelations(result.Data)
	}
	return result
}

// refineSmallCovariances recomputes, in extended precision, each covariance that is so small relative to
// sdX[i]*sdY[j] that rounding error affects it. The covariances of a balanced design are then exactly 0.
func refineSmallCovariances(covariances, x, y linalg.Matrix, sdX, sdY []float64) {
	const relativeThreshold = 1e-8
	for j := range y.Cols {
		for i, covariance := range covariances.Col(j) {
			if covariance != 0 && math.Abs(covariance) < relativeThreshold*sdX[i]*sdY[j] {
				covariances.Set(i, j, exact.CentredProductSum(x.Col(i), y.Col(j))/float64(x.Rows-1))
			}
		}
	}
}

// ComputePairwiseComplete returns the measure for each column of x with each of y, using for each pair the
// cases in which neither is NaN.
func (m Measure) ComputePairwiseComplete(x, y linalg.Matrix) linalg.Matrix {
	result := linalg.New(x.Cols, y.Cols)
	for j := range y.Cols {
		for i := range x.Cols {
			a, b := SelectCompletePairs(x.Col(i), y.Col(j))
			result.Set(i, j, math.NaN())
			if len(a) > 1 {
				result.Set(i, j, m.ComputeCrossMatrix(linalg.Column(a), linalg.Column(b)).Data[0])
			}
		}
	}
	return result
}

// SelectCompletePairs returns the elements of x and y at the indexes where neither is NaN.
func SelectCompletePairs(x, y []float64) (completeX, completeY []float64) {
	completeX, completeY = make([]float64, 0, len(x)), make([]float64, 0, len(x))
	for i, v := range x {
		if !math.IsNaN(v) && !math.IsNaN(y[i]) {
			completeX, completeY = append(completeX, v), append(completeY, y[i])
		}
	}
	return completeX, completeY
}

// computeScores returns x transformed for the measure: ranked for Spearman's method, and rescaled if necessary for
// Pearson's correlation.
func (m Measure) computeScores(x linalg.Matrix) linalg.Matrix {
	switch {
	case m.Method == "spearman":
		return rankColumns(x)
	case m.Method != "kendall" && m.IsCorrelation:
		return rescaleExtremeColumns(x)
	}
	return x
}

// rescaleExtremeColumns returns x with the columns rescaled whose squares could overflow or underflow.
func rescaleExtremeColumns(x linalg.Matrix) linalg.Matrix {
	const maxExponent = 400
	scales, isExtreme := slices.Repeat([]float64{1}, x.Cols), false
	for j := range scales {
		_, exponent := math.Frexp(min(linalg.FrobeniusNorm(linalg.Column(x.Col(j))), math.MaxFloat64))
		if max(exponent, -exponent) > maxExponent {
			scales[j], isExtreme = math.Ldexp(1, -exponent*3/4), true
		}
	}
	if !isExtreme {
		return x
	}
	return x.Clone().ScaleColumns(scales)
}

func rankColumns(x linalg.Matrix) linalg.Matrix {
	rankMatrix := linalg.New(x.Rows, x.Cols)
	for j := range x.Cols {
		ranks, _ := Ranks(x.Col(j))
		copy(rankMatrix.Col(j), ranks)
	}
	return rankMatrix
}

func (m Measure) computeStandardDeviations(x linalg.Matrix) []float64 {
	standardDeviations := make([]float64, x.Cols)
	for j := range standardDeviations {
		if m.Method == "kendall" {
			standardDeviations[j] = math.Sqrt(2 * Concordance(x.Col(j), x.Col(j)))
		} else {
			standardDeviations[j] = math.Sqrt(Variance(x.Col(j)))
		}
	}
	return standardDeviations
}

// computeConcordanceMatrix returns the concordance of each column of x with each of y over ordered pairs, as
// R's Kendall covariance does.
func computeConcordanceMatrix(x, y linalg.Matrix) linalg.Matrix {
	result := linalg.New(x.Cols, y.Cols)
	for i := range result.Data {
		result.Data[i] = 2 * Concordance(x.Col(i%x.Cols), y.Col(i/x.Cols))
	}
	return result
}

// clampCorrelations limits correlations to [-1, 1], which rounding error can exceed.
func clampCorrelations(correlations []float64) {
	for i, r := range correlations {
		if math.Abs(r) > 1 {
			correlations[i] = math.Copysign(1, r)
		}
	}
}

// WeightedScatter returns the weighted sums of squares and products of the columns of x about centres,
// divided by divisor.
func WeightedScatter(x linalg.Matrix, centres, weights []float64, divisor float64) linalg.Matrix {
	sqrtWeights, centred := make([]float64, len(weights)), linalg.CentreColumns(x, centres)
	for i, weight := range weights {
		sqrtWeights[i] = math.Sqrt(weight / divisor)
	}
	for j := range x.Cols {
		column := centred.Col(j)
		for i, sqrtWeight := range sqrtWeights {
			column[i] *= sqrtWeight
		}
	}
	return linalg.Gram(centred)
}

// QuadraticForms returns (row - centre)' a (row - centre) for each row of x.
func QuadraticForms(x linalg.Matrix, centre []float64, a linalg.Matrix) []float64 {
	centred, forms := linalg.CentreColumns(x, centre), make([]float64, x.Rows)
	for i, v := range linalg.Mul(centred, a).Data {
		forms[i%x.Rows] += v * centred.Data[i]
	}
	return forms
}
