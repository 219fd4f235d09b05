package value

import (
	"math"
	"math/cmplx"
	"slices"
)

// Op is a binary operator that works element by element.
type Op uint8

// The arithmetic, comparison and logical operators, in that order.
const (
	Add Op = iota
	Subtract
	Multiply
	Divide
	Power
	Modulo
	IntegerDivide
	Equal
	NotEqual
	Less
	Greater
	LessOrEqual
	GreaterOrEqual
	And
	Or
	OpCount
)

func (op Op) String() string {
	return [...]string{"+", "-", "*", "/", "^", "%%", "%/%", "==", "!=", "<", ">", "<=", ">=", "&", "|"}[op]
}

// LookupOp returns the operator whose symbol is name.
func LookupOp(name string) (Op, bool) {
	for op := range OpCount {
		if op.String() == name {
			return op, true
		}
	}
	return 0, false
}

// ApplyBinary applies op to x and y with R's recycling and attribute rules, without dispatch. The result
// never shares storage with either operand.
func ApplyBinary(op Op, x, y Value, w Warner) Value { return ApplyBinaryInto(nil, op, x, y, w) }

// ApplyBinaryInto is ApplyBinary that may write its result to scratch, if scratch is not nil. scratch may be
// an operand that has no other references.
func ApplyBinaryInto(scratch *Double, op Op, x, y Value, w Warner) Value {
	if op >= Equal && op < And {
		x, y = toComparable(x), toComparable(y)
	}
	n := computeResultLength(x, y, w)
	var result Vector
	switch {
	case op < Equal:
		result = applyArithmetic(scratch, op, x, y, n, w)
	case op < And:
		result = compare(op, x, y, n)
	default:
		result = applyLogicalOp(op, x, y, n)
	}
	if !IsPlain(x) || !IsPlain(y) {
		inheritAttributes(result, x, y, op < Equal)
	}
	return result
}

func computeResultLength(x, y Value, w Warner) int {
	dx, dy := Dim(x), Dim(y)
	if dx != nil && dy != nil && !slices.Equal(dx, dy) {
		panic(Errorf("non-conformable arrays"))
	}
	minLength, maxLength := min(x.Len(), y.Len()), max(x.Len(), y.Len())
	if minLength == 0 {
		return 0
	}
	if minLength > 1 && minLength < maxLength &&
		(dx != nil && x.Len() == minLength || dy != nil && y.Len() == minLength) {
		panic(Errorf("dims [product %d] do not match the length of object [%d]", minLength, maxLength))
	}
	if maxLength%minLength != 0 {
		w.Warnf("longer object length is not a multiple of shorter object length")
	}
	return maxLength
}

// inheritAttributes copies to result the attributes of each operand that has the same length; those of x take
// precedence. Unless inheritAll is set, it copies only names, dim and dimnames, as comparisons do.
func inheritAttributes(result Vector, x, y Value, inheritAll bool) {
	h := result.header()
	for _, operand := range [...]Value{x, y} {
		if operand.Len() != result.Len() {
			continue
		}
		for name, attr := range Attrs(operand) {
			if h.Attr(name) == Null && (inheritAll || name == "names" || name == "dim" || name == "dimnames") {
				h.set(name, attr)
			}
		}
	}
	if h.Attr("dim") != Null {
		h.set("names", Null)
	}
}

// Zip applies f to n pairs from x and y, recycling both.
func Zip[X, Y, R any](x []X, y []Y, n int, f func(X, Y) R) []R {
	result := allocate[R](n)
	for k, i, j := 0, 0, 0; k < n; k++ {
		result[k] = f(x[i], y[j])
		Checkpoint(k)
		i++
		if i == len(x) {
			i = 0
		}
		j++
		if j == len(y) {
			j = 0
		}
	}
	return result
}

func applyArithmetic(scratch *Double, op Op, x, y Value, n int, w Warner) Vector {
	t := max(x.Type(), y.Type())
	switch {
	case t > ComplexType || x.Type() == RawType || y.Type() == RawType:
		panic(Errorf("non-numeric argument to binary operator").Detailf("\n  Here the sides are %s and %s.", Mode(x),
			Mode(y)))
	case t == ComplexType:
		return Of(Zip(AsComplexes(x), AsComplexes(y), n, op.applyToComplex))
	case t == DoubleType || op == Divide || op == Power:
		if scratch == nil || scratch.Len() != n {
			scratch = Of(allocate[float64](n))
		}
		op.applyToDoubles(scratch.V, AsDoubles(x), AsDoubles(y))
		return Of(scratch.V)
	}
	overflow := false
	result := Zip(AsInt32s(x), AsInt32s(y), n, func(a, b int32) int32 {
		if a == NAInt || b == NAInt || b == 0 && op >= Modulo {
			return NAInt
		}
		exactResult := op.Apply(float64(a), float64(b))
		if math.Abs(exactResult) > math.MaxInt32 {
			overflow = true
			return NAInt
		}
		return int32(exactResult)
	})
	if overflow {
		w.Warnf("NAs produced by integer overflow")
	}
	return Of(result)
}

