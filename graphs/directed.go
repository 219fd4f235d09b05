package graphs

import (
	"errors"
	"slices"

	"chordal/graphs/base/indices"
)

// ErrCyclic reports a directed cycle in a graph that must be acyclic.
var ErrCyclic = errors.New("the graph has a directed cycle")

// AncestralSet returns s and every node with a directed path to s.
func (g *Graph) AncestralSet(s Set) Set { return g.findReachable(s, g.emptyRow, reverseDirected) }

// DescendantSet returns s and every node with a directed path from s.
func (g *Graph) DescendantSet(s Set) Set { return g.findReachable(s, g.emptyRow, Directed) }

// AnteriorSet returns s and every node with a path of directed and undirected edges to s.
func (g *Graph) AnteriorSet(s Set) Set {
	return g.findReachable(s, g.emptyRow, reverseDirected, Undirected)
}

// A TieBreaker returns the index in readyNodes of the next node of a topological sort. readyNodes holds the nodes
// whose parents are all sorted, in the order in which they became ready; previous is the last sorted node, or
// -1.
type TieBreaker func(readyNodes []int, previous int) int

// FIFO selects the node that became ready first, which gives a breadth-first order.
func FIFO([]int, int) int { return 0 }

// LIFO selects the node that became ready last, which gives a depth-first order.
func LIFO(readyNodes []int, _ int) int { return len(readyNodes) - 1 }

// RoundRobin selects the next ready node after previous in cyclic index order.
func RoundRobin(readyNodes []int, previous int) int {
	cyclicDistance := func(v int) uint { return uint(v - previous) } // wraps around for v < previous
	bestIndex := 0
	for i, v := range readyNodes {
		if cyclicDistance(v) < cyclicDistance(readyNodes[bestIndex]) {
			bestIndex = i
		}
	}
	return bestIndex
}

// TopologicalOrder sorts parents before their children, with FIFO tie-breaking.
func (g *Graph) TopologicalOrder() ([]int, error) { return g.TopologicalOrderBy(FIFO) }

// TopologicalOrderBy sorts parents before their children, with ties broken by tieBreaker (Kahn 1962).
func (g *Graph) TopologicalOrderBy(tieBreaker TieBreaker) ([]int, error) {
	order := g.sortAcyclicNodes(tieBreaker)
	if len(order) < g.n {
		return nil, ErrCyclic
	}
	return order, nil
}

func (g *Graph) sortAcyclicNodes(tieBreaker TieBreaker) []int {
	inDegrees := make([]int, g.n)
	for v := range inDegrees {
		inDegrees[v] = g.Parents(v).Len()
	}
	return sortTopologically(tieBreaker, inDegrees, func(v int) []int { return g.Children(v).Members() })
}

// TopologicalOrder sorts each node before its successors under mode, with FIFO tie-breaking. Loops are
// ignored.
func (net *Network) TopologicalOrder(mode Mode) ([]int, error) {
	children, inDegrees := net.BuildAdjacency(mode), make([]int, net.n)
	for _, nodeChildren := range children {
		for _, child := range nodeChildren {
			inDegrees[child]++
		}
	}
	order := sortTopologically(FIFO, inDegrees, func(v int) []int { return children[v] })
	if len(order) == net.n {
		return order, nil
	}
	return nil, ErrCyclic
}

// sortTopologically returns a topological order that omits the nodes on a cycle and their descendants. It
// overwrites inDegrees, which holds each node's number of parents.
func sortTopologically(tieBreaker TieBreaker, inDegrees []int, children func(v int) []int) (order []int) {
	var readyNodes []int
	for v, inDegree := range inDegrees {
		if inDegree == 0 {
			readyNodes = append(readyNodes, v)
		}
	}
	for v := -1; len(readyNodes) > 0; {
		i := tieBreaker(readyNodes, v)
		v, order = readyNodes[i], append(order, readyNodes[i])
		if i == 0 {
			readyNodes = readyNodes[1:]
		} else {
			readyNodes = slices.Delete(readyNodes, i, i+1)
		}
		for _, child := range children(v) {
			inDegrees[child]--
			if inDegrees[child] == 0 {
				readyNodes = append(readyNodes, child)
			}
		}
	}
	return order
}

// FindDirectedCycle returns the nodes, in order, of a directed cycle, or nil if there is none.
func (g *Graph) FindDirectedCycle() []int {
	unsorted, visited := g.Nodes().Difference(g.Set(g.sortAcyclicNodes(LIFO)...)), g.Set()
	var walk []int
	// Every unsorted node has an unsorted parent, so a walk along parents must repeat a node.
	for v := unsorted.First(); v >= 0; v = g.Parents(v).Intersection(unsorted).First() {
		if visited.Has(v) {
			cycle := walk[slices.Index(walk, v):]
			slices.Reverse(cycle[1:])
			return cycle
		}
		visited.Add(v)
		walk = append(walk, v)
	}
	return nil
}

// HasOrientableCycle reports whether some orientation of the undirected edges creates a directed cycle.
func (g *Graph) HasOrientableCycle() bool {
	components := g.ComponentsWithin(g.Nodes())
	if g.CountEdges(Undirected) > g.n-len(components) { // the undirected edges are not a forest
		return true
	}
	componentIndexes, condensation := make([]int, g.n), New(len(components))
	for i, component := range components {
		for _, v := range component {
			componentIndexes[v] = i
		}
	}
	for v, to := range componentIndexes {
		for parent := range g.Parents(v).All() {
			if componentIndexes[parent] == to {
				return true
			}
			condensation.Add(Directed, componentIndexes[parent], to)
		}
	}
	return !condensation.IsDAG()
}

// IsDAG reports whether every edge is directed and there is no directed cycle.
func (g *Graph) IsDAG() bool {
	return !g.HasEdgeKind(Undirected) && !g.HasEdgeKind(Bidirected) && len(g.sortAcyclicNodes(LIFO)) == g.n
}

// Moralize returns the skeleton with an undirected edge between any two parents of one node or, in a chain
// graph, of one chain component.
func (g *Graph) Moralize() *Graph {
	moralGraph := g.Skeleton()
	for _, component := range g.ComponentsWithin(g.Nodes()) {
		parents := g.Set()
		for _, v := range component {
			parents.AddAll(g.Parents(v))
		}
		moralGraph.Complete(parents)
	}
	return moralGraph
}

// MoralizeAnteriorSet returns the moral graph of the anterior set of s, with the other nodes isolated. For three
// sets whose union is s, separation in it is d-separation in a DAG and the global Markov property in a chain
// graph (Frydenberg 1990).
func (g *Graph) MoralizeAnteriorSet(s Set) *Graph {
	h := g.Clone()
	h.isolateNodes(g.Nodes().Difference(g.AnteriorSet(s)))
	return h.Moralize()
}

// MarkovBlanket returns the parents, children and neighbours of v, and its
// children's other parents.
func (g *Graph) MarkovBlanket(v int) Set {
	blanket := g.AdjacentNodes(v)
	for child := range g.Children(v).All() {
		blanket.AddAll(g.Parents(child))
	}
	blanket.Remove(v)
	return blanket
}

// Orient returns the DAG in which each undirected edge of g points away from the node that is earlier in
// order. A perfect order gives a DAG with the same independences.
func (g *Graph) Orient(order []int) *Graph {
	dag, position := New(g.n), indices.Inverse(order, len(order))
	for _, u := range order {
		for v := range g.Neighbours(u).All() {
			if position[u] < position[v] {
				dag.Add(Directed, u, v)
			}
		}
	}
	return dag
}
