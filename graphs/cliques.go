package graphs

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"sync/atomic"

	"chordal/graphs/base/memory"
	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
)

// MaxResultCount is the maximum number of sets or paths that a function enumerates.
const MaxResultCount = 5_000_000

// ErrTooManyResults reports that an enumeration would exceed MaxResultCount.
var ErrTooManyResults = fmt.Errorf("there are more than %d to list", MaxResultCount)

// checkResultCount is called for each new result of an enumeration. It returns an error if count exceeds
// MaxResultCount or the heap exceeds the memory limit.
func checkResultCount(count int) error {
	const heapCheckInterval = 256 // in results
	switch {
	case count > MaxResultCount:
		return ErrTooManyResults
	case count%heapCheckInterval == heapCheckInterval-1:
		return memory.CheckHeap()
	}
	return nil
}

// MaximalCliques returns the maximal complete sets, each in increasing order, sorted lexicographically.
func (g *Graph) MaximalCliques(ctx context.Context) ([][]int, error) {
	return listMaximalCliques(ctx, g)
}

// MaximalCliques is Graph.MaximalCliques, ignoring directions, for a large sparse network.
func (net *Network) MaximalCliques(ctx context.Context) ([][]int, error) {
	return listMaximalCliques(ctx, adjacencyLists(net.BuildAdjacency(All)))
}

func listMaximalCliques(ctx context.Context, g undirectedAdjacency) ([][]int, error) {
	cliquesByWorker := make([][][]int, parallel.WorkerCount())
	var count atomic.Int64
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	err := searchCliques(ctx, g, func(worker int, clique []int) {
		sorted := slices.Clone(clique)
		slices.Sort(sorted)
		cliquesByWorker[worker] = append(cliquesByWorker[worker], sorted)
		if err := checkResultCount(int(count.Add(1))); err != nil {
			cancel(err)
		}
	})
	if err != nil {
		return nil, context.Cause(ctx)
	}
	cliques, comparisonCount := slices.Concat(cliquesByWorker...), 0
	slices.SortFunc(cliques, func(a, b []int) int {
		comparisonCount++
		if comparisonCount%4096 == 0 {
			err = ctx.Err()
		}
		if err != nil {
			return 0 // the sort terminates quickly when all elements compare equal
		}
		return slices.Compare(a, b)
	})
	return cliques, err
}

// MaximalIndependentSets returns the maximal sets in which no two nodes are
// adjacent, in the order of MaximalCliques.
func (g *Graph) MaximalIndependentSets(ctx context.Context) ([][]int, error) {
	return g.Complement().MaximalCliques(ctx)
}

// CountCliques returns the number of maximal cliques of each size from 0 to the number of nodes.
func (g *Graph) CountCliques(ctx context.Context) ([]int, error) { return countCliques(ctx, g) }

// CountCliques is Graph.CountCliques, ignoring directions.
func (net *Network) CountCliques(ctx context.Context) ([]int, error) {
	return countCliques(ctx, adjacencyLists(net.BuildAdjacency(All)))
}

func countCliques(ctx context.Context, g undirectedAdjacency) ([]int, error) {
	const padding = 16 // keeps the workers' counts on different cache lines
	stride := g.Len() + 1 + padding
	counts := make([]int, parallel.WorkerCount()*stride)
	err := searchCliques(ctx, g, func(worker int, clique []int) { counts[worker*stride+len(clique)]++ })
	for i := stride; i < len(counts); i++ {
		counts[i%stride] += counts[i]
	}
	return counts[:g.Len()+1], err
}

