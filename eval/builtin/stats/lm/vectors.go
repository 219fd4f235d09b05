package lm

import (
	"slices"
	"strings"

	"chordal/eval/value"
	"chordal/stats/glm"
)

// addOffset returns x + offset, where offset may be nil.
func addOffset(x, offset []float64) []float64 { return addScaledOffset(x, offset, 1) }

func subtractOffset(x, offset []float64) []float64 { return addScaledOffset(x, offset, -1) }

func addScaledOffset(x, offset []float64, sign float64) []float64 {
	if offset == nil {
		return x
	}
	return value.Zip(x, offset, len(x), func(a, b float64) float64 { return a + sign*b })
}

func scaleVector(x []float64, factor float64) []float64 {
	return value.Map(x, func(element float64) float64 { return element * factor })
}

func makeOnes(n int) []float64 { return slices.Repeat([]float64{1}, n) }

func newMatrix(cells []float64, rowCount, columnCount int, rowNames, columnNames []string) *value.Double {
	return value.WithDimNames(value.WithDim(value.Of(cells), rowCount, columnCount), nil, rowNames, columnNames)
}

func computeDecrements(x []float64) []float64 { return glm.Decrements(x, value.NA()) }

// newListWithoutNulls is value.NewList without the fields that are Null.
func newListWithoutNulls(fields ...value.Arg) *value.List {
	return value.NewList(slices.DeleteFunc(fields, func(field value.Arg) bool { return field.Value == value.Null })...)
}

func toNullUnless(condition bool, v value.Value) value.Value {
	if condition {
		return v
	}
	return value.Null
}

func toNumbersOrNull(numbers []float64) value.Value {
	if numbers == nil {
		return value.Null
	}
	return value.Of(numbers)
}

func joinWithSpaces(v value.Value) string { return strings.Join(value.AsStrings(v), " ") }
