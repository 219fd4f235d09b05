package hypothesis

import (
	"math"

	"chordal/stats/table"
)

// MutualIndependenceTest is Pearson's test that all the variables of counts are mutually independent. It also returns
// the smallest expected count, which indicates whether the chi-squared approximation is adequate.
func MutualIndependenceTest(counts *table.Table) (result Result, minExpected float64) {
	total := counts.Total()
	expected, df := counts.Clone().Fill(total), table.Size(counts.Dims)-1
	for k, levelCount := range counts.Dims {
		proportions := counts.Margin(counts.Vars[k : k+1])
		proportions.ScaleBy(1 / total)
		expected.MultiplyBy(proportions)
		df -= float64(levelCount - 1)
	}
	minExpected = math.Inf(1)
	for _, count := range expected.Cells {
		minExpected = min(minExpected, count)
	}
	statistic := computePearsonStatistic(counts.Cells, expected.Cells, 0)
	if df == 0 && statistic > 0 { // the fit is exact, and rounding error would make the p-value zero
		statistic = 0
	}
	return newChiSquaredResult(statistic, df), minExpected
}
