package grim

import (
	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/selection"
)

const edgeTypeParam = `type = c("unrestricted", "decomposable")`

var edgeBuiltins = []eval.Builtin{{
	Name: "getEdges", Params: "object, " + edgeTypeParam + ", ingraph = TRUE, discrete = NULL, ...", Unsupported: "...",
	Fn: func(c *eval.Call) value.Value { return getEdges(c, c.Bool("ingraph")) },
	Help: "Lists the edges that a model or graph has, or with ingraph = FALSE the missing ones, as a matrix with a " +
		"row for each.\n\n" +
		"type = \"decomposable\" keeps only those whose deletion or addition gives a chordal graph. For a graph of " +
		"mixed variables, discrete names the factors.",
	Example: imodel.HairExample + "getEdges(m)",
}, {
	Name: "getInEdges", Params: "object, " + edgeTypeParam + ", discrete = NULL, ...", Unsupported: "...",
	Fn:      func(c *eval.Call) value.Value { return getEdges(c, true) },
	Help:    "Lists the edges that could be deleted from a model or graph; see getEdges.",
	Example: imodel.HairExample + "getInEdges(m)",
}, {
	Name: "getOutEdges", Params: "object, " + edgeTypeParam + ", discrete = NULL, ...", Unsupported: "...",
	Fn:      func(c *eval.Call) value.Value { return getEdges(c, false) },
	Help:    "Lists the edges that could be added to a model or graph; see getEdges.",
	Example: imodel.HairExample + `getOutEdges(m, "decomposable")`,
}}

func getEdges(c *eval.Call, isInGraph bool) value.Value {
	object, discrete := c.Arg("object"), c.Strings("discrete")
	if value.Inherits(object, "iModel") {
		data := readModelArg(c, "object").Data
		if mixedFamily, ok := data.Family().(selection.Mixed); ok && len(discrete) == 0 {
			discrete = indices.Pick(data.VariableNames(), mixedFamily.Discrete())
		}
	}
	g := buildDependenceGraph(object)
	if !g.IsUndirected() {
		panic(value.Errorf("'object' must be an undirected graph"))
	}
	edges := selection.ListEdges(g.Graph, isInGraph)
	if c.Choice("type") == "decomposable" {
		edges = selection.ListDecomposableEdges(g.Graph, isInGraph, g.Find(discrete...))
	}
	endpoints := make([]string, 2*len(edges))
	for i, e := range edges {
		endpoints[i], endpoints[len(edges)+i] = g.Names[e.U], g.Names[e.V]
	}
	return value.WithDim(value.Of(endpoints), len(edges), 2)
}

// buildDependenceGraph returns the graph of a model, formula or graph. The nodes of the first two are in
// order of first appearance.
func buildDependenceGraph(object value.Value) *convert.Graph {
	if value.Inherits(object, "iModel") || formula.Is(object) {
		return convert.GraphFromSets(args.ReadNameSets(object))
	}
	return convert.AsGraph(object)
}
