package value

import (
	"math"
	"slices"
	"strconv"
)

// A vector of class "integer64" holds 64-bit integers. It is stored as doubles if each element is exact as a
// double, and otherwise as decimal strings. A function without a method for the class therefore sees the right
// numbers or raises an error.

// NAInt64 is the missing 64-bit integer.
const NAInt64 = math.MinInt64

// NewInteger64 returns numbers as a vector of class "integer64".
func NewInteger64(numbers []int64) Value {
	const maxExact = 1e15 - 1 // coercion to text retains 15 digits
	if slices.ContainsFunc(numbers, func(n int64) bool { return n != NAInt64 && (n > maxExact || n < -maxExact) }) {
		return WithClass(Of(Map(numbers, FormatInt64)), "integer64")
	}
	return WithClass(Of(Map(numbers, Int64ToDouble)), "integer64")
}

// Int64ToDouble returns the double that is nearest to n.
func Int64ToDouble(n int64) float64 {
	if n == NAInt64 {
		return NA()
	}
	return float64(n)
}

// FormatInt64 returns the decimal digits of n, or NAString.
func FormatInt64(n int64) string {
	if n == NAInt64 {
		return NAString
	}
	return strconv.FormatInt(n, 10)
}

// AsInt64s converts numbers or strings to 64-bit integers. It truncates fractions and gives NAInt64 for other
// invalid elements; isExact is false if it did either.
func AsInt64s(v Value) (numbers []int64, isExact bool) {
	isExact = true
	truncate := func(x float64) int64 {
		if !(math.Abs(x) < 1<<63) {
			isExact = isExact && math.IsNaN(x)
			return NAInt64
		}
		isExact = isExact && x == math.Trunc(x)
		return int64(x)
	}
	if text, ok := v.(*Character); ok {
		numbers = Map(text.V, func(s string) int64 {
			if n, err := strconv.ParseInt(s, 10, 64); err == nil {
				return n
			}
			if x, ok := ParseNumber(s); ok {
				return truncate(x)
			}
			isExact = isExact && s == NAString
			return NAInt64
		})
	} else {
		numbers = Map(AsDoubles(v), truncate)
	}
	return numbers, isExact
}
