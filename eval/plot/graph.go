package plot

import (
	"cmp"
	"math"
	"slices"

	"chordal/graphs/draw"
	"chordal/graphs/layout"
)

// A Graph is a mark that draws a graph diagram.
type Graph struct {
	*draw.Diagram
	// UseDataCoordinates interprets the node positions in the panel's data coordinates. Otherwise the graph fills the
	// panel, and spans -1 to 1 in the coordinates of later marks.
	UseDataCoordinates bool
}

// A graphPainter stores the computed positions and sizes of the nodes, in points.
type graphPainter struct {
	*frame
	*draw.Diagram
	project        func(Point) Point
	centres        []Point
	halfSizes      []Point // half of each node's width and height, at zoom 1
	zoom           float64 // below 1 if the nodes were shrunk to avoid overlap
	labelObstacles []Rect  // the rectangles that an edge label must avoid
}

const (
	nodeTextScale = 1.25
	nodeRadius    = 17.0
)

func (m Graph) paint(f *frame) {
	if f.cells != nil {
		m.paintText(f)
		return
	}
	if len(m.Nodes) == 0 {
		return
	}
	if len(m.Legend) > 0 && !m.UseDataCoordinates {
		legend := Legend{
			Columns: len(m.Legend), Font: NewPlainFont(1.1), Position: Pt(0.5, 0), Align: Pt(0.5, 0), InPanel: true,
		}
		for _, keyEntry := range m.Legend {
			legend.Entries = append(legend.Entries, LegendEntry{
				Text: keyEntry.Label, TextColor: Grey(0), Symbol: Symbol{21, 2.4, NewThinPen(Grey(0.3)), keyEntry.Fill},
			})
		}
		legend.paint(f)
		f.area.Min.Y += f.lineHeight(2.2)
	}
	g := &graphPainter{frame: f, Diagram: m.Diagram, project: f.toPagePoint, zoom: 1}
	g.measureNodes()
	for range 3 { // the available area and the node size depend on each other
		if !m.UseDataCoordinates {
			g.fitToPanel()
		}
		g.centres = mapSlice(m.Positions(), g.project)
		g.zoom = g.computeMaxZoom()
	}
	g.shrinkNodesToClearEdges()
	for _, group := range m.Groups {
		g.paintGroup(group)
	}
	paths := make([][]Point, len(m.Edges))
	for i, curvature := range m.ComputeCurvatures() {
		paths[i] = g.paintEdge(m.Edges[i], curvature)
	}
	for v, centre := range g.centres {
		g.labelObstacles = append(g.labelObstacles, newCentredRect(centre, g.halfSizes[v].Scale(g.zoom)))
	}
	for i := range m.Edges {
		g.paintEdgeLabel(i, paths)
	}
	for v := range m.Nodes {
		g.paintNode(v)
	}
}

func (m Graph) paintText(f *frame) {
	grid := f.cells.grid
	left, top := f.cells.locateCell(f.area.PointAt(0, 1))
	right, bottom := f.cells.locateCell(f.area.PointAt(1, 0))
	graphGrid := m.RenderText(right-left+1, bottom-top+1, grid.Depth)
	if f.panel.Region.Size() == Pt(1, 1) && len(f.panel.Marks) == 1 {
		*grid = *graphGrid
		return
	}
	// The captions and the panels below move down if the graph needs more rows.
	width, extraRows := graphGrid.Width(), max(0, graphGrid.RowCount-(bottom-top+1))
	if slices.ContainsFunc(f.panel.Marks, isBottomCaption) || f.panel.Region.Size().Y < 1 {
		top += max(0, bottom-top+1-graphGrid.RowCount) / 2
	}
	grid.AppendRows(extraRows)
	grid.Paste(graphGrid, left+max(0, right-left+1-width)/2, top)
	f.cells.height += float64(extraRows) * cellHeight
	f.x, f.y = Scale{From: -1.2, To: 1.2}, Scale{From: -1.2, To: 1.2}
	f.area.Max.Y += float64(extraRows) * cellHeight
}

func isBottomCaption(mark Mark) bool {
	caption, ok := mark.(Caption)
	return ok && caption.Side == Bottom
}

func (g *graphPainter) getNodeFont(node draw.Node) Font {
	fill := node.Fill
	if node.Shape == draw.Borderless || node.LabelOffset != (Point{}) {
		fill = Color{}
	}
	return Font{
		cmp.Or(node.LabelColor, draw.ContrastColor(fill)), nodeTextScale * cmp.Or(node.LabelScale, 1) * g.zoom,
		node.Bold, node.Italic,
	}
}

