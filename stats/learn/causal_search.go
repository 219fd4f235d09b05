package learn

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/memory"
	"chordal/stats/linalg"
)

// A CausalLearner runs PC, FCI and RFCI with any test of independence.
type CausalLearner struct {
	NodeCount int
	Test      PValueFunc
	// IsSequential must be set if Test is not safe for concurrent use. It is then called on the caller's goroutine.
	IsSequential        bool
	Alpha               float64 // a p-value of at least Alpha means independence
	MissingPValue       float64 // replaces a p-value that is NaN
	MaxConditioningSize int
	// FixedGaps and FixedEdges, if not nil, have an undirected edge for each pair that is never, or always, adjacent.
	FixedGaps, FixedEdges *graphs.Graph
	// IsOrderDependent selects the original PC algorithm, in which a removal affects the tests of its own level.
	IsOrderDependent bool
	ColliderRule
	OnStep StepReporter // if set, the search is sequential
}

// Separators holds a separating set for each ordered pair of nodes, or nil. Of the two orders, the one that is set
// starts with the node among whose neighbours the set was found.
type Separators [][][]int

// NewSeparators returns Separators for nodeCount nodes, all nil.
func NewSeparators(nodeCount int) Separators {
	const bytesPerPair = 64 // a slice, a p-value and their copies in the result
	memory.Require(bytesPerPair * float64(nodeCount) * float64(nodeCount))
	return slices.Collect(slices.Chunk(make([][]int, nodeCount*nodeCount), max(nodeCount, 1)))
}

// Has reports whether node is in a separator of u and v.
func (s Separators) Has(u, v, node int) bool {
	return slices.Contains(s[u][v], node) || slices.Contains(s[v][u], node)
}

// Get returns a new slice of the members of the separators of u and v.
func (s Separators) Get(u, v int) []int {
	return slices.Concat(s[u][v], indices.Without(s[v][u], s[u][v]...))
}

// A CausalFit is the result of a CausalLearner.
type CausalFit struct {
	Graph *graphs.Graph // the skeleton, or for PC the partially directed graph
	PAG   *graphs.PAG   // set by FCI and RFCI
	Separators
	MaxPValues linalg.Matrix // the maximum p-value of each pair, or -Inf if it was never tested
	TestCounts []int         // the number of tests of the adjacency search, by size of conditioning set
	// DegenerateCount is the number of tests that carried no information, and so separated nothing.
	DegenerateCount int

	PossibleDSeps          [][]int // set by FCI for each node
	PossibleDSepTestCounts []int   // set by FCI, by size of conditioning set
}

// A causalSearch is the state of one run of a CausalLearner.
type causalSearch struct {
	CausalLearner
	adjacencySearch
	CausalFit
	ambiguousTriples tripleSet
	degenerateCount  atomic.Int64
}

// run calls search with a new state, and returns the fit that it leaves.
func (l CausalLearner) run(ctx context.Context, search func(s *causalSearch)) (*CausalFit, error) {
	n := l.NodeCount
	s := &causalSearch{CausalLearner: l, ambiguousTriples: tripleSet{}}
	s.Separators, s.MaxPValues, s.skeleton = NewSeparators(n), linalg.Identity(n), graphs.New(n)
	for u := range n {
		for v := range u {
			s.MaxPValues.Set(u, v, math.Inf(-1))
			s.MaxPValues.Set(v, u, math.Inf(-1))
		}
	}
	s.Graph, s.isSequential = s.skeleton, l.IsSequential || l.OnStep != nil
	s.isRequired = func(u, v int) bool { return l.FixedEdges != nil && l.FixedEdges.Has(graphs.Undirected, u, v) }
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	defer s.cancel(nil)
	search(s)
	s.DegenerateCount = int(s.degenerateCount.Load())
	return &s.CausalFit, context.Cause(s.ctx)
}

// FindSkeleton runs the adjacency search of the PC algorithm.
func (l CausalLearner) FindSkeleton(ctx context.Context) (*CausalFit, error) {
	return l.run(ctx, (*causalSearch).findSkeleton)
}

