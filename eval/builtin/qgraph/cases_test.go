package qgraph_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/qgraph"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, qgraph.Module) }
