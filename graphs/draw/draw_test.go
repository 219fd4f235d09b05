package draw

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"chordal/graphs/layout"
)

func newDiagramWithLayout(labels []string, edges ...Edge) *Diagram {
	d := &Diagram{Edges: edges}
	for _, label := range labels {
		d.Nodes = append(d.Nodes, Node{Label: label})
	}
	placement, _ := layout.ComputeAuto(context.Background(), d.Graph()) // it is never cancelled
	d.ApplyPlacement(placement)
	return d
}

// newRandomDiagram returns a diagram of n nodes with undirected, directed or mixed edges, and up to maxParents
// edges from each node to earlier nodes.
func newRandomDiagram(random *rand.Rand, n, maxParents int) *Diagram {
	var labels []string
	var edges []Edge
	edgeMode, labelPrefix := random.IntN(3), []string{"v", "variable", "変数"}[random.IntN(3)]
	for v := range n {
		labels = append(labels, fmt.Sprint(labelPrefix, v))
		for range min(v, random.IntN(maxParents+1)) {
			e := Edge{From: random.IntN(v), To: v, HeadTo: edgeMode == 1}
			if edgeMode == 2 {
				e.HeadFrom, e.HeadTo = random.IntN(3) == 0, random.IntN(2) == 0
			}
			edges = append(edges, e)
		}
	}
	return newDiagramWithLayout(labels, edges...)
}

func TestRenderTextShowsEveryLabelWithinTheWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 1; n <= 50; n += 1 + n/8 {
		d, columnCount := newRandomDiagram(random, n, 1+n%5), 40+random.IntN(81)
		if n%3 == 0 {
			d.Arrangement = Fixed
		}
		output := d.RenderText(columnCount, 22, NoColor).String()
		if n%4 == 0 && output != d.RenderText(columnCount, 22, NoColor).String() {
			t.Fatalf("the output is not deterministic:\n%s", output)
		}
		for _, node := range d.Nodes {
			if !slices.Contains(strings.Fields(output), node.Label) {
				t.Fatalf("%s is missing or not delimited by blanks:\n%s", node.Label, output)
			}
		}
		for line := range strings.Lines(output) {
			if uniseg.StringWidth(line) > columnCount {
				t.Fatalf("wider than %d:\n%s", columnCount, output)
			}
		}
	}
}

func TestStraightEdgesAvoidOtherLabels(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := 3; n <= 50; n += 1 + n/8 {
		s := newTextRenderer(newRandomDiagram(random, n, 3), 80, 22, 34, NoColor)
		isOnLattice := s.placeOnLattice()
		if !isOnLattice {
			s.placeByLocalSearch()
		}
		s.grid = NewGrid(0, 0, NoColor)
		for i, curvature := range s.ComputeCurvatures() {
			e := s.Edges[i]
			var path []cellPosition
			if isOnLattice {
				path = s.drawLatticeEdge(e)
			} else {
				path = s.drawBrailleEdge(e, curvature)
			}
			for v := range s.Nodes {
				if v != e.From && v != e.To && slices.ContainsFunc(path, s.nodeBounds(v).contains) {
					t.Fatalf("of %d nodes, %d lies on the edge %d-%d", n, v, e.From, e.To)
				}
			}
		}
	}
}

