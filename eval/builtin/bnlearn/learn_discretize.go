package bnlearn

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
)

var discretizeBuiltins = []eval.Builtin{{
	Name:        "discretize",
	Params:      `data, method = c("quantile", "interval"), breaks = 3, ordered = FALSE, ..., debug = FALSE`,
	Unsupported: "...", Fn: discretizeColumns,
	Help: "Cuts each numeric column of a data frame into intervals of equal count or of equal width. breaks is " +
		"the number of intervals.",
	Example: `summary(discretize(gaussian.test[1:2]))`,
}}

func discretizeColumns(c *eval.Call) value.Value {
	data, intervalCounts := network.AsFrame(c, c.Arg("data")), c.Ints("breaks")
	if !value.IsFrame(data) {
		panic(c.NewArgumentError("data", "a data frame"))
	}
	if len(intervalCounts) != 1 && len(intervalCounts) != data.Len() {
		panic(c.NewArgumentError("breaks", "one number, or one for each column"))
	}
	for v, field := range value.Fields(data) {
		x, intervalCount := field.Value, intervalCounts[v%len(intervalCounts)]
		if !value.IsNumeric(x) || x.Type() == value.LogicalType {
			continue
		}
		if intervalCount < 2 {
			panic(c.NewArgumentError("breaks", "2 or more"))
		}
		probabilities := value.Of([]float64{0, 1})
		if c.Choice("method") == "quantile" {
			probabilities = value.Of(computeEqualBreaks(0, 1, intervalCount))
		}
		breaks := value.AsDoubles(c.InvokeWith("quantile", value.Arg{Value: x}, value.Arg{Value: probabilities},
			value.Named("na.rm", value.Lgl(true))))
		if len(breaks) == 2 {
			breaks = computeEqualBreaks(breaks[0], breaks[1], intervalCount)
		}
		if len(slices.Compact(slices.Clone(breaks))) < len(breaks) {
			panic(newTiedBreaksError(field, breaks))
		}
		trace(c, func(t tracer) {
			t.printf("variable %s: breaks %s", field.Name, strings.Join(value.Map(breaks, t.formatNumber), " "))
		})
		data = value.WithField(data, field.Name,
			c.InvokeWith("cut", value.Arg{Value: x}, value.Arg{Value: value.Of(breaks)},
				value.Named("include.lowest", value.Lgl(true)), value.Named("dig.lab", value.Int(6)),
				value.Named("ordered_result", c.Arg("ordered"))))
	}
	return data
}

// newTiedBreaksError returns the error for a column whose breaks are not all distinct.
func newTiedBreaksError(column value.Arg, breaks []float64) *value.Error {
	observed := slices.DeleteFunc(slices.Clone(value.AsDoubles(column.Value)), math.IsNaN)
	intervalCount := len(breaks) - 1
	if value.Unique(value.Of(observed)).Len() < intervalCount {
		return value.Errorf("'%s' has too few distinct values for %d intervals", column.Name, intervalCount)
	}
	i := slices.IndexFunc(value.Range(len(breaks)-1), func(i int) bool { return breaks[i] == breaks[i+1] })
	return value.Errorf(`two quantiles of '%s' are tied at %s, so an interval would have no width; use fewer breaks, `+
		`method = "interval" or cut()`, column.Name, value.NumberToString(breaks[i]))
}

// computeEqualBreaks returns the breaks of intervalCount equal intervals from low to high. The last break is
// exactly high.
func computeEqualBreaks(low, high float64, intervalCount int) []float64 {
	breaks := value.Map(value.Range(value.CheckLength(float64(intervalCount))), func(i int) float64 {
		return low + (high-low)*float64(i)/float64(intervalCount)
	})
	return append(breaks, high)
}
