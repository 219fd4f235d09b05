package plot

import (
	"cmp"
	"math"
	"slices"

	"chordal/graphs/draw"
	"chordal/graphs/layout"
)

// paintEdge draws e and returns its path, which runs between the outlines of its nodes.
func (g *graphPainter) paintEdge(e draw.Edge, curvature float64) []Point {
	pen := Pen{
		Color: cmp.Or(e.Color, Color{R: 70, G: 78, B: 90, A: 255}), Width: cmp.Or(e.Width, 1.7*max(g.zoom, 0.3)),
		Dashes: e.Dashes,
	}
	path := g.routeEdge(e, curvature)
	for _, v := range []int{e.From, e.To} {
		path = trimPathStart(path, func(p Point) bool { return g.computeSignedDistance(v, p) < 0.5 })
		if len(path) < 2 {
			return nil
		}
		slices.Reverse(path)
	}
	length := (7*max(g.zoom, 0.5) + 1.7*pen.Width) * cmp.Or(e.HeadScale, 1)
	for _, end := range []struct{ hasHead, hasCircle bool }{{e.HeadFrom, e.CircleFrom}, {e.HeadTo, e.CircleTo}} {
		if end.hasHead {
			path = g.paintArrowhead(path, length, pen.Color)
		} else if end.hasCircle {
			path = g.paintCircleMark(path, 0.75*length, Pen{Color: pen.Color, Width: pen.Width})
		}
		slices.Reverse(path)
	}
	g.drawLine(path, pen)
	return path
}

// paintArrowhead draws an arrowhead at the start of path, shortened if path is short, and returns the remaining
// path.
func (g *graphPainter) paintArrowhead(path []Point, length float64, fill Color) []Point {
	const lineInsetFraction = 0.75 // the line ends this fraction of the head's length before the tip
	tip := path[0]
	length = min(length, 0.9*path[len(path)-1].Sub(tip).Norm())
	path = trimPathStart(path, func(p Point) bool { return p.Sub(tip).Norm() < lineInsetFraction*length })
	tipToBase := path[0].Sub(tip).Scale(1 / lineInsetFraction)
	halfBase := tipToBase.RotateLeft().Scale(0.38)
	g.drawPolygon([]Point{
		tip, tip.Add(tipToBase).Add(halfBase), tip.Add(tipToBase.Scale(0.8)), tip.Add(tipToBase).Sub(halfBase),
	}, fill, Pen{})
	return path
}

// paintCircleMark draws a circle at the start of path, smaller if path is short, and returns the remaining path.
func (g *graphPainter) paintCircleMark(path []Point, diameter float64, pen Pen) []Point {
	start := path[0]
	diameter = min(diameter, 0.45*path[len(path)-1].Sub(start).Norm())
	path = trimPathStart(path, func(p Point) bool { return p.Sub(start).Norm() < diameter })
	g.drawLine(SampleArc(start.Interpolate(path[0], 0.5), diameter/2, 0, 2*math.Pi, 20), pen)
	return path
}

// trimPathStart returns the suffix of path that starts where it first leaves the region that isInRegion defines.
func trimPathStart(path []Point, isInRegion func(Point) bool) []Point {
	firstOutside := slices.IndexFunc(path, func(p Point) bool { return !isInRegion(p) })
	if firstOutside <= 0 {
		return path[:len(path)*(firstOutside+1)]
	}
	insidePoint, outsidePoint := path[firstOutside-1], path[firstOutside]
	for range 12 {
		midpoint := insidePoint.Interpolate(outsidePoint, 0.5)
		if isInRegion(midpoint) {
			insidePoint = midpoint
		} else {
			outsidePoint = midpoint
		}
	}
	return append([]Point{outsidePoint}, path[firstOutside:]...)
}

