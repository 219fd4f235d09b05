package value

import (
	"slices"
	"strings"
)

// SetAttr is R's `attr<-`: With, after validating and converting special attributes such as names and dim.
func SetAttr(v Value, name string, attr Value) Value {
	if v == Null && attr != Null && name != "dim" && name != "class" && name != "names" {
		v = ListOf()
	}
	switch {
	case name == "names":
		return setNames(v, attr)
	case name == "dim":
		return setDim(v, attr)
	case attr == Null:
	case name == "dimnames":
		attr = normalizeDimNames(v, attr)
	case name == "row.names":
		attr = expandRowNames(attr)
	case name == "class" && attr.Len() == 0:
		attr = Null
	case name == "class" && attr.Type() != CharacterType:
		panic(Errorf("attempt to set invalid 'class' attribute"))
	case name == "class" && v.Type() != IntegerType && slices.Contains(AsStrings(attr), "factor"):
		panic(Errorf(`adding class "factor" to an invalid object`))
	}
	return With(v, name, attr)
}

func setNames(v, names Value) Value {
	if call, ok := v.(*Call); ok {
		parts := setNames(call.AsList(), names).(*List)
		return call.WithParts(WithNames(parts, Map(NamesOrBlank(parts), func(name string) string {
			return strings.TrimPrefix(name, NAString)
		})))
	}
	if _, ok := v.(Vector); !ok || v == Null {
		if names == Null {
			return v
		}
		panic(Errorf("names() applied to a non-vector"))
	}
	if names.Len() > v.Len() {
		panic(newNamesLengthError(names.Len(), v))
	}
	if names != Null {
		labels := Vector(Of(Labels(names)))
		if labels.Len() < v.Len() {
			labels = labels.Take(Range(v.Len()))
		}
		names = labels
	}
	if len(Dim(v)) == 1 {
		return With(v, "dimnames", buildDimNames([]Value{names}, nil))
	}
	return With(v, "names", names)
}

func setDim(v, dim Value) Value {
	if dim == Null {
		return With(With(v, "dimnames", Null), "dim", Null)
	}
	if _, ok := v.(Vector); !ok || v == Null {
		panic(Errorf("invalid first argument, must be vector (list or atomic)"))
	}
	if !IsNumeric(dim) || dim.Len() == 0 {
		panic(Errorf("invalid second argument, must be numeric or NULL"))
	}
	checkExtents(v, AsInts(dim))
	return With(With(v, "dimnames", Null), "dim", WithNames(Of(AsInt32s(dim)), Names(dim)))
}

func checkExtents(v Value, extents []int) {
	cellCount := 1.0
	for _, n := range extents {
		if n < 0 {
			panic(Errorf("the dims contain missing or negative values"))
		}
		cellCount *= float64(n)
	}
	if cellCount != float64(v.Len()) {
		panic(Errorf("dims [product %.0f] do not match the length of object [%d]", cellCount, v.Len()))
	}
}

func normalizeDimNames(v, attr Value) Value {
	dim := Dim(v)
	dimnames, ok := attr.(*List)
	switch {
	case dim == nil:
		panic(Errorf("'dimnames' applied to non-array"))
	case !ok:
		panic(Errorf("'dimnames' must be a list"))
	case dimnames.Len() > len(dim):
		panic(Errorf("length of 'dimnames' [%d] must match that of 'dims' [%d]", dimnames.Len(), len(dim)))
	}
	labels := Make[Value](len(dim)).V
	for i, l := range dimnames.V {
		if l.Len() == 0 {
			continue
		}
		if l.Len() != dim[i] {
			panic(Errorf("length of 'dimnames' [%d] not equal to array extent", i+1))
		}
		labels[i] = Of(Labels(l))
	}
	names := Names(dimnames)
	if names != nil {
		names = slices.Concat(names, make([]string, len(dim)-len(names)))
	}
	if dimnames.Len() == 0 {
		return Null
	}
	return WithNames(Of(labels), names)
}

// expandRowNames expands R's compact c(NA, -n), which dput writes.
func expandRowNames(attr Value) Value {
	if !IsNumeric(attr) {
		return Of(Labels(attr))
	}
	rows := AsInt32s(attr)
	switch isCompact := len(rows) == 2 && rows[0] == NAInt; {
	case isCompact && rows[1] <= 0:
		return NewAutomaticRowNames(-int(rows[1]))
	case isCompact:
		return Sequence(1, int(rows[1]))
	case IsAutomaticRowNames(attr):
		return NewAutomaticRowNames(len(rows))
	}
	return Of(rows)
}
