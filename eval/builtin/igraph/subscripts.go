package igraph

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
)

var subscriptBuiltins = []eval.Builtin{
	{
		Name: "[.igraph",
		Params: `x, i, j, ..., from, to, sparse = TRUE, edges = FALSE, drop = TRUE, ` +
			`attr = if (is_weighted(x)) "weight"`,
		Unsupported: "...",
		Fn:          indexGraph,
		Help: "Selects from a graph's adjacency matrix, which holds the weights if there are any.\n\n" +
			"from and to select one entry for each pair of their elements. attr names the edge attribute to return, " +
			"and edges = TRUE returns edge numbers.",
		Example: `ug(~a:b + b:c)["a", ]`,
	},
	{
		Name: "[<-.igraph", Params: `x, i, j, ..., from, to, attr = NULL, loops = FALSE, value`, Unsupported: "...",
		Fn: assignEdges,
		Help: "Adds the edges from i to j, or with FALSE or 0 removes them. Any other number is their weight.\n\n" +
			"from and to specify one edge for each pair of their elements. attr names another edge attribute to set. " +
			"i and j add loops only if loops is TRUE.",
		Example: `g <- ug(~a:b + c); g["a", "c"] <- TRUE; g`,
	},
	{
		Name: "[[.igraph", Params: "x, i, j, from, to, ..., directed = TRUE, edges = FALSE, exact = TRUE",
		Inert: "exact", Unsupported: "...", Fn: listIncident,
		Help: "Lists the successors of each of i, restricted to j if it is supplied, or the predecessors of each " +
			"of j. With edges = TRUE it lists the edges to them.",
		Example: `ug(~a:b + b:c)[["b"]]`,
	},
}

// hasPairSubscripts reports whether the call selects edges with from and to rather than with i and j.
func hasPairSubscripts(c *eval.Call) bool {
	if c.Has("from") != c.Has("to") || c.Has("from") && (c.Has("i") || c.Has("j")) {
		panic(value.Errorf("'from' and 'to' must be supplied together, and without 'i' and 'j'"))
	}
	return c.Has("from")
}

func readPairSubscripts(c *eval.Call, w *graphargs.View) (from, to []int) {
	from, to = graphargs.ReadVertices(c, "from", w), graphargs.ReadVertices(c, "to", w)
	if len(from) != len(to) {
		panic(value.Errorf("'from' and 'to' must have the same length, not %d and %d", len(from), len(to)))
	}
	return from, to
}

// readMatrixEntries returns the adjacency matrix entry of each edge of w, or nil if every entry is 1.
func readMatrixEntries(c *eval.Call, w *graphargs.View) []float64 {
	switch {
	case c.Bool("edges"):
		return graphargs.ToDoubles(value.Range(len(w.Object().From)), 1).V
	case !c.Has("attr"):
		return graphargs.GetNumericAttribute(w.Object(), "weight")
	case c.HasNonNull("attr"):
		return mustGetNumericAttribute(w.Object(), c.String("attr"))
	}
	return nil
}

func indexGraph(c *eval.Call) value.Value {
	w := graphargs.ReadView(c, "x")
	entries := readMatrixEntries(c, w)
	if hasPairSubscripts(c) {
		from, to := readPairSubscripts(c, w)
		return value.Of(value.Map(w.FindEdgeIndexes(from, to, graphs.Out), func(e int) float64 {
			switch {
			case e < 0:
				return 0
			case entries == nil:
				return 1
			}
			return entries[e]
		}))
	}
	rows, columns := graphargs.ReadVertices(c, "i", w), graphargs.ReadVertices(c, "j", w)
	m := value.Make[float64](value.CheckLength(float64(len(rows)) * float64(len(columns))))
	sums := make([]float64, w.Object().VertexCount)
	for i, u := range rows {
		clear(sums)
		for step := range w.Network().Steps(u, graphs.Out) {
			if entries == nil {
				sums[step.Node]++
			} else {
				sums[step.Node] += entries[step.Edge]
			}
		}
		c.CheckInterrupt()
		for j, v := range columns {
			// an undirected loop is incident to u twice
			m.V[i+j*len(rows)] = sums[v] / graphargs.Choose(u == v && !w.Object().Directed, 2.0, 1.0)
		}
	}
	result := buildVertexMatrix(w, m, rows, columns)
	if c.Bool("drop") {
		result = value.Drop(result)
	}
	return graphargs.Choose(c.Bool("sparse"), graphargs.MarkSparseIfMatrix(result), result)
}

