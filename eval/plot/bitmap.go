package plot

import (
	"bytes"
	"context"
	"image"
	imagedraw "image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"strings"
	"unicode"

	vgfont "gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// PNG returns the PNG format, with size in points and resolution in pixels per inch.
func PNG(size Point, resolution int) Format { return newBitmapFormat(size, resolution, encodePNG) }

// JPEG is like PNG, but has no transparency.
func JPEG(size Point, resolution, quality int) Format {
	format := newBitmapFormat(size, resolution, func(w io.Writer, bitmap image.Image) error {
		return jpeg.Encode(w, bitmap, &jpeg.Options{Quality: quality})
	})
	return func(ctx context.Context, page *Page) (RenderedImage, error) {
		return format(ctx, page.withOpaqueBackground())
	}
}

func newBitmapFormat(size Point, resolution int, encode func(io.Writer, image.Image) error) Format {
	return func(ctx context.Context, page *Page) (RenderedImage, error) {
		bitmap, missingGlyphs := page.rasterize(ctx, size, resolution)
		if ctx.Err() != nil {
			return RenderedImage{}, ctx.Err()
		}
		var file bytes.Buffer
		err := encode(&file, bitmap)
		return RenderedImage{file.Bytes(), missingGlyphs}, err
	}
}

func encodePNG(w io.Writer, bitmap image.Image) error {
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, bitmap)
}

// withOpaqueBackground returns a copy of the page with a white background, unless its background is already opaque.
func (p *Page) withOpaqueBackground() *Page {
	clone := *p
	if clone.Background.A < 255 {
		clone.Background = Grey(1)
	}
	return &clone
}

func (p *Page) rasterize(ctx context.Context, size Point, resolution int) (_ image.Image, missingGlyphs []rune) {
	s := &bitmapSurface{circleMasks: map[circleMaskKey]*image.Alpha{}, canvas: vgimg.NewWith(
		vgimg.UseWH(vg.Length(size.X), vg.Length(size.Y)), vgimg.UseDPI(resolution),
		vgimg.UseBackgroundColor(p.Background),
	)}
	p.paint(ctx, s, size)
	return s.canvas.Image(), s.missingGlyphs
}

type bitmapSurface struct {
	canvas        *vgimg.Canvas
	missingGlyphs missingGlyphList
	circleMasks   map[circleMaskKey]*image.Alpha
}

func (s *bitmapSurface) drawPath(path vg.Path, fill Color, pen Pen) {
	if fill.A > 0 {
		s.canvas.SetColor(fill)
		s.canvas.Fill(path)
	}
	if pen.isVisible() {
		s.canvas.SetColor(pen.Color)
		s.canvas.SetLineWidth(vg.Length(pen.widthInPoints()))
		s.canvas.SetLineDash(mapSlice(pen.dashesInPoints(), vg.Points), 0)
		s.canvas.Stroke(path)
	}
}

func toVGPath(points []Point) vg.Path {
	path := mapSlice(points, func(p Point) vg.PathComp { return vg.PathComp{Type: vg.LineComp, Pos: toVG(p)} })
	path[0].Type = vg.MoveComp
	return path
}

func (s *bitmapSurface) drawLine(path []Point, pen Pen) { s.drawPath(toVGPath(path), Color{}, pen) }

func (s *bitmapSurface) drawPolygon(outline []Point, fill Color, pen Pen) {
	s.drawPath(append(toVGPath(outline), vg.PathComp{Type: vg.CloseComp}), fill, pen)
}

