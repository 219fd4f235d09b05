package graphs

import "slices"

// A Collider is two edges with arrowheads at Middle. Their other endpoints are Left and Right, with Left <
// Right.
type Collider struct{ Left, Middle, Right int }

// UnshieldedColliders returns the v-structures, in order of their middle node.
func (g *Graph) UnshieldedColliders() []Collider {
	return g.FindColliders(func(isShielded bool) bool { return !isShielded })
}

// FindColliders returns the colliders for which include is true. Its argument isShielded says whether Left and
// Right are adjacent.
func (g *Graph) FindColliders(include func(isShielded bool) bool) (colliders []Collider) {
	for middle := range g.n {
		endpoints := g.Parents(middle).Union(g.Spouses(middle)).Members()
		for i, left := range endpoints {
			for _, right := range endpoints[i+1:] {
				if include(g.IsAdjacent(left, right)) {
					colliders = append(colliders, Collider{left, middle, right})
				}
			}
		}
	}
	return colliders
}

// EssentialGraph returns the essential graph of a DAG: an edge is directed if all Markov equivalent DAGs agree on
// its direction, and undirected otherwise.
func (g *Graph) EssentialGraph() *Graph {
	essentialGraph := g.Skeleton()
	for _, c := range g.UnshieldedColliders() {
		essentialGraph.orientEdge(c.Left, c.Middle)
		essentialGraph.orientEdge(c.Right, c.Middle)
	}
	essentialGraph.OrientCompelledEdges()
	return essentialGraph
}

// ConsistentExtension orients the undirected edges without creating a cycle or a new v-structure, or returns nil if
// that is impossible (Dor and Tarsi 1992).
func (g *Graph) ConsistentExtension() *Graph { return g.findExtension(Set.First) }

// RepresentativeDAG returns a DAG of the essential graph g. The nodes of firstNodes, which must be complete,
// precede the others of their undirected component, in that order.
func (g *Graph) RepresentativeDAG(firstNodes ...int) *Graph {
	dag := g.Orient(g.MaximumCardinalitySearch(firstNodes...))
	dag.mergeRows(Directed, g.rows[Directed])
	dag.mergeRows(reverseDirected, g.rows[reverseDirected])
	return dag
}

// AcyclicExtension orients the undirected edges along a topological order of the directed ones, which may create
// v-structures. It returns nil if there is a directed cycle.
func (g *Graph) AcyclicExtension() *Graph {
	order, err := g.TopologicalOrder()
	if err != nil {
		return nil
	}
	return g.Skeleton().Orient(order)
}

// findExtension repeatedly removes a sink. The order in which selectNode returns candidates determines which of
// the equivalent DAGs results.
func (g *Graph) findExtension(selectNode func(Set) int) *Graph {
	dag, remaining := g.removeSinks(selectNode)
	if !remaining.IsEmpty() {
		return nil
	}
	return dag
}

// PartialExtension orients undirected edges like ConsistentExtension, but searches for sinks in repeated passes over
// the nodes. If there is no consistent extension, the edges among the nodes that never become sinks are unchanged.
func (g *Graph) PartialExtension() *Graph {
	previous := -1
	extension, remaining := g.removeSinks(func(candidates Set) int {
		next := candidates.First()
		for v := range candidates.All() {
			if v > previous {
				next = v
				break
			}
		}
		previous = next
		return next
	})
	for _, e := range g.Edges() {
		if remaining.Has(e.From) && remaining.Has(e.To) {
			extension.Add(e.Kind, e.From, e.To)
		}
	}
	return extension
}

// removeSinks returns the edges of the removed sinks, directed into them, and the nodes that could not be removed.
func (g *Graph) removeSinks(selectNode func(Set) int) (*Graph, Set) {
	dag, remaining := New(g.Len()), g.Nodes()
	isSink := func(v int) bool {
		if g.Children(v).Intersects(remaining) {
			return false
		}
		adjacentNodes := g.AdjacentNodes(v).Intersection(remaining)
		return !slices.ContainsFunc(g.Neighbours(v).Intersection(remaining).Members(), func(u int) bool {
			return adjacentNodes.Difference(g.AdjacentNodes(u)).Len() > 1
		})
	}
	// A node can become a sink only when an adjacent node is removed.
	for candidates := remaining.Clone(); !candidates.IsEmpty(); {
		v := selectNode(candidates)
		candidates.Remove(v)
		if !isSink(v) {
			continue
		}
		remaining.Remove(v)
		for parent := range g.AdjacentNodes(v).Intersection(remaining).All() {
			dag.Add(Directed, parent, v)
			candidates.Add(parent)
		}
	}
	return dag, remaining
}

func (g *Graph) orientEdge(from, to int) {
	g.Remove(Undirected, from, to)
	g.Add(Directed, from, to)
}

// HammingDistance returns the number of node pairs whose edges differ between g and h.
func HammingDistance(g, h *Graph) int {
	differenceGraph := New(g.Len())
	for _, e := range slices.Concat(g.Edges(), h.Edges()) {
		if g.Has(e.Kind, e.From, e.To) != h.Has(e.Kind, e.From, e.To) {
			differenceGraph.Add(Undirected, e.From, e.To)
		}
	}
	return differenceGraph.CountEdges(Undirected)
}
