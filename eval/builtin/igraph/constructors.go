package igraph

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs"
)

var constructorBuiltins = []eval.Builtin{
	{
		Name: "make_graph", Aliases: []string{"graph", "graph.famous"},
		Params: "edges, ..., n = NULL, isolates = NULL, directed = TRUE, dir = directed, simplify = TRUE", Lazy: true,
		Fn: makeGraph,
		Help: `Creates a graph from the endpoints of its edges, as consecutive pairs; ` +
			`from a formula, as graph_from_literal does; or from a name such as "Petersen".`,
		Example: `make_graph(c("a", "b", "b", "c"), directed = FALSE)`,
	},
	{
		Name: "make_directed_graph", Aliases: []string{"make_undirected_graph"}, Params: "edges, n = NULL",
		Fn: func(c *eval.Call) value.Value {
			return c.InvokeWith("make_graph", value.Arg{Value: c.Arg("edges")}, value.Named("n", c.Arg("n")),
				value.Named("directed", value.Lgl(c.Name() == "make_directed_graph")))
		},
		Help:    "Creates a graph from the endpoints of its edges, as consecutive pairs.",
		Example: `make_undirected_graph(c(1, 2, 2, 3))`,
	},
	{
		Name: "make_empty_graph", Aliases: []string{"graph.empty"}, Params: "n = 0, directed = TRUE",
		Fn: func(c *eval.Call) value.Value {
			return newEmptyGraph(c.IntegerCount("n"), c.Bool("directed")).ToValue()
		},
		Help: "Creates a graph without edges.", Example: `make_empty_graph(3, directed = FALSE)`,
	},
	{
		Name: "make_full_graph", Aliases: []string{"graph.full"}, Params: "n, directed = FALSE, loops = FALSE",
		Fn: func(c *eval.Call) value.Value {
			g := newEmptyGraph(c.IntegerCount("n"), c.Bool("directed"))
			appendAllEdges(g, c.Bool("loops"))
			return finishNamedGraph(c, g, "Full graph", "loops")
		},
		Help: "Creates a complete graph.", Example: `make_full_graph(4)`,
	},
	{
		Name: "make_ring", Aliases: []string{"graph.ring"},
		Params: "n, directed = FALSE, mutual = FALSE, circular = TRUE", Fn: func(c *eval.Call) value.Value {
			g := newEmptyGraph(c.IntegerCount("n"), c.Bool("directed"))
			for u := range g.VertexCount - graphargs.Choose(c.Bool("circular"), 0, 1) {
				appendEdge(g, u, (u+1)%g.VertexCount, c.Bool("mutual"))
			}
			return finishNamedGraph(c, g, "Ring graph", "mutual", "circular")
		},
		Help: "Creates a cycle, or a path if it is not circular.", Example: `make_ring(5)`,
	},
	{
		Name: "make_star", Aliases: []string{"graph.star"},
		Params: `n, mode = c("in", "out", "mutual", "undirected"), center = 1`, Fn: makeStar,
		Help:    "Creates a graph in which one vertex is adjacent to all the others.",
		Example: `make_star(4, mode = "undirected")`,
	},
	{
		Name: "make_tree", Aliases: []string{"graph.tree"},
		Params: `n, children = 2, mode = c("out", "in", "undirected")`, Fn: func(c *eval.Call) value.Value {
			mode, children := c.ChoiceInAnyCase("mode"), c.PositiveCount("children")
			g := newEmptyGraph(c.IntegerCount("n"), mode != "undirected")
			for v := 1; v < g.VertexCount; v++ {
				appendEdge(g, graphargs.Choose(mode == "in", v, (v-1)/children),
					graphargs.Choose(mode == "in", (v-1)/children, v), false)
			}
			return finishNamedGraph(c, g, "Tree", "children", "mode")
		},
		Help: "Creates a tree on n vertices, filled level by level with the same number of children for each " +
			"vertex.",
		Example: `make_tree(7)`,
	},
	{
		Name: "make_lattice", Aliases: []string{"graph.lattice"}, Fn: makeLattice,
		Params: "dimvector = rep(length, dim), length = NULL, dim = NULL, nei = 1, directed = FALSE, " +
			"mutual = FALSE, periodic = FALSE, circular = periodic",
		Help:    "Creates a grid with the given number of vertices along each dimension.",
		Example: `make_lattice(c(2, 3))`,
	},
	{
		Name: "make_full_bipartite_graph", Aliases: []string{"graph.full.bipartite"},
		Params: `n1, n2, directed = FALSE, mode = c("all", "out", "in")`, Fn: func(c *eval.Call) value.Value {
			firstPartSize, mode := c.IntegerCount("n1"), c.ChoiceInAnyCase("mode")
			g := newEmptyGraph(firstPartSize+c.IntegerCount("n2"), c.Bool("directed"))
			graphargs.CheckEdgeCount(float64(firstPartSize) * float64(g.VertexCount-firstPartSize))
			for u := range firstPartSize {
				for v := firstPartSize; v < g.VertexCount; v++ {
					appendEdge(g, graphargs.Choose(mode == "in", v, u), graphargs.Choose(mode == "in", u, v),
						mode == "all")
				}
			}
			g.VertexAttrs.Set("type", value.Lgls(value.Map(value.Range(g.VertexCount), func(v int) bool {
				return v >= firstPartSize
			})...))
			return finishNamedGraph(c, g, "Full bipartite graph")
		},
		Help: "Creates a graph in which each vertex of one part is adjacent to each of the other. Directed edges are " +
			"mutual, or oriented as mode specifies for the first part.",
		Example: `make_full_bipartite_graph(2, 3)`,
	},
	{
		Name: "sample_gnp", Params: "n, p, directed = FALSE, loops = FALSE",
		Fn:   func(c *eval.Call) value.Value { return sampleRandomGraph(c, "gnp", "p") },
		Help: "Samples a graph in which each edge is present with probability p.", Example: `sample_gnp(6, 0.5)`,
	},
	{
		Name: "sample_gnm", Params: "n, m, directed = FALSE, loops = FALSE",
		Fn:   func(c *eval.Call) value.Value { return sampleRandomGraph(c, "gnm", "m") },
		Help: "Samples a graph with m edges.", Example: `sample_gnm(6, 7)`,
	},
	{
		Name: "erdos.renyi.game", Aliases: []string{"random.graph.game"},
		Params: `n, p.or.m, type = c("gnp", "gnm"), directed = FALSE, loops = FALSE`,
		Fn:     func(c *eval.Call) value.Value { return sampleRandomGraph(c, c.ChoiceInAnyCase("type"), "p.or.m") },
		Help:   "Calls sample_gnp or sample_gnm, according to type.", Example: `erdos.renyi.game(6, 0.5)`,
	},
}

