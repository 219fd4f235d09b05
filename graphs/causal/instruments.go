package causal

import (
	"context"

	"chordal/graphs"
)

// An Instrument is a node that identifies a total effect in a linear model, given a conditioning set. That set
// separates it from the outcome in the effect's BackDoorGraph, and neither has a forbidden node.
type Instrument struct {
	Node            int
	ConditioningSet graphs.Set
	// RelevancePath is a path from Node to the exposure that is open given ConditioningSet.
	RelevancePath graphs.Walk
}

// FindInstrument reports whether node is an instrument for e given some observed ancestors of it and of the outcome.
// It suffices to try the separator nearest to the outcome (van der Zander, Textor and Liśkiewicz 2015).
func (e *Effect) FindInstrument(node int) (instrument Instrument, ok bool) {
	allowed, source := e.findAllowedNodes(), e.Model.Set(node)
	if !allowed.Has(node) {
		return instrument, false
	}
	allowed.Remove(node)
	selected := e.Model.Selected
	if selected.Intersects(e.Forbidden) {
		return instrument, false
	}
	reduced, excluded := separationProblem{e.BackDoorGraph, e.Outcomes, source, selected, allowed}.reduce()
	if reduced.Neighbours(node).Intersects(e.Outcomes) {
		return instrument, false
	}
	separator := findNearestSeparator(reduced, e.Outcomes, source, excluded)
	path := e.BackDoorGraph.FindOpenWalk(source, e.Exposures, separator.Union(selected))
	return Instrument{node, separator, path}, path.Nodes != nil
}

// ListInstruments returns the result of FindInstrument for each node that is one.
func (e *Effect) ListInstruments(ctx context.Context) (instruments []Instrument, err error) {
	for v := 0; v < e.Model.Len() && ctx.Err() == nil; v++ {
		if instrument, ok := e.FindInstrument(v); ok {
			instruments = append(instruments, instrument)
		}
	}
	return instruments, ctx.Err()
}
