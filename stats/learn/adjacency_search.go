package learn

import (
	"context"
	"fmt"
	"iter"
	"sync/atomic"

	"chordal/graphs"
	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
)

// An adjacencySearch removes the edges of a skeleton whose endpoints a test separates. Every constraint-based learner
// embeds one, and supplies the tests.
type adjacencySearch struct {
	ctx          context.Context
	cancel       context.CancelCauseFunc
	skeleton     *graphs.Graph
	isSequential bool                // run every task on the calling goroutine, in order
	isRequired   func(u, v int) bool // reports whether an edge is exempt from removal
}

// runParallel calls work for each of taskCount tasks, in parallel unless s.isSequential, and reports progress under
// label.
func (s *adjacencySearch) runParallel(label string, taskCount int, work func(task int)) {
	if s.isSequential {
		for task := 0; task < taskCount && s.ctx.Err() == nil; task++ {
			work(task)
		}
		return
	}
	var doneCount atomic.Int64
	progress.Report(s.ctx, label, 0, taskCount)
	_ = parallel.For(s.ctx, taskCount, func(_, task int) { // the learner reports the cause
		work(task)
		progress.Report(s.ctx, label, int(doneCount.Add(1)), taskCount)
	})
}

// removeSeparableEdges removes the skeleton's edges that are not required and satisfy isSeparable. It tests all the
// edges before it removes any.
func (s *adjacencySearch) removeSeparableEdges(label string, isSeparable func(u, v int) bool) {
	edges := s.skeleton.Edges()
	shouldRemove := make([]bool, len(edges))
	s.runParallel(label, len(edges), func(i int) {
		shouldRemove[i] = !s.isRequired(edges[i].From, edges[i].To) && isSeparable(edges[i].From, edges[i].To)
	})
	for i, edge := range edges {
		if shouldRemove[i] {
			s.skeleton.Remove(graphs.Undirected, edge.From, edge.To)
		}
	}
}

// iterateLevels joins every pair that satisfies isAllowed. It then yields the sizes of conditioning set from 0, each
// with a progress label, until the size exceeds maxSize or no node has enough neighbours for a test.
func (s *adjacencySearch) iterateLevels(isAllowed func(u, v int) bool, maxSize int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for v := 0; v < s.skeleton.Len() && s.ctx.Err() == nil; v++ {
			for u := range v {
				if isAllowed(u, v) {
					s.skeleton.Add(graphs.Undirected, u, v)
				}
			}
		}
		for size := 0; size <= maxSize && s.hasDegreeAbove(size) && s.ctx.Err() == nil; size++ {
			if !yield(size, fmt.Sprintf("pairs tested given %d variables", size)) {
				return
			}
		}
	}
}

func (s *adjacencySearch) hasDegreeAbove(degree int) bool {
	for v := range s.skeleton.Len() {
		if s.skeleton.Neighbours(v).Len() > degree {
			return true
		}
	}
	return false
}

// iterateSubsets yields the subsets of candidates with size members, in lexicographic order of position, until the
// search is cancelled. It reuses the slice.
func (s *adjacencySearch) iterateSubsets(candidates []int, size int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		if size > len(candidates) {
			return
		}
		buffer := make([]int, 2*size)
		positions, subset := buffer[:size], buffer[size:]
		for i := range positions {
			positions[i], subset[i] = i, candidates[i]
		}
		for s.ctx.Err() == nil && yield(subset) {
			i := size - 1
			for i >= 0 && positions[i] == len(candidates)-size+i {
				i--
			}
			if i < 0 {
				return
			}
			for position := positions[i] + 1; i < size; i, position = i+1, position+1 {
				positions[i], subset[i] = position, candidates[position]
			}
		}
	}
}
