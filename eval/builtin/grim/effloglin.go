package grim

import (
	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
	"chordal/stats/loglin"
	"chordal/stats/table"
)

var effloglinBuiltins = []eval.Builtin{{
	Name: "effloglin", Params: "table, margin, fit = FALSE, eps = 0.01, iter = 20, print = TRUE", Fn: fitOnJunctionTree,
	Help: "Fits a log-linear model on the cliques of a junction tree. table may be a list of the sufficient " +
		"margins. potlist has the cliques' fitted probabilities.",
	Example: `effloglin(HairEyeColor, list(c("Hair", "Eye"), c("Hair", "Sex")), print = FALSE)$df`,
}}

// readMarginSource reads the argument param: a table, a data frame or a list of marginal tables.
func readMarginSource(c *eval.Call, param string) (loglin.MarginSource, table.Domain) {
	list, isList := c.Arg(param).(*value.List)
	if !isList || value.IsFrame(list) || list.Len() == 0 {
		data := imodel.ReadCounts(c, args.ResolveFrequencyColumn(c, c.Arg(param), c.Arg("margin")), nil, param)
		return data.Counts, data.Domain
	}
	var domain table.Domain
	tables := value.Map(list.V, func(margin value.Value) *table.Table {
		t := convert.AsTableInDomain(&domain, margin, param)
		convert.AsCountData(margin, nil, param) // rejects negative and missing counts
		return t
	})
	return value.Must(loglin.NewMargins(domain, tables)), domain
}

func fitOnJunctionTree(c *eval.Call) value.Value {
	source, domain := readMarginSource(c, "table")
	margins := args.ReadSets(imodel.NewVariableIndex(domain.Names(), "the table"), c.Arg("margin"))
	class := hypergraph.Maximal(margins)
	vars := class.Variables()
	if len(vars) == 0 {
		panic(c.NewArgumentError("margin", "a list of generators"))
	}
	scalingResult := value.Must(imodel.ReadScalingOptions(c).Run(c.Context(), source, vars, class))
	if c.Bool("print") {
		c.Printf("%d iterations: max deviation (obs-fitted): %s \n", scalingResult.Cycles,
			c.Format().FormatNumber(scalingResult.MaxDeviation))
	}
	if !scalingResult.Converged {
		c.Warnf("algorithm did not converge")
	}
	cliques, parameterCount := scalingResult.Distribution(nil), class.Dimension(domain.Dims())
	result := value.Value(value.NewList(
		imodel.MakeColumn("potlist", cliques, func(clique *table.Table) value.Value {
			return convert.FromTable(clique.Normalize(nil), domain)
		}),
		value.Named("margin", convert.DecodeSets(domain.Names(), margins)),
		value.Named("vn", value.Of(indices.Pick(domain.Names(), vars))),
		value.Named("logL", value.Num(scalingResult.LogLik())),
		value.Named("nparm", value.Num(parameterCount)),
		value.Named("df", value.Num(table.Size(indices.Pick(domain, vars).Dims())-1-parameterCount)),
	))
	if c.Bool("fit") {
		return value.WithField(result, "fit", convert.FromTable(value.Must(cliques.ToTable(vars)), domain))
	}
	return result
}
