package igraph

import (
	"cmp"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var matrixBuiltins = []eval.Builtin{
	{
		Name: "graph_from_adjacency_matrix", Aliases: []string{"graph.adjacency"}, Fn: fromAdjacency,
		Params: `adjmatrix, mode = c("directed", "undirected", "max", "min", "upper", "lower", "plus"), ` +
			`weighted = NULL, diag = TRUE, add.colnames = NULL, add.rownames = NA`,
		Help: "Creates a graph from an adjacency matrix, whose entries count edges or, if weighted, weigh them.\n\n" +
			"Every mode but the first gives an undirected graph, and specifies how to combine the two entries of a " +
			"pair.",
		Example: `graph_from_adjacency_matrix(UG(~a*b + b*c), mode = "undirected")`,
	},
	{
		Name: "graph_from_edgelist", Aliases: []string{"graph.edgelist"}, Params: "el, directed = TRUE",
		Fn: func(c *eval.Call) value.Value {
			from, to := graphargs.ReadEndpointColumns(c, "el")
			rowMajorOrder := value.Map(value.Range(2*from.Len()), func(i int) int { return i/2 + i%2*from.Len() })
			return buildGraphFromEndpoints(value.Concat(from, to).Take(rowMajorOrder), value.Null, nil,
				c.Bool("directed")).ToValue()
		},
		Help:    "Creates a graph from a matrix with a row for each edge.",
		Example: `graph_from_edgelist(cbind(c("a", "b"), c("b", "c")))`,
	},
	{
		Name: "graph_from_data_frame", Aliases: []string{"graph.data.frame"},
		Params: "d, directed = TRUE, vertices = NULL", Fn: fromFrame,
		Help: "Creates a graph from a data frame of edges: their endpoints and then their attributes. vertices " +
			"can give the names and attributes of the vertices.",
		Example: `graph_from_data_frame(data.frame(from = "a", to = "b", weight = 2))`,
	},
	{
		Name: "as_adjacency_matrix", Aliases: []string{"as_adj", "get.adjacency"}, Fn: toAdjacency,
		Params: `graph, type = c("both", "upper", "lower"), attr = NULL, edges = FALSE, names = TRUE, ` +
			`sparse = TRUE`,
		Unsupported: "edges",
		Help:        "Returns the adjacency matrix, which counts the edges or holds their attribute attr.",
		Example:     `as_adjacency_matrix(make_ring(4), sparse = FALSE)`,
	},
	{
		Name: "as_edgelist", Aliases: []string{"get.edgelist"}, Params: "graph, names = TRUE",
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return buildEndpointMatrix(c, w, value.Range(len(w.Object().From)))
		},
		Help: "Returns a matrix with the two endpoints of each edge.", Example: `as_edgelist(ug(~a:b + b:c))`,
	},
	{
		Name: "ends", Aliases: []string{"get.edges"}, Params: "graph, es, names = TRUE",
		Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return buildEndpointMatrix(c, w, w.FindEdges(c.Arg("es")))
		},
		Help: "Returns a matrix with the two endpoints of some edges.", Example: `ends(ug(~a:b + b:c), 2)`,
	},
	{
		Name: "as_data_frame", Aliases: []string{"get.data.frame"}, Params: `x, what = c("edges", "vertices", "both")`,
		Fn:      toFrame,
		Help:    "Returns the edges or the vertices, with their attributes, as a data frame.",
		Example: `as_data_frame(ug(~a:b + b:c))`,
	},
	{
		Name: "length.igraph", Params: "x",
		Fn:   func(c *eval.Call) value.Value { return value.Int(graphargs.ReadView(c, "x").Object().VertexCount) },
		Help: "Counts the vertices.", Example: `length(make_ring(4))`,
	},
}

// mergeSymmetricCells sorts cells in igraph's edge order. Unless mode is "directed", it also combines each cell with
// its transpose as mode specifies.
func mergeSymmetricCells(cells []convert.Cell, mode string) (pairs []convert.Cell) {
	getEndpoints := func(cell convert.Cell) (int32, int32) {
		switch mode {
		case "directed":
			return cell.Row, cell.Column
		case "lower":
			return max(cell.Row, cell.Column), min(cell.Row, cell.Column)
		}
		return min(cell.Row, cell.Column), max(cell.Row, cell.Column)
	}
	comparisonCount := 0
	compare := func(a, b convert.Cell) int {
		value.Checkpoint(comparisonCount)
		comparisonCount++
		u, v := getEndpoints(a)
		x, y := getEndpoints(b)
		return int(cmp.Or(u-x, v-y))
	}
	slices.SortFunc(cells, compare)
	for i := 0; i < len(cells); i++ {
		cell, transposedValue := cells[i], 0.0
		if i+1 < len(cells) && compare(cell, cells[i+1]) == 0 {
			transposedValue = cells[i+1].Value
			i++
		}
		u, v := getEndpoints(cell)
		if u != cell.Row {
			cell.Row, cell.Column, cell.Value, transposedValue = u, v, transposedValue, cell.Value
		}
		switch {
		case cell.Row == cell.Column:
		case mode == "undirected" || mode == "max":
			cell.Value = max(cell.Value, transposedValue)
		case mode == "min":
			cell.Value = min(cell.Value, transposedValue)
		case mode == "plus":
			cell.Value += transposedValue
		}
		pairs = append(pairs, cell)
	}
	return pairs
}

// readWeightAttributeName returns the name of the edge attribute that the argument weighted specifies, or "" for an
// unweighted graph.
func readWeightAttributeName(c *eval.Call) string {
	if c.Arg("weighted").Type() == value.CharacterType {
		return c.String("weighted")
	}
	return graphargs.Choose(c.HasNonNull("weighted") && c.Bool("weighted"), "weight", "")
}

