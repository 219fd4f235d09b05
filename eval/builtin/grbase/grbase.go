// Package grbase provides gRbase's functions on graphs, sets and tables.
//
// A graph argument may have any form that package graphargs reads.
package grbase

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "grbase", Title: "gRbase: graphs and tables", Package: "gRbase",
	Tables: [][]eval.Builtin{
		generatorBuiltins, undirectedBuiltins, directedBuiltins, chordalBuiltins, setBuiltins, coercionBuiltins,
		editBuiltins, covarianceBuiltins, tableBuiltins, arithmeticBuiltins, sliceBuiltins, cellBuiltins,
		genericBuiltins,
	},
}
