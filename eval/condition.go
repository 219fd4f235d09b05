package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chordal/eval/value"
	"chordal/lang"
)

// NewCondition returns an R condition with the given classes.
func NewCondition(message string, call value.Value, class ...string) value.Value {
	fields := value.NewList(value.Named("message", value.Str(message)), value.Named("call", call))
	return value.WithClass(fields, slices.Concat(class, []string{"condition"})...)
}

// ConditionMessage returns a condition's text.
func ConditionMessage(condition value.Value) string {
	return strings.Join(value.AsStrings(value.Field(condition, "message")), "")
}

// WithDispatchedMessage returns condition with the message that its conditionMessage method returns, if it has one.
func (in *Interp) WithDispatchedMessage(condition value.Value) value.Value {
	method := in.FindMethod("conditionMessage", condition, in.Global)
	if method == nil {
		return condition
	}
	message := in.ApplyAs(value.NewCall("conditionMessage", value.PositionalArgs(value.Sym("c"))...), method,
		value.PositionalArgs(condition), in.Global)
	return value.WithField(condition, "message", message)
}

// A Handler receives the conditions of one class.
type Handler struct {
	Class  string
	Handle func(condition value.Value)
}

// handler is a group of Handlers on the stack.
type handler struct {
	group []Handler
	below *handler
}

// WithHandlers runs body with handlers that are called before the stack unwinds, as withCallingHandlers does.
func (in *Interp) WithHandlers(handlers []Handler, body func()) {
	escapeValue := in.guard(func() {
		in.handlers = &handler{group: handlers, below: in.handlers}
		body()
	})
	if escapeValue != nil {
		panic(escapeValue)
	}
}

// Catch runs body until it signals a condition of one of the classes, as
// tryCatch does. It returns the condition and the class's index, or nil and -1.
func (in *Interp) Catch(classes []string, body func()) (condition value.Value, index int) {
	exit, index := &restart{}, -1
	handlers := make([]Handler, len(classes))
	for i, class := range classes {
		handlers[i] = Handler{Class: class, Handle: func(signalled value.Value) {
			condition, index = signalled, i
			panic(exit)
		}}
	}
	in.runUntilRestart(exit, func() { in.WithHandlers(handlers, body) })
	return condition, index
}

// Signal passes condition to the matching handlers, innermost first.
func (in *Interp) Signal(condition value.Value) {
	outerHandlers := in.handlers
	for h := outerHandlers; h != nil; h = h.below {
		for _, candidate := range h.group {
			if value.Inherits(condition, candidate.Class) {
				in.handlers = h.below
				candidate.Handle(condition)
			}
		}
	}
	in.handlers = outerHandlers
}

// A restart is a point that a handler can unwind to.
type restart struct {
	escapeMarker
	name  string
	args  []value.Arg
	below *restart
}

func (in *Interp) runUntilRestart(r *restart, body func()) (reached bool) {
	escapeValue := in.guard(body)
	if escapeValue != nil && escapeValue != escape(r) {
		panic(escapeValue)
	}
	return escapeValue != nil
}

// WithRestart runs body, which InvokeRestart(name) can end early.
func (in *Interp) WithRestart(name string, body func()) (args []value.Arg, invoked bool) {
	r := &restart{name: name, below: in.restarts}
	invoked = in.runUntilRestart(r, func() {
		in.restarts = r
		body()
	})
	return r.args, invoked
}

// InvokeRestart unwinds to the named restart. It returns if there is none.
func (in *Interp) InvokeRestart(name string, args []value.Arg) {
	for r := in.restarts; r != nil; r = r.below {
		if r.name == name {
			r.args = args
			panic(r)
		}
	}
}

// Raise signals an error and, unless a handler exits, ends the statement.
func (in *Interp) Raise(condition value.Value) { in.raiseAt(condition, in.currentPosition()) }

