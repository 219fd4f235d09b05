package htest

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/hypothesis"
)

var adjustBuiltins = []eval.Builtin{
	{
		Name:   "p.adjust",
		Params: `p, method = c("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none"), n`,
		Fn:     adjustPValues,
		Help:   "Corrects p-values for multiple comparisons.", Example: `p.adjust(c(0.01, 0.02, 0.04), "BH")`,
	},
	{
		Name: "p.adjust.methods", Help: "Names the methods of p.adjust.", Example: `p.adjust.methods`,
		Value: func() value.Value {
			return value.Strs("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none")
		},
	},
}

func adjustPValues(c *eval.Call) value.Value {
	p := c.Floats("p")
	n := len(omitNA(p))
	if slices.ContainsFunc(p, func(x float64) bool { return x < 0 || x > 1+1e-8 }) {
		panic(c.NewArgumentError("p", "probabilities"))
	}
	if c.Has("n") {
		if c.Count("n") < n {
			panic(c.NewArgumentError("n", "at least the number of p-values"))
		}
		n = c.Count("n")
	}
	method := c.Choice("method")
	if method == "fdr" {
		method = "BH"
	}
	steps := n * eval.SortStepsPerElement
	if method == "hommel" {
		steps = n * n
	}
	return value.WithNames(value.Of(c.RunInterruptible(steps, func() []float64 {
		return hypothesis.AdjustPValues(p, method, n)
	})), value.Names(c.Arg("p")))
}