// measureNodes sizes each node to contain its label, unless its requested size is below minLabelledSize.
// Round nodes with short labels all get the same size.
func (g *graphPainter) measureNodes() {
	const minLabelledSize = 10
	sizeUnit, commonRadius := 0.8*min(g.area.Size().X, g.area.Size().Y)/400, 0.0
	labelHalfSizes := make([]Point, len(g.Nodes))
	for v, node := range g.Nodes {
		if node.LabelOffset == (Point{}) && node.Label != "" && (node.Size == 0 || node.Size >= minLabelledSize) {
			labelHalfSizes[v] = g.measureText(node.Label, g.getNodeFont(node)).Scale(0.5).Add(Pt(4, 3))
		}
		radius := nodeRadius * g.panel.TextScale
		if labelHalfSizes[v].X < 1.3*radius {
			commonRadius = max(commonRadius, radius, labelHalfSizes[v].X)
		}
	}
	for v, node := range g.Nodes {
		radius := cmp.Or(node.Size*sizeUnit, commonRadius, nodeRadius*g.panel.TextScale)
		halfSize := Pt(radius, max(radius, labelHalfSizes[v].Y))
		halfSize.X = max(halfSize.Y, labelHalfSizes[v].X)
		if node.Shape == draw.Box {
			halfSize.Y = max(0.85*radius, labelHalfSizes[v].Y)
			halfSize.X = max(halfSize.Y, labelHalfSizes[v].X+2)
		} else if halfSize.X > 1.35*halfSize.Y {
			halfSize.X += 0.25 * halfSize.Y
		} else {
			halfSize.Y = halfSize.X
		}
		if node.Shape == draw.Borderless {
			halfSize = Pt(max(labelHalfSizes[v].X, 4), max(labelHalfSizes[v].Y, 4))
		}
		g.halfSizes = append(g.halfSizes, halfSize)
	}
}

// fitToPanel sets the projection that scales the diagram to the panel, within limits on edge length and aspect
// ratio.
func (g *graphPainter) fitToPanel() {
	const maxStretch = 1.5
	maxEdgeLength := max(135, 0.4*min(g.area.Size().X, g.area.Size().Y))
	points, padding, hasWideNode := g.Positions(), Point{}, false
	for v, halfSize := range g.halfSizes {
		node := g.Nodes[v]
		hasWideNode = hasWideNode || halfSize.X > 1.5*halfSize.Y
		if node.LabelOffset != (Point{}) || node.Size > 0 {
			halfSize = Pt(max(halfSize.X, g.measureText(node.Label, g.getNodeFont(node)).X/2/g.zoom), halfSize.Y)
			halfSize = halfSize.Add(Pt(math.Abs(node.LabelOffset.X), math.Abs(node.LabelOffset.Y)).Scale(LineHeight))
		}
		padding = Pt(max(padding.X, halfSize.X*g.zoom+4), max(padding.Y, halfSize.Y*g.zoom+4))
	}
	for _, e := range g.Edges {
		points = append(points, e.Bends...)
	}
	if len(g.Groups) > 0 || slices.ContainsFunc(g.Edges, func(e draw.Edge) bool {
		return e.From == e.To || e.Curvature != 0
	}) {
		padding = padding.Add(Pt(20, 20))
	}
	low, high := layout.BoundingBox(points)
	span, availableSize := high.Sub(low), g.area.Size().Sub(padding.Scale(2))
	availableSize = Pt(max(availableSize.X, 1), max(availableSize.Y, 1))
	if g.Arrangement == draw.Fixed && !hasWideNode && span.X < 1.2*span.Y {
		availableSize = Pt(min(availableSize.X, availableSize.Y), min(availableSize.X, availableSize.Y))
	}
	minSpan := 1e-6*span.Norm() + 1e-300
	scale := Pt(availableSize.X/max(span.X, minSpan), availableSize.Y/max(span.Y, minSpan))
	switch maxHorizontalScale := maxEdgeLength + 2*padding.X; {
	case g.Arrangement == draw.Layered:
		scale = Pt(min(scale.X, maxHorizontalScale*0.8), min(scale.Y, maxEdgeLength*0.85))
	case g.Arrangement == draw.Free && hasWideNode:
		scale = Pt(min(scale.X, maxHorizontalScale, 2*scale.Y), min(scale.Y, maxEdgeLength, maxStretch*scale.X))
	case g.Arrangement == draw.Free && len(g.Nodes) > 12:
		scale = Pt(min(scale.X, maxStretch*scale.Y), min(scale.Y, maxStretch*scale.X))
	case g.Arrangement == draw.Free:
		scale = Pt(1, 1).Scale(min(scale.X, scale.Y, maxHorizontalScale))
	}
	diagramCentre, centre := low.Interpolate(high, 0.5), g.area.PointAt(0.5, 0.5)
	g.project = func(p Point) Point {
		return centre.Add(Pt((p.X-diagramCentre.X)*scale.X, (p.Y-diagramCentre.Y)*scale.Y))
	}
	axisLimits := Pt(g.area.Size().X/max(span.X*scale.X, availableSize.X/2),
		g.area.Size().Y/max(span.Y*scale.Y, availableSize.Y/2))
	g.x, g.y = Scale{From: -axisLimits.X, To: axisLimits.X}, Scale{From: -axisLimits.Y, To: axisLimits.Y}
}

