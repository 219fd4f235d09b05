// Package lexer splits R code into tokens for highlighting, completion and
// normalization. Unlike the parser's scanner, it accepts incomplete and
// invalid code.
package lexer

import (
	"strings"
	"unicode"

	"chordal/lang"
)

// A Kind is the lexical category of a Token.
type Kind int

// The kinds of token. An Other token is always a single character.
const (
	Other Kind = iota
	Name
	Keyword
	Number
	String
	Comment
)

// A Token is a substring of the code, with its kind.
type Token struct {
	Kind           Kind
	Text           string
	IsUnterminated bool // a string without its closing quote
}

// Tokenize splits all of code, including its white space, into tokens.
func Tokenize(code string) (tokens []Token) {
	for remaining := []rune(code); len(remaining) > 0; {
		token, length := Token{}, 1
		advanceWhile := func(predicate func(rune) bool) {
			for length < len(remaining) && predicate(remaining[length]) {
				length++
			}
		}
		switch firstRune := remaining[0]; {
		case firstRune == '#':
			token.Kind = Comment
			advanceWhile(func(r rune) bool { return r != '\n' })
		case strings.ContainsRune("\"'`“”„‘’", firstRune):
			token.Kind = String
			length, token.IsUnterminated = scanString(remaining)
		case lang.IsNamePart(firstRune):
			advanceWhile(lang.IsNamePart)
			token.Kind = Name
			if unicode.IsDigit(firstRune) {
				token.Kind = Number
			} else if lang.IsReserved(string(remaining[:length])) {
				token.Kind = Keyword
			}
		}
		token.Text, remaining = string(remaining[:length]), remaining[length:]
		tokens = append(tokens, token)
	}
	return tokens
}

// scanString returns the length of the string literal at the start of text.
func scanString(text []rune) (length int, isUnterminated bool) {
	quote := text[0]
	for i := 1; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if text[i] == quote || quote != toASCIIQuote(quote) && toASCIIQuote(text[i]) == toASCIIQuote(quote) {
			return i + 1, false
		}
	}
	return len(text), true
}
