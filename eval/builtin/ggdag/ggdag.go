// Package ggdag provides ggdag's formula syntax for causal graphs, their data frames and their plots. The queries are
// those of dagitty.
package ggdag

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "ggdag", Title: "ggdag: plots of causal graphs", Package: "ggdag",
	Tables: [][]eval.Builtin{
		constructorBuiltins, templateBuiltins, tidyBuiltins, plotBuiltins, componentBuiltins, roleBuiltins,
		adjustmentBuiltins, pathBuiltins, equivalenceBuiltins,
	},
}

const exampleGraph = "g <- dagify(y ~ m + z, m ~ x, x ~ z + i, exposure = \"x\", outcome = \"y\")\n"
