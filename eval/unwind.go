package eval

import (
	"fmt"
	"os"
	"runtime/debug"

	"chordal/eval/value"
	"chordal/graphs/base/memory"
	"chordal/lang"
)

// An escape is a panic that leaves R code on purpose.
type escape interface{ isEscape() }

type escapeMarker struct{}

func (escapeMarker) isEscape() {}

// UncaughtError is an R error that no handler caught.
type UncaughtError struct {
	escapeMarker
	Condition value.Value
	Detail    string   // what value.Error's Detail was
	Pos       lang.Pos // where it was raised
	Statement lang.Pos // the top-level statement that was running
}

func (r *UncaughtError) Error() string {
	return formatCondition(r.Condition, "Error in ", "Error: ") + r.Detail
}

// Quit is the panic, and then the error, that ends a session.
type Quit struct {
	escapeMarker
	Status int
}

func (q *Quit) Error() string { return fmt.Sprintf("quit with status %d", q.Status) }

// Interrupted is the error of a computation that Interrupt stopped.
type Interrupted struct{ escapeMarker }

func (*Interrupted) Error() string { return "interrupted" }

// A jump is a return, break or next from inside an argument, as in
// tryCatch(return(1)). Elsewhere those are signals and need no panic.
type jump struct {
	escapeMarker
	env    *value.Env
	signal value.Tag
	result value.Slot
}

// guard runs body and returns the escape that ended it, if any. An error
// panicked from Go is first signalled, from where it arose, to the handlers.
func (in *Interp) guard(body func()) escape {
	outerState := in.dynamicState
	for {
		message, escapeValue := recoverEscape(body)
		if message == nil {
			if escapeValue != nil && outerState.top != nil {
				outerState.top.Env.Captured = true // the unwound frames did not propagate their Captured flags
			}
			in.dynamicState = outerState
			return escapeValue
		}
		body = func() {
			in.CheckInterrupt() // an engine reports cancellation as an error
			in.stack.RaiseDepthLimit()
			in.raiseAt(in.toErrorCondition(in.annotateWithArguments(message), in.currentCall()), in.currentPosition())
		}
	}
}

func recoverEscape(body func()) (err *value.Error, escapeValue escape) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case escape:
			escapeValue = recovered
		case *value.Error:
			err = recovered
		case memory.AllocationError:
			err = value.Errorf("%v", recovered)
		default:
			if os.Getenv("CHORDAL_DEBUG") != "" {
				recovered = fmt.Sprintf("%v\n%s", recovered, debug.Stack())
			}
			err = value.Errorf("internal error: %v", recovered)
		}
	}()
	body()
	return nil, nil
}

func (in *Interp) currentCall() value.Value {
	if in.site == nil {
		return value.Null
	}
	return in.site
}

// Finally runs body and then cleanup, however body ends.
func (in *Interp) Finally(body, cleanup func()) {
	escapeValue := in.guard(body)
	if _, isInterrupt := escapeValue.(*Interrupted); isInterrupt {
		in.resetContext()
	}
	if _, isQuit := escapeValue.(*Quit); !isQuit {
		visible := in.Visible
		cleanup()
		in.Visible = visible
	}
	if escapeValue != nil {
		panic(escapeValue)
	}
}

// catchJump runs code, and converts a jump that targets env back into a signal.
func (in *Interp) catchJump(code value.Code, env *value.Env, isReturn bool) (result value.Slot) {
	escapeValue := in.guard(func() { result = code(env) })
	if j, ok := escapeValue.(*jump); ok && j.env == env && (j.signal == value.Return) == isReturn {
		in.returned = j.result
		return value.Slot{Tag: j.signal}
	}
	if escapeValue != nil {
		panic(escapeValue)
	}
	return result
}
