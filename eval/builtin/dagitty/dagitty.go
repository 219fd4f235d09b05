// Package dagitty provides causal graphs in dagitty's syntax: adjustment sets, instruments, testable implications and
// simulation.
package dagitty

import (
	"math"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "dagitty", Title: "dagitty: causal graphs", Package: "dagitty",
	Tables: [][]eval.Builtin{
		objectBuiltins, statusBuiltins, relativeBuiltins, separationBuiltins, adjustmentBuiltins, implicationBuiltins,
		transformationBuiltins, maskingBuiltins, plotBuiltins, simulationBuiltins, localTestBuiltins,
		localTestPlotBuiltins, generatorBuiltins, conversionBuiltins,
	},
}

const exampleGraph = "g <- dagitty(\"dag { x [exposure] y [outcome] x <- z -> y; x -> m -> y; i -> x }\")\n"

// toNamesOrList returns the names of nodes, or an empty list if there are none, as dagitty does.
func toNamesOrList(g *causalgraph.Graph, nodes []int) value.Value {
	if len(nodes) == 0 {
		return value.ListOf()
	}
	return toNames(g, nodes)
}

func toNames(g *causalgraph.Graph, nodes []int) value.Value {
	return value.Of(indices.Pick(g.Names(), nodes))
}

// readLimit returns the maximum number of results in the argument name, which may be infinite.
func readLimit(c *eval.Call, name string) int { return int(min(c.NonNegative(name), math.MaxInt32)) }
