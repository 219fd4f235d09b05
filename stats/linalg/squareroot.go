package linalg

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"
)

// ErrIndefinite is returned when a covariance matrix has a negative eigenvalue.
var ErrIndefinite = errors.New("the matrix is not positive semidefinite")

// SpectralRoot returns the eigenvectors of covariance scaled by the square roots of their eigenvalues, whose
// RowGram is covariance, and the unscaled eigenvectors. An eigenvalue may be negative by tolerance times the
// largest.
func SpectralRoot(covariance Matrix, tolerance float64) (scaledVectors, vectors Matrix, err error) {
	values, vectors, err := SymmetricEigen(covariance, true)
	if err != nil {
		return Matrix{}, Matrix{}, err
	}
	scaledVectors = vectors.Clone()
	for j, value := range values {
		if value < -tolerance*math.Abs(values[0]) {
			return Matrix{}, Matrix{}, ErrIndefinite
		}
		scaleBy(scaledVectors.Col(j), math.Sqrt(max(value, 0)))
	}
	return scaledVectors, vectors, nil
}

// PivotedCholesky factorizes a semidefinite matrix as a[pivot, pivot] = u'u, pivoting on the largest
// remaining diagonal element until that is below tolerance. A negative tolerance selects a default based on
// rounding error.
func PivotedCholesky(a Matrix, tolerance float64) (u Matrix, pivot []int, rank int) {
	n := a.Rows
	u, pivot = a.Clone(), make([]int, n)
	// gonum is row-major, so the upper triangle of u is its lower triangle.
	rank, _ = gonum.Implementation{}.Dpstrf(blas.Lower, n, u.Data, max(1, n), pivot, tolerance, make([]float64, 2*n))
	u.clearLower()
	for j := rank; j < n; j++ {
		clear(u.Col(j)[rank:])
	}
	return u, pivot, rank
}

// Whiten returns x centred, rotated and scaled so that its sample covariance
// is the identity. It requires x.Rows > x.Cols.
func Whiten(x Matrix) (Matrix, error) {
	x = CentreColumns(x, ColumnMeans(x))
	svd, err := NewSVD(x, 0, x.Cols)
	if err != nil {
		return Matrix{}, err
	}
	x = Mul(x, svd.V)
	for j := range x.Cols {
		scaleBy(x.Col(j), math.Sqrt(float64(x.Rows-1))/computeEuclideanNorm(x.Col(j)))
	}
	return x, nil
}
