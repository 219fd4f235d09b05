package value

import (
	"math"
	"slices"
)

// Bool is an element of a logical vector.
type Bool int8

// The missing values, and R's two logical constants. R strings cannot contain a NUL, so no string collides
// with NAString.
const (
	False    Bool   = 0
	True     Bool   = 1
	NABool   Bool   = math.MinInt8
	NAInt    int32  = math.MinInt32
	NAString string = "\x00NA"
)

// naPayload is the low word of the NaN that R uses for NA.
const naPayload = 1954

// NA returns the missing double, a NaN with R's payload.
func NA() float64 { return math.Float64frombits(0x7FF00000<<32 | naPayload) }

// IsNA reports whether x is NA and not another NaN. For the semantics of is.na, use math.IsNaN.
func IsNA(x float64) bool { return x != x && uint32(math.Float64bits(x)) == naPayload }

// BoolOf converts b to a Bool.
func BoolOf(b bool) Bool {
	if b {
		return True
	}
	return False
}

// Vec is a vector with elements of type T; the aliases below are the only
// ones. Matrices and arrays are stored by column.
type Vec[T comparable] struct {
	Header
	V []T
}

// R's vector types. An expression vector is a List made by NewExpression.
type (
	Raw       = Vec[byte]
	Logical   = Vec[Bool]
	Integer   = Vec[int32]
	Double    = Vec[float64]
	Complex   = Vec[complex128]
	Character = Vec[string]
	List      = Vec[Value]
)

// A Vector is any Vec, or Null. Its methods take zero-based indexes, and the vectors they return have no
// attributes.
type Vector interface {
	Value
	// At returns a list's element, or an atomic element as a vector of one.
	At(i int) Value
	// IsNA is is.na for one element.
	IsNA(i int) bool
	// Take returns the elements at positions, with NA (NULL in a
	// list) for any position out of range.
	Take(positions []int) Vector
	// Slice returns elements [from, to), sharing their storage.
	Slice(from, to int) Vector
	// Recycle repeats or truncates the vector to n elements.
	Recycle(n int) Vector
	// Put writes the elements of from, which must have the same type, at positions, recycling them. Use it
	// only on a newly allocated vector.
	Put(positions []int, from Vector)

	clone() Vector
	grow(n int)
	truncate()
	extend(from Vector)
}

// Of wraps elements, which it does not copy, as a vector.
func Of[T comparable](elements []T) *Vec[T] { return &Vec[T]{V: elements} }

// Make returns a vector of n zeros, or a list of n NULLs.
func Make[T comparable](n int) *Vec[T] {
	v := &Vec[T]{V: allocate[T](CheckLength(float64(n)))}
	if list, ok := any(v).(*List); ok {
		for i := range list.V {
			list.V[i] = Null
			Checkpoint(i)
		}
	}
	return v
}

// MakeVector is Make for a type known only at run time.
func MakeVector(t Type, n int) Vector {
	switch t {
	case NullType:
		return Null
	case RawType:
		return Make[byte](n)
	case LogicalType:
		return Make[Bool](n)
	case IntegerType:
		return Make[int32](n)
	case DoubleType:
		return Make[float64](n)
	case ComplexType:
		return Make[complex128](n)
	case CharacterType:
		return Make[string](n)
	case ExpressionType:
		return NewExpression(Make[Value](n).V)
	}
	return Make[Value](n)
}

// Scalar returns a vector of one element, in one allocation.
func Scalar[T comparable](x T) *Vec[T] {
	allocation := &struct {
		vector  Vec[T]
		storage [1]T
	}{storage: [1]T{x}}
	allocation.vector.V = allocation.storage[:]
	return &allocation.vector
}

// Num returns a double of length one.
func Num(x float64) *Double { return Scalar(x) }

// Int returns an integer of length one.
func Int(x int) *Integer { return Scalar(int32(x)) }

// Str returns a character vector of length one.
func Str(x string) *Character { return Scalar(x) }

// Lgl returns TRUE or FALSE.
func Lgl(x bool) *Logical { return Scalar(BoolOf(x)) }

// Strs returns a character vector.
func Strs(x ...string) *Character { return Of(x) }

// Ints returns an integer vector.
func Ints(x ...int) *Integer { return Of(Map(x, func(i int) int32 { return int32(i) })) }

// Lgls returns a logical vector.
func Lgls(x ...bool) *Logical { return Of(Map(x, BoolOf)) }

// ToOneBased converts zero-based positions to a vector of R's one-based indexes.
func ToOneBased(positions []int) *Integer {
	return Of(Map(positions, func(i int) int32 { return int32(i + 1) }))
}

// ListOf returns a list without names.
func ListOf(elements ...Value) *List { return Of(elements) }

// NewExpression returns an expression vector.
func NewExpression(elements []Value) *List {
	return &List{isExpression: true, V: elements}
}

