package igraph

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

const (
	modeDefaultOut = `mode = c("out", "in", "all", "total")`
	modeDefaultAll = `mode = c("all", "out", "in", "total")`
)

var structureBuiltins = []eval.Builtin{
	{
		Name: "vcount", Aliases: []string{"gorder"}, Params: "graph",
		Fn:   newGraphQuery(func(w *graphargs.View) value.Value { return asDouble(w.Object().VertexCount) }),
		Help: "Counts the vertices.", Example: `vcount(make_ring(4))`,
	},
	{
		Name: "ecount", Aliases: []string{"gsize"}, Params: "graph",
		Fn:   newGraphQuery(func(w *graphargs.View) value.Value { return asDouble(len(w.Object().From)) }),
		Help: "Counts the edges.", Example: `ecount(make_full_graph(4))`,
	},
	{
		Name: "is_directed", Aliases: []string{"is.directed"}, Params: "graph",
		Fn: newGraphQuery(func(w *graphargs.View) value.Value { return value.Lgl(w.Object().Directed) }),
		Variants: []eval.Variant{
			{Name: "graph::isDirected", Params: "object", Synonyms: "graph=object"},
		},
		Help: "Tests whether a graph is directed.", Example: `is_directed(dag(~b:a))`,
	},
	{
		Name: "is_simple", Aliases: []string{"is.simple"}, Params: "graph",
		Fn: newGraphQuery(func(w *graphargs.View) value.Value {
			return value.Lgl(!w.HasLoop() && !hasParallelEdges(w))
		}),
		Help: "Tests whether a graph has no loops and no parallel edges.", Example: `is_simple(make_graph(c(1, 1)))`,
	},
	{
		Name: "any_loop", Params: "graph",
		Fn:   newGraphQuery(func(w *graphargs.View) value.Value { return value.Lgl(w.HasLoop()) }),
		Help: "Tests whether an edge joins a vertex to itself.", Example: `any_loop(make_graph(c(1, 1)))`,
	},
	{
		Name: "any_multiple", Aliases: []string{"has.multiple"}, Params: "graph",
		Fn:   newGraphQuery(func(w *graphargs.View) value.Value { return value.Lgl(hasParallelEdges(w)) }),
		Help: "Tests whether a graph has parallel edges.", Example: `any_multiple(make_graph(c(1, 2, 1, 2)))`,
	},
	{
		Name: "which_loop", Aliases: []string{"is.loop"}, Params: "graph, eids",
		Fn:   newEdgePredicate(func(w *graphargs.View) []bool { return graphargs.MarkLoops(w.Object()) }),
		Help: "Tests for each edge whether it is a loop.", Example: `which_loop(make_graph(c(1, 1, 1, 2)))`,
	},
	{
		Name: "which_multiple", Aliases: []string{"is.multiple"}, Params: "graph, eids",
		Fn:      newEdgePredicate(func(w *graphargs.View) []bool { return graphargs.MarkDuplicateEdges(w.Object()) }),
		Help:    "Tests for each edge whether it is parallel to an earlier one.",
		Example: `which_multiple(make_graph(c(1, 2, 1, 2)))`,
	},
	{
		Name: "which_mutual", Aliases: []string{"is.mutual"}, Params: "graph, eids, loops = TRUE",
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			g := w.Object()
			countsLoops := c.Bool("loops") || !g.Directed
			return value.Lgls(value.Map(graphargs.ReadMembers(c, "eids", w, true), func(e int) bool {
				return w.IsMutual(e) && (countsLoops || g.From[e] != g.To[e])
			})...)
		},
		Help:    "Tests for each edge whether its reverse is also an edge.",
		Example: `which_mutual(graph_from_literal(a ++ b, b -+ c))`,
	},
	{
		Name: "degree", Params: "graph, v, " + modeDefaultAll + ", loops = TRUE, normalized = FALSE", Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			vertices := graphargs.ReadVertices(c, "v", w)
			computeDegrees := func(mode graphs.Mode) value.Value {
				degrees := sumIncidentWeights(w, vertices, mode, c.Bool("loops"), nil)
				if c.Bool("normalized") {
					degrees = value.Map(degrees, func(d float64) float64 {
						return d / float64(w.Object().VertexCount-1)
					})
				}
				return w.AddVertexNames(value.Of(degrees), vertices)
			}
			g := w.Object()
			if g.IsGraphNEL && g.Directed && !c.Has("mode") { // the result format of package graph
				return value.NewList(value.Named("inDegree", computeDegrees(graphs.In)),
					value.Named("outDegree", computeDegrees(graphs.Out)))
			}
			return computeDegrees(readMode(c))
		},
		Help: "Counts the edges at each vertex, or at a node of a network.", Example: `degree(ug(~a:b + b:c))`,
	},
	{
		Name: "strength", Aliases: []string{"graph.strength"},
		Params: "graph, vids, " + modeDefaultAll + ", loops = TRUE, weights = NULL",
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			vertices := graphargs.ReadVertices(c, "vids", w)
			return w.AddVertexNames(
				value.Of(sumIncidentWeights(w, vertices, readMode(c), c.Bool("loops"), readWeights(c, w))), vertices)
		},
		Help: "Sums the weights of the edges at each vertex.", Example: `strength(make_ring(3), weights = 1:3)`,
	},
	{
		Name: "degree_distribution", Exported: true, Aliases: []string{"degree.distribution"},
		Params:      `graph, cumulative = FALSE, ..., v, mode = c("all", "out", "in", "total"), loops = TRUE`,
		Unsupported: "...", Fn: computeDegreeDistribution,
		Help: "Returns the fraction of the vertices with each degree from 0, or if cumulative with at least that " +
			"degree.",
		Example: `degree_distribution(make_star(4))`,
	},
	{
		Name: "edge_density", Aliases: []string{"graph.density"}, Params: "graph, loops = FALSE",
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadView(c, "graph").Object()
			candidateCount := g.VertexCount - graphargs.Choose(c.Bool("loops"), graphargs.Choose(g.Directed, 0, -1), 1)
			return value.Num(
				float64(len(g.From)*graphargs.Choose(g.Directed, 1, 2)) / float64(g.VertexCount*candidateCount))
		},
		Help: "Returns the fraction of the possible edges that are present.", Example: `edge_density(make_ring(5))`,
	},
	{
		Name: "neighbors", Params: "graph, v, " + modeDefaultOut, Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return w.ToVertexSequence(w.Network().Neighbours(graphargs.ReadVertex(c, "v", w), readMode(c)))
		},
		Help: "Returns the neighbours of one vertex.", Example: `neighbors(dag(~c:a:b), "c", mode = "in")`,
	},
	{
		Name: "adjacent_vertices", Params: "graph, v, " + modeDefaultOut, Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return listNeighbours(w, c, graphargs.ReadVertices(c, "v", w), readMode(c))
		},
		Help: "Lists the neighbours of several vertices.", Example: `adjacent_vertices(ug(~a:b + b:c), c("a", "b"))`,
	},
	{
		Name: "as_adj_list", Aliases: []string{"get.adjlist"}, Fn: buildAdjacencyList,
		Params: "graph, " + modeDefaultAll + `, loops = c("twice", "once", "ignore"), multiple = TRUE`,
		Help:   "Lists the neighbours of every vertex.", Example: `as_adj_list(ug(~a:b))`,
	},
	{
		Name: "incident", Params: "graph, v, " + modeDefaultAll, Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return w.ToEdgeSequence(
				value.Map(slices.Collect(w.Network().Steps(graphargs.ReadVertex(c, "v", w), readMode(c))),
					func(step graphs.Step) int { return step.Edge }))
		},
		Help: "Returns the edges at one vertex.", Example: `incident(ug(~a:b + b:c), "b")`,
	},
	{
		Name: "head_of", Aliases: []string{"tail_of"}, Params: "graph, es", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			tails, heads := graphargs.GetEndpoints(w.Object(), w.FindEdges(c.Arg("es")))
			return w.ToVertexSequence(graphargs.Choose(c.Name() == "head_of", heads, tails))
		},
		Help: "Returns the heads of edges, or for tail_of their tails.", Example: `head_of(dag(~b:a), 1)`,
	},
	{
		Name: "are_adjacent", Aliases: []string{"are.connected"}, Params: "graph, v1, v2",
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return value.Lgl(w.Network().FindEdge(graphargs.ReadVertex(c, "v1", w), graphargs.ReadVertex(c, "v2", w),
				graphs.Out) >= 0)
		},
		Help:    "Tests whether there is an edge from one vertex to another.",
		Example: `are_adjacent(ug(~a:b + b:c), "a", "c")`,
	},
	{
		Name: "get_edge_ids", Params: "graph, vp, directed = TRUE, error = FALSE", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			from, to := readVertexPairs(c, "vp", w)
			if c.Bool("error") {
				return graphargs.ToDoubles(w.FindEdgesBetween(from, to, readDirection(c)), 1)
			}
			return graphargs.ToDoubles(w.FindEdgeIndexes(from, to, readDirection(c)), 1)
		},
		Variants: []eval.Variant{
			{
				Name: "get.edge.ids", Params: "graph, vp, directed = TRUE, error = FALSE, multi = FALSE",
				Unsupported: "multi",
			},
		},
		Help: "Returns the number of the edge between each two vertices, or between the endpoints in each row, " +
			"or 0.",
		Example: `get_edge_ids(ug(~a:b + b:c), c("b", "c"))`,
	},
	{
		Name: "count_triangles", Aliases: []string{"adjacent.triangles"}, Params: "graph, vids",
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return graphargs.ToDoubles(indices.Pick(countTriangles(c, w), graphargs.ReadVertices(c, "vids", w)), 0)
		},
		Help: "Counts the triangles at each vertex.", Example: `count_triangles(ug(~a:b:c + c:d))`,
	},
	{
		Name: "transitivity",
		Params: `graph, type = c("undirected", "global", "globalundirected", "localundirected", "local", "average", ` +
			`"localaverage", "localaverageundirected", "barrat", "weighted"), vids = NULL, weights = NULL, ` +
			`isolates = c("NaN", "zero")`,
		Inert: "weights",
		Fn:    computeTransitivity,
		Help: "Returns the fraction of the pairs of neighbours that are adjacent: over the graph, at each vertex, or " +
			"on average.",
		Example: `transitivity(ug(~a:b:c + c:d))`,
	},
}

