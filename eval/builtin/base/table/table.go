// Package table provides contingency tables and their margins.
package table

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-table", Title: "Contingency tables", Package: "base",
	Tables: [][]eval.Builtin{tabulateBuiltins, methodBuiltins, marginBuiltins, summaryBuiltins},
}
