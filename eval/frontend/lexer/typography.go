package lexer

import "strings"

// NormalizeTypography replaces the typographic quotes and operators that slides
// and word processors put in code with their ASCII forms. The contents of
// strings and comments are unchanged.
func NormalizeTypography(code string) string {
	var result strings.Builder
	symbolReplacer := strings.NewReplacer("−", "-", "–", "-", "∼", "~", "˜", "~", "←", "<-", "∗", "*", "\u200b", "",
		"\ufeff", "")
	for _, token := range Tokenize(code) {
		switch token.Kind {
		case Other:
			token.Text = symbolReplacer.Replace(token.Text)
		case String:
			runes := []rune(token.Text)
			runes[0] = toASCIIQuote(runes[0])
			if !token.IsUnterminated {
				runes[len(runes)-1] = runes[0]
			}
			token.Text = string(runes)
		}
		result.WriteString(token.Text)
	}
	return result.String()
}

// toASCIIQuote returns the ASCII form of r if r is a typographic quote, and otherwise r.
func toASCIIQuote(r rune) rune {
	switch r {
	case '“', '”', '„':
		return '"'
	case '‘', '’':
		return '\''
	}
	return r
}