func newEmptyGraph(n int, directed bool) *convert.IGraph {
	convert.CheckNodeCount(n)
	return &convert.IGraph{VertexCount: n, Directed: directed}
}

// appendEdge appends the edge from u to v to g, which must have no edge attributes. If mutual is set and g is
// directed, it also appends the reverse edge.
func appendEdge(g *convert.IGraph, u, v int, mutual bool) {
	g.From, g.To = append(g.From, u), append(g.To, v)
	if mutual && g.Directed {
		appendEdge(g, v, u, false)
	}
}

// estimatePairCount returns the approximate edge count of the complete graph on the vertices of g.
func estimatePairCount(g *convert.IGraph) float64 {
	return float64(g.VertexCount) * float64(g.VertexCount) / graphargs.Choose(g.Directed, 1.0, 2.0)
}

func appendAllEdges(g *convert.IGraph, withLoops bool) {
	graphargs.CheckEdgeCount(estimatePairCount(g))
	for u := range g.VertexCount {
		for v := graphargs.Choose(g.Directed, 0, u); v < g.VertexCount; v++ {
			value.Checkpoint(len(g.From))
			if u != v || withLoops {
				appendEdge(g, u, v, false)
			}
		}
	}
}

// finishNamedGraph returns g as an R value, with graphName and the arguments named in params as its first graph
// attributes.
func finishNamedGraph(c *eval.Call, g *convert.IGraph, graphName string, params ...string) value.Value {
	attrs := convert.Attributes{value.Named("name", value.Str(graphName))}
	for _, param := range params {
		if param == "mode" {
			attrs.Set(param, value.Str(c.ChoiceInAnyCase(param)))
		} else {
			attrs.Set(param, c.Arg(param))
		}
	}
	g.GraphAttrs = append(attrs, g.GraphAttrs...)
	return g.ToValue()
}

