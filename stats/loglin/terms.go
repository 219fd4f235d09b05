package loglin

import (
	"context"
	"math"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/memory"
	"chordal/graphs/base/progress"
	"chordal/stats/hypergraph"
	"chordal/stats/table"
)

// ComputeParameters returns the expansion of the logarithm of fitted: its mean, and for each term of class a table
// that sums to zero over each variable. A cell fitted as zero makes the terms that involve it non-finite.
func ComputeParameters(
	ctx context.Context, fitted *table.Table, class hypergraph.Class,
) (intercept float64, terms []*table.Table, err error) {
	if err := memory.Check(estimateTermBytes(fitted, class)); err != nil {
		return 0, nil, err
	}
	logCounts := fitted.Clone()
	for i, count := range logCounts.Cells {
		logCounts.Cells[i] = math.Log(count)
		if i%(1<<16) == 0 && ctx.Err() != nil {
			return 0, nil, ctx.Err()
		}
	}
	computeMeans := func(t *table.Table, vars []int) *table.Table {
		margin := t.Margin(vars)
		margin.ScaleBy(float64(len(margin.Cells)) / float64(len(t.Cells)))
		return margin
	}
	means := make([]*table.Table, len(class))
	for g, generator := range class {
		means[g] = computeMeans(logCounts, generator)
		if ctx.Err() != nil {
			return 0, nil, ctx.Err()
		}
	}
	termVars := class.Terms()
	for _, vars := range termVars {
		progress.Report(ctx, "terms of the fit", len(terms), len(termVars))
		if ctx.Err() != nil {
			return 0, nil, ctx.Err()
		}
		g := 0
		for !hypergraph.Contains(class[g], vars) {
			g++
		}
		term := computeMeans(means[g], vars)
		for _, v := range vars {
			centre := computeMeans(term, indices.Without(vars, v))
			table.Project(term, centre).Apply(term.Cells, centre.Cells, func(x, y float64) float64 { return x - y })
		}
		terms = append(terms, term)
	}
	return computeMeans(logCounts, nil).Cells[0], terms, nil
}

// estimateTermBytes returns an upper bound on the memory for the tables of every subset of each generator of
// class.
func estimateTermBytes(fitted *table.Table, class hypergraph.Class) (bytes float64) {
	const bytesPerCell, bytesPerTable = 8, 300
	for _, generator := range class {
		cellCount, tableCount := 1.0, 1.0
		for _, levelCount := range fitted.SelectDims(generator) {
			cellCount, tableCount = cellCount*float64(levelCount+1), 2*tableCount
		}
		bytes += bytesPerCell*cellCount + bytesPerTable*tableCount
	}
	return bytes
}
