package casetest

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chordal/eval/value"
)

var (
	graphIDPattern   = regexp.MustCompile(`(IGRAPH|from) [0-9a-f]{7}\b`)
	anyOrderPattern  = regexp.MustCompile(`(?m)^# compare: .*any-order`)
	tolerancePattern = regexp.MustCompile(`(?m)^# compare: .*numeric=(\S+)`)
)

// findFirstDifference describes the first difference between actual and expected that the `# compare:`
// directive of script does not allow, or returns "".
func findFirstDifference(script, actual, expected string) string {
	toleranceMatch := tolerancePattern.FindStringSubmatch(script)
	tokenize := func(output string) []string {
		lines := strings.Split(strings.TrimRight(graphIDPattern.ReplaceAllString(output, "$1 ID"), " \t\r\n"), "\n")
		for i, line := range lines {
			lines[i] = strings.TrimRight(line, " \t\r")
			if anyOrderPattern.MatchString(script) {
				lines[i] = strings.Join(slices.Sorted(strings.FieldsSeq(line)), " ")
			}
		}
		if anyOrderPattern.MatchString(script) {
			slices.Sort(lines)
		}
		if toleranceMatch != nil {
			lines = strings.Fields(strings.Join(lines, " "))
		}
		return append(lines, "(end of output)")
	}
	actualTokens, expectedTokens := tokenize(actual), tokenize(expected)
	for i := range min(len(actualTokens), len(expectedTokens)) {
		if actualTokens[i] != expectedTokens[i] &&
			(toleranceMatch == nil || !isWithinTolerance(actualTokens[i], expectedTokens[i], toleranceMatch[1])) {
			return fmt.Sprintf("at token %d:\n  actual %s\nexpected %s", i+1, actualTokens[i], expectedTokens[i])
		}
	}
	return ""
}

func isWithinTolerance(actual, expected, tolerance string) bool {
	x, errX := strconv.ParseFloat(actual, 64)
	y, errY := strconv.ParseFloat(expected, 64)
	return errX == nil && errY == nil &&
		math.Abs(x-y) <= value.Must(strconv.ParseFloat(tolerance, 64))*max(1, math.Abs(y))
}
