package layout

import (
	"context"
	"math"
)

// The penalties, in units of stress, and the clearances below which crowding is penalized.
const (
	crossingCost  = 2.5
	crowdingCost  = 10.0 // for a node that coincides with an edge or another node
	edgeClearance = 0.33 // between a node and an edge
	nodeClearance = 0.8
)

// maxRefinedEdges is the maximum number of edges for which penalties are computed.
const maxRefinedEdges = 250

// reduceCrossings reduces crossings and crowding at the expense of stress, by moving one node at a time. While
// crossings remain it restarts from random positions, with fewer restarts for a larger graph.
func (m *stressModel) reduceCrossings(ctx context.Context, positions []Point) []Point {
	const maxRestarts, restartIterations = 12, 40
	n := len(positions)
	if len(m.edges) > maxRefinedEdges {
		return positions
	}
	// Local search runs after every restart for a small graph, and only on the best result for a larger one.
	isSmall := n*len(m.edges) <= 400
	bestPositions, bestCost := positions, math.Inf(1)
	for range max(1, min(maxRestarts, 40_000/(n*n))) {
		if isSmall {
			m.runLocalSearch(positions)
		}
		m.crowdingWeight = 1
		penalty, stress := 0.0, 0.0
		for v := range positions {
			penalty, stress = penalty+m.computePenalty(positions, v, math.Inf(1)), stress+m.computeStress(positions, v)
		}
		// A crossing is counted at four nodes, and a spring at two.
		cost := penalty/4 + stress/2
		if cost < bestCost {
			bestPositions, bestCost = positions, cost
		}
		if penalty < crossingCost || ctx.Err() != nil || len(m.edges) > 3*n-6 {
			break
		}
		positions = m.samplePositions(n, math.Sqrt(float64(n)))
		m.majorize(ctx, positions, restartIterations)
	}
	if !isSmall {
		m.runLocalSearch(bestPositions)
	}
	m.reflectComponents(ctx, bestPositions)
	return bestPositions
}

func (m *stressModel) runLocalSearch(positions []Point) {
	const iterationCount, trialCount = 16, 12
	hasMovedNeighbour := make([]bool, len(positions))
	for iteration := range iterationCount {
		// The crowding weight starts low, so that a node can enter a small face and then enlarge it.
		m.crowdingWeight = min(1, 0.1*math.Pow(1.5, float64(iteration)))
		radius, gain := 1.5*math.Pow(0.78, float64(iteration)), 0.0
		for v := range positions {
			penalty := m.computePenalty(positions, v, math.Inf(1))
			if penalty < 0.01*m.crowdingWeight && !hasMovedNeighbour[v] {
				continue
			}
			gain += penalty
			bestPosition := positions[v]
			bestCost := penalty + m.computeStress(positions, v)
			stressMinimizer := m.minimizeMajorant(positions, v)
			for trial := range trialCount {
				switch {
				case trial < 2:
					positions[v] = bestPosition.Interpolate(stressMinimizer, 1/float64(1+2*trial))
				case trial < 5 && penalty >= crossingCost:
					positions[v] = m.computeNeighbourCentroid(positions, v).Add(
						m.sampleOffset(radius / 2 * float64(trial-2)))
				default:
					positions[v] = bestPosition.Add(m.sampleOffset(radius))
				}
				stress := m.computeStress(positions, v)
				cost := stress + m.computePenalty(positions, v, bestCost-stress)
				if cost < bestCost {
					bestPosition, bestCost, gain = positions[v], cost, gain+bestCost-cost
					for _, neighbour := range m.neighbours[v] {
						hasMovedNeighbour[neighbour.node] = true
					}
				}
			}
			positions[v] = bestPosition
		}
		if gain == 0 {
			return
		}
	}
}

func (m *stressModel) computeNeighbourCentroid(positions []Point, v int) (centroid Point) {
	for _, neighbour := range m.neighbours[v] {
		centroid = centroid.Add(positions[neighbour.node])
	}
	return centroid.Scale(1 / float64(len(m.neighbours[v])))
}

func (m *stressModel) computeStress(positions []Point, v int) (sum float64) {
	for _, s := range m.springs[v] {
		residual := positions[v].Sub(positions[s.node]).Norm() - s.length
		sum += s.weight * residual * residual
	}
	return sum
}

// computePenalty returns the cost of the crossings and crowding that involve v. It returns early once the cost
// exceeds maxCost.
func (m *stressModel) computePenalty(positions []Point, v int, maxCost float64) (cost float64) {
	computeCrowdingCost := func(displacement Point, clearance float64) float64 {
		if displacement.Dot(displacement) >= clearance*clearance {
			return 0
		}
		deficit := 1 - displacement.Norm()/clearance
		return m.crowdingWeight * crowdingCost * deficit * deficit
	}
	p := positions[v]
	for w, q := range positions {
		if w != v {
			cost += computeCrowdingCost(p.Sub(q), nodeClearance)
		}
	}
	// Only an edge that intersects the bounding box of the edges at v can contribute.
	minCorner, maxCorner := p, p
	for _, neighbour := range m.neighbours[v] {
		q := positions[neighbour.node]
		minCorner = Point{min(minCorner.X, q.X), min(minCorner.Y, q.Y)}
		maxCorner = Point{max(maxCorner.X, q.X), max(maxCorner.Y, q.Y)}
	}
	minCorner = minCorner.Sub(Point{edgeClearance, edgeClearance})
	maxCorner = maxCorner.Add(Point{edgeClearance, edgeClearance})
	isOutsideBox := func(a, b Point) bool {
		return a.X < minCorner.X && b.X < minCorner.X || a.X > maxCorner.X && b.X > maxCorner.X ||
			a.Y < minCorner.Y && b.Y < minCorner.Y || a.Y > maxCorner.Y && b.Y > maxCorner.Y
	}
	for _, e := range m.edges {
		a, b := positions[e[0]], positions[e[1]]
		if isOutsideBox(a, b) || e[0] == v || e[1] == v {
			continue
		}
		cost += computeCrowdingCost(p.Sub(p.ProjectOntoSegment(a, b)), edgeClearance)
		if cost > maxCost {
			return cost
		}
		for _, neighbour := range m.neighbours[v] {
			if SegmentsCross(p, positions[neighbour.node], a, b) {
				cost += crossingCost
			}
		}
	}
	for w, r := range positions {
		if w == v || isOutsideBox(r, r) {
			continue
		}
		for _, neighbour := range m.neighbours[v] {
			if w != neighbour.node {
				cost += computeCrowdingCost(r.Sub(r.ProjectOntoSegment(p, positions[neighbour.node])), edgeClearance)
			}
		}
	}
	return cost
}
