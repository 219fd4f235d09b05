package lm_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/stats/lm"
)

func TestCases(t *testing.T) { casetest.Cases(t) }

func TestExamples(t *testing.T) { casetest.Examples(t, lm.Module) }
