package layout

import (
	"context"
	"math"
	"slices"
)

// A planarEmbedding is a planar embedding with a choice of outer face.
type planarEmbedding struct {
	faces                   []face
	outerFace, nestingDepth int
}

// planarize returns a drawing without crossings, if it finds one with enough clearance for labels, and
// otherwise positions.
func (m *stressModel) planarize(ctx context.Context, positions []Point) []Point {
	const minClearance, sufficientClearance = 0.12, 0.33
	n := len(positions)
	if n > nodeSetCapacity || len(m.edges) > 3*n-6 || len(m.findCrossingEdges(positions)) == 0 {
		return positions
	}
	bestPositions, bestClearance := positions, minClearance
	for _, p := range m.findShallowEmbeddings() {
		trialPositions := p.computeBarycentricLayout(n)
		// a very narrow face may still be degenerate
		if ctx.Err() != nil || len(m.findCrossingEdges(trialPositions)) > 0 {
			continue
		}
		m.applyForces(trialPositions)
		clearance := m.measureClearance(trialPositions)
		if clearance > bestClearance {
			bestPositions, bestClearance = trialPositions, clearance
		}
		if bestClearance > sufficientClearance {
			break
		}
	}
	return bestPositions
}

// findShallowEmbeddings samples random embeddings and returns those with the smallest nesting depths. It returns nil
// if the graph is not planar.
func (m *stressModel) findShallowEmbeddings() (embeddings []planarEmbedding) {
	const sampleCount, resultCount = 24, 10
	for range sampleCount {
		faces := findPlanarFaces(len(m.neighbours), m.edges, m.random)
		if faces == nil {
			return nil
		}
		for outerFace, f := range faces {
			embeddings = append(embeddings, planarEmbedding{
				faces, outerFace, computeNestingDepth(faces, f, len(m.neighbours)),
			})
		}
	}
	slices.SortStableFunc(embeddings, func(a, b planarEmbedding) int { return a.nestingDepth - b.nestingDepth })
	return embeddings[:resultCount]
}

// triangulateFaces triangulates the faces, with an auxiliary node beside each edge of a face's walk and one at its
// centre. It returns each node's neighbours, and the auxiliary nodes of the outer face.
func (p planarEmbedding) triangulateFaces(nodeCount int) (neighbours [][]int, boundary []int) {
	neighbours = make([][]int, nodeCount)
	addEdge := func(v, w int) { neighbours[v], neighbours[w] = append(neighbours[v], w), append(neighbours[w], v) }
	for i, f := range p.faces {
		ringStart, walkLength := len(neighbours), len(f.walk)
		neighbours = append(neighbours, make([][]int, walkLength+1)...)
		for j, v := range f.walk {
			nextIndex := (j + 1) % walkLength
			neighbours[v] = append(neighbours[v], f.walk[nextIndex]) // the adjacent face adds the reverse edge
			addEdge(ringStart+j, v)
			addEdge(ringStart+j, f.walk[nextIndex])
			addEdge(ringStart+j, ringStart+nextIndex)
			addEdge(ringStart+j, ringStart+walkLength)
			if i == p.outerFace {
				boundary = append(boundary, ringStart+j)
			}
		}
	}
	return neighbours, boundary
}

// computeBarycentricLayout fixes the boundary of the triangulation on a circle, and puts every other node at a weighted
// mean of its neighbours. No edges then cross (Tutte 1963). Longer edges have larger weights, which prevents
// the inner nodes from collapsing to a point.
func (p planarEmbedding) computeBarycentricLayout(nodeCount int) []Point {
	const iterationCount, minWeight = 150, 1e-3
	neighbours, boundary := p.triangulateFaces(nodeCount)
	positions := make([]Point, len(neighbours))
	for i, v := range boundary {
		positions[v] = FromPolar(1.5*math.Sqrt(float64(nodeCount)), 2*math.Pi*float64(i)/float64(len(boundary)))
		neighbours[v] = nil
	}
	for range iterationCount {
		for v, adjacency := range neighbours {
			sum, totalWeight := Point{}, 0.0
			for _, w := range adjacency {
				weight := positions[w].Sub(positions[v]).Norm() + minWeight
				sum, totalWeight = sum.Add(positions[w].Scale(weight)), totalWeight+weight
			}
			if len(adjacency) > 0 {
				positions[v] = sum.Scale(1 / totalWeight)
			}
		}
	}
	return positions[:nodeCount]
}

