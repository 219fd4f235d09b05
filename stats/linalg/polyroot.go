package linalg

import (
	"context"
	"math"
	"math/big"
	"math/cmplx"
	"slices"

	"chordal/stats/special"
)

// FindPolynomialRoots returns the roots of the polynomial with the given finite coefficients, in increasing order of
// degree, by the three-stage algorithm of Jenkins and Traub (1970). Roots are found in about increasing modulus.
func FindPolynomialRoots(ctx context.Context, coefficients []complex128) (roots []complex128, err error) {
	p := slices.Clone(coefficients)
	slices.Reverse(p)
	for len(p) > 0 && p[0] == 0 {
		p = p[1:]
	}
	for len(p) > 1 && p[len(p)-1] == 0 {
		p, roots = p[:len(p)-1], append(roots, 0)
	}
	if len(p) < 2 {
		return roots, nil
	}
	normalizePolynomial(p)
	finder := rootFinder{direction: complex(math.Sqrt2/2, -math.Sqrt2/2)}
	for len(p) > 2 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		finder.p = p
		if !finder.findRoot() {
			return nil, ErrNoConvergence
		}
		p, roots = finder.pQuotient, append(roots, finder.shift)
	}
	return append(roots, -p[1]/p[0]), nil
}

// normalizePolynomial multiplies p by a power of 2 that centres the exponents of its coefficients on 0.
func normalizePolynomial(p []complex128) {
	minExponent, maxExponent := math.MaxInt, math.MinInt
	for _, x := range p {
		if x != 0 {
			_, exponent := math.Frexp(max(math.Abs(real(x)), math.Abs(imag(x))))
			minExponent, maxExponent = min(minExponent, exponent), max(maxExponent, exponent)
		}
	}
	exponent := -(minExponent + maxExponent) / 2
	for i, x := range p {
		p[i] = complex(math.Ldexp(real(x), exponent), math.Ldexp(imag(x), exponent))
	}
}

// computeModulus returns the correctly rounded modulus of z, which makes the roots independent of the platform.
func computeModulus(z complex128) float64 {
	if cmplx.IsNaN(z) || cmplx.IsInf(z) || real(z) == 0 || imag(z) == 0 {
		return cmplx.Abs(z)
	}
	const precision = 128
	x, y := big.NewFloat(real(z)).SetPrec(precision), big.NewFloat(imag(z)).SetPrec(precision)
	modulus, _ := x.Sqrt(x.Add(x.Mul(x, x), y.Mul(y, y))).Float64()
	return modulus
}

// divideByLinear returns the quotient and the remainder of p, in decreasing order of degree, divided by z - shift.
func divideByLinear(p []complex128, shift complex128) (quotient []complex128, remainder complex128) {
	sums := slices.Clone(p)
	for i := 1; i < len(p); i++ {
		sums[i] += sums[i-1] * shift
	}
	return sums[:len(p)-1], sums[len(p)-1]
}

// A rootFinder holds the polynomial p and the auxiliary polynomial h, which converges to p divided by the factor of
// the root nearest to shift.
type rootFinder struct {
	p, h                 []complex128
	pQuotient, hQuotient []complex128 // by z - shift
	pValue               complex128
	shift, correction    complex128 // shift + correction estimates the root
	isHZero              bool       // h(shift) is zero up to rounding error
	direction            complex128
}

// findRoot sets shift to a root of p and pQuotient to the deflated polynomial, and reports whether it converged.
func (f *rootFinder) findRoot() bool {
	const rotation = -0.0697564737441253 + 0.9975640502598242i // 94 degrees
	radius := f.computeLowerBound()
	for range 2 {
		f.iterateWithoutShift()
		initialH := slices.Clone(f.h)
		for attempt := 1; attempt <= 9; attempt++ {
			f.direction *= rotation
			if f.iterateWithFixedShift(complex(radius, 0)*f.direction, 10*attempt) {
				return true
			}
			f.h = slices.Clone(initialH)
		}
	}
	return false
}

// computeLowerBound returns Cauchy's lower bound on the moduli of the roots, to about two digits.
func (f *rootFinder) computeLowerBound() float64 {
	n := len(f.p) - 1
	moduli := make([]complex128, n+1)
	for i, coefficient := range f.p {
		moduli[i] = complex(computeModulus(coefficient), 0)
	}
	x := special.Exp((special.Log(real(moduli[n])) - special.Log(real(moduli[0]))) / float64(n))
	if moduli[n-1] != 0 {
		x = min(x, real(moduli[n])/real(moduli[n-1]))
	}
	moduli[n] = -moduli[n]
	for {
		_, y := divideByLinear(moduli, complex(x*0.1, 0))
		if !(real(y) > 0) || math.IsInf(x, 1) {
			break
		}
		x *= 0.1
	}
	for step := x; math.Abs(step/x) > 0.005; x -= step {
		quotient, y := divideByLinear(moduli, complex(x, 0))
		_, slope := divideByLinear(quotient, complex(x, 0))
		step = real(y) / real(slope)
	}
	return x
}

