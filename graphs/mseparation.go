package graphs

import "slices"

// A Walk is a walk in a mixed graph. Two nodes may be joined by several edges, so it also stores the kind of
// each edge.
type Walk struct {
	Nodes []int
	kinds []Kind // of the edge from each node to the next
}

// Arrowheads reports whether the edge from Nodes[i] to Nodes[i+1] has an arrowhead at its start and at its
// end.
func (r Walk) Arrowheads(i int) (atStart, atEnd bool) {
	return r.kinds[i].reverse().hasHeadAtEnd(), r.kinds[i].hasHeadAtEnd()
}

// IsCollider reports whether two arrowheads meet at Nodes[i], which must be an interior node.
func (r Walk) IsCollider(i int) bool {
	return r.kinds[i-1].hasHeadAtEnd() && r.kinds[i].reverse().hasHeadAtEnd()
}

func (k Kind) hasHeadAtEnd() bool { return k == Directed || k == Bidirected }

// MSeparates reports whether conditioningSet m-separates a from b. This is d-separation in a DAG, and
// ordinary separation in an undirected graph.
func (g *Graph) MSeparates(a, b, conditioningSet Set) bool {
	return g.FindOpenWalk(a, b, conditioningSet).Nodes == nil
}

// FindOpenWalk returns a shortest walk from a to b that is open given conditioningSet: each collider on it is in
// that set or an ancestor of it, and no other node on it is in the set (Richardson and Spirtes 2002). If
// there is no such walk, Nodes is nil.
func (g *Graph) FindOpenWalk(a, b, conditioningSet Set) Walk {
	walk, _ := g.searchOpenWalks(a, b, conditioningSet)
	return walk
}

// FindMConnected returns v and each node u that is m-connected to v given conditioningSet without u.
func (g *Graph) FindMConnected(v int, conditioningSet Set) Set {
	_, visited := g.searchOpenWalks(g.Set(v), g.Set(), conditioningSet.Difference(g.Set(v)))
	return visited[0].Union(visited[1])
}

// searchOpenWalks searches breadth first from a and stops at b. It also returns the nodes visited through a
// tail and through an arrowhead.
func (g *Graph) searchOpenWalks(a, b, conditioningSet Set) (walk Walk, visited [2]Set) {
	// The search is over states: 2v+1 is v reached by an arrowhead, 2v by a tail.
	conditioningAncestors := g.AncestralSet(conditioningSet)
	previous, incomingKinds := slices.Repeat([]int{-1}, 2*g.n), make([]Kind, 2*g.n)
	visited = [2]Set{a.Clone(), a.Clone()}
	var queue []int
	for v := range a.Difference(conditioningSet).All() {
		queue = append(queue, 2*v)
	}
	for next := 0; next < len(queue); next++ {
		state := queue[next]
		v, isAtHead := state/2, state%2 == 1
		if b.Has(v) && !conditioningSet.Has(v) {
			for _, walkState := range reconstructPath(state, previous) {
				walk.Nodes, walk.kinds = append(walk.Nodes, walkState/2), append(walk.kinds, incomingKinds[walkState])
			}
			return Walk{walk.Nodes, walk.kinds[1:]}, visited
		}
		for kind := range rowKindCount {
			isOpen := !conditioningSet.Has(v)
			if isAtHead && kind.reverse().hasHeadAtEnd() {
				isOpen = conditioningAncestors.Has(v)
			}
			if !isOpen || g.rows[kind] == nil {
				continue
			}
			endMark := 0
			if kind.hasHeadAtEnd() {
				endMark = 1
			}
			for w := range g.row(kind, v).Difference(visited[endMark]).All() {
				visited[endMark].Add(w)
				previous[2*w+endMark], incomingKinds[2*w+endMark], queue = state, kind, append(queue, 2*w+endMark)
			}
		}
	}
	return Walk{}, visited
}
