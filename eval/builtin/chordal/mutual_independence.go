package chordal

import (
	"cmp"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/independence"
	"chordal/stats/loglin"
	"chordal/stats/nulldist"
	"chordal/stats/selection"
)

var mutualBuiltins = []eval.Builtin{{
	Name: "mciTest", Params: `x, set, method = c("auto", "chisq")`, Fn: testMutualIndependence,
	Explain: func(c *eval.Call, e *eval.Explanation) { e.Answer = c.RunFn() },
	Help: "Tests whether the variables in set are mutually independent given all the others.\n\n" +
		"x is a table or a data frame of factors. Numeric data, in any form that cmod takes, are tested as " +
		"multivariate normal. The statistic is the deviance G2, in closed form. In a graph, this is what an " +
		"independent set stands for (Gauraha and Parui 2020). The p-value is calibrated like that of " +
		"ciTest_table, unless method = \"chisq\".",
	Example: `mciTest(HairEyeColor, c("Eye", "Sex"))`,
}, {
	Name: "mciForward", Params: "x, alpha = 0.05, trace = FALSE", Fn: selectByMutualIndependence,
	Explain: imodel.ExplainSearch,
	Help: "Selects a graphical model by forward selection that tests sets of variables (Gauraha and Parui 2020).\n\n" +
		"It starts from no edges, and a queue that contains the set of all variables. Each round accepts the queued " +
		"sets whose members are mutually independent given the others (see mciTest). In the first set left it " +
		"then adds the most significant edge that lies in no accepted set, and splits the sets that contain that " +
		"edge, queueing the half with the larger p-value first. If no edge is significant at the level alpha, it " +
		"accepts the set.\n\n" +
		"The result is a model with three more fields: steps (the edges added), amis (the graph's maximal " +
		"independent sets) and fits (the number of candidate models scored). trace = TRUE prints each round.\n\n" +
		"With fewer than 5 cases a cell the tests of sets have no power. The search then prints a message and tests " +
		"single edges, each given variables that separate its ends, at alpha divided by the number of pairs. " +
		"amis is then NULL. Numeric data give a Gaussian model, and are tested by single edges with fewer than 5 " +
		"cases a variable or more than 20 variables.",
	Example: "m <- mciForward(HairEyeColor)\nm$steps\nm$amis",
}}

// mutualTestData is the input of testMutualIndependence and selectByMutualIndependence.
type mutualTestData struct {
	imodel.Dataset
	family selection.Family
	// sparsityReason states why tests of sets would have no power. It is empty if there are enough cases.
	sparsityReason string
	// sizeLimitReason states why the search cannot enumerate the sets. It is empty if it can.
	sizeLimitReason string
}

// readMutualTestData reads the argument x. set is the variables that the call names, or NULL.
func readMutualTestData(c *eval.Call, set value.Value) mutualTestData {
	const minCasesPerCell = 5
	x := args.ResolveFrequencyColumn(c, c.Arg("x"), set)
	if imodel.HasMeasurements(x) {
		return readGaussianTestData(c, x)
	}
	dataset := imodel.ReadCounts(c, x, nil, "x")
	data := mutualTestData{Dataset: dataset, family: dataset.NewLogLinearFamily(true)}
	if dataset.Total() < minCasesPerCell*dataset.CellCount() {
		data.sparsityReason = "The table has fewer than 5 cases a cell"
	}
	return data
}

