// Package draw renders a graph with a layout as text: as a line drawing for the terminal, in Graphviz's ToDOT,
// or in ToTikZ.
package draw

import (
	"cmp"
	"image/color"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"chordal/graphs/layout"
)

// A Diagram is a graph with a position and a style for each element. The zero colour means the default
// colour.
type Diagram struct {
	Nodes        []Node
	Edges        []Edge
	Groups       []Group
	Legend       []Node // a sample node for each named highlighted set
	Arrangement  Arrangement
	isTransposed bool // the layers run from left to right
}

// An Arrangement specifies how far a drawing may deviate from the nodes' positions.
type Arrangement uint8

// The arrangements.
const (
	Free    Arrangement = iota // any drawing of the graph is acceptable
	Layered                    // directed edges must not point up
	Fixed                      // the user specified the positions
)

// A Shape is the outline of a node.
type Shape uint8

// The shapes. Each widens to fit its label.
const (
	Round Shape = iota
	Box
	Borderless
)

// A Node is a labelled shape.
type Node struct {
	Label                    string
	Position                 layout.Point
	Shape                    Shape
	Size                     float64 // the diameter, if the drawing is 200 wide; 0 fits the label
	Fill, Border, LabelColor color.NRGBA
	LabelScale               float64      // 0 means 1
	LabelOffset              layout.Point // in lines of text
	Bold, Italic             bool
	Highlight                int // the index of its highlighted set, from 1; or 0
	Class                    int // distinguishes fills in monochrome output; 0 has no marker
}

// An Edge is undirected, directed or, with both arrowheads, bidirected.
type Edge struct {
	From, To              int
	HeadFrom, HeadTo      bool
	CircleFrom, CircleTo  bool // the undetermined marks of a partial ancestral graph
	Bends                 []layout.Point
	Curvature             float64 // the deflection to the left, as a fraction of half the length
	Label                 string
	Color, LabelColor     color.NRGBA
	Width                 float64   // a multiple of the default width; 0 means 1
	HeadScale, LabelScale float64   // of the arrowheads and the label; 0 means 1
	Dashes                []float64 // alternating dash and gap lengths, in line widths
	Highlighted           bool
}

// hasCircle reports whether either end of e has a circle.
func (e Edge) hasCircle() bool { return e.CircleFrom || e.CircleTo }

// selectMarks returns, for each end of e, the one of head, circle and tail that it has.
func (e Edge) selectMarks(head, circle, tail string) (atFrom, atTo string) {
	selectMark := func(v int) string {
		switch {
		case e.hasHeadAt(v):
			return head
		case e.hasCircleAt(v):
			return circle
		}
		return tail
	}
	return selectMark(e.From), selectMark(e.To)
}

// isHidden reports whether e has a fully transparent colour other than the default.
func (e Edge) isHidden() bool { return e.Color.A == 0 && e.Color != color.NRGBA{} }

// A Group is a set of nodes with a coloured region behind it.
type Group struct {
	Nodes        []int
	Fill, Border color.NRGBA
}

// Graph returns the nodes and edges of d as the input of a layout.
func (d *Diagram) Graph() layout.Graph {
	g := layout.Graph{NodeCount: len(d.Nodes), Edges: make([]layout.Edge, len(d.Edges))}
	for i, e := range d.Edges {
		g.Edges[i] = (layout.Edge{From: e.From, To: e.To, Directed: e.HeadTo != e.HeadFrom})
		if e.HeadFrom {
			g.Edges[i].From, g.Edges[i].To = e.To, e.From
		}
	}
	return g
}

// ApplyPlacement sets the node positions and edge bends from p, a layout of d.Graph().
func (d *Diagram) ApplyPlacement(p layout.Placement) {
	for v, position := range p.Positions {
		d.Nodes[v].Position = position
	}
	for i, bends := range p.Bends {
		e := &d.Edges[i]
		for j := range bends {
			if e.HeadFrom {
				j = len(bends) - 1 - j
			}
			e.Bends = append(e.Bends, bends[j])
		}
	}
	if p.Layered {
		d.Arrangement = Layered
	}
}

