package grim

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/dist"
	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/selection"
)

var independenceBuiltins = []eval.Builtin{{
	Name: "ciTest", Params: "x, set = NULL, ...", Generic: eval.S3,
	Help: "Tests whether the first two variables of set are independent given its other variables.\n\n" +
		"set is a vector of names or positions, or a formula such as ~a + b + c; by default it is all the variables. " +
		"A table or a data frame of factors is passed to ciTest_table, with any other arguments. Numeric " +
		"columns, or the result of cov.wt, are passed to ciTest_mvn. Factors with numeric columns are tested in " +
		"the saturated model of mmod.",
	Example: "ciTest(UCBAdmissions, ~ Admit + Gender + Dept)",
}, {
	Name: "ciTest_table", Fn: testTableIndependence, Explain: explainByRunning,
	Params: `x, set = NULL, statistic = "dev", method = "auto", adjust.df = TRUE, slice.info = TRUE, B = 2000`,
	Variants: []eval.Variant{
		{Name: "ciTest.table", Params: "x, set = NULL, ...", Unsupported: "...", ForwardsDots: true},
		{Name: "ciTest.array", Params: "x, set = NULL, ...", Unsupported: "...", ForwardsDots: true},
	},
	Help: "Tests conditional independence in a table or a data frame of factors; see ciTest.\n\n" +
		"statistic is \"dev\" for the deviance or \"X2\" for Pearson's. With adjust.df, a stratum's empty rows and " +
		"columns give no degrees of freedom. $slice has the test in each stratum.\n\n" +
		"method = \"auto\" gives the chi-squared p-value unless the true level of that test at 0.05 exceeds 0.10. " +
		"It then uses the statistic's distribution given each stratum's margins, and $method is EXACT, SIMULATED or " +
		"MOMENTS. \"chisq\" always gives the chi-squared p-value, and \"mc\" takes it from B random tables.",
	Example: `ciTest_table(HairEyeColor, ~ Eye + Sex + Hair, statistic = "X2")`,
}, {
	Name: "ciTest_df", Aliases: []string{"ciTest.data.frame"}, Params: "x, set = NULL, ...", Fn: testFrameIndependence,
	Explain: explainByRunning,
	Help:    "Tests conditional independence in a data frame; see ciTest.",
	Example: "ciTest_df(as.data.frame(UCBAdmissions), ~ Admit + Gender)",
}, {
	Name: "ciTest_mvn", Params: `x, set = NULL, statistic = "DEV", ..., method = "auto"`, Unsupported: "...",
	Fn: testNormalIndependence, Explain: explainByRunning,
	Variants: []eval.Variant{
		{Name: "ciTest.list", Params: "x, set = NULL, ...", Unsupported: "...", ForwardsDots: true},
	},
	Help: "Tests conditional independence of normal variables; see ciTest.\n\n" +
		"x is a list with cov and n.obs as from cov.wt, a data frame or a matrix of cases. statistic = \"DEV\" is " +
		"the deviance, -n log(1 - r^2) for the partial correlation r. \"F\" is the exact test, that of a " +
		"coefficient in a regression. With too few cases for the chi-squared distribution, the deviance gets the " +
		"exact p-value too, unless method = \"chisq\".",
	Example: `ciTest_mvn(cov.wt(mathmark, method = "ML"), ~ mechanics + statistics + algebra)`,
}, {
	Name: "ciTest.matrix", Params: "x, set = NULL, ...", Fn: testMatrixIndependence, Explain: explainByRunning,
	Help:    "Tests conditional independence in a matrix of cases or of counts; see ciTest.",
	Example: `ciTest(as.matrix(mathmark), ~ mechanics + analysis + algebra)`,
}, {
	Name: "ciTest.formula", Params: "x, data, ...", Fn: func(c *eval.Call) value.Value {
		return c.InvokeWith("ciTest", append(value.PositionalArgs(c.Arg("data"), c.Arg("x")), c.Dots()...)...)
	},
	Help:    "Equivalent to ciTest with the formula first, as models take it.",
	Example: "ciTest(~ Admit + Gender + Dept, data = UCBAdmissions)",
}, {
	Name: "print.citest", Params: "x, ...", Fn: func(c *eval.Call) value.Value { return printCITest(c, c.Arg("x")) },
	Help: "Prints a test of conditional independence.", Example: `ciTest(HairEyeColor, ~ Eye + Sex + Hair)`,
}, {
	Name: "summary.citest", Params: "object, ...",
	Fn:      func(c *eval.Call) value.Value { return printCITest(c, c.Arg("object")) },
	Help:    "Prints a test of conditional independence, with its strata.",
	Example: `summary(ciTest(HairEyeColor, ~ Eye + Sex + Hair))`,
}}

