// Package eval runs R code. It compiles each expression once to Go closures,
// and provides argument matching, S3 dispatch, conditions and the interface
// through which the packages under builtin give R's names their meaning.
package eval

import (
	"context"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"chordal/eval/value"
	"chordal/graphs/base/memory"
	"chordal/graphs/base/progress"
)

// Version is the release of chordal.
const Version = "0.4.0"

// Config says where an interpreter's output goes and what it can call.
type Config struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Terminal       bool     // Stdout is a terminal
	Interactive    bool     // the session has a prompt
	Args           []string // the whole command line
	ScriptArgs     []string // the part of it that is meant for the script
	Modules        []*Module
	// CopiesOnReplacement disables replacement in place, so that tests can compare the results of the two.
	CopiesOnReplacement bool
}

// An Interp is one R session. Only Interrupt may be called from another goroutine.
type Interp struct {
	Config
	Global, Base, Empty *value.Env
	// Options holds what R's options() does.
	Options *value.Env
	// Visible says whether the value just computed should be printed.
	Visible bool
	Started time.Time
	// Progress receives what engines report through Context.
	Progress progress.Meter

	packageTable
	searchPath
	dynamicState
	output
	conditionHistory
	returned               value.Slot // the value that goes with a Return signal
	lastOperatorDispatched bool       // the last operator on vectors dispatched to a method
	builtinCallCount       uint64     // calls of built-ins so far
	freeFrames             *Frame
	freeCalls              *Call
	warnings               []value.Value
	states                 []any
	onClose                []func()
	onStatementEnd         []func()

	ownsProcess   bool
	interrupted   atomic.Bool
	isOutOfMemory atomic.Bool // the interrupt was caused by the memory limit
	liveBytes     atomic.Int64
	cancel        atomic.Pointer[context.CancelFunc]
	context       context.Context
}

// dynamicState is the state that follows the nesting of calls. A panic leaves it as it was where the panic began;
// guard reads it there and then restores it.
type dynamicState struct {
	top      *Frame
	site     *value.Call // the innermost active call, built-in or not
	userCall *Call       // the innermost call of a built-in that R code made
	stack    value.Stack
	handlers *handler
	restarts *restart
}

// New returns an interpreter with an empty workspace.
func New(config Config) *Interp {
	newNamedEnv := func(name string, parent *value.Env) *value.Env {
		env := value.NewEnv(parent)
		env.Info = &value.EnvInfo{Name: name}
		return env
	}
	in := &Interp{Config: config, Started: time.Now(), Options: newDefaultOptions()}
	in.Empty = newNamedEnv("R_EmptyEnv", nil)
	in.Global = newNamedEnv("R_GlobalEnv", nil)
	in.Modules = append([]*Module{newSyntaxModule()}, config.Modules...)
	in.openOutput()
	in.resetContext()
	in.defineModules()
	in.createSearchPath()
	return in
}

// State returns the interpreter's one value of type T, zero at first. Modules use it for state, such as the
// open plot, in place of package variables.
func (in *Interp) State[T any]() *T {
	for _, stored := range in.states {
		if state, ok := stored.(*T); ok {
			return state
		}
	}
	state := new(T)
	in.states = append(in.states, state)
	return state
}

// OnClose registers f to run when the session ends, for example to finish or remove a file.
func (in *Interp) OnClose(f func()) { in.onClose = append(in.onClose, f) }

// OnStatementEnd registers f to run after each top-level statement that succeeds.
func (in *Interp) OnStatementEnd(f func()) { in.onStatementEnd = append(in.onStatementEnd, f) }

// Close ends the session, and returns the first error in doing so.
func (in *Interp) Close() (err error) {
	for _, cleanup := range slices.Backward(in.onClose) {
		if cleanupErr := in.TopLevel(cleanup); err == nil {
			err = cleanupErr
		}
	}
	in.onClose = nil
	return err
}

// Context is cancelled by Interrupt. Pass it to engines that can run long.
func (in *Interp) Context() context.Context { return in.context }

// Interrupt stops the running computation, as Ctrl-C does.
func (in *Interp) Interrupt() {
	in.interrupted.Store(true)
	(*in.cancel.Load())()
}

// CheckInterrupt aborts the computation if Interrupt was called.
func (in *Interp) CheckInterrupt() {
	if in.interrupted.Load() {
		panic(in.newInterruptError())
	}
}

func (in *Interp) newInterruptError() error {
	if !in.isOutOfMemory.Load() {
		return &Interrupted{}
	}
	in.resetContext()
	return value.Errorf("%v", memory.NewOutOfMemoryError())
}

func (in *Interp) resetContext() {
	ctx, cancel := context.WithCancel(progress.WithMeter(context.Background(), &in.Progress))
	in.context = ctx
	in.cancel.Store(&cancel)
	in.interrupted.Store(false)
	in.isOutOfMemory.Store(false)
}
