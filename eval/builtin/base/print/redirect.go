package print

import (
	"io"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/value"
	"chordal/graphs/base/memory"
)

var redirectBuiltins = []eval.Builtin{
	{
		Name: "capture.output", Package: "utils",
		Params: `..., file = NULL, append = FALSE, type = c("output", "message"), split = FALSE`, Lazy: true,
		Fn:      captureOutput,
		Help:    "Runs code and returns what it prints as strings, one for each line.",
		Example: `capture.output(print(1:3), cat("done\n"))`,
	},
	{
		Name: "sink", Params: `file = NULL, append = FALSE, type = c("output", "message"), split = FALSE`,
		Fn:      pushOrPopSink,
		Help:    "Redirects output to a file or connection until sink() is called without one.",
		Example: "sink(\"results.txt\")\nprint(1:3)\nsink()",
	},
	{
		Name: "sink.number", Params: `type = c("output", "message")`, Fn: func(c *eval.Call) value.Value {
			if c.Choice("type") == "message" {
				return value.Int(2 + len(*selectSinkStack(c)))
			}
			return value.Int(len(*selectSinkStack(c)))
		},
		Help: "Returns the number of active sinks.", Example: `sink.number()`,
	},
}

// redirectStream redirects standard output or standard error, as the argument type specifies, to w until
// restore is called.
func redirectStream(c *eval.Call, w io.Writer) (restore func()) {
	in := c.Interp
	if c.Choice("type") == "message" {
		previousStderr := in.Stderr
		in.Stderr = w
		return func() { in.Stderr = previousStderr }
	}
	if c.Bool("split") {
		w = io.MultiWriter(w, in.Out())
	}
	return in.RedirectOutput(&struct{ io.Writer }{w}) // a distinct pointer, because two sinks may share a connection
}

// A captureBuffer accumulates output, and checks the memory limit before it grows.
type captureBuffer struct{ text strings.Builder }

func (t *captureBuffer) Write(p []byte) (int, error) {
	size := t.text.Len() + len(p)
	if size > t.text.Cap() {
		value.Check(memory.Check(2 * float64(size)))
	}
	return t.text.Write(p)
}

func captureOutput(c *eval.Call) value.Value {
	var buffer captureBuffer
	c.Finally(func() {
		for _, arg := range c.LazyDots() {
			c.Visible = true
			result := value.Force(arg.Value)
			if c.Visible {
				c.Print(result)
			}
		}
	}, redirectStream(c, &buffer))
	if c.HasNonNull("file") {
		writeOutput(c, "file", c.Bool("append"), []byte(buffer.text.String()))
		return c.Invisible(value.Null)
	}
	lines := []string{}
	for line := range strings.Lines(buffer.text.String()) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return value.Of(lines)
}

// sinkState holds a stack of close functions for each stream, with the most recent sink last.
type sinkState struct{ output, message []func() error }

func selectSinkStack(c *eval.Call) *[]func() error {
	state := c.State[sinkState]()
	if c.Choice("type") == "message" {
		return &state.message
	}
	return &state.output
}

func pushOrPopSink(c *eval.Call) value.Value {
	stack := selectSinkStack(c)
	if !c.HasNonNull("file") {
		n := len(*stack)
		if n > 0 {
			closeSink := (*stack)[n-1]
			*stack = (*stack)[:n-1]
			value.Check(closeSink())
		} else if c.Choice("type") == "output" {
			c.Warnf("no sink to remove")
		}
		return c.Invisible(value.Null)
	}
	// The file is truncated now and then opened for appending, so that the output written before the process
	// is killed is not lost.
	writeOutput(c, "file", c.Bool("append"), nil)
	w := value.Must(args.Connections(c).OpenWriter(c.Arg("file"), true, c.Interp))
	restore, isClosed := func() {}, false
	if !value.Identical(c.Arg("file"), c.Invoke("stderr")) || c.Choice("type") == "output" {
		restore = redirectStream(c, w)
	}
	closeSink := func() error {
		if isClosed {
			return nil
		}
		isClosed = true
		restore()
		return w.Close()
	}
	*stack = append(*stack, closeSink)
	c.OnClose(func() { value.Check(closeSink()) })
	return c.Invisible(value.Null)
}
