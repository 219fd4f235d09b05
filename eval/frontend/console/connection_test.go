//go:build unix

package console

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"chordal/eval/value"
)

// The replies are sent before the query, so that they cannot time out on a slow machine.
func TestRepliesSelectImageProtocolAndPreserveInterleavedKeys(t *testing.T) {
	directory := t.TempDir()
	process := startPrompt(t, 80, directory).expectSubstring(
		"{ cat('waiting', '\\n'); while (!file.exists('go')) {}; plot(1) }\r", "\nwaiting")
	value.Must(process.terminal.WriteString(pasteStart + "x <- 6\rx *" + pasteEnd + " \x1b[6;20;10t7\x1b[?62;4c\r"))
	value.Check(os.WriteFile(filepath.Join(directory, "go"), nil, 0o600))
	process.expectSuffix("", "> x * 7\n[1] 42\n>")
	if !strings.Contains(process.rawOutput(), `q"1;1;630;420#`) {
		t.Error("no sixel image of 63 by 21 cells")
	}
}

func TestUnresponsiveTerminalIsQueriedOnceAndLateRepliesAreDiscarded(t *testing.T) {
	process := startPrompt(t, 80, t.TempDir()).
		expectSubstring("plot(ug(~left:right))\r", "─ right").
		expectSuffix("1 +\x1b[?62;4c 1\r", "> 1 + 1\n[1] 2\n>").
		expectSubstring("graphics.off(); plot(ug(~up:west))\r", "─ west")
	queryCount := strings.Count(process.rawOutput(), ansi.RequestPrimaryDeviceAttributes)
	if queryCount != 1 {
		t.Errorf("the terminal was queried %d times, expected 1", queryCount)
	}
}
