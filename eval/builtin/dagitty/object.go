package dagitty

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
	"chordal/graphs/layout"
	"chordal/stats/special"
)

var objectBuiltins = []eval.Builtin{
	{
		Name: "dagitty", Params: "x, layout = FALSE", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x")
			if c.Bool("layout") {
				g = addLayout(c, g)
			}
			return g.ToValue()
		},
		Help: "Parses a causal graph, such as \"dag { x -> y; x <- z -> y }\".\n\n" +
			"The type is dag, mag, pdag or pag, and the edges are ->, <-, <->, -- and, in a pag, @->, @-- and @-@. " +
			"Braces group nodes. Brackets set attributes: exposure, outcome, latent, adjusted, selected and " +
			"pos=\"x,y\" for a node, and beta for an edge. A syntax error gives its line and column.",
		Example: exampleGraph + "g",
	},
	{
		Name: "as.dagitty", Params: "x, ...", Inert: "...", Generic: eval.S3, Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x").Clone()
			if value.Inherits(c.Arg("x"), "bn") {
				g.Type = "pdag"
			}
			return g.ToValue()
		},
		Help: "Converts a string, a graph object, an adjacency matrix, a network or a model to a dagitty graph.\n\n" +
			"Every function of dagitty applies this conversion to its argument.",
		Example: `as.dagitty(DAG(y ~ x + z, x ~ z))`,
	},
	{
		Name: "is.dagitty", Params: "x",
		Fn:   func(c *eval.Call) value.Value { return value.Lgl(value.Inherits(c.Arg("x"), causalgraph.Class)) },
		Help: "Tests whether x is a dagitty graph.", Example: `is.dagitty(dagitty("dag { x -> y }"))`,
	},
	{
		Name: "print.dagitty", Params: "x, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			c.Printf("%s", c.String("x"))
			return c.Invisible(c.Arg("x"))
		},
		Help:    "Prints the canonical text of a dagitty graph.",
		Example: exampleGraph + `print(g)`,
	},
	{
		Name: "names.dagitty", Params: "x",
		Fn:      func(c *eval.Call) value.Value { return value.Of(causalgraph.Read(c, "x").Names()) },
		Help:    "Returns the names of the nodes.",
		Example: exampleGraph + `names(g)`,
	},
	{
		Name: "c.dagitty", Params: "...", Fn: mergeGraphs,
		Help:    "Returns the union of dagitty graphs.",
		Example: exampleGraph + `c(g, dagitty("dag { y -> w }"))`,
	},
	{
		Name: "as.igraph.dagitty", Params: "x, ...", Inert: "...",
		Fn:      func(c *eval.Call) value.Value { return causalgraph.Read(c, "x").ToIGraph().ToValue() },
		Help:    "Converts a dagitty graph to a graph object. A bidirected edge is two edges with the description U.",
		Example: exampleGraph + `as.igraph(g)`,
	},
	{
		Name: "graphType", Params: "x",
		Fn:   func(c *eval.Call) value.Value { return value.Str(causalgraph.Read(c, "x").Type) },
		Help: "Returns the type of a dagitty graph, such as \"dag\".", Example: `graphType("mag { x <-> y }")`,
	},
	{
		Name: "edges.dagitty", Params: "x", Fn: listEdges,
		Help:    "Returns the edges of a dagitty graph as a data frame.",
		Example: exampleGraph + `edges(g)`,
	},
	{
		Name: "coordinates", Params: "x", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x")
			x, y := splitCoordinates(value.Map(g.Nodes, func(n causalgraph.Node) *layout.Point { return n.Position }))
			return value.NewList(
				value.Named("x", value.WithNames(x, g.Names())), value.Named("y", value.WithNames(y, g.Names())))
		},
		Help:    "Returns the positions of the nodes as a list of named vectors x and y. The y axis points down.",
		Example: `coordinates('dag { a [pos="0,1"] b [pos="1,0"] a -> b }')`,
	},
	{
		Name: "coordinates<-", Params: "x, value", Fn: setCoordinates,
		Help: "Sets the positions of the nodes that are named in value$x and value$y.",
		Example: "g <- dagitty(\"dag { a -> b }\")\ncoordinates(g) <- list(x = c(a = 0, b = 1), y = c(a = 0, " +
			"b = 0))\ng",
	},
}

