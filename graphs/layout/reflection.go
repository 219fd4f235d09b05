package layout

import (
	"context"
	"slices"
)

// reflectComponents removes crossings that moving a single node cannot. If the endpoints of an edge separate a
// component, as a separator of a chordal graph does, the component can lie on either side of that edge, and
// stress majorization often converges to the side with crossings.
func (m *stressModel) reflectComponents(ctx context.Context, positions []Point) {
	const maxTrials, maxCrossings = 12, 12 // more crossings than maxCrossings are inherent in the graph
	trialCount, crossingEdges := 0, m.findCrossingEdges(positions)
	for _, axisEdge := range m.edges {
		if len(crossingEdges) == 0 || len(crossingEdges) > 2*maxCrossings || ctx.Err() != nil {
			return
		}
		for _, component := range m.findSeparatedComponents(axisEdge) {
			if trialCount == maxTrials || !slices.ContainsFunc(crossingEdges, func(e [2]int) bool {
				return slices.Contains(component, e[0]) || slices.Contains(component, e[1])
			}) {
				continue
			}
			trialPositions, a := slices.Clone(positions), positions[axisEdge[0]]
			direction := positions[axisEdge[1]].Sub(a)
			normal := direction.RotateLeft().Scale(1 / (direction.Norm() + 1e-12))
			for _, v := range component {
				trialPositions[v] = positions[v].Sub(normal.Scale(2 * positions[v].Sub(a).Dot(normal)))
			}
			trialCount++
			m.runLocalSearch(trialPositions)
			remainingCrossings := m.findCrossingEdges(trialPositions)
			if len(remainingCrossings) < len(crossingEdges) {
				copy(positions, trialPositions)
				crossingEdges = remainingCrossings
			}
		}
	}
}

// findCrossingEdges returns both edges of each crossing.
func (m *stressModel) findCrossingEdges(positions []Point) (crossingEdges [][2]int) {
	for i, e := range m.edges {
		for _, f := range m.edges[:i] {
			if SegmentsCross(positions[e[0]], positions[e[1]], positions[f[0]], positions[f[1]]) {
				crossingEdges = append(crossingEdges, e, f)
			}
		}
	}
	return crossingEdges
}

// findSeparatedComponents returns the components, except the largest, that remain after removing the endpoints of edge.
func (m *stressModel) findSeparatedComponents(edge [2]int) [][]int {
	isEndpoint := func(v int) bool { return v == edge[0] || v == edge[1] }
	subgraph := Graph{NodeCount: len(m.neighbours)}
	for _, e := range m.edges {
		if !isEndpoint(e[0]) && !isEndpoint(e[1]) {
			subgraph.Edges = append(subgraph.Edges, Edge{From: e[0], To: e[1]})
		}
	}
	components := slices.DeleteFunc(subgraph.Components(), func(component []int) bool {
		return isEndpoint(component[0])
	})
	return components[min(1, len(components)):]
}
