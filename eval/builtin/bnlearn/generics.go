package bnlearn

import (
	"chordal/eval"
	"chordal/eval/value"
)

// genericBuiltins are the generics that bnlearn shares with gRbase, igraph and graph. Generics of one name share
// their methods, so for an object that is not a network each of these uses the other package's default method.
var genericBuiltins = []eval.Builtin{
	{
		Name: "parents", Params: "x, node", Generic: eval.S3,
		Help:    "Returns the parents of a node of a network. Other graphs are handled as in gRbase.",
		Example: exampleDAG + `bnlearn::parents(net, "D")`,
	},
	{
		Name: "children", Params: "x, node", Generic: eval.S3,
		Help:    "Returns the children of a node of a network. Other graphs are handled as in gRbase.",
		Example: exampleDAG + `bnlearn::children(net, "A")`,
	},
	{
		Name: "ancestors", Params: "x, node", Generic: eval.S3,
		Help:    "Returns the ancestors of a node of a network. Other graphs are handled as in gRbase.",
		Example: exampleDAG + `bnlearn::ancestors(net, "E")`,
	},
	{
		Name: "nodes", Params: "object, ...", Generic: eval.S3,
		Help: "Returns the node names of a network or graph.", Example: exampleDAG + `bnlearn::nodes(net)`,
	},
	{
		Name: "nodes<-", Params: "object, value", Generic: eval.S3,
		Fn:   func(c *eval.Call) value.Value { return c.Invoke("graph::nodes<-", c.Arg("object"), c.Arg("value")) },
		Help: "Renames the nodes of a network or graph.", Example: exampleDAG + `nodes(net) <- letters[1:6]`,
	},
	{
		Name: "degree", Params: "object, Nodes, ...", Generic: eval.S3,
		Help:    "Counts the arcs incident to a node of a network. Other graphs are handled as in igraph.",
		Example: exampleDAG + `bnlearn::degree(net, "A")`,
	},
	{
		Name: "subgraph", Params: "x, nodes", Generic: eval.S3,
		Help:    "Returns the subgraph of a network or graph that nodes induces.",
		Example: exampleDAG + `bnlearn::subgraph(net, c("A", "B"))`,
	},
	{
		Name: "as.igraph", Params: "x, ...", Generic: eval.S3,
		Help:    "Converts a network, or any other kind of graph, to an igraph.",
		Example: exampleDAG + `bnlearn::as.igraph(net)`,
	},
}
