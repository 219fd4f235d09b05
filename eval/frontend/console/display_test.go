package console

import (
	"strings"
	"testing"
)

// redrawLine simulates readline's writes after a keystroke, and returns the output to the terminal.
func redrawLine(d *display, line string, cursor int) string {
	var output strings.Builder
	d.terminal = &output
	_, _ = d.Write([]byte("\x1b[J\x1b[2K\r"))
	_, _ = d.Write([]byte(string(d.Paint([]rune(line), cursor))))
	return output.String()
}

func newTestDisplay(width *int, height int) *display {
	return &display{prompt: "> ", queryWidth: func() int { return *width }, queryHeight: func() int {
		return height
	}, highlight: func(code string) string { return code }}
}

func TestLineIsErasedAtNewWidthAfterResize(t *testing.T) {
	const line = "abcdefghijklmnopqrstuvwxyz"
	for _, newWidth := range []int{6, 40} {
		width := 12
		d := newTestDisplay(&width, 24)
		output := "above\r\n" + redrawLine(d, line, len(line))
		width = newWidth // the terminal reflows all earlier output
		output += redrawLine(d, "short", 5)
		actual := strings.ReplaceAll(renderScreen(output, width), "\n", "")
		if actual != "above> short" {
			t.Errorf("at width %d the screen is %q", width, actual)
		}
	}
}

func TestTallLineScrollsWithinWindow(t *testing.T) {
	const line = "aaabbbbbcccccdddddee"
	width, output := 5, ""
	d := newTestDisplay(&width, 4)
	for _, step := range []struct {
		cursor   int
		expected string
	}{{20, "ddddd\nee"}, {14, "ddddd\nee"}, {9, "ccccc\nddddd"}, {0, "> aaa\nbbbbb"}} {
		output += redrawLine(d, line, step.cursor)
		if renderScreen(output, width) != step.expected {
			t.Errorf("with the cursor at %d the screen is\n%s", step.cursor, renderScreen(output, width))
		}
	}
}