// parseRoutedEdges traces each route using only the characters in grid, and returns each edge once from each
// endpoint.
func parseRoutedEdges(grid *Grid) (edges []string) {
	const glyphs = " ───│╯╰┴│╮╭┬│┤├┼"
	steps := map[Direction]cellPosition{Left: {-1, 0}, Right: {1, 0}, Up: {0, -1}, Down: {0, 1}}
	opposite := map[Direction]Direction{Left: Right, Right: Left, Up: Down, Down: Up}
	textAt := func(position cellPosition) string { return grid.cellAt(position.column, position.row).text }
	advance := func(position cellPosition, direction Direction) cellPosition {
		return cellPosition{position.column + steps[direction].column, position.row + steps[direction].row}
	}
	isLabel := func(position cellPosition) bool { return grid.cellAt(position.column, position.row).style.Bold }
	readLabel := func(position cellPosition) (label string) {
		for isLabel(advance(position, Left)) {
			position = advance(position, Left)
		}
		for ; isLabel(position); position = advance(position, Right) {
			label += textAt(position)
		}
		return strings.NewReplacer("═", "", " ", "").Replace(label)
	}
	decodeSides := func(position cellPosition) Direction {
		switch textAt(position) {
		case "", " ":
			return 0
		case "─", "►", "◄":
			return Left | Right
		case "│", "▲", "▼":
			return Up | Down
		}
		return Direction(max(0, slices.Index([]rune(glyphs), []rune(textAt(position))[0])))
	}
	var traceRoute func(start string, from cellPosition, direction Direction, startsWithHead bool)
	traceRoute = func(start string, from cellPosition, direction Direction, startsWithHead bool) {
		position := advance(from, direction)
		switch {
		case isLabel(position):
			edges = append(edges, fmt.Sprint(start, " ", startsWithHead, " ", isArrowhead(grid, from), " ",
				readLabel(position)))
		case textAt(position) == "│" && direction&(Left|Right) != 0:
			traceRoute(start, position, direction, startsWithHead)
		case decodeSides(position)&opposite[direction] == 0:
			edges = append(edges, start+" has an unterminated route")
		default:
			for _, outDirection := range []Direction{Left, Right, Up, Down} {
				if decodeSides(position)&outDirection != 0 && outDirection != opposite[direction] {
					traceRoute(start, position, outDirection, startsWithHead)
				}
			}
		}
	}
	for i := range grid.cells {
		for position, direction := (cellPosition{i % grid.ColumnCount, i / grid.ColumnCount}),
			Left; direction <= Down; direction *= 2 {
			port := advance(position, direction)
			if isLabel(position) && !isLabel(port) && decodeSides(port)&opposite[direction] != 0 {
				// The arrowheads of a branching route are joined to its tail, not to each other.
				previousCount := len(edges)
				traceRoute(readLabel(position), position, direction, isArrowhead(grid, port))
				if isArrowhead(grid, port) && len(edges) > previousCount+1 {
					edges = append(edges[:previousCount], slices.DeleteFunc(edges[previousCount:], func(e string) bool {
						return strings.Contains(e, "true true")
					})...)
				}
			}
		}
	}
	slices.Sort(edges)
	return edges
}

func TestOrthogonalRoutesParseToTheSameEdges(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for n := 4; n <= 50; n += 1 + n/10 {
		s := newTextRenderer(newRandomDiagram(random, n, 2+n%2), 79+40*(n%3/2), 22, 20, NoColor)
		if !s.drawOrthogonal() {
			t.Fatalf("%d nodes and %d edges could not be drawn", n, len(s.Edges))
		}
		var expected []string
		for _, e := range s.Edges {
			from, to := s.nodeName(e.From), s.nodeName(e.To)
			expected = append(expected, fmt.Sprint(from, " ", e.HeadFrom, " ", e.HeadTo, " ", to),
				fmt.Sprint(to, " ", e.HeadTo, " ", e.HeadFrom, " ", from))
		}
		slices.Sort(expected)
		actual := parseRoutedEdges(s.grid)
		if !slices.Equal(actual, expected) {
			t.Fatalf("read %q\nexpected %q from\n%s", actual, expected, s.grid)
		}
	}
}

// newPlanarDiagram joins each new node to both endpoints of an outer edge.
func newPlanarDiagram(random *rand.Rand, n int) *Diagram {
	labels, edges := []string{"v0", "v1"}, []Edge{{From: 0, To: 1}}
	outerEdges := []Edge{edges[0], edges[0]}
	for v := 2; v < n; v++ {
		i := random.IntN(len(outerEdges))
		firstEdge, secondEdge := Edge{From: outerEdges[i].From, To: v}, Edge{From: outerEdges[i].To, To: v}
		labels, edges = append(labels, fmt.Sprint("v", v)), append(edges, firstEdge, secondEdge)
		outerEdges = append(slices.Delete(outerEdges, i, i+1), firstEdge, secondEdge)
	}
	return newDiagramWithLayout(labels, edges...)
}

