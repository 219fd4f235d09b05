package dist

import (
	"math"

	"chordal/stats/special"
)

// Uniform is the continuous uniform distribution.
type Uniform struct{ Min, Max float64 }

// Density implements Distribution.
func (d Uniform) Density(x float64) float64 {
	switch {
	case !(d.Min < d.Max) || math.IsNaN(x):
		return math.NaN()
	case x < d.Min || x > d.Max:
		return 0
	}
	return 1 / (d.Max - d.Min)
}

// LogDensity implements Distribution.
func (d Uniform) LogDensity(x float64) float64 { return special.Log(d.Density(x)) }

// Prob implements Distribution.
func (d Uniform) Prob(x float64, tail Tail) float64 {
	switch {
	case !(d.Min <= d.Max) || isInf(d.Max-d.Min):
		return math.NaN()
	case x <= d.Min || x >= d.Max:
		return tail.fromPointMass(x >= d.Max)
	case tail.isUpper():
		return tail.fromUpper((d.Max - x) / (d.Max - d.Min))
	}
	return tail.fromLower((x - d.Min) / (d.Max - d.Min))
}

// Quantile implements Distribution.
func (d Uniform) Quantile(p float64, tail Tail) float64 {
	if d.Min > d.Max {
		return math.NaN()
	}
	return d.Min + tail.convertTo(Lower, p)*(d.Max-d.Min)
}

// Weibull is Weibull's distribution. With a shape of 1 it is the exponential.
type Weibull struct{ Shape, Scale float64 }

func (d Weibull) isValid() bool { return d.Shape > 0 && d.Scale > 0 }

// Density implements Distribution.
func (d Weibull) Density(x float64) float64 {
	z := x / d.Scale
	if d.isValid() && z >= 0 && math.Pow(z, d.Shape) < 700 {
		return d.Shape * math.Pow(z, d.Shape-1) * math.Exp(-math.Pow(z, d.Shape)) / d.Scale
	}
	return math.Exp(d.LogDensity(x))
}

// LogDensity implements Distribution.
func (d Weibull) LogDensity(x float64) float64 {
	z := x / d.Scale
	switch {
	case !d.isValid():
		return math.NaN()
	case x < 0 || isInf(x):
		return math.Inf(-1)
	case d.Shape == 1:
		return -z - special.Log(d.Scale)
	}
	return special.Log(d.Shape/d.Scale) + (d.Shape-1)*special.Log(z) - math.Pow(z, d.Shape)
}

// Prob implements Distribution.
func (d Weibull) Prob(x float64, tail Tail) float64 {
	if !d.isValid() {
		return math.NaN()
	}
	return tail.fromLogUpper(0 - math.Pow(max(x, 0)/d.Scale, d.Shape))
}

// Quantile implements Distribution.
func (d Weibull) Quantile(p float64, tail Tail) float64 {
	if !d.isValid() {
		return math.NaN()
	}
	return d.Scale * math.Pow(0-tail.convertTo(LogUpper, p), 1/d.Shape)
}

// Logistic is the logistic distribution.
type Logistic struct{ Location, Scale float64 }

// standardize returns (x - location) / scale, or NaN unless scale is positive.
func standardize(x, location, scale float64) float64 { return (x - location) / requirePositive(scale) }

func requirePositive(x float64) float64 {
	if x > 0 {
		return x
	}
	return math.NaN()
}

// Density implements Distribution.
func (d Logistic) Density(x float64) float64 {
	odds := math.Exp(-math.Abs(standardize(x, d.Location, d.Scale)))
	return odds / (d.Scale * (1 + odds) * (1 + odds))
}

// LogDensity implements Distribution.
func (d Logistic) LogDensity(x float64) float64 {
	return d.Prob(x, LogLower) + d.Prob(x, LogUpper) - special.Log(d.Scale)
}

// Prob implements Distribution.
func (d Logistic) Prob(x float64, tail Tail) float64 {
	z := standardize(x, d.Location, d.Scale)
	if tail.isUpper() {
		z = -z
	}
	if tail.isLog() {
		return 0 - logSumExp(0, -z)
	}
	return 1 / (1 + math.Exp(-z))
}

// Quantile implements Distribution.
func (d Logistic) Quantile(p float64, tail Tail) float64 {
	logOdds := special.Log(tail.convertTo(Lower, p) / tail.convertTo(Upper, p))
	if tail.isLog() {
		logOdds = tail.convertTo(LogLower, p) - tail.convertTo(LogUpper, p)
	}
	return unstandardize(logOdds, d.Location, d.Scale)
}

// Cauchy is Cauchy's distribution.
type Cauchy struct{ Location, Scale float64 }

// Density implements Distribution.
func (d Cauchy) Density(x float64) float64 {
	z := standardize(x, d.Location, d.Scale)
	return 1 / (math.Pi * d.Scale * (1 + z*z))
}

// LogDensity implements Distribution.
func (d Cauchy) LogDensity(x float64) float64 {
	return -special.Log(math.Pi*d.Scale) - 2*special.Log(math.Hypot(1, standardize(x, d.Location, d.Scale)))
}

// Prob implements Distribution.
func (d Cauchy) Prob(x float64, tail Tail) float64 {
	z := standardize(x, d.Location, d.Scale)
	if z > 0 {
		z, tail = -z, tail.opposite()
	}
	return tail.fromLower(math.Atan2(1, -z) / math.Pi)
}

// Quantile implements Distribution.
func (d Cauchy) Quantile(p float64, tail Tail) float64 {
	lower, upper := tail.convertTo(Lower, p), tail.convertTo(Upper, p)
	z := math.Tan(math.Pi * (lower - 0.5))
	minTailProb := min(lower, upper)
	if minTailProb < 0.25 {
		z = math.Copysign(1/math.Tan(math.Pi*minTailProb), z)
	}
	return unstandardize(z, d.Location, d.Scale)
}

// unstandardize returns location + scale*z for a standard quantile z. With scale 0, every finite z gives location.
func unstandardize(z, location, scale float64) float64 {
	switch {
	case scale != 0:
		return location + requirePositive(scale)*z
	case isInf(z):
		return z
	}
	return location + 0*z // propagates NaN
}