// TransposeIfWide makes the layers run from left to right, if that allows the text on a page to be larger by more
// than the factor minScaleGain.
func (d *Diagram) TransposeIfWide() {
	// Sizes are in character widths; pageWidth and pageHeight are those of a slide.
	const pageWidth, pageHeight, layerGap, rowHeight, minScaleGain = 80, 60, 5, 5, 1.4
	maxWidth := 0.0
	for _, node := range d.Nodes {
		maxWidth = max(maxWidth, float64(uniseg.StringWidth(node.Label)))
	}
	minCorner, maxCorner := layout.BoundingBox(d.Positions())
	layerWidth, layerCount := maxCorner.X-minCorner.X+1, maxCorner.Y-minCorner.Y+1
	verticalScale := min(1, pageWidth/(layerWidth*(maxWidth+3)), pageHeight/(layerCount*(rowHeight+2)))
	horizontalScale := min(1, pageWidth/(layerCount*(maxWidth+3+layerGap)), pageHeight/(layerWidth*rowHeight))
	if d.Arrangement == Layered && horizontalScale > minScaleGain*verticalScale {
		d.transpose()
	}
}

// transpose reflects the diagram so that top and left are exchanged.
func (d *Diagram) transpose() {
	reflect := func(p layout.Point) layout.Point { return layout.Point{X: -p.Y, Y: -p.X} }
	d.Nodes, d.Edges, d.isTransposed = slices.Clone(d.Nodes), slices.Clone(d.Edges), !d.isTransposed
	for v, node := range d.Nodes {
		d.Nodes[v].Position = reflect(node.Position)
	}
	for i, e := range d.Edges {
		d.Edges[i].Bends = nil
		for _, bend := range e.Bends {
			d.Edges[i].Bends = append(d.Edges[i].Bends, reflect(bend))
		}
	}
}

// ClassifyByFill sets each node's Class to the rank of its fill, from the lightest. Class 0 has no marker,
// which suits the white of a mixed model's numeric variables. If there are more fills than markers, they are
// treated as a continuous scale and no class is set.
func (d *Diagram) ClassifyByFill() {
	var fills []color.NRGBA
	for _, node := range d.Nodes {
		if !slices.Contains(fills, node.Fill) {
			fills = append(fills, node.Fill)
			if len(fills) > 1+len([]rune(classMarkers)) {
				return
			}
		}
	}
	slices.SortStableFunc(fills, func(a, b color.NRGBA) int { return cmp.Compare(Lightness(b), Lightness(a)) })
	for v, node := range d.Nodes {
		d.Nodes[v].Class = slices.Index(fills, node.Fill)
	}
}

// Positions returns the position of each node.
func (d *Diagram) Positions() []layout.Point {
	positions := make([]layout.Point, len(d.Nodes))
	for v, node := range d.Nodes {
		positions[v] = node.Position
	}
	return positions
}

// ComputeCurvatures returns the curvature of each edge. Parallel edges without an explicit curvature get distinct
// values.
func (d *Diagram) ComputeCurvatures() []float64 {
	const curvatureStep = 0.45
	endpoints := func(e Edge) [2]int { return [2]int{min(e.From, e.To), max(e.From, e.To)} }
	edgeCounts, edgeIndexes := map[[2]int]float64{}, map[[2]int]float64{}
	for _, e := range d.Edges {
		edgeCounts[endpoints(e)]++
	}
	curvatures := make([]float64, len(d.Edges))
	for i, e := range d.Edges {
		curvatures[i] = e.Curvature
		if e.Curvature == 0 {
			curvatures[i] = curvatureStep * (edgeIndexes[endpoints(e)] - (edgeCounts[endpoints(e)]-1)/2)
			if e.From > e.To {
				curvatures[i] = -curvatures[i]
			}
		}
		edgeIndexes[endpoints(e)]++
	}
	return curvatures
}

// SanitizeText returns text on one line, with the characters replaced that a terminal or an XML parser would
// interpret or reject.
func SanitizeText(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r == '\r':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xFFFE || r == 0xFFFF:
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// FormatHexColor formats c as #RRGGBB, without its alpha channel.
func FormatHexColor(c color.NRGBA) string {
	const digits = "0123456789ABCDEF"
	return string([]byte{
		'#', digits[c.R>>4], digits[c.R&15], digits[c.G>>4], digits[c.G&15], digits[c.B>>4], digits[c.B&15],
	})
}

// Lightness returns the luma of c composited over white, from 0 to 1.
func Lightness(c color.NRGBA) float64 {
	return 1 - float64(c.A)/255*(1-(0.299*float64(c.R)+0.587*float64(c.G)+0.114*float64(c.B))/255)
}

// ContrastColor returns black or white, whichever contrasts with background.
func ContrastColor(background color.NRGBA) color.NRGBA {
	if Lightness(background) < 0.45 {
		return color.NRGBA{255, 255, 255, 255}
	}
	return color.NRGBA{A: 255}
}