func TestRoutingAddsNoCrossingToPlanarLayout(t *testing.T) {
	random, testedCount := rand.New(rand.NewPCG(7, 8)), 0
	for n := 21; n <= 33; n += 3 {
		d := newPlanarDiagram(random, n)
		if layout.CountCrossings(d.Graph(), d.Positions()) > 0 {
			continue
		}
		testedCount++
		s := d.selectRendering(79, 21, NoColor)
		if s.crossingCount > 0 || s.grid.RowCount == 0 {
			t.Errorf("%d crossings in\n%s", s.crossingCount, s.grid)
		}
	}
	if testedCount < 3 {
		t.Errorf("only %d layouts had no crossing", testedCount)
	}
}

func TestFixedPositionsPreserveShape(t *testing.T) {
	d := newDiagramWithLayout(strings.Fields("systol protein phys mental family smoke"), Edge{From: 0, To: 1}, Edge{
		From: 1, To: 2,
	},
		Edge{From: 2, To: 3}, Edge{From: 3, To: 4}, Edge{From: 5, To: 0}, Edge{From: 5, To: 1}, Edge{
			From: 5, To: 2,
		}, Edge{From: 5, To: 3})
	for v := range d.Nodes {
		d.Nodes[v].Position.Y, d.Nodes[v].Position.X = math.Sincos(float64(v+1) * math.Pi / 3)
	}
	d.Arrangement = Fixed
	positions := d.selectRendering(79, 21, NoColor).positions
	if positions[0].row != positions[1].row || positions[3].row != positions[4].row ||
		positions[2].column >= positions[1].column || positions[5].column <= positions[4].column {
		t.Errorf("the positions %v are not a hexagon", positions)
	}
}

func TestHorizontalBrailleLineHasNoGaps(t *testing.T) {
	for length := 1; length < 80; length++ {
		grid := NewGrid(80, 1, NoColor)
		for _, p := range RasterizePath([]layout.Point{{X: 0.5, Y: 0.5}, {X: float64(length) + 0.5, Y: 0.5}}) {
			grid.DrawDot(p, color.NRGBA{})
		}
		actual := grid.String()
		if actual != "⠠"+strings.Repeat("⠤", length)+"\n" {
			t.Fatalf("unexpected output: %s", actual)
		}
	}
}

func TestDenseGraphIsRenderedAsEdgeList(t *testing.T) {
	var labels []string
	var edges []Edge
	for v := range 16 {
		labels = append(labels, string(rune('a'+v)))
		for w := range v {
			edges = append(edges, Edge{From: w, To: v, HeadTo: w > 0, HeadFrom: w == 1})
		}
	}
	output := newDiagramWithLayout(labels, edges...).RenderText(80, 22, NoColor).String()
	expected := " e ── a\n   ◄► b\n   ◄─ c, d\n"
	if !strings.Contains(output, expected) || !strings.Contains(output, "too tangled") {
		t.Errorf("unexpected output:\n%s", output)
	}
}

func TestTreeWithEdgeLabelsIsRenderedAsOutline(t *testing.T) {
	s := newTextRenderer(newDiagramWithLayout([]string{"a b", "b c", "b d", "d e"},
		Edge{From: 0, To: 1, Label: "[b]"}, Edge{From: 2, To: 1, HeadTo: true}, Edge{From: 2, To: 3}), 80, 22, 80,
		NoColor)
	const expected = " b c\n ├─ [b] ─ a b\n ╰◄─ b d\n     ╰── d e\n"
	if !s.drawOutline() || s.grid.String() != expected {
		t.Errorf("unexpected output:\n%s", s.grid)
	}
}

func TestDeepTreeIsRenderedAsOutline(t *testing.T) {
	var labels []string
	var edges []Edge
	for v := range 40 {
		labels = append(labels, fmt.Sprint("clique ", v))
		if v > 0 {
			edges = append(edges, Edge{From: v - 1, To: v, Label: "[a separator]"})
		}
	}
	s := newTextRenderer(newDiagramWithLayout(labels, edges...), 80, 22, 80, NoColor)
	if !s.drawOutline() || s.grid.RowCount != len(labels) {
		t.Errorf("unexpected output:\n%s", s.grid)
	}
}

