package draw

import (
	"math"
	"slices"

	"chordal/graphs/layout"
)

// A cellPosition is the column and row of a cell.
type cellPosition struct{ column, row int }

func (s cellPosition) centre() layout.Point {
	return layout.Point{X: float64(s.column) + 0.5, Y: float64(s.row) + 0.5}
}

func cellFromPoint(p layout.Point) cellPosition { return cellPosition{floor(p.X), floor(p.Y)} }

// A labelBox is the range of cells that a label occupies, with one blank on each side.
type labelBox struct{ left, right, row int }

func newLabelBox(centre cellPosition, width int) labelBox {
	left := centre.column - (width-1)/2 - 1
	return labelBox{left, left + width + 1, centre.row}
}

func (b labelBox) contains(s cellPosition) bool {
	return s.row == b.row && s.column >= b.left && s.column <= b.right
}

// touches reports whether b and c are too close for an edge to pass between them.
func (b labelBox) touches(c labelBox) bool {
	return max(b.row-c.row, c.row-b.row) < 2 && b.left <= c.right+1 && c.left <= b.right+1
}

// intersectsSegment reports whether the segment from p to q comes within margin rows of b.
func (b labelBox) intersectsSegment(p, q layout.Point, margin float64) bool {
	top, bottom := float64(b.row)-margin, float64(b.row+1)+margin
	if p.Y > q.Y {
		p, q = q, p
	}
	if q.Y < top || p.Y > bottom {
		return false
	}
	deltaY := q.Y - p.Y
	if deltaY > 0 {
		p, q = p.Interpolate(q, max(0, (top-p.Y)/deltaY)), p.Interpolate(q, min(1, (bottom-p.Y)/deltaY))
	}
	return max(p.X, q.X) >= float64(b.left)-2*margin && min(p.X, q.X) <= float64(b.right+1)+2*margin
}

// scaleToRectangle maps points, with y up, onto a rectangle of cells, with y down.
func scaleToRectangle(points []layout.Point, topLeft, bottomRight layout.Point) []layout.Point {
	minCorner, maxCorner := layout.BoundingBox(points)
	normalize := func(x, from, to float64) float64 {
		if math.Abs(to-from) < 0.05*maxCorner.Sub(minCorner).Norm() || to == from {
			return 0.5
		}
		return (x - from) / (to - from)
	}
	size := bottomRight.Sub(topLeft)
	points = slices.Clone(points)
	for v, p := range points {
		points[v] = topLeft.Add(layout.Point{
			X: size.X * normalize(p.X, minCorner.X, maxCorner.X), Y: size.Y * normalize(p.Y, maxCorner.Y, minCorner.Y),
		})
	}
	return points
}
