//go:build unix

package console

import (
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/unix"

	"chordal/eval/value"
)

func (p *promptProcess) readTermios() *unix.Termios {
	return value.Must(unix.IoctlGetTermios(int(p.terminal.Fd()), getTermios))
}

func (p *promptProcess) isBracketedPasteEnabled() bool {
	return strings.LastIndex(p.rawOutput(), ansi.SetModeBracketedPaste) > strings.LastIndex(p.rawOutput(),
		ansi.ResetModeBracketedPaste)
}

func TestTerminalModeIsRestoredOnExit(t *testing.T) {
	for name, termination := range map[string]struct {
		keys   string
		signal syscall.Signal
	}{
		"q": {keys: "q()\r"}, "Ctrl-D": {keys: "\x04"}, "SIGTERM": {signal: unix.SIGTERM},
		"SIGHUP": {signal: unix.SIGHUP},
	} {
		t.Run(name, func(t *testing.T) {
			process := startPrompt(t, 80, t.TempDir())
			value.Check(process.command.Process.Signal(termination.signal))
			process.waitUntil(termination.keys, func(string) bool { return !process.isBracketedPasteEnabled() },
				"bracketed paste off")
			_ = process.command.Wait() // the exit status is checked below
			status := process.command.ProcessState.Sys().(syscall.WaitStatus)
			if termination.signal != 0 && status.Signal() != termination.signal {
				t.Errorf("the process ended with %v, expected signal %v", process.command.ProcessState,
					termination.signal)
			}
			defaultFlags := uint64(unix.ICANON | unix.ECHO | unix.ISIG)
			if uint64(process.readTermios().Lflag)&defaultFlags != defaultFlags {
				t.Errorf("the terminal's flags are %#x", process.readTermios().Lflag)
			}
		})
	}
}

func TestCtrlZWithoutShellPreservesLine(t *testing.T) {
	process := startPrompt(t, 80, t.TempDir()).expectSuffix("1 + 2", "\n> 1 + 2")
	process.waitUntil("\x1a", func(string) bool {
		return strings.Count(process.rawOutput(), ansi.SetModeBracketedPaste) == 2
	}, "bracketed paste enabled again")
	process.expectSuffix("3\r", "\n\n> 1 + 23\n[1] 24\n>")
}

func TestTerminalModeIsReappliedOnSIGCONT(t *testing.T) {
	process := startPrompt(t, 80, t.TempDir())
	shellMode := process.readTermios()
	shellMode.Lflag |= unix.ICANON | unix.ECHO
	value.Check(unix.IoctlSetTermios(int(process.terminal.Fd()), setTermios, shellMode))
	value.Check(process.command.Process.Signal(unix.SIGCONT))
	process.waitUntil("", func(string) bool { return process.readTermios().Lflag&unix.ECHO == 0 },
		"no echo").expectSuffix("environmentN\t", "> environmentName")
}
