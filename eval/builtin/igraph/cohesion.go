package igraph

import (
	"math"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
)

var cohesionBuiltins = []eval.Builtin{
	{
		Name: "coreness", Aliases: []string{"graph.coreness"}, Params: "graph, " + modeDefaultAll,
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return w.AddVertexNames(graphargs.ToDoubles(w.Network().Coreness(readMode(c)), 0),
				value.Range(w.Object().VertexCount))
		},
		Help: "Returns, for each vertex, the largest k such that it is in a subgraph whose degrees are all at " +
			"least k.",
		Example: `coreness(ug(~a:b:c + c:d))`,
	},
	{
		Name: "bridges", Params: "graph", Fn: newGraphQuery(func(w *graphargs.View) value.Value {
			_, bridges := w.Network().ArticulationPointsAndBridges()
			return w.ToEdgeSequence(bridges)
		}),
		Help: "Returns the edges whose removal would split a component.", Example: `bridges(ug(~a:b:c + c:d))`,
	},
	{
		Name: "vertex_connectivity", Aliases: []string{"vertex.connectivity"},
		Params: "graph, source = NULL, target = NULL, checks = TRUE", Inert: "checks", Unsupported: "source target",
		Fn: func(c *eval.Call) value.Value {
			return asDouble(value.Must(graphargs.ReadView(c, "graph").Network().Connectivity(c.Context())))
		},
		Help: "Returns the minimum number of vertices whose removal leaves a graph that is not strongly connected or " +
			"has a single vertex.",
		Example: `vertex_connectivity(make_ring(5))`,
	},
	{
		Name: "triangles", Params: "graph", Fn: func(c *eval.Call) value.Value {
			w, vertices := graphargs.ReadView(c, "graph"), []int(nil)
			value.Check(w.Network().ForEachTriangle(c.Context(), func(u, v, x int) {
				vertices = append(vertices, u, v, x)
				graphargs.CheckResultCount(len(vertices) / 3)
			}))
			return w.ToVertexSequence(vertices)
		},
		Help: "Lists the vertices of every triangle, as consecutive triples.", Example: `triangles(ug(~a:b:c + c:d))`,
	},
	{
		Name: "isomorphic", Aliases: []string{"is_isomorphic_to", "graph.isomorphic"},
		Params: `graph1, graph2, method = c("auto", "direct", "vf2", "bliss"), ...`, Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			firstGraph, secondGraph := graphargs.ReadView(c, "graph1"), graphargs.ReadView(c, "graph2")
			hasColors := func(w *graphargs.View) bool {
				return w.Object().VertexAttrs.Get("color") != value.Null ||
					w.Object().EdgeAttrs.Get("color") != value.Null
			}
			method := c.ChoiceInAnyCase("method")
			if (method == "vf2" || method == "bliss") && (hasColors(firstGraph) || hasColors(secondGraph)) {
				panic(value.Errorf(`method = "%s" compares the attribute color, which is not implemented`, method))
			}
			return value.Lgl(value.Must(firstGraph.Network().IsIsomorphic(c.Context(), secondGraph.Network())))
		},
		Help:    "Tests whether two graphs are isomorphic: equal up to a renumbering of the vertices.",
		Example: `isomorphic(make_ring(4), ug(~a:b + b:c + c:d + d:a))`,
	},
	{
		Name: "girth", Params: "graph, circle = TRUE", Fn: func(c *eval.Call) value.Value {
			cycle := value.Must(graphargs.ReadView(c, "graph").Network().FindShortestCycle(c.Context()))
			return value.NewList(
				value.Named("girth", value.Num(graphargs.Choose(cycle == nil, math.Inf(1), float64(len(cycle))))),
				value.Named(
					"circle", graphargs.Choose[value.Value](c.Bool("circle"),
						graphargs.ReadView(c, "graph").ToVertexSequence(cycle), value.Null)))
		},
		Help: "Returns the length of a shortest cycle of three or more vertices, ignoring directions, and that " +
			"cycle.",
		Example: `girth(make_graph("Petersen"))$girth`,
	},
}

// readMode returns the argument mode: the direction in which to follow directed edges.
func readMode(c *eval.Call) graphs.Mode { return readModeParam(c, "mode") }

func readModeParam(c *eval.Call, param string) graphs.Mode {
	switch c.ChoiceInAnyCase(param) {
	case "out":
		return graphs.Out
	case "in":
		return graphs.In
	}
	return graphs.All
}
