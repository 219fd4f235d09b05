package session

import (
	"strings"

	"chordal/eval/frontend/lexer"
	"chordal/eval/value"
)

// Inspect returns the help page for the name at the byte offset cursor in code,
// or else for the function whose call encloses cursor. It returns "" if there is
// no such page, and runs none of the user's code.
func (s *Session) Inspect(code string, cursor int) (string, error) {
	functionName, _ := findEnclosingCall(lexer.Tokenize(code[:cursor]))
	var page strings.Builder
	err := s.TopLevel(func() {
		for _, name := range [...]string{findNameAt(code, cursor), functionName} {
			if page.Len() == 0 && name != "" {
				s.writeHelp(&page, name)
			}
		}
	})
	return page.String(), err
}

// writeHelp appends the output of ?name to page.
func (s *Session) writeHelp(page *strings.Builder, name string) {
	defer s.RedirectOutput(page)()
	wasInteractive := s.Interactive
	s.Interactive = false // interactive help goes through the pager
	defer func() { s.Interactive = wasInteractive }()
	s.evaluateWithBuiltins(
		value.NewCall("suppressMessages", value.Arg{Value: value.NewCall("?", value.Arg{Value: value.Str(name)})}))
}

// findNameAt returns the name or keyword in code that contains or ends at the
// byte offset cursor, or "".
func findNameAt(code string, cursor int) string {
	offset := 0
	for _, token := range lexer.Tokenize(code) {
		if isWord(token) && offset <= cursor && cursor <= offset+len(token.Text) {
			return token.Text
		}
		offset += len(token.Text)
	}
	return ""
}
