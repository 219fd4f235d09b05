package graphics_test

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/plot"
	"chordal/graphs/layout"
)

// An svgGraph is the labels and edges of a graph in an SVG file.
type svgGraph struct {
	Labels []svgLabel `xml:"text"`
	Edges  []struct {
		Points string `xml:"points,attr"`
	} `xml:"polyline"`
}

type svgLabel struct {
	Text     string  `xml:",chardata"`
	CentreX  float64 `xml:"x,attr"`
	Baseline float64 `xml:"y,attr"`
	Size     float64 `xml:"font-size,attr"`
}

func (l svgLabel) computeBounds() plot.Rect {
	const defaultFontSize, capitalHeight = 11.5, 0.73
	halfWidth := plot.MeasureTextWidth(l.Text, plot.NewPlainFont(l.Size/defaultFontSize)) / 2
	return plot.Rect{
		Min: plot.Pt(l.CentreX-halfWidth, l.Baseline-capitalHeight*l.Size),
		Max: plot.Pt(l.CentreX+halfWidth, l.Baseline),
	}
}

// findOverlaps describes each label that overlaps another label or an edge. An edge ends at the outlines of
// its endpoints, so it must intersect no label.
func (p svgGraph) findOverlaps() (overlaps []string) {
	for i, l := range p.Labels {
		bounds := l.computeBounds()
		for _, m := range p.Labels[:i] {
			otherBounds := m.computeBounds()
			if bounds.Min.X < otherBounds.Max.X && otherBounds.Min.X < bounds.Max.X &&
				bounds.Min.Y < otherBounds.Max.Y && otherBounds.Min.Y < bounds.Max.Y {
				overlaps = append(overlaps, l.Text+" overlaps "+m.Text)
			}
		}
	}
	for _, e := range p.Edges {
		var previous plot.Point
		for i, pair := range strings.Fields(e.Points) {
			var next plot.Point
			if _, err := fmt.Sscanf(pair, "%g,%g", &next.X, &next.Y); err != nil {
				return []string{err.Error()}
			}
			for _, l := range p.Labels {
				c := l.computeBounds().Corners()
				if i > 0 && (layout.SegmentsCross(previous, next, c[0], c[2]) ||
					layout.SegmentsCross(previous, next, c[1], c[3])) {
					overlaps = append(overlaps, l.Text+" is on an edge")
				}
			}
			previous = next
		}
	}
	return overlaps
}

func TestLabelsDoNotOverlapLabelsOrEdges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 50; n >= 3; n -= 1 + n/10 {
		for _, kind := range []string{"ug", "dag"} {
			prefix, maxEdgesPerNode := []string{"v", "Weight", "measurement_"}[n%3], 3
			terms := []string{prefix + "0"}
			for v := 1; v < n; v++ {
				for range 1 + random.IntN(maxEdgesPerNode) {
					terms = append(terms, fmt.Sprint(prefix, v, ":", prefix, random.IntN(v)))
				}
			}
			code := fmt.Sprintf("plot(%s(~%s))", kind, strings.Join(terms, " + "))
			runScript(t, eval.Config{}, code)
			var p svgGraph
			if file, err := os.ReadFile("Rplot001.svg"); err != nil || xml.Unmarshal(file, &p) != nil ||
				len(p.Labels) != n {
				t.Fatalf("%s has %d labels; error %v", code, len(p.Labels), err)
			}
			overlaps := p.findOverlaps()
			if overlaps != nil {
				t.Errorf("%s in %s", overlaps, code)
			}
		}
	}
}

func TestInvalidLayoutArgumentsAreRejected(t *testing.T) {
	for code, message := range map[string]string{
		`layout_with_sugiyama(dag(~a:b), hgap = NA)`: "'hgap' must be",
		`layout_with_sugiyama(dag(~a:b), vgap = -1)`: "'vgap' must be a positive number",
		`norm_coords(matrix(1:6, 2))`:                "two columns",
	} {
		_, stderr := runScript(t, eval.Config{}, code)
		if !strings.Contains(stderr, message) {
			t.Errorf("%s: unexpected stderr %q", code, stderr)
		}
	}
}

func TestMixedModelFactorsAreMarkedWithoutColour(t *testing.T) {
	stdout, stderr := runScript(t, eval.Config{Terminal: true},
		`plot(mmod(~Species:Petal.Width, data = iris), highlight = list(S = "Species"))`)
	if !strings.Contains(stdout, "[•Species]") || !strings.Contains(stdout, " Petal.Width") ||
		!strings.Contains(stdout, "[ ] S") {
		t.Errorf("unexpected output:\n%s%s", stdout, stderr)
	}
}

func TestExportsShadeFactorsAsPlotDoes(t *testing.T) {
	stdout, stderr := runScript(t, eval.Config{}, `m <- mmod(~Species:Petal.Width, data = iris)
		shaded <- function(write) identical(write(m), write(as.igraph(m), vertex.color = c("grey", "white")))
		cat(shaded(toDot), shaded(toTikz))`)
	if stdout != "TRUE TRUE" {
		t.Errorf("unexpected output:\n%s%s", stdout, stderr)
	}
}

func TestIplotMarksFactorsAsPlotDoes(t *testing.T) {
	stdout, stderr := runScript(t, eval.Config{Terminal: true}, `iplot(mmod(~Species:Petal.Width, data = iris))`)
	if !strings.Contains(stdout, "•Species") {
		t.Errorf("unexpected output:\n%s%s", stdout, stderr)
	}
}
