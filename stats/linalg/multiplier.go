package linalg

import (
	"context"
	"math"

	"chordal/graphs/base/parallel"
)

// The blocking follows Goto and van de Geijn (2008), "Anatomy of high-performance matrix multiplication". A
// tile of the result is held in registers, a strip of b in the L1 cache, and a block of a in the L2 cache.
const (
	tileRows, tileCols = 8, 6
	blockDepth         = 256
	blockRows          = 12 * tileRows
	blockCols          = 84 * tileCols
	panelCols          = 8 * blockCols // packed at one time

	minPackingWork  = 2000    // the multiplication count below which packing is slower
	minParallelWork = 1 << 20 // the multiplication count below which parallel execution is slower
)

// A region selects the elements of a result that must be computed. Others may be overwritten.
type region bool

const (
	fullMatrix    region = false
	upperTriangle region = true
)

// A multiplier holds the packing buffers, which the products of one factorization reuse.
type multiplier struct {
	packedA [][]float64 // for each worker
	packedB []float64
}

// forEachTask runs taskCount tasks, in parallel if multiplicationCount is at least minParallelWork.
func forEachTask(taskCount, multiplicationCount int, task func(worker, task int)) {
	if multiplicationCount >= minParallelWork && taskCount > 1 {
		_ = parallel.For(context.Background(), taskCount, task) // it fails only if cancelled
		return
	}
	for i := range taskCount {
		task(0, i)
	}
}

func countBlocks(n, size int) int { return (n + size - 1) / size }

func growBuffer(buffer []float64, n int) []float64 {
	if len(buffer) < n {
		return make([]float64, max(n, 2*len(buffer)))
	}
	return buffer
}

// addProduct adds scale * ab to c. Zeros are not skipped, so 0 * NaN is NaN.
func (m *multiplier) addProduct(c view, scale float64, a, b view, outputRegion region) {
	if c.rowStride != 1 {
		c, a, b = c.transpose(), b.transpose(), a.transpose()
	}
	switch multiplicationCount := c.rows * c.cols * a.cols; {
	case multiplicationCount == 0:
	case multiplicationCount < minPackingWork || c.cols == 1 || c.rows == 1:
		addUnpacked(c, scale, a, b)
	default:
		if m.packedA == nil {
			m.packedA = make([][]float64, parallel.WorkerCount())
		}
		for left := 0; left < c.cols; left += panelCols {
			right := min(left+panelCols, c.cols)
			for from := 0; from < a.cols; from += blockDepth {
				to := min(from+blockDepth, a.cols)
				m.addPanel(c.subview(0, c.rows, 0, right), scale, a.subview(0, a.rows, from, to),
					b.subview(from, to, left, right), outputRegion)
			}
		}
	}
}

func addUnpacked(c view, scale float64, a, b view) {
	for j := range c.cols {
		sums := c.col(j)
		if a.rowStride == 1 && c.rows > 1 {
			for k := range a.cols {
				addScaled(sums, scale**b.at(k, j), a.col(k))
			}
			continue
		}
		for i := range sums {
			var sum float64
			if a.colStride == 1 && b.rowStride == 1 {
				sum = dot(a.transpose().col(i), b.col(j))
			} else {
				for k := range a.cols {
					sum = math.FMA(*a.at(i, k), *b.at(k, j), sum)
				}
			}
			sums[i] += scale * sum
		}
	}
}

// addPanel adds scale * ab to the last columns of c.
func (m *multiplier) addPanel(c view, scale float64, a, b view, outputRegion region) {
	depth, offset, multiplicationCount := a.cols, c.cols-b.cols, a.rows*a.cols*b.cols
	m.packedB = growBuffer(m.packedB, countBlocks(b.cols, tileCols)*tileCols*depth)
	const colsPerPackTask = 8 * tileCols
	forEachTask(countBlocks(b.cols, colsPerPackTask), 16*depth*b.cols, func(_, task int) {
		left := task * colsPerPackTask
		packStrips(m.packedB[left*depth:], b.subview(0, depth, left, min(left+colsPerPackTask, b.cols)).transpose(),
			tileCols)
	})
	rowBlockCount := countBlocks(c.rows, blockRows)
	forEachTask(rowBlockCount*countBlocks(b.cols, blockCols), multiplicationCount, func(worker, task int) {
		top, left := task%rowBlockCount*blockRows, task/rowBlockCount*blockCols
		bottom, right := min(top+blockRows, c.rows), min(left+blockCols, b.cols)
		if outputRegion == upperTriangle && top >= offset+right {
			return
		}
		m.packedA[worker] = growBuffer(m.packedA[worker], countBlocks(bottom-top, tileRows)*tileRows*depth)
		packedA := m.packedA[worker]
		packStrips(packedA, a.subview(top, bottom, 0, depth), tileRows)
		for j := left; j < right; j += tileCols {
			strip, col := m.packedB[j*depth:], offset+j
			for i := top; i < bottom && (outputRegion == fullMatrix || i < col+tileCols); i += tileRows {
				if i+tileRows <= c.rows && col+tileCols <= c.cols {
					addTile(depth, scale, packedA[(i-top)*depth:], strip, c.data[i+col*c.colStride:], c.colStride)
				} else {
					addEdgeTile(depth, scale, packedA[(i-top)*depth:], strip,
						c.subview(i, min(i+tileRows, c.rows), col, min(col+tileCols, c.cols)))
				}
			}
		}
	})
}

func addEdgeTile(depth int, scale float64, a, b []float64, c view) {
	var tile [tileRows * tileCols]float64
	addTile(depth, scale, a, b, tile[:], tileRows)
	for j := range c.cols {
		sums := c.col(j)
		for i := range sums {
			sums[i] += tile[i+j*tileRows]
		}
	}
}

// packStrips copies v to packed in strips of the given height, each column-major and padded with zeros, which is
// the order in which addTile reads.
func packStrips(packed []float64, v view, height int) {
	for top := 0; top < v.rows; top += height {
		strip, source := packed[top*v.cols:][:height*v.cols], v.data[top*v.rowStride:]
		switch {
		case top+height > v.rows:
			clear(strip)
			for i := range v.rows - top {
				for k := range v.cols {
					strip[i+k*height] = source[i*v.rowStride+k*v.colStride]
				}
			}
		case v.rowStride == 1 && height == tileRows:
			for k := range v.cols {
				column := [tileRows]float64(source[k*v.colStride:])
				*(*[tileRows]float64)(strip[k*tileRows:]) = column
			}
		case v.rowStride == 1:
			for k := range v.cols {
				column := [tileCols]float64(source[k*v.colStride:])
				*(*[tileCols]float64)(strip[k*tileCols:]) = column
			}
		default:
			for i := 0; i < height; i += 2 {
				upper, lower := source[i*v.rowStride:][:v.cols], source[(i+1)*v.rowStride:][:v.cols]
				for k, x := range upper {
					*(*[2]float64)(strip[i+k*height:]) = [2]float64{x, lower[k]}
				}
			}
		}
	}
}
