package draw

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"chordal/graphs/layout"
)

// newCoordinateTransform returns a function that maps the positions of d to ToDOT or ToTikZ coordinates. The
// drawing starts at the origin, and the closest nodes are gap apart, plus characterWidth for each character
// of the widest label beyond the second.
func (d *Diagram) newCoordinateTransform(gap, characterWidth float64) func(layout.Point) layout.Point {
	const labelledEdgeFactor = 1.4 // relative to the length of an unlabelled edge
	extraCharacters, maxScale := 0, 1.0
	for _, node := range d.Nodes {
		extraCharacters = max(extraCharacters, uniseg.StringWidth(node.Label)-2)
		maxScale = max(maxScale, node.Size/defaultNodeSize, node.LabelScale)
	}
	if slices.ContainsFunc(d.Edges, func(e Edge) bool { return e.Label != "" }) {
		gap *= labelledEdgeFactor
	}
	gap *= (1 + maxScale) / 2
	minCorner, _ := layout.BoundingBox(d.Positions())
	scaleX := (gap + characterWidth*float64(extraCharacters)) / findMinDistance(d.Positions())
	scaleY := scaleX
	if d.Arrangement == Layered { // rows are one unit apart, regardless of label width
		scaleY = gap
	}
	return func(p layout.Point) layout.Point {
		return layout.Point{X: (p.X - minCorner.X) * scaleX, Y: (p.Y - minCorner.Y) * scaleY}
	}
}

// defaultNodeSize is the default Size of a node in igraph.
const defaultNodeSize = 15

// findMinDistance returns the minimum distance between two distinct points. It sorts points in place.
func findMinDistance(points []layout.Point) float64 {
	slices.SortFunc(points, func(p, q layout.Point) int { return cmp.Compare(p.X, q.X) })
	minDistance := math.Inf(1)
	for v, p := range points {
		for w := v + 1; w < len(points) && points[w].X-p.X < minDistance; w++ {
			minDistance = min(minDistance, cmp.Or(points[w].Sub(p).Norm(), minDistance))
		}
	}
	return minDistance
}

// resolveLabelColor returns the colour of a node's label, or zero for black.
func (node Node) resolveLabelColor() color.NRGBA {
	contrastColor := ContrastColor(node.Fill)
	if node.LabelColor.A == 0 && node.Shape != Borderless && contrastColor.R > 0 {
		return contrastColor
	}
	return node.LabelColor
}

// An attributeList is a list of attributes, which both ToDOT and ToTikZ enclose in brackets.
type attributeList []string

func (o *attributeList) addIf(condition bool, format string, args ...any) {
	if condition {
		*o = append(*o, fmt.Sprintf(format, args...))
	}
}

func (o attributeList) format(prefix string) string {
	if len(o) == 0 {
		return ""
	}
	return prefix + "[" + strings.Join(o, ", ") + "]"
}
