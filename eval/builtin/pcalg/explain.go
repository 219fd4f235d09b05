package pcalg

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/explain"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/learn"
)

// explainByRunning is the Explain hook of a built-in whose Fn writes to c.Explanation.
func explainByRunning(c *eval.Call, e *eval.Explanation) { e.Answer = c.RunFn() }

func explainDSeparation(c *eval.Call, e *eval.Explanation) {
	explain.ReadSeparation(c, e, graphargs.ReadDAG(c, "g"), "a", "b", "S").ExplainDSeparation(c.Context(), e)
}

// withBNLearnExplanation returns method, a result of newBNLearnMethod, with the explanation of bnlearn's function.
func withBNLearnExplanation(method eval.Builtin) eval.Builtin {
	name := strings.TrimSuffix(method.Name, ".bn")
	method.Explain = func(c *eval.Call, e *eval.Explanation) {
		env := value.NewEnv(c.DefiningEnv())
		env.Set(name, c.MustFindBuiltin("bnlearn::"+name))
		*e = *c.Explain(value.NewCall(name, c.Dots()...), env)
	}
	return method
}

func explainCPDAG(c *eval.Call, e *eval.Explanation) {
	e.Answer = c.RunFn()
	g := graphargs.ReadDAG(c, "g")
	explain.EquivalenceClass(e, g, graphargs.RunInterruptible(c, g, g.EssentialGraph))
}

// watchPC records the steps of learner if c is being explained. The result explains them, given the graph that the
// search returned.
func watchPC(c *eval.Call, learner *learn.CausalLearner, labels []string) (explainResult func(*graphs.Graph)) {
	e := c.Explanation()
	if e == nil {
		return func(*graphs.Graph) {}
	}
	var trace explain.PCTrace
	printStep := learner.OnStep
	learner.OnStep = func(step learn.CausalStep) {
		if trace.Record(step); printStep != nil {
			printStep(step)
		}
	}
	return func(g *graphs.Graph) {
		result := convert.NewGraph(labels).WithEdges(g)
		trace.ExplainSkeleton(e, result, learner.Alpha)
		trace.ExplainOrientation(e, result)
	}
}