// routeEdge returns the path of e between the centres of its nodes, curved to avoid any other node.
func (g *graphPainter) routeEdge(e draw.Edge, curvature float64) []Point {
	const maxNodeEdgePairs = 40_000
	from, to := g.centres[e.From], g.centres[e.To]
	if e.From == e.To {
		radius := (0.7 + math.Abs(curvature)/2) * max(8, g.halfSizes[e.From].Y*g.zoom)
		return SampleArc(from.Add(Pt(0, g.halfSizes[e.From].Y*g.zoom+0.3*radius)), radius, -math.Pi/2, 1.5*math.Pi, 32)
	}
	if len(e.Bends) > 0 && curvature == 0 {
		return interpolateSpline(
			g.removeRedundantBends(e, slices.Concat([]Point{from}, mapSlice(e.Bends, g.project), []Point{to})))
	}
	if curvature == 0 && len(g.Nodes)*len(g.Edges) <= maxNodeEdgePairs && len(g.Edges) <= 4*len(g.Nodes) {
		for _, trialCurvature := range []float64{0, 0.05, -0.05, 0.1, -0.1, 0.2, -0.2, 0.35, -0.35, 0.55, -0.55} {
			path := sampleParabola(from, to, trialCurvature)
			if g.isUnobstructed(e, path) {
				return path
			}
		}
	}
	return sampleParabola(from, to, curvature)
}

// removeRedundantBends removes the bends of path that are small and avoid no node.
func (g *graphPainter) removeRedundantBends(e draw.Edge, path []Point) []Point {
	for i := 1; i < len(path)-1; i++ {
		if path[i].Sub(path[i].ProjectOntoSegment(path[i-1], path[i+1])).Norm() < nodeRadius*g.zoom &&
			g.isUnobstructed(e, []Point{path[i-1], path[i+1]}) {
			path = slices.Delete(path, i, i+1)
			i--
		}
	}
	return path
}

func (g *graphPainter) isUnobstructed(e draw.Edge, path []Point) bool {
	for v, centre := range g.centres {
		focusOffset := Pt(max(0, g.halfSizes[v].X-g.halfSizes[v].Y)*g.zoom, 0)
		for i := 1; i < len(path) && v != e.From && v != e.To; i++ {
			for _, focus := range [...]Point{centre, centre.Add(focusOffset), centre.Sub(focusOffset)} {
				if g.computeSignedDistance(v, focus.ProjectOntoSegment(path[i-1], path[i])) < 2.5*g.zoom {
					return false
				}
			}
		}
	}
	return len(path) == 2 || g.isInsideClip(path)
}

// shrinkNodesToClearEdges reduces the zoom, by at most half, if that leaves no node label overlapping an edge.
func (g *graphPainter) shrinkNodesToClearEdges() {
	const maxNodeEdgePairs, shrinkFactor = 10_000, 0.9
	initialZoom := g.zoom
	for ; len(g.Nodes)*len(g.Edges) <= maxNodeEdgePairs && g.zoom > initialZoom/2; g.zoom *= shrinkFactor {
		if !g.hasLabelOnEdge() {
			return
		}
	}
	g.zoom = initialZoom
}

func (g *graphPainter) hasLabelOnEdge() bool {
	labelBounds := make([]Rect, len(g.Nodes))
	for v, node := range g.Nodes {
		labelBounds[v] = newCentredRect(g.centres[v], g.measureText(node.Label, g.getNodeFont(node)).Scale(0.5))
	}
	for i, curvature := range g.ComputeCurvatures() {
		e := g.Edges[i]
		path := g.routeEdge(e, curvature)
		for v, box := range labelBounds {
			if v != e.From && v != e.To && g.Nodes[v].LabelOffset == (Point{}) && intersectsRect(path, box) {
				return true
			}
		}
	}
	return false
}

func intersectsRect(path []Point, box Rect) bool {
	for i := 1; i < len(path); i++ {
		if layout.SegmentsCross(path[i-1], path[i], box.Min, box.Max) ||
			layout.SegmentsCross(path[i-1], path[i], box.PointAt(0, 1), box.PointAt(1, 0)) {
			return true
		}
	}
	return false
}

