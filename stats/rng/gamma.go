package rng

import (
	"math"

	"chordal/stats/special"
)

func isFiniteNonNegative(x float64) bool { return x >= 0 && x <= math.MaxFloat64 }

// Exponential draws with mean 1, by algorithm SA of Ahrens and Dieter (1972).
func (g *Generator) Exponential() float64 {
	shift, u := 0.0, 2*g.Uniform()
	for ; u <= 1; u *= 2 {
		shift += math.Ln2
	}
	u--
	if u <= math.Ln2 {
		return shift + u
	}
	minUniform := g.Uniform()
	for k, term, sum := 2.0, math.Ln2, math.Ln2; u > sum; k++ {
		minUniform = min(minUniform, g.Uniform())
		term *= math.Ln2 / k
		sum += term
	}
	return shift + minUniform*math.Ln2
}

// Gamma draws with mean shape * scale.
func (g *Generator) Gamma(shape, scale float64) float64 {
	switch {
	case !(shape >= 0 && scale >= 0):
		return math.NaN()
	case shape == 0 || scale == 0:
		return 0
	case !isFiniteNonNegative(shape) || !isFiniteNonNegative(scale):
		return math.Inf(1)
	case shape < 1:
		return scale * g.drawSmallShapeGamma(shape)
	}
	return scale * g.drawLargeShapeGamma(shape)
}

// drawSmallShapeGamma is algorithm GS of Ahrens and Dieter (1974).
func (g *Generator) drawSmallShapeGamma(shape float64) float64 {
	bound := 1 + shape*(1/math.E)
	for {
		p := bound * g.Uniform()
		if p < 1 {
			x := math.Exp(math.Log(p) / shape)
			if g.Exponential() >= x {
				return x
			}
		} else {
			x := -math.Log((bound - p) / shape)
			if g.Exponential() >= (1-shape)*math.Log(x) {
				return x
			}
		}
	}
}

// drawLargeShapeGamma is algorithm GD of Ahrens and Dieter (1982). The variate is
// (s + t/2)^2, where t is nearly normal.
func (g *Generator) drawLargeShapeGamma(shape float64) float64 {
	s := math.Sqrt(shape - 0.5)
	toVariate := func(t float64) float64 { return (s + t/2) * (s + t/2) }
	t := g.Normal()
	if t >= 0 {
		return toVariate(t)
	}
	u := g.Uniform()
	if (5.656854-12*s)*u <= t*t*t || s+t/2 > 0 && math.Log(1-u) <= computeGammaLogQuotient(shape, s, t) {
		return toVariate(t)
	}
	centre, scale, height := computeGammaEnvelope(shape, s)
	for {
		e, u := g.Exponential(), 2*g.Uniform()-1
		t := centre + math.Copysign(scale*e, u)
		if t < -0.71874483771719 {
			continue
		}
		q := computeGammaLogQuotient(shape, s, t)
		if q > 0 && height*math.Abs(u) <= math.Expm1(q)*math.Exp(e-t*t/2) {
			return toVariate(t)
		}
	}
}

// computeGammaLogQuotient returns the log of the ratio of the density of t to the normal density.
func computeGammaLogQuotient(shape, s, t float64) float64 {
	quotientAtZero := special.Polynomial(1/shape, 0, 0.04166669, 0.02083148, 0.00801191, 0.00144121, -7.388e-5,
		2.4511e-4, 2.424e-4)
	v := t / (2 * s)
	if math.Abs(v) <= 0.25 {
		return quotientAtZero + t*t/2*special.Polynomial(v, 0, 0.3333333, -0.250003, 0.2000062, -0.1662921, 0.1423657,
			-0.1367177, 0.1233795)
	}
	return quotientAtZero - s*t + t*t/4 + 2*s*s*math.Log1p(v)
}

// computeGammaEnvelope returns the parameters of the double exponential envelope for the region where the density of t
// exceeds the normal density.
func computeGammaEnvelope(shape, s float64) (centre, scale, height float64) {
	switch {
	case shape <= 3.686:
		return 0.463 + s + 0.178*(shape-0.5), 1.235, 0.195/s - 0.079 + 0.16*s
	case shape <= 13.022:
		return 1.654 + 0.0076*(shape-0.5), 1.68/s + 0.275, 0.062/s + 0.024
	}
	return 1.77, 0.75, 0.1515 / s
}

// ChiSquared draws a chi-squared variate, which is central if noncentrality is 0.
func (g *Generator) ChiSquared(df, noncentrality float64) float64 {
	if !isFiniteNonNegative(df) || !isFiniteNonNegative(noncentrality) {
		return math.NaN()
	}
	return g.Gamma(g.Poisson(noncentrality/2), 2) + g.Gamma(df/2, 2)
}

// MeanSquare draws a chi-squared variate divided by df, which may be infinite.
func (g *Generator) MeanSquare(df, noncentrality float64) float64 {
	if math.IsInf(df, 1) {
		return 1
	}
	return g.ChiSquared(df, noncentrality) / df
}

// T draws from Student's distribution.
func (g *Generator) T(df float64) float64 {
	if !(df > 0) {
		return math.NaN()
	}
	return g.Normal() / math.Sqrt(g.MeanSquare(df, 0))
}

// F draws a ratio of mean squares.
func (g *Generator) F(df1, df2 float64) float64 {
	if !(df1 > 0 && df2 > 0) {
		return math.NaN()
	}
	return g.MeanSquare(df1, 0) / g.MeanSquare(df2, 0)
}
