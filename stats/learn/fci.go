package learn

import (
	"context"
	"fmt"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
)

// FCIOptions are the settings of FCI beyond those of a CausalLearner.
type FCIOptions struct {
	Rules             ZhangRules
	SkipsPossibleDSep bool
	MaxPossibleDSep   int  // an edge with more candidates than this is retained untested
	IsAdaptive        bool // limit the conditioning sets to the largest size of the adjacency search
	IsWithinBlocks    bool // condition only on nodes in the biconnected component of the edge
	// ContextNodes and ContextAssumptionCount give the background knowledge of joint causal inference (Mooij,
	// Magliacane and Claassen 2020): 1, no other node causes a context node; 2, nor is confounded with one; 3, and
	// the context nodes are pairwise confounded.
	ContextNodes           []int
	ContextAssumptionCount int
}

// RunFCI runs the FCI algorithm (Spirtes, Glymour and Scheines 2000), with the orientation rules of Zhang (2008).
func (l CausalLearner) RunFCI(ctx context.Context, options FCIOptions) (*CausalFit, error) {
	if options.ContextAssumptionCount == 3 {
		fixedEdges := graphs.New(l.NodeCount)
		if l.FixedEdges != nil {
			fixedEdges = l.FixedEdges.Clone()
		}
		fixedEdges.Complete(fixedEdges.Set(options.ContextNodes...))
		l.FixedEdges = fixedEdges
	}
	return l.run(ctx, func(s *causalSearch) {
		s.findSkeleton()
		if !options.SkipsPossibleDSep {
			s.pruneByPossibleDSep(options)
		}
		s.classifyTriples(l.ColliderRule, true)
		s.PAG = graphs.NewPAG(s.skeleton)
		s.markContextEdges(options)
		s.markColliders(s.PAG, s.skeleton.ListUnshieldedTriples(), s.OnStep)
		s.applyZhangRules(options.Rules, nil)
	})
}

// RunOnAncestors returns the PAG over observedNodes of dag, whose separations l.Test must report. It tests each pair
// once, given its observed ancestors. The nodes of the result are positions in observedNodes.
func (l CausalLearner) RunOnAncestors(
	ctx context.Context, dag *graphs.Graph, observedNodes []int, rules ZhangRules,
) (*CausalFit, error) {
	test := l.Test
	l.NodeCount, l.Test = len(observedNodes), func(u, v int, conditioningSet []int) (float64, error) {
		return test(observedNodes[u], observedNodes[v], indices.Pick(observedNodes, conditioningSet))
	}
	return l.run(ctx, func(s *causalSearch) {
		s.skeleton.Complete(s.skeleton.Nodes())
		s.removeSeparableEdges("pairs tested", func(u, v int) bool {
			ancestors := dag.AncestralSet(dag.Set(observedNodes[u], observedNodes[v]))
			candidates := indices.Where(l.NodeCount, func(w int) bool {
				return w != u && w != v && ancestors.Has(observedNodes[w])
			})
			isSeparated, _ := s.separatePair(u, v, candidates, len(candidates), nil)
			return isSeparated
		})
		s.PAG = graphs.NewPAG(s.skeleton)
		s.markColliders(s.PAG, s.skeleton.ListUnshieldedTriples(), s.OnStep)
		s.applyZhangRules(rules, nil)
	})
}

func (s *causalSearch) markContextEdges(options FCIOptions) {
	if options.ContextAssumptionCount == 0 {
		return
	}
	for _, u := range options.ContextNodes {
		for v := range s.skeleton.Neighbours(u).All() {
			isContext := slices.Contains(options.ContextNodes, v)
			if !isContext || options.ContextAssumptionCount == 3 {
				s.PAG.SetMark(u, v, graphs.Arrowhead)
			}
			if !isContext && options.ContextAssumptionCount >= 2 {
				s.PAG.SetMark(v, u, graphs.Tail)
			}
		}
	}
}

// markColliders replaces the circles at the middle of each of triples that is a collider by arrowheads.
func (s *causalSearch) markColliders(pag *graphs.PAG, triples []graphs.Collider, onStep StepReporter) {
	for _, t := range triples {
		if s.isCollider(t) && pag.Mark(t.Left, t.Middle) != graphs.Tail && pag.Mark(t.Right, t.Middle) != graphs.Tail {
			pag.SetMark(t.Left, t.Middle, graphs.Arrowhead)
			pag.SetMark(t.Right, t.Middle, graphs.Arrowhead)
			onStep.report(CausalStep{
				Kind: ColliderStep, U: t.Left, Middle: t.Middle, V: t.Right, Set: s.Get(t.Left, t.Right),
			})
		}
	}
}

