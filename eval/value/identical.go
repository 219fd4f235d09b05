package value

import "slices"

// Identical is R's identical.
func Identical(a, b Value) bool { return isIdenticalAtDepth(a, b, 0) }

func isIdenticalAtDepth(a, b Value, depth int) bool {
	if a == b {
		return true
	}
	checkDepth(depth)
	isEqual := func(x, y Value) bool { return isIdenticalAtDepth(x, y, depth+1) }
	if a.Type() != b.Type() || a.Len() != b.Len() || IsS4(a) != IsS4(b) || !hasAttrsOf(a, b, isEqual) {
		return false
	}
	isEqualDouble := func(x, y float64) bool { return doubleToKey(x) == doubleToKey(y) }
	switch x := a.(type) {
	case *Double:
		return slices.EqualFunc(x.V, AsDoubles(b), isEqualDouble)
	case *Complex:
		return slices.EqualFunc(x.V, AsComplexes(b), func(z, w complex128) bool {
			return isEqualDouble(real(z), real(w)) && isEqualDouble(imag(z), imag(w))
		})
	case *Character, *Symbol:
		return slices.Equal(AsStrings(a), AsStrings(b))
	case *List:
		return slices.EqualFunc(x.V, AsList(b), isEqual)
	case *Call:
		return isIdenticalAtDepth(x.AsList(), b.(*Call).AsList(), depth)
	case *Closure:
		y := b.(*Closure)
		return x.Env == y.Env && isEqual(x.Body, y.Body) && isEqual(NewList(x.Params...), NewList(y.Params...))
	case *S4Object:
		return true
	case Vector:
		return slices.Equal(AsInt32s(a), AsInt32s(b))
	}
	return false
}

// hasAttrsOf reports whether a has b's attributes and no others, in any order.
func hasAttrsOf(a, b Value, isEqual func(x, y Value) bool) bool {
	countDifference := 0
	for range Attrs(a) {
		countDifference++
	}
	for name, attr := range Attrs(b) {
		countDifference--
		if !isEqual(a.Attr(name), attr) {
			return false
		}
	}
	return countDifference == 0
}
