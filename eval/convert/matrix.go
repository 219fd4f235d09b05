package convert

import (
	"slices"

	"chordal/eval/value"
	"chordal/stats/linalg"
)

// AsMatrix converts a numeric matrix, a data frame of numeric columns, or a vector as one column.
// argumentName identifies v in error messages. The result may share v's storage, so do not write to it.
func AsMatrix(v value.Value, argumentName string) linalg.Matrix {
	switch {
	case value.IsS4Matrix(v):
		return AsMatrix(DenseFromS4(v), argumentName)
	case value.IsFrame(v):
		m := linalg.Matrix{Rows: value.FrameRowCount(v)}
		m.Data = make([]float64, 0, m.Rows*v.Len())
		for _, column := range value.Fields(v) {
			if !value.IsNumeric(column.Value) {
				panic(
					value.Errorf("'%s' must be numeric", argumentName).Detailf(
						", but its column '%s' is of class \"%s\"", column.Name, value.Class(column.Value)[0]))
			}
			block := AsMatrix(column.Value, argumentName)
			m.Data, m.Cols = append(m.Data, block.Data...), m.Cols+block.Cols
		}
		return m
	case value.IsFactor(v):
		panic(value.Errorf("'%s' must be numeric, not a factor", argumentName))
	case !value.IsNumeric(v):
		panic(value.Errorf("'%s' must be numeric, not of type \"%s\"", argumentName, v.Type()))
	case value.IsMatrix(v):
		dim := value.Dim(v)
		return linalg.Matrix{Rows: dim[0], Cols: dim[1], Data: value.AsDoubles(v)}
	}
	return linalg.Column(value.AsDoubles(v))
}

// AsSquareMatrix is AsMatrix, but raises an error unless the result is square.
func AsSquareMatrix(v value.Value, argumentName string) linalg.Matrix {
	m := AsMatrix(v, argumentName)
	if m.Rows != m.Cols {
		panic(value.Errorf("'%s' (%d x %d) must be square", argumentName, m.Rows, m.Cols))
	}
	return m
}

// RowLabels returns the row names of AsMatrix(v), or nil.
func RowLabels(v value.Value) []string {
	switch {
	case value.IsMatrix(v):
		return value.DimLabels(v, 0)
	case !value.IsFrame(v):
		return value.Names(v)
	case value.HasAutomaticRowNames(v):
		return nil
	}
	return value.AsStrings(v.Attr("row.names"))
}

// ColumnLabels returns the column names of AsMatrix(v), or nil.
func ColumnLabels(v value.Value) (labels []string) {
	if value.IsMatrix(v) {
		return value.DimLabels(v, 1)
	}
	if !value.IsFrame(v) {
		return nil
	}
	for _, column := range value.Fields(v) {
		if !value.IsMatrix(column.Value) || value.Dim(column.Value)[1] == 1 {
			labels = append(labels, column.Name)
			continue
		}
		suffixes := value.DimLabels(column.Value, 1)
		if suffixes == nil {
			suffixes = GenerateNames("", value.Dim(column.Value)[1])
		}
		labels = slices.Concat(labels, value.Map(suffixes, func(suffix string) string {
			return column.Name + "." + suffix
		}))
	}
	return labels
}

// FromMatrix returns m as an R matrix, which takes ownership of its storage. rowLabels and columnLabels may
// be nil.
func FromMatrix(m linalg.Matrix, rowLabels, columnLabels []string) *value.Double {
	result := value.WithDim(value.Of(m.Data), m.Rows, m.Cols)
	if rowLabels == nil && columnLabels == nil {
		return result
	}
	return value.WithDimNames(result, nil, rowLabels, columnLabels)
}