func (s *bitmapSurface) drawCircle(centre Point, radius float64, fill Color, pen Pen) {
	const maxMaskRadius, maxCachedMasks = 24, 4096
	pixelsPerPoint := s.canvas.DPI() / 72
	if (radius+pen.widthInPoints())*pixelsPerPoint > maxMaskRadius || len(pen.Dashes) > 0 ||
		len(s.circleMasks) >= maxCachedMasks {
		s.drawPolygon(approximateCircle(centre, radius, pixelsPerPoint), fill, pen)
		return
	}
	_, height := s.canvas.Size()
	quarterPixels := image.Pt(int(math.Round(4*centre.X*pixelsPerPoint)),
		int(math.Round(4*(height.Points()-centre.Y)*pixelsPerPoint)))
	drawMask := func(paintColor Color, penWidth float64) {
		mask := s.getCircleMask(circleMaskKey{
			radius * pixelsPerPoint, penWidth * pixelsPerPoint, image.Pt(quarterPixels.X&3, quarterPixels.Y&3),
		})
		bounds := mask.Rect.Add(image.Pt(quarterPixels.X>>2, quarterPixels.Y>>2))
		imagedraw.DrawMask(s.canvas.Image(), bounds, image.NewUniform(paintColor), image.Point{}, mask, mask.Rect.Min,
			imagedraw.Over)
	}
	if fill.A > 0 {
		drawMask(fill, 0)
	}
	if pen.isVisible() {
		drawMask(pen.Color, pen.Width)
	}
}

func approximateCircle(centre Point, radius, pixelsPerPoint float64) []Point {
	return SampleArc(centre, radius, 0, 2*math.Pi, 6+int(7*math.Sqrt(math.Abs(radius)*pixelsPerPoint)))
}

// A circleMaskKey identifies the cached alpha mask of a small circle. A scatter plot has few distinct masks, and
// compositing one is many times faster than rasterizing the outline again.
type circleMaskKey struct {
	radius, penWidth float64     // in pixels; a penWidth of 0 means a filled circle
	subpixelOffset   image.Point // of the centre, in quarters of a pixel
}

func (s *bitmapSurface) getCircleMask(key circleMaskKey) *image.Alpha {
	if s.circleMasks[key] == nil {
		halfSize := int(math.Abs(key.radius)+key.penWidth) + 2
		sideLength := vg.Length(2 * halfSize)
		maskSurface := bitmapSurface{canvas: vgimg.NewWith(vgimg.UseWH(sideLength, sideLength), vgimg.UseDPI(72),
			vgimg.UseBackgroundColor(Color{}))}
		fill := Color{}
		centre := Pt(float64(halfSize)+float64(key.subpixelOffset.X)/4,
			float64(halfSize)-float64(key.subpixelOffset.Y)/4)
		if key.penWidth == 0 {
			fill = Grey(0)
		}
		maskSurface.drawPolygon(approximateCircle(centre, key.radius, 1), fill, Pen{
			Color: Grey(0), Width: key.penWidth,
		})
		mask := image.NewAlpha(image.Rect(-halfSize, -halfSize, halfSize, halfSize))
		imagedraw.Draw(mask, mask.Rect, maskSurface.canvas.Image(), image.Point{}, imagedraw.Src)
		s.circleMasks[key] = mask
	}
	return s.circleMasks[key]
}

func (s *bitmapSurface) drawText(position Point, text string, font Font, align, degrees float64) {
	text = s.missingGlyphs.replaceMissingGlyphs(text, font, unicode.MaxRune)
	s.canvas.Push()
	defer s.canvas.Pop()
	start := Pt(-align*MeasureTextWidth(text, font), -font.baselineOffset())
	if degrees == 0 {
		// Glyphs are sharp only if they are aligned to the pixel grid.
		pixelSize := 72 / s.canvas.DPI()
		position, start = position.Add(start), Point{}
		position = Pt(math.Round(position.X/pixelSize), math.Round(position.Y/pixelSize)).Scale(pixelSize)
	}
	s.canvas.Translate(toVG(position))
	s.canvas.Rotate(degrees * math.Pi / 180)
	s.canvas.SetColor(font.Color)
	// x/image kerns as if all text were 32 pixels high, which makes small glyphs overlap. A zero-width
	// non-joiner between each pair disables kerning.
	text = strings.Join(strings.Split(text, ""), "\u200c")
	s.canvas.FillString(vgfont.Face{
		Font: vgfont.Font{Size: vg.Length(font.pointSize())}, Face: font.loadTypeface(),
	}, toVG(start), text)
}
