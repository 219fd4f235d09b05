package rds

import "chordal/eval/value"

// readBytecode reads a compiled function body and returns its source, which is the first of its constants.
// sharedCalls stores the calls that occur more than once.
func (d *decoder) readBytecode(sharedCalls []value.Value) value.Value {
	d.incrementDepth()
	defer func() { d.depth-- }()
	d.readItem() // the instructions
	constants := readVector(d, 4, func() value.Value {
		kind := d.readInteger()
		if kind == bytecodeItem {
			return d.readBytecode(sharedCalls)
		}
		return d.readCompiledCode(kind, sharedCalls)
	})
	if constants.Len() == 0 {
		panic(newCorruptFileError())
	}
	return constants.V[0]
}

func (d *decoder) readCompiledCode(kind int32, sharedCalls []value.Value) value.Value {
	d.incrementDepth()
	defer func() { d.depth-- }()
	switch kind {
	case sharedRefItem, sharedDefItem:
		i := int(d.readInteger())
		if i < 0 || i >= len(sharedCalls) {
			panic(newCorruptFileError())
		}
		if kind == sharedDefItem {
			sharedCalls[i] = d.readCompiledCode(d.readInteger(), sharedCalls)
		}
		if sharedCalls[i] == nil {
			panic(newCorruptFileError())
		}
		return sharedCalls[i]
	case callItem, pairlistItem, attrCallItem, attrPairlistItem:
	default:
		return d.readItem()
	}
	var attributes value.Value = value.Null
	if kind == attrCallItem || kind == attrPairlistItem {
		attributes = d.readItem()
	}
	firstCell := value.Named(getTagName(d.readItem()), d.readCompiledCode(d.readInteger(), sharedCalls))
	cells := append([]value.Arg{firstCell}, value.Fields(d.readCompiledCode(d.readInteger(), sharedCalls))...)
	if kind == callItem || kind == attrCallItem {
		return withAttributes(newCallFromCells(cells), attributes)
	}
	return value.NewList(cells...)
}
