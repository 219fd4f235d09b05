package linalg

import (
	"cmp"
	"errors"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"

	"chordal/graphs/base/indices"
)

// ErrNotFinite and ErrNoConvergence are the errors of the eigenvalue and singular value decompositions.
var (
	ErrNotFinite     = errors.New("infinite or missing values in the matrix")
	ErrNoConvergence = errors.New("the decomposition did not converge")
)

// SymmetricEigen returns the eigenvalues of a in decreasing order and, if computeVectors is set, the
// eigenvectors as columns. It reads only the lower triangle.
//
// In the basis that makes the matrix tridiagonal, the largest element of each vector is positive. LAPACK's
// dsyevr, which R calls, has the same sign convention, but there rounding error sometimes selects another
// element.
func SymmetricEigen(a Matrix, computeVectors bool) (values []float64, vectors Matrix, err error) {
	if !a.IsFinite() {
		return nil, Matrix{}, ErrNotFinite
	}
	scaleExponent := computeScaleExponent(a)
	if scaleExponent != 0 {
		values, vectors, err = SymmetricEigen(scaleByPowerOfTwo(a, -scaleExponent), computeVectors)
		return scaleByPowerOfTwo(Column(values), scaleExponent).Data, vectors, err
	}
	n := a.Rows
	if n == 0 {
		return nil, Matrix{}, nil
	}
	var lapackRoutines gonum.Implementation
	if n == 2 && computeVectors {
		first, second, cos, sin := lapackRoutines.Dlaev2(a.At(0, 0), a.At(1, 0), a.At(1, 1))
		if first < second {
			return []float64{second, first}, Matrix{2, 2, []float64{-sin, cos, cos, sin}}, nil
		}
		return []float64{first, second}, Matrix{2, 2, []float64{cos, sin, -sin, cos}}, nil
	}
	reflectors := a.Transpose() // gonum is row-major
	values = make([]float64, n)
	offDiagonal, tau, work := make([]float64, n), make([]float64, n), make([]float64, 64*n)
	lapackRoutines.Dsytrd(blas.Lower, n, reflectors.Data, n, values, offDiagonal, tau, work, len(work))
	if !computeVectors {
		if !lapackRoutines.Dsterf(n, values, offDiagonal) {
			return nil, Matrix{}, ErrNoConvergence
		}
		slices.Reverse(values)
		return values, Matrix{}, nil
	}
	rowMajorVectors := New(n, n)
	if !lapackRoutines.Dsteqr(lapack.EVTridiag, n, values, offDiagonal, rowMajorVectors.Data, n, work) {
		return nil, Matrix{}, ErrNoConvergence
	}
	slices.Reverse(values)
	for i := range n {
		slices.Reverse(rowMajorVectors.Col(i))
	}
	vectors = rowMajorVectors.Transpose()
	for j := range n {
		normalizeSign(vectors.Col(j))
	}
	lapackRoutines.Dorgtr(blas.Lower, n, reflectors.Data, n, tau, work, len(work))
	return values, Cross(reflectors, vectors), nil
}

// normalizeSign negates x if its element of largest magnitude is negative. A tie is resolved in favour
// of the last element.
func normalizeSign(x []float64) {
	threshold := (1 - 1e-12) * math.Abs(x[findMaxMagnitudeIndex(x)])
	for _, xi := range slices.Backward(x) {
		if math.Abs(xi) >= threshold {
			scaleBy(x, math.Copysign(1, xi))
			return
		}
	}
}

// Eigen returns the eigenvalues of the square matrix a by decreasing modulus and, if computeVectors is set,
// the unit eigenvectors in column-major order.
func Eigen(a Matrix, computeVectors bool) (values, vectors []complex128, err error) {
	if !a.IsFinite() {
		return nil, nil, ErrNotFinite
	}
	n, job := a.Rows, lapack.RightEVNone
	if computeVectors {
		job = lapack.RightEVCompute
	}
	re, im, rowMajorVectors, work := make([]float64, n), make([]float64, n), New(n, n), make([]float64, 130*n+1)
	if (gonum.Implementation{}).Dgeev(lapack.LeftEVNone, job, n, a.Transpose().Data, max(1, n), re, im, nil, 1,
		rowMajorVectors.Data, max(1, n), work, len(work)) != 0 {
		return nil, nil, ErrNoConvergence
	}
	order := indices.Range(n)
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Compare(math.Hypot(re[j], im[j]), math.Hypot(re[i], im[i]))
	})
	for _, j := range order {
		values = append(values, complex(re[j], im[j]))
		for i := 0; computeVectors && i < n; i++ {
			switch { // a conjugate pair stores its real and imaginary parts in two columns
			case im[j] > 0:
				vectors = append(vectors, complex(rowMajorVectors.At(j, i), rowMajorVectors.At(j+1, i)))
			case im[j] < 0:
				vectors = append(vectors, cmplx.Conj(complex(rowMajorVectors.At(j-1, i), rowMajorVectors.At(j, i))))
			default:
				vectors = append(vectors, complex(rowMajorVectors.At(j, i), 0))
			}
		}
	}
	return values, vectors, nil
}
