package dist

import (
	"math"

	"chordal/stats/special"
)

// Gamma is the gamma distribution, with mean Shape * Scale. A shape of 0 is a
// point mass at 0.
type Gamma struct{ Shape, Scale float64 }

func (d Gamma) isUndefinedAt(x float64) bool { return !(d.Shape >= 0 && d.Scale > 0) || math.IsNaN(x) }

// Density implements Distribution.
func (d Gamma) Density(x float64) float64 { return math.Exp(d.LogDensity(x)) }

// LogDensity implements Distribution.
func (d Gamma) LogDensity(x float64) float64 {
	switch {
	case d.isUndefinedAt(x):
		return math.NaN()
	case x < 0:
		return math.Inf(-1)
	case d.Shape >= 1:
		return computeLogPoissonTerm(d.Shape-1, x/d.Scale) - special.Log(d.Scale)
	case d.Shape == 0 || x == 0:
		return computeLogPointMass(x == 0)
	}
	return computeLogPoissonTerm(d.Shape, x/d.Scale) + special.Log(d.Shape) - special.Log(x)
}

// Prob implements Distribution.
func (d Gamma) Prob(x float64, tail Tail) float64 {
	switch {
	case d.isUndefinedAt(x):
		return math.NaN()
	case d.Shape == 0:
		return tail.fromPointMass(x > 0)
	}
	return computeIncompleteGamma(d.Shape, x/d.Scale, tail)
}

// Quantile implements Distribution.
func (d Gamma) Quantile(p float64, tail Tail) float64 {
	if d.isUndefinedAt(p) {
		return math.NaN()
	}
	// The initial estimate is Wilson and Hilferty's, or else the first term of the series.
	initialEstimate := d.Shape * math.Pow(1-1/(9*d.Shape)+computeStandardQuantile(p, tail)/(3*math.Sqrt(d.Shape)), 3)
	if !(initialEstimate > 0.1*d.Shape) {
		initialEstimate = math.Exp((tail.convertTo(LogLower, p) + special.LogGamma(d.Shape+1)) / d.Shape)
	}
	return d.Scale * findPositiveQuantile(Gamma{d.Shape, 1}, p, tail, initialEstimate, math.Inf(1))
}

// ChiSquared is the chi-squared distribution, which is central if
// Noncentrality is 0. As in R, with 0 degrees of freedom the upper tail is 1
// at 0 and 0 beyond.
type ChiSquared struct{ DF, Noncentrality float64 }

// newMixtureComponent is the central distribution that has Poisson weight j in the mixture.
func (d ChiSquared) newMixtureComponent(j float64) Gamma { return Gamma{d.DF/2 + j, 2} }

// Density implements Distribution.
func (d ChiSquared) Density(x float64) float64 { return math.Exp(d.LogDensity(x)) }

// LogDensity implements Distribution.
func (d ChiSquared) LogDensity(x float64) float64 {
	if d.Noncentrality == 0 || d.DF < 0 {
		return d.newMixtureComponent(0).LogDensity(x)
	}
	return computeLogPoissonMixture(d.Noncentrality/2, func(j float64) float64 {
		return d.newMixtureComponent(j).LogDensity(x)
	})
}

// Prob implements Distribution.
func (d ChiSquared) Prob(x float64, tail Tail) float64 {
	if d.Noncentrality == 0 || d.DF < 0 {
		return d.newMixtureComponent(0).Prob(x, tail)
	}
	return computeMixtureProb(d.Noncentrality/2, tail, func(j float64, tail Tail) float64 {
		return d.newMixtureComponent(j).Prob(x, tail)
	})
}

// Quantile implements Distribution.
func (d ChiSquared) Quantile(p float64, tail Tail) float64 {
	if d.Noncentrality == 0 {
		return d.newMixtureComponent(0).Quantile(p, tail)
	}
	return findPositiveQuantile(d, p, tail, d.DF+d.Noncentrality, math.Inf(1))
}
