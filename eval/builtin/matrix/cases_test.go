package matrix_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/matrix"
)

func TestExamples(t *testing.T) { casetest.RunExamples(t, matrix.Module) }
