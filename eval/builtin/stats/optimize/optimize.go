// Package optimize provides minimization, root finding and numerical integration.
package optimize

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "stats-optimize", Title: "Optimization, roots and integrals", Package: "stats",
	Tables: [][]eval.Builtin{optimBuiltins, calculusBuiltins},
}
