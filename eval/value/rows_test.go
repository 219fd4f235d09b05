package value

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMakeUniqueAvoidsNamesInUse(t *testing.T) {
	actual := MakeUnique([]string{"a", "a", "a.2", "a", "b", "a"})
	expected := []string{"a", "a.1", "a.2", "a.3", "b", "a.4"}
	if !slices.Equal(actual, expected) {
		t.Errorf("actual %v, expected %v", actual, expected)
	}
}

// With many columns, the keys overflow unless they are renumbered between columns.
func TestGroupRowsAgreesWithGroupingRowsAsText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, columnCount := range []int{1, 3, 80} {
		const n, distinctCount = 200, 40
		sourceRows := Map(Range(n), func(int) int { return random.IntN(distinctCount) })
		columns, texts := make([]Vector, columnCount), make([]string, n)
		for j := range columns {
			pool := Map(Range(distinctCount), func(int) int { return random.IntN(4) })
			columns[j] = Ints(pool...).Take(sourceRows)
			for i, source := range sourceRows {
				texts[i] += fmt.Sprint(pool[source])
			}
		}
		groups, firstIndexes := GroupRows(columns, n)
		expectedGroups, expectedFirstIndexes := GroupElements(Of(texts))
		if !slices.Equal(groups, expectedGroups) || !slices.Equal(firstIndexes, expectedFirstIndexes) {
			t.Errorf("%d columns: actual %v, expected %v", columnCount, groups, expectedGroups)
		}
	}
}
