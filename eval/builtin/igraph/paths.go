package igraph

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
)

const (
	egoParams      = "graph, order = 1, nodes, " + modeDefaultAll + ", mindist = 0"
	diameterParams = "graph, directed = TRUE, unconnected = TRUE, weights = NULL"
)

var pathBuiltins = []eval.Builtin{
	{
		Name: "distances", Aliases: []string{"shortest.paths"},
		Params: `graph, v, to, mode = c("all", "out", "in", "total"), weights = NULL, algorithm = c("automatic", ` +
			`"unweighted", "dijkstra", "bellman-ford", "johnson", ` +
			`"floyd-warshall")`,
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			sources, targets := graphargs.ReadVertices(c, "v", w), graphargs.ReadVertices(c, "to", w)
			m := value.Make[float64](value.CheckLength(float64(len(sources)) * float64(len(targets))))
			value.Check(w.Network().ComputeDistances(c.Context(), m.V, sources, targets, readMode(c),
				readAlgorithmLengths(c, w)))
			return buildVertexMatrix(w, m, sources, targets)
		},
		Help:    "Returns the lengths of the shortest paths between vertices. Edges count 1, or their weights.",
		Example: `distances(ug(~a:b + b:c))`,
	},
	{
		Name: "shortest_paths", Aliases: []string{"get.shortest.paths"}, Fn: findShortestPaths,
		Params: `graph, from, to, mode = c("out", "in", "all", "total"), weights = NULL, output = c("vpath", ` +
			`"epath", "both"), predecessors = FALSE, inbound.edges = FALSE, algorithm = c("automatic", "unweighted", ` +
			`"dijkstra", "bellman-ford")`,
		Unsupported: "predecessors inbound.edges",
		Help: "Returns a shortest path from one vertex to each of some others, as vertices in vpath or edges in " +
			"epath.",
		Example: `shortest_paths(make_ring(5), 1, 3)$vpath`,
	},
	{
		Name: "all_shortest_paths", Aliases: []string{"get.all.shortest.paths"},
		Params: "graph, from, to, " + modeDefaultOut + ", weights = NULL", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			s := w.Network().Search(graphargs.ReadVertex(c, "from", w), readMode(c), readLengths(c, w))
			vertices, edges := convertPaths(w, c,
				value.Must(s.ListPathsTo(c.Context(), graphargs.ReadVertices(c, "to", w))))
			return value.NewList(value.Named("vpaths", vertices), value.Named("epaths", edges),
				value.Named("nrgeo", value.Of(s.CountPaths())), value.Named("res", vertices))
		},
		Help:    "Lists every shortest path from one vertex to some others.",
		Example: `all_shortest_paths(make_ring(4), 1, 3)$vpaths`,
	},
	{
		Name: "all_simple_paths", Params: "graph, from, to, " + modeDefaultOut + ", cutoff = -1",
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			targets := graphs.NewSet(w.Object().VertexCount, graphargs.ReadVertices(c, "to", w)...)
			maxLength := graphargs.Choose(c.Int("cutoff") < 0, math.MaxInt, c.Int("cutoff"))
			return w.ToVertexSequences(
				c, value.Must(w.Network().ListSimplePaths(c.Context(), graphargs.ReadVertex(c, "from", w), targets,
					readMode(c), maxLength)))
		},
		Help:    "Lists the paths that visit no vertex twice, with at most cutoff edges.",
		Example: `all_simple_paths(make_ring(4), 1, 3)`,
	},
	{
		Name: "diameter", Params: diameterParams,
		Fn:   func(c *eval.Call) value.Value { return value.Num(computeDistanceStatistics(c).diameter) },
		Help: "Returns the maximum distance between two connected vertices.", Example: `diameter(make_ring(6))`,
	},
	{
		Name: "get_diameter", Aliases: []string{"get.diameter"}, Params: diameterParams,
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ReadView(c, "graph").ToVertexSequence(computeDistanceStatistics(c).diameterPath)
		},
		Help:    "Returns a shortest path between two vertices at maximum distance.",
		Example: `get_diameter(make_ring(6))`,
	},
	{
		Name: "mean_distance", Aliases: []string{"average.path.length"},
		Params: "graph, weights = NULL, directed = TRUE, unconnected = TRUE, details = FALSE",
		Fn: func(c *eval.Call) value.Value {
			statistics := computeDistanceStatistics(c)
			if c.Bool("details") {
				return value.NewList(value.Named("res", value.Num(statistics.mean)),
					value.Named("unconnected", asDouble(statistics.unreachablePairCount)))
			}
			return value.Num(statistics.mean)
		},
		Help: "Returns the mean distance between two connected vertices.", Example: `mean_distance(make_ring(6))`,
	},
	{
		Name: "eccentricity", Params: `graph, vids, ..., weights = NULL, mode = c("all", "out", "in", "total")`,
		Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			return measureVertices(c, func(r graphs.DistanceSummary) float64 { return r.Max })
		},
		Help: "Returns each vertex's maximum distance to a reachable vertex.", Example: `eccentricity(ug(~a:b + b:c))`,
	},
	{
		Name: "radius", Params: `graph, ..., weights = NULL, mode = c("all", "out", "in", "total")`,
		Unsupported: "...", Fn: func(c *eval.Call) value.Value {
			if graphargs.ReadView(c, "graph").Object().VertexCount == 0 {
				return value.Num(math.NaN())
			}
			return c.Invoke(
				"min", c.InvokeWith("eccentricity", value.Arg{Value: c.Arg("graph")},
					value.Named("weights", c.Arg("weights")),
					value.Named("mode", value.Str(c.ChoiceInAnyCase("mode")))))
		},
		Help: "Returns the minimum eccentricity of a vertex.", Example: `radius(make_ring(5))`,
	},
	{
		Name: "closeness",
		Params: `graph, vids, mode = c("out", "in", "all", "total"), weights = NULL, normalized = FALSE, ` +
			`cutoff = -1`,
		Unsupported: "cutoff", Fn: func(c *eval.Call) value.Value {
			normalized := c.Bool("normalized")
			return measureVertices(c, func(r graphs.DistanceSummary) float64 {
				reachableCount := float64(r.ReachableCount)
				return graphargs.Choose(normalized, reachableCount, min(reachableCount, 1)) / r.Sum
			})
		},
		Help:    "Returns the reciprocal of the sum of each vertex's distances to the reachable vertices.",
		Example: `closeness(ug(~a:b + b:c))`,
	},
	{
		Name: "betweenness", Params: "graph, v, directed = TRUE, weights = NULL, normalized = FALSE, cutoff = -1",
		Unsupported: "cutoff", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			n := w.Object().VertexCount
			directed := c.Bool("directed") && w.Object().Directed
			vertices := graphargs.ReadVertices(c, "v", w)
			scores := value.Must(w.Network().Betweenness(c.Context(), readDirection(c), readPositiveLengths(c, w)))
			scale := float64(graphargs.Choose(c.Bool("normalized"), (n-1)*(n-2), graphargs.Choose(directed, 1, 2)))
			return w.AddVertexNames(value.Of(value.Map(vertices, func(v int) float64 { return scores[v] / scale })),
				vertices)
		},
		Help:    "Returns each vertex's fraction of the shortest paths between the others, summed over their pairs.",
		Example: `betweenness(ug(~a:b + b:c))`,
	},
	{
		Name: "edge_betweenness", Aliases: []string{"edge.betweenness"},
		Params: "graph, e, directed = TRUE, weights = NULL, cutoff = -1", Unsupported: "cutoff",
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			edges := graphargs.ReadMembers(c, "e", w, true)
			scale := graphargs.Choose(c.Bool("directed") && w.Object().Directed, 1.0, 2)
			scores := value.Must(w.Network().EdgeBetweenness(c.Context(), readDirection(c), readPositiveLengths(c, w)))
			return value.Of(value.Map(edges, func(e int) float64 { return scores[e] / scale }))
		},
		Help:    "Returns each edge's fraction of the shortest paths, summed over the pairs of vertices.",
		Example: `edge_betweenness(ug(~a:b + b:c + c:d))`,
	},
	{
		Name: "ego", Aliases: []string{"neighborhood"}, Params: egoParams,
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ReadView(c, "graph").ToVertexSequences(c, findNeighbourhoods(c))
		},
		Help: "Lists the vertices within order steps of each of some vertices.", Example: `ego(make_ring(6), 1, 1)`,
	},
	{
		Name: "ego_size", Aliases: []string{"neighborhood.size", "neighborhood_size"}, Params: egoParams,
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ToDoubles(value.Map(findNeighbourhoods(c), func(vertices []int) int {
				return len(vertices)
			}), 0)
		},
		Help: "Counts the vertices that ego lists.", Example: `ego_size(make_ring(6), 2)`,
	},
	{
		Name: "make_ego_graph", Aliases: []string{"graph.neighborhood"}, Params: egoParams,
		Fn: func(c *eval.Call) value.Value {
			return listSubgraphs(graphargs.ReadView(c, "graph"), c, findNeighbourhoods(c))
		},
		Help: "Lists the subgraphs on the vertices that ego lists.", Example: `make_ego_graph(ug(~a:b + b:c), 1, "a")`,
	},
}

