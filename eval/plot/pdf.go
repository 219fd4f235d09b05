package plot

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"codeberg.org/go-pdf/fpdf"
)

// PDF returns the PDF format, with size in points.
func PDF(size Point) Format {
	return func(ctx context.Context, page *Page) (RenderedImage, error) {
		return paintPDF(ctx, []*Page{page}, size)
	}
}

// paintPDF uses fpdf directly because gonum's PDF canvas is limited to Windows-1252.
func paintPDF(ctx context.Context, pages []*Page, size Point) (RenderedImage, error) {
	s := &pdfSurface{height: size.Y, opacity: 255}
	s.doc = fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: size.X, Ht: size.Y}})
	s.doc.SetLineJoinStyle("round")
	for _, page := range pages {
		s.setOpacity(Grey(0))
		s.doc.AddPage()
		s.fill, s.pen = Color{}, Pen{}
		s.drawPolygon(Rect{Max: size}.Corners(), page.Background, Pen{})
		page.paint(ctx, s, size)
	}
	if ctx.Err() != nil {
		return RenderedImage{}, ctx.Err()
	}
	var file bytes.Buffer
	err := s.doc.Output(&file)
	return RenderedImage{file.Bytes(), s.missingGlyphs}, err
}

type pdfSurface struct {
	doc            *fpdf.Fpdf
	height         float64
	opacity        uint8
	fill           Color // fill and pen cache the graphics state of the page
	pen            Pen
	circlePath     string  // the path of a circle centred on the origin
	radius         float64 // of circlePath
	isFontEmbedded [4]bool
	missingGlyphs  missingGlyphList
}

func (s *pdfSurface) setOpacity(c Color) {
	if c.A != s.opacity {
		s.opacity = c.A
		s.doc.SetAlpha(float64(c.A)/255, "Normal")
	}
}

// fillAndStroke calls writePath once with the fill operator and once with the stroke operator, because their opacities
// may differ.
func (s *pdfSurface) fillAndStroke(fill Color, pen Pen, writePath func(operator string)) {
	if fill.A > 0 {
		s.setOpacity(fill)
		if fill != s.fill {
			s.fill = fill
			s.doc.SetFillColor(int(fill.R), int(fill.G), int(fill.B))
		}
		writePath("f")
	}
	if pen.isVisible() {
		s.setOpacity(pen.Color)
		if pen.Color != s.pen.Color || pen.Width != s.pen.Width || !slices.Equal(pen.Dashes, s.pen.Dashes) {
			s.pen = pen
			s.doc.SetDrawColor(int(pen.Color.R), int(pen.Color.G), int(pen.Color.B))
			s.doc.SetLineWidth(pen.widthInPoints())
			s.doc.SetDashPattern(pen.dashesInPoints(), 0)
		}
		writePath("S")
	}
}

func (s *pdfSurface) tracePath(path []Point) {
	s.doc.MoveTo(path[0].X, s.height-path[0].Y)
	for _, p := range path[1:] {
		s.doc.LineTo(p.X, s.height-p.Y)
	}
}

func (s *pdfSurface) drawLine(path []Point, pen Pen) {
	s.fillAndStroke(Color{}, pen, func(operator string) {
		s.tracePath(path)
		s.doc.DrawPath(operator)
	})
}

func (s *pdfSurface) drawPolygon(outline []Point, fill Color, pen Pen) {
	s.fillAndStroke(fill, pen, func(operator string) {
		s.tracePath(outline)
		s.doc.ClosePath()
		s.doc.DrawPath(operator)
	})
}

// drawCircle translates one cached path to each centre. The repeated text compresses to a small fraction of the
// size of fpdf's circles.
func (s *pdfSurface) drawCircle(centre Point, radius float64, fill Color, pen Pen) {
	if radius != s.radius || s.circlePath == "" {
		s.radius, s.circlePath = radius, formatCirclePath(math.Abs(radius))
	}
	s.fillAndStroke(fill, pen, func(operator string) {
		s.doc.RawWriteStr(fmt.Sprintf("q 1 0 0 1 %.2f %.2f cm %s %s Q", centre.X, centre.Y, s.circlePath, operator))
	})
}

// formatCirclePath returns a circle centred on the origin as four cubic Bézier curves, or for a small symbol as two,
// with an error under 2%. fpdf stores a page in one buffer, and reallocating a large one delays even Ctrl-C.
func formatCirclePath(radius float64) string {
	const maxSymbolRadius, semicircleControlRatio, quadrantControlRatio = 4, 4.0 / 3, 0.5523
	if radius <= maxSymbolRadius {
		return fmt.Sprintf("%.3[1]g 0 m %.3[1]g %.3[2]g -%.3[1]g %.3[2]g -%.3[1]g 0 c -%.3[1]g -%.3[2]g %.3[1]g "+
			"-%.3[2]g %.3[1]g 0 c h",
			// smaller numbers would be formatted with an exponent
			max(radius, 0.01), semicircleControlRatio*max(radius, 0.01))
	}
	return fmt.Sprintf("%.2[1]f 0 m %.2[1]f %.2[2]f %.2[2]f %.2[1]f 0 %.2[1]f c -%.2[2]f %.2[1]f -%.2[1]f %.2[2]f "+
		"-%.2[1]f 0 c "+
		"-%.2[1]f -%.2[2]f -%.2[2]f -%.2[1]f 0 -%.2[1]f c %.2[2]f -%.2[1]f %.2[1]f -%.2[2]f %.2[1]f 0 c h", radius,
		quadrantControlRatio*radius)
}

func (s *pdfSurface) drawText(position Point, text string, font Font, align, degrees float64) {
	family := "dejavu" + strconv.Itoa(font.styleIndex())
	if !s.isFontEmbedded[font.styleIndex()] {
		s.isFontEmbedded[font.styleIndex()] = true
		s.doc.AddUTF8FontFromBytes(family, "", bytes.Clone(font.ttfData()))
	}
	text = s.missingGlyphs.replaceMissingGlyphs(text, font, math.MaxUint16) // fpdf supports only 16-bit code points
	s.doc.SetFont(family, "", font.pointSize())
	s.setOpacity(font.Color)
	s.doc.SetTextColor(int(font.Color.R), int(font.Color.G), int(font.Color.B))
	s.doc.TransformBegin()
	s.doc.TransformRotate(degrees, position.X, s.height-position.Y)
	s.doc.Text(position.X-align*MeasureTextWidth(text, font), s.height-position.Y+font.baselineOffset(), text)
	s.doc.TransformEnd()
}
