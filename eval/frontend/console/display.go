package console

import (
	"bytes"
	"fmt"
	"io"
	"sort"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"
)

// tabMark encodes a pasted tab, which readline would interpret as a completion request.
const tabMark = '\ue001'

// eraseDownwards erases from the second column, because tmux copies the screen into its scrollback on an
// erase from the top left corner.
const eraseDownwards = "\r\x1b[C\x1b[J\r\x1b[K"

// A display draws the line being edited. readline counts runes instead of columns, and leaves stale
// characters on wrapped lines, so display replaces its two writes: the erase and the redraw.
type display struct {
	terminal                io.Writer
	queryWidth, queryHeight func() int
	highlight               func(code string) string

	mutex            sync.Mutex
	prompt           string
	pendingFrame     string // replaces readline's next redraw
	textBeforeCursor string // the visible part only
	topRow           int    // the first visible row of a line that is taller than the window
}

func expandMarks(line string) string {
	return strings.NewReplacer(string(pasteMark), "", string(tabMark), "    ").Replace(line)
}

// Paint implements readline.Painter.
func (d *display) Paint(line []rune, cursor int) []rune {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	text, isSubmitted := strings.CutSuffix(expandMarks(string(line)), "\n")
	if isSubmitted {
		d.pendingFrame, d.textBeforeCursor, d.topRow = d.formatSubmittedLine(d.prompt, text)+"\r\n", "", 0
		return line
	}
	fullText, prefix := d.prompt+text, d.prompt+expandMarks(string(line[:cursor]))
	start, end := d.scrollToCursor(fullText, len(prefix))
	d.pendingFrame, d.textBeforeCursor = d.prompt+d.highlight(text), prefix[start:]
	if end-start < len(fullText) {
		d.pendingFrame = ansi.Cut(d.pendingFrame, uniseg.StringWidth(fullText[:start]),
			uniseg.StringWidth(fullText[:end]))
	}
	lastRow, lastColumn := d.locateEnd(fullText[start:end])
	row, column := d.locateEnd(d.textBeforeCursor)
	if lastColumn == 0 && lastRow > 0 {
		d.pendingFrame += " \r" // a terminal defers wrapping until the next character is written
	}
	if cursor < len(line) {
		d.pendingFrame += "\r" + formatCursorMove(lastRow-row, 'A') + formatCursorMove(column, 'C')
	}
	return line
}

// scrollToCursor updates topRow so that the byte offset cursor is visible, and returns the visible byte range
// of text. A line that is taller than the window scrolls within it, since rows above the top cannot be
// erased.
func (d *display) scrollToCursor(text string, cursor int) (start, end int) {
	rowOffsets, _ := d.wrapText(text)
	maxRows := max(1, d.queryHeight()-2)
	cursorRow := sort.SearchInts(rowOffsets, cursor+1) - 1
	d.topRow = max(0, min(d.topRow, cursorRow, len(rowOffsets)-maxRows), cursorRow-maxRows+1)
	endRow := d.topRow + maxRows
	if endRow < len(rowOffsets) {
		return rowOffsets[d.topRow], rowOffsets[endRow]
	}
	return rowOffsets[d.topRow], len(text)
}

// formatSubmittedLine returns line, highlighted, after exactly one prompt, even if line was copied with a
// prompt.
func (d *display) formatSubmittedLine(prompt, line string) string {
	return prompt + d.highlight(strings.TrimPrefix(line, prompt))
}

func formatCursorMove(cellCount int, direction byte) string {
	if cellCount == 0 {
		return ""
	}
	return fmt.Sprintf("\x1b[%d%c", cellCount, direction)
}

// wrapText returns the byte offset of each row of text, and the column after its last character.
func (d *display) wrapText(text string) (rowOffsets []int, column int) {
	width, rowOffsets := d.queryWidth(), []int{0}
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		column += clusters.Width()
		if column > width {
			start, _ := clusters.Positions()
			rowOffsets, column = append(rowOffsets, start), clusters.Width()
		}
	}
	if column == width {
		return append(rowOffsets, len(text)), 0
	}
	return rowOffsets, column
}

// locateEnd returns the cursor position after text is written.
func (d *display) locateEnd(text string) (row, column int) {
	rowOffsets, column := d.wrapText(text)
	return len(rowOffsets) - 1, column
}

func (d *display) Write(p []byte) (int, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	text := string(p)
	if d.pendingFrame != "" {
		text, d.pendingFrame = d.pendingFrame, ""
	} else if bytes.HasPrefix(p, []byte("\x1b[J\x1b[2K")) {
		// The row is computed here, because a terminal reflows its lines when it is resized.
		row, _ := d.locateEnd(d.textBeforeCursor)
		eraseSequence := eraseDownwards
		if len(d.textBeforeCursor) <= len(d.prompt) { // an empty line does not need the tmux workaround
			eraseSequence = "\r\x1b[J"
		}
		text, d.textBeforeCursor = formatCursorMove(row, 'A')+eraseSequence, ""
	}
	_, err := io.WriteString(d.terminal, text)
	return len(p), err
}

func (d *display) setPrompt(prompt string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.prompt = prompt
}
