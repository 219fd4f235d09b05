package igraph

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

const componentParams = `graph, mode = c("weak", "strong")`

var connectivityBuiltins = []eval.Builtin{
	{
		Name: "components", Aliases: []string{"clusters"}, Params: componentParams, Fn: func(c *eval.Call) value.Value {
			w, components := graphargs.ReadView(c, "graph"), findComponents(c)
			return value.NewList(
				value.Named(
					"membership",
					w.AddVertexNames(
						graphargs.ToDoubles(graphargs.ComputeMembership(components, w.Object().VertexCount), 1),
						value.Range(w.Object().VertexCount))),
				value.Named("csize", graphargs.ToDoubles(value.Map(components, func(component []int) int {
					return len(component)
				}), 0)),
				value.Named("no", asDouble(len(components))),
			)
		},
		Help: "Finds the connected components: the component of each vertex, their sizes and their count. In a " +
			"strong component, directed paths join every two vertices in both directions.",
		Example: `components(ug(~a:b + c))`,
	},
	{
		Name: "count_components", Aliases: []string{"no.clusters"}, Params: componentParams,
		Fn:   func(c *eval.Call) value.Value { return asDouble(len(findComponents(c))) },
		Help: "Counts the connected components.", Example: `count_components(ug(~a:b + c))`,
	},
	{
		Name: "is_connected", Aliases: []string{"is.connected"}, Params: componentParams,
		Fn: func(c *eval.Call) value.Value {
			return value.Lgl(graphargs.ReadView(c, "graph").Memoize("connected "+c.ChoiceInAnyCase("mode"),
				func() bool {
					return len(findComponents(c)) == 1
				}))
		},
		Variants: []eval.Variant{
			{Name: "graph::isConnected", Params: "object, ...", Unsupported: "...", Synonyms: "graph=object"},
		},
		Help: "Tests whether a path joins every two vertices.", Example: `is_connected(ug(~a:b + c))`,
	},
	{
		Name: "subcomponent", Params: "graph, v, " + modeDefaultAll, Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return w.ToVertexSequence(w.Network().Search(graphargs.ReadVertex(c, "v", w), readMode(c), nil).Order)
		},
		Help:    "Returns the vertices that can be reached from one, nearest first.",
		Example: `subcomponent(dag(~c:b + b:a), "b", mode = "in")`,
	},
	{
		Name: "is_tree", Aliases: []string{"is_forest"},
		Params: `graph, mode = c("out", "in", "all", "total"), details = FALSE`, Unsupported: "details",
		Fn: func(c *eval.Call) value.Value {
			w, mode := graphargs.ReadView(c, "graph"), readMode(c)
			if w.Object().VertexCount < len(w.Object().From) {
				return value.Lgl(false)
			}
			g, components := w.Object(), len(w.Network().Components())
			targets := graphargs.Choose(mode == graphs.Out, g.To, g.From)
			hasUniqueParents := !g.Directed || mode == graphs.All || len(indices.Distinct(targets)) == len(targets)
			return value.Lgl(hasUniqueParents && len(g.From) == g.VertexCount-components &&
				(components == 1 || c.Name() == "is_forest"))
		},
		Help: "Tests whether a graph has no cycle and, for is_tree, is connected. Directed edges must be oriented as " +
			"mode specifies.",
		Example: `is_tree(make_tree(5))`,
	},
	{
		Name: "is_dag", Params: "graph", Synonyms: "object=graph",
		Fn:   func(c *eval.Call) value.Value { return c.Invoke("gRbase::is_dag", c.Arg("graph")) },
		Help: "Tests whether a graph is directed and has no directed cycle.", Example: `igraph::is_dag(make_tree(5))`,
	},
	{
		Name: "articulation_points", Aliases: []string{"articulation.points"}, Params: "graph",
		Fn: newGraphQuery(func(w *graphargs.View) value.Value {
			articulationPoints, _ := w.Network().ArticulationPointsAndBridges()
			return w.ToVertexSequence(articulationPoints)
		}),
		Help:    "Returns the vertices whose removal alone disconnects others.",
		Example: `articulation_points(ug(~a:b:c + c:d))`,
	},
	{
		Name: "is_separator", Aliases: []string{"is.separator"}, Params: "graph, candidate",
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return value.Lgl(isSeparator(w, graphargs.ReadVertices(c, "candidate", w)))
		},
		Help:    "Tests whether removing some vertices disconnects others.",
		Example: `is_separator(make_ring(4), c(1, 3))`,
	},
	{
		Name: "is_min_separator", Aliases: []string{"is.minimal.separator"}, Params: "graph, candidate",
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			candidate := graphargs.ReadVertices(c, "candidate", w)
			isRedundant := func(v int) bool { c.CheckInterrupt(); return isSeparator(w, indices.Without(candidate, v)) }
			return value.Lgl(isSeparator(w, candidate) && !slices.ContainsFunc(candidate, isRedundant))
		},
		Help: "Tests whether candidate is a minimal separator.", Example: `is_min_separator(make_ring(5), 1:3)`,
	},
	{
		Name: "min_st_separators", Aliases: []string{"minimal.st.separators"}, Params: "graph",
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ReadView(c, "graph").ToVertexSequences(c,
				value.Must(readSkeleton(c).MinimalSeparators(c.Context())))
		},
		Help:    "Lists the sets that are a minimal separator of some pair of vertices.",
		Example: `min_st_separators(make_ring(4))`,
	},
	{
		Name: "min_separators", Aliases: []string{"minimum.size.separators"}, Params: "graph",
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ReadView(c, "graph").ToVertexSequences(c, findMinimumSeparators(c))
		},
		Help:    "Lists the smallest sets whose removal disconnects a connected graph, or leaves one vertex.",
		Example: `min_separators(ug(~a:b:c + b:c:d + d:e))`,
	},
}

func isSeparator(w *graphargs.View, vertices []int) bool {
	return w.Network().IsSeparator(graphs.NewSet(w.Object().VertexCount, vertices...))
}

func findComponents(c *eval.Call) [][]int {
	w := graphargs.ReadView(c, "graph")
	if c.ChoiceInAnyCase("mode") == "strong" && w.Object().Directed {
		return w.Network().StrongComponents()
	}
	return w.Network().Components()
}

// findMinimumSeparators returns the separators of minimum size. For a complete graph they are, as in igraph, the
// sets of all vertices but one.
func findMinimumSeparators(c *eval.Call) [][]int {
	network := graphargs.ReadView(c, "graph").Network()
	if len(network.Components()) != 1 {
		return nil
	}
	articulationPoints, _ := network.ArticulationPointsAndBridges()
	if articulationPoints != nil {
		return slices.Collect(slices.Chunk(articulationPoints, 1))
	}
	g := readSkeleton(c)
	vertices := value.Range(g.Len())
	if g.Len() > 1 && g.IsComplete(g.Nodes()) {
		return value.Map(vertices, func(v int) []int { return indices.Without(vertices, v) })
	}
	separators, minSize := value.Must(g.MinimalSeparators(c.Context())), g.Len()
	for _, separator := range separators {
		minSize = min(minSize, len(separator))
	}
	return slices.DeleteFunc(separators, func(separator []int) bool { return len(separator) > minSize })
}
