package layout

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// ComputeStress places nodes so that their Euclidean distances approximate their graph distances, by stress
// majorization (Gansner, Koren and North 2004), and then moves nodes and reflects components to remove
// crossings. If crossings remain in a small planar graph, it restarts from a planar drawing. Connected
// components are laid out separately and packed in rows.
func ComputeStress(ctx context.Context, g Graph) ([]Point, error) {
	neighbours := g.buildAdjacency()
	components, positions, localIndexes := g.Components(), make([]Point, g.NodeCount), make([]int, g.NodeCount)
	for _, component := range components {
		for i, v := range component {
			localIndexes[v] = i
		}
		componentAdjacency := make([][]weightedNeighbour, len(component))
		for i, v := range component {
			for _, neighbour := range neighbours[v] {
				componentAdjacency[i] = append(componentAdjacency[i], weightedNeighbour{
					localIndexes[neighbour.node], neighbour.length,
				})
			}
		}
		for i, p := range placeComponent(ctx, componentAdjacency) {
			positions[component[i]] = p
		}
	}
	packComponents(positions, components)
	return positions, ctx.Err()
}

// A spring is one term of the stress: the target distance to another node, and its weight.
type spring struct {
	node           int
	length, weight float64
}

// A stressModel is one connected graph with the springs that act on each node.
type stressModel struct {
	neighbours     [][]weightedNeighbour
	edges          [][2]int
	springs        [][]spring
	pivotDistances [][]float64 // the graph distances from each pivot node
	random         *rand.Rand
	crowdingWeight float64 // the multiplier of crowdingCost, from 0 to 1
}

func placeComponent(ctx context.Context, neighbours [][]weightedNeighbour) []Point {
	if len(neighbours) == 1 {
		return []Point{{}}
	}
	m := newStressModel(neighbours)
	positions := m.computePivotMDS()
	m.majorize(ctx, positions, max(30, min(400, 5000/len(positions))))
	// Crossings are unavoidable above 3n - 6 edges, and moving nodes to remove some would distort the target lengths.
	if len(m.edges) <= 3*len(positions)-6 || !m.hasUnequalLengths() {
		positions = m.planarize(ctx, m.reduceCrossings(ctx, positions))
	}
	m.straightenPendantPaths(positions)
	m.alignWithAxes(positions)
	return positions
}

// hasUnequalLengths reports whether the target lengths of the edges differ.
func (m *stressModel) hasUnequalLengths() bool {
	return slices.ContainsFunc(m.neighbours, func(adjacency []weightedNeighbour) bool {
		return slices.ContainsFunc(adjacency, func(n weightedNeighbour) bool { return n.length != adjacency[0].length })
	})
}

// newStressModel creates a spring for every pair of nodes in a small graph. In a large graph, a node has springs
// only to nearby nodes and to the pivots (Ortmann, Klimenta and Brandes 2016).
func newStressModel(neighbours [][]weightedNeighbour) *stressModel {
	const maxDenseNodes, sparsePivotCount = 200, 50
	n := len(neighbours)
	m := &stressModel{neighbours: neighbours, springs: make([][]spring, n), random: rand.New(rand.NewPCG(1, 2))}
	for v, adjacency := range neighbours {
		for _, neighbour := range adjacency {
			if v < neighbour.node {
				m.edges = append(m.edges, [2]int{v, neighbour.node})
			}
		}
	}
	pivotCount, pivotWeight := n, 1.0
	if n > maxDenseNodes {
		pivotCount, pivotWeight = sparsePivotCount, float64(n)/sparsePivotCount/2
		for v := range n {
			m.springs[v] = m.buildLocalSprings(v)
		}
	}
	nearestPivotDistances := slices.Repeat([]float64{math.Inf(1)}, n)
	for range pivotCount {
		pivot := slices.Index(nearestPivotDistances, slices.Max(nearestPivotDistances))
		distance := computeDistances(neighbours, pivot)
		m.pivotDistances = append(m.pivotDistances, distance)
		for v, d := range distance {
			nearestPivotDistances[v] = min(nearestPivotDistances[v], d)
			if v != pivot {
				m.springs[v] = append(m.springs[v], spring{pivot, d, min(pivotWeight, max(d, 1)) / (d * d)})
			}
		}
	}
	return m
}

