package causal

import (
	"slices"

	"chordal/graphs"
)

// ListFrom returns the members of set that are greater than v, and then the others. This is the order in which dagitty
// lists the neighbours and the spouses of v.
func ListFrom(set graphs.Set, v int) []int {
	members := set.Members()
	split, _ := slices.BinarySearch(members, v)
	return slices.Concat(members[split:], members[:split])
}

// A branchOrder determines the node on which the listing of minimal separators branches next. Every order gives the
// same separators; this one gives them in the order of dagitty's output in nearly all cases.
type branchOrder struct {
	adjacency [][]int // the neighbours of each node in the reduced graph
}

// newBranchOrder returns the order for p, whose reduction is reduced. Each node in turn contributes the edges between
// and from its parents. A node lists the edges that it starts, then those that it ends, then any others.
func newBranchOrder(p separationProblem, reduced *graphs.Graph) *branchOrder {
	g, unlisted := p.graph, reduced.Clone()
	roots := slices.Concat(p.sources.Members(), p.targets.Members(), p.required.Members())
	nodes := ListReachable(g.Len(), roots, func(v int) graphs.Set { return g.Parents(v).Union(g.Neighbours(v)) })
	b := &branchOrder{adjacency: make([][]int, g.Len())}
	incoming := make([][]int, g.Len())
	addEdge := func(u, v int) {
		if unlisted.Has(graphs.Undirected, u, v) {
			unlisted.Remove(graphs.Undirected, u, v)
			b.adjacency[u], incoming[v] = append(b.adjacency[u], v), append(incoming[v], u)
		}
	}
	for _, v := range nodes {
		parents := g.Parents(v).Members()
		for i, parent := range parents {
			for _, other := range parents[i+1:] {
				addEdge(parent, other)
			}
			addEdge(parent, v)
		}
	}
	for _, v := range nodes {
		b.adjacency[v] = slices.AppendSeq(append(b.adjacency[v], incoming[v]...), unlisted.Neighbours(v).All())
	}
	return b
}

// sortCandidates returns candidates in the order of the adjacency lists of the nodes in layers, last layer first.
// layers partitions component, and the nodes of a layer are in depth-first order from the first layer.
func (b *branchOrder) sortCandidates(candidates, component graphs.Set, layers []graphs.Set) (sorted []int) {
	var nodes []int
	unvisited := component.Difference(layers[0])
	for stack := layers[0].Members(); len(stack) > 0; {
		v := stack[len(stack)-1]
		nodes, stack = append(nodes, v), stack[:len(stack)-1]
		for _, w := range b.adjacency[v] {
			if unvisited.Has(w) {
				unvisited.Remove(w)
				stack = append(stack, w)
			}
		}
	}
	remaining := candidates.Clone()
	for _, layer := range slices.Backward(layers) {
		for _, v := range nodes {
			if !layer.Has(v) {
				continue
			}
			for _, w := range b.adjacency[v] {
				if remaining.Has(w) {
					remaining.Remove(w)
					sorted = append(sorted, w)
				}
			}
		}
		if remaining.IsEmpty() {
			break
		}
	}
	return sorted
}

// SortConnected returns connected, the result of FindConnected, in dagitty's order. A depth-first search alternates
// between a stack of nodes entered through an arrowhead and a stack of nodes entered through a tail. The nodes of the
// first stack precede those of the second.
func SortConnected(g *graphs.Graph, sources, conditioningSet, connected graphs.Set) (sorted []int) {
	const head, tail = 0, 1
	stacks, visited := [2][]int{tail: sources.Members()}, [2]graphs.Set{g.Set(), g.Set()}
	var visitOrder [2][]int
	push := func(mark int, nodes graphs.Set) {
		stacks[mark] = slices.AppendSeq(stacks[mark], nodes.Difference(visited[mark]).All())
	}
	for mark := head; len(stacks[head])+len(stacks[tail]) > 0; mark = 1 - mark {
		last := len(stacks[mark]) - 1
		if last < 0 {
			continue
		}
		v := stacks[mark][last]
		stacks[mark] = stacks[mark][:last]
		if visited[mark].Has(v) {
			continue
		}
		visited[mark].Add(v)
		visitOrder[mark] = append(visitOrder[mark], v)
		if !conditioningSet.Has(v) {
			push(head, g.Children(v))
			push(tail, g.Neighbours(v))
		}
		if conditioningSet.Has(v) == (mark == head) {
			push(tail, g.Parents(v))
			push(head, g.Spouses(v))
		}
	}
	remaining := connected.Clone()
	for _, v := range slices.Concat(visitOrder[head], visitOrder[tail], connected.Members()) {
		if remaining.Has(v) {
			remaining.Remove(v)
			sorted = append(sorted, v)
		}
	}
	return sorted
}
