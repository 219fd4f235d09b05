package selection

import (
	"cmp"
	"slices"

	"chordal/graphs"
)

// An Edge is a pair of variables with U < V, whether or not they are adjacent.
type Edge struct{ U, V int }

// NewEdge returns the pair of two different variables.
func NewEdge(u, v int) Edge { return Edge{min(u, v), max(u, v)} }

func compareEdges(a, b Edge) int {
	if a.U != b.U {
		return a.U - b.U
	}
	return a.V - b.V
}

// A workingGraph is a dependence graph that a search modifies one edge at a time.
//
// With mixed variables it has an extra node, adjacent to the discrete ones. It is then chordal if and only if
// the model is strongly decomposable (Leimer 1989).
type workingGraph struct {
	*graphs.Graph
	variableCount   int
	neighbours      [][]int
	componentLabels []int // for each node, the label of its connected component
}

func newWorkingGraph(g *graphs.Graph, discreteNodes []int) *workingGraph {
	w := &workingGraph{variableCount: g.Len()}
	if len(discreteNodes) == 0 || len(discreteNodes) == g.Len() {
		w.Graph = g.Clone()
	} else {
		w.Graph = graphs.New(g.Len() + 1)
		for _, edge := range g.Edges() {
			w.Add(graphs.Undirected, edge.From, edge.To)
		}
		for _, v := range discreteNodes {
			w.Add(graphs.Undirected, v, g.Len())
		}
	}
	w.neighbours, w.componentLabels = make([][]int, w.Len()), make([]int, w.Len())
	for v := range w.Len() {
		w.neighbours[v], w.componentLabels[v] = w.Neighbours(v).Members(), -1
	}
	for v := range w.Len() {
		if w.componentLabels[v] < 0 {
			w.labelComponent(v, v)
		}
	}
	return w
}

// labelComponent assigns label to v and to every node reachable from v through nodes that do not have it yet.
func (w *workingGraph) labelComponent(v, label int) {
	w.componentLabels[v] = label
	for stack := []int{v}; len(stack) > 0; {
		v, stack = stack[len(stack)-1], stack[:len(stack)-1]
		for _, next := range w.neighbours[v] {
			if w.componentLabels[next] != label {
				w.componentLabels[next], stack = label, append(stack, next)
			}
		}
	}
}

func (w *workingGraph) hasEdge(e Edge) bool { return w.Has(graphs.Undirected, e.U, e.V) }

// toggleEdge adds e, or deletes it if it is present.
func (w *workingGraph) toggleEdge(e Edge) {
	if w.hasEdge(e) {
		w.Remove(graphs.Undirected, e.U, e.V)
	} else {
		w.Add(graphs.Undirected, e.U, e.V)
	}
	w.neighbours[e.U], w.neighbours[e.V] = w.Neighbours(e.U).Members(), w.Neighbours(e.V).Members()
	if w.hasEdge(e) {
		w.labelComponent(e.V, w.componentLabels[e.U])
	} else if !w.Neighbours(e.U).Intersects(w.Neighbours(e.V)) {
		w.labelComponent(e.V, slices.Max(w.componentLabels)+1)
	}
}

// buildDependenceGraph returns a copy of the graph without the extra node.
func (w *workingGraph) buildDependenceGraph() *graphs.Graph {
	if w.Len() == w.variableCount {
		return w.Clone()
	}
	nodes := w.Nodes()
	nodes.Remove(w.variableCount)
	return w.Subgraph(nodes.Members())
}

