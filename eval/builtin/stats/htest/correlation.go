package htest

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/describe"
	"chordal/stats/hypothesis"
	"chordal/stats/linalg"
)

var correlationBuiltins = []eval.Builtin{{
	Name: "cor.test", Unsupported: "...", Synonyms: "dat=data", Lazy: true, Fn: runCorrelationTest,
	Params: "x, y, " + alternativeParam +
		`, method = c("pearson", "kendall", "spearman"), exact = NULL, conf.level = 0.95, continuity = FALSE, ...` +
		formulaParams,
	Help:    "Tests that two variables are uncorrelated. They may come from a formula, ~ u + v.",
	Example: `cor.test(c(1, 2, 4, 7, 8), c(2, 1, 5, 6, 9))`,
}}

func runCorrelationTest(c *eval.Call) value.Value {
	var variables []value.Arg
	frame := readModelFrame(c, "y")
	if frame == nil {
		variables = []value.Arg{value.Named(c.DeparseArg("x"), c.Arg("x")), value.Named(c.DeparseArg("y"), c.Arg("y"))}
	} else if len(frame.Columns) == 2 && frame.Response() == value.Null {
		variables = frame.Columns
	} else {
		panic(value.Errorf("the formula must be ~ u + v"))
	}
	x, y := selectCompletePairs(readNumbers(variables[0]), readNumbers(variables[1]))
	options, method, n := readTestOptions(c), c.Choice("method"), float64(len(x))
	if n < 2 || n < 3 && method == "pearson" {
		panic(value.Errorf("not enough finite observations"))
	}
	estimate := runRankComputation(c, len(x), func() float64 {
		return describe.Measure{Method: method, IsCorrelation: true}.ComputeCrossMatrix(linalg.Column(x),
			linalg.Column(y)).Data[0]
	})
	if slices.Min(x) == slices.Max(x) || slices.Min(y) == slices.Max(y) {
		c.Warnf("the standard deviation is zero")
		estimate = value.NA()
	}
	readRankMethod := func(isExactByDefault bool) hypothesis.RankMethod {
		rankOptions := hypothesis.RankMethod{
			Exact: c.BoolOr("exact", isExactByDefault), UsesContinuityCorrection: c.Bool("continuity"),
		}
		if rankOptions.Exact && !math.IsNaN(estimate) && (hasTies(c, x) || hasTies(c, y)) {
			c.Warnf("Cannot compute exact p-value with ties")
			rankOptions.Exact = false
		}
		return rankOptions
	}
	result := hypothesis.Result{Statistic: estimate, P: estimate}
	test := convert.HTest{
		Parameter: value.Null, Alternative: string(options.Alternative),
		DataName: variables[0].Name + " and " + variables[1].Name,
	}
	statisticName, estimateName, nullName := "t", "cor", "correlation"
	switch method {
	case "pearson":
		result, test.Method = options.TestPearson(estimate, n), "Pearson's product-moment correlation"
		if value.IsNA(estimate) {
			result.Lower, result.Upper = estimate, estimate
		}
		test.Parameter = value.WithNames(value.Int(len(x)-2), []string{"df"})
		if n > 3 {
			test.ExtraFields = []value.Arg{value.Named("conf.int",
				convert.NewConfidenceInterval(result.Lower, result.Upper, options.ConfidenceLevel))}
		}
	case "spearman":
		result, test.Method, statisticName, estimateName, nullName = options.TestSpearman(estimate, n,
			readRankMethod(true)), "Spearman's rank correlation rho", "S", "rho", "rho"
	default:
		test.Method, statisticName, estimateName, nullName = "Kendall's rank correlation tau", "T", "tau", "tau"
		if math.IsNaN(estimate) {
			break
		}
		rankOptions := checkExactSize(readRankMethod(n < minNormalApproximationSize), len(x))
		result = runRankComputation(c, len(x), func() hypothesis.Result {
			return options.TestKendall(x, y, rankOptions)
		})
		if !rankOptions.Exact {
			statisticName = "z"
		}
	}
	test.Statistic, test.PValue = convert.NamedNumber(statisticName, result.Statistic), result.P
	test.Estimate, test.NullValue = convert.NamedNumber(estimateName, estimate), convert.NamedNumber(nullName, 0)
	return test.ToValue()
}
