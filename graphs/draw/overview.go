package draw

import (
	"fmt"
	"image/color"

	"chordal/graphs/layout"
)

// renderOverview draws the graph without labels, for a graph that is too large to label.
func (s *textRenderer) renderOverview() *Grid {
	grid := NewGrid(s.columnCount, s.rowCount, s.depth)
	positions := scaleToRectangle(s.Positions(), layout.Point{X: 0.5, Y: 0.5}, layout.Point{
		X: float64(s.columnCount) - 0.5, Y: float64(s.rowCount) - 1.5,
	})
	for _, e := range s.Edges {
		for _, p := range RasterizePath([]layout.Point{positions[e.From], positions[e.To]}) {
			grid.DrawDot(p, color.NRGBA{128, 128, 128, 255})
		}
	}
	for v, p := range positions {
		grid.DrawDot(p, s.Nodes[v].Fill)
	}
	grid.Write(0, s.rowCount-1, fmt.Sprintf("%d nodes and %d edges are too many to label here; use svg() or pdf()",
		len(s.Nodes), len(s.Edges)), Style{})
	return grid
}
