package frame

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

const (
	missingLabel       = "NA's"
	frameSummaryParams = `object, maxsum = 7L, digits = max(3L, getOption("digits") - 3L), ...`
)

var summaryBuiltins = []eval.Builtin{
	{
		Name: "summary", Params: "object, ..., digits = NULL, quantile.type = 7", Generic: eval.S3,
		Fn: summarizeDefault,
		Help: "Summarises a value: quartiles and mean for numbers, counts for a factor, and each column of a data " +
			"frame. Models have their own methods.",
		Example: `summary(c(1, 4, 9, NA))`,
	},
	{
		Name: "summary.factor", Params: "object, maxsum = 100L, ...", Fn: summarizeFactor,
		Help:    "Counts each level. Beyond maxsum entries, the least frequent are pooled as (Other).",
		Example: `summary(iris$Species)`,
	},
	{
		Name: "summary.data.frame", Params: frameSummaryParams, Fn: summarizeFrame,
		Variants: []eval.Variant{{Name: "summary.matrix", Params: "object, ...", ForwardsDots: true}},
		Help:     "Summarises each column, and returns a table with a column for each summary.",
		Example:  `summary(cars)`,
	},
}

func newSummary(v value.Vector, names ...string) value.Value {
	return value.WithClass(value.WithNames(v, names), "summaryDefault", "table")
}

func summarizeDefault(c *eval.Call) value.Value {
	x := convertToColumn(c, c.Arg("object"))
	switch {
	case value.IsFactor(x):
		return c.InvokeOn("summary.factor", x, c.Dots()...)
	case value.IsMatrix(x):
		return c.InvokeOn("summary.matrix", value.With(x, "class", value.Null),
			append(c.Dots(), formatargs.CollectSuppliedArgs(c, "digits", "quantile.type")...)...)
	case x.Type() == value.LogicalType:
		return summarizeLogical(value.AsBools(x))
	case value.IsNumeric(x):
		return summarizeNumbers(c, value.AsVector(x))
	case x.Type() == value.ListType && x.Len() > 0:
		return summarizeList(x)
	case value.IsFunction(x):
		panic(
			value.Errorf("object of type '%s' is not subsettable", value.TypeName(x)).Detailf(
				": 'object' is a function, not data"))
	}
	return newSummary(value.Strs(strconv.Itoa(x.Len()), value.Class(x)[0], value.Mode(x)), "Length", "Class", "Mode")
}

func summarizeLogical(x []value.Bool) value.Value {
	names, entries := []string{"Mode"}, []string{"logical"}
	for i, b := range []value.Bool{value.False, value.True, value.NABool} {
		n := len(dataframe.FindIndexes(x, b))
		if n > 0 {
			names, entries = append(names, []string{"FALSE", "TRUE", missingLabel}[i]), append(entries, strconv.Itoa(n))
		}
	}
	return newSummary(value.Of(entries), names...)
}

func summarizeNumbers(c *eval.Call, x value.Vector) value.Value {
	nonMissing := c.RunInterruptible(x.Len(), func() value.Vector {
		return x.Take(dataframe.FindIndexes(value.FindCompleteRows(value.WithoutAttributes(x)), true))
	})
	quartiles := value.AsDoubles(c.InvokeOn("quantile", nonMissing, value.Named("type", c.Arg("quantile.type"))))
	statistics := slices.Concat(quartiles[:3], value.AsDoubles(c.Invoke("mean", nonMissing)), quartiles[3:])
	if c.HasNonNull("digits") && !value.IsInstant(x) {
		statistics = value.Map(statistics, func(number float64) float64 {
			return value.Signif(number, c.Int("digits"))
		})
	}
	names := []string{"Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."}
	missingCount := x.Len() - nonMissing.Len()
	if missingCount > 0 {
		names, statistics = append(names, missingLabel), append(statistics, float64(missingCount))
	}
	summary := newSummary(value.Of(statistics), names...)
	if value.IsTemporal(x) {
		return withTimeClass(summary, x, append([]string{"summaryDefault"}, value.Class(x)...))
	}
	return summary
}