func newGraphQuery(query func(*graphargs.View) value.Value) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value { return query(graphargs.ReadView(c, "graph")) }
}

func hasParallelEdges(w *graphargs.View) bool {
	return w.Memoize("repeat", func() bool { return slices.Contains(graphargs.MarkDuplicateEdges(w.Object()), true) })
}

func newEdgePredicate(computeMask func(*graphargs.View) []bool) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		w := graphargs.ReadView(c, "graph")
		return value.Lgls(computeMask(w)...).Take(graphargs.ReadMembers(c, "eids", w, true))
	}
}

func listNeighbours(w *graphargs.View, c *eval.Call, vertices []int, mode graphs.Mode) value.Value {
	return w.AddVertexNames(w.ToVertexSequences(c, value.Map(vertices, func(v int) []int {
		return w.Network().Neighbours(v, mode)
	})), vertices)
}

func buildAdjacencyList(c *eval.Call) value.Value {
	w := graphargs.ReadView(c, "graph")
	mode := readMode(c)
	loopMode := c.ChoiceInAnyCase("loops")
	withParallelEdges := c.Bool("multiple")
	vertices := value.Range(w.Object().VertexCount)
	// Only an undirected loop is listed once for each endpoint.
	listsLoopsTwice := loopMode == "twice" && !w.Object().Directed
	return w.AddVertexNames(w.ToVertexSequences(c, value.Map(vertices, func(v int) (neighbours []int) {
		previousStep := graphs.Step{Node: -1}
		for step := range w.Network().Steps(v, mode) {
			if step.Node != previousStep.Node || withParallelEdges && step != previousStep {
				previousStep = step
				if step.Node != v || loopMode != "ignore" {
					neighbours = append(neighbours, step.Node)
				}
				if step.Node == v && listsLoopsTwice {
					neighbours = append(neighbours, v)
				}
			}
		}
		return neighbours
	})), vertices)
}

