// Package causal answers causal queries on a graph: adjustment sets, instruments, paths and testable implications.
//
// Sets are listed with polynomial delay (van der Zander, Liśkiewicz and Textor 2019). The order of every result
// depends only on the numbering of the nodes.
package causal

import (
	"fmt"
	"slices"

	"chordal/graphs"
)

// MaxResultCount is the maximum number of sets, statements, paths or graphs in one listing.
const MaxResultCount = 500_000

// ErrTooManyResults reports a listing of more than MaxResultCount elements.
var ErrTooManyResults = fmt.Errorf("the result has more than %d elements, which is the limit", MaxResultCount)

// A Type determines the meaning of the edges of a Model.
type Type uint8

// The types of graph.
const (
	DAG  Type = iota // a bidirected edge is a latent common cause
	MAG              // a directed edge may be confounded unless it is visible
	PDAG             // an undirected edge has an unknown direction
	PAG              // an equivalence class of MAGs
)

// A Model is a causal graph with the status of each node. In a PAG, o-o is an undirected edge and o-> a directed one.
type Model struct {
	*graphs.Graph
	Type Type
	// CircleTails has the directed edges that are o-> edges of a PAG. It may be nil.
	CircleTails *graphs.Graph
	// Latent nodes cannot be conditioned on. Adjusted nodes are in every minimal adjustment set. The sample is
	// conditioned on the Selected nodes.
	Latent, Adjusted, Selected graphs.Set
}

// NewModel returns the model of g in which no node has a status.
func NewModel(g *graphs.Graph, graphType Type) *Model {
	return &Model{Graph: g, Type: graphType, Latent: g.Set(), Adjusted: g.Set(), Selected: g.Set()}
}

func (m *Model) isEquivalenceClass() bool {
	return (m.Type == PDAG || m.Type == PAG) && m.HasEdgeKind(graphs.Undirected)
}

// FindRepresentative returns a graph in which m-separation is separation in m: a member of the class if m is a PDAG or
// a PAG that has one, and otherwise the graph of m, which must not be modified.
func (m *Model) FindRepresentative() *graphs.Graph {
	if !m.isEquivalenceClass() {
		return m.Graph
	}
	member := selectEdges(m.Graph, isNotBidirected).ConsistentExtension()
	if member == nil {
		return m.Graph
	}
	return addBidirectedEdges(member, m.Graph)
}

func isNotBidirected(e graphs.Edge) bool { return e.Kind != graphs.Bidirected }

// selectEdges returns the graph of the edges of g for which include is true.
func selectEdges(g *graphs.Graph, include func(graphs.Edge) bool) *graphs.Graph {
	h := graphs.New(g.Len())
	for _, e := range g.Edges() {
		if include(e) {
			h.Add(e.Kind, e.From, e.To)
		}
	}
	return h
}

// addBidirectedEdges adds the bidirected edges of source to g, and returns g.
func addBidirectedEdges(g, source *graphs.Graph) *graphs.Graph {
	for u := range source.Len() {
		for v := range source.Spouses(u).All() {
			g.Add(graphs.Bidirected, u, v)
		}
	}
	return g
}

// A relation returns the nodes that one kind of edge joins to v.
type relation func(v int) graphs.Set

// findClosure returns sources and the nodes reachable from them through relations, without entering excluded.
func findClosure(sources, excluded graphs.Set, relations ...relation) graphs.Set {
	closure, frontier, next := sources.Clone(), sources.Clone(), make(graphs.Set, len(sources))
	for !frontier.IsEmpty() {
		clear(next)
		for v := range frontier.All() {
			for _, related := range relations {
				next.AddAll(related(v))
			}
		}
		next.RemoveAll(closure)
		next.RemoveAll(excluded)
		closure.AddAll(next)
		frontier, next = next, frontier
	}
	return closure
}

// ListReachable returns sources and the nodes reachable from them through related. It uses a stack, and marks each node
// when it is pushed.
func ListReachable(n int, sources []int, related func(v int) graphs.Set) (nodes []int) {
	visited := graphs.NewSet(n, sources...)
	for stack := slices.Clone(sources); len(stack) > 0; {
		v := stack[len(stack)-1]
		nodes = append(nodes, v)
		stack = append(stack[:len(stack)-1], related(v).Difference(visited).Members()...)
		visited.AddAll(related(v))
	}
	return nodes
}

// NumberTopologically numbers the nodes of the acyclic graph g in reverse depth-first postorder, ending at g.Len(). A
// node without directed edges has the number 0.
func NumberTopologically(g *graphs.Graph) []int {
	numbers, next := make([]int, g.Len()), g.Len()
	var visit func(v int)
	visit = func(v int) {
		for child := range g.Children(v).All() {
			if numbers[child] == 0 {
				visit(child)
			}
		}
		numbers[v] = next
		next--
	}
	for v := range g.Len() {
		if numbers[v] == 0 && (!g.Children(v).IsEmpty() || !g.Parents(v).IsEmpty()) {
			visit(v)
		}
	}
	return numbers
}
