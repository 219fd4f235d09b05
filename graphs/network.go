package graphs

import (
	"iter"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/memory"
)

// Mode is the direction in which the edges of a directed Network are traversed.
type Mode uint8

// The modes. An undirected Network treats them all as All.
const (
	Out Mode = iota
	In
	All
)

func (m Mode) reverse() Mode { return [...]Mode{Out: In, In: Out, All: All}[m] }

// A Step is an edge index and the node at the opposite endpoint.
type Step struct{ Node, Edge int }

// A Network indexes a list of numbered edges. Unlike a Graph it supports edge indexes, weights and parallel
// edges, and its memory is linear in the number of edges. It is not safe for concurrent use.
type Network struct {
	n        int
	from, to []int
	directed bool
	indexes  [All + 1]*adjacencyIndex // built lazily
}

// NewNetwork returns the network on n nodes whose edge e joins from[e] to to[e].
func NewNetwork(n int, from, to []int, directed bool) *Network {
	return &Network{n: n, from: from, to: to, directed: directed}
}

// An adjacencyIndex stores the steps from node v at the offsets [starts[v], starts[v+1]). It uses flat int32 arrays
// because searches are bound by memory latency.
type adjacencyIndex struct{ starts, nodes, edges []int32 }

func (x *adjacencyIndex) neighbours(v int) []int32 { return x.nodes[x.starts[v]:x.starts[v+1]] }

func (x *adjacencyIndex) steps(v int) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		edges := x.edges[x.starts[v]:x.starts[v+1]]
		for i, node := range x.neighbours(v) {
			if !yield(Step{int(node), int(edges[i])}) {
				return
			}
		}
	}
}

func (net *Network) ensureIndex(mode Mode) *adjacencyIndex {
	if !net.directed {
		mode = All
	}
	if net.indexes[mode] == nil {
		net.indexes[mode] = net.newIndex(mode)
	}
	return net.indexes[mode]
}

// newIndex builds the reverse index and then transposes it, which sorts the steps without comparisons.
func (net *Network) newIndex(mode Mode) *adjacencyIndex {
	const bytesPerEdge = 32
	memory.Require(bytesPerEdge * float64(len(net.from)))
	reverseIndex, writeOffsets := net.allocateIndex(mode.reverse())
	for e, u := range net.from {
		v := net.to[e]
		if mode != In {
			reverseIndex.nodes[writeOffsets[v]], reverseIndex.edges[writeOffsets[v]] = int32(u), int32(e)
			writeOffsets[v]++
		}
		if mode != Out {
			reverseIndex.nodes[writeOffsets[u]], reverseIndex.edges[writeOffsets[u]] = int32(v), int32(e)
			writeOffsets[u]++
		}
	}
	x, writeOffsets := net.allocateIndex(mode)
	for v := range net.n {
		for step := range reverseIndex.steps(v) {
			x.nodes[writeOffsets[step.Node]], x.edges[writeOffsets[step.Node]] = int32(v), int32(step.Edge)
			writeOffsets[step.Node]++
		}
	}
	return x
}

// allocateIndex allocates an index for the steps under mode, and returns the offset of each node's first step.
func (net *Network) allocateIndex(mode Mode) (x *adjacencyIndex, writeOffsets []int32) {
	starts := make([]int32, net.n+1)
	for v, degree := range net.Degrees(mode) {
		starts[v+1] = starts[v] + int32(degree)
	}
	return &adjacencyIndex{starts, make([]int32, starts[net.n]), make([]int32, starts[net.n])}, slices.Clone(starts)
}

// Degrees returns the number of steps from each node.
func (net *Network) Degrees(mode Mode) []int {
	degrees := make([]int, net.n)
	if mode != In || !net.directed {
		for _, u := range net.from {
			degrees[u]++
		}
	}
	if mode != Out || !net.directed {
		for _, v := range net.to {
			degrees[v]++
		}
	}
	return degrees
}

// Steps yields the edges at v, sorted by opposite endpoint and then by edge index.
func (net *Network) Steps(v int, mode Mode) iter.Seq[Step] { return net.ensureIndex(mode).steps(v) }

// Neighbours returns the opposite endpoint of each edge at v.
func (net *Network) Neighbours(v int, mode Mode) []int {
	targets := net.ensureIndex(mode).neighbours(v)
	nodes := make([]int, len(targets))
	for i, u := range targets {
		nodes[i] = int(u)
	}
	return nodes
}

// BuildAdjacency returns newly allocated, sorted adjacency lists without loops or duplicates.
func (net *Network) BuildAdjacency(mode Mode) [][]int {
	x := net.ensureIndex(mode)
	adjacency, storage := make([][]int, net.n), make([]int, 0, len(x.nodes))
	for v := range adjacency {
		start, previous := len(storage), int32(-1)
		for _, u := range x.neighbours(v) {
			if int(u) != v && u != previous {
				storage, previous = append(storage, int(u)), u
			}
		}
		adjacency[v] = slices.Clip(storage[start:])
	}
	return adjacency
}

// FindEdge returns the first edge from u to v, or -1.
func (net *Network) FindEdge(u, v int, mode Mode) int {
	x := net.ensureIndex(mode)
	if i, ok := slices.BinarySearch(x.neighbours(u), int32(v)); ok {
		return int(x.edges[int(x.starts[u])+i])
	}
	return -1
}

// InducedEdges returns, in increasing order, the edges with both endpoints in the sorted list nodes, and the
// endpoints as indexes into nodes. For a short list, the time depends only on the edges incident to those
// nodes.
func (net *Network) InducedEdges(nodes []int) (edges, from, to []int) {
	const fullScanDivisor = 32 // from n/32 nodes, scanning every edge is faster
	var findPosition func(v int) (int, bool)
	if len(nodes) < net.n/fullScanDivisor {
		findPosition = func(v int) (int, bool) { return slices.BinarySearch(nodes, v) }
		for _, v := range nodes {
			for step := range net.Steps(v, Out) {
				edges = append(edges, step.Edge)
			}
		}
		slices.Sort(edges)
		edges = slices.Compact(edges)
	} else {
		oneBasedPositions := make([]int32, net.n)
		for i, v := range nodes {
			oneBasedPositions[v] = int32(i + 1)
		}
		findPosition = func(v int) (int, bool) { return int(oneBasedPositions[v] - 1), oneBasedPositions[v] > 0 }
		edges = indices.Range(len(net.from))
	}
	selectedEdges := edges[:0]
	from, to = make([]int, 0, len(edges)), make([]int, 0, len(edges))
	for _, e := range edges {
		if u, ok := findPosition(net.from[e]); ok {
			if v, ok := findPosition(net.to[e]); ok {
				selectedEdges, from, to = append(selectedEdges, e), append(from, u), append(to, v)
			}
		}
	}
	return selectedEdges, from, to
}

// SortEdgeIndexes returns the edge indexes sorted by primaryKeys and then by secondaryKeys, which are both less
// than n. It is a stable counting sort.
func SortEdgeIndexes(n int, primaryKeys, secondaryKeys []int) []int {
	order, sorted, writeOffsets := indices.Range(len(primaryKeys)), make([]int, len(primaryKeys)), make([]int32, n+1)
	for _, keys := range [][]int{secondaryKeys, primaryKeys} {
		clear(writeOffsets)
		for _, v := range keys {
			writeOffsets[v+1]++
		}
		for v := range n {
			writeOffsets[v+1] += writeOffsets[v]
		}
		for _, e := range order {
			sorted[writeOffsets[keys[e]]] = e
			writeOffsets[keys[e]]++
		}
		order, sorted = sorted, order
	}
	return order
}
