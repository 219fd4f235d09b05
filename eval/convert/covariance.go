package convert

import (
	"slices"

	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
)

// Covariance is a covariance matrix with the names of its variables.
type Covariance struct {
	linalg.Matrix
	Names   []string // "1", "2" and so on if the matrix has no dimnames
	IsNamed bool
}

// AsCovariance validates v as a covariance matrix, which may be singular. argumentName identifies v in error
// messages.
func AsCovariance(v value.Value, argumentName string) Covariance {
	if v.Type() == value.LogicalType {
		panic(value.Errorf("'%s' must be a covariance matrix, not logical values", argumentName))
	}
	s := Covariance{Matrix: AsSquareMatrix(v, argumentName), Names: ColumnLabels(v)}
	if s.Names == nil {
		s.Names = RowLabels(v)
	}
	s.IsNamed = s.Names != nil
	if !s.IsNamed {
		s.Names = GenerateNames("", s.Rows)
	}
	value.Check(gauss.CheckCovariance(s.Matrix, s.Names))
	return s
}

// ResolveSubscript returns the indexes of the variables that the subscript v selects.
func (s Covariance) ResolveSubscript(v value.Value) []int {
	return NewVariableIndex(s.Names, "the covariance matrix").ResolveSubscript(v)
}

// Marginal returns the covariance matrix restricted to variables.
func (s Covariance) Marginal(variables []int) Covariance {
	if slices.Equal(variables, value.Range(s.Rows)) {
		return s
	}
	return Covariance{
		Matrix: s.Select(variables, variables), Names: indices.Pick(s.Names, variables), IsNamed: s.IsNamed,
	}
}

// LabelMatrix returns m, a matrix on the same variables, as an R matrix with the dimnames of s.
func (s Covariance) LabelMatrix(m linalg.Matrix) *value.Double {
	if !s.IsNamed {
		return FromMatrix(m, nil, nil)
	}
	return FromMatrix(m, s.Names, s.Names)
}
