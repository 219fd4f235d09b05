package value

import (
	"bytes"
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A SortKey is one vector to sort by. A factor sorts by its codes.
type SortKey struct {
	Values     Vector
	Decreasing bool
	NAFirst    bool
}

// Order returns the permutation that sorts stably by keys, in order of priority. Text sorts as in an English
// locale, so "a" comes before "B".
func Order(keys ...SortKey) []int {
	if numbers, ok := keys[0].Values.(*Integer); ok && len(keys) == 1 && !keys[0].Decreasing &&
		numbers.Len() > maxInsertionSortLength {
		minValue, maxValue := int(slices.Min(numbers.V)), int(slices.Max(numbers.V))
		if maxValue-minValue < numbers.Len() && minValue != int(NAInt) {
			return orderByCounting(numbers.V, minValue, maxValue)
		}
	}
	order := Range(keys[0].Values.Len())
	sortRuns(order, Map(keys, SortKey.encode))
	return order
}

// orderByCounting returns the permutation that sorts numbers, which lie in the small range minValue to
// maxValue, by counting sort.
func orderByCounting(numbers []int32, minValue, maxValue int) []int {
	order, bucketStarts := allocate[int](len(numbers)), allocate[int32](maxValue-minValue+2)
	for _, n := range numbers {
		bucketStarts[int(n)-minValue+1]++
	}
	for i := range maxValue - minValue {
		bucketStarts[i+1] += bucketStarts[i]
	}
	for i, n := range numbers {
		nextIndex := &bucketStarts[int(n)-minValue]
		order[*nextIndex] = i
		*nextIndex++
		Checkpoint(i)
	}
	return order
}

// sortRuns sorts order by codes[0], and each run of ties by the remaining codes.
func sortRuns(order []int, codes [][]uint64) {
	sortByCodes(order, codes[0])
	if len(codes) == 1 {
		return
	}
	for start, end := 0, 0; start < len(order); start = end {
		for end < len(order) && codes[0][order[end]] == codes[0][order[start]] {
			end++
		}
		if end-start > 1 {
			sortRuns(order[start:end], codes[1:])
		}
	}
}

// encode returns unsigned integers that sort as the key does.
func (k SortKey) encode() []uint64 {
	t := k.Values.Type()
	if t == IntegerType || t == LogicalType {
		return k.encodeIntegers()
	}
	return Map(ToSortableNumbers(k.Values), func(x float64) uint64 {
		if math.IsNaN(x) {
			return uint64(BoolOf(k.NAFirst)) - 1
		}
		if k.Decreasing {
			x = -x
		}
		if x < 0 {
			return ^math.Float64bits(x)
		}
		return math.Float64bits(x) | 1<<63
	})
}

// encodeIntegers returns offsets from the minimum value (the maximum, if Decreasing), which minimizes the
// number of bits to sort by.
func (k SortKey) encodeIntegers() []uint64 {
	numbers, minValue, maxValue := AsInt32s(k.Values), math.MaxInt32, -math.MaxInt32
	for _, n := range numbers {
		if n != NAInt {
			minValue, maxValue = min(minValue, int(n)), max(maxValue, int(n))
		}
	}
	return Map(numbers, func(n int32) uint64 {
		switch {
		case n == NAInt && k.NAFirst:
			return 0
		case n == NAInt:
			return uint64(max(maxValue-minValue, 0) + 2)
		case k.Decreasing:
			return uint64(maxValue - int(n) + 1)
		}
		return uint64(int(n) - minValue + 1)
	})
}

// sortByCodes sorts the indexes in order stably by their codes.
func sortByCodes(order []int, codes []uint64) {
	if len(order) <= maxInsertionSortLength {
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(codes[i], codes[j]) })
		return
	}
	entries := allocate[sortEntry](len(order))
	for i, p := range order {
		entries[i] = sortEntry{codes[p], p}
	}
	radixSort(entries, nil, order)
}

const maxInsertionSortLength = 32

