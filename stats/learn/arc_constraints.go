package learn

import (
	"cmp"

	"chordal/graphs"
)

// An Arc is a directed edge.
type Arc struct{ From, To int }

// Reverse returns the arc with the opposite direction.
func (a Arc) Reverse() Arc { return Arc{a.To, a.From} }

// Compare orders arcs by From, and then by To.
func (a Arc) Compare(b Arc) int { return cmp.Or(a.From-b.From, a.To-b.To) }

// ArcConstraints holds the required and forbidden arcs of a structure. The zero value has none.
type ArcConstraints struct{ requiredGraph, forbiddenGraph *graphs.Graph }

// NewArcConstraints returns the constraints on n nodes. An arc that is required in both directions must be present in
// either one, and required takes precedence over forbidden.
func NewArcConstraints(n int, required, forbidden []Arc) ArcConstraints {
	return ArcConstraints{newDirectedGraph(n, required), newDirectedGraph(n, forbidden)}
}

func newDirectedGraph(n int, arcs []Arc) *graphs.Graph {
	g := graphs.New(n)
	for _, a := range arcs {
		g.Add(graphs.Directed, a.From, a.To)
	}
	return g
}

func (l ArcConstraints) listRequiredArcs() (arcs []Arc) {
	if l.requiredGraph != nil {
		for _, e := range l.requiredGraph.Edges() {
			arcs = append(arcs, Arc{e.From, e.To})
		}
	}
	return arcs
}

func (l ArcConstraints) requires(a Arc) bool {
	return l.requiredGraph != nil && l.requiredGraph.Has(graphs.Directed, a.From, a.To)
}

func (l ArcConstraints) allows(a Arc) bool {
	return l.requiredGraph == nil || l.requires(a) ||
		!l.forbiddenGraph.Has(graphs.Directed, a.From, a.To) && !l.requires(a.Reverse())
}

func (l ArcConstraints) requiresPair(u, v int) bool {
	return l.requires(Arc{u, v}) || l.requires(Arc{v, u})
}

func (l ArcConstraints) allowsPair(u, v int) bool { return l.allows(Arc{u, v}) || l.allows(Arc{v, u}) }
