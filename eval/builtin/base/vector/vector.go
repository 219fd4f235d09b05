// Package vector provides the functions that build, search and order vectors, lists and factors.
package vector

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-vector", Title: "Vectors, lists and factors", Package: "base",
	Tables: [][]eval.Builtin{
		combineBuiltins, logicalBuiltins, constantBuiltins, equalityBuiltins, factorMethodBuiltins, factorBuiltins,
		groupBuiltins, intervalBuiltins, missingBuiltins, subvectorBuiltins, runBuiltins, sequenceBuiltins, setBuiltins,
		sortingBuiltins,
	},
}
