package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/rivo/uniseg"
)

// The size limits of a graph that RenderText labels.
const (
	maxLabelledNodes = 200
	maxLabelledEdges = 1500
)

// RenderText draws d in terminal cells. No label touches another or overlaps a non-incident edge. The grid is
// never wider than columnCount, and is taller than rowCount only if the graph requires it.
//
// It uses the first of these strategies that gives a legible result:
//   - straight lines on a lattice, for a small graph (lattice.go);
//   - an indented outline, for a tree with long labels (outline.go);
//   - straight lines of Braille dots, for a small graph or fixed positions (braille.go);
//   - orthogonal routes (annealing.go, orthogonal.go), unless they cross and tall Braille lines cross no more;
//   - a list of each node's edges (annotations.go).
func (d *Diagram) RenderText(columnCount, rowCount int, depth ColorDepth) *Grid {
	d = d.prepareForTerminal()
	columnCount, rowCount = max(columnCount, 16), max(rowCount, 3)
	if len(d.Nodes) > maxLabelledNodes || len(d.Edges) > maxLabelledEdges {
		return newTextRenderer(d, columnCount, rowCount, computePairedLabelWidth(columnCount), depth).renderOverview()
	}
	return d.selectRendering(columnCount, rowCount, depth).annotateDrawing()
}

// computePairedLabelWidth returns the maximum width at which two labels and an arrow between them fit in columnCount.
func computePairedLabelWidth(columnCount int) int { return columnCount/2 - 6 }

func (d *Diagram) selectRendering(columnCount, rowCount int, depth ColorDepth) *textRenderer {
	newRenderer := func(maxWidth int) *textRenderer {
		return newTextRenderer(d, columnCount, rowCount, maxWidth, depth)
	}
	pairedWidth := computePairedLabelWidth(columnCount)
	for _, strategy := range []struct {
		draw          func(*textRenderer) bool
		maxLabelWidth int
	}{
		{(*textRenderer).drawOnLattice, columnCount - 6},
		{(*textRenderer).drawOutline, columnCount},
		{(*textRenderer).drawBraille, pairedWidth},
	} {
		s := newRenderer(strategy.maxLabelWidth)
		if strategy.draw(s) {
			return s
		}
	}
	narrowWidth := max(columnCount/4, min(pairedWidth, 12))
	orthogonalRenderer := newRenderer(narrowWidth)
	isRouted := orthogonalRenderer.drawOrthogonal()
	if !isRouted || orthogonalRenderer.crossingCount > 0 {
		s := newRenderer(narrowWidth)
		if s.drawTallBraille() && (!isRouted || s.crossingCount <= orthogonalRenderer.crossingCount) {
			return s
		}
	}
	if isRouted {
		return orthogonalRenderer
	}
	s := newRenderer(pairedWidth)
	s.grid, s.notes, s.isAmbiguous = NewGrid(columnCount, 0, depth), nil, true
	return s
}

// prepareForTerminal returns a copy of d without hidden edges, and with any layers running down, the direction in
// which a terminal scrolls.
func (d *Diagram) prepareForTerminal() *Diagram {
	result := *d
	result.Edges = slices.DeleteFunc(slices.Clone(d.Edges), Edge.isHidden)
	if d.isTransposed {
		result.transpose()
	}
	return &result
}

// A textRenderer holds the state of one attempt to draw a diagram as text.
type textRenderer struct {
	*Diagram
	columnCount, rowCount int
	depth                 ColorDepth
	labels                []string
	widths                []int
	nonLoopEdges          []int          // indexes into Edges
	incidentEdges         [][]int        // the nonLoopEdges at each node
	positions             []cellPosition // the centre of each label
	grid                  *Grid
	notes                 []string // text that did not fit in the drawing
	crossingCount         int      // of orthogonal routes or Braille lines
	isAmbiguous           bool     // some edge is hard to trace, so all edges are listed
}

