package igraph

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

var operatorBuiltins = []eval.Builtin{
	{
		Name: "vertices", Aliases: []string{"vertex"}, Params: "...",
		Fn:      newEditOperandBuilder(graphargs.VertexOperandClass),
		Help:    "Specifies vertices, and their attributes, to add to a graph with + or remove with -.",
		Example: `ug(~a:b) + vertices("c", "d")`,
	},
	{
		Name: "edge", Params: "...", Fn: newEditOperandBuilder(graphargs.EdgeOperandClass),
		Help:    "Specifies edges, and their attributes, to add to a graph with + or remove with -.",
		Example: `ug(~a:b + c) + edge("b", "c", color = "red")`,
	},
	{
		Name: "edges", Params: "...", Fn: func(c *eval.Call) value.Value {
			arguments := c.Dots()
			if len(arguments) > 0 && slices.Contains([]string{"", "object"}, arguments[0].Name) &&
				isGraphLike(arguments[0].Value) {
				return c.InvokeWith("gRbase::edges", arguments...)
			}
			return value.WithClass(value.NewList(arguments...), graphargs.EdgeOperandClass)
		},
		Help: "Specifies edges, as edge does. For a graph, model or network it calls gRbase's edges, which it " +
			"masks.",
		Example: `ug(~a:b + c) + igraph::edges("a", "c", "b", "c")`,
	},
	{
		Name: "path", Generic: eval.S3, Params: "...", Fn: newEditOperandBuilder(graphargs.PathOperandClass),
		Help:    "Specifies the vertices of a path to add to a graph with + or remove with -.",
		Example: `ug(~a + b + c) + path("a", "b", "c")`,
	},
	{
		Name: "+.igraph", Params: "e1, e2", Fn: addToGraph,
		Help: "Adds to a graph vertices, edges, a path or another graph.", Example: `ug(~a:b) + "c"`,
	},
	{
		Name: "-.igraph", Params: "e1, e2", Fn: subtractFromGraph,
		Help:    "Removes from a graph vertices, edges, a path or the edges of another graph.",
		Example: `ug(~a:b:c) - edge("a|b")`,
	},
	{
		Name: "union", Params: "...", Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value { return c.InvokeWith("base::union", c.Dots()...) },
		Help: "Returns the union of graphs or of sequences. For vectors it calls the union of base R, which it " +
			"masks.",
		Example: `igraph::union(1:2, 2:3)`,
	},
	{
		Name: "union.igraph", Aliases: []string{"graph.union"}, Params: `..., byname = "auto"`,
		Fn: func(c *eval.Call) value.Value {
			operands := readOperands(c)
			return uniteGraphs(operands, readByName(c, operands...))
		},
		Help: "Returns the graph with the vertices and edges of all the graphs, matched by name unless byname is " +
			"FALSE.",
		Example: `union(ug(~a:b), ug(~b:c))`,
	},
	{
		Name: "intersection", Aliases: []string{"graph.intersection"},
		Params: `..., byname = "auto", keep.all.vertices = TRUE`, Generic: eval.S3, Fn: intersectGraphs,
		Help:    "Returns the graph of the edges that all the graphs have, or the members that all sequences have.",
		Example: `intersection(ug(~a:b:c), ug(~b:c:d))`,
	},
	{
		Name: "difference", Aliases: []string{"graph.difference"}, Params: "...", Generic: eval.S3,
		Fn:      func(c *eval.Call) value.Value { return c.InvokeWith("difference.igraph", c.Dots()...) },
		Help:    "Returns a graph without the edges of another, or a sequence without the members of another.",
		Example: `difference(ug(~a:b:c), ug(~b:c))`,
	},
	{
		Name: "difference.igraph", Params: `big, small, byname = "auto", ...`, Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			g, other := graphargs.ReadGraphCopy(c, "big"), graphargs.ReadGraphCopy(c, "small")
			return subtractEdges(g, other, readByName(c, g, other))
		},
		Help:    "Returns the graph big without the edges of small.",
		Example: `difference(ug(~a:b:c), ug(~b:c), byname = FALSE)`,
	},
	{
		Name: "disjoint_union", Aliases: []string{"graph.disjoint.union"}, Params: "...",
		Fn:   func(c *eval.Call) value.Value { return computeDisjointUnion(readOperands(c)) },
		Help: "Returns the disjoint union of graphs.", Example: `disjoint_union(make_ring(3), make_ring(3))`,
	},
	{
		Name: "%u%", Aliases: []string{"%s%", "%m%", "%du%"}, Params: "x, y", Fn: func(c *eval.Call) value.Value {
			return c.Invoke(operatorFunctions[c.Name()], c.Arg("x"), c.Arg("y"))
		},
		Help: "Returns the union (%u%), intersection (%s%), difference (%m%) or disjoint union (%du%) of two " +
			"graphs.",
		Example: `ug(~a:b) %u% ug(~b:c)`,
	},
	{
		Name: "identical_graphs", Params: "g1, g2, attrs = TRUE", Fn: func(c *eval.Call) value.Value {
			g, h := graphargs.ReadGraphCopy(c, "g1"), graphargs.ReadGraphCopy(c, "g2")
			if !c.Bool("attrs") {
				g.GraphAttrs = nil
				g.VertexAttrs = nil
				g.EdgeAttrs = nil
				h.GraphAttrs = nil
				h.VertexAttrs = nil
				h.EdgeAttrs = nil
			}
			return value.Lgl(value.Identical(g.ToValue(), h.ToValue()))
		},
		Help:    "Tests whether two graphs have the same vertices, edges and attributes, in the same order.",
		Example: `identical_graphs(ug(~a:b), ug(~b:a))`,
	},
}

