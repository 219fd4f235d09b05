package language_test

import (
	"testing"

	"chordal/eval/builtin/base/language"
	"chordal/eval/builtin/casetest"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, language.Module) }
