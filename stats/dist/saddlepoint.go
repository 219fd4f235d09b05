package dist

import (
	"math"

	"chordal/stats/special"
)

// The terms in this file follow Loader (2000), "Fast and accurate computation
// of binomial probabilities". They avoid differences of large log factorials.

// computeDevianceTerm is x log(x/mean) + mean - x.
func computeDevianceTerm(x, mean float64) float64 {
	if !(math.Abs(x-mean) < 0.1*(x+mean)) {
		ratio := x / mean
		if ratio > 0 && !isInf(ratio) {
			return x*special.Log(ratio) + mean - x
		}
		return x*(special.Log(x)-special.Log(mean)) + mean - x
	}
	v := (x - mean) / (x + mean)
	sum, power := (x-mean)*v, 2*v*x
	for j := 3.0; ; j += 2 {
		power *= v * v
		next := sum + power/j
		if next == sum {
			return sum
		}
		sum = next
	}
}

// computeLogPoissonTerm is log(mean^x exp(-mean) / x!), for any real x >= 0.
func computeLogPoissonTerm(x, mean float64) float64 {
	switch {
	case x == 0:
		return -mean
	case mean == 0 || isInf(mean) || isInf(x):
		return math.Inf(-1)
	case x < 10:
		return x*special.Log(mean) - mean - special.LogGamma(x+1)
	}
	return -special.StirlingError(x) - computeDevianceTerm(x, mean) - special.LogRootTwoPi - 0.5*special.Log(x)
}

// computeLogBinomialTerm returns the log probability of a successes and b failures, for any real a, b >= 0. q = 1 -
// p is a parameter because the caller can often compute it more accurately.
func computeLogBinomialTerm(a, b, p, q float64) float64 {
	n := a + b
	switch {
	case n == 0:
		return 0
	case a == 0:
		return b * computeLogProbability(q, p)
	case b == 0:
		return a * computeLogProbability(p, q)
	case p == 0 || q == 0:
		return math.Inf(-1)
	}
	return special.StirlingError(n) - special.StirlingError(a) - special.StirlingError(b) -
		computeDevianceTerm(a, n*p) - computeDevianceTerm(b, n*q) -
		special.LogRootTwoPi - 0.5*special.Log(min(a, b)*(max(a, b)/n))
}

// computeLogProbability returns log(p), where p + complement = 1.
func computeLogProbability(p, complement float64) float64 {
	if complement < 0.1 {
		return math.Log1p(-complement)
	}
	return special.Log(p)
}
