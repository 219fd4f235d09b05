package htest

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/hypothesis"
	"chordal/stats/special"
)

var rankBuiltins = []eval.Builtin{
	{
		Name: "wilcox.test", Unsupported: "...", Synonyms: "dat=data", Lazy: true, Fn: runWilcoxonTest,
		Params: "x, y = NULL, " + alternativeParam +
			", mu = 0, paired = FALSE, exact = NULL, correct = TRUE, conf.int = FALSE, conf.level = 0.95, " +
			"tol.root = 1e-04, digits.rank = Inf, ..." + formulaParams,
		Help: "Tests the location of one sample, or the shift between two, by ranks. With conf.int it also gives the " +
			"Hodges-Lehmann estimate and its interval.",
		Example: `wilcox.test(c(5, 7, 8, 9), c(3, 4, 6))`,
	},
	{
		Name: "kruskal.test", Unsupported: "...", Synonyms: "dat=data", Lazy: true,
		Params: "x, g, ..." + formulaParams, Fn: runKruskalWallisTest,
		Help:    "Tests by ranks that several groups have the same distribution.",
		Example: `kruskal.test(list(c(5, 7, 8), c(3, 4, 6), c(1, 2)))`,
	},
}

// minNormalApproximationSize is the sample size from which R uses the normal approximation by default.
const minNormalApproximationSize = 50

func hasTies(c *eval.Call, x []float64) bool {
	return runRankComputation(c, len(x), func() bool { return hypothesis.HasTies(x) })
}

func checkExactSize(method hypothesis.RankMethod, n int) hypothesis.RankMethod {
	if method.Exact && n > hypothesis.MaxExactRankCases {
		panic(value.Errorf("'exact = TRUE' is for at most %d cases", hypothesis.MaxExactRankCases))
	}
	return method
}

func runWilcoxonTest(c *eval.Call) value.Value {
	options, s, mu := readTestOptions(c), readSamples(c, c.Bool("paired")), readNullLocation(c)
	if len(s.x) == 0 || s.y != nil && len(s.y) == 0 {
		panic(value.Errorf("not enough (non-missing) observations"))
	}
	x := value.Map(s.x, func(v float64) float64 { return v - mu })
	rankOptions := hypothesis.RankMethod{UsesContinuityCorrection: c.Bool("correct")}
	x, y := roundForRanking(c, x), roundForRanking(c, s.y)
	method, statisticName, nullName := "Wilcoxon rank sum", "W", "location shift"
	rankedValues := slices.Concat(x, y)
	test := func() hypothesis.Result { return options.TestRankSum(x, y, rankOptions) }
	if s.y == nil {
		x = slices.DeleteFunc(x, func(v float64) bool { return v == 0 })
		rankedValues = value.Map(x, math.Abs)
		test = func() hypothesis.Result { return options.TestSignedRank(x, rankOptions) }
		method, statisticName = "Wilcoxon signed rank", "V"
		if !c.Bool("paired") {
			nullName = "location"
		}
	}
	if c.BoolOr("exact", max(len(x), len(s.y)) < minNormalApproximationSize) {
		isTied, hasZeroes := hasTies(c, rankedValues), len(x) < len(s.x)
		if isTied {
			c.Warnf("cannot compute exact p-value with ties")
		}
		if hasZeroes {
			c.Warnf("cannot compute exact p-value with zeroes")
		}
		rankOptions.Exact = !isTied && !hasZeroes
	}
	checkExactSize(rankOptions, len(rankedValues))
	result := runRankComputation(c, len(rankedValues), test)
	if rankOptions.Exact {
		method += " exact"
	}
	report := convert.HTest{
		Statistic: convert.NamedNumber(statisticName, result.Statistic), Parameter: value.Null, PValue: result.P,
		NullValue:   convert.NamedNumber(nullName, mu),
		Alternative: string(options.Alternative),
		Method: appendCorrectionIfUsed(method+" test",
			rankOptions.UsesContinuityCorrection && !rankOptions.Exact), DataName: s.dataName,
	}
	if c.Bool("conf.int") {
		report.ExtraFields = estimateShift(c, options, s, rankOptions)
	}
	return report.ToValue()
}

// roundForRanking returns x rounded to the number of significant digits in the argument digits.rank.
func roundForRanking(c *eval.Call, x []float64) []float64 {
	digits := c.Int("digits.rank")
	if digits > value.MaxDigits {
		return x
	}
	if c.Bool("conf.int") {
		panic(value.Errorf("a finite 'digits.rank' is not implemented with conf.int = TRUE"))
	}
	return value.Map(x, func(element float64) float64 { return value.Signif(element, digits) })
}

// estimateShift returns the fields conf.int and estimate of a Wilcoxon test.
func estimateShift(
	c *eval.Call, options hypothesis.TestOptions, s samples, rankOptions hypothesis.RankMethod,
) []value.Arg {
	estimateName, tolerance := "difference in location", c.NonNegative("tol.root")
	if s.y == nil {
		mu := readNullLocation(c)
		estimateName = "(pseudo)median"
		s.x = slices.DeleteFunc(slices.Clone(s.x), func(element float64) bool { return element == mu })
	}
	if len(s.x) == 0 {
		value.Check(hypothesis.ErrAllTied)
	}
	if !special.AllFinite(s.x) || !special.AllFinite(s.y) {
		panic(value.Errorf("conf.int = TRUE requires finite observations"))
	}
	const approximateSortCount = 100 // one for each evaluation by the root finder
	shift := runRankComputation(c, approximateSortCount*(len(s.x)+len(s.y)), func() hypothesis.ShiftEstimate {
		if rankOptions.Exact {
			return options.EstimateShiftExactly(s.x, s.y)
		}
		return value.Must(options.EstimateShiftAsymptotically(s.x, s.y, rankOptions.UsesContinuityCorrection,
			tolerance))
	})
	level := options.ConfidenceLevel
	if shift.Alpha > 1-level {
		c.Warnf("requested conf.level not achievable")
		if s.y == nil && rankOptions.Exact {
			shift.Alpha = value.Signif(shift.Alpha, 2) // R rounds in this case only
		}
		level = 1 - shift.Alpha
	}
	return []value.Arg{
		value.Named("conf.int", convert.NewConfidenceInterval(shift.Lower, shift.Upper, level)),
		value.Named("estimate", convert.NamedNumber(estimateName, shift.Estimate)),
	}
}

// readScores is readNumbers for a rank test, which also accepts an ordered factor.
func readScores(column value.Arg) []float64 {
	if value.Inherits(column.Value, "ordered") {
		return value.AsDoubles(column.Value)
	}
	return readNumbers(column)
}

func runKruskalWallisTest(c *eval.Call) value.Value {
	groups, name := readGroups(c, readScores)
	caseCount := 0
	for _, group := range groups {
		caseCount += len(group)
	}
	result := runRankComputation(c, caseCount, func() hypothesis.Result { return hypothesis.KruskalWallisTest(groups) })
	return newChiSquaredReport("Kruskal-Wallis chi-squared", result, "Kruskal-Wallis rank sum test", name).ToValue()
}
