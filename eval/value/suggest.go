package value

import "strings"

// SuggestName returns "; did you mean 'x'?" for the element of candidates nearest to input by edit distance,
// or "" if none is within the limit. The result is a suffix for an error message.
func SuggestName(input string, candidates []string) string {
	inputRunes := []rune(strings.ToLower(input))
	bestMatch, distanceLimit := "", min(3, (len(inputRunes)+1)/3)+1
	for _, name := range candidates {
		if name == input || max(len(name)-len(input), len(input)-len(name)) >= distanceLimit {
			continue
		}
		distance := computeEditDistance(inputRunes, []rune(strings.ToLower(name)))
		if distance < distanceLimit {
			bestMatch, distanceLimit = name, distance
		}
	}
	if bestMatch == "" {
		return ""
	}
	return "; did you mean '" + bestMatch + "'?"
}

// computeEditDistance returns the optimal string alignment distance between a and b: the number of
// insertions, deletions, substitutions and adjacent transpositions.
func computeEditDistance(a, b []rune) int {
	secondPreviousRow, previousRow, currentRow := make([]int, len(b)+1), Range(len(b)+1), make([]int, len(b)+1)
	for i := range a {
		currentRow[0] = i + 1
		for j := range b {
			currentRow[j+1] = min(previousRow[j+1]+1, currentRow[j]+1, previousRow[j]+int(BoolOf(a[i] != b[j])))
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				currentRow[j+1] = min(currentRow[j+1], secondPreviousRow[j-1]+1)
			}
		}
		secondPreviousRow, previousRow, currentRow = previousRow, currentRow, secondPreviousRow
	}
	return previousRow[len(b)]
}
