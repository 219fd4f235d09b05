package casetest

import "testing"

func TestComparisonFollowsDirectives(t *testing.T) {
	for _, testCase := range []struct {
		script, actual, expected string
		isEqual                  bool
	}{
		{"", "a 1  \n", "a 1\n\n", true},
		{"", "a  1", "a 1", false},
		{"", "a", "a\nb", false},
		{"", "IGRAPH 1a2b3c4 UN--", "IGRAPH 7654321 UN--", true},
		{"# compare: numeric=1e-3", "a  1.0001", "a 1", true},
		{"# compare: numeric=1e-3", "a 1.01", "a 1", false},
		{"# compare: any-order", "b a\nc", "c\na b", true},
		{"# compare: any-order", "b c\na", "c\na b", false},
	} {
		difference := findFirstDifference(testCase.script, testCase.actual, testCase.expected)
		if (difference == "") != testCase.isEqual {
			t.Errorf("%q against %q under %q: %q", testCase.actual, testCase.expected, testCase.script, difference)
		}
	}
}