// MissingValue returns the NA of an element type: NULL for a list's, 0 for raw.
func MissingValue[T comparable]() (na T) {
	switch p := any(&na).(type) {
	case *Bool:
		*p = NABool
	case *int32:
		*p = NAInt
	case *float64:
		*p = NA()
	case *complex128:
		*p = complex(NA(), NA())
	case *string:
		*p = NAString
	case *Value:
		*p = Null
	}
	return na
}

// Type implements Value.
func (v *Vec[T]) Type() Type {
	switch any(v).(type) {
	case *Double:
		return DoubleType
	case *Integer:
		return IntegerType
	case *Character:
		return CharacterType
	case *Logical:
		return LogicalType
	case *Complex:
		return ComplexType
	case *Raw:
		return RawType
	case *List:
		if v.isExpression {
			return ExpressionType
		}
		return ListType
	}
	panic("value: a Vec must be one of the declared vector types")
}

// Len implements Value.
func (v *Vec[T]) Len() int { return len(v.V) }

// ShallowCopy implements Value.
func (v *Vec[T]) ShallowCopy() Value {
	result := v.withElements(slices.Clip(v.V))
	result.copyAttributes(&v.Header)
	return result
}

func (v *Vec[T]) withElements(elements []T) *Vec[T] {
	return &Vec[T]{isExpression: v.isExpression, V: elements}
}

// At implements Vector.
func (v *Vec[T]) At(i int) Value {
	if list, ok := any(v).(*List); ok {
		return list.V[i]
	}
	return Scalar(v.V[i])
}

// IsNA implements Vector.
func (v *Vec[T]) IsNA(i int) bool {
	switch x := any(v).(type) {
	case *Double:
		return math.IsNaN(x.V[i])
	case *Integer:
		return x.V[i] == NAInt
	case *Character:
		return x.V[i] == NAString
	case *Logical:
		return x.V[i] == NABool
	case *Complex:
		return math.IsNaN(real(x.V[i])) || math.IsNaN(imag(x.V[i]))
	case *List:
		return IsAtomic(x.V[i]) && x.V[i].Len() == 1 && x.V[i].(Vector).IsNA(0)
	}
	return false
}

// Take implements Vector.
func (v *Vec[T]) Take(positions []int) Vector {
	elements, na := allocate[T](len(positions)), MissingValue[T]()
	for i, p := range positions {
		if uint(p) < uint(len(v.V)) {
			elements[i] = v.V[p]
		} else {
			elements[i] = na
		}
	}
	return v.withElements(elements)
}

// Slice implements Vector.
func (v *Vec[T]) Slice(from, to int) Vector { return v.withElements(v.V[from:to:to]) }

// Recycle implements Vector. An empty vector recycles to NAs.
func (v *Vec[T]) Recycle(n int) Vector {
	if n <= len(v.V) {
		return v.Slice(0, n)
	}
	pattern := v.V
	if len(pattern) == 0 {
		pattern = []T{MissingValue[T]()}
	}
	return v.withElements(fillWithPattern(allocate[T](CheckLength(float64(n))), pattern))
}

// Put implements Vector. Negative positions are skipped.
func (v *Vec[T]) Put(positions []int, source Vector) {
	elements, j := source.(*Vec[T]).V, 0
	for _, p := range positions {
		if p >= 0 {
			v.V[p] = elements[j]
		}
		j++
		if j == len(elements) {
			j = 0
		}
	}
}

func (v *Vec[T]) clone() Vector {
	CheckLength(float64(len(v.V)))
	result := v.withElements(slices.Clone(v.V))
	result.copyAttributes(&v.Header)
	return result
}

// grow pads v with NA to length n. It reserves extra capacity, so growing in a loop takes linear time.
func (v *Vec[T]) grow(n int) {
	if n > cap(v.V) {
		v.V = slices.Grow(v.V, CheckLength(float64(n))-len(v.V))
	}
	for na := MissingValue[T](); len(v.V) < n; {
		v.V = append(v.V, na)
	}
}

func (v *Vec[T]) truncate() { v.V = v.V[:0] }

func (v *Vec[T]) extend(source Vector) { v.V = append(v.V, source.(*Vec[T]).V...) }

// Null is R's NULL. Compare with ==.
var Null Vector = &null{}

type null struct{ Header }

func (*null) Type() Type            { return NullType }
func (*null) Len() int              { return 0 }
func (*null) ShallowCopy() Value    { return ListOf() } // NULL with attributes is an empty list
func (*null) At(int) Value          { return Null }
func (*null) IsNA(int) bool         { return false }
func (*null) Take([]int) Vector     { return Null }
func (*null) Slice(int, int) Vector { return Null }
func (*null) Recycle(int) Vector    { return Null }
func (*null) Put([]int, Vector)     {}
func (*null) clone() Vector         { return Null }
func (*null) grow(int)              {}
func (*null) truncate()             {}
func (*null) extend(Vector)         {}
