package console

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"chordal/lang"

	"github.com/chzyer/readline"
)

// pasteMark terminates the first line of a paste, to indicate that more lines are queued.
const pasteMark = '\ue000'

// readline redraws the entire line after each keystroke. A pasted line longer than maxTypedBytes is therefore
// sent as one insertMark, which OnChange replaces.
const (
	insertMark    = '\ue002'
	maxTypedBytes = 200
)

const (
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

// A keyboard filters the terminal's input for readline. It prevents pastes from being interpreted as
// keystrokes, and translates the keys that readline mishandles.
type keyboard struct {
	source      *bufio.Reader
	pendingKeys string

	mutex       sync.Mutex
	pasteQueue  []string // each paste without its first line
	insertQueue []string // the replacement text of each insertMark
}

func (k *keyboard) Read(p []byte) (int, error) {
	for k.pendingKeys == "" {
		burst := k.readBurst()
		if burst != "" {
			k.pendingKeys = k.enqueuePaste(burst)
			continue
		}
		key, err := k.readKey()
		if err != nil {
			return 0, err
		}
		k.pendingKeys = translateKey(key)
		if key == pasteStart {
			k.pendingKeys = k.enqueuePaste(k.readPaste())
		}
	}
	n := copy(p, k.pendingKeys)
	k.pendingKeys = k.pendingKeys[n:]
	return n, nil
}

// readBurst consumes and returns the buffered input if it is too long to have been typed, which indicates a
// paste from a terminal without bracketed paste. Otherwise it returns "".
func (k *keyboard) readBurst() string {
	if _, err := k.source.Peek(1); err != nil {
		return ""
	}
	buffer, _ := k.source.Peek(k.source.Buffered())
	// A long paste arrives in fragments, which may end inside a UTF-8 sequence.
	text := string(bytes.TrimRight(buffer, string(utf8.RuneError)))
	lineEnd := strings.IndexAny(text, "\r\n")
	hasLines := lineEnd >= 0 && (strings.TrimSpace(text[lineEnd:]) != "" || strings.Contains(text, "\t"))
	if !hasLines && len(text) <= maxTypedBytes || strings.ContainsFunc(text, isEditingKey) {
		return ""
	}
	_, _ = k.source.Discard(len(text)) // text is buffered, so this cannot fail
	return text
}

func isEditingKey(r rune) bool {
	return r < ' ' && !strings.ContainsRune("\t\r\n", r) || r == readline.CharBackspace
}

// readKey returns one byte, or one complete escape sequence.
func (k *keyboard) readKey() (string, error) {
	var key []byte
	for {
		b, err := k.source.ReadByte()
		if err != nil {
			return "", err
		}
		key = append(key, b)
		switch {
		case key[0] != readline.CharEsc, len(key) == 2 && b != '[' && b != 'O', len(key) > 2 && b >= '@':
			return string(key), nil
		}
	}
}

// translateKey returns the keystrokes that have the effect of key in readline, or "" if key is unsupported. A
// panic in readline's goroutine would terminate the process.
func translateKey(key string) string {
	switch key {
	case "\x1b[3~":
		// readline maps Delete to Ctrl-D, which is end of input on an empty line. A temporary space ensures
		// that the line is not empty.
		return " \x04\x7f"
	case "\x1b[1~", "\x1b[7~":
		return string(rune(readline.CharLineStart))
	case "\x1b[4~", "\x1b[8~":
		return string(rune(readline.CharLineEnd))
	case "\x1b[1;5D", "\x1b[1;3D":
		return "\x1bb"
	case "\x1b[1;5C", "\x1b[1;3C":
		return "\x1bf"
	}
	// Ctrl-Space is also end of input, Ctrl-T panics on a line of one character, and the others would be
	// inserted into the line.
	if strings.ContainsAny(key, "\x00\x14\x0f\x11\x16\x18\x1c\x1d\x1e\x1f") {
		return ""
	}
	return key
}

// readPaste returns the input up to the next pasteEnd.
func (k *keyboard) readPaste() string {
	var paste strings.Builder
	for !strings.HasSuffix(paste.String(), pasteEnd) {
		fragment, err := k.source.ReadString('~')
		paste.WriteString(fragment)
		if err != nil {
			break
		}
	}
	return strings.TrimSuffix(paste.String(), pasteEnd)
}

// enqueuePaste returns the first line of paste as keystrokes, and queues the remaining lines.
func (k *keyboard) enqueuePaste(paste string) string {
	text := lang.NormalizeNewlines(paste)
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return tabMark
		case isEditingKey(r):
			return -1
		}
		return r
	}, text)
	firstLine, remainingLines, isMultiline := strings.Cut(text, "\n")
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if len(firstLine) > maxTypedBytes {
		k.insertQueue, firstLine = append(k.insertQueue, firstLine), string(insertMark)
	}
	if !isMultiline {
		return firstLine
	}
	k.pasteQueue = append(k.pasteQueue, remainingLines)
	return firstLine + string(pasteMark) + "\r"
}

// OnChange implements readline.Listener.
func (k *keyboard) OnChange(line []rune, cursor int, key rune) (newLine []rune, newCursor int, isChanged bool) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if key != insertMark || len(k.insertQueue) == 0 {
		return nil, 0, false
	}
	text := []rune(k.insertQueue[0])
	k.insertQueue = k.insertQueue[1:]
	if cursor == 0 || line[cursor-1] != insertMark { // a history search consumed the mark
		return nil, 0, false
	}
	return slices.Replace(line, cursor-1, cursor, text...), cursor - 1 + len(text), true
}

// dequeuePaste returns the remaining lines of the oldest paste.
func (k *keyboard) dequeuePaste() (remainingLines string) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if len(k.pasteQueue) > 0 {
		remainingLines, k.pasteQueue = k.pasteQueue[0], k.pasteQueue[1:]
	}
	return remainingLines
}

func newKeyboard(terminal io.Reader) *keyboard {
	return &keyboard{source: bufio.NewReader(terminal)}
}
