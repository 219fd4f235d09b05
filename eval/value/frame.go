package value

// IsFrame reports whether v is a data frame, and so a *List of columns.
func IsFrame(v Value) bool { return v.Type() == ListType && Inherits(v, "data.frame") }

// NewFrame returns a data frame with automatic row names. The columns must
// have the same number of rows.
func NewFrame(columns ...Arg) *List {
	rowCount := 0
	if len(columns) > 0 {
		rowCount = RowCount(columns[0].Value)
	}
	frame := NewList(columns...)
	frame = With(frame, "names", Of(NamesOrBlank(frame)))
	return With(WithClass(frame, "data.frame"), "row.names", NewAutomaticRowNames(rowCount))
}

// NewAutomaticRowNames returns the row names 1 to n of a frame without explicit row names. Unlike R's, they
// are always stored in full.
func NewAutomaticRowNames(n int) *Integer {
	rowNames := Sequence(1, n)
	rowNames.isAutomaticRowNames = true
	return rowNames
}

// HasAutomaticRowNames reports whether frame has no explicit row names. The row numbers that a subset retains
// are explicit names, even if they are 1 to n.
func HasAutomaticRowNames(frame Value) bool { return IsAutomaticRowNames(frame.Attr("row.names")) }

// IsAutomaticRowNames is HasAutomaticRowNames for the row names themselves.
func IsAutomaticRowNames(rowNames Value) bool {
	return rowNames.Len() == 0 || rowNames.header().isAutomaticRowNames
}

// CompactRowNames returns rowNames in the form that dput and saved files use: c(NA, -n) if they are
// automatic, and c(NA, n) for any other 1 to n.
func CompactRowNames(rowNames Value) Value {
	switch n := rowNames.Len(); {
	case n > 0 && IsAutomaticRowNames(rowNames):
		return Ints(int(NAInt), -n)
	case n > 2 && Identical(rowNames, Sequence(1, n)):
		return Ints(int(NAInt), n)
	}
	return rowNames
}

// FrameRowCount returns the number of rows of a data frame.
func FrameRowCount(frame Value) int { return frame.Attr("row.names").Len() }

// RowCount is R's NROW.
func RowCount(v Value) int {
	if IsFrame(v) {
		return FrameRowCount(v)
	}
	dim := Dim(v)
	if dim != nil {
		return dim[0]
	}
	return v.Len()
}
