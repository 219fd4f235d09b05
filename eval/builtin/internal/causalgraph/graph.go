// Package causalgraph reads and writes dagitty objects: strings of class "dagitty" that describe a causal graph with
// the status and position of its nodes.
package causalgraph

import (
	"slices"

	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/causal"
	"chordal/graphs/layout"
)

// A Status is a set of roles of a node.
type Status uint8

// The roles, in the order in which they are printed.
const (
	Exposure Status = 1 << iota
	Outcome
	Adjusted
	Latent
	Selected
)

// An Attribute is a property of a node or an edge other than its status and position.
type Attribute struct{ Key, Value string }

// Properties are the position and attributes of a node or an edge. The y axis points down.
type Properties struct {
	Position   *layout.Point // nil if unset; for an edge, its control point
	Attributes []Attribute
}

// LookupAttribute returns the value of the attribute key, if it is set.
func (p Properties) LookupAttribute(key string) (text string, ok bool) {
	for _, attribute := range p.Attributes {
		if attribute.Key == key {
			return attribute.Value, true
		}
	}
	return "", false
}

// SetAttribute sets the attribute key to text, without modifying any copy of p.
func (p *Properties) SetAttribute(key, text string) {
	p.Attributes = slices.Clone(p.Attributes)
	i := slices.IndexFunc(p.Attributes, func(a Attribute) bool { return a.Key == key })
	if i >= 0 {
		p.Attributes[i].Value = text
	} else {
		p.Attributes = append(p.Attributes, Attribute{key, text})
	}
}

// A Node is a variable.
type Node struct {
	Name   string
	Status Status
	Properties
}

// An Operator is the type of an edge as it is written. @ is the circle mark of a PAG.
type Operator string

// The operators.
const (
	Directed       Operator = "->"
	Bidirected     Operator = "<->"
	Undirected     Operator = "--"
	CircleDirected Operator = "@->"
	CircleTail     Operator = "@--"
	CircleCircle   Operator = "@-@"
)

// Kind returns the kind of edge that represents o in a causal.Model.
func (o Operator) Kind() graphs.Kind {
	switch o {
	case Directed, CircleDirected:
		return graphs.Directed
	case Bidirected:
		return graphs.Bidirected
	}
	return graphs.Undirected
}

// FromKind returns the operator of an edge of kind without circle marks.
func FromKind(kind graphs.Kind) Operator {
	return [...]Operator{graphs.Undirected: Undirected, graphs.Directed: Directed, graphs.Bidirected: Bidirected}[kind]
}

func (o Operator) isSymmetric() bool { return o == Bidirected || o == Undirected || o == CircleCircle }

// An Edge joins two nodes, by index.
type Edge struct {
	From, To int
	Operator Operator
	Properties
}

// A Graph is an unpacked dagitty object. Those that Parse and Read return are in dagitty's order, and may be shared
// between calls: Clone one before modifying it.
type Graph struct {
	Type        string // dag, mag, pdag, pag, graph or digraph
	Name        string
	BoundingBox string
	Nodes       []Node
	Edges       []Edge
	model       *causal.Model
	index       *convert.NameIndex
}

// Clone returns a modifiable copy.
func (g *Graph) Clone() *Graph {
	return &Graph{
		Type: g.Type, Name: g.Name, BoundingBox: g.BoundingBox, Nodes: slices.Clone(g.Nodes),
		Edges: slices.Clone(g.Edges),
	}
}

// Index returns the index of the node names.
func (g *Graph) Index() *convert.NameIndex {
	if g.index == nil {
		g.index = convert.NewNodeIndex(value.Map(g.Nodes, func(node Node) string { return node.Name }))
	}
	return g.index
}

// Names returns the names of the nodes. The result must not be modified.
func (g *Graph) Names() []string { return g.Index().Names }

// FindNodes returns a new set of the nodes that have status.
func (g *Graph) FindNodes(status Status) graphs.Set {
	set := graphs.NewSet(len(g.Nodes))
	for v, node := range g.Nodes {
		if node.Status&status != 0 {
			set.Add(v)
		}
	}
	return set
}

