package causal

import "chordal/graphs"

// FindBlockingNode returns the first node at which conditioningSet blocks p, or -1: a collider that is not in
// ancestors, which must be the ancestral set of conditioningSet, or another node that is in conditioningSet.
func (p Path) FindBlockingNode(conditioningSet, ancestors graphs.Set) (node int, isCollider bool) {
	if conditioningSet.Has(p.Source) {
		return p.Source, false
	}
	for i, step := range p.Steps {
		isCollider = i+1 < len(p.Steps) && step.hasHeadAtEnd() && p.Steps[i+1].hasHeadAtStart()
		if isCollider && !ancestors.Has(step.Node) || !isCollider && conditioningSet.Has(step.Node) {
			return step.Node, isCollider
		}
	}
	return -1, false
}

// FindCausalPathTo returns a shortest directed path from an exposure through a mediator to node, if there is one.
func (e *Effect) FindCausalPathTo(node int) graphs.Walk {
	g := selectEdges(e.Model.Graph, func(edge graphs.Edge) bool {
		return edge.Kind == graphs.Directed && !e.Exposures.Has(edge.To) &&
			(e.Exposures.Has(edge.From) && e.Mediators.Has(edge.To) ||
				!e.Exposures.Has(edge.From) && e.Forbidden.Has(edge.From))
	})
	return g.FindOpenWalk(e.Exposures, g.Set(node), g.Set())
}

// FindExclusionViolation returns a path of BackDoorGraph from node to an outcome that is open given all their
// observed ancestors that are not forbidden. If there is one, no conditioning set makes node an instrument.
func (e *Effect) FindExclusionViolation(node int) graphs.Walk {
	g, selected := e.BackDoorGraph, e.Model.Selected
	source := g.Set(node)
	ancestors := g.AnteriorSet(source.Union(e.Outcomes).Union(selected))
	return g.FindOpenWalk(source, e.Outcomes,
		ancestors.Intersection(e.findAllowedNodes()).Union(selected).Difference(source))
}