func (m *stressModel) buildLocalSprings(v int) (springs []spring) {
	const maxSprings = 40
	for _, directNeighbour := range m.neighbours[v] {
		springs = append(springs, spring{
			directNeighbour.node, directNeighbour.length, 1 / (directNeighbour.length * directNeighbour.length),
		})
	}
	for i := 0; i < len(springs) && len(springs) < maxSprings; i++ {
		secondNeighbours := m.neighbours[springs[i].node]
		for j := range min(len(secondNeighbours), maxSprings) {
			// the offset v gives each leaf of a high-degree node a different sample
			neighbour := secondNeighbours[(j+v)%len(secondNeighbours)]
			if neighbour.node != v && !slices.ContainsFunc(springs, func(s spring) bool {
				return s.node == neighbour.node
			}) {
				d := springs[i].length + neighbour.length
				springs = append(springs, spring{neighbour.node, d, 1 / (d * d)})
			}
		}
	}
	return springs
}

// computePivotMDS returns initial positions from the two leading singular vectors of the centred squared
// distances to the pivots. This is Pivot MDS ("Eigensolver methods for progressive multidimensional scaling
// of large data", Graph Drawing 2006).
func (m *stressModel) computePivotMDS() []Point {
	const iterationCount, maxPivots = 20, 30
	n, pivots := len(m.neighbours), m.pivotDistances[:min(len(m.pivotDistances), maxPivots)]
	centredColumns, means := make([][]float64, len(pivots)), make([]float64, n)
	for p, distance := range pivots {
		mean := 0.0
		for _, d := range distance {
			mean += d * d / float64(n)
		}
		centredColumns[p] = make([]float64, n)
		for v, d := range distance {
			centredColumns[p][v] = d*d - mean
			means[v] += centredColumns[p][v] / float64(len(pivots))
		}
	}
	positions, nextPositions := m.samplePositions(n, 1), make([]Point, n)
	for range iterationCount {
		clear(nextPositions)
		for _, column := range centredColumns {
			var loading Point
			for v, x := range column {
				loading = loading.Add(positions[v].Scale(x - means[v]))
			}
			for v, x := range column {
				nextPositions[v] = nextPositions[v].Add(loading.Scale(x - means[v]))
			}
		}
		positions, nextPositions = nextPositions, positions
		orthonormalize(positions)
	}
	// The noise separates nodes that have the same distances to all the others.
	scale := slices.Max(pivots[0]) * math.Sqrt(float64(n)) / 3
	for v, noise := range m.samplePositions(n, 0.05) {
		positions[v] = positions[v].Scale(scale).Add(noise)
	}
	return positions
}

// orthonormalize applies Gram-Schmidt to the X coordinates and the Y coordinates of positions, as two
// vectors.
func orthonormalize(positions []Point) {
	const epsilon = 1e-300
	xx, xy, yy := epsilon, 0.0, epsilon
	for _, p := range positions {
		xx, xy = xx+p.X*p.X, xy+p.X*p.Y
	}
	for v := range positions {
		positions[v].Y -= positions[v].X * xy / xx
		yy += positions[v].Y * positions[v].Y
	}
	for v, p := range positions {
		positions[v] = Point{p.X / math.Sqrt(xx), p.Y / math.Sqrt(yy)}
	}
}

func (m *stressModel) samplePositions(n int, radius float64) []Point {
	positions := make([]Point, n)
	for v := range positions {
		positions[v] = m.sampleOffset(radius)
	}
	return positions
}

func (m *stressModel) sampleOffset(radius float64) Point {
	return Point{2*m.random.Float64() - 1, 2*m.random.Float64() - 1}.Scale(radius)
}

func (m *stressModel) majorize(ctx context.Context, positions []Point, maxIterations int) {
	const tolerance = 2e-4
	for range maxIterations {
		maxDisplacement := 0.0
		for v := range positions {
			// Over-relaxation accelerates convergence.
			step := m.minimizeMajorant(positions, v).Sub(positions[v]).Scale(1.6)
			positions[v], maxDisplacement = positions[v].Add(step), max(maxDisplacement, step.Norm())
		}
		if maxDisplacement < tolerance || ctx.Err() != nil {
			return
		}
	}
}

// minimizeMajorant returns the position of v that minimizes the majorant of the stress.
func (m *stressModel) minimizeMajorant(positions []Point, v int) Point {
	var sum Point
	totalWeight := 0.0
	for _, s := range m.springs[v] {
		displacement := positions[v].Sub(positions[s.node])
		sum = sum.Add(
			positions[s.node].Add(displacement.Scale(s.length / (displacement.Norm() + 1e-9))).Scale(s.weight))
		totalWeight += s.weight
	}
	return sum.Scale(1 / totalWeight)
}

