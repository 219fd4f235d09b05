package lang

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const invalidUTF8Message = "this text is not UTF-8; save the file as UTF-8"

type tokenKind int

const (
	punctuation tokenKind = iota + 1 // brackets, commas and keywords, distinguished by their text
	constant
	name
	argumentName // `name =` in an argument or parameter list
	operator
	separator   // a semicolon, or a newline that ends an expression
	constantRun // several consecutive constant arguments
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
	node       Node  // of a constant or name
	run        []Arg // of a constantRun

	opensArguments bool // the token is the opening bracket of a call or an index
}

type bracket struct {
	closingDelimiter string
	start            int
	hasArguments     bool // the bracket encloses an argument list, where `=` names an argument
	isHeader         bool // the bracket follows if, for, while or function, so a body comes next
}

// A scanner splits text into tokens, one top-level expression at a time. It is not generated, because whether
// a newline ends an expression depends on the open brackets and on the previous token.
type scanner struct {
	source           *Source
	text             string
	offset           int
	tokens           []token
	openBrackets     []bracket
	canEndExpression bool // the last token can end an expression
}

func (s *scanner) newPos(offset int) Pos { return Pos{Source: s.source, Offset: offset} }

func (s *scanner) fail(offset int, message string) {
	panic(&SyntaxError{Pos: s.newPos(offset), Message: message})
}

func (s *scanner) failIncomplete(offset int, cause string) {
	s.offset = len(s.text)
	panic(&SyntaxError{Pos: s.newPos(offset), Message: "unexpected end of input: " + cause, Incomplete: true})
}

func (s *scanner) peek(lookahead int) byte {
	if s.offset+lookahead < len(s.text) {
		return s.text[s.offset+lookahead]
	}
	return 0
}

// lastToken returns the nth token from the end, counted from 1, or the zero token.
func (s *scanner) lastToken(n int) token {
	if n > len(s.tokens) {
		return token{}
	}
	return s.tokens[len(s.tokens)-n]
}

func (s *scanner) innermostBracket() bracket {
	if len(s.openBrackets) == 0 {
		return bracket{}
	}
	return s.openBrackets[len(s.openBrackets)-1]
}

func (s *scanner) emit(kind tokenKind, text string, start int, node Node) {
	if len(s.tokens) == cap(s.tokens) {
		s.checkMemory(scannedTokenBytes)
	}
	s.tokens = append(s.tokens, token{kind: kind, text: text, start: start, end: s.offset, node: node})
	s.canEndExpression = node != nil
}

// scanStatement fills s.tokens with the next top-level expression.
func (s *scanner) scanStatement() {
	s.tokens, s.openBrackets, s.canEndExpression = s.tokens[:0], s.openBrackets[:0], false
	for s.offset < len(s.text) {
		switch c := s.text[s.offset]; c {
		case ' ', '\t', '\r', '\f':
			s.offset++
		case '#':
			comment, _, _ := strings.Cut(s.text[s.offset:], "\n")
			s.offset += len(comment)
		case '\n', ';':
			s.offset++
			if len(s.openBrackets) == 0 && s.canEndExpression {
				return
			}
			if c == ';' && len(s.tokens) > 0 || s.canEndExpression && s.innermostBracket().closingDelimiter == "}" {
				s.emit(separator, string(c), s.offset-1, nil)
			}
		default:
			s.scanToken()
		}
	}
}

func (s *scanner) scanToken() {
	start, c := s.offset, s.peek(0)
	r, size := utf8.DecodeRuneInString(s.text[start:])
	switch {
	case isDigit(c) || c == '.' && isDigit(s.peek(1)):
		s.emit(constant, "", start, s.scanNumber())
	case c == '"' || c == '\'':
		s.emit(constant, "", start, &Constant{Pos: s.newPos(start), Kind: String, Text: s.scanQuoted()})
	case c|0x20 == 'r' && (s.peek(1) == '"' || s.peek(1) == '\''):
		s.emit(constant, "", start, &Constant{Pos: s.newPos(start), Kind: String, Text: s.scanRawString()})
	case c == '`':
		text := s.scanQuoted()
		if text == "" {
			s.fail(start, "attempt to use zero-length variable name")
		}
		s.emit(name, "", start, &Symbol{Pos: s.newPos(start), Name: text})
	case isNameStart(r) || c == '_':
		s.scanWord()
	case unicode.IsSpace(r):
		s.offset += size
	case c == '(' || c == '[' || c == '{':
		s.scanOpeningBracket()
	case c == ')' || c == ']' || c == '}':
		s.scanClosingBracket()
	case r == utf8.RuneError:
		s.fail(start, invalidUTF8Message)
	default:
		s.scanOperator()
	}
}

