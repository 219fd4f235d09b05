package draw

import (
	"math"
	"slices"

	"chordal/graphs/layout"
)

// clearance is the minimum distance, in rows, between an edge and the label of another node.
const clearance = 0.02

// drawBraille draws the edges in Braille dots, with nodes near the diagram's positions. It reports whether
// the result is acceptable: the arrangement is Fixed, or the graph is small and its edges are unambiguous.
func (s *textRenderer) drawBraille() bool {
	const maxNodes = 12
	if s.Arrangement != Fixed && (len(s.Nodes) > maxNodes || s.hasArrowheads()) {
		return false
	}
	s.renderBraille()
	return s.Arrangement == Fixed || !s.isAmbiguous
}

// drawTallBraille draws an undirected graph whose orthogonal routes cross, with more rows than the window
// has. It reports whether there is at most one crossing per edgesPerCrossing edges.
func (s *textRenderer) drawTallBraille() bool {
	const maxNodes, maxRows, edgesPerCrossing = 60, 60, 3
	if len(s.Nodes) > maxNodes || s.hasArrowheads() {
		return false
	}
	s.rowCount = max(s.rowCount, min(len(s.nonLoopEdges), maxRows))
	s.renderBraille()
	return edgesPerCrossing*s.crossingCount <= len(s.nonLoopEdges)
}

func (s *textRenderer) hasArrowheads() bool {
	return slices.ContainsFunc(s.Edges, func(e Edge) bool { return e.HeadFrom || e.HeadTo || e.hasCircle() })
}

func (s *textRenderer) renderBraille() {
	s.placeByLocalSearch()
	s.grid = NewGrid(s.columnCount, s.rowCount, s.depth)
	paths := make([][]cellPosition, len(s.Edges))
	for i, curvature := range s.ComputeCurvatures() {
		e := s.Edges[i]
		if e.From != e.To {
			paths[i] = s.drawBrailleEdge(e, curvature)
		}
	}
	s.writeLabels()
	s.isAmbiguous = !s.writeArrowheads(paths) || s.hasOverlappingEdges(paths)
	s.writeEdgeLabels(paths)
	s.crossingCount = layout.CountCrossings(s.Graph(), s.computeCentres())
}

func (s *textRenderer) computeCentres() (labelCentres []layout.Point) {
	for _, position := range s.positions {
		labelCentres = append(labelCentres, position.centre())
	}
	return labelCentres
}

// hasOverlappingEdges reports whether at least half the cells of some edge also belong to other edges.
func (s *textRenderer) hasOverlappingEdges(paths [][]cellPosition) bool {
	edgeCounts := map[cellPosition]int{}
	for _, position := range slices.Concat(paths...) {
		edgeCounts[position]++
	}
	return slices.ContainsFunc(s.nonLoopEdges, func(i int) bool {
		exclusiveCells := slices.DeleteFunc(slices.Clone(paths[i]), func(position cellPosition) bool {
			return edgeCounts[position] > 1
		})
		return 2*len(exclusiveCells) <= len(paths[i])
	})
}

// placeByLocalSearch scales the diagram's positions to cells, and then moves the labels by local search so that they
// overlap neither each other nor the edges.
func (s *textRenderer) placeByLocalSearch() {
	const iterationCount = 16
	s.computeGridSize()
	targets := s.computeTargets()
	for !s.assignPositions(targets) {
		s.rowCount += s.rowCount/4 + 1
		targets = s.computeTargets()
	}
	testBudget := 30_000_000 // in intersection tests of an edge against a label or another edge
	for iteration, hasMoved := 0, true; hasMoved && iteration < iterationCount; iteration++ {
		hasMoved = false
		for v := 0; v < len(s.Nodes) && testBudget > 0; v++ {
			initialPosition := s.positions[v]
			bestPosition, bestCost := initialPosition, s.computePlacementCost(v, targets[v], math.Inf(1))
			for row := initialPosition.row - 2; row <= initialPosition.row+2; row++ {
				for column := initialPosition.column - 5; column <= initialPosition.column+5; column++ {
					s.positions[v] = (cellPosition{column, row})
					if s.isValidPosition(v, len(s.Nodes)) {
						testBudget -= len(s.incidentEdges[v]) * (len(s.Nodes) + len(s.nonLoopEdges))
						cost := s.computePlacementCost(v, targets[v], bestCost)
						if cost < bestCost {
							bestPosition, bestCost = s.positions[v], cost
						}
					}
				}
			}
			s.positions[v], hasMoved = bestPosition, hasMoved || bestPosition != initialPosition
		}
	}
}