func makeGraph(c *eval.Call) value.Value {
	edges, simplify := c.Arg("edges"), c.Bool("simplify")
	if formula.Is(edges) {
		if c.Has("directed") || c.Has("dir") || c.HasNonNull("n") || c.HasNonNull("isolates") {
			panic(
				value.Errorf(
					"a formula gives all the vertices and directions, so it takes no 'n', 'isolates' or 'directed'"))
		}
		return buildGraphFromLiterals(append([]value.Value{formula.Right(edges)}, listDotExpressions(c)...), simplify)
	}
	n, directed := readSizeAndDirection(c)
	if edges.Type() == value.CharacterType && edges.Len() == 1 {
		name := strings.ReplaceAll(c.String("edges"), " ", "_")
		g := buildFamousGraph(name)
		return finishNamedGraph(c, g, strings.ToUpper(name[:1])+name[1:])
	}
	if edges.Type() == value.ListType {
		panic(c.NewArgumentError("edges", "a vector of names or numbers, or a formula"))
	}
	return buildGraphFromEndpoints(c.Vector("edges"), n, c.Strings("isolates"), directed).ToValue()
}

// readSizeAndDirection returns the arguments n and directed, which may also be passed by position in `...`, as
// igraph allows.
func readSizeAndDirection(c *eval.Call) (n value.Value, directed bool) {
	if c.Has("dir") && c.Has("directed") {
		panic(value.Errorf("only one of 'dir' and 'directed' may be supplied"))
	}
	n, directed = c.Arg("n"), c.Bool(graphargs.Choose(c.Has("dir"), "dir", "directed"))
	extraArgs := c.Dots()
	isPositional := func(name string) bool { return len(extraArgs) > 0 && extraArgs[0].Name == "" && !c.Has(name) }
	if isPositional("n") && value.IsNumeric(extraArgs[0].Value) && extraArgs[0].Value.Type() != value.LogicalType {
		n, extraArgs = extraArgs[0].Value, extraArgs[1:]
	}
	if isPositional("directed") && n != value.Null && extraArgs[0].Value.Type() == value.LogicalType &&
		extraArgs[0].Value.Len() == 1 {
		directed, extraArgs = value.AsBools(extraArgs[0].Value)[0] != value.False, extraArgs[1:]
	}
	if len(extraArgs) > 0 {
		panic(value.Errorf("only a formula can be followed by more edges; name n, isolates and directed in full"))
	}
	return n, directed
}

