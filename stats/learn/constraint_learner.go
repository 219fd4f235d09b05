package learn

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"chordal/graphs"
	"chordal/graphs/base/indices"
)

// A Method is an algorithm that learns a skeleton from independence tests.
type Method uint8

// The first two find each node's Markov blanket, and search it for separators.
const (
	GrowShrink Method = iota // adds any dependent node (Margaritis 2003)
	IAMB                     // adds the most dependent (Tsamardinos, Aliferis and Statnikov 2003)
	StablePC                 // prunes the complete graph with separators of increasing size (Colombo and Maathuis 2014)

	// These find each node's neighbours, and return only the skeleton.
	MaxMinPC // Tsamardinos, Brown and Aliferis (2006)
	HitonPC  // semi-interleaved (Aliferis and others 2010)
)

// ConstraintLearner learns an equivalence class from tests of independence.
type ConstraintLearner struct {
	Method
	Statistic
	ArcConstraints
	Alpha               float64
	MaxConditioningSize int  // the maximum size of a conditioning set
	Undirected          bool // return the skeleton without orienting it
	// OnTest, if not nil, is called after each test of u and v given conditioningSet. The tests then run
	// sequentially on the goroutine that called Run, so their order is deterministic.
	OnTest func(u, v int, conditioningSet []int, test Test)
}

// A constraintSearch is the state of one call of Run.
type constraintSearch struct {
	ConstraintLearner
	adjacencySearch
	data      Data
	testCount atomic.Int64

	blankets   [][]int       // set by GrowShrink and IAMB
	separators map[Arc][]int // set by StablePC for each separated pair, with From < To
	mutex      sync.Mutex    // guards writes to separators and marginalLogPs
	// marginalLogPs is set by StablePC for each marginally dependent pair, with From < To.
	marginalLogPs map[Arc]float64
	// rankings is set by StablePC to each node's neighbours in the skeleton.
	rankings []neighbourRanking
}

// Run returns the partially directed graph learned from data, and the number of tests performed.
func (c ConstraintLearner) Run(ctx context.Context, data Data) (*graphs.Graph, int, error) {
	s := &constraintSearch{
		ConstraintLearner: c, data: data, skeleton: graphs.New(data.Len()), isSequential: c.OnTest != nil,
		isRequired:    c.requiresPair,
		separators:    map[Arc][]int{},
		marginalLogPs: map[Arc]float64{},
	}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	defer s.cancel(nil)
	switch c.Method {
	case StablePC:
		s.pruneCompleteGraph()
	case MaxMinPC, HitonPC:
		s.buildSkeletonFromNeighbours()
		c.Undirected = true
	default:
		s.buildSkeletonFromBlankets()
	}
	result := s.skeleton
	if !c.Undirected && s.ctx.Err() == nil {
		result = s.orientSkeleton()
	}
	return result, int(s.testCount.Load()), context.Cause(s.ctx)
}

// computeLogP returns the log p-value for the independence of u and v given conditioningSet. After an error or
// cancellation it returns 0, for independence, which terminates every loop. A degenerate test is no evidence of
// independence, so the marginal test replaces it.
func (s *constraintSearch) computeLogP(u, v int, conditioningSet []int) float64 {
	if s.ctx.Err() != nil {
		return 0
	}
	s.testCount.Add(1)
	test, err := s.data.Test(s.Statistic, u, v, conditioningSet)
	if len(conditioningSet) > 0 && s.isDegenerate(test, err, u, v, conditioningSet) {
		return s.computeLogP(u, v, nil)
	}
	if err != nil {
		s.cancel(err)
	} else if s.OnTest != nil {
		s.OnTest(u, v, conditioningSet, test)
	}
	return test.LogP
}

// A degeneracyChecker is Data that can detect a test with the statistic 0 for every possible association.
type degeneracyChecker interface {
	isDegenerate(u, v int, conditioningSet []int) bool
}

