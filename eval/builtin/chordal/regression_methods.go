package chordal

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/linalg"
	"chordal/stats/selection"
)

var regressionMethodBuiltins = []eval.Builtin{
	{
		Name: "print.regressionGraph", Params: `x, digits = max(3L, getOption("digits") - 3L), ...`,
		Fn:      printRegressionGraph,
		Help:    "Prints a fitted regression graph's blocks, deviance and coefficients.",
		Example: regressionExample + "fit",
	},
	{
		Name: "summary.regressionGraph", Params: "object, ...", Fn: summarizeRegressionGraph,
		Help: "Returns the Wald tests of a fitted regression graph's coefficients, and in $tests the deviance of " +
			"each " +
			"block given the earlier ones. These add up to the model's deviance.",
		Example: regressionExample + "summary(fit)",
	},
	{
		Name: "print.summary.regressionGraph", Params: `x, digits = max(3L, getOption("digits") - 3L), ...`,
		Fn:   printRegressionSummary,
		Help: "Prints the summary of a fitted regression graph.", Example: regressionExample + "summary(fit)",
	},
	{
		Name: "anova.regressionGraph", Params: `object, ..., test = c("Chisq", "LRT")`, Fn: compareRegressionGraphs,
		Help: "Tests each fitted regression graph against the one before it, or a single one against the saturated " +
			"model. Models that are not nested get no p-value.",
		Example: regressionExample + "anova(fit)",
	},
	{
		Name: "logLik.regressionGraph", Params: "object, ...", Fn: func(c *eval.Call) value.Value {
			fit := readRegressionFit(c, "object")
			logLik := value.With(value.Num(imodel.GetNumberField(fit, "logLik")), "df",
				value.Num(float64(value.Field(fit, "coefficients").Len())))
			return value.WithClass(value.With(logLik, "nobs", value.Field(fit, "n")), "logLik")
		},
		Help:    "Returns a fitted regression graph's log-likelihood. As for cmod, df does not count the means.",
		Example: regressionExample + "AIC(fit)",
	},
	{
		Name: "plot.regressionGraph", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			options := c.LazyDots()
			if !slices.ContainsFunc(options, func(option value.Arg) bool { return option.Name == "layout" }) {
				options = append(options, value.Named("layout", value.Str("blocks")))
			}
			return c.Invisible(c.InvokeOn("plot.igraph", value.Field(readRegressionFit(c, "x"), "graph"), options...))
		},
		Help:    "Draws a fitted regression graph with its blocks. Other arguments go to the graph's plot.",
		Example: regressionExample + "plot(fit)",
	},
	newRegressionAccessor("vcov", "vcov", "the inverse of the expected information of the coefficients"),
	newRegressionAccessor("fitted", "fitted.values", "the estimated covariance matrix, or table of counts,"),
	newRegressionAccessor("nobs", "n", "the number of cases"),
}

// newRegressionAccessor returns the method of generic that returns a field of a fitted regression graph.
func newRegressionAccessor(generic, field, description string) eval.Builtin {
	return eval.Builtin{
		Name: generic + ".regressionGraph", Params: "object, ...",
		Fn:      func(c *eval.Call) value.Value { return value.Field(readRegressionFit(c, "object"), field) },
		Help:    "Returns " + description + " of a fitted regression graph.",
		Example: regressionExample + generic + "(fit)",
	}
}

func readRegressionFit(c *eval.Call, param string) value.Value {
	return c.Object(param, "regressionGraph")
}

func formatBlocks(fit value.Value) []string {
	return value.Map(value.AsList(value.Field(fit, "blocks")), func(block value.Value) string {
		return convert.FormatSet(value.Labels(block))
	})
}

func printRegressionHeading(c *eval.Call, fit value.Value) {
	formatField := func(name string) string { return imodel.FormatCount(imodel.GetNumberField(fit, name)) }
	c.Printf("Regression graph model for %s data, %s cases\n",
		strings.Replace(strings.Join(value.Labels(value.Field(fit, "family")), ""), "gaussian", "Gaussian", 1),
		formatField("n"))
	c.Printf("%s\n", format.WrapWithPrefix("Blocks, earliest first: ", strings.Join(formatBlocks(fit), " "), 2,
		c.Format().Width))
	c.Printf("Deviance %.3f on %s df\n", imodel.GetNumberField(fit, "deviance"), formatField("df.residual"))
	if imodel.GetNumberField(fit, "converged") == 0 {
		c.Printf("The fit did not converge.\n")
	}
	c.Printf("\nCoefficients:\n")
}

