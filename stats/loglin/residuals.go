package loglin

import (
	"math"

	"chordal/stats/table"
)

// GoodnessOfFit returns the likelihood ratio and Pearson statistics of observed against fitted. A cell whose
// fitted count is zero contributes to neither.
func GoodnessOfFit(observed, fitted []float64) (g2, x2 float64) {
	var sum table.Discrepancy
	for i, expected := range fitted {
		sum.Add(observed[i], expected)
	}
	return sum.G2, sum.X2
}

// PearsonResidual returns the signed square root of one cell's contribution to Pearson's statistic.
func PearsonResidual(observed, fitted float64) float64 {
	return table.Quotient(observed-fitted, math.Sqrt(fitted))
}

// DevianceResidual returns the signed square root of one cell's contribution to the deviance.
func DevianceResidual(observed, fitted float64) float64 {
	deviance := 2 * (fitted - observed)
	if observed > 0 {
		deviance += 2 * observed * math.Log(observed/fitted)
	}
	return math.Copysign(math.Sqrt(max(0, deviance)), observed-fitted)
}

// FreemanTukeyResidual returns the residual of Freeman and Tukey (1950) for one cell.
func FreemanTukeyResidual(observed, fitted float64) float64 {
	return math.Sqrt(observed) + math.Sqrt(observed+1) - math.Sqrt(4*fitted+1)
}
