package igraph

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var attributeBuiltins = []eval.Builtin{
	{
		Name: "vertex_attr", Aliases: []string{"get.vertex.attribute"}, Params: "graph, name, index",
		Fn: newAttributeGetter(false),
		Variants: []eval.Variant{
			{Name: "vertex.attributes", Params: "graph, index"},
		},
		Help: "Reads an attribute of the vertices, or lists them all.", Example: `vertex_attr(ug(~a:b), "name")`,
	},
	{
		Name: "edge_attr", Aliases: []string{"get.edge.attribute"}, Params: "graph, name, index",
		Fn: newAttributeGetter(true),
		Variants: []eval.Variant{
			{Name: "edge.attributes", Params: "graph, index"},
		},
		Help:    "Reads an attribute of the edges, or lists them all.",
		Example: `edge_attr(set_edge_attr(make_ring(3), "weight", value = 1:3))`,
	},
	{
		Name: "set_vertex_attr", Aliases: []string{"set.vertex.attribute", "vertex_attr<-"},
		Params: "graph, name, index, value", Fn: newAttributeSetter(false),
		Help:    "Sets an attribute of some or all of the vertices.",
		Example: `set_vertex_attr(make_ring(3), "name", value = c("a", "b", "c"))`,
	},
	{
		Name: "set_edge_attr", Aliases: []string{"set.edge.attribute", "edge_attr<-"},
		Params: "graph, name, index, value", Fn: newAttributeSetter(true),
		Help:    "Sets an attribute of some or all of the edges.",
		Example: `set_edge_attr(make_ring(3), "weight", value = 1:3)`,
	},
	{
		Name: "graph_attr", Aliases: []string{"get.graph.attribute", "graph.attributes"}, Params: "graph, name",
		Fn:   newGraphAttributeGetter("graph"),
		Help: "Reads an attribute of the graph, or lists them all.", Example: `graph_attr(make_ring(3), "name")`,
	},
	{
		Name: "$.igraph", Params: "x, name", Fn: newGraphAttributeGetter("x"),
		Help: "Reads an attribute of the graph.", Example: `make_ring(3)$name`,
	},
	{
		Name: "set_graph_attr", Aliases: []string{"set.graph.attribute", "graph_attr<-"}, Params: "graph, name, value",
		Fn:   newGraphAttributeSetter("graph"),
		Help: "Sets an attribute of the graph.", Example: `set_graph_attr(make_ring(3), "name", "Triangle")`,
	},
	{
		Name: "$<-.igraph", Params: "x, name, value", Fn: newGraphAttributeSetter("x"),
		Help: "Sets an attribute of the graph.", Example: `g <- make_ring(3); g$name <- "Triangle"; g`,
	},
	{
		Name: "vertex_attr_names", Aliases: []string{"list.vertex.attributes"}, Params: "graph",
		Fn:   newAttributeLister(selectVertexAttributes),
		Help: "Returns the names of the attributes of the vertices.", Example: `vertex_attr_names(ug(~a:b))`,
	},
	{
		Name: "edge_attr_names", Aliases: []string{"list.edge.attributes"}, Params: "graph",
		Fn:   newAttributeLister(selectEdgeAttributes),
		Help: "Returns the names of the attributes of the edges.", Example: `edge_attr_names(ug(~a:b))`,
	},
	{
		Name: "graph_attr_names", Aliases: []string{"list.graph.attributes"}, Params: "graph",
		Fn:   newAttributeLister(selectGraphAttributes),
		Help: "Returns the names of the attributes of the graph.", Example: `graph_attr_names(make_ring(3))`,
	},
	{
		Name: "delete_vertex_attr", Aliases: []string{"remove.vertex.attribute"}, Params: "graph, name",
		Fn:   newAttributeDeleter(selectVertexAttributes),
		Help: "Removes an attribute of the vertices.", Example: `delete_vertex_attr(ug(~a:b), "name")`,
	},
	{
		Name: "delete_edge_attr", Aliases: []string{"remove.edge.attribute"}, Params: "graph, name",
		Fn:      newAttributeDeleter(selectEdgeAttributes),
		Help:    "Removes an attribute of the edges.",
		Example: `delete_edge_attr(set_edge_attr(make_ring(3), "weight", value = 2), "weight")`,
	},
	{
		Name: "delete_graph_attr", Aliases: []string{"remove.graph.attribute"}, Params: "graph, name",
		Fn:   newAttributeDeleter(selectGraphAttributes),
		Help: "Removes an attribute of the graph.", Example: `delete_graph_attr(make_ring(3), "name")`,
	},
	{
		Name: "is_named", Aliases: []string{"is.named"}, Params: "graph",
		Fn:   newAttributePredicate(selectVertexAttributes, "name"),
		Help: "Tests whether the vertices have names.", Example: `is_named(make_ring(3))`,
	},
	{
		Name: "is_weighted", Aliases: []string{"is.weighted"}, Params: "graph",
		Fn:   newAttributePredicate(selectEdgeAttributes, "weight"),
		Help: "Tests whether the edges have weights.", Example: `is_weighted(make_ring(3))`,
	},
	{
		Name: "is_bipartite", Aliases: []string{"is.bipartite"}, Params: "graph",
		Fn:      newAttributePredicate(selectVertexAttributes, "type"),
		Help:    "Tests whether the vertices have the attribute type, which defines a bipartition.",
		Example: `is_bipartite(make_full_bipartite_graph(2, 3))`,
	},
}

