package plot

import (
	"cmp"
	"math"
	"slices"

	"chordal/graphs/draw"
	"chordal/stats/quantile"
)

// An Axis is a mark that draws ticks and labels along one side of a panel.
type Axis struct {
	Side           Side
	Positions      []float64 // nil selects round numbers
	Labels         []string  // nil labels each tick with its position
	Pen            Pen       // of the line and the ticks
	Font           Font
	VerticalLabels bool // labels on a horizontal axis are rotated by 90 degrees
}

func (m Axis) getScale(f *frame) Scale {
	if m.Side.IsVertical() {
		return f.y
	}
	return f.x
}

// computeTicks returns the positions and labels of the ticks within the panel, in axis order.
func (m Axis) computeTicks(f *frame) (positions []float64, labels []string) {
	scale := m.getScale(f)
	if m.Positions == nil {
		m.Positions = scale.ComputeTicks(5)
	}
	if m.Labels == nil {
		m.Labels = FormatTickLabels(m.Positions, scale.Log)
	}
	var visibleIndexes []int
	for i, x := range m.Positions {
		fraction := scale.ToFraction(x)
		if fraction > -1e-9 && fraction < 1+1e-9 {
			visibleIndexes = append(visibleIndexes, i)
		}
	}
	slices.SortStableFunc(visibleIndexes, func(i, j int) int {
		return cmp.Compare(scale.ToFraction(m.Positions[i]), scale.ToFraction(m.Positions[j]))
	})
	return mapSlice(visibleIndexes, func(i int) float64 { return m.Positions[i] }),
		mapSlice(visibleIndexes, func(i int) string { return m.Labels[i] })
}

// locateOnSide returns the point at fraction of the length of side, and the outward unit normal.
func (f *frame) locateOnSide(side Side, fraction float64) (position, outward Point) {
	position = [...]Point{
		f.area.PointAt(fraction, 0), f.area.PointAt(0, fraction), f.area.PointAt(fraction, 1),
		f.area.PointAt(1, fraction),
	}[side]
	return position, [...]Point{Pt(0, -1), Pt(-1, 0), Pt(0, 1), Pt(1, 0)}[side]
}

func (m Axis) locateTick(f *frame, x float64) Point {
	position, _ := f.locateOnSide(m.Side, m.getScale(f).ToFraction(x))
	return position
}

// computeLabelGap returns the distance from the side to the labels.
func (m Axis) computeLabelGap(f *frame) float64 {
	switch {
	case f.cells != nil && m.Side.IsVertical():
		return 2 * cellWidth
	case f.cells != nil:
		return cellHeight
	case m.Pen.isVisible():
		return 0.7 * f.lineHeight(1)
	}
	return 0.4 * f.lineHeight(1)
}

func (m Axis) hasPerpendicularLabels(f *frame) bool {
	return m.Side.IsVertical() || m.VerticalLabels && f.cells == nil
}

func (m Axis) measureExtent(f *frame) (extent float64) {
	_, labels := m.computeTicks(f)
	for _, label := range labels {
		size := f.measureText(label, m.Font)
		if m.hasPerpendicularLabels(f) {
			extent = max(extent, size.X)
		} else {
			extent = max(extent, size.Y)
		}
	}
	if f.cells != nil && m.Side.IsVertical() {
		return extent + cellWidth
	} else if f.cells != nil {
		return extent * float64(m.countLabelRows(f))
	}
	return extent + m.computeLabelGap(f) + 0.2*f.lineHeight(1)
}

// countLabelRows returns the number of rows over which the labels of a horizontal axis are staggered. A terminal can
// neither scale nor rotate them, and would otherwise have to truncate them.
func (m Axis) countLabelRows(f *frame) int {
	const maxLabelRows, reservedWidth = 4, 4 * cellWidth // the plotting area is not yet known
	width := f.region.Size().X - f.axisExtents[Left] - f.axisExtents[Right] - reservedWidth
	rowLimit := min(maxLabelRows, int(f.region.Size().Y/cellHeight/5))
	if f.cells == nil || m.Labels == nil || m.Side.IsVertical() || float64(len(m.Labels))*cellWidth > width {
		return 1
	}
	positions, labels := m.computeTicks(f)
	rowCount := 1
	for i := 1; i < len(positions) && rowCount < rowLimit; i++ {
		j := max(0, i-rowCount)
		requiredWidth := (f.measureText(labels[i], m.Font).X+f.measureText(labels[j], m.Font).X)/2 + cellWidth
		if i >= rowCount && (f.x.ToFraction(positions[i])-f.x.ToFraction(positions[j]))*width < requiredWidth {
			rowCount, i = rowCount+1, 0
		}
	}
	return rowCount
}

