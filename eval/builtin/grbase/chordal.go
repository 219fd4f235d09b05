package grbase

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

var chordalBuiltins = []eval.Builtin{
	{
		Name: "is.triangulated", Aliases: []string{"is_tug", "is.TUG", "is_tugMAT"}, Params: "object",
		Explain: explainTriangulated, Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "object")
			return value.Lgl(g.IsUndirected() && g.IsChordal())
		},
		Help: "Reports whether a graph is undirected and every cycle of four or more nodes has a chord.\n\n" +
			"Such a graph is also called chordal or decomposable. Its model can be fitted in closed form.",
		Example: `is.triangulated(ug(~a:b + b:c + c:d + d:a))`,
	},
	{
		Name: "mcs", Params: "object, root = NULL, index = FALSE", Generic: eval.S3, Fn: makeSearchOrderFn("object"),
		Help: "Orders the nodes by maximum cardinality search, so that the earlier neighbours of each are " +
			"complete.\n\n" +
			"Only a triangulated graph has such a perfect order; any other gives no nodes. The search follows the " +
			"order in root while that is consistent with maximum cardinality.",
		Example: `mcs(ug(~a:b + b:c:d), root = "d")`,
	},
	{
		Name: "mcsMAT", Params: "amat, vn = colnames(amat), root = NULL, index = FALSE", Fn: makeSearchOrderFn("amat"),
		Help:    "Equivalent to mcs for an adjacency matrix, with the node names in vn.",
		Example: `mcsMAT(ug(~a:b + b:c, result = "matrix"))`,
	},
	{
		Name: "mcs_marked", Aliases: []string{"mcsmarked"}, Params: "object, discrete = NULL, index = FALSE",
		Fn: makeMarkedOrderFn("object"),
		Help: "Returns a perfect order that starts with the discrete nodes, or no nodes if the graph is not " +
			"strongly decomposable.",
		Example: `mcs_marked(ug(~a:b + a:d + c:d), discrete = c("a", "d"))`,
	},
	{
		Name: "mcs_markedMAT", Aliases: []string{"mcsmarkedMAT"},
		Params: "amat, vn = colnames(amat), discrete = NULL, index = FALSE", Fn: makeMarkedOrderFn("amat"),
		Help:    "Equivalent to mcs_marked for an adjacency matrix, with the node names in vn.",
		Example: `mcs_markedMAT(ug(~a:b, result = "matrix"), discrete = "b")`,
	},
	{
		Name: "triangulate", Aliases: []string{"triang_mcwh"},
		Params: "object, nLevels = NULL, result = NULL, check = TRUE, ...", Unsupported: "...", Inert: "check",
		Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value {
			c.ValidateUnusedArguments("check")
			return graphargs.ConvertGraph(triangulateArgument(c, "object", c.Arg("nLevels")),
				readResultForm(c, "object"))
		},
		Help: "Adds edges to an undirected graph until it is triangulated.\n\n" +
			"A greedy heuristic minimizes the sizes of the clique tables, given each node's number of levels in " +
			"nLevels. A triangulated graph gains no edge.",
		Example: `triangulate(ug(~a:b + b:c + c:d + d:a))`,
	},
	{
		Name: "triangulateMAT", Aliases: []string{"triang_mcwhMAT_"}, Params: "amat, nLevels = NULL, ...",
		Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ConvertGraph(triangulateArgument(c, "amat", c.Arg("nLevels")),
				graphargs.DetectForm(c.Arg("amat")))
		},
		Help:    "Equivalent to triangulate for an adjacency matrix.",
		Example: `triangulateMAT(ug(~a:b + b:c + c:d + d:a, result = "matrix"))`,
	},
	{
		Name: "triang_elo", Params: "object, order = NULL, result = NULL, check = TRUE, ...", Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadUndirectedGraph(c, "object")
			if c.Bool("check") && g.IsChordal() {
				return graphargs.ConvertGraph(g, readResultForm(c, "object"))
			}
			return graphargs.ConvertGraph(triangulateByElimination(c, "object", c.Arg("order")),
				readResultForm(c, "object"))
		},
		Help: "Triangulates a graph by eliminating its nodes in the given order, and then the other nodes: the " +
			"remaining neighbours of each are made complete.",
		Example: `triang_elo(ug(~a:b + b:c + c:d + d:a), order = "b")`,
	},
	{
		Name: "triang_eloMAT", Aliases: []string{"triang_eloMAT_"}, Params: "amat, order = NULL",
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ConvertGraph(triangulateByElimination(c, "amat", c.Arg("order")),
				graphargs.DetectForm(c.Arg("amat")))
		},
		Help:    "Equivalent to triang_elo for an adjacency matrix.",
		Example: `triang_eloMAT(ug(~a:b + a:c, result = "matrix"))`,
	},
	{
		Name: "triang", Params: "object, control = list(), ...", Unsupported: "...", Fn: triangulateByMethod,
		Help: `Triangulates by the method in control: "mcwh" with nLevels, as triangulate does, ` +
			`or "elo" with an order.`,
		Example: `triang(ug(~a:b + b:c + c:d + d:a), control = list(method = "elo", order = "b"))`,
	},
	{
		Name: "minimal_triang", Aliases: []string{"minimalTriang"},
		Params: "object, tobject = NULL, result = NULL, details = 0", Inert: "details",
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ConvertGraph(minimizeTriangulation(c, "object", "tobject"), readResultForm(c, "object"))
		},
		Help: "Returns a triangulation from which no fill-in edge can be removed. It starts from the " +
			"triangulation tobject if one is given.",
		Example: `minimal_triang(ug(~a:b + b:c + c:d + d:a), ug(~a:b:c:d))`,
	},
	{
		Name: "minimal_triangMAT", Aliases: []string{"minimalTriangMAT"}, Params: "amat, tamat = NULL, details = 0",
		Inert: "details",
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ConvertGraph(minimizeTriangulation(c, "amat", "tamat"),
				graphargs.DetectForm(c.Arg("amat")))
		},
		Help:    "Equivalent to minimal_triang for an adjacency matrix.",
		Example: `minimal_triangMAT(ug(~a:b + b:c + c:d + d:a, result = "matrix"))`,
	},
	{
		Name: "rip", Params: "object, root = NULL, nLevels = NULL, ...", Unsupported: "...", Generic: eval.S3,
		Fn: makeRIPFn("object"), Explain: explainRIP,
		Help: "Orders the cliques of a triangulated graph so that the intersection of each with all earlier cliques " +
			"is a subset of one of them.\n\n" +
			"That intersection is the clique's separator, and the earlier clique its parent. The result lists nodes, " +
			"cliques, separators and parents. " +
			"A graph that is not triangulated has no such order and gives NULL; see junction_tree.",
		Example: `rip(ug(~a:b + b:c:d + d:e))`,
	},
	{
		Name: "ripMAT", Params: "amat, root = NULL, nLevels = rep(2, ncol(amat))", Fn: makeRIPFn("amat"),
		Help: "Equivalent to rip for an adjacency matrix.", Example: `ripMAT(ug(~a:b + b:c, result = "matrix"))`,
	},
	{
		Name: "junction_tree", Params: "object, nLevels = NULL, ...", Unsupported: "...", Generic: eval.S3,
		Fn: makeJunctionTreeFn("object"),
		Variants: []eval.Variant{
			{Name: "jTree", Params: "object, ...", Unsupported: "...", ForwardsDots: true},
			{Name: "junctionTree", Params: "object, ...", Unsupported: "...", ForwardsDots: true},
		},
		Help:    "Triangulates an undirected graph and orders its cliques as rip does.",
		Example: `junction_tree(ug(~a:b + b:c + c:d + d:a))`,
	},
	{
		Name: "junction_treeMAT", Params: "amat, nLevels = rep(2, ncol(amat)), ...", Unsupported: "...",
		Fn:      makeJunctionTreeFn("amat"),
		Help:    "Equivalent to junction_tree for an adjacency matrix.",
		Example: `junction_treeMAT(ug(~a:b + b:c, result = "matrix"))`,
	},
	{
		Name: "mpd", Params: "object, tobject = NULL, details = 0", Inert: "details", Generic: eval.S3,
		Fn: makePrimeComponentsFn("object", "tobject"),
		Help: "Splits an undirected graph at complete separators until no more splits are possible.\n\n" +
			"The resulting prime components are listed as rip lists cliques. A model can be fitted on each component " +
			"separately.",
		Example: `mpd(ug(~a:b + b:c + c:d + d:a + c:d:e))`,
	},
	{
		Name: "mpdMAT", Params: "amat, tamat = NULL, details = 0", Inert: "details",
		Fn:   makePrimeComponentsFn("amat", "tamat"),
		Help: "Equivalent to mpd for an adjacency matrix.", Example: `mpdMAT(ug(~a:b + b:c, result = "matrix"))`,
	},
	{
		Name: "print.ripOrder", Params: "x, ...", Fn: printRIP,
		Help: "Shows the cliques, separators and parents of a junction tree.", Example: `print(rip(ug(~a:b + b:c)))`,
	},
}

