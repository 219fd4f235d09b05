package glm

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
)

// Indicators returns the identity matrix of order n in column-major order, without column base. A negative
// base retains every column.
func Indicators(n, base int) []float64 {
	cells := make([]float64, n*n)
	for level := range n {
		cells[level*n+level] = 1
	}
	if base < 0 {
		return cells
	}
	return slices.Delete(cells, base*n, (base+1)*n)
}

// SumContrasts returns the n-1 columns that each compare a level with the last level.
func SumContrasts(n int) []float64 {
	cells := Indicators(n, n-1)
	for column := range slices.Chunk(cells, n) {
		column[n-1] = -1
	}
	return cells
}

// HelmertContrasts returns the n-1 columns that each compare a level with the preceding levels.
func HelmertContrasts(n int) []float64 {
	cells := make([]float64, n*(n-1))
	for j := range n - 1 {
		floats.AddConst(-1, cells[j*n:j*n+j+1])
		cells[j*n+j+1] = float64(j + 1)
	}
	return cells
}

// CompleteContrasts extends contrasts of n levels to n-1 columns, with columns
// that are orthogonal to them and to the constant.
func CompleteContrasts(cells []float64, n int) ([]float64, error) {
	inputMatrix := linalg.Matrix{
		Rows: n, Cols: len(cells)/n + 1, Data: append(slices.Repeat([]float64{1}, n), cells...),
	}
	qr := linalg.NewQR(inputMatrix, DefaultTolerance)
	if qr.Rank < inputMatrix.Cols {
		return nil, errors.New("singular contrast matrix")
	}
	return slices.Concat(cells, qr.Q(n).Data[len(inputMatrix.Data):]), nil
}
