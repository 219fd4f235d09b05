package dagitty

import (
	"cmp"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var localTestPlotBuiltins = []eval.Builtin{{
	Name: "plotLocalTestResults", Fn: plotLocalTests,
	Params: `x, xlab = "test statistic (95% CI)", xlim = range(x[, c(ncol(x) - 1, ncol(x))]), ` +
		`sort.by.statistic = TRUE, n = Inf, axis.pars = list(las = 1), auto.margin = TRUE, ...`,
	Help:    "Draws the estimate and the interval of each test from localTests, or of the n largest in absolute value.",
	Example: exampleData + `plotLocalTestResults(localTests("dag { x -> m; y }", d))`,
}}

func plotLocalTests(c *eval.Call) value.Value {
	results := convert.AsMatrix(c.DataFrame("x"), "x")
	if results.Rows == 0 || results.Cols < 3 {
		panic(c.NewArgumentError("x", "a result of localTests with at least one test"))
	}
	estimates, rows := results.Col(0), indices.Range(results.Rows)
	slices.SortStableFunc(rows, func(i, j int) int {
		return cmp.Compare(math.Abs(estimates[j]), math.Abs(estimates[i]))
	})
	rows = rows[:max(1, min(len(rows), readLimit(c, "n")))]
	if !c.Bool("sort.by.statistic") {
		slices.Sort(rows)
	}
	slices.Reverse(rows)
	selectColumn := func(j int) value.Value { return value.Of(indices.Pick(results.Col(j), rows)) }
	labels := indices.Pick(value.AsStrings(c.Invoke("rownames", c.Arg("x"))), rows)
	heights := value.Sequence(1, len(rows))
	if c.Bool("auto.margin") {
		margins := c.Invoke("par", value.Str("mar"))
		newMargins := slices.Clone(value.AsDoubles(margins))
		newMargins[1] = min(18, 1.5+0.45*slices.Max(value.AsDoubles(c.Invoke("nchar", value.Of(labels)))))
		c.InvokeWith("par", value.Named("mar", value.Of(newMargins)))
		defer c.InvokeWith("par", value.Named("mar", margins))
	}
	options := c.Dots()
	for _, option := range []value.Arg{
		value.Named("xlab", c.Arg("xlab")), value.Named("xlim", c.Arg("xlim")), value.Named("ylab", value.Str("")),
		value.Named("yaxt", value.Str("n")), value.Named("ylim", value.Of([]float64{0.5, float64(len(rows)) + 0.5})),
	} {
		if !slices.ContainsFunc(options, func(a value.Arg) bool { return a.Name == option.Name }) {
			options = append(slices.Clip(options), option)
		}
	}
	c.InvokeWith("plot", append(value.PositionalArgs(selectColumn(0), heights), options...)...)
	c.InvokeOn("axis", value.Int(2),
		append([]value.Arg{value.Named("at", heights), value.Named("labels", value.Of(labels))},
			value.Fields(c.Arg("axis.pars"))...)...)
	c.Invoke("segments", selectColumn(results.Cols-2), heights, selectColumn(results.Cols-1), heights)
	c.InvokeWith("abline", value.Named("v", value.Num(0)), value.Named("lty", value.Int(2)))
	return c.Invisible(value.Null)
}
