package imodel

import (
	"math"
	"strconv"

	"chordal/eval/value"
	"chordal/stats/selection"
)

// FormatCount formats n, a number of parameters or cells, which may exceed the integer range or be infinite.
func FormatCount(n float64) string {
	switch {
	case n == 0:
		return "0" // a model saved by R may have a negative zero
	case math.Abs(n) < 1e15:
		return strconv.FormatFloat(n, 'f', -1, 64)
	case math.IsInf(n, 1):
		return ">1e+308"
	}
	return value.FormatNumber(n, 4, 0)
}

// ToCountValue returns n as an R integer if it is representable as one, like R's sample sizes, and otherwise
// as a double.
func ToCountValue(n float64) value.Value {
	if n == float64(int32(n)) {
		return value.Int(int(n))
	}
	return value.Num(n)
}

func FormatPValue(test selection.Test) string { return value.FormatNumber(test.P(), 4, 0) }

// MakeColumn returns a column called name, with computeCell applied to each of rows.
func MakeColumn[Row any, Cell comparable](name string, rows []Row, computeCell func(Row) Cell) value.Arg {
	return value.Named(name, value.Of(value.Map(rows, computeCell)))
}
