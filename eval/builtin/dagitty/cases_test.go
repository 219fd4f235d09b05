package dagitty_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/dagitty"
)

func TestExamples(t *testing.T) { casetest.RunExamples(t, dagitty.Module) }

func TestCases(t *testing.T) { casetest.RunCases(t) }
