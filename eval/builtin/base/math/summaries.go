package math

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/stats/exact"
	"chordal/stats/quantile"
)

var summaryBuiltins = []eval.Builtin{
	{
		Name: "sum", Params: "..., na.rm = FALSE", Generic: eval.Internal, Group: "Summary", Borrows: true,
		Fn:       computeSum,
		Shortcut: sumScalars,
		Help:     "Returns the sum of all the numbers in its arguments. TRUE counts as 1.",
		Example:  `sum(1:10); sum(c(1, NA), na.rm = TRUE)`,
	},
	{
		Name: "prod", Params: "..., na.rm = FALSE", Generic: eval.Internal, Group: "Summary", Borrows: true,
		Fn:      computeProduct,
		Help:    "Multiplies all the numbers in its arguments.",
		Example: `prod(dim(array(0, c(2, 3, 4))))`,
	},
	{
		Name: "max", Aliases: []string{"min"}, Params: "..., na.rm = FALSE", Generic: eval.Internal, Group: "Summary",
		Borrows:  true,
		Shortcut: findScalarExtreme,
		Fn:       func(c *eval.Call) value.Value { return findExtreme(c, concatSummaryArguments(c), c.Name()) },
		Help:     "Returns the maximum or minimum of all the values in its arguments.",
		Example:  `max(3, 1:5); min(c("b", "a"))`,
	},
	{
		Name: "range", Params: "..., na.rm = FALSE, finite = FALSE", Generic: eval.Internal, Group: "Summary",
		Fn:      computeRange,
		Help:    "Returns the minimum and the maximum.",
		Example: `range(c(3, 1, Inf), finite = TRUE)`,
	},
	{
		Name: "mean", Params: "x, trim = 0, na.rm = FALSE, ...", Generic: eval.Internal, Borrows: true, Fn: computeMean,
		Help:    "The arithmetic mean, after dropping a fraction trim from each end.",
		Example: `mean(c(1, 2, 9)); mean(c(1:9, 100), trim = 0.1)`,
	},
}

// concatSummaryArguments concatenates the arguments of a member of the Summary group, and removes NA if na.rm
// is TRUE.
func concatSummaryArguments(c *eval.Call) value.Vector {
	arguments := c.DotValues()
	for _, argument := range arguments {
		if value.IsFactor(argument) {
			panic(value.Errorf("‘%s’ not meaningful for factors", c.Name()))
		}
		if argument != value.Null && !value.IsAtomic(argument) {
			panic(value.Errorf("invalid 'type' (%s) of argument", argument.Type()))
		}
	}
	var elements value.Vector
	if len(arguments) == 1 {
		elements = arguments[0].(value.Vector)
	} else {
		elements = value.Concat(arguments...)
	}
	if c.Bool("na.rm") {
		return vectorargs.RemoveNA(elements)
	}
	return elements
}

func computeSum(c *eval.Call) value.Value {
	switch x := concatSummaryArguments(c).(type) {
	case *value.Double:
		return value.Num(propagateNA(exact.Sum(x.V), x.V))
	case *value.Logical:
		return sumIntegers(x.V, value.NABool)
	case *value.Complex:
		return value.Scalar(sumComplex(x.V))
	case *value.Character, *value.Raw:
		panic(value.Errorf("invalid 'type' (%s) of argument", x.Type()))
	default:
		return sumIntegers(value.AsInt32s(x), value.NAInt)
	}
}

// sumIntegers returns the sum of numbers: NA if any equals na, a double if the sum overflows int32, and
// otherwise an integer.
func sumIntegers[T value.Bool | int32](numbers []T, na T) value.Value {
	total := 0
	for _, n := range numbers {
		if n == na {
			return value.Scalar(value.NAInt)
		}
		total += int(n)
	}
	if total > math.MaxInt32 || total < -math.MaxInt32 {
		return value.Num(float64(total))
	}
	return value.Int(total)
}

func sumComplex(numbers []complex128) (total complex128) {
	for _, z := range numbers {
		total += z
	}
	return total
}

func computeProduct(c *eval.Call) value.Value {
	switch x := concatSummaryArguments(c).(type) {
	case *value.Complex:
		total := complex(1, 0)
		for _, z := range x.V {
			total *= z
		}
		return value.Scalar(total)
	case *value.Character, *value.Raw:
		panic(value.Errorf("invalid 'type' (%s) of argument", x.Type()))
	default:
		total := exact.NewProduct()
		for _, number := range value.AsDoubles(x) {
			total.Multiply(number)
		}
		return value.Num(total.Value())
	}
}

