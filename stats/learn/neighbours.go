package learn

import (
	"cmp"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
)

// buildSkeletonFromNeighbours adds an edge between each two nodes that are in each other's set of parents and children.
func (s *constraintSearch) buildSkeletonFromNeighbours() {
	neighbourSets := make([][]int, s.data.Len())
	s.runParallel("neighbourhoods found", len(neighbourSets), func(v int) { neighbourSets[v] = s.findNeighbours(v) })
	for v := range neighbourSets {
		for _, u := range neighbourSets[v] {
			if slices.Contains(neighbourSets[u], v) {
				s.skeleton.Add(graphs.Undirected, u, v)
			}
		}
	}
}

// findNeighbours returns the parents and children of v. It repeatedly adds the most dependent candidate, and then
// removes each member that a subset of the others separates from v.
func (s *constraintSearch) findNeighbours(v int) (neighbours []int) {
	var candidates []int
	logPs := make([]float64, s.data.Len())
	for _, u := range indices.Complement(s.data.Len(), v) {
		if s.requiresPair(u, v) {
			neighbours = append(neighbours, u)
		} else if s.allowsPair(u, v) {
			candidates = append(candidates, u)
		}
	}
	for _, u := range candidates {
		logPs[u] = s.findMaxLogP(u, v, nil, neighbours)
	}
	for {
		candidates = slices.DeleteFunc(candidates, func(u int) bool { return s.isIndependent(logPs[u]) })
		if len(candidates) == 0 {
			break
		}
		bestNode := slices.MinFunc(candidates, func(a, b int) int { return cmp.Compare(logPs[a], logPs[b]) })
		candidates = indices.Without(candidates, bestNode)
		if s.Method == HitonPC && s.isIndependent(s.findMaxLogP(bestNode, v, nil, neighbours)) {
			continue
		}
		for _, u := range candidates {
			if s.Method == MaxMinPC { // the sets without bestNode have been tested
				logPs[u] = max(logPs[u], s.findMaxLogP(u, v, []int{bestNode}, neighbours))
			}
		}
		neighbours = append(neighbours, bestNode)
	}
	for _, u := range slices.Clone(neighbours) {
		otherNeighbours := indices.Without(neighbours, u)
		if !s.requiresPair(u, v) && s.isIndependent(s.findMaxLogP(u, v, nil, otherNeighbours)) {
			neighbours = otherNeighbours
		}
	}
	return neighbours
}