// buildGraphFromEndpoints returns the graph whose edges are the consecutive pairs in endpoints, which are vertex names
// or numbers.
func buildGraphFromEndpoints(endpoints value.Vector, n value.Value, isolates []string, directed bool) *convert.IGraph {
	if endpoints.Len()+len(isolates) > 0 && !value.IsNumeric(endpoints) {
		names, indexSets := convert.EncodeSets([][]string{value.Labels(endpoints), isolates})
		if slices.Contains(names, value.NAString) {
			panic(value.Errorf("the end of an edge cannot be NA"))
		}
		if graphs.NewSet(len(names), indexSets[0]...).Len()+len(isolates) != len(names) {
			panic(value.Errorf("'isolates' must name, once each, vertices that are on no edge"))
		}
		g := convert.NewIGraph(names, directed)
		g.From, g.To = graphargs.SplitEndpoints(indexSets[0])
		return g
	}
	numbers := value.AsInts(endpoints)
	if slices.ContainsFunc(value.AsDoubles(endpoints), func(v float64) bool {
		return v < 1 || v > math.MaxInt32 || v != math.Trunc(v)
	}) {
		panic(value.Errorf("vertices are numbered 1, 2, 3 and so on"))
	}
	g := newEmptyGraph(slices.Max(slices.Concat([]int{0}, numbers, value.AsInts(n))), directed)
	g.From, g.To = graphargs.SplitEndpoints(value.Map(numbers, func(v int) int { return v - 1 }))
	return g
}

// famousGraphs holds adjacency lists: for each vertex in order, its higher-numbered neighbours as 1-based
// base-36 digits, or "-" for none. The karate club is from Zachary (1977), and the kite from Krackhardt
// (1990).
var famousGraphs = [...]struct{ name, rows string }{
	{"Bull", "23 34 5"},
	{"Diamond", "23 34 4"},
	{"House", "23 4 45 5"},
	{"HouseX", "234 34 45 5"},
	{"Tetrahedral", "234 34 4"},
	{"Cubical", "245 36 47 8 68 7 8"},
	{"Petersen", "256 37 48 59 a 89 9a a"},
	{"Krackhardt_Kite", "2346 457 46 567 7 78 8 9 a"},
	{
		"Zachary",
		"23456789bcdeikmw 348eikmv 48stxa9e 8de 7b 7bh h - vxy y - - - y xy xy - - xy y xy - xy qsxyu qsw w uy y wy " +
			"xy xy xy y",
	},
}

func buildFamousGraph(name string) *convert.IGraph {
	var validNames []string
	for _, entry := range famousGraphs {
		validNames = append(validNames, entry.name)
		if !strings.EqualFold(name, entry.name) {
			continue
		}
		g := newEmptyGraph(0, false)
		for u, row := range strings.Fields(entry.rows) {
			for _, digit := range strings.Trim(row, "-") {
				appendEdge(g, u, strings.IndexRune("123456789abcdefghijklmnopqrstuvwxyz", digit), false)
			}
		}
		g.VertexCount = slices.Max(g.To) + 1
		return g
	}
	panic(value.Errorf("there is no graph named '%s'; the valid names are %s", name, strings.Join(validNames, ", ")))
}

func makeStar(c *eval.Call) value.Value {
	mode := c.ChoiceInAnyCase("mode")
	g := newEmptyGraph(c.IntegerCount("n"), mode != "undirected")
	centre := graphargs.ReadVertex(c, "center", &graphargs.View{CachedObject: g})
	for v := range g.VertexCount {
		if v != centre {
			appendEdge(g, graphargs.Choose(mode == "in", v, centre), graphargs.Choose(mode == "in", centre, v),
				mode == "mutual")
		}
	}
	return finishNamedGraph(
		c, g, graphargs.Choose(mode == "in", "In-star", graphargs.Choose(mode == "out", "Out-star", "Star")), "mode",
		"center")
}

