package igraph

import (
	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var coercionBuiltins = []eval.Builtin{
	{
		Name: "as.igraph", Params: "x, ...", Generic: eval.S3, Fn: asIGraph,
		Help: "Returns the graph of an adjacency matrix, a generating class, a model or a network.\n\n" +
			`as(x, "igraph") does the same. A symmetric matrix gives an undirected graph.`,
		Example: `as.igraph(list(c("a", "b"), c("b", "c")))`,
	},
	{
		Name: "graph_from_graphnel", Aliases: []string{"igraph.from.graphNEL"},
		Params: "graphNEL, name = TRUE, weight = TRUE, unlist.attrs = TRUE", Unsupported: "unlist.attrs",
		Fn:   fromGraphNEL,
		Help: "Returns a graphNEL as an igraph.", Example: `graph_from_graphnel(ug(~a:b, result = "graphNEL"))`,
	},
	{
		Name: "as.matrix.igraph", Aliases: []string{"as.matrix.iModel"},
		Params: `x, matrix.type = c("adjacency", "edgelist"), ...`,
		Fn: func(c *eval.Call) value.Value {
			if c.Choice("matrix.type") == "edgelist" {
				return c.Invoke("as_edgelist", c.Arg("x"))
			}
			g := graphargs.ReadView(c, "x").Object()
			if g.IsGraphNEL {
				return graphargs.ToAdjacencyMatrix(g, graphargs.GetNumericAttribute(g, "weight"))
			}
			return graphargs.NewConverter("x", graphargs.MatrixForm)(c)
		},
		Help:    "Returns the adjacency matrix or the edge list of a graph, or of a model's graph.",
		Example: `as(ug(~a:b + b:c), "matrix")`,
	},
	{
		Name: "is_igraph", Aliases: []string{"is.igraph"}, Params: "graph",
		Fn:   func(c *eval.Call) value.Value { return value.Lgl(convert.IsGraph(c.Arg("graph"))) },
		Help: "Tests whether a value is a graph object.", Example: `is_igraph(ug(~a:b))`,
	},
}

func asIGraph(c *eval.Call) value.Value {
	switch x := c.Arg("x"); {
	case convert.IsGraph(x):
		return graphargs.ConvertView(graphargs.GetView(c, x), graphargs.ObjectForm)
	case value.IsMatrix(x):
		return graphargs.ToLabelledIGraph(convert.AsGraph(x)).ToValue()
	case args.IsGeneratingClass(x):
		return graphargs.FromGenerators(graphargs.ReadGenerators(x)).ToValue()
	}
	panic(c.NewArgumentError("x", "a graph, an adjacency matrix, a generating class or a model"))
}

func fromGraphNEL(c *eval.Call) value.Value {
	converted := graphargs.ConvertView(graphargs.ReadView(c, "graphNEL"), graphargs.ObjectForm)
	if c.Bool("name") && c.Bool("weight") {
		return converted
	}
	g := convert.AsIGraph(converted)
	if !c.Bool("name") {
		g.VertexAttrs.Set("name", value.Null)
	}
	if !c.Bool("weight") {
		g.EdgeAttrs.Set("weight", value.Null)
	}
	return g.ToValue()
}
