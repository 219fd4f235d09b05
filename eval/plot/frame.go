package plot

import (
	"context"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"

	"chordal/graphs/base/progress"
	"chordal/graphs/draw"
)

// The default font size and line height, in points.
const (
	textSize   = 11.5
	LineHeight = 14.4
)

// A surface is the set of drawing primitives that a format implements. Coordinates are in points from the
// bottom left corner.
type surface interface {
	drawLine(path []Point, pen Pen)
	drawPolygon(outline []Point, fill Color, pen Pen)
	drawCircle(centre Point, radius float64, fill Color, pen Pen)
	// drawText draws one line of text. position is at half the capital height, and at the fraction align of
	// the text's width.
	drawText(position Point, drawText string, font Font, align, degrees float64)
}

// A frame is the layout and drawing state of a panel while it is being painted.
type frame struct {
	surface
	ctx              context.Context
	cells            *cellSurface // the same surface if it is a terminal's, or nil
	panel            *Panel
	region           Rect // the panel with its margins
	area, clip       Rect
	x, y             Scale
	axisExtents      [4]float64 // how far the axis labels extend into each margin
	captionRowCounts [4]int     // in a terminal, the caption rows allocated on each side
	labelBounds      []Rect     // in a terminal, the cells of the first few labels
}

func (p *Page) paint(ctx context.Context, s surface, size Point) {
	pageBounds := Rect{Max: size}
	cells, _ := s.(*cellSurface)
	pageFrame := &frame{
		surface: s, ctx: ctx, cells: cells, panel: &Panel{TextScale: 1, Margins: p.Margins}, clip: pageBounds,
	}
	for _, caption := range p.Captions {
		pageFrame.panel.Add(caption)
	}
	pageFrame.x, pageFrame.y = Scale{To: 1}, Scale{To: 1}
	pageFrame.area = pageBounds.inset(pageFrame.computeMargins())
	for _, panel := range p.Panels {
		f := &frame{surface: s, ctx: ctx, cells: cells, panel: panel, x: panel.X, y: panel.Y}
		f.computeLayout(pageFrame.area.SubRect(panel.Region))
		for i, mark := range panel.Marks {
			if f.checkCancelled("marks drawn", i, len(panel.Marks)) {
				return
			}
			mark.paint(f)
		}
	}
	for _, caption := range p.Captions {
		caption.paint(pageFrame)
	}
}

// checkCancelled periodically reports progress, and returns whether rendering has been cancelled.
func (f *frame) checkCancelled(description string, completedCount, total int) bool {
	const reportInterval = 1024
	if completedCount%reportInterval == reportInterval-1 {
		progress.Report(f.ctx, description, completedCount, total)
	}
	return f.ctx.Err() != nil
}

func (f *frame) computeLayout(region Rect) {
	if f.cells != nil {
		region = f.cells.snapToCells(region)
	}
	f.region = region
	f.area = region.inset(f.computeMargins())
	size := f.area.Size()
	if f.panel.Square && (f.cells == nil || !f.panel.Tabular) {
		excess := Pt(max(0, size.X-size.Y), max(0, size.Y-size.X)).Scale(0.5)
		f.area = Rect{f.area.Min.Add(excess), f.area.Max.Sub(excess)}
	}
	if f.cells != nil {
		f.area = f.cells.snapToCellCentres(f.area)
	}
	f.clip = f.area
	expandScale := func(s *Scale, factor float64) {
		midpoint, halfRange := (s.From+s.To)/2, (s.To-s.From)/2*max(1, factor)
		s.From, s.To = midpoint-halfRange, midpoint+halfRange
	}
	size = f.area.Size()
	if f.cells != nil && slices.ContainsFunc(f.panel.Marks, isBorder) {
		// The border occupies entire cells, and would hide the data in them.
		expandScale(&f.x, size.X/max(size.X-cellWidth, cellWidth))
		expandScale(&f.y, size.Y/max(size.Y-cellHeight, cellHeight))
	}
	if f.panel.Aspect > 0 {
		ratio := math.Abs((f.y.To-f.y.From)/(f.x.To-f.x.From)) * f.panel.Aspect * f.area.Size().X / f.area.Size().Y
		expandScale(&f.x, ratio)
		expandScale(&f.y, 1/ratio)
	}
}

// unwrapMark returns the mark that a wrapper resolves to on this surface, or nil.
func (f *frame) unwrapMark(mark Mark) Mark {
	switch m := mark.(type) {
	case Unclipped:
		return f.unwrapMark(m.Mark)
	case MarkWithTextFallback:
		return f.unwrapMark(m.selectMark(f))
	}
	return mark
}

func isBorder(mark Mark) bool {
	_, ok := mark.(Border)
	return ok
}

