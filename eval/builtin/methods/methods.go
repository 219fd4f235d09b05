// Package methods provides S4: formal classes, validity, generics and methods.
//
// Definitions are R lists in hidden variables of the workspace, so that save.image keeps them. A built-in package
// declares a class as a constant named .S4Class.NAME, a constructor as the function new.NAME, and its methods as S3
// methods.
package methods

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/calls"
	"chordal/eval/value"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "methods", Title: "Formal classes", Package: "methods",
	Tables: [][]eval.Builtin{
		classBuiltins, instanceBuiltins, genericBuiltins, definitionBuiltins, showBuiltins, methodBuiltins,
	},
	ListS4Classes: listInstanceClasses,
}

var methodBuiltins = []eval.Builtin{
	{
		Name: "hasArg", Params: "name", Lazy: true, Fn: func(c *eval.Call) value.Value {
			frame, name := calls.MustFindCallerFrame(c), value.AsStrings(c.Expr("name"))[0]
			return value.Lgl(
				slices.ContainsFunc(eval.MatchArgs(frame.Fn.Params, frame.Args, true), func(a value.Arg) bool {
					return a.Name == name
				}))
		},
		Help:    "Tests whether the current call has an argument of that name, in `...` or not.",
		Example: `(function(...) hasArg(k))(k = 2)`,
	},
	{
		Name: "formalArgs", Params: "def", Fn: func(c *eval.Call) value.Value {
			return value.StringsOrNull(value.Names(value.NewList(eval.ParamsOf(c.Func("def"))...)))
		},
		Help: "Names a function's parameters.", Example: `formalArgs(function(x, y) x)`,
	},
}
