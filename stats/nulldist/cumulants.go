package nulldist

import (
	"math"
	"slices"
	"sync"

	"chordal/graphs/base/cache"
	"chordal/stats/table"
)

// A CellStatistic is a statistic that is a sum over the cells of a table.
type CellStatistic uint8

// The statistics of independence in a two-way table.
const (
	Deviance CellStatistic = iota
	Pearson
)

// tabulateNLogN returns n log n for small n.
var tabulateNLogN = sync.OnceValue(func() []float64 {
	values := make([]float64, 2048)
	for n := 2; n < len(values); n++ {
		values[n] = float64(n) * math.Log(float64(n))
	}
	return values
})

// computeTerm returns the contribution of a cell with the integer count y and the expected count m, whose
// logarithm is logM.
func (statistic CellStatistic) computeTerm(y, m, logM float64, nLogN []float64) float64 {
	switch {
	case statistic == Pearson:
		return (y - m) * (y - m) / m
	case y < float64(len(nLogN)):
		return 2 * (nLogN[int(y)] - y*logM - y + m)
	}
	return 2 * (y*math.Log1p((y-m)/m) - (y - m))
}

// cellMoments describes a cell's term d as mean + slope * e + f, where e is the cell's count minus its expectation
// and f has mean 0 and is uncorrelated with e.
type cellMoments struct {
	mean, slope       float64
	ff                float64 // E(f^2)
	fff, ffe, fee, e3 float64 // the third moments of f and e
}

// A cumulantCalculator computes the cumulants of statistic. Its slices are buffers.
type cumulantCalculator struct {
	statistic CellStatistic
	masses    []float64
	terms     []float64
	cells     []cellMoments
	slopes    []float64
}

// computeCell returns the moments for the hypergeometric count of a cell with the totals r and c in a table of n
// cases. They are exact unless the count's variance is large, where they come from a Taylor expansion.
func (k *cumulantCalculator) computeCell(r, c, n float64) (cell cellMoments) {
	const minExpansionVariance, minMass = 25, 1e-13
	m := r * c / n
	variance := m * (n - r) * (n - c) / (n * (n - 1))
	if variance > minExpansionVariance {
		cell.e3 = variance * (n - 2*r) * (n - 2*c) / (n * (n - 2))
		cell.mean, cell.slope = variance/m, cell.e3/(m*variance)
		if k.statistic == Deviance {
			cell.mean += (variance*variance/(2*m) - cell.e3/3) / (m * m)
			cell.slope -= variance / (m * m)
		}
		cell.ff, cell.fff = 2*cell.mean*cell.mean, 8*cell.mean*cell.mean*cell.mean
		cell.fee = 2 * cell.mean * variance
		return cell
	}
	// The masses are relative to that of the mode. The recurrence reaches 0 at either end of the support.
	y, mass := math.Floor((r+1)*(c+1)/(n+2)), 1.0
	for {
		previousMass := mass * y * (n - r - c + y) / ((r - y + 1) * (c - y + 1))
		if previousMass < minMass {
			break
		}
		y, mass = y-1, previousMass
	}
	minCount, logM, nLogN, totalMass := y, math.Log(m), tabulateNLogN(), 0.0
	k.masses, k.terms = k.masses[:0], k.terms[:0]
	for ; mass >= minMass/2; y++ {
		term := k.statistic.computeTerm(y, m, logM, nLogN)
		k.masses, k.terms = append(k.masses, mass), append(k.terms, term)
		totalMass, cell.mean, cell.slope = totalMass+mass, cell.mean+mass*term, cell.slope+mass*term*(y-m)
		mass *= (r - y) * (c - y) / ((y + 1) * (n - r - c + y + 1))
	}
	cell.mean, cell.slope = cell.mean/totalMass, cell.slope/(totalMass*variance)
	for i, mass := range k.masses {
		e := minCount + float64(i) - m
		p, f := mass/totalMass, k.terms[i]-cell.mean-cell.slope*e
		cell.ff, cell.e3 = cell.ff+p*f*f, cell.e3+p*e*e*e
		cell.fff, cell.ffe, cell.fee = cell.fff+p*f*f*f, cell.ffe+p*f*f*e, cell.fee+p*f*e*e
	}
	return cell
}

