package bnlearn

import (
	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/progress"
	"chordal/stats/learn"
)

var randomBuiltins = []eval.Builtin{{
	Name: "random.graph", Fn: generateRandomGraphs,
	Params: `nodes, num = 1, method = c("ordered", "melancon", "ic-dag"), ..., debug = FALSE, prob = min(1, ` +
		`2 / (length(nodes) - 1)), ` +
		`burn.in = 6 * length(nodes)^2, every = 1, max.in.degree = Inf, max.out.degree = Inf, max.degree = Inf`,
	Unsupported: "...",
	Help: "Draws DAGs in which each node is a parent of each later node with probability prob.\n\n" +
		`"melancon" draws instead uniformly from all DAGs, and "ic-dag" from all connected ones, ` +
		`within the limits on degrees. ` +
		"They take burn.in steps of a Markov chain, and then every steps for each graph.",
	Example: `random.graph(LETTERS[1:5])`,
}}

func generateRandomGraphs(c *eval.Call) value.Value {
	u, method := nodesArg(c), c.Choice("method")
	convert.CheckNodeCount(len(u.Domain))
	newSampler, unusedParams := newMarkovChainSampler, []string{"prob"}
	if method == "ordered" {
		newSampler = newOrderedSampler
		unusedParams = []string{"burn.in", "every", "max.in.degree", "max.out.degree", "max.degree"}
	}
	for _, name := range unusedParams {
		if c.Has(name) {
			panic(value.Errorf(`method "%s" does not use '%s'`, method, name))
		}
	}
	sampleArcs, options := newSampler(c, len(u.Domain))
	return generateStructures(c, func() value.Value {
		s := newStructure(u, sampleArcs(), newGenerationRecord(method, options...))
		trace(c, func(t tracer) { t.printGraphSize("graph sampled by method "+method, s.graph) })
		return s.toValue()
	})
}

func newOrderedSampler(c *eval.Call, nodeCount int) (sampleArcs func() []learn.Arc, options []value.Arg) {
	prob, generator := network.FiniteNonNegativeArg(c, "prob"), args.Generator(c.Interp)
	if prob > 1 {
		panic(c.NewArgumentError("prob", "a probability"))
	}
	const numbersPerArc = 8 // in the list of arcs, and in the R value
	value.CheckLength(numbersPerArc * prob * float64(nodeCount) * float64(nodeCount-1) / 2)
	return func() (arcs []learn.Arc) {
		for from := range nodeCount {
			c.CheckInterrupt()
			for to := from + 1; to < nodeCount; to++ {
				if generator.Uniform() < prob {
					arcs = append(arcs, learn.Arc{From: from, To: to})
				}
			}
		}
		return arcs
	}, []value.Arg{value.Named("prob", value.Num(prob))}
}

func newMarkovChainSampler(c *eval.Call, nodeCount int) (sampleArcs func() []learn.Arc, options []value.Arg) {
	generator, walk := args.Generator(c.Interp), graphs.DAGWalk{
		Graph: graphs.New(nodeCount), Connected: c.Choice("method") == "ic-dag",
		MaxParents: unboundedCountArg(c, "max.in.degree"), MaxChildren: unboundedCountArg(c, "max.out.degree"),
		MaxDegree: unboundedCountArg(c, "max.degree"),
	}
	for v := 1; walk.Connected && v < nodeCount; v++ {
		walk.Add(graphs.Directed, v-1, v)
		if min(walk.MaxParents, walk.MaxChildren) < 1 || walk.MaxDegree < min(v, 2) {
			panic(
				value.Errorf(
					"no connected DAG of %d nodes satisfies 'max.in.degree', 'max.out.degree' and 'max.degree'",
					nodeCount))
		}
	}
	advanceChain := func(stepCount int) {
		for step := range stepCount {
			c.CheckInterrupt()
			if step%1000 == 0 {
				progress.Report(c.Context(), "steps taken", step, stepCount)
			}
			walk.Step(generator.Uniform)
		}
	}
	advanceChain(unboundedCountArg(c, "burn.in"))
	return func() []learn.Arc { advanceChain(unboundedCountArg(c, "every")); return listArcs(walk.Graph) },
		value.Map([]string{"burn.in", "max.in.degree", "max.out.degree", "max.degree"}, func(name string) value.Arg {
			return value.Named(name, c.Arg(name))
		})
}
