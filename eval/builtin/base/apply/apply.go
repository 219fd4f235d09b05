// Package apply provides the functions that call a function over the parts of a value.
package apply

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-apply", Title: "The apply family", Package: "base",
	Tables: [][]eval.Builtin{
		functionalBuiltins, groupBuiltins, listBuiltins, marginBuiltins, subsetBuiltins,
	},
}
