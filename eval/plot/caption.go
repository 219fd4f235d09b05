package plot

import (
	"slices"
	"strings"
)

// A Caption is text in a margin, such as a title.
type Caption struct {
	Side Side
	Line float64 // the minimum distance from the panel, in lines of text; the axis may increase it
	Text string
	Font Font
	// Position is the anchor's fraction of the length of the side, and Align is the fraction of the text that
	// precedes the anchor.
	Position, Align float64
}

// NewTitle returns a caption that is centred on side.
func NewTitle(side Side, line float64, text string, font Font) Caption {
	return Caption{Side: side, Line: line, Text: text, Font: font, Position: 0.5, Align: 0.5}
}

// allocateBand returns the margin that contains the caption, and the offsets of its inner and outer edges from the
// panel. A terminal cannot rotate text, so there captions are stacked above and below the panel.
func (m Caption) allocateBand(f *frame) (side Side, innerOffset, outerOffset float64) {
	if f.cells == nil {
		innerOffset = m.Line * f.lineHeight(1)
		if m.Line >= 2 {
			innerOffset = max(innerOffset, f.axisExtents[m.Side]+0.3*f.lineHeight(1))
		}
		return m.Side, innerOffset, innerOffset + f.measureText(m.Text, m.Font).Y + 0.3*f.lineHeight(1)
	}
	side = m.Side
	if side.IsVertical() {
		side = Top
	}
	rowOffset := f.captionRowCounts[side]
	if m.Side == Top && slices.ContainsFunc(f.panel.Marks, isVerticalCaption) {
		rowOffset++
	}
	if m.Side.IsVertical() {
		rowOffset = 0
	} else {
		f.captionRowCounts[side] += 1 + strings.Count(m.Text, "\n")
	}
	innerOffset = f.axisExtents[side] + float64(rowOffset)*cellHeight
	return side, innerOffset, innerOffset + f.measureText(m.Text, m.Font).Y
}

func isVerticalCaption(mark Mark) bool {
	caption, ok := mark.(Caption)
	return ok && caption.Side.IsVertical()
}

func (m Caption) paint(f *frame) {
	side, innerOffset, _ := m.allocateBand(f)
	maxWidth, degrees := f.area.Size().X+2*f.lineHeight(1), 0.0
	if m.Side.IsVertical() && f.cells != nil {
		m.Position, m.Align = float64(m.Side/2), float64(m.Side/2)
	} else if m.Side.IsVertical() {
		maxWidth, degrees = f.area.Size().Y+2*f.lineHeight(1), 90
	} else if f.cells != nil { // the text may extend into the margins, to avoid truncation
		centreX := f.area.PointAt(0.5, 0).X
		maxWidth = max(maxWidth, 2*min(centreX-f.region.Min.X, f.region.Max.X-centreX)-cellWidth)
	}
	if !strings.Contains(m.Text, "\n") || f.cells == nil {
		m.Text, m.Font = f.fitText(m.Text, m.Font, maxWidth)
	}
	position, outward := f.locateOnSide(side, m.Position)
	innerOffset += f.measureText(m.Text, m.Font).Y / 2
	if f.cells != nil && f.panel.Region != (Rect{}) {
		innerOffset += cellHeight / 2 // a panel's sides pass through cell centres
	}
	f.drawAlignedText(position.Add(outward.Scale(innerOffset)), m.Text, m.Font, Pt(m.Align, 0.5), degrees)
}
