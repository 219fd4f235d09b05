package draw

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"chordal/graphs/layout"
)

// mathSymbols are the characters that pdfLaTeX supports only in math mode, each followed by its command.
const mathSymbols = `α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota
	κ\kappa λ\lambda μ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi
	ω\omega Α\mathrm{A} Β\mathrm{B} Γ\Gamma Δ\Delta Ε\mathrm{E} Ζ\mathrm{Z} Η\mathrm{H} Θ\Theta Ι\mathrm{I}
	Κ\mathrm{K} Λ\Lambda Μ\mathrm{M} Ν\mathrm{N} Ξ\Xi Ο\mathrm{O} Π\Pi Ρ\mathrm{P} Σ\Sigma Τ\mathrm{T} Υ\Upsilon
	Φ\Phi Χ\mathrm{X} Ψ\Psi Ω\Omega ⊥\perp ≤\leq ≥\geq ≠\neq ≈\approx ∞\infty ∈\in ∩\cap ∪\cup ∅\emptyset
	↔\leftrightarrow −- ∑\sum √\surd ₀_0 ₁_1 ₂_2 ₃_3 ₄_4 ₅_5 ₆_6 ₇_7 ₈_8 ₉_9 ᵢ_i ⱼ_j ₖ_k ₙ_n ₜ_t ⁰^0 ⁴^4 ⁵^5 ⁶^6 ⁷^7
	⁸^8 ⁹^9 ⁺^+ ⁻^-`

// NewLaTeXEscaper returns a replacer that escapes text for LaTeX's text mode, including the ligatures that would
// produce curly quotes and dashes.
func NewLaTeXEscaper() *strings.Replacer {
	pairs := []string{
		`\`, `\textbackslash{}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">",
		`\textgreater{}`, "|", `\textbar{}`,
		"{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		`"`, `\texttt{\char34}`, "''", "'{}'{}", "`", `\textasciigrave{}`, "--", "-{}-{}",
	}
	for entry := range strings.FieldsSeq(mathSymbols) {
		symbol := string([]rune(entry)[0])
		pairs = append(pairs, symbol, "$"+entry[len(symbol):]+"$")
	}
	return strings.NewReplacer(pairs...)
}

// A tikzWriter formats the elements of a diagram as ToTikZ commands.
type tikzWriter struct {
	*Diagram
	transform func(layout.Point) layout.Point
	escaper   *strings.Replacer
}

// ToTikZ returns the lines of d as a tikzpicture, which needs no ToTikZ library.
func (d *Diagram) ToTikZ() []string {
	const gap, characterWidth = 1.6, 0.2 // centimetres
	w := tikzWriter{d, d.newCoordinateTransform(gap, characterWidth), NewLaTeXEscaper()}
	lines := []string{`\begin{tikzpicture}[>=stealth, thick, every loop/.style={}, vertex/.style={draw, ` +
		`minimum size=8mm, inner sep=3pt}]`}
	if slices.ContainsFunc(d.Edges, Edge.hasCircle) {
		lines = slices.Insert(lines, 0, `\usetikzlibrary{arrows.meta}`)
	}
	for _, group := range d.Groups {
		if len(group.Nodes) > 0 {
			lines = append(lines, w.formatGroup(group))
		}
	}
	for v := range d.Nodes {
		lines = append(lines, w.formatNode(v))
	}
	for i, curvature := range d.ComputeCurvatures() {
		lines = append(lines, w.formatEdge(d.Edges[i], curvature))
	}
	if len(d.Legend) > 0 {
		lines = append(lines, w.formatLegend())
	}
	return append(lines, `\end{tikzpicture}`)
}

func (w tikzWriter) formatText(label string) string {
	return "{" + w.escaper.Replace(SanitizeText(label)) + "}"
}

func (w tikzWriter) formatPoint(p layout.Point) string {
	return fmt.Sprintf("(%.2f, %.2f)", w.transform(p).X, w.transform(p).Y)
}

// formatTikZColor formats c composited over white.
func formatTikZColor(c color.NRGBA) string {
	blendWithWhite := func(x uint8) int { return 255 - int(255-x)*int(c.A)/255 }
	return fmt.Sprintf("{rgb,255:red,%d;green,%d;blue,%d}", blendWithWhite(c.R), blendWithWhite(c.G),
		blendWithWhite(c.B))
}

