// Package chordal provides the functions that no R package has: explanations, independence statements, mutual
// conditional independence, decompositions, factorizations and parameterizations.
package chordal

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "chordal", Title: "chordal: explanations and the theory of independence", Package: "chordal",
	Tables: [][]eval.Builtin{
		amisBuiltins, decompositionBuiltins, mutualBuiltins, explainBuiltins, statementBuiltins,
		factorizationBuiltins, parameterBuiltins, exportBuiltins, regressionFitBuiltins, regressionMethodBuiltins,
	},
}
