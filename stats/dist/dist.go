// Package dist provides probability distributions whose tails keep their relative accuracy, and whose
// logarithms do not underflow.
//
// A distribution is a struct of its parameters:
//
//	dist.ChiSquared{DF: 3}.Prob(x, dist.Upper)
//
// Invalid parameters and NaN arguments give NaN.
package dist

import (
	"math"

	"chordal/stats/special"
)

// A Distribution is a probability distribution on the real line or on the non-negative integers.
type Distribution interface {
	// Density is the density or probability mass at x.
	Density(x float64) float64
	LogDensity(x float64) float64
	// Prob is P(X <= x) or P(X > x), or the logarithm of either.
	Prob(x float64, tail Tail) float64
	// Quantile is the inverse of Prob.
	Quantile(p float64, tail Tail) float64
}

// A Tail selects the lower or upper tail probability, on the linear or log scale.
type Tail uint8

// The two tails, and their logarithms.
const (
	Lower Tail = iota
	Upper
	LogLower
	LogUpper
)

// NewTail returns the lower tail if lower is set and otherwise the upper, on the log scale if logScale is set.
func NewTail(lower, logScale bool) Tail {
	tail := Upper
	if lower {
		tail = Lower
	}
	if logScale {
		tail |= LogLower
	}
	return tail
}

func (t Tail) isUpper() bool  { return t&Upper != 0 }
func (t Tail) isLog() bool    { return t&LogLower != 0 }
func (t Tail) opposite() Tail { return t ^ Upper }

// fromLower converts the lower-tail probability p to the tail and scale of t.
func (t Tail) fromLower(p float64) float64 {
	switch t {
	case Upper:
		return 1 - p
	case LogLower:
		return special.Log(p)
	case LogUpper:
		return math.Log1p(-p)
	}
	return p
}

func (t Tail) fromUpper(p float64) float64 { return t.opposite().fromLower(p) }

// fromLogLower is fromLower for a log probability, whose exponential may underflow.
func (t Tail) fromLogLower(logP float64) float64 {
	switch t {
	case Lower:
		return math.Exp(logP)
	case Upper:
		return 0 - math.Expm1(logP)
	case LogUpper:
		return logOneMinusExp(logP)
	}
	return logP
}

func (t Tail) fromLogUpper(logP float64) float64 { return t.opposite().fromLogLower(logP) }

// fromPointMass returns the tail probability of a point mass, for an argument that is or is not at or above the point.
func (t Tail) fromPointMass(isAtOrAbove bool) float64 {
	if isAtOrAbove {
		return t.fromLower(1)
	}
	return t.fromLower(0)
}

// convertTo converts p from the tail and scale of t to those of target. It returns NaN if p is not a valid
// probability.
func (t Tail) convertTo(target Tail, p float64) float64 {
	if t.isUpper() {
		target = target.opposite()
	}
	switch {
	case t.isLog() && p <= 0:
		return target.fromLogLower(p)
	case !t.isLog() && p >= 0 && p <= 1:
		return target.fromLower(p)
	}
	return math.NaN()
}

// findBoundaryQuantile returns the quantile when p alone determines it: minValue and maxValue for
// probabilities 0 and 1, and NaN for an invalid p.
func (t Tail) findBoundaryQuantile(p, minValue, maxValue float64) (quantile float64, ok bool) {
	switch logLower := t.convertTo(LogLower, p); {
	case math.IsNaN(logLower):
		return logLower, true
	case math.IsInf(logLower, -1):
		return minValue, true
	case math.IsInf(t.convertTo(LogUpper, p), -1):
		return maxValue, true
	}
	return 0, false
}

// logOneMinusExp is log(1 - exp(x)) by the rule of Mächler (2012).
func logOneMinusExp(x float64) float64 {
	if x > -math.Ln2 {
		return special.Log(-math.Expm1(x))
	}
	return math.Log1p(-math.Exp(x))
}

// logSumExp is log(exp(a) + exp(b)).
func logSumExp(a, b float64) float64 {
	if math.IsInf(min(a, b), -1) {
		return max(a, b)
	}
	return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))
}

// computeLogPointMass returns the log density of a point mass: +Inf at the point and -Inf elsewhere.
func computeLogPointMass(isAtPoint bool) float64 {
	if isAtPoint {
		return math.Inf(1)
	}
	return math.Inf(-1)
}

func isInf(x float64) bool   { return math.IsInf(x, 0) }
func isCount(x float64) bool { return x >= 0 && x == math.Floor(x) && !isInf(x) }

const epsilon = 0x1p-52
