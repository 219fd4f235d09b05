package plot

import "slices"

// A Legend explains symbols, lines and fills.
type Legend struct {
	Entries []LegendEntry
	Title   string
	Columns int
	Font    Font
	// Position is in data coordinates or, if InPanel is set, in fractions of the panel. Align is the
	// fractions of the legend's width and height that lie left of and below Position.
	Position, Align Point
	InPanel         bool
	Background      Color
	Border          Pen
}

// A LegendEntry is one row of a legend. Fields with a zero value are not drawn.
type LegendEntry struct {
	Text      string
	TextColor Color
	Symbol    Symbol
	Pen       Pen
	Fill      Color
}

func (m Legend) paint(f *frame) {
	lineHeight := f.lineHeight(m.Font.Scale)
	keyWidth, padding, columnWidth := lineHeight, Pt(0.5*lineHeight, 0.35*lineHeight), 0.0
	if slices.ContainsFunc(m.Entries, func(e LegendEntry) bool { return e.Pen.isVisible() }) {
		keyWidth = 1.5 * lineHeight
	}
	if f.cells != nil {
		padding = Pt(1.5*cellWidth, 0.5*cellHeight)
	}
	for _, entry := range m.Entries {
		columnWidth = max(columnWidth, keyWidth+lineHeight+f.measureText(entry.Text, m.Font).X)
	}
	rowCount, titleRowCount := (len(m.Entries)+m.Columns-1)/m.Columns, min(1, len(m.Title))
	size := Pt(max(columnWidth*float64(m.Columns)-lineHeight/2, f.measureText(m.Title, m.Font).X),
		lineHeight*float64(rowCount+titleRowCount)).Add(padding.Scale(2))
	position := f.toPagePoint(m.Position)
	if m.InPanel {
		position = f.area.PointAt(m.Position.X, m.Position.Y)
	}
	box := Rect{Min: position.Sub(Pt(m.Align.X*size.X, m.Align.Y*size.Y))}
	if !isFinitePoint(box.Min) {
		return
	}
	if f.cells != nil {
		box.Min = f.cells.snapToCellCentres(Rect{Min: box.Min.Sub(Pt(cellWidth, cellHeight).Scale(0.5))}).Min
	}
	box.Max = box.Min.Add(size)
	if m.Border.isVisible() {
		f.drawPolygon(box.Corners(), m.Background, m.Border)
	}
	firstRowOrigin := box.PointAt(0, 1).Add(Pt(padding.X, -padding.Y-lineHeight/2))
	f.drawAlignedText(Pt(box.PointAt(0.5, 0).X, firstRowOrigin.Y), m.Title, m.Font, Pt(0.5, 0.5), 0)
	for i, entry := range m.Entries {
		entryOrigin := firstRowOrigin.Add(
			Pt(columnWidth*float64(i/rowCount), -lineHeight*float64(i%rowCount+titleRowCount)))
		keyCentre, font := entryOrigin.Add(Pt(keyWidth/2, 0)), m.Font
		halfSize := Pt(0.4, 0.3).Scale(lineHeight)
		if entry.Fill.A > 0 && f.cells != nil {
			f.drawPolygon(Rect{
				entryOrigin.Sub(Pt(0, lineHeight/2)), entryOrigin.Add(Pt(lineHeight, lineHeight/2)),
			}.Corners(), entry.Fill, Pen{})
		} else if entry.Fill.A > 0 {
			f.drawPolygon(Rect{keyCentre.Sub(halfSize), keyCentre.Add(halfSize)}.Corners(), entry.Fill,
				NewThinPen(Grey(0)))
		}
		f.drawLine([]Point{entryOrigin, entryOrigin.Add(Pt(keyWidth-1, 0))}, entry.Pen)
		entry.Symbol.paint(f, keyCentre)
		font.Color = entry.TextColor
		f.drawAlignedText(entryOrigin.Add(Pt(keyWidth+lineHeight/2, 0)), entry.Text, font, Pt(0, 0.5), 0)
	}
}