func printRegressionGraph(c *eval.Call) value.Value {
	fit := readRegressionFit(c, "x")
	printRegressionHeading(c, fit)
	c.InvokeOn("print", value.Field(fit, "coefficients"), value.Named("digits", c.Arg("digits")))
	return c.Invisible(fit)
}

func newAnovaTable(labels, heading []string, columns ...value.Arg) value.Value {
	frame := value.With(value.NewFrame(columns...), "row.names", value.Of(labels))
	return value.WithClass(value.With(frame, "heading", value.Of(heading)), "anova", "data.frame")
}

// computePValue returns the p-value of test, or NA if it has no degrees of freedom.
func computePValue(test selection.Test) float64 {
	if test.DF == 0 {
		return value.NA()
	}
	return test.P()
}

// readChainComparison returns the comparison of fit with the saturated model, and the blocks of fit.
func readChainComparison(c *eval.Call, fit value.Value) (selection.ChainComparison, graphs.Chain) {
	g := args.ReadGraph(c, fit)
	chain := readRegressionChain(g)
	comparison := selection.ChainComparison{
		Submodel: g.Graph, Supermodel: graphs.New(g.Len()).Complement(), Nodes: slices.Concat(chain.Blocks...),
		CaseCount: imodel.GetNumberField(fit, "n"),
	}
	observed := value.Field(fit, "observed")
	if value.Inherits(observed, "table") {
		comparison.Observed = value.Must(
			convert.AsCountData(observed, g.Names, "observed").Margin(value.Range(g.Len())))
	}
	return comparison, chain
}

func summarizeRegressionGraph(c *eval.Call) value.Value {
	fit := readRegressionFit(c, "object")
	coefficients := value.Field(fit, "coefficients")
	estimates := value.AsDoubles(coefficients)
	variances := convert.AsSquareMatrix(value.Field(fit, "vcov"), "vcov").Diagonal()
	deviances, dfs := value.AsDoubles(value.Field(fit, "block.deviance")), value.AsDoubles(value.Field(fit, "block.df"))
	labels := formatBlocks(fit)
	if len(variances) != len(estimates) || len(deviances) != len(labels) || len(dfs) != len(labels) {
		panic(c.NewArgumentError("object", "a result of fitRegressionGraph"))
	}
	waldTests := linalg.New(len(estimates), 4)
	for i, estimate := range estimates {
		standardError := math.Sqrt(variances[i])
		z := estimate / standardError
		for j, x := range []float64{estimate, standardError, z, math.Erfc(math.Abs(z) / math.Sqrt2)} {
			waldTests.Set(i, j, convert.NaNToNA(x))
		}
	}
	comparison, chain := readChainComparison(c, fit)
	if len(chain.Blocks) != len(labels) {
		panic(c.NewArgumentError("object", "a result of fitRegressionGraph"))
	}
	tests := value.Map(value.Range(len(labels)), func(i int) selection.Test {
		comparison.EarlierNodes, comparison.Nodes = slices.Concat(chain.Blocks[:i]...), chain.Blocks[i]
		return comparison.Calibrate(selection.Test{Statistic: deviances[i], DF: dfs[i]})
	})
	pValues := value.Map(tests, computePValue)
	heading := append([]string{"Each block given the earlier ones:"}, imodel.FormatSourceHeading(labels, tests)...)
	summary := value.WithField(fit, "coefficients", convert.FromMatrix(waldTests, value.Names(coefficients),
		[]string{"Estimate", "Std. Error", "z value", "Pr(>|z|)"}))
	return value.WithClass(value.WithField(summary, "tests",
		newAnovaTable(labels, heading, value.Named("Df", value.Of(dfs)),
			value.Named("Deviance", value.Of(deviances)), value.Named("Pr(>Chi)", value.Of(pValues)))),
		"summary.regressionGraph")
}

func printRegressionSummary(c *eval.Call) value.Value {
	summary := c.Object("x", "summary.regressionGraph")
	options := append(c.Dots(), value.Named("digits", c.Arg("digits")))
	printRegressionHeading(c, summary)
	c.InvokeOn("printCoefmat", value.Field(summary, "coefficients"), options...)
	c.Printf("\n")
	c.InvokeOn("print", value.Field(summary, "tests"), value.Named("digits", c.Arg("digits")),
		value.Named("signif.stars", value.Lgl(false)))
	return c.Invisible(summary)
}

