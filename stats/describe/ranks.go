package describe

import (
	"cmp"
	"math"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
)

// A TieMethod selects the ranks that equal values receive.
type TieMethod uint8

// The tie methods. Each is described by the ranks of two equal values that sort at positions 1 and 2.
const (
	AverageTies TieMethod = iota // 1.5 and 1.5
	MinTies                      // 1 and 1
	MaxTies                      // 2 and 2
	FirstTies                    // 1 and 2
	LastTies                     // 2 and 1
)

// computeRank returns the rank of the value at position, in a group of ties that spans minRank to maxRank.
func (m TieMethod) computeRank(position, minRank, maxRank int) float64 {
	switch m {
	case MinTies:
		return float64(minRank)
	case MaxTies:
		return float64(maxRank)
	case FirstTies:
		return float64(position)
	case LastTies:
		return float64(minRank + maxRank - position)
	}
	return float64(minRank+maxRank) / 2
}

// AssignRanks returns the 1-based ranks of x under method, and the size of each group of ties. order lists the
// indexes of the values other than NaN, by increasing value. A NaN is copied unchanged.
func AssignRanks(x []float64, order []int, method TieMethod) (ranks, tieSizes []float64) {
	ranks = slices.Clone(x)
	for first := 0; first < len(order); {
		next := first + 1
		for next < len(order) && x[order[next]] == x[order[first]] {
			next++
		}
		for i := first; i < next; i++ {
			ranks[order[i]] = method.computeRank(i+1, first+1, next)
		}
		if next-first > 1 {
			tieSizes = append(tieSizes, float64(next-first))
		}
		first = next
	}
	return ranks, tieSizes
}

// Ranks returns the 1-based ranks of x, averaged within ties, and the size of each group of ties. A NaN is
// copied unchanged.
func Ranks(x []float64) (ranks, tieSizes []float64) {
	type indexedValue struct {
		value float64
		index int
	}
	sorted := make([]indexedValue, 0, len(x))
	for i, v := range x {
		if !math.IsNaN(v) {
			sorted = append(sorted, indexedValue{v, i})
		}
	}
	slices.SortFunc(sorted, func(a, b indexedValue) int { return cmp.Compare(a.value, b.value) })
	order := make([]int, len(sorted))
	for i, element := range sorted {
		order[i] = element.index
	}
	return AssignRanks(x, order, AverageTies)
}

// Concordance returns the number of concordant pairs of x and y minus the number of discordant pairs. It adds
// cases in the order of x to a Fenwick tree over the ranks of y.
func Concordance(x, y []float64) (score float64) {
	if linalg.Column(x).HasNaN() || linalg.Column(y).HasNaN() {
		return math.NaN()
	}
	ranks, _ := Ranks(y)
	order, tree := indices.Range(len(x)), make([]int, len(x)+1)
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(x[i], x[j]) })
	countUpTo := func(rank int) (count int) {
		for ; rank > 0; rank &= rank - 1 {
			count += tree[rank]
		}
		return count
	}
	for first, next := 0, 0; first < len(order); first = next {
		for ; next < len(order) && x[order[next]] == x[order[first]]; next++ {
			rank := int(ranks[order[next]])
			score += float64(countUpTo(rank-1) - (first - countUpTo(rank)))
		}
		for _, i := range order[first:next] {
			for rank := int(ranks[i]); rank < len(tree); rank += rank & -rank {
				tree[rank]++
			}
		}
	}
	return score
}
