package draw

import (
	"math"
	"math/rand/v2"
	"slices"

	"chordal/graphs/layout"
)

// A placementAnnealer searches by simulated annealing for positions at which orthogonal routes are short and straight
// and have few crossings. During the search, the row of a position counts rows of labels, not rows of cells.
type placementAnnealer struct {
	*textRenderer
	labelRowCount int
	gaps          []int // the columns reserved for routes on each side of each node
	targets       []layout.Point
}

// Labels are centred on multiples of columnStep, so that they are often aligned.
const columnStep = 2

// The placement costs, in columns of route length.
const (
	rowSpanCost        = 9  // for each label row that an edge spans
	cornerCost         = 5  // for an edge that cannot be straight
	crossingCost       = 16 // for a crossing, or a label that obstructs a straight edge
	horizontalEdgeCost = 12 // for a horizontal directed edge of a layered graph
	upwardEdgeCost     = 60 // for a directed edge of a layered graph that points up
	displacementCost   = 0.05
)

// placeByAnnealing places the labels on rows that are pitch apart. It anneals from lowTemperature, which preserves
// the layout's shape, and then from highTemperature with more rows, which finds other shapes. The result with
// the lower cost is used.
func (s *textRenderer) placeByAnnealing(pitch int) {
	const lowTemperature, highTemperature = 2, 14
	const areaFactor = 1.7 // the area for the second search, as a multiple of the area of the labels
	t, n := &placementAnnealer{textRenderer: s}, len(s.Nodes)
	totalWidth := 0
	for v, width := range s.widths {
		t.gaps = append(t.gaps, min(1+len(s.incidentEdges[v])/3, s.columnCount/16))
		totalWidth += width + 2*t.gaps[v] + 3
	}
	edgeWidth := (totalWidth/n + columnStep - 1) / columnStep * columnStep
	points, size := s.measureLayout()
	if s.Arrangement != Layered && size.X > size.Y && size.X*float64(edgeWidth) > float64(s.columnCount) {
		for v, p := range points { // rotate a wide layout, since rows can be added but columns cannot
			points[v] = p.RotateLeft().Scale(-1)
		}
		size.X, size.Y = size.Y, size.X
	}
	t.labelRowCount = int(size.Y) + 1
	for !t.assignNearestPositions(points, min(int(size.X)*edgeWidth, s.columnCount-edgeWidth)) {
		t.labelRowCount++
	}
	t.anneal(lowTemperature, 400)
	firstPositions, firstCost := slices.Clone(s.positions), t.computeTotalCost()
	t.labelRowCount = max(t.labelRowCount, int(areaFactor*float64(totalWidth)/float64(s.columnCount))+1,
		int(math.Sqrt(float64(n))))
	t.anneal(highTemperature, 2000)
	if t.computeTotalCost() >= firstCost {
		s.positions = firstPositions
	}
	for v := range s.positions {
		s.positions[v].row = s.positions[v].row*pitch + pitch/2
	}
	s.rowCount = t.labelRowCount * pitch
}

// measureLayout returns the node positions, and their extent as an integer number of layers or of mean edge
// lengths.
func (s *textRenderer) measureLayout() (points []layout.Point, size layout.Point) {
	points = s.Positions()
	length := 1.0
	if s.Arrangement != Layered && len(s.nonLoopEdges) > 0 {
		length = 0
		for _, i := range s.nonLoopEdges {
			length += points[s.Edges[i].From].Sub(points[s.Edges[i].To]).Norm() / float64(len(s.nonLoopEdges))
		}
	}
	minCorner, maxCorner := layout.BoundingBox(points)
	roundToEdgeLengths := func(extent float64) float64 {
		return min(math.Round(extent/max(length, 0.5)), float64(len(points)))
	}
	return points, layout.Point{
		X: roundToEdgeLengths(maxCorner.X - minCorner.X), Y: roundToEdgeLengths(maxCorner.Y - minCorner.Y),
	}
}

