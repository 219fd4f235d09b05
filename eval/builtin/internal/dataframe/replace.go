package dataframe

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/value"
)

// RecycleToColumn recycles v to a column of n rows, and raises an error unless its row count divides n.
func RecycleToColumn(v value.Value, n int) value.Value {
	if _, ok := v.(value.Vector); !ok {
		panic(value.Errorf("a column must be a vector or a list, not %s", eval.Describe(v)))
	}
	rowCount := value.RowCount(v)
	if rowCount != n && (rowCount == 0 || rowCount > n || n%rowCount != 0 || len(value.Dim(v)) > 1) {
		panic(value.Errorf("replacement has %d %s, data has %d", rowCount, format.Pluralize(rowCount, "row"), n))
	}
	return WithoutNames(RecycleRows(v, n))
}

// ResolveOrAddColumns returns the column indexes that subscript selects, and appends a NULL column to f for each new
// one.
func (f *Frame) ResolveOrAddColumns(subscript value.Value) []int {
	if f.Names == nil {
		f.Names = make([]string, len(f.Columns))
	}
	columns := value.ResolveSubscript(subscript, len(f.Columns), f.Names)
	subscriptNames, isByName := subscript.(*value.Character)
	for k, j := range columns {
		switch {
		case j >= 0:
		case !isByName || subscriptNames.V[k] == value.NAString:
			panic(value.Errorf("missing values are not allowed in subscripted assignments of data frames"))
		case subscriptNames.V[k] == "":
			panic(value.Errorf(`column name "" cannot match any column`))
		default:
			columns[k] = len(f.Columns)
			f.Add(subscriptNames.V[k], value.Null)
		}
	}
	for _, j := range slices.Sorted(slices.Values(columns)) {
		if j > len(f.Columns) {
			panic(value.Errorf("new columns would leave holes after existing columns"))
		}
		if j == len(f.Columns) {
			f.Add("V"+strconv.Itoa(j+1), value.Null)
		}
	}
	return columns
}
