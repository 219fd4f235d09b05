package value

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOrderAgreesWithStableSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{0, 1, 20, 33, 500, 20000} {
		for _, keyRange := range []int32{1, 7, 3000, 1 << 30} {
			primaryKey := Map(Range(n), func(int) int32 { return random.Int32N(keyRange) - keyRange/2 })
			secondaryKey := Map(Range(n), func(int) float64 { return Round(random.NormFloat64(), 2) })
			expected := Range(n)
			slices.SortStableFunc(expected, func(i, j int) int {
				return cmp.Or(cmp.Compare(primaryKey[j], primaryKey[i]), cmp.Compare(secondaryKey[i], secondaryKey[j]))
			})
			if !slices.Equal(
				Order(SortKey{Values: Of(primaryKey), Decreasing: true}, SortKey{Values: Of(secondaryKey)}), expected) {
				t.Errorf("order of %d pairs with key range %d differs from a stable sort", n, keyRange)
			}
		}
	}
}

func TestMatchFindsTheFirstOccurrence(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, n := range []int{3, 100, 12000} {
		randomNumber := func(int) float64 { return float64(random.IntN(n)) / 8 }
		x, table := Map(Range(50), randomNumber), Map(Range(n), randomNumber)
		expected := Map(x, func(number float64) int { return slices.Index(table, number) })
		if !slices.Equal(Match(Of(x), Of(table)), expected) ||
			!slices.Equal(Match(Of(AsStrings(Of(x))), Of(table)), expected) {
			t.Errorf("matches in a table of length %d differ from a linear search", n)
		}
	}
}
