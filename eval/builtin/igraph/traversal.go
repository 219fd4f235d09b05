package igraph

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

var traversalBuiltins = []eval.Builtin{
	{
		Name: "bfs",
		Params: `graph, root, mode = c("out", "in", "all", "total"), ..., unreachable = TRUE, restricted = NULL, ` +
			`order = TRUE, rank = FALSE, parent = FALSE, pred = FALSE, succ = FALSE, dist = FALSE, callback = NULL, ` +
			`extra = NULL, rho = parent.frame(), neimode = c("out", "in", "all", "total"), ` +
			`father = FALSE`, Inert: "extra rho",
		Unsupported: "... callback",
		Fn:          searchBreadthFirst,
		Variants: []eval.Variant{
			{
				Name: "graph.bfs",
				Params: `graph, root, mode = c("out", "in", "all", "total"), unreachable = TRUE, restricted = NULL, ` +
					`order = TRUE, rank = FALSE, father = FALSE, pred = FALSE, succ = FALSE, dist = FALSE, ` +
					`callback = NULL, extra = NULL, rho = parent.frame(), neimode = c("out", "in", "all", "total")`,
			},
		},
		Help: "Returns, as order, the vertices that a breadth-first search visits from root, and then from the " +
			"unvisited vertices unless unreachable is FALSE.\n\n" +
			"On request it returns each vertex's parent in the search, its dist from the root, its rank, and the " +
			"vertices visited immediately before (pred) and after (succ).",
		Example: `bfs(make_tree(5), 1, dist = TRUE)$dist`,
	},
	{
		Name: "dfs",
		Params: `graph, root, mode = c("out", "in", "all", "total"), ..., unreachable = TRUE, order = TRUE, ` +
			`order.out = FALSE, parent = FALSE, dist = FALSE, in.callback = NULL, out.callback = NULL, extra = NULL, ` +
			`rho = parent.frame(), neimode = c("out", "in", "all", "total"), ` +
			`father = FALSE`, Inert: "extra rho",
		Unsupported: "... in.callback out.callback",
		Fn:          searchDepthFirst,
		Variants: []eval.Variant{
			{
				Name: "graph.dfs",
				Params: `graph, root, mode = c("out", "in", "all", "total"), unreachable = TRUE, order = TRUE, ` +
					`order.out = FALSE, father = FALSE, dist = FALSE, in.callback = NULL, out.callback = NULL, ` +
					`extra = NULL, rho = parent.frame(), neimode = c("out", "in", "all", "total")`,
			},
		},
		Help:    "Returns the elements of bfs for a depth-first search. order.out is the postorder.",
		Example: `dfs(make_tree(5), 1)$order`,
	},
	{
		Name: "topo_sort", Aliases: []string{"topological.sort"}, Params: `graph, mode = c("out", "all", "in"), index`,
		Synonyms: "object=graph",
		Fn: func(c *eval.Call) value.Value {
			if !c.Has("mode") && (c.Has("index") || !convert.IsGraph(c.Arg("graph"))) {
				return c.Invoke("gRbase::topo_sort", c.Arg("graph"), value.Lgl(c.BoolOr("index", false)))
			}
			if c.BoolOr("index", false) {
				panic(value.Errorf("only one of 'mode' and 'index' may be supplied"))
			}
			mode := c.ChoiceInAnyCase("mode")
			if mode == "all" {
				panic(c.NewArgumentError("mode", `"out" or "in"`))
			}
			return graphargs.SortTopologically(graphargs.ReadView(c, "graph"), mode == "in")
		},
		Help: "Returns the vertices of a DAG in an order in which every edge points forward, or with mode \"in\" " +
			"backward.\n\n" +
			"For an adjacency matrix, or with the argument index, it calls gRbase's topo_sort, which it masks.",
		Example: `igraph::topo_sort(dag(~c:b + b:a))`,
	},
}

// A traversal holds the parameters of a graph search and its steps in visiting order.
type traversal struct {
	*graphargs.View
	mode  graphs.Mode
	roots []int
	steps []graphs.Step
}

func readTraversal(c *eval.Call) traversal {
	w := graphargs.ReadView(c, "graph")
	return traversal{
		View: w, mode: readModeParam(c, graphargs.Choose(c.Has("neimode"), "neimode", "mode")),
		roots: append([]int{graphargs.ReadVertex(c, "root", w)},
			graphargs.Choose(c.Bool("unreachable"), value.Range(w.Object().VertexCount), nil)...),
	}
}

