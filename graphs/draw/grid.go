package draw

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"chordal/graphs/layout"
)

// A Grid is an image made of terminal cells. A cell shows, in order of priority, text, box-drawing lines,
// Braille dots or blocks of colour. Coordinates are in cells from the top left corner, and drawing is clipped
// to the grid.
type Grid struct {
	ColumnCount, RowCount int
	Depth                 ColorDepth
	cells                 []cell
	outOfBoundsCell       cell
}

// A ColorDepth is the colour depth of a terminal.
type ColorDepth uint8

// The depths.
const (
	NoColor ColorDepth = iota
	Colors256
	TrueColor
)

// A Style holds text attributes. A zero colour means the terminal's default.
type Style struct {
	Foreground, Background color.NRGBA
	Bold                   bool
}

type cell struct {
	text              string
	isContinuation    bool // the cell is the right half of a wide character
	lineMask, dotMask uint8
	halfColors        [2]color.NRGBA
	style             Style
}

// NewGrid returns a blank grid.
func NewGrid(columnCount, rowCount int, depth ColorDepth) *Grid {
	return &Grid{ColumnCount: columnCount, RowCount: rowCount, Depth: depth, cells: make([]cell, columnCount*rowCount)}
}

func (g *Grid) cellAt(column, row int) *cell {
	if column < 0 || column >= g.ColumnCount || row < 0 || row >= g.RowCount {
		g.outOfBoundsCell = cell{}
		return &g.outOfBoundsCell
	}
	return &g.cells[row*g.ColumnCount+column]
}

func floor(x float64) int { return int(math.Floor(x)) }

// Write puts text in row, starting at column.
func (g *Grid) Write(column, row int, text string, style Style) {
	for remainingText, state := SanitizeText(text), -1; remainingText != ""; {
		var grapheme string
		var width int
		grapheme, remainingText, width, state = uniseg.FirstGraphemeClusterInString(remainingText, state)
		if width > 0 && column >= 0 && column+width <= g.ColumnCount {
			if g.cellAt(column, row).isContinuation {
				g.cellAt(column-1, row).text = " "
			}
			g.cellAt(column+width, row).isContinuation = false
			for i := range width {
				c := g.cellAt(column+i, row)
				c.text, c.isContinuation, c.style = grapheme, i > 0, style
			}
			g.cellAt(column+width-1, row).text = " "
			g.cellAt(column, row).text = grapheme
		}
		column += width
	}
}

// HasText reports whether any of the width cells from column in row contains text.
func (g *Grid) HasText(column, row, width int) bool {
	for i := range width {
		if g.cellAt(column+i, row).text != "" {
			return true
		}
	}
	return false
}

// DrawDot sets the Braille dot at p. A cell has two columns and four rows of dots.
func (g *Grid) DrawDot(p layout.Point, foreground color.NRGBA) {
	const epsilon = 1e-9 // a line between cell centres lies on the boundaries of dots, where rounding would leave gaps
	p = p.Add(layout.Point{X: epsilon, Y: epsilon})
	c := g.cellAt(floor(p.X), floor(p.Y))
	if c.text == "" && c.lineMask == 0 {
		c.dotMask |= [2][4]uint8{{1, 2, 4, 64}, {8, 16, 32, 128}}[floor(2*p.X)&1][floor(4*p.Y)&3]
		c.style.Foreground = foreground
	}
}

// RasterizePath returns a point for each Braille dot along a path.
func RasterizePath(path []layout.Point) (points []layout.Point) {
	for i := 1; i < len(path); i++ {
		direction := path[i].Sub(path[i-1])
		stepCount := math.Ceil(max(2*math.Abs(direction.X), 4*math.Abs(direction.Y), 1))
		for step := float64(min(i-1, 1)); step <= stepCount; step++ {
			points = append(points, path[i-1].Interpolate(path[i], step/stepCount))
		}
	}
	return points
}

// A Direction is a bit mask of the sides of a cell.
type Direction uint8

// The directions.
const (
	Left Direction = 1 << iota
	Right
	Up
	Down
)

// DrawHalfLine draws a line from the centre of a cell to side, joined to the other lines in the cell.
func (g *Grid) DrawHalfLine(column, row int, side Direction, foreground color.NRGBA) {
	c := g.cellAt(column, row)
	if c.text == "" {
		c.lineMask, c.style.Foreground = c.lineMask|uint8(side), foreground
	}
}

// DrawLine draws a horizontal or vertical line between two cells.
func (g *Grid) DrawLine(fromColumn, fromRow, toColumn, toRow int, foreground color.NRGBA) {
	for column := min(fromColumn, toColumn); column < max(fromColumn, toColumn); column++ {
		g.DrawHalfLine(column, fromRow, Right, foreground)
		g.DrawHalfLine(column+1, fromRow, Left, foreground)
	}
	for row := min(fromRow, toRow); row < max(fromRow, toRow); row++ {
		g.DrawHalfLine(fromColumn, row, Down, foreground)
		g.DrawHalfLine(fromColumn, row+1, Up, foreground)
	}
}