type sortEntry struct {
	code     uint64
	position int
}

// radixSort writes the positions of entries to order, sorted by code. It partitions on the most significant
// bits that vary, so that the buckets fit in the cache after few passes. scratch is a buffer as long as
// entries, or nil.
func radixSort(entries, scratch []sortEntry, order []int) {
	if len(entries) <= maxInsertionSortLength {
		insertionSort(entries, order)
		return
	}
	if len(entries) >= stepsPerCheck/4 {
		checkInterrupt()
	}
	minValue, maxValue := entries[0].code, entries[0].code
	for _, e := range entries {
		minValue, maxValue = min(minValue, e.code), max(maxValue, e.code)
	}
	const maxRadixBits = 11
	shift := max(0, bits.Len64(maxValue-minValue)-min(maxRadixBits, bits.Len(uint(len(entries)))+1))
	bucketEnds := make([]int, (maxValue-minValue)>>shift+2)
	if scratch == nil && shift > 0 {
		scratch = allocate[sortEntry](len(entries))
	}
	for _, e := range entries {
		bucketEnds[(e.code-minValue)>>shift+1]++
	}
	maxBucketSize := slices.Max(bucketEnds)
	for digit := 1; digit < len(bucketEnds); digit++ {
		bucketEnds[digit] += bucketEnds[digit-1]
	}
	for _, e := range entries {
		nextIndex := &bucketEnds[(e.code-minValue)>>shift]
		if shift == 0 {
			order[*nextIndex] = e.position
		} else {
			scratch[*nextIndex] = e
		}
		*nextIndex++
	}
	if shift == 0 {
		return
	}
	if maxBucketSize <= maxInsertionSortLength { // every entry is near its sorted position
		insertionSort(scratch[:len(entries)], order)
		return
	}
	start := 0
	for _, end := range bucketEnds {
		if end > start {
			radixSort(scratch[start:end], entries[start:end], order[start:end])
		}
		start = end
	}
}

func insertionSort(entries []sortEntry, order []int) {
	for i, e := range entries {
		for ; i > 0 && entries[i-1].code > e.code; i-- {
			entries[i] = entries[i-1]
		}
		entries[i] = e
	}
	for i, e := range entries {
		order[i] = e.position
	}
}

// ToSortableNumbers is R's xtfrm: numbers that sort as x does, NA staying NA.
func ToSortableNumbers(x Vector) []float64 {
	if x.Type() >= ListType {
		panic(Errorf("cannot sort a list: unlist it, or sort by one of its elements"))
	}
	text, ok := x.(*Character)
	if !ok {
		return AsDoubles(x)
	}
	groups, firstIndexes := GroupElements(text)
	collator := acquireCollator()
	defer collator.release()
	keys := Map(firstIndexes, func(i int) []byte { return collator.KeyFromString(&collator.keys, text.V[i]) })
	order := Range(len(keys))
	comparisonCount := 0
	slices.SortFunc(order, func(a, b int) int {
		Checkpoint(comparisonCount)
		comparisonCount++
		c := bytes.Compare(keys[a], keys[b])
		if c != 0 {
			return c
		}
		return cmp.Compare(text.V[firstIndexes[a]], text.V[firstIndexes[b]])
	})
	ranks := make([]float64, len(keys))
	for rank, g := range order {
		ranks[g] = float64(rank + 1)
		if text.V[firstIndexes[g]] == NAString {
			ranks[g] = NA()
		}
	}
	return Map(groups, func(g int32) float64 { return ranks[g] })
}

// SortNumbers returns numbers in increasing order, NAs first, in new storage. Unlike slices.Sort, it can be
// interrupted.
func SortNumbers(numbers []float64) []float64 {
	return AsDoubles(Of(numbers).Take(Order(SortKey{Values: Of(numbers), NAFirst: true})))
}

// SortStrings returns strings in R's order, in new storage.
func SortStrings(strings []string) []string {
	return AsStrings(Of(strings).Take(Order(SortKey{Values: Of(strings)})))
}