// straightenPendantPaths makes each path that ends in a leaf collinear, unless that increases the penalty. A
// slight bend adds little stress but is visible.
func (m *stressModel) straightenPendantPaths(positions []Point) {
	m.crowdingWeight = 1
	for leaf, adjacency := range m.neighbours {
		if len(adjacency) != 1 {
			continue
		}
		path, lengths := []int{leaf, adjacency[0].node}, []float64{0, adjacency[0].length}
		for lastNode := path[1]; len(m.neighbours[lastNode]) == 2; lastNode = path[len(path)-1] {
			neighbour := m.neighbours[lastNode][0]
			if neighbour.node == path[len(path)-2] {
				neighbour = m.neighbours[lastNode][1]
			}
			path, lengths = append(path, neighbour.node), append(lengths, lengths[len(lengths)-1]+neighbour.length)
		}
		if len(path) == 2 || len(m.edges) > maxRefinedEdges {
			continue
		}
		computePathPenalty := func() (sum float64) {
			for _, v := range path {
				sum += m.computePenalty(positions, v, math.Inf(1))
			}
			return sum
		}
		previousPenalty, previousPositions, end := computePathPenalty(), slices.Clone(positions), len(path)-1
		for i, v := range path {
			positions[v] = previousPositions[leaf].Interpolate(previousPositions[path[end]], lengths[i]/lengths[end])
		}
		if computePathPenalty() > previousPenalty+1e-9 {
			copy(positions, previousPositions)
		}
	}
}

// alignWithAxes rotates the drawing to minimize its height, favouring horizontal and vertical edges, and
// reflects it so that the nodes with small indexes are at the top left.
func (m *stressModel) alignWithAxes(positions []Point) {
	const maxCandidates = 60
	rotatedPositions := make([]Point, len(positions))
	bestPositions, bestCost := slices.Clone(positions), math.Inf(1)
	for _, e := range m.edges[:min(len(m.edges), maxCandidates)] {
		direction := positions[e[1]].Sub(positions[e[0]])
		direction = direction.Scale(1 / (direction.Norm() + 1e-12))
		for _, axis := range []Point{direction, direction.RotateLeft()} {
			for v, p := range positions {
				rotatedPositions[v] = Point{p.Dot(axis), p.Dot(axis.RotateLeft())}
			}
			minCorner, maxCorner := BoundingBox(rotatedPositions)
			cost := maxCorner.Y - minCorner.Y
			for _, f := range m.edges {
				d := rotatedPositions[f[1]].Sub(rotatedPositions[f[0]])
				if min(math.Abs(d.X), math.Abs(d.Y)) < 0.02 {
					cost -= 1 / float64(len(m.edges))
				}
			}
			if cost < bestCost-1e-3 {
				bestCost = cost
				copy(bestPositions, rotatedPositions)
			}
		}
	}
	var weightedOffset Point
	for v, p := range bestPositions {
		weightedOffset = weightedOffset.Add(p.Sub(bestPositions[0]).Scale(1 / float64(v+1)))
	}
	for v, p := range bestPositions {
		positions[v] = Point{p.X * math.Copysign(1, weightedOffset.X), -p.Y * math.Copysign(1, weightedOffset.Y)}
	}
}

// packComponents translates the components into rows, so that the drawing is wider than it is tall.
func packComponents(positions []Point, components [][]int) {
	const gap, aspectRatio = 0.9, 1.8
	corners, sizes := make([]Point, len(components)), make([]Point, len(components))
	area, width := 0.0, 0.0
	for i, component := range components {
		points := make([]Point, len(component))
		for j, v := range component {
			points[j] = positions[v]
		}
		minCorner, maxCorner := BoundingBox(points)
		corners[i], sizes[i] = minCorner, maxCorner.Sub(minCorner)
		area, width = area+(sizes[i].X+gap)*(sizes[i].Y+gap), max(width, sizes[i].X)
	}
	width = max(width, math.Sqrt(area*aspectRatio))
	top := 0.0
	for start := 0; start < len(components); {
		end, rowWidth, height := start, 0.0, 0.0
		for ; end < len(components) && (end == start || rowWidth+sizes[end].X <= width); end++ {
			rowWidth, height = rowWidth+sizes[end].X+gap, max(height, sizes[end].Y)
		}
		for x := (gap - rowWidth) / 2; start < end; start++ {
			offset := Point{x, top - (height+sizes[start].Y)/2}.Sub(corners[start])
			for _, v := range components[start] {
				positions[v] = positions[v].Add(offset)
			}
			x += sizes[start].X + gap
		}
		top -= height + gap
	}
}
