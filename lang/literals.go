package lang

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

func lookupNamedConstant(name string) (Constant, bool) {
	switch name {
	case "NULL":
		return Constant{Kind: Null}, true
	case "TRUE":
		return Constant{Kind: Logical, Number: 1}, true
	case "FALSE":
		return Constant{Kind: Logical}, true
	case "NA":
		return Constant{Kind: Logical, NA: true}, true
	case "NA_integer_":
		return Constant{Kind: Integer, NA: true}, true
	case "NA_real_":
		return Constant{Kind: Double, NA: true}, true
	case "NA_complex_":
		return Constant{Kind: Imaginary, NA: true}, true
	case "NA_character_":
		return Constant{Kind: String, NA: true}, true
	case "Inf":
		return Constant{Kind: Double, Number: math.Inf(1)}, true
	case "NaN":
		return Constant{Kind: Double, Number: math.NaN()}, true
	}
	return Constant{}, false
}

const (
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
)

// consumeBytes advances over at most maxBytes bytes from charset and returns them.
func (s *scanner) consumeBytes(charset string, maxBytes int) string {
	start := s.offset
	for s.offset-start < maxBytes && s.offset < len(s.text) && strings.IndexByte(charset, s.text[s.offset]) >= 0 {
		s.offset++
	}
	return s.text[start:s.offset]
}

func (s *scanner) accept(charset string) bool { return s.consumeBytes(charset, 1) != "" }

func (s *scanner) scanNumber() *Constant {
	start := s.offset
	digits, exponentMarkers, defaultExponent := decimalDigits, "eE", ""
	if s.peek(0) == '0' && s.peek(1)|0x20 == 'x' {
		s.offset += 2
		digits, exponentMarkers, defaultExponent = hexDigits, "pP", "p0"
	}
	s.consumeBytes(digits, math.MaxInt)
	if s.accept(".") {
		s.consumeBytes(digits, math.MaxInt)
	}
	if s.accept(exponentMarkers) {
		s.accept("+-")
		s.consumeBytes(decimalDigits, math.MaxInt)
		defaultExponent = ""
	}
	number, err := strconv.ParseFloat(s.text[start:s.offset]+defaultExponent, 64)
	if err != nil && !math.IsInf(number, 0) {
		s.fail(start, "malformed number '"+s.text[start:s.offset]+"'")
	}
	constant := &Constant{Pos: s.newPos(start), Kind: Double, Number: number}
	if s.accept("i") {
		constant.Kind = Imaginary
	} else if s.accept("L") && number == math.Trunc(number) && number <= math.MaxInt32 {
		constant.Kind = Integer
	}
	return constant
}

// scanQuoted scans a string or a backquoted name.
func (s *scanner) scanQuoted() string {
	start, quote := s.offset, s.peek(0)
	s.offset++
	var text strings.Builder
	for s.offset < len(s.text) {
		c := s.text[s.offset]
		s.offset++
		switch {
		case c == quote:
			if !utf8.ValidString(s.text[start:s.offset]) {
				s.fail(start, invalidUTF8Message)
			}
			return text.String()
		case c == '\\' && s.offset < len(s.text):
			s.scanEscape(&text)
		case c == 0:
			s.fail(s.offset-1, "nul character not allowed")
		case c != '\r' || s.peek(0) != '\n':
			text.WriteByte(c)
		}
	}
	s.failIncomplete(start, "the quote "+string(quote)+" is never closed")
	return ""
}

func (s *scanner) scanEscape(text *strings.Builder) {
	start, c := s.offset-1, s.peek(0)
	i := strings.IndexByte("abfnrtv\\\"'` \n", c)
	if i >= 0 {
		s.offset++
		text.WriteByte("\a\b\f\n\r\t\v\\\"'` \n"[i])
		return
	}
	digits, base := s.consumeBytes("01234567", 3), 8
	if digits == "" && s.accept("xuU") {
		hasBraces := c != 'x' && s.accept("{")
		digits, base = s.consumeBytes(hexDigits, 2<<strings.IndexByte("xuU", c)), 16
		if hasBraces && !s.accept("}") {
			digits = ""
		}
	}
	code, err := strconv.ParseInt(digits, base, 32)
	switch {
	case err != nil:
		r, _ := utf8.DecodeRuneInString(s.text[start+1:])
		s.fail(start, `'\`+string(r)+`' is an unrecognized escape in character string`)
	case code == 0:
		s.fail(start, "nul character not allowed")
	case c == 'u' || c == 'U':
		text.WriteRune(rune(code))
	default:
		text.WriteByte(byte(code))
	}
}

// scanRawString scans r"(...)", with optional dashes and any of the three brackets.
func (s *scanner) scanRawString() string {
	start, quote := s.offset, s.peek(1)
	s.offset += 2
	dashes := s.consumeBytes("-", math.MaxInt)
	bracketIndex := strings.IndexByte("([{", s.peek(0))
	if bracketIndex < 0 {
		s.fail(start, "malformed raw string literal")
	}
	closingDelimiter := ")]}"[bracketIndex:bracketIndex+1] + dashes + string(quote)
	text, _, ok := strings.Cut(s.text[s.offset+1:], closingDelimiter)
	if !ok {
		s.failIncomplete(start, "the raw string is never closed")
	}
	s.offset += 1 + len(text) + len(closingDelimiter)
	return strings.ReplaceAll(text, "\r\n", "\n")
}
