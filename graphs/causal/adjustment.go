package causal

import (
	"context"

	"chordal/graphs"
)

// An Effect is the effect of Exposures on Outcomes in a model, reduced to a separation problem.
type Effect struct {
	Model               *Model
	Exposures, Outcomes graphs.Set
	// BackDoorGraph is a member of the model's class without the first edges of the paths that carry the effect.
	BackDoorGraph *graphs.Graph
	// Mediators are the nodes on proper possibly causal paths other than the exposures, so they include outcomes.
	Mediators graphs.Set
	// Forbidden are the nodes that no valid set contains.
	Forbidden graphs.Set
	// AmbiguousEdge, if not nil, starts a possibly causal path and is undirected or invisible. No set is then valid.
	AmbiguousEdge *graphs.Edge
	isDirect      bool
}

// NewTotalEffect returns the total effect of exposures on outcomes, which must be disjoint. Its valid sets are those
// of the generalized adjustment criterion (Perković, Textor, Kalisch and Maathuis 2018).
func (m *Model) NewTotalEffect(exposures, outcomes graphs.Set) *Effect {
	g := m.Graph
	forward, backward := []relation{g.Children}, []relation{g.Parents}
	if m.isEquivalenceClass() {
		if m.Type == PDAG {
			g = g.Clone()
			g.OrientCompelledEdges()
		}
		forward, backward = []relation{g.Children, g.Neighbours}, []relation{g.Parents, g.Neighbours}
	}
	e := &Effect{Model: m, Exposures: exposures, Outcomes: outcomes, BackDoorGraph: m.FindRepresentative().Clone()}
	e.Mediators = findClosure(exposures, exposures, forward...).Difference(exposures)
	e.Mediators.RetainAll(findClosure(outcomes, exposures, backward...))
	e.Forbidden = findClosure(e.Mediators, g.Set(), forward...).Union(exposures).Union(outcomes)
	for x := range exposures.All() {
		for v := range e.Mediators.All() {
			switch {
			case g.Has(graphs.Directed, x, v) && m.IsVisible(x, v):
				e.BackDoorGraph.Remove(graphs.Directed, x, v)
			case g.Has(graphs.Directed, x, v):
				e.AmbiguousEdge = &graphs.Edge{From: x, To: v, Kind: graphs.Directed}
			case m.isEquivalenceClass() && g.Has(graphs.Undirected, x, v):
				e.AmbiguousEdge = &graphs.Edge{From: min(x, v), To: max(x, v), Kind: graphs.Undirected}
			}
		}
	}
	return e
}

// NewDirectEffect returns the direct effect of exposures on outcomes in a DAG. Its valid sets are those of the
// single-door criterion (Pearl 2009, theorem 5.3.1).
func (m *Model) NewDirectEffect(exposures, outcomes graphs.Set) *Effect {
	e := &Effect{
		Model: m, Exposures: exposures, Outcomes: outcomes, BackDoorGraph: m.Clone(), Mediators: m.Set(),
		Forbidden: m.DescendantSet(outcomes).Union(exposures), isDirect: true,
	}
	for x := range exposures.All() {
		for y := range outcomes.All() {
			e.BackDoorGraph.Remove(graphs.Directed, x, y)
		}
	}
	return e
}

// IsVisible reports whether the directed edge from u to v is unconfounded in every DAG that m represents (Zhang 2008).
func (m *Model) IsVisible(u, v int) bool {
	if m.Type == DAG || m.Type == PDAG {
		return true
	}
	if m.CircleTails != nil && m.CircleTails.Has(graphs.Directed, u, v) {
		return false
	}
	adjacentNodes := m.AdjacentNodes(v)
	adjacentNodes.Add(v)
	for w := range findClosure(m.Set(u), m.Nodes().Difference(m.Parents(v)), m.Spouses).All() {
		if !m.Parents(w).IsSubset(adjacentNodes) || !m.Spouses(w).IsSubset(adjacentNodes) {
			return true
		}
	}
	return false
}

