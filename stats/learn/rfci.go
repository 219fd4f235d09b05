package learn

import (
	"context"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
)

// RunRFCI runs the RFCI algorithm (Colombo, Maathuis, Kalisch and Richardson 2012). In place of FCI's search of
// Possible-D-SEP, it tests the edges of each unshielded triple and discriminating path before it orients them.
func (l CausalLearner) RunRFCI(ctx context.Context, rules ZhangRules) (*CausalFit, error) {
	return l.run(ctx, func(s *causalSearch) {
		s.findSkeleton()
		s.PAG = graphs.NewPAG(s.skeleton)
		triples := s.verifyTriples(s.skeleton.ListUnshieldedTriples())
		s.classifyTriples(l.ColliderRule, true)
		s.markColliders(s.PAG, triples, s.OnStep)
		s.applyZhangRules(rules, s.verifyDiscriminatingPath)
	})
}

// verifyTriples tests both edges of each triple given the separator of its endpoints, and removes an edge that fails.
// It does the same for the triples that a removal unshields, and returns those that remain in the skeleton.
func (s *causalSearch) verifyTriples(triples []graphs.Collider) []graphs.Collider {
	isBroken := func(t graphs.Collider) bool {
		return !s.skeleton.IsAdjacent(t.Left, t.Middle) || !s.skeleton.IsAdjacent(t.Right, t.Middle)
	}
	for i := 0; i < len(triples) && s.ctx.Err() == nil; i++ {
		t := triples[i]
		separator := indices.Without(s.Get(t.Left, t.Right), t.Middle)
		if isBroken(t) || len(separator) == 0 {
			continue
		}
		for _, endpoint := range []int{t.Left, t.Right} {
			if !s.isRequired(endpoint, t.Middle) && s.computePValue(endpoint, t.Middle, separator) >= s.Alpha {
				triples = append(triples, s.removeByMinimalSeparator(endpoint, t.Middle, separator)...)
			}
		}
	}
	return slices.DeleteFunc(triples, isBroken)
}

// removeByMinimalSeparator removes the edge between u and v if a non-empty subset of candidates separates them, and
// records a smallest such subset. It returns the triples that the removal unshields.
func (s *causalSearch) removeByMinimalSeparator(u, v int, candidates []int) (triples []graphs.Collider) {
	for size := 1; size <= len(candidates); size++ {
		isSeparated, _ := s.separatePair(u, v, candidates, size, nil)
		if isSeparated {
			s.Separators[v][u] = s.Separators[u][v]
			s.PAG.RemoveEdge(u, v)
			for middle := range s.skeleton.Neighbours(u).Intersection(s.skeleton.Neighbours(v)).All() {
				triples = append(triples, graphs.Collider{Left: min(u, v), Middle: middle, Right: max(u, v)})
			}
			break
		}
	}
	return triples
}

// verifyDiscriminatingPath reports whether each edge of path is dependent given every subset of the separator of its
// endpoints. Otherwise it removes the first edge that is not, and orients the new colliders.
func (s *causalSearch) verifyDiscriminatingPath(path []int) bool {
	separator := s.Get(path[0], path[len(path)-1])
	for i, v := range path[1:] {
		u := path[i]
		if s.isRequired(u, v) {
			continue
		}
		triples := s.removeByMinimalSeparator(u, v, indices.Without(separator, u, v))
		if !s.skeleton.IsAdjacent(u, v) {
			s.markColliders(s.PAG, s.verifyTriples(triples), s.OnStep)
			return false
		}
	}
	return true
}
