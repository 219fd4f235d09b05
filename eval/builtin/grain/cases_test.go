package grain_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/grain"
)

func TestCases(t *testing.T) { casetest.Cases(t) }

func TestExamples(t *testing.T) { casetest.Examples(t, grain.Module) }
