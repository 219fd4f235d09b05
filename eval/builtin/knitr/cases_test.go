package knitr_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/knitr"
)

func TestCases(t *testing.T) { casetest.Cases(t) }

func TestExamples(t *testing.T) { casetest.Examples(t, knitr.Module) }
