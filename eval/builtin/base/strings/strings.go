// Package strings provides the functions on strings, and regular expressions.
package strings

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-strings", Title: "Strings and regular expressions", Package: "base",
	Tables: [][]eval.Builtin{
		pasteBuiltins, sprintfBuiltins, characterBuiltins, searchBuiltins, substituteBuiltins, positionBuiltins,
		regmatchesBuiltins, nameBuiltins, abbreviateBuiltins, prefixBuiltins, pathBuiltins, encodingBuiltins,
	},
}
