package command

import (
	"testing"

	"chordal/eval/builtin/casetest"
)

// A saved workspace can hold any built-in, so these cases run with the front ends' modules too.
func TestWorkspacesOfEarlierReleasesLoad(t *testing.T) { casetest.RunCases(t, ListModules()...) }