func readLengths(c *eval.Call, w *graphargs.View) []float64 {
	weights := readWeights(c, w)
	if slices.ContainsFunc(weights, func(weight float64) bool { return weight < 0 }) {
		panic(
			value.Errorf(
				"the weights of the edges are lengths here, so they cannot be negative; use weights = NA to count " +
					"edges"))
	}
	return weights
}

// readAlgorithmLengths is readLengths, but returns nil if the argument algorithm is "unweighted". The other
// algorithms give the same distances.
func readAlgorithmLengths(c *eval.Call, w *graphargs.View) []float64 {
	if c.ChoiceInAnyCase("algorithm") != "unweighted" {
		return readLengths(c, w)
	}
	if readWeights(c, w) != nil {
		c.Warnf("the weights are ignored, because 'algorithm' is \"unweighted\"")
	}
	return nil
}

func readPositiveLengths(c *eval.Call, w *graphargs.View) []float64 {
	lengths := readLengths(c, w)
	if slices.Contains(lengths, 0) {
		panic(value.Errorf("the weights of the edges must be positive, or the shortest paths cannot be counted"))
	}
	return lengths
}

func summarizeDistances(c *eval.Call, w *graphargs.View, sources []int, mode graphs.Mode) []graphs.DistanceSummary {
	return value.Must(w.Network().SummarizeDistances(c.Context(), sources, mode, readLengths(c, w)))
}

