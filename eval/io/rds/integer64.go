package rds

import (
	"math"

	"chordal/eval/value"
)

// R's package bit64 stores each 64-bit integer in the bits of a double.

func decodeInteger64(v value.Value) value.Value {
	bits, ok := v.(*value.Double)
	if !ok || !value.Inherits(v, "integer64") {
		return v
	}
	numbers := value.Map(bits.V, func(x float64) int64 { return int64(math.Float64bits(x)) })
	return value.WithAttrsOf(value.NewInteger64(numbers), v)
}

// encodeInteger64 is the inverse of decodeInteger64. A vector with an element that is not a 64-bit integer loses
// the class instead.
func encodeInteger64(v value.Value) value.Value {
	if !value.IsAtomic(v) || !value.Inherits(v, "integer64") {
		return v
	}
	numbers, isExact := value.AsInt64s(v)
	if !isExact {
		return value.WithoutClass(v, "integer64")
	}
	bits := value.Map(numbers, func(n int64) float64 { return math.Float64frombits(uint64(n)) })
	return value.WithAttrsOf(value.Of(bits), v)
}
