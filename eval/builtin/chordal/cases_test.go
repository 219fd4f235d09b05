package chordal_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/chordal"
)

func TestCases(t *testing.T) { casetest.Cases(t) }

func TestExamples(t *testing.T) { casetest.Examples(t, chordal.Module) }
