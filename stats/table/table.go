// Package table implements contingency tables and their statistics. One dense Table type represents counts,
// potentials and conditional probabilities; Counts computes the margins of a data set whose full table may
// not fit in memory.
//
// Variables are numbered from 0. Their names and levels are stored separately, in a Domain, so that
// arithmetic never compares strings.
package table

import (
	"fmt"
	"slices"

	"chordal/graphs/base/indices"
)

// MaxCells is the maximum number of cells of a Table, which is 1 GiB of float64 values.
const MaxCells = 1 << 27

// A Variable is a factor's name and the names of its levels.
type Variable struct {
	Name   string
	Levels []string
}

// A Domain lists variables by number.
type Domain []Variable

// Names returns the name of each variable.
func (d Domain) Names() []string {
	names := make([]string, len(d))
	for v := range d {
		names[v] = d[v].Name
	}
	return names
}

// Dims returns each variable's number of levels.
func (d Domain) Dims() []int {
	dims := make([]int, len(d))
	for v := range d {
		dims[v] = len(d[v].Levels)
	}
	return dims
}

// Find returns the number of the variable with this name, or -1.
func (d Domain) Find(name string) int {
	return slices.IndexFunc(d, func(v Variable) bool { return v.Name == name })
}

// A Table has a number for each combination of the levels of its variables.
// One without variables has a single cell. Methods return new tables, unless
// their name ends in By or their comment says otherwise.
type Table struct {
	Vars  []int     // the variable of each dimension, all distinct
	Dims  []int     // the number of levels of each
	Cells []float64 // the first dimension changes fastest
}

// A TooLargeError reports a table with more than MaxCells cells.
type TooLargeError struct {
	Variables int
	Cells     float64
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("a table of these %d variables would have %.4g cells; the limit is %d", e.Variables, e.Cells,
		MaxCells)
}

// Size returns the number of cells of a table with the extents dims. It is a float64 so that it cannot
// overflow.
func Size(dims []int) float64 {
	size := 1.0
	for _, levelCount := range dims {
		size *= float64(levelCount)
	}
	return size
}

// New returns a table of zeros, or a *TooLargeError.
func New(vars, dims []int) (*Table, error) {
	size := Size(dims)
	if !(size <= MaxCells) {
		return nil, &TooLargeError{len(dims), size}
	}
	return &Table{vars, dims, make([]float64, int(size))}, nil
}

// FromCells wraps cells, which it does not copy, as a table of the variables 0, 1, ...
func FromCells(dims []int, cells []float64) *Table {
	return &Table{indices.Range(len(dims)), dims, cells}
}

// Clone returns a table with its own cells.
func (t *Table) Clone() *Table { return &Table{t.Vars, t.Dims, slices.Clone(t.Cells)} }

// Fill sets every cell to x, and returns t.
func (t *Table) Fill(x float64) *Table {
	for i := range t.Cells {
		t.Cells[i] = x
	}
	return t
}

// Total returns the sum of the cells.
func (t *Table) Total() (total float64) {
	for _, x := range t.Cells {
		total += x
	}
	return total
}

// CountPositive returns the number of positive cells.
func (t *Table) CountPositive() (count int) {
	for _, x := range t.Cells {
		if x > 0 {
			count++
		}
	}
	return count
}

// ScaleBy multiplies every cell by x.
func (t *Table) ScaleBy(x float64) {
	for i := range t.Cells {
		t.Cells[i] *= x
	}
}

// SelectDims returns the extents of vars, which must be variables of t.
func (t *Table) SelectDims(vars []int) []int {
	dims := make([]int, len(vars))
	for i, v := range vars {
		dims[i] = t.Dims[slices.Index(t.Vars, v)]
	}
	return dims
}

// Stride returns the index distance between the cells for successive levels of v, or 0 if t does not have v.
func (t *Table) Stride(v int) int {
	i := slices.Index(t.Vars, v)
	if i >= 0 {
		return int(Size(t.Dims[:i]))
	}
	return 0
}

// newZeroTable returns a table of zeros on vars, a subset of t's variables, which cannot exceed MaxCells.
func (t *Table) newZeroTable(vars []int) *Table {
	dims := t.SelectDims(vars)
	return &Table{slices.Clone(vars), dims, make([]float64, int(Size(dims)))}
}

// Margin sums over all the variables but vars, which must be t's. The result
// has its dimensions in the order of vars, so Margin also permutes.
func (t *Table) Margin(vars []int) *Table {
	margin := t.newZeroTable(vars)
	Project(t, margin).Sum(margin.Cells, t.Cells)
	return margin
}

// Permute returns t with its dimensions in the order of vars.
func (t *Table) Permute(vars []int) *Table {
	result := t.newZeroTable(vars)
	Project(result, t).Spread(result.Cells, t.Cells)
	return result
}

// Slice fixes vars[i] at the zero-based level levels[i], and drops its dimension.
func (t *Table) Slice(vars, levels []int) *Table {
	offset := 0
	for i, v := range vars {
		offset += levels[i] * t.Stride(v)
	}
	slice := t.newZeroTable(slices.DeleteFunc(slices.Clone(t.Vars), func(v int) bool {
		return slices.Contains(vars, v)
	}))
	Project(slice, t).Spread(slice.Cells, t.Cells[offset:])
	return slice
}

// SelectLevels returns t restricted to the specified levels of v, in that order.
func (t *Table) SelectLevels(v int, levels []int) *Table {
	position, stride := slices.Index(t.Vars, v), t.Stride(v)
	result := &Table{Vars: t.Vars, Dims: slices.Clone(t.Dims)}
	result.Dims[position] = len(levels)
	result.Cells = make([]float64, 0, int(Size(result.Dims)))
	for start := 0; start < len(t.Cells); start += stride * t.Dims[position] {
		for _, level := range levels {
			result.Cells = append(result.Cells, t.Cells[start+level*stride:][:stride]...)
		}
	}
	return result
}

// Normalize returns t divided by its margin on conditioningSet: the conditional distribution of the other
// variables. A slice of zeros stays zero.
func (t *Table) Normalize(conditioningSet []int) *Table {
	result := t.Clone()
	result.DivideBy(t.Margin(conditioningSet))
	return result
}
