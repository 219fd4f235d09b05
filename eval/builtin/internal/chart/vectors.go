package chart

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/memory"
	"chordal/stats/special"
)

// GenerateItems returns newItem(i) for i from 0 to n-1, checking for an interrupt before each.
func GenerateItems[T any](c *eval.Call, n int, newItem func(i int) T) []T {
	const bytesPerItem = 100 // the approximate size of a mark or a symbol
	value.Check(memory.Check(bytesPerItem * float64(n)))
	items := make([]T, n)
	for i := range items {
		c.CheckInterrupt()
		items[i] = newItem(i)
	}
	return items
}

// RecycleAt returns element i of a recycled vector, or the zero value if it is empty.
func RecycleAt[T any](items []T, i int) (item T) {
	if len(items) == 0 {
		return item
	}
	return items[i%len(items)]
}

// FilterFinite returns a copy of numbers without the NaN and infinite elements.
func FilterFinite(numbers []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(numbers), func(x float64) bool { return !special.IsFinite(x) })
}

// GenerateSequence returns 1 to n.
func GenerateSequence(n int) []float64 { return value.AsDoubles(value.Sequence(1, n)) }

// Linspace returns n evenly spaced numbers, the first equal to from and the last to to.
func Linspace(from, to float64, n int) []float64 {
	return value.Map(value.Range(n), func(i int) float64 {
		if i == n-1 && n > 1 {
			return to
		}
		return from + float64(i)*((to-from)/float64(max(n-1, 1)))
	})
}
