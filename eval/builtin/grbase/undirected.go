package grbase

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var undirectedBuiltins = []eval.Builtin{
	{
		Name: "nodes", Aliases: []string{"nodes_"}, Params: "object, ...", Generic: eval.S3,
		Fn:   func(c *eval.Call) value.Value { return value.Of(graphargs.ReadView(c, "object").Names()) },
		Help: "Returns the names of the nodes of a graph, a model or a network.", Example: `nodes(ug(~a:b + b:c))`,
	},
	{
		Name: "edges", Aliases: []string{"edges_"}, Params: "object, ...", Generic: eval.S3, Fn: listNeighbours,
		Help: "Lists, for each node, its neighbours and children.\n\n" +
			"Given vertices instead of a graph, it is igraph's edges, which names edges to add with +.",
		Example: `edges(ug(~a:b + b:c))`,
	},
	{
		Name: "adj", Params: "object, set", Fn: func(c *eval.Call) value.Value {
			g, nodes := graphargs.ReadNeighbourhood(c, "object", "set")
			return graphargs.MapNodes(g, nodes, func(v int) value.Value {
				return graphargs.ToNodeNames(g, g.AdjacentNodes(v))
			})
		},
		Help:    "Lists, for each node of a set, the nodes that an edge joins to it: its boundary.",
		Example: `adj(ug(~a:b + b:c), "b")`,
	},
	{
		Name: "closure", Params: "set, object", Fn: func(c *eval.Call) value.Value {
			g, nodes := graphargs.ReadNeighbourhood(c, "object", "set")
			return value.Of(g.NodeNames(append(nodes, graphargs.CollectNeighbours(g, nodes, g.AdjacentNodes)...)))
		},
		Help: "Returns a set of nodes together with their neighbours.", Example: `closure("b", ug(~a:b + b:c + c:d))`,
	},
	{
		Name: "edgeList", Params: "object, matrix = FALSE", Fn: makeEdgeListFn("object", false),
		Help:    "Lists the edges as pairs of nodes, or as the rows of a matrix.",
		Example: `edgeList(ug(~a:b + b:c), matrix = TRUE)`,
	},
	{
		Name: "edgeListMAT", Params: "adjmat, matrix = FALSE", Fn: makeEdgeListFn("adjmat", false),
		Help: "Equivalent to edgeList for an adjacency matrix.", Example: `edgeListMAT(ug(~a:b, result = "matrix"))`,
	},
	{
		Name: "nonEdgeList", Params: "object, matrix = FALSE", Fn: makeEdgeListFn("object", true),
		Help: "Lists the pairs of nodes that no edge joins.", Example: `nonEdgeList(ug(~a:b + b:c))`,
	},
	{
		Name: "nonEdgeListMAT", Params: "adjmat, matrix = FALSE", Fn: makeEdgeListFn("adjmat", true),
		Help:    "Equivalent to nonEdgeList for an adjacency matrix.",
		Example: `nonEdgeListMAT(ug(~a:b + c, result = "matrix"))`,
	},
	{
		Name: "separates", Params: "set, set2, set3, object", Explain: explainSeparates,
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadUndirectedGraph(c, "object")
			return value.Lgl(g.Separates(graphargs.ReadNodeSet(c, "set", g), graphargs.ReadNodeSet(c, "set2", g),
				graphargs.ReadNodeSet(c, "set3", g)))
		},
		Help: "Reports whether every path from set to set2 passes through set3.\n\n" +
			`If so, the global Markov property says that set and set2 are independent given set3. For the empty set, ` +
			`write "" or NULL.`,
		Example: `separates("a", c("c", "d"), "b", ug(~a:b + b:c:d))`,
	},
	{
		Name: "is.decomposition", Params: "set, set2, set3, object", Explain: explainDecomposition,
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadUndirectedGraph(c, "object")
			return value.Lgl(g.IsDecomposition(graphargs.ReadNodeSet(c, "set", g), graphargs.ReadNodeSet(c, "set2", g),
				graphargs.ReadNodeSet(c, "set3", g)))
		},
		Help:    "Reports whether three sets partition the nodes, and set3 is complete and separates the other two.",
		Example: `is.decomposition("a", "d", c("b", "c"), ug(~a:b:c + b:c:d))`,
	},
	{
		Name: "is.complete", Params: "object, set = NULL", Fn: func(c *eval.Call) value.Value {
			if !c.HasNonNull("set") {
				g := graphargs.ReadSkeleton(c, "object")
				return value.Lgl(g.IsComplete(g.Nodes()))
			}
			g, nodes := graphargs.ReadNeighbourhood(c, "object", "set")
			return value.Lgl(graphargs.Skeleton(g).IsComplete(g.Set(nodes...)))
		},
		Help:    "Reports whether an edge joins every two nodes of a set, or of the entire graph.",
		Example: `is.complete(ug(~a:b:c + c:d), c("a", "b", "c"))`,
	},
	{
		Name: "is.simplicial", Params: "set, object", Fn: func(c *eval.Call) value.Value {
			g, nodes := graphargs.ReadNeighbourhood(c, "object", "set")
			g = graphargs.Skeleton(g)
			return value.Lgl(g.IsComplete(g.Boundary(g.Set(nodes...))))
		},
		Help:    "Reports whether the boundary of a node or set is complete.",
		Example: `is.simplicial("a", ug(~a:b:c + c:d))`,
	},
	{
		Name: "simplicialNodes", Params: "object", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadSkeleton(c, "object")
			return value.Of(g.NodeNames(indices.Where(g.Len(), func(v int) bool { return g.IsSimplicial(v) })))
		},
		Help:    "Returns the names of the nodes whose neighbours are all joined to each other.",
		Example: `simplicialNodes(ug(~a:b:c + c:d))`,
	},
	{
		Name: "connComp", Params: "object", Fn: func(c *eval.Call) value.Value {
			view := graphargs.ReadView(c, "object")
			return convert.DecodeSets(view.Names(), view.Network().Components())
		},
		Variants: []eval.Variant{{Name: "RBGL::connectedComp", Params: "g", Synonyms: "object=g"}},
		Help:     "Lists the connected components, whatever the direction of the edges.",
		Example:  `connComp(ug(~a:b + c:d + e))`,
	},
	{
		Name: "get_cliques", Aliases: []string{"getCliques"}, Params: "object",
		Fn:      func(c *eval.Call) value.Value { return listCliques(c, "object") },
		Help:    "Lists the cliques: the complete sets that no other complete set contains.",
		Example: `get_cliques(ug(~a:b + b:c + a:c + c:d))`,
	},
	{
		Name: "maxClique", Params: "object", Fn: makeMaxCliqueFn("object"),
		Help:    "Returns the cliques as the element maxCliques of a list.",
		Example: `maxClique(ug(~a:b:c + c:d))$maxCliques`,
	},
	{
		Name: "maxCliqueMAT", Aliases: []string{"max_cliqueMAT"}, Params: "amat", Fn: makeMaxCliqueFn("amat"),
		Help: "Equivalent to maxClique for an adjacency matrix.", Example: `maxCliqueMAT(ug(~a:b, result = "matrix"))`,
	},
	{
		Name: "is_ug", Aliases: []string{"is.UG", "is_ugMAT", "isUndirected"}, Params: "object",
		Fn:   func(c *eval.Call) value.Value { return value.Lgl(graphargs.ReadGraph(c, "object").IsUndirected()) },
		Help: "Reports whether a graph is undirected.", Example: `is_ug(dag(~b:a))`,
	},
	{
		Name: "querygraph", Params: "object, op, set = NULL, set2 = NULL, set3 = NULL", Fn: queryGraph,
		Help: "Calls the graph function that op names, such as \"closure\" or \"separates\", on a graph and up to " +
			"three sets.",
		Example: `querygraph(ug(~a:b + b:c), "separates", "a", "c", "b")`,
	},
}

