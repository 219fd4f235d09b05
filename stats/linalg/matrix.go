// Package linalg provides dense linear algebra on column-major matrices, R's layout.
//
// No function modifies its arguments unless documented. No result depends on the number of cores.
// Incompatible dimensions are a programming error, and cause a panic.
package linalg

import (
	"slices"

	"chordal/graphs/base/memory"
)

// A Matrix holds element (i, j) at Data[i+j*Rows]. Copies share their Data.
type Matrix struct {
	Rows, Cols int
	Data       []float64
}

// New returns a matrix of zeros. It panics with a memory.AllocationError if the allocation would exceed the memory
// limit.
func New(rows, cols int) Matrix {
	memory.Require(8 * float64(rows) * float64(cols))
	return Matrix{rows, cols, make([]float64, rows*cols)}
}

// Identity returns the identity matrix of order n.
func Identity(n int) Matrix {
	m := New(n, n)
	for i := range n {
		m.Set(i, i, 1)
	}
	return m
}

// Column returns a matrix of one column, which shares x.
func Column(x []float64) Matrix { return Matrix{len(x), 1, x} }

// At returns element (i, j).
func (m Matrix) At(i, j int) float64 { return m.Data[i+j*m.Rows] }

// Set changes element (i, j).
func (m Matrix) Set(i, j int, x float64) { m.Data[i+j*m.Rows] = x }

// Col returns column j, sharing its storage.
func (m Matrix) Col(j int) []float64 { return m.Data[j*m.Rows : (j+1)*m.Rows : (j+1)*m.Rows] }

// Clone returns a deep copy.
func (m Matrix) Clone() Matrix {
	memory.Require(8 * float64(len(m.Data)))
	return Matrix{m.Rows, m.Cols, slices.Clone(m.Data)}
}

// Transpose returns the transpose, in new storage.
func (m Matrix) Transpose() Matrix {
	const stripSize = 16 // rows copied together, so that source and destination stay in the cache
	t := New(m.Cols, m.Rows)
	for from := 0; from < m.Rows; from += stripSize {
		for j := range m.Cols {
			for i, x := range m.Col(j)[from:min(from+stripSize, m.Rows)] {
				t.Set(j, from+i, x)
			}
		}
	}
	return t
}

// Diagonal returns the elements (i, i).
func (m Matrix) Diagonal() []float64 {
	diagonal := make([]float64, min(m.Rows, m.Cols))
	for i := range diagonal {
		diagonal[i] = m.At(i, i)
	}
	return diagonal
}

// Select returns the given rows of the given columns.
func (m Matrix) Select(rows, cols []int) Matrix {
	submatrix := New(len(rows), len(cols))
	for j, col := range cols {
		source, destination := m.Col(col), submatrix.Col(j)
		for i, row := range rows {
			destination[i] = source[row]
		}
	}
	return submatrix
}

// SetSubmatrix copies submatrix to the given rows and cols of m. It is the inverse of Select.
func (m Matrix) SetSubmatrix(rows, cols []int, submatrix Matrix) {
	for b, j := range cols {
		for a, i := range rows {
			m.Set(i, j, submatrix.At(a, b))
		}
	}
}

// ShiftColumns adds shifts[j] to column j, in place, and returns m.
func (m Matrix) ShiftColumns(shifts []float64) Matrix {
	for j, shift := range shifts {
		column := m.Col(j)
		for i := range column {
			column[i] += shift
		}
	}
	return m
}

// ScaleColumns multiplies column j by scales[j], in place, and returns m.
func (m Matrix) ScaleColumns(scales []float64) Matrix {
	for j, scale := range scales {
		scaleBy(m.Col(j), scale)
	}
	return m
}

// LeadingSubmatrix returns a copy of the top-left rows by cols submatrix.
func (m Matrix) LeadingSubmatrix(rows, cols int) Matrix {
	submatrix := New(rows, cols)
	for j := range cols {
		copy(submatrix.Col(j), m.Col(j))
	}
	return submatrix
}

// mirrorUpper copies the upper triangle onto the lower.
func (m Matrix) mirrorUpper() {
	const stripSize = 16
	for from := 0; from < m.Rows; from += stripSize {
		for j := from; j < m.Cols; j++ {
			for i, x := range m.Col(j)[from:min(from+stripSize, j)] {
				m.Set(j, from+i, x)
			}
		}
	}
}

// clearLower zeroes the elements below the diagonal.
func (m Matrix) clearLower() {
	for j := range min(m.Rows, m.Cols) {
		clear(m.Col(j)[j+1:])
	}
}
