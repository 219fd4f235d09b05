package rcolorbrewer_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/rcolorbrewer"
)

func TestExamples(t *testing.T) { casetest.RunExamples(t, rcolorbrewer.Module) }
