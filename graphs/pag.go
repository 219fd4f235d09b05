package graphs

import "slices"

// A Mark is the symbol at one end of an edge of a PAG.
type Mark uint8

// The marks, numbered as in pcalg's adjacency matrices.
const (
	NoEdge Mark = iota
	Circle
	Arrowhead
	Tail
)

// A PAG is a partial ancestral graph: a skeleton with a mark at each end of each edge.
type PAG struct {
	Skeleton *Graph
	marks    []Mark
}

// NewPAG returns the PAG with a circle at both ends of each undirected edge of skeleton, which it retains.
func NewPAG(skeleton *Graph) *PAG {
	p := &PAG{skeleton, make([]Mark, skeleton.n*skeleton.n)}
	for u := range skeleton.n {
		for v := range skeleton.Neighbours(u).All() {
			p.SetMark(u, v, Circle)
		}
	}
	return p
}

// Mark returns the mark at v of the edge between u and v.
func (p *PAG) Mark(u, v int) Mark { return p.marks[u*p.Skeleton.n+v] }

// SetMark sets the mark at v of the edge between u and v.
func (p *PAG) SetMark(u, v int, mark Mark) { p.marks[u*p.Skeleton.n+v] = mark }

// RemoveEdge removes the edge between u and v.
func (p *PAG) RemoveEdge(u, v int) {
	p.Skeleton.Remove(Undirected, u, v)
	p.SetMark(u, v, NoEdge)
	p.SetMark(v, u, NoEdge)
}

// HasEdge reports whether an edge has the mark atU at u and the mark atV at v.
func (p *PAG) HasEdge(u int, atU, atV Mark, v int) bool {
	return p.Mark(v, u) == atU && p.Mark(u, v) == atV
}

// IsParent reports whether there is an edge u -> v.
func (p *PAG) IsParent(u, v int) bool { return p.HasEdge(u, Tail, Arrowhead, v) }

// IsPossibleParent reports whether an edge has no arrowhead at u and no tail at v.
func (p *PAG) IsPossibleParent(u, v int) bool {
	return p.Mark(u, v) != NoEdge && p.Mark(u, v) != Tail && p.Mark(v, u) != Arrowhead
}

// FindPossibleDSep returns the nodes that x reaches by a walk on which each inner node is a collider or forms a
// triangle with its two neighbours (Spirtes, Glymour and Scheines 2000).
func (p *PAG) FindPossibleDSep(x int) Set {
	reached, visited := p.Skeleton.Set(), map[[2]int]bool{}
	var queue [][2]int
	for v := range p.Skeleton.Neighbours(x).All() {
		queue = append(queue, [2]int{x, v})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		a, b := queue[0][0], queue[0][1]
		reached.Add(b)
		for c := range p.Skeleton.Neighbours(b).All() {
			isCollider := p.Mark(a, b) == Arrowhead && p.Mark(c, b) == Arrowhead
			edge := [2]int{b, c}
			if c != a && c != x && (isCollider || p.Mark(a, c) != NoEdge) && !visited[edge] {
				visited[edge] = true
				queue = append(queue, edge)
			}
		}
	}
	return reached
}

// FindDiscriminatingPath returns a shortest path d, ..., a, b, c that discriminates b, or nil: d is not adjacent to
// c, and each node between d and b is a collider and a parent of c.
func (p *PAG) FindDiscriminatingPath(a, b, c int) []int {
	if p.Mark(b, a) != Arrowhead || !p.IsParent(a, c) {
		return nil
	}
	visited := p.Skeleton.Set(a, b, c)
	for queue := [][]int{{a, b, c}}; len(queue) > 0; queue = queue[1:] {
		first := queue[0][0]
		for d := range p.Skeleton.Neighbours(first).All() {
			switch {
			case visited.Has(d) || p.Mark(d, first) != Arrowhead:
			case p.Mark(d, c) == NoEdge:
				return append([]int{d}, queue[0]...)
			case p.Mark(first, d) == Arrowhead && p.IsParent(d, c):
				visited.Add(d)
				queue = append(queue, append([]int{d}, queue[0]...))
			}
		}
	}
	return nil
}

// FindUncoveredPath returns a path that starts with the edge from first to second and satisfies isGoal, or nil. Each
// step satisfies isAllowed, and each consecutive triple is unshielded and unambiguous. The search is breadth-first,
// and extends each edge once in each direction.
func (p *PAG) FindUncoveredPath(
	first, second int, isAllowed func(u, v int) bool, isAmbiguous TriplePredicate, isGoal func(path []int) bool,
) []int {
	if !isAllowed(first, second) {
		return nil
	}
	visited := map[[2]int]bool{}
	for queue := [][]int{{first, second}}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		if isGoal(path) {
			return path
		}
		a, b := path[len(path)-2], path[len(path)-1]
		for c := range p.Skeleton.Neighbours(b).All() {
			if p.Mark(a, c) == NoEdge && isAllowed(b, c) && !visited[[2]int{b, c}] && !slices.Contains(path, c) &&
				!isAmbiguous.holds(a, b, c) {
				visited[[2]int{b, c}] = true
				queue = append(queue, append(slices.Clip(path), c))
			}
		}
	}
	return nil
}
