// Package graphs holds the graphs of graphical models and their algorithms.
//
// One type represents undirected, directed and mixed graphs. Its nodes are numbered from 0, and each has a
// bitset row for every kind of edge in use. Algorithms for undirected graphs read only the undirected edges,
// so call Skeleton or Moralize first; those for directed graphs read only the directed edges. The order of
// every result depends only on the graph.
package graphs

import (
	"context"
	"slices"
	"unsafe"

	"chordal/graphs/base/memory"
)

// MaxNodes is the maximum supported number of nodes. The memory for the rows is quadratic in the number of
// nodes.
const MaxNodes = 50_000

// Kind is the kind of an edge.
type Kind uint8

// The kinds of edge. Two nodes may be joined by one of each kind.
const (
	Undirected      Kind = iota // u - v
	Directed                    // u -> v
	Bidirected                  // u <-> v
	reverseDirected             // u <- v, the transpose of the rows of directed edges
	rowKindCount
)

func (k Kind) reverse() Kind {
	switch k {
	case Directed:
		return reverseDirected
	case reverseDirected:
		return Directed
	}
	return k
}

// An Edge joins two nodes. Unless it is directed, From < To.
type Edge struct {
	From, To int
	Kind     Kind
}

// A Graph has no loops, and no two edges of one kind and direction between the same nodes. The sets that
// Neighbours, Parents, Children and Spouses return alias its rows and must not be modified.
type Graph struct {
	n        int
	rows     [rowKindCount][]Set // nil for a kind that was never added
	emptyRow Set
}

// New returns a graph with n nodes and no edges.
func New(n int) *Graph { return &Graph{n: n, emptyRow: NewSet(n)} }

// FromSets returns the undirected graph on n nodes in which each set is
// complete: the dependence graph of a generating class.
func FromSets(n int, sets [][]int) *Graph {
	g := New(n)
	for _, set := range sets {
		g.Complete(g.Set(set...))
	}
	return g
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return g.n }

// Set returns a new set of members with capacity for the nodes of g.
func (g *Graph) Set(members ...int) Set { return NewSet(g.n, members...) }

// Nodes returns a new set of all the nodes.
func (g *Graph) Nodes() Set { return FullSet(g.n) }

func (g *Graph) row(kind Kind, v int) Set {
	if g.rows[kind] == nil {
		return g.emptyRow
	}
	return g.rows[kind][v]
}

func (g *Graph) ensureRows(kind Kind) []Set {
	if g.rows[kind] == nil {
		g.rows[kind] = newSets(g.n, g.n)
	}
	return g.rows[kind]
}

// Add adds an edge of the specified kind from u to v, unless u == v.
func (g *Graph) Add(kind Kind, u, v int) {
	if u != v {
		g.ensureRows(kind)[u].Add(v)
		g.ensureRows(kind.reverse())[v].Add(u)
	}
}

// Remove deletes the edge of the specified kind from u to v, if it exists.
func (g *Graph) Remove(kind Kind, u, v int) {
	if g.Has(kind, u, v) {
		g.rows[kind][u].Remove(v)
		g.rows[kind.reverse()][v].Remove(u)
	}
}

// Has reports whether an edge of this kind joins u to v.
func (g *Graph) Has(kind Kind, u, v int) bool { return g.row(kind, u).Has(v) }

// Complete joins every two members of s by an undirected edge.
func (g *Graph) Complete(s Set) {
	rows := g.ensureRows(Undirected)
	for v := range s.All() {
		rows[v].AddAll(s)
		rows[v].Remove(v)
	}
}

// Neighbours returns the nodes joined to v by an undirected edge.
func (g *Graph) Neighbours(v int) Set { return g.row(Undirected, v) }

// Children returns the nodes that v points to.
func (g *Graph) Children(v int) Set { return g.row(Directed, v) }

// Parents returns the nodes that point to v.
func (g *Graph) Parents(v int) Set { return g.row(reverseDirected, v) }

// Spouses returns the nodes joined to v by a bidirected edge.
func (g *Graph) Spouses(v int) Set { return g.row(Bidirected, v) }

// IsAdjacent reports whether any edge joins u and v.
func (g *Graph) IsAdjacent(u, v int) bool {
	return g.Has(Undirected, u, v) || g.Has(Directed, u, v) || g.Has(Directed, v, u) || g.Has(Bidirected, u, v)
}

// AdjacentNodes returns a new set of the nodes joined to v by any edge.
func (g *Graph) AdjacentNodes(v int) Set {
	adjacentNodes := g.Set()
	for kind := range rowKindCount {
		adjacentNodes.AddAll(g.row(kind, v))
	}
	return adjacentNodes
}

// CountEdges returns the number of edges of one kind.
func (g *Graph) CountEdges(kind Kind) (count int) {
	for _, row := range g.rows[kind] {
		count += row.Len()
	}
	if kind == Directed {
		return count
	}
	return count / 2
}

