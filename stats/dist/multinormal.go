package dist

import (
	"math"

	"chordal/stats/linalg"
	"chordal/stats/special"
)

// MultiNormalLogDensities returns the Gaussian log density at each row of x.
func MultiNormalLogDensities(x linalg.Matrix, mean []float64, covariance linalg.Cholesky) []float64 {
	zScores := linalg.SolveUpperTransposed(covariance.U, linalg.CentreColumns(x, mean).Transpose())
	constant := -float64(x.Cols)*special.LogRootTwoPi - covariance.LogDet()/2
	logDensities := make([]float64, x.Rows)
	for i := range logDensities {
		var sumOfSquares float64
		for _, z := range zScores.Col(i) {
			sumOfSquares = math.FMA(z, z, sumOfSquares)
		}
		logDensities[i] = constant - sumOfSquares/2
	}
	return logDensities
}