// withTimeClass returns numbers with the given class, and with the tzone and units attributes of prototype.
func withTimeClass(numbers, prototype value.Value, class []string) value.Value {
	return value.WithClass(value.With(value.With(numbers, "tzone", prototype.Attr("tzone")), "units",
		prototype.Attr("units")), class...)
}

func summarizeList(x value.Value) value.Value {
	elements := value.AsList(x)
	lengths := value.Map(elements, func(v value.Value) string { return strconv.Itoa(v.Len()) })
	classes := value.Map(elements, func(v value.Value) string {
		return append(slices.Clip(value.StringAttr(v, "class")), "-none-")[0]
	})
	cells := value.WithDim(
		value.Of(slices.Concat(format.AlignAllRight(lengths), classes, value.Map(elements, value.Mode))), x.Len(), 3)
	return value.WithClass(value.WithDimNames(cells, nil, value.Names(x), []string{"Length", "Class", "Mode"}),
		"summaryDefault", "table")
}

func summarizeFactor(c *eval.Call) value.Value {
	f := value.AsFactor(c.Arg("object"))
	names, maxLevels := slices.Clone(value.Levels(f)), c.Int("maxsum")
	counts, missingCount := make([]int, len(names)), 0
	for _, code := range f.V {
		if code >= 1 && int(code) <= len(counts) {
			counts[code-1]++
		} else {
			missingCount++
		}
	}
	maxLevels = max(1, maxLevels-min(missingCount, 1))
	if len(names) > maxLevels {
		frequentLevels := value.Order(value.SortKey{Values: value.Ints(counts...), Decreasing: true})[:maxLevels-1]
		otherCount := f.Len() - missingCount
		for _, level := range frequentLevels {
			otherCount -= counts[level]
		}
		names = append(indices.Pick(names, frequentLevels), "(Other)")
		counts = append(indices.Pick(counts, frequentLevels), otherCount)
	}
	if missingCount > 0 {
		names, counts = append(names, missingLabel), append(counts, missingCount)
	}
	if len(counts) == 0 {
		return value.Ints()
	}
	return value.WithNames(value.Ints(counts...), names)
}

func summarizeFrame(c *eval.Call) value.Value {
	// More digits than are printed, but few enough to hide rounding error.
	const intermediateDigits = 12
	x := c.Arg("object")
	if !value.IsFrame(x) && !value.IsMatrix(x) {
		panic(c.NewArgumentError("object", "a data frame or matrix"))
	}
	f := dataframe.Unpack(dataframe.ToFrame(c, c.Arg("object"))).ExpandNestedColumns()
	options := append([]value.Arg{
		value.Named("maxsum", c.Arg("maxsum")), value.Named("digits", value.Int(intermediateDigits)),
	}, c.Dots()...)
	columns, headers, rowCount := make([][]string, len(f.Columns)), make([]string, len(f.Columns)), 0
	for j, column := range f.Columns {
		c.CheckInterrupt()
		if column.Type() == value.ListType {
			column = newSummary(value.Strs(strconv.Itoa(column.Len()), "-none-", "list"), "Length", "Class", "Mode")
		} else {
			column = c.InvokeOn("summary", value.WithoutClass(column, "AsIs"), options...)
		}
		labels := value.Map(value.NamesOrBlank(column), value.FormatNAString)
		width := format.MaxWidth(labels)
		for i, entry := range value.AsStrings(c.InvokeOn("format", column, value.Named("digits", c.Arg("digits")))) {
			columns[j] = append(columns[j], format.AlignLeft(labels[i], width)+":"+value.FormatNAString(entry)+"  ")
		}
		headers[j] = format.Spaces((2*width-format.Width(f.Names[j]))/2) + f.Names[j]
		rowCount = max(rowCount, len(columns[j]))
	}
	var cells []string
	for _, column := range columns {
		cells = append(append(cells, column...), slices.Repeat([]string{value.NAString}, rowCount-len(column))...)
	}
	matrix := value.WithDim(value.Of(cells), rowCount, len(columns))
	return value.WithClass(value.WithDimNames(matrix, nil, make([]string, rowCount), headers), "table")
}
