package nulldist

import (
	"cmp"
	"math"
	"slices"

	"chordal/stats/exact"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/special"
)

// maxAtoms bounds the work of an exact distribution.
const maxAtoms = 4096

// An atom is a value of a statistic with the logarithm of its probability.
type atom struct{ value, logMass float64 }

// atoms is an exact Distribution, in any order.
type atoms []atom

func (a atoms) Method() Method { return Exact }

func (a atoms) LogUpper(x float64) float64 {
	// Rounding error in an observed x must not give a p-value of 0.
	maxValue := slices.MaxFunc(a, compareAtoms).value
	if x > maxValue+100*computeTieTolerance(maxValue) {
		return math.Inf(-1)
	}
	threshold := min(x-computeTieTolerance(x), maxValue)
	var logMasses []float64
	for _, point := range a {
		if point.value >= threshold {
			logMasses = append(logMasses, point.logMass)
		}
	}
	if len(logMasses) == len(a) {
		return 0
	}
	return floats.LogSumExp(logMasses)
}

func (a atoms) computeCumulants() (c Cumulants) {
	for _, point := range a {
		c.Mean += math.Exp(point.logMass) * point.value
	}
	for _, point := range a {
		mass, deviation := math.Exp(point.logMass), point.value-c.Mean
		c.Variance += mass * deviation * deviation
		c.Third += mass * deviation * deviation * deviation
	}
	return c
}

func compareAtoms(a, b atom) int { return cmp.Compare(a.value, b.value) }

// convolve returns the distribution of the sum of independent draws from a and b.
func (a atoms) convolve(b atoms) atoms {
	sums := make(atoms, 0, len(a)*len(b))
	for _, x := range a {
		for _, y := range b {
			sums = append(sums, atom{x.value + y.value, x.logMass + y.logMass})
		}
	}
	return sums
}

// mergeTies sorts a and merges the atoms whose values differ only by rounding error.
func (a atoms) mergeTies() atoms {
	slices.SortFunc(a, compareAtoms)
	merged := a[:1]
	for _, point := range a[1:] {
		last := &merged[len(merged)-1]
		if point.value-last.value > 1e-3*computeTieTolerance(point.value) {
			merged = append(merged, point)
		} else {
			last.logMass = floats.LogSumExp([]float64{last.logMass, point.logMass})
		}
	}
	return merged
}

// boundTableCount returns an upper bound on the number of tables with the margins t.
func (t margins) boundTableCount() float64 {
	bound, maxRow, maxColumn := 1.0, floats.MaxIdx(t.rows), floats.MaxIdx(t.columns)
	for j, c := range t.columns {
		for i, r := range t.rows {
			if i != maxRow && j != maxColumn {
				bound *= min(r, c) + 1
			}
		}
	}
	return bound
}

// enumerate returns the exact distribution of the sum of a statistic over the strata of groups, or nil if it may
// have more than maxAtoms values.
func enumerate(groups []marginGroup, newEvaluator func(margins) evaluator) atoms {
	bound := 1.0
	for _, group := range groups {
		// The sum over a group depends only on the multiset of its tables.
		tableCount := group.boundTableCount()
		for k := 1.0; k <= float64(group.stratumCount) && bound <= maxAtoms; k++ {
			bound *= (tableCount + k - 1) / k
		}
		if bound > maxAtoms {
			return nil
		}
	}
	sum := atoms{{}}
	for _, group := range groups {
		stratum := group.enumerateTables(newEvaluator(group.margins))
		groupSum := stratum
		for range group.stratumCount - 1 {
			groupSum = groupSum.convolve(stratum).mergeTies()
		}
		sum = sum.convolve(groupSum)
	}
	return sum
}

// enumerateTables returns an atom for each table with the margins t.
func (t margins) enumerateTables(evaluate evaluator) (tables atoms) {
	rowCount := len(t.rows)
	cells, rowRemainders := make([]float64, rowCount*len(t.columns)), slices.Clone(t.rows)
	// fillCell fills the cells from row i of column j on. That column lacks columnRemainder cases, and the rows from
	// i on lack capacity cases.
	var fillCell func(i, j int, columnRemainder, capacity, logMass float64)
	fillCell = func(i, j int, columnRemainder, capacity, logMass float64) {
		if i == rowCount {
			if j++; j == len(t.columns) {
				tables = append(tables, atom{evaluate(cells), logMass})
				return
			}
			i, columnRemainder, capacity = 0, t.columns[j], exact.Sum(rowRemainders)
		}
		remainder := rowRemainders[i]
		for count := max(0, columnRemainder-(capacity-remainder)); count <= min(remainder, columnRemainder); count++ {
			cells[j*rowCount+i], rowRemainders[i] = count, remainder-count
			fillCell(i+1, j, columnRemainder-count, capacity-remainder, logMass-special.LogFactorial(count))
		}
		rowRemainders[i] = remainder
	}
	fillCell(0, 0, t.columns[0], t.total, 0)
	logMasses := make([]float64, len(tables))
	for i, point := range tables {
		logMasses[i] = point.logMass
	}
	logTotal := floats.LogSumExp(logMasses)
	for i := range tables {
		tables[i].logMass -= logTotal
	}
	return tables
}
