package fileargs

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/io/delimited"
	"chordal/eval/value"
)

// ReportAssumptions emits a message that lists the assumptions made in reading the file called name, if there are
// any.
func ReportAssumptions(c *eval.Call, name string, assumptions []string) {
	if assumptions != nil {
		c.Messagef("Reading '%s' assumed %s.", name, strings.Join(assumptions, "; "))
	}
}

// DescribeEmptyRows returns the assumptions made about the rows of table that have no value.
func DescribeEmptyRows(table delimited.Table) (assumptions []string) {
	count := table.EmptyRowCount
	if count > 0 {
		assumptions = append(assumptions, fmt.Sprintf("that %d empty %s between cases must be kept, as missing values",
			count, format.Pluralize(count, "row")))
	}
	if count := table.TrimmedRowCount; count > 0 {
		assumptions = append(assumptions,
			fmt.Sprintf("that %d empty %s at the end can be dropped", count, format.Pluralize(count, "row")))
	}
	return assumptions
}

// A ColumnDiagnostics collects likely data-entry errors in a table that was read, so that one that occurs in many
// columns is reported once. It never modifies the data.
type ColumnDiagnostics struct {
	*eval.Call
	NAParam     string // the name of the parameter that lists the NA strings
	diagnostics []diagnostic
}

type diagnostic struct {
	text    string
	columns []string
}

// Add records the message that template and args format for column. Identical messages are merged.
func (r *ColumnDiagnostics) Add(column, template string, args ...any) {
	text := fmt.Sprintf(template, args...)
	i := slices.IndexFunc(r.diagnostics, func(f diagnostic) bool { return f.text == text })
	if i >= 0 {
		r.diagnostics[i].columns = append(r.diagnostics[i].columns, column)
	} else {
		r.diagnostics = append(r.diagnostics, diagnostic{text, []string{column}})
	}
}

// ReportFindings emits a message for each diagnostic, and one if the last row of frame holds totals or a footnote.
func (r *ColumnDiagnostics) ReportFindings(frame value.Value) {
	const maxListedColumns = 8
	for _, f := range r.diagnostics {
		names := "'" + strings.Join(f.columns[:min(len(f.columns), maxListedColumns)], "', '") + "'"
		if len(f.columns) > maxListedColumns {
			names += fmt.Sprintf(" and %d more", len(f.columns)-maxListedColumns)
		}
		r.Messagef("In %s %s, %s.", format.Pluralize(len(f.columns), "column"), names, f.text)
	}
	reportTotalsRow(r.Call, value.AsList(frame))
	reportFootnoteRow(r.Call, value.AsList(frame))
}

// collectLevels returns the distinct non-blank strings in cells, and the number of empty cells. It stops
// after maxLevels + 1 levels.
func collectLevels(cells []string) (levels []string, emptyCount int) {
	seen := map[string]bool{}
	for _, cell := range cells {
		if cell == "" {
			emptyCount++
		} else if !seen[cell] && cell != value.NAString && strings.TrimSpace(cell) != "" {
			seen[cell] = true
			levels = append(levels, cell)
			if len(levels) > maxLevels {
				break
			}
		}
	}
	return levels, emptyCount
}

const maxLevels = 1000 // a column with more distinct values is not treated as categorical

// CheckFactorColumn checks the cells of a column that is read as a factor.
func (r *ColumnDiagnostics) CheckFactorColumn(name string, cells []string) {
	levels, _ := collectLevels(cells)
	warnOfSimilarLevels(r.Call, name, levels)
}

// CheckTextColumn checks the cells of a column whose inferred type is character.
func (r *ColumnDiagnostics) CheckTextColumn(name string, cells []string) {
	levels, emptyCount := collectLevels(cells)
	warnOfSimilarLevels(r.Call, name, levels)
	if len(levels) == 0 {
		return
	}
	reportMissingMarker := func(marker, effect string) {
		r.Add(name, "%s %s; if it means a missing value, list it in '%s'", value.Quote(marker, '"'), effect, r.NAParam)
	}
	nonNumericLevels := slices.DeleteFunc(slices.Clone(levels), isNumeral)
	markerIndex, numericCount := slices.IndexFunc(nonNumericLevels, isMissingMarker), len(levels)-len(nonNumericLevels)
	switch suggestion := suggestNumberConversion(levels); {
	case len(nonNumericLevels) == 0 && slices.ContainsFunc(levels, delimited.IsRoundedInteger):
		r.Add(name, "the integers have more digits than a number can hold, so they are read as text")
	case suggestion != "":
		r.Add(name, "%s", suggestion)
	case len(nonNumericLevels) > 0 && numericCount >= 3*len(nonNumericLevels),
		markerIndex >= 0 && numericCount > 0 && len(nonNumericLevels) == 1:
		reportMissingMarker(nonNumericLevels[max(markerIndex, 0)], "makes the numbers text")
	case markerIndex >= 0:
		reportMissingMarker(nonNumericLevels[markerIndex], "is read as a level")
	}
	// An empty cell is likely to be a missing value only if the other values repeat.
	if emptyCount > 0 && len(levels) > 1 && len(levels) <= maxLevels && 5*len(levels) <= len(cells)-emptyCount {
		reportMissingMarker("", "is read as a level")
	}
	if r.NAParam == "na.strings" && !r.Has("strip.white") && !slices.ContainsFunc(levels, func(level string) bool {
		return level[0] != ' '
	}) {
		r.Add(name, "every value starts with a space; strip.white = TRUE removes it")
	}
}

