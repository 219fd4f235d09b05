package ggdag

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/layout"
)

const tidyClass = "tidy_dagitty"

var tidyBuiltins = []eval.Builtin{
	{
		Name: "tidy_dagitty", Params: `.dagitty, seed = NULL, layout = "nicely", ...`, Unsupported: "...",
		Fn: buildTidyGraph,
		Help: "Returns a graph with a data frame that has a row for each edge, and for each node that starts none." +
			"\n\nThe y axis points up. Unless every node has coordinates, layout computes them: \"nicely\", " +
			"\"auto\", \"sugiyama\" and \"tree\" in layers, \"stress\", \"fr\", \"kk\" and \"mds\" by stress " +
			"minimization, and \"circle\" on a circle. They are the same on every run.",
		Example: exampleGraph + "tidy_dagitty(g)",
	},
	{
		Name: "is.tidy_dagitty", Params: "x",
		Fn:   func(c *eval.Call) value.Value { return value.Lgl(value.Inherits(c.Arg("x"), tidyClass)) },
		Help: "Tests whether x is a result of tidy_dagitty.", Example: "is.tidy_dagitty(tidy_dagitty(m_bias()))",
	},
	{
		Name: "pull_dag", Params: "x, ...", Inert: "...",
		Fn:   func(c *eval.Call) value.Value { return readTidyGraph(c, "x").dag },
		Help: "Returns the dagitty graph of a tidy graph.", Example: "pull_dag(tidy_dagitty(m_bias()))",
	},
	{
		Name: "pull_dag_data", Params: "x, ...", Aliases: []string{"as_tibble.tidy_dagitty"},
		Fn:   func(c *eval.Call) value.Value { return readTidyGraph(c, "x", c.Dots()...).data },
		Help: "Returns the data frame of a tidy graph.", Example: "pull_dag_data(m_bias())",
	},
	{
		Name: "as.data.frame.tidy_dagitty", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			return c.InvokeOn("as.data.frame", value.WithClass(readTidyGraph(c, "x").data, "data.frame"), c.Dots()...)
		},
		Help:    "Returns the data of a tidy graph as a plain data frame.",
		Example: "as.data.frame(tidy_dagitty(m_bias()))",
	},
	{
		Name: "print.tidy_dagitty", Params: "x, ...", Fn: printTidyGraph,
		Help:    "Prints the size and roles of a tidy graph, and then its data frame.",
		Example: "print(tidy_dagitty(m_bias()), n = 3)",
	},
}

// A tidyGraph is an unpacked tidy_dagitty object. Its methods return modified copies.
type tidyGraph struct {
	*causalgraph.Graph
	dag  value.Value
	data *value.List
}

// readTidyGraph returns the tidy graph in the argument param, or converts a graph with the options of tidy_dagitty.
func readTidyGraph(c *eval.Call, param string, options ...value.Arg) tidyGraph {
	x := c.Arg(param)
	if !value.Inherits(x, tidyClass) {
		causalgraph.Read(c, param) // so that an error names param
		x = c.InvokeOn("ggdag::tidy_dagitty", x, options...)
	}
	return unpackTidyGraph(x, param)
}

// unpackTidyGraph validates the fields dag and data of x, the argument param.
func unpackTidyGraph(x value.Value, param string) tidyGraph {
	dag := value.Field(x, "dag")
	data, ok := value.Field(x, "data").(*value.List)
	if !ok || !value.IsFrame(data) || !causalgraph.IsText(dag) {
		panic(value.Errorf("'%s' must have a data frame data and a dagitty graph dag", param))
	}
	for name := range strings.FieldsSeq("name x y direction to xend yend") {
		column := value.Field(data, name)
		if column == value.Null || column.Len() != value.FrameRowCount(data) {
			panic(value.Errorf("the data of '%s' has no column %s", param, name))
		}
	}
	return tidyGraph{causalgraph.Parse(value.AsStrings(dag)[0]), dag, data}
}

func (t tidyGraph) pack() value.Value {
	return value.WithClass(value.NewList(value.Named("data", t.data), value.Named("dag", t.dag)), tidyClass)
}

// getColumn returns the column name as strings, which are NA if there is no such column.
func (t tidyGraph) getColumn(name string) []string {
	column := value.Field(t.data, name)
	if value.IsAtomic(column) && column.Len() == value.FrameRowCount(t.data) {
		return value.Labels(column)
	}
	return slices.Repeat([]string{value.NAString}, value.FrameRowCount(t.data))
}