func toOrderValue(c *eval.Call, g *convert.Graph, order []int, isPerfect bool) value.Value {
	isPerfect = isPerfect && g.IsUndirected()
	switch {
	case c.Bool("index") && isPerfect:
		return graphargs.ToDoubles(order, 1)
	case c.Bool("index"):
		return value.Scalar(value.NABool)
	case isPerfect:
		return value.Of(g.NodeNames(order))
	}
	return value.Strs()
}

// applyNodeNames returns g, the graph of the argument param, with the node names in the argument vn.
// Only the functions whose param is amat have vn.
func applyNodeNames(c *eval.Call, param string, g *convert.Graph) *convert.Graph {
	if param != "amat" || !c.HasNonNull("vn") {
		return g
	}
	names := c.Strings("vn")
	if len(names) != g.Len() {
		panic(value.Errorf("'vn' must have one name for each of the %d nodes, not %d", g.Len(), len(names)))
	}
	graphargs.CheckDistinct(names)
	return convert.NewGraph(names).WithEdges(g.Graph)
}

func makeSearchOrderFn(param string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := applyNodeNames(c, param, graphargs.ReadGraph(c, param))
		order := g.MaximumCardinalitySearch(graphargs.ReadNodes(c, "root", g)...)
		return toOrderValue(c, g, order, g.IsPerfect(order))
	}
}

