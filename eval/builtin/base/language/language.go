// Package language provides the functions about R itself: calls, environments, types, attributes and conditions.
package language

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-language", Title: "Functions, environments and conditions", Package: "base",
	Tables: [][]eval.Builtin{
		functionBuiltins, callStackBuiltins, codeBuiltins, environmentBuiltins, variableBuiltins, lockBuiltins,
		conditionBuiltins, handlerBuiltins, attributeBuiltins, typeBuiltins, identicalBuiltins, methodBuiltins,
		memberBuiltins,
	},
}
