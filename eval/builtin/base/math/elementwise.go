package math

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs/base/parallel"
	"chordal/stats/special"
)

var elementwiseBuiltins = []eval.Builtin{
	{
		Name: "pi", Value: func() value.Value { return value.Num(math.Pi) },
		Help: "The ratio of a circle's circumference to its diameter.", Example: `cos(pi)`,
	},
	newElementwiseBuiltin("sqrt", "c(4, 2)", "The square root.", math.Sqrt, cmplx.Sqrt),
	newElementwiseBuiltin("exp", "0:2", "The exponential function.", special.Exp, cmplx.Exp),
	newElementwiseBuiltin("expm1", "1e-10", "Returns exp(x) - 1, accurately for small x.", math.Expm1, nil),
	newElementwiseBuiltin("log1p", "1e-10", "Returns log(1 + x), accurately for small x.", math.Log1p, nil),
	newElementwiseBuiltin("log2", "1024", "The logarithm to base 2.", special.Log2, nil),
	newElementwiseBuiltin("log10", "1000", "The logarithm to base 10.", special.Log10, cmplx.Log10),
	newElementwiseBuiltin("floor", "c(-1.5, 1.5)", "Rounds down to an integer.", math.Floor, nil),
	newElementwiseBuiltin("ceiling", "c(-1.5, 1.5)", "Rounds up to an integer.", math.Ceil, nil),
	{
		Name: "trunc", Params: "x, ...", Inert: "...", Generic: eval.Internal, Group: "Math", Borrows: true,
		Scalar: math.Trunc,
		Fn:     func(c *eval.Call) value.Value { return mapNumbers(c, c.Arg("x"), math.Trunc, nil) },
		Help:   "Rounds towards zero.", Example: "trunc(c(-1.5, 1.5))",
	},
	newElementwiseBuiltin("sign", "c(-2, 0, 3)", "Returns -1, 0 or 1 for a negative, zero or positive number.",
		computeSign, nil),
	newElementwiseBuiltin("sin", "pi / 6", "The sine of an angle in radians.", math.Sin, cmplx.Sin),
	newElementwiseBuiltin("cos", "pi / 3", "The cosine of an angle in radians.", math.Cos, cmplx.Cos),
	newElementwiseBuiltin("tan", "pi / 4", "The tangent of an angle in radians.", math.Tan, cmplx.Tan),
	newElementwiseBuiltin("sinpi", "c(0.5, 1)", "Returns sin(pi * x), exactly at multiples of one half.",
		special.SinPi, nil),
	newElementwiseBuiltin("cospi", "c(0.5, 1)", "Returns cos(pi * x), exactly at multiples of one half.",
		special.CosPi, nil),
	newElementwiseBuiltin("tanpi", "0.25", "Returns tan(pi * x), exactly at multiples of one quarter.", special.TanPi,
		nil),
	newElementwiseBuiltin("asin", "0.5", "The inverse sine.", math.Asin, cmplx.Asin),
	newElementwiseBuiltin("acos", "0.5", "The inverse cosine.", math.Acos, cmplx.Acos),
	newElementwiseBuiltin("atan", "0.5", "The inverse tangent.", math.Atan, cmplx.Atan),
	newElementwiseBuiltin("sinh", "0.5", "The hyperbolic sine.", math.Sinh, cmplx.Sinh),
	newElementwiseBuiltin("cosh", "0.5", "The hyperbolic cosine.", math.Cosh, cmplx.Cosh),
	newElementwiseBuiltin("tanh", "0.5", "The hyperbolic tangent.", math.Tanh, cmplx.Tanh),
	newElementwiseBuiltin("asinh", "0.5", "The inverse hyperbolic sine.", math.Asinh, cmplx.Asinh),
	newElementwiseBuiltin("acosh", "2", "The inverse hyperbolic cosine.", math.Acosh, cmplx.Acosh),
	newElementwiseBuiltin("atanh", "0.5", "The inverse hyperbolic tangent, which is Fisher's z of a correlation.",
		math.Atanh, cmplx.Atanh),
	{
		Name: "abs", Params: "x", Generic: eval.Internal, Group: "Math", Borrows: true, Scalar: math.Abs,
		Fn:       computeAbs,
		Shortcut: computeScalarAbs,
		Help:     "The absolute value.",
		Example:  `abs(-2:2)`,
	},
	{
		Name: "log", Aliases: []string{"logb"}, Params: "x, base = exp(1)", Generic: eval.Internal, Group: "Math",
		Borrows: true, Scalar: special.Log, Fn: computeLog,
		Help:    "The logarithm, natural unless a base is given.",
		Example: `log(10); log(8, base = 2)`,
	},
	{
		Name: "atan2", Params: "y, x",
		Fn:      func(c *eval.Call) value.Value { return zipNumbers(c, c.Arg("y"), c.Arg("x"), math.Atan2) },
		Help:    "The angle from the x axis to the point (x, y).",
		Example: `atan2(1, 1)`,
	},
	{
		Name: "round", Params: "x, digits = 0, ...", Unsupported: "...", Generic: eval.Internal, Group: "Math",
		Scalar:  math.RoundToEven,
		Fn:      func(c *eval.Call) value.Value { return roundToDigits(c, c.Arg("digits"), value.Round) },
		Help:    "Rounds to a number of decimals. Ties are rounded to even.",
		Example: `round(pi, 2); round(c(0.5, 1.5, 2.5))`,
	},
	{
		Name: "signif", Params: "x, digits = 6", Generic: eval.Internal, Group: "Math",
		Fn:      func(c *eval.Call) value.Value { return roundToDigits(c, c.Arg("digits"), value.Signif) },
		Help:    "Rounds to a number of significant digits.",
		Example: `signif(123456, 2)`,
	},
	{
		Name:     "zapsmall",
		Params:   `x, digits = getOption("digits", 7), mFUN = function(x, ina) max(abs(x[!ina])), min.d = 0L`,
		Synonyms: "zero.digits=min.d", Fn: zapSmall,
		Help:    "Rounds so that numbers that are negligible relative to the maximum become 0.",
		Example: `zapsmall(c(1, 1e-20))`,
	},
}

