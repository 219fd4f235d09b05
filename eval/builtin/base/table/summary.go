package table

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/crosstab"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/stats/hypothesis"
)

var summaryBuiltins = []eval.Builtin{
	{
		Name: "summary.table", Params: "object, ...", Fn: summarizeTable,
		Help:    "Returns the size of a table, and Pearson's test that all its variables are independent.",
		Example: `summary(HairEyeColor)`,
	},
	{
		Name: "print.summary.table", Params: `x, digits = max(1L, getOption("digits") - 3L), ...`, Inert: "...",
		Fn:   printSummary,
		Help: "Prints the summary of a table.", Example: `summary(HairEyeColor)`,
	},
}

func summarizeTable(c *eval.Call) value.Value {
	x := crosstab.ReadNumericArrayArg(c, "object")
	t := crosstab.ToDenseTable(x)
	total := t.Total()
	fields := []value.Arg{
		value.Named("n.vars", value.Int(len(t.Dims))), value.Named("n.cases", crosstab.CoerceSums([]float64{total}, x)),
	}
	if len(t.Dims) > 1 {
		var result hypothesis.Result
		var minExpected float64
		c.DoInterruptible(len(t.Cells)*len(t.Dims), func() {
			result, minExpected = hypothesis.MutualIndependenceTest(t)
		})
		fields = append(fields, value.Named("statistic", value.Num(result.Statistic)),
			value.Named("parameter", value.Num(result.DF)),
			value.Named("approx.ok", value.Lgl(minExpected >= 5)), value.Named("p.value", value.Num(result.P)),
			value.Named("call", x.Attr("call")))
	}
	return value.WithClass(value.NewList(fields...), "summary.table")
}

func printSummary(c *eval.Call) value.Value {
	x, options := c.List("x"), c.Format()
	if !value.Inherits(x, "summary.table") {
		panic(c.NewArgumentError("x", "the summary of a table"))
	}
	formatField := func(name string) string {
		return strings.Join(options.FormatCells(value.AsVector(value.Field(x, name))), " ")
	}
	call := value.Field(x, "call")
	if call != value.Null {
		c.Printf("Call: ")
		c.Print(call)
	}
	c.Printf("Number of cases in table: %s \nNumber of factors: %s \n", formatField("n.cases"), formatField("n.vars"))
	if value.Field(x, "statistic").Len() != 1 {
		return c.Invisible(x)
	}
	statistic := format.ZapSmall(value.AsDoubles(value.Field(x, "statistic")), c.Int("digits"))[0]
	p := c.InvokeWith("format.pval", value.Arg{Value: value.Field(x, "p.value")},
		value.Named("digits", c.Arg("digits")), value.Named("eps", value.Num(0)))
	c.Printf("Test for independence of all factors:\n\tChisq = %s, df = %s, p-value = %s\n",
		options.FormatNumber(statistic), formatField("parameter"), value.AsStrings(p)[0])
	if formatField("approx.ok") == "FALSE" {
		c.Printf("\tChi-squared approximation may be incorrect\n")
	}
	return c.Invisible(x)
}
