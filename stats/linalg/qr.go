package linalg

import (
	"math"
	"slices"
)

// QR is a Householder factorization in LINPACK's compact form, which R's qr and lm store. Columns retain
// their order, except that one that depends on the preceding columns moves to the end.
type QR struct {
	Factors Matrix    // R in the upper triangle, and the Householder vectors below it
	Aux     []float64 // the first element of each Householder vector
	Pivot   []int     // column j of Factors is column Pivot[j] of the input
	Rank    int
}

// NewQR factorizes a. A column is dependent if, after projecting out the preceding columns, its norm is below
// tolerance times its original norm. R's lm uses 1e-7.
func NewQR(a Matrix, tolerance float64) QR {
	qr := QR{Factors: a.Clone(), Aux: make([]float64, a.Cols), Pivot: make([]int, a.Cols), Rank: a.Cols}
	normThresholds := make([]float64, a.Cols)
	for j := range a.Cols {
		qr.Pivot[j], normThresholds[j] = j, tolerance
		norm := computeEuclideanNorm(a.Col(j))
		if norm != 0 {
			normThresholds[j] *= norm
		}
	}
	for k := range min(a.Rows, a.Cols) {
		column := qr.Factors.Col(k)[k:]
		norm := computeEuclideanNorm(column)
		for k < qr.Rank && norm < normThresholds[qr.Pivot[k]] {
			moveToEnd(qr.Factors.Data[k*a.Rows:], a.Rows)
			moveToEnd(qr.Pivot[k:], 1)
			qr.Rank--
			norm = computeEuclideanNorm(column)
		}
		qr.Aux[k] = norm
		if norm == 0 || k == a.Rows-1 {
			continue
		}
		if column[0] < 0 {
			norm = -norm
		}
		scaleBy(column, 1/norm)
		qr.Aux[k], column[0] = 1+column[0], -norm
		forEachTask(a.Cols-k-1, 4*len(column)*(a.Cols-k), func(_, j int) {
			qr.applyReflector(k, qr.Factors.Col(k+1+j))
		})
	}
	for j := a.Rows; j < a.Cols && a.Rows > 0; j++ {
		qr.Aux[j] = math.Abs(qr.Factors.At(a.Rows-1, j))
	}
	qr.Rank = min(qr.Rank, a.Rows)
	return qr
}

func moveToEnd[T any](x []T, n int) {
	prefix := slices.Clone(x[:n])
	copy(x[copy(x, x[n:]):], prefix)
}

// applyReflector applies Householder reflector k to y in place.
func (qr QR) applyReflector(k int, y []float64) {
	head, tail := qr.Aux[k], qr.Factors.Col(k)[k+1:]
	if head == 0 || len(tail) == 0 {
		return
	}
	scale := -(head*y[k] + dot(tail, y[k+1:])) / head
	y[k] += scale * head
	addScaled(y[k+1:], scale, tail)
}

// QTy returns Q'y.
func (qr QR) QTy(y []float64) []float64 {
	y = slices.Clone(y)
	for k := range qr.Rank {
		qr.applyReflector(k, y)
	}
	return y
}

// Qy returns Qy.
func (qr QR) Qy(y []float64) []float64 {
	y = slices.Clone(y)
	for k := qr.Rank - 1; k >= 0; k-- {
		qr.applyReflector(k, y)
	}
	return y
}

// Coefficients returns the least-squares solution for y, in the order of the input's columns, with
// aliasedValue for each dependent column.
func (qr QR) Coefficients(y []float64, aliasedValue float64) []float64 {
	solution := qr.QTy(y)[:qr.Rank]
	new(multiplier).solve(qr.Factors.asView().subview(0, qr.Rank, 0, qr.Rank), triangularShape{},
		Column(solution).asView())
	coefficients := slices.Repeat([]float64{aliasedValue}, qr.Factors.Cols)
	for j, x := range solution {
		coefficients[qr.Pivot[j]] = x
	}
	return coefficients
}

// Fitted returns the projection of y on the columns.
func (qr QR) Fitted(y []float64) []float64 {
	effects := qr.QTy(y)
	clear(effects[qr.Rank:])
	return qr.Qy(effects)
}

// Residuals returns y minus its projection on the columns.
func (qr QR) Residuals(y []float64) []float64 {
	effects := qr.QTy(y)
	clear(effects[:qr.Rank])
	return qr.Qy(effects)
}

// R returns the first rows of the triangular factor.
func (qr QR) R(rows int) Matrix {
	r := qr.Factors.LeadingSubmatrix(rows, qr.Factors.Cols)
	r.clearLower()
	return r
}

// Q returns the first columns of the orthogonal factor.
func (qr QR) Q(cols int) Matrix {
	q := New(qr.Factors.Rows, cols)
	forEachTask(cols, 4*q.Rows*cols*qr.Rank, func(_, j int) {
		q.Set(j, j, 1)
		for k := min(j, qr.Rank-1); k >= 0; k-- {
			qr.applyReflector(k, q.Col(j))
		}
	})
	return q
}

// UnscaledCovariance returns the inverse of X'X for the first Rank columns of Pivot.
func (qr QR) UnscaledCovariance() Matrix {
	return Cholesky{qr.Factors.LeadingSubmatrix(qr.Rank, qr.Rank)}.Inverse()
}
