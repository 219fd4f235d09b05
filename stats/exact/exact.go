// Package exact adds and multiplies doubles with about twice their precision,
// so that the result is nearly always the correctly rounded one.
//
// See Ogita, Rump and Oishi (2005), "Accurate sum and dot product".
package exact

import "math"

// An Accumulator is a compensated running sum. Its zero value is 0.
type Accumulator struct {
	rounded, roundingError float64
}

// twoSum returns a + b and its rounding error.
func twoSum(a, b float64) (sum, roundingError float64) {
	sum = a + b
	roundedB := sum - a
	return sum, (a - (sum - roundedB)) + (b - roundedB)
}

// Add adds x to the sum.
func (t *Accumulator) Add(x float64) {
	sum, roundingError := twoSum(t.rounded, x)
	t.rounded, t.roundingError = sum, t.roundingError+roundingError
}

// Value returns the sum so far.
func (t Accumulator) Value() float64 {
	if math.IsNaN(t.roundingError) { // a term was infinite or NaN
		return t.rounded
	}
	return t.rounded + t.roundingError
}

// DivideBy returns the sum divided by n, rounded once.
func (t Accumulator) DivideBy(n float64) float64 {
	quotient := t.rounded / n
	if math.IsNaN(t.roundingError) || n == 0 {
		return quotient
	}
	return quotient + (math.FMA(-quotient, n, t.rounded)+t.roundingError)/n
}

// FractionOfSum returns part divided by the sum, rounded once.
func (t Accumulator) FractionOfSum(part float64) float64 {
	quotient := part / t.rounded
	return quotient + (math.FMA(-quotient, t.rounded, part)-quotient*t.roundingError)/t.rounded
}

// Accumulate returns the compensated sum of numbers.
func Accumulate(numbers []float64) Accumulator {
	var total, roundingError float64
	for _, x := range numbers {
		sum, termError := twoSum(total, x)
		total, roundingError = sum, roundingError+termError
	}
	return Accumulator{total, roundingError}
}

// FillCumulativeSums sets sums[i] to the sum of numbers[:i+1].
func FillCumulativeSums(sums, numbers []float64) {
	var total, roundingError float64 // unlike the fields of a struct whose address is taken, these stay in registers
	for i, x := range numbers {
		sum, termError := twoSum(total, x)
		total, roundingError = sum, roundingError+termError
		sums[i] = Accumulator{total, roundingError}.Value()
	}
}

// Sum returns the sum of numbers.
func Sum(numbers []float64) float64 { return divideSum(numbers, 1) }

// Mean returns the mean of numbers, or NaN if there are none.
func Mean(numbers []float64) float64 { return divideSum(numbers, float64(len(numbers))) }

func divideSum(numbers []float64, divisor float64) float64 {
	const scale = 0x1p64
	result := Accumulate(numbers).DivideBy(divisor)
	if !math.IsInf(result, 0) {
		return result
	}
	var scaledSum Accumulator // a partial sum may have overflowed where the result does not
	for _, x := range numbers {
		scaledSum.Add(x / scale)
	}
	return scaledSum.DivideBy(divisor) * scale
}

// CentredProductSum returns the sum of (x[i] - mean of x)(y[i] - mean of y), accurate under any cancellation. A
// result below the precision of the terms is returned as 0.
func CentredProductSum(x, y []float64) float64 {
	const precision = 0x1p-90
	// the means are rounded, so the deviations do not quite sum to 0
	var products, deviationSumX, deviationSumY Accumulator
	meanX, meanY, absoluteSum := Mean(x), Mean(y), 0.0
	for i := range x {
		dx, errorX := twoSum(x[i], -meanX)
		dy, errorY := twoSum(y[i], -meanY)
		product := float64(dx * dy)
		products.Add(product)
		products.roundingError += math.FMA(dx, dy, -product) + dx*errorY + errorX*dy
		deviationSumX.Add(dx)
		deviationSumY.Add(dy)
		deviationSumX.roundingError = deviationSumX.roundingError + errorX
		deviationSumY.roundingError = deviationSumY.roundingError + errorY
		absoluteSum = absoluteSum + math.Abs(product)
	}
	products.Add(-deviationSumX.Value() * deviationSumY.DivideBy(float64(len(y))))
	if math.Abs(products.Value()) < precision*absoluteSum {
		return 0
	}
	return products.Value()
}

// A Product is a compensated running product without intermediate overflow or underflow.
type Product struct {
	rounded, roundingError float64
	exponent               int
}

// NewProduct returns the empty product, which is 1.
func NewProduct() Product { return Product{rounded: 1} }

// Multiply multiplies the product by x.
func (p *Product) Multiply(x float64) {
	const minMagnitude, maxMagnitude = 0x1p-500, 0x1p500
	magnitude := math.Abs(x)
	if magnitude < minMagnitude || magnitude > maxMagnitude {
		fraction, exponent := math.Frexp(x)
		x, p.exponent = fraction, p.exponent+exponent
	}
	next := float64(p.rounded * x)
	p.rounded, p.roundingError = next, p.roundingError*x+math.FMA(p.rounded, x, -next)
	magnitude = math.Abs(next)
	if magnitude < 0x1p-400 || magnitude > 0x1p400 {
		fraction, exponent := math.Frexp(next)
		p.rounded, p.roundingError, p.exponent = fraction, math.Ldexp(p.roundingError, -exponent), p.exponent+exponent
	}
}

// Value returns the product so far.
func (p Product) Value() float64 {
	result := Accumulator{p.rounded, p.roundingError}.Value()
	if p.exponent == 0 {
		return result
	}
	return math.Ldexp(result, p.exponent)
}

// DivideBy returns p divided by q, even where neither is representable as a float64.
func (p Product) DivideBy(q Product) float64 {
	quotient := p.rounded / q.rounded
	correction := (math.FMA(-quotient, q.rounded, p.rounded) + p.roundingError - quotient*q.roundingError) / q.rounded
	return Product{quotient, correction, p.exponent - q.exponent}.Value()
}
