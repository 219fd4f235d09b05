// Package grain provides gRain's networks, with their conditional probability tables, evidence and exact queries.
package grain

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "grain", Title: "gRain: exact inference in Bayesian networks", Package: "gRain",
	Tables: [][]eval.Builtin{
		cptBuiltins, exampleBuiltins, patternBuiltins, extractBuiltins, compileBuiltins, accessorBuiltins,
		evidenceBuiltins, queryBuiltins, fileBuiltins,
	},
}
