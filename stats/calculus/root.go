// Package calculus finds roots, minima and integrals of functions.
package calculus

import "math"

const epsilon = 0x1p-52

// A Root is the result of a search for a sign change of a function.
type Root struct {
	X, Precision float64
	Iterations   int
	Converged    bool
}

// A Bracket is an interval and a function's values at its endpoints.
type Bracket struct{ Lower, Upper, LowerValue, UpperValue float64 }

// Expand moves the endpoints outwards, doubling the step each time, until f differs in sign at them or
// maxIterations is reached, and returns the number of iterations. If slope, the sign of the derivative at the
// root, is nonzero, only the endpoint nearer to the root moves.
func (b *Bracket) Expand(f func(float64) float64, slope float64, maxIterations int) (iterations int) {
	const initialFraction, minMagnitude = 0.01, 1e-4
	moveEndpoint := func(endpoint, value, step *float64) {
		y := f(*endpoint + *step)
		if math.IsNaN(y) {
			*step /= 4
		} else {
			*endpoint, *value, *step = *endpoint+*step, y, 2**step
		}
	}
	lowerStep := -initialFraction * max(minMagnitude, math.Abs(b.Lower))
	upperStep := initialFraction * max(minMagnitude, math.Abs(b.Upper))
	for ; b.LowerValue*b.UpperValue > 0 && iterations < maxIterations; iterations++ {
		side := slope * b.LowerValue // positive if the root is below
		if side >= 0 {
			moveEndpoint(&b.Lower, &b.LowerValue, &lowerStep)
		}
		if side <= 0 {
			moveEndpoint(&b.Upper, &b.UpperValue, &upperStep)
		}
	}
	return iterations
}

// FindRoot finds a root of f in [a, b], to within tolerance, by the method of Brent (1973, chapter 4). The
// endpoint values fa and fb must differ in sign.
func FindRoot(f func(float64) float64, a, b, fa, fb, tolerance float64, maxIterations int) Root {
	if fa == 0 {
		return Root{X: a, Converged: true}
	}
	contrapoint, fContrapoint := a, fa // the root lies between b and contrapoint; a is the previous b
	for iterations := 0; ; iterations++ {
		lastStep := b - a
		if math.Abs(fContrapoint) < math.Abs(fb) {
			a, b, contrapoint, fa, fb, fContrapoint = b, contrapoint, b, fb, fContrapoint, fb
		}
		minStep, step := 2*epsilon*math.Abs(b)+tolerance/2, (contrapoint-b)/2
		converged := math.Abs(step) <= minStep || fb == 0
		if converged || iterations > maxIterations {
			return Root{b, math.Abs(contrapoint - b), iterations, converged}
		}
		if math.Abs(lastStep) >= minStep && math.Abs(fa) > math.Abs(fb) {
			s := fb / fa
			p, q := (contrapoint-b)*s, s-1 // the secant
			if a != contrapoint {          // inverse quadratic interpolation
				t, r := fa/fContrapoint, fb/fContrapoint
				p, q = s*((contrapoint-b)*t*(t-r)-(b-a)*(r-1)), -(t-1)*(r-1)*(s-1)
			}
			if p < 0 {
				p, q = -p, -q
			}
			if p < 0.75*(contrapoint-b)*q-math.Abs(minStep*q)/2 && p < math.Abs(lastStep*q/2) {
				step = p / q
			}
		}
		a, fa = b, fb
		b += math.Copysign(max(math.Abs(step), minStep), step)
		fb = f(b)
		if fb != 0 && (fb > 0) == (fContrapoint > 0) {
			contrapoint, fContrapoint = a, fa
		}
	}
}
