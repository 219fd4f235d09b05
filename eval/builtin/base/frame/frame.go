// Package frame provides data frames, and the summary generic.
package frame

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-frame", Title: "Data frames", Package: "base",
	Tables: [][]eval.Builtin{
		buildBuiltins, gridBuiltins, convertBuiltins, nameBuiltins, printBuiltins, matrixBuiltins, extractBuiltins,
		replaceBuiltins, subsetBuiltins, operatorBuiltins, bindBuiltins, mergeBuiltins, splitBuiltins, stackBuiltins,
		summaryBuiltins, summaryPrintBuiltins, asIsBuiltins,
	},
}
