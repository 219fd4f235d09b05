package table

import (
	"context"
	"fmt"
	"math"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/parallel"
)

// Cases is a data set with a row for each case.
type Cases struct {
	Rows int
	Dims []int // each variable's number of levels
	// Columns holds each variable's codes as R's factors do: from 1, with
	// math.MinInt32 for a missing one.
	Columns [][]int32
	Weights []float64 // the number of cases that each row represents; nil means 1
}

const (
	rowsPerBlock = 1024     // the cell indexes of a block fit in the L1 cache
	rowsPerTask  = 64 << 10 // a smaller task does not amortize the scheduling overhead
)

// Tabulate cross-classifies the cases by vars, omitting the rows in which one of them is missing. Its error
// is a *TooLargeError.
func (c *Cases) Tabulate(vars []int) (*Table, error) {
	t, err := New(vars, indices.Pick(c.Dims, vars))
	if err != nil {
		return nil, err
	}
	// Sums of weights would round differently on different numbers of cores.
	if c.Weights != nil || c.Rows < 4*rowsPerTask || len(t.Cells) > rowsPerTask {
		c.countRows(t, t.Cells, 0, c.Rows)
		return t, nil
	}
	workerCounts := make([][]float64, parallel.WorkerCount())
	err = parallel.For(context.Background(), (c.Rows+rowsPerTask-1)/rowsPerTask, func(worker, task int) {
		if workerCounts[worker] == nil {
			const cellsPerCacheLine = 8 // padding against false sharing
			workerCounts[worker] = make([]float64, len(t.Cells), len(t.Cells)+cellsPerCacheLine)
		}
		c.countRows(t, workerCounts[worker], task*rowsPerTask, min(c.Rows, (task+1)*rowsPerTask))
	})
	for _, cells := range workerCounts {
		for i, n := range cells {
			t.Cells[i] += n
		}
	}
	return t, err
}

// countRows adds the rows from startRow to endRow-1 to cells, which have the shape of t.
func (c *Cases) countRows(t *Table, cells []float64, startRow, endRow int) {
	var buffer [rowsPerBlock]int
	for ; startRow < endRow; startRow += rowsPerBlock {
		block := buffer[:min(rowsPerBlock, endRow-startRow)]
		c.Locate(t, startRow, block)
		if c.Weights == nil {
			for _, cell := range block {
				if uint(cell) < uint(len(cells)) {
					cells[cell]++
				}
			}
			continue
		}
		for i, cell := range block {
			if uint(cell) < uint(len(cells)) {
				cells[cell] += c.Weights[startRow+i]
			}
		}
	}
}

// Locate sets cells[i] to the index of the cell of t for row startRow+i. The index is negative if a code is
// missing.
func (c *Cases) Locate(t *Table, startRow int, cells []int) {
	origin, stride := 0, 1
	for _, levelCount := range t.Dims {
		origin, stride = origin-stride, stride*levelCount
	}
	for i := range cells {
		cells[i] = origin
	}
	vars, dims := t.Vars, t.Dims
	getColumn := func(i int) []int32 { return c.Columns[vars[i]][startRow:][:len(cells)] }
	// Processing four columns in each pass avoids most of the loads and stores of cells.
	for stride = 1; len(vars) >= 4; vars, dims = vars[4:], dims[4:] {
		s1, s2, s3 := stride*dims[0], stride*dims[0]*dims[1], stride*dims[0]*dims[1]*dims[2]
		addFourColumns(cells, getColumn(0), getColumn(1), getColumn(2), getColumn(3), stride, s1, s2, s3)
		stride = s3 * dims[3]
	}
	for j := range vars {
		for i, code := range getColumn(j) {
			cells[i] += int(code) * stride
		}
		stride *= dims[j]
	}
}

func addFourColumns(cells []int, c0, c1, c2, c3 []int32, s0, s1, s2, s3 int) {
	c0, c1, c2, c3 = c0[:len(cells)], c1[:len(cells)], c2[:len(cells)], c3[:len(cells)]
	for i := range cells {
		cells[i] += int(c0[i])*s0 + int(c1[i])*s1 + int(c2[i])*s2 + int(c3[i])*s3
	}
}

