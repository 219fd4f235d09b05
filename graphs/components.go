package graphs

import (
	"slices"

	"chordal/graphs/base/indices"
)

// A disjointSets is a union-find forest. Each node's entry is a smaller node of its set, or the node itself if
// it is the root.
type disjointSets []int

func newDisjointSets(n int) disjointSets { return indices.Range(n) }

func (p disjointSets) findRoot(v int) int {
	for ; p[v] != v; v = p[v] {
		p[v] = p[p[v]]
	}
	return v
}

// union merges the sets of u and v, and reports whether they were distinct.
func (p disjointSets) union(u, v int) bool {
	u, v = p.findRoot(u), p.findRoot(v)
	p[max(u, v)] = min(u, v)
	return u != v
}

// Components returns the connected components, ordered by their smallest node.
func (net *Network) Components() [][]int {
	components, count := newDisjointSets(net.n), 0
	for e, u := range net.from {
		components.union(u, net.to[e])
	}
	componentIndexes := make([]int, net.n)
	for v, parent := range components {
		componentIndexes[v] = componentIndexes[parent]
		if parent == v {
			componentIndexes[v], count = count, count+1
		}
	}
	return indices.ByGroup(componentIndexes, 0, count)
}

// StrongComponents returns the strongly connected components in topological order (Sharir 1981).
func (net *Network) StrongComponents() [][]int {
	_, postorder := net.TraverseDepthFirst(indices.Range(net.n), Out)
	slices.Reverse(postorder)
	componentIndexes, count := make([]int, net.n), 0
	for _, step := range net.TraverseBreadthFirst(postorder, In) {
		if step.Edge < 0 {
			count++
		}
		componentIndexes[step.Node] = count - 1
	}
	return indices.ByGroup(componentIndexes, 0, count)
}

// IsSeparator reports whether removing s disconnects two connected nodes, ignoring directions.
func (net *Network) IsSeparator(s Set) bool {
	components := newDisjointSets(net.n)
	countComponents := func() int { // of the nodes outside s
		roots := NewSet(net.n)
		for v := range FullSet(net.n).Difference(s).All() {
			roots.Add(components.findRoot(v))
		}
		return roots.Len()
	}
	var removedEdges []int
	for e, u := range net.from {
		if s.Has(u) || s.Has(net.to[e]) {
			removedEdges = append(removedEdges, e)
		} else {
			components.union(u, net.to[e])
		}
	}
	countAfterRemoval := countComponents()
	for _, e := range removedEdges {
		components.union(net.from[e], net.to[e])
	}
	return countComponents() < countAfterRemoval
}
