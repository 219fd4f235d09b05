package draw

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
)

// ToDOT returns the lines of d in Graphviz's ToDOT. `dot` computes a new layout; `neato` preserves the positions
// of d.
func (d *Diagram) ToDOT() []string {
	const gap, characterWidth = 1, 0.14 // inches
	// Graphviz reads both backslash escapes and HTML entities in a label.
	escaper := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	quote := func(text string) string { return `"` + escaper.Replace(SanitizeText(text)) + `"` }
	graphKeyword, edgeOperator := "graph", "--"
	if slices.ContainsFunc(d.Edges, func(e Edge) bool { return e.HeadTo || e.HeadFrom }) {
		graphKeyword, edgeOperator = "digraph", "->"
	}
	lines, transform := []string{graphKeyword + " {", "  splines=true;"}, d.newCoordinateTransform(gap, characterWidth)
	if d.isTransposed {
		lines = append(lines, "  rankdir=LR;")
	}
	for v, node := range d.Nodes {
		var attrs attributeList
		attrs.addIf(true, "label=%s, pos=\"%.2f,%.2f!\"", quote(node.Label), transform(node.Position).X,
			transform(node.Position).Y)
		attrs.addIf(node.Shape != Round, "shape=%s", []string{Box: "box", Borderless: "plaintext"}[node.Shape])
		attrs.addIf(node.Size > 0, "width=%.2f, height=%.2[1]f", 0.5*node.Size/defaultNodeSize)
		attrs.addIf(node.Fill.A > 0, "style=filled, fillcolor=%s", formatDOTColor(node.Fill))
		attrs.addIf(node.Border.A > 0, "color=%s", formatDOTColor(node.Border))
		attrs.addIf(node.resolveLabelColor().A > 0, "fontcolor=%s", formatDOTColor(node.resolveLabelColor()))
		attrs.addIf(node.LabelScale > 0, "fontsize=%.1f", dotFontSize*node.LabelScale)
		lines = append(lines, fmt.Sprintf("  n%d%s;", v+1, attrs.format(" ")))
	}
	for _, e := range d.Edges {
		var attrs attributeList
		attrs.addIf(graphKeyword == "digraph" && !e.HeadTo && !e.HeadFrom, "dir=none")
		attrs.addIf(e.HeadFrom && e.HeadTo, "dir=both")
		attrs.addIf(e.HeadFrom && !e.HeadTo, "dir=back")
		atFrom, atTo := e.selectMarks("normal", "odot", "none")
		attrs.addIf(e.hasCircle(), "dir=both, arrowtail=%s, arrowhead=%s", atFrom, atTo)
		attrs.addIf(e.Label != "", "label=%s", quote(e.Label))
		attrs.addIf(e.Label != "" && e.LabelColor.A > 0, "fontcolor=%s", formatDOTColor(e.LabelColor))
		attrs.addIf(e.Color.A > 0, "color=%s", formatDOTColor(e.Color))
		attrs.addIf(e.Width > 0, "penwidth=%.2f", e.Width)
		attrs.addIf(e.Dashes != nil && !e.isHidden(), "style=dashed")
		attrs.addIf(e.isHidden(), "style=invis")
		lines = append(lines, fmt.Sprintf("  n%d %s n%d%s;", e.From+1, edgeOperator, e.To+1, attrs.format(" ")))
	}
	for i, group := range d.Groups {
		var members strings.Builder
		for _, v := range group.Nodes {
			fmt.Fprintf(&members, " n%d;", v+1)
		}
		lines = append(
			lines, fmt.Sprintf("  subgraph cluster%d { bgcolor=%s; color=%s;%s }", i+1, formatDOTColor(group.Fill),
				formatDOTColor(group.Border), members.String()))
	}
	return append(lines, "}")
}

const dotFontSize = 14

func formatDOTColor(c color.NRGBA) string {
	if c.A < 255 {
		return fmt.Sprintf(`"%s%02X"`, FormatHexColor(c), c.A)
	}
	return `"` + FormatHexColor(c) + `"`
}