// newElementwiseBuiltin returns a member of the Math group that applies realFunc or complexFunc to each
// element. complexFunc may be nil.
func newElementwiseBuiltin(
	name, exampleArgument, help string, realFunc func(float64) float64, complexFunc func(complex128) complex128,
) eval.Builtin {
	return eval.Builtin{
		Name: name, Params: "x", Generic: eval.Internal, Group: "Math", Borrows: true, Scalar: realFunc,
		Help: help, Example: name + "(" + exampleArgument + ")",
		Fn: func(c *eval.Call) value.Value { return mapNumbers(c, c.Arg("x"), realFunc, complexFunc) },
	}
}

func mapNumbers(
	c *eval.Call, x value.Value, realFunc func(float64) float64, complexFunc func(complex128) complex128,
) value.Value {
	if z, ok := x.(*value.Complex); ok && complexFunc != nil {
		return value.WithAttrsOf(value.Of(value.Map(z.V, complexFunc)), x)
	}
	numbers := vectorargs.AsMathOperand(x)
	results := value.Make[float64](len(numbers))
	if mapInParallel(c, results.V, numbers, realFunc) {
		c.Warnf("NaNs produced")
	}
	return value.WithAttrsOf(results, x)
}

// mapInto sets results[i] to f(numbers[i]), copying NA and NaN unchanged. It reports whether f returned NaN
// for any element.
func mapInto(results, numbers []float64, f func(float64) float64) (hasNaN bool) {
	for i, number := range numbers {
		if !math.IsNaN(number) {
			number = f(number)
			if math.IsNaN(number) {
				hasNaN = true
			}
		}
		results[i] = number
	}
	return hasNaN
}

func mapInParallel(c *eval.Call, results, numbers []float64, f func(float64) float64) (hasNaN bool) {
	const chunkSize = 1 << 14
	if len(numbers) <= 2*chunkSize {
		return mapInto(results, numbers, f)
	}
	chunkHasNaN := make([]bool, (len(numbers)+chunkSize-1)/chunkSize)
	value.Check(parallel.For(c.Context(), len(chunkHasNaN), func(_, task int) {
		start := task * chunkSize
		chunkHasNaN[task] = mapInto(results[start:], numbers[start:min(start+chunkSize, len(numbers))], f)
	}))
	return slices.Contains(chunkHasNaN, true)
}