// computeMargins returns the panel's margins, widened to fit their text. In a terminal they are only as wide as
// their text requires.
func (f *frame) computeMargins() (margins [4]float64) {
	for side, lineCount := range f.panel.Margins {
		if f.cells == nil {
			margins[side] = lineCount * f.lineHeight(1)
		}
	}
	// vertical axes first, as they determine the width of horizontal ones
	for _, isVertical := range []bool{true, false} {
		for _, mark := range f.panel.Marks {
			if axis, ok := f.unwrapMark(mark).(Axis); ok && axis.Side.IsVertical() == isVertical &&
				(!f.panel.FixedMargins || f.cells == nil) {
				f.axisExtents[axis.Side] = max(f.axisExtents[axis.Side], axis.measureExtent(f))
			}
		}
	}
	if f.panel.FixedMargins {
		return margins
	}
	for side, extent := range f.axisExtents {
		margins[side] = max(margins[side], extent)
	}
	for _, mark := range f.panel.Marks {
		if caption, ok := f.unwrapMark(mark).(Caption); ok {
			side, _, outerOffset := caption.allocateBand(f)
			margins[side] = max(margins[side], outerOffset)
		}
	}
	f.captionRowCounts = [4]int{}
	if f.cells != nil && f.axisExtents[Bottom] > 0 {
		margins[Right] += 2 * cellWidth
	}
	return margins
}

// lineHeight returns the height of a line of text at the font scale.
func (f *frame) lineHeight(scale float64) float64 {
	if f.cells != nil {
		return cellHeight
	}
	return LineHeight * scale * f.panel.TextScale
}

// measureText returns the width and height of text, which may have several lines.
func (f *frame) measureText(text string, font Font) (size Point) {
	font.Scale *= f.panel.TextScale
	for line := range strings.SplitSeq(text, "\n") {
		if f.cells != nil {
			size = Pt(max(size.X, f.cells.measureWidth(line)), size.Y+cellHeight)
		} else {
			size = Pt(max(size.X, MeasureTextWidth(line, font)), size.Y+LineHeight*font.Scale)
		}
	}
	return size
}

// drawAlignedText draws text rotated by degrees, so that position is at the fractions align of its width and height.
func (f *frame) drawAlignedText(position Point, text string, font Font, align Point, degrees float64) {
	if text == "" || font.Color.A == 0 || !(font.Scale > 0) || !isFinitePoint(position) {
		return
	}
	lines, lineHeight := strings.Split(text, "\n"), f.lineHeight(font.Scale)
	font.Scale *= f.panel.TextScale
	if f.cells != nil {
		degrees = 0
	}
	upDirection := Pt(-math.Sin(degrees*math.Pi/180), math.Cos(degrees*math.Pi/180))
	height := lineHeight * (float64(len(lines)) - 0.3)
	for i, line := range lines {
		verticalOffset := (0.5-align.Y)*height + lineHeight*(float64(len(lines)-1)/2-float64(i))
		f.drawText(position.Add(upDirection.Scale(verticalOffset)), draw.SanitizeText(line), font, align.X, degrees)
	}
}

func (f *frame) toPagePoint(p Point) Point {
	return f.area.PointAt(f.x.ToFraction(p.X), f.y.ToFraction(p.Y))
}

func isFinitePoint(p Point) bool { return !math.IsNaN(p.X - p.X + p.Y - p.Y) }

// splitFiniteRuns converts points to page coordinates, and splits them at each non-finite point.
func (f *frame) splitFiniteRuns(points []Point) (runs [][]Point) {
	run := make([]Point, 0, len(points))
	for _, p := range points {
		p = f.toPagePoint(p)
		if isFinitePoint(p) {
			run = append(run, p)
		} else if len(run) > 0 {
			runs, run = append(runs, run), run[len(run):]
		}
	}
	if len(run) > 0 {
		runs = append(runs, run)
	}
	return runs
}

func (f *frame) isInsideClip(points []Point) bool {
	return !slices.ContainsFunc(points, func(p Point) bool { return !f.clip.contains(p) })
}

func (f *frame) newClipCanvas() *vgdraw.Canvas {
	return &vgdraw.Canvas{Min: toVG(f.clip.Min), Max: toVG(f.clip.Max)}
}

func (f *frame) drawClippedLine(path []Point, pen Pen) {
	switch {
	case len(path) < 2 || !pen.isVisible():
	case f.isInsideClip(path):
		f.drawLine(path, pen)
	default:
		for _, segment := range f.newClipCanvas().ClipLinesXY(mapSlice(path, toVG)) {
			points := mapSlice(segment, fromVG)
			if !slices.ContainsFunc(points, func(p Point) bool { return !isFinitePoint(p) }) {
				f.drawLine(points, pen)
			}
		}
	}
}

func (f *frame) drawClippedPolygon(outline []Point, fill Color, pen Pen) {
	if f.isInsideClip(outline) {
		f.drawPolygon(outline, fill, pen)
		return
	}
	clippedOutline := f.newClipCanvas().ClipPolygonXY(mapSlice(outline, toVG))
	if len(clippedOutline) > 2 {
		f.drawPolygon(mapSlice(clippedOutline, fromVG), fill, Pen{})
	}
	if f.cells == nil || fill.A == 0 {
		f.drawClippedLine(closePath(outline), pen)
	}
}

func closePath(outline []Point) []Point { return append(slices.Clip(outline), outline[0]) }

func toVG(p Point) vg.Point { return vg.Point{X: vg.Length(p.X), Y: vg.Length(p.Y)} }

func fromVG(p vg.Point) Point { return Pt(float64(p.X), float64(p.Y)) }

func mapSlice[From, To any](items []From, f func(From) To) []To {
	results := make([]To, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
