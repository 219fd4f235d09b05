package table

import (
	"math"
	"slices"

	"chordal/graphs/base/indices"
)

// Strata holds a two-way table for each combination of the conditioning variables.
type Strata struct {
	Rows, Columns int
	// Count is the number of strata. It may exceed Len: in a sparse table, Cells omits the empty strata.
	Count float64
	Cells []float64 // the rows change fastest, then the columns
}

// Strata returns the tables of u by v given conditioningSet, or a *TooLargeError.
func (c *Counts) Strata(u, v int, conditioningSet []int) (Strata, error) {
	s := Strata{Rows: c.dims[u], Columns: c.dims[v], Count: c.Size(conditioningSet)}
	source, vars := c, append([]int{u, v}, conditioningSet...)
	if c.isSparse(vars) {
		cases := c.cases()
		strata, stratumCount := cases.Stratify(conditioningSet)
		for row := range strata {
			strata[row]++
		}
		columns := [][]int32{cases.Columns[u], cases.Columns[v], strata}
		source = FromCases(&Cases{cases.Rows, []int{s.Rows, s.Columns, stratumCount}, columns, cases.Weights})
		vars = indices.Range(3)
	}
	margin, err := source.Margin(vars)
	if err == nil {
		s.Cells = margin.Cells
	}
	return s, err
}

// Len returns the number of strata in Cells.
func (s Strata) Len() int { return len(s.Cells) / max(1, s.Rows*s.Columns) }

// At returns stratum i, which shares its cells with s.
func (s Strata) At(i int) Strata {
	return Strata{s.Rows, s.Columns, 1, s.Cells[i*s.Rows*s.Columns:][:s.Rows*s.Columns]}
}

// ComputeTotals fills rowTotals and columnTotals for stratum, and returns its number of cases.
func (s Strata) ComputeTotals(stratum int, rowTotals, columnTotals []float64) (total float64) {
	clear(rowTotals)
	cells := s.At(stratum).Cells
	for j := range s.Columns {
		columnTotals[j] = 0
		for i, n := range cells[j*s.Rows:][:s.Rows] {
			rowTotals[i] += n
			columnTotals[j] += n
		}
		total += columnTotals[j]
	}
	return total
}

// A Discrepancy accumulates the goodness-of-fit statistics of observed against expected counts.
type Discrepancy struct {
	G2, X2 float64 // the likelihood ratio statistic, and Pearson's
}

// Add accumulates one cell. It ignores a cell for which expected is zero.
func (d *Discrepancy) Add(observed, expected float64) {
	if expected > 0 {
		d.X2 += (observed - expected) * (observed - expected) / expected
		if observed > 0 {
			d.G2 += 2 * observed * math.Log(observed/expected)
		}
	}
}

// Independence holds the statistics for "the rows are independent of the
// columns in every stratum".
type Independence struct {
	Discrepancy
	DF float64
	// AdjustedDF counts only the rows and columns of a stratum that have cases.
	AdjustedDF float64
	// MinExpected is the smallest positive expected count of the strata that have degrees of freedom.
	MinExpected float64
	// Bias is the first-order excess of the mean of G2 over AdjustedDF (Williams 1976).
	Bias float64
}

// summarizeTotals returns the minimum of the positive totals and the sum of their reciprocals.
func summarizeTotals(totals []float64) (minTotal, reciprocalSum float64) {
	minTotal = math.Inf(1)
	for _, total := range totals {
		if total > 0 {
			reciprocalSum += 1 / total
			if total < minTotal {
				minTotal = total
			}
		}
	}
	return minTotal, reciprocalSum
}

// Independence returns the statistics summed over the strata.
func (s Strata) Independence() Independence {
	test := Independence{DF: float64((s.Rows-1)*(s.Columns-1)) * s.Count, MinExpected: math.Inf(1)}
	totals := slices.Grow(make([]float64, 0, 16), s.Rows+s.Columns)
	rowTotals, columnTotals := &Table{Cells: totals[:s.Rows]}, &Table{Cells: totals[s.Rows : s.Rows+s.Columns]}
	for stratum := range s.Len() {
		total := s.ComputeTotals(stratum, rowTotals.Cells, columnTotals.Cells)
		df := (rowTotals.CountPositive() - 1) * (columnTotals.CountPositive() - 1)
		if total == 0 || df == 0 {
			continue
		}
		test.AdjustedDF += float64(df)
		minRow, rowReciprocals := summarizeTotals(rowTotals.Cells)
		minColumn, columnReciprocals := summarizeTotals(columnTotals.Cells)
		test.MinExpected = min(test.MinExpected, minRow*minColumn/total)
		test.Bias += (total*rowReciprocals - 1) * (total*columnReciprocals - 1) / (6 * total)
		cells := s.At(stratum).Cells
		for j, columnTotal := range columnTotals.Cells {
			for i, rowTotal := range rowTotals.Cells {
				test.Add(cells[j*s.Rows+i], rowTotal*columnTotal/total)
			}
		}
	}
	test.G2 = max(0, test.G2)
	return test
}

// Independence tests u against v given conditioningSet.
func (c *Counts) Independence(u, v int, conditioningSet []int) (Independence, error) {
	// A search starts with a marginal test of every pair, so that path does not allocate.
	var cells [64]float64
	if len(conditioningSet) == 0 && c.dims[u]*c.dims[v] <= len(cells) && c.shouldUseBitsets([]int{u, v}) {
		s := Strata{c.dims[u], c.dims[v], 1, cells[:c.dims[u]*c.dims[v]]}
		c.countPairFromBitsets(u, v, s.Cells)
		return s.Independence(), nil
	}
	s, err := c.Strata(u, v, conditioningSet)
	return s.Independence(), err
}
