package datasets_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/datasets"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, datasets.Module) }
