package mvtnorm_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/mvtnorm"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, mvtnorm.Module) }
