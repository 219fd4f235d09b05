package formula

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

// selectRows restricts f to the zero-based rows.
func (f *Frame) selectRows(rows []int) {
	rowCount := f.RowCount()
	rows = value.Map(rows, func(row int) int {
		if row >= rowCount {
			return -1
		}
		return row
	})
	for i, column := range f.Columns {
		f.Columns[i].Value = TakeRows(value.AsVector(column.Value), rows)
	}
	f.RowNames = f.RowNames.Take(rows)
	_, firstIndexes := value.GroupElements(f.RowNames)
	if len(firstIndexes) < len(rows) || slices.Contains(rows, -1) {
		f.RowNames = value.Of(value.MakeUnique(value.Map(value.AsStrings(f.RowNames), value.FormatNAString)))
	}
}

// TakeRows selects rows of the vector or matrix column, retaining attributes such as contrasts.
func TakeRows(column value.Vector, rows []int) value.Value {
	result := value.Value(value.Select(column, rows))
	dim := value.Dim(column)
	if len(dim) == 2 {
		cells := column.Take(value.ComputeCellPositions(dim, [][]int{rows, value.Range(dim[1])}))
		result = value.WithDimNames(value.WithDim(cells, len(rows), dim[1]), nil, nil, value.DimLabels(column, 1))
	}
	for name, attr := range value.Attrs(column) {
		if name != "names" && name != "dim" && name != "dimnames" && name != "tsp" {
			result = value.With(result, name, attr)
		}
	}
	return result
}

// findIncompleteRows reports for each row whether it contains an NA. It returns nil if no row does.
func (f *Frame) findIncompleteRows() (incompleteMask []bool) {
	rowCount := f.RowCount()
	markRow := func(cell int) {
		if incompleteMask == nil {
			incompleteMask = make([]bool, rowCount)
		}
		incompleteMask[cell%rowCount] = true
	}
	for _, column := range f.Columns {
		switch x := column.Value.(type) {
		case *value.Double:
			for i, number := range x.V {
				if number != number {
					markRow(i)
				}
			}
		case *value.Integer:
			for i, number := range x.V {
				if number == value.NAInt {
					markRow(i)
				}
			}
		case value.Vector:
			for i := range x.Len() {
				if x.IsNA(i) {
					markRow(i)
				}
			}
		}
	}
	return incompleteMask
}

func (f *Frame) handleNAs(c *eval.Call, action value.Value) {
	if action == nil {
		action = c.Option("na.action")
	}
	name := ""
	if builtin, ok := action.(value.Builtin); ok {
		name = builtin.Name()
	} else if text, ok := action.(*value.Character); ok && text.Len() == 1 {
		name = text.V[0]
	}
	switch {
	case action == value.Null || name == "na.pass":
	case name == "na.omit" || name == "na.exclude":
		f.omitRows(f.findIncompleteRows(), strings.TrimPrefix(name, "na."))
	case name == "na.fail":
		if f.findIncompleteRows() != nil {
			panic(value.Errorf("missing values in object"))
		}
	case name != "":
		*f = *FrameFromValue(c.Apply(c.MustFindFunction(name, c.Env()), value.Arg{Value: f.ToValue(c)}), f.Terms)
	case value.IsFunction(action):
		*f = *FrameFromValue(c.Apply(action, value.Arg{Value: f.ToValue(c)}), f.Terms)
	default:
		panic(value.Errorf("'na.action' must be a function or its name, not %s", eval.Describe(action)))
	}
}

func (f *Frame) omitRows(incompleteMask []bool, class string) {
	if incompleteMask == nil {
		return
	}
	var completeRows, omittedRows []int
	for row, isIncomplete := range incompleteMask {
		if isIncomplete {
			omittedRows = append(omittedRows, row)
		} else {
			completeRows = append(completeRows, row)
		}
	}
	f.OmittedRows = value.WithClass(
		value.WithNames(value.ToOneBased(omittedRows), value.AsStrings(f.RowNames.Take(omittedRows))), class)
	f.selectRows(completeRows)
}
