package bit64_test

import (
	"testing"

	"chordal/eval/builtin/bit64"
	"chordal/eval/builtin/casetest"
)

func TestExamples(t *testing.T) { casetest.RunExamples(t, bit64.Module) }
