package htest

import (
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/hypothesis"
)

var distributionBuiltins = []eval.Builtin{{
	Name: "ks.test", Unsupported: "simulate.p.value B", Lazy: true,
	Params: "x, y, ..., " + alternativeParam + ", exact = NULL, simulate.p.value = FALSE, B = 2000" + formulaParams,
	Fn:     runKolmogorovSmirnovTest,
	Help: "Tests that a sample has the distribution function y, whose parameters follow it, or that two samples " +
		"have the same distribution.",
	Example: `ks.test(c(0.4, 1.1, 2.5, 3.2, 7), "pchisq", df = 2)`,
}}

// The thresholds from which R uses the asymptotic distribution: the size of one sample, and the product of
// the sizes of two.
const minAsymptoticSize, minAsymptoticProduct = 100, 10_000

func runKolmogorovSmirnovTest(c *eval.Call) value.Value {
	options := hypothesis.TestOptions{Alternative: hypothesis.Alternative(c.Choice("alternative"))}
	var result hypothesis.Result
	var isExact bool
	testType, referenceName, dataName := "one-sample", "the null hypothesis", c.DeparseArg("x")
	if c.Has("y") && !formula.Is(c.Arg("x")) &&
		(c.Arg("y").Type() == value.CharacterType || value.IsFunction(c.Arg("y"))) {
		result, isExact = testOneSample(c, options)
	} else {
		s := readSamples(c, false)
		result, isExact = testTwoSamples(c, options, s)
		testType, referenceName, dataName = "two-sample", "that of y", s.dataName
	}
	statisticName, alternative, method := "D", "two-sided", "Asymptotic "
	switch options.Alternative {
	case hypothesis.Greater:
		statisticName, alternative = "D^+", "the CDF of x lies above "+referenceName
	case hypothesis.Less:
		statisticName, alternative = "D^-", "the CDF of x lies below "+referenceName
	}
	if isExact {
		method = "Exact "
	}
	return value.WithClass(convert.HTest{
		Statistic: convert.NamedNumber(statisticName, result.Statistic), PValue: result.P, Alternative: alternative,
		Method: method + testType + " Kolmogorov-Smirnov test", DataName: dataName,
		ExtraFields: []value.Arg{value.Named("exact", value.Lgl(isExact))},
	}.ToValue(), "ks.test", "htest")
}

func testOneSample(c *eval.Call, options hypothesis.TestOptions) (result hypothesis.Result, isExact bool) {
	x := omitNA(readNumbers(value.Named("x", c.Arg("x"))))
	if len(x) == 0 {
		panic(value.Errorf("not enough 'x' data"))
	}
	probabilities := readNumbers(
		value.Named("y(x)", c.Apply(c.Func("y"), append(value.PositionalArgs(value.Of(x)), c.Dots()...)...)))
	if len(probabilities) != len(x) || slices.ContainsFunc(probabilities, func(p float64) bool {
		return !(p >= 0 && p <= 1)
	}) {
		panic(value.Errorf("'y' must be a distribution function, which returns a probability for each value of 'x'"))
	}
	isTied := hasTies(c, x)
	if isTied {
		c.Warnf("ties should not be present for the one-sample Kolmogorov-Smirnov test")
	}
	isExact = checkExactSize(hypothesis.RankMethod{Exact: c.BoolOr("exact", len(x) < minAsymptoticSize && !isTied)},
		len(x)).Exact
	return runRankComputation(c, len(x), func() hypothesis.Result {
		return options.TestKolmogorov(probabilities, isExact)
	}), isExact
}

func testTwoSamples(c *eval.Call, options hypothesis.TestOptions, s samples) (result hypothesis.Result, isExact bool) {
	switch {
	case s.y == nil:
		panic(value.Errorf("'y' must be a second sample, or a distribution function or its name"))
	case len(s.x) == 0 || len(s.y) == 0:
		panic(value.Errorf("not enough 'x' or 'y' data"))
	case len(c.Dots()) > 0:
		panic(value.Errorf("further arguments are for a distribution function, but 'y' is a sample"))
	}
	isSmall := len(s.x)*len(s.y) < minAsymptoticProduct
	isExact = c.BoolOr("exact", isSmall)
	if !isSmall {
		checkExactSize(hypothesis.RankMethod{Exact: isExact}, max(len(s.x), len(s.y)))
	}
	s.x, s.y = value.SortNumbers(s.x), value.SortNumbers(s.y) // faster than the sort in TestSmirnov
	if !isExact && hasTies(c, slices.Concat(s.x, s.y)) {
		c.Warnf("p-value will be approximate in the presence of ties")
	}
	return runRankComputation(c, len(s.x)+len(s.y), func() hypothesis.Result {
		return options.TestSmirnov(s.x, s.y, isExact)
	}), isExact
}