func (in *Interp) raiseAt(condition value.Value, pos lang.Pos) {
	in.Signal(condition)
	in.FailedCalls = nil
	for frame := in.top; frame != nil; frame = frame.Below {
		in.FailedCalls = append(in.FailedCalls, frame.Call)
	}
	panic(&UncaughtError{Condition: in.WithDispatchedMessage(condition), Detail: in.DetailOf(condition), Pos: pos})
}

// conditionHistory records the latest conditions.
type conditionHistory struct {
	// LastError is the text of the latest error that was shown or that try caught.
	LastError string
	// LastWarnings are those of the latest statement that gave any.
	LastWarnings []value.Value
	// FailedCalls is the call stack at the latest uncaught error, innermost first.
	FailedCalls []*value.Call

	detailCondition value.Value // the condition that detail belongs to
	detail          string
}

func (in *Interp) toErrorCondition(err *value.Error, call value.Value) value.Value {
	in.detailCondition = NewCondition(err.Message, call, cmp.Or(err.Class, "simpleError"), "error")
	in.detail = value.EscapeControlCharacters(err.Detail)
	return in.detailCondition
}

// DetailOf returns the Detail of the latest error from Go, if condition is that error.
func (in *Interp) DetailOf(condition value.Value) string {
	if condition != in.detailCondition {
		return ""
	}
	return in.detail
}

// currentPosition returns the innermost known source position.
func (in *Interp) currentPosition() lang.Pos {
	if in.site != nil && in.site.Pos.IsValid() {
		return in.site.Pos
	}
	for f := in.top; f != nil; f = f.Below {
		if f.Call.Pos.IsValid() {
			return f.Call.Pos
		}
	}
	return lang.Pos{}
}

// failAt raises err at symbol's position, with the call of the enclosing function.
func (in *Interp) failAt(symbol *value.Symbol, err *value.Error) {
	call, pos := value.Value(value.Null), symbol.Pos
	if in.top != nil {
		call = in.top.Call
	}
	if !pos.IsValid() {
		pos = in.currentPosition()
	}
	in.raiseAt(in.toErrorCondition(err, call), pos)
}

// signalMuffleable signals a condition and reports whether a handler silenced it.
func (in *Interp) signalMuffleable(condition value.Value, restart string) (muffled bool) {
	if in.handlers != nil {
		_, muffled = in.WithRestart(restart, func() { in.Signal(condition) })
	}
	return muffled
}

// Warn signals a warning, and queues it for printing when the statement ends.
func (in *Interp) Warn(condition value.Value) {
	const maxWarnings = 50
	switch level := in.readIntOption("warn", 0); {
	case in.signalMuffleable(condition, "muffleWarning") || level < 0:
	case level >= 2:
		panic(value.Errorf("(converted from warning) %s", ConditionMessage(condition)))
	case level == 1:
		in.PrintStderrf("%s\n", formatCondition(in.WithDispatchedMessage(condition), "Warning in ", "Warning: "))
	case len(in.warnings) < maxWarnings:
		in.warnings = append(in.warnings, in.WithDispatchedMessage(condition))
	}
}

// Warnf signals a warning for the current call. It makes an Interp a value.Warner.
func (in *Interp) Warnf(format string, args ...any) {
	in.Warn(NewCondition(fmt.Sprintf(format, args...), in.currentCall(), "simpleWarning", "warning"))
}

// Message signals a message and, unless it is muffled, writes it.
func (in *Interp) Message(condition value.Value) {
	if !in.signalMuffleable(condition, "muffleMessage") {
		in.PrintStderrf("%s", ConditionMessage(in.WithDispatchedMessage(condition)))
	}
}

// Messagef is R's message: it adds the newline.
func (in *Interp) Messagef(format string, args ...any) {
	in.Message(NewCondition(value.EscapeControlCharacters(fmt.Sprintf(format, args...))+"\n", in.currentCall(),
		"simpleMessage", "message"))
}
