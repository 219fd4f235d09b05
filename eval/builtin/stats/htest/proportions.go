package htest

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/hypothesis"
)

var proportionBuiltins = []eval.Builtin{
	{
		Name: "binom.test", Params: "x, n, p = 0.5, " + alternativeParam + ", conf.level = 0.95", Fn: runBinomialTest,
		Help: "Tests exactly that x successes in n trials had probability p.", Example: `binom.test(7, 20)`,
	},
	{
		Name: "prop.test", Params: "x, n, p = NULL, " + alternativeParam + ", conf.level = 0.95, correct = TRUE",
		Fn:   runProportionTest,
		Help: "Tests that proportions are equal, or have given values.", Example: `prop.test(c(15, 25), c(50, 50))`,
	},
	{
		Name: "prop.trend.test", Params: "x, n, score", Fn: runTrendTest,
		Help:    "Tests proportions for a linear trend in the scores of their groups, by default 1, 2, 3 and so on.",
		Example: `prop.trend.test(c(15, 10, 5), c(30, 30, 30))`,
	},
}

func runBinomialTest(c *eval.Call) value.Value {
	counts, dataName, p := readIntegerCounts(c, "x"), c.DeparseArg("x"), c.Float("p")
	switch {
	case len(counts) == 1 && c.Arg("n").Len() == 1 && readIntegerCounts(c, "n")[0] >= max(1, counts[0]):
		counts, dataName = append(counts, readIntegerCounts(c, "n")[0]-counts[0]), dataName+" and "+c.DeparseArg("n")
	case len(counts) == 1:
		panic(value.Errorf("'n' must be a positive integer >= 'x'"))
	case len(counts) != 2:
		panic(value.Errorf("incorrect length of 'x'"))
	}
	if !(p >= 0 && p <= 1) {
		panic(value.Errorf("'p' must be a single number between 0 and 1"))
	}
	options, n := readTestOptions(c), counts[0]+counts[1]
	result := options.TestBinomial(counts[0], n, p)
	test := newIntervalReport(options, result, "Exact binomial test", dataName)
	test.Statistic = convert.NamedNumber("number of successes", counts[0])
	test.Parameter = convert.NamedNumber("number of trials", n)
	test.Estimate = convert.NamedNumber("probability of success", result.Estimate)
	test.NullValue = convert.NamedNumber("probability of success", p)
	return test.ToValue()
}

// readSuccessesAndTrials reads two vectors, or a table of successes and failures.
func readSuccessesAndTrials(c *eval.Call) (x, n []float64, dataName string) {
	x, dataName = readCounts(c, "x"), c.DeparseArg("x")
	switch dim := value.Dim(c.Arg("x")); {
	case len(dim) == 2 && dim[1] != 2 || len(dim) == 1 && dim[0] != 2 && !c.Has("n"):
		panic(value.Errorf("'x' must have 2 columns: successes and failures"))
	case len(dim) == 2 || len(dim) == 1 && !c.Has("n"):
		k := len(x) / 2
		x, n = x[:k], value.Zip(x[:k], x[k:], k, value.Add.Apply)
	default:
		n, dataName = readCounts(c, "n"), dataName+" out of "+c.DeparseArg("n")
	}
	if len(x) != len(n) || len(x) == 0 {
		panic(value.Errorf("'x' and 'n' must have the same length"))
	}
	for i := range x {
		if n[i] == 0 || x[i] > n[i] {
			panic(value.Errorf("elements of 'n' must be positive, and no less than those of 'x'"))
		}
	}
	return x, n, dataName
}

func runProportionTest(c *eval.Call) value.Value {
	x, n, dataName := readSuccessesAndTrials(c)
	options, k, nullProportions := readTestOptions(c), len(x), c.Floats("p")
	if !c.HasNonNull("p") {
		nullProportions = nil
		if k == 1 {
			nullProportions = []float64{0.5}
		}
	} else if len(nullProportions) != k || slices.ContainsFunc(nullProportions, func(p float64) bool {
		return !(p > 0 && p < 1)
	}) {
		panic(value.Errorf("'p' must have one number between 0 and 1 for each element of 'x'"))
	}
	hasInterval := k == 1 || k == 2 && nullProportions == nil
	if !hasInterval {
		options.Alternative = hypothesis.TwoSided
	}
	result, correction, minExpected := options.TestProportions(x, n, nullProportions, c.Bool("correct"))
	if minExpected < 5 {
		c.Warnf("Chi-squared approximation may be incorrect")
	}
	names := convert.GenerateNames("prop ", k)
	method := fmt.Sprint(k, "-sample test for equality of proportions")
	if k == 1 {
		method, names[0] = "1-sample proportions test", "p"
	} else if nullProportions != nil {
		method = fmt.Sprint(k, "-sample test for given proportions")
	}
	switch {
	case k == 1 && !c.HasNonNull("p"):
		dataName += ", null probability 0.5"
	case k == 1:
		dataName += ", null probability " + c.DeparseArg("p")
	case nullProportions != nil:
		dataName += ", null probabilities " + c.DeparseArg("p")
	}
	test := newIntervalReport(options, result, appendCorrectionStatus(method, correction > 0), dataName)
	test.Statistic = convert.NamedNumber("X-squared", result.Statistic)
	test.Parameter = convert.NamedNumber("df", result.DF)
	test.Estimate = value.WithNames(value.Of(value.Zip(x, n, k, value.Divide.Apply)), names)
	if nullProportions != nil {
		test.NullValue = value.WithNames(value.Of(slices.Clone(nullProportions)), names)
	}
	if !hasInterval {
		test.Interval = value.Null
	}
	return test.ToValue()
}

func runTrendTest(c *eval.Call) value.Value {
	x, n, dataName := readSuccessesAndTrials(c)
	scores := value.AsDoubles(value.Sequence(1, len(x)))
	if c.Has("score") {
		scores = c.Floats("score")
	}
	if len(scores) != len(x) || !(slices.Min(scores) < slices.Max(scores)) {
		panic(value.Errorf("'score' must have a number for each element of 'x', and two that differ"))
	}
	dataName += " ,\n using scores: " + strings.Join(value.AsStrings(value.Of(scores)), " ")
	return newChiSquaredReport("X-squared", hypothesis.TrendTest(x, n, scores),
		"Chi-squared Test for Trend in Proportions", dataName).ToValue()
}
