package console

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"chordal/eval"
)

// A Status displays a progress line on standard error once a computation has produced no output for a second.
// It wraps the output streams, to erase that line before each write.
type Status struct {
	terminal io.Writer // nil if standard error is not a terminal

	mutex          sync.Mutex
	startTime      time.Time // zero while waiting for the user
	lastOutputTime time.Time
	partialLine    []byte // the output after the last newline
	isVisible      bool
}

// NewStatus returns a Status, and wraps the terminal streams of config with it.
func NewStatus(config *eval.Config) *Status {
	s := &Status{}
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" {
		s.terminal = config.Stderr
		config.Stderr = statusWriter{s, config.Stderr}
		if config.Terminal {
			config.Stdout = statusWriter{s, config.Stdout}
		}
	}
	return s
}

type statusWriter struct {
	*Status
	destination io.Writer
}

func (w statusWriter) Write(p []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.erase()
	if len(p) > 0 {
		lineStart := bytes.LastIndexByte(p, '\n') + 1
		if lineStart > 0 {
			w.partialLine = w.partialLine[:0]
		}
		w.partialLine, w.lastOutputTime = append(w.partialLine, p[lineStart:]...), time.Now()
	}
	return w.destination.Write(p)
}

func (s *Status) erase() {
	if s.isVisible {
		fmt.Fprint(s.terminal, "\r\x1b[K")
		s.isVisible = false
	}
}

// Watch displays the progress of in until stop is called.
func (s *Status) Watch(in *eval.Interp) (stop func()) {
	if s.terminal == nil {
		return func() {}
	}
	s.setBusy(true)
	ticker, done := time.NewTicker(200*time.Millisecond), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				s.draw(in.Progress.String())
			case <-done:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		close(done)
		s.setBusy(false)
	}
}

func (s *Status) setBusy(isBusy bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.erase()
	s.startTime, s.lastOutputTime = (time.Time{}), time.Now()
	if isBusy {
		s.startTime = s.lastOutputTime
	}
}

// endPartialLine terminates an unterminated output line, which the prompt would otherwise erase.
func (s *Status) endPartialLine() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.partialLine) > 0 {
		fmt.Fprintln(s.terminal)
		s.partialLine = nil
	}
}

// takePartialLine erases an unterminated output line and returns it for use as a prompt. A line that does not
// fit the window is terminated instead.
func (s *Status) takePartialLine() (line string) {
	defer s.endPartialLine()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if 0 < len(s.partialLine) && len(s.partialLine) < queryTerminalWidth() {
		fmt.Fprint(s.terminal, "\r\x1b[K")
		line, s.partialLine = string(s.partialLine), nil
	}
	return line
}

func (s *Status) draw(progress string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.startTime.IsZero() || len(s.partialLine) > 0 || time.Since(s.lastOutputTime) < time.Second {
		return
	}
	if progress == "" {
		progress = "working"
	}
	line := fmt.Sprintf("%s, %.0f s (Ctrl-C stops)", progress, time.Since(s.startTime).Seconds())
	fmt.Fprint(s.terminal, "\r", line[:min(len(line), queryTerminalWidth()-1)], "\x1b[K")
	s.isVisible = true
}
