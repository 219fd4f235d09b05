package value

import (
	"iter"
	"slices"
)

// Header holds the fields that are common to all values.
type Header struct {
	attributes          *attribute
	borrowCount         int32 // see ownership.go
	owned               bool
	isExpression        bool // the List is an expression vector
	isAutomaticRowNames bool // the Integer was made by NewAutomaticRowNames
	flags               headerFlags
}

// headerFlags are the properties of a value that are copied with its attributes.
type headerFlags uint8

const (
	s4Flag headerFlags = 1 << iota
	pairlistFlag
	bytesFlag
	loadedFlag
)

func withFlag[V Value](v V, flag headerFlags, isSet bool) V {
	if (v.header().flags&flag != 0) == isSet {
		return v
	}
	result := v.ShallowCopy()
	result.header().flags ^= flag
	return result.(V)
}

// IsPairlist reports whether v is a list that R stores as a pairlist. It differs from other lists only when saved.
func IsPairlist(v Value) bool { return v.header().flags&pairlistFlag != 0 && v.Type() == ListType }

// AsPairlist returns list marked as a pairlist.
func AsPairlist(list *List) *List { return withFlag(list, pairlistFlag, true) }

// HasBytesEncoding reports whether R marked the non-ASCII strings of v as bytes, which matters only when v is saved.
func HasBytesEncoding(v Value) bool { return v.header().flags&bytesFlag != 0 }

// MarkBytesEncoding returns text marked for HasBytesEncoding.
func MarkBytesEncoding(text *Character) *Character { return withFlag(text, bytesFlag, true) }

// IsLoaded reports whether v is a model that was read from a file, and so is saved without further restriction.
func IsLoaded(v Value) bool { return v.header().flags&loadedFlag != 0 }

// MarkLoaded returns v marked for IsLoaded.
func MarkLoaded(v Value) Value { return withFlag(v, loadedFlag, true) }

func (h *Header) copyAttributes(source *Header) {
	h.attributes, h.flags = source.attributes, source.flags
}

// An attribute is a node of an immutable linked list, so values can share their attributes.
type attribute struct {
	name  string
	value Value
	next  *attribute
}

func (a *attribute) with(name string, v Value) *attribute {
	switch {
	case a == nil && v == Null:
		return nil
	case a == nil:
		return &attribute{name: name, value: v}
	case a.name != name:
		next := a.next.with(name, v)
		if next != a.next {
			return &attribute{name: a.name, value: a.value, next: next}
		}
		return a
	case v == Null:
		return a.next
	}
	return &attribute{name: name, value: v, next: a.next}
}

func (h *Header) header() *Header { return h }

// Attr implements Value.
func (h *Header) Attr(name string) Value {
	for a := h.attributes; a != nil; a = a.next {
		if a.name == name {
			return a.value
		}
	}
	return Null
}

// IsPlain reports whether the value has no attributes.
func (h *Header) IsPlain() bool { return h.attributes == nil }

// IsObject reports whether the value has a class attribute.
func (h *Header) IsObject() bool { return h.attributes != nil && h.Attr("class") != Null }

func (h *Header) set(name string, v Value) { h.attributes = h.attributes.with(name, v) }

// IsPlain reports whether v has no attributes.
func IsPlain(v Value) bool { return v.header().IsPlain() }

// IsObject reports whether v has a class attribute.
func IsObject(v Value) bool { return v.header().IsObject() }

// Attrs yields v's attributes in the order in which they were set.
func Attrs(v Value) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for a := v.header().attributes; a != nil && yield(a.name, a.value); {
			a = a.next
		}
	}
}

// With returns v with the attribute name set to attr, or removed if attr is Null. It does no validation: for
// a user-supplied attr, use SetAttr.
func With[V Value](v V, name string, attr Value) V {
	if attr == Null && v.Attr(name) == Null {
		return v
	}
	result := v.ShallowCopy()
	result.header().set(name, attr)
	return result.(V)
}

// WithAttrs applies With for each of attrs in order.
func WithAttrs[V Value](v V, attrs ...Arg) V {
	for _, attr := range attrs {
		v = With(v, attr.Name, attr.Value)
	}
	return v
}

// WithAttrsOf returns v with all the attributes of source and no others, and with its S4 bit.
func WithAttrsOf[V Value](v V, source Value) V {
	from, to := source.header(), v.header()
	if to.attributes == from.attributes && to.flags == from.flags {
		return v
	}
	result := v.ShallowCopy()
	result.header().attributes, result.header().flags = from.attributes, from.flags&s4Flag
	return result.(V)
}