// Model returns g for the engine, without its loops. The result must not be modified.
func (g *Graph) Model() *causal.Model {
	if g.model != nil {
		return g.model
	}
	convert.CheckNodeCount(len(g.Nodes))
	graphType := map[string]causal.Type{"mag": causal.MAG, "pdag": causal.PDAG, "pag": causal.PAG}[g.Type]
	m := causal.NewModel(graphs.New(len(g.Nodes)), graphType)
	m.Latent, m.Adjusted, m.Selected = g.FindNodes(Latent), g.FindNodes(Adjusted), g.FindNodes(Selected)
	m.CircleTails = graphs.New(len(g.Nodes))
	for _, e := range g.Edges {
		m.Add(e.Operator.Kind(), e.From, e.To)
		if e.Operator == CircleDirected {
			m.CircleTails.Add(graphs.Directed, e.From, e.To)
		}
	}
	g.model = m
	return m
}

// ToNamedGraph returns the graph of Model with the names of its nodes. The result must not be modified.
func (g *Graph) ToNamedGraph() *convert.Graph {
	return &convert.Graph{Graph: g.Model().Graph, Names: g.Names(), Directed: g.Type != "graph"}
}

// FindCycle returns the nodes of a directed cycle, which may be a loop, or nil.
func (g *Graph) FindCycle() []int {
	for _, e := range g.Edges {
		if e.From == e.To && e.Operator == Directed {
			return []int{e.From}
		}
	}
	return g.Model().FindDirectedCycle()
}

// WithEdges returns a graph of graphType with the nodes of g and the edges of h. An edge that g also has retains its
// properties.
func (g *Graph) WithEdges(graphType string, h *graphs.Graph) *Graph {
	properties := make(map[graphs.Edge]Properties, len(g.Edges))
	for _, e := range g.Edges {
		properties[graphs.Edge{From: e.From, To: e.To, Kind: e.Operator.Kind()}] = e.Properties
	}
	result := g.Clone()
	result.Type = graphType
	result.Edges = value.Map(h.Edges(), func(e graphs.Edge) Edge {
		return Edge{e.From, e.To, FromKind(e.Kind), properties[e]}
	})
	return result
}

// InduceSubgraph returns the subgraph of g on nodes.
func (g *Graph) InduceSubgraph(nodes graphs.Set) *Graph {
	result, newIndexes := &Graph{Type: g.Type, Name: g.Name, BoundingBox: g.BoundingBox}, make([]int, len(g.Nodes))
	for v := range nodes.All() {
		newIndexes[v] = len(result.Nodes)
		result.Nodes = append(result.Nodes, g.Nodes[v])
	}
	for _, e := range g.Edges {
		if nodes.Has(e.From) && nodes.Has(e.To) {
			result.Edges = append(result.Edges, Edge{newIndexes[e.From], newIndexes[e.To], e.Operator, e.Properties})
		}
	}
	return result
}

// A Builder accumulates the nodes and edges of a Graph without duplicates. The zero value is empty.
type Builder struct {
	Graph
	nodeIndexes map[string]int
	edgeIndexes map[edgeKey]int
}

type edgeKey struct {
	from, to int
	operator Operator
}

// AddNode returns the index of the node name, which it adds if it is new.
func (b *Builder) AddNode(name string) int {
	if b.nodeIndexes == nil {
		b.nodeIndexes, b.edgeIndexes = map[string]int{}, map[edgeKey]int{}
	}
	v, ok := b.nodeIndexes[name]
	if !ok {
		v = len(b.Nodes)
		b.nodeIndexes[name], b.Nodes = v, append(b.Nodes, Node{Name: name})
	}
	return v
}

// AddEdge returns the index of the edge of type operator between two existing nodes, which it adds if it is new.
func (b *Builder) AddEdge(from int, operator Operator, to int) int {
	if operator.isSymmetric() && b.Nodes[to].Name < b.Nodes[from].Name {
		from, to = to, from
	}
	i, ok := b.edgeIndexes[edgeKey{from, to, operator}]
	if !ok {
		i = len(b.Edges)
		value.Checkpoint(i)
		b.edgeIndexes[edgeKey{from, to, operator}], b.Edges = i,
			append(b.Edges, Edge{From: from, To: to, Operator: operator})
	}
	return i
}
