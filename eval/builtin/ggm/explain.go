package ggm

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/explain"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
)

func makeSeparationExplainer(
	graphParam, firstParam, secondParam, conditioningParam string,
) func(*eval.Call, *eval.Explanation) {
	return func(c *eval.Call, e *eval.Explanation) {
		explain.ReadSeparation(c, e, readMixedGraph(c, graphParam), firstParam, secondParam, conditioningParam).
			ExplainDSeparation(c.Context(), e)
	}
}

func explainEssentialGraph(c *eval.Call, e *eval.Explanation) {
	e.Answer = c.RunFn()
	g := graphargs.ReadDAG(c, "dagx")
	explain.EquivalenceClass(e, g, graphargs.RunInterruptible(c, g, g.EssentialGraph))
}

func explainMarkovEquivalence(c *eval.Call, e *eval.Explanation) {
	e.Answer = c.RunFn()
	explain.MarkovEquivalence(c, e, readMixedGraph(c, "amat"), readMixedGraph(c, "bmat"),
		value.AsBools(e.Answer)[0] == value.True)
}
