package eval

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"chordal/eval/format"
	"chordal/eval/value"
)

type output struct {
	buffered *bufio.Writer
	sinks    []io.Writer // results go to the last
	pending  func()
}

func (in *Interp) openOutput() {
	in.buffered = bufio.NewWriter(in.Stdout)
	in.sinks = []io.Writer{in.buffered}
	if in.Terminal {
		in.sinks[0] = in.Stdout // a terminal is unbuffered
	}
}

// Out returns where results go now: standard output or the latest sink.
func (in *Interp) Out() io.Writer {
	f := in.pending
	if f != nil && !in.IsRedirected() {
		in.pending = nil
		f()
	}
	return in.sinks[len(in.sinks)-1]
}

// BeforeOutput registers f to run once, before the next result is written. A plot uses it to stay open for
// additions and still appear in order.
func (in *Interp) BeforeOutput(f func()) { in.pending = f }

// IsRedirected reports whether a sink receives the results.
func (in *Interp) IsRedirected() bool { return len(in.sinks) > 1 }

// RedirectOutput sends results to w until the function that it returns is called.
func (in *Interp) RedirectOutput(w io.Writer) (restore func()) {
	in.sinks = append(in.sinks, w)
	return func() { in.sinks = slices.DeleteFunc(in.sinks, func(sink io.Writer) bool { return sink == w }) }
}

// Flush writes the buffered results.
func (in *Interp) Flush() error { return in.buffered.Flush() }

// isTerminalOutput reports whether results go to the prompt, where the option width follows the window.
func (in *Interp) isTerminalOutput() bool { return in.Interactive && in.Terminal && !in.IsRedirected() }

// Printf writes a result, with any control characters escaped. At the prompt,
// lines that are too long for the window are folded.
func (in *Interp) Printf(layout string, args ...any) {
	text := fmt.Sprintf(layout, args...)
	if in.isTerminalOutput() {
		text = format.FoldLines(text, in.Format().Width)
	}
	in.PrintVerbatim(text)
}

// PrintVerbatim is Printf for code, which must not be folded so that it can be copied.
func (in *Interp) PrintVerbatim(text string) {
	_, err := io.WriteString(in.Out(), value.EscapeControlCharacters(text))
	value.Check(err)
}

// PrintStderrf flushes the results and writes to standard error. For text that suppressMessages should
// suppress, use Messagef.
func (in *Interp) PrintStderrf(format string, args ...any) {
	_ = in.Flush() // a write error is sticky, and TopLevel reports it
	_, _ = fmt.Fprintf(in.Stderr, format, args...)
}

// Printer returns print.default with the current options.
func (in *Interp) Printer() format.Printer {
	runLayout := func(cells int, layout func()) { in.DoInterruptible(cells*FormatStepsPerElement, layout) }
	return format.Printer{
		Options: in.Format(), Out: in.NewInterruptibleWriter(in.Out()), Dispatch: in.Print, RunInterruptible: runLayout,
	}
}

// Print shows v as the prompt does, through its print method.
func (in *Interp) Print(v value.Value) {
	if !value.IsObject(v) {
		in.Printer().Print(v)
		return
	}
	x := value.Sym("x")
	call := value.NewCall("print", value.Arg{Value: x})
	in.ApplyAs(call, in.MustFindFunction("print", in.Base), value.PositionalArgs(value.NewEvaluatedPromise(x, v)),
		in.Global)
}
