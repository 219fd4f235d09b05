package draw

import (
	"cmp"
	"math"
	"slices"

	"github.com/rivo/uniseg"

	"chordal/graphs/layout"
)

// A latticeSearch is a beam search for positions at which every edge is horizontal, vertical or diagonal in cells.
// Positions are multiples of pitch. A cell is twice as tall as it is wide, so the ideal edge is two pitches
// horizontally or one vertically.
type latticeSearch struct {
	*textRenderer
	pitch        int
	order        []int // nodes are placed in this order
	orderIndexes []int // the inverse permutation of order
	distances    [][]float64
	maxCrossings int
}

// A partialPlacement holds the positions of a prefix of the node order.
type partialPlacement struct {
	positions     []cellPosition // indexed by node
	cost          float64
	crossingCount int
}

// drawOnLattice draws the graph with straight edges, and reports whether that was possible.
func (s *textRenderer) drawOnLattice() bool {
	if !s.placeOnLattice() {
		return false
	}
	s.grid = NewGrid(s.columnCount, s.rowCount, s.depth)
	paths := make([][]cellPosition, len(s.Edges))
	for _, i := range s.nonLoopEdges {
		paths[i] = s.drawLatticeEdge(s.Edges[i])
	}
	s.writeLabels()
	s.writeArrowheads(paths)
	s.writeEdgeLabels(paths)
	return true
}

// placeOnLattice reports whether it found positions that fit the grid, with no more crossings than the
// diagram's positions have.
func (s *textRenderer) placeOnLattice() bool {
	const maxNodes = 20
	if len(s.Nodes) == 0 {
		return true
	}
	if len(s.Nodes) > maxNodes || s.hasParallelEdges() {
		return false
	}
	g := s.Graph()
	l := &latticeSearch{
		textRenderer: s, distances: g.ComputeDistances(), maxCrossings: layout.CountCrossings(g, s.Positions()),
	}
	l.computeOrder(g)
	maxPitch, minPitch := min(6, (slices.Max(s.widths)+6)/2), 2
	for _, e := range s.Edges {
		if e.HeadTo || e.HeadFrom {
			minPitch = max(minPitch, 3)
		}
		if e.Label != "" || e.HeadTo && e.HeadFrom || e.hasCircle() {
			maxPitch, minPitch = 4, 4
		}
	}
	for l.pitch = maxPitch; l.pitch >= minPitch; l.pitch-- {
		s.positions = l.runBeamSearch()
		if s.positions != nil && (s.Arrangement != Fixed || s.preservesShape()) {
			left, _, top, bottom := l.computeBounds(s.positions, len(s.Nodes))
			for v, position := range s.positions {
				s.positions[v] = cellPosition{position.column - left + 1, position.row - top}
			}
			s.rowCount = bottom - top + 1
			return true
		}
	}
	return false
}

// preservesShape reports whether the cell positions equal the diagram's positions, up to scaling and
// maxDisplacement.
func (s *textRenderer) preservesShape() bool {
	const maxDisplacement = 0.15 // as a fraction of the drawing's extent
	centres := s.computeCentres()
	for v, p := range centres {
		centres[v].Y = -p.Y // rows count downwards
	}
	minCorner, maxCorner := layout.Point{}, layout.Point{X: 1, Y: 1}
	return slices.EqualFunc(scaleToRectangle(centres, minCorner, maxCorner),
		scaleToRectangle(s.Positions(), minCorner, maxCorner), func(p, q layout.Point) bool {
			return p.Sub(q).Norm() <= maxDisplacement
		})
}

func (s *textRenderer) hasParallelEdges() bool {
	for v, edges := range s.incidentEdges {
		for n, i := range edges {
			if slices.ContainsFunc(edges[:n], func(j int) bool {
				return s.Edges[j].otherEndpoint(v) == s.Edges[i].otherEndpoint(v)
			}) {
				return true
			}
		}
	}
	return false
}

// computeOrder orders the nodes greedily by their number of already ordered neighbours.
func (l *latticeSearch) computeOrder(g layout.Graph) {
	l.orderIndexes = slices.Repeat([]int{len(l.Nodes)}, len(l.Nodes))
	placedNeighbourCounts := make([]int, len(l.Nodes))
	for _, component := range g.Components() {
		for len(component) > 0 {
			v := slices.MaxFunc(component, func(a, b int) int {
				return cmp.Or(placedNeighbourCounts[a]-placedNeighbourCounts[b],
					len(l.incidentEdges[a])-len(l.incidentEdges[b]))
			})
			l.orderIndexes[v], l.order = len(l.order), append(l.order, v)
			component = slices.DeleteFunc(component, func(w int) bool { return w == v })
			for _, i := range l.incidentEdges[v] {
				placedNeighbourCounts[l.Edges[i].otherEndpoint(v)]++
			}
		}
	}
}

