package draw

import (
	"cmp"
	"slices"

	"github.com/rivo/uniseg"
)

// drawOutline writes a forest with one line per node, indented below its parent, and reports whether it did.
// It applies only where orthogonal routing is less legible: labels are long, a node has a high degree, or the
// edges have labels, as in a junction tree.
func (s *textRenderer) drawOutline() bool {
	const maxShortLabelWidth, maxDegree = 8, 5
	components := s.Graph().Components()
	hasLongText := slices.Max(s.widths) > maxShortLabelWidth || slices.ContainsFunc(s.Edges, func(e Edge) bool {
		return e.Label != ""
	})
	hasHighDegree := slices.ContainsFunc(s.incidentEdges, func(edges []int) bool { return len(edges) > maxDegree })
	if s.Arrangement == Fixed || len(s.Edges) != len(s.Nodes)-len(components) || !hasLongText && !hasHighDegree {
		return false
	}
	// A deep tree may fit if it is rooted at its centre, or else with narrower indentation.
	const wideIndent, narrowIndent = "   ", " "
	return s.Arrangement == Layered && s.writeForest(components, s.findTopNode, wideIndent) ||
		s.writeForest(components, s.findCentreNode, wideIndent) ||
		s.writeForest(components, s.findCentreNode, narrowIndent)
}

func (s *textRenderer) writeForest(components [][]int, selectRoot func(component []int) int, indentStep string) bool {
	s.grid = NewGrid(s.columnCount, 0, s.depth)
	for _, component := range components {
		if !s.writeSubtree(selectRoot(component), -1, " ", " ", indentStep) {
			return false
		}
	}
	return true
}

func (s *textRenderer) findTopNode(component []int) int {
	return slices.MaxFunc(component, func(v, w int) int {
		return cmp.Compare(s.Nodes[v].Position.Y, s.Nodes[w].Position.Y)
	})
}

func (s *textRenderer) findCentreNode(component []int) int {
	distances, eccentricities := s.Graph().ComputeDistances(), make([]float64, len(s.Nodes))
	for _, v := range component {
		for _, w := range component {
			eccentricities[v] = max(eccentricities[v], distances[v][w])
		}
	}
	return slices.MinFunc(component, func(v, w int) int { return cmp.Compare(eccentricities[v], eccentricities[w]) })
}

// writeSubtree writes v after prefix, and its descendants after indent, which grows by one glyph and
// indentStep per level. It reports whether they fit the width.
func (s *textRenderer) writeSubtree(v, parent int, prefix, indent, indentStep string) bool {
	row, column := s.grid.RowCount, uniseg.StringWidth(prefix)
	if column+s.widths[v] > s.columnCount {
		return false
	}
	s.grid.AppendRows(1)
	s.grid.Write(0, row, prefix, Style{})
	s.grid.Write(column, row, s.labels[v], s.resolveNodeStyle(v))
	childEdges := slices.DeleteFunc(slices.Clone(s.incidentEdges[v]), func(i int) bool {
		return s.Edges[i].otherEndpoint(v) == parent
	})
	for n, i := range childEdges {
		e, branchGlyph, continuationGlyph := s.Edges[i], "├", "│"
		if n == len(childEdges)-1 {
			branchGlyph, continuationGlyph = "╰", " "
		}
		connector, row := e.formatSymbol(v), s.grid.RowCount
		glyphs := []rune(connector)
		if e.Label != "" {
			connector = string(glyphs[0]) + " " + SanitizeText(e.Label) + " " + string(glyphs[1])
		}
		if !s.writeSubtree(e.otherEndpoint(v), v, indent+branchGlyph+connector+" ",
			indent+continuationGlyph+indentStep, indentStep) {
			return false
		}
		s.grid.Write(uniseg.StringWidth(indent+branchGlyph), row, connector, Style{Foreground: e.Color})
	}
	return true
}
