package imodel

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/nulldist"
	"chordal/stats/selection"
)

// ExplainPValue adds to e the source of pValue, unless that is the chi-squared distribution.
func ExplainPValue(e *eval.Explanation, pValue nulldist.PValue) {
	if pValue.Method != nulldist.Asymptotic {
		e.AddParagraphf("With so few cases, the chi-squared test at level 0.05 would reject a true hypothesis %.0f%% "+
			"of the time. So the p-value is from %s.", 100*pValue.AsymptoticLevel, pValue.Method.Source())
	}
}

// FormatPValueSource returns " (from ...)" with the source of the p-value of test, or "" if that is the
// chi-squared distribution.
func FormatPValueSource(test selection.Test) string {
	method := test.PValue().Method
	if method != nulldist.Asymptotic {
		return " (from " + method.Source() + ")"
	}
	return ""
}

// MakeMethodColumn returns the column "method" with the source of each p-value of moves, or no column if all are
// from the chi-squared distribution.
func MakeMethodColumn(moves []selection.Move) []value.Arg {
	isCalibrated := func(move selection.Move) bool { return move.PValue().Method != nulldist.Asymptotic }
	if !slices.ContainsFunc(moves, isCalibrated) {
		return nil
	}
	return []value.Arg{
		MakeColumn("method", moves, func(move selection.Move) string { return move.PValue().Method.String() }),
	}
}

// FormatSourceHeading returns a line for each source of the p-values of tests other than the chi-squared
// distribution, with the labels of its tests.
func FormatSourceHeading(labels []string, tests []selection.Test) (lines []string) {
	for _, method := range []nulldist.Method{nulldist.Exact, nulldist.Simulated, nulldist.Moments} {
		var methodLabels []string
		for i, test := range tests {
			if test.PValue().Method == method {
				methodLabels = append(methodLabels, labels[i])
			}
		}
		if methodLabels != nil {
			lines = append(lines, "P-values from "+method.Source()+": "+strings.Join(methodLabels, ", "))
		}
	}
	return lines
}
