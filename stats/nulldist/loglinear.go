package nulldist

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
	"chordal/stats/hypergraph"
	"chordal/stats/loglin"
	"chordal/stats/rng"
	"chordal/stats/table"
)

// SimulateLogLinear returns the null cumulants of the deviance of submodel within supermodel, two log-linear models
// for the same variables of counts. ok is false if their table is too large to simulate.
//
// It draws tables from the fit of submodel, and one more from the fit of each. That fit is more uneven than the true
// distribution, which biases the deviance, and the difference between the two generations estimates the bias.
func SimulateLogLinear(
	ctx context.Context, counts *table.Counts, submodel, supermodel hypergraph.Class,
) (cumulants Cumulants, ok bool, err error) {
	const minPairs, maxPairs, targetWork, maxWork = 40, 400, 1 << 23, 1 << 21
	vars := submodel.Variables()
	work := counts.Size(vars) * float64(len(submodel)+len(supermodel))
	if work > maxWork {
		return cumulants, false, nil
	}
	observed, err := counts.Margin(vars)
	if err != nil {
		return cumulants, false, err
	}
	df := supermodel.Dimension(counts.Dims()) - submodel.Dimension(counts.Dims())
	if slices.ContainsFunc(observed.Cells, isFractional) || hasSmallBias(counts, supermodel, df) {
		return ChiSquaredCumulants(df), true, nil
	}
	comparison := logLinearComparison{observed.Dims, submodel.Renumber(vars), supermodel.Renumber(vars)}
	_, fitted, err := comparison.fitModels(ctx, observed.Cells)
	if err != nil {
		return cumulants, false, err
	}
	// The order of the cells must not depend on that of the variables or levels. Single precision makes fitted counts
	// equal that differ by rounding error.
	order := indices.Range(len(fitted))
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(float32(fitted[i]), float32(fitted[j])),
			cmp.Compare(observed.Cells[i], observed.Cells[j]))
	})
	pairCount := int(min(max(targetWork/work, minPairs), maxPairs))
	deviances := [2][]float64{make([]float64, pairCount), make([]float64, pairCount)}
	err = parallel.Try(ctx, pairCount, func(pair int) (err error) {
		progress.Report(ctx, "tables simulated", pair, pairCount)
		generator, expected := newGenerator(pair), fitted
		for generation := 0; generation < len(deviances) && err == nil; generation++ {
			deviances[generation][pair], expected, err = comparison.fitModels(
				progress.Suppress(ctx), drawTable(generator, counts.Total(), expected, order))
		}
		return err
	})
	firstMean, firstVariance := stat.MeanVariance(deviances[0], nil)
	secondMean, secondVariance := stat.MeanVariance(deviances[1], nil)
	// The covariance of the generations is the variance of the mean given the sufficient statistics. It is absent
	// from the conditional variance, once in the first generation's, and twice in the second's.
	covariance := max(0, stat.Covariance(deviances[0], deviances[1], nil))
	cumulants.Mean = max(0, 2*firstMean-secondMean)
	cumulants.Variance = max(firstVariance, (firstVariance+secondVariance)/2) - covariance
	cumulants.Third = 2 * cumulants.Variance * table.Quotient(cumulants.Variance, cumulants.Mean)
	return cumulants, true, err
}

// hasSmallBias reports whether the margins of class have counts so large that the mean of a deviance on df within
// class is close to df. A cell that is expected to have m cases adds about 1 / (6m) to that mean.
func hasSmallBias(counts *table.Counts, class hypergraph.Class, df float64) bool {
	const maxShift = 0.2 // in standard deviations
	bias := 0.0
	for _, generator := range class {
		margin := counts.OccupiedCounts(generator)
		bias += (counts.Size(generator) - float64(len(margin))) / 4
		for _, count := range margin {
			bias += 1 / (4 * (count + 1))
		}
	}
	return bias <= maxShift*math.Sqrt(2*df)
}

// drawTable returns a multinomial table of caseCount cases with probabilities proportional to expected. It draws the
// cells in order.
func drawTable(generator *rng.Generator, caseCount float64, expected []float64, order []int) []float64 {
	cells, remainingMass := make([]float64, len(expected)), make([]float64, len(order)+1)
	for i, cell := range slices.Backward(order) {
		remainingMass[i] = remainingMass[i+1] + expected[cell]
	}
	for i, cell := range order {
		if expected[cell] > 0 && caseCount > 0 {
			cells[cell] = generator.Binomial(caseCount, expected[cell]/remainingMass[i])
			caseCount -= cells[cell]
		}
	}
	return cells
}

// A logLinearComparison is a pair of nested models for tables with the level counts dims.
type logLinearComparison struct {
	dims                 []int
	submodel, supermodel hypergraph.Class
}

// fitModels returns the deviance between the models for the table of cells, and the fitted counts of the submodel.
func (c logLinearComparison) fitModels(
	ctx context.Context, cells []float64,
) (deviance float64, fitted []float64, err error) {
	counts, vars := table.FromTable(table.FromCells(c.dims, cells)), indices.Range(len(c.dims))
	scaling := loglin.Scaling{Tolerance: 1e-3, MaxCycles: 100}
	subfit, err := scaling.Run(ctx, counts, vars, c.submodel)
	if err != nil {
		return 0, nil, err
	}
	superLogLik := counts.LogLik(vars)
	if len(c.supermodel) > 1 {
		superfit, err := scaling.Run(ctx, counts, vars, c.supermodel)
		if err != nil {
			return 0, nil, err
		}
		superLogLik = superfit.LogLik()
	}
	fittedTable, err := subfit.Distribution(nil).ToTable(vars)
	if err != nil {
		return 0, nil, err
	}
	return max(0, 2*(superLogLik-subfit.LogLik())), fittedTable.Cells, nil
}
