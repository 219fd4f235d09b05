// Package special provides the gamma function and related functions, and the elementary functions that the
// standard library lacks or computes with insufficient accuracy. Each returns NaN where it is undefined.
package special

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"chordal/stats/exact"
)

// maxFactorial is the largest n whose factorial a double can hold.
const maxFactorial = 170

func isInteger(x float64) bool { return x == math.Floor(x) }

// IsFinite reports whether x is neither infinite nor NaN.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Gamma is the gamma function, correctly rounded at the integers.
func Gamma(x float64) float64 {
	switch {
	case x <= 0 && isInteger(x):
		return math.NaN()
	case !isInteger(x) || x <= 20 || x > maxFactorial+1:
		return math.Gamma(x)
	}
	product := exact.NewProduct()
	for factor := 2.0; factor < x; factor++ {
		product.Multiply(factor)
	}
	return product.Value()
}

// LogGamma is the logarithm of the absolute value of Gamma.
func LogGamma(x float64) float64 {
	logarithm, _ := math.Lgamma(x)
	return logarithm
}

// LogFactorial is the logarithm of n!.
func LogFactorial(n float64) float64 { return LogGamma(n + 1) }

// Digamma is the derivative of LogGamma.
func Digamma(x float64) float64 {
	const minAsymptoticArgument = 40 // gonum's asymptotic series has few terms
	if x <= 0 {
		if isInteger(x) {
			return math.NaN()
		}
		return Digamma(1-x) - math.Pi/math.Tan(math.Pi*math.Remainder(x, 1))
	}
	var total exact.Accumulator
	for ; x < minAsymptoticArgument; x++ {
		total.Add(-1 / x)
	}
	total.Add(mathext.Digamma(x))
	return total.Value()
}

// Polygamma is the derivative of Digamma of the given order.
func Polygamma(x, order float64) float64 {
	const minArgument = -1e6 // Zeta iterates once for each unit below zero
	switch order = math.RoundToEven(order); {
	case order == 0:
		return Digamma(x)
	case !(order > 0 && order <= maxFactorial) || !(x > minArgument):
		return math.NaN()
	case x <= 0 && isInteger(x):
		if int(order)%2 == 0 { // the one-sided limits at the pole differ in sign
			return math.NaN()
		}
		return math.Inf(1)
	}
	return math.Pow(-1, order+1) * Gamma(order+1) * mathext.Zeta(order+1, x)
}

// Beta is the beta function.
func Beta(a, b float64) float64 {
	if a > 0 && b > 0 && a+b <= maxFactorial {
		return Gamma(a) / Gamma(a+b) * Gamma(b)
	}
	return math.Exp(LogBeta(a, b))
}

// minStirlingArgument is the argument from which Stirling's series has full precision.
const minStirlingArgument = 10

// LogRootTwoPi is log(√(2π)).
const LogRootTwoPi = 0.918938533204672741780329736406

// StirlingError is log(n!) minus Stirling's approximation to it, which equals LogGamma(n) minus its Stirling
// approximation (Abramowitz and Stegun, 6.1.40).
func StirlingError(n float64) float64 {
	if n < minStirlingArgument {
		return Log(math.Gamma(n+1)*math.Exp(n)/math.Pow(n, n+0.5)) - LogRootTwoPi
	}
	r := 1 / (n * n)
	return (1./12 - r*(1./360-r*(1./1260-r*(1./1680-r*(1./1188-r*(691./360360-r/156)))))) / n
}

// LogBeta is the logarithm of Beta.
func LogBeta(a, b float64) float64 {
	minShape, maxShape := min(a, b), max(a, b)
	switch {
	case minShape < 0:
		return math.NaN()
	case minShape == 0:
		return math.Inf(1)
	case math.IsInf(maxShape, 1):
		return math.Inf(-1)
	case maxShape < minStirlingArgument:
		return LogGamma(a) + LogGamma(b) - LogGamma(a+b)
	}
	// LogGamma(maxShape) and LogGamma(a+b) would cancel, so subtract their series instead.
	return LogGamma(minShape) + minShape*(1-math.Log(a+b)) - (maxShape-0.5)*math.Log1p(minShape/maxShape) +
		StirlingError(maxShape) - StirlingError(a+b)
}

// Choose is the binomial coefficient, for any real n. It rounds k to an integer.
func Choose(n, k float64) float64 {
	const maxFactors = 2000 // with more, the result overflows for any integer n
	k = math.RoundToEven(k)
	if n >= 0 && isInteger(n) {
		k = min(k, n-k)
	}
	if k < 0 {
		return 0
	}
	if k > maxFactors {
		negativeFactorCount := max(0, k-max(0, math.Floor(n)+1))
		return math.Pow(-1, negativeFactorCount) * math.Exp(LogChoose(n, k))
	}
	numerator, denominator := exact.NewProduct(), exact.NewProduct()
	for i := range int(k) {
		numerator.Multiply(n - float64(i))
		denominator.Multiply(float64(i + 1))
	}
	if isInteger(n) {
		return math.Round(numerator.DivideBy(denominator))
	}
	return numerator.DivideBy(denominator)
}

// LogChoose is the logarithm of the absolute value of Choose.
func LogChoose(n, k float64) float64 {
	switch k = math.RoundToEven(k); {
	case k < 0 || n >= 0 && isInteger(n) && k > n:
		return math.Inf(-1)
	case k == 0 || k == n:
		return 0
	case n < 0:
		return LogChoose(k-n-1, k)
	case n < k-1:
		return LogGamma(n+1) - LogGamma(k+1) - LogGamma(n-k+1)
	}
	return -math.Log1p(n) - LogBeta(n-k+1, k+1)
}

// AllFinite reports whether no number is infinite or NaN.
func AllFinite(numbers []float64) bool { return !slices.ContainsFunc(numbers, isNotFinite) }

func isNotFinite(x float64) bool { return !IsFinite(x) }