func (l *latticeSearch) runBeamSearch() []cellPosition {
	const beamWidth = 250
	beam := []partialPlacement{{positions: make([]cellPosition, len(l.Nodes))}}
	for _, v := range l.order[1:] {
		var successors []partialPlacement
		for _, d := range beam {
			for _, position := range l.listCandidates(d, v) {
				d.positions[v] = position
				if l.hasStraightEdges(d.positions, v) && l.hasNoOverlap(d.positions, v) {
					crossingCount := l.countCrossings(d.positions, v)
					cost := l.computeCost(d.positions, v) + float64(crossingCount)
					if d.crossingCount+crossingCount <= l.maxCrossings && !math.IsInf(cost, 1) {
						successors = append(successors, partialPlacement{
							slices.Clone(d.positions), d.cost + cost, d.crossingCount + crossingCount,
						})
					}
				}
			}
		}
		if len(successors) == 0 {
			return nil
		}
		slices.SortStableFunc(successors, func(a, b partialPlacement) int { return cmp.Compare(a.cost, b.cost) })
		beam = successors[:min(len(successors), beamWidth)]
	}
	return beam[0].positions
}

func (l *latticeSearch) isPlacedBefore(w, v int) bool { return l.orderIndexes[w] < l.orderIndexes[v] }

// listCandidates returns the positions for v on the rays from a placed neighbour or, if it has none, around the
// drawing.
func (l *latticeSearch) listCandidates(d partialPlacement, v int) (positions []cellPosition) {
	for _, i := range l.incidentEdges[v] {
		w := l.Edges[i].otherEndpoint(v)
		if l.isPlacedBefore(w, v) {
			for _, direction := range []cellPosition{
				{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}, {-1, -1},
			} {
				for k := l.pitch; k <= 4*l.pitch || direction.row == 0 && k <= 10*l.pitch; k += l.pitch {
					positions = append(positions, cellPosition{
						d.positions[w].column + k*direction.column, d.positions[w].row + k*direction.row,
					})
				}
			}
			return positions
		}
	}
	left, right, top, bottom := l.computeBounds(d.positions, l.orderIndexes[v])
	for row := top - l.pitch; row <= bottom+l.pitch; row += l.pitch {
		for column := (left/l.pitch - 3) * l.pitch; column <= right+6*l.pitch; column += l.pitch {
			positions = append(positions, cellPosition{column, row})
		}
	}
	return positions
}

func (l *latticeSearch) computeBounds(positions []cellPosition, placedCount int) (left, right, top, bottom int) {
	left, top, right, bottom = math.MaxInt, math.MaxInt, math.MinInt, math.MinInt
	for _, v := range l.order[:placedCount] {
		b := newLabelBox(positions[v], l.widths[v])
		left, right, top, bottom = min(left, b.left), max(right, b.right), min(top, b.row), max(bottom, b.row)
	}
	return left, right, top, bottom
}

func (l *latticeSearch) hasStraightEdges(positions []cellPosition, v int) bool {
	for _, i := range l.incidentEdges[v] {
		e := l.Edges[i]
		w := e.otherEndpoint(v)
		if !l.isPlacedBefore(w, v) {
			continue
		}
		columnOffset, rowOffset := positions[w].column-positions[v].column, positions[w].row-positions[v].row
		if columnOffset != 0 && rowOffset != 0 && columnOffset != rowOffset && columnOffset != -rowOffset {
			return false
		}
		minGap := 1
		if e.HeadTo || e.HeadFrom || e.hasCircle() || e.Label != "" {
			minGap = 3 + uniseg.StringWidth(e.Label) + min(len(e.Label), 1)
		}
		a, b := newLabelBox(positions[v], l.widths[v]), newLabelBox(positions[w], l.widths[w])
		if rowOffset == 0 && max(a.left-b.right, b.left-a.right) <= minGap {
			return false
		}
	}
	return true
}

func (l *latticeSearch) hasNoOverlap(positions []cellPosition, v int) bool {
	left, right, top, bottom := l.computeBounds(positions, l.orderIndexes[v]+1)
	if right-left+2 > l.columnCount || bottom-top >= l.rowCount {
		return false
	}
	nodeBox := newLabelBox(positions[v], l.widths[v])
	for _, w := range l.order[:l.orderIndexes[v]] {
		if nodeBox.touches(newLabelBox(positions[w], l.widths[w])) {
			return false
		}
	}
	for _, i := range l.nonLoopEdges {
		e := l.Edges[i]
		if l.isPlacedBefore(v, e.From) || l.isPlacedBefore(v, e.To) {
			continue
		}
		obstacles := l.order[l.orderIndexes[v] : l.orderIndexes[v]+1]
		if e.From == v || e.To == v {
			obstacles = l.order[:l.orderIndexes[v]]
		}
		for _, w := range obstacles {
			if w != e.From && w != e.To &&
				newLabelBox(positions[w], l.widths[w]).intersectsSegment(positions[e.From].centre(),
					positions[e.To].centre(), 0.01) {
				return false
			}
		}
	}
	return true
}