// findExtreme returns the minimum or maximum of x. functionName is "min" or "max".
func findExtreme(c *eval.Call, x value.Vector, functionName string) value.Value {
	isMax := functionName == "max"
	switch {
	case x.Type() == value.ComplexType || x.Type() == value.RawType:
		panic(value.Errorf("invalid 'type' (%s) of argument", x.Type()))
	case x.Len() == 0 && x.Type() == value.CharacterType:
		c.Warnf("no non-missing arguments, returning NA")
		return value.Str(value.NAString)
	case x.Len() == 0 && isMax:
		c.Warnf("no non-missing arguments to max; returning -Inf")
		return value.Num(math.Inf(-1))
	case x.Len() == 0:
		c.Warnf("no non-missing arguments to min; returning Inf")
		return value.Num(math.Inf(1))
	case x.Type() == value.CharacterType:
		key := value.SortKey{Values: x, Decreasing: isMax, NAFirst: true}
		return x.At(c.RunInterruptible(x.Len()*eval.FormatStepsPerElement, func() int { return value.Order(key)[0] }))
	case x.Type() == value.DoubleType:
		return value.Num(findExtremeDouble(value.AsDoubles(x), isMax))
	}
	numbers := value.AsInt32s(x)
	minimum := slices.Min(numbers)
	if !isMax || minimum == value.NAInt {
		return value.Scalar(minimum)
	}
	return value.Scalar(slices.Max(numbers))
}

// findExtremeDouble returns the maximum, or else the minimum, of numbers. NA takes precedence over NaN, and
// NaN over any number.
func findExtremeDouble(numbers []float64, isMax bool) float64 {
	sign := -1.0
	if isMax {
		sign = 1
	}
	signedExtreme := math.Inf(-1)
	for _, x := range numbers {
		if !(sign*x <= signedExtreme) {
			signedExtreme = sign * x
			if math.IsNaN(x) {
				break
			}
		}
	}
	return propagateNA(sign*signedExtreme, numbers)
}

// propagateNA returns NA if summary is NaN and numbers contains NA, and otherwise summary.
func propagateNA(summary float64, numbers []float64) float64 {
	if math.IsNaN(summary) && slices.ContainsFunc(numbers, value.IsNA) {
		return value.NA()
	}
	return summary
}

func computeRange(c *eval.Call) value.Value {
	var x value.Vector
	if slices.ContainsFunc(c.DotValues(), func(v value.Value) bool { return v.Type() == value.ListType }) {
		x = value.Combine(c.Dots(), true, false)
	} else {
		x = concatSummaryArguments(c)
	}
	if c.Bool("finite") || x.Len() > 0 && c.Bool("na.rm") {
		x = vectorargs.RemoveNA(x)
	}
	if numbers, ok := x.(*value.Double); ok && c.Bool("finite") {
		x = value.Of(slices.DeleteFunc(numbers.V, func(x float64) bool { return math.IsInf(x, 0) }))
	}
	return value.Concat(findExtreme(c, x, "min"), findExtreme(c, x, "max"))
}

func computeMean(c *eval.Call) value.Value {
	argument := c.Arg("x")
	if !value.IsNumeric(argument) && argument.Type() != value.ComplexType {
		c.Warnf("argument is not numeric or logical: returning NA")
		return value.Num(value.NA())
	}
	x := c.Vector("x")
	if c.Bool("na.rm") {
		x = vectorargs.RemoveNA(x)
	}
	if c.Has("trim") && math.IsNaN(c.Float("trim")) {
		panic(c.NewArgumentError("trim", "a fraction"))
	}
	if c.Has("trim") && c.Float("trim") > 0 && x.Len() > 0 {
		return value.Num(computeTrimmedMean(c, x))
	}
	var total value.Value
	switch x := x.(type) {
	case *value.Complex:
		return value.Scalar(sumComplex(x.V) / complex(float64(x.Len()), 0))
	case *value.Logical:
		total = sumIntegers(x.V, value.NABool)
	case *value.Integer:
		total = sumIntegers(x.V, value.NAInt)
	default:
		return value.Num(propagateNA(exact.Mean(value.AsDoubles(x)), value.AsDoubles(x)))
	}
	return value.Num(value.AsDoubles(total)[0] / float64(x.Len()))
}

func computeTrimmedMean(c *eval.Call, x value.Vector) float64 {
	if x.Type() == value.ComplexType {
		panic(value.Errorf("trimmed means are not defined for complex data"))
	}
	numbers := slices.Clone(value.AsDoubles(x))
	if slices.ContainsFunc(numbers, math.IsNaN) {
		return value.NA()
	}
	return quantile.TrimmedMean(numbers, c.Float("trim"))
}
