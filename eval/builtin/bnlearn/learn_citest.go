package bnlearn

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/learn"
	"chordal/stats/nulldist"
	"chordal/stats/table"
)

var testBuiltins = []eval.Builtin{{
	Name: "ci.test", Params: "x, y, z = NULL, data, test = NULL, ..., debug = FALSE, B = 5000", Unsupported: "...",
	Fn: testIndependence,
	Help: "Tests whether x and y are independent given z.\n\n" +
		"They are names of variables in data, or vectors; or x is a data frame whose first two columns are tested " +
		"given the other columns. " +
		`For factors, test is "mi" (the likelihood ratio) or "x2" (Pearson's), ` +
		`with "-adf" after it to exclude empty rows and columns from the degrees of freedom, ` +
		`or "mc-" before it for B random tables; ` +
		`for ordered factors, also "jt". For numbers it is "cor", "zf" or "mi-g".` + "\n\n" +
		`Without test, the p-value of "mi" or "jt" is calibrated like that of ciTest_table; a named test has its ` +
		`asymptotic p-value. With fewer than 5 cases a cell, an "-adf" test has the statistic 0 and the p-value 1.`,
	Example: `ci.test("B", "D", "A", data = learning.test)`,
}}

type namedTest struct {
	name, label string
	statistic   learn.Statistic
}

var namedTests = []namedTest{
	{"mi", "Mutual Information (disc.)", learn.LikelihoodRatio},
	{"mi-adf", "Mutual Information (disc., adj. d.f.)", learn.AdjustedLikelihoodRatio},
	{"mc-mi", "Mutual Information (disc., MC)", learn.LikelihoodRatio},
	{"x2", "Pearson's X^2", learn.Pearson},
	{"x2-adf", "Pearson's X^2 (adj. d.f.)", learn.AdjustedPearson},
	{"mc-x2", "Pearson's X^2 (MC)", learn.Pearson},
	{"jt", "Jonckheere-Terpstra", learn.Jonckheere},
	{"cor", "Pearson's Correlation", learn.Correlation},
	{"zf", "Fisher's Z", learn.FisherZ},
	{"mi-g", "Mutual Information (Gauss.)", learn.LikelihoodRatio},
}

func findTest(name string) namedTest {
	i := slices.IndexFunc(namedTests, func(t namedTest) bool { return t.name == name })
	if i >= 0 {
		return namedTests[i]
	}
	return namedTest{name: name, label: name}
}

// listTestNames returns the asymptotic tests that apply to s, with the default first.
func (s sample) listTestNames() []string {
	discreteTests := []string{"mi", "mi-adf", "x2", "x2-adf"}
	switch {
	case s.isOrdinal:
		return append([]string{"jt"}, discreteTests...)
	case s.isDiscrete():
		return discreteTests
	}
	return []string{"cor", "zf", "mi-g"}
}

func testArg(c *eval.Call, names []string) namedTest {
	if c.HasNonNull("test") {
		return findTest(c.OneOf("test", names...))
	}
	return findTest(names[0]).withCalibration()
}

// withCalibration returns t as a default test, whose p-value keeps its level in sparse tables.
func (t namedTest) withCalibration() namedTest {
	switch t.name {
	case "mi":
		t.statistic = learn.CalibratedLikelihoodRatio
	case "jt":
		t.statistic = learn.CalibratedJonckheere
	}
	return t
}

// testDataCache caches the most recently tested data frame, so that consecutive tests reuse its counts.
type testDataCache struct {
	frame      value.Value
	fullSample sample // has no data unless every column is an unordered factor without NA
}

func readTestSample(c *eval.Call, data value.Value, names []string) sample {
	cache := c.State[testDataCache]()
	if cache.frame != data {
		*cache = testDataCache{frame: data}
		if value.IsFrame(data) && value.FrameRowCount(data) > 0 &&
			!slices.ContainsFunc(value.AsList(data), func(x value.Value) bool {
				return !slices.Equal(value.Class(x), []string{"factor"}) ||
					slices.Contains(value.AsInt32s(x), value.NAInt)
			}) {
			cache.fullSample = newSample(c, data, value.Names(data), "data")
		}
	}
	if cache.fullSample.data != nil {
		return cache.fullSample
	}
	return newSample(c, data, names, "data").selectCompleteCases()
}

