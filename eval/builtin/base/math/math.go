// Package math provides elementwise mathematics, sums and extremes, random seeds and sampling.
package math

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-math", Title: "Mathematics and sampling", Package: "base",
	Tables: [][]eval.Builtin{
		elementwiseBuiltins, representationBuiltins, cumulativeBuiltins, specialBuiltins,
		summaryBuiltins, seedBuiltins, sampleBuiltins, prettyBuiltins,
	},
}
