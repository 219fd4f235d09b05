package format

import (
	"fmt"
	"strconv"
	"strings"

	"chordal/eval/value"
)

func (p Printer) printVector(x value.Vector) {
	if x.Len() == 0 {
		p.writeLine(formatNamedPrefix(x), value.Class(value.WithoutAttributes(x))[0], "(0)")
		return
	}
	visibleCount := x.Len()
	if visibleCount > p.MaxEntries+1 {
		visibleCount = p.MaxEntries
	}
	var cells, names []string
	var width int
	p.runLayout(visibleCount+estimateTextCost(x, visibleCount), func() {
		cells = p.FormatCells(x.Slice(0, visibleCount))
		if value.Names(x) != nil {
			names = value.Map(value.Names(x)[:visibleCount], Label)
		}
		width = max(MaxWidth(cells), MaxWidth(names))
	})
	if names != nil {
		dimensionNames := value.DimTitles(x)
		if dimensionNames != nil {
			p.writeLine(Label(dimensionNames[0]))
		}
		p.printNamedCells(cells, names, width)
	} else {
		p.printIndexedCells(cells, width, p.selectAlignment(x))
	}
	if visibleCount < x.Len() {
		p.printOmissionNote(fmt.Sprintf("%d entries", x.Len()-visibleCount))
	}
}

// estimateTextCost returns the cost of formatting the strings in the first visibleCount elements of x, as an
// equivalent number of cells.
func estimateTextCost(x value.Vector, visibleCount int) (cellCount int) {
	const bytesPerCell = 8
	if text, ok := x.(*value.Character); ok {
		for _, s := range text.V[:visibleCount] {
			cellCount += len(s) / bytesPerCell
		}
	}
	return cellCount
}

func (p Printer) printOmissionNote(description string) {
	p.writeNote(` [ reached 'max' / getOption("max.print") -- omitted ` + description + " ]")
}

// selectAlignment returns the function that pads the cells of x. Only strings and lists are left-aligned.
func (p Printer) selectAlignment(x value.Vector) func(string, int) string {
	if x.Type() >= value.CharacterType && !p.Right {
		return AlignLeft
	}
	return AlignRight
}

func (p Printer) printIndexedCells(cells []string, width int, align func(string, int) string) {
	labelWidth := len(strconv.Itoa(len(cells))) + len("[]")
	cellsPerLine := max(1, (p.Width-labelWidth)/max(1, width+p.Gap))
	for start := 0; start < len(cells); start += cellsPerLine {
		var line strings.Builder
		line.WriteString(AlignRight("["+strconv.Itoa(start+1)+"]", labelWidth))
		for _, cell := range cells[start:min(start+cellsPerLine, len(cells))] {
			line.WriteString(Spaces(p.Gap))
			line.WriteString(align(cell, width))
		}
		p.writeLine(line.String())
	}
}

func (p Printer) printNamedCells(cells, names []string, width int) {
	cellsPerLine := max(1, p.Width/max(1, width+p.Gap))
	pad := func(s string) string { return AlignRight(s, width) + Spaces(p.Gap) }
	for start := 0; start < len(cells); start += cellsPerLine {
		end := min(start+cellsPerLine, len(cells))
		p.writeLine(value.Map(names[start:end], pad)...)
		p.writeLine(value.Map(cells[start:end], pad)...)
	}
}
