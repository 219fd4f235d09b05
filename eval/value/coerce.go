package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The As functions return v's elements as one type, ignoring attributes: a factor yields its codes. An
// element that cannot be converted becomes NA. The result may alias v's storage, so clone it before writing
// to it.

// AsDoubles returns v's elements as doubles.
func AsDoubles(v Value) []float64 {
	switch x := v.(type) {
	case *Double:
		return x.V
	case *Integer:
		return widen(x.V, NAInt, NA())
	case *Logical:
		return widen(x.V, NABool, NA())
	case *Raw:
		return Map(x.V, func(b byte) float64 { return float64(b) })
	case *Complex:
		return Map(x.V, func(z complex128) float64 { return real(z) })
	case *Character:
		return Map(x.V, func(s string) float64 { number, _ := ParseNumber(s); return number })
	}
	return fromList(v, DoubleType, AsDoubles)
}

func widen[From Bool | int32, To int32 | float64](elements []From, na From, wideNA To) []To {
	result := allocate[To](len(elements))
	for i, x := range elements {
		result[i] = To(x)
		if x == na {
			result[i] = wideNA
		}
	}
	return result
}

// AsInt32s returns v's elements as R integers, truncated towards zero.
func AsInt32s(v Value) []int32 {
	switch x := v.(type) {
	case *Integer:
		return x.V
	case *Logical:
		return widen(x.V, NABool, NAInt)
	case *List:
		return fromList(v, IntegerType, AsInt32s)
	}
	doubles := AsDoubles(v)
	result := make([]int32, len(doubles))
	for i, x := range doubles {
		result[i] = NAInt
		if math.Abs(x) < 1<<31 {
			result[i] = int32(x)
		}
	}
	return result
}

// AsInts returns v's elements as Go ints, in new storage. NA is int(NAInt).
func AsInts(v Value) []int { return Map(AsInt32s(v), func(i int32) int { return int(i) }) }

// AsBools returns v's elements as logicals.
func AsBools(v Value) []Bool {
	switch x := v.(type) {
	case *Logical:
		return x.V
	case *Character:
		return Map(x.V, ParseBool)
	case *List:
		return fromList(v, LogicalType, AsBools)
	}
	return Map(AsDoubles(v), func(x float64) Bool {
		if math.IsNaN(x) {
			return NABool
		}
		return BoolOf(x != 0)
	})
}

// AsComplexes returns v's elements as complex numbers.
func AsComplexes(v Value) []complex128 {
	switch x := v.(type) {
	case *Complex:
		return x.V
	case *List:
		return fromList(v, ComplexType, AsComplexes)
	case *Character:
		return Map(x.V, func(s string) complex128 {
			if z, err := strconv.ParseComplex(strings.TrimSpace(s), 128); err == nil {
				return z
			}
			return MissingValue[complex128]()
		})
	}
	return Map(AsDoubles(v), func(x float64) complex128 { return complex(x, 0) })
}

// AsStrings returns v's elements as as.character converts them. For factors, see Labels.
func AsStrings(v Value) []string {
	switch x := v.(type) {
	case *Character:
		return x.V
	case *Logical:
		return Map(x.V, Bool.toString)
	case *Integer:
		return Map(x.V, integerToString)
	case *Double:
		return Map(x.V, NumberToString)
	case *Complex:
		return Map(x.V, complexToString)
	case *Raw:
		return Map(x.V, func(b byte) string { return fmt.Sprintf("%02x", b) })
	case *Symbol:
		return []string{x.Name}
	case *List, *Call:
		return Map(AsList(v), elementToString)
	}
	return fromList(v, CharacterType, AsStrings)
}

func (b Bool) toString() string {
	switch b {
	case NABool:
		return NAString
	case False:
		return "FALSE"
	}
	return "TRUE"
}

func integerToString(i int32) string {
	if i == NAInt {
		return NAString
	}
	return strconv.Itoa(int(i))
}

func elementToString(v Value) string {
	if v.Type() == SymbolType || v.Type() == CharacterType && v.Len() == 1 {
		return AsStrings(v)[0]
	}
	return strings.Join(DeparseOptions{Width: MaxDeparseWidth, Simple: true}.Deparse(v), "\n")
}

// fromList converts NULL, or a list whose elements all have length one.
func fromList[T comparable](v Value, targetType Type, convert func(Value) []T) []T {
	if v == Null {
		return nil
	}
	list, ok := v.(*List)
	if !ok {
		panic(Errorf("cannot coerce type '%s' to vector of type '%s'", v.Type(), targetType))
	}
	return Map(list.V, func(element Value) T {
		if element.Len() != 1 || !IsAtomic(element) {
			panic(Errorf("'list' object cannot be coerced to type '%s'", targetType))
		}
		return convert(element)[0]
	})
}

// AsList returns the elements of a vector or the components of a call. Any other v yields a one-element list.
func AsList(v Value) []Value {
	switch x := v.(type) {
	case *List:
		return x.V
	case *Call:
		return x.AsList().V
	case Vector:
		elements := allocate[Value](x.Len())
		for i := range elements {
			elements[i] = x.At(i)
			Checkpoint(i)
		}
		return elements
	}
	return []Value{v}
}

// AsVector returns v, which must be a vector or NULL.
func AsVector(v Value) Vector {
	x, ok := v.(Vector)
	if !ok {
		panic(Errorf("expected a vector, not an object of type '%s'", v.Type()))
	}
	return x
}

// Coerce returns v as a vector of type t, with the same attributes.
func Coerce(v Value, t Type) Vector {
	if v.Type() == t {
		return AsVector(v)
	}
	var result Vector
	switch t {
	case RawType:
		result = Of(Map(AsInt32s(v), func(i int32) byte {
			if i < 0 || i > math.MaxUint8 {
				return 0
			}
			return byte(i)
		}))
	case LogicalType:
		result = Of(AsBools(v))
	case IntegerType:
		result = Of(AsInt32s(v))
	case DoubleType:
		result = Of(AsDoubles(v))
	case ComplexType:
		result = Of(AsComplexes(v))
	case CharacterType:
		result = Of(AsStrings(v))
	case ListType:
		result = Of(AsList(v))
	case ExpressionType:
		result = NewExpression(AsList(v))
	default:
		panic(Errorf("cannot coerce type '%s' to type '%s'", v.Type(), t))
	}
	if _, ok := v.(Vector); ok {
		result.header().copyAttributes(v.header())
	}
	return result
}

// ParseNumber parses s as as.numeric does. A blank string and "NA" are a valid NA; any other non-numeric
// string yields NA with ok false.
func ParseNumber(s string) (number float64, ok bool) {
	s = strings.TrimSpace(s)
	number, err := strconv.ParseFloat(s, 64)
	if err == nil || math.IsInf(number, 0) {
		if strings.IndexByte(s, '_') >= 0 {
			return NA(), false
		}
		return number, true
	}
	if strings.ContainsAny(s, "xX") && !strings.ContainsAny(s, "pP") {
		return ParseNumber(s + "p0")
	}
	return NA(), s == "" || s == "NA" || s == NAString
}

// ParseBool parses s as as.logical does.
func ParseBool(s string) Bool {
	switch s {
	case "TRUE", "true", "True", "T":
		return True
	case "FALSE", "false", "False", "F":
		return False
	}
	return NABool
}
