//go:build unix

package console

import (
	"image"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// enterCbreakMode disables line buffering and echo until restore is called.
func enterCbreakMode() (restore func(), ok bool) {
	original, err := unix.IoctlGetTermios(unix.Stdin, getTermios)
	if err != nil {
		return nil, false
	}
	return func() { _ = setMode(*original) }, setMode(toCbreakMode(*original)) == nil
}

// A terminalReader reads the terminal's input without blocking.
type terminalReader struct{ close func() }

// openTerminalReader fails if standard input is not a terminal, or if the process is in the background, where
// accessing the terminal would stop it.
func openTerminalReader() (reader terminalReader, ok bool) {
	if !isInForeground() {
		return reader, false
	}
	reader.close, ok = enterCbreakMode()
	return reader, ok
}

// hasInput reports whether input arrives within timeout. It uses select, since poll does not support
// terminals on macOS.
func (terminalReader) hasInput(timeout time.Duration) bool {
	var readSet unix.FdSet
	readSet.Set(unix.Stdin)
	timeval := unix.NsecToTimeval(timeout.Nanoseconds())
	readyCount, err := unix.Select(unix.Stdin+1, &readSet, nil, nil, &timeval)
	return err == nil && readyCount > 0
}

// readAvailable returns the available input, waiting up to 20 ms if there is none.
func (reader terminalReader) readAvailable() []byte {
	if !reader.hasInput(20 * time.Millisecond) {
		return nil
	}
	buffer := make([]byte, 4096)
	n, _ := os.Stdin.Read(buffer) // the next Read reports any error
	return buffer[:n]
}

// queryCellSize returns the size of a character cell in pixels, or zero if the terminal does not report it.
func queryCellSize() image.Point {
	size, err := unix.IoctlGetWinsize(unix.Stdout, unix.TIOCGWINSZ)
	if err != nil || size.Col == 0 || size.Row == 0 {
		return image.Point{}
	}
	return image.Pt(int(size.Xpixel/size.Col), int(size.Ypixel/size.Row))
}
