// Package loess fits local polynomial regressions on several predictors (Cleveland and Devlin 1988).
package loess

import (
	"context"
	"math"
	"slices"

	"chordal/stats/describe"
	"chordal/stats/linalg"
	"chordal/stats/quantile"
)

// Options are the fraction of the cases in each neighbourhood, and the degree of the polynomial: 0, 1 or 2.
type Options struct {
	Span   float64
	Degree int
}

// ComputeResiduals returns the residuals of each column of responses from its local regression on predictors, with
// tricube weights. Each case is fitted exactly, not by interpolation.
func (o Options) ComputeResiduals(ctx context.Context, predictors, responses linalg.Matrix) (linalg.Matrix, error) {
	n, x, residuals := predictors.Rows, standardize(predictors), responses.Clone()
	neighbourCount := max(1, min(n, int(o.Span*float64(n)+1e-9)))
	for i := 0; i < n && ctx.Err() == nil; i++ {
		offsets, distances := x.Clone(), make([]float64, n)
		for j := range x.Cols {
			for row, coordinate := range x.Col(j) {
				offset := coordinate - x.At(i, j)
				offsets.Set(row, j, offset)
				distances[row] += offset * offset
			}
		}
		squaredRadius := quantile.Select(slices.Clone(distances), neighbourCount-1) * max(1, o.Span)
		rootWeights := make([]float64, n)
		for row, distance := range distances {
			if distance == 0 {
				rootWeights[row] = 1
			} else if ratio := distance / squaredRadius; ratio < 1 {
				base := 1 - ratio*math.Sqrt(ratio)
				rootWeights[row] = base * math.Sqrt(base)
			}
		}
		qr := linalg.NewQR(o.buildDesign(offsets, rootWeights), 1e-7)
		for j := range responses.Cols {
			residuals.Col(j)[i] -= qr.Coefficients(multiplyElements(rootWeights, responses.Col(j)), 0)[0]
		}
	}
	return residuals, ctx.Err()
}

// buildDesign returns the monomials in offsets up to the degree, with each row scaled by rootWeights.
func (o Options) buildDesign(offsets linalg.Matrix, rootWeights []float64) linalg.Matrix {
	cells := slices.Clone(rootWeights)
	for j := 0; j < offsets.Cols && o.Degree >= 1; j++ {
		linearTerm := multiplyElements(rootWeights, offsets.Col(j))
		cells = append(cells, linearTerm...)
		for k := 0; k <= j && o.Degree >= 2; k++ {
			cells = append(cells, multiplyElements(linearTerm, offsets.Col(k))...)
		}
	}
	return linalg.Matrix{Rows: offsets.Rows, Cols: len(cells) / offsets.Rows, Data: cells}
}

func multiplyElements(x, y []float64) []float64 {
	products := make([]float64, len(x))
	for i := range x {
		products[i] = x[i] * y[i]
	}
	return products
}

// standardize divides each column of x by its 10% trimmed standard deviation, if that is positive.
func standardize(x linalg.Matrix) linalg.Matrix {
	scales, trimCount := slices.Repeat([]float64{1}, x.Cols), (x.Rows+9)/10
	for j := 0; j < x.Cols && x.Rows > 2*trimCount+1; j++ {
		variance := describe.Variance(slices.Sorted(slices.Values(x.Col(j)))[trimCount : x.Rows-
			trimCount])
		if variance > 0 {
			scales[j] = 1 / math.Sqrt(variance)
		}
	}
	return x.ScaleColumns(scales)
}