// FillHalfCell fills half a cell with fillColor; halfRow counts half rows from the top of the grid. An opaque colour
// erases the cell's text and dots, and white leaves the half blank.
func (g *Grid) FillHalfCell(column, halfRow int, fillColor color.NRGBA) {
	c := g.cellAt(column, halfRow>>1)
	if fillColor.A == 255 && !c.isContinuation && !g.cellAt(column+1, halfRow>>1).isContinuation {
		c.dotMask, c.text = 0, ""
	}
	if fillColor == (color.NRGBA{255, 255, 255, 255}) {
		c.halfColors[halfRow&1] = color.NRGBA{}
		return
	}
	background := c.halfColors[halfRow&1]
	if background.A == 0 {
		background = color.NRGBA{255, 255, 255, 255}
	}
	blend := func(a, b uint8) uint8 { return uint8((int(a)*int(fillColor.A) + int(b)*int(255-fillColor.A)) / 255) }
	c.halfColors[halfRow&1] = color.NRGBA{
		blend(fillColor.R, background.R), blend(fillColor.G, background.G), blend(fillColor.B, background.B), 255,
	}
}

// Paste copies the non-empty cells of other into g, with its top left corner at column and row.
func (g *Grid) Paste(other *Grid, column, row int) {
	for i, c := range other.cells {
		if c != (cell{}) {
			*g.cellAt(column+i%other.ColumnCount, row+i/other.ColumnCount) = c
		}
	}
}

// Width returns the number of columns up to the last that is used.
func (g *Grid) Width() (width int) {
	for i, c := range g.cells {
		if c != (cell{}) {
			width = max(width, i%g.ColumnCount+1)
		}
	}
	return width
}

// AppendRows adds blank rows at the bottom.
func (g *Grid) AppendRows(rowCount int) {
	g.RowCount, g.cells = g.RowCount+rowCount, append(g.cells, make([]cell, rowCount*g.ColumnCount)...)
}

// String returns the lines, without blank ones above and below.
func (g *Grid) String() string {
	var output strings.Builder
	for row := range g.RowCount {
		cells := g.cells[row*g.ColumnCount : (row+1)*g.ColumnCount]
		for len(cells) > 0 {
			text, style := cells[len(cells)-1].render(g.Depth)
			if text != " " || style.Background.A > 0 {
				break
			}
			cells = cells[:len(cells)-1]
		}
		var currentStyle Style
		for _, c := range cells {
			text, style := c.render(g.Depth)
			if style != currentStyle {
				output.WriteString(style.formatEscapeSequence(g.Depth))
				currentStyle = style
			}
			output.WriteString(text)
		}
		if currentStyle != (Style{}) {
			output.WriteString(Style{}.formatEscapeSequence(g.Depth))
		}
		output.WriteByte('\n')
	}
	return strings.Trim(output.String(), "\n") + "\n"
}

func (c cell) render(depth ColorDepth) (text string, style Style) {
	top, bottom := c.halfColors[0], c.halfColors[1]
	text, style = c.text, c.style
	switch {
	case c.isContinuation:
		text = ""
	case text != "":
	case c.lineMask != 0:
		text = string([]rune(" ───│┘└┴│┐┌┬│┤├┼")[c.lineMask])
	case c.dotMask != 0:
		text = string(0x2800 + rune(c.dotMask))
	case top.A == 0 && bottom.A == 0:
		return " ", Style{}
	case top.A == 0:
		text, style = "▄", Style{Foreground: bottom}
	case bottom.A == 0:
		text, style = "▀", Style{Foreground: top}
	case depth == NoColor:
		text = string([]rune("█▓▒░")[min(3, int(4*Lightness(top)))])
	case top == bottom:
		text, style = "█", Style{Foreground: top, Background: top} // some fonts leave a gap between rows
	default:
		return "▀", Style{Foreground: top, Background: bottom}
	}
	if style.Background.A == 0 && top.A > 0 && bottom.A > 0 && text != "█" {
		style.Background = top
	}
	switch {
	case depth == NoColor:
		style = Style{}
	case style.Foreground.A > 0 && max(style.Foreground.R, style.Foreground.G, style.Foreground.B) >= 64:
	case style.Background.A > 0:
		style.Foreground = ContrastColor(style.Background)
	default:
		style.Foreground = color.NRGBA{} // black would be invisible on a dark terminal
	}
	return text, style
}

func (s Style) formatEscapeSequence(depth ColorDepth) string {
	var code strings.Builder
	code.WriteString("\x1b[0")
	if s.Bold {
		code.WriteString(";1")
	}
	for i, c := range []color.NRGBA{s.Foreground, s.Background} {
		if c.A > 0 && depth == TrueColor {
			fmt.Fprintf(&code, ";%d;2;%d;%d;%d", 38+10*i, c.R, c.G, c.B)
		} else if c.A > 0 {
			fmt.Fprintf(&code, ";%d;5;%d", 38+10*i, findPaletteIndex(c))
		}
	}
	return code.String() + "m"
}
