package bit64

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var arithmeticBuiltins = []eval.Builtin{
	{
		Name: "Ops.integer64", Params: "e1, e2", Fn: applyOperator,
		Help: "Computes with 64-bit integers, and compares them, exactly. An overflow gives NA with a warning. " +
			"Division, powers and operations with a fraction give doubles.",
		Example: example + "x + 1L",
	},
	{
		Name: "Summary.integer64", Params: "..., na.rm = FALSE", Fn: summarizeIntegers,
		Help:    "Returns the exact sum, product, minimum, maximum or range of 64-bit integers.",
		Example: example + "sum(x)",
	},
	{
		Name: "Math.integer64", Params: "x, ...", Fn: applyMathFunction,
		Help:    "Applies a mathematical function to 64-bit integers: exactly if the result is an integer.",
		Example: example + "cumsum(x)",
	},
	{
		Name: "mean.integer64", Params: "x, ...",
		Aliases: []string{"median.integer64", "quantile.integer64", "summary.integer64"},
		Fn: func(c *eval.Call) value.Value {
			return c.InvokeOn(c.GenericName(), toDoubles(c.Vector("x")), c.Dots()...)
		},
		Help: "Summarizes 64-bit integers as doubles.", Example: example + "mean(x)",
	},
}

func toDoubles(v value.Value) value.Value {
	if !value.Inherits(v, class) {
		return v
	}
	return value.WithShapeOf(value.Of(value.AsDoubles(v)), v)
}

// A calculator does exact arithmetic on 64-bit integers, and records whether a result overflowed.
type calculator struct{ hasOverflowed bool }

// apply returns x operator y, for the operators + - * %/% %% min and max.
func (k *calculator) apply(operator string, x, y int64) int64 {
	if x == value.NAInt64 || y == value.NAInt64 || y == 0 && strings.HasPrefix(operator, "%") {
		return value.NAInt64
	}
	switch operator {
	case "min":
		return min(x, y)
	case "max":
		return max(x, y)
	case "%/%", "%%":
		quotient, remainder := x/y, x%y
		if remainder != 0 && (remainder < 0) != (y < 0) {
			quotient, remainder = quotient-1, remainder+y
		}
		if operator == "%%" {
			return remainder
		}
		return quotient
	}
	result, operand := big.NewInt(x), big.NewInt(y)
	switch operator {
	case "+":
		result.Add(result, operand)
	case "-":
		result.Sub(result, operand)
	default:
		result.Mul(result, operand)
	}
	if !result.IsInt64() || result.Int64() == value.NAInt64 {
		k.hasOverflowed = true
		return value.NAInt64
	}
	return result.Int64()
}

// toResult returns numbers as a vector with the shape of prototype, and warns of any overflow.
func (k *calculator) toResult(c *eval.Call, numbers []int64, prototype value.Value) value.Value {
	if k.hasOverflowed {
		c.Warnf("NAs produced by integer64 overflow")
	}
	return value.WithShapeOf(value.NewInteger64(numbers), prototype)
}

func applyOperator(c *eval.Call) value.Value {
	operator, left, right := c.GenericName(), value.Value(value.Int(0)), value.Value(c.Vector("e1"))
	if c.Has("e2") {
		left, right = right, c.Vector("e2")
	} else if operator == "!" {
		return c.Invoke(operator, toDoubles(right))
	}
	x, isLeftExact := value.AsInt64s(left)
	y, isRightExact := value.AsInt64s(right)
	isComparison := slices.Contains(strings.Fields("== != < <= > >="), operator)
	if !isLeftExact || !isRightExact || !isComparison && !slices.Contains(strings.Fields("+ - * %/% %%"), operator) {
		return c.Invoke(operator, toDoubles(left), toDoubles(right))
	}
	// The operator on doubles applies the rules for recycling and attributes.
	toNumbers := func(v value.Value, numbers []int64) value.Value {
		return value.WithShapeOf(value.Of(value.Map(numbers, value.Int64ToDouble)), v)
	}
	prototype := c.Invoke("+", toNumbers(left, x), toNumbers(right, y))
	var k calculator
	results := value.Map(value.Range(prototype.Len()), func(i int) int64 {
		a, b := x[i%len(x)], y[i%len(y)]
		if !isComparison || a == value.NAInt64 || b == value.NAInt64 {
			return k.apply(operator, a, b)
		}
		return int64(cmp.Compare(a, b))
	})
	if isComparison {
		return c.Invoke(operator, toNumbers(prototype, results), value.Num(0))
	}
	return k.toResult(c, results, prototype)
}

// foldOperators maps each function that folds or accumulates a vector to its operator.
var foldOperators = map[string]string{
	"sum": "+", "prod": "*", "min": "min", "max": "max", "cumsum": "+", "cumprod": "*", "cummin": "min",
	"cummax": "max",
}

func summarizeIntegers(c *eval.Call) value.Value {
	generic, numbers := c.GenericName(), toInt64s(combine(c, c.Dots()))
	if c.Bool("na.rm") {
		numbers = slices.DeleteFunc(numbers, func(n int64) bool { return n == value.NAInt64 })
	}
	if len(numbers) == 0 || generic == "all" || generic == "any" {
		return c.Invoke(generic, value.Of(value.Map(numbers, value.Int64ToDouble)))
	}
	operators := []string{foldOperators[generic]}
	if generic == "range" {
		operators = []string{"min", "max"}
	}
	var k calculator
	return k.toResult(c, value.Map(operators, func(operator string) int64 {
		result := numbers[0]
		for _, n := range numbers[1:] {
			result = k.apply(operator, result, n)
		}
		return result
	}), value.Null)
}

func applyMathFunction(c *eval.Call) value.Value {
	generic, x := c.GenericName(), c.Vector("x")
	var k calculator
	numbers := toInt64s(x)
	switch {
	case generic == "abs":
		numbers = value.Map(numbers, func(n int64) int64 { return max(n, -n) })
	case foldOperators[generic] != "":
		for i := 1; i < len(numbers); i++ {
			numbers[i] = k.apply(foldOperators[generic], numbers[i-1], numbers[i])
		}
	case len(c.Dots()) > 0 || !slices.Contains(strings.Fields("floor ceiling trunc round"), generic):
		return c.InvokeOn(generic, toDoubles(x), c.Dots()...)
	}
	return k.toResult(c, numbers, x)
}