// readTestVariables returns the indexes in variableNames of the argument set, or all indexes if set is NULL.
func readTestVariables(c *eval.Call, variableNames []string) []int {
	variables := value.Range(len(variableNames))
	if c.HasNonNull("set") {
		variables = args.ReadDistinctSet(imodel.NewVariableIndex(variableNames, "'x'"), c.Arg("set"))
	}
	if len(variables) < 2 {
		panic(value.Errorf("'set' must have at least two variables"))
	}
	return variables
}

// readTestData returns the argument x and the names of the variables in set.
func readTestData(c *eval.Call) (x value.Value, names []string) {
	x = args.ResolveFrequencyColumn(c, c.Arg("x"), c.Arg("set"))
	variableNames := convert.VariableNames(x, "x")
	return x, indices.Pick(variableNames, readTestVariables(c, variableNames))
}

func testFrameIndependence(c *eval.Call) value.Value {
	if !value.IsFrame(c.Arg("x")) {
		panic(c.NewArgumentError("x", "a data frame"))
	}
	x, names := readTestData(c)
	testName := "ciTest_table"
	if slices.ContainsFunc(names, func(name string) bool { return convert.IsContinuous(value.Field(x, name)) }) &&
		convert.FindFrequencyColumn(x) < 0 {
		if slices.ContainsFunc(names, func(name string) bool { return !convert.IsContinuous(value.Field(x, name)) }) {
			return testMixedIndependence(c, x, names)
		}
		testName = "ciTest_mvn"
	}
	return delegateTest(c, testName, x, value.Of(names))
}

func testMatrixIndependence(c *eval.Call) value.Value {
	x, set := c.Arg("x"), c.Arg("set")
	// An integer-valued matrix with row names is read as counts, unless set contains one of its column names.
	isColumnName := func(name string) bool { return slices.Contains(convert.ColumnLabels(x), name) }
	if imodel.HasMeasurements(x) ||
		value.DimTitles(x) == nil && !value.IsNumeric(set) && slices.ContainsFunc(readSetNames(set), isColumnName) {
		return delegateTest(c, "ciTest_mvn", x, set)
	}
	return delegateTest(c, "ciTest_table", x, set)
}

// readSetNames is args.ReadNames that also accepts a formula containing a dot.
func readSetNames(set value.Value) []string {
	if formula.Is(set) {
		return formula.VariableNames(set)
	}
	return args.ReadNames(set)
}

// delegateTest calls the built-in testName with x, set and the arguments in `...`. If an explanation is requested,
// it appends that of the delegate.
func delegateTest(c *eval.Call, testName string, x, set value.Value) value.Value {
	args := append(value.PositionalArgs(x, set), c.Dots()...)
	if c.Explanation() == nil {
		return c.ApplyAs(c.Site, c.MustFindBuiltin(testName), args, c.Env())
	}
	// x is passed by name so that the call in an error message does not contain the data
	env := value.NewEnv(c.DefiningEnv())
	env.Set("x", args[0].Value)
	args[0].Value = value.Sym("x")
	explanation := c.Explain(value.NewCall(testName, args...), env)
	c.Explanation().AddParagraphf("%s", strings.TrimSuffix(explanation.Reason(), "\n"))
	return explanation.Answer
}

func testNormalIndependence(c *eval.Call) value.Value {
	x := args.ResolveCases(c, c.Arg("x"), "x", c.Arg("set"))
	dataset := imodel.ReadMeasurements(c, x, "x", readTestVariables(c, imodel.ReadMeasuredNames(x, "x")))
	if dataset.CaseCount() <= float64(dataset.Rows) {
		panic(value.Errorf("%s cases are too few for a test on %d variables", imodel.FormatCount(dataset.CaseCount()),
			dataset.Rows))
	}
	test := value.Must(selection.Gaussian{Sample: dataset.Sample}.Independence(0, 1, value.Range(dataset.Rows)[2:]))
	isExact := readCaseInsensitiveChoice(c, "statistic", "DEV", "F", "DEVIANCE") == "F"
	e := c.Explanation()
	if e != nil {
		explainNormalTest(e, dataset, isExact)
	}
	if readCaseInsensitiveChoice(c, "method", "AUTO", "CHISQ") == "CHISQ" {
		if isExact {
			panic(value.Errorf("method = \"chisq\" does not apply to statistic = \"F\""))
		}
		test = selection.Test{Statistic: test.Statistic, DF: test.DF}
	}
	if !isExact {
		if e != nil {
			imodel.ExplainPValue(e, test.PValue())
		}
		return newDevianceTestValue(test, dataset.Names)
	}
	fStatistic, df := gauss.FStatistic(test.Statistic, dataset.CaseCount(), dataset.Rows)
	return value.WithClass(value.NewList(
		value.Named("statistic", value.Num(fStatistic)),
		value.Named("p.value", value.Num(dist.F{DF1: 1, DF2: df}.Prob(fStatistic, dist.Upper))),
		value.Named("df", value.Num(1)),
		value.Named("denom.df", imodel.ToCountValue(df)), value.Named("statname", value.Str("F")),
		value.Named("method", value.Str("F")),
		value.Named("varNames", value.Of(dataset.Names)),
	), "citest")
}

