// Package indices operates on lists of positions, such as the variables of a table or the rows of a group.
// Order is preserved, and no function modifies its arguments. For unions and intersections, use graphs.Set.
package indices

import "slices"

// Range returns the positions 0 to n-1.
func Range(n int) []int {
	positions := make([]int, n)
	for i := range positions {
		positions[i] = i
	}
	return positions
}

// Pick returns elements[i] for each i of positions.
func Pick[S ~[]E, E any](elements S, positions []int) S {
	result := make(S, len(positions))
	for i, position := range positions {
		result[i] = elements[position]
	}
	return result
}

// Without returns a copy of elements with the members of excluded removed.
func Without(elements []int, excluded ...int) []int {
	return slices.DeleteFunc(slices.Clone(elements), func(v int) bool { return slices.Contains(excluded, v) })
}

// Distinct returns a new list with the first occurrence of each of positions.
func Distinct(positions []int) []int {
	const maxLinearSearch = 32 // up to this length, linear search is faster than hashing
	distinct := make([]int, 0, len(positions))
	if len(positions) <= maxLinearSearch {
		for _, v := range positions {
			if !slices.Contains(distinct, v) {
				distinct = append(distinct, v)
			}
		}
		return distinct
	}
	seen := make(map[int]bool, len(positions))
	for _, v := range positions {
		if !seen[v] {
			seen[v], distinct = true, append(distinct, v)
		}
	}
	return distinct
}

// Where returns the positions below n that satisfy predicate.
func Where(n int, predicate func(position int) bool) []int {
	positions := make([]int, 0, n)
	for i := range n {
		if predicate(i) {
			positions = append(positions, i)
		}
	}
	return positions
}

// Complement returns the positions below n that are not in excluded.
func Complement(n int, excluded ...int) []int {
	isExcluded := make([]bool, n)
	for _, i := range excluded {
		if i >= 0 && i < n {
			isExcluded[i] = true
		}
	}
	return Where(n, func(i int) bool { return !isExcluded[i] })
}

// ByGroup returns, for each of groupCount groups, its positions in codes. Group i has the code firstCode+i,
// and a lower code belongs to no group.
func ByGroup[Code int | int32](codes []Code, firstCode Code, groupCount int) [][]int {
	sizes, lists, storage := make([]int, groupCount), make([][]int, groupCount), make([]int, len(codes))
	for _, code := range codes {
		if code >= firstCode {
			sizes[code-firstCode]++
		}
	}
	for group, size := range sizes {
		lists[group], storage = storage[:0:size], storage[size:]
	}
	for position, code := range codes {
		if code >= firstCode {
			lists[code-firstCode] = append(lists[code-firstCode], position)
		}
	}
	return lists
}

// Inverse returns, for each position below n, its index in positions, or -1.
func Inverse(positions []int, n int) []int {
	inverse := slices.Repeat([]int{-1}, n)
	for i, position := range positions {
		inverse[position] = i
	}
	return inverse
}

// OneIf returns 1 if condition is true, and otherwise 0. It compiles without a branch, for conditions that
// the processor cannot predict.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
