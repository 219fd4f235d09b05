package value

import "slices"

// An Arg is a value with an optional name: an argument of a call, or a field
// of a list that is being built.
type Arg struct {
	Name  string
	Value Value
}

// Named returns a named Arg.
func Named(name string, v Value) Arg { return Arg{Name: name, Value: v} }

// PositionalArgs returns values as Args without names.
func PositionalArgs(values ...Value) []Arg {
	return Map(values, func(v Value) Arg { return Arg{Value: v} })
}

// NewList returns a list of fields. It has names if any field has.
func NewList(fields ...Arg) *List {
	list := Of(Map(fields, func(a Arg) Value { return a.Value }))
	if slices.ContainsFunc(fields, func(a Arg) bool { return a.Name != "" }) {
		list.set("names", Of(Map(fields, func(a Arg) string { return a.Name })))
	}
	return list
}

// Fields returns the elements of a vector with their names.
func Fields(v Value) []Arg {
	elements, names := AsList(v), Names(v)
	fields := PositionalArgs(elements...)
	for i, name := range names {
		fields[i].Name = name
	}
	return fields
}

// Field returns the element of a list whose name is exactly name, or Null.
func Field(list Value, name string) Value {
	if l, ok := list.(*List); ok {
		i := slices.Index(Names(l), name)
		if i >= 0 {
			return l.V[i]
		}
	}
	return Null
}

// WithField returns list with the element name set to v, or removed if v is Null.
func WithField(list Value, name string, v Value) Value {
	return AssignElement(list, []Value{Str(name)}, v)
}
