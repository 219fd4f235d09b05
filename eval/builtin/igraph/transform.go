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

var transformBuiltins = []eval.Builtin{
	{
		Name:   "simplify",
		Params: `graph, remove.multiple = TRUE, remove.loops = TRUE, edge.attr.comb = list(weight = "sum", "first")`,
		Fn: func(c *eval.Call) value.Value {
			w, g := graphargs.ReadView(c, "graph"), graphargs.ReadGraphCopy(c, "graph")
			if c.Bool("remove.loops") && w.HasLoop() {
				graphargs.RetainEdges(g, filterEdges(g, func(e int) bool { return g.From[e] != g.To[e] }))
			}
			if c.Bool("remove.multiple") && c.Has("edge.attr.comb") {
				combineParallelEdges(c, g)
				// the parallel edges may all have been loops
			} else if c.Bool("remove.multiple") && hasParallelEdges(w) &&
				slices.Contains(graphargs.MarkDuplicateEdges(g), true) {
				mergeParallelEdges(g)
			}
			return g.ToValue()
		},
		Help: "Removes loops and merges parallel edges, summing their weights.\n\n" +
			"edge.attr.comb specifies how to combine each attribute: sum, prod, min, max, mean, median, first, last, " +
			"concat, ignore or a function.",
		Example: `simplify(make_graph(c(1, 2, 1, 2, 2, 2)))`,
	},
	{
		Name: "as_undirected", Aliases: []string{"as.undirected"},
		Params: `graph, mode = c("collapse", "each", "mutual"), edge.attr.comb = list(weight = "sum", "first")`,
		Fn:     toUndirected,
		Variants: []eval.Variant{
			{Name: "graph::ugraph", Params: "graph"},
		},
		Help: "Returns the undirected graph with one edge for each adjacent pair, for each directed edge, or for " +
			"each mutual pair.",
		Example: `as_undirected(dag(~c:a:b))`,
	},
	{
		Name: "as_directed", Aliases: []string{"as.directed"},
		Params: `graph, mode = c("mutual", "arbitrary", "acyclic")`, Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraphCopy(c, "graph")
			if !g.Directed && c.ChoiceInAnyCase("mode") == "mutual" {
				graphargs.AddEdges(g, g.To, g.From, slices.Clone(g.EdgeAttrs))
			}
			g.Directed = true
			return g.ToValue()
		},
		Help: "Replaces each undirected edge with a mutual pair of directed edges, or with one from the " +
			"lower-numbered vertex.",
		Example: `as_directed(ug(~a:b))`,
	},
	{
		Name: "reverse_edges", Params: "graph, eids", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraphCopy(c, "graph")
			for _, e := range indices.Distinct(graphargs.ReadMembers(c, "eids", graphargs.ReadView(c, "graph"), true)) {
				g.From[e], g.To[e] = g.To[e], g.From[e]
			}
			return g.ToValue()
		},
		Variants: []eval.Variant{
			{Name: "t.igraph", Params: "x", Synonyms: "graph=x"},
			{Name: "graph::reverseEdgeDirections", Params: "g", Synonyms: "graph=g"},
		},
		Help: "Reverses some or all of the directed edges.", Example: `reverse_edges(dag(~b:a))`,
	},
	{
		Name: "complementer", Aliases: []string{"graph.complementer"}, Params: "graph, loops = FALSE",
		Fn: computeComplement,
		Variants: []eval.Variant{
			{Name: "graph::complement", Params: "x", Synonyms: "graph=x"},
		},
		Help: "Returns the complement of a graph.", Example: `complementer(ug(~a:b + b:c))`,
	},
	{
		Name: "mst", Aliases: []string{"minimum.spanning.tree"},
		Params: "graph, weights = NULL, algorithm = NULL, ...", Unsupported: "...", Fn: func(c *eval.Call) value.Value {
			w, g := graphargs.ReadView(c, "graph"), graphargs.ReadGraphCopy(c, "graph")
			weights := readWeights(c, w)
			if c.HasNonNull("algorithm") && c.OneOf("algorithm", "prim", "unweighted") == "unweighted" {
				weights = nil
			}
			graphargs.RetainEdges(g, w.Network().SpanningForest(weights))
			return g.ToValue()
		},
		Help:    "Returns a spanning tree, or forest, of minimum total weight.",
		Example: `mst(make_full_graph(3), weights = c(3, 1, 2))`,
	},
	{
		Name: "decompose.graph", Aliases: []string{"decompose"},
		Params: `graph, mode = c("weak", "strong"), max.comps = NA, min.vertices = 0`,
		Fn: func(c *eval.Call) value.Value {
			minSize := c.Int("min.vertices")
			components := slices.DeleteFunc(findComponents(c), func(component []int) bool {
				return len(component) < minSize
			})
			maxCount := c.Float("max.comps")
			if maxCount >= 0 && maxCount < float64(len(components)) {
				components = components[:int(maxCount)]
			}
			return listSubgraphs(graphargs.ReadView(c, "graph"), c, components)
		},
		Help:    "Lists the connected components as graphs: the first max.comps of those with at least min.vertices.",
		Example: `decompose(ug(~a:b + c:d))`,
	},
}

