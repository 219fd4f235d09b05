package frame

import (
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/value"
)

var gridBuiltins = []eval.Builtin{
	{
		Name: "expand.grid", Params: "..., KEEP.OUT.ATTRS = TRUE, stringsAsFactors = TRUE", Fn: expandGrid,
		Help:    "Creates a data frame of every combination of some vectors. The first varies fastest.",
		Example: `expand.grid(smoke = c("y", "n"), dose = 1:2)`,
	},
}

func expandGrid(c *eval.Call) value.Value {
	args := c.Dots()
	if len(args) == 1 && args[0].Value.Type() == value.ListType {
		args = value.Fields(args[0].Value)
	}
	if len(args) == 0 {
		return dataframe.NewEmptyFrame(0).Pack()
	}
	combinationCount := 1.0
	for _, arg := range args {
		combinationCount *= float64(arg.Value.Len())
	}
	value.CheckLength(combinationCount * float64(len(args)))
	rowCount, runLength := int(combinationCount), 1
	grid := c.RunInterruptible(rowCount, func() dataframe.Frame { return dataframe.NewEmptyFrame(rowCount) })
	extents, labels := make([]int, len(args)), make([]value.Value, len(args))
	for j, arg := range args {
		x, name := value.AsVector(arg.Value), arg.Name
		if name == "" {
			name = "Var" + strconv.Itoa(j+1)
		}
		if value.IsFrame(x) {
			panic(value.Errorf("'%s' is a data frame; pass its columns, or pass it as the only argument", name))
		}
		extents[j] = x.Len()
		if c.Bool("KEEP.OUT.ATTRS") {
			labels[j] = formatGridLabels(c, name, x)
		}
		if x.Type() == value.CharacterType && c.Bool("stringsAsFactors") {
			x = dataframe.NewFactorInOrder(value.AsStrings(x))
		}
		grid.Add(name, c.RunInterruptible(rowCount, func() value.Value {
			return dataframe.RepeatInRuns(value.SetAttr(x, "dim", value.Null), runLength, rowCount)
		}))
		runLength *= x.Len()
	}
	result := value.WithNames(value.Of(grid.Columns), grid.Names)
	if c.Bool("KEEP.OUT.ATTRS") {
		result = value.With(result, "out.attrs", value.NewList(
			value.Named("dim", value.WithNames(value.Ints(extents...), value.Names(value.NewList(args...)))),
			value.Named("dimnames", value.WithNames(value.Of(labels), grid.Names))))
	}
	return value.With(value.WithClass(result, "data.frame"), "row.names", grid.RowNames)
}

func formatGridLabels(c *eval.Call, name string, x value.Vector) value.Value {
	options := c.Format()
	return c.RunInterruptible(x.Len()*eval.FormatStepsPerElement, func() value.Value {
		var labels []string
		if value.IsNumeric(x) && x.Type() != value.LogicalType {
			labels = options.FormatNumbers(value.AsDoubles(x))
		} else {
			labels = value.Labels(x)
		}
		return value.Of(value.Map(labels, func(label string) string {
			return name + "=" + value.FormatNAString(label)
		}))
	})
}
