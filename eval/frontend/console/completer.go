package console

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chzyer/readline"

	"chordal/eval/format"
	"chordal/eval/frontend/session"
)

// A completer adapts the session's completion to readline's menu.
type completer struct {
	session     *session.Session
	pendingCode func() string // the previous lines of the current expression
}

// Do implements readline.AutoCompleter.
func (c completer) Do(line []rune, cursor int) (suffixes [][]rune, prefixLength int) {
	before, after := decodeNewlines(string(line[:cursor])), decodeNewlines(string(line[cursor:]))
	if strings.TrimSpace(before) == "" {
		return [][]rune{[]rune("  ")}, 0 // at the start of a line, Tab indents
	}
	before = c.pendingCode() + before
	prefix, candidates, err := c.session.Complete(before+after, len(before))
	if err != nil {
		return nil, 0
	}
	// A name from a data file must not send escape sequences to the terminal.
	candidates = slices.DeleteFunc(candidates, func(name string) bool {
		return !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl)
	})
	menu := fitMenu(candidates, prefix, queryTerminalWidth(), queryTerminalHeight()-4)
	// readline panics if the menu is wider than the window, or if prefix has wide characters.
	if len(menu) > 1 && format.MaxWidth(menu) >= queryTerminalWidth()-1 {
		return [][]rune{[]rune(findCommonPrefix(menu[0], menu[len(menu)-1])[len(prefix):])}, 0
	}
	prefixLength = utf8.RuneCountInString(prefix)
	if (readline.Runes{}).WidthAll([]rune(prefix)) != prefixLength {
		prefixLength = 0
	}
	for _, candidate := range menu {
		suffixes = append(suffixes, []rune(candidate[len(prefix):]))
	}
	return suffixes, prefixLength
}

func findCommonPrefix(a, b string) string {
	prefix := []rune(a)
	for !strings.HasPrefix(b, string(prefix)) {
		prefix = prefix[:len(prefix)-1]
	}
	return string(prefix)
}

// fitMenu returns a menu of names, which are sorted and start with prefix, for a
// window of columnCount by rowCount cells. While the menu is too large, it replaces
// each group of similar names with their common prefix, such as "as.".
func fitMenu(names []string, prefix string, columnCount, rowCount int) []string {
	menu := names
	for length := format.MaxWidth(names); length > utf8.RuneCountInString(prefix); length-- {
		if len(menu) <= rowCount*max(1, (columnCount-1)/(format.MaxWidth(menu)+1)) {
			break
		}
		menu = nil
		for remaining := names; len(remaining) > 0; {
			firstName, groupSize := []rune(remaining[0]), 1
			for len(firstName) >= length && groupSize < len(remaining) &&
				strings.HasPrefix(remaining[groupSize], string(firstName[:length])) {
				groupSize++
			}
			menu = append(menu, findCommonPrefix(remaining[0], remaining[groupSize-1]))
			remaining = remaining[groupSize:]
		}
	}
	return menu
}
