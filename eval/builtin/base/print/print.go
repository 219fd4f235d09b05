// Package print provides print, cat, format, str and the redirection of output.
package print

import (
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-print", Title: "Printing and formatting", Package: "base",
	Tables: [][]eval.Builtin{
		printBuiltins, catBuiltins, formatBuiltins, numberBuiltins, quoteBuiltins, layoutBuiltins,
		pValueBuiltins, strBuiltins, lsStrBuiltins, redirectBuiltins, deparseBuiltins, progressBuiltins,
		connectionBuiltins,
	},
}

var printBuiltins = []eval.Builtin{
	{
		Name: "print", Generic: eval.S3, Fn: printDefault,
		Params: "x, digits = NULL, quote = TRUE, na.print = NULL, print.gap = NULL, right = FALSE, max = NULL, " +
			"width = NULL, useSource = TRUE, ...",
		Help: "Prints a value, as the prompt does.\n\n" +
			"Other arguments are passed to the print methods of the elements of a list.",
		Example: `print(22 / 7, digits = 3)`,
	},
	{
		Name: "print.function", Params: "x, useSource = TRUE, ...", Fn: func(c *eval.Call) value.Value {
			return c.PreserveVisibility(
				c.InvokeWith("print.default", value.Arg{Value: c.Arg("x")},
					value.Named("useSource", c.Arg("useSource"))))
		},
		Help: "Prints a function's code.", Example: `print(function(x) x + 1)`,
	},
	{
		Name: "print.factor", Params: `x, quote = FALSE, max.levels = NULL, width = NULL, ...`, Fn: printFactor,
		Help: "Prints a factor's values and then its levels.", Example: `print(factor(c("a", "b")), max.levels = 0)`,
	},
	{
		Name: "noquote", Params: "obj, right = FALSE", Fn: markNoquote,
		Help: "Marks strings to be printed without quotes.", Example: `noquote(c("a", "b"))`,
	},
	{
		Name: "print.noquote", Params: "x, quote = FALSE, right = FALSE, ...", Fn: printNoquote,
		Help: "Prints strings without quotes.", Example: `print(noquote("a"))`,
	},
	{
		Name: "[.noquote", Params: "x, ...", Lazy: true, Fn: func(c *eval.Call) value.Value {
			return value.With(c.NextMethod(), "class", c.Arg("x").Attr("class"))
		},
		Help: "Subsets strings that print without quotes.", Example: `noquote(c("a", "b"))[2]`,
	},
	{
		Name: "c.noquote", Params: "..., recursive = FALSE", Fn: func(c *eval.Call) value.Value {
			parts := value.Map(c.Dots(), func(arg value.Arg) value.Arg {
				return value.Named(arg.Name, value.WithoutClass(arg.Value, "noquote"))
			})
			return c.Invoke(
				"noquote", c.InvokeWith("c", append(parts, value.Named("recursive", c.Arg("recursive")))...))
		},
		Help: "Concatenates strings that print without quotes.", Example: `c(noquote("a"), "b")`,
	},
	{
		Name: "print.listof", Params: "x, nl = TRUE, ...", Fn: printListOf,
		Help: "Prints each element of a list under its name.", Example: `print.listof(list(a = 1:2, b = "x"))`,
	},
}

// dispatchedPart is the list element that print is currently dispatching on. Its nesting depth is not checked
// again, because a check at each level would take quadratic time.
type dispatchedPart struct{ value.Value }

