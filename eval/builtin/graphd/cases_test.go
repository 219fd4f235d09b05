package graphd_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/graphd"
)

func TestExamples(t *testing.T) { casetest.RunExamples(t, graphd.Module) }
