package igraph

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

var cliqueBuiltins = []eval.Builtin{
	{
		Name: "max_cliques", Aliases: []string{"maximal.cliques"},
		Params:      "graph, min = NULL, max = NULL, subset = NULL, file = NULL, ..., callback = NULL",
		Unsupported: "subset file ... callback", Fn: func(c *eval.Call) value.Value {
			minSize, maxSize := readSizeRange(c)
			cliques := value.Must(graphargs.ReadCliqueFinder(c, "graph").MaximalCliques(c.Context()))
			return graphargs.ReadView(c, "graph").ToVertexSequences(c, slices.DeleteFunc(cliques, func(s []int) bool {
				return len(s) < minSize || len(s) > maxSize
			}))
		},
		Help:    "Lists the maximal complete sets of vertices, with sizes from min to max.",
		Example: `max_cliques(ug(~a:b:c + c:d))`,
	},
	{
		Name: "count_max_cliques", Aliases: []string{"maximal.cliques.count"},
		Params: "graph, min = NULL, max = NULL, subset = NULL", Unsupported: "subset",
		Fn: func(c *eval.Call) value.Value {
			minSize, maxSize := readSizeRange(c)
			total := 0
			for size, count := range value.Must(graphargs.ReadCliqueFinder(c, "graph").CountCliques(c.Context())) {
				total += graphargs.Choose(minSize <= size && size <= maxSize, count, 0)
			}
			return asDouble(total)
		},
		Help: "Counts the maximal complete sets without listing them.", Example: `count_max_cliques(make_ring(6))`,
	},
	{
		Name: "cliques", Params: "graph, min = NULL, max = NULL, ..., callback = NULL", Unsupported: "... callback",
		Fn:   newCompleteSetLister(readSkeleton),
		Help: "Lists all the complete sets of vertices, maximal or not.", Example: `cliques(ug(~a:b:c + c:d), min = 3)`,
	},
	{
		Name: "largest_cliques", Aliases: []string{"largest.cliques"}, Params: "graph",
		Fn:   newLargestSetLister(readCliqueFinder),
		Help: "Lists the complete sets of maximum size.", Example: `largest_cliques(ug(~a:b:c + c:d))`,
	},
	{
		Name: "clique_num", Aliases: []string{"clique.number"}, Params: "graph",
		Fn:   newLargestSizeGetter(readCliqueFinder),
		Help: "Returns the size of the largest complete set.", Example: `clique_num(ug(~a:b:c + c:d))`,
	},
	{
		Name: "max_ivs", Aliases: []string{"maximal_ivs", "maximal.independent.vertex.sets"}, Params: "graph",
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ReadView(c, "graph").ToVertexSequences(c,
				value.Must(graphargs.ReadGraph(c, "graph").MaximalIndependentSets(c.Context())))
		},
		Help: "Lists the maximal sets of vertices of which no two are adjacent.", Example: `max_ivs(make_ring(5))`,
	},
	{
		Name: "ivs", Aliases: []string{"independent.vertex.sets"}, Params: "graph, min = NULL, max = NULL",
		Fn:   newCompleteSetLister(readComplement),
		Help: "Lists all the sets of vertices of which no two are adjacent.", Example: `ivs(make_ring(4), min = 2)`,
	},
	{
		Name: "largest_ivs", Aliases: []string{"largest.independent.vertex.sets"}, Params: "graph",
		Fn:   newLargestSetLister(readIndependentSetFinder),
		Help: "Lists the independent sets of maximum size.", Example: `largest_ivs(make_ring(4))`,
	},
	{
		Name: "ivs_size", Aliases: []string{"independence_number", "independence.number"}, Params: "graph",
		Fn:   newLargestSizeGetter(readIndependentSetFinder),
		Help: "Returns the size of the largest independent set.", Example: `ivs_size(make_ring(5))`,
	},
	{
		Name: "is_clique", Params: "graph, candidate, directed = FALSE", Fn: newCandidatePredicate(true),
		Help:    "Tests whether the vertices in candidate are pairwise adjacent.",
		Example: `is_clique(ug(~a:b:c + c:d), c("a", "b"))`,
	},
	{
		Name: "is_ivs", Params: "graph, candidate", Fn: newCandidatePredicate(false),
		Help:    "Tests whether no two vertices in candidate are adjacent.",
		Example: `is_ivs(ug(~a:b:c + c:d), c("a", "d"))`,
	},
	{
		Name: "is_complete", Params: "graph",
		Fn: newGraphQuery(func(w *graphargs.View) value.Value {
			return value.Lgl(isRegular(w, w.Object().VertexCount-1, graphs.Out))
		}),
		Help:    "Tests whether all vertices are pairwise adjacent, in both directions if the graph is directed.",
		Example: `is_complete(make_full_graph(3))`,
	},
	{
		Name: "is_chordal", Aliases: []string{"is.chordal"},
		Params: "graph, alpha = NULL, alpham1 = NULL, fillin = FALSE, newgraph = FALSE", Unsupported: "alpha alpham1",
		Fn: testChordality,
		Help: "Tests, as the element chordal, whether a graph is triangulated. On request it also returns the " +
			"fill-in edges and the triangulated graph.",
		Example: `is_chordal(make_ring(4), fillin = TRUE)`,
	},
	{
		Name: "max_cardinality", Aliases: []string{"maximum.cardinality.search"}, Params: "graph",
		Fn: func(c *eval.Call) value.Value {
			order := computeEliminationOrder(graphargs.ReadView(c, "graph").Network())
			ranks := indices.Inverse(order, len(order))
			return value.NewList(value.Named("alpha", graphargs.ToDoubles(ranks, 1)),
				value.Named("alpham1", graphargs.ReadView(c, "graph").ToVertexSequence(order)))
		},
		Help: "Ranks the vertices by maximum cardinality search, in reverse visiting order: alpha holds the ranks " +
			"and alpham1 the vertices.",
		Example: `max_cardinality(ug(~a:b + b:c))`,
	},
}

