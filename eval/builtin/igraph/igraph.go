// Package igraph provides igraph's constructors, attributes, sequences, algorithms and layouts.
//
// A graph argument may have any form that package graphargs reads.
package igraph

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "igraph", Title: "igraph: general graphs", Package: "igraph",
	Tables: [][]eval.Builtin{
		constructorBuiltins, literalBuiltins, matrixBuiltins, subscriptBuiltins, coercionBuiltins, printBuiltins,
		sequenceBuiltins,
		selectorBuiltins, attributeBuiltins, editBuiltins, operatorBuiltins, transformBuiltins, structureBuiltins,
		connectivityBuiltins, traversalBuiltins, cohesionBuiltins, pathBuiltins, cliqueBuiltins, spectralBuiltins,
		plotBuiltins, layoutBuiltins,
	},
}