// operatorFunctions maps each infix operator to the function that it calls.
var operatorFunctions = map[string]string{
	"%u%": "graph.union", "%s%": "intersection", "%m%": "difference", "%du%": "disjoint_union",
}

// isGraphLike reports whether v describes a graph rather than a list of vertices or edges. A matrix does if
// it is square and numeric, and has column names or a zero, which is not a vertex number.
func isGraphLike(v value.Value) bool {
	if value.IsMatrix(v) {
		return value.IsNumeric(v) && value.Dim(v)[0] == value.Dim(v)[1] &&
			(value.DimLabels(v, 1) != nil || slices.Contains(value.AsDoubles(v), 0))
	}
	return v != value.Null && !value.IsAtomic(v)
}

func newEditOperandBuilder(class string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value { return value.WithClass(value.NewList(c.Dots()...), class) }
}

// splitEditOperand returns the unnamed elements of v, a result of vertices, edge or path, as targets, and the
// named ones as attrs.
func splitEditOperand(v value.Value) (targets *value.List, attrs []value.Arg) {
	targets = value.ListOf()
	for i, field := range value.Fields(v) {
		value.Checkpoint(i)
		if field.Name == "" {
			targets.V = append(targets.V, field.Value)
		} else {
			attrs = append(attrs, field)
		}
	}
	return targets, attrs
}

func addToGraph(c *eval.Call) value.Value {
	w, g, operand := graphargs.ReadView(c, "e1"), graphargs.ReadGraphCopy(c, "e1"), c.Vector("e2")
	switch targets, attrs := splitEditOperand(operand); {
	case convert.IsGraph(operand):
		operands := []*convert.IGraph{g, convert.AsIGraph(operand)}
		if g.IsNamed() && operands[1].IsNamed() {
			return uniteGraphs(operands, true)
		}
		return computeDisjointUnion(operands)
	case value.Inherits(operand, graphargs.EdgeOperandClass), value.Inherits(operand, graphargs.PathOperandClass):
		from, to := graphargs.Choose(value.Inherits(operand, graphargs.PathOperandClass), splitPathIntoEdges,
			graphargs.SplitEndpoints)(w.FindVertices(targets))
		graphargs.AddEdges(g, from, to, attrs)
	case value.Inherits(operand, graphargs.VertexOperandClass), operand.Type() == value.CharacterType:
		vertexCount := 0
		if targets.Len() > 0 {
			attrs = slices.Insert(attrs, 0, value.Named("name", value.Unlist(targets, true, false)))
		}
		for _, attr := range attrs {
			vertexCount = max(vertexCount, attr.Value.Len())
		}
		graphargs.AddVertices(g, vertexCount, attrs)
	default:
		graphargs.AddVertices(g, c.IntegerCount("e2"), nil)
	}
	return g.ToValue()
}

func subtractFromGraph(c *eval.Call) value.Value {
	w, g, operand := graphargs.ReadView(c, "e1"), graphargs.ReadGraphCopy(c, "e1"), c.Vector("e2")
	switch {
	case convert.IsGraph(operand):
		other := convert.AsIGraph(operand)
		return subtractEdges(g, other, g.IsNamed() && other.IsNamed())
	case value.Inherits(operand, graphargs.EdgeOperandClass), value.Inherits(operand, graphargs.EdgeClass):
		graphargs.DeleteEdges(g, w.FindEdges(operand))
	case value.Inherits(operand, graphargs.PathOperandClass):
		from, to := splitPathIntoEdges(w.FindVertices(operand))
		graphargs.DeleteEdges(g, w.FindEdgesBetween(from, to, graphs.Out))
	default:
		deleteVertices(g, w.FindVertices(operand))
	}
	return g.ToValue()
}

// readOperands returns the graphs in `...`, where each argument is a graph or a list of graphs.
func readOperands(c *eval.Call) (operands []*convert.IGraph) {
	for _, arg := range c.Dots() {
		if arg.Name != "" {
			panic(value.Errorf("unused argument '%s'", arg.Name))
		}
		for _, v := range graphargs.Choose(arg.Value.Type() == value.ListType && !value.IsObject(arg.Value),
			value.AsList(arg.Value), []value.Value{arg.Value}) {
			if v != value.Null { // NULL is a common initial value of an accumulator
				operands = append(operands, convert.AsIGraph(v))
			}
		}
	}
	if len(operands) == 0 {
		panic(value.Errorf("at least one graph is needed"))
	}
	if slices.ContainsFunc(operands, func(g *convert.IGraph) bool { return g.Directed != operands[0].Directed }) {
		panic(value.Errorf("directed and undirected graphs cannot be combined"))
	}
	return operands
}

