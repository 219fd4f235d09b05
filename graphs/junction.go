package graphs

import (
	"errors"
	"slices"

	"chordal/graphs/base/indices"
)

// ErrNotChordal reports that a junction tree of the cliques does not exist.
var ErrNotChordal = errors.New("the graph is not chordal")

// A JunctionTree lists sets of nodes in an order with the running intersection property: the intersection of
// each set with the union of its predecessors, its separator, is contained in one of them, its parent. Every
// set is in increasing order.
type JunctionTree struct {
	Order      []int // the nodes, in order of first occurrence in Cliques
	Cliques    [][]int
	Separators [][]int
	// Parents is -1 where the separator is empty, so a graph that is not
	// connected gives a forest. A parent comes before its children.
	Parents []int
}

// RIP returns the maximal cliques of a chordal graph in the order in which
// MaximumCardinalitySearch(preferredNodes...) finds them (Blair and Peyton 1993).
func (g *Graph) RIP(preferredNodes ...int) (*JunctionTree, error) {
	order := g.MaximumCardinalitySearch(preferredNodes...)
	if !g.IsPerfect(order) {
		return nil, ErrNotChordal
	}
	t := &JunctionTree{Order: order}
	position, containingCliques := indices.Inverse(order, len(order)), make([][]int, g.n)
	visited, predecessors := g.Set(), g.Set()
	for _, v := range order {
		predecessors.SetIntersection(g.Neighbours(v), visited)
		lastIndex := len(t.Cliques) - 1
		if lastIndex < 0 || predecessors.Len() < len(t.Cliques[lastIndex]) {
			parent := -1
			lastNeighbour := findLastByPosition(predecessors, position)
			if lastNeighbour >= 0 {
				parent = t.findLastSuperset(predecessors, containingCliques[lastNeighbour])
			}
			for w := range predecessors.All() {
				containingCliques[w] = append(containingCliques[w], lastIndex+1)
			}
			t.Cliques = append(t.Cliques, predecessors.Members())
			t.Separators = append(t.Separators, predecessors.Members())
			t.Parents = append(t.Parents, parent)
		}
		lastIndex = len(t.Cliques) - 1
		t.Cliques[lastIndex], containingCliques[v] = append(t.Cliques[lastIndex], v), []int{lastIndex}
		visited.Add(v)
	}
	for _, clique := range t.Cliques {
		slices.Sort(clique)
	}
	return t, nil
}

// findLastSuperset returns the last clique in candidates that contains s. The clique candidates[0] must contain s.
func (t *JunctionTree) findLastSuperset(s Set, candidates []int) int {
	size := s.Len()
	for _, i := range slices.Backward(candidates) {
		memberCount := 0
		for _, v := range t.Cliques[i] {
			if s.Has(v) {
				memberCount++
			}
		}
		if memberCount == size {
			return i
		}
	}
	return candidates[0]
}

// JunctionTree returns a junction tree for any undirected graph. If the graph is not chordal, it triangulates
// with two heuristics and returns the tree with fewer cells. Node v has levels[v] states; nil means two.
func (g *Graph) JunctionTree(levels []int) *JunctionTree {
	bestTree, err := g.RIP()
	if err == nil {
		return bestTree
	}
	for _, minimizeFill := range []bool{false, true} {
		// elimination leaves a chordal graph
		t, _ := g.MinimizeTriangulation(g.eliminateGreedily(levels, minimizeFill)).RIP()
		if bestTree == nil || t.CountCells(levels) < bestTree.CountCells(levels) {
			bestTree = t
		}
		if bestTree.CountCells(levels) > infeasibleCellCount {
			break
		}
	}
	return bestTree
}

// infeasibleCellCount is a table size so far beyond any memory that the slower heuristic is skipped.
const infeasibleCellCount = 1e30

// CountCells returns the total size of the cliques' tables. Node v has levels[v]
// states; nil means two.
func (t *JunctionTree) CountCells(levels []int) (total float64) {
	for _, clique := range t.Cliques {
		cellCount := 1.0
		for _, v := range clique {
			if levels == nil {
				cellCount *= 2
			} else {
				cellCount *= float64(levels[v])
			}
		}
		total += cellCount
	}
	return total
}

// Children returns the indexes of the children of each clique.
func (t *JunctionTree) Children() [][]int {
	children := make([][]int, len(t.Cliques))
	for i, parent := range t.Parents {
		if parent >= 0 {
			children[parent] = append(children[parent], i)
		}
	}
	return children
}

// PrimeComponents returns the tree whose Cliques are the maximal subgraphs that
// no complete set separates. Its separators are complete in g.
func (g *Graph) PrimeComponents() *JunctionTree {
	t, _ := g.MinimizeTriangulation(g.Triangulate(nil)).RIP() // a triangulation is chordal
	return g.MergeIncompleteSeparators(t)
}

// MergeIncompleteSeparators merges each clique of t into its parent unless their separator is complete in g. If t comes
// from a minimal triangulation of g, the result is the tree of prime components (Olesen and Madsen 2002).
func (g *Graph) MergeIncompleteSeparators(t *JunctionTree) *JunctionTree {
	mergedTree, mergedIndexes := &JunctionTree{Order: t.Order}, make([]int, len(t.Cliques))
	for i, clique := range t.Cliques {
		parent := t.Parents[i]
		if parent >= 0 {
			parent = mergedIndexes[parent]
		}
		if g.IsComplete(g.Set(t.Separators[i]...)) {
			mergedIndexes[i] = len(mergedTree.Cliques)
			mergedTree.Cliques = append(mergedTree.Cliques, nil)
			mergedTree.Separators = append(mergedTree.Separators, t.Separators[i])
			mergedTree.Parents = append(mergedTree.Parents, parent)
		} else {
			mergedIndexes[i] = parent
		}
		mergedTree.Cliques[mergedIndexes[i]] = append(mergedTree.Cliques[mergedIndexes[i]], clique...)
	}
	for i, nodes := range mergedTree.Cliques {
		slices.Sort(nodes)
		mergedTree.Cliques[i] = slices.Compact(nodes)
	}
	return mergedTree
}

// IsGraphical reports whether the maximal sets of a generating class on n
// nodes are the cliques of its dependence graph. Nodes in no set are ignored.
func IsGraphical(n int, sets [][]int) bool {
	// Gilmore's condition, without enumerating cliques: for each set and each node v outside it, v and its
	// neighbours in the set must be contained in some set.
	g, containingSets, memberSets := FromSets(n, sets), newSets(n, len(sets)), make([]Set, len(sets))
	for i, set := range sets {
		memberSets[i] = g.Set(set...)
		for _, v := range set {
			containingSets[v].Add(i)
		}
	}
	coveringSets := NewSet(len(sets))
	for i, set := range sets {
		for v := range g.Boundary(memberSets[i]).All() {
			copy(coveringSets, containingSets[v])
			for _, w := range set {
				if g.Has(Undirected, v, w) {
					coveringSets.RetainAll(containingSets[w])
				}
			}
			if coveringSets.IsEmpty() {
				return false
			}
		}
	}
	return true
}

// IsDecomposable reports whether a generating class on n nodes is graphical
// and its dependence graph chordal.
func IsDecomposable(n int, sets [][]int) bool {
	return FromSets(n, sets).IsChordal() && IsGraphical(n, sets)
}
