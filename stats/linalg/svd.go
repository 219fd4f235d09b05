package linalg

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
)

// SVD is the decomposition U diag(Values) V', with the values in decreasing order.
type SVD struct {
	Values []float64
	U, V   Matrix
}

// NewSVD decomposes a, returning leftCount left and rightCount right singular vectors. It follows the steps
// of LAPACK's dgesdd, so that for up to 25 singular values the vectors have R's signs.
func NewSVD(a Matrix, leftCount, rightCount int) (SVD, error) {
	if !a.IsFinite() {
		return SVD{}, ErrNotFinite
	}
	scaleExponent := computeScaleExponent(a)
	if scaleExponent != 0 {
		svd, err := NewSVD(scaleByPowerOfTwo(a, -scaleExponent), leftCount, rightCount)
		svd.Values = scaleByPowerOfTwo(Column(svd.Values), scaleExponent).Data
		return svd, err
	}
	// gonum is row-major, so each matrix is passed to it transposed.
	var lapackRoutines gonum.Implementation
	m, n, k := a.Rows, a.Cols, min(a.Rows, a.Cols)
	if k == 0 { // gonum panics at a stride of 0
		return SVD{U: embedInIdentity(Matrix{}, m, leftCount), V: embedInIdentity(Matrix{}, n, rightCount)}, nil
	}
	if m == n || max(m, n) < k*11/6 { // otherwise it is faster to reduce a to a triangular factor first
		return computeSVDByBidiagonalization(a, leftCount, rightCount)
	}
	reflectors, tau, work := a.Transpose(), make([]float64, k), allocateWorkspace(m, n)
	if m > n {
		lapackRoutines.Dgeqrf(m, n, reflectors.Data, n, tau, work, len(work))
		r := reflectors.LeadingSubmatrix(k, k).Transpose()
		r.clearLower()
		svd, err := computeSVDByBidiagonalization(r, min(leftCount, k), rightCount)
		if err == nil && leftCount > 0 {
			u := embedInIdentity(svd.U, m, leftCount).Transpose()
			lapackRoutines.Dormqr(blas.Left, blas.NoTrans, m, leftCount, k, reflectors.Data, n, tau, u.Data, leftCount,
				work, len(work))
			svd.U = u.Transpose()
		}
		return svd, err
	}
	lapackRoutines.Dgelqf(m, n, reflectors.Data, n, tau, work, len(work))
	l := reflectors.LeadingSubmatrix(k, k)
	l.clearLower()
	svd, err := computeSVDByBidiagonalization(l.Transpose(), leftCount, min(rightCount, k))
	if err == nil && rightCount > 0 {
		svd.V = embedInIdentity(svd.V, n, rightCount)
		lapackRoutines.Dormlq(blas.Right, blas.NoTrans, rightCount, n, k, reflectors.Data, n, tau, svd.V.Data, n, work,
			len(work))
	}
	return svd, err
}

// allocateWorkspace returns a workspace for gonum's blocked routines on an m by n matrix, whose block size is at
// most 64.
func allocateWorkspace(m, n int) []float64 { return make([]float64, 64*(min(m+n, 4096)+64)+m+n) }

// embedInIdentity returns the first cols columns of an identity matrix of order rows whose top-left block is
// replaced by the square matrix m.
func embedInIdentity(m Matrix, rows, cols int) Matrix {
	result := New(rows, cols)
	for j := range cols {
		if j < m.Cols {
			copy(result.Col(j), m.Col(j))
		} else {
			result.Set(j, j, 1)
		}
	}
	return result
}

func computeSVDByBidiagonalization(a Matrix, leftCount, rightCount int) (SVD, error) {
	var lapackRoutines gonum.Implementation
	m, n, k := a.Rows, a.Cols, min(a.Rows, a.Cols)
	reflectors, work := a.Transpose().Data, allocateWorkspace(m, n)
	values, offDiagonal, tauQ, tauP := make([]float64, k), make([]float64, k), make([]float64, k), make([]float64, k)
	lapackRoutines.Dgebrd(m, n, reflectors, n, values, offDiagonal, tauQ, tauP, work, len(work))
	shape := blas.Upper
	if m < n {
		shape = blas.Lower
	}
	rowMajorU, v := Identity(k*min(leftCount, 1)), Identity(k*min(rightCount, 1))
	if k == 1 { // dgesdd moves the sign of a single value to the left vector, and Dbdsqr to the right
		scaleBy(rowMajorU.Data, math.Copysign(1, values[0]))
		values[0] = math.Abs(values[0])
	} else if !lapackRoutines.Dbdsqr(shape, k, v.Cols, rowMajorU.Cols, 0, values, offDiagonal, v.Data, k,
		rowMajorU.Data, k, nil, 1, work) {
		return SVD{}, ErrNoConvergence
	}
	rowMajorU, v = embedInIdentity(rowMajorU.Transpose(), m, leftCount).Transpose(), embedInIdentity(v, n, rightCount)
	if leftCount > 0 {
		lapackRoutines.Dormbr(lapack.ApplyQ, blas.Left, blas.NoTrans, m, leftCount, n, reflectors, n, tauQ,
			rowMajorU.Data, leftCount, work, len(work))
	}
	if rightCount > 0 {
		lapackRoutines.Dormbr(lapack.ApplyP, blas.Right, blas.Trans, rightCount, n, m, reflectors, n, tauP, v.Data, n,
			work, len(work))
	}
	return SVD{values, rowMajorU.Transpose(), v}, nil
}

// PseudoInverse returns the Moore-Penrose inverse. Singular values under
// tolerance times the largest count as zero.
func PseudoInverse(a Matrix, tolerance float64) (Matrix, error) {
	k := min(a.Rows, a.Cols)
	svd, err := NewSVD(a, k, k)
	if err != nil {
		return Matrix{}, err
	}
	for j, value := range svd.Values {
		if value > max(0, tolerance*svd.Values[0]) {
			scaleBy(svd.V.Col(j), 1/value)
		} else {
			clear(svd.V.Col(j))
		}
	}
	return MulTransposed(svd.V, svd.U), nil
}
