package value

import (
	"math"
	"slices"
	"strings"
)

// GroupElements numbers the distinct elements of x from 0 in order of appearance. It returns each element's
// group and the index of each group's first member. NA matches NA, as in unique and match.
func GroupElements(x Vector) (groups []int32, firstIndexes []int) {
	switch x := x.(type) {
	case *Character:
		return groupKeys(x.V)
	case *Double:
		_, groups, firstIndexes = groupWords(doublesToWords(x.V))
		return groups, firstIndexes
	case *Complex:
		return groupKeys(complexesToKeys(x.V))
	case *List:
		return groupList(x.V)
	}
	return groupIntegers(AsInt32s(x))
}

func doubleToKey(x float64) uint64 {
	switch {
	case IsNA(x):
		x = NA()
	case math.IsNaN(x):
		x = math.NaN()
	case x == 0:
		return 0
	}
	return math.Float64bits(x)
}

// groupIntegers uses a direct-address table if keys span a small range, as factor codes and counts do.
func groupIntegers(keys []int32) (groups []int32, firstIndexes []int) {
	if len(keys) == 0 {
		return nil, nil
	}
	minValue, maxValue := int(slices.Min(keys)), int(slices.Max(keys))
	if maxValue-minValue > 4*len(keys) {
		_, groups, firstIndexes = groupWords(integersToWords(keys))
		return groups, firstIndexes
	}
	groups = allocate[int32](len(keys))
	groupByKey := allocate[int32](maxValue - minValue + 1)
	for i, key := range keys {
		g := &groupByKey[int(key)-minValue]
		if *g == 0 {
			firstIndexes = append(firstIndexes, i)
			*g = int32(len(firstIndexes))
		}
		groups[i] = *g - 1
		Checkpoint(i)
	}
	return groups, firstIndexes
}

func groupList(elements []Value) (groups []int32, firstIndexes []int) {
	groups = make([]int32, len(elements))
	buckets := map[string][]int32{}
	for i, element := range elements {
		key := computeDigest(element, 0)
		bucketIndex := slices.IndexFunc(buckets[key], func(g int32) bool {
			return Identical(elements[firstIndexes[g]], element)
		})
		if bucketIndex < 0 {
			bucketIndex = len(buckets[key])
			buckets[key], firstIndexes = append(buckets[key], int32(len(firstIndexes))), append(firstIndexes, i)
		}
		groups[i] = buckets[key][bucketIndex]
		Checkpoint(i)
	}
	return groups, firstIndexes
}

// computeDigest returns a hash key that is equal for identical values, and rarely for others.
func computeDigest(v Value, depth int) string {
	checkDepth(depth)
	if list, ok := v.(*List); ok {
		return strings.Join(Map(list.V, func(element Value) string { return computeDigest(element, depth+1) }), ";")
	}
	if IsAtomic(v) {
		return strings.Join(AsStrings(v), ",")
	}
	return v.Type().String()
}

// Unique returns x's distinct elements in order, without attributes.
func Unique(x Vector) Vector {
	_, firstIndexes := GroupElements(x)
	return x.Take(firstIndexes)
}

// Match returns the position in table of each element of x, from 0, or -1.
// As in R, factors match by label and lists by their elements' text.
func Match(x, table Value) []int {
	toMatchable := func(v Value) Value {
		if _, ok := v.(Vector); !ok {
			panic(Errorf("'match' requires vector arguments"))
		}
		if IsFactor(v) || v.Type() >= ListType {
			return Of(Labels(v))
		}
		return v
	}
	x, table = toMatchable(x), toMatchable(table)
	switch max(x.Type(), table.Type()) {
	case CharacterType:
		return matchKeys(AsStrings(x), AsStrings(table))
	case ComplexType:
		return matchKeys(complexesToKeys(AsComplexes(x)), complexesToKeys(AsComplexes(table)))
	case DoubleType:
		return matchWords(doublesToWords(AsDoubles(x)), doublesToWords(AsDoubles(table)))
	}
	return matchWords(integersToWords(AsInt32s(x)), integersToWords(AsInt32s(table)))
}

// PartialMatch returns the index of the element of choices that equals name, or else of the only one that
// starts with name; otherwise -1.
func PartialMatch(name string, choices []string) int {
	matchIndex := slices.Index(choices, name)
	if matchIndex >= 0 || name == "" {
		return matchIndex
	}
	for i, choice := range choices {
		if strings.HasPrefix(choice, name) {
			if matchIndex >= 0 {
				return -1
			}
			matchIndex = i
		}
	}
	return matchIndex
}