func makeLattice(c *eval.Call) value.Value {
	extents, size := c.Ints("dimvector"), 1
	if len(extents) == 0 {
		panic(c.NewArgumentError("dimvector", "numbers of vertices"))
	}
	if c.Int("nei") != 1 {
		panic(c.NewArgumentError("nei", "1"))
	}
	for i, extent := range extents {
		if extent < 0 || float64(extent) != c.Floats("dimvector")[i] || extent > graphs.MaxNodes {
			panic(c.NewArgumentError("dimvector", "numbers of vertices"))
		}
		size *= extent
		convert.CheckNodeCount(size)
	}
	g, isPeriodic, mutual := newEmptyGraph(size, c.Bool("directed")), c.Bool("circular"), c.Bool("mutual")
	for v := range g.VertexCount {
		stride := 1
		for _, extent := range extents {
			coordinate := v / stride % extent
			if coordinate+1 < extent {
				appendEdge(g, v, v+stride, mutual)
				// otherwise the edge would be a loop or a duplicate
			} else if isPeriodic && (extent > 2 || extent == 2 && g.Directed && !mutual) {
				appendEdge(g, v, v-coordinate*stride, mutual)
			}
			stride *= extent
		}
	}
	return finishNamedGraph(c, g, "Lattice graph", "dimvector", "nei", "mutual", "circular")
}

// sampleRandomGraph samples an Erdős-Rényi graph of the model "gnp" or "gnm", whose parameter is the argument
// param. It samples indexes into an enumeration of the vertex pairs.
func sampleRandomGraph(c *eval.Call, model, param string) value.Value {
	g, withLoops, parameter := newEmptyGraph(c.IntegerCount("n"), c.Bool("directed")), c.Bool("loops"), c.Float(param)
	candidateCount := g.VertexCount - graphargs.Choose(withLoops, 0, 1)
	pairCount := graphargs.Choose(g.Directed, g.VertexCount*candidateCount, candidateCount*(candidateCount+1)/2)
	limit := graphargs.Choose(model == "gnp", 1, pairCount)
	if !(parameter >= 0 && parameter <= float64(limit)) {
		panic(c.NewArgumentError(param, "between 0 and "+value.NumberToString(float64(limit))))
	}
	if model == "gnm" && parameter != math.Trunc(parameter) {
		panic(c.NewArgumentError(param, "an integer"))
	}
	graphargs.CheckEdgeCount(parameter * float64(graphargs.Choose(model == "gnp", pairCount, 1)))
	var edgeIndexes []int
	switch {
	case model == "gnm":
		edgeIndexes = sampleByCount(c, pairCount, parameter)
	case parameter < 1:
		edgeIndexes = sampleByProbability(c, pairCount, parameter)
	default: // igraph consumes no random numbers for p = 1
		appendAllEdges(g, withLoops)
	}
	for _, k := range edgeIndexes {
		if g.Directed {
			u, v := k%g.VertexCount, k/g.VertexCount
			appendEdge(g, u, graphargs.Choose(u == v && !withLoops, g.VertexCount-1, v), false)
		} else {
			v := int((math.Sqrt(float64(8*k+1)) - 1) / 2)
			appendEdge(g, k-v*(v+1)/2, v+g.VertexCount-candidateCount, false)
		}
	}
	g.GraphAttrs = convert.Attributes{
		value.Named("type", value.Str(model)), value.Named("loops", c.Arg("loops")),
		value.Named(model[2:], c.Arg(param)),
	}
	return finishNamedGraph(c, g, "Erdos-Renyi ("+model+") graph")
}

// sampleByProbability selects each index below estimatePairCount with probability p. It samples the geometric
// gaps between them, so its time is linear in the size of the result.
func sampleByProbability(c *eval.Call, pairCount int, p float64) (edgeIndexes []int) {
	generator, odds := args.Generator(c.Interp), (1-p)/p
	for next := -1.0; p > 0; edgeIndexes = append(edgeIndexes, int(next)) {
		value.Checkpoint(len(edgeIndexes))
		next += 1 + generator.Poisson(generator.Exponential()*odds)
		if !(next < float64(pairCount)) {
			break
		}
	}
	return edgeIndexes
}

func sampleByCount(c *eval.Call, pairCount int, count float64) []int {
	sample := value.SortNumbers(value.AsDoubles(c.Invoke("sample.int", asDouble(pairCount), value.Num(count))))
	return value.Map(sample, func(k float64) int { return int(k) - 1 })
}
