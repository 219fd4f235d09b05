package dist

import (
	"math"

	"chordal/stats/special"
)

// Beta is the beta distribution. A shape of 0 or infinity makes the central
// one a point mass, as in the exact interval for a proportion of 0 or 1.
type Beta struct{ A, B, Noncentrality float64 }

// findPointMass returns the location of the point mass, with ok false if d is not degenerate.
func (d Beta) findPointMass() (location float64, ok bool) {
	switch {
	case !(d.A >= 0 && d.B >= 0) || d.Noncentrality != 0 || d.A+d.B == 0:
		return 0, false
	case isInf(d.A) && isInf(d.B):
		return 0.5, true
	case d.A == 0 || isInf(d.B):
		return 0, true
	}
	return 1, d.B == 0 || isInf(d.A)
}

func (d Beta) isUndefinedAt(x float64) bool {
	return !(d.A > 0 && d.B > 0) || isInf(d.A+d.B) || math.IsNaN(x)
}

// Density implements Distribution.
func (d Beta) Density(x float64) float64 { return math.Exp(d.LogDensity(x)) }

// LogDensity implements Distribution.
func (d Beta) LogDensity(x float64) float64 { return d.computeLogDensity(x, 1-x) }

func (d Beta) computeLogDensity(x, y float64) float64 {
	a, b := d.A, d.B
	switch location, isPointMass := d.findPointMass(); {
	case isPointMass && !math.IsNaN(x):
		return computeLogPointMass(x == location)
	case d.isUndefinedAt(x):
		return math.NaN()
	case x < 0 || y < 0:
		return math.Inf(-1)
	case d.Noncentrality != 0:
		return computeLogPoissonMixture(d.Noncentrality/2, func(j float64) float64 {
			return Beta{A: a + j, B: b}.computeLogDensity(x, y)
		})
	case a >= 1 && b >= 1:
		return special.Log(a+b-1) + computeLogBinomialTerm(a-1, b-1, x, y)
	case x == 0 && a == 1 || y == 0 && b == 1:
		return special.Log(a * b)
	case x == 0 || y == 0:
		return computeLogPointMass(x == 0 && a < 1 || y == 0 && b < 1)
	}
	return computeLogBinomialTerm(a, b, x, y) + special.Log(a/(a+b)*b) - special.Log(x*y)
}

// Prob implements Distribution.
func (d Beta) Prob(x float64, tail Tail) float64 { return d.computeProb(x, 1-x, tail) }

func (d Beta) computeProb(x, y float64, tail Tail) float64 {
	switch location, isPointMass := d.findPointMass(); {
	case isPointMass && !math.IsNaN(x):
		return tail.fromPointMass(x >= location)
	case d.isUndefinedAt(x):
		return math.NaN()
	case d.Noncentrality == 0:
		return computeIncompleteBeta(d.A, d.B, x, y, tail)
	}
	return computeMixtureProb(d.Noncentrality/2, tail, func(j float64, tail Tail) float64 {
		return computeIncompleteBeta(d.A+j, d.B, x, y, tail)
	})
}

// Quantile implements Distribution.
func (d Beta) Quantile(p float64, tail Tail) float64 {
	if location, isPointMass := d.findPointMass(); isPointMass {
		if x, ok := tail.findBoundaryQuantile(p, 0, 1); ok {
			return x
		}
		return location
	}
	if d.isUndefinedAt(p) {
		return math.NaN()
	}
	if d.Noncentrality == 0 && tail.convertTo(Lower, p) > d.Prob(0.5, Lower) {
		return 1 - findPositiveQuantile(Beta{A: d.B, B: d.A}, p, tail.opposite(), d.B/(d.A+d.B), 1)
	}
	return findPositiveQuantile(d, p, tail, d.A/(d.A+d.B), 1)
}

// F is the distribution of a ratio of mean squares.
type F struct{ DF1, DF2, Noncentrality float64 }

// asBeta returns the beta distribution equivalent to d, the beta variate that corresponds to x, and its
// complement.
func (d F) asBeta(x float64) (beta Beta, betaX, complement float64) {
	odds := d.DF1 / d.DF2 * max(x, 0)
	return Beta{d.DF1 / 2, d.DF2 / 2, d.Noncentrality}, 1 / (1 + 1/odds), 1 / (1 + odds)
}

// Density implements Distribution.
func (d F) Density(x float64) float64 { return math.Exp(d.LogDensity(x)) }

// LogDensity implements Distribution.
func (d F) LogDensity(x float64) float64 {
	switch {
	case !(d.DF1 > 0 && d.DF2 > 0):
		return math.NaN()
	case x < 0 || isInf(x):
		return math.Inf(-1)
	case isInf(d.DF1) && (isInf(d.DF2) || x == 0):
		return computeLogPointMass(x == 1)
	case isInf(d.DF2):
		return ChiSquared{d.DF1, d.Noncentrality}.LogDensity(x*d.DF1) + special.Log(d.DF1)
	case isInf(d.DF1):
		return Gamma{d.DF2 / 2, 2 / d.DF2}.LogDensity(1/x) - 2*special.Log(x)
	}
	beta, betaX, complement := d.asBeta(x)
	return beta.computeLogDensity(betaX, complement) + special.Log(d.DF1/d.DF2) + 2*special.Log(complement)
}

// Prob implements Distribution.
func (d F) Prob(x float64, tail Tail) float64 {
	switch {
	case !(d.DF1 > 0 && d.DF2 > 0) || math.IsNaN(x):
		return math.NaN()
	case isInf(d.DF1) && isInf(d.DF2):
		return tail.fromPointMass(x >= 1)
	case isInf(d.DF2):
		return ChiSquared{d.DF1, d.Noncentrality}.Prob(x*d.DF1, tail)
	case isInf(d.DF1):
		return ChiSquared{DF: d.DF2}.Prob(d.DF2/max(x, 0), tail.opposite())
	}
	beta, betaX, complement := d.asBeta(x)
	return beta.computeProb(betaX, complement, tail)
}

// Quantile implements Distribution.
func (d F) Quantile(p float64, tail Tail) float64 {
	return findPositiveQuantile(d, p, tail, 1, math.Inf(1))
}
