// Package dataframe unpacks data frames, and selects, recycles and concatenates their rows and columns.
package dataframe

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

// A Frame is an unpacked data frame, whose columns can be modified.
type Frame struct {
	Names    []string // nil if the columns are unnamed
	Columns  []value.Value
	RowNames value.Vector
}

// Unpack returns x as a Frame whose Names and Columns can be modified without changing x.
func Unpack(x *value.List) Frame {
	return Frame{slices.Clone(value.Names(x)), slices.Clone(x.V), value.AsVector(x.Attr("row.names"))}
}

// NewEmptyFrame returns a Frame with rowCount rows and no columns.
func NewEmptyFrame(rowCount int) Frame {
	return Frame{Names: []string{}, RowNames: value.NewAutomaticRowNames(rowCount)}
}

// RowCount returns the number of rows.
func (f Frame) RowCount() int { return f.RowNames.Len() }

// Add appends column under name.
func (f *Frame) Add(name string, column value.Value) {
	f.Names, f.Columns = append(f.Names, name), append(f.Columns, column)
}

// Pack returns f as a value of class data.frame.
func (f Frame) Pack() *value.List {
	return value.With(value.WithClass(f.ToList(), "data.frame"), "row.names", f.RowNames)
}

// PackLike returns f with the class and other attributes of prototype.
func (f Frame) PackLike(prototype value.Value) *value.List {
	x := value.With(value.WithAttrsOf(value.Of(f.Columns), prototype), "class", value.Null)
	x = value.With(value.With(x, "names", f.ToList().Attr("names")), "row.names", f.RowNames)
	return value.With(x, "class", prototype.Attr("class"))
}

// ToList returns the columns of f as a named list without a class.
func (f Frame) ToList() *value.List {
	if len(f.Columns) == 0 {
		return value.With(value.ListOf(), "names", value.Strs())
	}
	return value.WithNames(value.Of(f.Columns), f.Names)
}

// ToFrame is as.data.frame, with dispatch.
func ToFrame(c *eval.Call, x value.Value) *value.List {
	if !value.IsFrame(x) {
		x = c.Invoke("as.data.frame", x)
	}
	return RequireFrame(x)
}

// ReadFrameArg converts the argument called name to a data frame. A vector becomes a column with that name.
func ReadFrameArg(c *eval.Call, name string) *value.List {
	x := c.Arg(name)
	if value.IsAtomic(x) && value.Dim(x) == nil {
		return value.NewFrame(value.Named(name, WithoutNames(x)))
	}
	if len(value.Dim(x)) == 1 && !value.IsObject(x) {
		return value.WithNames(ToFrame(c, x), []string{name})
	}
	return ToFrame(c, x)
}

// RequireFrame returns x, and raises an error unless it is a data frame whose columns all have its row count.
func RequireFrame(x value.Value) *value.List {
	if !value.IsFrame(x) {
		panic(value.Errorf("the as.data.frame method returned %s, not a data frame", eval.Describe(x)))
	}
	for j, column := range value.AsList(x) {
		if value.RowCount(column) != value.FrameRowCount(x) {
			panic(value.Errorf("corrupt data frame: column %d has %d rows, not %d", j+1, value.RowCount(column),
				value.FrameRowCount(x)))
		}
	}
	return x.(*value.List)
}

// SelectRows is an interruptible value.SelectRows, because generating unique names for repeated rows is slow.
func SelectRows(c *eval.Call, x *value.List, rows []int) *value.List {
	return c.RunInterruptible(len(rows)*(x.Len()+eval.FormatStepsPerElement), func() value.Value {
		return value.SelectRows(x, rows)
	}).(*value.List)
}

// RecycleRows repeats the rows of a column until there are n.
func RecycleRows(column value.Value, n int) value.Value {
	rowCount := value.RowCount(column)
	switch {
	case rowCount == n:
		return column
	case value.IsPlain(column):
		return value.AsVector(column).Recycle(n)
	case value.IsFactor(column) && value.Dim(column) == nil:
		return value.WithAttrsOf(value.AsVector(column).Recycle(n), WithoutNames(column))
	}
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i % max(rowCount, 1)
	}
	return WithoutNames(value.SelectRows(column, rows))
}

// WithoutNames returns column without its names, if it is atomic.
func WithoutNames(column value.Value) value.Value {
	switch {
	case !value.IsAtomic(column) || value.Names(column) == nil:
		return column
	case column.Attr("dim").Len() == 1: // such as the result of tapply
		return value.With(column, "dimnames", value.Null)
	}
	return value.With(column, "names", value.Null)
}

// HasExplicitRowNames reports whether the row names of f are neither automatic nor all empty.
func HasExplicitRowNames(f Frame) bool {
	if labels, ok := f.RowNames.(*value.Character); ok {
		return slices.ContainsFunc(labels.V, func(label string) bool { return label != "" })
	}
	return !value.IsAutomaticRowNames(f.RowNames)
}

// FormatRowNames returns the row names of the data frame x as strings.
func FormatRowNames(c *eval.Call, x value.Value) []string { return c.Labels(x.Attr("row.names")) }
