package linalg

import (
	"fmt"
	"math"

	"chordal/stats/special"
)

// Epsilon is the spacing of doubles at 1, and the default tolerance for Solve.
const Epsilon = 0x1p-52

// A SingularError reports that a system has no unique solution.
type SingularError struct {
	ZeroPivot           int     // 1-based; 0 if no pivot is exactly zero
	ReciprocalCondition float64 // in the 1-norm
}

func (e SingularError) Error() string {
	if e.ZeroPivot > 0 {
		return fmt.Sprintf("system is exactly singular: U[%d,%[1]d] = 0", e.ZeroPivot)
	}
	return fmt.Sprintf("system is computationally singular: reciprocal condition number = %.6g", e.ReciprocalCondition)
}

// LU is the factorization of a square matrix by elimination with row exchanges.
type LU struct {
	factors Matrix
	swaps   []int // at step k, row k was exchanged with swaps[k]
}

// NewLU factorizes a square matrix, which may be singular.
func NewLU(a Matrix) LU {
	lu := LU{a.Clone(), make([]int, a.Rows)}
	new(multiplier).factorizeLU(lu.factors.asView(), lu.swaps)
	return lu
}

// factorizeLU factorizes a in place by the recursive algorithm of Toledo (1997), and records the row exchanges
// in swaps. It requires a.rows >= a.cols.
func (m *multiplier) factorizeLU(a view, swaps []int) {
	if a.cols <= 2*tileRows {
		factorizeLUUnblocked(a, swaps)
		return
	}
	n := computeSplitIndex(a.cols)
	topLeft, topRight, bottomLeft, bottomRight := a.splitQuadrants(n)
	m.factorizeLU(a.subview(0, a.rows, 0, n), swaps[:n])
	swapRows(a.subview(0, a.rows, n, a.cols), swaps[:n])
	m.solve(topLeft, triangularShape{isLower: true, hasUnitDiagonal: true}, topRight)
	m.addProduct(bottomRight, -1, bottomLeft, topRight, fullMatrix)
	m.factorizeLU(bottomRight, swaps[n:])
	swapRows(bottomLeft, swaps[n:])
	for k := n; k < len(swaps); k++ {
		swaps[k] += n
	}
}

func factorizeLUUnblocked(a view, swaps []int) {
	for k := range a.cols {
		column := a.col(k)
		swaps[k] = k + findMaxMagnitudeIndex(column[k:])
		for j := range a.cols {
			x, y := a.at(k, j), a.at(swaps[k], j)
			*x, *y = *y, *x
		}
		if column[k] == 0 {
			continue
		}
		scaleBy(column[k+1:], 1/column[k])
		for j := k + 1; j < a.cols; j++ {
			addScaled(a.col(j)[k+1:], -*a.at(k, j), column[k+1:])
		}
	}
}

func swapRows(a view, swaps []int) {
	for j := range a.cols {
		column := a.col(j)
		for k, pivotRow := range swaps {
			column[k], column[pivotRow] = column[pivotRow], column[k]
		}
	}
}

// LogDet returns the log of the determinant's magnitude, and its sign.
func (lu LU) LogDet() (logModulus float64, sign int) {
	sign = 1
	for k, pivotRow := range lu.swaps {
		pivot := lu.factors.At(k, k)
		if pivot == 0 {
			return math.Inf(-1), 1
		}
		if (pivot < 0) != (pivotRow != k) {
			sign = -sign
		}
		logModulus += special.Log(math.Abs(pivot))
	}
	return logModulus, sign
}

func (lu LU) checkPivots() error {
	for k := range lu.swaps {
		if lu.factors.At(k, k) == 0 {
			return SingularError{ZeroPivot: k + 1}
		}
	}
	return nil
}

// solve replaces b by the solution of ax = b.
func (lu LU) solve(b Matrix) {
	var m multiplier
	swapRows(b.asView(), lu.swaps)
	m.solve(lu.factors.asView(), triangularShape{isLower: true, hasUnitDiagonal: true}, b.asView())
	m.solve(lu.factors.asView(), triangularShape{}, b.asView())
}

// solveTransposed replaces x by the solution of a'y = x.
func (lu LU) solveTransposed(x []float64) {
	var m multiplier
	m.solve(lu.factors.asView().transpose(), triangularShape{isLower: true}, Column(x).asView())
	m.solve(lu.factors.asView().transpose(), triangularShape{hasUnitDiagonal: true}, Column(x).asView())
	for k := len(x) - 1; k >= 0; k-- {
		x[k], x[lu.swaps[k]] = x[lu.swaps[k]], x[k]
	}
}

// computeInverse returns the inverse of the factorized matrix. It skips the zeros above the diagonal of the inverse
// of L, and applies the row exchanges last, as column exchanges.
func (lu LU) computeInverse() Matrix {
	const stripSize = 4 * maxSubstitutionRows
	var m multiplier
	n, factors := len(lu.swaps), lu.factors.asView()
	x := Identity(n)
	for from := 0; from < n; from += stripSize {
		m.solve(factors.subview(from, n, from, n), triangularShape{isLower: true, hasUnitDiagonal: true},
			x.asView().subview(from, n, from, min(from+stripSize, n)))
	}
	m.solve(factors, triangularShape{}, x.asView())
	for k := n - 1; k >= 0; k-- {
		column, otherColumn := x.Col(k), x.Col(lu.swaps[k])
		for i := range column {
			column[i], otherColumn[i] = otherColumn[i], column[i]
		}
	}
	return x
}

// estimateInverseNorm estimates the 1-norm of the inverse from a few solves, by the method of Hager (1984) with the
// additional test vector of Higham (1988).
func (lu LU) estimateInverseNorm() (estimate float64) {
	n := len(lu.swaps)
	x := New(n, 1)
	for i := range x.Data {
		x.Data[i] = 1 / float64(n)
	}
	for range 5 {
		lu.solve(x)
		norm := OneNorm(x)
		if norm <= estimate {
			break
		}
		estimate = norm
		for i, xi := range x.Data {
			x.Data[i] = math.Copysign(1, xi)
		}
		lu.solveTransposed(x.Data)
		maxGradientIndex := findMaxMagnitudeIndex(x.Data)
		clear(x.Data)
		x.Data[maxGradientIndex] = 1
	}
	for i := range x.Data {
		x.Data[i] = float64(1-i%2*2) * (1 + float64(i)/float64(max(1, n-1)))
	}
	lu.solve(x)
	return max(estimate, 2*OneNorm(x)/float64(3*n))
}
