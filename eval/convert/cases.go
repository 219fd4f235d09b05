package convert

import (
	"slices"

	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

// AsCases converts columns of equal length to cases, coercing each to a factor. Missing values are retained.
func AsCases(columns []value.Arg) (*table.Cases, table.Domain) {
	cases, domain := &table.Cases{Columns: make([][]int32, len(columns))}, make(table.Domain, len(columns))
	for v, column := range columns {
		if !value.IsAtomic(column.Value) || value.RowCount(column.Value) != column.Value.Len() {
			panic(value.Errorf("'%s' cannot be used as a factor", column.Name))
		}
		factor := value.AsFactor(column.Value)
		if v > 0 && factor.Len() != cases.Rows {
			panic(value.Errorf("all arguments must have the same length"))
		}
		cases.Rows, cases.Columns[v] = factor.Len(), factor.V
		domain[v] = table.Variable{Name: column.Name, Levels: value.Levels(factor)}
	}
	cases.Dims = domain.Dims()
	return cases, domain
}

// FromCases returns cases as a data frame of factors, sharing their columns.
// Any weights become its Freq column.
func FromCases(cases *table.Cases, domain table.Domain) *value.List {
	columns := make([]value.Arg, len(domain))
	for v, variable := range domain {
		columns[v] = value.Named(variable.Name, value.NewFactor(cases.Columns[v], variable.Levels))
	}
	if cases.Weights != nil {
		columns = append(columns, value.Named("Freq", value.Of(cases.Weights)))
	}
	return value.NewFrame(columns...)
}

// IsContinuous reports whether a column is a continuous variable and not a factor.
func IsContinuous(column value.Value) bool {
	return value.IsNumeric(column) && column.Type() != value.LogicalType
}

// SelectCompleteCases returns a data frame of columns without the rows that have a missing value, and the
// number of rows dropped.
func SelectCompleteCases(columns []value.Arg) (frame *value.List, droppedCount int) {
	frame = value.NewFrame(columns...)
	isComplete := value.FindCompleteRows(frame)
	if !slices.Contains(isComplete, false) {
		return frame, 0
	}
	rows := indices.Where(len(isComplete), func(row int) bool { return isComplete[row] })
	return value.SelectRows(frame, rows).(*value.List), len(isComplete) - len(rows)
}
