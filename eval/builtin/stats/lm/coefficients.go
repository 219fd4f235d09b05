package lm

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

var coefficientBuiltins = []eval.Builtin{
	{
		Name: "printCoefmat", Fn: printCoefmat,
		Params: `x, digits = NULL, signif.stars = getOption("show.signif.stars"), signif.legend = signif.stars, ` +
			`dig.tst = NULL, cs.ind, tst.ind, ` +
			`zap.ind = NULL, P.values = NULL, has.Pvalue = NULL, eps.Pvalue = .Machine$double.eps, na.print = "NA", ` +
			`quote = FALSE, right = TRUE, ..., print.gap = 1`,
		Help: "Shows a table of estimates, test statistics and p-values, with significance stars.\n\n" +
			"The columns cs.ind are rounded together, and those in tst.ind get dig.tst decimals.",
		Example: `printCoefmat(matrix(c(2, 0.5, 4, 0.0001), 1, dimnames = list("x", c("Estimate", "Std. Error", ` +
			`"z value", "Pr(>|z|)"))))`,
	},
}

func printCoefmat(c *eval.Call) value.Value {
	x, p := c.Arg("x"), c.Printer()
	matrix := x
	if value.IsFrame(x) {
		matrix = c.Invoke("data.matrix", x)
	}
	if !value.IsMatrix(matrix) || !value.IsNumeric(matrix) {
		panic(c.NewArgumentError("x", "a numeric matrix or data frame"))
	}
	t := format.NewCoefTable(matrix, formatargs.ReadDigitsArg(c, max(3, p.Digits-2)))
	if c.HasNonNull("has.Pvalue") {
		t = t.WithPValues(c.Bool("has.Pvalue"))
	}
	if c.HasNonNull("P.values") {
		t.ShowPValues = c.Bool("P.values")
		if t.ShowPValues && !t.HasPValues {
			panic(value.Errorf("'P.values' is TRUE, but 'has.Pvalue' is not"))
		}
	}
	readColumnIndexes := func(name string) []int { return value.Map(c.Ints(name), func(j int) int { return j - 1 }) }
	if c.Has("tst.ind") {
		t.EstimateColumns = value.Range(
			max(0, value.Dim(matrix)[1]-int(value.BoolOf(t.HasPValues))-len(c.Ints("tst.ind"))))
		t.TestColumns = readColumnIndexes("tst.ind")
	}
	if c.Has("cs.ind") {
		t.EstimateColumns = readColumnIndexes("cs.ind")
		if !c.Has("tst.ind") {
			t.TestColumns = slices.DeleteFunc(t.TestColumns, func(j int) bool {
				return slices.Contains(t.EstimateColumns, j)
			})
		}
	}
	if c.HasNonNull("dig.tst") {
		t.TestDigits = formatargs.ReadBoundedArg(c, "dig.tst", 0, value.MaxDigits)
	}
	t.ZapColumns = readColumnIndexes("zap.ind")
	t.Eps = formatargs.ReadEpsArg(c, "eps.Pvalue")
	t.NAPrint = c.String("na.print")
	t.ShowStars = c.Bool("signif.stars")
	t.ShowLegend = c.Bool("signif.legend")
	p.Gap = formatargs.ReadBoundedArg(c, "print.gap", 0, formatargs.MaxGap)
	t.Quote, t.Left = c.Bool("quote"), !c.Bool("right")
	p.PrintCoefTable(t)
	return c.Invisible(x)
}
