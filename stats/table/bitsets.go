package table

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"chordal/graphs/base/indices"
)

// maxBitsetLevels is the maximum number of levels of a variable with levelBitsets. It must be a power of two.
const maxBitsetLevels = 32

// levelBitsets holds, for each level of a variable, the bitset of the rows that have it. A cell's count is then
// the size of an intersection, computed 64 rows at a time.
type levelBitsets struct {
	useCount atomic.Int32
	once     sync.Once
	rows     [][]uint64
	totals   []float64
}

// shouldUseBitsets reports whether intersecting bitsets is faster than scanning the rows for the margin on vars.
// Building the bitsets costs one scan, so it is false until each variable has been used minUseCount times.
func (c *Counts) shouldUseBitsets(vars []int) bool {
	const cellsPerVariable, minUseCount = 24, 2
	if c.bitsets == nil || len(vars) == 0 || c.Size(vars) > float64(cellsPerVariable*(len(vars)+1)) {
		return false
	}
	isReused := true
	for _, v := range vars {
		if c.dims[v] > maxBitsetLevels || c.dims[v] == 0 {
			return false
		}
		useCount := &c.bitsets[v].useCount
		if useCount.Load() < minUseCount {
			useCount.Add(1)
			isReused = false
		}
	}
	return isReused
}

func (c *Counts) getBitsets(v int) *levelBitsets {
	b := &c.bitsets[v]
	b.once.Do(func() {
		codes := c.cases().Columns[v]
		b.rows, b.totals = make([][]uint64, c.dims[v]), make([]float64, c.dims[v])
		for level := range b.rows {
			b.rows[level] = make([]uint64, (len(codes)+63)/64)
		}
		for word := range b.rows[0] {
			var levelWords [maxBitsetLevels]uint64
			for i, code := range codes[word*64 : min(len(codes), word*64+64)] {
				levelWords[(code-1)&(maxBitsetLevels-1)] |= 1 << (i & 63)
			}
			for level, rows := range b.rows {
				rows[word] = levelWords[level]
				b.totals[level] += float64(bits.OnesCount64(levelWords[level]))
			}
		}
	})
	return b
}

// countPairFromBitsets sets cells to the table of u by v. The last row and column
// follow from the totals.
func (c *Counts) countPairFromBitsets(u, v int, cells []float64) {
	rows, columns := c.getBitsets(u), c.getBitsets(v)
	lastRow, lastColumn := len(rows.rows)-1, cells[len(cells)-len(rows.rows):]
	copy(lastColumn, rows.totals)
	for j, columnBits := range columns.rows[:len(columns.rows)-1] {
		column := cells[j*len(rows.rows):][:len(rows.rows)]
		column[lastRow] = columns.totals[j]
		for i, rowBits := range rows.rows[:lastRow] {
			column[i] = float64(countIntersection(rowBits, columnBits))
			column[lastRow] -= column[i]
			lastColumn[i] -= column[i]
		}
		lastColumn[lastRow] -= column[lastRow]
	}
}

// A wordBlock is a part of a bitset small enough for its intersections to fit in the L1 cache.
type wordBlock [256]uint64

func (c *Counts) computeMarginFromBitsets(vars []int) *Table {
	t := &Table{slices.Clone(vars), indices.Pick(c.dims, vars), make([]float64, int(c.Size(vars)))}
	lastIndex := len(vars) - 1
	switch lastIndex {
	case 0:
		copy(t.Cells, c.getBitsets(vars[0]).totals)
		return t
	case 1:
		c.countPairFromBitsets(vars[0], vars[1], t.Cells)
		return t
	}
	scratch, size := make([]wordBlock, lastIndex-1), len(t.Cells)/t.Dims[lastIndex]
	for firstWord := 0; firstWord*64 < c.rowCount; firstWord += len(wordBlock{}) {
		for level, rows := range c.getBitsets(vars[lastIndex]).rows {
			rows = rows[firstWord:min(len(rows), firstWord+len(wordBlock{}))]
			c.countInRows(rows, firstWord, vars[:lastIndex], t.Cells[level*size:][:size], scratch)
		}
	}
	return t
}

// countInRows adds to cells the table of vars, two or more variables, over the bitset rows, which starts at
// the word index firstWord.
func (c *Counts) countInRows(rows []uint64, firstWord int, vars []int, cells []float64, scratch []wordBlock) {
	lastIndex := len(vars) - 1
	size, intersection := len(cells)/c.dims[vars[lastIndex]], scratch[0][:len(rows)]
	for level, levelRows := range c.getBitsets(vars[lastIndex]).rows {
		levelRows, levelCells, count := levelRows[firstWord:][:len(rows)], cells[level*size:][:size], 0
		for i, word := range rows {
			intersection[i] = word & levelRows[i]
			count += bits.OnesCount64(word & levelRows[i])
		}
		switch {
		case count == 0:
		case lastIndex > 1:
			c.countInRows(intersection, firstWord, vars[:lastIndex], levelCells, scratch[1:])
		default:
			for i, levelRows := range c.getBitsets(vars[0]).rows[:size-1] {
				n := countIntersection(intersection, levelRows[firstWord:])
				levelCells[i], count = levelCells[i]+float64(n), count-n
			}
			levelCells[size-1] += float64(count)
		}
	}
}

// countIntersection returns the size of the intersection of the bitsets a and b.
func countIntersection(a, b []uint64) (count int) {
	b = b[:len(a)]
	for i, word := range a {
		count += bits.OnesCount64(word & b[i])
	}
	return count
}
