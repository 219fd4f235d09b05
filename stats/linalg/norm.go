package linalg

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// OneNorm returns the largest sum of magnitudes in a column.
func OneNorm(a Matrix) (norm float64) {
	for j := range a.Cols {
		var sum float64
		for _, x := range a.Col(j) {
			sum += math.Abs(x)
		}
		if math.IsNaN(sum) {
			return sum
		}
		norm = max(norm, sum)
	}
	return norm
}

// FrobeniusNorm returns the square root of the sum of squares of the elements of a.
func FrobeniusNorm(a Matrix) float64 { return computeEuclideanNorm(a.Data) }

func computeEuclideanNorm(x []float64) float64 {
	sumOfSquares := dot(x, x)
	if sumOfSquares > 1e-280 && sumOfSquares < 1e280 {
		return math.Sqrt(sumOfSquares)
	}
	return floats.Norm(x, 2) // slower, but it neither overflows nor underflows
}

// MaxNorm returns the maximum absolute value of the elements of a, or NaN if any is NaN.
func MaxNorm(a Matrix) float64 {
	if len(a.Data) == 0 {
		return 0
	}
	return math.Abs(a.Data[findMaxMagnitudeIndex(a.Data)])
}

// computeScaleExponent returns the power of 2 to factor out of a if its squares would overflow or underflow, and
// otherwise 0. The LAPACK routines called here leave scaling to their caller, and without it return wrong
// values and no error.
func computeScaleExponent(a Matrix) int {
	const maxSafeExponent = 450
	_, exponent := math.Frexp(MaxNorm(a))
	if exponent < -maxSafeExponent || exponent > maxSafeExponent {
		return exponent
	}
	return 0
}

// scaleByPowerOfTwo returns a times 2^exponent exactly, even where 2^exponent is not representable as a
// float64.
func scaleByPowerOfTwo(a Matrix, exponent int) Matrix {
	scaled := a.Clone()
	for i, x := range a.Data {
		scaled.Data[i] = math.Ldexp(x, exponent)
	}
	return scaled
}

// findMaxMagnitudeIndex returns the index of the first element of maximum magnitude, or of the first NaN, which
// elimination must not treat as a zero pivot.
func findMaxMagnitudeIndex(x []float64) (index int) {
	maxMagnitude := -1.0
	for i, xi := range x {
		magnitude := math.Abs(xi)
		if !(magnitude <= maxMagnitude) {
			index, maxMagnitude = i, magnitude
			if math.IsNaN(magnitude) {
				break
			}
		}
	}
	return index
}
