package hypothesis

import (
	"context"
	"errors"

	"chordal/graphs/base/progress"
	"chordal/stats/linalg"
	"chordal/stats/rng"
)

// estimateMonteCarloPValue returns the fraction of statistics that are at least observed, among
// replicateCount draws and observed itself.
func estimateMonteCarloPValue(
	ctx context.Context, observed float64, replicateCount int, draw func() (float64, error),
) (float64, error) {
	extremeCount := 1.0
	for replicate := range replicateCount {
		if replicate%1024 == 0 {
			progress.Report(ctx, "tables simulated", replicate, replicateCount)
		}
		statistic, err := draw()
		err = errors.Join(err, ctx.Err())
		if err != nil {
			return 0, err
		}
		if statistic >= observed*(1-64*linalg.Epsilon) {
			extremeCount++
		}
	}
	return extremeCount / float64(replicateCount+1), nil
}

func newTableSampler(table linalg.Matrix) *rng.TableSampler {
	rows, cols, _ := Margins(table)
	return rng.NewTableSampler(toIntegers(rows), toIntegers(cols))
}

// SimulateIndependence returns the p-value of a fit to a table of integer counts, from random tables with the
// same margins.
func (f ChiSquaredFit) SimulateIndependence(
	ctx context.Context, g *rng.Generator, table linalg.Matrix, replicateCount int,
) (float64, error) {
	sampler, sample := newTableSampler(table), make([]int32, len(table.Data))
	return estimateMonteCarloPValue(ctx, f.Statistic, replicateCount, func() (float64, error) {
		sampler.Draw(g, sample)
		return computePearsonStatistic(sample, f.Expected, 0), nil
	})
}

// SimulateGoodnessOfFit returns the p-value of a fit from random samples of the given size.
func (f ChiSquaredFit) SimulateGoodnessOfFit(
	ctx context.Context, g *rng.Generator, probs []float64, size, replicateCount int,
) (float64, error) {
	counts := make([]int32, len(probs))
	return estimateMonteCarloPValue(ctx, f.Statistic, replicateCount, func() (float64, error) {
		const batchSize = 1 << 20 // cases drawn between cancellation checks
		clear(counts)
		for remaining := size; remaining > 0 && ctx.Err() == nil; remaining -= batchSize {
			cases, err := g.SampleWeighted(probs, min(remaining, batchSize), true)
			if err != nil {
				return 0, err
			}
			for _, cell := range cases {
				counts[cell]++
			}
		}
		return computePearsonStatistic(counts, f.Expected, 0), nil
	})
}

// SimulateFisher estimates the p-value of Fisher's exact test from replicateCount random tables with the
// margins of table.
func SimulateFisher(ctx context.Context, g *rng.Generator, table linalg.Matrix, replicateCount int) (float64, error) {
	sampler, sample := newTableSampler(table), make([]int32, len(table.Data))
	return estimateMonteCarloPValue(ctx, computePathLength(table), replicateCount, func() (length float64, err error) {
		sampler.Draw(g, sample)
		for _, count := range sample {
			length += sampler.LogFactorial(int(count))
		}
		return length, nil
	})
}
