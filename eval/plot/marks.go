package plot

import (
	"math"
	"slices"

	"chordal/graphs/layout"
)

// SampleArc returns stepCount+1 points on a circle, between the angles from and to in radians.
func SampleArc(centre Point, radius, from, to float64, stepCount int) []Point {
	points := make([]Point, stepCount+1)
	for i := range points {
		points[i] = centre.Add(layout.FromPolar(radius, from+(to-from)*float64(i)/float64(stepCount)))
	}
	return points
}

// A Line joins points, and breaks where one is NaN.
type Line struct {
	Points  []Point
	Pen     Pen
	HasGaps bool // leave a gap around each point, for a symbol
}

func (m Line) paint(f *frame) {
	for _, run := range f.splitFiniteRuns(m.Points) {
		for start := 0; start < len(run)-1 && f.ctx.Err() == nil; {
			segment := takeFirstSegment(run[start:])
			start += len(segment) - 1
			if m.HasGaps && f.cells == nil {
				m.paintWithGaps(f, segment)
			} else {
				f.drawClippedLine(segment, m.Pen)
			}
		}
	}
}

// takeFirstSegment returns the prefix of path to draw in one call. Rasterizing a self-intersecting line takes time
// quadratic in its length, and SVG parsers reject very long attributes. The dash pattern restarts in each
// segment, so no segment is short.
func takeFirstSegment(path []Point) []Point {
	const maxLength, minPoints, maxPoints = 5000, 16, 100_000
	length := 0.0
	for i := 1; i < len(path); i++ {
		length += path[i].Sub(path[i-1]).Norm()
		if length > maxLength && i >= minPoints || i == maxPoints {
			return path[:i+1]
		}
	}
	return path
}

func (m Line) paintWithGaps(f *frame, path []Point) {
	for i := 1; i < len(path); i++ {
		from, to := path[i-1], path[i]
		gap := 0.45 * f.lineHeight(1) / to.Sub(from).Norm()
		if gap < 0.5 {
			f.drawClippedLine([]Point{from.Interpolate(to, gap), to.Interpolate(from, gap)}, m.Pen)
		}
	}
}

// A Polygon is a closed shape, or several if some points are NaN.
type Polygon struct {
	Points []Point
	Fill   Color
	Pen    Pen
}

func (m Polygon) paint(f *frame) {
	for _, run := range f.splitFiniteRuns(m.Points) {
		f.drawClippedPolygon(run, m.Fill, m.Pen)
	}
}

// An Arrow is a segment with open heads.
type Arrow struct {
	From, To         Point
	Pen              Pen
	HeadFrom, HeadTo bool
	Length, Degrees  float64 // of the heads' barbs; the length is in points
}

func (m Arrow) paint(f *frame) {
	from, to := f.toPagePoint(m.From), f.toPagePoint(m.To)
	if !isFinitePoint(from) || !isFinitePoint(to) || from == to {
		return
	}
	f.drawClippedLine([]Point{from, to}, m.Pen)
	drawArrowhead := func(tip, tail Point) {
		angle, halfAngle := math.Atan2(tail.Y-tip.Y, tail.X-tip.X), m.Degrees*math.Pi/180
		f.drawClippedLine([]Point{
			tip.Add(layout.FromPolar(m.Length, angle-halfAngle)), tip,
			tip.Add(layout.FromPolar(m.Length, angle+halfAngle)),
		}, m.Pen)
	}
	if m.HeadFrom {
		drawArrowhead(from, to)
	}
	if m.HeadTo {
		drawArrowhead(to, from)
	}
}

// A Slope is a straight line across the entire panel. On a logarithmic axis it is linear in the logarithms.
type Slope struct {
	Intercept, Gradient float64
	Pen                 Pen
}

func (m Slope) paint(f *frame) {
	computeEndpoint := func(fraction, x float64) Point {
		return f.area.PointAt(fraction, (m.Intercept+m.Gradient*x-f.y.From)/(f.y.To-f.y.From))
	}
	from, to := computeEndpoint(0, f.x.From), computeEndpoint(1, f.x.To)
	if isFinitePoint(from) && isFinitePoint(to) {
		f.drawClippedLine([]Point{from, to}, m.Pen)
	}
}

// Guides are horizontal or vertical lines across the entire panel.
type Guides struct {
	Vertical  bool
	Positions []float64 // nil selects the tick positions
	Pen       Pen
}