// formatGroup returns a filled path with a wide stroke through the nodes of group.
func (w tikzWriter) formatGroup(group Group) string {
	var path strings.Builder
	for _, v := range group.Nodes {
		path.WriteString(w.formatPoint(w.Nodes[v].Position) + " -- ")
	}
	return fmt.Sprintf(`  \filldraw[color=%s, line width=12mm, line cap=round, line join=round] %s%s;`,
		formatTikZColor(group.Fill), path.String(), w.formatPoint(w.Nodes[group.Nodes[0]].Position))
}

func (w tikzWriter) formatNode(v int) string {
	node, attrs := w.Nodes[v], attributeList{"vertex"}
	isShort := uniseg.StringWidth(node.Label) <= 2
	attrs.addIf(node.Shape == Round && isShort, "circle")
	attrs.addIf(node.Shape == Round && !isShort, "rounded corners=4mm")
	attrs.addIf(node.Size > 0 && isShort, "minimum size=%.1fmm", 8*node.Size/defaultNodeSize)
	attrs.addIf(node.Fill.A > 0, "fill=%s", formatTikZColor(node.Fill))
	attrs.addIf(node.Border.A > 0, "draw=%s", formatTikZColor(node.Border))
	attrs.addIf(node.resolveLabelColor().A > 0, "text=%s", formatTikZColor(node.resolveLabelColor()))
	attrs.addIf(node.Shape == Borderless, "draw=none, fill=none")
	label := w.formatText(node.Label)
	if node.Bold {
		label = `{\textbf` + label + "}"
	}
	if node.Italic {
		label = `{\textit` + label + "}"
	}
	if node.LabelScale > 0 {
		label = fmt.Sprintf(`{\scalebox{%.2f}%s}`, node.LabelScale, label)
	}
	return fmt.Sprintf(`  \node%s (n%d) at %s %s;`, attrs.format(""), v+1, w.formatPoint(node.Position), label)
}

func (w tikzWriter) formatEdge(e Edge, curvature float64) string {
	var attrs, routeAttrs attributeList
	var waypoints []string
	if curvature == 0 {
		for _, bend := range e.Bends {
			waypoints = append(waypoints, w.formatPoint(bend))
		}
	}
	attrs.addIf(e.HeadFrom && e.HeadTo, "<->")
	attrs.addIf(e.HeadFrom && !e.HeadTo, "<-")
	attrs.addIf(!e.HeadFrom && e.HeadTo, "->")
	atFrom, atTo := e.selectMarks("Stealth", "Circle[open]", "")
	attrs.addIf(e.hasCircle(), "{%s}-{%s}", atFrom, atTo)
	attrs.addIf(e.Color.A > 0, "draw=%s", formatTikZColor(e.Color))
	attrs.addIf(e.isHidden(), "opacity=0")
	attrs.addIf(e.Width > 0, "line width=%.2fpt", 0.8*e.Width)
	attrs.addIf(e.Dashes != nil, "dashed")
	attrs.addIf(waypoints != nil, "rounded corners=3mm")
	routeAttrs.addIf(e.From == e.To, "loop above")
	routeAttrs.addIf(e.From != e.To && curvature != 0, "bend left=%.0f", math.Atan(2*curvature)*180/math.Pi)
	var path strings.Builder
	fmt.Fprintf(&path, "(n%d)", e.From+1)
	for i, waypoint := range append(waypoints, fmt.Sprintf("(n%d)", e.To+1)) {
		path.WriteString(" to" + routeAttrs.format(""))
		if e.Label != "" && i == len(waypoints)/2 {
			labelAttrs := attributeList{`fill=white, sharp corners, font=\small`}
			labelAttrs.addIf(e.LabelColor.A > 0, "text=%s", formatTikZColor(e.LabelColor))
			path.WriteString(" node" + labelAttrs.format("") + " " + w.formatText(e.Label))
		}
		path.WriteString(" " + waypoint)
	}
	return fmt.Sprintf(`  \draw%s %s;`, attrs.format(""), path.String())
}

// formatLegend returns a row below the drawing, with a dot in the colour of each named set.
func (w tikzWriter) formatLegend() string {
	var entries []string
	for _, entry := range w.Legend {
		entries = append(entries, fmt.Sprintf(`\tikz\fill[fill=%s] circle (1ex); %s`, formatTikZColor(entry.Fill),
			w.formatText(entry.Label)))
	}
	return fmt.Sprintf(`  \node[below=2mm] at (current bounding box.south) {%s};`, strings.Join(entries, `\quad`))
}
