package learn

import (
	"context"
	"math"
	"slices"

	"chordal/graphs/base/parallel"
	"chordal/stats/table"
)

// An indicatorMatrix counts a family against every other variable in one pass over the cases. Each row has a bit
// for each level of each variable except its last, so summing the rows of a cell of the family counts 64
// levels at a time.
type indicatorMatrix struct {
	cases  *table.Cases
	blocks []variableBlock
	nLogN  []float64 // n log n, precomputed for small n
}

// A variableBlock is a range of consecutive variables whose bits share a word.
type variableBlock struct {
	start, end int
	rows       []uint64
}

const wordBits = 64

// shouldUseIndicators reports whether the rows are unweighted, and there are enough variables, with few enough
// levels, for an indicatorMatrix to be faster than separate counts.
func (d Discrete) shouldUseIndicators() bool {
	const minVariables, maxLevels = 16, 16
	return d.Len() >= minVariables && slices.Max(d.Dims()) <= maxLevels && d.Cases().Weights == nil
}

// newPenalizedBatchScorer returns the scoreAdditions function of the log-likelihood with penalty per parameter. It
// builds the indicator matrix on the first call.
func (d Discrete) newPenalizedBatchScorer(penalty float64) func(context.Context, int, []int) []float64 {
	var t *indicatorMatrix
	return func(ctx context.Context, v int, parents []int) []float64 {
		if t == nil {
			t = newIndicatorMatrix(ctx, d.Cases())
		}
		terms, parameterCount := t.computeLogLiks(ctx, v, parents), d.Parameters(v, parents)
		for u, levelCount := range d.Dims() {
			terms[u] -= penalty * parameterCount * float64(levelCount)
		}
		if ctx.Err() != nil {
			t = nil // it may be incomplete
		}
		return terms
	}
}

func newIndicatorMatrix(ctx context.Context, cases *table.Cases) *indicatorMatrix {
	const maxPrecomputedLogs = 1 << 14
	t := &indicatorMatrix{cases: cases}
	for n := range min(cases.Rows+1, maxPrecomputedLogs) {
		t.nLogN = append(t.nLogN, t.computeNLogN(n))
	}
	bitCount := 0
	for v, levelCount := range cases.Dims {
		bitCount += levelCount - 1
		if v == 0 || bitCount > wordBits {
			t.blocks, bitCount = append(t.blocks, variableBlock{start: v}), levelCount-1
		}
		t.blocks[len(t.blocks)-1].end = v + 1
	}
	_ = parallel.For(ctx, len(t.blocks), func(_, task int) { // a cancelled search reads no block
		b, bit := &t.blocks[task], 0
		b.rows = make([]uint64, cases.Rows)
		for v := b.start; v < b.end && ctx.Err() == nil; v++ {
			levelMask := uint64(1)<<(cases.Dims[v]-1) - 1
			for row, code := range cases.Columns[v] {
				b.rows[row] |= (1 << (code - 1) & levelMask) << bit
			}
			bit += cases.Dims[v] - 1
		}
	})
	return t
}

func (t *indicatorMatrix) computeNLogN(n int) float64 {
	if n < len(t.nLogN) {
		return t.nLogN[n]
	}
	return float64(n) * math.Log(float64(max(n, 1)))
}

// computeLogLiks returns, for each variable u, the log-likelihood of v given u and parents.
func (t *indicatorMatrix) computeLogLiks(ctx context.Context, v int, parents []int) []float64 {
	cells, levelCount, logLiks := t.groupRowsByCell(v, parents), t.cases.Dims[v], make([]float64, len(t.cases.Dims))
	_ = parallel.For(ctx, len(t.blocks), func(_, task int) { // the search reports a cancellation
		b := t.blocks[task]
		for stratum := range slices.Chunk(cells, levelCount) {
			var stratumCounts [wordBits]int
			stratumSize := 0
			for _, rows := range stratum {
				cellCounts := countBits(b.rows, rows)
				t.addTerms(logLiks, b, &cellCounts, len(rows), 1)
				for bit, count := range cellCounts {
					stratumCounts[bit] += count
				}
				stratumSize += len(rows)
			}
			t.addTerms(logLiks, b, &stratumCounts, stratumSize, -1)
		}
	})
	return logLiks
}

// addTerms adds to sums[u], for each variable u of b, sign times the sum of n log n over the counts of its
// levels. The count of the last level is caseCount minus the others.
func (t *indicatorMatrix) addTerms(
	sums []float64, b variableBlock, counts *[wordBits]int, caseCount int, sign float64,
) {
	remainingCounts := counts[:]
	for u := b.start; u < b.end && caseCount > 1; u++ {
		sum, lastLevelCount, bitCount := 0.0, caseCount, t.cases.Dims[u]-1
		for _, count := range remainingCounts[:bitCount] {
			sum, lastLevelCount = sum+t.computeNLogN(count), lastLevelCount-count
		}
		sums[u], remainingCounts = sums[u]+sign*(sum+t.computeNLogN(lastLevelCount)), remainingCounts[bitCount:]
	}
}

// groupRowsByCell lists the rows at each level of v, within each observed combination of parents.
func (t *indicatorMatrix) groupRowsByCell(v int, parents []int) [][]int32 {
	cellIndexes, stratumCount := t.cases.Stratify(parents)
	levelCount := t.cases.Dims[v]
	sizes := make([]int, stratumCount*levelCount)
	for row, code := range t.cases.Columns[v] {
		cellIndexes[row] = cellIndexes[row]*int32(levelCount) + code - 1
		sizes[cellIndexes[row]]++
	}
	cells, storage := make([][]int32, len(sizes)), make([]int32, t.cases.Rows)
	for cell, size := range sizes {
		cells[cell], storage = storage[:0], storage[size:]
	}
	for row, cell := range cellIndexes {
		cells[cell] = append(cells[cell], int32(row))
	}
	return cells
}

// countBits returns, for each bit position, how many of the words at selectedRows have it set. It accumulates
// each bit position in one byte, so it processes at most 255 words at a time.
func countBits(words []uint64, selectedRows []int32) (counts [wordBits]int) {
	const lowBits = 0x0101010101010101
	for rows := range slices.Chunk(selectedRows, math.MaxUint8) {
		var s0, s1, s2, s3, s4, s5, s6, s7 uint64
		for _, row := range rows {
			w := words[row]
			s0, s1, s2, s3 = s0+w&lowBits, s1+w>>1&lowBits, s2+w>>2&lowBits, s3+w>>3&lowBits
			s4, s5, s6, s7 = s4+w>>4&lowBits, s5+w>>5&lowBits, s6+w>>6&lowBits, s7+w>>7&lowBits
		}
		for shift, sums := range [...]uint64{s0, s1, s2, s3, s4, s5, s6, s7} {
			for bit := shift; bit < wordBits; bit, sums = bit+8, sums>>8 {
				counts[bit] += int(uint8(sums))
			}
		}
	}
	return counts
}
