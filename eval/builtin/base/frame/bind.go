package frame

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var bindBuiltins = []eval.Builtin{
	{
		Name: "cbind.data.frame", Params: "..., deparse.level = 1", Inert: "deparse.level", Lazy: true,
		Fn: func(c *eval.Call) value.Value {
			args := slices.DeleteFunc(c.LazyDots(), func(arg value.Arg) bool {
				return value.Force(arg.Value) == value.Null
			})
			return c.InvokeWith("data.frame", append(args, value.Named("check.names", value.Lgl(false)))...)
		},
		Help:    "Concatenates data frames, matrices and vectors by columns.",
		Example: `cbind(data.frame(x = 1:2), y = c("a", "b"))`,
	},
	{
		Name:   "rbind.data.frame",
		Params: "..., deparse.level = 1, make.row.names = TRUE, stringsAsFactors = FALSE, factor.exclude = TRUE",
		Inert:  "deparse.level", Unsupported: "factor.exclude", Fn: bindRows,
		Help:    "Concatenates data frames by rows, matching columns by name. A list or vector is one more row.",
		Example: `rbind(data.frame(x = 1, y = "a"), list(2, "b"))`,
	},
}

func bindRows(c *eval.Call) value.Value {
	args := slices.DeleteFunc(c.Dots(), func(arg value.Arg) bool { return arg.Value.Len() == 0 })
	if len(args) == 0 {
		return dataframe.NewEmptyFrame(0).Pack()
	}
	b := frameBuilder{Call: c, checkNames: true, fixEmptyNames: true, stringsAsFactors: c.Bool("stringsAsFactors")}
	prototype := b.findPrototype(args)
	names := value.NamesOrBlank(prototype)
	columnParts := make([][]value.Value, len(names))
	var rowNames rowNameCollector
	for _, arg := range args {
		c.CheckInterrupt()
		part := b.convertToRows(arg.Value, names)
		if part.RowCount() == 0 {
			continue
		}
		for j, column := range part.Columns {
			columnParts[j] = append(columnParts[j], column)
		}
		rowNames.add(arg, part.RowNames)
	}
	if rowNames.rowCount == 0 {
		return prototype
	}
	f := dataframe.Frame{Names: names, RowNames: value.NewAutomaticRowNames(rowNames.rowCount)}
	for j, column := range prototype.V {
		if value.IsFactor(column) && column.Len() == 0 {
			columnParts[j] = append([]value.Value{column}, columnParts[j]...)
		}
		c.CheckInterrupt()
		f.Columns = append(f.Columns, dataframe.ConcatRows(c, columnParts[j]))
	}
	if c.Bool("make.row.names") {
		f.RowNames = c.RunInterruptible(rowNames.rowCount*eval.SortStepsPerElement, rowNames.buildRowNames)
	}
	return f.PackLike(prototype)
}

// findPrototype returns the data frame in args that determines the names and classes of the result's columns.
func (b frameBuilder) findPrototype(args []value.Arg) *value.List {
	for _, needsRows := range []bool{true, false} {
		i := slices.IndexFunc(args, func(arg value.Arg) bool {
			return value.IsFrame(arg.Value) && (!needsRows || value.FrameRowCount(arg.Value) > 0)
		})
		if i >= 0 {
			return args[i].Value.(*value.List)
		}
	}
	first := args[0].Value
	if value.IsMatrix(first) {
		return dataframe.ToFrame(b.Call, first)
	}
	return b.bindColumns(value.Fields(first)).Pack()
}

// convertToRows converts x, one argument of rbind, to a frame whose columns are in the order of names.
func (b frameBuilder) convertToRows(x value.Value, names []string) dataframe.Frame {
	var f dataframe.Frame
	switch {
	case value.IsFrame(x):
		f = dataframe.Unpack(x.(*value.List))
		if f.RowCount() == 0 {
			return f
		}
	case value.IsMatrix(x):
		f = b.fromMatrix(value.AsVector(x))
	case x.Type() == value.ListType:
		f = dataframe.Frame{
			Names: value.Names(x), Columns: value.Map(value.AsList(x), b.convertStrings),
			RowNames: value.NewAutomaticRowNames(value.RowCount(value.AsList(x)[0])),
		}
		if slices.ContainsFunc(f.Columns, func(column value.Value) bool {
			return value.RowCount(column) != f.RowCount()
		}) {
			panic(value.Errorf("invalid list argument: all variables should have the same length"))
		}
	default:
		if len(names)%x.Len() != 0 {
			b.Warnf("number of columns of result, %d, is not a multiple of vector length %d", len(names), x.Len())
		}
		return dataframe.Frame{
			Names: names, Columns: splitCells(x, 1, len(names)), RowNames: value.NewAutomaticRowNames(1),
		}
	}
	if len(f.Columns) != len(names) {
		panic(value.Errorf("numbers of columns of arguments do not match"))
	}
	if f.Names != nil && !slices.Equal(f.Names, names) {
		order := value.Match(value.Of(value.MakeUnique(names)), value.Of(value.MakeUnique(f.Names)))
		j := slices.Index(order, -1)
		if j >= 0 {
			panic(value.Errorf("names do not match previous names").Detailf(": there is no column '%s'", names[j]))
		}
		f.Columns = indices.Pick(f.Columns, order)
	}
	return f
}

// A rowNameCollector accumulates the row names of the arguments of rbind.
type rowNameCollector struct {
	parts          []value.Value
	rowCount       int
	hasCustomNames bool // the names differ from 1:rowCount
}

func (collector *rowNameCollector) add(arg value.Arg, rowNames value.Vector) {
	n := rowNames.Len()
	switch {
	case arg.Name != "" && n == 1:
		rowNames, collector.hasCustomNames = value.Str(arg.Name), true
	case arg.Name != "":
		rowNames, collector.hasCustomNames = value.Of(value.Map(value.AsStrings(rowNames), func(row string) string {
			return arg.Name + "." + row
		})), true
	case !value.IsAutomaticRowNames(rowNames) && !value.Identical(rowNames, value.Sequence(1, n)):
		collector.hasCustomNames = collector.hasCustomNames ||
			!value.Identical(rowNames, value.Sequence(collector.rowCount+1, n))
	case !collector.hasCustomNames || value.IsAtomic(arg.Value) && !value.IsMatrix(arg.Value):
		rowNames = value.Sequence(collector.rowCount+1, n)
	}
	collector.parts, collector.rowCount = append(collector.parts, rowNames), collector.rowCount+n
}

func (collector *rowNameCollector) buildRowNames() value.Vector {
	if !collector.hasCustomNames {
		return value.NewAutomaticRowNames(collector.rowCount)
	}
	names := value.Concat(collector.parts...)
	if hasDuplicates(names) {
		return value.Of(value.MakeUniqueWithSeparator(value.AsStrings(names), ""))
	}
	return names
}

func hasDuplicates(x value.Vector) bool {
	_, firstIndexes := value.GroupElements(x)
	return len(firstIndexes) < x.Len()
}
