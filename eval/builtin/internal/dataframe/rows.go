package dataframe

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

// FindIndexes returns the indexes of the elements that equal target.
func FindIndexes[T comparable](elements []T, target T) []int {
	indexes := []int{}
	for i, element := range elements {
		value.Checkpoint(i)
		if element == target {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// GroupRows is an interruptible value.GroupRows.
func GroupRows(c *eval.Call, columns []value.Vector, rowCount int) ([]int32, []int) {
	var groups []int32
	var firstIndexes []int
	c.DoInterruptible(len(columns)*rowCount*eval.SortStepsPerElement, func() {
		groups, firstIndexes = value.GroupRows(columns, rowCount)
	})
	return groups, firstIndexes
}

// RoundToPrintedDigits rounds a double key to 15 significant digits, because R groups numbers by their string form.
func RoundToPrintedDigits(c *eval.Call, key value.Vector) value.Vector {
	const digits = 15
	numbers, ok := key.(*value.Double)
	if !ok {
		return key
	}
	return value.Of(value.Map(numbers.V, func(x float64) float64 {
		c.CheckInterrupt()
		if x == math.Trunc(x) {
			return x
		}
		return value.Signif(x, digits)
	}))
}

// ConcatRows concatenates the parts of a column. The result has the class of the first part.
func ConcatRows(c *eval.Call, parts []value.Value) value.Value {
	first := parts[0]
	switch {
	case len(parts) == 1:
		return first
	case value.IsFrame(first):
		return c.Invoke("rbind.data.frame", parts...)
	case value.IsMatrix(first):
		return c.Invoke("rbind", parts...)
	case value.IsFactor(first):
		factors, isOrdered := make([]value.Value, len(parts)), true
		for i, part := range parts {
			factors[i] = part
			if value.IsFactor(part) {
				isOrdered = isOrdered && value.Inherits(part, "ordered")
			} else {
				factors[i] = NewFactorInOrder(value.AsStrings(part))
			}
		}
		if !isOrdered {
			return value.WithClass(value.ConcatFactors(factors), "factor")
		}
		return value.With(value.ConcatFactors(factors), "class", first.Attr("class"))
	case value.IsObject(first) && !value.Inherits(first, "AsIs") && !value.Inherits(first, "table"):
		return c.Invoke("c", parts...)
	}
	result := value.Concat(value.Map(parts, value.Unfactor)...)
	if value.Inherits(first, "AsIs") {
		return value.WithClass(result, "AsIs")
	}
	return result
}

// RepeatInRuns repeats each element of x runLength times, and recycles the result to length n.
func RepeatInRuns(x value.Value, runLength, n int) value.Value {
	runLength = min(runLength, n)
	indexes := make([]int, 0, runLength*x.Len())
	for i := range x.Len() {
		for range runLength {
			indexes = append(indexes, i)
		}
	}
	return RecycleRows(value.SelectRows(x, indexes), n)
}

// NewFactorInOrder returns a factor of labels whose levels are in order of first appearance.
func NewFactorInOrder(labels []string) *value.Integer {
	levels := slices.DeleteFunc(value.AsStrings(value.Unique(value.Of(labels))), func(s string) bool {
		return s == value.NAString
	})
	return value.NewFactor(value.Map(value.Match(value.Of(labels), value.Of(levels)), func(i int) int32 {
		if i < 0 {
			return value.NAInt
		}
		return int32(i + 1)
	}), levels)
}