func makeMarkedOrderFn(param string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := applyNodeNames(c, param, graphargs.ReadUndirectedGraph(c, param))
		order, isPerfect := g.FindMarkedOrder(graphargs.ReadNodeSet(c, "discrete", g))
		return toOrderValue(c, g, order, isPerfect)
	}
}

// readLevelCounts returns the number of levels of each node of g. v has one count per node, by name or by
// position, or one count for all nodes. The result is nil if v is NULL.
func readLevelCounts(g *convert.Graph, v value.Value) []int {
	if v == value.Null {
		return nil
	}
	if !value.IsNumeric(v) || slices.ContainsFunc(value.AsInts(v), func(count int) bool { return count < 1 }) ||
		v.Len() != 1 && v.Len() != g.Len() {
		panic(value.Errorf("'nLevels' must contain a positive number for each of the %d nodes", g.Len()))
	}
	counts := value.AsInts(value.AsVector(v).Recycle(g.Len()))
	names := value.Names(v)
	if len(names) == g.Len() {
		unorderedCounts := slices.Clone(counts)
		for i, node := range g.Find(names...) {
			counts[node] = unorderedCounts[i]
		}
	}
	return counts
}

func triangulateArgument(c *eval.Call, param string, levels value.Value) *convert.Graph {
	g := graphargs.ReadUndirectedGraph(c, param)
	counts := readLevelCounts(g, levels)
	return g.WithEdges(graphargs.RunInterruptible(c, g, func() *graphs.Graph { return g.Triangulate(counts) }))
}

