package graphs

import (
	"cmp"
	"slices"

	"chordal/graphs/base/indices"
)

// A Chain is a partition of a graph's nodes into blocks: the components of its undirected and bidirected edges.
type Chain struct {
	// Blocks are sorted by rank, with blocks of bidirected edges last in each rank, so every directed edge points to
	// a later block.
	Blocks [][]int
	Ranks  []int // for each block, the maximum number of directed edges on a path to it
}

// FindChain returns the blocks of g. If g is not a chain graph, it returns instead the directed edges of a cycle
// that follows no directed edge backwards.
func (g *Graph) FindChain() (chain Chain, cycleEdges []Edge) {
	edges, symmetricGraph := g.Edges(), New(g.n)
	for _, e := range edges {
		if e.Kind != Directed {
			symmetricGraph.Add(Undirected, e.From, e.To)
		}
	}
	blocks, blockIndex := symmetricGraph.Components(), make([]int, g.n)
	for i, block := range blocks {
		for _, v := range block {
			blockIndex[v] = i
		}
	}
	blockGraph := New(len(blocks))
	edges = slices.DeleteFunc(edges, func(e Edge) bool { return e.Kind != Directed })
	for _, e := range edges {
		if blockIndex[e.From] == blockIndex[e.To] {
			cycleEdges = append(cycleEdges, e)
		} else {
			blockGraph.Add(Directed, blockIndex[e.From], blockIndex[e.To])
		}
	}
	cycle := blockGraph.FindDirectedCycle()
	for i, from := range cycle {
		cycleEdges = append(cycleEdges, edges[slices.IndexFunc(edges, func(e Edge) bool {
			return blockIndex[e.From] == from && blockIndex[e.To] == cycle[(i+1)%len(cycle)]
		})])
	}
	order, err := blockGraph.TopologicalOrder()
	if err != nil || cycleEdges != nil {
		return Chain{}, cycleEdges
	}
	ranks := make([]int, len(blocks))
	for _, i := range order {
		for parent := range blockGraph.Parents(i).All() {
			ranks[i] = max(ranks[i], ranks[parent]+1)
		}
	}
	getSortKey := func(i int) int { return 2*ranks[i] + indices.OneIf(!g.Spouses(blocks[i][0]).IsEmpty()) }
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(getSortKey(i)-getSortKey(j), blocks[i][0]-blocks[j][0]) })
	return Chain{Blocks: indices.Pick(blocks, order), Ranks: indices.Pick(ranks, order)}, nil
}

// HasArrowhead reports whether a directed or bidirected edge points to v. In a regression graph such a node is a
// response, and any other is a context variable.
func (g *Graph) HasArrowhead(v int) bool { return !g.Parents(v).IsEmpty() || !g.Spouses(v).IsEmpty() }

// FindUndirectedEdgesAtArrowheads returns the undirected edges that have an arrowhead at an endpoint. A chain graph
// without any is a regression graph (Wermuth and Sadeghi 2012).
func (g *Graph) FindUndirectedEdgesAtArrowheads() []Edge {
	return slices.DeleteFunc(g.Edges(), func(e Edge) bool {
		return e.Kind != Undirected || !g.HasArrowhead(e.From) && !g.HasArrowhead(e.To)
	})
}

// ParentSet returns the parents of nodes.
func (g *Graph) ParentSet(nodes []int) Set {
	parents := g.Set()
	for _, v := range nodes {
		parents.AddAll(g.Parents(v))
	}
	return parents
}

// SplitIntoDistricts returns the sorted components of the bidirected edges among nodes.
func (g *Graph) SplitIntoDistricts(nodes []int) (districts [][]int) {
	remainingNodes := g.Set(nodes...)
	for !remainingNodes.IsEmpty() {
		district := []int{remainingNodes.First()}
		remainingNodes.Remove(district[0])
		for i := 0; i < len(district); i++ {
			spouses := g.Spouses(district[i]).Intersection(remainingNodes)
			remainingNodes.RemoveAll(spouses)
			district = append(district, spouses.Members()...)
		}
		slices.Sort(district)
		districts = append(districts, district)
	}
	return districts
}

// IsSubmodelOf reports whether every separation of h holds in g, for regression graphs on the same nodes. Separation
// is a compositional graphoid, so it suffices to check the pairwise property of h.
func (g *Graph) IsSubmodelOf(h *Graph) bool {
	for u := range g.n {
		for v := range u {
			pair := g.Set(u, v)
			if !h.IsAdjacent(u, v) && !g.MSeparates(g.Set(u), g.Set(v), h.AnteriorSet(pair).Difference(pair)) {
				return false
			}
		}
	}
	return true
}
