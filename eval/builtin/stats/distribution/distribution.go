// Package distribution provides the density, distribution, quantile and random functions of the probability
// distributions.
package distribution

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "stats-distribution", Title: "Distributions", Package: "stats",
	Tables: [][]eval.Builtin{multinomialBuiltins, buildDistributionBuiltins(), multivariateBuiltins},
}
