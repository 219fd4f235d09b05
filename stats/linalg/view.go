package linalg

// A view is a submatrix of a matrix or of its transpose: one of its strides is 1.
type view struct {
	data                 []float64
	rows, cols           int
	rowStride, colStride int
}

func (m Matrix) asView() view { return view{m.Data, m.Rows, m.Cols, 1, m.Rows} }

func (v view) at(i, j int) *float64 { return &v.data[i*v.rowStride+j*v.colStride] }
func (v view) transpose() view      { return view{v.data, v.cols, v.rows, v.colStride, v.rowStride} }

// subview returns rows [top, bottom) of columns [left, right).
func (v view) subview(top, bottom, left, right int) view {
	start := min(top*v.rowStride+left*v.colStride, len(v.data))
	return view{v.data[start:], bottom - top, right - left, v.rowStride, v.colStride}
}

// col returns column j of a view that is not transposed.
func (v view) col(j int) []float64 { return v.data[j*v.colStride:][:v.rows] }

// splitQuadrants splits a view before row and column n.
func (v view) splitQuadrants(n int) (topLeft, topRight, bottomLeft, bottomRight view) {
	return v.subview(0, n, 0, n), v.subview(0, n, n, v.cols), v.subview(n, v.rows, 0, n),
		v.subview(n, v.rows, n, v.cols)
}

// computeSplitIndex returns the index at which a recursive algorithm splits n > tileRows rows: n/2 rounded up to a
// multiple of tileRows.
func computeSplitIndex(n int) int { return (n/2 + tileRows - 1) / tileRows * tileRows }