func TestEdgeListPrecedesDrawing(t *testing.T) {
	s := newDiagramWithLayout([]string{"a", "b"}, Edge{From: 0, To: 1}).selectRendering(80, 22, NoColor)
	s.isAmbiguous = true
	actual := s.annotateDrawing().String()
	if actual != " a ── b\n b ── a\n\n  a ─── b\n" {
		t.Errorf("unexpected output:\n%s", actual)
	}
}

func TestMarkersReplaceColoursInMonochrome(t *testing.T) {
	d := newDiagramWithLayout([]string{"sex", "age", "job"}, Edge{From: 0, To: 1, Highlighted: true}, Edge{
		From: 1, To: 2,
	})
	grey := color.NRGBA{190, 190, 190, 255}
	d.Nodes[0].Fill, d.Nodes[2].Fill, d.Nodes[2].Highlight = grey, grey, 2
	d.Groups = []Group{{Nodes: []int{0, 1}}}
	d.ClassifyByFill()
	actual := strings.Join(strings.Fields(strings.ReplaceAll(d.RenderText(80, 22, NoColor).String(), "─", "")), " ")
	if actual != "•sex age {•job} Group 1: sex, age Highlighted: sex age" {
		t.Errorf("unexpected output: %s", actual)
	}
}

func TestLabelsAreEscaped(t *testing.T) {
	d := newDiagramWithLayout([]string{"\x1b[2J", `"];\N&`, `\end{x}%$`}, Edge{From: 0, To: 1, Label: "a\nb"})
	output := d.RenderText(80, 22, NoColor).String()
	if strings.Contains(output, "\x1b") || !strings.Contains(output, "a b") {
		t.Errorf("the terminal output is %q", output)
	}
	dot := strings.Join(d.ToDOT(), "\n")
	if !strings.Contains(dot, `label="\"];\\N&amp;"`) {
		t.Errorf("DOT is\n%s", dot)
	}
	tikz := strings.Join(d.ToTikZ(), "\n")
	if !strings.Contains(tikz, `{\textbackslash{}end\{x\}\%\$}`) {
		t.Errorf("TikZ is\n%s", tikz)
	}
}

func ExampleDiagram_RenderText() {
	d := newDiagramWithLayout([]string{"a", "b", "c"}, Edge{From: 0, To: 2, HeadTo: true}, Edge{
		From: 1, To: 2, HeadTo: true,
	})
	fmt.Print(d.RenderText(80, 24, NoColor))
	// Output:
	//   a     b
	//    ╲   ╱
	//     ▼ ▼
	//      c
}

func BenchmarkRenderText(b *testing.B) {
	for _, n := range []int{8, 50, 200} {
		d := newRandomDiagram(rand.New(rand.NewPCG(1, 1)), n, 3)
		b.Run(fmt.Sprint("nodes=", n), func(b *testing.B) {
			for b.Loop() {
				d.RenderText(80, 22, NoColor)
			}
		})
	}
}

func TestRenderTextPrintsLongLabelsAndLegend(t *testing.T) {
	const longLabel = "smoking and mental work and pressure"
	d := newDiagramWithLayout([]string{longLabel, "b"}, Edge{From: 0, To: 1})
	d.Nodes[1].Highlight, d.Legend = 1, []Node{{Label: "Given", Highlight: 1}}
	output := d.RenderText(50, 22, NoColor).String()
	if strings.Contains(output, "…") {
		t.Errorf("a label that fits is truncated:\n%s", output)
	}
	output = d.RenderText(40, 22, NoColor).String()
	for _, expected := range []string{"…1: smoking and", "pressure", "[b]", "[ ] Given"} {
		if !strings.Contains(output, expected) {
			t.Errorf("%s is missing:\n%s", expected, output)
		}
	}
}
