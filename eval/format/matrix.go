package format

import (
	"fmt"
	"strconv"
	"strings"

	"chordal/eval/value"
)

func (p Printer) printMatrix(x value.Vector) {
	rowCount, columnCount := value.Dim(x)[0], value.Dim(x)[1]
	if rowCount == 0 && columnCount == 0 {
		p.writeLine("<0 x 0 matrix>")
		return
	}
	visibleRowCount := min(rowCount, max(1, p.MaxEntries/max(1, columnCount)))
	visibleColumnCount := min(columnCount, p.MaxEntries)
	if columnCount == 0 {
		visibleRowCount = rowCount
	}
	p.printSlice(x, 0, visibleRowCount, visibleColumnCount)
	omittedCounts := append(formatCount(rowCount-visibleRowCount, "row"),
		formatCount(columnCount-visibleColumnCount, "column")...)
	if omittedCounts != nil {
		p.printOmissionNote(strings.Join(omittedCounts, " and "))
	}
}

// formatCount returns a phrase such as "2 rows", or nil if count is 0.
func formatCount(count int, noun string) []string {
	if count == 0 {
		return nil
	}
	return []string{strconv.Itoa(count) + " " + Pluralize(count, noun)}
}

// Pluralize returns noun with the suffix s unless count is 1.
func Pluralize(count int, noun string) string {
	if count == 1 {
		return noun
	}
	return noun + "s"
}

// printSlice prints the first rowCount rows and visibleColumnCount columns of the matrix that starts at
// offset in x, in as many blocks of columns as Width requires.
func (p Printer) printSlice(x value.Vector, offset, rowCount, visibleColumnCount int) {
	dimensionNames := value.DimTitles(x)
	var rowLabels []string
	var columns [][]string
	p.runLayout((rowCount+1)*(visibleColumnCount+1), func() {
		rowLabels = formatRowLabels(value.DimLabels(x, 0), dimensionNames, value.RowCount(x), rowCount)
		columns = p.formatColumns(x, offset, rowCount, visibleColumnCount)
	})
	for isFirstBlock := true; isFirstBlock || len(columns) > 0; isFirstBlock = false {
		columnCount, lineWidth := 0, Width(rowLabels[0])
		for columnCount < len(columns) && (columnCount == 0 || lineWidth+Width(columns[columnCount][0]) < p.Width) {
			lineWidth += Width(columns[columnCount][0])
			columnCount++
		}
		if dimensionNames != nil {
			p.writeLine(Spaces(Width(rowLabels[0])), Label(value.FormatNAString(dimensionNames[1])))
		}
		for i, label := range rowLabels {
			p.writeLine(label, strings.Join(value.Map(columns[:columnCount], func(column []string) string {
				return column[i]
			}), ""))
		}
		columns = columns[columnCount:]
	}
}

// formatColumns returns the padded label and cells of each of the first columnCount columns of the matrix
// that starts at offset in x.
func (p Printer) formatColumns(x value.Vector, offset, rowCount, columnCount int) [][]string {
	labels, align, totalRowCount := value.DimLabels(x, 1), p.selectAlignment(x), value.RowCount(x)
	return value.Map(value.Range(columnCount), func(j int) []string {
		label := fmt.Sprintf("[,%d]", j+1)
		if labels != nil {
			label = Label(labels[j])
		}
		start := offset + j*totalRowCount
		column := append([]string{label}, p.FormatCells(x.Slice(start, start+rowCount))...)
		width := MaxWidth(column)
		if labels == nil && x.Type() == value.CharacterType {
			column[0] = AlignLeft(label, width)
		}
		return value.Map(column, func(s string) string { return Spaces(p.Gap) + align(s, width) })
	})
}

// formatRowLabels returns the corner cell and then the labels of the first visibleRowCount rows, padded to
// one width.
func formatRowLabels(labels, dimensionNames []string, rowCount, visibleRowCount int) []string {
	rowLabels, width := make([]string, visibleRowCount), len(strconv.Itoa(rowCount+1))+len("[,]")
	for i := range rowLabels {
		if labels != nil {
			rowLabels[i] = Label(labels[i])
		} else {
			rowLabels[i] = AlignRight(fmt.Sprintf("[%d,]", i+1), width)
		}
	}
	if labels != nil {
		width = MaxWidth(rowLabels)
	}
	cornerLabel, indent := "", 0
	if dimensionNames != nil {
		cornerLabel = Label(value.FormatNAString(dimensionNames[0]))
		indent = max(2, Width(cornerLabel)-width)
	}
	rowLabels = value.Map(rowLabels, func(s string) string { return Spaces(indent) + AlignLeft(s, width) })
	return append([]string{AlignLeft(cornerLabel, indent+width)}, rowLabels...)
}

func (p Printer) printArray(x value.Vector) {
	dim := value.Dim(x)
	sliceCount := value.CellCount(dim[2:])
	if sliceCount == 0 {
		p.writeLine("<", strings.Join(value.Map(dim, strconv.Itoa), " x "), " array of ", x.Type().String(), ">")
		p.Quote, p.Right = false, true
		p.printSlice(value.WithAttrsOf(value.Make[string](dim[0]*dim[1]), x), 0, dim[0], dim[1])
		p.writeLine()
		return
	}
	sliceSize, sliceIndex := dim[0]*dim[1], 0
	for ; sliceIndex < sliceCount && (sliceIndex == 0 || sliceIndex*sliceSize < p.MaxEntries); sliceIndex++ {
		rowCount, columnCount := dim[0], dim[1]
		remainingEntries := p.MaxEntries - sliceIndex*sliceSize
		if remainingEntries < sliceSize {
			rowCount, columnCount = max(1, remainingEntries/columnCount), min(columnCount, remainingEntries)
		}
		p.writeLine(formatSliceHeading(x, sliceIndex), "\n")
		p.printSlice(x, sliceIndex*sliceSize, rowCount, columnCount)
		p.writeLine()
	}
	if sliceIndex < sliceCount {
		p.printOmissionNote(formatCount(sliceCount-sliceIndex, "slice")[0])
	}
}

func formatSliceHeading(x value.Vector, sliceIndex int) string {
	heading, dimensionNames := ", ", value.DimTitles(x)
	for d, extent := range value.Dim(x) {
		if d < 2 {
			continue
		}
		switch labels := value.DimLabels(x, d); {
		case labels == nil:
			heading += ", " + strconv.Itoa(sliceIndex%extent+1)
		case dimensionNames != nil:
			heading += ", " + Label(value.FormatNAString(dimensionNames[d])) + " = " +
				Label(value.FormatNAString(labels[sliceIndex%extent]))
		default:
			heading += ", " + Label(value.FormatNAString(labels[sliceIndex%extent]))
		}
		sliceIndex /= extent
	}
	return heading
}
