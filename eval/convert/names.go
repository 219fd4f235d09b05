package convert

import (
	"slices"
	"strconv"
	"strings"

	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

// FindDuplicate returns the first element of names that equals an earlier one, if there is one.
func FindDuplicate(names []string) (name string, ok bool) {
	groups, firstIndexes := value.GroupElements(value.Of(names))
	for i, group := range groups {
		if firstIndexes[group] != i {
			return value.FormatNAString(names[i]), true
		}
	}
	return "", false
}

// GenerateNames returns prefix followed by each of 1 to n: V1, V2 and so on for the prefix V.
func GenerateNames(prefix string, n int) []string {
	return value.Map(value.Range(n), func(i int) string { return prefix + strconv.Itoa(i+1) })
}

// EncodeSets returns the distinct names in sets, in order of appearance, and each set as indexes into names.
func EncodeSets(sets [][]string) (names []string, indexSets [][]int) {
	indexByName := map[string]int{}
	indexSets = value.Map(sets, func(set []string) []int {
		return value.Map(set, func(name string) int {
			index, exists := indexByName[name]
			if !exists {
				index, names = len(names), append(names, name)
				indexByName[name] = index
			}
			return index
		})
	})
	return names, indexSets
}

// DecodeSets is the inverse of EncodeSets. It returns a list of character vectors.
func DecodeSets(names []string, sets [][]int) *value.List {
	list := make([]value.Value, len(sets))
	for i, set := range sets {
		value.Checkpoint(i)
		list[i] = value.Of(indices.Pick(names, set))
	}
	return value.Of(list)
}

// AsRowNames validates rowNames as the names of n rows, or returns automatic row names if it is Null.
// errorSuffix is appended to the error message for duplicates.
func AsRowNames(rowNames value.Value, n int, errorSuffix string) value.Vector {
	if rowNames == value.Null {
		return value.NewAutomaticRowNames(n)
	}
	if rowNames.Len() != n {
		panic(value.Errorf("invalid 'row.names' length: %d names for %d rows", rowNames.Len(), n))
	}
	names := value.WithoutAttributes(value.AsVector(rowNames))
	if rowNames.Type() != value.IntegerType || value.IsObject(rowNames) {
		names = value.Of(value.Labels(rowNames))
	}
	if slices.Contains(value.FindCompleteRows(names), false) {
		panic(value.Errorf("missing values in 'row.names' are not allowed"))
	}
	_, firstIndexes := value.GroupElements(names)
	if len(firstIndexes) < n {
		duplicates := value.AsStrings(value.Unique(names.Take(indices.Complement(n, firstIndexes...))))
		panic(
			value.Errorf("duplicate 'row.names' are not allowed: %s%s",
				strings.Join(duplicates[:min(len(duplicates), 10)], ", "), errorSuffix))
	}
	return names
}
