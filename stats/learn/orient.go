package learn

import (
	"cmp"
	"math"
	"slices"

	"chordal/graphs"
)

// testCollider reports whether c is a v-structure, with the log p-value by which bnlearn ranks it: for
// StablePC, that of the test which separated its endpoints. Endpoints that only the arc constraints keep apart are
// tested here; if no set separates them, there is no evidence for a v-structure.
func (s *constraintSearch) testCollider(c graphs.Collider) (logP float64, isCollider bool) {
	isForbidden := !s.allowsPair(c.Left, c.Right)
	if s.Method != StablePC {
		for _, blanket := range s.listSmallerBlankets(c.Left, c.Right, c.Middle) {
			logP = min(logP, s.findMaxLogP(c.Left, c.Right, []int{c.Middle}, blanket))
		}
		return logP, !s.isIndependent(logP) && (!isForbidden || s.isSeparableInBlanket(c.Left, c.Right))
	}
	if isForbidden {
		for size := range max(s.skeleton.Neighbours(c.Left).Len(), s.skeleton.Neighbours(c.Right).Len()) + 1 {
			separator, logP := s.findSeparatorAmongNeighbours(c.Left, c.Right, size)
			if s.isIndependent(logP) {
				return logP, !slices.Contains(separator, c.Middle)
			}
		}
		return 0, false
	}
	separator := s.separators[Arc{c.Left, c.Right}]
	if slices.Contains(separator, c.Middle) {
		return 0, false
	}
	return s.computeLogP(c.Left, c.Right, separator), true
}

// orientSkeleton orients the edges that the arc constraints determine, then the v-structures, and then the edges that
// these compel. Where orientations conflict, the p-values decide, and never the order of the variables.
func (s *constraintSearch) orientSkeleton() *graphs.Graph {
	g, edges := s.skeleton.Clone(), s.rankEdges()
	hasConstrainedArcs := s.orientByConstraints(g, edges)
	s.orientColliders(g)
	isCompelled := func(u, v int) bool {
		return g.IsCompelled(u, v) || hasConstrainedArcs && g.FindMeekPremise(4, u, v, nil) != nil
	}
	// Inconsistent test results can compel both directions, or a cycle.
	for changed := true; changed; {
		changed = false
		for _, edge := range edges {
			for _, a := range []Arc{edge, edge.Reverse()} {
				if g.Has(graphs.Undirected, a.From, a.To) && isCompelled(a.From, a.To) &&
					!isCompelled(a.To, a.From) && !closesCycle(g, a) {
					g.Direct(a.From, a.To)
					changed = true
				}
			}
		}
	}
	return g
}

func closesCycle(g *graphs.Graph, a Arc) bool { return g.DescendantSet(g.Set(a.To)).Has(a.From) }

// rankEdges returns the edges of the skeleton: the required ones, and then the others in increasing order of the
// p-value of their marginal test.
func (s *constraintSearch) rankEdges() (edges []Arc) {
	logPs := map[Arc]float64{}
	for _, e := range s.skeleton.Edges() {
		a := Arc{min(e.From, e.To), max(e.From, e.To)}
		logP, isTested := s.marginalLogPs[a]
		if s.requiresPair(a.From, a.To) {
			logP = math.Inf(-1)
		} else if !isTested {
			test, _ := s.data.Test(s.Statistic, a.From, a.To, nil) // the skeleton's tests report any error
			logP = test.LogP
		}
		edges, logPs[a] = append(edges, a), logP
	}
	slices.SortStableFunc(edges, func(a, b Arc) int { return cmp.Compare(logPs[a], logPs[b]) })
	return edges
}

// orientByConstraints orients each of edges that is allowed in only one direction, and reports whether there is one.
// It removes from g an edge whose allowed direction would close a cycle of earlier edges.
func (s *constraintSearch) orientByConstraints(g *graphs.Graph, edges []Arc) (hasArcs bool) {
	for _, a := range edges {
		if !s.allows(a) {
			a = a.Reverse()
		}
		switch {
		case s.allows(a.Reverse()):
		case closesCycle(g, a):
			g.Remove(graphs.Undirected, a.From, a.To)
		default:
			g.Direct(a.From, a.To)
			hasArcs = true
		}
	}
	return hasArcs
}

// orientColliders orients the v-structures of g in increasing order of p-value, skipping those that conflict.
func (s *constraintSearch) orientColliders(g *graphs.Graph) {
	type candidate struct {
		graphs.Collider
		logP       float64
		isCollider bool
	}
	var candidates []candidate
	for _, t := range g.ListUnshieldedTriples() {
		if !s.skeleton.IsAdjacent(t.Left, t.Right) {
			candidates = append(candidates, candidate{Collider: t})
		}
	}
	s.runParallel("v-structures tested", len(candidates), func(i int) {
		c := &candidates[i]
		c.logP, c.isCollider = s.testCollider(c.Collider)
	})
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.logP, b.logP), a.Middle-b.Middle, a.Right-b.Right)
	})
	for _, c := range candidates {
		if s.ctx.Err() == nil && c.isCollider && !g.DescendantSet(g.Set(c.Middle)).Intersects(g.Set(c.Left, c.Right)) {
			g.Direct(c.Left, c.Middle)
			g.Direct(c.Right, c.Middle)
		}
	}
}
