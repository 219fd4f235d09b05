//go:build unix

package console

import (
	"os"
	"os/signal"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/unix"
)

// terminalModes sets the terminal modes that the prompt needs, and restores the original ones whenever
// control returns to the shell. The prompt still works if they cannot be set.
type terminalModes struct {
	original *unix.Termios // nil if it could not be read
	signals  chan os.Signal

	mutex     sync.Mutex
	isEditing bool
}

func acquireTerminal() *terminalModes {
	m := &terminalModes{signals: make(chan os.Signal, 1)}
	original, err := unix.IoctlGetTermios(unix.Stdin, getTermios)
	if err == nil {
		m.original = original
	}
	m.subscribeToSignals()
	m.enablePromptMode()
	go m.handleSignals()
	return m
}

func (m *terminalModes) subscribeToSignals() {
	for _, s := range []os.Signal{unix.SIGCONT, unix.SIGTERM, unix.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(m.signals, s)
		}
	}
}

func (m *terminalModes) handleSignals() {
	for s := range m.signals {
		m.mutex.Lock()
		if s != unix.SIGCONT {
			m.restoreOriginalMode()
			signal.Reset(s)
			_ = unix.Kill(os.Getpid(), s.(unix.Signal)) // so that the parent's wait status reports the signal
			// with the mutex locked, so that the prompt mode is not enabled again
			return
		}
		if isInForeground() {
			m.enablePromptMode() // the shell set its own modes while this process was stopped
		}
		m.mutex.Unlock()
	}
}

func (m *terminalModes) release() {
	signal.Stop(m.signals)
	close(m.signals)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.restoreOriginalMode()
	m.original = nil
}

// setEditing selects whether Ctrl-C and Ctrl-Z are keystrokes for the editor (isEditing) or raise their
// signals.
func (m *terminalModes) setEditing(isEditing bool) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.isEditing = isEditing
	return m.applyMode()
}

// suspend stops the process group until the shell resumes it. Without a job-control shell, as in `ssh -t host
// chordal`, the kernel discards the signal.
func (m *terminalModes) suspend() {
	const deliveryDelay = 100 * time.Millisecond
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.restoreOriginalMode()
	signal.Stop(m.signals) // otherwise a stopped job could not be killed
	_ = unix.Kill(0, unix.SIGTSTP)
	time.Sleep(deliveryDelay) // the signal may reach another thread first
	m.enablePromptMode()
	m.subscribeToSignals()
}

// isInForeground reports whether this process is in the terminal's foreground process group, and so can
// change its modes without being stopped.
func isInForeground() bool {
	foregroundGroup, err := unix.IoctlGetInt(unix.Stdin, unix.TIOCGPGRP)
	processGroup, _ := unix.Getpgid(0)
	return err == nil && int(int32(foregroundGroup)) == processGroup
}

func (m *terminalModes) enablePromptMode() {
	if m.original != nil && m.applyMode() == nil {
		_, _ = os.Stdout.WriteString(ansi.SetModeBracketedPaste)
	}
}

func (m *terminalModes) restoreOriginalMode() {
	if m.original != nil && isInForeground() {
		_, _ = os.Stdout.WriteString(ansi.ResetModeBracketedPaste)
		_ = setMode(*m.original)
	}
}

// applyMode sets the mode for isEditing. Canonical mode stays off between prompts, because it would corrupt
// type-ahead.
func (m *terminalModes) applyMode() error {
	if m.original == nil {
		return nil
	}
	mode := toCbreakMode(*m.original)
	if m.isEditing {
		mode.Lflag &^= unix.ISIG | unix.IEXTEN
		mode.Iflag &^= unix.IXON | unix.ICRNL | unix.ISTRIP | unix.INLCR | unix.IGNCR
	}
	return setMode(mode)
}

// toCbreakMode returns mode with line buffering and echo disabled.
func toCbreakMode(mode unix.Termios) unix.Termios {
	mode.Lflag &^= unix.ICANON | unix.ECHO
	mode.Cc[unix.VMIN], mode.Cc[unix.VTIME] = 1, 0
	return mode
}

func setMode(mode unix.Termios) error { return unix.IoctlSetTermios(unix.Stdin, setTermios, &mode) }
