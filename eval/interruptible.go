package eval

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"chordal/eval/value"
	"chordal/lang"
)

// Estimated arithmetic steps per element, for the steps parameter of DoInterruptible.
const (
	SortStepsPerElement   = 50 // or to hash
	FormatStepsPerElement = 200
)

// checkpointTimeout is how long DoInterruptible waits after an interrupt for compute to reach a checkpoint.
// Checkpoints are disabled once the statement ends.
const checkpointTimeout = 20 * time.Millisecond

// IsShortComputation reports whether a computation of the given number of steps is too short to need a goroutine.
func IsShortComputation(steps int) bool { return steps < 4_000_000 }

// DoInterruptible runs compute, which cannot check for an interrupt itself (as in gonum) and takes about
// steps arithmetic operations. On an interrupt it raises the error at once; compute keeps running and its
// result is discarded. So compute must not use the interpreter or a Call, read a value that is still owned,
// or write to anything but its own results.
func (in *Interp) DoInterruptible(steps int, compute func()) {
	if IsShortComputation(steps) {
		compute()
		return
	}
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		compute()
	}()
	select {
	case err := <-done:
		if err != nil {
			panic(err)
		}
	case <-in.context.Done():
		select {
		case <-done:
		case <-time.After(checkpointTimeout):
		}
		panic(in.newInterruptError())
	}
}

// runBorrowing is DoInterruptible for a computation that reads values which may be owned. After an
// interrupt they stay borrowed, so that `x[i] <- v` copies what is still being read.
func (in *Interp) runBorrowing(values []value.Value, steps int, compute func()) {
	borrowed := slices.DeleteFunc(values, func(v value.Value) bool { return !value.Borrow(v) })
	in.DoInterruptible(steps, compute)
	for _, v := range borrowed {
		value.EndBorrow(v)
	}
}

// RunInterruptible is DoInterruptible for a computation with one result.
func (in *Interp) RunInterruptible[T any](steps int, compute func() T) T {
	if IsShortComputation(steps) {
		return compute()
	}
	var result T
	in.DoInterruptible(steps, func() { result = compute() })
	return result
}

// RunInterruptibleEngine is RunInterruptible for an engine that checks its context only between long steps,
// such as factorizations.
func (in *Interp) RunInterruptibleEngine[T any](steps int, run func(context.Context) (T, error)) (T, error) {
	var result T
	var err error
	ctx := in.Context()
	in.DoInterruptible(steps, func() { result, err = run(ctx) })
	return result, err
}

// deferredWarnings collects the warnings of a computation that runs on another goroutine and cannot signal them.
type deferredWarnings []string

func (h *deferredWarnings) Warnf(format string, args ...any) {
	*h = append(*h, fmt.Sprintf(format, args...))
}

func (h deferredWarnings) emit(warner value.Warner) {
	for _, message := range h {
		warner.Warnf("%s", message)
	}
}

// NewInterruptibleWriter returns a writer that checks for an interrupt before each write to w.
func (in *Interp) NewInterruptibleWriter(w io.Writer) io.Writer { return interruptibleWriter{in, w} }

type interruptibleWriter struct {
	in *Interp
	w  io.Writer
}

func (i interruptibleWriter) Write(p []byte) (int, error) {
	i.in.CheckInterrupt()
	return i.w.Write(p)
}

// Parse is lang.Parse, which Ctrl-C can stop.
func (in *Interp) Parse(source *lang.Source) ([]lang.Statement, error) {
	var statements []lang.Statement
	var err error
	in.DoInterruptible(len(source.Text)*FormatStepsPerElement, func() { statements, err = lang.Parse(source) })
	return statements, err
}