func newTextRenderer(d *Diagram, columnCount, rowCount, maxLabelWidth int, depth ColorDepth) *textRenderer {
	s := &textRenderer{
		Diagram: d, columnCount: columnCount, rowCount: rowCount, depth: depth,
		incidentEdges: make([][]int, len(d.Nodes)),
	}
	for v := range d.Nodes {
		s.labels = append(s.labels, s.formatLabel(v, maxLabelWidth))
	}
	hasLoop := make([]bool, len(d.Nodes))
	for i, e := range d.Edges {
		if e.From != e.To {
			s.nonLoopEdges = append(s.nonLoopEdges, i)
			s.incidentEdges[e.From], s.incidentEdges[e.To] = append(s.incidentEdges[e.From], i),
				append(s.incidentEdges[e.To], i)
		} else if !hasLoop[e.From] {
			s.labels[e.From], hasLoop[e.From] = s.labels[e.From]+"↺", true
		}
	}
	for _, label := range s.labels {
		s.widths = append(s.widths, max(1, uniseg.StringWidth(label)))
	}
	return s
}

// nodeName returns the untruncated label of v.
func (s *textRenderer) nodeName(v int) string { return cmp.Or(SanitizeText(s.Nodes[v].Label), "●") }

// formatLabel returns the label of v with its markers. A label wider than maxWidth is truncated and given the
// number of a note that holds the full text.
func (s *textRenderer) formatLabel(v, maxWidth int) string {
	label := s.nodeName(v)
	if uniseg.StringWidth(label) > maxWidth {
		noteNumber := strconv.Itoa(len(s.notes) + 1)
		s.notes = append(s.notes, "…"+noteNumber+": "+label)
		label = TruncateText(label, maxWidth-len(noteNumber)) + noteNumber
	}
	return s.addMarkers(label, s.Nodes[v])
}

// TruncateText truncates text to width cells, including a trailing ellipsis.
func TruncateText(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	prefix := ""
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next() &&
		uniseg.StringWidth(prefix)+graphemes.Width() < width; {
		prefix += graphemes.Str()
	}
	return prefix + "…"
}

// addMarkers adds text markers to label for what colour cannot show: the class of node as a prefix, and its
// highlighted set as brackets. A highlight colour overrides the class colour.
func (s *textRenderer) addMarkers(label string, node Node) string {
	markers := []rune(classMarkers)
	if node.Class > 0 && (s.depth == NoColor || node.Highlight > 0) {
		label = string(markers[(node.Class-1)%len(markers)]) + label
	}
	bracketPairs := []string{"[]", "{}", "<>", "()", "«»", "||", "‹›"}
	if node.Highlight > 0 && s.depth == NoColor {
		brackets := []rune(bracketPairs[(node.Highlight-1)%len(bracketPairs)])
		label = string(brackets[0]) + label + string(brackets[1])
	}
	return label
}

const classMarkers = "•*+#°§^"

// resolveNodeStyle returns the style of the label of v. A group is shown as the background of its nodes,
// since cells are too coarse for a filled region.
func (s *textRenderer) resolveNodeStyle(v int) Style {
	style := Style{Foreground: s.Nodes[v].LabelColor, Background: s.Nodes[v].Fill, Bold: true}
	for _, group := range s.Groups {
		if slices.Contains(group.Nodes, v) {
			style.Background = cmp.Or(style.Background, group.Fill)
		}
	}
	return style
}

func (s *textRenderer) nodeBounds(v int) labelBox { return newLabelBox(s.positions[v], s.widths[v]) }

func (s *textRenderer) writeLabels() {
	for v, label := range s.labels {
		s.grid.Write(s.nodeBounds(v).left, s.positions[v].row, " "+label+" ", s.resolveNodeStyle(v))
	}
}

// writeEdgeLabels puts each edge's label on its path, at the free position nearest the midpoint, or in a note
// if there is none.
func (s *textRenderer) writeEdgeLabels(paths [][]cellPosition) {
	const multipleOwners = -1
	owners := map[cellPosition]int{}
	for i, path := range paths {
		for _, position := range path {
			if owner, ok := owners[position]; ok && owner != i {
				owners[position] = multipleOwners
			} else {
				owners[position] = i
			}
		}
	}
	for i, e := range s.Edges {
		isFree := func(position cellPosition) bool {
			if owner, ok := owners[position]; ok {
				return owner == i && !isArrowhead(s.grid, position)
			}
			return position.column >= 0 && position.column < s.columnCount &&
				!s.grid.HasText(position.column, position.row, 1)
		}
		if e.Label == "" {
			continue
		}
		bounds, ok := findLabelBounds(paths[i], uniseg.StringWidth(SanitizeText(e.Label)), isFree)
		if !ok {
			if !s.isAmbiguous { // otherwise the edge list includes the label
				s.notes = append(s.notes, s.formatEdge(e)+": "+e.Label)
			}
			continue
		}
		s.grid.Write(bounds.left, bounds.row, " "+e.Label+" ", Style{Foreground: e.LabelColor})
		for column := bounds.left; column <= bounds.right; column++ {
			owners[cellPosition{column, bounds.row}] = multipleOwners
		}
	}
}

