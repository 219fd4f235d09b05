package graphs

import (
	"slices"

	"chordal/graphs/base/memory"
)

// An Ear is a set whose intersection with the union of the other sets is contained in one of them, its
// witness. Set and Witness are indexes into the list of sets.
type Ear struct {
	Set, Witness int
	Overlap      Set
}

// ReduceEars repeatedly removes the first set that is an ear (Graham 1979; Yu and Özsoyoğlu 1979). The sets,
// on n nodes, can be ordered to have the running intersection property if and only if at most one remains.
func ReduceEars(n int, sets [][]int) (ears []Ear, remaining []int) {
	memory.Require(float64(len(sets)) * float64(n) / 8)
	memberSets, occurrenceCounts := make([]Set, len(sets)), make([]int, n)
	for i, set := range sets {
		memberSets[i], remaining = NewSet(n, set...), append(remaining, i)
		for v := range memberSets[i].All() {
			occurrenceCounts[v]++
		}
	}
	for index := 0; index < len(remaining); index++ {
		candidate, overlap := remaining[index], NewSet(n)
		for v := range memberSets[candidate].All() {
			if occurrenceCounts[v] > 1 {
				overlap.Add(v)
			}
		}
		witness := slices.IndexFunc(remaining, func(other int) bool {
			return other != candidate && overlap.IsSubset(memberSets[other])
		})
		if witness < 0 {
			continue
		}
		ears = append(ears, Ear{Set: candidate, Witness: remaining[witness], Overlap: overlap})
		for v := range memberSets[candidate].All() {
			occurrenceCounts[v]--
		}
		remaining, index = slices.Delete(remaining, index, index+1), -1
	}
	return ears, remaining
}