// sampleParabola returns a parabola between from and to whose apex is offset to the left by curvature times half their
// distance.
func sampleParabola(from, to Point, curvature float64) []Point {
	const stepCount = 20
	if curvature == 0 {
		return []Point{from, to}
	}
	path := make([]Point, stepCount+1)
	for i := range path {
		t := float64(i) / stepCount
		path[i] = from.Interpolate(to, t).Add(to.Sub(from).RotateLeft().Scale(2 * curvature * t * (1 - t)))
	}
	return path
}

// interpolateSpline returns a cubic spline through points. The tangent at each point is parallel to the chord between
// its neighbours.
func interpolateSpline(points []Point) []Point {
	const stepCount = 10
	path := points[:1:1]
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		computeControlOffset := func(tangent Point) Point {
			return tangent.Scale(to.Sub(from).Norm() / 3.5 / (tangent.Norm() + 1e-9))
		}
		startControl := from.Add(computeControlOffset(to.Sub(points[max(i-2, 0)])))
		endControl := to.Sub(computeControlOffset(points[min(i+1, len(points)-1)].Sub(from)))
		for step := 1.0; step <= stepCount; step++ {
			t := step / stepCount
			midpoint := startControl.Interpolate(endControl, t)
			path = append(
				path, from.Interpolate(startControl, t).Interpolate(midpoint, t).Interpolate(
					midpoint.Interpolate(endControl.Interpolate(to, t), t), t))
		}
	}
	return path
}

// paintEdgeLabel draws the label of edge i near the middle of its path, at the position of minimum overlap.
// Other edges are penalized, because a label near one would be ambiguous.
func (g *graphPainter) paintEdgeLabel(i int, paths [][]Point) {
	const maxEdgesChecked, clearance = 200, 5
	e, path := g.Edges[i], paths[i]
	if e.Label == "" || len(path) == 0 {
		return
	}
	font := Font{
		Color: cmp.Or(e.LabelColor, Grey(0.15)),
		Scale: cmp.Or(e.LabelScale, 1) * min(max(g.zoom, 0.6), nodeTextScale*g.zoom),
	}
	halfSize := g.measureText(e.Label, font).Scale(0.5).Add(Pt(2, 0))
	bestBox, minOverlap := Rect{}, math.Inf(1)
	for _, fraction := range []float64{0.5, 0.43, 0.57, 0.36, 0.64, 0.29, 0.71, 0.22, 0.78, 0.15, 0.85} {
		pathPosition := fraction * float64(len(path)-1)
		box := newCentredRect(
			path[int(pathPosition)].Interpolate(path[int(pathPosition)+1], pathPosition-math.Floor(pathPosition)),
			halfSize)
		overlap := g.computeOverlapArea(box)
		paddedBox := newCentredRect(box.PointAt(0.5, 0.5), halfSize.Add(Pt(clearance, clearance)))
		for j, otherPath := range paths {
			if j != i && len(paths) <= maxEdgesChecked && intersectsRect(otherPath, paddedBox) {
				overlap += halfSize.Y * halfSize.Y / 2
			}
		}
		if overlap < minOverlap {
			bestBox, minOverlap = box, overlap
		}
	}
	g.labelObstacles = append(g.labelObstacles, bestBox)
	g.drawPolygon(bestBox.Corners(), Color{R: 255, G: 255, B: 255, A: 235}, Pen{})
	g.drawAlignedText(bestBox.PointAt(0.5, 0.5), e.Label, font, Pt(0.5, 0.5), 0)
}

func newCentredRect(centre, halfSize Point) Rect {
	return Rect{centre.Sub(halfSize), centre.Add(halfSize)}
}

// computeOverlapArea returns the total area of the nodes and earlier labels that box overlaps.
func (g *graphPainter) computeOverlapArea(box Rect) (area float64) {
	for _, r := range g.labelObstacles {
		area += max(0, min(r.Max.X, box.Max.X)-max(r.Min.X, box.Min.X)) * max(0,
			min(r.Max.Y, box.Max.Y)-max(r.Min.Y, box.Min.Y))
	}
	return area
}