// findLabelBounds searches the middle two thirds of path, from the midpoint outwards, for free cells for a label
// of the specified width.
func findLabelBounds(path []cellPosition, width int, isFree func(cellPosition) bool) (bounds labelBox, ok bool) {
	for attempt := 0; attempt < len(path)*2/3 && !ok; attempt++ {
		offset := (attempt + 1) / 2
		if attempt%2 == 1 {
			offset = -offset
		}
		bounds, ok = newLabelBox(path[len(path)/2+offset], width), true
		for column := bounds.left; column <= bounds.right; column++ {
			ok = ok && isFree(cellPosition{column, bounds.row})
		}
	}
	return bounds, ok
}

// formatEdge formats e as text, such as a ─► b.
func (s *textRenderer) formatEdge(e Edge) string {
	return fmt.Sprintf("%s %s %s", s.nodeName(e.From), e.formatSymbol(e.From), s.nodeName(e.To))
}

func (e Edge) otherEndpoint(v int) int { return e.From + e.To - v }

func (e Edge) hasHeadAt(v int) bool { return v == e.To && e.HeadTo || v == e.From && e.HeadFrom }

func (e Edge) hasCircleAt(v int) bool { return v == e.To && e.CircleTo || v == e.From && e.CircleFrom }

// circleGlyph is the circle mark at the end of an edge.
const circleGlyph = '○'

// formatSymbol returns a two-cell symbol for e, with v on its left.
func (e Edge) formatSymbol(v int) string {
	glyph := e.selectLineGlyphs()[0]
	glyphs := []rune{glyph, glyph}
	if e.hasHeadAt(v) && (e.From != e.To || e.HeadFrom) {
		glyphs[0] = '◄'
	}
	if e.hasHeadAt(e.otherEndpoint(v)) {
		glyphs[1] = '►'
	}
	for i, endpoint := range []int{v, e.otherEndpoint(v)} {
		if e.hasCircleAt(endpoint) {
			glyphs[i] = circleGlyph
		}
	}
	return string(glyphs)
}

// selectLineGlyphs returns the horizontal, vertical, descending and ascending line glyphs of e.
func (e Edge) selectLineGlyphs() []rune {
	const maxThinWidth = 3
	switch {
	case e.Dashes != nil:
		return []rune("╌╎⋱⋰")
	case e.Width > maxThinWidth:
		return []rune("━┃╲╱")
	}
	return []rune("─│╲╱")
}

func isArrowhead(grid *Grid, position cellPosition) bool {
	return slices.Contains([]string{"►", "◄", "▲", "▼", string(circleGlyph)},
		grid.cellAt(position.column, position.row).text)
}

// writeArrowheads draws the arrowheads on paths, each of which runs from its edge's From to its To. It reports
// whether every arrowhead is adjacent to its node.
func (s *textRenderer) writeArrowheads(paths [][]cellPosition) (allAdjacent bool) {
	allAdjacent = true
	for _, i := range s.nonLoopEdges {
		e, path := s.Edges[i], slices.Clone(paths[i])
		for _, v := range []int{e.From, e.To} {
			if (e.hasHeadAt(v) || e.hasCircleAt(v)) && !s.writeArrowhead(e, path, v) {
				allAdjacent = false
			}
			slices.Reverse(path)
		}
	}
	return allAdjacent
}

// writeArrowhead draws the mark of e at node v in the first cell of path that has none, and reports whether
// that is path[0].
func (s *textRenderer) writeArrowhead(e Edge, path []cellPosition, v int) (isAtStart bool) {
	i := slices.IndexFunc(path, func(position cellPosition) bool { return !isArrowhead(s.grid, position) })
	if i < 0 {
		return false
	}
	position, target, arrowhead := path[i], s.positions[v], "▼"
	switch {
	case e.hasCircleAt(v):
		arrowhead = string(circleGlyph)
	case position.row > target.row:
		arrowhead = "▲"
	case position.row == target.row && position.column < target.column:
		arrowhead = "►"
	case position.row == target.row:
		arrowhead = "◄"
	}
	s.grid.Write(position.column, position.row, arrowhead, Style{Foreground: e.Color})
	return i == 0
}