// applyToDoubles recycles x and y over result, which may alias either. It processes runs within which neither
// operand wraps around.
func (op Op) applyToDoubles(result, x, y []float64) {
	if op == Power && len(y) == 1 && y[0] == 2 {
		op, y = Multiply, x
	}
	var xBuffer, yBuffer [64]float64
	x, y = repeatIntoBuffer(x, xBuffer[:], len(result)), repeatIntoBuffer(y, yBuffer[:], len(result))
	for i, j := 0, 0; len(result) > 0; {
		runLength := min(len(result), len(x)-i, len(y)-j)
		op.applyToRun(result[:runLength], x[i:], y[j:])
		result, i, j = result[runLength:], i+runLength, j+runLength
		if i == len(x) {
			i = 0
		}
		if j == len(y) {
			j = 0
		}
	}
}

// repeatIntoBuffer repeats a short operand x in buffer, up to computeResultLength elements, so that runs are longer.
// It returns any other x unchanged.
func repeatIntoBuffer(x, buffer []float64, resultLength int) []float64 {
	if len(x) >= resultLength || len(x) == 0 || 2*len(x) > len(buffer) {
		return x
	}
	return fillWithPattern(buffer[:min(resultLength, len(buffer)/len(x)*len(x))], x)
}

// applyToRun has a specialized loop for each of the four common operators, because a call per element would
// cost more than the arithmetic.
func (op Op) applyToRun(result, x, y []float64) {
	x, y = x[:len(result)], y[:len(result)]
	switch op {
	case Add:
		for i := range result {
			result[i] = x[i] + y[i]
		}
	case Subtract:
		for i := range result {
			result[i] = x[i] - y[i]
		}
	case Multiply:
		for i := range result {
			result[i] = x[i] * y[i]
		}
	case Divide:
		for i := range result {
			result[i] = x[i] / y[i]
		}
	default:
		for i := range result {
			result[i] = op.Apply(x[i], y[i])
		}
	}
}

// fillWithPattern repeats pattern, which must not be empty, over all of target.
func fillWithPattern[T comparable](target, pattern []T) []T {
	const maxCopyLength = 1 << 20 // elements between interrupt checks
	filledLength := copy(target, pattern)
	for blockLength := filledLength; filledLength < len(target); filledLength += copy(target[filledLength:],
		target[:blockLength]) {
		if blockLength < maxCopyLength {
			blockLength = filledLength
		} else {
			checkInterrupt()
		}
	}
	return target
}

// Apply returns a op b for an arithmetic operator.
func (op Op) Apply(a, b float64) float64 {
	switch op {
	case Add:
		return a + b
	case Subtract:
		return a - b
	case Multiply:
		return a * b
	case Divide:
		return a / b
	case Power:
		return power(a, b)
	case Modulo:
		return modulo(a, b)
	}
	quotient := a / b
	if b == 0 || !(math.Abs(quotient) < 1<<52) {
		return quotient
	}
	if math.IsInf(b, 0) {
		return -float64(BoolOf(a != 0 && a < 0 != (b < 0)))
	}
	return math.Round((a - modulo(a, b)) / b)
}

func power(a, b float64) float64 {
	switch {
	case b == 2:
		return a * a
	case a == 1 || b == 0:
		return 1
	case math.IsNaN(a) || math.IsNaN(b):
		return a + b // keeps NA distinct from NaN
	case math.IsInf(a, -1) && b > 0 && b != math.Trunc(b):
		return math.NaN()
	}
	return math.Pow(a, b)
}

// modulo returns a %% b, which has the sign of the divisor b.
func modulo(a, b float64) float64 {
	var r float64
	i, j := int64(a), int64(b)
	if float64(i) == a && float64(j) == b && j > 0 {
		r = float64(i % j)
	} else if math.IsNaN(a) || math.IsNaN(b) {
		return a + b
	} else {
		r = math.Mod(a, b)
	}
	if r != 0 && r < 0 != (b < 0) {
		r += b
	}
	return r
}

func (op Op) applyToComplex(a, b complex128) complex128 {
	switch op {
	case Add:
		return a + b
	case Subtract:
		return a - b
	case Multiply:
		return a * b
	case Divide:
		return a / b
	case Power:
		if b == 2 {
			return a * a
		}
		return cmplx.Pow(a, b)
	}
	panic(Errorf("invalid operation on complex numbers"))
}

// Negate is R's unary minus.
func Negate(x Value) Value {
	t := x.Type()
	if t < LogicalType || t > ComplexType {
		panic(Errorf("invalid argument to unary operator"))
	}
	return ApplyBinary(Multiply, x, Int(-1), nil)
}