// computePValue tests u against v given conditioningSet. A degenerate test has the p-value -Inf, so it never
// separates.
func (s *causalSearch) computePValue(u, v int, conditioningSet []int) float64 {
	p, err := s.Test(u, v, conditioningSet)
	if err != nil {
		p = math.NaN()
	}
	s.OnStep.report(CausalStep{Kind: TestStep, U: u, V: v, Set: conditioningSet, P: p})
	switch {
	case err == nil && math.IsNaN(p):
		return s.MissingPValue
	case err == nil:
		return p
	case errors.Is(err, ErrDegenerate):
		s.degenerateCount.Add(1)
	default:
		s.cancel(err)
	}
	return math.Inf(-1)
}

// separatePair tests u against v given each subset of candidates with size members, except those that satisfy
// isSkipped, which may be nil. It records the first that separates them. Concurrent calls must have distinct pairs.
func (s *causalSearch) separatePair(
	u, v int, candidates []int, size int, isSkipped func(subset []int) bool,
) (isSeparated bool, testCount int) {
	maxP := s.MaxPValues.At(u, v)
	for subset := range s.iterateSubsets(candidates, size) {
		if isSkipped != nil && isSkipped(subset) {
			continue
		}
		testCount++
		p := s.computePValue(u, v, subset)
		maxP = max(maxP, p)
		isSeparated = p >= s.Alpha
		if isSeparated {
			s.Separators[u][v] = append([]int{}, subset...)
			s.OnStep.report(CausalStep{Kind: RemovalStep, U: u, V: v, Set: subset, P: p})
			break
		}
	}
	s.MaxPValues.Set(u, v, maxP)
	s.MaxPValues.Set(v, u, maxP)
	return isSeparated, testCount
}

func (s *causalSearch) findSkeleton() {
	isAllowed := func(u, v int) bool { return s.FixedGaps == nil || !s.FixedGaps.Has(graphs.Undirected, u, v) }
	hasNextLevel := true
	for size, label := range s.iterateLevels(isAllowed, s.MaxConditioningSize) {
		hasNextLevel = s.pruneLevel(size, label)
		if !hasNextLevel {
			break
		}
	}
	// The level at which the search finds that no node has enough neighbours counts too.
	if hasNextLevel && len(s.TestCounts) <= s.MaxConditioningSize && s.hasDegreeAbove(0) || s.TestCounts == nil {
		s.TestCounts = append(s.TestCounts, 0)
	}
}

// pruneLevel removes the edges whose endpoints are separated by size neighbours of either. It reports whether a tested
// pair had more candidates than size.
func (s *causalSearch) pruneLevel(size int, label string) bool {
	s.OnStep.report(CausalStep{Kind: LevelStep, Size: size, EdgeCount: s.skeleton.CountEdges(graphs.Undirected)})
	neighbours := make([][]int, s.NodeCount)
	for v := range neighbours {
		neighbours[v] = s.skeleton.Neighbours(v).Members()
	}
	var testCount atomic.Int64
	var hasLargerSets atomic.Bool
	isSeparableFrom := func(u, v int) bool {
		if s.IsOrderDependent {
			neighbours[u] = s.skeleton.Neighbours(u).Members()
		}
		if len(neighbours[u])-1 > size && !hasLargerSets.Load() {
			hasLargerSets.Store(true)
		}
		var candidates []int
		if size > 0 {
			candidates = indices.Without(neighbours[u], v)
		}
		isSeparated, count := s.separatePair(u, v, candidates, size, nil)
		testCount.Add(int64(count))
		return isSeparated
	}
	if s.isSequential || s.IsOrderDependent {
		for u := range s.NodeCount {
			for v := range s.skeleton.Neighbours(u).All() {
				if !s.isRequired(u, v) && isSeparableFrom(u, v) {
					s.skeleton.Remove(graphs.Undirected, u, v)
				}
			}
		}
	} else {
		s.removeSeparableEdges(label, func(u, v int) bool { return isSeparableFrom(u, v) || isSeparableFrom(v, u) })
	}
	s.TestCounts = append(s.TestCounts, int(testCount.Load()))
	return hasLargerSets.Load()
}
