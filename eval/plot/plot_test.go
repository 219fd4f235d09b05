package plot

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg/vgimg"

	"chordal/graphs/draw"
)

func newTestPage(marks ...Mark) *Page {
	return &Page{
		Background: Grey(1),
		Panels: []*Panel{{
			Region: Rect{Max: Pt(1, 1)}, TextScale: 1, X: Scale{To: 1}, Y: Scale{To: 1}, Marks: marks,
		}},
	}
}

func renderMarks(t testing.TB, format Format, marks ...Mark) RenderedImage {
	t.Helper()
	rendered, err := format.render(t.Context(), newTestPage(marks...))
	if err != nil {
		t.Fatal(err)
	}
	return rendered
}

func newTwoNodeGraph(firstLabel, secondLabel string) Graph {
	return Graph{Diagram: &draw.Diagram{
		Nodes: []draw.Node{{Label: firstLabel}, {Label: secondLabel, Position: Pt(1, 0)}},
		Edges: []draw.Edge{{From: 0, To: 1, HeadTo: true}},
	}}
}

func TestSVGWritesLabelsAsText(t *testing.T) {
	const label = `</text><script>"&'`
	var texts []string
	for decoder := xml.NewDecoder(
		bytes.NewReader(renderMarks(t, SVG(DefaultSize()), newTwoNodeGraph(label, "a\x00⊥\xff")).Contents)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && strings.TrimSpace(string(text)) != "" {
			texts = append(texts, string(text))
		}
	}
	if !slices.Equal(texts, []string{label, "a�⊥�"}) {
		t.Errorf("actual %q", texts)
	}
}

func TestArrowheadIsDrawnAtEveryWidth(t *testing.T) {
	for _, width := range []float64{500, 90, 50} {
		svg := string(renderMarks(t, SVG(Pt(width, 60)), newTwoNodeGraph("a", "b")).Contents)
		if strings.Count(svg, "<polygon") != 2 { // one is the background
			t.Errorf("at width %g:\n%s", width, svg)
		}
	}
}

func TestFontHasIndependenceSymbol(t *testing.T) {
	for _, font := range []Font{{}, {Bold: true}} {
		if glyph, err := font.loadTypeface().GlyphIndex(nil, '⊥'); glyph == 0 || err != nil {
			t.Errorf("%+v has no glyph for ⊥", font)
		}
	}
}

func TestBitmapSizeAndColours(t *testing.T) {
	red := RGB(1, 0, 0, 1)
	bitmap, _ := newTestPage(NewTile(Rect{Pt(-5, -5), Pt(0.5, 0.5)}, red)).rasterize(t.Context(), Pt(72, 36), 100)
	size := bitmap.Bounds().Size()
	if size.X != 100 || size.Y != 50 {
		t.Fatalf("size %v", size)
	}
	_, bottomLeft, _, _ := bitmap.At(10, 45).RGBA()
	_, topLeft, _, _ := bitmap.At(10, 5).RGBA()
	if bottomLeft != 0 || topLeft != 0xFFFF {
		t.Errorf("green is %d below and %d above", bottomLeft, topLeft)
	}
}

func TestPDFPageCount(t *testing.T) {
	file, err := paintPDF(t.Context(), []*Page{newTestPage(newTwoNodeGraph("⊥", "😀")), newTestPage()}, DefaultSize())
	if err != nil || bytes.Count(file.Contents, []byte("/Type /Page\n")) != 2 {
		t.Errorf("%d bytes, error %v", len(file.Contents), err)
	}
}

func TestMissingGlyphsAreReported(t *testing.T) {
	for name, format := range map[string]Format{"PNG": PNG(DefaultSize(), 30), "PDF": PDF(DefaultSize())} {
		actual := string(renderMarks(t, format, newTwoNodeGraph("α ⊥ 図", "図表\u200b")).MissingGlyphs)
		if actual != "図表" {
			t.Errorf("%s reported missing glyphs %q", name, actual)
		}
	}
}

// blockingMark is a mark that cancels rendering, and then blocks until release is closed.
type blockingMark struct {
	cancel  func()
	release <-chan struct{}
}

func (m blockingMark) paint(*frame) { m.cancel(); <-m.release }

func TestCancelledRenderReturnsWithoutOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	var terminalOutput strings.Builder
	config := FileOutputConfig{Save: func(name string, contents []byte) error {
		return os.WriteFile(name, contents, 0o600)
	}}
	for _, output := range []Output{
		PageFileOutput{Pattern: "a.png", Format: PNG(DefaultSize(), 30), Config: config},
		&PDFOutput{Name: "a.pdf", Size: DefaultSize(), Config: config},
		&NumberedFileOutput{Size: DefaultSize()},
		Terminal{Out: &terminalOutput, Window: (&fakeConnection{}).Window, Mode: KittyMode},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		err := errors.Join(output.Show(ctx, newTestPage(blockingMark{cancel, t.Context().Done()}), 1),
			output.Close(ctx))
		files, _ := os.ReadDir(".")
		if !errors.Is(err, context.Canceled) || len(files) > 0 || terminalOutput.Len() > 0 {
			t.Errorf("%T: error %v, files %v", output, err, files)
		}
	}
}

func TestNumberedOutputSkipsExistingFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("Rplot001.svg", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	var names []string
	output := &NumberedFileOutput{Size: DefaultSize(), ReportFileName: func(name string) {
		names = append(names, name)
	}}
	page := newTestPage()
	if err := errors.Join(output.Show(t.Context(), page, 1), output.Show(t.Context(), page, 1),
		output.Show(t.Context(), newTestPage(), 2)); err != nil {
		t.Fatal(err)
	}
	contents, _ := os.ReadFile("Rplot001.svg")
	if string(contents) != "mine" || !slices.Equal(names, []string{"Rplot002.svg", "Rplot003.svg"}) {
		t.Errorf("wrote %v; the existing file contains %q", names, contents)
	}
}

func TestCaptureReceivesEachFigureOnce(t *testing.T) {
	figureCount := 0
	session := Session{Capture: func([]byte) { figureCount++ }}
	d := session.NewCaptureDevice()
	session.Open(d)
	d.SetRegions(NewGridRegions(1, 2, true))
	for range 3 {
		if _, err := d.NewPanel(t.Context(), false); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(session.Flush(t.Context()), session.CloseAll(t.Context())); err != nil || figureCount != 2 {
		t.Errorf("%d figures, error %v", figureCount, err)
	}
}

func BenchmarkGraphAsSVG(b *testing.B) {
	for b.Loop() {
		renderMarks(b, SVG(DefaultSize()), newTwoNodeGraph("smoke", "lung"))
	}
}

func TestCrossingEdgeLabelsHaveDistinctPositions(t *testing.T) {
	crossingEdges := Graph{Diagram: &draw.Diagram{
		Nodes: []draw.Node{{}, {Position: Pt(1, 1)}, {Position: Pt(0, 1)}, {Position: Pt(1, 0)}},
		Edges: []draw.Edge{{From: 0, To: 1, Label: "label"}, {From: 2, To: 3, Label: "label"}},
	}}
	labels := regexp.MustCompile(`<text[^>]*>label`).FindAllString(
		string(renderMarks(t, SVG(DefaultSize()), crossingEdges).Contents), -1)
	if len(labels) != 2 || labels[0] == labels[1] {
		t.Error(labels)
	}
}

func TestLongLineIsSplitWithoutLosingPoints(t *testing.T) {
	zigzag := Line{Pen: NewThinPen(Grey(0))}
	for i := range 1000 {
		zigzag.Points = append(zigzag.Points, Pt(float64(i)/1000, float64(i%2)))
	}
	svg := string(renderMarks(t, SVG(DefaultSize()), zigzag).Contents)
	_, svg, _ = strings.Cut(svg, "/>") // the background
	segmentCount := strings.Count(svg, "<polyline")
	if segmentCount < 2 || strings.Count(svg, ",")-segmentCount != 999 {
		t.Errorf("%d segments have %d points", segmentCount, strings.Count(svg, ","))
	}
}

func TestCircleMaskMatchesRasterizedOutline(t *testing.T) {
	const resolution = 100
	newBlankSurface := func() *bitmapSurface {
		return &bitmapSurface{
			circleMasks: map[circleMaskKey]*image.Alpha{},
			canvas:      vgimg.NewWith(vgimg.UseWH(36, 36), vgimg.UseDPI(resolution)),
		}
	}
	maskSurface := newBlankSurface()
	outlineSurface := newBlankSurface()
	centre := Pt(11.3, 20.9)
	fill := RGB(1, 0, 0, 0.5)
	pen := NewThinPen(Grey(0))
	maskSurface.drawCircle(centre, 5, fill, pen)
	outlineSurface.drawPolygon(approximateCircle(centre, 5, resolution/72.0), fill, pen)
	expected := outlineSurface.canvas.Image().(*image.RGBA).Pix
	for i, level := range maskSurface.canvas.Image().(*image.RGBA).Pix {
		if math.Abs(float64(level)-float64(expected[i])) > 64 {
			t.Fatalf("byte %d is %d, not %d", i, level, expected[i])
		}
	}
}

func BenchmarkScatter(b *testing.B) {
	scatter := Scatter{
		Points:  SampleArc(Pt(0.5, 0.5), 0.4, 0, 1000, 100_000),
		Symbols: []Symbol{{Shape: 1, Scale: 1, Pen: NewThinPen(Grey(0))}},
	}
	for name, format := range map[string]Format{
		"PNG": PNG(DefaultSize(), 72), "PDF": PDF(DefaultSize()), "SVG": SVG(DefaultSize()),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				renderMarks(b, format, scatter)
			}
		})
	}
}
