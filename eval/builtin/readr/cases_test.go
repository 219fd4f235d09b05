package readr_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/readr"
)

func TestCases(t *testing.T) { casetest.Cases(t) }

func TestExamples(t *testing.T) { casetest.Examples(t, readr.Module) }
