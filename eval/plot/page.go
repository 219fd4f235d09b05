// Package plot defines figures and the devices that display them.
//
// A Page records marks in data coordinates, so the same page can be rendered at any size: as SVG, PDF, a
// bitmap or a terminal's cells.
package plot

import (
	"image/color"
	"math"

	"chordal/graphs/layout"
)

// A Point is a position, with y upwards.
type Point = layout.Point

// A Color that is zero is transparent.
type Color = color.NRGBA

// Pt returns a Point.
func Pt(x, y float64) Point { return Point{X: x, Y: y} }

// A Rect is defined by its bottom left and top right corners.
type Rect struct{ Min, Max Point }

// Corners returns r as a polygon.
func (r Rect) Corners() []Point {
	return []Point{r.Min, Pt(r.Max.X, r.Min.Y), r.Max, Pt(r.Min.X, r.Max.Y)}
}

// Size returns the width and height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// PointAt returns the point at the fractions x and y of the width and height.
func (r Rect) PointAt(x, y float64) Point { return r.Min.Add(Pt(x*r.Size().X, y*r.Size().Y)) }

// SubRect maps fractions, a rectangle within the unit square, to the corresponding part of r.
func (r Rect) SubRect(fractions Rect) Rect {
	return Rect{r.PointAt(fractions.Min.X, fractions.Min.Y), r.PointAt(fractions.Max.X, fractions.Max.Y)}
}

func (r Rect) contains(p Point) bool {
	const tolerance = 1e-6
	return p.X >= r.Min.X-tolerance && p.X <= r.Max.X+tolerance && p.Y >= r.Min.Y-tolerance && p.Y <= r.Max.Y+tolerance
}

// inset returns r without margins, which are scaled down if they exceed maxMarginFraction of its width or
// height.
func (r Rect) inset(margins [4]float64) Rect {
	const maxMarginFraction = 0.75
	horizontalScale := min(1, maxMarginFraction*r.Size().X/(margins[Left]+margins[Right]+1e-9))
	verticalScale := min(1, maxMarginFraction*r.Size().Y/(margins[Bottom]+margins[Top]+1e-9))
	return Rect{
		r.Min.Add(Pt(margins[Left]*horizontalScale, margins[Bottom]*verticalScale)),
		r.Max.Sub(Pt(margins[Right]*horizontalScale, margins[Top]*verticalScale)),
	}
}

// A Side is one of the four sides of a panel.
type Side int

// The sides, in R's order.
const (
	Bottom Side = iota
	Left
	Top
	Right
)

// IsVertical reports whether s is the left or the right.
func (s Side) IsVertical() bool { return s == Left || s == Right }

// A Pen draws lines. The zero Pen draws nothing.
type Pen struct {
	Color  Color
	Width  float64   // 1 is 1/96 inch
	Dashes []float64 // alternating dash and gap lengths, in multiples of Width
}

// NewThinPen returns a solid pen of the default width.
func NewThinPen(c Color) Pen { return Pen{Color: c, Width: 1} }

func (p Pen) isVisible() bool { return p.Color.A > 0 && p.Width > 0 }

func (p Pen) widthInPoints() float64 { return 0.75 * p.Width }

func (p Pen) dashesInPoints() []float64 {
	lengths := make([]float64, len(p.Dashes))
	for i, dash := range p.Dashes {
		lengths[i] = dash * max(0.75, p.widthInPoints())
	}
	return lengths
}

// A Font specifies the colour, size and style of text.
type Font struct {
	Color        Color
	Scale        float64 // relative to the default size
	Bold, Italic bool
}

// NewPlainFont returns a black, regular font at scale.
func NewPlainFont(scale float64) Font { return Font{Color: Grey(0), Scale: scale} }

// A Scale is the range of an axis. If Log is set, From and To are base-10 logarithms.
type Scale struct {
	From, To float64
	Log      bool
}

// NewScale returns a scale that covers the data limits from and to, extended at each end by the fraction
// padding of the range.
func NewScale(from, to float64, isLog bool, padding float64) Scale {
	if isLog {
		from, to = math.Log10(from), math.Log10(to)
	}
	if math.Abs(to-from) <= 1e-14*math.Abs(from) {
		halfRange := 0.4 * math.Abs(from)
		if halfRange == 0 {
			halfRange = 1
		}
		from, to = from-halfRange, to+halfRange
	}
	return Scale{from - padding*(to-from), to + padding*(to-from), isLog}
}

// ToFraction returns the position of the data value x as a fraction of the axis. It is the inverse of
// FromFraction.
func (s Scale) ToFraction(x float64) float64 {
	if s.Log {
		x = math.Log10(x)
	}
	return (x - s.From) / (s.To - s.From)
}

// FromFraction returns the data value at fraction of the axis.
func (s Scale) FromFraction(fraction float64) float64 {
	x := s.From + fraction*(s.To-s.From)
	if s.Log {
		return math.Pow(10, x)
	}
	return x
}

// A Page is one figure, of any number of panels.
type Page struct {
	Panels     []*Panel
	Margins    [4]float64 // around all the panels, in lines of text
	Captions   []Caption  // in those margins
	Background Color
}

// A Panel is one plot: a pair of scales, and marks in the order of drawing.
type Panel struct {
	Region    Rect       // in fractions of the page
	Margins   [4]float64 // in lines of text; they grow if their labels need it
	TextScale float64
	X, Y      Scale
	Aspect    float64 // if positive, the length of a unit of y in units of x
	Square    bool
	Tabular   bool // a terminal draws it as a table of numbers, which uses the full width even if Square is set
	// FixedMargins prevents the margins from growing, so that panels in a grid are aligned. A terminal then omits
	// the axes.
	FixedMargins bool
	Marks        []Mark
}

// A Mark is something drawn in a panel.
type Mark interface{ paint(f *frame) }

// Add appends marks to the panel.
func (p *Panel) Add(marks ...Mark) { p.Marks = append(p.Marks, marks...) }
