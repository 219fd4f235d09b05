package eval

import (
	"errors"
	"io"

	"chordal/eval/value"
	"chordal/lang"
)

// Eval evaluates expr in env. Like everything that runs R code, it panics on
// an R error, so it must be called beneath TopLevel.
func (in *Interp) Eval(expr value.Value, env *value.Env) value.Value {
	if !value.IsLanguage(expr) {
		in.Visible = true
		return value.Force(expr)
	}
	return in.Compile(expr, env)()
}

// Compile prepares expr for being evaluated in env many times.
func (in *Interp) Compile(expr value.Value, env *value.Env) func() value.Value {
	env.Captured = true
	c := &compiler{in: in, layout: env.Layout, enclosure: env}
	body := c.compileBody(expr)
	return func() value.Value { return body.run(in, env).Value() }
}

// TopLevel runs body, which may run R code, then shows its warnings and
// flushes its output. The error is a *Raised, *Interrupted or *Quit, or one
// from writing.
func (in *Interp) TopLevel(body func()) error {
	if in.interrupted.Load() {
		in.resetContext()
	}
	in.Progress.Set("", 0, 0)
	in.publishScipen()
	escapeValue := in.guardWithCheckpoints(body)
	if in.top == nil {
		in.freeFrames = nil // they still point at their last calls' data
	}
	in.showWarnings()
	flushErr := in.Flush()
	if escapeValue == nil {
		return flushErr
	}
	if err, ok := escapeValue.(error); ok {
		in.LastError = err.Error() + "\n"
		return err
	}
	return &UncaughtError{Condition: NewCondition("no function or loop to return to", value.Null, "simpleError",
		"error")}
}

// guardWithCheckpoints is guard with checkpoints enabled. Outside it, as when the prompt completes a name, nothing
// would recover their panic.
func (in *Interp) guardWithCheckpoints(body func()) escape {
	if in.ownsProcess {
		defer value.SetInterruptFlag(&in.interrupted)()
	}
	return in.guard(body)
}

// Run evaluates one statement in the workspace, under any handlers, and
// prints its value if that is visible.
func (in *Interp) Run(statement lang.Statement, handlers ...Handler) error {
	return in.RunAt(statement.Node.Position(), func() {
		if len(handlers) > 0 {
			in.handlers = &handler{group: handlers}
		}
		result := in.Eval(value.FromSyntax(statement.Node), in.Global)
		in.Base.Slots[in.lastValueNumber] = value.SlotOf(result)
		if in.Visible {
			in.Print(result)
		}
		for _, f := range in.onStatementEnd {
			f()
		}
		in.CheckInterrupt() // or the next statement would run as if there had been none
	})
}

// RunAt is TopLevel for a body whose errors are reported at position.
func (in *Interp) RunAt(position lang.Pos, body func()) error {
	err := in.TopLevel(body)
	if raised, ok := errors.AsType[*UncaughtError](err); ok {
		raised.Statement = position
	}
	return err
}

// RunSource runs a script up to its first error.
func (in *Interp) RunSource(source *lang.Source) error {
	for reader := lang.NewReader(source); ; {
		statement, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = in.Run(statement)
		}
		if err != nil {
			return err
		}
	}
}
