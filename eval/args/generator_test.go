package args

import (
	"io"
	"testing"

	"chordal/eval"
	"chordal/eval/value"
)

func TestGeneratorResumesFromAnAssignedSeed(t *testing.T) {
	firstInterp := eval.New(eval.Config{Stdout: io.Discard, Stderr: io.Discard})
	Generator(firstInterp).Seed(1)
	savedState := firstInterp.Global.GetOr(".Random.seed", value.Null)
	expected := Generator(firstInterp).Uniform()

	secondInterp := eval.New(eval.Config{Stdout: io.Discard, Stderr: io.Discard})
	for _, in := range []*eval.Interp{firstInterp, secondInterp} {
		in.Global.Set(".Random.seed", savedState)
		actual := Generator(in).Uniform()
		if actual != expected {
			t.Errorf("draw from the saved state: actual %v, expected %v", actual, expected)
		}
	}
}