func (g *graphPainter) computeMaxZoom() float64 {
	const maxNodesCompared = 500
	gap := 13.0
	for _, e := range g.Edges {
		if e.Label != "" {
			gap = 28
		} else if e.HeadTo || e.HeadFrom {
			gap = max(gap, 16)
		}
	}
	densityZoom := math.Sqrt(g.area.Size().X*g.area.Size().Y/float64(len(g.centres))) / (2*nodeRadius + gap)
	minZoom := min(0.42, densityZoom/2.5)
	if len(g.centres) > maxNodesCompared {
		return minZoom
	}
	// Small nodes reduce their gap before their size, but do not overlap.
	const absoluteMinZoom, minGap = 0.15, 4
	return max(g.computeZoomForGap(gap), min(minZoom, max(absoluteMinZoom, g.computeZoomForGap(minGap))))
}

func (g *graphPainter) computeZoomForGap(gap float64) float64 {
	zoom := 1.0
	for v, p := range g.centres {
		for w, q := range g.centres[:v] {
			requiredDistance := g.halfSizes[v].Add(g.halfSizes[w]).Add(Pt(gap, gap))
			relativeDistance := Pt((p.X-q.X)/requiredDistance.X, (p.Y-q.Y)/requiredDistance.Y)
			if p != q { // no zoom separates coincident nodes
				zoom = min(
					zoom, max(math.Abs(relativeDistance.X), math.Abs(relativeDistance.Y), 0.95*relativeDistance.Norm()))
			}
		}
	}
	return zoom
}

// cornerRadius returns the corner radius of node v.
func (g *graphPainter) cornerRadius(v int) float64 {
	if g.Nodes[v].Shape == draw.Box {
		return 3 * g.zoom
	}
	return min(g.halfSizes[v].X, g.halfSizes[v].Y) * g.zoom
}

// computeSignedDistance returns the distance from p to the outline of node v, which is negative inside the node.
func (g *graphPainter) computeSignedDistance(v int, p Point) float64 {
	innerHalfSize := g.halfSizes[v].Scale(g.zoom).Sub(Pt(g.cornerRadius(v), g.cornerRadius(v)))
	return Pt(max(0, math.Abs(p.X-g.centres[v].X)-innerHalfSize.X),
		max(0, math.Abs(p.Y-g.centres[v].Y)-innerHalfSize.Y)).Norm() - g.cornerRadius(v)
}

func (g *graphPainter) buildNodeOutline(v int, margin float64) (points []Point) {
	innerHalfSize := g.halfSizes[v].Scale(g.zoom).Sub(Pt(g.cornerRadius(v), g.cornerRadius(v)))
	for i, quadrant := range []Point{Pt(1, 1), Pt(-1, 1), Pt(-1, -1), Pt(1, -1)} {
		centre := g.centres[v].Add(Pt(quadrant.X*innerHalfSize.X, quadrant.Y*innerHalfSize.Y))
		points = append(
			points, SampleArc(centre, g.cornerRadius(v)+margin, float64(i)*math.Pi/2, float64(i+1)*math.Pi/2, 8)...)
	}
	return points
}

func (g *graphPainter) paintNode(v int) {
	node, font := g.Nodes[v], g.getNodeFont(g.Nodes[v])
	fill := cmp.Or(node.Fill, Color{R: 226, G: 237, B: 250, A: 255})
	pen := Pen{Color: cmp.Or(node.Border, Color{R: 44, G: 72, B: 110, A: 255}), Width: 1.6 * max(g.zoom, 0.4)}
	switch halfSize := g.halfSizes[v]; {
	case node.Shape == draw.Borderless:
	case node.Shape == draw.Round && halfSize.X == halfSize.Y:
		g.drawCircle(g.centres[v], halfSize.X*g.zoom, fill, pen)
	default:
		g.drawPolygon(g.buildNodeOutline(v, 0), fill, pen)
	}
	g.drawAlignedText(g.centres[v].Add(node.LabelOffset.Scale(g.lineHeight(font.Scale))), node.Label, font,
		Pt(0.5, 0.5), 0)
}

// paintGroup draws the convex hull of the nodes of group, by Andrew's monotone chain.
func (g *graphPainter) paintGroup(group draw.Group) {
	var points, hull []Point
	for _, v := range group.Nodes {
		points = append(points, g.buildNodeOutline(v, 12*g.zoom)...)
	}
	slices.SortFunc(points, func(p, q Point) int { return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y)) })
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for n := len(hull); n >= start+2 && hull[n-1].Sub(hull[n-2]).RotateLeft().Dot(p.Sub(hull[n-2])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		slices.Reverse(points)
	}
	if len(hull) > 2 {
		g.drawPolygon(hull, group.Fill, NewThinPen(group.Border))
	}
}
