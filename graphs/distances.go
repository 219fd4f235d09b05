package graphs

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
)

// ComputeDistances fills matrix, in column-major order, with the length of a shortest path from each source to each
// target, or infinity. The weights are as for Search.
func (net *Network) ComputeDistances(
	ctx context.Context, matrix []float64, sources, targets []int, mode Mode, weights []float64,
) error {
	columnIndexes, rowCount := slices.Repeat([]int{-1}, net.n), len(sources)
	for j, v := range targets {
		columnIndexes[v] = j
	}
	for i := range matrix {
		matrix[i] = math.Inf(1)
	}
	err := net.forEachDistance(ctx, sources, mode, weights,
		func(firstSource int, sourceMask uint64, v int, distance float64) {
			for ; sourceMask != 0 && columnIndexes[v] >= 0; sourceMask &= sourceMask - 1 {
				matrix[firstSource+bits.TrailingZeros64(sourceMask)+rowCount*columnIndexes[v]] = distance
			}
		})
	for j, v := range targets {
		if columnIndexes[v] != j { // a duplicate target
			copy(matrix[rowCount*j:][:rowCount], matrix[rowCount*columnIndexes[v]:])
		}
	}
	return err
}

// A DistanceSummary summarizes the distances from one node to the other nodes reachable from it.
type DistanceSummary struct {
	ReachableCount int
	Sum, Max       float64
}

// SummarizeDistances returns the DistanceSummary of each source. The weights are as for Search.
func (net *Network) SummarizeDistances(
	ctx context.Context, sources []int, mode Mode, weights []float64,
) ([]DistanceSummary, error) {
	summaries := slices.Repeat([]DistanceSummary{{ReachableCount: -1}}, len(sources))
	return summaries, net.forEachDistance(ctx, sources, mode, weights,
		func(firstSource int, sourceMask uint64, _ int, distance float64) {
			for ; sourceMask != 0; sourceMask &= sourceMask - 1 {
				r := &summaries[firstSource+bits.TrailingZeros64(sourceMask)]
				r.ReachableCount, r.Sum, r.Max = r.ReachableCount+1, r.Sum+distance, distance
			}
		})
}

// forEachDistance calls visit for the nodes reachable from sources, by increasing distance. Bit i of sourceMask
// represents sources[firstSource+i]. Calls with different values of firstSource may run concurrently.
func (net *Network) forEachDistance(
	ctx context.Context, sources []int, mode Mode, weights []float64,
	visit func(firstSource int, sourceMask uint64, v int, distance float64),
) error {
	index, batchSize := net.ensureIndex(mode), wordBits
	if weights != nil {
		batchSize = min(max(len(sources)/batchCount, 1), wordBits)
	}
	var completedCount atomic.Int64
	return parallel.For(ctx, (len(sources)+batchSize-1)/batchSize, func(_, task int) {
		firstSource := task * batchSize
		batchSources := sources[firstSource:min(firstSource+batchSize, len(sources))]
		if weights == nil {
			index.searchBitParallel(ctx, batchSources, func(sourceMask uint64, v int, distance float64) {
				visit(firstSource, sourceMask, v, distance)
			})
		} else {
			for i, s := 0, net.newSearch(mode, weights); i < len(batchSources) && ctx.Err() == nil; i++ {
				s.run(batchSources[i])
				for _, v := range s.Order {
					visit(firstSource, 1<<i, v, s.Distance[v])
				}
			}
		}
		progress.Report(ctx, "nodes searched from", int(completedCount.Add(int64(len(batchSources)))), len(sources))
	})
}

// searchBitParallel runs breadth-first search from up to 64 sources, one per bit of a word, so that a node is
// expanded once for all sources at the same distance.
func (x *adjacencyIndex) searchBitParallel(
	ctx context.Context, sources []int, visit func(sourceMask uint64, v int, distance float64),
) {
	type sourceMasks struct{ visited, pending uint64 }
	nodes := make([]sourceMasks, len(x.starts)-1)
	var frontier, nextFrontier []int32
	var frontierMasks []uint64
	enqueue := func(v int32, sourceMask uint64) {
		m := &nodes[v]
		if sourceMask&^m.visited != 0 {
			if m.pending == 0 {
				nextFrontier = append(nextFrontier, v)
			}
			m.pending |= sourceMask &^ m.visited
		}
	}
	for i, v := range sources {
		enqueue(int32(v), 1<<i)
	}
	for distance := 0.0; len(nextFrontier) > 0 && ctx.Err() == nil; distance++ {
		frontier, nextFrontier, frontierMasks = nextFrontier, frontier[:0], frontierMasks[:0]
		for _, v := range frontier {
			m := &nodes[v]
			visit(m.pending, int(v), distance)
			frontierMasks, *m = append(frontierMasks, m.pending), sourceMasks{visited: m.visited | m.pending}
		}
		for i, v := range frontier {
			for _, w := range x.neighbours(int(v)) {
				enqueue(w, frontierMasks[i])
			}
		}
	}
}
