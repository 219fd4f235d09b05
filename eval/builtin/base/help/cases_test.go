package help_test

import (
	"testing"

	"chordal/eval/builtin/base/help"
	"chordal/eval/builtin/casetest"
)

func TestExamples(t *testing.T) { casetest.RunExamples(t, help.Module) }