func listNeighbours(c *eval.Call) value.Value {
	object := c.Arg("object")
	if value.IsAtomic(object) && !value.IsMatrix(object) || value.Inherits(object, graphargs.EdgeClass) {
		return value.WithClass(value.NewList(append(value.PositionalArgs(object), c.Dots()...)...),
			graphargs.EdgeOperandClass)
	}
	g := graphargs.ReadGraph(c, "object")
	nodes := value.Range(g.Len())
	nodeArguments := c.DotValues()
	if len(nodeArguments) > 0 {
		nodes = graphargs.FindNodes(value.Of(nodeArguments), g)
	}
	return graphargs.MapNodes(g, nodes, func(v int) value.Value {
		return graphargs.ToNodeNames(g, graphargs.FindSuccessors(g.Graph, v))
	})
}

func makeEdgeListFn(param string, isComplement bool) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := graphargs.ReadGraph(c, param)
		if isComplement {
			graphargs.CheckResultCount(g.CountMissingEdges())
			g = g.WithEdges(g.Complement())
		}
		edgeList := g.ToIGraph()
		if c.Bool("matrix") {
			return graphargs.ToEndpointMatrix(edgeList.From, edgeList.To, value.Of(g.Names))
		}
		return graphargs.ToNodeNameSets(c, g,
			value.Zip(edgeList.From, edgeList.To, len(edgeList.From), func(u, v int) []int { return []int{u, v} }))
	}
}

func listCliques(c *eval.Call, param string) value.Value {
	names := graphargs.ReadView(c, param).Names()
	cliques := value.Must(graphargs.ReadCliqueFinder(c, param).MaximalCliques(c.Context()))
	return graphargs.MapToList(c, cliques, func(clique []int) value.Value {
		return value.Of(indices.Pick(names, clique))
	})
}

func makeMaxCliqueFn(param string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value { return value.NewList(value.Named("maxCliques", listCliques(c, param))) }
}

func queryGraph(c *eval.Call) value.Value {
	op := "closure"
	if c.String("op") != "cl" {
		op = c.OneOf("op", "adj", "ancestors", "ancestralGraph", "ancestralSet", "children", "closure", "connComp",
			"connectedComp",
			"edgeList", "edges", "is.complete", "is.decomposition", "is.simplicial", "is.triangulated", "maxClique",
			"nodes",
			"parents", "separates", "simplicialNodes", "subgraph", "subGraph", "vpar")
	}
	switch op {
	case "subgraph":
		op = "subGraph"
	case "connectedComp":
		op = "connComp"
	}
	fn := c.MustFindBuiltin(op)
	var args []value.Arg
	for _, param := range fn.(value.Builtin).Params() {
		if slices.Contains([]string{"object", "set", "set2", "set3"}, param.Name) {
			args = append(args, value.Named(param.Name, c.Arg(param.Name)))
		}
	}
	return c.Apply(fn, args...)
}
