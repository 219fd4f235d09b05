package nulldist

import (
	"math"
	"slices"

	"chordal/stats/rng"
)

// newGenerator returns a generator with a fixed seed for each stream.
func newGenerator(stream int) *rng.Generator {
	generator := new(rng.Generator)
	generator.Seed(int32(1 + 7919*stream))
	return generator
}

// The number of draws is between minDraws and maxDraws, and visits about targetCellDraws cells.
const minDraws, maxDraws, targetCellDraws = 999, 9999, 200_000

func countCells(groups []marginGroup) (cellCount int) {
	for _, group := range groups {
		cellCount += group.stratumCount * len(group.rows) * len(group.columns)
	}
	return cellCount
}

// canSimulate reports whether the tables of groups are within the limits of simulate.
func canSimulate(groups []marginGroup) bool {
	const maxCells = 50_000
	return countCells(groups) <= maxCells &&
		!slices.ContainsFunc(groups, func(group marginGroup) bool { return group.total > math.MaxInt32 })
}

// simulate returns draws of the sum of a statistic over random tables with the margins of groups.
func simulate(groups []marginGroup, newEvaluator func(margins) evaluator) []float64 {
	toIntegers := func(totals []float64) (counts []int) {
		for _, total := range totals {
			counts = append(counts, int(total))
		}
		return counts
	}
	generator := newGenerator(0)
	sums := make([]float64, min(max(targetCellDraws/countCells(groups), minDraws), maxDraws))
	for _, group := range groups {
		sampler := rng.NewTableSampler(toIntegers(group.rows), toIntegers(group.columns))
		evaluate := newEvaluator(group.margins)
		counts := make([]int32, len(group.rows)*len(group.columns))
		cells := make([]float64, len(counts))
		for draw := range group.stratumCount * len(sums) {
			sampler.Draw(generator, counts)
			for i, count := range counts {
				cells[i] = float64(count)
			}
			sums[draw%len(sums)] += evaluate(cells)
		}
	}
	return sums
}

// A sample is a simulated Distribution. Beyond its largest draws it decays like tail, so that small p-values
// remain ordered.
type sample struct {
	draws []float64 // in increasing order
	tail  Cumulants
}

func newSample(draws []float64, tail Cumulants) sample {
	slices.Sort(draws)
	return sample{draws, tail}
}

func (s sample) Method() Method { return Simulated }

func (s sample) LogUpper(x float64) float64 {
	index, _ := slices.BinarySearch(s.draws, x-computeTieTolerance(x))
	logP := math.Log(float64(len(s.draws)-index+1) / float64(len(s.draws)+1))
	if index == len(s.draws) {
		logP += s.tail.LogUpper(x) - s.tail.LogUpper(s.draws[index-1])
	}
	return logP
}
