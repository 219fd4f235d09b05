package print_test

import (
	"testing"

	"chordal/eval/builtin/base/print"
	"chordal/eval/builtin/casetest"
)

func TestCases(t *testing.T) { casetest.Cases(t) }

func TestExamples(t *testing.T) { casetest.Examples(t, print.Module) }
