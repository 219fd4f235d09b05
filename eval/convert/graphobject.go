package convert

import (
	"slices"

	"chordal/eval/value"
	"chordal/graphs"
)

// An IGraph is R's graph object, unpacked: its edges in order, including loops and parallel edges, with their
// attributes. The caller may mutate it.
//
// The R value is a list of class "igraph" with the same layout as in the igraph package, so graphs that R
// saved can be read.
type IGraph struct {
	VertexCount int
	Directed    bool
	From, To    []int // zero-based; in an undirected graph From[i] <= To[i]
	// The attributes, in the order in which they were set. A vertex or edge attribute is a vector or list
	// with one element per vertex or edge.
	GraphAttrs, VertexAttrs, EdgeAttrs Attributes
	// IsGraphNEL marks a graph that was requested as a graphNEL, and so prints as one.
	IsGraphNEL bool
}

// Attributes are named values in order.
type Attributes []value.Arg

// Get returns the attribute name, or Null.
func (a Attributes) Get(name string) value.Value {
	for _, attr := range a {
		if attr.Name == name {
			return attr.Value
		}
	}
	return value.Null
}

// Set sets the attribute name to v, or removes it if v is Null.
func (a *Attributes) Set(name string, v value.Value) {
	switch i := slices.IndexFunc(*a, func(attr value.Arg) bool { return attr.Name == name }); {
	case i >= 0 && v == value.Null:
		*a = slices.Delete(*a, i, i+1)
	case i >= 0:
		(*a)[i].Value = v
	case v != value.Null:
		*a = append(*a, value.Named(name, v))
	}
}

// Take returns the attributes of the vertices or edges at positions,
// with NA for a position out of range.
func (a Attributes) Take(positions []int) Attributes {
	return value.Map(a, func(attr value.Arg) value.Arg {
		return value.Named(attr.Name, value.Select(value.AsVector(attr.Value), positions))
	})
}

// The indexes of the components in the R list.
const (
	vertexCountIndex = 0
	directedIndex    = 1
	fromIndex        = 2
	toIndex          = 3
	attributesIndex  = 8
	componentCount   = 10
)

// NewIGraph returns a graph object with a vertex for each of names and no edges.
func NewIGraph(names []string, isDirected bool) *IGraph {
	return &IGraph{
		VertexCount: len(names), Directed: isDirected, VertexAttrs: Attributes{value.Named("name", value.Of(names))},
	}
}

// AsIGraph unpacks a graph object, or converts any other v that AsGraph accepts.
func AsIGraph(v value.Value) *IGraph {
	if !IsGraph(v) {
		return AsGraph(v).ToIGraph()
	}
	const malformedMessage = "the object has class \"igraph\" but is not a valid graph"
	components := value.AsList(v)
	if len(components) <= attributesIndex || components[vertexCountIndex].Len() != 1 ||
		components[directedIndex].Len() != 1 || components[attributesIndex].Len() != 4 {
		panic(value.Errorf(malformedMessage))
	}
	attrs := value.AsList(components[attributesIndex])
	g := &IGraph{
		VertexCount: value.AsInts(components[vertexCountIndex])[0],
		Directed:    value.AsBools(components[directedIndex])[0] == value.True,
		GraphAttrs:  value.Fields(attrs[1]), VertexAttrs: value.Fields(attrs[2]), EdgeAttrs: value.Fields(attrs[3]),
		IsGraphNEL: value.Inherits(v, "graphNEL"),
	}
	g.From = readEndpoints(components[fromIndex], g.VertexCount)
	g.To = readEndpoints(components[toIndex], g.VertexCount)
	if !g.isValid() {
		panic(value.Errorf(malformedMessage))
	}
	if !g.Directed {
		g.From, g.To = g.To, g.From
	}
	return g
}

// readEndpoints returns the vertex indexes in component, or nil unless all are in [0, n).
func readEndpoints(component value.Value, n int) []int {
	numbers := value.AsDoubles(component)
	endpoints := make([]int, value.CheckLength(float64(len(numbers))))
	for e, v := range numbers {
		if !(v >= 0 && v < float64(n)) {
			return nil
		}
		endpoints[e] = int(v)
	}
	return endpoints
}

func (g *IGraph) isValid() bool {
	haveLength := func(attrs Attributes, n int) bool {
		return !slices.ContainsFunc(attrs, func(attr value.Arg) bool { return attr.Value.Len() != n })
	}
	return g.VertexCount >= 0 && g.From != nil && g.To != nil && len(g.From) == len(g.To) &&
		haveLength(g.VertexAttrs, g.VertexCount) && haveLength(g.EdgeAttrs, len(g.From))
}

// ToValue packs g as an R value.
func (g *IGraph) ToValue() value.Value {
	CheckNodeCount(g.VertexCount)
	from, to := value.Make[float64](len(g.From)), value.Make[float64](len(g.To))
	for i, u := range g.From {
		v := g.To[i]
		if !g.Directed {
			u, v = max(u, v), min(u, v)
		}
		from.V[i], to.V[i] = float64(u), float64(v)
	}
	list := value.Make[value.Value](componentCount)
	list.V[vertexCountIndex], list.V[directedIndex] = value.Num(float64(g.VertexCount)), value.Lgl(g.Directed)
	list.V[fromIndex], list.V[toIndex] = from, to
	list.V[attributesIndex] = value.ListOf(value.Of([]float64{1, 0, 1}),
		value.NewList(g.GraphAttrs...), value.NewList(g.VertexAttrs...), value.NewList(g.EdgeAttrs...))
	if g.IsGraphNEL {
		return value.WithClass(list, "graphNEL", "igraph")
	}
	return value.WithClass(list, "igraph")
}

// IsNamed reports whether the vertices have names.
func (g *IGraph) IsNamed() bool { return g.VertexAttrs.Get("name") != value.Null }

// Names returns the vertices' names, or else their numbers from 1.
func (g *IGraph) Names() []string {
	if g.IsNamed() {
		return value.Labels(g.VertexAttrs.Get("name"))
	}
	return GenerateNames("", g.VertexCount)
}

// ToGraph returns the engine's graph, without loops or parallel edges.
func (g *IGraph) ToGraph() *Graph {
	h, kind := NewGraph(g.Names()), graphs.Undirected
	h.Directed = g.Directed
	if g.Directed {
		kind = graphs.Directed
	}
	descriptions, _ := g.EdgeAttrs.Get("description").(*value.Character)
	for i, u := range g.From {
		if g.Directed && descriptions != nil && i < descriptions.Len() && descriptions.V[i] == BidirectedDescription {
			h.Add(graphs.Bidirected, u, g.To[i])
		} else {
			h.Add(kind, u, g.To[i])
		}
	}
	return h
}

// BidirectedDescription is the value of the edge attribute description that marks an edge of a directed graph object as
// bidirected, as in the package causaleffect.
const BidirectedDescription = "U"

// ToMixedGraph is ToGraph with an undirected edge for each pair of opposite directed edges, which is how a
// graph object represents a chain graph or an essential graph.
func (g *IGraph) ToMixedGraph() *Graph {
	h := g.ToGraph()
	for i, u := range g.From {
		v := g.To[i]
		if h.Has(graphs.Directed, u, v) && h.Has(graphs.Directed, v, u) {
			h.Remove(graphs.Directed, u, v)
			h.addOrMergeDirectedEdge(u, v)
		}
	}
	return h
}