// applyForces simulates the spring forces and the repulsion between nodes and edges. Each step is less than half
// the distance between a node and an edge, so no crossing is introduced (Bertault 2000).
func (m *stressModel) applyForces(positions []Point) {
	const iterationCount, maxStepFraction, momentum = 250, 0.45, 0.8
	const edgeRange, nodeRange, repulsionStrength = 0.75, 1.0, 50
	type nodeForce struct {
		force                Point
		stiffness, clearance float64
	}
	forces, velocity := make([]nodeForce, len(positions)), make([]Point, len(positions))
	// addRepulsion adds a force on v along displacement, which increases as distance decreases.
	addRepulsion := func(v int, displacement Point, distance, interactionRange, weight float64) {
		l, stiffness := &forces[v], weight*repulsionStrength*interactionRange*interactionRange/(distance*distance)
		l.force = l.force.Add(displacement.Scale(stiffness * (interactionRange - distance) / distance))
		l.stiffness = l.stiffness + stiffness*interactionRange/distance
	}
	for range iterationCount {
		for v, p := range positions {
			forces[v] = nodeForce{clearance: edgeRange}
			for _, s := range m.springs[v] {
				displacement := p.Sub(positions[s.node])
				distance := displacement.Norm()
				forces[v].force = forces[v].force.Add(displacement.Scale(s.weight * (s.length - distance) / distance))
				forces[v].stiffness += s.weight
				if distance < nodeRange {
					addRepulsion(v, displacement, distance, nodeRange, 1)
				}
			}
		}
		for _, e := range m.edges {
			for v, p := range positions {
				displacement := p.Sub(p.ProjectOntoSegment(positions[e[0]], positions[e[1]]))
				if v == e[0] || v == e[1] || displacement.Dot(displacement) >= edgeRange*edgeRange {
					continue
				}
				distance := displacement.Norm()
				firstDistance := p.Sub(positions[e[0]]).Norm()
				secondDistance := p.Sub(positions[e[1]]).Norm()
				addRepulsion(v, displacement, distance, edgeRange, 1)
				addRepulsion(e[0], displacement.Scale(-1), distance, edgeRange,
					secondDistance/(firstDistance+secondDistance))
				addRepulsion(e[1], displacement.Scale(-1), distance, edgeRange,
					firstDistance/(firstDistance+secondDistance))
				for _, w := range [...]int{v, e[0], e[1]} {
					forces[w].clearance = min(forces[w].clearance, distance)
				}
			}
		}
		for v, l := range forces {
			step := velocity[v].Scale(momentum).Add(l.force.Scale(1 / l.stiffness))
			velocity[v] = step.Scale(min(1, maxStepFraction*l.clearance/step.Norm()))
			positions[v] = positions[v].Add(velocity[v])
		}
	}
}

// measureClearance returns the minimum distance between a node and a non-incident edge, as a fraction of the
// spacing that the nodes would have if they filled a square as wide as the drawing.
func (m *stressModel) measureClearance(positions []Point) float64 {
	minDistance, width := math.Inf(1), 0.0
	for v, p := range positions {
		for _, e := range m.edges {
			if v != e[0] && v != e[1] {
				minDistance = min(minDistance, p.Sub(p.ProjectOntoSegment(positions[e[0]], positions[e[1]])).Norm())
			}
		}
		for _, q := range positions[:v] {
			width = max(width, p.Sub(q).Norm())
		}
	}
	return minDistance / width * math.Sqrt(float64(len(positions)))
}
