package chordal

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var amisBuiltins = []eval.Builtin{
	{
		Name: "amis", Params: "g", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadUndirectedGraph(c, "g")
			return graphargs.ToNodeNameSets(c, g, value.Must(g.MaximalIndependentSets(c.Context())))
		},
		Help: "Lists all the maximal independent sets of an undirected graph.\n\n" +
			"No edge joins two nodes of such a set, so in the graph's model they are mutually independent given all " +
			"the other variables. " +
			"The sets determine the graph: see ugFromAmis.",
		Example: `amis(ug(~a:b + b:c + c:d))`,
	},
	{
		Name: "ugFromAmis", Params: `sets, result = "igraph"`, Fn: func(c *eval.Call) value.Value {
			g := convert.GraphFromSets(graphargs.ReadGenerators(c.Arg("sets")))
			g = g.InduceSubgraph(value.Order(value.SortKey{Values: value.Of(g.Names)}))
			return graphargs.ConvertObject(graphargs.RunInterruptible(c, g, func() *convert.IGraph {
				return g.WithEdges(g.Complement()).ToIGraph()
			}), graphargs.ReadForm(c, "result"))
		},
		Help: "Creates the graph that joins two nodes unless one of the sets contains both. It is the inverse of " +
			"amis, with the nodes sorted.",
		Example: `ugFromAmis(list(c("a", "c"), c("a", "d"), c("b", "d")))`,
	},
}
