package summary_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/stats/summary"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, summary.Module) }