// readComparableGraph returns the graph of fit with its nodes in the order of names. It raises an error unless fit
// has the data of reference.
func readComparableGraph(c *eval.Call, fit, reference value.Value, names []string) *graphs.Graph {
	g := args.ReadGraph(c, fit)
	if !slices.Equal(value.SortStrings(g.Names), value.SortStrings(names)) {
		panic(value.Errorf("the models must have the same variables"))
	}
	isDifferent := func(compute func(fit value.Value) float64) bool {
		return math.Abs(compute(fit)-compute(reference)) > 1e-7*(1+math.Abs(compute(reference)))
	}
	if isDifferent(func(fit value.Value) float64 {
		return imodel.GetNumberField(fit, "logLik") + imodel.GetNumberField(fit, "deviance")/2
	}) || isDifferent(func(fit value.Value) float64 {
		return imodel.GetNumberField(fit, "df.residual") + float64(value.Field(fit, "coefficients").Len())
	}) {
		panic(value.Errorf("the models must be fitted to the same data"))
	}
	return g.Subgraph(g.Find(names...))
}

func compareRegressionGraphs(c *eval.Call) value.Value {
	c.Choice("test") // validation only: the choices are synonyms
	fits := append([]value.Value{readRegressionFit(c, "object")}, c.DotValues()...)
	namedGraph := args.ReadGraph(c, fits[0])
	var labels, descriptions []string
	var residuals []selection.Test
	var modelGraphs []*graphs.Graph
	for i, fit := range fits {
		if !value.Inherits(fit, "regressionGraph") {
			panic(value.Errorf("model %d must be from fitRegressionGraph, not %s", i+1, eval.Describe(fit)))
		}
		g := readComparableGraph(c, fit, fits[0], namedGraph.Names)
		labels, modelGraphs = append(labels, strconv.Itoa(i+1)), append(modelGraphs, g)
		descriptions = append(descriptions,
			fmt.Sprintf("Model %d: %s", i+1, cmp.Or(formatEdges(namedGraph, g.Edges()), "no edges")))
		residuals = append(residuals, selection.Test{
			Statistic: imodel.GetNumberField(fit, "deviance"), DF: imodel.GetNumberField(fit, "df.residual"),
		})
	}
	if len(fits) == 1 {
		labels, residuals = append(labels, "Saturated"), append(residuals, selection.Test{})
		modelGraphs = append(modelGraphs, graphs.New(namedGraph.Len()).Complement())
	}
	comparison, _ := readChainComparison(c, fits[0])
	dfs, deviances, tests := []float64{value.NA()}, []float64{value.NA()}, make([]selection.Test, len(residuals))
	for i := 1; i < len(residuals); i++ {
		df := residuals[i-1].DF - residuals[i].DF
		dfs, deviances = append(dfs, df), append(deviances, residuals[i-1].Statistic-residuals[i].Statistic)
		submodel, supermodel := i-1, i
		if df < 0 {
			submodel, supermodel = i, i-1
		}
		comparison.Submodel, comparison.Supermodel = modelGraphs[submodel], modelGraphs[supermodel]
		chain, _ := graphargs.Choose(residuals[supermodel].DF == 0, comparison.Submodel,
			comparison.Supermodel).FindChain()
		comparison.Nodes = slices.Concat(chain.Blocks...)
		if comparison.Submodel.IsSubmodelOf(comparison.Supermodel) {
			tests[i] = comparison.Calibrate(selection.Test{
				Statistic: max(0, residuals[submodel].Statistic-residuals[supermodel].Statistic), DF: math.Abs(df),
			})
		}
	}
	pValues := value.Map(tests, computePValue)
	descriptions = append(descriptions, imodel.FormatSourceHeading(labels, tests)...)
	return newAnovaTable(labels, []string{"Analysis of Deviance Table\n", strings.Join(descriptions, "\n")},
		imodel.MakeColumn("Resid. Df", residuals, func(test selection.Test) float64 { return test.DF }),
		imodel.MakeColumn("Resid. Dev", residuals, func(test selection.Test) float64 { return test.Statistic }),
		value.Named("Df", value.Of(dfs)), value.Named("Deviance", value.Of(deviances)),
		value.Named("Pr(>Chi)", value.Of(pValues)))
}
