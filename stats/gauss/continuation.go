package gauss

import (
	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
)

// findPositiveDefiniteStart returns a positive definite correlation matrix that satisfies the constraints of a
// problem in which the estimate maximizes the determinant. One exists if and only if the estimate does. target
// satisfies the constraints, but may be singular or indefinite.
//
// It shrinks the correlations until the matrix is positive definite, and then alternates between a coarse fit and
// reducing the shrinkage as far as positive definiteness allows. refit starts from sigma, and fits the problem whose
// constraints on the correlations are multiplied by shrinkage. The error is ErrNoEstimate if the fits become singular
// first.
func findPositiveDefiniteStart(
	target linalg.Matrix, refit func(shrinkage float64, sigma linalg.Matrix) (*Estimate, error),
) (linalg.Matrix, error) {
	const (
		safetyFactor  = 1.05 // the matrix must stay positive definite for this multiple of a step
		minStep       = 1e-8
		maxIterations = 2000
	)
	shrinkage := 0.9
	for shrinkage >= minStep && !isPositiveDefinite(scaleOffDiagonal(target, safetyFactor*shrinkage)) {
		shrinkage /= 2
	}
	sigma := scaleOffDiagonal(target, shrinkage)
	for range maxIterations {
		e, err := refit(shrinkage, sigma)
		if err != nil {
			return sigma, err
		}
		isTooLong := func(step float64) bool {
			return !isPositiveDefinite(scaleOffDiagonal(e.Sigma, 1+safetyFactor*step/shrinkage))
		}
		if !isTooLong(1 - shrinkage) {
			return scaleOffDiagonal(e.Sigma, 1/shrinkage), nil
		}
		step := 0.9 * (1 - shrinkage)
		for step >= minStep && isTooLong(step) {
			step /= 2
		}
		if step < minStep {
			return sigma, ErrNoEstimate
		}
		sigma, shrinkage = scaleOffDiagonal(e.Sigma, 1+step/shrinkage), shrinkage+step
	}
	return sigma, ErrSolverFailed
}

func scaleOffDiagonal(correlations linalg.Matrix, factor float64) linalg.Matrix {
	scaledMatrix := correlations.Clone()
	floats.Scale(factor, scaledMatrix.Data)
	for i := range scaledMatrix.Rows {
		scaledMatrix.Set(i, i, 1)
	}
	return scaledMatrix
}
