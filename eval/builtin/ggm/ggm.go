// Package ggm provides ggm's functions on mixed graphs, and its fits to a covariance matrix.
package ggm

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "ggm", Title: "ggm: mixed graphs and Gaussian models", Package: "ggm",
	Tables: [][]eval.Builtin{
		graphBuiltins, cycleBuiltins, independenceBuiltins, fitBuiltins, latentBuiltins, partialBuiltins,
		triangularBuiltins, blockBuiltins, plotBuiltins, conditionalFitBuiltins, marginalBuiltins, vectorBuiltins,
	},
}