func assignEdges(c *eval.Call) value.Value {
	w, g, v := graphargs.ReadView(c, "x"), graphargs.ReadGraphCopy(c, "x"), c.Arg("value")
	attribute, isDeletion := c.StringOr("attr", ""), v == value.Null
	if attribute == "" && !isDeletion {
		entries := c.Floats("value")
		if len(entries) == 0 || len(entries) > 1 && !c.Has("from") || slices.ContainsFunc(entries, math.IsNaN) {
			panic(c.NewArgumentError("value", "TRUE, FALSE or a weight"))
		}
		isDeletion = len(entries) == 1 && entries[0] == 0
		if v.Type() != value.LogicalType &&
			(len(entries) > 1 || entries[0] != 1 || g.EdgeAttrs.Get("weight") != value.Null) {
			attribute, v = "weight", value.Of(entries)
		} else if len(entries) > 1 {
			panic(c.NewArgumentError("value", "TRUE, FALSE or weights"))
		}
	}
	edges, from, to := graphargs.Choose(hasPairSubscripts(c), selectPairEdges, selectBlockEdges)(c, w, isDeletion)
	if isDeletion {
		graphargs.DeleteEdges(g, edges)
		return g.ToValue()
	}
	graphargs.AddEdges(g, from, to, nil)
	if attribute != "" {
		graphargs.SetAttribute(g, true, attribute, edges, v)
	}
	return g.ToValue()
}

// selectPairEdges returns the edge index for each pair in the arguments from and to. Unless isDeletion is set, a
// pair without an edge gets the next unused index, and its endpoints are appended to newFrom and newTo.
func selectPairEdges(c *eval.Call, w *graphargs.View, isDeletion bool) (edges, newFrom, newTo []int) {
	from, to := readPairSubscripts(c, w)
	for i, e := range w.FindEdgeIndexes(from, to, graphs.Out) {
		if e < 0 && !isDeletion {
			e = len(w.Object().From) + len(newFrom)
			newFrom, newTo = append(newFrom, from[i]), append(newTo, to[i])
		}
		if e >= 0 {
			edges = append(edges, e)
		}
	}
	return edges, newFrom, newTo
}

// selectBlockEdges is selectPairEdges for all pairs of a vertex in the argument i and one in j.
func selectBlockEdges(c *eval.Call, w *graphargs.View, isDeletion bool) (edges, newFrom, newTo []int) {
	g, withLoops := w.Object(), c.Bool("loops")
	rows := graphs.NewSet(g.VertexCount, graphargs.ReadVertices(c, "i", w)...)
	columns := graphs.NewSet(g.VertexCount, graphargs.ReadVertices(c, "j", w)...)
	isSelected := func(u, v int) bool { return rows.Has(u) && columns.Has(v) }
	edges = filterEdges(g, func(e int) bool {
		return isSelected(g.From[e], g.To[e]) || !g.Directed && isSelected(g.To[e], g.From[e])
	})
	if isDeletion {
		return edges, nil, nil
	}
	graphargs.CheckEdgeCount(float64(rows.Len()) * float64(columns.Len()) / graphargs.Choose(g.Directed, 1.0, 2.0))
	for u := range rows.All() {
		for v := range columns.All() {
			if (u != v || withLoops) && w.Network().FindEdge(u, v, graphs.Out) < 0 &&
				(g.Directed || u <= v || !isSelected(v, u)) {
				edges = append(edges, len(g.From)+len(newFrom))
				newFrom, newTo = append(newFrom, u), append(newTo, v)
			}
		}
	}
	return edges, newFrom, newTo
}

func listIncident(c *eval.Call) value.Value {
	if c.Has("i") && c.Has("from") || c.Has("j") && c.Has("to") {
		panic(value.Errorf("'from' and 'to' are synonyms of 'i' and 'j', so only one of each pair may be supplied"))
	}
	w, mode, listsEdges := graphargs.ReadView(c, "x"), readDirection(c), c.Bool("edges")
	sourceParam, targetParam := graphargs.Choose(c.Has("from"), "from", "i"), graphargs.Choose(c.Has("to"), "to", "j")
	if !c.Has(sourceParam) && c.Has(targetParam) {
		sourceParam, targetParam, mode = targetParam, sourceParam, graphargs.Choose(mode == graphs.Out, graphs.In, mode)
	}
	isTarget := func(int) bool { return true }
	if c.Has(targetParam) {
		isTarget = findVertexSet(w, c.Arg(targetParam)).Has
	}
	sources := graphargs.ReadVertices(c, sourceParam, w)
	return w.AddVertexNames(graphargs.MapToList(c, sources, func(v int) value.Value {
		var members []int
		for step := range w.Network().Steps(v, mode) {
			if isTarget(step.Node) {
				members = append(members, graphargs.Choose(listsEdges, step.Edge, step.Node))
			}
		}
		return graphargs.Sequence{View: w, IsEdgeLevel: listsEdges, Members: members}.ToValue()
	}), sources)
}
