// Package matrixargs reads numeric matrices and covariance matrices from arguments, and factorizes them.
package matrixargs

import (
	"errors"
	"math"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/memory"
	"chordal/stats/linalg"
)

func ReadMatrix(c *eval.Call, name string) linalg.Matrix { return convert.AsMatrix(c.Arg(name), name) }
func ReadSquareMatrix(c *eval.Call, name string) linalg.Matrix {
	return convert.AsSquareMatrix(c.Arg(name), name)
}

// ReadFiniteMatrix returns the named argument as a matrix, which must be non-empty and finite.
func ReadFiniteMatrix(c *eval.Call, name string) linalg.Matrix {
	x := ReadMatrix(c, name)
	switch {
	case len(x.Data) == 0:
		panic(value.Errorf("a dimension of '%s' is zero", name))
	case !x.IsFinite():
		panic(value.Errorf("infinite or missing values in '%s'", name))
	}
	return x
}

func IsTabular(v value.Value) bool { return value.IsMatrix(v) || value.IsFrame(v) }

func ReadTolerance(c *eval.Call) float64 {
	if math.IsNaN(c.Float("tol")) {
		panic(c.NewArgumentError("tol", "a number"))
	}
	return c.Float("tol")
}

// The number of working copies of a matrix that a decomposition allocates, without and with eigenvectors or
// singular vectors.
const FactorizationCopyCount, VectorCopyCount = 2, 6

func CheckAllocation(x linalg.Matrix, copyCount int) {
	value.Check(memory.Check(float64(8 * copyCount * len(x.Data))))
}

// RunFactorization returns factorize(x), a computation of cubic cost, after checking the available memory. It is
// interruptible.
func RunFactorization[T any](c *eval.Call, x linalg.Matrix, factorize func(linalg.Matrix) T) T {
	CheckAllocation(x, FactorizationCopyCount)
	return c.RunInterruptible(len(x.Data)*min(x.Rows, x.Cols), func() T { return factorize(x) })
}

func InvertWithTolerance(c *eval.Call, a linalg.Matrix) linalg.Matrix {
	tolerance := ReadTolerance(c)
	return RunFactorization(c, a, func(a linalg.Matrix) linalg.Matrix {
		return MustSolve(linalg.Inverse(a, tolerance))
	})
}

// MustSolve returns x, or raises err. An exact singularity has R's message, because scripts print it.
func MustSolve[T any](x T, err error) T {
	singular, ok := errors.AsType[linalg.SingularError](err)
	if ok && singular.ZeroPivot > 0 {
		panic(value.Errorf("Lapack routine dgesv: %v", err))
	}
	return value.Must(x, err)
}

func ComputeSVD(c *eval.Call, x linalg.Matrix, leftCount, rightCount int) linalg.SVD {
	if leftCount+rightCount > 0 {
		CheckAllocation(x, VectorCopyCount)
	}
	return RunFactorization(c, x, func(x linalg.Matrix) linalg.SVD {
		return value.Must(linalg.NewSVD(x, leftCount, rightCount))
	})
}
