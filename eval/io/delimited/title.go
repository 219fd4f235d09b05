package delimited

import (
	"fmt"
	"slices"

	"chordal/eval/value"
)

// CountTitleRows returns the number of rows of grid that appear to precede its header, and whether the
// evidence suffices to skip them.
func CountTitleRows(grid [][]string) (titleRowCount int, isCertain bool) {
	var rows []row
	for i, fields := range grid {
		r := newRow(fields, i, len(rows) > 0 && rows[len(rows)-1].start < i-1)
		if r.nonBlankCount > 0 {
			rows = append(rows, r)
		}
	}
	if len(rows) == 0 || len(grid[0]) < 2 {
		return 0, false
	}
	titleRowCount = countLeadingTitleRows(rows, len(grid[0]), ',')
	return rows[titleRowCount].start, isTitleCertain(rows, titleRowCount, len(grid[0]))
}

// DescribeTitle returns the assumption made about an apparent title of lineCount lines, which is skipped only if
// isCertain.
func DescribeTitle(lineCount int, isCertain bool) string {
	if isCertain {
		return fmt.Sprintf("skip = %d, for a title above the header", lineCount)
	}
	return fmt.Sprintf("that the first row is the header (if it is a title, pass skip = %d)", lineCount)
}

// isTitleCertain reports whether the first titleRowCount of rows cannot be the header and first cases of a table with
// width columns.
func isTitleCertain(rows []row, titleRowCount, width int) bool {
	firstWidth := len(rows[0].fields)
	switch {
	case titleRowCount == 0, firstWidth != width && firstWidth != width-1,
		slices.ContainsFunc(rows[1:titleRowCount], func(r row) bool { return len(r.fields) != width }):
		return true
	case slices.ContainsFunc(rows[:titleRowCount], func(r row) bool { return r.nonBlankCount == width }):
		return false
	}
	// A spreadsheet pads a title with empty cells, which could also be columns without names.
	return firstWidth < width || isDistinctHeader(rows[titleRowCount], rows[titleRowCount+1:], 2)
}

// isDistinctHeader reports whether header cannot be one of dataRows: none of its fields recurs, and it follows a
// blank line, or names a numeric column, or names a column of at least minRowCount values that mostly repeat.
func isDistinctHeader(header row, dataRows []row, minRowCount int) bool {
	if !isHeader(header, dataRows, header.followsBlankLine) {
		return false
	}
	if header.followsBlankLine || isHeaderOfNumericColumn(header, dataRows) {
		return true
	}
	for j := range header.fields {
		levels := map[string]bool{}
		for _, r := range dataRows {
			levels[r.fields[min(j, len(r.fields)-1)]] = true
		}
		if len(dataRows) >= minRowCount && 3*len(levels) <= 2*len(dataRows) {
			return true
		}
	}
	return false
}

// countLeadingTitleRows returns the number of rows that precede the header of a table with width columns.
func countLeadingTitleRows(rows []row, width int, separator byte) int {
	const maxTitleRows = 20
	isHeaderCandidate := func(r row) bool {
		return r.nonBlankCount >= width-1 && (separator != Whitespace || r.nonBlankCount <= width)
	}
	firstCandidate := slices.IndexFunc(rows, isHeaderCandidate)
	if firstCandidate < 0 || firstCandidate > maxTitleRows {
		return 0
	}
	// A title can have as many words as the table has columns. Such a title is recognized only by a blank
	// line or a single cell, followed by a non-numeric row above numbers.
	for k := firstCandidate + 1; k < min(len(rows)-1, maxTitleRows); k++ {
		previousRow := rows[k-1]
		isSingleCell := k == firstCandidate+1 && previousRow.nonBlankCount == 1 && isNonBlank(previousRow.fields[0])
		if (rows[k].followsBlankLine || isSingleCell) && isHeaderCandidate(rows[k]) &&
			isHeaderOfNumericColumn(rows[k], rows[k+1:]) {
			return k
		}
		if k == firstCandidate+1 && rows[k].followsBlankLine && previousRow.nonBlankCount < width &&
			len(rows[k].fields) == width && hasDuplicateFirstField(rows[k:]) {
			return k
		}
		if isSingleCell && hasDuplicateFirstField(rows[k:]) && !slices.ContainsFunc(rows[k].fields, isNumber) {
			return k
		}
		if len(previousRow.fields) == width && len(rows[k].fields) == width &&
			slices.ContainsFunc(rows[k].fields, isNumber) {
			break // the data rows have started
		}
	}
	// Otherwise an apparent title may be a header of the wrong length.
	hasOnlySingleCells := separator != Whitespace && !slices.ContainsFunc(rows[:firstCandidate], func(r row) bool {
		return r.nonBlankCount > 1
	})
	if firstCandidate == len(rows)-1 ||
		!isHeader(rows[firstCandidate], rows[firstCandidate+1:], hasOnlySingleCells ||
			rows[firstCandidate].followsBlankLine) {
		return 0
	}
	return firstCandidate
}

// isHeader reports whether header has non-numeric fields, none of which recurs in its column of dataRows.
func isHeader(header row, dataRows []row, allowNumbers bool) bool {
	wordCount := 0
	for j, name := range header.fields {
		switch {
		case !isNonBlank(name), isNumber(name) && allowNumbers:
		case isNumber(name), slices.ContainsFunc(dataRows, func(r row) bool {
			return j < len(r.fields) && r.fields[j] == name
		}):
			return false
		default:
			wordCount++
		}
	}
	return wordCount > 0
}

// hasDuplicateFirstField reports whether the first column has duplicates, and so cannot be row names.
func hasDuplicateFirstField(rows []row) bool {
	names := value.Of(value.Map(rows, func(r row) string { return r.fields[0] }))
	return value.Unique(names).Len() < len(rows)
}

// isHeaderOfNumericColumn reports whether header has no numeric field, and names at least one column of
// dataRows that is mostly numeric.
func isHeaderOfNumericColumn(header row, dataRows []row) bool {
	if slices.ContainsFunc(header.fields, isNumber) {
		return false
	}
	for j, name := range header.fields {
		numericCount := 0
		for _, r := range dataRows {
			numericCount += int(value.BoolOf(j < len(r.fields) && isNumber(r.fields[j])))
		}
		if isNonBlank(name) && name != "NA" && 2*numericCount > len(dataRows) {
			return true
		}
	}
	return false
}
