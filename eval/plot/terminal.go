package plot

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"image"
	"image/draw"
	"io"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/iterm2"
	"github.com/charmbracelet/x/ansi/kitty"
	"github.com/mattn/go-sixel"
)

// A Terminal is an output that displays pages inline in a terminal.
type Terminal struct {
	Out    io.Writer
	Window func() Window
	Capabilities
}

// Show implements Output. It leaves the command above and the prompt below visible. A page with characters
// that the bundled font has no glyph for is drawn as text, in the terminal's font.
func (t Terminal) Show(ctx context.Context, page *Page, _ int) error {
	const maxColumns, maxRows = 130, 36
	window := t.Window()
	window.Columns, window.Rows = max(20, min(window.Columns-1, maxColumns)), max(8, min(window.Rows-3, maxRows))
	window.CellSize = cmp.Or(window.CellSize, t.CellSize) // the window's cell size reflects font changes
	rendered, err := Format(func(ctx context.Context, page *Page) (RenderedImage, error) {
		if t.Mode != TextMode {
			if rendered, err := t.renderImage(ctx, page, window); err != nil || len(rendered.MissingGlyphs) == 0 {
				return rendered, err
			}
		}
		text := "\n" + page.renderText(ctx, window.Columns, window.Rows, t.Depth)
		if strings.Count(text, "\n") <= window.Rows {
			text += "\n"
		}
		return RenderedImage{Contents: []byte(text)}, nil
	}).render(ctx, page)
	if err == nil {
		_, err = t.Out.Write(rendered.Contents)
	}
	return err
}

// computeImageCells returns the number of columns and rows of window that an image occupies.
func (t Terminal) computeImageCells(window Window, cellSize image.Point) image.Point {
	const maxRows, maxAspectRatio, minAspectRatio = 28, 1.5, 1.1 // an aspect ratio is width over height
	columns, rows := window.Columns, min(window.Rows, maxRows)
	if t.MaxImagePixels > 0 {
		columns, rows = min(columns, t.MaxImagePixels/cellSize.X), min(rows, t.MaxImagePixels/cellSize.Y)
	}
	columns = min(columns, int(maxAspectRatio*float64(rows*cellSize.Y))/cellSize.X)
	rows = min(rows, int(float64(columns*cellSize.X)/minAspectRatio)/cellSize.Y)
	return image.Pt(max(columns, 1), max(rows, 1))
}

// renderImage renders page at the terminal's pixel resolution, with text about as large as the terminal's.
func (t Terminal) renderImage(ctx context.Context, page *Page, window Window) (RenderedImage, error) {
	const pointsPerRow, sixelBandHeight, maxCellPixels = 16, 6, 200
	cellSize := window.CellSize
	isCellSizeKnown := min(cellSize.X, cellSize.Y) > 0 && max(cellSize.X, cellSize.Y) <= maxCellPixels
	if !isCellSizeKnown && t.Mode == SixelMode {
		cellSize = image.Pt(8, 16)
	} else if !isCellSizeKnown {
		cellSize = image.Pt(16, 34) // a high resolution, as the terminal scales the image
	}
	cells := t.computeImageCells(window, cellSize)
	pixels := image.Pt(cells.X*cellSize.X, cells.Y*cellSize.Y)
	if t.Mode == SixelMode {
		// a partial band would extend into the next row
		pixels.Y = max(sixelBandHeight, pixels.Y-pixels.Y%sixelBandHeight)
	}
	resolution := math.Round(72 * float64(cellSize.Y) / pointsPerRow)
	bitmap, missingGlyphs := page.withOpaqueBackground().rasterize(ctx,
		Pt(float64(pixels.X), float64(pixels.Y)).Scale(72/resolution), int(resolution))
	escapeSequence, err := t.encodeBitmap(bitmap, cells)
	if !isCellSizeKnown && t.Mode == SixelMode {
		return RenderedImage{[]byte("\n" + escapeSequence + "\n"), missingGlyphs}, err
	}
	// Terminals differ in where an image leaves the cursor. So scroll first, move back up to draw, and move
	// down from the saved position.
	return RenderedImage{[]byte(strings.Repeat("\n", cells.Y+1) + ansi.CursorUp(cells.Y) +
		ansi.SaveCursor + escapeSequence + ansi.RestoreCursor + strings.Repeat("\n", cells.Y)), missingGlyphs}, err
}

func (t Terminal) encodeBitmap(bitmap image.Image, cells image.Point) (string, error) {
	var out bytes.Buffer
	switch t.Mode {
	case KittyMode: // given only the rows, older releases stretch the image
		err := kitty.EncodeGraphics(&out, bitmap, &kitty.Options{
			Action: kitty.TransmitAndPut, Transmission: kitty.Direct, Format: kitty.PNG, Columns: cells.X,
			Rows: cells.Y, Chunk: true, Quiet: 2,
		})
		return out.String(), err
	case ITerm2Mode:
		err := encodePNG(&out, bitmap)
		return ansi.ITerm2(iterm2.File{
			Inline: true, Size: int64(out.Len()), Width: iterm2.Cells(cells.X), Height: iterm2.Cells(cells.Y),
			Content: base64.StdEncoding.AppendEncode(nil, out.Bytes()),
		}), err
	}
	clone := image.NewRGBA(bitmap.Bounds())
	draw.Draw(clone, clone.Rect, bitmap, clone.Rect.Min, draw.Src)
	err := sixel.NewEncoder(&out).Encode(quantizeColors(clone))
	return out.String(), err
}

// Close implements Output.
func (Terminal) Close(context.Context) error { return nil }