// assignNearestPositions scales points to width columns, and assigns each node in turn the nearest free position. It
// reports whether every node has one.
func (t *placementAnnealer) assignNearestPositions(points []layout.Point, width int) bool {
	left := (t.columnCount - width) / 2 / columnStep * columnStep
	t.targets = scaleToRectangle(points, layout.Point{X: float64(left)}, layout.Point{
		X: float64(left + width), Y: float64(t.labelRowCount - 1),
	})
	t.positions = slices.Repeat([]cellPosition{{row: -1}}, len(points))
	for v := range points {
		bestPosition, minDistance := cellPosition{}, math.Inf(1)
		for row := range t.labelRowCount {
			for column := 0; column < t.columnCount; column += columnStep {
				t.positions[v] = (cellPosition{column, row})
				if t.measureDisplacement(v) < minDistance && t.isValidPosition(v) {
					bestPosition, minDistance = t.positions[v], t.measureDisplacement(v)
				}
			}
		}
		t.positions[v] = bestPosition
		if math.IsInf(minDistance, 1) {
			return false
		}
	}
	return true
}

func (t *placementAnnealer) measureDisplacement(v int) float64 {
	return math.Abs(float64(t.positions[v].column)-t.targets[v].X) +
		rowSpanCost*math.Abs(float64(t.positions[v].row)-t.targets[v].Y)
}

// findOverlap returns a node whose label and gap overlap those of v, or -1.
func (t *placementAnnealer) findOverlap(v int) int {
	nodeBox := t.nodeBounds(v)
	for w, position := range t.positions {
		if w != v && position.row == nodeBox.row {
			otherBox := t.nodeBounds(w)
			if max(nodeBox.left-otherBox.right, otherBox.left-nodeBox.right) < 2+t.gaps[v]+t.gaps[w] {
				return w
			}
		}
	}
	return -1
}

func (t *placementAnnealer) isValidPosition(v int) bool {
	nodeBox := t.nodeBounds(v)
	return nodeBox.left >= 1 && nodeBox.right < t.columnCount-1 && nodeBox.row >= 0 && nodeBox.row < t.labelRowCount &&
		t.findOverlap(v) < 0
}

func (t *placementAnnealer) computeTotalCost() (sum float64) {
	for v := range t.Nodes {
		sum += t.computeCost([]int{v}, math.Inf(1))
	}
	return sum
}

// anneal repeatedly moves a node, or swaps it with the node that it would overlap, while cooling from
// temperature to finalTemperature. A large graph gets fewer than movesPerNode moves per node.
func (t *placementAnnealer) anneal(temperature float64, movesPerNode int) {
	const finalTemperature, maxSizeForAllMoves = 0.7, 100
	moveCount := movesPerNode * len(t.Nodes)
	size := max(len(t.nonLoopEdges), 2*len(t.Nodes))
	if size > maxSizeForAllMoves {
		moveCount = moveCount * maxSizeForAllMoves / size * maxSizeForAllMoves / size
	}
	random, coolingFactor := rand.New(rand.NewPCG(1, 2)), math.Pow(finalTemperature/temperature, 1/float64(moveCount))
	for range moveCount {
		temperature *= coolingFactor
		v := random.IntN(len(t.Nodes))
		if len(t.incidentEdges[v]) == 0 {
			continue // an isolated node would perform a random walk
		}
		from, to := t.positions[v], t.proposePosition(v, random)
		t.positions[v] = to
		movedNodes := []int{v, t.findOverlap(v)}
		oldPositions := [2]cellPosition{from}
		newPositions := [2]cellPosition{to, from}
		w := movedNodes[1]
		if w >= 0 {
			oldPositions[1] = t.positions[w]
		} else {
			movedNodes = movedNodes[:1]
		}
		setPositions := func(positions [2]cellPosition) {
			for i, w := range movedNodes {
				t.positions[w] = positions[i]
			}
		}
		setPositions(newPositions)
		isValid := to != from && t.isValidPosition(v) && t.isValidPosition(movedNodes[len(movedNodes)-1])
		setPositions(oldPositions)
		if isValid {
			maxCost := t.computeCost(movedNodes, math.Inf(1)) + temperature*random.ExpFloat64()
			setPositions(newPositions)
			if t.computeCost(movedNodes, maxCost) > maxCost {
				setPositions(oldPositions)
			}
		}
	}
}