// findCliqueSeparator reports whether a chordal graph remains chordal when e is toggled. If so, only one clique
// changes: the endpoints of e with conditioningSet, their common neighbours (Frydenberg and Lauritzen 1989).
func (w *workingGraph) findCliqueSeparator(e Edge) (conditioningSet []int, ok bool) {
	if w.componentLabels[e.U] != w.componentLabels[e.V] {
		return nil, true
	}
	if w.hasEdge(e) {
		commonNeighbours := w.Neighbours(e.U).Intersection(w.Neighbours(e.V))
		ok = w.IsComplete(commonNeighbours)
		if ok {
			conditioningSet = commonNeighbours.Members()
		}
	} else {
		for _, v := range w.neighbours[e.U] {
			if w.Neighbours(e.V).Has(v) {
				conditioningSet = append(conditioningSet, v)
			}
		}
		ok = len(conditioningSet) > 0 && !w.hasBypassPath(e, conditioningSet)
	}
	lastIndex := len(conditioningSet) - 1
	if lastIndex >= 0 && conditioningSet[lastIndex] == w.variableCount {
		conditioningSet = conditioningSet[:lastIndex]
	}
	return conditioningSet, ok
}

// hasBypassPath reports whether a path connects the endpoints of e and avoids commonNeighbours. In a chordal
// graph, every node of a shortest such path is adjacent to all of commonNeighbours.
func (w *workingGraph) hasBypassPath(e Edge, commonNeighbours []int) bool {
	unvisited := w.Neighbours(commonNeighbours[0]).Clone()
	for _, v := range commonNeighbours[1:] {
		unvisited.RetainAll(w.Neighbours(v))
	}
	unvisited.Remove(e.U)
	for stack := []int{e.U}; len(stack) > 0 && unvisited.Has(e.V); {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, next := range w.neighbours[v] {
			if unvisited.Has(next) {
				unvisited.Remove(next)
				stack = append(stack, next)
			}
		}
	}
	return !unvisited.Has(e.V)
}

// findMinimalSeparator returns the neighbours of one endpoint of the absent edge e that lie on paths to the other
// endpoint. It uses the endpoint of lower degree and, on a tie, of greater strength. The graph need not be chordal.
func (w *workingGraph) findMinimalSeparator(e Edge, strengths []float64) (conditioningSet []int) {
	target, source := e.U, e.V
	if w.componentLabels[target] != w.componentLabels[source] {
		return nil
	}
	if cmp.Or(len(w.neighbours[source])-len(w.neighbours[target]),
		cmp.Compare(strengths[target], strengths[source])) < 0 {
		target, source = source, target
	}
	visited := w.Set(source)
	for queue := []int{source}; len(queue) > 0 && len(conditioningSet) < len(w.neighbours[target]); queue = queue[1:] {
		for _, next := range w.neighbours[queue[0]] {
			if visited.Has(next) {
				continue
			}
			visited.Add(next)
			if w.Neighbours(target).Has(next) {
				conditioningSet = append(conditioningSet, next)
			} else {
				queue = append(queue, next)
			}
		}
	}
	slices.Sort(conditioningSet)
	return conditioningSet
}

// ListEdges returns, in lexicographic order, the edges of g if isPresent, and otherwise its non-adjacent pairs.
func ListEdges(g *graphs.Graph, isPresent bool) (edges []Edge) {
	for u := range g.Len() {
		for v := u + 1; v < g.Len(); v++ {
			if g.Has(graphs.Undirected, u, v) == isPresent {
				edges = append(edges, Edge{u, v})
			}
		}
	}
	return edges
}

// ListDecomposableEdges returns the edges of g if isPresent, and otherwise its non-adjacent pairs, whose deletion
// or addition gives a chordal graph: a strongly decomposable one, if there are discreteNodes.
func ListDecomposableEdges(g *graphs.Graph, isPresent bool, discreteNodes []int) []Edge {
	w := newWorkingGraph(g, discreteNodes)
	cycle := w.Set(w.FindChordlessCycle()...)
	isChordal, isFourCycle := cycle.IsEmpty(), len(cycle.Members()) == 4
	return slices.DeleteFunc(ListEdges(g, isPresent), func(e Edge) bool {
		if isChordal {
			_, ok := w.findCliqueSeparator(e)
			return !ok
		}
		// The edge must break this cycle, or be a chord that leaves two triangles.
		if !cycle.Has(e.U) || !cycle.Has(e.V) || !isPresent && !isFourCycle {
			return true
		}
		w.toggleEdge(e)
		defer w.toggleEdge(e)
		return !w.IsChordal()
	})
}