func triangulateByElimination(c *eval.Call, param string, leadingNodes value.Value) *convert.Graph {
	g := graphargs.ReadUndirectedGraph(c, param)
	order := indices.Distinct(append(graphargs.FindNodes(leadingNodes, g), value.Range(g.Len())...))
	return g.WithEdges(graphargs.RunInterruptible(c, g, func() *graphs.Graph { return g.Eliminate(order) }))
}

func triangulateByMethod(c *eval.Call) value.Value {
	control, settingNames := c.List("control"), []string{"method", "nLevels", "order"}
	for _, name := range value.NamesOrBlank(control) {
		if !slices.Contains(settingNames, name) {
			panic(value.Errorf("'control' has no setting '%s'%s", name, value.SuggestName(name, settingNames)))
		}
	}
	method := value.Labels(value.Field(control, "method"))
	switch {
	case slices.Equal(method, []string{"elo"}):
		return c.Invoke("triang_elo", c.Arg("object"), value.Field(control, "order"))
	case len(method) == 0 || slices.Equal(method, []string{"mcwh"}):
		return c.Invoke("triangulate", c.Arg("object"), value.Field(control, "nLevels"))
	}
	panic(value.Errorf(`the method in 'control' must be "mcwh" or "elo"`))
}

func minimizeTriangulation(c *eval.Call, param, chordalParam string) *convert.Graph {
	c.ValidateUnusedArguments("details")
	g := graphargs.ReadUndirectedGraph(c, param)
	if !c.HasNonNull(chordalParam) {
		return g.WithEdges(graphargs.RunInterruptible(c, g, func() *graphs.Graph {
			return g.MinimizeTriangulation(g.Triangulate(nil))
		}))
	}
	triangulation := graphargs.ReadUndirectedGraph(c, chordalParam)
	chordal := triangulation.Subgraph(triangulation.Find(g.Names...))
	if !chordal.IsChordal() || len(chordal.FillIn(g.Graph)) > 0 {
		panic(value.Errorf("'%s' must be triangulated and have every edge of '%s'", chordalParam, param))
	}
	return g.WithEdges(graphargs.RunInterruptible(c, g, func() *graphs.Graph {
		return g.MinimizeTriangulation(chordal)
	}))
}

func toRIPValue(c *eval.Call, g *convert.Graph, tree *graphs.JunctionTree) value.Value {
	if c.Arg("nLevels") == value.Null {
		return g.ToRIPValue(tree)
	}
	return value.WithField(g.ToRIPValue(tree), "nLevels", c.Arg("nLevels"))
}

func makeRIPFn(param string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := graphargs.ReadUndirectedGraph(c, param)
		tree, err := g.RIP(graphargs.ReadNodes(c, "root", g)...)
		if err != nil {
			return value.Null
		}
		return toRIPValue(c, g, tree)
	}
}

// buildJunctionTree returns the junction tree of g, which must be triangulated.
func buildJunctionTree(c *eval.Call, g *convert.Graph) *graphs.JunctionTree {
	return graphargs.RunInterruptible(c, g, func() *graphs.JunctionTree { return value.Must(g.RIP()) })
}

func makeJunctionTreeFn(param string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := triangulateArgument(c, param, c.Arg("nLevels"))
		return toRIPValue(c, g, buildJunctionTree(c, g))
	}
}

func makePrimeComponentsFn(param, chordalParam string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := graphargs.ReadUndirectedGraph(c, param)
		return g.ToRIPValue(
			g.MergeIncompleteSeparators(buildJunctionTree(c, minimizeTriangulation(c, param, chordalParam))))
	}
}

func printRIP(c *eval.Call) value.Value {
	for _, fieldName := range []string{"cliques", "separators", "parents"} {
		c.Printf("%s\n", fieldName)
		for i, set := range value.AsList(value.Field(c.List("x"), fieldName)) {
			c.Printf("  %d : %s \n", i+1, strings.Join(value.AsStrings(set), " "))
		}
	}
	return c.Invisible(c.Arg("x"))
}
