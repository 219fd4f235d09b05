package special

import (
	"math"
	"slices"
)

// Log2 is the logarithm to base 2. Unlike math.Log2, it retains full precision just above 1.
func Log2(x float64) float64 {
	if x > 0.5 && x < 2 {
		return Log(x) / math.Ln2
	}
	return math.Log2(x)
}

// Log10 is exact at the powers of ten, which math.Log10 is not.
func Log10(x float64) float64 {
	result := Log(x) / math.Ln10
	nearestInteger := math.Round(result)
	if math.Abs(result-nearestInteger) < 1e-12 && math.Pow10(int(nearestInteger)) == x {
		return nearestInteger
	}
	return result
}

// SinPi is sin(πx), exact at the multiples of a half.
func SinPi(x float64) float64 {
	x = math.Remainder(x, 2)
	if math.Abs(x) > 0.5 {
		x = math.Copysign(1, x) - x
	}
	return math.Sin(math.Pi * x)
}

// CosPi is cos(πx), exact at the multiples of a half.
func CosPi(x float64) float64 { return SinPi(0.5 - math.Abs(math.Remainder(x, 2))) }

// TanPi is tan(πx), exact at the multiples of a quarter.
func TanPi(x float64) float64 {
	if CosPi(x) == 0 {
		return math.NaN()
	}
	return SinPi(x) / CosPi(x)
}

// Convergent returns a rational approximation to x from at most maxTerms terms of its continued fraction. It
// stops at a term of maxPartialQuotient or more, treating the remainder as rounding error.
func Convergent(x float64, maxTerms int, maxPartialQuotient float64) (numerator, denominator float64) {
	numerator, denominator = math.Floor(x), 1
	previousNumerator, previousDenominator, remainder := 1.0, 0.0, x-numerator
	for ; maxTerms > 0 && remainder > 1/maxPartialQuotient; maxTerms-- {
		term := math.Floor(1 / remainder)
		remainder = 1/remainder - term
		numerator, previousNumerator = term*numerator+previousNumerator, numerator
		denominator, previousDenominator = term*denominator+previousDenominator, denominator
	}
	return numerator, denominator
}

// Polynomial evaluates coefficients, constant first, at x.
func Polynomial(x float64, coefficients ...float64) (sum float64) {
	for _, coefficient := range slices.Backward(coefficients) {
		sum = sum*x + coefficient
	}
	return sum
}
