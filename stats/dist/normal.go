package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"chordal/stats/special"
)

// Normal is the Gaussian distribution. The standard one is Normal{SD: 1}.
type Normal struct{ Mean, SD float64 }

// Density implements Distribution.
func (d Normal) Density(x float64) float64 {
	z := (x - d.Mean) / d.SD
	if d.SD > 0 && math.Abs(z) < 30 {
		return 1 / (math.Sqrt2 * math.SqrtPi) * math.Exp(-0.5*z*z) / d.SD
	}
	return math.Exp(d.LogDensity(x))
}

// LogDensity implements Distribution.
func (d Normal) LogDensity(x float64) float64 {
	if d.SD == 0 && !math.IsNaN(x-d.Mean) {
		return computeLogPointMass(x == d.Mean)
	}
	z := (x - d.Mean) / d.SD
	return -(special.LogRootTwoPi + 0.5*z*z + special.Log(d.SD))
}

// Prob implements Distribution.
func (d Normal) Prob(x float64, tail Tail) float64 {
	switch {
	case !(d.SD >= 0) || math.IsNaN(x-d.Mean):
		return math.NaN()
	case d.SD == 0 || isInf(x-d.Mean):
		return tail.fromPointMass(x >= d.Mean)
	}
	z := (x - d.Mean) / d.SD
	if z > 0 {
		z, tail = -z, tail.opposite()
	}
	if z > -37 {
		return tail.fromLower(0.5 * math.Erfc(-z/math.Sqrt2))
	}
	return tail.fromLogLower(-0.5*z*z - special.LogRootTwoPi - special.Log(computeNormalHazard(-z)))
}

// computeNormalHazard returns the density divided by the upper tail probability, for large z, by Laplace's continued
// fraction.
func computeNormalHazard(z float64) float64 {
	return z + 1/(z+2/(z+3/(z+4/(z+5/(z+6/z)))))
}

// Quantile implements Distribution.
func (d Normal) Quantile(p float64, tail Tail) float64 {
	z := computeStandardQuantile(p, tail)
	switch {
	case !(d.SD >= 0):
		return math.NaN()
	case isInf(z):
		return z
	}
	return d.Mean + d.SD*z
}

func computeStandardQuantile(p float64, tail Tail) float64 {
	switch {
	case tail.isUpper():
		return 0 - computeStandardQuantile(p, tail.opposite())
	case tail == Lower && p >= 0 && p <= 1:
		return mathext.NormalQuantile(p)
	case tail == Lower || !(p <= 0):
		return math.NaN()
	case p > -math.Ln2:
		return -mathext.NormalQuantile(-math.Expm1(p))
	case p > -700 || isInf(p):
		return mathext.NormalQuantile(math.Exp(p))
	}
	z := math.Sqrt2 * math.Sqrt(-p)
	for range 6 { // each iteration gains three digits
		z = math.Sqrt2 * math.Sqrt(-p-special.LogRootTwoPi-special.Log(computeNormalHazard(z)))
	}
	return -z
}

// LogNormal is the distribution of exp(X) for a normal X.
type LogNormal struct{ Log Normal }

// Density implements Distribution.
func (d LogNormal) Density(x float64) float64 { return math.Exp(d.LogDensity(x)) }

// LogDensity implements Distribution.
func (d LogNormal) LogDensity(x float64) float64 {
	if x <= 0 && d.Log.SD >= 0 {
		return math.Inf(-1)
	}
	return d.Log.LogDensity(special.Log(x)) - special.Log(x)
}

// Prob implements Distribution.
func (d LogNormal) Prob(x float64, tail Tail) float64 {
	return d.Log.Prob(special.Log(max(x, 0)), tail)
}

// Quantile implements Distribution.
func (d LogNormal) Quantile(p float64, tail Tail) float64 { return math.Exp(d.Log.Quantile(p, tail)) }