// mergeParallelEdges sorts the edges of g and merges parallel edges. Weights are summed, and other attributes are
// those of the first edge.
func mergeParallelEdges(g *convert.IGraph) {
	graphargs.SortEdges(g, g.From, g.To)
	isDuplicate, weights := graphargs.MarkDuplicateEdges(g), slices.Clone(graphargs.GetNumericAttribute(g, "weight"))
	for e := len(weights) - 1; e > 0; e-- {
		weights[e-1] += graphargs.Choose(isDuplicate[e], weights[e], 0)
	}
	if weights != nil {
		g.EdgeAttrs.Set("weight", value.Of(weights))
	}
	graphargs.RetainEdges(g, filterEdges(g, func(e int) bool { return !isDuplicate[e] }))
}

func toUndirected(c *eval.Call) value.Value {
	g, mode := graphargs.ReadGraphCopy(c, "graph"), c.ChoiceInAnyCase("mode")
	if !g.Directed {
		return g.ToValue()
	}
	if mode == "mutual" {
		if c.Has("edge.attr.comb") {
			panic(value.Errorf(`the argument 'edge.attr.comb' is not implemented for mode = "mutual"`))
		}
		mergeMutualEdges(g)
	}
	g.Directed = false
	g = convert.AsIGraph(g.ToValue())
	if mode == "collapse" && c.Has("edge.attr.comb") {
		combineParallelEdges(c, g)
	} else if mode == "collapse" {
		mergeParallelEdges(g)
	}
	if mode != "each" {
		graphargs.SortEdges(g, g.To, g.From)
	}
	return g.ToValue()
}

// mergeMutualEdges retains one directed edge of each mutual pair in g, with the sum of their weights. A loop is
// its own reverse.
func mergeMutualEdges(g *convert.IGraph) {
	reversed := &convert.IGraph{VertexCount: g.VertexCount, Directed: true, From: g.To, To: g.From}
	merged, positions := matchEdges([]*convert.IGraph{g, reversed}, g.VertexCount, [][]int{
		value.Range(g.VertexCount), value.Range(g.VertexCount),
	})
	reverseEdges := indices.Pick(indices.Inverse(positions[1], len(merged.From)), positions[0])
	weights := graphargs.GetNumericAttribute(g, "weight")
	if weights != nil {
		g.EdgeAttrs.Set("weight",
			value.Of(value.Zip(value.Range(len(weights)), reverseEdges, len(weights), func(e, reverseEdge int) float64 {
				if reverseEdge < 0 || reverseEdge == e {
					return weights[e]
				}
				return weights[e] + weights[reverseEdge]
			})))
	}
	graphargs.RetainEdges(g, filterEdges(g, func(e int) bool { return e <= reverseEdges[e] }))
}

func computeComplement(c *eval.Call) value.Value {
	w, g, withLoops := graphargs.ReadView(c, "graph"), graphargs.ReadGraphCopy(c, "graph"), c.Bool("loops")
	graphargs.CheckEdgeCount(estimatePairCount(g) - float64(len(g.From)))
	g.From, g.To, g.EdgeAttrs = nil, nil, nil
	for u := range g.VertexCount {
		c.CheckInterrupt()
		neighbours := graphs.NewSet(g.VertexCount, w.Network().Neighbours(u, graphs.Out)...)
		for v := g.VertexCount - 1; v >= graphargs.Choose(g.Directed, 0, u); v-- {
			if !neighbours.Has(v) && (u != v || withLoops) {
				appendEdge(g, u, v, false)
			}
		}
	}
	return g.ToValue()
}
