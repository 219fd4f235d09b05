package summary

import (
	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/stats/special"
)

var fractionBuiltins = []eval.Builtin{
	{
		Name: "fractions", Aliases: []string{"as.fractions"}, Package: "MASS",
		Params:      "x, cycles = 10, max.denominator = 2000, ...",
		Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			if !value.IsNumeric(c.Arg("x")) {
				panic(c.NewArgumentError("x", "numeric"))
			}
			if !(c.Float("max.denominator") > 0) {
				panic(c.NewArgumentError("max.denominator", "positive"))
			}
			return attachFractions(c, c.Arg("x"), c.Count("cycles"), c.Float("max.denominator"))
		},
		Help:    "Marks numbers to be shown as the nearest simple fractions, found from their continued fractions.",
		Example: `fractions(c(0.25, 1 / 3))`,
	},
	{
		Name: "as.character.fractions", Package: "MASS", Params: "x, ...",
		Inert: "...", Fn: func(c *eval.Call) value.Value {
			return value.WithShapeOf(value.Of(readFractionLabels(c)), c.Arg("x"))
		},
		Help: "Formats fractions as strings.", Example: `as.character(fractions(0.75))`,
	},
	{
		Name: "print.fractions", Package: "MASS", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			texts := value.WithShapeOf(value.Of(format.AlignAllRight(readFractionLabels(c))), c.Arg("x"))
			c.InvokeWith("print", append([]value.Arg{{Value: texts}, value.Named("quote", value.Lgl(false))},
				c.Dots()...)...)
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints fractions.", Example: `fractions(c(0.25, 1 / 3))`,
	},
	{
		Name: "Math.fractions", Package: "MASS", Aliases: []string{"[.fractions"}, Params: "x, ...", Lazy: true,
		Fn: applyToFractions,
		Variants: []eval.Variant{
			{Name: "Summary.fractions", Params: "x, ..., na.rm"},
			{Name: "[<-.fractions", Params: "x, ..., value"},
			{Name: "t.fractions", Params: "x"},
		},
		Help: "Applies a function to fractions, and gives fractions.", Example: `sum(fractions(c(1 / 3, 1 / 6)))`,
	},
	{
		Name: "Ops.fractions", Package: "MASS", Params: "e1, e2", Lazy: true, Fn: applyToFractions,
		Help: "Computes with fractions, and gives fractions.", Example: `fractions(1 / 3) + 1 / 6`,
	},
}

// applyToFractions calls the next method, and converts its result to fractions unless it is logical.
func applyToFractions(c *eval.Call) value.Value {
	const defaultCycles, defaultMaxDenominator = 10, 2000
	result := c.NextMethod()
	if result.Type() == value.LogicalType {
		return result
	}
	return attachFractions(c, result, defaultCycles, defaultMaxDenominator)
}

func attachFractions(c *eval.Call, x value.Value, cycles int, maxDenominator float64) value.Value {
	x = value.WithShapeOf(value.WithoutAttributes(x), x)
	texts := value.Map(value.AsDoubles(x), func(number float64) string {
		c.CheckInterrupt()
		if !special.IsFinite(number) {
			return value.FormatNAString(value.NumberToString(number))
		}
		numerator, denominator := special.Convergent(number, cycles, maxDenominator)
		if denominator == 1 {
			return value.NumberToString(numerator)
		}
		return value.NumberToString(numerator) + "/" + value.NumberToString(denominator)
	})
	return value.WithClass(value.With(x, "fracs", value.Value(value.Of(texts))),
		append([]string{"fractions"}, value.Class(x)...)...)
}

func readFractionLabels(c *eval.Call) []string {
	texts := value.StringAttr(c.Arg("x"), "fracs")
	if len(texts) != c.Arg("x").Len() {
		panic(c.NewArgumentError("x", "the result of fractions"))
	}
	return texts
}
