// Package console is the interactive prompt: line editing, pasting, history, and stepping through a document.
package console

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"

	"chordal/eval"
	"chordal/eval/frontend/notebook"
	"chordal/eval/frontend/session"
	"chordal/eval/value"
)

const eraseLineAbove = "\x1b[A\x1b[K"

// A console is the state of the prompt. Its built-ins access it through eval.Interp.State.
type console struct {
	session      *session.Session
	editor       *editor // nil when running a script
	history      *history
	status       *Status
	presentation *notebook.Presentation // nil unless stepping

	pendingCode   pendingCode
	isTranscript  bool // the input was copied with its prompts
	lastWidth     int
	isInterrupted atomic.Bool
}

// Run reads and executes input until the user quits. If document is not nil, an empty line runs its next
// step; otherwise the saved workspace is restored first.
func Run(s *session.Session, status *Status, document *notebook.Document) (err error) {
	c := s.State[console]()
	c.session, c.status, c.history = s, status, openHistory()
	c.editor, err = newEditor(s.State[terminalConnection](), completer{s, func() string {
		return string(c.pendingCode.text)
	}}, NewHighlighter(s.Interp))
	if err != nil {
		return err
	}
	defer c.editor.close()
	defer c.handleInterrupts()()
	for _, entry := range c.history.entries {
		c.editor.addHistoryEntry(entry)
	}
	s.SetInputHandler(c.readAnswer)
	s.PrintStderrf(
		"chordal %s: graphical models at an R-like prompt.\n"+
			"Try demo() for a course, ?ug for help, and q() to leave.\n\n", eval.Version)
	if document != nil {
		c.startPresentation(document)
	} else if err := c.restoreWorkspace(); err != nil {
		return err
	}
	for {
		err := c.readAndExecuteLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (c *console) handleInterrupts() (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		for range signals {
			c.isInterrupted.Store(true)
			c.session.Interrupt()
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

func (c *console) formatPrompt() string {
	switch {
	case !c.pendingCode.isEmpty():
		return "+ "
	case c.presentation != nil:
		return c.presentation.Position() + "> "
	}
	return "> "
}

// readAndExecuteLine reads one line, and executes the accumulated input if it is complete.
func (c *console) readAndExecuteLine() error {
	if c.isInterrupted.Swap(false) {
		c.editor.pendingPaste, c.pendingCode = "", pendingCode{}
	}
	c.status.endPartialLine()
	c.isTranscript = c.isTranscript && (!c.pendingCode.isEmpty() || c.editor.pendingPaste != "")
	if c.isTranscript && c.pendingCode.isEmpty() {
		c.editor.pendingPaste = skipOutput(c.editor.pendingPaste)
	}
	isPasting := c.editor.isPasting()
	line, err := c.editor.readLine(c.formatPrompt())
	switch {
	case errors.Is(err, io.EOF):
		return c.handleEndOfInput(err)
	case err != nil:
		c.isInterrupted.Store(true)
		return nil
	case line == "" && c.pendingCode.isEmpty() && c.presentation != nil && !isPasting:
		return c.runNextStep()
	}
	isContinuation := !c.pendingCode.isEmpty()
	c.pendingCode.appendLine(c.stripTranscriptPrompt(line))
	if isContinuation && c.editor.isPasting() && c.pendingCode.isOpen() {
		return nil
	}
	code := strings.TrimSuffix(string(c.pendingCode.text), "\n")
	input := session.ParseInput("<prompt>", code)
	if input.IsIncomplete() {
		return nil
	}
	c.pendingCode = pendingCode{}
	if strings.TrimSpace(code) != "" {
		c.addHistoryEntry(input.Code())
	}
	return c.runWithStatus(func() error { return c.session.Execute(input) })
}

// readAnswer is the session's input handler. Any unterminated output line
// becomes a prefix of prompt.
func (c *console) readAnswer(prompt string) (string, error) {
	lastNewline := strings.LastIndexByte(prompt, '\n')
	if lastNewline >= 0 {
		c.session.PrintStderrf("%s", prompt[:lastNewline+1])
		prompt = prompt[lastNewline+1:]
	}
	c.status.setBusy(false)
	defer c.status.setBusy(true)
	line, err := c.editor.readLine(c.status.takePartialLine() + prompt)
	if err != nil && !errors.Is(err, io.EOF) {
		c.isInterrupted.Store(true)
		c.session.Interrupt()
	}
	return line, err
}

// stripTranscriptPrompt removes the primary or continuation prompt from a line copied from a transcript.
func (c *console) stripTranscriptPrompt(line string) string {
	if c.pendingCode.isEmpty() {
		line, hasPrompt := cutPrompt(line)
		c.isTranscript = c.isTranscript || hasPrompt
		return line
	}
	if continuation, ok := strings.CutPrefix(strings.TrimLeft(line, " \t"), "+"); ok && c.isTranscript {
		return strings.TrimPrefix(continuation, " ")
	}
	return line
}

func (c *console) addHistoryEntry(code string) {
	c.editor.addHistoryEntry(code)
	if err := c.history.add(code); err != nil {
		c.session.PrintStderrf("History will not be saved: %v\n", err)
		c.history.path = ""
	}
}

// runWithStatus calls execute with the status line enabled. It returns an *eval.Quit, and reports any other
// error.
func (c *console) runWithStatus(execute func() error) error {
	width := queryTerminalWidth()
	if width != c.lastWidth { // otherwise a value from options(width =) stays in effect
		c.lastWidth = width
		c.session.Options.Set("width", value.Int(max(width, 10)))
	}
	stopStatus := c.status.Watch(c.session.Interp)
	err := execute()
	stopStatus()
	c.status.endPartialLine()
	_, isQuit := errors.AsType[*eval.Quit](err)
	_, isInterrupt := errors.AsType[*eval.Interrupted](err)
	switch {
	case isQuit:
		return err
	case isInterrupt:
		c.session.PrintStderrf("Interrupted.\n")
	case err != nil:
		c.session.Report(err)
	}
	return nil
}
