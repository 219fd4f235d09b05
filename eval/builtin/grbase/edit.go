package grbase

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

var editBuiltins = []eval.Builtin{
	{
		Name: "subGraph", Params: "set, object", Fn: func(c *eval.Call) value.Value {
			return graphargs.ExtractSubgraphInForm(c, "object",
				graphargs.ReadViewNodes(c, "set", graphargs.ReadView(c, "object")))
		},
		Help:    "Returns the subgraph on a set of nodes, with every edge between them.",
		Example: `subGraph(c("b", "c"), ug(~a:b + b:c))`,
	},
	{
		Name: "addEdge", Params: "v1, v2, object, weights = NULL", Fn: addEdgesByName,
		Help:    "Adds an edge from each node of v1 to the corresponding node of v2, unless the edge exists.",
		Example: `addEdge("a", "c", ug(~a:b + b:c))`,
	},
	{
		Name: "removeEdge", Params: "v1, v2, object", Fn: func(c *eval.Call) value.Value {
			view, g := graphargs.ReadView(c, "object"), graphargs.ReadGraphCopy(c, "object")
			from, to := readEndpoints(c, view)
			graphargs.DeleteEdges(g, view.FindEdgesBetween(from, to, graphs.Out))
			return graphargs.ConvertObject(g, graphargs.DetectForm(view.Source))
		},
		Help:    "Removes the edge from each node of v1 to the matching one of v2.",
		Example: `removeEdge("a", "b", ug(~a:b:c))`,
	},
}

// readEndpoints returns the nodes of the arguments v1 and v2, pairwise. A single node is recycled to the
// length of the other argument.
func readEndpoints(c *eval.Call, view *graphargs.View) (from, to []int) {
	from = graphargs.ResolveNodes(view.Nodes(), c.Vector("v1"))
	to = graphargs.ResolveNodes(view.Nodes(), c.Vector("v2"))
	switch {
	case len(from) == 1:
		from = slices.Repeat(from, len(to))
	case len(to) == 1:
		to = slices.Repeat(to, len(from))
	case len(from) != len(to):
		panic(value.Errorf("'v1' and 'v2' must have the same length, not %d and %d", len(from), len(to)))
	}
	return from, to
}

func addEdgesByName(c *eval.Call) value.Value {
	view, g := graphargs.ReadView(c, "object"), graphargs.ReadGraphCopy(c, "object")
	from, to := readEndpoints(c, view)
	var newEdges []int
	for i, isDuplicate := range graphargs.MarkDuplicateEdges(&convert.IGraph{
		VertexCount: g.VertexCount, Directed: g.Directed, From: from, To: to,
	}) {
		if from[i] == to[i] {
			panic(value.Errorf("'%s' cannot have an edge to itself", view.Names()[from[i]]))
		}
		if !isDuplicate && view.Network().FindEdge(from[i], to[i], graphs.Out) < 0 {
			newEdges = append(newEdges, i)
		}
	}
	var attrs []value.Arg
	weights := c.Floats("weights")
	if c.HasNonNull("weights") &&
		(len(weights) != 1 && len(weights) != len(from) || slices.ContainsFunc(weights, math.IsNaN)) {
		panic(c.NewArgumentError("weights", "one number, or one for each edge"))
	}
	if len(weights) > 0 && len(newEdges) > 0 {
		attrs = []value.Arg{value.Named("weight", value.Of(weights).Recycle(len(from)).Take(newEdges))}
	}
	graphargs.AddEdges(g, indices.Pick(from, newEdges), indices.Pick(to, newEdges), attrs)
	return graphargs.ConvertObject(g, graphargs.DetectForm(view.Source))
}
