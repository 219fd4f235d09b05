package gauss

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
)

// Sweep returns s swept on the variables in pivots (Dempster 1969). Its blocks are the negated inverse of
// their covariance matrix, the coefficients of the other variables on them, and the residual covariances.
func Sweep(s linalg.Matrix, pivots []int) (linalg.Matrix, error) {
	otherVariables := indices.Complement(s.Rows, pivots...)
	inverse, err := Invert(s.Select(pivots, pivots))
	if err != nil {
		return inverse, err
	}
	coefficients, residual, err := Regress(s, otherVariables, pivots)
	if err != nil {
		return inverse, err
	}
	sweptMatrix := linalg.New(s.Rows, s.Rows)
	addBlock(sweptMatrix, pivots, inverse, -1)
	sweptMatrix.SetSubmatrix(otherVariables, otherVariables, residual)
	sweptMatrix.SetSubmatrix(otherVariables, pivots, coefficients)
	sweptMatrix.SetSubmatrix(pivots, otherVariables, coefficients.Transpose())
	return sweptMatrix, nil
}

// Triangular is the decomposition of a covariance matrix as B diag(Variances) B', where B is upper triangular
// with a unit diagonal. Its inverse A holds the negated coefficients of each variable on the later ones.
type Triangular struct {
	A, B      linalg.Matrix
	Variances []float64
}

// NewTriangular returns the decomposition of s, or ErrSingular.
func NewTriangular(s linalg.Matrix) (t Triangular, err error) {
	reverseOrder := indices.Range(s.Rows)
	slices.Reverse(reverseOrder)
	factor, err := factorize(s.Select(reverseOrder, reverseOrder))
	if err != nil {
		return t, err
	}
	t.B = factor.U.Transpose().Select(reverseOrder, reverseOrder)
	for j, deviation := range t.B.Diagonal() {
		floats.Scale(1/deviation, t.B.Col(j))
		t.B.Set(j, j, 1)
		t.Variances = append(t.Variances, deviation*deviation)
	}
	t.A = linalg.SolveUpper(t.B, linalg.Identity(s.Rows))
	return t, nil
}