// isDegenerate reports whether test and err, the result for u and v given conditioningSet, carry no information.
func (s *constraintSearch) isDegenerate(test Test, err error, u, v int, conditioningSet []int) bool {
	const zeroTolerance = 1e-6
	if err != nil || math.IsNaN(test.LogP) {
		return err == nil || errors.Is(err, ErrDegenerate)
	}
	checker, ok := s.data.(degeneracyChecker)
	return ok && math.Abs(test.Statistic) < zeroTolerance && checker.isDegenerate(u, v, conditioningSet)
}

func (s *constraintSearch) isIndependent(logP float64) bool { return logP > math.Log(s.Alpha) }

// findSeparator tests u against v given fixedSet plus each subset of candidates of the specified size. It returns
// the first separating set, and the maximum log p-value.
func (s *constraintSearch) findSeparator(
	u, v int, fixedSet, candidates []int, size int,
) (separator []int, logP float64) {
	logP = math.Inf(-1)
	if size > len(candidates) || len(fixedSet)+size > s.MaxConditioningSize {
		return nil, logP
	}
	for subset := range s.iterateSubsets(candidates, size) {
		conditioningSet := slices.Concat(subset, fixedSet)
		logP = max(logP, s.computeLogP(u, v, conditioningSet))
		if s.isIndependent(logP) {
			return conditioningSet, logP
		}
	}
	if s.ctx.Err() != nil {
		return nil, 0 // independence terminates every search, and Run reports the cause
	}
	return nil, logP
}

// findMaxLogP returns the maximum log p-value of u against v given fixedSet plus any subset of candidates. It
// stops at the first independence.
func (s *constraintSearch) findMaxLogP(u, v int, fixedSet, candidates []int) float64 {
	maxLogP := math.Inf(-1)
	for size := 0; size <= len(candidates) && !s.isIndependent(maxLogP); size++ {
		_, logP := s.findSeparator(u, v, fixedSet, candidates, size)
		maxLogP = max(maxLogP, logP)
	}
	return maxLogP
}

// listSmallerBlankets returns the smaller of the blankets of u and v, without u, v and fixedSet, or both if they differ
// and have the same size.
func (s *constraintSearch) listSmallerBlankets(u, v int, fixedSet ...int) [][]int {
	blanket := indices.Without(s.blankets[v], append(fixedSet, u)...)
	otherBlanket := indices.Without(s.blankets[u], append(fixedSet, v)...)
	switch {
	case len(otherBlanket) < len(blanket):
		return [][]int{otherBlanket}
	case len(otherBlanket) > len(blanket) || len(indices.Without(otherBlanket, blanket...)) == 0:
		return [][]int{blanket}
	}
	return [][]int{blanket, otherBlanket}
}

// isSeparableInBlanket reports whether a subset of the smaller of the blankets of u and v separates them.
func (s *constraintSearch) isSeparableInBlanket(u, v int) bool {
	return slices.ContainsFunc(s.listSmallerBlankets(u, v), func(blanket []int) bool {
		return s.isIndependent(s.findMaxLogP(u, v, nil, blanket))
	})
}

func (s *constraintSearch) findBlanket(v int) (blanket []int) {
	otherNodes := indices.Complement(s.data.Len(), v)
	for _, u := range otherNodes {
		if s.requiresPair(u, v) {
			blanket = append(blanket, u)
		}
	}
	for len(blanket) <= s.MaxConditioningSize {
		u := s.findNextMember(v, indices.Without(otherNodes, blanket...), blanket)
		if u < 0 {
			break
		}
		blanket = append(blanket, u)
	}
	isRedundant := func(u int) bool {
		return !s.requiresPair(u, v) && s.isIndependent(s.computeLogP(v, u, indices.Without(blanket, u)))
	}
	for i := slices.IndexFunc(blanket, isRedundant); i >= 0; i = slices.IndexFunc(blanket, isRedundant) {
		blanket = slices.Delete(blanket, i, i+1)
	}
	return blanket
}

