package methods_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/methods"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, methods.Module) }