// pruneByPossibleDSep removes each edge whose endpoints are separated by a subset of the Possible-D-SEP set of either.
// The sets are computed before any removal, so the skeleton does not depend on the order of the variables.
func (s *causalSearch) pruneByPossibleDSep(options FCIOptions) {
	pag, maxSize := graphs.NewPAG(s.skeleton.Clone()), s.MaxConditioningSize
	if options.IsAdaptive {
		maxSize = len(s.TestCounts) - 1
	}
	s.markColliders(pag, s.skeleton.ListUnshieldedTriples(), nil)
	s.PossibleDSeps, s.PossibleDSepTestCounts = make([][]int, s.NodeCount), []int{0}
	s.runParallel("Possible-D-SEP sets found", s.NodeCount, func(u int) {
		s.PossibleDSeps[u] = pag.FindPossibleDSep(u).Members()
	})
	for u, possibleDSep := range s.PossibleDSeps {
		neighbours := s.skeleton.Neighbours(u).Members()
		isSeparated, testCounts := make([]bool, len(neighbours)), make([][]int, len(neighbours))
		label := fmt.Sprintf("edges of variable %d of %d tested given Possible-D-SEP", u+1, s.NodeCount)
		s.runParallel(label, len(neighbours), func(i int) {
			v := neighbours[i]
			candidates := indices.Without(possibleDSep, v)
			if options.IsWithinBlocks {
				candidates = slices.DeleteFunc(candidates, func(w int) bool {
					return !isInBlock(pag.Skeleton, u, v, w)
				})
			}
			if !s.isRequired(u, v) && len(candidates) <= options.MaxPossibleDSep {
				isSeparated[i], testCounts[i] = s.separateBeyondNeighbours(u, v, candidates, maxSize)
			}
		})
		for i, v := range neighbours {
			if i == len(neighbours)-1 { // pcalg lists the last neighbour last
				s.PossibleDSeps[u] = append(indices.Without(possibleDSep, v), v)
			}
			if isSeparated[i] {
				s.skeleton.Remove(graphs.Undirected, u, v)
				s.Separators[v][u] = s.Separators[u][v]
			}
			for size, count := range testCounts[i] {
				if size == len(s.PossibleDSepTestCounts) {
					s.PossibleDSepTestCounts = append(s.PossibleDSepTestCounts, 0)
				}
				s.PossibleDSepTestCounts[size] += count
			}
		}
	}
}

// isInBlock reports whether w is in the biconnected component of the edge between u and v: whether no single node
// separates w from the edge. Such a node would lie on every path from w to u.
func isInBlock(skeleton *graphs.Graph, u, v, w int) bool {
	endpoints := skeleton.Set(u, v)
	path := skeleton.FindPathAvoiding(skeleton.Set(w), endpoints, skeleton.Set())
	return path != nil && !slices.ContainsFunc(path, func(cutNode int) bool {
		return cutNode != w && !skeleton.ReachableSet(skeleton.Set(w), skeleton.Set(cutNode)).
			Intersects(endpoints.Difference(skeleton.Set(cutNode)))
	})
}

// separateBeyondNeighbours searches the subsets of candidates, of up to maxSize members, that the adjacency search has
// not tested. testCounts is indexed by size.
func (s *causalSearch) separateBeyondNeighbours(
	u, v int, candidates []int, maxSize int,
) (isSeparated bool, testCounts []int) {
	const maxUncheckedSize = 2 // most edges that can be removed are removed by sets this small
	neighbours := s.skeleton.Neighbours(u)
	isTested := func(subset []int) bool {
		return !slices.ContainsFunc(subset, func(w int) bool { return !neighbours.Has(w) })
	}
	if isTested(candidates) {
		return false, nil
	}
	maxSize, testCounts = min(maxSize, len(candidates)), []int{0}
	for size := 1; size <= maxSize && !isSeparated && s.ctx.Err() == nil; size++ {
		if size > maxUncheckedSize && countSubsets(len(candidates), maxSize) > 1<<MaxSubsetBits {
			s.cancel(&PossibleDSepError{u, len(candidates)})
		}
		var count int
		isSeparated, count = s.separatePair(u, v, candidates, size, isTested)
		testCounts = append(testCounts, count)
	}
	return isSeparated, testCounts
}

// countSubsets returns the number of subsets of n elements with at most maxSize members.
func countSubsets(n, maxSize int) float64 {
	total, binomial := 1.0, 1.0
	for size := 1; size <= maxSize; size++ {
		binomial *= float64(n-size+1) / float64(size)
		total += binomial
	}
	return total
}

// A PossibleDSepError reports an edge at Node with too many subsets of its CandidateCount candidates to test.
type PossibleDSepError struct{ Node, CandidateCount int }

func (e *PossibleDSepError) Error() string {
	return fmt.Sprintf("an edge of variable %d has %d candidates in Possible-D-SEP, which need more than 2^%d tests",
		e.Node+1, e.CandidateCount, MaxSubsetBits)
}
