package mixed

import (
	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/memory"
	"chordal/stats/linalg"
	"chordal/stats/table"
)

// ComputeCellMeans returns the table of factors in cases, and a matrix whose column i holds the means of y in cell
// i. The means of an empty cell are NaN.
func ComputeCellMeans(
	cases *table.Cases, factors []int, y linalg.Matrix,
) (counts *table.Table, means linalg.Matrix, err error) {
	counts, err = cases.Tabulate(factors)
	if err == nil {
		err = memory.Check(8 * float64(y.Cols) * float64(len(counts.Cells)))
	}
	if err != nil {
		return nil, means, err
	}
	means = linalg.New(y.Cols, len(counts.Cells))
	for row, cell := range locateCells(cases, counts) {
		for j := range y.Cols {
			means.Col(cell)[j] += y.At(row, j)
		}
	}
	for cell, count := range counts.Cells {
		for j := range y.Cols {
			means.Col(cell)[j] /= count
		}
	}
	return counts, means, nil
}

func locateCells(cases *table.Cases, t *table.Table) []int {
	cells := make([]int, cases.Rows)
	cases.Locate(t, 0, cells)
	return cells
}

// ComputeCellCovariances returns the maximum likelihood covariance matrix of y in each cell of counts, a table from
// ComputeCellMeans, as a column, and the pooled covariance matrix.
func ComputeCellCovariances(
	cases *table.Cases, counts *table.Table, y linalg.Matrix,
) (cellCovariances, pooledCovariance linalg.Matrix, err error) {
	if err := memory.Check(8 * float64(y.Cols*y.Cols) * float64(len(counts.Cells))); err != nil {
		return cellCovariances, pooledCovariance, err
	}
	rows := make([][]int, len(counts.Cells))
	for row, cell := range locateCells(cases, counts) {
		rows[cell] = append(rows[cell], row)
	}
	cellCovariances, pooledCovariance = linalg.New(y.Cols*y.Cols, len(rows)), linalg.New(y.Cols, y.Cols)
	for cell, count := range counts.Cells {
		copy(cellCovariances.Col(cell), linalg.Covariance(y.Select(rows[cell], indices.Range(y.Cols)), count).Data)
		if count > 0 {
			floats.AddScaled(pooledCovariance.Data, count/float64(y.Rows), cellCovariances.Col(cell))
		}
	}
	return cellCovariances, pooledCovariance, nil
}