// computeGridSize reduces the grid for a small graph, and adds rows for a dense one.
func (s *textRenderer) computeGridSize() {
	const areaFactor = 2.6
	rowsPerEdge := max(5, 36/float64(len(s.Nodes))) // longer edges when there are few nodes
	area, maxWidth := 0, slices.Max(s.widths)
	for _, width := range s.widths {
		area += 2 * (width + 3)
	}
	positions := s.Positions()
	minCorner, maxCorner := layout.BoundingBox(positions)
	spacing := 0.0
	for v, p := range positions {
		minDistance := maxCorner.Sub(minCorner).Norm() + 1e-9
		for w, q := range positions {
			if w != v {
				minDistance = min(minDistance, p.Sub(q).Norm()+1e-9)
			}
		}
		spacing += minDistance / float64(len(positions))
	}
	size := maxCorner.Sub(minCorner).Scale(1 / spacing)
	density := max(1, math.Sqrt(float64(len(s.nonLoopEdges))/float64(len(s.Nodes))))
	s.columnCount = int(min(float64(s.columnCount), density*size.X*float64(max(12, maxWidth+6))+float64(2*maxWidth+12)))
	s.rowCount = max(int(min(float64(s.rowCount), density*size.Y*rowsPerEdge+1)),
		int(areaFactor*float64(area)/float64(s.columnCount)), 3)
}

func (s *textRenderer) computeTargets() []layout.Point {
	margin := float64(slices.Max(s.widths))/2 + 2
	return scaleToRectangle(s.Positions(), layout.Point{X: margin, Y: 0.5}, layout.Point{
		X: float64(s.columnCount) - margin, Y: float64(s.rowCount) - 0.5,
	})
}

// assignPositions assigns each node in turn the free cell nearest to its target, and reports whether every
// node has one.
func (s *textRenderer) assignPositions(targets []layout.Point) bool {
	s.positions = make([]cellPosition, len(s.Nodes))
	for v, target := range targets {
		bestPosition, minDistance := cellPosition{}, math.Inf(1)
		for i := range s.columnCount * s.rowCount {
			s.positions[v] = cellPosition{i % s.columnCount, i / s.columnCount}
			d := measureInRows(s.positions[v].centre().Sub(target))
			if d < minDistance && s.isValidPosition(v, v) {
				bestPosition, minDistance = s.positions[v], d
			}
		}
		s.positions[v] = bestPosition
		if math.IsInf(minDistance, 1) {
			return false
		}
	}
	return true
}

// measureInRows returns the length of a displacement in cells, measured in rows.
func measureInRows(d layout.Point) float64 { return layout.Point{X: d.X / 2, Y: d.Y}.Norm() }

// isValidPosition reports whether the label of v is inside the grid and does not touch those of the first nodeCount
// nodes.
func (s *textRenderer) isValidPosition(v, nodeCount int) bool {
	nodeBox := s.nodeBounds(v)
	for w := range nodeCount {
		if w != v && nodeBox.touches(s.nodeBounds(w)) {
			return false
		}
	}
	return nodeBox.left >= 0 && nodeBox.right < s.columnCount && nodeBox.row >= 0 && nodeBox.row < s.rowCount
}

// computePlacementCost returns the cost of the position of v. It returns early once the cost exceeds maxCost.
func (s *textRenderer) computePlacementCost(v int, target layout.Point, maxCost float64) float64 {
	const crossingCost, overlapCost, proximityCost, shortEdgeCost, upwardEdgeCost, diagonalCost = 6, 12, 2, 10, 20, 0.3
	const freeDisplacementCost, fixedDisplacementCost = 0.05, 1.2
	p, nodeBox := s.positions[v].centre(), s.nodeBounds(v)
	displacement := measureInRows(p.Sub(target))
	cost := freeDisplacementCost * displacement * displacement
	if s.Arrangement == Fixed {
		cost = fixedDisplacementCost * displacement * displacement
	}
	addOverlapCost := func(b labelBox, p, q layout.Point) {
		if b.intersectsSegment(p, q, 0.5) {
			cost += proximityCost
			if b.intersectsSegment(p, q, clearance) {
				cost += overlapCost
			}
		}
	}
	for _, i := range s.nonLoopEdges {
		e := s.Edges[i]
		if e.From != v && e.To != v {
			addOverlapCost(nodeBox, s.positions[e.From].centre(), s.positions[e.To].centre())
		}
	}
	for _, i := range s.incidentEdges[v] {
		if cost > maxCost {
			break
		}
		w := s.Edges[i].otherEndpoint(v)
		q, otherBox := s.positions[w].centre(), s.nodeBounds(w)
		if nodeBox.row == otherBox.row && max(nodeBox.left-otherBox.right, otherBox.left-nodeBox.right) < 4 ||
			measureInRows(p.Sub(q)) < 2.5 {
			cost += shortEdgeCost
		}
		cost += s.computeAngleCost(v, w)/2 + s.computeAngleCost(w, v)
		if p.X != q.X && p.Y != q.Y {
			cost += diagonalCost
		}
		if s.Arrangement == Layered && (s.Nodes[v].Position.Y-s.Nodes[w].Position.Y)*(q.Y-p.Y) <= 0 &&
			s.Nodes[v].Position.Y != s.Nodes[w].Position.Y {
			cost += upwardEdgeCost
		}
		for u := range s.Nodes {
			if u != v && u != w {
				addOverlapCost(s.nodeBounds(u), p, q)
			}
		}
		for _, j := range s.nonLoopEdges {
			f := s.Edges[j]
			if layout.SegmentsCross(p, q, s.positions[f.From].centre(), s.positions[f.To].centre()) {
				cost += crossingCost
			}
		}
	}
	return cost
}