func isNumeral(text string) bool {
	_, ok := value.ParseNumber(strings.Replace(text, ",", ".", 1))
	return ok
}

func isMissingMarker(text string) bool {
	return slices.Contains([]string{"n/a", "#n/a", "n.a.", "?", ".", "#div/0!", "#value!"},
		strings.ToLower(strings.TrimSpace(text)))
}

// suggestNumberConversion returns advice for a column that is character only because of its grouping or
// decimal marks, or "". The column is not converted: a script written for R removes such marks itself, and
// would then remove a decimal point.
func suggestNumberConversion(levels []string) string {
	const groupingMessage = "the numbers group their thousands, so they are read as text; convert each with "
	matchesMarks := func(groupingMarks, decimal string) bool {
		hasMark := false
		for _, level := range levels {
			integerPart, fraction, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(level), "-"), decimal)
			groups := strings.FieldsFunc(integerPart, func(r rune) bool {
				return strings.ContainsRune(groupingMarks, r)
			})
			if integerPart == "" || strings.Trim(strings.Join(groups, "")+fraction, "0123456789") != "" ||
				len(groups) == 0 ||
				slices.ContainsFunc(groups[1:], func(digits string) bool { return len(digits) != 3 }) {
				return false
			}
			hasMark = hasMark || len(groups) > 1 || groupingMarks == "" && fraction != ""
		}
		return hasMark
	}
	const spaces = " \u00a0\u202f'’"
	switch {
	case matchesMarks(","+spaces, "."):
		return groupingMessage + `as.numeric(gsub("[^0-9.-]", "", x)), if its decimal mark is the point`
	case matchesMarks("."+spaces, ","):
		return groupingMessage + `as.numeric(sub(",", ".", gsub("[^0-9,-]", "", x))), if its decimal mark is the comma`
	case matchesMarks("", ","):
		return `values with commas are read as text; if the commas are decimal marks, ` +
			`convert each with as.numeric(sub(",", ".", x))`
	case matchesMarks("", "."):
		return "values with points are read as text; if the points are decimal marks, convert each with as.numeric(x)"
	}
	return ""
}

func warnOfSimilarLevels(c *eval.Call, name string, levels []string) {
	const maxListedGroups = 5
	if len(levels) > maxLevels {
		return
	}
	var variantKeys []string // of the levels that have several spellings
	spellings := map[string][]string{}
	for _, level := range levels {
		key := norm.NFC.String(strings.ToLower(strings.Join(strings.Fields(level), "")))
		spellings[key] = append(spellings[key], value.Quote(level, '"'))
		if len(spellings[key]) == 2 && len(variantKeys) < maxListedGroups {
			variantKeys = append(variantKeys, key)
		}
	}
	if variantKeys != nil {
		groups := value.Map(variantKeys, func(key string) string { return strings.Join(spellings[key], " and ") })
		c.Warnf("column '%s' has levels that differ only in case or spaces: %s", name, strings.Join(groups, "; "))
	}
}

// reportFootnoteRow emits a message if the last row has only several words in its first column, and the row before
// it has other values too.
func reportFootnoteRow(c *eval.Call, columns []value.Value) {
	if len(columns) < 2 || columns[0].Len() < 2 {
		return
	}
	hasOtherValues := func(row int) bool {
		return slices.ContainsFunc(columns[1:], func(column value.Value) bool {
			text, isText := column.(*value.Character)
			return !value.AsVector(column).IsNA(row) && (!isText || text.V[row] != "")
		})
	}
	lastRow := columns[0].Len() - 1
	if text, ok := columns[0].(*value.Character); ok && len(strings.Fields(text.V[lastRow])) > 1 &&
		!hasOtherValues(lastRow) && hasOtherValues(lastRow-1) {
		c.Messagef("The last row holds only %s; if it is not a case, drop it with head(x, -1).",
			value.Quote(text.V[lastRow], '"'))
	}
}

// reportTotalsRow emits a message if each number in the last row is the sum of its column's other values, as
// in a spreadsheet's totals row.
func reportTotalsRow(c *eval.Call, columns []value.Value) {
	const minAddends, relativeTolerance = 3, 1e-9
	totalCount, hasLabelColumn := 0, false
	for _, column := range columns {
		lastRow := column.Len() - 1
		if lastRow < minAddends {
			return
		}
		if !value.IsNumeric(column) || column.Type() == value.LogicalType || value.IsObject(column) {
			hasLabelColumn = true
		} else if !value.AsVector(column).IsNA(lastRow) {
			numbers, sum, addendCount := value.AsDoubles(column), 0.0, 0
			for _, x := range numbers[:lastRow] {
				if x != 0 && !math.IsNaN(x) {
					sum, addendCount = sum+x, addendCount+1
				}
			}
			if math.Abs(sum-numbers[lastRow]) > relativeTolerance*math.Abs(sum) {
				return
			}
			if addendCount >= minAddends && sum != 0 && !math.IsInf(sum, 0) {
				totalCount++
			}
		}
	}
	if totalCount > 1 || totalCount == 1 && hasLabelColumn {
		c.Messagef("The last row holds the sums of the others; if it is not a case, drop it with head(x, -1).")
	}
}
