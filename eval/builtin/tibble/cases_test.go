package tibble_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/tibble"
)

func TestCases(t *testing.T) { casetest.Cases(t) }

func TestExamples(t *testing.T) { casetest.Examples(t, tibble.Module) }
