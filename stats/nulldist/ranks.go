package nulldist

import (
	"slices"

	"chordal/stats/table"
)

// TestRankSum returns the calibrated two-sided p-value of the rank statistic that compute returns for strata.
func TestRankSum(strata table.Strata, compute func(table.Strata) table.RankSum) PValue {
	observed := compute(strata)
	standardize := func(deviation float64) float64 { return table.Quotient(deviation*deviation, observed.Variance) }
	return Calibrate(standardize(observed.Value-observed.Mean), 1,
		computeRankNull(strata, 1, standardize, func(stratum table.Strata) float64 {
			rankSum := compute(stratum)
			return rankSum.Value - rankSum.Mean
		}))
}

// TestKruskalWallis returns the calibrated p-value of strata.KruskalWallis.
func TestKruskalWallis(strata table.Strata) PValue {
	observed, df := strata.KruskalWallis()
	return Calibrate(observed, df,
		computeRankNull(strata, df, func(sum float64) float64 { return sum }, func(stratum table.Strata) float64 {
			statistic, _ := stratum.KruskalWallis()
			return statistic
		}))
}

// computeRankNull returns the distribution of transform of the sum of compute over strata, given their margins. A
// rank statistic has its exact mean, so only its shape can be far from chi-squared on df. The result is nil if
// enough cases are expected outside the largest row and column of their stratum to rule that out.
func computeRankNull(
	strata table.Strata, df float64, transform func(float64) float64, compute func(table.Strata) float64,
) Distribution {
	const minCasesPerDF = 5
	groups, caseCount := groupMargins(strata, false), 0.0
	for _, group := range groups {
		caseCount += float64(group.stratumCount) * (group.total - slices.Max(group.rows)) *
			(group.total - slices.Max(group.columns)) / group.total
	}
	if len(groups) == 0 || caseCount >= minCasesPerDF*df ||
		slices.ContainsFunc(strata.Cells, isFractional) {
		return nil
	}
	newEvaluator := func(t margins) evaluator {
		return func(cells []float64) float64 {
			return compute(table.Strata{Rows: len(t.rows), Columns: len(t.columns), Count: 1, Cells: cells})
		}
	}
	null := enumerate(groups, newEvaluator)
	if null != nil {
		for i := range null {
			null[i].value = transform(null[i].value)
		}
		return null
	}
	if !canSimulate(groups) {
		return nil
	}
	draws := simulate(groups, newEvaluator)
	for i := range draws {
		draws[i] = transform(draws[i])
	}
	return newSample(draws, ChiSquaredCumulants(df))
}
