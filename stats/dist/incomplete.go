package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"chordal/stats/special"
)

// evaluateContinuedFraction evaluates first + a1/(b1 + a2/(b2 + ...)) by Lentz's method.
func evaluateContinuedFraction(leadingTerm float64, term func(n float64) (a, b float64)) float64 {
	const maxTerms = 1e7
	avoidZero := func(x float64) float64 {
		if x == 0 {
			return 1e-300
		}
		return x
	}
	result := avoidZero(leadingTerm)
	c, d := result, 0.0
	for n := 1.0; n < maxTerms; n++ {
		a, b := term(n)
		c, d = avoidZero(b+a/c), 1/avoidZero(b+a*d)
		result *= c * d
		if !(math.Abs(c*d-1) > epsilon) {
			return result
		}
	}
	return math.NaN()
}

// computeIncompleteGamma is the regularized incomplete gamma function. The smaller
// tail comes from gonum, or from a series or fraction where that underflows.
func computeIncompleteGamma(a, x float64, tail Tail) float64 {
	const nearUnderflow, minShape, maxSeriesShape = 1e-280, 1e-100, 1e10
	switch {
	case math.IsNaN(x):
		return x
	case x <= 0 || isInf(x) || isInf(a): // gonum panics below 0
		return tail.fromPointMass(math.IsInf(x, 1))
	case a < minShape: // the upper tail is proportional to the shape
		return tail.fromLogUpper(computeIncompleteGamma(minShape, x, LogUpper) + special.Log(a/minShape))
	case a > maxSeriesShape && math.Abs(x-a) < a/2: // the series would take about √a terms
		return Normal{SD: 1}.Prob(computeGammaNormalScore(a, x), tail)
	}
	// Below a shape of 1, nearly all the mass may lie to the left of the mean.
	if x < a && (a >= 1 || a*special.Log(x) < -math.Ln2) {
		p := mathext.GammaIncReg(a, x)
		if p > nearUnderflow && (a < 200 || x > a-4*math.Sqrt(a)) {
			return tail.fromLower(p)
		}
		sum := 1.0
		for term, n := 1.0, a+1; term > sum*epsilon/4; n++ {
			term *= x / n
			sum += term
		}
		return tail.fromLogLower(computeLogPoissonTerm(a, x) + special.Log(sum))
	}
	p := mathext.GammaIncRegComp(a, x)
	if p > nearUnderflow && (a < 200 || x < a+4*math.Sqrt(a)) {
		return tail.fromUpper(p)
	}
	fraction := evaluateContinuedFraction(x+1-a, func(n float64) (float64, float64) {
		return n * (a - n), x + 2*n + 1 - a
	})
	return tail.fromLogUpper(computeLogPoissonTerm(a, x) + special.Log(a) - special.Log(fraction))
}

// computeGammaNormalScore is the r* of Barndorff-Nielsen (1986): the normal deviate
// with the probability of x, to a relative error of the order of a^(-3/2).
func computeGammaNormalScore(a, x float64) float64 {
	relativeDeviation, signedRoot := (x-a)/a, math.Copysign(math.Sqrt(2*computeDevianceTerm(a, x)), x-a)
	if math.Abs(relativeDeviation) < 1e-4 {
		return signedRoot + (1./3-relativeDeviation/36)/math.Sqrt(a)
	}
	return signedRoot + special.Log(relativeDeviation*math.Sqrt(a)/signedRoot)/signedRoot
}

// computeIncompleteBeta is the regularized incomplete beta function at x, with y = 1 - x. It uses continued fraction
// (40) of DiDonato and Morris (1992), which unlike gonum's stays accurate for large shapes and can be
// evaluated on the log scale.
func computeIncompleteBeta(a, b, x, y float64, tail Tail) float64 {
	switch {
	case x <= 0 || y <= 0:
		return tail.fromPointMass(x > 0)
	case a == b && x == y:
		return tail.fromLower(0.5)
	case x*(b+1) > y*(a+1):
		a, b, x, y, tail = b, a, y, x, tail.opposite()
	}
	shift := a*y - b*x + 1
	fraction := evaluateContinuedFraction(a/(a+1)*shift, func(n float64) (float64, float64) {
		denominator := a + 2*n - 1
		commonTerm := n * (b - n) * x / denominator
		return (a + n - 1) / denominator * (a + b + n - 1) * x * commonTerm,
			n + commonTerm + (a+n)/(denominator+2)*(shift+n*(1+y))
	})
	return tail.fromLogLower(min(0, computeLogBinomialTerm(a, b, x, y)+special.Log(a/(a+b)*b/fraction)))
}
