package bnlearn

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/infer"
)

var imputationBuiltins = []eval.Builtin{{
	Name: "impute",
	Params: `object, data, cluster, method = c("bayes-lw", "parents", "exact"), ..., strict = TRUE, debug = FALSE, ` +
		`n = 500`, Inert: "cluster n",
	Unsupported: "...",
	Fn:          imputeMissingValues,
	Help: "Fills the missing values of data with the most probable states, or the means, under a fitted network.\n\n" +
		`The methods "bayes-lw" and "exact" both find the jointly most probable states given the observed values of ` +
		`the row, by the junction tree. "parents" uses only a node's parents. ` +
		"A row of probability 0 is an error unless strict is FALSE.",
	Example: exampleFit + `incomplete <- head(learning.test); incomplete$B[2] <- NA; impute(fit, incomplete)`,
}}

func imputeMissingValues(c *eval.Call) value.Value {
	checkCluster(c)
	c.ValidateUnusedArguments("n") // the imputation is exact, so it draws no samples
	f, data, strict := fittedArg(c, "object"), value.Value(c.DataFrame("data")), c.Bool("strict")
	method, allNodes := infer.JointMode, value.Range(len(f.Domain))
	if c.Choice("method") == "parents" {
		method = infer.FromParents
	}
	if f.IsDiscrete() && method != infer.FromParents {
		f.Tables = f.fillUndefinedTables(c).Tables
	}
	imputedFrame := f.toDataFrame(value.Must(f.Impute(c.Context(), f.readFrame(data, allNodes, "data"), method)),
		allNodes)
	row := slices.Index(value.FindCompleteRows(imputedFrame), false)
	if row >= 0 {
		const messageFormat = "row %d of 'data' cannot be imputed: its values, or their parents, have probability 0 " +
			"in the network"
		if strict {
			panic(value.Errorf(messageFormat, row+1).Detailf("\n  Fit with method = %q, or use strict = FALSE.",
				"bayes"))
		}
		c.Warnf(messageFormat, row+1)
	}
	for _, column := range value.Fields(imputedFrame) {
		originalColumn := value.Field(data, column.Name)
		trace(c, func(t tracer) {
			t.printf("node %s: %d missing values imputed", column.Name,
				countMissing(originalColumn)-countMissing(column.Value))
		})
		if value.Identical(originalColumn.Attr("levels"), column.Value.Attr("levels")) {
			// preserves attributes such as the class "ordered"
			column.Value = value.WithAttrsOf(column.Value, originalColumn)
		}
		data = value.WithField(data, column.Name, column.Value)
	}
	return data
}

func countMissing(column value.Value) int {
	return len(indices.Where(column.Len(), value.AsVector(column).IsNA))
}
