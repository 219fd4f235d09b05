package frame

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var missingBuiltins = []eval.Builtin{
	{
		Name: "complete.cases", Params: "...",
		Fn:      func(c *eval.Call) value.Value { return value.Lgls(findCompleteCases(c.DotValues())...) },
		Help:    "Reports which rows of some data frames, matrices and vectors have no missing value.",
		Example: `complete.cases(data.frame(x = c(1, NA)))`,
	},
	{
		Name: "na.omit", Params: "object, ...", Unsupported: "...", Generic: eval.S3,
		Fn:      func(c *eval.Call) value.Value { return omitMissing(c.Arg("object"), "omit") },
		Help:    "Drops the rows, or elements, that have a missing value, and lists them in the na.action attribute.",
		Example: `na.omit(data.frame(x = c(1, NA)))`,
	},
	{
		Name: "na.exclude", Params: "object, ...", Unsupported: "...", Generic: eval.S3,
		Fn:      func(c *eval.Call) value.Value { return omitMissing(c.Arg("object"), "exclude") },
		Help:    "Equivalent to na.omit, except that a model then pads its residuals and fitted values with NA.",
		Example: `na.exclude(c(1, NA))`,
	},
	{
		Name: "na.fail", Params: "object, ...", Unsupported: "...", Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value {
			if slices.Contains(findCompleteCases([]value.Value{c.Arg("object")}), false) {
				panic(value.Errorf("missing values in object"))
			}
			return c.Arg("object")
		},
		Help: "Returns its argument, or raises an error if it has a missing value.", Example: `na.fail(1:3)`,
	},
	{
		Name: "na.pass", Params: "object, ...", Unsupported: "...",
		Fn:   func(c *eval.Call) value.Value { return c.Arg("object") },
		Help: "Returns its argument unchanged, including missing values.", Example: `na.pass(c(1, NA))`,
	},
}

func findCompleteCases(values []value.Value) []bool {
	var isComplete []bool
	for i, v := range values {
		argumentIsComplete := value.FindCompleteRows(v)
		if v.Type() == value.ListType && !value.IsFrame(v) && v.Len() > 0 {
			argumentIsComplete = findCompleteCases(value.AsList(v))
		}
		if i == 0 {
			isComplete = argumentIsComplete
		} else if len(argumentIsComplete) != len(isComplete) {
			panic(value.Errorf("not all arguments have the same length"))
		}
		for row, ok := range argumentIsComplete {
			isComplete[row] = isComplete[row] && ok
		}
	}
	return isComplete
}

func omitMissing(x value.Value, class string) value.Value {
	if !value.IsFrame(x) && (!value.IsAtomic(x) || len(value.Dim(x)) > 2) {
		return x
	}
	isComplete := value.FindCompleteRows(x)
	omittedRows := dataframe.FindIndexes(isComplete, false)
	if len(omittedRows) == 0 {
		return x
	}
	naAction := value.ToOneBased(omittedRows)
	if value.IsFrame(x) {
		naAction = value.WithNames(naAction, value.AsStrings(value.AsVector(x.Attr("row.names")).Take(omittedRows)))
	} else if dataframe.GetRowLabels(x) != nil {
		naAction = value.WithNames(naAction, indices.Pick(dataframe.GetRowLabels(x), omittedRows))
	}
	return value.With(value.SelectRows(x, dataframe.FindIndexes(isComplete, true)), "na.action",
		value.WithClass(naAction, class))
}
