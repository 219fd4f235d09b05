package lm

import (
	"fmt"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/formula"
	"chordal/eval/value"
)

// mapDataRows returns, for each row of the data, its index among the n fitted cases, or -1 if na.exclude
// omitted it.
func mapDataRows(n int, omittedRows value.Value) []int {
	if !value.Inherits(omittedRows, "exclude") {
		return value.Range(n)
	}
	rows, nextIndex := make([]int, n+omittedRows.Len()), 0
	for _, row := range value.AsInts(omittedRows) {
		if row < 1 || row > len(rows) {
			panic(value.Errorf("the model's 'na.action' is inconsistent with its %d cases", n))
		}
		rows[row-1] = -1
	}
	for i, row := range rows {
		if row == 0 {
			rows[i], nextIndex = nextIndex, nextIndex+1
		}
	}
	return rows
}

// padExcluded inserts NA into x for each case that na.exclude omitted.
func padExcluded(x, omittedRows value.Value) value.Value {
	if !value.Inherits(omittedRows, "exclude") || x == value.Null {
		return x
	}
	rows := mapDataRows(value.RowCount(x), omittedRows)
	paddedValues, labels := formula.TakeRows(value.AsVector(x), rows), convert.RowLabels(x)
	if labels == nil {
		return paddedValues
	}
	paddedLabels := value.Of(labels).Take(rows)
	paddedLabels.Put(value.Map(value.AsInts(omittedRows), func(row int) int { return row - 1 }),
		value.Of(value.NamesOrBlank(omittedRows)))
	if value.IsMatrix(x) {
		return value.WithDimNames(paddedValues, nil, value.AsStrings(paddedLabels), value.DimLabels(x, 1))
	}
	return value.WithNames(paddedValues, value.AsStrings(paddedLabels))
}

// formatOmittedCount substitutes a message with the count of omittedRows into template. It returns "" if there are
// none.
func formatOmittedCount(omittedRows value.Value, template string) string {
	n := omittedRows.Len()
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(template, fmt.Sprintf("%d %s deleted due to missingness", n, format.Pluralize(n, "observation")))
}

func extractNAAction(c *eval.Call) value.Value {
	object := c.Arg("object")
	if object.Type() == value.ListType && value.Field(object, "na.action") != value.Null {
		return value.Field(object, "na.action")
	}
	return object.Attr("na.action")
}
