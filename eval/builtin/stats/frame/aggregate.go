package frame

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/calls"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var aggregateBuiltins = []eval.Builtin{
	{
		Name: "aggregate", Params: "x, ...", Generic: eval.S3, Fn: func(c *eval.Call) value.Value {
			return c.InvokeOn("aggregate.data.frame", c.Arg("x"), c.LazyDots()...)
		},
		Help: "Applies a function to each column within groups of rows, and returns a data frame with a row for each " +
			"group.\n\n" +
			"The groups come from a list of factors, or from a formula such as y ~ a + b with data.",
		Example: `aggregate(Freq ~ Hair, as.data.frame(HairEyeColor), sum)`,
	},
	{
		Name: "aggregate.data.frame", Params: "x, by, FUN, ..., simplify = TRUE, drop = TRUE", Exported: true,
		Lazy: true, Fn: aggregateByGroups,
		Help:    "Aggregates the columns of x within the groups in by, a list of factors or a formula.",
		Example: `aggregate(warpbreaks["breaks"], warpbreaks["wool"], mean)`,
	},
	{
		Name:   "aggregate.formula",
		Params: "x, data = NULL, FUN, ..., subset, na.action = na.omit, simplify = TRUE, drop = TRUE, formula",
		Lazy:   true, Fn: func(c *eval.Call) value.Value {
			name := "x"
			if c.Has("formula") {
				name = "formula"
			}
			return aggregateByFormula(c, formula.ReadFrameSpec(c, formula.From(c, c.Arg(name), c.Env())))
		},
		Help: "Aggregates the left side of a formula within the groups on its right. Rows with a missing value " +
			"are omitted.",
		Example: `aggregate(breaks ~ wool + tension, warpbreaks, mean)`,
	},
	{
		Name: "ave", Params: "x, ..., FUN = mean", EvaluationOrder: "... x", Fn: applyWithinGroups,
		Help:    "Replaces each element by the mean, or another function, of its group.",
		Example: `ave(1:4, c("a", "b", "a", "b"))`,
	},
}

func aggregateByGroups(c *eval.Call) value.Value {
	x := c.Arg("x")
	if formula.Is(c.Arg("by")) {
		return aggregateByFormula(c, formula.FrameSpec{Formula: c.Arg("by"), Data: x})
	}
	return aggregateFrame(c, dataframe.ReadFrameArg(c, "x"), value.Fields(c.List("by")))
}

func aggregateByFormula(c *eval.Call, spec formula.FrameSpec) value.Value {
	left, right := formula.Left(spec.Formula), formula.Right(spec.Formula)
	if left == nil {
		panic(value.Errorf("the formula must have both left and right hand sides"))
	}
	if spec.NAAction == nil {
		spec.NAAction = value.Str("na.omit")
	}
	if value.IsSymbol(left, ".") {
		// The remaining columns come first, each as a separate variable, which preserves their types.
		groupNames := formula.VariableNames(right)
		responseNames := slices.DeleteFunc(slices.Clone(value.Names(spec.Data)), func(name string) bool {
			return slices.Contains(groupNames, name)
		})
		terms := append(value.Map(responseNames, func(name string) value.Value { return value.Sym(name) }), right)
		spec.Formula = formula.New(nil, formula.Join("+", terms), formula.Env(spec.Formula, c.Env()))
		columns := formula.NewFrame(c, spec).Columns
		return aggregateFrame(c, value.NewFrame(columns[:len(responseNames)]...), columns[len(responseNames):])
	}
	columns := formula.NewFrame(c, spec).Columns
	if value.IsMatrix(columns[0].Value) {
		return aggregateFrame(c, dataframe.ToFrame(c, columns[0].Value), columns[1:])
	}
	return aggregateFrame(c, value.NewFrame(columns[0]), columns[1:])
}

func aggregateFrame(c *eval.Call, x *value.List, keys []value.Arg) value.Value {
	n, fn, extraArgs := value.FrameRowCount(x), c.Func("FUN"), c.Dots()
	if n == 0 {
		panic(value.Errorf("no rows to aggregate"))
	}
	for k, key := range keys {
		if key.Value.Len() != n || !value.IsAtomic(key.Value) {
			panic(value.Errorf("arguments must have same length"))
		}
		if key.Name == "" {
			keys[k].Name = "Group." + strconv.Itoa(k+1)
		}
	}
	result, groups := findObservedGroups(c, keys, n)
	for _, column := range value.Fields(x) {
		summaries := value.Map(groups, func(rows []int) value.Value {
			c.CheckInterrupt()
			return c.Apply(fn, append(value.PositionalArgs(value.SelectRows(column.Value, rows)), extraArgs...)...)
		})
		if c.Bool("simplify") {
			result.Add(column.Name, simplifyResults(c, summaries))
		} else {
			result.Add(column.Name, value.Of(summaries))
		}
	}
	if !c.Bool("drop") && len(keys) > 0 {
		result = addEmptyGroups(c, result, len(keys))
	}
	return result.Pack()
}

