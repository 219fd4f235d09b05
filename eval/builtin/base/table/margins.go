package table

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/crosstab"
	"chordal/eval/value"
	"chordal/stats/table"
)

var marginBuiltins = []eval.Builtin{
	{
		Name: "marginSums", Aliases: []string{"margin.table"}, Params: "x, margin = NULL", Fn: sumMargins,
		Help:    "Sums a table over all its dimensions but those in margin, given by number or by name.",
		Example: `marginSums(HairEyeColor, c("Hair", "Eye"))`,
	},
	{
		Name: "proportions", Aliases: []string{"prop.table"}, Params: "x, margin = NULL", Fn: computeProportions,
		Help: "Divides a table by its total, or by a margin, which gives the distribution of the other variables " +
			"given those.",
		Example: `proportions(marginSums(UCBAdmissions, 1:2), "Gender")`,
	},
}

// computeMargin sums x over all but the given dimensions. The result has no class.
func computeMargin(x value.Vector, dimensions []int) value.Vector {
	sums := crosstab.ToDenseTable(x).Margin(dimensions)
	result := value.WithDim(crosstab.CoerceSums(sums.Cells, x), sums.Dims...)
	if dimnames, ok := x.Attr("dimnames").(*value.List); ok {
		return value.With(result, "dimnames", value.Select(dimnames, dimensions))
	}
	return result
}

func sumMargins(c *eval.Call) value.Value {
	if c.Arg("margin").Len() == 0 {
		return c.Invoke("sum", c.Arg("x"))
	}
	x := crosstab.ReadNumericArrayArg(c, "x")
	result := computeMargin(x, value.ResolveMargins(x, c.Arg("margin")))
	if value.Inherits(x, "ftable") {
		return result
	}
	return value.With(result, "class", x.Attr("class"))
}

func computeProportions(c *eval.Call) value.Value {
	if c.Arg("margin").Len() == 0 {
		return c.Invoke("/", c.Arg("x"), c.Invoke("sum", c.Arg("x")))
	}
	x := crosstab.ReadNumericArrayArg(c, "x")
	t := crosstab.ToDenseTable(x).Clone()
	totals := t.Margin(value.ResolveMargins(x, c.Arg("margin")))
	table.Project(t, totals).Apply(t.Cells, totals.Cells, func(cell, total float64) float64 { return cell / total })
	return value.WithAttrsOf(value.Of(t.Cells), x)
}