func (s *scanner) scanWord() {
	start := s.offset
	length := strings.IndexFunc(s.text[start:], func(r rune) bool { return !IsNamePart(r) })
	if length < 0 {
		length = len(s.text) - start
	}
	s.offset += length
	word := s.text[start:s.offset]
	if c, ok := lookupNamedConstant(word); ok {
		c.Pos = s.newPos(start)
		s.emit(constant, "", start, &c)
		return
	}
	switch {
	case word == "break" || word == "next":
		s.emit(name, "", start, newCall(s.newPos(start), word))
	case isKeyword(word):
		if word == "else" && s.lastToken(1).text == "\n" {
			s.tokens = s.tokens[:len(s.tokens)-1] // inside braces, else may start a line
		}
		s.emit(punctuation, word, start, nil)
	case word[0] == '_' && word != placeholder:
		s.fail(start, "unexpected input: a name cannot start with '_'")
	default:
		s.emit(name, "", start, &Symbol{Pos: s.newPos(start), Name: word})
	}
}

func (s *scanner) scanOpeningBracket() {
	start := s.offset
	if len(s.openBrackets) == MaxNesting {
		s.fail(start, fmt.Sprintf("brackets are nested more than %d deep", MaxNesting))
	}
	s.offset++
	b := bracket{start: start, closingDelimiter: "}"}
	switch previousToken := s.lastToken(1).text; s.text[start] {
	case '(':
		b.closingDelimiter = ")"
		b.isHeader = previousToken == "if" || previousToken == "for" || previousToken == "while" ||
			previousToken == "function"
		b.hasArguments = s.canEndExpression || previousToken == "function"
	case '[':
		b.closingDelimiter, b.hasArguments = "]", true
		if s.accept("[") {
			b.closingDelimiter = "]]"
		}
	}
	s.openBrackets = append(s.openBrackets, b)
	s.emit(punctuation, s.text[start:s.offset], start, nil)
	s.tokens[len(s.tokens)-1].opensArguments = b.hasArguments && !b.isHeader
}

func (s *scanner) scanClosingBracket() {
	start, b := s.offset, s.innermostBracket()
	isMatched := b.closingDelimiter != "" && s.accept(b.closingDelimiter[:1])
	if isMatched && b.closingDelimiter == "]]" {
		s.consumeBytes(" \t\r\n", len(s.text))
		isMatched = s.accept("]")
	}
	if !isMatched {
		s.offset = start + 1
		s.fail(start, "unexpected '"+s.text[start:start+1]+"'")
	}
	s.openBrackets = s.openBrackets[:len(s.openBrackets)-1]
	s.emit(punctuation, b.closingDelimiter, start, nil)
	s.canEndExpression = !b.isHeader
}

func (s *scanner) scanOperator() {
	start := s.offset
	text := s.matchOperator()
	s.offset += len(text)
	switch text {
	case ",", "$", "@", "::", ":::":
		s.emit(punctuation, text, start, nil)
	case `\`:
		s.emit(punctuation, "function", start, nil)
	case "**":
		s.emit(operator, "^", start, nil)
	default:
		if text != "=" || !s.markArgumentName() {
			s.emit(operator, text, start, nil)
		}
	}
}

func (s *scanner) matchOperator() string {
	remainingText := s.text[s.offset:]
	if remainingText[0] == '%' {
		end := strings.IndexAny(remainingText[1:], "%\n")
		if end < 0 || remainingText[end+1] != '%' {
			s.fail(s.offset, "unexpected input: the operator has no closing %")
		}
		return remainingText[:end+2]
	}
	for _, op := range [...]string{
		"<<-", "->>", ":::", "<-", "->", "<=", ">=", "==", "!=", "&&", "||", "|>", "::", ":=", "**",
	} {
		if strings.HasPrefix(remainingText, op) {
			return op
		}
	}
	if strings.IndexByte(`+-*/^<>=!&|~?:,$@\`, remainingText[0]) < 0 {
		r, _ := utf8.DecodeRuneInString(remainingText)
		s.fail(s.offset, fmt.Sprintf("unexpected input %q", r))
	}
	return remainingText[:1]
}

// markArgumentName turns the token before an `=` into an argumentName, if it
// starts an argument. The grammar then needs no lookahead.
func (s *scanner) markArgumentName() bool {
	b, previousToken := s.innermostBracket(), s.lastToken(2)
	text, ok := extractName(s.lastToken(1).node)
	if !ok || !b.hasArguments || previousToken.text != "," && previousToken.start != b.start {
		return false
	}
	nameToken := &s.tokens[len(s.tokens)-1]
	nameToken.kind, nameToken.node = argumentName, &Symbol{Pos: s.newPos(nameToken.start), Name: text}
	s.canEndExpression = false
	return true
}

func extractName(n Node) (string, bool) {
	switch n := n.(type) {
	case *Symbol:
		return n.Name, true
	case *Constant:
		if n.Kind == Null {
			return "NULL", true
		}
		return n.Text, n.Kind == String && !n.NA
	}
	return "", false
}