func (t tidyGraph) withColumns(columns ...value.Arg) tidyGraph {
	t.data = value.WithClass(value.NewFrame(columns...), "tbl_df", "tbl", "data.frame")
	return t
}

// withColumn adds or replaces the column name.
func (t tidyGraph) withColumn(name string, column value.Value) tidyGraph {
	return t.withColumns(value.Fields(value.WithField(t.data, name, column))...)
}

func (t tidyGraph) withConstant(name string, v value.Vector) tidyGraph {
	return t.withColumn(name, v.Recycle(value.FrameRowCount(t.data)))
}

// A nodeGroup is a set of nodes with the same label.
type nodeGroup struct {
	label string
	nodes graphs.Set
}

// withGroups sets the column name to the label of the first group that has the node of each row, or to NA.
func (t tidyGraph) withGroups(name string, asFactor bool, groups ...nodeGroup) tidyGraph {
	labels := value.Of(value.Map(t.Index().FindAll(t.getColumn("name")), func(v int) string {
		for _, group := range groups {
			if group.nodes.Has(v) {
				return group.label
			}
		}
		return value.NAString
	}))
	if asFactor {
		return t.withColumn(name, value.AsFactor(labels))
	}
	return t.withColumn(name, labels)
}

func (t tidyGraph) selectRows(c *eval.Call, rows []int) tidyGraph {
	return t.withColumns(value.Fields(dataframe.SelectRows(c, t.data, rows))...)
}

// findSet returns the set of the nodes in names, a result of dagitty.
func (t tidyGraph) findSet(names value.Value) graphs.Set {
	return graphs.NewSet(len(t.Nodes), t.Index().FindAll(value.AsStrings(names))...)
}

// readSetOr returns the nodes in the argument param or, if it is NULL, those that have status.
func (t tidyGraph) readSetOr(c *eval.Call, param string, status causalgraph.Status) graphs.Set {
	set := t.FindNodes(status)
	if c.HasNonNull(param) {
		set = t.ReadSet(c, param)
	}
	if set.IsEmpty() {
		panic(value.Errorf("'%s' must name a node, unless the graph has an exposure and an outcome", param))
	}
	return set
}

func (t tidyGraph) listNames(nodes graphs.Set) []string {
	return indices.Pick(t.Names(), nodes.Members())
}

// getPositions returns the position of each node, from its first row.
func (t tidyGraph) getPositions() []layout.Point {
	positions := make([]layout.Point, len(t.Nodes))
	xs, ys := value.AsDoubles(value.Field(t.data, "x")), value.AsDoubles(value.Field(t.data, "y"))
	for row, v := range slices.Backward(t.Index().FindAll(t.getColumn("name"))) {
		positions[v] = layout.Point{X: xs[row], Y: ys[row]}
	}
	return positions
}

// noTarget is the endpoint To of an edge that stands for a row without an edge.
const noTarget = -1

// withEdgeRows returns t with one row for each of edges. Other columns have the values in the first row of its source.
func (t tidyGraph) withEdgeRows(c *eval.Call, edges []causalgraph.Edge) tidyGraph {
	sources := value.Of(value.Map(edges, func(e causalgraph.Edge) string { return t.Nodes[e.From].Name }))
	result := t.selectRows(c, value.Match(sources, value.Of(t.getColumn("name"))))
	for _, column := range buildEdgeColumns(t.Names(), t.getPositions(), edges) {
		result = result.withColumn(column.Name, column.Value)
	}
	return result
}

// concatRows returns the rows of parts, which are not empty and have the same columns.
func concatRows(c *eval.Call, parts ...tidyGraph) tidyGraph {
	return parts[0].withColumns(value.Map(value.Names(parts[0].data), func(name string) value.Arg {
		return value.Named(name,
			c.Invoke("c", value.Map(parts, func(t tidyGraph) value.Value { return value.Field(t.data, name) })...))
	})...)
}

// listRowEdges returns the edges of g by source, with an edge to noTarget for each node that is the source of none.
func listRowEdges(g *causalgraph.Graph) []causalgraph.Edge {
	bySource := make([][]causalgraph.Edge, len(g.Nodes))
	for _, e := range g.Edges {
		bySource[e.From] = append(bySource[e.From], e)
	}
	for v, edges := range bySource {
		if edges == nil {
			bySource[v] = []causalgraph.Edge{{From: v, To: noTarget}}
		}
	}
	return slices.Concat(bySource...)
}