func (m Guides) paint(f *frame) {
	axis := Axis{Side: Left, Positions: m.Positions}
	if m.Vertical {
		axis.Side = Bottom
	}
	position, _ := axis.computeTicks(f)
	for _, x := range position {
		from := axis.locateTick(f, x)
		to := Pt(f.area.Max.X, from.Y)
		if m.Vertical {
			to = Pt(from.X, f.area.Max.Y)
		}
		f.drawClippedLine([]Point{from, to}, m.Pen)
	}
}

// A Label is text at a point.
type Label struct {
	Position     Point
	Text         string
	Font         Font
	Align        Point // the fractions of its width and height that lie left of and below Position
	Offset       Point // in lines of text
	Degrees      float64
	Background   Color   // drawn behind the text, which must be centred
	MaxWidth     float64 // if positive, the maximum width in data units
	AvoidOverlap bool    // in a terminal it may move up to two rows, to avoid other labels with this flag
}

func (m Label) paint(f *frame) {
	position := f.toPagePoint(m.Position)
	if m.MaxWidth > 0 {
		m.Text, m.Font = f.fitText(m.Text, m.Font,
			math.Abs(f.toPagePoint(m.Position.Add(Pt(m.MaxWidth, 0))).X-position.X))
	}
	if f.clip.contains(position) {
		halfSize := f.measureText(m.Text, m.Font).Scale(0.5)
		if m.Background.A > 0 && f.cells == nil {
			f.drawPolygon(Rect{position.Sub(halfSize), position.Add(halfSize)}.Corners(), m.Background, Pen{})
		}
		position = position.Add(m.Offset.Scale(f.lineHeight(1)))
		if f.cells != nil && m.AvoidOverlap {
			position = m.findFreeRow(f, position)
		}
		f.drawAlignedText(position, m.Text, m.Font, m.Align, m.Degrees)
	}
}

// findFreeRow returns position, moved by up to two rows if the label would be adjacent to an earlier one: "41"
// and "33" would read as one number.
func (m Label) findFreeRow(f *frame, position Point) Point {
	const maxLabelsCompared = 200
	if len(f.labelBounds) >= maxLabelsCompared {
		return position
	}
	for _, rowOffset := range []float64{0, -1, 1, -2, 2} {
		candidate := position.Add(Pt(0, rowOffset*cellHeight))
		column, row := f.cells.locateTextStart(candidate, m.Text, m.Align.X)
		span := Rect{
			Pt(float64(column), float64(row)),
			Pt(float64(column)+f.cells.measureWidth(m.Text)/cellWidth+0.5, float64(row)),
		}
		overlaps := func(r Rect) bool { return r.Min.Y == span.Min.Y && r.Min.X <= span.Max.X && span.Min.X <= r.Max.X }
		if f.clip.contains(candidate) && !slices.ContainsFunc(f.labelBounds, overlaps) {
			f.labelBounds = append(f.labelBounds, span)
			return candidate
		}
	}
	return position
}

// NewCentredLabel returns a label that is centred on position.
func NewCentredLabel(position Point, text string, font Font) Label {
	return Label{Position: position, Text: text, Font: font, Align: Pt(0.5, 0.5)}
}

// A Border is a line around the plotting area.
type Border struct {
	Pen               Pen
	LeftAndBottomOnly bool // draw only the left and bottom sides
	IncludeMargins    bool // enclose the margins too
}

func (m Border) paint(f *frame) {
	corners := f.area.Corners()
	if m.IncludeMargins {
		f.drawPolygon(f.region.Corners(), Color{}, m.Pen)
	} else if m.LeftAndBottomOnly {
		f.drawLine([]Point{corners[3], corners[0], corners[1]}, m.Pen)
	} else {
		f.drawPolygon(corners, Color{}, m.Pen)
	}
}

// Unclipped lets a mark extend into the margins.
type Unclipped struct{ Mark }

func (m Unclipped) paint(f *frame) {
	const clipPadding = 2000
	clip := f.clip
	f.clip = Rect{clip.Min.Sub(Pt(clipPadding, clipPadding)), clip.Max.Add(Pt(clipPadding, clipPadding))}
	m.Mark.paint(f)
	f.clip = clip
}

// MarkWithTextFallback draws ImageMark in an image, and the simpler TextMark in a terminal's cells. A nil mark draws
// nothing.
type MarkWithTextFallback struct{ ImageMark, TextMark Mark }

func (m MarkWithTextFallback) selectMark(f *frame) Mark {
	if f.cells != nil {
		return m.TextMark
	}
	return m.ImageMark
}

func (m MarkWithTextFallback) paint(f *frame) {
	mark := m.selectMark(f)
	if mark != nil {
		mark.paint(f)
	}
}
