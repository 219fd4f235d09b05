package datetime_test

import (
	"testing"

	"chordal/eval/builtin/base/datetime"
	"chordal/eval/builtin/casetest"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, datetime.Module) }
