package session_test

import (
	"testing"

	"chordal/eval/builtin/base/session"
	"chordal/eval/builtin/casetest"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, session.Module) }
