package explain

import (
	"context"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/graphs"
	"chordal/graphs/causal"
)

// An Effect is a causal effect in a graph with node names.
type Effect struct {
	*causal.Effect
	Graph *convert.Graph
	// IsDirect distinguishes a direct effect from a total effect.
	IsDirect bool
}

func (f Effect) formatSet(set graphs.Set) string { return f.Graph.FormatSet(set.Members()) }

// highlightRoles highlights the exposures, the outcomes, conditioningSet, and the latent and selected nodes.
func (f Effect) highlightRoles(e *eval.Explanation, conditioningSet graphs.Set) {
	highlightSet(e, "exposure", f.Graph, f.Exposures)
	highlightSet(e, "outcome", f.Graph, f.Outcomes)
	highlightSet(e, "given", f.Graph, conditioningSet.Difference(f.Exposures).Difference(f.Outcomes))
	highlightSet(e, "latent", f.Graph, f.Model.Latent.Difference(conditioningSet))
	highlightSet(e, "selected", f.Graph, f.Model.Selected.Difference(conditioningSet))
}

// addSelectedNodes returns the nodes that are conditioned on when set is adjusted for.
func (f Effect) addSelectedNodes(set graphs.Set) graphs.Set {
	return set.Union(f.Model.Selected).Difference(f.Exposures).Difference(f.Outcomes)
}

// ExplainSet adds to e each violation of the adjustment criterion by set or, if there is none, where set blocks
// each biasing path.
func (f Effect) ExplainSet(ctx context.Context, e *eval.Explanation, set graphs.Set) {
	f.highlightRoles(e, set)
	verdict := f.CheckAdjustment(set)
	if verdict.IsValid() {
		f.describeValidSet(ctx, e, set)
	} else {
		f.describeViolations(e, set, verdict)
	}
}

// ExplainSets adds to e a path that is open given only requiredSet, and why the first of sets is valid. If sets is
// empty, it adds why no set is.
func (f Effect) ExplainSets(ctx context.Context, e *eval.Explanation, requiredSet graphs.Set, sets []graphs.Set) {
	if len(sets) == 0 {
		canonicalSet := f.FindCanonicalSet().Union(requiredSet)
		verdict := f.CheckAdjustment(canonicalSet)
		if !verdict.IsValid() {
			e.AddParagraphf("No set is valid.")
		}
		if verdict.IsValid() || verdict.AmbiguousEdge == nil && len(verdict.ForbiddenNodes) == 0 {
			e.AddParagraphf("If any set is valid, so is the canonical set of observed ancestors, %s.",
				f.formatSet(canonicalSet))
		}
		f.ExplainSet(ctx, e, canonicalSet)
		return
	}
	f.highlightRoles(e, sets[0])
	walk := f.CheckAdjustment(requiredSet).OpenPath
	if walk.Nodes != nil {
		SetWitness(e, f.Graph, walk)
		e.AddParagraphf("Given %s, the %s %s is open, so a valid set must block it.",
			f.formatSet(f.addSelectedNodes(requiredSet)), f.classifyPath(walk), f.Graph.FormatWalk(walk))
	}
	f.describeValidSet(ctx, e, sets[0])
	excluded := f.Forbidden.Difference(f.Exposures).Difference(f.Outcomes)
	if !excluded.IsEmpty() {
		e.AddParagraphf("No valid set has a node of %s: each %s.", f.formatSet(excluded), f.describeForbiddenRole())
	}
}

func (f Effect) describeForbiddenRole() string {
	if f.IsDirect {
		return "is a descendant of the outcome"
	}
	return "is on a causal path from exposure to outcome, or descends from a node on one"
}

func (f Effect) classifyPath(walk graphs.Walk) string {
	if hasHeadAtExposure, _ := walk.Arrowheads(0); hasHeadAtExposure {
		return "back-door path"
	}
	if f.IsDirect {
		return "indirect path"
	}
	return "non-causal path"
}

func (f Effect) describeValidSet(ctx context.Context, e *eval.Explanation, set graphs.Set) {
	pathKind := "non-causal"
	if f.IsDirect {
		pathKind = "indirect or non-causal"
	}
	e.AddParagraphf("%s leaves no %s path from %s to %s open, and has no forbidden node.", f.formatSet(set), pathKind,
		f.formatSet(f.Exposures), f.formatSet(f.Outcomes))
	listBlockedPaths(ctx, e, f.Graph.WithEdges(f.BackDoorGraph), f.Exposures, f.Outcomes, f.addSelectedNodes(set))
	latentNodes := set.Intersection(f.Model.Latent)
	if !latentNodes.IsEmpty() {
		e.AddParagraphf("But %s is latent, so it cannot be adjusted for in data.", f.formatSet(latentNodes))
	}
}

func (f Effect) describeViolations(e *eval.Explanation, set graphs.Set, verdict causal.Verdict) {
	g := f.Graph
	edge := verdict.AmbiguousEdge
	if edge != nil {
		cause := "may hide a common cause"
		if edge.Kind == graphs.Undirected {
			cause = "may point either way"
		}
		e.AddParagraphf("The edge %s starts a possibly causal path and %s, so no adjustment identifies the effect.",
			formatEdge(g, *edge), cause)
		e.Witness, e.HighlightedEdges = g.NodeNames([]int{edge.From, edge.To}), []graphs.Edge{*edge}
		return
	}
	for _, v := range verdict.ForbiddenNodes[:min(len(verdict.ForbiddenNodes), maxTableRows)] {
		role := f.describeForbiddenRole()
		switch {
		case f.Exposures.Has(v):
			role = "is an exposure"
		case f.Outcomes.Has(v):
			role = "is an outcome"
		case f.Mediators.Has(v):
			role = "is on a causal path from exposure to outcome, so adjusting for it removes part of the effect"
		case !f.IsDirect:
			role = "descends from a node on a causal path from exposure to outcome"
		}
		e.AddParagraphf("%s is forbidden: it %s.", g.Names[v], role)
	}
	walk := verdict.OpenPath
	if walk.Nodes != nil {
		conditioningSet := f.addSelectedNodes(set)
		SetWitness(e, g, walk)
		e.AddParagraphf("The %s %s is open given %s.", f.classifyPath(walk), g.FormatWalk(walk),
			f.formatSet(conditioningSet))
		DescribeInteriorNodes(e, g.WithEdges(f.BackDoorGraph), walk, conditioningSet)
		latentNodes := g.Set(walk.Nodes...).Intersection(f.Model.Latent)
		if !latentNodes.IsEmpty() {
			e.AddParagraphf("Latent on this path: %s.", f.formatSet(latentNodes))
		}
	} else if len(verdict.ForbiddenNodes) > 0 && !f.IsDirect {
		walk := f.FindCausalPathTo(verdict.ForbiddenNodes[0])
		if len(walk.Nodes) > 1 {
			SetWitness(e, g, walk)
			e.AddParagraphf("The exposure affects it along %s.", g.FormatWalk(walk))
		}
	}
	if walk := verdict.SelectionPath; walk.Nodes != nil {
		if e.Witness == nil {
			SetWitness(e, g, walk)
		}
		e.AddParagraphf("The sample is selected on %s, and the path %s ties that to the outcome even under "+
			"intervention.", g.Names[walk.Nodes[0]], g.FormatWalk(walk))
	}
}
