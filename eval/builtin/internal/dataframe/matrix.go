package dataframe

import (
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
)

// ExpandNestedColumns returns f with each matrix or data frame column replaced by its columns.
func (f Frame) ExpandNestedColumns() Frame {
	result := Frame{Names: []string{}, RowNames: f.RowNames}
	for j, column := range f.Columns {
		name := ""
		if f.Names != nil {
			name = f.Names[j]
		}
		var nested Frame
		switch {
		case value.IsFrame(column):
			nested = Unpack(column.(*value.List)).ExpandNestedColumns()
		case len(value.Dim(column)) > 1:
			nested.Names = value.DimLabels(FlattenToMatrix(column.(value.Vector)), 1)
			nested.Columns = value.Map(value.FlattenColumns(column), func(v value.Vector) value.Value { return v })
		default:
			result.Add(name, column)
			continue
		}
		if nested.Names == nil {
			nested.Names = convert.GenerateNames("", len(nested.Columns))
		}
		for k, part := range nested.Columns {
			if len(nested.Columns) == 1 {
				result.Add(name, part)
			} else {
				result.Add(name+"."+nested.Names[k], part)
			}
		}
	}
	return result
}

// IsNumber reports whether column is logical or numeric, and not a date or time.
func IsNumber(column value.Value) bool {
	return value.IsNumeric(column) && !value.IsInstant(column)
}

// AsMatrix is as.matrix for a data frame. Numeric columns are formatted if any column is not numeric or a list.
func AsMatrix(c *eval.Call, x *value.List) value.Vector {
	f := Unpack(x).ExpandNestedColumns()
	isText := func(column value.Value) bool { return !IsNumber(column) && column.Type() != value.ComplexType }
	isList := func(column value.Value) bool { return column.Type() == value.ListType }
	if slices.ContainsFunc(f.Columns, isList) {
		f.Columns = value.Map(f.Columns, value.Unfactor)
	} else if slices.ContainsFunc(f.Columns, isText) {
		f.Columns = value.Map(f.Columns, func(column value.Value) value.Value { return formatColumn(c, column) })
	}
	return f.ToMatrix()
}

func formatColumn(c *eval.Call, column value.Value) value.Value {
	if value.IsFactor(column) || column.Type() == value.CharacterType || column.Type() == value.LogicalType {
		return value.Of(value.Labels(column))
	}
	text := value.Of(slices.Clone(value.AsStrings(c.Invoke("format", column))))
	text.Put(FindIndexes(value.FindCompleteRows(column), false), value.Str(value.NAString))
	return text
}

// ToMatrix returns the columns of f, which must all be vectors, as a matrix. Automatic row names are dropped.
func (f Frame) ToMatrix() value.Vector {
	cells := value.Concat(f.Columns...)
	if cells == value.Null {
		cells = value.Lgls()
	}
	var labels []string
	if HasExplicitRowNames(f) {
		labels = value.AsStrings(f.RowNames)
	}
	if len(f.Names) == 0 {
		f.Names = nil
	}
	return value.WithDimNames(value.WithDim(cells, f.RowCount(), len(f.Columns)), nil, labels, f.Names)
}

// GetRowLabels returns the names of a vector, or of an array's first dimension.
func GetRowLabels(x value.Value) []string {
	if value.Dim(x) != nil {
		return value.DimLabels(x, 0)
	}
	return value.Names(x)
}

// FlattenToMatrix returns the array x as a matrix with the same rows.
func FlattenToMatrix(x value.Vector) value.Vector {
	dim := value.Dim(x)
	if len(dim) == 2 {
		return x
	}
	names := []string{""}
	for d := 1; d < len(dim); d++ {
		labels, extendedNames := value.DimLabels(x, d), []string{}
		if labels == nil {
			labels = convert.GenerateNames("", dim[d])
		}
		for _, label := range labels {
			for _, name := range names {
				extendedNames = append(extendedNames, name+"."+label)
			}
		}
		names = extendedNames
	}
	matrix := value.WithDim(x, dim[0], len(names))
	if x.Attr("dimnames") == value.Null {
		return matrix
	}
	return value.WithDimNames(matrix, nil, value.DimLabels(x, 0), value.Map(names, func(name string) string {
		return name[1:]
	}))
}
