// Package delimited reads and writes tables stored as lines of text. It follows the rules of R's read.table
// that encoding/csv does not support: whitespace as the separator, several quote characters, comments and
// escapes. Like package value, it reports errors by panicking.
package delimited

import (
	"strconv"
	"strings"

	"chordal/eval/value"
)

// Whitespace is the separator value that matches any run of spaces and tabs.
const Whitespace = 0

// Syntax specifies how a line is split into fields.
type Syntax struct {
	Separator             byte
	Quotes                string
	Comment               string
	StripWhite            bool // trim the whitespace around an unquoted field
	Escapes               bool // interpret C escape sequences such as \n
	BackslashEscapesQuote bool // a backslash escapes a quote, as it always does with Whitespace
	KeepDoubledQuotes     bool // a doubled quote inside a quoted field is not collapsed
}

// The lexical roles of a byte.
const (
	roleOrdinary = iota
	roleFieldEnd
	roleQuote
	roleComment
	roleEscape
)

// A Scanner reads Text from Position. Text must use LF line endings.
type Scanner struct {
	Syntax
	Text     string
	Position int
	// HasUnclosedQuote is set once a quoted field has reached the end of the text.
	HasUnclosedQuote bool

	roles [256]uint8
}

// NewScanner returns a scanner of text that starts at position.
func (syntax Syntax) NewScanner(text string, position int) *Scanner {
	s := &Scanner{Syntax: syntax, Text: text, Position: position}
	if s.Escapes {
		s.roles['\\'] = roleEscape
	}
	for _, quote := range []byte(s.Quotes) {
		s.roles[quote] = roleQuote
	}
	if s.Comment != "" {
		s.roles[s.Comment[0]] = roleComment
	}
	s.roles['\n'], s.roles[s.Separator] = roleFieldEnd, roleFieldEnd
	if s.Separator == Whitespace {
		s.roles[' '], s.roles['\t'] = roleFieldEnd, roleFieldEnd
	}
	return s
}

// HasMore reports whether any text is left.
func (s *Scanner) HasMore() bool { return s.Position < len(s.Text) }

// SkipLines skips n lines without parsing them.
func (s *Scanner) SkipLines(n int) {
	for ; n > 0 && s.HasMore(); n-- {
		line, _, _ := strings.Cut(s.Text[s.Position:], "\n")
		s.Position = min(s.Position+len(line)+1, len(s.Text))
	}
}

// ReadRecord returns the fields of the next line, reusing the storage of fields.
// A blank line has none.
func (s *Scanner) ReadRecord(fields []string) []string {
	fields = fields[:0]
	if s.Separator == Whitespace {
		return s.readWhitespaceRecord(fields)
	}
	text, i := s.Text, s.Position
	for {
		start := i
		for i < len(text) && s.roles[text[i]] == roleOrdinary {
			i++
		}
		field := text[start:i]
		switch {
		case i == len(text) || s.roles[text[i]] == roleFieldEnd:
			if s.StripWhite {
				field = trimWhitespace(field)
			}
		default:
			field, i = s.readSpecialField(start, i)
		}
		fields = append(fields, field)
		i++
		if i > len(text) || text[i-1] == '\n' {
			break
		}
	}
	isBlank := len(fields) == 1 && fields[0] == "" && !strings.HasPrefix(text[s.Position:], `""`)
	s.Position = min(i, len(text))
	if isBlank {
		return fields[:0]
	}
	return fields
}

func trimWhitespace(field string) string { return strings.Trim(field, " \t") }