// WithShapeOf returns v with the names, dim and dimnames of source.
func WithShapeOf[V Value](v V, source Value) V {
	for _, name := range [...]string{"names", "dim", "dimnames"} {
		v = With(v, name, source.Attr(name))
	}
	return v
}

// WithoutAttributes returns v with all its attributes removed.
func WithoutAttributes[V Value](v V) V { return WithAttrsOf(v, Null) }

// WithClass returns v with its class attribute set to class.
func WithClass[V Value](v V, class ...string) V { return With(v, "class", Of(class)) }

// WithoutClass returns v with class removed from its class attribute.
func WithoutClass[V Value](v V, class string) V {
	classes := slices.DeleteFunc(slices.Clone(StringAttr(v, "class")), func(name string) bool { return name == class })
	if len(classes) == 0 {
		return With(v, "class", Null)
	}
	return WithClass(v, classes...)
}

// WithNames returns v with its names set to names, or removed if names is nil.
func WithNames[V Value](v V, names []string) V {
	if names != nil && len(names) != v.Len() {
		panic(newNamesLengthError(len(names), v))
	}
	return With(v, "names", StringsOrNull(names))
}

func newNamesLengthError(count int, v Value) *Error {
	return Errorf("'names' attribute [%d] must be the same length as the vector [%d]", count, v.Len())
}

// StringsOrNull returns strings as a character vector, or Null if it is nil.
func StringsOrNull(strings []string) Value {
	if strings == nil {
		return Null
	}
	return Of(strings)
}

// StringAttr returns the character attribute name of v, or nil.
func StringAttr(v Value, name string) []string { return asStringsOrNil(v.Attr(name)) }

func asStringsOrNil(v Value) []string {
	strings, ok := v.(*Character)
	if !ok {
		return nil
	}
	if strings.V == nil {
		return []string{}
	}
	return strings.V
}

// Names is R's names. It returns nil if v has none.
func Names(v Value) []string {
	if call, ok := v.(*Call); ok {
		return Names(call.AsList())
	}
	if IsPlain(v) {
		return nil
	}
	if v.Attr("dim").Len() == 1 {
		return DimLabels(v, 0)
	}
	return StringAttr(v, "names")
}

// NamesOrBlank is Names with "" for each element of a vector without names.
func NamesOrBlank(v Value) []string {
	names := Names(v)
	if names != nil {
		return names
	}
	return make([]string, v.Len())
}

// Inherits reports whether class is in v's class attribute.
func Inherits(v Value, class string) bool { return slices.Contains(StringAttr(v, "class"), class) }

// Class is R's class.
func Class(v Value) []string {
	class := StringAttr(v, "class")
	if class != nil {
		return class
	}
	arrayClass := computeArrayClass(v)
	if arrayClass != nil {
		return arrayClass
	}
	if call, ok := v.(*Call); ok {
		switch name := call.Name(); name {
		case "if", "for", "while", "(", "{", "<-", "=":
			return []string{name}
		}
	}
	if v.Type() == IntegerType {
		return []string{"integer"}
	}
	return []string{Mode(v)}
}

// DispatchClass returns the classes that S3 dispatch tries for v, in order.
func DispatchClass(v Value) []string {
	if IsS4Matrix(v) {
		return []string{"Matrix"}
	}
	class := StringAttr(v, "class")
	if class != nil {
		return class
	}
	class = computeArrayClass(v)
	t := v.Type()
	if t == IntegerType || t == DoubleType {
		class = append(class, t.String())
	}
	return append(class, Mode(v))
}

func computeArrayClass(v Value) []string {
	switch v.Attr("dim").Len() {
	case 0:
		return nil
	case 2:
		return []string{"matrix", "array"}
	}
	return []string{"array"}
}

// Mode is R's mode.
func Mode(v Value) string {
	switch v.Type() {
	case IntegerType, DoubleType:
		return "numeric"
	case ClosureType, BuiltinType:
		return "function"
	case SymbolType:
		return "name"
	case CallType:
		return "call"
	}
	return v.Type().String()
}

// DataClass is R's data.class.
func DataClass(v Value) string {
	if IsObject(v) || Dim(v) != nil {
		return Class(v)[0]
	}
	return Mode(v)
}
