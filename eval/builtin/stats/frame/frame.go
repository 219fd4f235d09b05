// Package frame provides the functions of stats on data frames, factors and contingency tables.
package frame

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "stats-frame", Title: "Aggregation, reshaping and flat tables", Package: "stats",
	Tables: [][]eval.Builtin{
		labelBuiltins, missingBuiltins, aggregateBuiltins, reshapeBuiltins, xtabBuiltins, marginBuiltins,
		ftableBuiltins, ftableFormatBuiltins, ftableReadBuiltins,
	},
}