// A Verdict is the result of checking a set against the adjustment criterion, with a witness for each violation.
type Verdict struct {
	AmbiguousEdge  *graphs.Edge // see Effect
	ForbiddenNodes []int        // the forbidden members of the set
	OpenPath       graphs.Walk  // a shortest open non-causal path from an exposure to an outcome
	SelectionPath  graphs.Walk  // a path from a selected node to an outcome that is open under intervention
}

// IsValid reports whether there is no violation.
func (v Verdict) IsValid() bool {
	return v.AmbiguousEdge == nil && len(v.ForbiddenNodes) == 0 && v.OpenPath.Nodes == nil &&
		v.SelectionPath.Nodes == nil
}

// CheckAdjustment checks whether adjusting for set identifies e.
func (e *Effect) CheckAdjustment(set graphs.Set) Verdict {
	conditioningSet := set.Union(e.Model.Selected).Difference(e.Exposures).Difference(e.Outcomes)
	return Verdict{
		AmbiguousEdge:  e.AmbiguousEdge,
		ForbiddenNodes: set.Intersection(e.Forbidden).Members(),
		OpenPath:       e.BackDoorGraph.FindOpenWalk(e.Exposures, e.Outcomes, conditioningSet),
		SelectionPath:  e.findSelectionPath(),
	}
}

// findSelectionPath returns an open path from a selected node to an outcome given the exposures, in the graph without
// arrowheads at them. If there is one, the effect in the sample can differ from that in the population.
func (e *Effect) findSelectionPath() graphs.Walk {
	if e.Model.Selected.IsEmpty() || e.isDirect && !e.Model.Selected.Intersects(e.Forbidden) {
		return graphs.Walk{}
	}
	intervened := selectEdges(e.Model.FindRepresentative(), func(edge graphs.Edge) bool {
		return !e.Exposures.Has(edge.To) && (edge.Kind == graphs.Directed || !e.Exposures.Has(edge.From))
	})
	return intervened.FindOpenWalk(e.Model.Selected, e.Outcomes, e.Exposures)
}

// FindCanonicalSet returns the observed possible ancestors of the exposures and outcomes that are not forbidden. It is
// valid if any set of observed nodes is.
func (e *Effect) FindCanonicalSet() graphs.Set {
	m := e.Model
	return m.AnteriorSet(e.Exposures.Union(e.Outcomes).Union(m.Selected)).Intersection(e.findAllowedNodes())
}

func (e *Effect) findAllowedNodes() graphs.Set {
	return e.Model.Nodes().Difference(e.Forbidden).Difference(e.Model.Latent).Difference(e.Model.Selected)
}

// ListMinimalSets returns up to limit valid sets of observed nodes that are minimal among those that contain the
// adjusted nodes.
func (e *Effect) ListMinimalSets(ctx context.Context, limit int) ([]graphs.Set, error) {
	return e.listSets(ctx, separationProblem.visitMinimal, e.Model.Adjusted, limit)
}

// ListAllSets returns every valid set of observed nodes, in binary counting order.
func (e *Effect) ListAllSets(ctx context.Context) ([]graphs.Set, error) {
	return e.listSets(ctx, separationProblem.visitAll, e.Model.Set(), MaxResultCount+1)
}

// A traversal is separationProblem.visitMinimal or separationProblem.visitAll.
type traversal func(separationProblem, context.Context, func(graphs.Set) bool)

func (e *Effect) listSets(
	ctx context.Context, traverse traversal, required graphs.Set, limit int,
) ([]graphs.Set, error) {
	if e.AmbiguousEdge != nil || required.Intersects(e.Forbidden) || e.findSelectionPath().Nodes != nil {
		return nil, nil
	}
	selected := e.Model.Selected.Difference(e.Exposures)
	sets := collector[graphs.Set]{limit: limit}
	problem := separationProblem{
		e.BackDoorGraph, e.Exposures, e.Outcomes, required.Union(selected), e.findAllowedNodes(),
	}
	traverse(problem, ctx, func(set graphs.Set) bool {
		set.RemoveAll(selected)
		return sets.add(set)
	})
	return sets.finish(ctx)
}
