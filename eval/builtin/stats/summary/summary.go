// Package summary provides quantiles, covariances, empirical distributions, interpolation and smoothing.
package summary

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "stats-summary", Title: "Descriptive statistics and smoothing", Package: "stats",
	Tables: [][]eval.Builtin{
		interpolationBuiltins, quantileBuiltins, fractionBuiltins, symnumBuiltins, covarianceBuiltins,
		densityBuiltins, interactionplotBuiltins, qqplotBuiltins,
	},
}
