package rng

import (
	"math"

	"chordal/stats/special"
)

// Poisson draws a count by algorithm PD of Ahrens and Dieter (1982), or by
// inversion if the mean is small.
func (g *Generator) Poisson(mean float64) float64 {
	switch {
	case !isFiniteNonNegative(mean):
		return math.NaN()
	case mean == 0:
		return 0
	case mean < 10:
		return g.drawPoissonByInversion(mean)
	}
	sd := math.Sqrt(mean)
	k := math.Floor(mean + sd*g.Normal())
	if k >= 0 {
		if k >= math.Floor(mean-1.1484) {
			return k
		}
		u, deviation := g.Uniform(), mean-k
		if 6*mean*mean*u >= deviation*deviation*deviation {
			return k
		}
		poissonMass, normalMass := computePoissonAndNormalMasses(mean, k)
		if normalMass*(1-u) <= poissonMass {
			return k
		}
	}
	for {
		e, u := g.Exponential(), 2*g.Uniform()-1
		t := 1.8 + math.Copysign(e, u)
		if t > -0.6744 {
			k := math.Floor(mean + sd*t)
			poissonMass, normalMass := computePoissonAndNormalMasses(mean, k)
			if 0.1069/mean*math.Abs(u) <= (poissonMass-normalMass)*math.Exp(e) {
				return k
			}
		}
	}
}

func (g *Generator) drawPoissonByInversion(mean float64) float64 {
	const maxCount = 35
	for {
		u, p := g.Uniform(), math.Exp(-mean)
		for k, sum := 0.0, p; k <= maxCount; sum += p {
			if u <= sum {
				return k
			}
			k++
			p *= mean / k
		}
	}
}

// computePoissonAndNormalMasses returns the probability of k under the Poisson distribution and under the discretized
// normal proposal.
func computePoissonAndNormalMasses(mean, k float64) (poissonMass, normalMass float64) {
	deviation := mean - k
	if k < 10 {
		poissonMass = math.Exp(k*math.Log(mean) - mean - special.LogFactorial(k))
	} else {
		correction := 1 / (12 * k)
		correction -= 4.8 * correction * correction * correction
		poissonMass = math.Exp(k*math.Log1p(deviation/k)-deviation-correction) / math.Sqrt(2*math.Pi*k)
	}
	b1 := 1 / (24 * mean)
	b2 := 0.3 * b1 * b1
	b3 := b1 * b2 / 7
	zSquared := (0.5 - deviation) * (0.5 - deviation) / mean
	series := special.Polynomial(zSquared, 1-b1+3*b2-15*b3, b1-6*b2+45*b3, b2-15*b3, b3)
	return poissonMass, series * math.Exp(-zSquared/2) / math.Sqrt(2*math.Pi*mean)
}
