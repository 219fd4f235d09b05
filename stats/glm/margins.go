package glm

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// margins computes the matrix products of an all-factor design from the contingency table of its factors.
//
// An indicator is 1 where some factors are each at a given level other than their first. It is identified by
// the cell that has those levels, and the first level of every other factor. Under treatment contrasts each
// column is one indicator, and under other contrasts it is a linear combination of a few. The product of two
// indicators is an indicator or zero, and Yates's algorithm (1937) sums a vector over every indicator at
// once, in one pass over the table for each factor.
type margins struct {
	levels, strides []int
	cellCount       int
	cellOfRow       []int32
	indicators      []indicator
	columns         [][]entry // each as a sum of indicators
}

type indicator struct {
	cell         int
	factorLevels []factorLevel
}

// A factorLevel is one level of a factor, stored as its offset in the cell index.
type factorLevel struct{ factor, cellOffset int }

// newMargins returns nil unless the design has only factors, and their table
// is not much larger than the data.
func newMargins(d Design) *margins {
	const maxCellsPerRow = 4
	factors, hasOnlyFactors := d.collectFactors()
	if !hasOnlyFactors {
		return nil
	}
	m := &margins{cellCount: 1, cellOfRow: make([]int32, d.Rows)}
	for _, factor := range factors {
		m.levels, m.strides = append(m.levels, factor.Levels), append(m.strides, m.cellCount)
		m.cellCount *= factor.Levels
		if m.cellCount > min(maxCellsPerRow*d.Rows, 1<<30) {
			return nil
		}
	}
	for f, factor := range factors {
		stride := int32(m.strides[f])
		for i, code := range factor.Codes {
			m.cellOfRow[i] += (code - 1) * stride
		}
	}
	positions := map[int]int{}
	for _, column := range d.Columns {
		sum := m.expandColumn(column, factors)
		for i, term := range sum {
			position, ok := positions[term.column]
			if !ok {
				position = len(m.indicators)
				positions[term.column], m.indicators = position, append(m.indicators, m.decodeIndicator(term.column))
			}
			sum[i].column = position
		}
		m.columns = append(m.columns, sum)
	}
	return m
}

// expandColumn returns column as a linear combination of indicators, identified by their cells.
func (m *margins) expandColumn(column Column, factors []*Factor) []entry {
	sum := []entry{{0, 1}}
	for _, component := range column {
		var expandedSum []entry
		stride := m.strides[slices.Index(factors, component.Factor)]
		for level, v := range component.Values {
			if level > 0 {
				v -= component.Values[0]
			}
			for i := 0; v != 0 && i < len(sum); i++ {
				expandedSum = append(expandedSum, entry{sum[i].column + level*stride, sum[i].value * v})
			}
		}
		sum = expandedSum
	}
	return sum
}

func (m *margins) decodeIndicator(cell int) indicator {
	result := indicator{cell: cell}
	for f, stride := range m.strides {
		level := cell / stride % m.levels[f]
		if level > 0 {
			result.factorLevels = append(result.factorLevels, factorLevel{f, level * stride})
		}
	}
	return result
}

// applyYatesTransform adds, along each factor of table, every other level to the first or, if isTransposed,
// the first level to every other.
func (m *margins) applyYatesTransform(table []float64, isTransposed bool) {
	const minVectorStride = 8
	for f, stride := range m.strides {
		span := stride * m.levels[f]
		for step := stride; step < span; step += stride {
			to, from := table, table[step:]
			if isTransposed {
				to, from = from, to
			}
			if stride >= minVectorStride {
				for start := 0; start < m.cellCount; start += span {
					floats.Add(to[start:start+stride], from[start:start+stride])
				}
				continue
			}
			for offset := range stride {
				for i := offset; i < m.cellCount; i += span {
					to[i] += from[i]
				}
			}
		}
	}
}

// computeTotals returns, at the cell of each indicator, the sum of v where it is 1.
func (m *margins) computeTotals(v []float64) []float64 {
	table := make([]float64, m.cellCount)
	for i, cell := range m.cellOfRow {
		table[cell] += v[i]
	}
	m.applyYatesTransform(table, false)
	return table
}

// addProducts adds to sums[k] scale times the total for the product of a and indicator k.
func (m *margins) addProducts(sums, totals []float64, a indicator, scale float64) {
	cellOffsets := make([]int, len(m.levels))
	for _, s := range a.factorLevels {
		cellOffsets[s.factor] = s.cellOffset
	}
nextIndicator:
	for k, b := range m.indicators {
		cell := a.cell
		for _, s := range b.factorLevels {
			if cellOffsets[s.factor] == 0 {
				cell += s.cellOffset
			} else if cellOffsets[s.factor] != s.cellOffset {
				continue nextIndicator
			}
		}
		sums[k] += scale * totals[cell]
	}
}

func (m *margins) computeGram(ctx context.Context, weights []float64) ([]float64, error) {
	p, totals := len(m.columns), m.computeTotals(weights)
	gram, sums := make([]float64, p*p), make([]float64, len(m.indicators))
	for j := 0; j < p && ctx.Err() == nil; j++ {
		clear(sums)
		for _, term := range m.columns[j] {
			m.addProducts(sums, totals, m.indicators[term.column], term.value)
		}
		for k := j; k < p; k++ {
			for _, term := range m.columns[k] {
				gram[j*p+k] += term.value * sums[term.column]
			}
		}
	}
	return gram, ctx.Err()
}

func (m *margins) multiply(coefficients []float64) []float64 {
	table := make([]float64, m.cellCount)
	for j, column := range m.columns {
		for _, term := range column {
			table[m.indicators[term.column].cell] += term.value * coefficients[j]
		}
	}
	m.applyYatesTransform(table, true)
	product := make([]float64, len(m.cellOfRow))
	for i, cell := range m.cellOfRow {
		product[i] = table[cell]
	}
	return product
}

func (m *margins) multiplyTransposed(v []float64) []float64 {
	totals, product := m.computeTotals(v), make([]float64, len(m.columns))
	for j, column := range m.columns {
		for _, term := range column {
			product[j] += term.value * totals[m.indicators[term.column].cell]
		}
	}
	return product
}
