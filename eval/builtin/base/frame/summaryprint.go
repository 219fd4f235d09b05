package frame

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/value"
)

const summaryFormatParams = `x, digits = max(3L, getOption("digits") - 3L), zdigits = 4L, ...`

var summaryPrintBuiltins = []eval.Builtin{
	{
		Name: "format.summaryDefault", Params: summaryFormatParams, Fn: func(c *eval.Call) value.Value {
			return formatSummary(c, value.AsVector(c.Object("x", "summaryDefault")))
		},
		Help: "Formats the summary of a vector as strings.", Example: `format(summary(cars$dist))`,
	},
	{
		Name: "print.summaryDefault", Params: summaryFormatParams, Fn: func(c *eval.Call) value.Value {
			x := value.AsVector(c.Object("x", "summaryDefault"))
			switch {
			case value.IsInstant(x):
				c.InvokeOn("print", formatSummary(c, x), c.Dots()...)
			case value.Inherits(x, "difftime"):
				c.Printf("Time differences in %s\n", strings.Join(value.StringAttr(x, "units"), ""))
				c.InvokeOn("print.table", formatSummary(c, value.WithShapeOf(value.WithoutAttributes(x), x)),
					c.Dots()...)
			case x.Type() == value.CharacterType ||
				!slices.Contains(value.FindCompleteRows(value.WithoutAttributes(x)), true):
				c.InvokeOn("print.table", x, c.Dots()...)
			default:
				c.InvokeOn("print.table", formatSummary(c, x), c.Dots()...)
			}
			return c.Invisible(x)
		},
		Help: "Prints the summary of a vector.", Example: `summary(cars$dist)`,
	},
}

func formatSummary(c *eval.Call, x value.Vector) value.Value {
	if !value.IsNumeric(x) {
		return value.WithShapeOf(c.Invoke("format", value.WithoutAttributes(x)), x)
	}
	// The count of NAs is formatted as an integer, separately from the statistics.
	end := slices.Index(value.Names(x), missingLabel)
	if end < 0 {
		end = x.Len()
	}
	statistics, class := value.AsDoubles(x)[:end], value.Class(x)[1:]
	var text value.Value
	if value.IsInstant(x) {
		text = c.Invoke("format", withTimeClass(value.Of(statistics), x, class))
	} else {
		digits := c.Format().Digits
		if c.Arg("digits") != value.Null {
			digits = c.Int("digits")
		}
		roundedStatistics := value.Value(value.Of(format.ZapSmall(statistics, digits+c.Int("zdigits"))))
		if value.Inherits(x, "difftime") {
			roundedStatistics = withTimeClass(roundedStatistics, x, class)
		}
		text = c.InvokeOn("format", roundedStatistics, value.Named("digits", value.Int(digits)))
	}
	counts := value.Coerce(value.Coerce(x.Slice(end, x.Len()), value.IntegerType), value.CharacterType)
	return value.WithShapeOf(value.Concat(text, counts), x)
}
