package print

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

var pValueBuiltins = []eval.Builtin{
	{
		Name:   "format.pval",
		Params: `pv, digits = NULL, eps = .Machine$double.eps, na.form = "NA", ..., nsmall = 0L, scientific = NA`,
		Fn:     formatPValues,
		Help:   "Formats p-values, showing those below eps as a bound.", Example: `format.pval(c(0.1, 0.0001, 1e-27))`,
	},
}

func formatPValues(c *eval.Call) value.Value {
	s := format.Style{Options: c.Format(), NSmall: formatargs.ReadBoundedArg(c, "nsmall", 0, formatargs.MaxDecimals)}
	s.Digits, s.Scipen = formatargs.ReadDigitsArg(c, max(1, s.Digits-2)), readScipenArg(c, s.Scipen)
	return value.Of(s.FormatPValues(c.Floats("pv"), formatargs.ReadEpsArg(c, "eps"), c.String("na.form")))
}

// readScipenArg converts the argument scientific to a value of the scipen option. NA gives defaultValue.
func readScipenArg(c *eval.Call, defaultValue int) int {
	const maxPenalty = 400 // wider than any double
	switch scientific := c.Vector("scientific"); {
	case scientific.Len() == 1 && scientific.IsNA(0):
		return defaultValue
	case scientific.Type() != value.LogicalType:
		return c.Int("scientific")
	case c.Bool("scientific"):
		return -maxPenalty
	}
	return maxPenalty
}
