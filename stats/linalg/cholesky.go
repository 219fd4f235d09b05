package linalg

import (
	"fmt"
	"math"
)

// A NotPositiveDefiniteError gives the order of the first leading minor that is not positive.
type NotPositiveDefiniteError struct{ Order int }

func (e NotPositiveDefiniteError) Error() string {
	return fmt.Sprintf("the leading minor of order %d is not positive", e.Order)
}

// Cholesky is the factorization U'U of a positive definite matrix.
type Cholesky struct {
	U Matrix // upper triangular
}

// NewCholesky factorizes a symmetric matrix, reading only its upper triangle.
// Its error is a NotPositiveDefiniteError.
func NewCholesky(a Matrix) (Cholesky, error) {
	u := a.Clone()
	factoredColumns := new(multiplier).factorizeCholesky(u.asView())
	if factoredColumns < a.Rows {
		return Cholesky{}, NotPositiveDefiniteError{factoredColumns + 1}
	}
	u.clearLower()
	return Cholesky{u}, nil
}

// factorizeCholesky factorizes a in place, and returns the number of columns factorized before a non-positive pivot.
func (m *multiplier) factorizeCholesky(a view) int {
	if a.rows <= maxSubstitutionRows {
		return factorizeCholeskyUnblocked(a)
	}
	n := computeSplitIndex(a.rows)
	topLeft, topRight, _, bottomRight := a.splitQuadrants(n)
	factoredColumns := m.factorizeCholesky(topLeft)
	if factoredColumns < n {
		return factoredColumns
	}
	m.solve(topLeft.transpose(), triangularShape{isLower: true}, topRight)
	m.addProduct(bottomRight, -1, topRight.transpose(), topRight, upperTriangle)
	return n + m.factorizeCholesky(bottomRight)
}

func factorizeCholeskyUnblocked(a view) int {
	for j := range a.cols {
		column := a.col(j)
		for i := range j {
			column[i] = (column[i] - dot(a.col(i)[:i], column)) / *a.at(i, i)
		}
		pivot := column[j] - dot(column[:j], column)
		if !(pivot > 0) {
			return j
		}
		column[j] = math.Sqrt(pivot)
	}
	return a.cols
}

// LogDet returns the log determinant of the matrix that was factorized.
func (c Cholesky) LogDet() (sum float64) {
	for i := range c.U.Rows {
		sum += math.Log(c.U.At(i, i))
	}
	return 2 * sum
}

// Solve returns x with U'Ux = b.
func (c Cholesky) Solve(b Matrix) Matrix {
	var m multiplier
	x := b.Clone()
	m.solve(c.U.asView().transpose(), triangularShape{isLower: true}, x.asView())
	m.solve(c.U.asView(), triangularShape{}, x.asView())
	return x
}

// Inverse returns the inverse of U'U, exactly symmetric. It reads only the
// upper triangle of U.
func (c Cholesky) Inverse() Matrix {
	var m multiplier
	n, inverseFactor := c.U.Rows, c.U.Clone()
	inverseFactor.clearLower()
	m.invertUpper(inverseFactor.asView())
	// The inverse is inverseFactor times its transpose. The columns [from, to) of inverseFactor are zero from
	// row to onwards.
	const stripSize = 128
	inverse := New(n, n)
	for from := 0; from < n; from += stripSize {
		to := min(from+stripSize, n)
		block := inverseFactor.asView().subview(0, to, from, to)
		m.addProduct(inverse.asView().subview(0, to, 0, to), 1, block, block.transpose(), upperTriangle)
	}
	inverse.mirrorUpper()
	return inverse
}
