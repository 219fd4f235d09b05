package dist

import (
	"math"

	"chordal/stats/special"
)

// T is Student's distribution.
type T struct{ DF float64 }

// Density implements Distribution.
func (d T) Density(x float64) float64 { return math.Exp(d.LogDensity(x)) }

// LogDensity implements Distribution.
func (d T) LogDensity(x float64) float64 {
	n := d.DF
	switch {
	case !(n > 0):
		return math.NaN()
	case isInf(n):
		return Normal{SD: 1}.LogDensity(x)
	}
	logDensityAtZero := special.StirlingError((n+1)/2) - special.StirlingError(n/2) -
		computeDevianceTerm(n/2, (n+1)/2) - special.LogRootTwoPi
	if isInf(x * x / n) {
		return logDensityAtZero - (n+1)*(special.Log(math.Abs(x))-0.5*special.Log(n))
	}
	return logDensityAtZero - (n+1)/2*math.Log1p(x*x/n)
}

// Prob implements Distribution.
func (d T) Prob(x float64, tail Tail) float64 {
	switch {
	case !(d.DF > 0) || math.IsNaN(x):
		return math.NaN()
	case d.DF > 1e20 || isInf(x):
		return Normal{SD: 1}.Prob(x, tail)
	case x < 0:
		x, tail = -x, tail.opposite()
	}
	odds := x * x / d.DF
	if odds > 1e100 { // the tail is a power of x
		return tail.fromLogUpper(d.LogDensity(x) + special.Log(x) - special.Log(d.DF))
	}
	return tail.fromLogUpper(computeIncompleteBeta(d.DF/2, 0.5, 1/(1+odds), odds/(1+odds), LogLower) - math.Ln2)
}

// Quantile implements Distribution.
func (d T) Quantile(p float64, tail Tail) float64 {
	z := computeStandardQuantile(p, tail)
	switch {
	case !(d.DF > 0):
		return math.NaN()
	case z == 0 || isInf(z) || isInf(d.DF):
		return z
	case z < 0:
		tail = tail.opposite()
	}
	initialEstimate := math.Abs(z + (z*z*z+z)/(4*d.DF))
	return math.Copysign(findPositiveQuantile(d, p, tail, initialEstimate, math.Inf(1)), z)
}

// NoncentralT is the distribution of a t statistic whose numerator has mean Noncentrality. Its probabilities
// have an absolute, not relative, error of about 1e-14.
type NoncentralT struct{ DF, Noncentrality float64 }

// Density implements Distribution.
func (d NoncentralT) Density(x float64) float64 {
	switch {
	case isInf(d.DF):
		return Normal{d.Noncentrality, 1}.Density(x)
	case math.Abs(x) < 1e-7:
		return T{d.DF}.Density(0) * math.Exp(-d.Noncentrality*d.Noncentrality/2)
	}
	higherDFProb := NoncentralT{d.DF + 2, d.Noncentrality}.Prob(x*math.Sqrt(1+2/d.DF), Lower)
	return math.Abs(d.DF / x * (higherDFProb - d.Prob(x, Lower)))
}

// LogDensity implements Distribution.
func (d NoncentralT) LogDensity(x float64) float64 { return special.Log(d.Density(x)) }

// Prob implements Distribution, by the series of Lenth (1989).
func (d NoncentralT) Prob(x float64, tail Tail) float64 {
	const maxNoncentrality = 1e4
	switch {
	case !(d.DF > 0 && math.Abs(d.Noncentrality) < maxNoncentrality) || math.IsNaN(x):
		return math.NaN()
	case isInf(d.DF) || isInf(x):
		return Normal{d.Noncentrality, 1}.Prob(x, tail)
	case x < 0:
		x, d.Noncentrality, tail = -x, -d.Noncentrality, tail.opposite()
	}
	var upper float64
	mean, odds, radius := d.Noncentrality*d.Noncentrality/2, x*x/d.DF, 20+7*math.Abs(d.Noncentrality)
	for j := max(0, math.Floor(mean-radius)); j < mean+radius; j += 0.5 {
		term := math.Exp(computeLogPoissonTerm(j, mean)) * computeIncompleteBeta(j+0.5, d.DF/2, 1/(1+1/odds),
			1/(1+odds), Upper) / 2
		if !isCount(j) {
			term = math.Copysign(term, d.Noncentrality)
		}
		upper += term
	}
	return tail.fromUpper(max(0, min(upper, 1)))
}

// Quantile implements Distribution.
func (d NoncentralT) Quantile(p float64, tail Tail) float64 {
	if x, ok := tail.findBoundaryQuantile(p, math.Inf(-1), math.Inf(1)); ok {
		return x
	}
	if tail.convertTo(Lower, p) < d.Prob(0, Lower) {
		return -findPositiveQuantile(NoncentralT{d.DF, -d.Noncentrality}, p, tail.opposite(), 1, math.Inf(1))
	}
	return findPositiveQuantile(d, p, tail, 1+math.Abs(d.Noncentrality), math.Inf(1))
}
