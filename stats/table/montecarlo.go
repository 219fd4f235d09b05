package table

import (
	"context"
	"errors"
	"math"

	"chordal/graphs/base/progress"
	"chordal/stats/rng"
)

// ExtremeCounts counts the random tables that are at least as extreme as the data.
type ExtremeCounts struct {
	Total     int   // by the absolute value of the statistic's sum over the strata
	ByStratum []int // by its absolute value in each stratum
}

// MonteCarlo draws drawCount tables with each stratum's margins, under independence. It applies statistic to
// each stratum, and counts the absolute values that are at least as large as the observed one.
func (s Strata) MonteCarlo(
	ctx context.Context, generator *rng.Generator, drawCount int, statistic func(Strata) float64,
) (ExtremeCounts, error) {
	for _, n := range s.Cells {
		if n != math.Trunc(n) || n > math.MaxInt32/float64(s.Rows*s.Columns) {
			return ExtremeCounts{}, errors.New("a Monte Carlo test needs integer counts small enough to sum in 32 bits")
		}
	}
	isAsExtreme := func(simulatedValue, observed float64) bool {
		return math.Abs(simulatedValue) >= math.Abs(observed)*(1-1e-9)-1e-9
	}
	extremes, sums, observedSum := ExtremeCounts{ByStratum: make([]int, s.Len())}, make([]float64, drawCount), 0.0
	for stratum := range s.Len() {
		observed := statistic(s.At(stratum))
		observedSum += observed
		drawTable := s.newSampler(stratum, generator)
		for i := range sums {
			if err := ctx.Err(); err != nil {
				return extremes, err
			}
			if i%1024 == 0 {
				progress.Report(ctx, "tables simulated", stratum*drawCount+i, s.Len()*drawCount)
			}
			simulatedValue := statistic(drawTable())
			sums[i] += simulatedValue
			if isAsExtreme(simulatedValue, observed) {
				extremes.ByStratum[stratum]++
			}
		}
	}
	for _, sum := range sums {
		if isAsExtreme(sum, observedSum) {
			extremes.Total++
		}
	}
	return extremes, nil
}

// newSampler returns a function that draws a table with the margins of stratum. Each call overwrites the
// previous result.
func (s Strata) newSampler(stratum int, generator *rng.Generator) func() Strata {
	rowTotals, columnTotals := make([]float64, s.Rows), make([]float64, s.Columns)
	if s.ComputeTotals(stratum, rowTotals, columnTotals) < 2 || s.Rows < 2 || s.Columns < 2 {
		return func() Strata { return s.At(stratum) }
	}
	toIntegers := func(totals []float64) (counts []int) {
		for _, n := range totals {
			counts = append(counts, int(n))
		}
		return counts
	}
	sampler := rng.NewTableSampler(toIntegers(rowTotals), toIntegers(columnTotals))
	counts := make([]int32, s.Rows*s.Columns)
	simulatedTable := Strata{s.Rows, s.Columns, 1, make([]float64, len(counts))}
	return func() Strata {
		sampler.Draw(generator, counts)
		for i, n := range counts {
			simulatedTable.Cells[i] = float64(n)
		}
		return simulatedTable
	}
}
