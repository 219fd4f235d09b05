package console

import (
	"os"
	"path/filepath"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

const maxHistoryEntries = 2000

// A history holds the input of this and earlier sessions. Its file has one entry per line, with line breaks
// encoded as newlineMark.
type history struct {
	path    string // "" if the history is not persisted
	entries []string
}

func openHistory() *history {
	h := &history{path: os.Getenv("CHORDAL_HISTORY")}
	directory, err := os.UserConfigDir()
	if h.path == "" && err == nil {
		h.path = filepath.Join(directory, "chordal", "history")
	}
	contents, _ := os.ReadFile(h.path) // the file does not exist on the first run
	for line := range strings.Lines(string(contents)) {
		h.entries = append(h.entries, decodeNewlines(strings.TrimSuffix(line, "\n")))
	}
	h.entries = h.entries[max(0, len(h.entries)-maxHistoryEntries):]
	return h
}

// add appends code to the entries and immediately to the file, so that a killed process loses nothing and
// concurrent sessions do not overwrite each other.
func (h *history) add(code string) error {
	h.entries = append(h.entries, code)
	if h.path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(h.path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(h.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.WriteString(strings.ReplaceAll(code, "\n", string(newlineMark)) + "\n")
	return err
}

func requireConsole(c *eval.Call) *console {
	state := c.State[console]()
	if state.editor == nil {
		panic(value.Errorf("there is no history outside the prompt"))
	}
	return state
}

func showHistory(c *eval.Call) value.Value {
	entries := requireConsole(c).history.entries
	if c.Has("pattern") {
		entries = value.AsStrings(
			value.Subset(value.Of(entries), []value.Value{c.Invoke("grepl", c.Arg("pattern"), value.Of(entries))},
				true))
	}
	for _, entry := range entries[max(0, len(entries)-max(0, c.Int("max.show"))):] {
		c.PrintVerbatim(entry + "\n")
	}
	return c.Invisible(value.Null)
}