// readTestVariables returns the data of a call of ci.test, the names of the variables to test, and the
// data.name of the result.
func readTestVariables(c *eval.Call) (data value.Value, names []string, description string) {
	conditioningText := c.DeparseArg("z")
	switch {
	case c.Has("data"):
		data, names = c.Arg("data"), append([]string{c.String("x"), c.String("y")}, c.Strings("z")...)
	case !c.Has("y"):
		data = args.ResolveFrequencyColumn(c, network.AsFrame(c, c.Arg("x")))
		names = convert.VariableNames(data, "x")
		if len(names) < 2 {
			panic(c.NewArgumentError("x", "a data frame of two or more variables"))
		}
	default:
		columns := []value.Vector{c.Vector("x"), c.Vector("y")}
		description = c.DeparseArg("x") + " ~ " + c.DeparseArg("y") + " "
		if c.HasNonNull("z") {
			columns = append(columns, value.FlattenColumns(c.Arg("z"))...)
			description = description + "| " + conditioningText
		}
		if columns[0].Len() < 2 {
			panic(value.Errorf("'data' is required if 'x' and 'y' are variable names"))
		}
		names = value.MakeUnique(append([]string{"x", "y"}, slices.Repeat([]string{"z"}, len(columns)-2)...))
		return value.NewFrame(value.Zip(names, columns, len(names), func(name string, x value.Vector) value.Arg {
			if x.Len() != columns[0].Len() {
				panic(value.Errorf("'x', 'y' and 'z' must have the same length"))
			}
			return value.Named(name, x)
		})...), names, description
	}
	description = names[0] + " ~ " + names[1] + "  "
	if len(names) > 2 {
		description = names[0] + " ~ " + names[1] + " | " + strings.Join(names[2:], " + ")
	}
	return data, network.NewNodeUniverse(names).Names(), description // rejects duplicate variables
}

func testIndependence(c *eval.Call) value.Value {
	data, names, description := readTestVariables(c)
	s := readTestSample(c, data, names)
	choices, vars := s.listTestNames(), value.Map(names, s.FindNode)
	if s.isDiscrete() {
		choices = append(choices, "mc-mi", "mc-x2")
	}
	test := testArg(c, choices)
	result := value.Must(s.data.Test(test.statistic, vars[0], vars[1], vars[2:]))
	p, parameter, alternative := result.P(), convert.NamedNumber("df", result.DF), "greater"
	if strings.HasPrefix(test.name, "mc-") {
		p = estimateMonteCarloPValue(c, s, test, vars)
		parameter = convert.NamedNumber("Monte Carlo samples", float64(c.Count("B")))
	}
	trace(c, func(t tracer) { t.printTest(names, p) })
	if test.statistic.IsSigned() {
		alternative = "two.sided"
	}
	if result.Method != nulldist.Asymptotic {
		test.label += ", p-value from " + result.Method.Source()
	}
	fields := []value.Arg{
		value.Named("statistic", convert.NamedNumber(test.name, result.Statistic)),
		value.Named("p.value", value.Num(p)),
		value.Named("method", value.WithNames(value.Str(test.label), []string{test.name})),
		value.Named("null.value", convert.NamedNumber("value", 0)),
		value.Named("alternative", value.Str(alternative)), value.Named("data.name", value.Str(description)),
	}
	if !math.IsNaN(result.DF) {
		fields = append(fields, value.Named("parameter", parameter))
	}
	return value.WithClass(value.NewList(fields...), "htest")
}

func estimateMonteCarloPValue(c *eval.Call, s sample, test namedTest, vars []int) float64 {
	discrete, _ := s.asDiscrete()
	replicateCount := c.PositiveCount("B")
	strata := value.Must(discrete.Strata(vars[0], vars[1], vars[2:]))
	extremeCounts := value.Must(strata.MonteCarlo(c.Context(), args.Generator(c.Interp), replicateCount,
		func(stratum table.Strata) float64 {
			if test.statistic == learn.Pearson {
				return stratum.Independence().X2
			}
			return stratum.Independence().G2
		}))
	return float64(extremeCounts.Total) / float64(replicateCount)
}
