// Package bit64 provides the methods of class integer64, the 64-bit integers of R's package bit64. Package value
// describes their storage.
package bit64

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "bit64", Title: "bit64: 64-bit integers", Package: "bit64",
	Tables: [][]eval.Builtin{vectorBuiltins, arithmeticBuiltins},
}

const (
	class   = "integer64"
	example = "x <- as.integer64(c(\"9007199254740993\", \"12\"))\n"
)

var vectorBuiltins = []eval.Builtin{
	{
		Name: "as.integer64", Params: "x, ...", Unsupported: "...",
		Fn:   func(c *eval.Call) value.Value { return value.NewInteger64(toInt64s(c.Vector("x"))) },
		Help: "Converts numbers or text to 64-bit integers.", Example: example + "x",
	},
	{
		Name: "is.integer64", Params: "x",
		Fn:   func(c *eval.Call) value.Value { return value.Lgl(value.Inherits(c.Arg("x"), class)) },
		Help: "Tests whether x holds 64-bit integers.", Example: example + "is.integer64(x)",
	},
	{
		Name: "as.character.integer64", Params: "x, ...", Inert: "...",
		Fn: func(c *eval.Call) value.Value {
			return value.Of(value.Map(toInt64s(c.Vector("x")), value.FormatInt64))
		},
		Help: "Returns all the digits of 64-bit integers.", Example: example + "as.character(x)",
	},
	{
		Name: "format.integer64", Params: "x, ...", Inert: "...", Fn: formatIntegers,
		Help: "Formats 64-bit integers to a common width.", Example: example + "format(x)",
	},
	{
		Name: "print.integer64", Params: "x, ...", Inert: "...", Fn: printIntegers,
		Help: "Prints 64-bit integers.", Example: example + "x",
	},
	{
		Name: "[.integer64", Aliases: []string{"[[.integer64", "rep.integer64", "unique.integer64"},
		Params: "x, ...", Lazy: true,
		Fn: func(c *eval.Call) value.Value {
			return toInteger64(c.InvokeOn(c.GenericName(), value.With(c.Vector("x"), "class", value.Null),
				c.LazyDots()...))
		},
		Help: "Selects or repeats 64-bit integers.", Example: example + "x[2]",
	},
	{
		Name: "[<-.integer64", Aliases: []string{"[[<-.integer64"}, Params: "x, ..., value", Lazy: true,
		Fn: func(c *eval.Call) value.Value {
			return toInteger64(c.InvokeOn(c.GenericName(), toText(c.Vector("x")),
				append(c.LazyDots(), value.Named("value", toText(c.Vector("value"))))...))
		},
		Help: "Replaces 64-bit integers.", Example: example + "x[2] <- 3e10",
	},
	{
		Name: "c.integer64", Params: "...",
		Fn:   func(c *eval.Call) value.Value { return toInteger64(combine(c, c.Dots())) },
		Help: "Combines 64-bit integers with other numbers.", Example: example + "c(x, 5)",
	},
	{
		Name: "xtfrm.integer64", Params: "x", Fn: rankIntegers,
		Help: "Returns numbers that sort as the 64-bit integers do.", Example: example + "order(x)",
	},
}

func toInt64s(v value.Value) []int64 {
	numbers, _ := value.AsInt64s(value.Unfactor(value.AsVector(v)))
	return numbers
}

func toInteger64(v value.Value) value.Value {
	return value.WithShapeOf(value.NewInteger64(toInt64s(v)), v)
}

// toText returns the digits of v, which can be combined with any other 64-bit integers without rounding.
func toText(v value.Value) value.Value {
	return value.WithShapeOf(value.Of(value.Map(toInt64s(v), value.FormatInt64)), v)
}

func combine(c *eval.Call, args []value.Arg) value.Value {
	return c.InvokeWith("c", value.Map(args, func(arg value.Arg) value.Arg {
		return value.Named(arg.Name, toText(arg.Value))
	})...)
}

func formatIntegers(c *eval.Call) value.Value {
	texts, width := value.Map(toInt64s(c.Vector("x")), func(n int64) string {
		if n == value.NAInt64 {
			return "<NA>"
		}
		return value.FormatInt64(n)
	}), 0
	for _, text := range texts {
		width = max(width, len(text))
	}
	return value.WithShapeOf(value.Of(value.Map(texts, func(text string) string {
		return strings.Repeat(" ", width-len(text)) + text
	})), c.Arg("x"))
}

func printIntegers(c *eval.Call) value.Value {
	x := c.Vector("x")
	if x.Len() == 0 {
		c.Printf("integer64(0)\n")
		return c.Invisible(x)
	}
	c.Printf("integer64\n")
	c.InvokeOn("print", toText(x), value.Named("quote", value.Lgl(false)))
	return c.Invisible(x)
}

func rankIntegers(c *eval.Call) value.Value {
	numbers := toInt64s(c.Vector("x"))
	sorted := slices.Sorted(slices.Values(numbers))
	return value.Of(value.Map(numbers, func(n int64) float64 {
		if n == value.NAInt64 {
			return value.NA()
		}
		rank, _ := slices.BinarySearch(sorted, n)
		return float64(rank)
	}))
}
