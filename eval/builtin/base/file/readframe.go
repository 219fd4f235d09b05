package file

import (
	"slices"

	"chordal/eval/convert"
	"chordal/eval/io/delimited"
	"chordal/eval/value"
)

func (r *tableReader) buildFrame(table delimited.Table, classes []string) value.Value {
	var columns []value.Arg
	for j, column := range table.Columns {
		if classes[j] != "NULL" {
			columns = append(columns, value.Named(r.names[j], column))
		}
	}
	var rowNames value.Value = value.NewAutomaticRowNames(table.RowCount)
	extractRowNames := func(j int) {
		if j < 0 || j >= len(columns) {
			panic(r.NewArgumentError("row.names", "the name or number of a column"))
		}
		rowNames = columns[j].Value
		columns = slices.Delete(columns, j, j+1)
	}
	switch {
	case !r.Has("row.names") && r.hasRowNameColumn:
		extractRowNames(0)
	case !r.HasNonNull("row.names"):
	case r.Arg("row.names").Len() != 1:
		rowNames = value.Of(r.Strings("row.names"))
	default:
		indexes := value.ResolveSubscript(r.Arg("row.names"), len(columns),
			value.Map(columns, func(a value.Arg) string {
				return a.Name
			}))
		if len(indexes) != 1 {
			panic(r.NewArgumentError("row.names", "the name or number of a column"))
		}
		extractRowNames(indexes[0])
	}
	if !value.IsAutomaticRowNames(rowNames) {
		rowNames = convert.AsRowNames(rowNames, table.RowCount, "; pass row.names = NULL to keep them as a column")
	}
	frame := value.WithNames(value.Of(value.Map(columns, func(a value.Arg) value.Value { return a.Value })),
		value.Map(columns, func(a value.Arg) string { return a.Name }))
	return value.With(value.WithClass(frame, "data.frame"), "row.names", rowNames)
}
