package gauss

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"chordal/stats/linalg"
)

// ErrSingular reports a covariance matrix that cannot be inverted.
var ErrSingular = errors.New(
	"the covariance matrix is not positive definite: a variable is a linear function of others, or there are too few " +
		"cases")

// singularityTolerance is the minimum ratio of a residual variance to the variance in a nonsingular matrix.
const singularityTolerance = 1e-13

// factorize returns the Cholesky factorization of s, or ErrSingular if s is not positive definite or is so
// only through rounding error.
func factorize(s linalg.Matrix) (linalg.Cholesky, error) {
	factor, err := linalg.NewCholesky(s)
	if err != nil {
		return factor, ErrSingular
	}
	for i := range s.Rows {
		if isRoundingPivot(s, factor.U, i) {
			return factor, ErrSingular
		}
	}
	return factor, nil
}

func isPositiveDefinite(s linalg.Matrix) bool {
	_, err := factorize(s)
	return err == nil
}

// isRoundingPivot reports whether the residual variance of variable i, given the preceding variables, is
// within rounding error of zero; u is the Cholesky factor of s. The error grows with the largest term of the
// regression on those variables, which can far exceed the variance of i.
func isRoundingPivot(s, u linalg.Matrix, i int) bool {
	const safePivotRatio = 1e-5 // above this ratio the regression is skipped
	residualVariance, maxTerm := u.At(i, i)*u.At(i, i), s.At(i, i)
	if residualVariance > safePivotRatio*maxTerm {
		return false
	}
	products := slices.Clone(u.Col(i)[:i])
	for j := i - 1; j >= 0; j-- {
		coefficient := products[j] / u.At(j, j)
		linalg.AddScaled(products[:j], -coefficient, u.Col(j))
		maxTerm = max(maxTerm, coefficient*coefficient*s.At(j, j))
	}
	return residualVariance < singularityTolerance*maxTerm
}

// LogDet returns the log determinant of the covariance matrix s, or minus infinity and ErrSingular.
func LogDet(s linalg.Matrix) (float64, error) {
	factor, err := factorize(s)
	if err != nil {
		return math.Inf(-1), err
	}
	return factor.LogDet(), nil
}

// DiagonalLogDet returns the log determinant of the diagonal part of s.
func DiagonalLogDet(s linalg.Matrix) (logDet float64) {
	for _, variance := range s.Diagonal() {
		logDet += math.Log(variance)
	}
	return logDet
}

// Invert returns the inverse of the covariance or concentration matrix s, or ErrSingular.
func Invert(s linalg.Matrix) (linalg.Matrix, error) {
	factor, err := factorize(s)
	if err != nil {
		return linalg.Matrix{}, err
	}
	return factor.Inverse(), nil
}

// FindFirstDependent returns the first variable of s whose residual variance given the preceding variables is
// zero, or -1.
func FindFirstDependent(s linalg.Matrix) int {
	i := sort.Search(s.Rows, func(i int) bool { _, err := factorize(s.LeadingSubmatrix(i+1, i+1)); return err != nil })
	if i == s.Rows {
		return -1
	}
	return i
}

// correlationTolerance is the rounding error allowed in a correlation of a user-supplied matrix.
const correlationTolerance = 1e-6

// CheckCovariance returns an error unless s is finite and symmetric with a positive diagonal. It does not test positive
// definiteness. The error message takes the variables' names from names.
func CheckCovariance(s linalg.Matrix, names []string) error {
	if !s.IsFinite() {
		return errors.New(
			"the covariance matrix has missing or infinite values; compute it from complete cases of variables that " +
				"vary")
	}
	standardDeviations := s.Diagonal()
	for j, variance := range standardDeviations {
		if variance <= 0 {
			return fmt.Errorf("the variance of %s is %g, and must be positive", names[j], variance)
		}
		standardDeviations[j] = math.Sqrt(variance)
		for i, covariance := range s.Col(j)[:j] {
			if math.Abs(covariance-s.At(j, i)) > correlationTolerance*standardDeviations[i]*standardDeviations[j] {
				return fmt.Errorf("the covariance matrix is not symmetric: it has %.7g and %.7g for %s and %s",
					covariance, s.At(j, i), names[i], names[j])
			}
		}
	}
	return nil
}

// CheckCorrelations returns an error if s implies a correlation outside [-1, 1], the most common error in a
// manually entered matrix. s must be finite and symmetric with a positive diagonal.
func CheckCorrelations(s linalg.Matrix, names []string) error {
	variances := s.Diagonal()
	for j, variance := range variances {
		for i, covariance := range s.Col(j)[:j] {
			r := covariance / math.Sqrt(variances[i]*variance)
			if math.Abs(r) > 1+correlationTolerance {
				return fmt.Errorf(
					"the covariance matrix is not positive definite: it gives %s and %s the correlation %.7g",
					names[i], names[j], r)
			}
		}
	}
	return nil
}
