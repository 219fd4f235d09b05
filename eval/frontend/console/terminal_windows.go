package console

import (
	"image"
	"os"
	"time"

	"github.com/chzyer/readline"
	"golang.org/x/sys/windows"
)

// terminalModes sets and restores the console modes that the prompt needs.
type terminalModes struct {
	rawMode readline.RawMode
	release func()
}

// acquireTerminal enables the processing of ANSI escape sequences in the console.
func acquireTerminal() *terminalModes {
	output := windows.Handle(os.Stdout.Fd())
	var mode uint32
	if windows.GetConsoleMode(output, &mode) != nil {
		return &terminalModes{release: func() {}}
	}
	_ = windows.SetConsoleMode(output, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) // the prompt works without it
	return &terminalModes{release: func() { _ = windows.SetConsoleMode(output, mode) }}
}

func (m *terminalModes) setEditing(isEditing bool) error {
	if isEditing {
		return m.rawMode.Enter()
	}
	return m.rawMode.Exit()
}

// suspend does nothing, since Windows has no job control.
func (*terminalModes) suspend() {}

// A terminalReader cannot be opened on Windows, where readline receives console
// events rather than bytes. Graphics support is detected from the environment instead.
type terminalReader struct{ close func() }

func openTerminalReader() (terminalReader, bool)   { return terminalReader{}, false }
func (terminalReader) hasInput(time.Duration) bool { return false }
func (terminalReader) readAvailable() []byte       { return nil }
func queryCellSize() image.Point                   { return image.Point{} }
