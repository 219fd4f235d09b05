package math

import (
	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/special"
)

var specialBuiltins = []eval.Builtin{
	newElementwiseBuiltin("gamma", "c(0.5, 5)", "The gamma function.", special.Gamma, nil),
	newElementwiseBuiltin("lgamma", "1000", "The logarithm of the gamma function's absolute value.", special.LogGamma,
		nil),
	newElementwiseBuiltin("digamma", "1", "The derivative of lgamma.", special.Digamma, nil),
	newElementwiseBuiltin("trigamma", "1", "The second derivative of lgamma.", func(x float64) float64 {
		return special.Polygamma(x, 1)
	}, nil),
	newElementwiseBuiltin("factorial", "0:5", "The product 1 * 2 * ... * x.", func(x float64) float64 {
		return special.Gamma(x + 1)
	}, nil),
	newElementwiseBuiltin("lfactorial", "1000", "The logarithm of the factorial.", func(x float64) float64 {
		return special.LogGamma(x + 1)
	}, nil),
	{
		Name: "psigamma", Params: "x, deriv = 0L", Fn: newBinaryFunction("x", "deriv", special.Polygamma),
		Help:    "A derivative of digamma.",
		Example: `psigamma(2, 2)`,
	},
	{
		Name: "beta", Params: "a, b", Fn: newBinaryFunction("a", "b", special.Beta), Help: "The beta function.",
		Example: `beta(2, 3)`,
	},
	{
		Name: "lbeta", Params: "a, b", Fn: newBinaryFunction("a", "b", special.LogBeta),
		Help: "The logarithm of the beta function.", Example: `lbeta(200, 300)`,
	},
	{
		Name: "choose", Params: "n, k", Fn: newBinaryFunction("n", "k", special.Choose),
		Help:    "The binomial coefficient: the number of subsets of size k of n elements.",
		Example: `2^choose(6, 2) # the undirected graphs on 6 nodes`,
	},
	{
		Name: "lchoose", Params: "n, k", Fn: newBinaryFunction("n", "k", special.LogChoose),
		Help: "The logarithm of choose.", Example: `lchoose(1000, 500)`,
	},
}

func newBinaryFunction(firstParam, secondParam string, f func(a, b float64) float64) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value { return zipNumbers(c, c.Arg(firstParam), c.Arg(secondParam), f) }
}
