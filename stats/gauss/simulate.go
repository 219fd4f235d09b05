package gauss

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/progress"
	"chordal/stats/linalg"
	"chordal/stats/rng"
)

// DrawNormals returns a rowCount by columnCount matrix with the same variates as generator.Normals. It reports
// progress, and stops if ctx is cancelled.
func DrawNormals(ctx context.Context, generator *rng.Generator, rowCount, columnCount int) (linalg.Matrix, error) {
	const batchSize = 1 << 16
	z := linalg.New(rowCount, columnCount)
	for start := 0; start < len(z.Data) && ctx.Err() == nil; start += batchSize {
		progress.Report(ctx, "values drawn", start, len(z.Data))
		generator.FillNormal(z.Data[start:min(start+batchSize, len(z.Data))])
	}
	return z, ctx.Err()
}

// Draw returns rowCount normal vectors, as rows, with mean zero and the covariance matrix sigma.
func Draw(ctx context.Context, generator *rng.Generator, rowCount int, sigma linalg.Matrix) (linalg.Matrix, error) {
	factor, err := factorize(sigma)
	if err != nil {
		return linalg.Matrix{}, err
	}
	z, err := DrawNormals(ctx, generator, rowCount, sigma.Rows)
	if err != nil {
		return linalg.Matrix{}, err
	}
	return linalg.Mul(z, factor.U), nil
}

// DrawRecursive transforms normals, whose rows are independent standard normal vectors, into rows x with A x
// = e, for the upper triangular matrix a and errors e with the specified variances.
func DrawRecursive(normals, a linalg.Matrix, variances []float64) linalg.Matrix {
	standardDeviations := make([]float64, len(variances))
	for i, variance := range variances {
		standardDeviations[i] = math.Sqrt(variance)
	}
	return linalg.SolveUpper(a, normals.ScaleColumns(standardDeviations).Transpose()).Transpose()
}

// NormalizeRows returns x with each row scaled to Euclidean length 1.
func NormalizeRows(x linalg.Matrix) linalg.Matrix {
	transposedMatrix := x.Transpose()
	for i := range transposedMatrix.Cols {
		floats.Scale(1/floats.Norm(transposedMatrix.Col(i), 2), transposedMatrix.Col(i))
	}
	return transposedMatrix.Transpose()
}