// readWeights returns the argument weights. NULL selects the edge attribute weight, and NA gives nil, for an
// unweighted graph.
func readWeights(c *eval.Call, w *graphargs.View) []float64 {
	weights := graphargs.GetNumericAttribute(w.Object(), "weight")
	if c.HasNonNull("weights") {
		weights = c.Floats("weights")
		if len(weights) == 1 && math.IsNaN(weights[0]) {
			return nil
		}
		if len(weights) != len(w.Object().From) {
			panic(c.NewArgumentError("weights", "a number for each edge"))
		}
	}
	if slices.ContainsFunc(weights, math.IsNaN) {
		panic(value.Errorf("the weights of the edges must not be NA"))
	}
	return weights
}

func sumIncidentWeights(
	w *graphargs.View, vertices []int, mode graphs.Mode, withLoops bool, weights []float64,
) []float64 {
	// counting all degrees needs no incidence index
	if weights == nil && withLoops && len(vertices) >= w.Object().VertexCount {
		return graphargs.ToDoubles(indices.Pick(w.Network().Degrees(mode), vertices), 0).V
	}
	return value.Map(vertices, func(v int) (sum float64) {
		for step := range w.Network().Steps(v, mode) {
			switch {
			case step.Node == v && !withLoops:
			case weights == nil:
				sum++
			default:
				sum += weights[step.Edge]
			}
		}
		return sum
	})
}

