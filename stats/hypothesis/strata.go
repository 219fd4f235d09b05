package hypothesis

import (
	"errors"
	"math"

	"chordal/graphs/base/memory"
	"chordal/stats/linalg"
)

// TestMantelHaenszel tests conditional independence in 2 by 2 strata. The interval
// for the common odds ratio is that of Robins, Breslow and Greenland (1986).
func (options TestOptions) TestMantelHaenszel(strata []linalg.Matrix, useCorrection bool) (r Result, isCorrected bool) {
	var deviation, variance, concordant, discordant, concordantTerm, crossTerm, discordantTerm, correction float64
	for _, table := range strata {
		rows, cols, n := Margins(table)
		deviation += table.Data[0] - rows[0]*cols[0]/n
		variance += rows[0] * rows[1] * cols[0] * cols[1] / (n * n * (n - 1))
		ad := table.Data[0] * table.Data[3] / n
		bc := table.Data[1] * table.Data[2] / n
		diagonalFraction := (table.Data[0] + table.Data[3]) / n
		concordant, discordant = concordant+ad, discordant+bc
		concordantTerm = concordantTerm + diagonalFraction*ad
		crossTerm = crossTerm + diagonalFraction*bc + (1-diagonalFraction)*ad
		discordantTerm = discordantTerm + (1-diagonalFraction)*bc
	}
	isCorrected = useCorrection && math.Abs(deviation) >= 0.5
	if isCorrected {
		correction = 0.5
	}
	r = newChiSquaredResult(square(math.Abs(deviation)-correction)/variance, 1)
	r.P = options.computeContinuousPValue(newStandardNormal(), math.Copysign(math.Sqrt(r.Statistic), deviation))
	r.Estimate = concordant / discordant
	logVariance := (concordantTerm/square(concordant) + crossTerm/(concordant*discordant) +
		discordantTerm/square(discordant)) / 2
	lower, upper := options.computeInterval(newStandardNormal(), math.Log(r.Estimate), math.Sqrt(logVariance))
	r.Lower, r.Upper = math.Exp(lower), math.Exp(upper)
	return r, isCorrected
}

// GeneralMantelHaenszelTest is the test of general association in strata of any size (Agresti 2002, 7.5).
func GeneralMantelHaenszelTest(strata []linalg.Matrix) (Result, error) {
	rowDF := strata[0].Rows - 1
	df := rowDF * (strata[0].Cols - 1)
	if err := memory.Check(16 * square(float64(df))); err != nil {
		return Result{}, err
	}
	deviation, covariance := linalg.New(df, 1), linalg.New(df, df)
	computeCovarianceFactor := func(margin []float64, n float64, a, b int) float64 {
		if a == b {
			return margin[a] * (n - margin[a])
		}
		return -margin[a] * margin[b]
	}
	for _, table := range strata {
		rows, cols, n := Margins(table)
		for a := range df {
			deviation.Data[a] += table.At(a%rowDF, a/rowDF) - rows[a%rowDF]*cols[a/rowDF]/n
			for b := range df {
				covariance.Col(a)[b] += computeCovarianceFactor(rows, n, a%rowDF,
					b%rowDF) * computeCovarianceFactor(cols, n, a/rowDF, b/rowDF) / (n * n * (n - 1))
			}
		}
	}
	solution, err := linalg.Solve(covariance, deviation, linalg.Epsilon)
	if err != nil {
		return Result{}, errors.New("the test is undefined, as when a row or column is empty in every stratum")
	}
	return newChiSquaredResult(linalg.Cross(deviation, solution).Data[0], float64(df)), nil
}
