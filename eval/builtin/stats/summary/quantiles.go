package summary

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/stats/describe"
	"chordal/stats/quantile"
)

var quantileBuiltins = []eval.Builtin{
	{
		Name: "median", Params: "x, na.rm = FALSE, ...",
		Unsupported: "...", ExportsDefault: true, Generic: eval.Internal, Fn: computeMedian,
		Help:    "The middle value, or the mean of the middle two.",
		Example: `median(c(1, 2, 9, 10))`,
	},
	{
		Name: "quantile",
		Params: "x, probs = seq(0, 1, 0.25), na.rm = FALSE, names = TRUE, type = 7L, digits = 7, " +
			"fuzz = if (type == 7L) 0 else 4 * .Machine$double.eps, ...",
		Unsupported: "fuzz ...", Generic: eval.Internal, Fn: computeQuantiles,
		Help:    "Sample quantiles, by any of the nine definitions of Hyndman and Fan (1996).",
		Example: `quantile(1:10, c(0.1, 0.5, 0.9))`,
	},
	{
		Name: "IQR", Params: "x, na.rm = FALSE, type = 7",
		Fn: func(c *eval.Call) value.Value {
			quartiles := computeQuantilesAt(c, c.Floats("x"), []float64{0.25, 0.75})
			return value.Num(quartiles[1] - quartiles[0])
		},
		Help:    "The distance between the quartiles.",
		Example: `IQR(1:10)`,
	},
	{
		Name: "mad", Params: "x, center, constant = 1.4826, na.rm = FALSE, low = FALSE, high = FALSE",
		Fn:      computeMedianDeviation,
		Help:    "The median absolute deviation from the median, scaled to estimate a normal standard deviation.",
		Example: `mad(c(1, 2, 4, 100))`,
	},
	{
		Name: "fivenum", Params: "x, na.rm = TRUE", Fn: computeFiveNumbers,
		Help:    "Tukey's five numbers: the minimum, the hinges, the median and the maximum.",
		Example: `fivenum(1:10)`,
	},
	{
		Name: "weighted.mean", Params: "x, w, ..., na.rm = FALSE",
		Unsupported: "...", Generic: eval.Internal, Fn: computeWeightedMean,
		Help:    "The mean of x with weights w.",
		Example: `weighted.mean(c(1, 2), c(3, 1))`,
	},
}

// removeMissing returns a copy of numbers without the NAs. isComplete is false if there were any and na.rm is
// FALSE.
func removeMissing(c *eval.Call, numbers []float64) (observed []float64, isComplete bool) {
	observed = slices.DeleteFunc(slices.Clone(numbers), math.IsNaN)
	return observed, c.Bool("na.rm") || len(observed) == len(numbers)
}

// computeSortOrder is an interruptible value.Order. NA sorts last.
func computeSortOrder(c *eval.Call, numbers []float64) []int {
	return c.RunInterruptible(len(numbers)*eval.SortStepsPerElement, func() []int {
		return value.Order(value.SortKey{Values: value.Of(numbers)})
	})
}

func computeMedian(c *eval.Call) value.Value {
	x := c.Vector("x")
	switch {
	case x == value.Null:
		return x
	case x.Type() == value.CharacterType && x.Len()%2 == 1 && vectorargs.RemoveNA(x).Len() == x.Len():
		return x.At(value.Order(value.SortKey{Values: x})[x.Len()/2])
	case !value.IsNumeric(x):
		panic(value.Errorf("need numeric data"))
	}
	numbers, isComplete := removeMissing(c, value.AsDoubles(x))
	if !isComplete || len(numbers) == 0 {
		return x.Take([]int{-1})
	}
	median := value.Num(quantile.Median(numbers))
	if len(numbers)%2 == 1 {
		return copyTemporalClass(value.Coerce(median, x.Type()), x)
	}
	return copyTemporalClass(median, x)
}

// copyTemporalClass returns summary with the class and units of x, if x is a date or time.
func copyTemporalClass(summary, x value.Value) value.Value {
	if value.IsTemporal(x) {
		return value.WithShapeOf(value.WithAttrsOf(summary, x), summary)
	}
	return summary
}

