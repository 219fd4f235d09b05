package htest

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/describe"
	"chordal/stats/hypothesis"
)

const (
	alternativeParam = `alternative = c("two.sided", "less", "greater")`
	formulaParams    = ", formula, data, subset, na.action" // of the formula methods
)

func readTestOptions(c *eval.Call) hypothesis.TestOptions {
	level := c.Float("conf.level")
	if !(level > 0 && level < 1) {
		panic(value.Errorf("'conf.level' must be a single number between 0 and 1"))
	}
	return hypothesis.TestOptions{
		Alternative: hypothesis.Alternative(c.Choice("alternative")), ConfidenceLevel: c.Float("conf.level"),
	}
}

// readNullLocation reads the argument mu: the mean or median under the null hypothesis.
func readNullLocation(c *eval.Call) float64 {
	if math.IsNaN(c.Float("mu")) {
		panic(value.Errorf("'mu' must be a single number"))
	}
	return c.Float("mu")
}

// runRankComputation runs compute, which sorts n numbers, interruptibly.
func runRankComputation[T any](c *eval.Call, n int, compute func() T) T {
	return c.RunInterruptible(n*eval.SortStepsPerElement, compute)
}

func omitNA(x []float64) []float64 { return slices.DeleteFunc(slices.Clone(x), math.IsNaN) }

// readModelFrame returns the model frame of a test that was called with a formula, and otherwise nil. The data
// may have been matched by position to secondParam.
func readModelFrame(c *eval.Call, secondParam string) *formula.Frame {
	name := "x"
	if c.Has("formula") {
		name = "formula"
	}
	if !formula.Is(c.Arg(name)) {
		return nil
	}
	spec := formula.ReadFrameSpec(c, c.Arg(name))
	if name == "formula" {
		secondParam = "x"
	}
	if c.Has(secondParam) {
		spec.Data = c.Arg(secondParam)
	}
	return formula.NewFrame(c, spec)
}

// readNumbers returns the elements of column: a numeric vector, or a data frame of one column such as d["x"].
func readNumbers(column value.Arg) []float64 {
	if value.IsFrame(column.Value) && column.Value.Len() == 1 {
		column.Value = value.AsList(column.Value)[0]
	}
	if !value.IsNumeric(column.Value) {
		panic(value.Errorf("'%s' must be numeric, not %s", column.Name, eval.Describe(column.Value)))
	}
	return value.AsDoubles(column.Value)
}

// splitByGroup returns the non-missing elements of x in each non-empty level of grouping, and the labels of those
// levels.
func splitByGroup(x []float64, grouping value.Value) (groups [][]float64, labels []string) {
	factor := value.AsFactor(grouping)
	if factor.Len() != len(x) {
		panic(value.Errorf("the values and their groups must have the same length"))
	}
	groupsByLevel := make([][]float64, len(value.Levels(factor)))
	for i, code := range factor.V {
		if code != value.NAInt && !math.IsNaN(x[i]) {
			groupsByLevel[code-1] = append(groupsByLevel[code-1], x[i])
		}
	}
	for k, group := range groupsByLevel {
		if len(group) > 0 {
			groups, labels = append(groups, group), append(labels, value.Levels(factor)[k])
		}
	}
	return groups, labels
}

// samples are the one or two samples of a test, without NAs.
type samples struct {
	x, y        []float64 // y is nil for one sample, and for the differences of pairs
	dataName    string
	groupLabels []string // set if the samples come from a formula
}

func readSamples(c *eval.Call, isPaired bool) samples {
	frame := readModelFrame(c, "y")
	readSample := func(name string) []float64 { return readNumbers(value.Named(name, c.Arg(name))) }
	switch {
	case frame == nil && !c.HasNonNull("y") && !isPaired:
		return samples{x: omitNA(readSample("x")), dataName: c.DeparseArg("x")}
	case frame == nil && !isPaired:
		return samples{
			x: omitNA(readSample("x")), y: append([]float64{}, omitNA(readSample("y"))...),
			dataName: c.DeparseArg("x") + " and " + c.DeparseArg("y"),
		}
	case frame == nil && !c.HasNonNull("y"):
		panic(value.Errorf("'y' is missing for paired test"))
	case frame == nil:
		x, y := selectCompletePairs(readSample("x"), readSample("y"))
		return samples{
			x:        omitNA(value.Zip(x, y, len(x), value.Subtract.Apply)),
			dataName: c.DeparseArg("x") + " and " + c.DeparseArg("y"),
		}
	case isPaired:
		panic(value.Errorf("cannot use 'paired' in formula method"))
	case frame.Response() == value.Null || len(frame.Columns) > 2:
		panic(value.Errorf("the formula must be response ~ group, or response ~ 1"))
	case len(frame.Columns) == 1:
		return samples{x: omitNA(readNumbers(frame.Columns[0])), dataName: frame.Columns[0].Name}
	}
	groups, labels := splitByGroup(readNumbers(frame.Columns[0]), frame.Columns[1].Value)
	if len(groups) != 2 {
		panic(value.Errorf("grouping factor must have exactly 2 levels"))
	}
	return samples{groups[0], groups[1], frame.Columns[0].Name + " by " + frame.Columns[1].Name, labels}
}

func selectCompletePairs(x, y []float64) (completeX, completeY []float64) {
	if len(x) != len(y) {
		panic(value.Errorf("'x' and 'y' must have the same length"))
	}
	return describe.SelectCompletePairs(x, y)
}

// readGroups reads several samples, without NAs: from a formula, a list, or x and its groups g.
func readGroups(c *eval.Call, readColumn func(value.Arg) []float64) (groups [][]float64, name string) {
	switch frame := readModelFrame(c, "g"); {
	case frame != nil && (len(frame.Columns) != 2 || frame.Response() == value.Null):
		panic(value.Errorf("the formula must be response ~ group"))
	case frame != nil:
		groups, _ = splitByGroup(readColumn(frame.Columns[0]), frame.Columns[1].Value)
		name = frame.Columns[0].Name + " by " + frame.Columns[1].Name
	case c.Arg("x").Type() == value.ListType:
		groups, name = value.Map(c.List("x").V, func(group value.Value) []float64 {
			return omitNA(readNumbers(value.Named("x", group)))
		}), c.DeparseArg("x")
	default:
		groups, _ = splitByGroup(readColumn(value.Named("x", c.Arg("x"))), c.Arg("g"))
		name = c.DeparseArg("x") + " and " + c.DeparseArg("g")
	}
	if len(groups) < 2 || slices.ContainsFunc(groups, func(group []float64) bool { return len(group) == 0 }) {
		panic(value.Errorf("there must be two or more groups, each with data"))
	}
	return groups, name
}
