package glm

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
)

// Influence holds the regression diagnostics of each case with nonzero weight.
type Influence struct {
	Rows      []int     // the indexes of the cases with nonzero weight
	Leverages []float64 // the diagonal of the hat matrix
	Residuals []float64 // weighted
	Sigma     []float64 // the leave-one-out residual standard deviations

	design  Design
	weights []float64
	qr      linalg.QR
}

// NewInfluence computes the diagnostics from a fit's design, weights, weighted residuals and QR.
func NewInfluence(d Design, weights, residuals []float64, qr linalg.QR) Influence {
	const tolerance = 1e-13
	influence := Influence{design: d, qr: qr}
	for i, variance := range PredictionVariances(d, qr) {
		leverage := weights[i] * variance
		if weights[i] != 0 {
			if leverage > 1-tolerance {
				leverage = 1
			}
			influence.Rows, influence.Leverages = append(influence.Rows, i), append(influence.Leverages, leverage)
		}
	}
	influence.Residuals = indices.Pick(residuals, influence.Rows)
	influence.weights = indices.Pick(weights, influence.Rows)
	sumOfSquares, df := floats.Dot(influence.Residuals, influence.Residuals), float64(len(influence.Rows)-qr.Rank-1)
	influence.Sigma = tabulate(len(influence.Rows), func(i int) float64 {
		return math.Sqrt((sumOfSquares - influence.Residuals[i]*influence.computeDeletedResidual(i)) / df)
	})
	return influence
}

// computeDeletedResidual returns the residual of case i from the fit to the other cases.
func (influence Influence) computeDeletedResidual(i int) float64 {
	if influence.Leverages[i] == 1 {
		return 0
	}
	return influence.Residuals[i] / (1 - influence.Leverages[i])
}

// CoefficientChanges returns the change in each non-aliased coefficient that is due to each case, with one row per case
// (DFBETA).
func (influence Influence) CoefficientChanges() linalg.Matrix {
	rows, column := linalg.New(len(influence.Rows), influence.qr.Rank), make([]float64, influence.design.Rows)
	for k, j := range influence.qr.Pivot[:influence.qr.Rank] {
		influence.design.Columns[j].Fill(column, 0, math.NaN())
		for i, row := range influence.Rows {
			rows.Set(i, k, column[row]*math.Sqrt(influence.weights[i])*influence.computeDeletedResidual(i))
		}
	}
	return linalg.Mul(rows, influence.qr.UnscaledCovariance())
}

// tabulateMeasure evaluates measure for each case. The result is NaN for a case with leverage 1.
func (influence Influence) tabulateMeasure(measure func(i int, leverage float64) float64) []float64 {
	return tabulate(len(influence.Rows), func(i int) float64 {
		if influence.Leverages[i] == 1 {
			return math.NaN()
		}
		return measure(i, influence.Leverages[i])
	})
}

// StandardizedResiduals returns residuals, which is indexed by design row, divided by their standard errors.
func (influence Influence) StandardizedResiduals(residuals []float64, dispersion float64) []float64 {
	return influence.tabulateMeasure(func(i int, leverage float64) float64 {
		return residuals[influence.Rows[i]] / math.Sqrt(dispersion*(1-leverage))
	})
}

// PredictiveResiduals returns the leave-one-out residuals.
func (influence Influence) PredictiveResiduals() []float64 {
	return influence.tabulateMeasure(func(i int, _ float64) float64 { return influence.computeDeletedResidual(i) })
}

// StudentizedResiduals returns Williams's (1987) likelihood residuals, which for a
// linear model are the leave-one-out t statistics.
func (influence Influence) StudentizedResiduals(pearsonResiduals []float64, isDispersionKnown bool) []float64 {
	return influence.tabulateMeasure(func(i int, leverage float64) float64 {
		r, p := influence.Residuals[i], pearsonResiduals[influence.Rows[i]]
		r = math.Copysign(math.Sqrt(r*r+leverage*p*p/(1-leverage)), r)
		if isDispersionKnown {
			return r
		}
		return r / influence.Sigma[i]
	})
}

// CooksDistances returns Cook's distances.
func (influence Influence) CooksDistances(pearsonResiduals []float64, dispersion float64) []float64 {
	return influence.tabulateMeasure(func(i int, leverage float64) float64 {
		r := pearsonResiduals[influence.Rows[i]] / (1 - leverage)
		return r * r * leverage / (dispersion * float64(influence.qr.Rank))
	})
}

// DFFITS returns the change in each case's fitted value that is due to that case, in standard errors.
func (influence Influence) DFFITS() []float64 {
	return influence.tabulateMeasure(func(i int, leverage float64) float64 {
		return influence.computeDeletedResidual(i) * math.Sqrt(leverage) / influence.Sigma[i]
	})
}

// StandardizedCoefficientChanges returns CoefficientChanges in units of the leave-one-out standard errors (DFBETAS).
func (influence Influence) StandardizedCoefficientChanges() linalg.Matrix {
	changes, covariance := influence.CoefficientChanges(), influence.qr.UnscaledCovariance()
	for j := range changes.Cols {
		column, unscaledError := changes.Col(j), math.Sqrt(covariance.At(j, j))
		for i, sigma := range influence.Sigma {
			column[i] /= sigma * unscaledError
		}
	}
	return changes
}
