package math

import (
	"math"

	"chordal/eval"
	"chordal/eval/value"
)

// Fast paths for calls on unboxed scalars. See Builtin.Shortcut.

// isUnboxedNumber reports whether s is an unboxed number other than NA or NaN.
func isUnboxedNumber(s value.Slot) bool { return s.IsUnboxed() && !math.IsNaN(s.Num) }

// newPromotedSlot returns x unboxed: as a double if a or b is a double or x overflows int32, and otherwise as
// an integer.
func newPromotedSlot(x float64, a, b value.Slot) value.Slot {
	if a.Tag == value.UnboxedDouble || b.Tag == value.UnboxedDouble || math.Abs(x) > math.MaxInt32 {
		return value.Slot{Num: x, Tag: value.UnboxedDouble}
	}
	return value.Slot{Num: x, Tag: value.UnboxedInteger}
}

func sumScalars(_ *eval.Interp, _ string, a, b value.Slot) value.Slot {
	if !isUnboxedNumber(a) || !isUnboxedNumber(b) {
		return value.Slot{}
	}
	return newPromotedSlot(a.Num+b.Num, a, b)
}

func findScalarExtreme(_ *eval.Interp, name string, a, b value.Slot) value.Slot {
	switch {
	case !isUnboxedNumber(a) || !isUnboxedNumber(b):
		return value.Slot{}
	case name == "max":
		return newPromotedSlot(max(a.Num, b.Num), a, b)
	}
	return newPromotedSlot(min(a.Num, b.Num), a, b)
}

func computeScalarAbs(_ *eval.Interp, _ string, a, b value.Slot) value.Slot {
	if !isUnboxedNumber(a) || b.Tag != value.Unbound {
		return value.Slot{}
	}
	return newPromotedSlot(math.Abs(a.Num), a, b)
}
