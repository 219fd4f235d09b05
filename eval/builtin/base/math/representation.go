package math

import (
	"math"
	"math/cmplx"
	"strconv"

	"chordal/eval"
	"chordal/eval/value"
)

var representationBuiltins = []eval.Builtin{
	{
		Name: ".Machine", Value: describeMachine,
		Help: "The limits of integers and doubles, such as .Machine$double.eps.", Example: `.Machine$double.eps`,
	},
	{
		Name: "bitwAnd", Aliases: []string{"bitwOr", "bitwXor"}, Params: "a, b",
		Fn:      func(c *eval.Call) value.Value { return applyBitwise(c, "b") },
		Help:    "Returns the bitwise and, or, or exclusive or of integers.",
		Example: `bitwAnd(12L, 10L)`,
	},
	{
		Name: "bitwShiftL", Aliases: []string{"bitwShiftR"}, Params: "a, n",
		Fn:      func(c *eval.Call) value.Value { return applyBitwise(c, "n") },
		Help:    "Shifts the bits of integers left or right.",
		Example: `bitwShiftL(1L, 0:3)`,
	},
	{
		Name: "bitwNot", Params: "a", Fn: func(c *eval.Call) value.Value {
			return c.Invoke("bitwXor", c.Arg("a"), value.Int(-1))
		},
		Help:    "Returns the bitwise complement of integers.",
		Example: `bitwNot(0L)`,
	},
	{
		Name: "intToBits", Params: "x", Fn: unpackBits,
		Help:    "Returns the 32 bits of each integer, least significant first.",
		Example: `as.integer(intToBits(5))[1:4]`,
	},
	{
		Name: "complex", Params: "length.out = 0L, real = numeric(), imaginary = numeric(), modulus = 1, argument = 0",
		Fn:      makeComplex,
		Help:    "Creates complex numbers from their parts, or from modulus and argument.",
		Example: `complex(real = 1, imaginary = 1:2)`,
	},
	{
		Name: "Re", Aliases: []string{"Im", "Mod", "Arg", "Conj"}, Params: "z", Generic: eval.Internal,
		Group: "Complex", Fn: extractComplexPart,
		Help:    "Returns the real part, imaginary part, modulus, argument or conjugate.",
		Example: `Mod(3 + 4i)`,
	},
}

func describeMachine() value.Value {
	const epsilon = 0x1p-52
	newDoubleField := func(name string, x float64) value.Arg { return value.Named(name, value.Num(x)) }
	newIntegerField := func(name string, n int) value.Arg { return value.Named(name, value.Int(n)) }
	return value.NewList(
		newDoubleField("double.eps", epsilon), newDoubleField("double.neg.eps", epsilon/2),
		newDoubleField("double.xmin", 0x1p-1022), newDoubleField("double.xmax", math.MaxFloat64),
		newIntegerField("double.base", 2), newIntegerField("double.digits", 53), newIntegerField("double.rounding", 5),
		newIntegerField("double.guard", 0),
		newIntegerField("double.ulp.digits", -52), newIntegerField("double.neg.ulp.digits", -53),
		newIntegerField("double.exponent", 11),
		newIntegerField("double.min.exp", -1022), newIntegerField("double.max.exp", 1024),
		newIntegerField("integer.max", math.MaxInt32),
		newIntegerField("sizeof.long", 8), newIntegerField("sizeof.longlong", 8),
		newIntegerField("sizeof.longdouble", 0), newIntegerField("sizeof.pointer", strconv.IntSize/8))
}

func applyBitwise(c *eval.Call, secondParam string) value.Value {
	readIntegers := func(name string) []int32 {
		v := c.Arg(name)
		if !value.IsNumeric(v) || v.Type() == value.LogicalType && name != "n" {
			panic(c.NewArgumentError(name, "integers"))
		}
		return value.AsInt32s(c.Arg(name))
	}
	a, b, name := readIntegers("a"), readIntegers(secondParam), c.Name()
	if len(a) == 0 || len(b) == 0 {
		return value.Ints()
	}
	return value.Of(value.Zip(a, b, max(len(a), len(b)), func(a, b int32) int32 {
		switch {
		case a == value.NAInt || b == value.NAInt:
			return value.NAInt
		case name == "bitwAnd":
			return a & b
		case name == "bitwOr":
			return a | b
		case name == "bitwXor":
			return a ^ b
		case b < 0 || b > 31:
			return value.NAInt
		case name == "bitwShiftL":
			return a << b
		}
		return int32(uint32(a) >> b)
	}))
}

func unpackBits(c *eval.Call) value.Value {
	integers := value.AsInt32s(value.Of(c.Floats("x")))
	result := value.Make[byte](32 * len(integers))
	for i := range result.V {
		result.V[i] = byte(integers[i/32] >> (i % 32) & 1)
		value.Checkpoint(i)
	}
	return result
}

func fromPolar(modulus, argument float64) complex128 {
	if value.IsNA(modulus) || value.IsNA(argument) {
		return value.MissingValue[complex128]()
	}
	return cmplx.Rect(modulus, argument)
}

func makeComplex(c *eval.Call) value.Value {
	first := c.Floats("real")
	second := c.Floats("imaginary")
	combine := func(re, im float64) complex128 { return complex(re, im) }
	if c.Has("modulus") || c.Has("argument") {
		first, second, combine = c.Floats("modulus"), c.Floats("argument"), fromPolar
		if len(first) == 0 || len(second) == 0 {
			panic(value.Errorf("'modulus' and 'argument' must not be empty"))
		}
	}
	n := max(c.Count("length.out"), len(first), len(second))
	defaultToZero := func(parts []float64) []float64 {
		if len(parts) == 0 {
			return []float64{0}
		}
		return parts
	}
	return value.Of(value.Zip(defaultToZero(first), defaultToZero(second), n, combine))
}

func extractComplexPart(c *eval.Call) value.Value {
	z := c.Arg("z")
	if !value.IsNumeric(z) && z.Type() != value.ComplexType {
		panic(value.Errorf("non-numeric argument to function"))
	}
	extractPart := cmplx.Phase
	switch c.Name() {
	case "Conj":
		return value.Coerce(value.WithAttrsOf(value.Of(value.Map(value.AsComplexes(z), cmplx.Conj)), z),
			max(z.Type(), value.DoubleType))
	case "Mod":
		return value.Coerce(c.Invoke("abs", z), value.DoubleType)
	case "Re":
		extractPart = func(z complex128) float64 { return real(z) }
	case "Im":
		extractPart = func(z complex128) float64 { return imag(z) }
	}
	return value.WithAttrsOf(value.Of(value.Map(value.AsComplexes(z), extractPart)), z)
}
