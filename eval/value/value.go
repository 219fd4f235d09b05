// Package value defines R's values and the operations on them that evaluate no code: coercion, indexing,
// arithmetic, matching and deparsing.
//
// Values are immutable once built, so they may share storage. Write to the V of a vector only if you have
// just allocated it; With returns a copy with other attributes in constant time. The one exception is the
// evaluator's in-place replacement, which ownership.go makes safe.
//
// Functions here report R errors by panicking with an *Error.
package value

// A Value is anything that an R expression can yield. No Value is nil: R's
// NULL is Null.
type Value interface {
	Type() Type
	Len() int
	// Attr returns the named attribute, or Null.
	Attr(name string) Value
	// ShallowCopy returns a value that shares this one's contents but has independent attributes. An
	// environment returns itself.
	ShallowCopy() Value
	header() *Header
}

// Type is the result of R's typeof. The vector types are in the order in which c() promotes them.
type Type uint8

// The types of value.
const (
	NullType Type = iota
	RawType
	LogicalType
	IntegerType
	DoubleType
	ComplexType
	CharacterType
	ListType
	ExpressionType
	SymbolType
	CallType
	ClosureType
	BuiltinType
	EnvironmentType
	PromiseType
	DotsType
	S4Type
	ExternalPointerType
	WeakReferenceType
)

func (t Type) String() string {
	return [...]string{
		"NULL", "raw", "logical", "integer", "double", "complex", "character", "list", "expression",
		"symbol", "language", "closure", "builtin", "environment", "promise", "...", "S4", "externalptr", "weakref",
	}[t]
}

// IsAtomic reports whether v is a vector other than NULL or a list.
func IsAtomic(v Value) bool { return v.Type() > NullType && v.Type() < ListType }

// IsNumeric reports whether v is stored as logical, integer or double and is
// not a factor: whether it can be used as numbers.
func IsNumeric(v Value) bool {
	t := v.Type()
	return t >= LogicalType && t <= DoubleType && !IsFactor(v)
}

// IsFunction reports whether v can be called.
func IsFunction(v Value) bool { return v.Type() == ClosureType || v.Type() == BuiltinType }

// IsLanguage reports whether v is a symbol or a call, and so needs evaluating.
func IsLanguage(v Value) bool { return v.Type() == SymbolType || v.Type() == CallType }