// computeTable returns the cumulants of the statistic over the tables with the margins t. The mean is the sum of the
// cells' means. The part of the statistic that is linear in the counts has the exact variance of a permutation
// statistic, and is uncorrelated with the remainder. The covariances of the cells' remainders are approximated by
// those of squared normal residuals, which divides the r-th cumulant by (1 - leverage)^(r - 1).
func (k *cumulantCalculator) computeTable(t margins) (sum Cumulants) {
	n, rowCount := t.total, len(t.rows)
	k.cells = k.cells[:0]
	k.slopes = append(k.slopes[:0], make([]float64, rowCount+len(t.columns))...)
	rowSlopes, columnSlopes, meanSlope := k.slopes[:rowCount], k.slopes[rowCount:], 0.0
	for j, c := range t.columns {
		for i, r := range t.rows {
			var cell cellMoments
			switch {
			case i > 0 && r == t.rows[i-1]:
				cell = k.cells[len(k.cells)-1]
			case j > 0 && c == t.columns[j-1]:
				cell = k.cells[len(k.cells)-rowCount]
			default:
				cell = k.computeCell(r, c, n)
			}
			k.cells = append(k.cells, cell)
			rowSlopes[i] += cell.slope * c / n
			columnSlopes[j] += cell.slope * r / n
			meanSlope += cell.slope * r * c / (n * n)
		}
	}
	for j, c := range t.columns {
		for i, r := range t.rows {
			// Row and column effects of the slopes contribute nothing, since the margins are fixed.
			cell := k.cells[j*rowCount+i]
			slope, residualFraction := cell.slope-rowSlopes[i]-columnSlopes[j]+meanSlope, (1-r/n)*(1-c/n)
			sum.Mean += cell.mean
			sum.Variance += cell.ff/residualFraction + slope*slope*r*c/(n-1)
			sum.Third += (cell.fff + slope*(3*cell.ffe+slope*(3*cell.fee+slope*cell.e3))) /
				(residualFraction * residualFraction)
		}
	}
	return sum
}

// maxSmallLevels is the maximum number of rows or columns in a smallTableKey.
const maxSmallLevels = 8

// A smallTableKey identifies a statistic and the margins of a table with few cases.
type smallTableKey struct {
	statistic     CellStatistic
	rows, columns [maxSmallLevels]uint8
}

var exactCumulants = cache.Cache[smallTableKey, Cumulants]{Capacity: 1 << 16}

// computeExactCumulants returns the cumulants of statistic over the tables with the margins t by enumeration, and
// caches them. ok is false if the tables are too many.
func (statistic CellStatistic) computeExactCumulants(t margins) (cumulants Cumulants, ok bool) {
	const maxCases, maxTables = 24, 1024
	if t.total > maxCases || max(len(t.rows), len(t.columns)) > maxSmallLevels || t.boundTableCount() > maxTables {
		return cumulants, false
	}
	key := smallTableKey{statistic: statistic}
	for i, r := range t.rows {
		key.rows[i] = uint8(r)
	}
	for j, c := range t.columns {
		key.columns[j] = uint8(c)
	}
	if cumulants, ok = exactCumulants.Get(key); ok {
		return cumulants, true
	}
	return exactCumulants.Add(key, t.enumerateTables(statistic.newEvaluator(t)).computeCumulants(), 1), true
}

// computeCumulants returns the cumulants of the sum of statistic over groups.
func (statistic CellStatistic) computeCumulants(groups []marginGroup) (sum Cumulants) {
	calculator := cumulantCalculator{statistic: statistic}
	for _, group := range groups {
		cumulants, ok := statistic.computeExactCumulants(group.margins)
		if !ok {
			cumulants = calculator.computeTable(group.margins)
		}
		sum = sum.AddScaled(float64(group.stratumCount), cumulants)
	}
	return sum
}

// Cumulants returns the cumulants of statistic under independence in each of strata, given their margins. If a count
// is fractional, they are those of the chi-squared distribution on the adjusted df.
func (statistic CellStatistic) Cumulants(strata table.Strata) Cumulants {
	if slices.ContainsFunc(strata.Cells, isFractional) {
		return ChiSquaredCumulants(strata.Independence().AdjustedDF)
	}
	return statistic.computeCumulants(groupMargins(strata, true))
}

// ChiSquaredCumulants returns the cumulants of the chi-squared distribution on df.
func ChiSquaredCumulants(df float64) Cumulants { return Cumulants{df, 2 * df, 8 * df} }

func isFractional(count float64) bool { return count != math.Trunc(count) }
