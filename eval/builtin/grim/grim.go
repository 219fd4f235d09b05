// Package grim provides log-linear, Gaussian and mixed graphical models, with their tests and selection.
//
// All three are lists of class "iModel" with common methods; package imodel builds and reads them.
package grim

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "grim", Title: "gRim: graphical interaction models", Package: "gRim",
	Tables: [][]eval.Builtin{
		dmodBuiltins, cmodBuiltins, mmodBuiltins, cgStatsBuiltins, specificationBuiltins, summaryBuiltins,
		methodBuiltins, comparisonBuiltins, updateBuiltins, edgeBuiltins, edgeTestBuiltins, singleEdgeBuiltins,
		stepwiseBuiltins, independenceBuiltins, ordinalBuiltins, effloglinBuiltins, dimensionBuiltins,
		ggmfitBuiltins,
	},
}
