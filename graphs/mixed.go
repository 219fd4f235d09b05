package graphs

// The operations on mixed graphs follow Sadeghi (2013), "Stable mixed graphs".

// kindFromArrowheads returns the kind of an edge from u to v with the arrowheads headAtU and headAtV.
func kindFromArrowheads(headAtU, headAtV bool) Kind {
	switch {
	case headAtU && headAtV:
		return Bidirected
	case headAtU:
		return reverseDirected
	case headAtV:
		return Directed
	}
	return Undirected
}

// addIfAbsent adds an edge and reports whether that changed the graph.
func (g *Graph) addIfAbsent(kind Kind, u, v int) bool {
	isNew := u != v && !g.Has(kind, u, v)
	g.Add(kind, u, v)
	return isNew
}

// addBypassEdges joins the outer endpoints of each two edges that meet at v, preserving the marks at those endpoints.
// It handles the pairs that collide at v if atColliders is true, and the other pairs otherwise.
func (g *Graph) addBypassEdges(v int, atColliders bool) (hasChanged bool) {
	for firstKind := range rowKindCount {
		for secondKind := range firstKind + 1 {
			if atColliders != (firstKind.reverse().hasHeadAtEnd() && secondKind.reverse().hasHeadAtEnd()) {
				continue
			}
			for u := range g.row(firstKind, v).All() {
				for w := range g.row(secondKind, v).All() {
					hasChanged = g.addIfAbsent(kindFromArrowheads(firstKind.hasHeadAtEnd(), secondKind.hasHeadAtEnd()),
						u, w) || hasChanged
				}
			}
		}
	}
	return hasChanged
}

func (g *Graph) isolateNodes(s Set) {
	for v := range s.All() {
		for kind := range rowKindCount {
			for w := range g.row(kind, v).All() {
				g.Remove(kind, v, w)
			}
		}
	}
}

// RibbonlessGraph returns the graph of the independences that remain after marginalizing over latent and
// conditioning on conditioningSet. The nodes of both sets become isolated.
func (g *Graph) RibbonlessGraph(latent, conditioningSet Set) *Graph {
	h, conditioningAncestors := g.Clone(), g.AncestralSet(conditioningSet)
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for v := range latent.Union(conditioningAncestors).All() {
			hasChanged = latent.Has(v) && h.addBypassEdges(v, false) || hasChanged
			hasChanged = conditioningAncestors.Has(v) && h.addBypassEdges(v, true) || hasChanged
		}
	}
	h.isolateNodes(latent.Union(conditioningSet))
	return h
}

// SummaryGraph is RibbonlessGraph without the arrowheads at the ancestors of conditioningSet.
func (g *Graph) SummaryGraph(latent, conditioningSet Set) *Graph {
	h, conditioningAncestors := New(g.n), g.AncestralSet(conditioningSet)
	for _, e := range g.RibbonlessGraph(latent, conditioningSet).Edges() {
		h.Add(
			kindFromArrowheads(e.Kind == Bidirected && !conditioningAncestors.Has(e.From),
				e.Kind != Undirected && !conditioningAncestors.Has(e.To)), e.From, e.To)
	}
	return h
}

// AncestralGraph converts SummaryGraph to an ancestral graph, in which no arrowhead points to an ancestor.
func (g *Graph) AncestralGraph(latent, conditioningSet Set) *Graph {
	h := g.SummaryGraph(latent, conditioningSet)
	ancestors := make([]Set, g.n)
	for v := range ancestors {
		ancestors[v] = h.AncestralSet(h.Parents(v))
	}
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for v := range g.n {
			for k := range h.Spouses(v).Intersection(ancestors[v]).All() {
				for _, kind := range []Kind{reverseDirected, Bidirected} {
					for w := range h.row(kind, k).All() {
						hasChanged = h.addIfAbsent(kind, v, w) || hasChanged
					}
				}
			}
		}
	}
	for v := range g.n {
		for k := range h.Spouses(v).Intersection(ancestors[v]).All() {
			h.Remove(Bidirected, k, v)
			h.Add(Directed, k, v)
		}
	}
	return h
}

// isSeparable reports whether some superset of requiredNodes m-separates u from v.
func (g *Graph) isSeparable(u, v int, requiredNodes ...int) bool {
	conditioningSet := g.AnteriorSet(g.Set(append(requiredNodes, u, v)...))
	conditioningSet.Remove(u)
	conditioningSet.Remove(v)
	return g.MSeparates(g.Set(u), g.Set(v), conditioningSet)
}

// MaximalGraph returns a copy of g with an edge between each two nodes that no set m-separates. The independences
// are unchanged.
func (g *Graph) MaximalGraph() *Graph {
	h := g.Clone()
	for _, e := range g.Complement().Edges() {
		u, v := e.From, e.To
		if !g.isSeparable(u, v) {
			h.Add(kindFromArrowheads(!g.AnteriorSet(g.Set(v)).Has(u), !g.AnteriorSet(g.Set(u)).Has(v)), u, v)
		}
	}
	return h
}

// IsMarkovEquivalent reports whether two ancestral graphs on the same nodes encode the same independences. It
// suffices that their maximal graphs agree on the adjacencies and on the sets of three nodes (Hu and Evans
// 2020).
func (g *Graph) IsMarkovEquivalent(h *Graph) bool {
	g, h = g.MaximalGraph(), h.MaximalGraph()
	if !g.Skeleton().Equal(h.Skeleton()) {
		return false
	}
	for _, e := range g.Complement().Edges() {
		for thirdNode := range g.AdjacentNodes(e.From).Union(g.AdjacentNodes(e.To)).All() {
			if g.isSeparable(e.From, e.To, thirdNode) != h.isSeparable(e.From, e.To, thirdNode) {
				return false
			}
		}
	}
	return true
}

// HasUndirectedEdgeAtArrowhead reports whether some node has both an undirected edge and an arrowhead, which a chain
// graph allows and an ancestral graph does not.
func (g *Graph) HasUndirectedEdgeAtArrowhead() bool {
	for v := range g.rows[Undirected] {
		if !g.Neighbours(v).IsEmpty() && (!g.Parents(v).IsEmpty() || !g.Spouses(v).IsEmpty()) {
			return true
		}
	}
	return false
}

// IsAcyclicMixed reports whether there is no directed cycle and no node has both an undirected edge and an
// arrowhead.
func (g *Graph) IsAcyclicMixed() bool {
	return !g.HasUndirectedEdgeAtArrowhead() && g.FindDirectedCycle() == nil
}

// IsAncestral reports whether IsAcyclicMixed holds and no spouse of a node is its ancestor.
func (g *Graph) IsAncestral() bool {
	for v := range g.n {
		if g.Spouses(v).Intersects(g.AncestralSet(g.Parents(v))) {
			return false
		}
	}
	return g.IsAcyclicMixed()
}

// FindEquivalentDAG returns a DAG that is Markov equivalent to an ancestral graph, or nil. It preserves the
// v-structures and orients the other edges by repeatedly removing a potential sink (Dor and Tarsi 1992).
func (g *Graph) FindEquivalentDAG() *Graph {
	maximalGraph := g.MaximalGraph()
	pattern := maximalGraph.Skeleton()
	for _, c := range maximalGraph.UnshieldedColliders() {
		pattern.orientEdge(c.Left, c.Middle)
		pattern.orientEdge(c.Right, c.Middle)
	}
	dag := pattern.findExtension(Set.last)
	if dag == nil || !dag.IsMarkovEquivalent(maximalGraph) {
		return nil
	}
	return dag
}
