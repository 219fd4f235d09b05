package math

import (
	"cmp"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/stats/rng"
	"chordal/stats/special"
)

var sampleBuiltins = []eval.Builtin{
	{
		Name: "sample", Params: "x, size, replace = FALSE, prob = NULL", Fn: sampleElements,
		Help:    "Samples elements of x, or of 1:x if it is one number. Without size, it returns a random permutation.",
		Example: "set.seed(1)\nsample(c(\"a\", \"b\"), 5, replace = TRUE, prob = c(0.8, 0.2))",
	},
	{
		Name: "sample.int",
		Params: "n, size = n, replace = FALSE, prob = NULL, " +
			"useHash = (n > 1e+07 && !replace && is.null(prob) && size <= n/2)",
		Unsupported: "useHash",
		Fn:          func(c *eval.Call) value.Value { return sampleNumbers(c, "n") },
		Help:        "Samples from the integers 1 to n.", Example: `sample.int(10, 3)`,
	},
	{
		Name: "jitter", Params: "x, factor = 1, amount = NULL", Fn: addJitter,
		Help: "Adds uniform noise of magnitude up to amount, or else a fifth of the minimum difference between " +
			"values.",
		Example: `jitter(c(1, 1, 2, 2))`,
	},
}

func sampleElements(c *eval.Call) value.Value {
	x := c.Vector("x")
	if x.Len() == 1 && value.IsNumeric(x) && x.Type() != value.LogicalType && !value.Inherits(x, "Date") {
		n := value.AsDoubles(x)[0]
		if n >= 1 && !math.IsInf(n, 0) {
			return sampleNumbers(c, "x")
		}
	}
	positions := samplePositions(c, x.Len())
	if value.IsObject(x) || value.Dim(x) != nil {
		return c.Invoke("[", x, value.ToOneBased(positions))
	}
	return value.Select(x, positions)
}

func sampleNumbers(c *eval.Call, name string) value.Value {
	const maxPopulationSize = 4.5e15
	n := c.Int(name)
	if n < 0 || n > maxPopulationSize {
		panic(c.NewArgumentError(name, "from 0 to 4.5e15"))
	}
	positions := samplePositions(c, n)
	if n > math.MaxInt32 {
		return value.Of(value.Map(positions, func(position int) float64 { return float64(position + 1) }))
	}
	return value.ToOneBased(positions)
}

func samplePositions(c *eval.Call, n int) []int {
	size, replace := n, c.Bool("replace")
	if c.Has("size") {
		size = c.Count("size")
	}
	value.CheckLength(float64(size))
	switch {
	case !replace && size > n:
		panic(value.Errorf("cannot take a sample larger than the population when 'replace = FALSE'"))
	case n == 0 && size > 0:
		panic(value.Errorf("cannot take a sample from an empty population"))
	case !c.HasNonNull("prob"):
		return vectorargs.DrawInterruptible(c, size*eval.SortStepsPerElement, func(g *rng.Generator) []int {
			return g.Sample(n, size, replace)
		})
	}
	weights := vectorargs.ReadProbabilities(c)
	if len(weights) != n {
		panic(value.Errorf("incorrect number of probabilities"))
	}
	return vectorargs.DrawInterruptible(c, size*n, func(g *rng.Generator) []int {
		return value.Must(g.SampleWeighted(weights, size, replace))
	})
}

func addJitter(c *eval.Call) value.Value {
	if c.Arg("x") == value.Null {
		return value.Null
	}
	x := c.Floats("x")
	finiteValues := slices.DeleteFunc(slices.Clone(x), func(v float64) bool { return !special.IsFinite(v) })
	if len(finiteValues) == 0 {
		return value.WithAttrsOf(value.Of(slices.Clone(x)), c.Arg("x"))
	}
	c.DoInterruptible(len(finiteValues)*eval.SortStepsPerElement, func() { slices.Sort(finiteValues) })
	span := cmp.Or(finiteValues[len(finiteValues)-1]-finiteValues[0], math.Abs(finiteValues[0]), 1)
	amount := c.Float("factor") * span / 50
	switch {
	case !c.HasNonNull("amount"):
		amount = c.Float("factor") / 5 * findMinSpacing(finiteValues, span)
	case c.Float("amount") != 0:
		amount = c.Float("amount")
	}
	if !(amount >= 0) {
		panic(value.Errorf("'factor' and 'amount' must be zero or more"))
	}
	g := args.Generator(c.Interp)
	return value.WithAttrsOf(value.Of(value.Map(x, func(v float64) float64 {
		return v + vectorargs.DrawLocationScale(-amount, 2*amount, g.Uniform)
	})), c.Arg("x"))
}

// findMinSpacing returns the minimum difference between distinct values of sorted, after rounding them to 4
// significant digits of span.
func findMinSpacing(sorted []float64, span float64) float64 {
	distinctValues := slices.Compact(value.Map(sorted, func(v float64) float64 {
		return value.Round(v, 3-int(math.Floor(math.Log10(span))))
	}))
	if len(distinctValues) == 1 {
		return span / 10
	}
	minSpacing := math.Inf(1)
	for i, v := range distinctValues[1:] {
		minSpacing = min(minSpacing, v-distinctValues[i])
	}
	return minSpacing
}
