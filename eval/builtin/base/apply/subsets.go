package apply

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"

	"chordal/eval"
	"chordal/eval/builtin/internal/calls"
	"chordal/eval/value"
	"chordal/stats/special"
)

var subsetBuiltins = []eval.Builtin{
	{
		Name: "combn", Package: "utils", Params: "x, m, FUN = NULL, simplify = TRUE, ...", EvaluationOrder: "m x",
		Fn:      enumerateCombinations,
		Help:    "Returns every subset of m elements as a column, or a function's value on each.",
		Example: `combn(c("a", "b", "c"), 2)`,
	},
}

func enumerateCombinations(c *eval.Call) value.Value {
	x, m := c.Vector("x"), c.Count("m")
	if x.Len() == 1 && value.IsNumeric(x) && c.Float("x") > 0 && c.Float("x") == math.Trunc(c.Float("x")) {
		x = value.Sequence(1, c.Count("x"))
	}
	if x.Len() < m {
		panic(value.Errorf("n < m"))
	}
	subsetCount := value.CheckLength(special.Choose(float64(x.Len()), float64(m)))
	if !c.HasNonNull("FUN") && c.Bool("simplify") {
		return buildSubsetMatrix(c, value.WithNames(x, nil), m, subsetCount)
	}
	f := func(subset ...value.Value) value.Value { return subset[0] }
	if c.HasNonNull("FUN") {
		f = calls.NewUnaryCaller(c, c.Func("FUN"), c.Dots()).Call
	}
	results := value.Make[value.Value](subsetCount)
	subsets := combin.NewCombinationGenerator(x.Len(), m)
	positions := make([]int, m)
	for i := 0; subsets.Next(); i++ {
		c.CheckInterrupt()
		value.Checkpoint(i)
		results.V[i] = f(value.Select(x, subsets.Combination(positions)))
	}
	if !c.Bool("simplify") {
		return results
	}
	if !hasEqualLengths(results.V) {
		panic(value.Errorf("the results of 'FUN' differ in length: use simplify = FALSE"))
	}
	dim := newShape(results.V[0]).dim
	if len(dim) == 1 && dim[0] == 1 {
		dim = nil
	}
	return value.WithDim(value.Concat(results.V...), append(dim, subsetCount)...)
}

// buildSubsetMatrix returns the matrix whose subsetCount columns are the subsets of x of size m, in
// lexicographic order.
func buildSubsetMatrix(c *eval.Call, x value.Vector, m, subsetCount int) value.Value {
	positions := value.Make[int](value.CheckLength(float64(m) * float64(subsetCount))).V
	for remaining, subsets := positions,
		combin.NewCombinationGenerator(x.Len(), m); subsets.Next(); remaining = remaining[m:] {
		c.CheckInterrupt()
		subsets.Combination(remaining[:m])
	}
	return value.WithDim(c.RunInterruptible(len(positions), func() value.Vector {
		return value.Select(x, positions)
	}), m, subsetCount)
}