// findNextMember returns one of candidates that depends on v given blanket, or -1: the first for GrowShrink, and
// otherwise the most dependent.
func (s *constraintSearch) findNextMember(v int, candidates, blanket []int) int {
	bestNode, minLogP := -1, math.Inf(1)
	for _, u := range candidates {
		logP := s.computeLogP(v, u, blanket)
		switch {
		case s.isIndependent(logP):
		case s.Method == GrowShrink:
			return u
		case logP < minLogP:
			bestNode, minLogP = u, logP
		}
	}
	return bestNode
}

func (s *constraintSearch) buildSkeletonFromBlankets() {
	candidateBlankets := make([][]int, s.data.Len())
	s.runParallel("Markov blankets found", len(candidateBlankets), func(v int) {
		candidateBlankets[v] = s.findBlanket(v)
	})
	s.blankets = make([][]int, len(candidateBlankets))
	for v := range candidateBlankets {
		for _, u := range candidateBlankets[v] {
			if !slices.Contains(candidateBlankets[u], v) {
				continue
			}
			s.blankets[v] = append(s.blankets[v], u)
			if s.allowsPair(u, v) {
				s.skeleton.Add(graphs.Undirected, u, v)
			}
		}
	}
	s.removeSeparableEdges("pairs tested", s.isSeparableInBlanket)
}

func (s *constraintSearch) pruneCompleteGraph() {
	s.rankings = make([]neighbourRanking, s.data.Len())
	for size, label := range s.iterateLevels(s.allowsPair, s.MaxConditioningSize) {
		s.removeSeparableEdges(label, func(u, v int) bool { return s.separateByNeighbours(u, v, size) })
		s.rankNeighbours()
	}
}

// separateByNeighbours reports whether a set of size neighbours of u, or of v, separates them. It records the
// separator unless it is empty, as most are.
func (s *constraintSearch) separateByNeighbours(u, v, size int) bool {
	separator, logP := s.findSeparatorAmongNeighbours(u, v, size)
	isSeparated := s.isIndependent(logP)
	if isSeparated == (size == 0) {
		return isSeparated
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if isSeparated {
		s.separators[Arc{u, v}] = separator
	} else {
		s.marginalLogPs[Arc{u, v}] = logP
	}
	return isSeparated
}

// findSeparatorAmongNeighbours is findSeparator with the neighbours of u, and those of v, as the candidates. The most
// dependent neighbours come first, so that the separator does not depend on the order of the variables.
func (s *constraintSearch) findSeparatorAmongNeighbours(u, v, size int) (separator []int, logP float64) {
	if size == 0 {
		return nil, s.computeLogP(u, v, nil)
	}
	first, second := u, v
	if slices.Compare(s.rankings[v].logPs, s.rankings[u].logPs) < 0 {
		first, second = v, u
	}
	separator, logP = s.findSeparator(u, v, nil, indices.Without(s.rankings[first].nodes, second), size)
	if s.isIndependent(logP) {
		return separator, logP
	}
	return s.findSeparator(u, v, nil, indices.Without(s.rankings[second].nodes, first), size)
}

// A neighbourRanking lists a node's neighbours in increasing order of the log p-value of their marginal test against
// it. A required neighbour has not been tested, and has 0.
type neighbourRanking struct {
	nodes []int
	logPs []float64
}

// rankNeighbours sets s.rankings from the current skeleton.
func (s *constraintSearch) rankNeighbours() {
	logPs := make([]float64, len(s.rankings))
	for v := range s.rankings {
		nodes := s.skeleton.Neighbours(v).Members()
		for _, u := range nodes {
			logPs[u] = s.marginalLogPs[Arc{min(u, v), max(u, v)}]
		}
		slices.SortStableFunc(nodes, func(a, b int) int { return cmp.Compare(logPs[a], logPs[b]) })
		s.rankings[v] = neighbourRanking{nodes, indices.Pick(logPs, nodes)}
	}
}