// The independent sets of a graph are the complete sets of its complement.
func readSkeleton(c *eval.Call) *graphs.Graph   { return graphargs.ReadSkeleton(c, "graph").Graph }
func readComplement(c *eval.Call) *graphs.Graph { return graphargs.ReadGraph(c, "graph").Complement() }

func readCliqueFinder(c *eval.Call) graphargs.CliqueFinder {
	return graphargs.ReadCliqueFinder(c, "graph")
}
func readIndependentSetFinder(c *eval.Call) graphargs.CliqueFinder { return readComplement(c) }

// readSizeRange returns the arguments min and max. NULL and 0 mean no limit.
func readSizeRange(c *eval.Call) (minSize, maxSize int) {
	maxSize = math.MaxInt
	if c.HasNonNull("min") {
		minSize = readSizeLimit(c, "min")
	}
	if c.HasNonNull("max") && c.Int("max") > 0 {
		maxSize = readSizeLimit(c, "max")
	}
	return minSize, maxSize
}

func readSizeLimit(c *eval.Call, name string) int {
	size := c.Float(name)
	if size != math.Trunc(size) {
		panic(c.NewArgumentError(name, "an integer"))
	}
	return c.Int(name)
}

func newCompleteSetLister(readGraph func(*eval.Call) *graphs.Graph) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		minSize, maxSize := readSizeRange(c)
		return graphargs.ReadView(c, "graph").ToVertexSequences(c,
			value.Must(readGraph(c).ListCompleteSets(c.Context(), minSize, maxSize)))
	}
}

func newLargestSetLister(readFinder func(*eval.Call) graphargs.CliqueFinder) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		sets, maxSize := value.Must(readFinder(c).MaximalCliques(c.Context())), 0
		for _, set := range sets {
			maxSize = max(maxSize, len(set))
		}
		return graphargs.ReadView(c, "graph").ToVertexSequences(c, slices.DeleteFunc(sets, func(set []int) bool {
			return len(set) < maxSize
		}))
	}
}

func newLargestSizeGetter(readFinder func(*eval.Call) graphargs.CliqueFinder) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		maxSize := 0
		for size, count := range value.Must(readFinder(c).CountCliques(c.Context())) {
			maxSize = graphargs.Choose(count > 0, size, maxSize)
		}
		return asDouble(maxSize)
	}
}

func newCandidatePredicate(isClique bool) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		w := graphargs.ReadView(c, "graph")
		subgraph := graphargs.View{CachedObject: w.ExtractSubgraph(w.FindVertices(c.Arg("candidate")))}
		if !isClique {
			return value.Lgl(isRegular(&subgraph, 0, graphs.All))
		}
		return value.Lgl(isRegular(&subgraph, subgraph.Object().VertexCount-1, readDirection(c)))
	}
}

// isRegular reports whether every vertex of w has exactly degree distinct neighbours in the direction
// mode.
func isRegular(w *graphargs.View, degree int, mode graphs.Mode) bool {
	return !slices.ContainsFunc(w.Network().BuildAdjacency(mode), func(neighbours []int) bool {
		return len(neighbours) != degree
	})
}

func computeEliminationOrder(network *graphs.Network) []int {
	order := network.MaximumCardinalitySearchLIFO()
	slices.Reverse(order)
	return order
}

func testChordality(c *eval.Call) value.Value {
	network := graphargs.ReadView(c, "graph").Network()
	var fillIn, chordalGraph value.Value = value.Null, value.Null
	if c.Bool("fillin") || c.Bool("newgraph") {
		var endpoints []int
		g, order := graphargs.ReadSkeleton(c, "graph"), computeEliminationOrder(network)
		triangulation := graphargs.RunInterruptible(c, g, func() *graphs.Graph { return g.Eliminate(order) })
		graphargs.CheckEdgeCount(float64(triangulation.CountEdges(graphs.Undirected)))
		for _, e := range g.FillIn(triangulation) {
			endpoints = append(endpoints, e.To, e.From)
		}
		if c.Bool("fillin") {
			fillIn = graphargs.ToDoubles(endpoints, 1)
		}
		if c.Bool("newgraph") {
			object := graphargs.ReadGraphCopy(c, "graph")
			from, to := graphargs.SplitEndpoints(endpoints)
			graphargs.AddEdges(object, from, to, nil)
			chordalGraph = object.ToValue()
		}
	}
	return value.NewList(value.Named("chordal", value.Lgl(network.IsChordal())), value.Named("fillin", fillIn),
		value.Named("newgraph", chordalGraph))
}

func asDouble(count int) value.Value { return value.Num(float64(count)) }
