package graphs

import (
	"context"
	"slices"
)

// An undirectedAdjacency is an undirected graph for the algorithms that run on both bitset rows, which are faster
// for a small or dense graph, and adjacency lists.
type undirectedAdjacency interface {
	Len() int
	degree(v int) int
	// neighbours returns the neighbours of v in increasing order. The caller must not modify them.
	neighbours(v int) []int
	// buildInducedRows returns the rows of the subgraph induced by nodes, which must be sorted. The rows are
	// incomplete if ctx is cancelled.
	buildInducedRows(ctx context.Context, nodes []int) []Set
}

func (g *Graph) degree(v int) int       { return g.Neighbours(v).Len() }
func (g *Graph) neighbours(v int) []int { return g.Neighbours(v).Members() }

func (g *Graph) buildInducedRows(ctx context.Context, nodes []int) []Set {
	return extractInducedRows(ctx, g.rows[Undirected], nodes)
}

type adjacencyLists [][]int

func (a adjacencyLists) Len() int               { return len(a) }
func (a adjacencyLists) degree(v int) int       { return len(a[v]) }
func (a adjacencyLists) neighbours(v int) []int { return a[v] }

func (a adjacencyLists) buildInducedRows(ctx context.Context, nodes []int) []Set {
	rows := newSets(len(nodes), len(nodes))
	addEdge := func(i, j int) { rows[i].Add(j); rows[j].Add(i) }
	for i := 0; i < len(nodes) && ctx.Err() == nil; i++ {
		// Each member of the shorter list is looked up in the longer, which may belong to a high-degree node.
		neighbours := a[nodes[i]]
		if i < len(neighbours) {
			for j, v := range nodes[:i] {
				if _, ok := slices.BinarySearch(neighbours, v); ok {
					addEdge(i, j)
				}
			}
		} else {
			for _, v := range neighbours {
				if j, ok := slices.BinarySearch(nodes[:i], v); ok {
					addEdge(i, j)
				}
			}
		}
	}
	return rows
}
