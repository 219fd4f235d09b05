// Package bnlearn provides bnlearn's graphs (files bn_*), its fitted networks (fit_*), and the learning and scoring
// of structures from data (learn_*). trace.go prints the output of debug = TRUE.
package bnlearn

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "bnlearn", Title: "bnlearn: learning Bayesian networks", Package: "bnlearn",
	Tables: [][]eval.Builtin{
		structureBuiltins, arcBuiltins, relativeBuiltins, equivalenceBuiltins, scoreBuiltins, testBuiltins,
		learningBuiltins, printBuiltins, fitBuiltins, fitMethodBuiltins, imputationBuiltins, samplingBuiltins,
		averagingBuiltins, validationBuiltins, classifierBuiltins, discretizeBuiltins, interventionBuiltins,
		hybridBuiltins, randomBuiltins, chartBuiltins, fileBuiltins, genericBuiltins,
	},
}
