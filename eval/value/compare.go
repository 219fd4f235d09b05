package value

import "math"

// toComparable converts a language object to its text, and a list of scalars to a vector, which is how R
// compares them.
func toComparable(v Value) Value {
	switch x := v.(type) {
	case *Symbol:
		return Str(x.Name)
	case *Call:
		return Str(Deparse(x))
	case *List:
		vector := Concat(x.V...)
		if vector.Len() != x.Len() || vector.Type() >= ListType {
			vector = Of(AsStrings(x))
		}
		return WithShapeOf(Coerce(vector, max(vector.Type(), LogicalType)), x)
	case Vector:
		return v
	}
	panic(Errorf("comparison is possible only for atomic and list types"))
}

func compare(op Op, x, y Value, n int) Vector {
	switch t := max(x.Type(), y.Type()); {
	case t == CharacterType && op <= NotEqual:
		return Of(Zip(AsStrings(x), AsStrings(y), n, func(a, b string) Bool {
			if a == NAString || b == NAString {
				return NABool
			}
			return BoolOf(a == b == (op == Equal))
		}))
	case t == CharacterType:
		collator := acquireCollator()
		defer collator.release()
		return Of(Zip(AsStrings(x), AsStrings(y), n, func(a, b string) Bool {
			if a == NAString || b == NAString {
				return NABool
			}
			return op.Compare(float64(collator.compare(a, b)), 0)
		}))
	case t == ComplexType && op > NotEqual:
		panic(Errorf("invalid comparison with complex values"))
	case t == ComplexType:
		return Of(Zip(AsComplexes(x), AsComplexes(y), n, func(a, b complex128) Bool {
			return op.Compare(math.Abs(real(a-b))+math.Abs(imag(a-b)), 0)
		}))
	case y.Len() == 1 && x.Len() > 1 && x.Type() == IntegerType:
		return Of(compareWithScalar(op, AsInt32s(x), AsDoubles(y)[0], NAInt))
	case y.Len() == 1 && x.Len() > 1:
		return Of(compareWithScalar(op, AsDoubles(x), AsDoubles(y)[0], NA()))
	}
	return Of(Zip(AsDoubles(x), AsDoubles(y), n, op.Compare))
}

// compareWithScalar compares each of numbers with scalar through a lookup table, so that no branch depends on
// the data.
func compareWithScalar[T int32 | float64](op Op, numbers []T, scalar float64, na T) []Bool {
	lookupTable := [8]Bool{0: NABool, 1: op.Compare(0, 1), 2: op.Compare(0, 0), 4: op.Compare(1, 0)}
	results := allocate[Bool](len(numbers))
	for i, number := range numbers {
		x := float64(number)
		results[i] = lookupTable[(BoolOf(x < scalar)|BoolOf(x == scalar)<<1|BoolOf(x > scalar)<<2)&7]
		if number == na {
			results[i] = NABool
		}
	}
	return results
}

// Compare returns a op b for a comparison operator.
func (op Op) Compare(a, b float64) Bool {
	if math.IsNaN(a) || math.IsNaN(b) {
		return NABool
	}
	switch op {
	case Equal:
		return BoolOf(a == b)
	case NotEqual:
		return BoolOf(a != b)
	case Less:
		return BoolOf(a < b)
	case Greater:
		return BoolOf(a > b)
	case LessOrEqual:
		return BoolOf(a <= b)
	}
	return BoolOf(a >= b)
}

func applyLogicalOp(op Op, x, y Value, n int) Vector {
	if max(x.Type(), y.Type()) > ComplexType {
		panic(Errorf("operations are possible only for numeric, logical or complex types"))
	}
	if a, ok := x.(*Raw); ok && y.Type() == RawType { // bitwise
		return Of(Zip(a.V, y.(*Raw).V, n, func(a, b byte) byte {
			if op == Or {
				return a | b
			}
			return a & b
		}))
	}
	return Of(Zip(AsBools(x), AsBools(y), n, op.ApplyLogical))
}

// ApplyLogical returns a op b for And or Or. Either operand may be NA.
func (op Op) ApplyLogical(a, b Bool) Bool {
	absorbingValue := BoolOf(op == Or)
	switch {
	case a == absorbingValue || b == absorbingValue:
		return absorbingValue
	case a == NABool || b == NABool:
		return NABool
	}
	return True - absorbingValue
}

// Not is R's `!`.
func Not(x Value) Value {
	if x.Type() > ComplexType && x.Len() > 0 {
		panic(Errorf("invalid argument type"))
	}
	if bytes, ok := x.(*Raw); ok {
		return WithAttrsOf(Of(Map(bytes.V, func(b byte) byte { return ^b })), x)
	}
	result := Of(Map(AsBools(x), func(b Bool) Bool {
		if b == NABool {
			return b
		}
		return True - b
	}))
	if x.Type() == LogicalType {
		return WithAttrsOf(result, x)
	}
	return WithShapeOf(result, x)
}
