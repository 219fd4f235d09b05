package loglin

import (
	"math"
	"slices"

	"chordal/stats/hypergraph"
	"chordal/stats/table"
)

// IsOnBoundary reports whether a generator's margin has an empty cell. Then some
// cells are fitted as zero, and some parameters cannot be estimated.
func (f *Fit) IsOnBoundary() bool {
	return slices.ContainsFunc(f.Components, func(component hypergraph.Component) bool {
		return slices.ContainsFunc(component.Class, f.counts.HasEmptyCell)
	})
}

// AdjustedDimension returns the number of parameters that can be estimated from the cells with positive
// fitted counts (Bishop, Fienberg and Holland 1975, section 3.8). It is NaN if a component without a closed
// form is too large for the rank computation.
func (f *Fit) AdjustedDimension() (dimension float64) {
	for i, component := range f.Components {
		dimension -= float64(f.counts.Summary(component.Separator).PositiveCount)
		switch {
		case component.IsSaturated():
			dimension += float64(f.counts.Summary(component.Vars).PositiveCount)
		case slices.ContainsFunc(component.Class, f.counts.HasEmptyCell):
			dimension += countEstimableParameters(f.scalingResults[i].Distribution(nil), component, f.counts)
		default:
			dimension += component.Class.Dimension(f.counts.Dims()) + 1
		}
	}
	return dimension
}

// SupportSize returns the number of cells with positive fitted counts, or NaN if the tables are too large to
// count them. The adjusted df is this number minus 1 minus AdjustedDimension.
func (f *Fit) SupportSize() float64 {
	if len(f.Components) == 1 && f.Components[0].IsSaturated() {
		return float64(f.counts.Summary(f.Components[0].Vars).PositiveCount)
	}
	const maxCells = 1 << 22
	for _, component := range f.Components {
		if component.IsSaturated() && f.counts.Size(component.Vars) > maxCells {
			return math.NaN()
		}
	}
	d, err := f.Distribution()
	if err != nil {
		return math.NaN()
	}
	return d.countSupport()
}

// Limits on the size of a rank computation.
const maxDesignColumns, maxRankOperations = 2000, 1 << 28

func countEstimableParameters(d Distribution, component hypergraph.Component, counts *table.Counts) float64 {
	if counts.Size(component.Vars)*float64(len(component.Class)*len(component.Class)+16) > maxRankOperations {
		return math.NaN()
	}
	fitted, err := d.ToTable(component.Vars)
	if err != nil {
		return math.NaN()
	}
	return ComputeDesignRank(fitted, component.Class)
}

// ComputeDesignRank returns the rank of the design matrix of class on the nonzero cells of fitted. The matrix has a
// column for each cell of each generator; above maxDesignColumns the result is NaN.
func ComputeDesignRank(fitted *table.Table, class hypergraph.Class) float64 {
	if len(class) == 0 {
		return 1 // the intercept
	}
	projections, columnOffsets := make([]table.Projection, len(class)), make([]int, len(class)+1)
	for g, generator := range class {
		dims := fitted.SelectDims(generator)
		projections[g] = table.Project(fitted, &table.Table{Vars: generator, Dims: dims})
		columnOffsets[g+1] = columnOffsets[g] + int(table.Size(dims))
	}
	n := columnOffsets[len(class)]
	if n > maxDesignColumns {
		return math.NaN()
	}
	gram, activeColumns := make([]float64, n*n), make([]int, len(class))
	for cell, count := range fitted.Cells {
		if count == 0 {
			continue
		}
		for g, projection := range projections {
			activeColumns[g] = columnOffsets[g] + projection.Index(cell)
			for _, previousColumn := range activeColumns[:g+1] {
				gram[previousColumn*n+activeColumns[g]]++
			}
		}
	}
	return float64(computeRank(gram, n))
}

// computeRank returns the rank of gram, an n by n matrix of cross-products, by Gaussian elimination in its upper
// triangle.
func computeRank(gram []float64, n int) (rank int) {
	pivotTolerance := 1e-9 * slices.Max(gram)
	for i := range n {
		pivotRow := gram[i*n:][:n]
		if pivotRow[i] <= pivotTolerance {
			continue
		}
		rank++
		for j := i + 1; j < n; j++ {
			multiplier := pivotRow[j] / pivotRow[i]
			if multiplier != 0 {
				for k := j; k < n; k++ {
					gram[j*n+k] -= multiplier * pivotRow[k]
				}
			}
		}
	}
	return rank
}
