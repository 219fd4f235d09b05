// Package session provides what a script's preamble uses: packages, options, other scripts, time and the operating
// system.
package session

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-session", Title: "Packages, options and the system", Package: "base",
	Tables: [][]eval.Builtin{
		packageBuiltins, namespaceBuiltins, searchBuiltins, optionBuiltins, sourceBuiltins, systemBuiltins,
		versionBuiltins,
		sizeBuiltins, sessionInfoBuiltins,
	},
	Packages:         providedPackages,
	ExplainUndefined: explainUndefinedFunction,
}
