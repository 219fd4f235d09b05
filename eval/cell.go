package eval

import "chordal/eval/value"

// Loops mostly read and write one element, row or column of a value without a class. These fast paths neither
// box the subscripts nor list all the cells.

// findCell returns the index that unboxed subscripts select in a value of ix.shape. For a single subscript it may
// be past the end.
func (ix *index) findCell(subscripts []value.Slot) (cell int, ok bool) {
	if len(subscripts) == 1 {
		s := &subscripts[0]
		return int(s.Num) - 1, s.Tag >= value.UnboxedInteger && s.Num >= 1 && s.Num < value.MaxLength
	}
	if len(subscripts) != len(ix.shape.Extents) {
		return 0, false
	}
	stride := 1
	for d, extent := range ix.shape.Extents {
		s := &subscripts[d]
		if s.Tag < value.UnboxedInteger || !(s.Num >= 1 && s.Num <= float64(extent)) {
			return 0, false
		}
		cell, stride = cell+(int(s.Num)-1)*stride, stride*int(extent)
	}
	return cell, true
}

// findSlice returns the indexes of m[i, ] or m[, j], if there are several, and the dimension that varies.
func (ix *index) findSlice(subscripts []value.Slot) (positions []int, dimension int) {
	if len(subscripts) != 2 || len(ix.shape.Extents) != 2 || ix.dropsNames {
		return nil, 0
	}
	start := [2]value.Slot(subscripts)
	dimension = 1
	if start[0].Tag == value.Boxed {
		dimension = 0
	}
	if start[dimension].Tag != value.Boxed || !value.IsEmptyArg(start[dimension].Ref) ||
		ix.shape.Extents[dimension] < 2 {
		return nil, 0
	}
	start[dimension] = value.Slot{Num: 1, Tag: value.UnboxedInteger}
	first, ok := ix.findCell(start[:])
	if !ok {
		return nil, 0
	}
	positions, stride := make([]int, ix.shape.Extents[dimension]), max(1, dimension*int(ix.shape.Extents[0]))
	for i := range positions {
		positions[i] = first + i*stride
	}
	return positions, dimension
}

// read returns x[subscripts], and reports whether a fast path applied.
func (ix *index) read(x value.Value, subscripts []value.Slot) (value.Slot, bool) {
	ix.shape.Update(x)
	if ix.shape.IsObject {
		return value.Slot{}, false
	}
	if cell, ok := ix.findCell(subscripts); ok {
		if !ix.dropsNames && (len(subscripts) == 1 && ix.shape.HasNames || ix.shape.CellHasName) {
			return value.Slot{}, false
		}
		return value.UnboxElement(x, cell)
	}
	positions, dimension := ix.findSlice(subscripts)
	if positions != nil && value.IsAtomic(x) {
		return newBoxedSlot(value.WithNames(x.(value.Vector).Take(positions), value.DimLabels(x, dimension))), true
	}
	return value.Slot{}, false
}

// write assigns x[subscripts] <- s in place, and reports whether a fast path applied.
func (ix *index) write(x value.Value, subscripts []value.Slot, s value.Slot) bool {
	ix.shape.Update(x)
	if ix.shape.IsObject || !value.IsOwned(x) {
		return false
	}
	cell, ok := ix.findCell(subscripts)
	if !ok {
		positions, _ := ix.findSlice(subscripts)
		ok = positions != nil && s.Tag == value.Boxed && value.IsAtomic(x) && s.Ref.Type() == x.Type() &&
			s.Ref.Len() == len(positions)
		if ok {
			x.(value.Vector).Put(positions, s.Ref.(value.Vector))
		}
		return ok
	}
	switch x := x.(type) {
	case *value.Double:
		return s.IsUnboxed() && writeCell(x, cell, s.Num)
	case *value.Integer:
		return s.IsUnboxed() && s.Tag != value.UnboxedDouble && writeCell(x, cell, int32(s.Num))
	case *value.Logical:
		return s.Tag == value.UnboxedLogical && writeCell(x, cell, value.Bool(s.Num))
	case *value.Character:
		text, ok := s.Ref.(*value.Character)
		return ok && len(text.V) == 1 && writeCell(x, cell, text.V[0])
	case *value.List:
		return ix.dropsNames && s.Ref != value.Null && writeCell(x, cell, s.Value())
	}
	return false
}

// writeCell sets x[cell] to element, and reports whether it could. It appends if x has unused capacity.
func writeCell[T comparable](x *value.Vec[T], cell int, element T) bool {
	if cell == len(x.V) && cell < cap(x.V) && x.IsPlain() {
		x.V = x.V[:cell+1]
	}
	if cell >= len(x.V) {
		return false
	}
	x.V[cell] = element
	return true
}
