package glm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
)

// PredictionVariances returns x'Cx for each row x of d, where C is the inverse of the X'WX that qr factorizes: the
// variance of a prediction divided by the dispersion.
func PredictionVariances(d Design, qr linalg.QR) []float64 {
	variances, factor := make([]float64, d.Rows), qr.Factors.LeadingSubmatrix(qr.Rank, qr.Rank)
	if qr.Rank == 0 {
		return variances
	}
	forEachRowBlock(d.Rows, func(from, to int) {
		rows := linalg.New(to-from, qr.Rank)
		for k, j := range qr.Pivot[:qr.Rank] {
			d.Columns[j].Fill(rows.Col(k), from, math.NaN())
		}
		whitenedRows := linalg.SolveUpperTransposed(factor, rows.Transpose())
		for i := range to - from {
			variances[from+i] = floats.Dot(whitenedRows.Col(i), whitenedRows.Col(i))
		}
	})
	return variances
}

// computeAliasMatrix returns one column for each aliased column of the design: its coefficients as a linear
// combination of the non-aliased columns. Rows and columns are in the order of qr.Pivot.
func computeAliasMatrix(qr linalg.QR) linalg.Matrix {
	p := len(qr.Pivot)
	if qr.Rank == 0 {
		return linalg.New(qr.Rank, p-qr.Rank)
	}
	leadingRows := qr.Factors.LeadingSubmatrix(qr.Rank, p)
	return linalg.SolveUpper(leadingRows.LeadingSubmatrix(qr.Rank, qr.Rank), linalg.Matrix{
		Rows: qr.Rank, Cols: p - qr.Rank, Data: leadingRows.Data[qr.Rank*qr.Rank:],
	})
}

// FindNonEstimableRows returns the rows of d whose predictions would change with the
// choice of which aliased columns to drop.
func FindNonEstimableRows(d Design, qr linalg.QR, tolerance float64) (rows []int) {
	if qr.Rank == len(qr.Pivot) {
		return nil
	}
	aliases, rowNorms := computeAliasMatrix(qr), make([]float64, d.Rows)
	for column := range slices.Chunk(d.ToMatrix(math.NaN()), max(1, d.Rows)) {
		for i, x := range column {
			rowNorms[i] = math.Hypot(rowNorms[i], x)
		}
	}
	for k, j := range qr.Pivot[qr.Rank:] {
		direction := make([]float64, len(qr.Pivot))
		for i, coefficient := range aliases.Col(k) {
			direction[qr.Pivot[i]] = coefficient
		}
		direction[j] = -1
		limit := tolerance * floats.Norm(direction, 2)
		for i, projection := range d.Multiply(direction, math.NaN()) {
			if math.Abs(projection) > limit*rowNorms[i] {
				rows = append(rows, i)
			}
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// StandardErrors returns the square roots of variances. If slopes is not nil, it returns by the delta method the
// standard errors of a transformation with those derivatives. A NaN variance is returned unchanged.
func StandardErrors(variances, slopes []float64) []float64 {
	return tabulate(len(variances), func(i int) float64 {
		switch {
		case math.IsNaN(variances[i]):
			return variances[i]
		case slopes == nil:
			return math.Sqrt(variances[i])
		}
		return math.Sqrt(variances[i]) * math.Abs(slopes[i])
	})
}