func mergeGraphs(c *eval.Call) value.Value {
	union := causalgraph.Builder{}
	union.Type = "dag"
	for _, operand := range c.DotValues() {
		if !value.Inherits(operand, causalgraph.Class) || !causalgraph.IsText(operand) {
			return value.Combine(c.Dots(), false, true)
		}
		g := causalgraph.Parse(value.AsStrings(operand)[0])
		union.Type = g.Type
		nodes := value.Map(g.Names(), union.AddNode)
		for v, node := range g.Nodes {
			union.Nodes[nodes[v]].Status |= node.Status
			mergeProperties(&union.Nodes[nodes[v]].Properties, node.Properties)
		}
		for _, e := range g.Edges {
			i := union.AddEdge(nodes[e.From], e.Operator, nodes[e.To])
			mergeProperties(&union.Edges[i].Properties, e.Properties)
		}
	}
	return union.ToValue()
}

func mergeProperties(target *causalgraph.Properties, source causalgraph.Properties) {
	if source.Position != nil {
		target.Position = source.Position
	}
	for _, attribute := range source.Attributes {
		target.SetAttribute(attribute.Key, attribute.Value)
	}
}

func listEdges(c *eval.Call) value.Value {
	g := causalgraph.Read(c, "x")
	if len(g.Edges) == 0 {
		return c.Invoke("data.frame")
	}
	buildColumn := func(name string, field func(causalgraph.Edge) string) value.Arg {
		return value.Named(name, value.Of(value.Map(g.Edges, field)))
	}
	x, y := splitCoordinates(value.Map(g.Edges, func(e causalgraph.Edge) *layout.Point { return e.Position }))
	return value.NewFrame(
		buildColumn("v", func(e causalgraph.Edge) string { return g.Nodes[e.From].Name }),
		buildColumn("w", func(e causalgraph.Edge) string { return g.Nodes[e.To].Name }),
		buildColumn("e", func(e causalgraph.Edge) string { return string(e.Operator) }),
		value.Named("x", x), value.Named("y", y))
}

// splitCoordinates returns the coordinates of positions, with NA for nil. They are logical if every position is nil.
func splitCoordinates(positions []*layout.Point) (x, y value.Vector) {
	xs, ys := slices.Repeat([]float64{value.NA()}, len(positions)), slices.Repeat([]float64{value.NA()}, len(positions))
	resultType := value.LogicalType
	for i, position := range positions {
		if position != nil {
			xs[i], ys[i], resultType = position.X, position.Y, value.DoubleType
		}
	}
	return value.Coerce(value.Of(xs), resultType), value.Coerce(value.Of(ys), resultType)
}

func setCoordinates(c *eval.Call) value.Value {
	original := causalgraph.Read(c, "x")
	g, x, y := original.Clone(), value.Field(c.Arg("value"), "x"), value.Field(c.Arg("value"), "y")
	if !value.IsNumeric(x) || !value.IsNumeric(y) || value.Names(x) == nil || value.Names(y) == nil {
		panic(c.NewArgumentError("value", "a list of numeric vectors x and y that are named by node"))
	}
	xs, ys := value.AsDoubles(x), value.AsDoubles(y)
	for i, name := range value.Names(x) {
		v, j := original.Index().Lookup(name), slices.Index(value.Names(y), name)
		switch {
		case v < 0: // one layout can serve a graph and its subgraphs
		case j < 0:
			panic(value.Errorf("'value' has an x coordinate for %s, but no y coordinate", name))
		case special.IsFinite(xs[i]) && special.IsFinite(ys[j]):
			g.Nodes[v].Position = &layout.Point{X: xs[i], Y: ys[j]}
		default:
			g.Nodes[v].Position = nil
		}
	}
	return g.ToValue()
}
