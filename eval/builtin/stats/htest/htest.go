// Package htest provides the classical significance tests.
package htest

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "stats-htest", Title: "Classical tests", Package: "stats",
	Tables: [][]eval.Builtin{
		tableBuiltins, proportionBuiltins, meanBuiltins, adjustBuiltins, correlationBuiltins, rankBuiltins,
		distributionBuiltins, printBuiltins,
	},
}