// An attributeSelector returns the graph, vertex or edge attributes of a graph.
type attributeSelector func(*convert.IGraph) *convert.Attributes

func selectGraphAttributes(g *convert.IGraph) *convert.Attributes  { return &g.GraphAttrs }
func selectVertexAttributes(g *convert.IGraph) *convert.Attributes { return &g.VertexAttrs }
func selectEdgeAttributes(g *convert.IGraph) *convert.Attributes   { return &g.EdgeAttrs }

func getAttribute(g *convert.IGraph, isEdgeLevel bool, name string, members []int) value.Value {
	attr := graphargs.SelectAttributes(g, isEdgeLevel).Get(name)
	if attr == value.Null || value.IsPlain(attr) && graphargs.IsFullRange(members, attr.Len()) {
		return attr
	}
	return value.Select(value.AsVector(attr), members)
}

func newAttributeGetter(isEdgeLevel bool) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		w := graphargs.ReadView(c, "graph")
		members := graphargs.ReadMembers(c, "index", w, isEdgeLevel)
		if c.Has("name") {
			return getAttribute(w.Object(), isEdgeLevel, c.String("name"), members)
		}
		return value.NewList(graphargs.SelectAttributes(w.Object(), isEdgeLevel).Take(members)...)
	}
}

func newAttributeSetter(isEdgeLevel bool) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := graphargs.ReadGraphCopy(c, "graph")
		members := graphargs.ReadMembers(c, "index", graphargs.ReadView(c, "graph"), isEdgeLevel)
		if c.Has("name") {
			graphargs.SetAttribute(g, isEdgeLevel, c.String("name"), members, c.Arg("value"))
			return g.ToValue()
		}
		if !c.Has("index") {
			*graphargs.SelectAttributes(g, isEdgeLevel) = nil
		}
		graphargs.SetNamedAttributes(g, isEdgeLevel, members, value.Fields(c.List("value")))
		return g.ToValue()
	}
}

func newGraphAttributeGetter(param string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		attrs := graphargs.ReadView(c, param).Object().GraphAttrs
		if c.Has("name") {
			return attrs.Get(c.String("name"))
		}
		return value.NewList(attrs...)
	}
}

func newGraphAttributeSetter(param string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := graphargs.ReadGraphCopy(c, param)
		if c.Has("name") {
			g.GraphAttrs.Set(c.String("name"), c.Arg("value"))
		} else {
			g.GraphAttrs = value.Fields(c.List("value"))
		}
		return g.ToValue()
	}
}

func listAttributeNames(attrs convert.Attributes) []string {
	return value.Map(attrs, func(attr value.Arg) string { return attr.Name })
}

func newAttributeLister(selectAttributes attributeSelector) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		return value.Of(listAttributeNames(*selectAttributes(graphargs.ReadView(c, "graph").Object())))
	}
}

func newAttributeDeleter(selectAttributes attributeSelector) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g, name := graphargs.ReadGraphCopy(c, "graph"), c.String("name")
		if selectAttributes(g).Get(name) == value.Null {
			panic(
				value.Errorf("there is no attribute '%s'%s", name,
					value.SuggestName(name, listAttributeNames(*selectAttributes(g)))))
		}
		selectAttributes(g).Set(name, value.Null)
		return g.ToValue()
	}
}

func newAttributePredicate(selectAttributes attributeSelector, name string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		return value.Lgl(selectAttributes(graphargs.ReadView(c, "graph").Object()).Get(name) != value.Null)
	}
}

// mustGetNumericAttribute returns the numeric edge attribute name of g, and raises an error if there is none.
func mustGetNumericAttribute(g *convert.IGraph, name string) []float64 {
	if g.EdgeAttrs.Get(name) == value.Null {
		panic(
			value.Errorf("the edges have no attribute '%s'%s", name,
				value.SuggestName(name, listAttributeNames(g.EdgeAttrs))))
	}
	return graphargs.GetNumericAttribute(g, name)
}
