package eval

import "chordal/eval/value"

// Loops over the rows of a data frame read and write single cells. Skipping method dispatch for these leaves
// the frame owned, so it is not copied.

// findFrameRow returns the zero-based row that subscript selects, if x is a plain data frame for which the user
// has not redefined generic.
func (in *Interp) findFrameRow(generic string, x value.Value, subscript value.Slot, env *value.Env) (row int, ok bool) {
	ok = value.IsFrame(x) && len(value.Class(x)) == 1 &&
		(subscript.Tag == value.UnboxedInteger || subscript.Tag == value.UnboxedDouble) &&
		subscript.Num >= 1 && subscript.Num <= float64(value.FrameRowCount(x)) &&
		in.findMethod(generic, "", x, env).fn.Type() == value.BuiltinType
	return int(subscript.Num) - 1, ok
}

// readFrameCell does d[i, j] for one cell of a plain column or factor.
func (in *Interp) readFrameCell(ix *index, x value.Value, subscripts []value.Slot, env *value.Env) (value.Value, bool) {
	if ix.name != "[" || len(subscripts) != 2 {
		return nil, false
	}
	row, ok := in.findFrameRow("[", x, subscripts[0], env)
	if !ok {
		return nil, false
	}
	columns := value.ResolveSubscript(subscripts[1].Value(), x.Len(), value.Names(x))
	if len(columns) != 1 || columns[0] < 0 || columns[0] >= x.Len() {
		return nil, false
	}
	column := x.(*value.List).V[columns[0]]
	if !value.IsAtomic(column) || !value.IsPlain(column) && !value.IsFactor(column) {
		return nil, false
	}
	return value.SelectRows(column, []int{row}), true
}

// replaceInRow does d$v[i] <- s and d[i, j] <- s in place.
func (r *replacement) replaceInRow(
	steps []step, x value.Value, subscripts []value.Slot, s value.Slot, env *value.Env,
) (value.Value, bool) {
	if len(subscripts) != 2 || len(steps) > 2 {
		return nil, false
	}
	ix, i, j := steps[0].index, subscripts[0], subscripts[1]
	if len(steps) == 2 {
		inner := steps[1].index
		if ix.name == "[" || len(ix.subscripts) != 1 || inner == nil || inner.name == "$" {
			return nil, false
		}
		i, j = j, i
	}
	row, ok := r.in.findFrameRow(ix.name+"<-", x, i, env)
	v, columns := s.Value(), j.Value()
	isOneCell := columns.Len() == 1 && columns.Type() >= value.IntegerType && value.IsAtomic(v)
	if !ok || ix.name != "[" && !isOneCell {
		return nil, false
	}
	return value.AssignInRow(x.(*value.List), row, value.ResolveSubscript(columns, x.Len(), value.Names(x)), v)
}
