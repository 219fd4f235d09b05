package linalg

import "math"

// Solve returns x with ax = b. Its error is a SingularError, also when the
// reciprocal condition number of a is below tolerance, typically Epsilon.
func Solve(a, b Matrix, tolerance float64) (Matrix, error) {
	lu := NewLU(a)
	if err := lu.checkPivots(); err != nil {
		return Matrix{}, err
	}
	x := b.Clone()
	lu.solve(x)
	if tolerance <= 0 || a.Rows == 0 {
		return x, nil
	}
	return x, checkCondition(OneNorm(a), lu.estimateInverseNorm(), tolerance)
}

// Inverse is Solve for the identity. For a matrix known to be positive
// definite, Cholesky.Inverse does not depend on how the variables are scaled.
func Inverse(a Matrix, tolerance float64) (Matrix, error) {
	inverse, err := invertMatrix(a)
	if err != nil {
		return Matrix{}, err
	}
	return inverse, checkCondition(OneNorm(a), OneNorm(inverse), tolerance)
}

func invertMatrix(a Matrix) (Matrix, error) {
	// Cholesky's method is twice as fast, but its square roots would add rounding error to the exact inverses
	// that small matrices of simple values often have.
	if a.Rows > maxSubstitutionRows && isExactlySymmetric(a) {
		if cholesky, err := NewCholesky(a); err == nil {
			return cholesky.Inverse(), nil
		}
	}
	lu := NewLU(a)
	if err := lu.checkPivots(); err != nil {
		return Matrix{}, err
	}
	return lu.computeInverse(), nil
}

// checkCondition returns a SingularError if the reciprocal condition number is below tolerance. It accepts a
// matrix with NaN or Inf, whose solution is NaN.
func checkCondition(norm, inverseNorm, tolerance float64) error {
	reciprocal := 1 / norm / inverseNorm
	if reciprocal < tolerance && !math.IsInf(norm, 0) {
		return SingularError{ReciprocalCondition: reciprocal}
	}
	return nil
}

// ReciprocalCondition estimates 1 / (|a| |inverse of a|) in the 1-norm.
func ReciprocalCondition(a Matrix) float64 {
	lu := NewLU(a)
	if lu.checkPivots() != nil {
		return 0
	}
	return 1 / OneNorm(a) / lu.estimateInverseNorm()
}
