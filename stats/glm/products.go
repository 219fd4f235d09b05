package glm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/parallel"
	"chordal/stats/linalg"
)

// matrixProducts provides the products with a design X that the normal equations need.
type matrixProducts interface {
	// computeGram returns X'WX in row-major order. Only its upper triangle is defined.
	computeGram(ctx context.Context, weights []float64) ([]float64, error)
	multiply(coefficients []float64) []float64
	multiplyTransposed(v []float64) []float64
}

func newMatrixProducts(d Design) (matrixProducts, error) {
	margins := newMargins(d)
	if margins != nil {
		return margins, nil
	}
	// The dense kernel is faster unless the columns outnumber a row's nonzeros by this ratio.
	const minSparsityRatio = 6
	if d.estimateNonzerosPerRow()*minSparsityRatio < float64(len(d.Columns)) {
		return newSparseRows(d), nil
	}
	computedColumns := Design{Rows: d.Rows, Columns: slices.DeleteFunc(slices.Clone(d.Columns), Column.isStored)}
	if err := computedColumns.checkMemory(1); err != nil {
		return nil, err
	}
	return newDenseColumns(d), nil
}

// estimateNonzerosPerRow estimates how many entries of a row are not zero.
func (d Design) estimateNonzerosPerRow() (nonzeroCount float64) {
	for _, column := range d.Columns {
		nonzeroFraction := 1.0
		for _, component := range column {
			if component.Factor != nil {
				nonzeroFraction *= float64(floats.Count(func(x float64) bool { return x != 0 }, component.Values)) /
					float64(len(component.Values))
			}
		}
		nonzeroCount += nonzeroFraction
	}
	return nonzeroCount
}

// sumOverRows splits the rows into chunks, calls add to accumulate each chunk into a zeroed vector of length
// size, and returns the sum of those vectors. The chunks depend only on rowCount and size, so the rounding is
// deterministic.
func sumOverRows(ctx context.Context, rowCount, size int, add func(sum []float64, from, to int)) ([]float64, error) {
	const maxChunks, maxScratchCells = 16, 1 << 23
	sums := make([][]float64, max(1, min(maxChunks, rowCount/blockRows, maxScratchCells/max(1, size))))
	err := parallel.For(ctx, len(sums), func(_, chunk int) {
		sums[chunk] = make([]float64, size)
		end := (chunk + 1) * rowCount / len(sums)
		for from := chunk * rowCount / len(sums); from < end && ctx.Err() == nil; from += blockRows {
			add(sums[chunk], from, min(end, from+blockRows))
		}
	})
	if err != nil {
		return nil, err
	}
	for _, sum := range sums[1:] {
		floats.Add(sums[0], sum)
	}
	return sums[0], nil
}

type denseColumns struct {
	rowCount int
	columns  [][]float64
}

func newDenseColumns(d Design) denseColumns {
	x := denseColumns{d.Rows, make([][]float64, len(d.Columns))}
	for j, column := range d.Columns {
		if column.isStored() {
			x.columns[j] = column[0].Values
		} else {
			x.columns[j] = make([]float64, d.Rows)
			column.Fill(x.columns[j], 0, math.NaN())
		}
	}
	return x
}

func (x denseColumns) computeGram(ctx context.Context, weights []float64) ([]float64, error) {
	const panelRows = 1024
	p := len(x.columns)
	return sumOverRows(ctx, x.rowCount, p*p, func(sum []float64, from, to int) {
		sqrtWeights, panel := make([]float64, panelRows), make([]float64, p*panelRows)
		for ; from < to; from += panelRows {
			n := min(panelRows, to-from)
			for i, w := range weights[from : from+n] {
				sqrtWeights[i] = math.Sqrt(w)
			}
			for j, column := range x.columns {
				floats.MulTo(panel[j*n:(j+1)*n], column[from:from+n], sqrtWeights[:n])
			}
			floats.Add(sum, linalg.Gram(linalg.Matrix{Rows: n, Cols: p, Data: panel[:n*p]}).Data)
		}
	})
}

func (x denseColumns) multiply(coefficients []float64) []float64 {
	product := make([]float64, x.rowCount)
	forEachRowBlock(x.rowCount, func(from, to int) {
		for j, column := range x.columns {
			floats.AddScaled(product[from:to], coefficients[j], column[from:to])
		}
	})
	return product
}

func (x denseColumns) multiplyTransposed(v []float64) []float64 {
	product, _ := sumOverRows(context.Background(), x.rowCount, len(x.columns), func(sum []float64, from, to int) {
		for j, column := range x.columns {
			sum[j] += floats.Dot(column[from:to], v[from:to])
		}
	})
	return product
}

type entry struct {
	column int
	value  float64
}

type sparseRows struct {
	columnCount int
	rows        [][]entry
}

func newSparseRows(d Design) sparseRows {
	x, rowCapacity := sparseRows{len(d.Columns), make([][]entry, d.Rows)}, int(d.estimateNonzerosPerRow())+1
	forEachRowBlock(d.Rows, func(from, to int) {
		rows, values, buffer := x.rows[from:to], make([]float64, to-from), make([]entry, (to-from)*rowCapacity)
		for i := range rows {
			rows[i] = slices.Clip(buffer[i*rowCapacity : (i+1)*rowCapacity])[:0]
		}
		for j, column := range d.Columns {
			column.Fill(values, from, math.NaN())
			for i, v := range values {
				if v != 0 {
					rows[i] = append(rows[i], entry{j, v})
				}
			}
		}
	})
	return x
}

func (x sparseRows) computeGram(ctx context.Context, weights []float64) ([]float64, error) {
	return sumOverRows(ctx, len(x.rows), x.columnCount*x.columnCount, func(sum []float64, from, to int) {
		for i, row := range x.rows[from:to] {
			for k, a := range row {
				out, weightedValue := sum[a.column*x.columnCount:], weights[from+i]*a.value
				for _, b := range row[k:] {
					out[b.column] += weightedValue * b.value
				}
			}
		}
	})
}

func (x sparseRows) multiply(coefficients []float64) []float64 {
	product := make([]float64, len(x.rows))
	for i, row := range x.rows {
		for _, e := range row {
			product[i] += e.value * coefficients[e.column]
		}
	}
	return product
}

func (x sparseRows) multiplyTransposed(v []float64) []float64 {
	product := make([]float64, x.columnCount)
	for i, row := range x.rows {
		for _, e := range row {
			product[e.column] += e.value * v[i]
		}
	}
	return product
}
