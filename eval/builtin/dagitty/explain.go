package dagitty

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/builtin/internal/explain"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/causal"
)

func explainSeparation(c *eval.Call, e *eval.Explanation) {
	e.Answer = c.RunFn()
	g := causalgraph.Read(c, "x")
	member := g.Model().FindRepresentative()
	s := explain.Separation{
		Graph: g.ToNamedGraph().WithEdges(member), A: g.ReadSet(c, "X"), B: g.ReadSet(c, "Y"), Given: g.ReadSet(c, "Z"),
	}
	e.Graph = g.ToValue()
	s.HighlightSets(e, "from", "to", "given")
	explain.NoteRepresentative(e, g.Model().Graph, member)
	connected := causal.FindConnected(member, s.A, s.Given)
	if s.B.IsEmpty() {
		s.ExplainConnectedSet(e, connected)
		return
	}
	targets := connected.Intersection(s.B)
	if !targets.IsEmpty() && targets.IsSubset(s.Given) {
		s.Given.Remove(targets.First()) // dagitty does not condition on the node at which a path ends
	}
	s.ExplainDSeparation(c.Context(), e)
}

// explainMoralization also serves the graphs of other packages, which dagitty's moralize passes on.
func explainMoralization(c *eval.Call, e *eval.Explanation) {
	e.Answer = c.RunFn()
	if !value.Inherits(e.Answer, causalgraph.Class) {
		g := graphargs.ReadGraph(c, "x")
		explain.Moralization(e, g, g.Moralize())
		return
	}
	g := causalgraph.Read(c, "x")
	explain.Moralization(e, g.ToNamedGraph(), causal.Augment(g.Model().Graph, g.Model().Nodes()))
	e.Graph = e.Answer
}

func explainEquivalenceClass(c *eval.Call, e *eval.Explanation) {
	e.Answer = c.RunFn()
	g := causalgraph.Read(c, "x")
	explain.EquivalenceClass(e, g.ToNamedGraph(), findClass(g))
	e.Graph = e.Answer
}

// readExplainedEffect stores the result of c and its graph in e, and returns the effect that c asks about.
func readExplainedEffect(c *eval.Call, e *eval.Explanation, isDirect bool) (*causalgraph.Graph, explain.Effect) {
	e.Answer = c.RunFn()
	g, effect := causalgraph.ReadEffect(c, isDirect)
	e.Graph = g.ToValue()
	if effect.AmbiguousEdge == nil {
		explain.NoteRepresentative(e, g.Model().Graph, g.Model().FindRepresentative())
	}
	return g, explain.Effect{Effect: effect, Graph: g.ToNamedGraph(), IsDirect: isDirect}
}

func explainAdjustmentSet(c *eval.Call, e *eval.Explanation) {
	g, effect := readExplainedEffect(c, e, false)
	effect.ExplainSet(c.Context(), e, g.ReadSet(c, "Z"))
}

func explainAdjustmentSets(c *eval.Call, e *eval.Explanation) {
	g, effect := readExplainedEffect(c, e, c.Choice("effect") == "direct")
	m := g.Model()
	sets := value.AsList(e.Answer)
	firstSets := value.Map(sets[:min(len(sets), 1)], func(set value.Value) graphs.Set {
		return m.Set(convert.NewNodeIndex(g.Names()).FindAll(value.Labels(set))...)
	})
	effect.ExplainSets(c.Context(), e, graphargs.Choose(c.Choice("type") == "minimal", m.Adjusted, m.Set()), firstSets)
}

func explainInstruments(c *eval.Call, e *eval.Explanation) {
	_, effect := readExplainedEffect(c, e, false)
	effect.ExplainInstruments(c.Context(), e)
}
