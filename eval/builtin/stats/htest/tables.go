package htest

import (
	"errors"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/exact"
	"chordal/stats/hypothesis"
	"chordal/stats/linalg"
	"chordal/stats/rng"
)

var tableBuiltins = []eval.Builtin{
	{
		Name:   "chisq.test",
		Params: "x, y = NULL, correct = TRUE, p, rescale.p = FALSE, simulate.p.value = FALSE, B = 2000",
		Fn:     runChiSquaredTest,
		Help: "Tests independence in a two-way table or of two factors, or that a vector of counts has the " +
			"probabilities p.",
		Example: `chisq.test(rbind(c(34, 18, 11), c(21, 29, 16)))`,
	},
	{
		Name: "fisher.test", Inert: "workspace control", Unsupported: "hybrid hybridPars", Fn: runFisherTest,
		Params: "x, y = NULL, workspace = 200000, hybrid = FALSE, hybridPars = c(expect = 5, percent = 80, " +
			"Emin = 1), control = list(), or = 1, " +
			alternativeParam + ", conf.int = TRUE, conf.level = 0.95, simulate.p.value = FALSE, B = 2000",
		Help: "Tests independence in a two-way table exactly, given its margins. For a 2 x 2 table it also estimates " +
			"the odds ratio.\n\n" +
			"Memory grows as needed, so workspace has no effect.",
		Example: `fisher.test(rbind(c(9, 4), c(3, 10)))`,
	},
	{
		Name:   "mantelhaen.test",
		Params: "x, y = NULL, z = NULL, " + alternativeParam + ", correct = TRUE, exact = FALSE, conf.level = 0.95",
		Fn:     runMantelHaenszelTest,
		Help: "Tests that the first two variables of a three-way table are independent given the third, against " +
			"an association that is common to all strata.",
		Example: `mantelhaen.test(array(c(11, 6, 9, 14, 16, 8, 7, 12), c(2, 2, 2)))`,
	},
	{
		Name: "mcnemar.test", Params: "x, y = NULL, correct = TRUE", Fn: runMcNemarTest,
		Help: "Tests that a square table is symmetric.", Example: `mcnemar.test(rbind(c(30, 12), c(4, 20)))`,
	},
}

// describeSimulation returns the suffix of the method name of a test with a simulated p-value.
func describeSimulation(c *eval.Call) string {
	return " with simulated p-value\n\t (based on " + value.AsStrings(c.Arg("B"))[0] + " replicates)"
}

func runChiSquaredTest(c *eval.Call) value.Value {
	observed, dataName, isSimulated := c.Arg("x"), c.DeparseArg("x"), c.Bool("simulate.p.value")
	if value.IsFrame(observed) {
		observed = c.Invoke("as.matrix", observed)
	}
	var fit hypothesis.ChiSquaredFit
	method := "Pearson's Chi-squared test"
	if value.IsMatrix(observed) && slices.Min(value.Dim(observed)) == 1 {
		observed = value.WithoutAttributes(observed)
	}
	if value.IsMatrix(observed) || c.HasNonNull("y") {
		var table linalg.Matrix
		observed, table, dataName = readTwoWayTable(c, dropUnused)
		if isSimulated && hasEmptyMargin(table) {
			c.Warnf("cannot compute simulated p-value with zero marginals")
			isSimulated = false
		}
		usesCorrection := !isSimulated && c.Bool("correct")
		fit = c.RunInterruptible(len(table.Data)*eval.SortStepsPerElement, func() hypothesis.ChiSquaredFit {
			return hypothesis.IndependenceTest(table, usesCorrection)
		})
		if isSimulated {
			table.Data = requireIntegerCounts(table.Data, "x")
			fit.P = value.Must(fit.SimulateIndependence(c.Context(), args.Generator(c.Interp), table, c.Count("B")))
		}
	} else {
		cells := readCounts(c, "x")
		probs := readCellProbabilities(c, len(cells))
		fit, method = hypothesis.GoodnessOfFitTest(cells, probs), "Chi-squared test for given probabilities"
		if isSimulated {
			fit.P = value.Must(fit.SimulateGoodnessOfFit(c.Context(), args.Generator(c.Interp), probs,
				int(exact.Sum(requireIntegerCounts(cells, "x"))), c.Count("B")))
		}
	}
	if exact.Sum(value.AsDoubles(observed)) == 0 {
		panic(value.Errorf("at least one entry of 'x' must be positive"))
	}
	test := newChiSquaredReport("X-squared", fit.Result, method, dataName)
	if value.IsMatrix(observed) {
		test.Parameter = value.Coerce(test.Parameter, value.IntegerType)
	}
	if isSimulated {
		test.Method = method + describeSimulation(c)
		test.Parameter = value.WithNames(value.Scalar(value.NABool), []string{"df"})
	} else if slices.Min(fit.Expected) < 5 {
		c.Warnf("Chi-squared approximation may be incorrect")
	}
	if math.IsNaN(fit.Statistic) {
		c.Warnf(
			"X-squared is undefined, because an expected count is 0: remove any empty row or column, or probability " +
				"of 0")
	}
	if fit.Correction > 0 {
		test.Method += " with Yates' continuity correction"
	}
	expected := value.WithNames(value.Of(fit.Expected), value.Names(observed))
	if value.IsMatrix(observed) {
		expected = value.WithShapeOf(expected, observed)
	}
	test.ExtraFields = []value.Arg{
		value.Named("observed", observed), value.Named("expected", expected),
		value.Named("residuals", value.WithAttrsOf(value.Of(fit.Residuals), observed)),
		value.Named("stdres", value.WithAttrsOf(value.Of(fit.StandardizedResiduals), observed)),
	}
	return test.ToValue()
}

