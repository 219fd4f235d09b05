package linalg

import (
	"math"
	"slices"

	"chordal/stats/special"
)

// HasNaN reports whether any element is NaN.
func (m Matrix) HasNaN() bool { return slices.ContainsFunc(m.Data, math.IsNaN) }

// IsFinite reports whether no element is NaN or infinite.
func (m Matrix) IsFinite() bool { return special.AllFinite(m.Data) }

// IsSymmetric reports whether a is square, and the elements that differ from their transposed counterparts do
// so by less than tolerance on average: relative to their mean magnitude, unless that is also below
// tolerance. This is all.equal's rule.
func IsSymmetric(a Matrix, tolerance float64) bool {
	if a.Rows != a.Cols {
		return false
	}
	var differenceSum, magnitudeSum, count float64
	for j := range a.Cols {
		for i, x := range a.Col(j)[:j] {
			y := a.At(j, i)
			if x != y && (!math.IsNaN(x) || !math.IsNaN(y)) {
				differenceSum = differenceSum + 2*math.Abs(x-y)
				magnitudeSum = magnitudeSum + math.Abs(x) + math.Abs(y)
				count = count + 2
			}
		}
	}
	if magnitudeSum <= tolerance*count {
		magnitudeSum = count
	}
	return differenceSum <= tolerance*magnitudeSum && !math.IsInf(differenceSum, 0)
}

// IsRowSymmetric reports whether row i of the square matrix a equals column i. Over the elements that differ, the
// mean absolute difference must be at most tolerance, relative to the row's mean magnitude if that exceeds tolerance.
func IsRowSymmetric(a Matrix, i int, tolerance float64) bool {
	var differenceSum, magnitudeSum, count float64
	for j, y := range a.Col(i) {
		x := a.At(i, j)
		if x != y && (!math.IsNaN(x) || !math.IsNaN(y)) {
			differenceSum, magnitudeSum, count = differenceSum+math.Abs(x-y), magnitudeSum+math.Abs(x), count+1
		}
	}
	if magnitudeSum <= tolerance*count {
		magnitudeSum = count
	}
	return count == 0 || differenceSum <= tolerance*magnitudeSum
}

func isExactlySymmetric(a Matrix) bool {
	const stripSize = 16
	for from := 0; from < a.Rows; from += stripSize {
		for j := from; j < a.Cols; j++ {
			for i, x := range a.Col(j)[from:min(from+stripSize, j)] {
				if x != a.At(j, from+i) {
					return false
				}
			}
		}
	}
	return true
}