// findObservedGroups returns the combinations of keys that occur, sorted with the first key varying fastest,
// and the row indexes of each. A row with an NA key is in no group.
func findObservedGroups(c *eval.Call, keys []value.Arg, n int) (dataframe.Frame, [][]int) {
	columns := value.Map(keys, func(key value.Arg) value.Vector {
		return dataframe.RoundToPrintedDigits(c, value.AsVector(key.Value))
	})
	groups, firstIndexes := dataframe.GroupRows(c, columns, n)
	order := []int{0}
	if len(keys) > 0 {
		sortKeys := value.Map(columns, func(column value.Vector) value.SortKey {
			return value.SortKey{Values: value.Select(column, firstIndexes)}
		})
		slices.Reverse(sortKeys)
		order = c.RunInterruptible(len(firstIndexes)*eval.SortStepsPerElement, func() []int {
			return value.Order(sortKeys...)
		})
		order = slices.DeleteFunc(order, func(g int) bool {
			return slices.ContainsFunc(keys, func(key value.Arg) bool {
				return value.AsVector(key.Value).IsNA(firstIndexes[g])
			})
		})
	}
	f := dataframe.NewEmptyFrame(len(order))
	for _, key := range keys {
		f.Add(key.Name, dataframe.WithoutNames(value.SelectRows(key.Value, indices.Pick(firstIndexes, order))))
	}
	return f, indices.Pick(indices.ByGroup(groups, 0, len(firstIndexes)), order)
}

// simplifyResults returns results as a vector or matrix if they have equal lengths, and otherwise as a list.
func simplifyResults(c *eval.Call, results []value.Value) value.Value {
	if len(results) == 0 {
		return value.Lgls()
	}
	first := results[0]
	switch width := first.Len(); {
	case width == 0 || slices.ContainsFunc(results, func(v value.Value) bool { return v.Len() != width }):
		return value.Of(results)
	case width == 1:
		return value.With(dataframe.ConcatRows(c, results), "names", value.Null)
	default:
		transposed := value.WithDim(value.Concat(results...), width, len(results))
		return c.Invoke("t", value.WithDimNames(transposed, nil, value.Names(first), nil))
	}
}

// addEmptyGroups returns f with a row of NAs for each unobserved combination of its first keyCount columns.
func addEmptyGroups(c *eval.Call, f dataframe.Frame, keyCount int) dataframe.Frame {
	levels := value.Map(f.Columns[:keyCount], func(key value.Value) value.Value {
		if value.IsFactor(key) {
			return value.WithAttrsOf(value.Sequence(1, len(value.Levels(key))), key)
		}
		return c.Invoke("sort", c.Invoke("unique", key))
	})
	grid := dataframe.Unpack(
		dataframe.RequireFrame(
			c.InvokeOn("expand.grid", value.Of(levels), value.Named("stringsAsFactors", value.Lgl(false)))))
	rows := matchRows(c, grid.Columns, f.Columns[:keyCount])
	for _, column := range f.Columns[keyCount:] {
		grid.Columns = append(grid.Columns, value.SelectRows(column, rows))
	}
	grid.Names = f.Names
	return grid
}

// matchRows returns the index of each row of x among the rows of reference, or -1. Both are lists of
// corresponding columns.
func matchRows(c *eval.Call, x, reference []value.Value) []int {
	n := value.RowCount(reference[0])
	combinedColumns := value.Zip(reference, x, len(x), func(a, b value.Value) value.Vector {
		return value.AsVector(dataframe.ConcatRows(c, []value.Value{a, b}))
	})
	groups, firstIndexes := dataframe.GroupRows(c, combinedColumns, combinedColumns[0].Len())
	return value.Map(groups[n:], func(g int32) int {
		if firstIndexes[g] < n {
			return firstIndexes[g]
		}
		return -1
	})
}

func applyWithinGroups(c *eval.Call) value.Value {
	x, f := c.Arg("x"), calls.NewUnaryCaller(c, c.Func("FUN"), nil)
	if len(c.Dots()) == 0 {
		return c.InvokeWith("[<-", value.Arg{Value: x}, value.Arg{Value: value.EmptyArg},
			value.Named("value", f.Call(x)))
	}
	groups := c.InvokeWith("interaction",
		append(value.PositionalArgs(c.DotValues()...), value.Named("drop", value.Lgl(true)))...)
	results := f.MapElements(value.AsVector(c.Invoke("split", x, groups)))
	return c.InvokeWith("split<-", value.Arg{Value: x}, value.Arg{Value: groups}, value.Named("value", results))
}