func searchBreadthFirst(c *eval.Call) value.Value {
	t := readTraversal(c)
	network, roots := t.Network(), t.roots
	if c.HasNonNull("restricted") {
		// An edge that leaves the set becomes a loop, so that the other edges retain their indexes.
		g, allowedVertices := t.Object(), findVertexSet(t.View, c.Arg("restricted"))
		heads := value.Zip(g.From, g.To, len(g.From), func(u, v int) int {
			return graphargs.Choose(allowedVertices.Has(u) && allowedVertices.Has(v), v, u)
		})
		network = graphs.NewNetwork(g.VertexCount, g.From, heads, g.Directed)
		roots = slices.DeleteFunc(slices.Clone(roots), func(v int) bool { return !allowedVertices.Has(v) })
	}
	t.steps = network.TraverseBreadthFirst(roots, t.mode)
	return t.buildResult(c,
		buildOptionalField(c, "rank", func() value.Value {
			return t.mapToNumbers(0, func(i int, _ []float64) float64 { return float64(i + 1) })
		}),
		t.buildParentField(c),
		buildOptionalField(c, "pred", func() value.Value { return t.mapToVertices(t.findPredecessor) }),
		buildOptionalField(c, "succ", func() value.Value { return t.mapToVertices(t.findSuccessor) }))
}

func searchDepthFirst(c *eval.Call) value.Value {
	t := readTraversal(c)
	var postorder []int
	t.steps, postorder = t.Network().TraverseDepthFirst(t.roots, t.mode)
	return t.buildResult(c, buildOptionalField(c, "order.out", func() value.Value {
		return t.ToVertexSequence(postorder)
	}), t.buildParentField(c))
}

// buildOptionalField returns the list element called name: the result of compute if the argument name is TRUE,
// otherwise NULL.
func buildOptionalField(c *eval.Call, name string, compute func() value.Value) value.Arg {
	if !c.Bool(name) {
		return value.Named(name, value.Null)
	}
	return value.Named(name, compute())
}

func (t traversal) buildResult(c *eval.Call, specificFields ...value.Arg) value.Value {
	mode := value.Str([...]string{graphs.Out: "out", graphs.In: "in", graphs.All: "all"}[t.mode])
	order := buildOptionalField(c, "order", func() value.Value {
		return t.ToVertexSequence(value.Map(t.steps, func(step graphs.Step) int { return step.Node }))
	})
	depths := buildOptionalField(c, "dist", func() value.Value { return t.mapToNumbers(-1, t.computeDepth) })
	fields := slices.Concat([]value.Arg{
		value.Named("root", asDouble(t.roots[0]+1)), value.Named("mode", mode), order,
	}, specificFields, []value.Arg{depths, value.Named("neimode", mode)})
	parents := t.buildParentField(c).Value
	if parents != value.Null {
		fields = append(fields, value.Named("father", parents))
	}
	return value.NewList(fields...)
}

func (t traversal) buildParentField(c *eval.Call) value.Arg {
	if !c.Bool("parent") && !c.Bool("father") {
		return value.Named("parent", value.Null)
	}
	return value.Named("parent", t.mapToVertices(t.findParent))
}

// findParent returns the parent of the vertex of step i, or -1 for a root. Like findPredecessor and
// findSuccessor, it stays within one search tree.

func (t traversal) findParent(i int) int {
	step := t.steps[i]
	if step.Edge >= 0 {
		return t.Object().From[step.Edge] + t.Object().To[step.Edge] - step.Node
	}
	return -1
}

func (t traversal) findPredecessor(i int) int {
	if t.steps[i].Edge >= 0 {
		return t.steps[i-1].Node
	}
	return -1
}

func (t traversal) findSuccessor(i int) int {
	if i+1 < len(t.steps) && t.steps[i+1].Edge >= 0 {
		return t.steps[i+1].Node
	}
	return -1
}

func (t traversal) computeDepth(i int, depths []float64) float64 {
	parent := t.findParent(i)
	if parent >= 0 {
		return depths[parent] + 1
	}
	return 0
}

// mapToVertices returns, for the vertex of each step i, the 1-based number of findVertex(i). It is NA if that is
// negative or the vertex was not visited.
func (t traversal) mapToVertices(findVertex func(i int) int) value.Value {
	numbers := slices.Repeat([]int32{value.NAInt}, t.Object().VertexCount)
	for i, step := range t.steps {
		v := findVertex(i)
		if v >= 0 {
			numbers[step.Node] = int32(v + 1)
		}
	}
	return t.AddVertexNames(value.Of(numbers), value.Range(len(numbers)))
}

// mapToNumbers returns measure(i, values) for the vertex of each step i, where values holds the results so far by
// vertex. Unvisited vertices get defaultValue.
func (t traversal) mapToNumbers(defaultValue float64, measure func(i int, values []float64) float64) value.Value {
	numbers := slices.Repeat([]float64{defaultValue}, t.Object().VertexCount)
	for i, step := range t.steps {
		numbers[step.Node] = measure(i, numbers)
	}
	return t.AddVertexNames(value.Of(numbers), value.Range(len(numbers)))
}
