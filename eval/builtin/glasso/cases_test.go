package glasso_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/glasso"
)

func TestExamples(t *testing.T) { casetest.RunExamples(t, glasso.Module) }
