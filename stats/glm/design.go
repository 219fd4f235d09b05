// Package glm fits linear and generalized linear models.
//
// Small or ill-conditioned problems are solved by QR. Large ones are solved
// from X'WX, which is formed from the margins of a table when every variable
// is a factor, and otherwise from sparse or dense rows.
package glm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/parallel"
	"chordal/stats/exact"
)

// A Factor assigns each case a level, from 1 to Levels.
type Factor struct {
	Codes  []int32
	Levels int
}

// A Component is one variable's contribution to a column: a value for each level of Factor or, if that is
// nil, for each case.
type Component struct {
	Factor *Factor
	Values []float64
}

// A Column is the product of its components. With none, it is the intercept.
type Column []Component

// isStored reports whether the column is a single numeric vector, which needs no computation.
func (c Column) isStored() bool { return len(c) == 1 && c[0].Factor == nil }

// A Design is a design matrix that is materialized only on demand.
type Design struct {
	Rows    int
	Columns []Column
}

// NewDenseDesign returns the design of the column-major matrix cells.
func NewDenseDesign(cells []float64, rows, columns int) Design {
	d := Design{Rows: rows, Columns: make([]Column, columns)}
	for j := range d.Columns {
		d.Columns[j] = Column{{Values: cells[j*rows : (j+1)*rows]}}
	}
	return d
}

// Select returns the design of the given columns.
func (d Design) Select(columns []int) Design {
	return Design{Rows: d.Rows, Columns: indices.Pick(d.Columns, columns)}
}

// Fill writes the column's entries, starting at firstRow, to out. A factor code outside the levels gives
// missingValue.
func (c Column) Fill(out []float64, firstRow int, missingValue float64) {
	if len(c) > 0 && c[0].Factor == nil {
		copy(out, c[0].Values[firstRow:])
		c = c[1:]
	} else {
		for i := range out {
			out[i] = 1
		}
	}
	for _, component := range c {
		if component.Factor == nil {
			floats.Mul(out, component.Values[firstRow:firstRow+len(out)])
			continue
		}
		for i, code := range component.Factor.Codes[firstRow : firstRow+len(out)] {
			level := uint(code - 1)
			if level < uint(len(component.Values)) {
				out[i] *= component.Values[level]
			} else {
				out[i] = missingValue
			}
		}
	}
}

// ToMatrix materializes the design in column-major order.
func (d Design) ToMatrix(missingValue float64) []float64 {
	cells := make([]float64, d.Rows*len(d.Columns))
	forEachRowBlock(d.Rows, func(from, to int) {
		for j, column := range d.Columns {
			column.Fill(cells[j*d.Rows+from:j*d.Rows+to], from, missingValue)
		}
	})
	return cells
}

// Multiply returns X times the coefficients.
func (d Design) Multiply(coefficients []float64, missingValue float64) []float64 {
	product := make([]float64, d.Rows)
	forEachRowBlock(d.Rows, func(from, to int) {
		entries := make([]float64, to-from)
		for j, column := range d.Columns {
			column.Fill(entries, from, missingValue)
			floats.AddScaled(product[from:to], coefficients[j], entries)
		}
	})
	return product
}

// collectFactors returns the distinct factors of the design, and whether it has no
// other variables.
func (d Design) collectFactors() (factors []*Factor, hasOnlyFactors bool) {
	hasOnlyFactors = true
	for _, column := range d.Columns {
		for _, component := range column {
			if component.Factor == nil {
				hasOnlyFactors = false
			} else if !slices.Contains(factors, component.Factor) {
				factors = append(factors, component.Factor)
			}
		}
	}
	return factors, hasOnlyFactors
}

// blockRows is the number of rows in a parallel task: large enough to amortize scheduling, and small enough
// to fit in a core's cache.
const blockRows = 4096

// forEachRowBlock calls processBlock on consecutive ranges of rows, in parallel.
func forEachRowBlock(rows int, processBlock func(from, to int)) {
	if rows <= blockRows {
		processBlock(0, rows)
		return
	}
	// One pass over the rows is too short to need cancellation, so no error is possible.
	_ = parallel.For(context.Background(), (rows+blockRows-1)/blockRows, func(_, block int) {
		processBlock(block*blockRows, min(rows, (block+1)*blockRows))
	})
}

// ColumnMeans returns the mean of each column.
func (d Design) ColumnMeans() []float64 {
	means, entries := make([]float64, len(d.Columns)), make([]float64, d.Rows)
	for j, column := range d.Columns {
		column.Fill(entries, 0, math.NaN())
		means[j] = exact.Sum(entries) / float64(d.Rows)
	}
	return means
}

// CentreColumns returns a design of the same shape, in which centres[j] is subtracted from each column j in columns
// and the other columns are zero.
func (d Design) CentreColumns(columns []int, centres []float64) Design {
	centred := Design{
		Rows: d.Rows, Columns: slices.Repeat([]Column{{{Values: make([]float64, d.Rows)}}}, len(d.Columns)),
	}
	for _, j := range columns {
		entries := make([]float64, d.Rows)
		d.Columns[j].Fill(entries, 0, math.NaN())
		floats.AddConst(-centres[j], entries)
		centred.Columns[j] = Column{{Values: entries}}
	}
	return centred
}

// Predict returns X times the coefficients, omitting the aliased columns, whose coefficients are NaN.
func (d Design) Predict(coefficients []float64, missingValue float64) []float64 {
	estimableColumns := slices.DeleteFunc(indices.Range(len(coefficients)), func(j int) bool {
		return math.IsNaN(coefficients[j])
	})
	return d.Select(estimableColumns).Multiply(indices.Pick(coefficients, estimableColumns), missingValue)
}
