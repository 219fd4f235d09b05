package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/exact"
	"chordal/stats/table"
)

// Conditional converts counts to the distribution of the first variable given the others, after adding
// pseudoCount to every cell. It is NaN for a combination of the other variables whose total is zero.
func Conditional(counts *table.Table, pseudoCount float64) *table.Table {
	return JointConditional(counts, 1, pseudoCount)
}

// JointConditional is Conditional for the joint distribution of the first responseCount variables.
func JointConditional(counts *table.Table, responseCount int, pseudoCount float64) *table.Table {
	conditional := counts.Clone()
	floats.AddConst(pseudoCount, conditional.Cells)
	for column := range slices.Chunk(conditional.Cells, max(1, int(table.Size(counts.Dims[:responseCount])))) {
		divideCells(column, exact.Sum(column))
	}
	return conditional
}

// FillUniform replaces each NaN of conditional by the uniform probability, and reports whether there was one.
func FillUniform(conditional *table.Table) (hasFilled bool) {
	for i, p := range conditional.Cells {
		if math.IsNaN(p) {
			conditional.Cells[i], hasFilled = 1/float64(conditional.Dims[0]), true
		}
	}
	return hasFilled
}

// EstimateCliquePotentials estimates a decomposable model from margins, its cliques' counts in an order with the
// running intersection property. A potential is the distribution of its clique, smoothed by pseudoCount,
// given the earlier cliques.
func EstimateCliquePotentials(margins []*table.Table, pseudoCount float64) []*table.Table {
	potentials, isSeen := make([]*table.Table, len(margins)), map[int]bool{}
	for i, margin := range margins {
		var separator []int
		for _, v := range margin.Vars {
			if isSeen[v] {
				separator = append(separator, v)
			}
			isSeen[v] = true
		}
		smoothedMargin := margin.Clone()
		floats.AddConst(pseudoCount, smoothedMargin.Cells)
		potentials[i] = smoothedMargin.Normalize(separator)
	}
	return potentials
}
