package value

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"chordal/lang"
)

// Quote returns s with R's escapes, enclosed in quote. If quote is 0, it only escapes.
func Quote(s string, quote byte) string {
	if countUnescapedPrefix(s, quote) == len(s) {
		if quote == 0 {
			return s
		}
		return string(quote) + s + string(quote)
	}
	var b strings.Builder
	if quote != 0 {
		b.WriteByte(quote)
	}
	for step := 1; ; step++ {
		if step%stepsPerCheck == 0 {
			checkInterrupt() // not Checkpoint: the out-of-memory error is itself quoted
		}
		prefixLength := countUnescapedPrefix(s, quote)
		b.WriteString(s[:prefixLength])
		if prefixLength == len(s) {
			break
		}
		s = s[prefixLength:]
		r, size := utf8.DecodeRuneInString(s)
		switch escapeIndex := strings.IndexRune("\a\b\f\n\r\t\v\\", r); {
		case escapeIndex >= 0:
			b.WriteString(`\` + `abfnrtv\`[escapeIndex:escapeIndex+1])
		case r == rune(quote) && quote != 0:
			b.WriteString(`\` + s[:1])
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case r < ' ' || r == 0x7f:
			fmt.Fprintf(&b, `\%03o`, r)
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	if quote != 0 {
		b.WriteByte(quote)
	}
	return b.String()
}

// countUnescapedPrefix returns the length of the longest prefix of s that is ASCII and needs no escape.
func countUnescapedPrefix(s string, quote byte) int {
	for i := range len(s) {
		c := s[i]
		if c < ' ' || c > '~' || c == '\\' || c == quote {
			return i
		}
	}
	return len(s)
}

// EscapeControlCharacters escapes the control characters in text, other than newline and tab, so that a label
// read from a file cannot inject terminal escape sequences.
func EscapeControlCharacters(text string) string {
	needsEscape := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	if !strings.ContainsFunc(text[countUnescapedPrefix(text, 0):], needsEscape) {
		return text
	}
	var b strings.Builder
	for _, r := range strings.ReplaceAll(strings.ReplaceAll(text, NAString, "NA"), "\r\n", "\n") {
		if needsEscape(r) {
			b.WriteString(Quote(string(r), 0))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Backquote returns name, in backquotes if it is not syntactic.
func Backquote(name string) string {
	if name == "" || lang.IsName(name) {
		return name
	}
	return Quote(FormatNAString(name), '`')
}
