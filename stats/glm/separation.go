package glm

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
)

// FindDivergingColumns returns the columns whose coefficients have no finite estimate, as when a predictor
// separates the zeros of a binary response from its ones, or a log-linear model fits an empty margin.
// maxResponse is the largest possible response. It reads only the Eta, Mu, Deviance and QR of fit.
//
// Scoring stops on such data because the deviance has converged, although the coefficients have not. The next
// step proves divergence if it changes only the cases whose response is on a bound, and each of those towards
// that bound (Albert and Anderson 1984).
func (p *Problem) FindDivergingColumns(fit *Fit, maxResponse float64) (columns []int) {
	const (
		minChange     = 0.01 // of the linear predictor
		noiseFraction = 1e-3 // as a fraction of the largest change
	)
	// A diverging case contributes less than devianceTolerance to the deviance.
	devianceTolerance, hasBoundaryCase := 10*p.Epsilon*(fit.Deviance+devianceFloor), false
	for i, y := range p.Y {
		hasBoundaryCase = hasBoundaryCase ||
			(y == 0 || y == maxResponse) && p.Weights[i] > 0 && p.Weights[i]*math.Abs(y-fit.Mu[i]) < devianceTolerance
	}
	if !hasBoundaryCase || fit.QR.Rank == 0 {
		return nil
	}
	estimableColumns := fit.QR.Pivot[:fit.QR.Rank]
	design, entries := p.Design.Select(estimableColumns), make([]float64, len(p.Y))
	scores, _ := p.computeWorkingData(fit)
	floats.Mul(scores, p.WorkingResiduals(fit))
	gradient, columnNorms := make([]float64, len(estimableColumns)), make([]float64, len(estimableColumns))
	for k, column := range design.Columns {
		column.Fill(entries, 0, math.NaN())
		gradient[k], columnNorms[k] = floats.Dot(entries, scores), floats.Norm(entries, math.Inf(1))
	}
	step := linalg.Cholesky{U: fit.QR.Factors.LeadingSubmatrix(len(estimableColumns), len(estimableColumns))}.Solve(
		linalg.Column(gradient)).Data
	etaChanges := design.Multiply(step, math.NaN())
	maxChange := floats.Norm(etaChanges, math.Inf(1))
	if !(maxChange > minChange) {
		return nil
	}
	for i, change := range etaChanges {
		if p.Weights[i] > 0 && (change > noiseFraction*maxChange && p.Y[i] != maxResponse ||
			change < -noiseFraction*maxChange && p.Y[i] != 0) {
			return nil
		}
	}
	for k, j := range estimableColumns {
		if math.Abs(step[k])*columnNorms[k] > noiseFraction*maxChange {
			columns = append(columns, j)
		}
	}
	return columns
}
