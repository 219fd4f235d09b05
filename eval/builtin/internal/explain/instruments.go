package explain

import (
	"context"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs"
)

// ExplainInstruments adds to e the path that makes each instrument relevant, and why each other node is none.
func (f Effect) ExplainInstruments(ctx context.Context, e *eval.Explanation) {
	g, instruments := f.Graph, value.Must(f.ListInstruments(ctx))
	e.AddParagraphf("An instrument has an open path to the exposure %s, and none to the outcome %s but through the "+
		"effect.", g.Names[f.Exposures.First()], g.Names[f.Outcomes.First()])
	addTable(e, []string{"Instrument", "Given", "Path to the exposure"}, len(instruments), maxTableRows,
		func(i int) []string {
			instrument := instruments[i]
			return []string{
				g.Names[instrument.Node], f.formatSet(instrument.ConditioningSet),
				g.FormatWalk(instrument.RelevancePath),
			}
		})
	instrumentNodes, conditioningSet := g.Set(), g.Set()
	for _, instrument := range instruments {
		instrumentNodes.Add(instrument.Node)
	}
	if len(instruments) > 0 {
		conditioningSet = instruments[0].ConditioningSet
		SetWitness(e, g, instruments[0].RelevancePath)
	} else {
		e.AddParagraphf("No node qualifies.")
	}
	rejectedNodes := g.Nodes().Difference(instrumentNodes).Difference(f.Exposures).Difference(f.Outcomes).Members()
	if len(rejectedNodes) > 0 {
		e.AddParagraphf("Rejected, given the observed nodes that block paths to the outcome:")
	}
	addTable(e, []string{"Node", "Reason"}, len(rejectedNodes), maxTableRows, func(i int) []string {
		reason, walk := f.describeRejection(rejectedNodes[i])
		if e.Witness == nil && walk.Nodes != nil {
			SetWitness(e, g, walk)
		}
		return []string{g.Names[rejectedNodes[i]], reason}
	})
	f.highlightRoles(e, conditioningSet)
	highlightSet(e, "instrument", g, instrumentNodes.Difference(conditioningSet))
}

// describeRejection returns why v is no instrument, with its open path to the outcome if that is the reason.
func (f Effect) describeRejection(v int) (reason string, walk graphs.Walk) {
	switch {
	case f.Model.Latent.Has(v):
		return "is latent", walk
	case f.Model.Selected.Has(v):
		return "is a selection node", walk
	case f.Forbidden.Has(v):
		return "is on a causal path or descends from one", walk
	case f.Model.Selected.Intersects(f.Forbidden):
		return "the sample is selected on a forbidden node", walk
	}
	walk = f.FindExclusionViolation(v)
	if walk.Nodes != nil {
		return f.Graph.FormatWalk(walk) + " stays open", walk
	}
	return "no path to the exposure stays open", walk
}