func (l *latticeSearch) countCrossings(positions []cellPosition, v int) (count int) {
	for _, i := range l.incidentEdges[v] {
		w := l.Edges[i].otherEndpoint(v)
		for _, j := range l.nonLoopEdges {
			f := l.Edges[j]
			if l.isPlacedBefore(w, v) && l.isPlacedBefore(f.From, v) && l.isPlacedBefore(f.To, v) &&
				layout.SegmentsCross(positions[v].centre(), positions[w].centre(), positions[f.From].centre(),
					positions[f.To].centre()) {
				count++
			}
		}
	}
	return count
}

// computeCost returns the stress between v and the nodes placed before it, plus a penalty for each axis on which
// their relative position differs from the diagram's.
func (l *latticeSearch) computeCost(positions []cellPosition, v int) (cost float64) {
	for _, w := range l.order[:l.orderIndexes[v]] {
		actualOffset := layout.Point{
			X: float64(positions[v].column-positions[w].column) / 2, Y: float64(positions[w].row - positions[v].row),
		}.Scale(1 / float64(l.pitch))
		d := l.distances[v][w]
		if math.IsInf(d, 1) {
			cost += 0.1*max(0, 1.5-actualOffset.Norm()) + 0.005*actualOffset.Norm() + 0.01*math.Abs(actualOffset.Y)
		} else {
			cost += (actualOffset.Norm() - d) * (actualOffset.Norm() - d) / (d * d) / 2
		}
		targetOffset := l.Nodes[v].Position.Sub(l.Nodes[w].Position)
		horizontalMismatch := measureSignMismatch(actualOffset.X, targetOffset.X, targetOffset.Norm())
		verticalMismatch := measureSignMismatch(actualOffset.Y, targetOffset.Y, targetOffset.Norm())
		switch {
		case l.Arrangement == Fixed && max(horizontalMismatch, verticalMismatch) > 1:
			return math.Inf(1)
		case l.Arrangement == Fixed && verticalMismatch > 0 && math.Abs(targetOffset.Y)+math.Abs(actualOffset.Y) > 0 &&
			(actualOffset.Y == 0 || targetOffset.Y == 0):
			return math.Inf(1)
		case l.Arrangement == Layered && verticalMismatch > 1 && l.distances[v][w] == 1:
			return math.Inf(1)
		case l.Arrangement == Layered && l.distances[v][w] == 1:
			cost += 1.5*verticalMismatch + 0.02*horizontalMismatch
		case l.Arrangement == Fixed:
			cost += horizontalMismatch + verticalMismatch
		default:
			cost += 0.02 * (horizontalMismatch + verticalMismatch)
		}
	}
	return cost
}

// measureSignMismatch returns 0 if actualOffset and targetOffset have the same sign, 2 if they have opposite signs,
// and 1 if only one is zero. A targetOffset below a tenth of scale counts as zero.
func measureSignMismatch(actualOffset, targetOffset, scale float64) float64 {
	if math.Abs(targetOffset) < 0.1*scale {
		targetOffset = 0
	}
	return math.Abs(float64(cmp.Compare(actualOffset, 0) - cmp.Compare(targetOffset, 0)))
}

// drawLatticeEdge draws e as a straight line on the lattice, and returns its cells.
func (s *textRenderer) drawLatticeEdge(e Edge) (path []cellPosition) {
	from, to := s.positions[e.From], s.positions[e.To]
	step := cellPosition{cmp.Compare(to.column, from.column), cmp.Compare(to.row, from.row)}
	glyph := e.selectLineGlyphs()[slices.Index([]bool{
		step.row == 0, step.column == 0, step.row == step.column, true,
	}, true)]
	for position := from; position != to; position = (cellPosition{
		position.column + step.column, position.row + step.row,
	}) {
		if s.nodeBounds(e.From).contains(position) || s.nodeBounds(e.To).contains(position) {
			continue
		}
		text := string(glyph)
		switch s.grid.cellAt(position.column, position.row).text + text {
		case "─│", "│─":
			text = "┼"
		case "╲╱", "╱╲":
			text = "╳"
		}
		s.grid.Write(position.column, position.row, text, Style{Foreground: e.Color})
		path = append(path, position)
	}
	return path
}