func measureVertices(c *eval.Call, measure func(graphs.DistanceSummary) float64) value.Value {
	w := graphargs.ReadView(c, "graph")
	vertices := graphargs.ReadVertices(c, "vids", w)
	return w.AddVertexNames(value.Of(value.Map(summarizeDistances(c, w, vertices, readMode(c)), measure)), vertices)
}

type distanceStatistics struct {
	diameter, mean       float64
	diameterPath         []int
	unreachablePairCount int
}

func computeDistanceStatistics(c *eval.Call) (r distanceStatistics) {
	w, mode := graphargs.ReadView(c, "graph"), readDirection(c)
	n, skipsUnreachable := w.Object().VertexCount, c.Bool("unconnected")
	if n == 0 {
		return distanceStatistics{diameter: math.NaN(), mean: math.NaN()}
	}
	pairCount, sourceVertex := 0, 0
	for v, summary := range summarizeDistances(c, w, value.Range(n), mode) {
		r.mean, pairCount = r.mean+summary.Sum, pairCount+summary.ReachableCount
		if summary.Max > r.diameter {
			r.diameter, sourceVertex = summary.Max, v
		}
	}
	r.mean /= float64(pairCount)
	r.unreachablePairCount = n*(n-1) - pairCount
	if r.unreachablePairCount > 0 && !skipsUnreachable {
		return distanceStatistics{
			diameter: math.Inf(1), mean: math.Inf(1), unreachablePairCount: r.unreachablePairCount,
		}
	}
	s := w.Network().Search(sourceVertex, mode, readLengths(c, w))
	r.diameterPath = s.PathTo(slices.Index(s.Distance, r.diameter)).Nodes
	return r
}

func convertPaths(w *graphargs.View, c *eval.Call, paths []graphs.Path) (vertices, edges value.Value) {
	return graphargs.MapToList(c, paths, func(p graphs.Path) value.Value { return w.ToVertexSequence(p.Nodes) }),
		graphargs.MapToList(c, paths, func(p graphs.Path) value.Value { return w.ToEdgeSequence(p.Edges) })
}

func findShortestPaths(c *eval.Call) value.Value {
	w, output := graphargs.ReadView(c, "graph"), c.ChoiceInAnyCase("output")
	paths := value.Map(graphargs.ReadVertices(c, "to", w),
		w.Network().Search(graphargs.ReadVertex(c, "from", w), readMode(c), readAlgorithmLengths(c, w)).PathTo)
	if slices.ContainsFunc(paths, func(p graphs.Path) bool { return p.Nodes == nil }) {
		c.Warnf("some vertices cannot be reached")
	}
	vertices, edges := convertPaths(w, c, paths)
	return value.NewList(
		value.Named("vpath", graphargs.Choose[value.Value](output == "epath", value.Null, vertices)),
		value.Named("epath", graphargs.Choose[value.Value](output == "vpath", value.Null, edges)),
		value.Named("predecessors", value.Null), value.Named("inbound_edges", value.Null),
	)
}

func findNeighbourhoods(c *eval.Call) [][]int {
	w, minDistance, maxDistance := graphargs.ReadView(c, "graph"), c.Count("mindist"), c.Int("order")
	if maxDistance >= 0 && minDistance > maxDistance {
		panic(c.NewArgumentError("mindist", "at most 'order'"))
	}
	return value.Must(w.Network().Neighbourhoods(c.Context(), graphargs.ReadVertices(c, "nodes", w), readMode(c),
		minDistance, maxDistance))
}

// readDirection returns graphs.Out if the argument directed is TRUE, and otherwise graphs.All.
func readDirection(c *eval.Call) graphs.Mode {
	return graphargs.Choose(c.Bool("directed"), graphs.Out, graphs.All)
}
