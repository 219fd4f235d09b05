package eval

import (
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"chordal/eval/value"
	"chordal/lang"
)

func TestDoInterruptibleReturnsOnInterrupt(t *testing.T) {
	in, release := New(Config{Stdout: io.Discard, Stderr: io.Discard}), make(chan struct{})
	defer close(release)
	err := in.TopLevel(func() {
		in.DoInterruptible(math.MaxInt, func() { in.Interrupt(); <-release })
	})
	if _, ok := errors.AsType[*Interrupted](err); !ok {
		t.Errorf("got %v, expected an interrupt", err)
	}
}

func TestDoInterruptiblePropagatesError(t *testing.T) {
	in := New(Config{Stdout: io.Discard, Stderr: io.Discard})
	err := in.TopLevel(func() {
		in.DoInterruptible(math.MaxInt, func() { panic(value.Errorf("singular")) })
	})
	if err == nil || !strings.Contains(err.Error(), "singular") {
		t.Errorf("got %v, expected the error", err)
	}
}

func TestInterruptibleArithmeticSignalsWarnings(t *testing.T) {
	var stderr strings.Builder
	in := New(Config{Stdout: io.Discard, Stderr: &stderr})
	if err := in.RunSource(&lang.Source{Text: "x <- 1:4000001 + 1:2"}); err != nil ||
		!strings.Contains(stderr.String(), "not a multiple") {
		t.Errorf("got %v and %q", err, stderr.String())
	}
}

func TestAbandonedComputationKeepsItsOperandsUnchanged(t *testing.T) {
	in, release := New(Config{Stdout: io.Discard, Stderr: io.Discard}), make(chan struct{})
	defer close(release)
	x := value.Num(1)
	value.MarkOwned(x)
	in.runBorrowing([]value.Value{x}, math.MaxInt, func() {})
	if !value.IsOwned(x) {
		t.Error("a computation that finished left its operand borrowed")
	}
	_ = in.TopLevel(func() { in.runBorrowing([]value.Value{x}, math.MaxInt, func() { in.Interrupt(); <-release }) })
	if value.IsOwned(x) {
		t.Error("an assignment could write to what is still being read")
	}
}
