package plot

import "math"

// NewTile returns a filled rectangle that leaves no antialiasing seam between it and its neighbours.
func NewTile(r Rect, fill Color) Polygon {
	if fill.A < 255 {
		return Polygon{Points: r.Corners(), Fill: fill}
	}
	return Polygon{r.Corners(), fill, NewThinPen(fill)}
}

// Tiles is a grid of colours between the boundaries Xs and Ys, with x varying fastest.
type Tiles struct {
	Xs, Ys []float64
	Colors []Color
	// HasRowLabels snaps each row to entire terminal lines, so that its label is aligned with its own colours only.
	HasRowLabels bool
}

// paint merges adjacent cells of equal colour, which reduces the output size of large grids.
func (m Tiles) paint(f *frame) {
	columnCount := len(m.Xs) - 1
	for start := 0; start < len(m.Colors) && !f.checkCancelled("cells drawn", start, len(m.Colors)); {
		row, end := start/columnCount, start+1
		for end%columnCount != 0 && m.Colors[end] == m.Colors[start] {
			end++
		}
		r := Rect{Pt(m.Xs[start%columnCount], m.Ys[row]), Pt(m.Xs[end-row*columnCount], m.Ys[row+1])}
		pageRect := Rect{f.toPagePoint(r.Min), f.toPagePoint(r.Max)}
		if m.HasRowLabels && f.cells != nil && math.Abs(pageRect.Size().Y) >= cellHeight {
			f.drawPolygon(f.cells.snapToCells(pageRect).Corners(), m.Colors[start], Pen{})
		} else {
			NewTile(r, m.Colors[start]).paint(f)
		}
		start = end
	}
}

// A Block is a rectangle for a terminal. Its last column and half row are left blank, to separate it from its
// neighbours.
type Block struct {
	Rect
	Fill Color
	// HasText snaps a short block to entire rows, because the background of text fills an entire cell.
	HasText bool
}

func (m Block) paint(f *frame) {
	a, b := f.toPagePoint(m.Min), f.toPagePoint(m.Max)
	r := Rect{Pt(min(a.X, b.X), min(a.Y, b.Y)), Pt(max(a.X, b.X), max(a.Y, b.Y))}
	if r.Size().X > 2*cellWidth {
		r.Max.X -= cellWidth
	}
	height := r.Size().Y
	if m.HasText && f.cells != nil && cellHeight <= height && height < 3*cellHeight {
		r = f.cells.snapToCells(r)
	} else if height > cellHeight {
		r.Min.Y += cellHeight / 2
	}
	size := r.Size()
	if size.X > 0 && size.Y > 0 { // a non-empty block is always visible
		r.Max = r.Min.Add(Pt(max(size.X, cellWidth), max(size.Y, cellHeight/2)))
	}
	f.drawPolygon(r.Corners(), m.Fill, Pen{})
}

// A ColorBar is the legend of a colour scale, in the right margin.
type ColorBar struct {
	Stops []Color
	Scale Scale
}

func (m ColorBar) paint(f *frame) {
	const stepCount = 50
	left := f.area.Max.X + 0.8*f.lineHeight(1)
	bar := Rect{Pt(left, f.area.Min.Y), Pt(left+f.lineHeight(1), f.area.Max.Y)}
	for i := range stepCount {
		c := InterpolateColor(m.Stops, (float64(i)+0.5)/stepCount)
		f.drawPolygon(bar.SubRect(Rect{Pt(0, float64(i)/stepCount), Pt(1, float64(i+1)/stepCount)}).Corners(), c,
			NewThinPen(c))
	}
	barFrame := *f
	barFrame.area, barFrame.y = bar, m.Scale
	Axis{Side: Right, Pen: NewThinPen(Grey(0)), Font: NewPlainFont(0.85)}.paint(&barFrame)
}