func printDefault(c *eval.Call) value.Value {
	x, p := c.Arg("x"), c.Printer()
	p.Digits, p.Quote, p.Right = formatargs.ReadDigitsArg(c, p.Digits), c.Bool("quote"), c.Bool("right")
	if c.HasNonNull("na.print") {
		p.NAPrint = new(c.String("na.print"))
	}
	if c.HasNonNull("print.gap") {
		p.Gap = formatargs.ReadBoundedArg(c, "print.gap", 0, formatargs.MaxGap)
	}
	if c.HasNonNull("max") {
		p.MaxEntries = formatargs.ReadBoundedArg(c, "max", 0, 1<<52)
	}
	if c.HasNonNull("width") {
		p.Width = formatargs.ReadBoundedArg(c, "width", formatargs.MinPageWidth, formatargs.MaxPageWidth)
	}
	dispatchState := c.State[dispatchedPart]()
	isPart := dispatchState.Value == x
	p.Dispatch = func(part value.Value) {
		dispatchState.Value = part
		defer func() { dispatchState.Value = nil }()
		args := value.PositionalArgs(part)
		for _, name := range []string{"digits", "quote", "na.print", "print.gap", "right", "max", "width"} {
			if c.Has(name) {
				args = append(args, value.Named(name, c.Arg(name)))
			}
		}
		args = append(args, c.LazyDots()...)
		if len(args) == 1 {
			c.Print(part)
		} else {
			c.InvokeWith("print", args...)
		}
	}
	if f, ok := x.(*value.Closure); ok && !c.Bool("useSource") {
		p.Print(&value.Closure{Params: f.Params, Body: f.Body, Env: f.Env})
	} else if isPart {
		p.PrintComponent(x)
	} else {
		p.Print(x)
	}
	return c.Invisible(x)
}

func printFactor(c *eval.Call) value.Value {
	x, p := c.Arg("x"), c.Printer()
	isOrdered, quote := value.Inherits(x, "ordered"), c.Bool("quote")
	switch {
	case x.Len() > 0:
		labels := value.With(value.With(value.WithAttrsOf(value.Of(c.Labels(x)), x), "class", value.Null), "levels",
			value.Null)
		args := []value.Arg{{Value: labels}, value.Named("quote", value.Lgl(quote))}
		c.InvokeWith("print", append(args, c.LazyDots()...)...)
	case isOrdered:
		c.Printf("ordered()\n")
	default:
		c.Printf("factor()\n")
	}
	if c.HasNonNull("width") {
		p.Width = c.Int("width")
	}
	p.Quote = quote
	levels, separator := p.FormatCells(value.Of(value.Levels(x))), " "
	if isOrdered {
		separator = " < "
	}
	maxLevels := countFittingLevels(levels, separator, p.Width)
	if c.HasNonNull("max.levels") {
		maxLevels = c.Count("max.levels")
		if maxLevels == 0 {
			return c.Invisible(x)
		}
	}
	n := len(levels)
	if n > maxLevels {
		printedLevels := append(levels[:max(1, maxLevels-1):max(1, maxLevels-1)], "...")
		if maxLevels > 1 {
			printedLevels = append(printedLevels, levels[n-1])
		}
		c.Printf("%d Levels: %s\n", n, strings.Join(printedLevels, separator))
	} else {
		c.Printf("Levels: %s\n", strings.Join(levels, separator))
	}
	return c.Invisible(x)
}

func countFittingLevels(levels []string, separator string, width int) int {
	remainingWidth := width - len("000 Levels: ...")
	for i, level := range levels {
		remainingWidth -= format.Width(level) + len(separator)
		if remainingWidth < 0 {
			return max(1, i)
		}
	}
	return len(levels)
}

func markNoquote(c *eval.Call) value.Value {
	x := c.Arg("obj")
	if x == value.Null || value.Inherits(x, "noquote") {
		return x
	}
	class := value.Strs(append([]string{"noquote"}, value.StringAttr(x, "class")...)...)
	if c.Bool("right") {
		names := make([]string, class.Len())
		names[0] = "right"
		class = value.WithNames(class, names)
	}
	return value.With(x, "class", class)
}

func printNoquote(c *eval.Call) value.Value {
	x := c.Arg("x")
	right := c.Bool("right") || value.Names(x.Attr("class")) != nil
	args := []value.Arg{
		{Value: value.WithoutClass(x, "noquote")}, value.Named("quote", c.Arg("quote")),
		value.Named("right", value.Lgl(right)),
	}
	c.InvokeWith("print", append(args, c.LazyDots()...)...)
	return c.Invisible(x)
}

func printListOf(c *eval.Call) value.Value {
	separator, terminator := " ", ""
	if c.Bool("nl") {
		separator, terminator = "\n", "\n"
	}
	for i, field := range value.Fields(c.List("x")) {
		if field.Name == "" {
			field.Name = "Component " + strconv.Itoa(i+1)
		}
		c.Printf("%s :%s", value.FormatNAString(field.Name), separator)
		c.InvokeOn("print", field.Value, c.LazyDots()...)
		c.Printf("%s", terminator)
	}
	return c.Invisible(c.Arg("x"))
}
