package rng

import (
	"math"

	"chordal/stats/dist"
	"chordal/stats/exact"
	"chordal/stats/special"
)

func isCount(x float64) bool { return isFiniteNonNegative(x) && x == math.Floor(x) }

// Binomial draws the number of successes in n trials, by the algorithms of
// Kachitvichyanukul and Schmeiser (1988).
func (g *Generator) Binomial(n, p float64) float64 {
	switch {
	case !isCount(n) || !(p >= 0 && p <= 1):
		return math.NaN()
	case n == 0 || p == 0 || p == 1:
		return n * p
	case n >= math.MaxInt32:
		return dist.Binomial{N: n, P: p}.Quantile(g.Uniform(), dist.Upper)
	case p > 0.5:
		return n - g.Binomial(n, 1-p)
	case n*p < 30:
		return g.drawBinomialByInversion(n, p)
	}
	return g.drawBinomialByRejection(n, p)
}

func (g *Generator) drawBinomialByInversion(n, p float64) float64 {
	const maxCount = 111
	odds, probabilityOfZero := p/(1-p), 1.0
	for bits, power := int(n), 1-p; bits > 0; bits, power = bits>>1, power*power {
		if bits&1 == 1 {
			probabilityOfZero *= power
		}
	}
	for {
		u, mass := g.Uniform(), probabilityOfZero
		for k := 0.0; k <= maxCount; k++ {
			if u < mass {
				return k
			}
			u -= mass
			mass *= odds*(n+1)/(k+1) - odds
		}
	}
}

// drawBinomialByRejection is algorithm BTPE. Its envelope is a triangle, two adjacent parallelograms, and two
// exponential tails.
func (g *Generator) drawBinomialByRejection(n, p float64) float64 {
	q, continuousMode := 1-p, n*p+p
	mode := math.Floor(continuousMode)
	triangleHalfWidth := math.Trunc(2.195*math.Sqrt(n*p*q)-4.6*q) + 0.5
	midpoint := mode + 0.5
	left, right := midpoint-triangleHalfWidth, midpoint+triangleHalfWidth
	height := 0.134 + 20.5/(15.3+mode)
	computeRate := func(a float64) float64 { return a * (1 + a/2) }
	leftRate := computeRate((continuousMode - left) / (continuousMode - left*p))
	rightRate := computeRate((right - continuousMode) / (right * q))
	bodyArea := triangleHalfWidth * (1 + 2*height)
	bodyAndLeftTailArea := bodyArea + height/leftRate
	totalArea := bodyAndLeftTailArea + height/rightRate
	for {
		var k float64
		u, v := g.Uniform()*totalArea, g.Uniform()
		switch {
		case u <= triangleHalfWidth:
			return math.Trunc(midpoint - triangleHalfWidth*v + u)
		case u <= bodyArea:
			x := left + (u-triangleHalfWidth)/height
			k, v = math.Trunc(x), v*height+1-math.Abs(midpoint-x)/triangleHalfWidth
		case u <= bodyAndLeftTailArea:
			k, v = float64(int(left+math.Log(v)/leftRate)), v*(u-bodyArea)*leftRate
		default:
			k, v = math.Trunc(right-math.Log(v)/rightRate), v*(u-bodyAndLeftTailArea)*rightRate
		}
		if k >= 0 && k <= n && v > 0 && v <= 1 && isUnderBinomial(v, k, mode, n, p) {
			return k
		}
	}
}

// isUnderBinomial reports whether v is at most the ratio of the probability of k to that of mode.
func isUnderBinomial(v, k, mode, n, p float64) bool {
	q, distance := 1-p, math.Abs(k-mode)
	variance := n * p * q
	if distance <= 20 || distance >= variance/2-1 {
		ratio, odds := 1.0, p/q
		for i := min(k, mode) + 1; i <= max(k, mode); i++ {
			ratio *= odds*(n+1)/i - odds
		}
		if k < mode {
			ratio = 1 / ratio
		}
		return v <= ratio
	}
	logV, logNormalApproximation := math.Log(v), -distance*distance/(2*variance)
	squeezeWidth := distance / variance * ((distance*(distance/3+0.625)+1./6)/variance + 0.5)
	if math.Abs(logV-logNormalApproximation) > squeezeWidth {
		return logV < logNormalApproximation
	}
	bound := (mode+0.5)*math.Log((mode+1)/(k+1)) + (n-mode+0.5)*math.Log((n+1-mode)/(n+1-k)) +
		(k-mode)*math.Log((n+1-k)*p/((k+1)*q))
	for _, x := range [...]float64{mode + 1, n + 1 - mode, k + 1, n + 1 - k} {
		bound += special.Polynomial(1/(x*x), 13860, -462, 132, -99, 140) / x / 166320
	}
	return logV <= bound
}

// Multinomial distributes n trials among counts, by one binomial draw for each. probs must sum to 1.
func (g *Generator) Multinomial(counts []int32, n int, probs []float64) {
	// The draw depends on whether a conditional probability is just below or just above 1/2, so the remaining
	// probability is a compensated sum.
	remainingProbability := exact.Accumulate(probs)
	clear(counts)
	lastIndex := len(probs) - 1
	for i, p := range probs[:lastIndex] {
		if p > 0 {
			counts[i] = int32(g.Binomial(float64(n), min(remainingProbability.FractionOfSum(p), 1)))
		}
		n -= int(counts[i])
		if n == 0 {
			return
		}
		remainingProbability.Add(-p)
	}
	counts[lastIndex] = int32(n)
}
