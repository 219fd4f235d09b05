package convert

import (
	"math"
	"slices"

	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

// frequencyVariableAttr marks a data frame whose column Freq is a variable and not counts.
const frequencyVariableAttr = "Freq.is.variable"

// FindFrequencyColumn returns the index of the column of counts in frame, or -1. That is the numeric column named
// Freq, unless WithFrequencyAsVariable marked frame. Pass a user's frame through args.ResolveFrequencyColumn first.
func FindFrequencyColumn(frame value.Value) int {
	if !value.IsFrame(frame) || frame.Attr(frequencyVariableAttr) != value.Null {
		return -1
	}
	for i, name := range value.Names(frame) {
		if name == "Freq" && IsContinuous(frame.(*value.List).V[i]) {
			return i
		}
	}
	return -1
}

// WithFrequencyAsVariable returns frame marked so that its column Freq is read as a variable.
func WithFrequencyAsVariable(frame value.Value) value.Value {
	return value.With(frame, frequencyVariableAttr, value.Lgl(true))
}

// WithCountColumn returns frame with its numeric column named column as the column of counts. Another column named
// Freq becomes a factor, and so remains a variable.
func WithCountColumn(frame value.Value, column string) value.Value {
	var columns []value.Arg
	for _, field := range value.Fields(frame) {
		if field.Name == column {
			field = value.Named("Freq", value.Coerce(field.Value, value.DoubleType))
		} else if field.Name == "Freq" && value.IsAtomic(field.Value) {
			field.Value = value.AsFactor(field.Value)
		}
		columns = append(columns, field)
	}
	return value.NewFrame(columns...)
}

// A Replication describes how often a data frame has each combination of the values of its variables.
type Replication uint8

// The values of a Replication.
const (
	EachOnce       Replication = iota // every combination occurs exactly once, as in a tabulation
	SomeAbsent                        // no combination repeats, but not all occur
	RepeatsEqually                    // those that occur all have the same number of rows, 2 or more
	RepeatsUnequally
)

// ClassifyReplication returns the Replication of the columns of frame other than countColumn. Rows in which every
// column is missing are ignored. A tabulation may have additional rows for missing values.
func ClassifyReplication(frame value.Value, countColumn int) Replication {
	counts := value.AsDoubles(value.AsList(frame)[countColumn])
	var columns []value.Arg
	for i, field := range value.Fields(frame) {
		if i != countColumn && value.IsAtomic(field.Value) && field.Value.Len() == len(counts) {
			columns = append(columns, field)
		}
	}
	cases, _ := AsCases(columns)
	cases.Rows = len(counts)
	completeRowCount := value.Must(cases.DropIncomplete()).Rows
	rows := indices.Where(len(counts), func(row int) bool {
		return !math.IsNaN(counts[row]) || !isBlankRow(cases, row)
	})
	combinations, gridSize := &table.Cases{Rows: len(rows)}, 1.0
	for v, codes := range cases.Columns {
		codes = indices.Pick(codes, rows)
		missingCode, isUsed, usedLevelCount := int32(cases.Dims[v]+1), make([]bool, cases.Dims[v]+1), 0
		for row, code := range codes {
			if code == value.NAInt {
				codes[row] = missingCode
			} else if !isUsed[code] {
				isUsed[code], usedLevelCount = true, usedLevelCount+1
			}
		}
		combinations.Columns, combinations.Dims = append(combinations.Columns, codes),
			append(combinations.Dims, int(missingCode))
		gridSize *= float64(usedLevelCount)
	}
	rowCounts := combinations.ComputeTotals(combinations.Stratify(value.Range(len(columns))))
	switch {
	case len(rows) == 0:
		return EachOnce
	case slices.Min(rowCounts) != slices.Max(rowCounts):
		return RepeatsUnequally
	case rowCounts[0] > 1:
		return RepeatsEqually
	case gridSize != float64(completeRowCount):
		return SomeAbsent
	}
	return EachOnce
}

// isBlankRow reports whether every variable of cases is missing in row.
func isBlankRow(cases *table.Cases, row int) bool {
	return !slices.ContainsFunc(cases.Columns, func(codes []int32) bool { return codes[row] != value.NAInt })
}

// ExpandCounts returns data without its column of counts, and with each row repeated as often as its count. It
// returns data unchanged if there is no such column. argumentName identifies data in error messages.
func ExpandCounts(data value.Value, argumentName string) value.Value {
	countColumn := FindFrequencyColumn(data)
	if countColumn < 0 {
		return data
	}
	counts := AsCountData(data, nil, argumentName).allCases.Weights
	total := 0.0
	for _, count := range counts {
		if count != math.Trunc(count) {
			panic(value.Errorf("the counts in '%s$Freq' must be whole numbers here, not %s", argumentName,
				value.NumberToString(count)))
		}
		total += count
	}
	value.CheckLength(total * float64(data.Len()))
	rows := make([]int, 0, int(total))
	for row, count := range counts {
		for range int(count) {
			value.Checkpoint(len(rows))
			rows = append(rows, row)
		}
	}
	columns := slices.Delete(value.Fields(data), countColumn, countColumn+1)
	return value.NewFrame(value.Map(columns, func(column value.Arg) value.Arg {
		return value.Named(column.Name, value.SelectRows(column.Value, rows))
	})...)
}