// testMixedIndependence tests the deletion of the edge between the first two of names from the saturated
// homogeneous model of those columns of x.
func testMixedIndependence(c *eval.Call, x value.Value, names []string) value.Value {
	dots := c.Dots()
	if len(dots) > 0 {
		panic(
			value.Errorf("the test for factors with numeric variables is by the deviance, and takes no argument '%s'",
				dots[0].Name))
	}
	dataset := readMixture(c, x, imodel.NewVariableIndex(value.NamesOrBlank(x), "'x'").FindAll(names))
	saturatedModel := selection.NewModel(selection.ConditionalGaussian{Data: dataset.Data},
		hypergraph.Class{value.Range(len(names))})
	move := value.Must(
		saturatedModel.Test(c.Context(),
			toEdge(imodel.NewVariableIndex(dataset.VariableNames(), "'x'").FindAll(names[:2]))))[0]
	e := c.Explanation()
	if e != nil {
		explainMixedTest(e, dataset, names, move)
		imodel.ExplainPValue(e, move.PValue())
	}
	return newDevianceTestValue(move.Test, names)
}

func newDevianceTestValue(test selection.Test, names []string) value.Value {
	return value.WithClass(value.NewList(
		value.Named("statistic", value.Num(test.Statistic)),
		value.Named("p.value", value.Num(test.P())), value.Named("df", value.Num(test.DF)),
		value.Named("denom.df", value.Null), value.Named("statname", value.Str("DEV")),
		value.Named("method", value.Str(test.PValue().Method.String())),
		value.Named("varNames", value.Of(names)),
	), "citest")
}

// readCaseInsensitiveChoice is c.OneOf that ignores the case of the argument, as gRim does. choices must be
// in upper case.
func readCaseInsensitiveChoice(c *eval.Call, param string, choices ...string) string {
	i := value.PartialMatch(strings.ToUpper(c.String(param)), choices)
	if i >= 0 {
		return choices[i]
	}
	return c.OneOf(param, choices...)
}

func printCITest(c *eval.Call, x value.Value) value.Value {
	names := value.AsStrings(value.Field(x, "varNames"))
	if len(names) < 2 {
		panic(value.Errorf("a test of independence must have two or more varNames"))
	}
	c.Printf("Testing %s _|_ %s ", names[0], names[1])
	if len(names) > 2 {
		c.Printf("| %s ", strings.Join(names[2:], " "))
	}
	df := "NA"
	readTextField := func(name string) string { return strings.Join(value.AsStrings(value.Field(x, name)), "") }
	if !math.IsNaN(imodel.GetNumberField(x, "df")) {
		df = imodel.FormatCount(imodel.GetNumberField(x, "df"))
	}
	c.Printf("\nStatistic (%s): %8.3f df: %s p-value: %6.4f method: %s\n", readTextField("statname"),
		imodel.GetNumberField(x, "statistic"), df, imodel.GetNumberField(x, "p.value"), readTextField("method"))
	slice := value.Field(x, "slice")
	if slice != value.Null {
		c.Printf("Slice information:\n")
		c.InvokeWith("print", value.Arg{Value: slice}, value.Named("digits", value.Int(4)))
	}
	return c.Invisible(x)
}

// readMixture returns the complete cases of the given columns of frame. Unused levels are dropped, since they
// would count as parameters.
func readMixture(c *eval.Call, frame value.Value, columns []int) *imodel.Mixture {
	imodel.SelectUniqueNames(value.NamesOrBlank(frame), columns)
	return imodel.NewMixture(c.Invoke("droplevels", imodel.SelectCompleteCases(c, frame, columns)))
}

func toEdge(pair []int) selection.Edge { return selection.NewEdge(pair[0], pair[1]) }
