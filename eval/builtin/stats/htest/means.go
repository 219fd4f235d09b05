package htest

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/exact"
	"chordal/stats/hypothesis"
)

var meanBuiltins = []eval.Builtin{
	{
		Name: "t.test", Exported: true, Unsupported: "...", Synonyms: "dat=data", Lazy: true, Fn: runTTest,
		Params: "x, y = NULL, " + alternativeParam +
			", mu = 0, paired = FALSE, var.equal = FALSE, conf.level = 0.95, ..." + formulaParams,
		Help:    "Tests a mean, or the difference of two. The samples may come from a formula, response ~ group.",
		Example: `t.test(c(5, 7, 6, 9), c(3, 4, 6))`,
	},
	{
		Name: "var.test", Unsupported: "...", Synonyms: "dat=data", Lazy: true,
		Params:  "x, y, ratio = 1, " + alternativeParam + ", conf.level = 0.95, ..." + formulaParams,
		Fn:      runVarianceTest,
		Help:    "Tests the ratio of the variances of two normal samples.",
		Example: `var.test(c(5, 7, 6, 9), c(3, 4, 6))`,
	},
	{
		Name: "bartlett.test", Unsupported: "...", Synonyms: "dat=data", Lazy: true,
		Params: "x, g, ..." + formulaParams, Fn: func(c *eval.Call) value.Value {
			groups, name := readGroups(c, readNumbers)
			if slices.ContainsFunc(groups, func(group []float64) bool { return len(group) < 2 }) {
				panic(value.Errorf("there must be at least 2 observations in each group"))
			}
			return newChiSquaredReport("Bartlett's K-squared", hypothesis.BartlettTest(groups),
				"Bartlett test of homogeneity of variances", name).ToValue()
		},
		Help:    "Tests that several normal groups have equal variances.",
		Example: `bartlett.test(breaks ~ tension, warpbreaks)`,
	},
	{
		Name: "shapiro.test", Params: "x", Fn: func(c *eval.Call) value.Value {
			result := value.Must(hypothesis.ShapiroWilkTest(omitNA(c.Floats("x"))))
			return convert.HTest{
				Statistic: convert.NamedNumber("W", result.Statistic), PValue: result.P,
				Method: "Shapiro-Wilk normality test", DataName: c.DeparseArg("x"),
			}.ToValue()
		},
		Help: "Tests that a sample is normal.", Example: `shapiro.test(c(5, 7, 6, 9, 30))`,
	},
}

func runTTest(c *eval.Call) value.Value {
	options, s, mu := readTestOptions(c), readSamples(c, c.Bool("paired")), readNullLocation(c)
	var result hypothesis.Result
	method, nullName, names, means := "One Sample t-test", "mean", []string{"mean of x"}, []float64{exact.Mean(s.x)}
	if s.y == nil {
		result = value.Must(options.TestMean(s.x, mu))
		if c.Bool("paired") {
			method, nullName, names[0] = "Paired t-test", "mean difference", "mean difference"
		}
	} else {
		result = value.Must(options.TestMeanDifference(s.x, s.y, mu, c.Bool("var.equal")))
		method = "Welch Two Sample t-test"
		nullName = "difference in means"
		names = append(names, "mean of y")
		means = append(means, exact.Mean(s.y))
		if c.Bool("var.equal") {
			method = " Two Sample t-test"
		}
	}
	if result.StandardError == 0 {
		c.Warnf("data are constant, so the test is undefined")
	}
	if s.groupLabels != nil {
		nullName += " between group " + s.groupLabels[0] + " and group " + s.groupLabels[1]
		names = []string{"mean in group " + s.groupLabels[0], "mean in group " + s.groupLabels[1]}
	}
	test := newIntervalReport(options, result, method, s.dataName)
	test.Statistic, test.Parameter = convert.NamedNumber("t", result.Statistic), convert.NamedNumber("df", result.DF)
	test.Estimate, test.NullValue = value.WithNames(value.Of(means), names), convert.NamedNumber(nullName, mu)
	test.StandardError = value.Num(result.StandardError)
	return test.ToValue()
}

func runVarianceTest(c *eval.Call) value.Value {
	options, s := readTestOptions(c), readSamples(c, false)
	if !(c.Float("ratio") > 0) {
		panic(c.NewArgumentError("ratio", "a positive number"))
	}
	isInfinite := func(x float64) bool { return math.IsInf(x, 0) }
	s.x, s.y = slices.DeleteFunc(s.x, isInfinite), slices.DeleteFunc(s.y, isInfinite)
	result := value.Must(options.TestVarianceRatio(s.x, s.y, c.Float("ratio")))
	test := newIntervalReport(options, result, "F test to compare two variances", s.dataName)
	test.Statistic = convert.NamedNumber("F", result.Statistic)
	test.Parameter = value.WithNames(value.Ints(len(s.x)-1, len(s.y)-1), []string{"num df", "denom df"})
	test.Estimate = convert.NamedNumber("ratio of variances", result.Estimate)
	test.NullValue = convert.NamedNumber("ratio of variances", c.Float("ratio"))
	return test.ToValue()
}