func computeQuantilesAt(c *eval.Call, numbers, probabilities []float64) []float64 {
	numbers, isComplete := removeMissing(c, numbers)
	if !isComplete {
		panic(value.Errorf("missing values and NaN's not allowed if 'na.rm' is FALSE"))
	}
	definition := c.Int("type")
	quantiles := c.RunInterruptible(len(numbers)*eval.SortStepsPerElement, func() []float64 {
		return value.Must(quantile.Sample(numbers, probabilities, definition))
	})
	return value.Map(quantiles, func(q float64) float64 {
		if len(numbers) == 0 {
			return value.NA()
		}
		return q
	})
}

func computeQuantiles(c *eval.Call) value.Value {
	x, probabilities := c.Arg("x"), c.Floats("probs")
	var result value.Value
	switch definition := c.Int("type"); {
	case !value.IsFactor(x):
		result = value.Of(computeQuantilesAt(c, c.Floats("x"), probabilities))
	case !value.Inherits(x, "ordered"):
		panic(value.Errorf("(unordered) factors are not allowed"))
	case definition != 1 && definition != 3:
		panic(value.Errorf("'type' must be 1 or 3 for ordered factors"))
	default:
		codes := value.AsInt32s(value.Of(computeQuantilesAt(c, value.AsDoubles(x), probabilities)))
		result = value.WithClass(value.NewFactor(codes, value.Levels(x)), "ordered", "factor")
	}
	if c.Bool("names") && len(probabilities) > 0 {
		result = value.WithNames(result, formatPercentLabels(probabilities, c.Count("digits")))
	}
	return copyTemporalClass(result, x)
}

// formatPercentLabels formats probabilities as percentages. As in R, 100 or more have a common number of
// decimals.
func formatPercentLabels(probabilities []float64, digits int) []string {
	const minCommonFormatLength, scientificPenalty = 100, 100
	percents := value.Map(probabilities, func(p float64) float64 { return 100 * p })
	digits = min(max(digits, 2), 22)
	commonNotation := value.ChooseNotation(percents, digits, scientificPenalty)
	return value.Map(percents, func(percent float64) string {
		switch {
		case math.IsNaN(percent):
			return ""
		case len(percents) >= minCommonFormatLength:
			return commonNotation.Format(percent) + "%"
		}
		return value.FormatNumber(percent, digits, scientificPenalty) + "%"
	})
}

func computeMedianDeviation(c *eval.Call) value.Value {
	numbers, isComplete := removeMissing(c, c.Floats("x"))
	low, high, n := c.Bool("low"), c.Bool("high"), len(numbers)
	if !isComplete || n == 0 {
		return value.Num(value.NA())
	}
	centre := quantile.Median(numbers)
	if c.Has("center") {
		centre = c.Float("center")
	}
	deviations := value.Map(numbers, func(x float64) float64 { return math.Abs(x - centre) })
	switch {
	case slices.ContainsFunc(deviations, math.IsNaN):
		return value.Num(value.NA())
	case low && high:
		panic(value.Errorf("'low' and 'high' cannot be both TRUE"))
	case low:
		return value.Num(c.Float("constant") * quantile.Select(deviations, (n-1)/2))
	case high:
		return value.Num(c.Float("constant") * quantile.Select(deviations, n/2))
	}
	return value.Num(c.Float("constant") * quantile.Median(deviations))
}

func computeFiveNumbers(c *eval.Call) value.Value {
	x := value.WithNames(value.Of(c.Floats("x")), value.Names(c.Arg("x")))
	numbers, isComplete := removeMissing(c, x.V)
	n := len(numbers)
	if !isComplete || n == 0 {
		return value.Scalar(value.NABool).Recycle(5)
	}
	order, depths := computeSortOrder(c, x.V), quantile.FiveNumberDepths(n)
	selectAtDepths := func(round func(float64) float64) value.Value {
		return value.Select(x, value.Map(depths, func(depth float64) int { return order[int(round(depth))-1] }))
	}
	return value.ApplyBinary(value.Divide,
		value.ApplyBinary(value.Add, selectAtDepths(math.Floor), selectAtDepths(math.Ceil), c), value.Num(2), c)
}

func computeWeightedMean(c *eval.Call) value.Value {
	if !c.Has("w") {
		return c.InvokeWith("mean", value.Named("x", c.Arg("x")), value.Named("na.rm", c.Arg("na.rm")))
	}
	numbers, weights, skipNA := c.Floats("x"), c.Floats("w"), c.Bool("na.rm")
	if len(numbers) != len(weights) {
		panic(value.Errorf("'x' and 'w' must have the same length"))
	}
	return value.Num(describe.WeightedMean(numbers, weights, skipNA))
}
