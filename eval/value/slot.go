package value

// A Slot is the content of a variable or the result of compiled code. A numeric or logical scalar without
// attributes may be stored unboxed, which saves loops an allocation for each operation.
type Slot struct {
	Ref Value   // if Tag is Boxed or Delayed
	Num float64 // if the Tag is one of the unboxed ones
	Tag Tag
}

// Tag identifies the kind of content in a Slot.
type Tag uint8

// An unboxed integer or logical is never NA. The last three tags are control-flow signals that compiled code
// propagates to a loop or function; no variable holds one.
const (
	Unbound Tag = iota
	Boxed
	Delayed // Ref is a *Promise
	Omitted // a parameter with no argument and no default
	UnboxedLogical
	UnboxedInteger
	UnboxedDouble
	Break
	Next
	Return
)

// IsUnboxed reports whether s holds its value in Num.
func (s Slot) IsUnboxed() bool { return s.Tag >= UnboxedLogical }

// Value returns the value of a Boxed or unboxed slot.
func (s Slot) Value() Value {
	if s.Tag == Boxed {
		return s.Ref
	}
	return s.box()
}

func (s Slot) box() Value {
	switch s.Tag {
	case UnboxedLogical:
		return Lgl(s.Num != 0)
	case UnboxedInteger:
		return Int(int(s.Num))
	}
	return Num(s.Num)
}

// SlotOf returns a slot that holds v, unboxed if it can be.
func SlotOf(v Value) Slot {
	if s, ok := UnboxElement(v, 0); ok && v.Len() == 1 && IsPlain(v) && !IsS4(v) {
		return s
	}
	return Slot{Ref: v, Tag: Boxed}
}

// UnboxElement returns element i of v, if there is one that can be unboxed.
func UnboxElement(v Value, i int) (Slot, bool) {
	switch x := v.(type) {
	case *Double:
		if uint(i) < uint(len(x.V)) {
			return Slot{Num: x.V[i], Tag: UnboxedDouble}, true
		}
	case *Integer:
		if uint(i) < uint(len(x.V)) && x.V[i] != NAInt {
			return Slot{Num: float64(x.V[i]), Tag: UnboxedInteger}, true
		}
	case *Logical:
		if uint(i) < uint(len(x.V)) && x.V[i] != NABool {
			return Slot{Num: float64(x.V[i]), Tag: UnboxedLogical}, true
		}
	}
	return Slot{}, false
}

// Code is a compiled expression.
type Code func(*Env) Slot
