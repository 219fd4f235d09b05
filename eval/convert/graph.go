// Package convert converts R values to and from the graphs, tables and matrices of the numerical engines.
package convert

import (
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

// A Graph is an engine's graph with a name for each node.
type Graph struct {
	*graphs.Graph
	Names []string
	// Directed distinguishes a DAG without edges from an undirected graph without edges.
	Directed bool
}

// IsGraph reports whether v is a graph object, as ug and dag return.
func IsGraph(v value.Value) bool { return value.Inherits(v, "igraph") }

// AsGraph converts a graph object, an adjacency matrix, or a list of complete sets. Unnamed nodes are named
// 1, 2 and so on. For a formula, a model or a network, use args.ReadGraph.
func AsGraph(v value.Value) *Graph {
	switch {
	case IsGraph(v):
		return AsIGraph(v).ToGraph()
	case value.IsMatrix(v):
		return graphFromMatrix(v)
	case value.IsS4Matrix(v):
		return graphFromMatrix(DenseFromS4(v))
	case IsListOfSets(v):
		return GraphFromSets(value.Map(value.AsList(v), value.Labels))
	}
	panic(value.Errorf("a graph or an adjacency matrix is needed, not an object of class %q", value.Class(v)[0]))
}

// IsListOfSets reports whether v is an unclassed list of vectors that contain only names or only numbers. Any
// other list is more likely a user error than a graph.
func IsListOfSets(v value.Value) bool {
	list, ok := v.(*value.List)
	if !ok || value.IsObject(v) || list.Len() == 0 {
		return false
	}
	var hasNames, hasNumbers bool
	for _, set := range list.V {
		switch {
		case set.Len() == 0:
		case set.Type() == value.CharacterType || value.IsFactor(set):
			hasNames = true
		case value.IsNumeric(set) && set.Type() != value.LogicalType:
			hasNumbers = true
		default:
			return false
		}
	}
	return !hasNames || !hasNumbers
}

// NewGraph returns a graph without edges. names must be distinct.
func NewGraph(names []string) *Graph {
	CheckNodeCount(len(names))
	return &Graph{Graph: graphs.New(len(names)), Names: names}
}

// CheckNodeCount raises an error if n exceeds graphs.MaxNodes.
func CheckNodeCount(n int) {
	if n > graphs.MaxNodes {
		panic(value.Errorf("a graph can have at most %d nodes, not %d", graphs.MaxNodes, n))
	}
}

// GraphFromSets returns the undirected graph in which each of sets is complete. Its nodes are in order of
// appearance.
func GraphFromSets(sets [][]string) *Graph {
	names, indexSets := EncodeSets(sets)
	CheckNodeCount(len(names))
	return &Graph{Graph: graphs.FromSets(len(names), indexSets), Names: names}
}

// WithEdges returns the graph h with the node names of g.
func (g *Graph) WithEdges(h *graphs.Graph) *Graph { return &Graph{Graph: h, Names: g.Names} }

// InduceSubgraph returns the subgraph induced by nodes, in that order.
func (g *Graph) InduceSubgraph(nodes []int) *Graph {
	return &Graph{Graph: g.Subgraph(nodes), Names: g.NodeNames(nodes), Directed: g.Directed}
}

// Find returns the indexes of the nodes in names. An unknown name raises an error that suggests the nearest
// one.
func (g *Graph) Find(names ...string) []int { return NewNodeIndex(g.Names).FindAll(names) }

// CheckAcyclic raises an error that lists a directed cycle, if g has one.
func (g *Graph) CheckAcyclic() {
	cycle := g.FindDirectedCycle()
	if cycle != nil {
		panic(g.NewCycleError(cycle))
	}
}

// NewCycleError returns the error that reports the directed cycle.
func (g *Graph) NewCycleError(cycle []int) *value.Error {
	return value.Errorf("%v: %s", graphs.ErrCyclic, g.FormatCycle(cycle))
}

// CheckDAG raises an error unless g is a DAG. argumentName identifies g in the message.
func (g *Graph) CheckDAG(argumentName string) {
	if g.HasEdgeKind(graphs.Undirected) || g.HasEdgeKind(graphs.Bidirected) {
		panic(value.Errorf("'%s' must be a directed acyclic graph, but it has undirected or bidirected edges",
			argumentName))
	}
	g.CheckAcyclic()
}

// NodeNames returns the names of nodes.
func (g *Graph) NodeNames(nodes []int) []string { return indices.Pick(g.Names, nodes) }

// SetsToValue returns sets of nodes as a list of character vectors.
func (g *Graph) SetsToValue(sets [][]int) *value.List { return DecodeSets(g.Names, sets) }

// ToValue returns g as a graph object.
func (g *Graph) ToValue() value.Value { return g.ToIGraph().ToValue() }

// ToIGraph returns g as an edge list. If g is mixed, each undirected or bidirected edge becomes a pair of
// opposite directed edges.
func (g *Graph) ToIGraph() *IGraph {
	ig := NewIGraph(g.Names, g.Directed || !g.IsUndirected())
	targets := g.Set()
	for u := range g.Len() {
		copy(targets, g.Neighbours(u))
		targets.AddAll(g.Children(u))
		targets.AddAll(g.Spouses(u))
		for v := range targets.All() {
			if ig.Directed || u < v {
				value.Checkpoint(len(ig.From))
				ig.From, ig.To = append(ig.From, u), append(ig.To, v)
			}
		}
	}
	return ig
}

// ToRIPValue returns a junction tree on g's nodes as gRbase's rip does.
func (g *Graph) ToRIPValue(t *graphs.JunctionTree) value.Value {
	children, hostCliques := t.Children(), make([]int, g.Len())
	for i, clique := range t.Cliques {
		for _, v := range clique {
			hostCliques[v] = i
		}
	}
	firstChild := value.Map(children, func(childIndexes []int) int32 {
		if len(childIndexes) == 0 {
			return value.NAInt
		}
		return int32(childIndexes[0] + 1)
	})
	childList := value.Map(children, func(childIndexes []int) value.Value { return value.ToOneBased(childIndexes) })
	return value.WithClass(value.NewList(
		value.Named("nodes", value.Of(g.NodeNames(t.Order))),
		value.Named("cliques", g.SetsToValue(t.Cliques)),
		value.Named("separators", g.SetsToValue(t.Separators)),
		value.Named("parents", value.ToOneBased(t.Parents)),
		value.Named("children", value.Of(firstChild)),
		value.Named("host", value.ToOneBased(indices.Pick(hostCliques, t.Order))),
		value.Named("nLevels", value.Null),
		value.Named("childList", value.WithNames(value.Of(childList), GenerateNames("", len(children)))),
	), "ripOrder")
}
