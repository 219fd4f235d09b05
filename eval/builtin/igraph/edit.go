package igraph

import (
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
		Name: "add_edges", Aliases: []string{"add.edges"}, Params: "graph, edges, ..., attr = list()",
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraphCopy(c, "graph")
			from, to := graphargs.SplitEndpoints(graphargs.ReadView(c, "graph").FindVertices(c.Arg("edges")))
			graphargs.AddEdges(g, from, to, append(c.Dots(), value.Fields(c.List("attr"))...))
			return g.ToValue()
		},
		Help:    "Adds edges, specified as consecutive pairs of endpoints. Other arguments are their attributes.",
		Example: `add_edges(make_ring(4), c(1, 3), color = "red")`,
	},
	{
		Name: "add_vertices", Aliases: []string{"add.vertices"}, Params: "graph, nv, ..., attr = list()",
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraphCopy(c, "graph")
			graphargs.AddVertices(g, c.IntegerCount("nv"), append(c.Dots(), value.Fields(c.List("attr"))...))
			return g.ToValue()
		},
		Help:    "Adds a number of vertices. Other arguments are their attributes.",
		Example: `add_vertices(ug(~a:b), 1, name = "c")`,
	},
	{
		Name: "delete_edges", Aliases: []string{"delete.edges"}, Params: "graph, edges",
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraphCopy(c, "graph")
			graphargs.DeleteEdges(g, graphargs.ReadView(c, "graph").FindEdges(c.Arg("edges")))
			return g.ToValue()
		},
		Help: `Removes edges, given by number or as "a|b".`, Example: `delete_edges(ug(~a:b:c), "a|b")`,
	},
	{
		Name: "delete_vertices", Aliases: []string{"delete.vertices"}, Params: "graph, v",
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraphCopy(c, "graph")
			deleteVertices(g, graphargs.ReadView(c, "graph").FindVertices(c.Arg("v")))
			return g.ToValue()
		},
		Help: "Removes vertices and their edges.", Example: `delete_vertices(ug(~a:b:c), "a")`,
	},
	{
		Name: "induced_subgraph", Aliases: []string{"induced.subgraph"},
		Params: `graph, vids, impl = c("auto", "copy_and_delete", "create_from_scratch")`, Unsupported: "impl",
		Fn:      extractSubgraph,
		Help:    "Returns the subgraph on some vertices, with every edge between them.",
		Example: `induced_subgraph(make_ring(5), 1:3)`,
	},
	{
		Name: "subgraph", Params: "graph, vids", Generic: eval.S3, Fn: extractSubgraph,
		Help:    "Returns the subgraph of a graph or network on some nodes.",
		Example: `subgraph(ug(~a:b + b:c), c("a", "b"))`,
	},
	{
		Name: "subgraph_from_edges", Exported: true, Aliases: []string{"subgraph.edges"},
		Params: "graph, eids, delete.vertices = TRUE", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraphCopy(c, "graph")
			graphargs.RetainEdges(
				g, graphs.NewSet(len(g.From), graphargs.ReadView(c, "graph").FindEdges(c.Arg("eids"))...).Members())
			if c.Bool("delete.vertices") {
				retainVertices(g, graphs.NewSet(g.VertexCount, slices.Concat(g.From, g.To)...))
			}
			return g.ToValue()
		},
		Help: "Returns the subgraph with only some of the edges.", Example: `subgraph_from_edges(make_ring(5), 1:2)`,
	},
	{
		Name: "permute", Aliases: []string{"permute.vertices"}, Params: "graph, permutation",
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraphCopy(c, "graph")
			newIndexes := convert.ResolveSubscript(c.Vector("permutation"), g.VertexCount, "vertex", "the graph")
			if len(newIndexes) != g.VertexCount || len(indices.Distinct(newIndexes)) != g.VertexCount {
				panic(c.NewArgumentError("permutation", "a new number for each vertex"))
			}
			renumberVertices(g, newIndexes, value.Order(value.SortKey{Values: value.Ints(newIndexes...)}))
			return g.ToValue()
		},
		Help:    "Renumbers the vertices: vertex i becomes permutation[i].",
		Example: `permute(ug(~a:b + b:c), c(3, 1, 2))`,
	},
}

func filterEdges(g *convert.IGraph, predicate func(e int) bool) []int {
	return indices.Where(len(g.From), predicate)
}

func deleteVertices(g *convert.IGraph, vertices []int) {
	retainVertices(g, graphs.FullSet(g.VertexCount).Difference(graphs.NewSet(g.VertexCount, vertices...)))
}

func retainVertices(g *convert.IGraph, retained graphs.Set) {
	graphargs.RetainEdges(g, filterEdges(g, func(e int) bool {
		return retained.Has(g.From[e]) && retained.Has(g.To[e])
	}))
	newIndexes := make([]int, g.VertexCount)
	for i, v := range retained.Members() {
		newIndexes[v] = i
	}
	renumberVertices(g, newIndexes, retained.Members())
}

// renumberVertices gives each vertex v of g the index newIndexes[v]. Vertex i of the result has the attributes of
// vertex oldIndexes[i].
func renumberVertices(g *convert.IGraph, newIndexes, oldIndexes []int) {
	g.From, g.To = indices.Pick(newIndexes, g.From), indices.Pick(newIndexes, g.To)
	g.VertexCount, g.VertexAttrs = len(oldIndexes), g.VertexAttrs.Take(oldIndexes)
}

func listSubgraphs(w *graphargs.View, c *eval.Call, sets [][]int) value.Value {
	return graphargs.MapToList(c, sets, func(set []int) value.Value { return w.ExtractSubgraph(set).ToValue() })
}

func extractSubgraph(c *eval.Call) value.Value {
	w := graphargs.ReadView(c, "graph")
	return w.ExtractSubgraph(w.FindVertices(c.Arg("vids"))).ToValue()
}
