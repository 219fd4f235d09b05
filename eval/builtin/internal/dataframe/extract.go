package dataframe

import (
	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

// Extract implements x[j] and x[i, j] for a data frame, from the arguments x, i, j and drop.
func Extract(c *eval.Call) value.Value {
	x, subscripts := c.DataFrame("x"), c.Subscripts("i", "j")
	switch {
	case len(subscripts) == 0:
		return x
	case len(subscripts) == 1 && value.IsMatrix(subscripts[0]):
		return value.Subset(AsMatrix(c, x), subscripts, true)
	case len(subscripts) == 1:
		return SelectColumns(x, ResolveColumns(x, subscripts[0]))
	}
	i, columns, drop := subscripts[0], ResolveColumns(x, subscripts[1]), c.Bool("drop")
	if len(columns) == 1 && drop {
		if value.IsEmptyArg(i) {
			return x.V[columns[0]]
		}
		return value.SelectRows(x.V[columns[0]], ResolveRows(c, x, i))
	}
	if !value.IsEmptyArg(subscripts[1]) {
		x = SelectColumns(x, columns)
	}
	if !value.IsEmptyArg(i) {
		x = SelectRows(c, x, ResolveRows(c, x, i))
	}
	if drop && c.Has("drop") && value.FrameRowCount(x) == 1 {
		return Unpack(x).ToList()
	}
	return x
}

// ResolveColumns returns the column indexes of x that subscript selects, and raises an error for an undefined column.
func ResolveColumns(x *value.List, subscript value.Value) []int {
	names := value.Names(x)
	columns := value.ResolveSubscript(subscript, x.Len(), names)
	for k, j := range columns {
		if j >= 0 && j < x.Len() {
			continue
		}
		if subscriptNames, ok := subscript.(*value.Character); ok {
			name := value.FormatNAString(subscriptNames.V[k])
			panic(
				value.Errorf("undefined columns selected").Detailf(": there is no '%s'%s", name,
					value.SuggestName(name, names)))
		}
		panic(value.Errorf("undefined columns selected"))
	}
	return columns
}

// ResolveRows returns the row indexes of x that subscript selects. As in R, row names are matched partially.
func ResolveRows(c *eval.Call, x *value.List, subscript value.Value) []int {
	subscriptNames, ok := subscript.(*value.Character)
	if !ok {
		return value.ResolveSubscript(subscript, value.FrameRowCount(x), nil)
	}
	names := FormatRowNames(c, x)
	rows := value.ResolveSubscript(subscriptNames, len(names), names)
	for _, k := range FindIndexes(rows, -1) {
		c.CheckInterrupt()
		rows[k] = value.PartialMatch(subscriptNames.V[k], names)
	}
	return rows
}

// SelectColumns returns the data frame of the columns of x at the given indexes, with unique names.
func SelectColumns(x *value.List, columns []int) *value.List {
	f := Frame{Columns: indices.Pick(x.V, columns), RowNames: value.AsVector(x.Attr("row.names"))}
	names := value.Names(x)
	if names != nil {
		f.Names = value.MakeUnique(indices.Pick(names, columns))
	}
	return value.With(value.With(f.ToList(), "row.names", f.RowNames), "class", x.Attr("class"))
}
