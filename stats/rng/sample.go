package rng

import (
	"container/heap"
	"errors"
	"math"
	"slices"

	"chordal/stats/special"
)

// Sample draws size indexes from 0 to n-1. Without replacement, size must be at most n.
func (g *Generator) Sample(n, size int, replace bool) []int {
	const maxDensePopulation = 1e7
	sample := make([]int, size)
	switch {
	case replace || size < 2:
		for i := range sample {
			sample[i] = g.Index(n)
		}
	case n > maxDensePopulation && size <= n/2:
		isSampled := make(map[int]bool, size)
		for i := range sample {
			for sample[i] = g.Index(n); isSampled[sample[i]]; {
				sample[i] = g.Index(n)
			}
			isSampled[sample[i]] = true
		}
	default:
		// offsets[i] is the value at index i minus i, so the zeroed slice is the identity permutation.
		offsets := make([]int32, n)
		for i := range sample {
			index, lastIndex := g.Index(n-i), n-i-1
			sample[i] = index + int(offsets[index])
			offsets[index] = int32(lastIndex-index) + offsets[lastIndex]
		}
	}
	return sample
}

// NormalizeWeights returns weights scaled to sum to 1, or an error if any is negative or not finite, or none is
// positive.
func NormalizeWeights(weights []float64) ([]float64, error) {
	var sum float64
	for _, weight := range weights {
		switch {
		case !special.IsFinite(weight):
			return nil, errors.New("NA in probability vector")
		case weight < 0:
			return nil, errors.New("negative probability")
		}
		sum += weight
	}
	if sum == 0 {
		return nil, errors.New("no positive probabilities")
	}
	probs := make([]float64, len(weights))
	for i, weight := range weights {
		probs[i] = weight / sum
	}
	return probs, nil
}

// SampleWeighted draws size indexes with probabilities proportional to weights.
func (g *Generator) SampleWeighted(weights []float64, size int, replace bool) ([]int, error) {
	const maxInversionOutcomes = 200
	probs, err := NormalizeWeights(weights)
	if err != nil {
		return nil, err
	}
	var positiveCount, nonNegligibleCount int
	for _, p := range probs {
		if p > 0 {
			positiveCount++
		}
		if p*float64(len(probs)) > 0.1 {
			nonNegligibleCount++
		}
	}
	sample := make([]int, size)
	switch {
	case !replace && size > positiveCount:
		return nil, errors.New("too few positive probabilities")
	case !replace:
		g.drawWithoutReplacement(sample, sortByDescendingProbability(probs))
	case nonNegligibleCount > maxInversionOutcomes:
		g.drawByAlias(sample, probs)
	default:
		distribution := NewCategorical(probs)
		for i := range sample {
			sample[i] = distribution.Draw(g)
		}
	}
	return sample, nil
}

type outcome struct {
	prob  float64
	index int
}

// outcomeHeap is a min-heap that leaves popped outcomes in its backing array, which yields a heapsort.
type outcomeHeap []outcome

func (h outcomeHeap) Len() int           { return len(h) }
func (h outcomeHeap) Less(i, j int) bool { return h[i].prob < h[j].prob }
func (h outcomeHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (*outcomeHeap) Push(any)            { panic("rng: the heap only shrinks") }
func (h *outcomeHeap) Pop() any          { *h = (*h)[:len(*h)-1]; return nil }

// sortByDescendingProbability returns the outcomes in decreasing order of probability. It must use heapsort,
// because the random stream depends on the order of ties.
func sortByDescendingProbability(probs []float64) []outcome {
	outcomes := make([]outcome, len(probs))
	for i, p := range probs {
		outcomes[i] = outcome{p, i}
	}
	remainingHeap := outcomeHeap(outcomes)
	for heap.Init(&remainingHeap); len(remainingHeap) > 1; {
		heap.Pop(&remainingHeap)
	}
	return outcomes
}

// findOutcome returns the index of the first outcome whose cumulative probability is at least u.
func findOutcome(outcomes []outcome, u float64) int {
	var sum float64
	for i, o := range outcomes {
		sum += o.prob
		if u <= sum {
			return i
		}
	}
	return len(outcomes) - 1
}

func (g *Generator) drawWithoutReplacement(sample []int, outcomes []outcome) {
	remainingProbability := 1.0
	for i := range sample {
		outcomeIndex := findOutcome(outcomes, remainingProbability*g.Uniform())
		sample[i], remainingProbability = outcomes[outcomeIndex].index, remainingProbability-outcomes[outcomeIndex].prob
		outcomes = slices.Delete(outcomes, outcomeIndex, outcomeIndex+1)
	}
}

// drawByAlias fills sample by Walker's alias method, as in Ripley (1987): a uniformly drawn index i is
// accepted with probability thresholds[i], and otherwise replaced by alias[i].
func (g *Generator) drawByAlias(sample []int, probs []float64) {
	n := len(probs)
	thresholds, alias, queue := make([]float64, n), make([]int, n), make([]int, n)
	underfullEnd, overfullStart := 0, n // queue holds the indexes with thresholds below 1, then the others
	for i, p := range probs {
		thresholds[i], alias[i] = p*float64(n), i
		if thresholds[i] < 1 {
			queue[underfullEnd], underfullEnd = i, underfullEnd+1
		} else {
			queue[overfullStart-1], overfullStart = i, overfullStart-1
		}
	}
	for next := 0; next < overfullStart && overfullStart < n; next++ {
		overfullIndex := queue[overfullStart]
		alias[queue[next]] = overfullIndex
		thresholds[overfullIndex] += thresholds[queue[next]] - 1
		if thresholds[overfullIndex] < 1 {
			overfullStart++
		}
	}
	for i := range sample {
		var fraction float64
		if g.UsesRounding {
			u := g.Uniform() * float64(n)
			sample[i], fraction = int(u), u-math.Floor(u)
		} else {
			sample[i], fraction = g.Index(n), g.Uniform()
		}
		if fraction >= thresholds[sample[i]] {
			sample[i] = alias[sample[i]]
		}
	}
}
