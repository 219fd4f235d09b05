package vector

import (
	"math"

	"chordal/eval"
	"chordal/eval/value"
)

// The functions in this file are fast paths for scalar calls in loops. See Builtin.Shortcut.

func combineScalars(_ *eval.Interp, _ string, a, b value.Slot) value.Slot {
	switch {
	case !a.IsUnboxed() || !b.IsUnboxed():
	case a.Tag == value.UnboxedDouble || b.Tag == value.UnboxedDouble:
		return value.Slot{Ref: value.Of([]float64{a.Num, b.Num}), Tag: value.Boxed}
	case a.Tag == value.UnboxedInteger || b.Tag == value.UnboxedInteger:
		return value.Slot{Ref: value.Of([]int32{int32(a.Num), int32(b.Num)}), Tag: value.Boxed}
	}
	return value.Slot{}
}

func getUnclassedLength(_ *eval.Interp, _ string, x, secondArg value.Slot) value.Slot {
	switch {
	case secondArg.Tag != value.Unbound:
	case x.IsUnboxed():
		return value.Slot{Num: 1, Tag: value.UnboxedInteger}
	case !value.IsObject(x.Ref) && !value.IsEmptyArg(x.Ref):
		return value.Slot{Num: float64(x.Ref.Len()), Tag: value.UnboxedInteger}
	}
	return value.Slot{}
}

func testScalarNA(_ *eval.Interp, _ string, x, secondArg value.Slot) value.Slot {
	if !x.IsUnboxed() || secondArg.Tag != value.Unbound {
		return value.Slot{}
	}
	return value.Slot{Num: float64(value.BoolOf(math.IsNaN(x.Num))), Tag: value.UnboxedLogical}
}

func passScalarLogical(_ *eval.Interp, _ string, x, secondArg value.Slot) value.Slot {
	if x.Tag != value.UnboxedLogical || secondArg.Tag != value.Unbound {
		return value.Slot{}
	}
	return x
}