// readNameAttribute returns the vertex attribute that the argument param specifies: "name" for NULL, and "" for NA.
func readNameAttribute(c *eval.Call, param string) string {
	if c.Arg(param) == value.Null {
		return "name"
	}
	if c.Arg(param).Type() != value.CharacterType {
		return ""
	}
	return c.StringOr(param, "")
}

func fromAdjacency(c *eval.Call) value.Value {
	m := c.Arg("adjmatrix")
	mode := c.ChoiceInAnyCase("mode")
	weightAttribute := readWeightAttributeName(c)
	withLoops := c.Bool("diag")
	if value.IsFrame(m) {
		m = c.Invoke("as.matrix", m)
	}
	names := convert.ReadAdjacencyNames(m)
	g := newEmptyGraph(value.RowCount(m), mode == "directed")
	var weights []float64
	for _, cell := range mergeSymmetricCells(convert.ReadAdjacencyCells(m), mode) {
		count := cell.Value
		switch {
		case cell.Value == 0 || cell.Row == cell.Column && !withLoops:
			continue
		case weightAttribute != "":
			count, weights = 1, append(weights, cell.Value)
		case count < 0 || count != math.Trunc(count):
			panic(value.Errorf("%s cannot be a number of edges; use weighted = TRUE, or compare the matrix with 0",
				value.NumberToString(count)))
		}
		graphargs.CheckEdgeCount(float64(len(g.From)) + count)
		for range int(count) {
			appendEdge(g, int(cell.Row), int(cell.Column), false)
		}
	}
	columnAttribute, rowAttribute := readNameAttribute(c, "add.colnames"), readNameAttribute(c, "add.rownames")
	if columnAttribute != "" {
		g.VertexAttrs.Set(columnAttribute, value.StringsOrNull(names))
	}
	if rowAttribute != "" && rowAttribute != columnAttribute {
		g.VertexAttrs.Set(rowAttribute, value.StringsOrNull(value.DimLabels(m, 0)))
	}
	if weightAttribute != "" {
		g.EdgeAttrs.Set(weightAttribute, value.Of(weights))
	}
	return g.ToValue()
}

func fromFrame(c *eval.Call) value.Value {
	readColumns := func(name string, minColumnCount int) []value.Arg {
		fields := value.Fields(c.Invoke("as.data.frame", c.Arg(name)))
		if len(fields) < minColumnCount {
			panic(value.Errorf("'%s' has too few columns: it needs %d", name, minColumnCount))
		}
		return value.Map(fields, func(a value.Arg) value.Arg { return value.Named(a.Name, value.Unfactor(a.Value)) })
	}
	edges, vertices := readColumns("d", 2), []value.Arg{{Value: value.Null}}
	if c.HasNonNull("vertices") {
		vertices = readColumns("vertices", 1)
	}
	g := graphargs.FromEndpoints(value.Labels(edges[0].Value), value.Labels(edges[1].Value), vertices[0].Value,
		c.Bool("directed"))
	graphargs.SetNamedAttributes(g, false, value.Range(g.VertexCount), vertices[1:])
	graphargs.SetNamedAttributes(g, true, value.Range(len(g.From)), edges[2:])
	return g.ToValue()
}

func toAdjacency(c *eval.Call) value.Value {
	g, triangle := graphargs.ReadGraphCopy(c, "graph"), c.ChoiceInAnyCase("type")
	var weights []float64
	if c.HasNonNull("attr") {
		weights = mustGetNumericAttribute(g, c.String("attr"))
	}
	if !g.Directed && triangle != "both" {
		g.Directed, g.From, g.To = true, graphargs.Choose(triangle == "upper", g.From, g.To),
			graphargs.Choose(triangle == "upper", g.To, g.From)
	}
	if !c.Bool("names") {
		g.VertexAttrs = nil
	}
	m := graphargs.ToAdjacencyMatrix(g, weights)
	return graphargs.Choose[value.Value](c.Bool("sparse"), graphargs.MarkSparseIfMatrix(m), m)
}

func buildEndpointMatrix(c *eval.Call, w *graphargs.View, edges []int) value.Value {
	from, to := graphargs.GetEndpoints(w.Object(), edges)
	if c.Bool("names") && c.Name() != "get.edges" {
		return graphargs.ToEndpointMatrix(from, to, w.Labels())
	}
	return graphargs.ToEndpointMatrix(from, to, graphargs.ToDoubles(value.Range(w.Object().VertexCount), 1))
}

func toFrame(c *eval.Call) value.Value {
	w := graphargs.ReadView(c, "x")
	g, labels := w.Object(), w.Labels()
	edges := value.NewFrame(slices.Concat(convert.Attributes{
		value.Named("from", labels.Take(g.From)), value.Named("to", labels.Take(g.To)),
	}, g.EdgeAttrs)...)
	vertices := value.With(value.NewFrame(g.VertexAttrs...), "row.names",
		graphargs.Choose[value.Value](g.IsNamed(), value.Of(w.Names()), value.NewAutomaticRowNames(g.VertexCount)))
	switch c.ChoiceInAnyCase("what") {
	case "edges":
		return edges
	case "vertices":
		return vertices
	}
	return value.NewList(value.Named("vertices", vertices), value.Named("edges", edges))
}

func buildVertexMatrix(w *graphargs.View, cells *value.Double, rows, columns []int) value.Value {
	m := value.WithDim(cells, len(rows), len(columns))
	if !w.Object().IsNamed() {
		return m
	}
	return value.WithDimNames(m, nil, indices.Pick(w.Names(), rows), indices.Pick(w.Names(), columns))
}