// readSpecialField reads a field that has a quote, comment or escape at i.
func (s *Scanner) readSpecialField(start, i int) (field string, end int) {
	text := s.Text
	if i == start && s.roles[text[i]] == roleQuote { // fast path: the entire field is quoted
		j := i + 1
		for j < len(text) && s.roles[text[j]] == roleOrdinary {
			j++
		}
		if j+1 < len(text) && text[j] == text[i] && s.roles[text[j+1]] == roleFieldEnd && text[j-1] != '\\' {
			return text[i+1 : j], j + 1
		}
	}
	buffer, quotedLength := []byte(text[start:i]), 0
	if s.StripWhite {
		buffer = []byte(strings.TrimLeft(text[start:i], " \t"))
	}
	for i < len(text) && s.roles[text[i]] != roleFieldEnd {
		switch role := s.roles[text[i]]; {
		case role == roleQuote && trimWhitespace(text[start:i]) == "": // a later quote is an apostrophe or inch mark
			buffer, i = s.appendQuoted(buffer, i)
			quotedLength = len(buffer)
		case s.isComment(i):
			i = s.findLineEnd(i)
		default:
			buffer, i = s.appendCharacter(buffer, i)
		}
	}
	if s.StripWhite {
		buffer = buffer[:max(quotedLength, len(strings.TrimRight(string(buffer), " \t")))]
	}
	return string(buffer), i
}

func (s *Scanner) isComment(i int) bool {
	return s.roles[s.Text[i]] == roleComment && strings.HasPrefix(s.Text[i:], s.Comment)
}

func (s *Scanner) findLineEnd(i int) int {
	line, _, _ := strings.Cut(s.Text[i:], "\n")
	return i + len(line)
}

// appendQuoted appends the text between the quote at i and its closing quote to buffer, and returns the index after
// the closing quote.
func (s *Scanner) appendQuoted(buffer []byte, i int) ([]byte, int) {
	text, quote := s.Text, s.Text[i]
	for i++; i < len(text); {
		isNextQuote := i+1 < len(text) && text[i+1] == quote
		switch {
		case isNextQuote && text[i] == quote && s.KeepDoubledQuotes:
			buffer, i = append(buffer, quote, quote), i+2
		case isNextQuote && text[i] == quote && s.Separator != Whitespace,
			isNextQuote && text[i] == '\\' && (s.Separator == Whitespace || s.BackslashEscapesQuote):
			buffer, i = append(buffer, quote), i+2
		case text[i] == quote:
			return buffer, i + 1
		default:
			buffer, i = s.appendCharacter(buffer, i)
		}
	}
	s.HasUnclosedQuote = true
	return buffer, i
}

func (s *Scanner) appendCharacter(buffer []byte, i int) ([]byte, int) {
	if !s.Escapes || s.Text[i] != '\\' || i+1 == len(s.Text) {
		return append(buffer, s.Text[i]), i + 1
	}
	if r, _, remaining, err := strconv.UnquoteChar(s.Text[i:], 0); err == nil && r != 0 {
		return append(buffer, string(r)...), len(s.Text) - len(remaining)
	}
	return append(buffer, s.Text[i+1]), i + 2
}

// readWhitespaceRecord implements ReadRecord for whitespace-separated fields.
func (s *Scanner) readWhitespaceRecord(fields []string) []string {
	text, i := s.Text, s.Position
	for i < len(text) && text[i] != '\n' {
		var buffer []byte
		switch role := s.roles[text[i]]; {
		case role == roleFieldEnd:
			i++
		case s.isComment(i):
			i = s.findLineEnd(i)
		case role == roleQuote:
			buffer, i = s.appendQuoted(nil, i)
			fields = append(fields, string(buffer))
		default:
			start := i
			for i < len(text) && s.roles[text[i]] == roleOrdinary {
				i++
			}
			for i < len(text) && s.roles[text[i]] != roleFieldEnd && !s.isComment(i) {
				if buffer == nil {
					buffer = []byte(text[start:i])
				}
				buffer, i = s.appendCharacter(buffer, i)
			}
			fields = append(fields, text[start:i])
			if buffer != nil {
				fields[len(fields)-1] = string(buffer)
			}
		}
	}
	s.Position = min(i+1, len(text))
	return fields
}

// CheckQuotesClosed panics if the record that began at recordStart has an unclosed quote.
func (s *Scanner) CheckQuotesClosed(recordStart int) {
	if s.HasUnclosedQuote {
		panic(newUnclosedQuoteError(s.Text, recordStart))
	}
}

func newUnclosedQuoteError(text string, recordStart int) *value.Error {
	return value.Errorf(`a quote on line %d is never closed; if quotes are ordinary text here, pass quote = ""`,
		findLineNumber(text, recordStart))
}

func findLineNumber(text string, position int) int { return strings.Count(text[:position], "\n") + 1 }
