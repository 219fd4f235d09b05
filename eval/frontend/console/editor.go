package console

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/chzyer/readline"
	"golang.org/x/term"
)

// newlineMark encodes a line break in a history entry, which readline requires
// to be a single line.
const newlineMark = '↵'

// An editor reads lines from the keyboard, or from the remainder of a paste.
type editor struct {
	*readline.Instance
	keyboard     *keyboard
	display      *display
	pendingPaste string
	modes        *terminalModes
	lastWidth    int // the window width at the previous keystroke
}

func newEditor(keys io.Reader, completer readline.AutoCompleter, highlight func(string) string) (*editor, error) {
	e := &editor{
		display: &display{
			terminal: readline.Stdout, queryWidth: queryTerminalWidth, queryHeight: queryTerminalHeight,
			highlight: highlight,
		}, modes: acquireTerminal(),
	}
	e.keyboard = newKeyboard(keys)
	var err error
	e.Instance, err = readline.NewEx(&readline.Config{
		Stdin: readline.NewCancelableStdin(e.keyboard), Stdout: e.display, Painter: e.display, AutoComplete: completer,
		// automatic saving races with addHistoryEntry
		HistoryLimit: maxHistoryEntries, HistorySearchFold: true, DisableAutoSaveHistory: true,
		FuncGetWidth: queryTerminalWidth, FuncIsTerminal: func() bool { return true }, EOFPrompt: "\n",
		FuncMakeRaw:         func() error { return e.modes.setEditing(true) },
		FuncExitRaw:         func() error { return e.modes.setEditing(false) },
		FuncFilterInputRune: e.filterKey, Listener: e.keyboard,
	})
	if err != nil {
		e.modes.release()
	}
	return e, err
}

// filterKey closes the completion menu in the cases where readline would panic: on Ctrl-K, and when the
// window may have become narrower than the candidates.
func (e *editor) filterKey(key rune) (rune, bool) {
	width := queryTerminalWidth()
	if e.Operation.IsInCompleteMode() && (key == readline.CharKill || width < e.lastWidth) {
		e.Operation.ExitCompleteMode(false)
	}
	e.lastWidth = width
	return e.suspendOnCtrlZ(key)
}

// suspendOnCtrlZ intercepts Ctrl-Z, because readline would also stop the parent process, and would block
// forever if no shell can resume this one.
func (e *editor) suspendOnCtrlZ(key rune) (rune, bool) {
	if key != readline.CharCtrlZ {
		return key, true
	}
	e.Clean()
	e.modes.suspend()
	e.Refresh()
	return readline.CharBell, true // its only effect is to close a search or a completion menu
}

func (e *editor) close() {
	_ = e.Close()
	e.modes.release()
}

func queryTerminalWidth() int {
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err == nil && width > 0 {
		return width
	}
	return 80
}

func queryTerminalHeight() int {
	_, height, err := term.GetSize(int(os.Stdout.Fd()))
	if err == nil && height > 0 {
		return height
	}
	return 24
}

// isPasting reports whether the next line will come from a paste.
func (e *editor) isPasting() bool { return strings.Contains(e.pendingPaste, "\n") }

// readLine returns the next line, with tabMark and newlineMark decoded. Its error
// is io.EOF or readline.ErrInterrupt.
func (e *editor) readLine(prompt string) (line string, err error) {
	e.SetPrompt(prompt)
	e.display.setPrompt(prompt)
	if e.isPasting() {
		line, e.pendingPaste, _ = strings.Cut(e.pendingPaste, "\n")
		fmt.Fprintln(readline.Stdout, e.display.formatSubmittedLine(prompt, expandMarks(line)))
	} else {
		line, err = e.ReadlineWithDefault(e.pendingPaste)
		before, after, hasPaste := strings.Cut(line, string(pasteMark))
		e.pendingPaste, line = "", before
		if hasPaste {
			e.pendingPaste = e.keyboard.dequeuePaste() + after
		}
	}
	return strings.NewReplacer(string(tabMark), "\t", string(newlineMark), "\n").Replace(line), err
}

// addHistoryEntry adds code to readline's history as one entry, for the arrow keys and Ctrl-R.
func (e *editor) addHistoryEntry(code string) {
	// Saving an empty entry deselects any recalled entry, which readline would otherwise save instead of
	// code. readline has no history file, so saving cannot fail.
	_ = e.SaveHistory("")
	_ = e.SaveHistory(encodeWhitespace(code))
}

func encodeWhitespace(code string) string {
	return strings.NewReplacer("\n", string(newlineMark), "\t", string(tabMark)).Replace(code)
}

func decodeNewlines(text string) string { return strings.ReplaceAll(text, string(newlineMark), "\n") }