// mergeGraphs returns the graph on all vertices of operands with the edges whose occurrence count satisfies
// isRetained. Edges are in descending order of endpoints, as in igraph.
func mergeGraphs(
	operands []*convert.IGraph, byName bool, isRetained func(occurrenceCounts, operandCount int) bool,
) value.Value {
	n, names, newIndexes := matchVertices(operands, byName)
	result, positions := matchEdges(operands, n, newIndexes)
	occurrenceCounts := make([]int, len(result.From))
	for _, operandPositions := range positions {
		for _, e := range operandPositions {
			occurrenceCounts[e]++
		}
	}
	retainedEdges := filterEdges(result, func(e int) bool { return isRetained(occurrenceCounts[e], len(operands)) })
	slices.Reverse(retainedEdges)
	graphargs.RetainEdges(result, retainedEdges)
	var vertexAttrs, edgeAttrs []convert.Attributes
	for i, g := range operands {
		if byName {
			g.VertexAttrs.Set("name", value.Null)
		}
		vertexAttrs = append(vertexAttrs, g.VertexAttrs.Take(indices.Inverse(newIndexes[i], n)))
		edgeAttrs = append(edgeAttrs, nil)
		if len(g.EdgeAttrs) > 0 {
			edgeAttrs[i] = g.EdgeAttrs.Take(indices.Pick(indices.Inverse(positions[i], len(occurrenceCounts)),
				retainedEdges))
		}
	}
	result.GraphAttrs = mergeGraphAttributes(operands)
	result.VertexAttrs = mergeAttributes(vertexAttrs)
	result.EdgeAttrs = mergeAttributes(edgeAttrs)
	if byName {
		result.VertexAttrs.Set("name", names)
	}
	result.IsGraphNEL = operands[0].IsGraphNEL
	return result.ToValue()
}

// mergeAttributes concatenates lists. A name that occurs in several lists gets the suffix _i, where i is the 1-based
// index of its list.
func mergeAttributes(lists []convert.Attributes) (merged convert.Attributes) {
	names := listAttributeNames(slices.Concat(lists...))
	for _, name := range value.AsStrings(value.Unique(value.Of(names))) {
		isDuplicate := slices.Contains(names[slices.Index(names, name)+1:], name)
		for i, attrs := range lists {
			attr := attrs.Get(name)
			if attr != value.Null {
				merged.Set(name+graphargs.Choose(isDuplicate, "_"+strconv.Itoa(i+1), ""), attr)
			}
		}
	}
	return merged
}

func mergeGraphAttributes(operands []*convert.IGraph) convert.Attributes {
	return mergeAttributes(value.Map(operands, func(g *convert.IGraph) convert.Attributes { return g.GraphAttrs }))
}

func uniteGraphs(operands []*convert.IGraph, byName bool) value.Value {
	return mergeGraphs(operands, byName, func(occurrenceCount, _ int) bool { return occurrenceCount > 0 })
}

func intersectGraphs(c *eval.Call) value.Value {
	operands := readOperands(c)
	byName := readByName(c, operands...)
	g := convert.AsIGraph(mergeGraphs(operands, byName, func(occurrenceCount, operandCount int) bool {
		return occurrenceCount == operandCount
	}))
	if !c.Bool("keep.all.vertices") {
		_, _, newIndexes := matchVertices(readOperands(c), byName)
		retainVertices(g, graphs.NewSet(g.VertexCount, newMembershipFilter(true)(newIndexes...)...))
	}
	return g.ToValue()
}

func subtractEdges(g, other *convert.IGraph, byName bool) value.Value {
	if g.Directed != other.Directed {
		panic(value.Errorf("directed and undirected graphs cannot be combined"))
	}
	operands := []*convert.IGraph{g, other}
	n, _, newIndexes := matchVertices(operands, byName)
	merged, positions := matchEdges(operands, n, newIndexes)
	removedEdges := graphs.NewSet(len(merged.From), positions[1]...)
	graphargs.RetainEdges(g, filterEdges(g, func(e int) bool { return !removedEdges.Has(positions[0][e]) }))
	graphargs.SortEdges(g, g.From, value.Map(g.To, func(v int) int { return g.VertexCount - 1 - v }))
	return g.ToValue()
}

func computeDisjointUnion(operands []*convert.IGraph) value.Value {
	result := newEmptyGraph(0, operands[0].Directed)
	for _, g := range operands {
		shiftIndex := func(v int) int { return v + result.VertexCount }
		graphargs.AddEdges(result, value.Map(g.From, shiftIndex), value.Map(g.To, shiftIndex), g.EdgeAttrs)
		graphargs.AddVertices(result, g.VertexCount, g.VertexAttrs)
	}
	result.GraphAttrs = mergeGraphAttributes(operands)
	return result.ToValue()
}

func splitPathIntoEdges(path []int) (from, to []int) {
	if len(path) == 0 {
		return nil, nil
	}
	return path[:len(path)-1], path[1:]
}
