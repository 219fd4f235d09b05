package graph

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
)

// maskingBuiltins are the names that graph and RBGL share with gRbase, igraph or base R. Each has the formals of its
// own package, and accepts the masked function's parameter names as synonyms.
var maskingBuiltins = []eval.Builtin{
	{
		Name: "nodes", Params: "object, ...", Fn: newForwarder("gRbase::nodes", "object"),
		Help: "Returns the names of the nodes.", Example: `graph::nodes(ug(~a:b + b:c))`,
	},
	{
		Name: "edges", Params: "object, which, ...", Fn: newForwarder("gRbase::edges", "object", "which"),
		Help:    "Lists, for each node or each of which, the nodes that it has an edge to.",
		Example: `graph::edges(ug(~a:b + b:c), "b")`,
	},
	{
		Name: "adj", Params: "object, index", Synonyms: "set=index", Fn: func(c *eval.Call) value.Value {
			g, nodes := graphargs.ReadNeighbourhood(c, "object", "index")
			return graphargs.MapNodes(g, nodes, func(v int) value.Value {
				return graphargs.ToNodeNames(g, g.AdjacentNodes(v).Difference(g.Parents(v)))
			})
		},
		Help: "Lists, for each node of index, the nodes that it has an edge to. Unlike gRbase's adj, it omits " +
			"parents.",
		Example: `graph::adj(dag(~b:a + c:b), "b")`,
	},
	{
		Name: "connComp", Params: "object", Fn: newForwarder("gRbase::connComp", "object"),
		Help: "Lists the connected components, ignoring directions.", Example: `graph::connComp(ug(~a:b + c))`,
	},
	{
		Name: "subGraph", Params: "snodes, graph", Synonyms: "set=snodes object=graph",
		Fn:   newForwarder("gRbase::subGraph", "snodes", "graph"),
		Help: "Returns the subgraph induced by snodes.", Example: `graph::subGraph(c("b", "c"), ug(~a:b + b:c))`,
	},
	{
		Name: "addEdge", Params: "from, to, graph, weights", Synonyms: "v1=from v2=to object=graph",
		Fn:      newForwarder("gRbase::addEdge", "from", "to", "graph", "weights"),
		Help:    "Adds an edge from each node of from to the matching one of to, unless it exists.",
		Example: `graph::addEdge("a", "c", ug(~a:b + b:c))`,
	},
	{
		Name: "removeEdge", Params: "from, to, graph", Synonyms: "v1=from v2=to object=graph",
		Fn:      newForwarder("gRbase::removeEdge", "from", "to", "graph"),
		Help:    "Removes the edge from each node of from to the matching one of to.",
		Example: `graph::removeEdge("a", "b", ug(~a:b + b:c))`,
	},
	{
		Name: "union", Params: "x, y, ...", Fn: newForwarder("igraph::union", "x", "y"),
		Help:    "Returns the union of two graphs, or of two vectors.",
		Example: `graph::union(ug(~a:b + c), ug(~a + b:c))`,
	},
	{
		Name: "intersection", Params: "x, y, ...", Fn: newForwarder("igraph::intersection", "x", "y"),
		Help:    "Returns the graph of the edges that are in both x and y.",
		Example: `graph::intersection(ug(~a:b:c), ug(~a + b:c))`,
	},
	{
		Name: "degree", Params: "object, Nodes, ...", Synonyms: "graph=object",
		Fn: newForwarder("igraph::degree", "object", "Nodes"),
		Help: "Counts the edges at each node, or at each of Nodes. For a directed graphNEL it lists inDegree and " +
			"outDegree.",
		Example: `graph::degree(dag(~c:a:b, result = "graphNEL"))`,
	},
	{
		Name: "separates", Package: "RBGL", Params: "a, b, S1, g", Synonyms: "set=a set2=b set3=S1 object=g",
		Fn: newForwarder("gRbase::separates", "a", "b", "S1", "g"), Explain: newExplainForwarder("gRbase::separates"),
		Help:    "Tests whether every path from a to b passes through S1.",
		Example: `RBGL::separates("a", "c", "b", ug(~a:b + b:c))`,
	},
	{
		Name: "maxClique", Package: "RBGL", Params: "g, nodes = NULL, edgeMat = NULL", Unsupported: "nodes edgeMat",
		Synonyms: "object=g", Fn: newForwarder("gRbase::maxClique", "g"),
		Help:    "Returns the maximal cliques as the element maxCliques of a list.",
		Example: `RBGL::maxClique(ug(~a:b:c + c:d))`,
	},
	{
		Name: "is.triangulated", Package: "RBGL", Params: "g", Synonyms: "object=g",
		Fn: newForwarder("gRbase::is.triangulated", "g"), Explain: newExplainForwarder("gRbase::is.triangulated"),
		Help:    "Tests whether a graph is undirected and every cycle of four or more nodes has a chord.",
		Example: `RBGL::is.triangulated(ug(~a:b:c + c:d))`,
	},
	{
		Name: "transitivity", Package: "RBGL", Params: "g, ...", Synonyms: "graph=g",
		Fn:      newForwarder("igraph::transitivity", "g"),
		Help:    "Returns the fraction of the paths of two edges whose endpoints are adjacent.",
		Example: `RBGL::transitivity(ug(~a:b:c + c:d))`,
	},
}

// newForwarder returns a built-in that calls target with the arguments named in params, by position, and then those
// in `...`. Missing arguments at the end of params are omitted.
func newForwarder(target string, params ...string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		count := len(params)
		for count > 1 && !c.Has(params[count-1]) {
			count--
		}
		return c.InvokeWith(target, append(value.PositionalArgs(value.Map(params[:count], c.Arg)...), c.Dots()...)...)
	}
}

// newExplainForwarder returns the Explain function of target, which reads the arguments through the synonyms.
func newExplainForwarder(target string) func(*eval.Call, *eval.Explanation) {
	return func(c *eval.Call, e *eval.Explanation) { c.MustFindBuiltin(target).(*eval.Primitive).Explain(c, e) }
}