// proposePosition returns a random position near v or near one of its neighbours.
func (t *placementAnnealer) proposePosition(v int, random *rand.Rand) cellPosition {
	const maxSteps = 10 // in units of columnStep
	position := t.positions[v]
	if random.IntN(2) == 0 {
		position = t.positions[t.Edges[t.incidentEdges[v][random.IntN(len(t.incidentEdges[v]))]].otherEndpoint(v)]
	}
	if random.IntN(2) == 0 {
		position.column += columnStep * (random.IntN(2*maxSteps+1) - maxSteps)
	}
	position.row += random.IntN(3) - 1
	return position
}

// computeCost returns the cost terms that depend on the positions of nodes. It skips the remaining crossings once
// the cost exceeds maxCost.
func (t *placementAnnealer) computeCost(nodes []int, maxCost float64) (cost float64) {
	for _, v := range nodes {
		cost += displacementCost * t.measureDisplacement(v)
		for _, i := range t.incidentEdges[v] {
			cost += t.computeEdgeCost(&t.Edges[i])
		}
	}
	for _, v := range nodes {
		if cost <= maxCost {
			cost += crossingCost * float64(t.countCrossings(v))
		}
	}
	return cost
}

func (t *placementAnnealer) computeEdgeCost(e *Edge) float64 {
	v, w, isDirected := e.From, e.To, e.HeadFrom != e.HeadTo
	columnOffset, rowOffset := t.positions[w].column-t.positions[v].column, t.positions[w].row-t.positions[v].row
	cost := max(columnOffset, -columnOffset) + rowSpanCost*max(rowOffset, -rowOffset)
	if columnOffset != 0 && rowOffset != 0 {
		cost += cornerCost
	}
	descent := t.Nodes[v].Position.Y - t.Nodes[w].Position.Y
	if t.Arrangement == Layered && isDirected && descent != 0 {
		if rowOffset == 0 {
			cost += horizontalEdgeCost
		} else if (rowOffset > 0) != (descent > 0) {
			cost += upwardEdgeCost
		}
	}
	return float64(cost)
}

// countCrossings counts the crossings of the edges at v, the labels that obstruct them, and the edges that v
// obstructs.
func (t *placementAnnealer) countCrossings(v int) (count int) {
	p, endpoints := t.positions[v], make([]cellPosition, 0, 16)
	for _, i := range t.incidentEdges[v] {
		endpoints = append(endpoints, t.positions[t.Edges[i].otherEndpoint(v)])
	}
	for _, i := range t.nonLoopEdges {
		a, b := t.positions[t.Edges[i].From], t.positions[t.Edges[i].To]
		if p.isBetween(a, b) {
			count++
		}
		if a == p || b == p {
			for _, position := range t.positions {
				if position.isBetween(a, b) {
					count++
				}
			}
			continue
		}
		orientation := p.computeOrientation(a, b)
		for _, q := range endpoints {
			if orientation*q.computeOrientation(a, b) < 0 && a.computeOrientation(p, q)*b.computeOrientation(p, q) < 0 {
				count++
			}
		}
	}
	return count
}

// computeOrientation returns a positive value if s is on one side of the line through a and b, and a negative
// value on the other.
func (s cellPosition) computeOrientation(a, b cellPosition) int {
	return (b.column-a.column)*(s.row-a.row) - (b.row-a.row)*(s.column-a.column)
}

// isBetween reports whether s is inside the segment from a to b.
func (s cellPosition) isBetween(a, b cellPosition) bool {
	return s.computeOrientation(a, b) == 0 && (a.column-s.column)*(b.column-s.column)+(a.row-s.row)*(b.row-s.row) < 0
}