// searchCliques calls visit for each maximal clique, using the algorithm of Bron and Kerbosch (1973) with the
// pivot rule of Tomita, Tanaka and Takahashi (2006). Each top-level branch is a parallel task, run on the
// subgraph induced by its node's neighbours so that its bitsets are short.
func searchCliques(ctx context.Context, g undirectedAdjacency, visit func(worker int, clique []int)) error {
	if g.Len() == 0 {
		return nil
	}
	pivot, maxDegree := 0, 0
	for v := range g.Len() {
		degree := g.degree(v)
		if degree > maxDegree {
			pivot, maxDegree = v, degree
		}
	}
	branches := FullSet(g.Len()).Difference(NewSet(g.Len(), g.neighbours(pivot)...))
	branchNodes := branches.Members()
	return parallel.For(ctx, len(branchNodes), func(worker, task int) {
		progress.Report(ctx, "branches searched for cliques", task, len(branchNodes))
		branchNode := branchNodes[task]
		nodes := g.neighbours(branchNode)
		s := cliqueSearch{ctx: ctx, rows: g.buildInducedRows(ctx, nodes), nodes: nodes, worker: worker, visit: visit}
		s.clique = append(make([]int, 0, len(nodes)+1), branchNode)
		candidates, excluded := NewSet(len(nodes)), NewSet(len(nodes))
		for i, v := range nodes {
			if v < branchNode && branches.Has(v) {
				excluded.Add(i)
			} else {
				candidates.Add(i)
			}
		}
		s.extend(candidates, excluded)
	})
}

const wordsBetweenChecks = 1 << 20

type cliqueSearch struct {
	ctx         context.Context
	rows        []Set
	nodes       []int // the index in the full graph of each row's node
	clique      []int
	scratch     [][]Set // indexed by recursion depth
	wordCount   int     // an upper bound on the words read since the last cancellation check
	isCancelled bool
	worker      int
	visit       func(worker int, clique []int)
}

func (s *cliqueSearch) extend(candidates, excluded Set) {
	if candidates.IsEmpty() {
		if excluded.IsEmpty() {
			s.visit(s.worker, s.clique)
		}
		return
	}
	s.wordCount += len(s.nodes) * len(candidates)
	if s.wordCount > wordsBetweenChecks {
		s.wordCount, s.isCancelled = 0, s.ctx.Err() != nil
	}
	depth := len(s.clique) - 1
	if depth == len(s.scratch) {
		s.scratch = append(s.scratch, newSets(2, len(s.nodes)))
	}
	nextCandidates, nextExcluded := s.scratch[depth][0], s.scratch[depth][1]
	for i, pivotRowWord := range s.rows[s.selectPivot(candidates, excluded)] {
		for word := candidates[i] &^ pivotRowWord; word != 0 && !s.isCancelled; word &= word - 1 {
			v := i*wordBits + bits.TrailingZeros64(word)
			nextCandidates.SetIntersection(candidates, s.rows[v])
			nextExcluded.SetIntersection(excluded, s.rows[v])
			s.clique = append(s.clique, s.nodes[v])
			s.extend(nextCandidates, nextExcluded)
			s.clique = s.clique[:depth+1]
			candidates.Remove(v)
			excluded.Add(v)
		}
	}
}

// selectPivot returns the node of candidates or excluded with the maximum number of neighbours in candidates.
func (s *cliqueSearch) selectPivot(candidates, excluded Set) (pivot int) {
	maxCount := -1
	for i := range candidates {
		for word := candidates[i] | excluded[i]; word != 0; word &= word - 1 {
			v := i*wordBits + bits.TrailingZeros64(word)
			count := candidates.IntersectionLen(s.rows[v])
			if count > maxCount {
				pivot, maxCount = v, count
			}
		}
	}
	return pivot
}

// ListCompleteSets returns every complete set with minSize to maxSize members, sorted by size and then
// lexicographically.
func (g *Graph) ListCompleteSets(ctx context.Context, minSize, maxSize int) (sets [][]int, err error) {
	var setsBySize [][][]int
	var count int
	var extend func(set []int, candidates Set)
	extend = func(set []int, candidates Set) {
		err = ctx.Err()
		if err == nil && len(set) >= max(minSize, 1) {
			if len(set) >= len(setsBySize) {
				setsBySize = append(setsBySize, make([][][]int, len(set)+1-len(setsBySize))...)
			}
			setsBySize[len(set)], count = append(setsBySize[len(set)], slices.Clone(set)), count+1
			progress.Report(ctx, "sets found", count, 0)
			err = checkResultCount(count)
		}
		for v := range candidates.All() {
			if err != nil || len(set) >= maxSize || len(set)+candidates.Len() < minSize {
				return
			}
			candidates.Remove(v)
			extend(append(set, v), candidates.Intersection(g.Neighbours(v)))
		}
	}
	extend(nil, g.Nodes())
	if err != nil {
		return nil, err
	}
	return slices.Concat(setsBySize...), nil
}
