package multivariate_test

import (
	"testing"

	"chordal/eval/builtin/casetest"
	"chordal/eval/builtin/stats/multivariate"
)

func TestCases(t *testing.T) { casetest.RunCases(t) }

func TestExamples(t *testing.T) { casetest.RunExamples(t, multivariate.Module) }
