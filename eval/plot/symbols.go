package plot

import (
	"math"

	"chordal/graphs/layout"
)

// A Symbol marks a point.
type Symbol struct {
	Shape int // R's pch: 0 to 25, or a character code; NoSymbol draws nothing
	Scale float64
	Pen   Pen
	Fill  Color // of shapes 21 to 25
}

// NoSymbol is the shape that is not drawn.
const NoSymbol = -1

// A Scatter is a mark that draws a symbol at each point. Symbols is recycled.
type Scatter struct {
	Points  []Point
	Symbols []Symbol
}

func (m Scatter) paint(f *frame) {
	const maxGlyphPoints = 120 // more would overlap in a terminal's cells
	useDots := f.cells != nil &&
		(len(m.Points) > maxGlyphPoints || f.area.Size().Y < 12*cellHeight && len(m.Points) > 15)
	for i, p := range m.Points {
		position, symbol := f.toPagePoint(p), m.Symbols[i%len(m.Symbols)]
		switch {
		case f.checkCancelled("points drawn", i, len(m.Points)):
			return
		case !f.clip.contains(position) || symbol.Shape == NoSymbol:
		case useDots:
			f.cells.grid.DrawDot(f.cells.toGridCoordinates(position), symbol.primaryColor())
		default:
			symbol.paint(f, position)
		}
	}
}

func (s Symbol) primaryColor() Color {
	if s.Shape >= 21 && s.Shape <= 25 && s.Fill.A > 0 {
		return s.Fill
	}
	return s.Pen.Color
}

func (s Symbol) paint(f *frame, position Point) {
	const firstCharacterCode = 26
	radius := 2.7 * s.Scale * f.panel.TextScale
	switch {
	case s.Shape < 0 || !(s.Scale > 0):
	case s.Shape == '.' && f.cells == nil:
		f.drawCircle(position, radius/4, s.Pen.Color, Pen{})
	case s.Shape >= firstCharacterCode:
		f.drawAlignedText(position, string(rune(s.Shape)), Font{Color: s.Pen.Color, Scale: s.Scale}, Pt(0.5, 0.5), 0)
	case f.cells != nil:
		f.drawText(position, string([]rune("□○△+×◇▽⊠*◈⊕✡⊞⊗◬■●▲◆●•●■◆▲▼")[s.Shape]), Font{Color: s.primaryColor()}, 0, 0)
	default:
		s.paintOutline(f, position, radius)
	}
}

// paintOutline builds R's symbols from a circle (o), square (s), diamond (d),
// triangles (^ and v), plus (+) and cross (x).
func (s Symbol) paintOutline(f *frame, position Point, radius float64) {
	primitives := [...]string{"s", "o", "^", "+", "x", "d", "v", "sx", "+x", "d+", "o+", "^v", "s+", "ox", "s^",
		"s", "o", "^", "d", "o", "o", "o", "s", "d", "^", "v"}[s.Shape]
	fill, pen := Color{}, Pen{Color: s.Pen.Color, Width: s.Pen.Width}
	switch {
	case s.Shape >= 21:
		fill = s.Fill
	case s.Shape == 20:
		fill, pen, radius = pen.Color, Pen{}, 0.75*radius
	case s.Shape >= 15:
		fill, pen, radius = pen.Color, Pen{}, 1.08*radius
	}
	buildRegularPolygon := func(vertexCount int, radiusScale, degrees float64) []Point {
		start := degrees * math.Pi / 180
		return SampleArc(position, radiusScale*radius, start, start+2*math.Pi, vertexCount)[:vertexCount]
	}
	for _, primitive := range primitives {
		switch primitive {
		case 'o':
			f.drawCircle(position, radius, fill, pen)
		case 's':
			f.drawPolygon(buildRegularPolygon(4, 1.35, 45), fill, pen)
		case 'd':
			f.drawPolygon(buildRegularPolygon(4, 1.35, 0), fill, pen)
		case '^':
			f.drawPolygon(buildRegularPolygon(3, 1.5, 90), fill, pen)
		case 'v':
			f.drawPolygon(buildRegularPolygon(3, 1.5, -90), fill, pen)
		default:
			armOffset := layout.FromPolar(1.4*radius, 0)
			if primitive == 'x' {
				armOffset = layout.FromPolar(1.4*radius, math.Pi/4)
			}
			f.drawLine([]Point{position.Sub(armOffset), position.Add(armOffset)}, pen)
			f.drawLine([]Point{position.Sub(armOffset.RotateLeft()), position.Add(armOffset.RotateLeft())}, pen)
		}
	}
}
