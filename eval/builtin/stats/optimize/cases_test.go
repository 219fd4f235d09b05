package optimize_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/stats/optimize"
)

func TestCases(t *testing.T) { casetest.Cases(t) }

func TestExamples(t *testing.T) { casetest.Examples(t, optimize.Module) }