// readGaussianTestData reads x as multivariate normal data.
func readGaussianTestData(c *eval.Call, x value.Value) mutualTestData {
	const minCasesPerVariable, maxVariables = 5, 20
	if value.IsFrame(x) {
		i := slices.IndexFunc(value.AsList(x), func(column value.Value) bool { return !value.IsNumeric(column) })
		if i >= 0 {
			panic(
				value.Errorf(
					"the variables must be all factors or all numeric, but '%s' is not numeric and others are; use "+
						"factor() on codes, or stepwise() with mmod()", value.NamesOrBlank(x)[i]))
		}
	}
	dataset := imodel.ReadMeasurements(c, x, "x", value.Range(len(imodel.ReadMeasuredNames(x, "x"))))
	data := mutualTestData{Dataset: dataset, family: selection.Gaussian{Sample: dataset.Sample}}
	if dataset.CaseCount() < minCasesPerVariable*float64(dataset.Rows) {
		data.sparsityReason = "There are fewer than 5 cases a variable"
	}
	if dataset.Rows > maxVariables {
		data.sizeLimitReason = "There are more than 20 variables"
	}
	return data
}

func testMutualIndependence(c *eval.Call) value.Value {
	data := readMutualTestData(c, c.Arg("set"))
	names := data.VariableNames()
	set := args.ReadDistinctSet(imodel.NewVariableIndex(names, "'x'"), c.Arg("set"))
	if len(set) < 2 {
		panic(c.NewArgumentError("set", "two or more variables"))
	}
	test := value.Must(selection.TestMutualIndependence(c.Context(), data.family, set))
	if c.Choice("method") == "chisq" {
		test = selection.Test{Statistic: test.Statistic, DF: test.DF}
	}
	pValue := test.PValue()
	value.Check(c.Context().Err())
	if data.sparsityReason != "" && pValue.Method == nulldist.Asymptotic {
		c.Messagef("%s, so the chi-squared p-value is approximate, and the test may have little power.",
			data.sparsityReason)
	}
	title := "Test of mutual conditional independence"
	if pValue.Method != nulldist.Asymptotic {
		title += ", p-value from " + pValue.Method.Source()
	}
	e := c.Explanation()
	if e != nil {
		e.AddParagraphf("The hypothesis %s is a decomposable model, with a clique for each member of the set. G2 is "+
			"its deviance against the saturated model, which has %s more parameters.",
			formatMutualStatement(names, set), imodel.FormatCount(test.DF))
		imodel.ExplainPValue(e, pValue)
	}
	return value.WithClass(value.NewList(
		value.Named("statistic", convert.NamedNumber("G2", test.Statistic)),
		value.Named("parameter", convert.NamedNumber("df", test.DF)),
		value.Named("df", value.Num(test.DF)),
		value.Named("p.value", value.Num(test.P())),
		value.Named("method", value.Str(title)),
		value.Named("data.name", value.Str(formatMutualStatement(names, set))),
		value.Named("set", value.Of(indices.Pick(names, set))),
	), "htest")
}

// formatMutualStatement returns the statement that the variables in set are mutually independent given the
// others, such as "A _||_ B _||_ C | D, E".
func formatMutualStatement(names []string, set []int) string {
	statement := independence.Statement{Parts: slices.Collect(slices.Chunk(set, 1))}
	if len(names)-len(set) > imodel.MaxExplainedItems {
		return statement.Format(names) + " | all the others"
	}
	statement.ConditioningSet = indices.Complement(len(names), set...)
	return statement.Format(names)
}

func selectByMutualIndependence(c *eval.Call) value.Value {
	data, search := readMutualTestData(c, value.Null), selection.MutualSearch{Alpha: imodel.ReadSignificanceLevel(c)}
	names := data.VariableNames()
	if c.Bool("trace") || c.Explanation() != nil {
		search.Report = (&tracePrinter{c: c, names: names}).printRound
	}
	run := search.Run
	fallbackReason := cmp.Or(data.sparsityReason, data.sizeLimitReason)
	if fallbackReason != "" {
		c.Messagef("%s, so sets cannot be tested. Testing single edges instead, each at the level %s.",
			fallbackReason, value.FormatNumber(search.EdgeLevel(len(names)), 3, 0))
		run = search.RunByEdges
	}
	result := value.Must(run(c.Context(), data.family))
	data.EmitTestWarnings(c)
	var sets value.Value = value.Null
	if result.Sets != nil {
		sets = convert.DecodeSets(names, result.Sets)
	}
	object := imodel.NewModel(c, data.Dataset, result.Class, canFit(c, data, result), c.MatchedCall())
	return value.WithClass(value.NewList(append(value.Fields(object),
		value.Named("steps", buildStepsFrame(names, result.Steps)), value.Named("amis", sets),
		value.Named("fits", value.Int(result.FitCount)), value.Named("set.tests", value.Int(result.SetTestCount)),
	)...), value.Class(object)...)
}

