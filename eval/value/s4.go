package value

import (
	"slices"
	"strings"
)

// An S4Object is an instance of an S4 class that contains no basic type. Its slots are its attributes, and its
// class attribute has the attribute "package". An instance of a class that contains a basic type is a vector,
// function or call with the S4 bit.
type S4Object struct{ Header }

// NewS4Object returns an S4 object that has the S4 bit and no slots.
func NewS4Object() *S4Object { return &S4Object{Header{flags: s4Flag}} }

// Type implements Value.
func (*S4Object) Type() Type { return S4Type }

// Len implements Value.
func (*S4Object) Len() int { return 1 }

// ShallowCopy implements Value.
func (o *S4Object) ShallowCopy() Value { clone := *o; return &clone }

// IsS4 reports whether v has the S4 bit.
func IsS4(v Value) bool { return v.header().flags&s4Flag != 0 }

// WithS4Bit returns v with the S4 bit set or cleared. With, SetAttr and element replacement preserve the bit,
// and WithAttrsOf copies it with the attributes.
func WithS4Bit[V Value](v V, isS4 bool) V { return withFlag(v, s4Flag, isS4) }

// WithS4Class returns v with the S4 bit and the class attribute of the class name that package pkg defines.
func WithS4Class[V Value](v V, name, pkg string) V {
	return WithS4Bit(With(v, "class", With(Str(name), "package", Str(pkg))), true)
}

// nullSlotName is the name of the symbol that R stores for a slot that holds NULL, which no attribute can hold.
const nullSlotName = "\x01NULL\x01"

// GetS4Slot returns the slot name of v, and whether v has it.
func GetS4Slot(v Value, name string) (Value, bool) {
	slot := v.Attr(name)
	if IsSymbol(slot, nullSlotName) {
		return Null, true
	}
	return slot, slot != Null
}

// WithS4Slot returns v with the slot name set to slot, which may be Null. It does no validation.
func WithS4Slot[V Value](v V, name string, slot Value) V {
	if slot == Null {
		slot = Sym(nullSlotName)
	}
	return With(v, name, slot)
}

// IsS4Matrix reports whether v is a matrix that R's package Matrix saved. Such objects share the S3 methods of
// the class "Matrix".
func IsS4Matrix(v Value) bool {
	return IsS4(v) && v.Type() == S4Type && v.Attr("Dim") != Null && v.Attr("Dimnames") != Null &&
		slices.Contains(StringAttr(v.Attr("class"), "package"), "Matrix") && strings.HasSuffix(Class(v)[0], "Matrix")
}
