package gauss

import (
	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
)

// ConditionalMean returns responseMean + coefficients (x - regressorMean), the mean of the responses given that the
// regressors equal x. coefficients has one row for each response, as from Regress.
func ConditionalMean(responseMean []float64, coefficients linalg.Matrix, regressorMean, x []float64) []float64 {
	deviations := floats.SubTo(make([]float64, len(x)), x, regressorMean)
	mean := linalg.Mul(coefficients, linalg.Column(deviations)).Data
	floats.Add(mean, responseMean)
	return mean
}
