package corrplot_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/corrplot"
)

func TestExamples(t *testing.T) { casetest.RunExamples(t, corrplot.Module) }