func readCellProbabilities(c *eval.Call, cellCount int) []float64 {
	switch {
	case cellCount < 2:
		panic(value.Errorf("'x' must at least have 2 elements"))
	case !c.Has("p"):
		return slices.Repeat([]float64{1 / float64(cellCount)}, cellCount)
	case c.Arg("p").Len() != cellCount:
		panic(value.Errorf("'x' and 'p' must have the same number of elements"))
	case !c.Bool("rescale.p") && math.Abs(exact.Sum(c.Floats("p"))-1) > 0x1p-26:
		panic(value.Errorf("probabilities must sum to 1."))
	}
	return value.Must(rng.NormalizeWeights(c.Floats("p")))
}

func runFisherTest(c *eval.Call) value.Value {
	_, table, dataName := readTwoWayTable(c, keepUnused)
	options, method := readTestOptions(c), "Fisher's Exact Test for Count Data"
	table.Data = requireIntegerCounts(table.Data, "x")
	if len(table.Data) == 4 {
		result := value.Must(options.TestOddsRatioExact(c.Context(), []linalg.Matrix{table}, c.NonNegative("or"),
			c.Bool("conf.int")))
		test := newIntervalReport(options, result, method, dataName)
		test.Estimate = convert.NamedNumber("odds ratio", result.Estimate)
		test.NullValue = convert.NamedNumber("odds ratio", c.Float("or"))
		if !c.Bool("conf.int") {
			test.Interval = value.Null
		}
		return test.ToValue()
	}
	var p float64
	var err error
	if c.Bool("simulate.p.value") {
		rows, cols, _ := hypothesis.Margins(table)
		table = table.Select(findNonZeroIndexes(rows), findNonZeroIndexes(cols))
		if min(table.Rows, table.Cols) < 2 {
			panic(value.Errorf("need 2 or more non-zero row and column marginals"))
		}
		p, err = hypothesis.SimulateFisher(c.Context(), args.Generator(c.Interp), table, c.Count("B"))
		method += describeSimulation(c)
	} else {
		p, err = hypothesis.FisherExactTest(c.Context(), table)
	}
	if errors.Is(err, hypothesis.ErrTooLarge) {
		panic(value.Errorf("%v; use simulate.p.value = TRUE", err))
	}
	return convert.HTest{
		PValue: value.Must(p, err), Alternative: "two.sided", Method: method, DataName: dataName,
	}.ToValue()
}

func hasEmptyMargin(table linalg.Matrix) bool {
	rows, cols, _ := hypothesis.Margins(table)
	return slices.Contains(rows, 0) || slices.Contains(cols, 0)
}

func findNonZeroIndexes(margin []float64) []int {
	return indices.Where(len(margin), func(i int) bool { return margin[i] != 0 })
}

func runMantelHaenszelTest(c *eval.Call) value.Value {
	strata, dataName := readStrata(c)
	if len(strata[0].Data) > 4 {
		cellCount := len(strata[0].Data)
		result := c.RunInterruptible(cellCount*cellCount*(len(strata)+min(cellCount, 1000)), func() hypothesis.Result {
			return value.Must(hypothesis.GeneralMantelHaenszelTest(strata))
		})
		return newChiSquaredReport("Cochran-Mantel-Haenszel M^2", result, "Cochran-Mantel-Haenszel test",
			dataName).ToValue()
	}
	options := readTestOptions(c)
	result, isCorrected := options.TestMantelHaenszel(strata, c.Bool("correct"))
	test := newIntervalReport(options, result, appendCorrectionStatus("Mantel-Haenszel chi-squared test", isCorrected),
		dataName)
	test.Statistic = convert.NamedNumber("Mantel-Haenszel X-squared", result.Statistic)
	test.Parameter = convert.NamedNumber("df", 1)
	if c.Bool("exact") {
		for k := range strata {
			strata[k].Data = requireIntegerCounts(strata[k].Data, "x")
		}
		result = value.Must(options.TestOddsRatioExact(c.Context(), strata, 1, true))
		test = newIntervalReport(options, result, "Exact conditional test of independence in 2 x 2 x k tables",
			dataName)
		test.Statistic = convert.NamedNumber("S", result.Statistic)
	}
	test.Estimate = convert.NamedNumber("common odds ratio", result.Estimate)
	test.NullValue = convert.NamedNumber("common odds ratio", 1)
	return test.ToValue()
}

func runMcNemarTest(c *eval.Call) value.Value {
	_, table, dataName := readTwoWayTable(c, keepUnused)
	if table.Rows != table.Cols {
		panic(value.Errorf("'x' must be square with at least two rows and columns"))
	}
	result, isCorrected := hypothesis.McNemarTest(table, c.Bool("correct"))
	return newChiSquaredReport("McNemar's chi-squared", result,
		appendCorrectionIfUsed("McNemar's Chi-squared test", isCorrected), dataName).ToValue()
}
