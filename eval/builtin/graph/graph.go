// Package graph provides the graphNEL functions of Bioconductor's packages graph, RBGL and Rgraphviz.
package graph

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "graph", Title: "graph, RBGL and Rgraphviz: graphNEL objects", Package: "graph",
	Tables: [][]eval.Builtin{graphNELBuiltins, renderBuiltins, editBuiltins, maskingBuiltins},
}
