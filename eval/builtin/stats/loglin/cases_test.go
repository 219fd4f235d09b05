package loglin_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/stats/loglin"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, loglin.Module) }
