// Package array provides the functions that build and reshape matrices and arrays.
package array

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-array", Title: "Matrices and arrays", Package: "base",
	Tables: [][]eval.Builtin{
		bindBuiltins, constructBuiltins, permuteBuiltins, indexBuiltins, shapeBuiltins, aggregateBuiltins,
	},
}
