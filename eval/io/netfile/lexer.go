package netfile

import (
	"cmp"
	"context"
	"strings"
	"text/scanner"
)

// A lexer splits a file into words, strings and punctuation. A number is a word. After the first error the
// current token is always EOF, so that every loop over tokens terminates.
type lexer struct {
	ctx     context.Context
	scanner scanner.Scanner
	text    string
	format  Format

	kind             rune   // scanner.Ident, scanner.String, scanner.EOF or the punctuation
	word             string // for a string, without its quotes
	line, start, end int
	err              error
}

const (
	punctuation      = `(){}[];,|=:/%"`
	skipCommentsMode = scanner.ScanIdents | scanner.ScanComments | scanner.SkipComments
)

func (t *lexer) init(ctx context.Context, text string, format Format) {
	t.ctx, t.text, t.format = ctx, text, format
	t.scanner.Init(strings.NewReader(text))
	t.scanner.Mode = skipCommentsMode
	t.scanner.IsIdentRune = func(r rune, _ int) bool { return r > ' ' && !strings.ContainsRune(punctuation, r) }
	t.scanner.Error = func(*scanner.Scanner, string) {} // invalid UTF-8 is harmless in a comment
	t.nextToken()
}

func (t *lexer) fail(format string, args ...any) {
	t.err, t.kind, t.word = cmp.Or(t.err, newLineError(t.line, format, args...)), scanner.EOF, ""
}

func (t *lexer) failUnexpected(expected string) {
	if t.kind == scanner.EOF {
		t.fail("the file ends where it should have %s", expected)
	}
	t.fail("expected %s, but found %.40q", expected, t.word)
}

// nextToken returns the current word and advances to the next token.
func (t *lexer) nextToken() (consumed string) {
	s, consumed := &t.scanner, t.word
	t.err = cmp.Or(t.err, t.ctx.Err())
	if t.err != nil {
		t.kind, t.word = scanner.EOF, ""
		return consumed
	}
	for t.kind = s.Scan(); t.kind == '%' && t.format == NET; t.kind = s.Scan() {
		for s.Peek() != '\n' && s.Next() != scanner.EOF {
		}
	}
	if t.kind == scanner.EOF {
		t.word = ""
		return consumed
	}
	t.line, t.start, t.end = s.Line, s.Offset, s.Pos().Offset
	t.word = t.text[t.start:t.end]
	if t.kind == '"' {
		t.scanStringBody()
	}
	return consumed
}

// scanStringBody scans a string after its opening quote. Unlike text/scanner, it allows line breaks, and a
// backslash before any character.
func (t *lexer) scanStringBody() {
	for r := t.scanner.Next(); r != '"'; r = t.scanner.Next() {
		if r == scanner.EOF || r == '\\' && t.scanner.Next() == scanner.EOF {
			t.fail("a quote is never closed")
			return
		}
	}
	t.kind, t.end = scanner.String, t.scanner.Pos().Offset
	t.word = t.text[t.start+1 : t.end-1]
	if strings.Contains(t.word, `\`) {
		t.word = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(t.word)
	}
}

// accept consumes the current token if it is the keyword or punctuation word, and reports whether it did.
func (t *lexer) accept(word string) bool {
	if t.word != word || t.kind == scanner.String {
		return false
	}
	t.nextToken()
	return true
}

// acceptAssignment consumes either of the assignment operators of DSC files, and reports whether it did.
func (t *lexer) acceptAssignment() bool { return t.accept(":") || t.accept("=") }

func (t *lexer) expect(word string) {
	if !t.accept(word) {
		t.failUnexpected("'" + word + "'")
	}
}

// hasMoreBefore reports whether another token precedes terminator. If the current token is terminator, it is
// consumed.
func (t *lexer) hasMoreBefore(terminator string) bool {
	if t.kind == scanner.EOF {
		t.expect(terminator)
	}
	return t.err == nil && !t.accept(terminator)
}

func (t *lexer) skipPast(terminator string) {
	for t.hasMoreBefore(terminator) {
		t.nextToken()
	}
}

func (t *lexer) parseName() string {
	if t.kind != scanner.Ident && t.kind != scanner.String || t.word == "" {
		t.failUnexpected("a name")
	}
	return t.nextToken()
}

// parseStates parses a list of states up to terminator. If the list has commas, or expectedCount is 1, an unquoted
// state may contain spaces and punctuation.
func (t *lexer) parseStates(terminator string, expectedCount int) []string {
	var words, multiwordStates []string
	start, hasComma := -1, false
	for t.hasMoreBefore(terminator) {
		switch {
		case t.kind == ';' || t.kind == '{':
			t.expect(terminator)
		case t.kind == ',':
			start, hasComma = -1, true
		case start < 0 || t.kind == scanner.String:
			start, words, multiwordStates = t.start, append(words, t.word), append(multiwordStates, t.word)
		default:
			words, multiwordStates[len(multiwordStates)-1] = append(words, t.word), t.text[start:t.end]
		}
		t.nextToken()
	}
	if hasComma || expectedCount == 1 && len(words) > 1 {
		return multiwordStates
	}
	return words
}
