package table

import (
	"errors"
	"math"
	"slices"

	"chordal/stats/exact"
)

// The tests in this file treat the columns of each stratum as ordered, and assign midranks to tied cases
// (Edwards 2000, chapter 5).

// A RankSum is a statistic with its mean and variance under independence.
type RankSum struct{ Value, Mean, Variance float64 }

// CheckRankable returns an error if s holds proportions. Fractional counts are allowed as weights, but the
// variance formulas require a stratum that has any to total more than 2.
func (s Strata) CheckRankable() error {
	for stratum := range s.Len() {
		cells := s.At(stratum).Cells
		if exact.Sum(cells) <= 2 && slices.ContainsFunc(cells, func(n float64) bool { return n != math.Trunc(n) }) {
			return errors.New("a rank test needs counts of cases, not proportions")
		}
	}
	return nil
}

// A rankSummary holds the statistics of one stratum that the rank tests use.
type rankSummary struct {
	rowTotals, columnTotals []float64
	total                   float64
	centredRankSums         []float64 // each row's sum of ranks, minus its expectation
	sumOfSquares            float64   // the sum of the ranks' squared deviations
}

func (s Strata) summarizeRanks(stratum int) rankSummary {
	r := rankSummary{
		rowTotals: make([]float64, s.Rows), columnTotals: make([]float64, s.Columns),
		centredRankSums: make([]float64, s.Rows),
	}
	r.total = s.ComputeTotals(stratum, r.rowTotals, r.columnTotals)
	cumulativeCount := 0.0
	for j, tieCount := range r.columnTotals {
		deviation := cumulativeCount + (tieCount-r.total)/2
		for i, n := range s.At(stratum).Cells[j*s.Rows:][:s.Rows] {
			r.centredRankSums[i] += n * deviation
		}
		cumulativeCount, r.sumOfSquares = cumulativeCount+tieCount, r.sumOfSquares+tieCount*deviation*deviation
	}
	return r
}

// Wilcoxon returns the sum of the ranks in the first of two rows.
func (s Strata) Wilcoxon() (w RankSum) {
	for stratum := range s.Len() {
		r := s.summarizeRanks(stratum)
		mean := r.rowTotals[0] * (r.total + 1) / 2
		w.Value, w.Mean = w.Value+mean+r.centredRankSums[0], w.Mean+mean
		w.Variance += Quotient(r.rowTotals[0]*(r.total-r.rowTotals[0])*r.sumOfSquares, r.total*(r.total-1))
	}
	return w
}

// KruskalWallis returns the chi-squared statistic for a difference between the
// rows' mean ranks.
func (s Strata) KruskalWallis() (statistic, df float64) {
	for stratum := range s.Len() {
		r := s.summarizeRanks(stratum)
		if r.sumOfSquares == 0 {
			continue
		}
		for i, n := range r.rowTotals {
			statistic += (r.total - 1) * Quotient(r.centredRankSums[i]*r.centredRankSums[i], n) / r.sumOfSquares
		}
		df += float64((&Table{Cells: r.rowTotals}).CountPositive() - 1)
	}
	return statistic, df
}

// JonckheereTerpstra counts the pairs of cases in which the one in the later
// row is in the later column too, and half of those in the same column.
func (s Strata) JonckheereTerpstra() (jt RankSum) {
	for stratum := range s.Len() {
		r, cells := s.summarizeRanks(stratum), s.At(stratum).Cells
		cumulativeRowCounts := make([]float64, s.Rows) // each row's count in the preceding columns
		for j := range s.Columns {
			concordantCount := 0.0
			for i, n := range cells[j*s.Rows:][:s.Rows] {
				jt.Value += n * concordantCount
				concordantCount += cumulativeRowCounts[i] + n/2
				cumulativeRowCounts[i] += n
			}
		}
		allPairs, allTriples := countPairsAndTriples(r.total)
		rowPairs, rowTriples := countPairsAndTriples(r.rowTotals...)
		columnPairs, columnTriples := countPairsAndTriples(r.columnTotals...)
		jt.Mean += (allPairs - rowPairs) / 4
		jt.Variance += Quotient((allTriples-rowTriples)*(allTriples-columnTriples), 36*allTriples) +
			Quotient((allPairs-rowPairs)*(allPairs-columnPairs), 8*allPairs)
	}
	return jt
}

// countPairsAndTriples returns the numbers of ordered pairs and triples within groups of the specified sizes.
func countPairsAndTriples(sizes ...float64) (pairs, triples float64) {
	for _, n := range sizes {
		pairs, triples = pairs+n*(n-1), triples+n*(n-1)*(n-2)
	}
	return pairs, triples
}
