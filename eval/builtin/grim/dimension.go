package grim

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/hypergraph"
)

var dimensionBuiltins = []eval.Builtin{{
	Name: "dim_loglin", Aliases: []string{"loglinGenDim"}, Params: "glist, tableinfo",
	Fn: func(c *eval.Call) value.Value { return value.Num(computeNominalDimension(c)) },
	Help: "Counts the free parameters of a log-linear model. tableinfo is a table, its dimnames or its numbers of " +
		"levels.",
	Example: "dim_loglin(list(1:2, 2:3), c(4, 7, 6))",
}, {
	Name: "dim_loglin_decomp", Aliases: []string{"loglinDecDim"}, Params: "glist, tableinfo, adjust = TRUE",
	Fn: computeAdjustedDimension,
	Help: "Counts the free parameters of a log-linear model. Given a table, adjust excludes those that are not " +
		"estimable because of empty margins.",
	Example: `dim_loglin_decomp(list(c("Class", "Age"), c("Class", "Sex")), Titanic)`,
}}

func computeNominalDimension(c *eval.Call) float64 {
	tableInfo := c.Vector("tableinfo")
	var dims []int
	names := value.Names(tableInfo)
	switch {
	case value.Dim(tableInfo) != nil:
		names, dims = convert.DomainOf(tableInfo).Names(), value.Dim(tableInfo)
	case tableInfo.Type() == value.ListType:
		dims = value.Map(value.AsList(tableInfo), value.Value.Len)
	default:
		dims = c.Ints("tableinfo")
		if slices.ContainsFunc(dims, func(levelCount int) bool { return levelCount < 1 }) {
			panic(c.NewArgumentError("tableinfo", "numbers of levels"))
		}
	}
	if names == nil {
		names = convert.GenerateNames("", len(dims))
	}
	return hypergraph.Maximal(args.ReadSets(imodel.NewVariableIndex(names, "'tableinfo'"), c.Arg("glist"))).Dimension(
		dims)
}

func computeAdjustedDimension(c *eval.Call) value.Value {
	if !c.Bool("adjust") || value.Dim(c.Arg("tableinfo")) == nil {
		return value.Num(computeNominalDimension(c))
	}
	dataset := imodel.NewCounts(args.ResolveFrequencyColumn(c, c.Arg("tableinfo"), c.Arg("glist")), nil, "tableinfo")
	return value.Num(
		convert.NaNToNA(
			dataset.Fit(c, args.ReadSets(imodel.NewVariableIndex(dataset.VariableNames(), "'tableinfo'"),
				c.Arg("glist"))).AdjustedDimension()))
}