func buildEdgeColumns(names []string, positions []layout.Point, edges []causalgraph.Edge) []value.Arg {
	directions := []string{"->", "<->", "--"}
	var sources, targets []string
	var xs, ys, xEnds, yEnds []float64
	var codes []int32
	for _, e := range edges {
		target, end, code := value.NAString, layout.Point{X: value.NA(), Y: value.NA()}, value.MissingValue[int32]()
		if e.To != noTarget {
			target, end, code = names[e.To], positions[e.To], int32(1+slices.Index(directions, string(e.Operator)))
		}
		sources, targets, codes = append(sources, names[e.From]), append(targets, target), append(codes, code)
		xs, ys = append(xs, positions[e.From].X), append(ys, positions[e.From].Y)
		xEnds, yEnds = append(xEnds, end.X), append(yEnds, end.Y)
	}
	return []value.Arg{
		value.Named("name", value.Of(sources)), value.Named("x", value.Of(xs)), value.Named("y", value.Of(ys)),
		value.Named("direction", value.NewFactor(codes, directions)), value.Named("to", value.Of(targets)),
		value.Named("xend", value.Of(xEnds)), value.Named("yend", value.Of(yEnds)),
	}
}

// computePositions returns the coordinates of g if it has them, and otherwise those of the layout method.
func computePositions(c *eval.Call, g *causalgraph.Graph, method string) []layout.Point {
	switch {
	case g.HasCoordinates():
		return value.Map(g.Nodes, func(node causalgraph.Node) layout.Point { return *node.Position })
	case method == "circle":
		return layout.ComputeCircle(len(g.Nodes), value.Range(len(g.Nodes)))
	case slices.Contains([]string{"stress", "fr", "kk", "mds"}, method):
		return value.Must(layout.ComputeStress(c.Context(), g.NewFigure().Graph()))
	}
	return value.Must(layout.ComputeAuto(c.Context(), g.NewFigure().Graph())).Positions
}

func buildTidyGraph(c *eval.Call) value.Value {
	g := causalgraph.Read(c, ".dagitty", "dag", "pdag", "mag")
	if len(g.Nodes) == 0 || slices.ContainsFunc(g.Edges, func(e causalgraph.Edge) bool {
		return causalgraph.FromKind(e.Operator.Kind()) != e.Operator
	}) {
		panic(value.Errorf("'.dagitty' must have at least one node, and only the edges ->, <-> and --"))
	}
	if c.HasNonNull("seed") {
		c.Invoke("set.seed", value.Int(c.Int("seed")))
	}
	method := c.OneOf("layout", "nicely", "auto", "sugiyama", "tree", "stress", "fr", "kk", "mds", "circle")
	labels := c.Arg(".dagitty").Attr("labels")
	t := tidyGraph{Graph: g, dag: value.With(g.ToValue(), "labels", labels)}.
		withColumns(buildEdgeColumns(g.Names(), computePositions(c, g, method), listRowEdges(g))...).
		withConstant("circular", value.Lgl(false))
	if labels != value.Null {
		t = t.withColumn("label", value.WithoutAttributes(c.Invoke("[", labels, value.Field(t.data, "name"))))
	}
	return t.pack()
}

func printTidyGraph(c *eval.Call) value.Value {
	t := readTidyGraph(c, "x")
	names, targets, isColliderLine := t.getColumn("name"), t.getColumn("to"), t.getColumn("collider_line")
	var openedPaths, lines []string
	edgeCount := 0
	for row, target := range targets {
		if isColliderLine[row] == "TRUE" {
			openedPaths = append(openedPaths, names[row]+" <-> "+target)
		} else if target != value.NAString {
			edgeCount++
		}
	}
	addLine := func(heading string, items []string) {
		if len(items) > 0 {
			lines = append(lines, "# "+heading+": "+strings.Join(items, ", ")+"\n")
		}
	}
	for _, role := range roles {
		addLine(role.heading, t.listNames(t.FindNodes(role.status)))
	}
	addLine("Paths opened by conditioning on a collider", openedPaths)
	c.Printf("# A DAG with %d nodes and %d edges\n#\n", value.Unique(value.Of(names)).Len(), edgeCount)
	if lines != nil {
		c.Printf("%s#\n", strings.Join(lines, ""))
	}
	c.InvokeOn("print", t.data, c.Dots()...)
	return c.Invisible(c.Arg("x"))
}
