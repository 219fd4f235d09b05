package value

import "slices"

// AssignInRow is frame[row, columns] <- v for the common case that changes only cell values, which it does in
// place if frame is owned. v is a scalar, or a list with one scalar per column. In any other case frame is
// unchanged and ok is false.
func AssignInRow(frame *List, row int, columns []int, v Value) (result Value, ok bool) {
	list, isList := v.(*List)
	if isList && (list.Len() != len(columns) || Dim(list) != nil) || row < 0 || row >= FrameRowCount(frame) {
		return nil, false
	}
	cells := make([]Value, len(columns))
	for k, j := range columns {
		if isList {
			v = list.V[k]
		}
		if j < 0 || j >= frame.Len() || row >= frame.V[j].Len() {
			return nil, false
		}
		cells[k] = convertCell(frame.V[j], v)
		if cells[k] == nil {
			return nil, false
		}
	}
	target := makeWritable(frame, ListType).(*List)
	for k, j := range columns {
		target.V[j] = storeElements(target.V[j].(Vector), []int{row}, nil, 0, cells[k])
		MarkOwned(target.V[j])
	}
	MarkOwned(target)
	return target, true
}

// convertCell returns the value that column, a factor or a vector without attributes, stores for v. It
// returns nil if the assignment requires method dispatch.
func convertCell(column, v Value) Value {
	switch {
	case !IsAtomic(column) || !IsAtomic(v) || v.Len() != 1 || column.Type() == RawType || v.Type() == RawType:
	case IsPlain(column) && !IsObject(v):
		return v
	case IsFactor(column) && len(Class(column)) == 1 && Dim(column) == nil && (IsFactor(v) || !IsObject(v)):
		level := slices.Index(Levels(column), Labels(v)[0])
		if level >= 0 {
			return Int(level + 1)
		}
	}
	return nil
}
