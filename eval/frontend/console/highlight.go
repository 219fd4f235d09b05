package console

import (
	"os"
	"strings"
	"unicode/utf8"

	"chordal/eval"
	"chordal/eval/frontend/lexer"
)

// NewHighlighter returns a function that adds ANSI colours to code. That function
// is the identity if in does not write to a colour terminal, or if NO_COLOR is set.
func NewHighlighter(in *eval.Interp) func(code string) string {
	if !in.Terminal || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return func(code string) string { return code }
	}
	return highlightCode
}

// highlightCode returns code with ANSI colours that are legible on light and dark
// backgrounds. A newlineMark ends a comment, as a newline does.
func highlightCode(code string) string {
	var result strings.Builder
	tokens, remaining := lexer.Tokenize(decodeNewlines(code)), []rune(code)
	for i, token := range tokens {
		length := utf8.RuneCountInString(token.Text)
		text := string(remaining[:length])
		remaining = remaining[length:]
		style := [...]string{lexer.Keyword: "35", lexer.Number: "36", lexer.String: "32",
			lexer.Comment: "2"}[token.Kind]
		if token.Kind == lexer.Name && i+1 < len(tokens) && tokens[i+1].Text == "(" || text == "~" {
			style = "1"
		}
		if style != "" {
			text = "\x1b[" + style + "m" + text + "\x1b[0m"
		}
		result.WriteString(text)
	}
	return result.String()
}
