package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"
)

// annotateDrawing returns the drawing with its edge list, notes and legend.
func (s *textRenderer) annotateDrawing() *Grid {
	drawing := s.grid
	if s.isAmbiguous { // the list comes first, or it would scroll the drawing out of the window
		s.grid = NewGrid(drawing.ColumnCount, 0, s.depth)
		if drawing.RowCount == 0 {
			s.writeWrappedText(
				1, 0, fmt.Sprintf("%d nodes and %d edges are too tangled to draw here; use svg() or pdf()",
					len(s.Nodes), len(s.Edges)), Style{})
		}
		s.writeEdgeList()
		if drawing.RowCount > 0 {
			s.grid.AppendRows(1 + drawing.RowCount)
			s.grid.Paste(drawing, 0, s.grid.RowCount-drawing.RowCount)
		}
	}
	for _, note := range slices.Concat(s.notes, s.buildColorNotes()) {
		s.writeWrappedText(1, s.grid.RowCount, note, Style{})
	}
	s.writeLegend()
	return s.grid
}

// writeWrappedText writes text with line wrapping, starting at column and row, and returns the next free row.
func (s *textRenderer) writeWrappedText(column, row int, text string, style Style) int {
	for line := range strings.SplitSeq(ansi.Wrap(SanitizeText(text), s.grid.ColumnCount-column-1, ""), "\n") {
		s.grid.AppendRows(max(0, row+1-s.grid.RowCount))
		s.grid.Write(column, row, line, style)
		row++
	}
	return row
}

// writeEdgeList writes one line per node and kind of incident edge. A directed edge is listed only at its head,
// so the list for a DAG shows each node's parents.
func (s *textRenderer) writeEdgeList() {
	names, indent := make([]string, len(s.Nodes)), 0
	for v, node := range s.Nodes {
		names[v] = s.addMarkers(s.nodeName(v), node)
		indent = max(indent, min(uniseg.StringWidth(names[v]), s.grid.ColumnCount/3))
	}
	for v, name := range names {
		var symbols []string
		neighboursBySymbol := map[string][]string{}
		for _, e := range s.Edges {
			if !e.isListedAt(v) {
				continue
			}
			symbol, neighbourName := e.formatSymbol(v), s.nodeName(e.otherEndpoint(v))
			if e.Label != "" {
				neighbourName += " (" + e.Label + ")"
			}
			if neighboursBySymbol[symbol] == nil {
				symbols = append(symbols, symbol)
			}
			neighboursBySymbol[symbol] = append(neighboursBySymbol[symbol], neighbourName)
		}
		row := s.writeWrappedText(1, s.grid.RowCount, name, s.resolveNodeStyle(v))
		if uniseg.StringWidth(name) <= indent {
			row-- // the list starts on the same line as the name
		}
		for _, symbol := range symbols {
			nextRow := s.writeWrappedText(indent+5, row, strings.Join(neighboursBySymbol[symbol], ", "), Style{})
			s.grid.Write(indent+2, row, symbol, Style{})
			row = nextRow
		}
	}
}

func (e Edge) isListedAt(v int) bool {
	return (v == e.From || v == e.To) && (e.hasHeadAt(v) || !e.hasHeadAt(e.otherEndpoint(v)))
}

// buildColorNotes returns a description of the groups and highlighted edges for monochrome output.
func (s *textRenderer) buildColorNotes() (notes []string) {
	if s.depth != NoColor {
		return nil
	}
	for i, group := range s.Groups {
		var names []string
		for _, v := range group.Nodes {
			names = append(names, s.nodeName(v))
		}
		notes = append(notes, fmt.Sprintf("Group %d: %s", i+1, strings.Join(names, ", ")))
	}
	var edges []string
	for _, e := range s.Edges {
		if e.Highlighted {
			edges = append(edges, s.formatEdge(e))
		}
	}
	if edges != nil {
		notes = append(notes, "Highlighted: "+strings.Join(edges, ", "))
	}
	return notes
}

// writeLegend writes a sample of the style of each highlighted set, followed by its name.
func (s *textRenderer) writeLegend() {
	grid := s.grid
	column := grid.ColumnCount
	for i, entry := range s.Legend {
		sample, name := s.addMarkers(" ", entry), " "+SanitizeText(entry.Label)
		if s.depth != NoColor {
			sample = "●"
		}
		width := uniseg.StringWidth(sample + name)
		if column+width > grid.ColumnCount {
			grid.AppendRows(2 - min(i, 1))
			column = 1
		}
		grid.Write(column, grid.RowCount-1, sample, Style{Foreground: entry.Fill})
		grid.Write(column+uniseg.StringWidth(sample), grid.RowCount-1, name, Style{})
		column += width + 3
	}
}