// canFit reports whether the clique tables of result are within the size limit. If not it warns, so that the
// selected model is returned unfitted.
func canFit(c *eval.Call, data mutualTestData, result selection.MutualResult) bool {
	dataset, ok := data.Dataset.(*imodel.Counts)
	if !ok {
		return true
	}
	err := loglin.CheckSize(dataset.Dims(), result.Class)
	if err != nil {
		c.Warnf("the selected model is not fitted: %v", err)
	}
	return err == nil
}

func buildStepsFrame(names []string, moves []selection.Move) value.Value {
	columns := []value.Arg{
		imodel.MakeColumn("from", moves, func(move selection.Move) string { return names[move.U] }),
		imodel.MakeColumn("to", moves, func(move selection.Move) string { return names[move.V] }),
		imodel.MakeColumn("statistic", moves, func(move selection.Move) float64 { return move.Statistic }),
		imodel.MakeColumn("df", moves, func(move selection.Move) float64 { return move.DF }),
		imodel.MakeColumn("p.value", moves, func(move selection.Move) float64 { return move.P() }),
	}
	return value.NewFrame(append(columns, imodel.MakeMethodColumn(moves)...)...)
}

// A tracePrinter prints the trace of selectByMutualIndependence.
type tracePrinter struct {
	c          *eval.Call
	names      []string
	roundCount int
}

func (printer *tracePrinter) formatSets(sets ...[]int) string {
	if len(sets) == 0 {
		return "none"
	}
	return strings.Join(value.Map(imodel.ToNameSets(printer.names, sets), convert.FormatSet), " ")
}

func formatTest(test selection.Test) string {
	return "G2 = " + value.Notation{Decimals: 3}.Format(test.Statistic) + ", df = " + imodel.FormatCount(test.DF) +
		", p = " + imodel.FormatPValue(test) + imodel.FormatPValueSource(test)
}

func (printer *tracePrinter) printRound(round selection.Iteration) {
	c := printer.c
	printer.roundCount++
	c.Printf("Round %d\n", printer.roundCount)
	for _, test := range round.Tests {
		switch {
		case len(test.Set) < 2:
			c.Printf("  %s has one member: accepted\n", printer.formatSets(test.Set))
		case test.Holds:
			c.Printf("  Test %s: %s: accepted\n", printer.formatSets(test.Set), formatTest(test.Test))
		default:
			c.Printf("  Test %s: %s: rejected\n", printer.formatSets(test.Set), formatTest(test.Test))
		}
	}
	if len(round.Candidates) > 0 {
		c.Printf("  Edges in %s:\n", printer.formatSets(round.Set))
	}
	for _, move := range round.Candidates {
		c.Printf("    %s-%s: %s\n", printer.names[move.U], printer.names[move.V], formatTest(move.Test))
	}
	move := round.Selected
	switch {
	case move != nil:
		c.Printf("  Add %s-%s: %s\n", printer.names[move.U], printer.names[move.V], formatTest(move.Test))
	case round.Set != nil:
		c.Printf("  No edge is significant: %s is accepted\n", printer.formatSets(round.Set))
	case round.Tests == nil:
		c.Printf("  No edge is significant\n")
	}
	if round.Tests != nil {
		c.Printf("  Queue: %s\n  Accepted: %s\n", printer.formatSets(round.Queue...),
			printer.formatSets(round.Accepted...))
	}
}