// iterateWithoutShift is the first stage: it starts h at the derivative of p and amplifies the small roots.
func (f *rootFinder) iterateWithoutShift() {
	n := len(f.p) - 1
	f.h = make([]complex128, n)
	for i := range f.h {
		f.h[i] = complex(float64(n-i)*real(f.p[i])/float64(n), float64(n-i)*imag(f.p[i])/float64(n))
	}
	for range 5 {
		f.isHZero = cmplx.Abs(f.h[n-1]) <= 10*Epsilon*cmplx.Abs(f.p[n-1])
		f.correction, f.pQuotient, f.hQuotient = -f.p[n]/f.h[n-1], f.p[:n], slices.Clone(f.h[:n-1])
		f.updateH()
	}
}

func (f *rootFinder) updateH() {
	f.h[0] = f.pQuotient[0]
	if f.isHZero {
		f.h[0] = 0
		copy(f.h[1:], f.hQuotient)
		return
	}
	for i, x := range f.hQuotient {
		f.h[i+1] = f.correction*x + f.pQuotient[i+1]
	}
}

func (f *rootFinder) setShift(shift complex128) {
	f.shift = shift
	f.pQuotient, f.pValue = divideByLinear(f.p, shift)
}

func (f *rootFinder) updateCorrection() {
	var hValue complex128
	f.hQuotient, hValue = divideByLinear(f.h, f.shift)
	f.isHZero, f.correction = cmplx.Abs(hValue) <= 10*Epsilon*cmplx.Abs(f.h[len(f.h)-1]), 0
	if !f.isHZero {
		f.correction = -f.pValue / hValue
	}
}

// iterateWithFixedShift is the second stage. It enters the third, once, when two successive estimates are stable, and
// again after stepCount steps.
func (f *rootFinder) iterateWithFixedShift(shift complex128, stepCount int) bool {
	f.setShift(shift)
	f.updateCorrection()
	isTesting, wasStable := true, false
	for step := 1; step <= stepCount; step++ {
		previousCorrection := f.correction
		f.updateH()
		f.updateCorrection()
		if f.isHZero || !isTesting || step == stepCount {
			continue
		}
		isStable := cmplx.Abs(f.correction-previousCorrection) < cmplx.Abs(shift+f.correction)/2
		if isStable && wasStable {
			savedH := slices.Clone(f.h)
			if f.iterateWithVariableShift() {
				return true
			}
			f.h, isTesting = savedH, false
			f.setShift(shift)
			f.updateCorrection()
		}
		wasStable = isStable
	}
	return f.iterateWithVariableShift()
}

// iterateWithVariableShift is the third stage. It converges when p(shift) is within its rounding error of zero.
func (f *rootFinder) iterateWithVariableShift() bool {
	shift, isPerturbed := f.shift+f.correction, false
	var previousResidual, relativeStep float64
	for step := range 10 {
		f.setShift(shift)
		residual := cmplx.Abs(f.pValue)
		switch {
		case residual <= 20*f.boundRoundingError():
			return true
		case step > 0 && !isPerturbed && residual >= previousResidual && relativeStep < 0.05:
			// In a cluster of roots, fixed shifts near the cluster make one of them dominate.
			offset := math.Sqrt(max(Epsilon, relativeStep))
			f.setShift(shift * complex(1+offset, offset))
			for range 5 {
				f.updateCorrection()
				f.updateH()
			}
			shift, isPerturbed, previousResidual = f.shift, true, math.MaxFloat64
		case step > 0 && residual*0.1 > previousResidual:
			return false
		default:
			previousResidual = residual
		}
		f.updateCorrection()
		f.updateH()
		f.updateCorrection()
		if !f.isHZero {
			relativeStep = computeModulus(f.correction) / computeModulus(shift)
			shift += f.correction
		}
	}
	return false
}

// boundRoundingError returns a bound on the error of pValue from Horner's rule.
func (f *rootFinder) boundRoundingError() float64 {
	const additionError, multiplicationError = Epsilon, 2 * math.Sqrt2 * Epsilon
	bound := cmplx.Abs(f.pQuotient[0]) * multiplicationError / (additionError + multiplicationError)
	for _, sum := range append(slices.Clone(f.pQuotient), f.pValue) {
		bound = bound*cmplx.Abs(f.shift) + cmplx.Abs(sum)
	}
	return bound*(additionError+multiplicationError) - cmplx.Abs(f.pValue)*multiplicationError
}