// CountMissingEdges returns the number of pairs of nodes that no edge joins.
func (g *Graph) CountMissingEdges() int { return g.n*(g.n-1)/2 - g.Skeleton().CountEdges(Undirected) }

// HasEdgeKind reports whether there is an edge of this kind.
func (g *Graph) HasEdgeKind(kind Kind) bool {
	return slices.ContainsFunc(g.rows[kind], func(row Set) bool { return !row.IsEmpty() })
}

// IsUndirected reports whether every edge is undirected.
func (g *Graph) IsUndirected() bool { return !g.HasEdgeKind(Directed) && !g.HasEdgeKind(Bidirected) }

// Edges returns the edges in order of From, then kind, then To.
func (g *Graph) Edges() (edges []Edge) {
	count := g.CountEdges(Undirected) + g.CountEdges(Directed) + g.CountEdges(Bidirected)
	memory.Require(float64(count) * float64(unsafe.Sizeof(Edge{})))
	edges = slices.Grow(edges, count)
	for u := range g.n {
		for kind := range reverseDirected {
			if g.rows[kind] == nil {
				continue
			}
			for v := range g.rows[kind][u].All() {
				if kind == Directed || u < v {
					edges = append(edges, Edge{u, v, kind})
				}
			}
		}
	}
	return edges
}

// Clone returns a copy.
func (g *Graph) Clone() *Graph {
	h := New(g.n)
	for kind := range rowKindCount {
		h.mergeRows(kind, g.rows[kind])
	}
	return h
}

func (g *Graph) mergeRows(kind Kind, rows []Set) {
	for v, row := range rows {
		g.ensureRows(kind)[v].AddAll(row)
	}
}

// Equal reports whether g and h have the same nodes and edges.
func (g *Graph) Equal(h *Graph) bool {
	if g.n != h.n {
		return false
	}
	for kind := range reverseDirected {
		for v := range g.n {
			if !g.row(kind, v).Equal(h.row(kind, v)) {
				return false
			}
		}
	}
	return true
}

// Skeleton returns the graph with every edge replaced by an undirected edge.
func (g *Graph) Skeleton() *Graph {
	h := New(g.n)
	for _, rows := range g.rows {
		h.mergeRows(Undirected, rows)
	}
	return h
}

// Complement returns the graph with an undirected edge between each two nodes that are not adjacent in g.
func (g *Graph) Complement() *Graph {
	h, allNodes := New(g.n), g.Nodes()
	for v, row := range h.ensureRows(Undirected) {
		copy(row, allNodes)
		row.RemoveAll(g.AdjacentNodes(v))
		row.Remove(v)
	}
	return h
}

// Subgraph returns the graph induced by distinct nodes. Its node i is nodes[i].
func (g *Graph) Subgraph(nodes []int) *Graph {
	h := New(len(nodes))
	for kind, rows := range g.rows {
		if rows != nil {
			h.rows[kind] = extractInducedRows(context.Background(), rows, nodes)
		}
	}
	return h
}

// extractInducedRows returns the rows of the subgraph induced by nodes. The result is incomplete if ctx is
// cancelled.
func extractInducedRows(ctx context.Context, rows []Set, nodes []int) []Set {
	inducedRows := newSets(len(nodes), len(nodes))
	if len(nodes) <= countWords(len(rows)) { // testing each pair is faster than scanning full rows
		for i, u := range nodes {
			for j, v := range nodes {
				if rows[u].Has(v) {
					inducedRows[i].Add(j)
				}
			}
		}
		return inducedRows
	}
	selectedNodes := NewSet(len(rows), nodes...)
	selectedNeighbours := NewSet(len(rows))
	position := make([]int32, len(rows))
	for i, v := range nodes {
		position[v] = int32(i)
	}
	for i := 0; i < len(nodes) && ctx.Err() == nil; i++ {
		selectedNeighbours.SetIntersection(rows[nodes[i]], selectedNodes)
		for v := range selectedNeighbours.All() {
			inducedRows[i].Add(int(position[v]))
		}
	}
	return inducedRows
}

// Boundary returns the nodes outside s that are joined to s by an undirected edge.
func (g *Graph) Boundary(s Set) Set {
	boundary := g.Set()
	for v := range s.All() {
		boundary.AddAll(g.Neighbours(v))
	}
	boundary.RemoveAll(s)
	return boundary
}

// IsComplete reports whether an undirected edge joins every two members of s.
func (g *Graph) IsComplete(s Set) bool {
	expectedDegree := s.Len() - 1
	for v := range s.All() {
		if g.Neighbours(v).IntersectionLen(s) != expectedDegree {
			return false
		}
	}
	return true
}

// IsSimplicial reports whether the neighbours of v are complete.
func (g *Graph) IsSimplicial(v int) bool { return g.IsComplete(g.Neighbours(v)) }
