package plot

import (
	"context"
	"math"
	"slices"

	"github.com/rivo/uniseg"

	"chordal/graphs/draw"
	"chordal/graphs/layout"
)

// The size of a terminal cell, in points.
const (
	cellWidth  = LineHeight / 2
	cellHeight = LineHeight
)

// renderText returns the page as lines for a terminal. They are never wider than columns, and exceed rows only for
// a dense graph, many panels or many axis labels.
func (p *Page) renderText(ctx context.Context, columns, rows int, depth draw.ColorDepth) string {
	const minPanelRows, maxRows = 7, 120
	for _, panel := range p.Panels {
		minRows := float64(minPanelRows)
		if panel.FixedMargins {
			minRows = 5
		}
		rows = max(rows, min(maxRows, int(math.Round(minRows/panel.Region.Size().Y))))
		rows = max(rows, countAxisLabelRows(panel))
	}
	s := &cellSurface{grid: draw.NewGrid(columns, rows, depth), height: float64(rows) * cellHeight}
	p.paint(ctx, s, Pt(float64(columns)*cellWidth, s.height))
	return s.grid.String()
}

// countAxisLabelRows returns the page height, in rows, at which each label of a vertical axis has its own row, or 0
// if that exceeds maxRows.
func countAxisLabelRows(panel *Panel) (rows int) {
	const marginRows, maxRows = 5, 70
	for _, mark := range panel.Marks {
		if axis, ok := mark.(Axis); ok && axis.Side.IsVertical() && len(axis.Labels) > 1 && !axis.Pen.isVisible() {
			span := math.Abs(panel.Y.ToFraction(slices.Max(axis.Positions)) -
				panel.Y.ToFraction(slices.Min(axis.Positions)))
			requiredRows := (float64(len(axis.Positions)-1)/span + marginRows) / panel.Region.Size().Y
			if requiredRows <= maxRows {
				rows = max(rows, int(math.Ceil(requiredRows)))
			}
		}
	}
	return rows
}

type cellSurface struct {
	grid   *draw.Grid
	height float64
}

// toGridCoordinates converts p from points to grid coordinates.
func (s *cellSurface) toGridCoordinates(p Point) Point {
	const epsilon = 1e-6 // keeps points on a cell boundary in the same cell despite rounding error
	return Pt(p.X/cellWidth+epsilon, (s.height-p.Y)/cellHeight+epsilon)
}

func (s *cellSurface) locateCell(p Point) (column, row int) {
	p = s.toGridCoordinates(p)
	return int(math.Floor(p.X)), int(math.Floor(p.Y))
}

func (s *cellSurface) snapToCells(r Rect) Rect {
	roundToCell := func(p Point) Point {
		return Pt(math.Round(p.X/cellWidth)*cellWidth, math.Round(p.Y/cellHeight)*cellHeight)
	}
	return Rect{roundToCell(r.Min), roundToCell(r.Max)}
}

// snapToCellCentres shrinks r to the centres of its outermost cells, through which box-drawing lines pass.
func (s *cellSurface) snapToCellCentres(r Rect) Rect {
	r, halfCell := s.snapToCells(r), Pt(cellWidth/2, cellHeight/2)
	return Rect{
		r.Min.Add(halfCell),
		Pt(max(r.Max.X-halfCell.X, r.Min.X+cellWidth), max(r.Max.Y-halfCell.Y, r.Min.Y+cellHeight)),
	}
}

func (s *cellSurface) measureWidth(text string) float64 {
	return float64(uniseg.StringWidth(draw.SanitizeText(text))) * cellWidth
}

func isRectilinear(path []Point) bool {
	for i := 1; i < len(path); i++ {
		step := path[i].Sub(path[i-1])
		if min(math.Abs(step.X), math.Abs(step.Y)) > 1e-6 {
			return false
		}
	}
	return true
}

func (s *cellSurface) drawLine(path []Point, pen Pen) {
	const maxBoxDrawingPoints = 5 // a rectangle; a longer path is data, and needs the resolution of Braille dots
	if !pen.isVisible() {
		return
	}
	if len(path) <= maxBoxDrawingPoints && len(pen.Dashes) == 0 && isRectilinear(path) {
		for i := 1; i < len(path); i++ {
			fromColumn, fromRow := s.locateCell(path[i-1])
			toColumn, toRow := s.locateCell(path[i])
			s.grid.DrawLine(fromColumn, fromRow, toColumn, toRow, pen.Color)
		}
		return
	}
	for i, dot := range draw.RasterizePath(mapSlice(path, s.toGridCoordinates)) {
		if len(pen.Dashes) == 0 || i%4 < min(2, int(pen.Dashes[0])) {
			s.grid.DrawDot(dot, pen.Color)
		}
	}
}

// drawPolygon fills the half cells whose centres are inside outline. Their resolution is too low to draw a border
// as well, so an outlined bar leaves a gap instead.
func (s *cellSurface) drawPolygon(outline []Point, fill Color, pen Pen) {
	if fill.A > 0 {
		corners := mapSlice(outline, s.toGridCoordinates)
		low, high := layout.BoundingBox(corners)
		gap := 0
		if pen.isVisible() && pen.Color != fill && fill != Grey(1) && high.X-low.X >= 3 && isRectilinear(outline) {
			gap = 1
		}
		for halfRow := int(math.Round(2 * low.Y)); halfRow < int(math.Round(2*high.Y)); halfRow++ {
			xs := findScanlineCrossings(corners, (float64(halfRow)+0.5)/2)
			for i := 1; i < len(xs); i += 2 {
				for column := int(math.Round(xs[i-1])); column < int(math.Round(xs[i]))-gap; column++ {
					s.grid.FillHalfCell(column, halfRow, fill)
				}
			}
		}
	}
	if fill.A == 0 || fill == Grey(1) && pen.Color != fill {
		s.drawLine(closePath(outline), pen)
	}
}

func findScanlineCrossings(outline []Point, y float64) (xs []float64) {
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		if (p.Y <= y) != (q.Y <= y) {
			xs = append(xs, p.Interpolate(q, (y-p.Y)/(q.Y-p.Y)).X)
		}
	}
	slices.Sort(xs)
	return xs
}

func (s *cellSurface) drawCircle(centre Point, radius float64, fill Color, pen Pen) {
	s.drawPolygon(SampleArc(centre, radius, 0, 2*math.Pi, 32), fill, pen)
}

func (s *cellSurface) locateTextStart(position Point, text string, align float64) (column, row int) {
	return s.locateCell(position.Sub(Pt(align*(s.measureWidth(text)-cellWidth), 0)))
}

func (s *cellSurface) drawText(position Point, text string, font Font, align, _ float64) {
	column, row := s.locateTextStart(position, text, align)
	column = max(0, min(column, s.grid.ColumnCount-uniseg.StringWidth(text)))
	s.grid.Write(column, row, text, draw.Style{Foreground: font.Color, Bold: font.Bold})
}