func computeDegreeDistribution(c *eval.Call) value.Value {
	w := graphargs.ReadView(c, "graph")
	degrees := sumIncidentWeights(w, graphargs.ReadVertices(c, "v", w), readMode(c), c.Bool("loops"), nil)
	counts := make([]float64, int(slices.Max(append(degrees, -1)))+1)
	for _, degree := range degrees {
		counts[int(degree)]++
	}
	for i := len(counts) - 1; i > 0 && c.Bool("cumulative"); i-- {
		counts[i-1] += counts[i]
	}
	return value.Of(value.Map(counts, func(count float64) float64 { return count / float64(len(degrees)) }))
}

func countTriangles(c *eval.Call, w *graphargs.View) []int {
	counts := make([]int, w.Object().VertexCount)
	value.Check(w.Network().ForEachTriangle(c.Context(), func(u, v, x int) {
		counts[u]++
		counts[v]++
		counts[x]++
	}))
	return counts
}

func computeTransitivity(c *eval.Call) value.Value {
	w, transitivityType := graphargs.ReadView(c, "graph"), c.ChoiceInAnyCase("type")
	if transitivityType == "barrat" || transitivityType == "weighted" {
		panic(value.Errorf(`transitivity is not implemented for type = "%s"`, transitivityType))
	}
	isLocal := transitivityType == "local" || transitivityType == "localundirected"
	isUndefinedZero := c.Choice("isolates") == "zero"
	divide := func(numerator, denominator float64) float64 {
		return graphargs.Choose(denominator == 0 && isUndefinedZero, 0, numerator/denominator)
	}
	vertices := value.Range(w.Object().VertexCount)
	if isLocal && c.HasNonNull("vids") {
		vertices = graphargs.ReadVertices(c, "vids", w)
	}
	adjacency, counts := w.Network().BuildAdjacency(graphs.All), countTriangles(c, w)
	var closedPairTotal, pairTotal, coefficientSum, definedCount float64
	coefficients := value.Map(vertices, func(v int) float64 {
		degree, triangleCount := float64(len(adjacency[v])), float64(counts[v])
		pairCount := degree * (degree - 1) / 2
		coefficient := divide(triangleCount, pairCount)
		closedPairTotal, pairTotal = closedPairTotal+triangleCount, pairTotal+pairCount
		if !math.IsNaN(coefficient) {
			coefficientSum, definedCount = coefficientSum+coefficient, definedCount+1
		}
		return coefficient
	})
	switch {
	case isLocal:
		return w.AddVertexNames(value.Of(coefficients), vertices)
	case strings.Contains(transitivityType, "average"):
		return value.Num(divide(coefficientSum, definedCount))
	}
	return value.Num(divide(closedPairTotal, pairTotal))
}

// readVertexPairs returns the vertex pairs in the argument name: consecutive elements of a vector, or the rows of a
// matrix or data frame.
func readVertexPairs(c *eval.Call, name string, w *graphargs.View) (from, to []int) {
	v := c.Arg(name)
	if value.IsFrame(v) || value.IsMatrix(v) && value.Dim(v)[1] == 2 {
		if value.IsMatrix(v) && value.RowCount(v) == 2 {
			panic(value.Errorf("'%s' is 2 by 2, so its edges could be rows or columns; give a vector or a data frame",
				name))
		}
		tails, heads := graphargs.ReadEndpointColumns(c, name)
		return w.FindVertices(tails), w.FindVertices(heads)
	}
	return graphargs.SplitEndpoints(w.FindVertices(c.Arg(name)))
}
