package rng

import "math"

// logFour has only the digits that Cheng gives.
const logFour = 1.3862944

// Beta draws a variate with shapes a and b by algorithms BB and BC of Cheng (1978). Each replaces one shape
// by a random weight, and the variate is then a / (a + b).
func (g *Generator) Beta(a, b float64) float64 {
	switch {
	case !(a >= 0 && b >= 0):
		return math.NaN()
	case a == 0 && b == 0:
		return math.Floor(2 * g.Uniform())
	case !isFiniteNonNegative(a) && !isFiniteNonNegative(b):
		return 0.5
	case !isFiniteNonNegative(a) || b == 0:
		return 1
	case !isFiniteNonNegative(b) || a == 0:
		return 0
	case a <= b && a <= 1:
		b = g.drawLargerShapeWeight(b, a)
	case b <= 1:
		a = g.drawLargerShapeWeight(a, b)
	case a <= b:
		a = g.drawSmallerShapeWeight(a, b)
	default:
		b = g.drawSmallerShapeWeight(b, a)
	}
	return a / (a + b)
}

// proposeLogLogistic transforms the uniform u into a proposed weight, and the log of its ratio to shape.
func proposeLogLogistic(u, scale, shape float64) (logRatio, weight float64) {
	logRatio = scale * math.Log(u/(1-u))
	return logRatio, min(shape*math.Exp(logRatio), math.MaxFloat64)
}

// drawSmallerShapeWeight is algorithm BB, for 1 < minShape <= maxShape.
func (g *Generator) drawSmallerShapeWeight(minShape, maxShape float64) float64 {
	sum := minShape + maxShape
	scale := math.Sqrt((sum - 2) / (2*minShape*maxShape - sum))
	for {
		u1, u2 := g.Uniform(), g.Uniform()
		v, w := proposeLogLogistic(u1, scale, minShape)
		z, r := u1*u1*u2, (minShape+1/scale)*v-logFour
		squeeze := minShape + r - w
		if squeeze+2.609438 >= 5*z || squeeze > math.Log(z) || !(r+sum*math.Log(sum/(maxShape+w)) < math.Log(z)) {
			return w
		}
	}
}

// drawLargerShapeWeight is algorithm BC, for minShape <= 1.
func (g *Generator) drawLargerShapeWeight(maxShape, minShape float64) float64 {
	sum, delta := maxShape+minShape, 1+maxShape-minShape
	leftBound := delta * (0.0138889 + 0.0416667*minShape) / (maxShape/minShape - 0.777778)
	rightBound := 0.25 + (0.5+0.25/delta)*minShape
	for {
		u1, u2 := g.Uniform(), g.Uniform()
		z := u1 * u1 * u2
		if u1 < 0.5 && 0.25*u2+z-u1*u2 >= leftBound || u1 >= 0.5 && z >= rightBound {
			continue
		}
		v, w := proposeLogLogistic(u1, 1/minShape, maxShape)
		if u1 >= 0.5 && z <= 0.25 || sum*(math.Log(sum/(minShape+w))+v)-logFour >= math.Log(z) {
			return w
		}
	}
}
