// Package multivariate provides principal components, distances and clustering.
package multivariate

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "stats-multivariate", Title: "Multivariate analysis", Package: "stats",
	Tables: [][]eval.Builtin{
		matrixBuiltins, componentBuiltins, kmeansBuiltins, heatmapBuiltins, clusterBuiltins, dendrogramBuiltins,
	},
}
