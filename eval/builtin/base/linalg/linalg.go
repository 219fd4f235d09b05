// Package linalg provides matrix products, linear solvers and decompositions.
package linalg

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-linalg", Title: "Linear algebra", Package: "base",
	Tables: [][]eval.Builtin{
		productBuiltins, kroneckerBuiltins, solveBuiltins, normBuiltins, symmetryBuiltins, spectralBuiltins, qrBuiltins,
		polynomialBuiltins,
	},
}