// computeAngleCost returns the cost of the edges at v that form a small angle with the edge from v to w.
func (s *textRenderer) computeAngleCost(v, w int) (cost float64) {
	const minSine, collinearCost = 0.5, 10 // minSine is the sine of 30 degrees
	computeDirection := func(u int) layout.Point {
		d := s.positions[u].centre().Sub(s.positions[v].centre())
		return layout.Point{X: d.X / 2, Y: d.Y}.Scale(1 / measureInRows(d))
	}
	direction := computeDirection(w)
	for _, i := range s.incidentEdges[v] {
		u := s.Edges[i].otherEndpoint(v)
		if u != w {
			otherDirection := computeDirection(u)
			if direction.Dot(otherDirection) > 0 {
				deficit := max(0, 1-math.Abs(direction.Dot(otherDirection.RotateLeft()))/minSine)
				cost += collinearCost * deficit * deficit
			}
		}
	}
	return cost
}

// routeBrailleEdge returns a polyline for e that avoids the labels of the other nodes.
func (s *textRenderer) routeBrailleEdge(e Edge, curvature float64) []layout.Point {
	from, to := s.positions[e.From].centre(), s.positions[e.To].centre()
	isUnobstructed := func(p, q layout.Point) bool {
		for v := range s.Nodes {
			if v != e.From && v != e.To && s.nodeBounds(v).intersectsSegment(p, q, clearance) {
				return false
			}
		}
		return q.X >= 0 && q.X < float64(s.columnCount) && q.Y >= 0 && q.Y < float64(s.rowCount)
	}
	direction := to.Sub(from)
	// one row long, pointing left
	normal := layout.Point{X: 2 * direction.Y, Y: -direction.X / 2}.Scale(1 / measureInRows(direction))
	midpoint := from.Interpolate(to, 0.5).Add(normal.Scale(curvature * max(5, measureInRows(direction)/2)))
	for _, offset := range []float64{0, 1, -1, 2, -2, 3, -3} {
		waypoint := midpoint.Add(normal.Scale(offset))
		if isUnobstructed(from, waypoint) && isUnobstructed(waypoint, to) {
			if waypoint == from.Interpolate(to, 0.5) {
				return []layout.Point{from, to}
			}
			return []layout.Point{from, waypoint, to}
		}
	}
	// Simplify the shortest path of free cells by omitting unnecessary waypoints.
	cellPath, path := s.findCellPath(e), []layout.Point{from}
	for i := 1; i < len(cellPath)-1; i++ {
		if !isUnobstructed(path[len(path)-1], cellPath[i+1]) {
			path = append(path, cellPath[i])
		}
	}
	return append(path, to)
}

// findCellPath returns the cell centres of a shortest path for e, by breadth-first search. Labels never touch, so a
// path always exists.
func (s *textRenderer) findCellPath(e Edge) (labelCentres []layout.Point) {
	start, end := s.positions[e.From], s.positions[e.To]
	toIndex := func(position cellPosition) int { return position.row*s.columnCount + position.column }
	visited, next := make([]bool, s.columnCount*s.rowCount), make([]cellPosition, s.columnCount*s.rowCount)
	for v := range s.Nodes {
		for b := s.nodeBounds(v); v != e.From && v != e.To && b.left <= b.right; b.left++ {
			visited[toIndex(cellPosition{b.left, b.row})] = true
		}
	}
	visited[toIndex(end)] = true
	for queue := []cellPosition{end}; !visited[toIndex(start)]; queue = queue[1:] {
		for _, step := range []cellPosition{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			position := cellPosition{queue[0].column + step.column, queue[0].row + step.row}
			if position.column >= 0 && position.column < s.columnCount && position.row >= 0 &&
				position.row < s.rowCount && !visited[toIndex(position)] {
				visited[toIndex(position)], next[toIndex(position)], queue = true, queue[0], append(queue, position)
			}
		}
	}
	for position := start; position != end; position = next[toIndex(position)] {
		labelCentres = append(labelCentres, position.centre())
	}
	return append(labelCentres, end.centre())
}

// drawBrailleEdge draws e in Braille dots, and returns its cells.
func (s *textRenderer) drawBrailleEdge(e Edge, curvature float64) (cells []cellPosition) {
	for i, p := range RasterizePath(s.routeBrailleEdge(e, curvature)) {
		position := cellFromPoint(p)
		if !s.nodeBounds(e.From).contains(position) && !s.nodeBounds(e.To).contains(position) {
			cells = append(cells, position)
			if e.Dashes == nil || i%5 < 3 {
				s.grid.DrawDot(p, e.Color)
			}
		}
	}
	return slices.Compact(cells)
}
