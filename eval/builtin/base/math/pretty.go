package math

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/plot"
	"chordal/eval/value"
)

var prettyBuiltins = []eval.Builtin{{
	Name: "pretty", Generic: eval.S3, Fn: computePrettyBreaks,
	Params: "x, n = 5L, min.n = n %/% 3L, shrink.sml = 0.75, high.u.bias = 1.5, " +
		"u5.bias = 0.5 + 1.5 * high.u.bias, eps.correct = 0L, f.min = 2^-20, ...",
	Unsupported: "shrink.sml eps.correct f.min ...",
	Help:        "Returns about n + 1 evenly spaced round numbers that cover the values.", Example: "pretty(c(0, 97))",
}}

func computePrettyBreaks(c *eval.Call) value.Value {
	numbers := chart.FilterFinite(c.Floats("x"))
	if len(numbers) == 0 {
		return value.Of(numbers)
	}
	intervalCount, minIntervals := min(c.Count("n"), vectorargs.MaxBins), min(c.Count("min.n"), vectorargs.MaxBins)
	bias, biasToFive := c.NonNegative("high.u.bias"), c.NonNegative("u5.bias")
	return value.Of(plot.ComputeRoundNumbers(slices.Min(numbers), slices.Max(numbers), intervalCount, minIntervals,
		bias, biasToFive))
}