func (m Axis) paint(f *frame) {
	positions, labels := m.computeTicks(f)
	if len(positions) == 0 || f.cells != nil && f.panel.FixedMargins {
		return
	}
	tickBases := mapSlice(positions, func(x float64) Point { return m.locateTick(f, x) })
	_, outward := f.locateOnSide(m.Side, 0)
	f.drawLine([]Point{tickBases[0], tickBases[len(tickBases)-1]}, m.Pen)
	for _, tickBase := range tickBases {
		if f.cells == nil {
			f.drawLine([]Point{tickBase, tickBase.Add(outward.Scale(0.35 * f.lineHeight(1)))}, m.Pen)
		} else if m.Pen.isVisible() {
			f.cells.drawTick(tickBase, m.Side, m.Pen.Color)
		}
	}
	rowCount := m.countLabelRows(f)
	for row := range min(rowCount, len(tickBases)) {
		offset := outward.Scale(m.computeLabelGap(f) + float64(row)*f.axisExtents[m.Side]/float64(rowCount))
		var anchors []Point
		var texts []string
		for i := row; i < len(tickBases); i += rowCount {
			anchors, texts = append(anchors, tickBases[i].Add(offset)), append(texts, labels[i])
		}
		m.paintLabels(f, anchors, texts)
	}
}

// paintLabels draws labels at anchors, omitting any that would overlap the previous one.
func (m Axis) paintLabels(f *frame, anchors []Point, labels []string) {
	if m.Labels != nil { // an omitted number can be inferred from its neighbours, but a name cannot
		m.Font = m.fitLabels(f, anchors, labels)
	}
	_, outward := f.locateOnSide(m.Side, 0)
	align, degrees, spacing := Pt(0.5-outward.X/2, 0.5-outward.Y/2), 0.0, 0.3*f.lineHeight(m.Font.Scale)
	if f.cells != nil {
		align.Y, spacing = 0.5, cellWidth-1e-6
	} else if m.VerticalLabels && !m.Side.IsVertical() {
		align, degrees = Pt(align.Y, 0.5), 90
	}
	previousEnd := math.Inf(-1)
	for i, anchor := range anchors {
		coordinate, halfLength := anchor.X, (f.measureText(labels[i], m.Font).X+spacing)/2
		if m.hasPerpendicularLabels(f) {
			halfLength = 0.45 * f.lineHeight(m.Font.Scale)
		}
		if m.Side.IsVertical() {
			coordinate = anchor.Y
		}
		if coordinate-halfLength >= previousEnd {
			f.drawAlignedText(anchor, labels[i], m.Font, align, degrees)
			previousEnd = coordinate + halfLength
		}
	}
}

// fitLabels returns a font in which labels fit between their anchors. In a terminal it truncates labels in
// place.
func (m Axis) fitLabels(f *frame, anchors []Point, labels []string) Font {
	const minScale = 0.45
	spacings := slices.Repeat([]float64{f.area.Size().Norm()}, len(anchors))
	for i := 1; i < len(anchors); i++ {
		spacings[i] = anchors[i].Sub(anchors[i-1]).Norm()
		spacings[i-1] = min(spacings[i-1], spacings[i])
	}
	if m.hasPerpendicularLabels(f) { // one thin strip of a mosaic must not shrink every label
		m.Font.Scale *= max(minScale, min(1, quantile.Median(spacings)/f.lineHeight(m.Font.Scale)))
		return m.Font
	}
	for i := range labels {
		labels[i], m.Font = f.fitText(labels[i], m.Font,
			max(spacings[i]-0.5*f.lineHeight(m.Font.Scale), 0.9*f.lineHeight(1)))
	}
	return m.Font
}

func (s *cellSurface) drawTick(position Point, side Side, inkColor Color) {
	column, row := s.locateCell(position)
	s.grid.DrawHalfLine(column, row, [...]draw.Direction{draw.Down, draw.Left, draw.Up, draw.Right}[side], inkColor)
}

// fitText fits text into maxWidth by reducing the font scale or, in a terminal, by truncating the text.
func (f *frame) fitText(text string, font Font, maxWidth float64) (string, Font) {
	const minScale = 0.62
	if f.cells != nil {
		return draw.TruncateText(text, max(2, int(maxWidth/cellWidth+0.01))), font
	}
	width := f.measureText(text, font).X
	if width > maxWidth {
		font.Scale = max(font.Scale*maxWidth/width, min(font.Scale, minScale))
	}
	return text, font
}