// zipNumbers applies f to the recycled pairs of x and y. The result has the attributes of the longer vector.
func zipNumbers(c *eval.Call, x, y value.Value, f func(a, b float64) float64) value.Value {
	first, second := vectorargs.AsMathOperand(x), vectorargs.AsMathOperand(y)
	if len(second) == 1 && !math.IsNaN(second[0]) {
		return mapNumbers(c, x, func(a float64) float64 { return f(a, second[0]) }, nil)
	}
	if len(first) == 0 || len(second) == 0 {
		return value.Make[float64](0)
	}
	hasNaN := false
	results := value.Zip(first, second, max(len(first), len(second)), func(a, b float64) float64 {
		c.CheckInterrupt()
		if math.IsNaN(a) || math.IsNaN(b) {
			return a + b
		}
		result := f(a, b)
		hasNaN = hasNaN || math.IsNaN(result)
		return result
	})
	if hasNaN {
		c.Warnf("NaNs produced")
	}
	if len(first) < len(second) {
		x = y
	}
	return value.WithAttrsOf(value.Of(results), x)
}

func computeSign(x float64) float64 { return float64(cmp.Compare(x, 0)) }

func computeAbs(c *eval.Call) value.Value {
	x := c.Arg("x")
	if z, ok := x.(*value.Complex); ok {
		return value.WithAttrsOf(value.Of(value.Map(z.V, cmplx.Abs)), x)
	}
	numbers := vectorargs.AsMathOperand(x)
	results := value.Make[float64](len(numbers))
	for i, number := range numbers {
		results.V[i] = math.Abs(number)
	}
	return value.Coerce(value.WithAttrsOf(results, x), max(x.Type(), value.IntegerType))
}

func computeLog(c *eval.Call) value.Value {
	x := c.Arg("x")
	if !c.Has("base") {
		return mapNumbers(c, x, special.Log, cmplx.Log)
	}
	if x.Type() == value.ComplexType {
		return c.Invoke("/", c.Invoke("log", x), c.Invoke("log", c.Arg("base")))
	}
	return zipNumbers(c, x, c.Arg("base"), func(x, base float64) float64 {
		switch base {
		case 2:
			return special.Log2(x)
		case 10:
			return special.Log10(x)
		}
		return special.Log(x) / special.Log(base)
	})
}

func roundToDigits(c *eval.Call, digits value.Value, round func(x float64, digits int) float64) value.Value {
	const maxDigits = 400 // exceeds the digits of any double on either side of the decimal point
	x := c.Arg("x")
	if digits.Len() == 0 && x.Len() > 0 {
		panic(c.NewArgumentError("digits", "a number"))
	}
	roundNumber := func(x, digits float64) float64 {
		return round(x, int(math.Floor(max(-maxDigits, min(digits, maxDigits))+0.5)))
	}
	if z, ok := x.(*value.Complex); ok && digits.Len() == 1 {
		n := vectorargs.AsMathOperand(digits)[0]
		return mapNumbers(c, z, nil, func(z complex128) complex128 {
			return complex(roundNumber(real(z), n), roundNumber(imag(z), n))
		})
	}
	return zipNumbers(c, x, digits, roundNumber)
}

func zapSmall(c *eval.Call) value.Value {
	if value.IsFrame(c.Arg("x")) || !value.IsNumeric(c.Arg("x")) && c.Arg("x").Type() != value.ComplexType {
		panic(c.NewArgumentError("x", "numeric"))
	}
	if math.IsNaN(c.Float("min.d")) {
		panic(c.NewArgumentError("min.d", "a number"))
	}
	magnitudes := computeAbs(c)
	if c.Has("mFUN") {
		magnitudes = c.Apply(c.Func("mFUN"), value.PositionalArgs(c.Arg("x"), c.Invoke("is.na", c.Arg("x")))...)
		if !value.IsNumeric(magnitudes) || magnitudes.Len() != 1 {
			panic(value.Errorf("'mFUN' must return one number, not %s", eval.Describe(magnitudes)))
		}
	}
	digits := format.ComputeZapDecimals(value.AsDoubles(magnitudes), c.Float("digits"), c.Float("min.d"))
	return roundToDigits(c, value.Num(digits), value.Round)
}
