package nulldist

import (
	"cmp"
	"math"
	"slices"

	"chordal/stats/table"
)

// margins holds the positive row and column totals of a two-way table, with at least two of each.
type margins struct {
	rows, columns []float64
	total         float64
}

func compareMargins(a, b margins) int {
	if a.total != b.total {
		return cmp.Compare(a.total, b.total)
	}
	return cmp.Or(slices.Compare(a.rows, b.rows), slices.Compare(a.columns, b.columns))
}

func (t margins) computeDF() float64 { return float64((len(t.rows) - 1) * (len(t.columns) - 1)) }

// A marginGroup is the strata that have the same margins.
type marginGroup struct {
	margins
	stratumCount int
}

// groupMargins returns the margins of the strata that have degrees of freedom, in an order that does not depend on
// that of strata. If isNominal, the result does not depend on the order of the levels or on transposition either.
func groupMargins(strata table.Strata, isNominal bool) (groups []marginGroup) {
	var list []margins
	var storage []float64
	totals := make([]float64, strata.Rows+strata.Columns)
	copyPositive := func(totals []float64) []float64 {
		start := len(storage)
		for _, total := range totals {
			if total > 0 {
				storage = append(storage, total)
			}
		}
		return storage[start:]
	}
	for stratum := range strata.Len() {
		total, start := strata.ComputeTotals(stratum, totals[:strata.Rows], totals[strata.Rows:]), len(storage)
		t := margins{copyPositive(totals[:strata.Rows]), copyPositive(totals[strata.Rows:]), total}
		if len(t.rows) < 2 || len(t.columns) < 2 {
			storage = storage[:start]
			continue
		}
		if isNominal {
			slices.Sort(t.rows)
			slices.Sort(t.columns)
			if slices.Compare(t.rows, t.columns) > 0 {
				t.rows, t.columns = t.columns, t.rows
			}
		}
		list = append(list, t)
	}
	slices.SortFunc(list, compareMargins)
	for i, t := range list {
		if i == 0 || compareMargins(t, list[i-1]) != 0 {
			groups = append(groups, marginGroup{margins: t})
		}
		groups[len(groups)-1].stratumCount++
	}
	return groups
}

// IsDense reports whether the expected counts of test are large enough for the chi-squared distribution without
// further computation: each is at least 5, and their small biases do not accumulate over many cells.
func IsDense(test table.Independence) bool {
	const minExpected, maxSquaredShift = 5, 0.2 * 0.2 // the shift is in standard deviations
	return test.AdjustedDF == 0 ||
		test.MinExpected >= minExpected && test.Bias*test.Bias <= maxSquaredShift*2*test.AdjustedDF
}

// Null returns the distribution of statistic under independence in each of strata, given their margins, for use by
// Calibrate with df. It returns nil if the chi-squared test on df is known to keep its level, or a count is
// fractional. The distribution is exact if the tables are few, simulated if it is too skewed for its cumulants to
// determine its tail, and otherwise given by its cumulants.
func (statistic CellStatistic) Null(strata table.Strata, df float64) Distribution {
	const maxSkewness, maxSkewnessRatio = 1, 1.5
	if df <= 0 || math.IsInf(df, 1) || slices.ContainsFunc(strata.Cells, isFractional) {
		return nil
	}
	groups, criticalValue := groupMargins(strata, true), CriticalValue(df)
	cumulants, adjustedDF := statistic.computeCumulants(groups), 0.0
	gap := criticalValue - cumulants.Mean
	if gap > 0 && cumulants.Variance <= MaxLevel*(cumulants.Variance+gap*gap) {
		return nil // by Cantelli's inequality
	}
	null := enumerate(groups, statistic.newEvaluator)
	if null != nil {
		return null
	}
	for _, group := range groups {
		adjustedDF += float64(group.stratumCount) * group.computeDF()
	}
	if cumulants.computeSkewness() > max(maxSkewness,
		maxSkewnessRatio*ChiSquaredCumulants(adjustedDF).computeSkewness()) &&
		(statistic == Pearson || cumulants.LogUpper(criticalValue) > math.Log(NominalLevel)) && canSimulate(groups) {
		return newSample(simulate(groups, statistic.newEvaluator), cumulants)
	}
	return cumulants
}

// Test returns the calibrated p-value of statistic in strata, on df. test must be strata.Independence().
func (statistic CellStatistic) Test(strata table.Strata, test table.Independence, df float64) PValue {
	observed := test.G2
	if statistic == Pearson {
		observed = test.X2
	}
	if IsDense(test) {
		return ChiSquaredPValue(observed, df)
	}
	return Calibrate(observed, df, statistic.Null(strata, df))
}

// An evaluator returns the statistic of a table with fixed margins. In cells the rows change fastest.
type evaluator func(cells []float64) float64

func (statistic CellStatistic) newEvaluator(t margins) evaluator {
	var expected, logExpected []float64
	for _, c := range t.columns {
		for _, r := range t.rows {
			expected, logExpected = append(expected, r*c/t.total), append(logExpected, math.Log(r*c/t.total))
		}
	}
	nLogN := tabulateNLogN()
	return func(cells []float64) (sum float64) {
		for i, count := range cells {
			sum += statistic.computeTerm(count, expected[i], logExpected[i], nLogN)
		}
		return sum
	}
}
