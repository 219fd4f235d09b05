package bnlearn

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/explain"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/exact"
	"chordal/stats/learn"
)

func (s structure) toNamedGraph() *convert.Graph {
	return convert.NewGraph(s.Names()).WithEdges(s.graph)
}

// explainByRunning is the Explain hook of a built-in whose Fn writes to c.Explanation.
func explainByRunning(c *eval.Call, e *eval.Explanation) { e.Answer = c.RunFn() }

func explainMoralGraph(c *eval.Call, e *eval.Explanation) {
	e.Answer = c.RunFn()
	s := structureArg(c, "x")
	explain.Moralization(e, s.toNamedGraph(), buildMoralGraph(c, s))
}

func explainCPDAG(c *eval.Call, e *eval.Explanation) {
	e.Answer = c.RunFn()
	s := structureArg(c, "x")
	explain.EquivalenceClass(e, s.toNamedGraph(), s.computeEquivalenceClass(c.Bool("wlbl")))
}

func explainDSeparation(c *eval.Call, e *eval.Explanation) {
	e.Answer = c.RunFn()
	s := structureArg(c, "bn")
	readSet := func(name string) graphs.Set { return s.graph.Set(s.FindAll(c.Arg(name))...) }
	separation := explain.Separation{
		Graph: s.toNamedGraph().WithEdges(extendToDAG(s.graph)), A: readSet("x"), B: readSet("y"), Given: readSet("z"),
	}
	explain.SetGraph(e, s.toNamedGraph())
	separation.HighlightSets(e, "from", "to", "given")
	explain.NoteRepresentative(e, s.graph, separation.Graph.Graph)
	separation.ExplainDSeparation(c.Context(), e)
}

// watchScoreSearch records the steps of search if c is being explained. The result explains them, given the arcs
// that the search returned.
func watchScoreSearch(
	c *eval.Call, l learningInput, search *learn.Search, scoreName string,
) (explainResult func([]learn.Arc)) {
	e := c.Explanation()
	if e == nil {
		return func([]learn.Arc) {}
	}
	var steps []learn.Step
	printStep := search.OnStep
	search.OnStep = func(step learn.Step) {
		steps = append(steps, step)
		if printStep != nil {
			printStep(step)
		}
	}
	return func(arcs []learn.Arc) {
		result := newStructure(l.Universe, arcs, value.Null)
		explain.ScoreSearch(c, e, result.toNamedGraph(), *search, steps, scoreName,
			exact.Sum(search.ComputeTerms(result.graph)))
	}
}

// watchPC records the tests of search if c is being explained. The result explains them, given the graph that the
// search returned.
func watchPC(c *eval.Call, l learningInput, search *learn.ConstraintLearner) (explainResult func(*graphs.Graph)) {
	e := c.Explanation()
	if e == nil {
		return func(*graphs.Graph) {}
	}
	var pcTrace explain.PCTrace
	printTest := search.OnTest
	search.OnTest = func(u, v int, conditioningSet []int, test learn.Test) {
		pcTrace.Record(learn.CausalStep{Kind: learn.TestStep, Set: conditioningSet})
		if test.P() > search.Alpha {
			pcTrace.Record(learn.CausalStep{Kind: learn.RemovalStep, U: u, V: v, Set: conditioningSet, P: test.P()})
		}
		if printTest != nil {
			printTest(u, v, conditioningSet, test)
		}
	}
	return func(g *graphs.Graph) {
		result := convert.NewGraph(l.Names()).WithEdges(g)
		pcTrace.ExplainSkeleton(e, result, search.Alpha)
		if !search.Undirected {
			pcTrace.DeriveOrientations(g)
			pcTrace.ExplainOrientation(e, result)
		}
	}
}
