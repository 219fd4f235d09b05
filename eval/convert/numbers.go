package convert

import (
	"math"

	"chordal/eval/value"
)

// NamedNumber returns c(name = x).
func NamedNumber(name string, x float64) *value.Double {
	return value.WithNames(value.Num(x), []string{name})
}

// NamedNumbers returns a numeric vector with names.
func NamedNumbers(names []string, x ...float64) *value.Double {
	return value.WithNames(value.Of(x), names)
}

// NaNToNA converts an engine's NaN, which denotes an undefined result, to R's NA.
func NaNToNA(x float64) float64 {
	if math.IsNaN(x) {
		return value.NA()
	}
	return x
}
