package plot

import (
	"context"
	"fmt"
	"html"
	"math"
	"strconv"

	"chordal/graphs/draw"
)

// SVG returns the SVG format, with size in points. Labels are text elements, and there are no ids or style
// sheets, so the output can also be embedded in HTML.
func SVG(size Point) Format {
	return func(ctx context.Context, page *Page) (RenderedImage, error) {
		s := &svgSurface{height: size.Y}
		s.out = fmt.Appendf(make([]byte, 0, 4096),
			`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]gpt" height="%[2]gpt" viewBox="0 0 %[1]g %[2]g"`+
				` font-family="DejaVu Sans, Verdana, sans-serif" stroke-linejoin="round">`+"\n", size.X, size.Y)
		s.drawPolygon(Rect{Max: size}.Corners(), page.Background, Pen{})
		page.paint(ctx, s, size)
		return RenderedImage{Contents: append(s.out, "</svg>\n"...)}, nil
	}
}

type svgSurface struct {
	out    []byte
	height float64
}

func (s *svgSurface) writeString(text string) { s.out = append(s.out, text...) }

// writeNumber writes prefix and then x rounded to hundredths. Formatting an integer is faster than formatting a
// float.
func (s *svgSurface) writeNumber(prefix string, x float64) {
	s.writeString(prefix)
	hundredths := int64(math.Round(100 * x))
	if hundredths < 0 {
		s.writeString("-")
		hundredths = -hundredths
	}
	s.out = strconv.AppendInt(s.out, hundredths/100, 10)
	remainder := byte(hundredths % 100)
	if remainder != 0 {
		s.out = append(s.out, '.', '0'+remainder/10, '0'+remainder%10)
	}
}

func (s *svgSurface) writeAttribute(name string, x float64) {
	s.writeString(name)
	s.writeNumber(`="`, x)
	s.writeString(`"`)
}

func (s *svgSurface) writeColor(name string, c Color) {
	s.writeString(name)
	if c.A == 0 {
		s.writeString(`="none"`)
		return
	}
	s.writeString(`="` + draw.FormatHexColor(c) + `"`)
	if c.A < 255 {
		s.writeAttribute(name+"-opacity", float64(c.A)/255)
	}
}

func (s *svgSurface) writeStyleAndClose(fill Color, pen Pen) {
	s.writeColor(" fill", fill)
	if pen.isVisible() {
		s.writeColor(" stroke", pen.Color)
		s.writeAttribute(" stroke-width", pen.widthInPoints())
		prefix := ` stroke-dasharray="`
		if len(pen.Dashes) > 0 {
			for _, length := range pen.dashesInPoints() {
				s.writeNumber(prefix, length)
				prefix = " "
			}
			s.writeString(`"`)
		}
	}
	s.writeString("/>\n")
}

func (s *svgSurface) writePointsElement(element string, points []Point, fill Color, pen Pen) {
	if fill.A == 0 && !pen.isVisible() || len(points) < 2 {
		return
	}
	s.writeString(element)
	prefix := ` points="`
	for _, p := range points {
		s.writeNumber(prefix, p.X)
		s.writeNumber(",", s.height-p.Y)
		prefix = " "
	}
	s.writeString(`"`)
	s.writeStyleAndClose(fill, pen)
}

func (s *svgSurface) drawLine(path []Point, pen Pen) {
	s.writePointsElement("<polyline", path, Color{}, pen)
}

func (s *svgSurface) drawPolygon(outline []Point, fill Color, pen Pen) {
	s.writePointsElement("<polygon", outline, fill, pen)
}

func (s *svgSurface) drawCircle(centre Point, radius float64, fill Color, pen Pen) {
	s.writeAttribute("<circle cx", centre.X)
	s.writeAttribute(" cy", s.height-centre.Y)
	s.writeAttribute(" r", radius)
	s.writeStyleAndClose(fill, pen)
}

func (s *svgSurface) drawText(position Point, text string, font Font, align, degrees float64) {
	start := Pt(position.X, s.height-position.Y+font.baselineOffset())
	s.writeString("<text")
	// An anchor preserves the alignment if the viewer substitutes another font.
	switch align {
	case 0.5:
		s.writeString(` text-anchor="middle"`)
	case 1:
		s.writeString(` text-anchor="end"`)
	default:
		start.X -= align * MeasureTextWidth(text, font)
	}
	s.writeAttribute(" x", start.X)
	s.writeAttribute(" y", start.Y)
	s.writeAttribute(" font-size", font.pointSize())
	if degrees != 0 {
		s.writeNumber(` transform="rotate(`, -degrees)
		s.writeNumber(" ", position.X)
		s.writeNumber(" ", s.height-position.Y)
		s.writeString(`)"`)
	}
	if font.Bold {
		s.writeString(` font-weight="bold"`)
	}
	if font.Italic {
		s.writeString(` font-style="italic"`)
	}
	s.writeColor(" fill", font.Color)
	s.writeString(">" + html.EscapeString(text) + "</text>\n")
}
