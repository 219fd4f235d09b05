package bnlearn_test

import (
	"testing"

	"chordal/eval/builtin/bnlearn"
	"chordal/eval/builtin/casetest"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, bnlearn.Module) }
