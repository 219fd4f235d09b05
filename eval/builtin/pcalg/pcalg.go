// Package pcalg provides the package pcalg: causal structure learning by PC, FCI, RFCI and GES, and bounds on causal
// effects.
package pcalg

import (
	"chordal/eval"
	"chordal/eval/value"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "pcalg", Title: "pcalg: causal structure learning", Package: "pcalg",
	Tables: [][]eval.Builtin{
		learnerBuiltins, testBuiltins, classBuiltins, printBuiltins, graphBuiltins, simulationBuiltins, effectBuiltins,
		plotBuiltins, gesBuiltins, gesObjectBuiltins,
		{
			newBNLearnMethod("skeleton", "skeleton(net)"), newBNLearnMethod("shd", "shd(net, net)"),
			withBNLearnExplanation(newBNLearnMethod("dsep", `dsep(net, "a", "b")`)),
			newBNLearnMethod("pdag2dag", `pdag2dag(net, c("a", "b"))`),
		},
	},
}

// The first lines of the examples.
const (
	exampleDAG  = "set.seed(1); g <- randomDAG(5, 0.4)\n"
	exampleData = exampleDAG + "x <- rmvDAG(500, g); s <- list(C = cor(x), n = 500)\n"
	examplePC   = exampleData + "fit <- pc(s, gaussCItest, 0.01, p = 5)\n"
	exampleFCI  = exampleData + "fit <- fci(s, gaussCItest, 0.01, p = 5)\n"
)

// newBNLearnMethod returns the method by which the generic called name passes a network to bnlearn's function of that
// name.
func newBNLearnMethod(name, example string) eval.Builtin {
	return eval.Builtin{
		Name: name + ".bn", Aliases: []string{name + ".bn.fit"}, Params: "...",
		Fn:      func(c *eval.Call) value.Value { return c.Apply(c.FindBuiltin("bnlearn::"+name), c.Dots()...) },
		Help:    "Calls bnlearn's " + name + ", which pcalg's masks.",
		Example: `net <- model2network("[a][b|a]")` + "\npcalg::" + example,
	}
}