// ToCases returns a row for each cell of t that is not zero, weighted by it.
// Their variables are t's dimensions, numbered from 0.
func (t *Table) ToCases() *Cases {
	c := &Cases{Dims: t.Dims, Columns: make([][]int32, len(t.Dims)), Weights: []float64{}}
	var cells []int32
	for cell, n := range t.Cells {
		if n != 0 {
			cells, c.Weights = append(cells, int32(cell)), append(c.Weights, n)
		}
	}
	c.Rows = len(cells)
	for v, levelCount := range t.Dims {
		c.Columns[v] = make([]int32, c.Rows)
		for row, cell := range cells {
			c.Columns[v][row], cells[row] = cell%int32(levelCount)+1, cell/int32(levelCount)
		}
	}
	return c
}

// Stratify returns each row's stratum: the index, in order of first appearance, of its combination of the
// levels of vars. It allocates no table of vars, so there may be many. No code may be missing.
func (c *Cases) Stratify(vars []int) (strata []int32, stratumCount int) {
	strata, stratumCount = make([]int32, c.Rows), min(1, c.Rows)
	var stratumNumbers []int32
	for _, v := range vars {
		if stratumCount == c.Rows {
			break
		}
		levelCount := c.Dims[v]
		if stratumCount*levelCount > 16*c.Rows {
			stratumCount = refineByMap(strata, c.Columns[v])
			continue
		}
		stratumNumbers = append(stratumNumbers[:0], make([]int32, stratumCount*levelCount)...)
		stratumCount = 0
		for row, code := range c.Columns[v] {
			stratumNumber := &stratumNumbers[int(strata[row])*levelCount+int(code)-1]
			if *stratumNumber == 0 {
				stratumCount++
				*stratumNumber = int32(stratumCount)
			}
			strata[row] = *stratumNumber - 1
		}
	}
	return strata, stratumCount
}

func refineByMap(strata, codes []int32) (stratumCount int) {
	stratumNumbers := map[[2]int32]int32{}
	for row, code := range codes {
		key := [2]int32{strata[row], code}
		stratumNumber, ok := stratumNumbers[key]
		if !ok {
			stratumNumber = int32(len(stratumNumbers))
			stratumNumbers[key] = stratumNumber
		}
		strata[row] = stratumNumber
	}
	return len(stratumNumbers)
}

// ComputeTotals returns the number of cases in each of stratumCount strata, where strata holds each row's stratum.
func (c *Cases) ComputeTotals(strata []int32, stratumCount int) []float64 {
	totals := make([]float64, stratumCount)
	for row, stratum := range strata {
		totals[stratum] += c.Weight(row)
	}
	return totals
}

// Weight returns the number of cases that row represents.
func (c *Cases) Weight(row int) float64 {
	if c.Weights == nil {
		return 1
	}
	return c.Weights[row]
}

// DropIncomplete returns the rows in which no code is missing: c itself if all are complete. A code outside the
// range of the levels is an error.
func (c *Cases) DropIncomplete() (*Cases, error) {
	var isIncomplete []bool
	for v, codes := range c.Columns {
		levelCount := uint32(c.Dims[v])
		for row, code := range codes {
			if uint32(code-1) < levelCount {
				continue
			}
			if code != math.MinInt32 {
				return nil, fmt.Errorf("malformed factor: it has %d levels, and the code %d", levelCount, code)
			}
			if isIncomplete == nil {
				isIncomplete = make([]bool, c.Rows)
			}
			isIncomplete[row] = true
		}
	}
	if isIncomplete == nil {
		return c, nil
	}
	completeRows := slices.DeleteFunc(indices.Range(c.Rows), func(row int) bool { return isIncomplete[row] })
	completeCases := &Cases{Rows: len(completeRows), Dims: c.Dims}
	for _, codes := range c.Columns {
		completeCases.Columns = append(completeCases.Columns, indices.Pick(codes, completeRows))
	}
	if c.Weights != nil {
		completeCases.Weights = indices.Pick(c.Weights, completeRows)
	}
	return completeCases, nil
}
