package lang

import (
	"strings"
	"unicode"
)

// An Operator holds the precedence and associativity of an operator. A higher Precedence binds more tightly.
type Operator struct {
	Precedence       int
	RightAssociative bool // a op b op c is a op (b op c)
}

const comparisonPrecedence = 10

// SuffixPrecedence is the precedence of calls, indexing, `$` and `@`.
const SuffixPrecedence = 17

// LookupBinaryOperator returns the properties of op as an infix operator, following R's ?Syntax, and whether it is one.
func LookupBinaryOperator(op string) (Operator, bool) {
	switch op {
	case "?":
		return Operator{Precedence: 1}, true
	case "=":
		return Operator{Precedence: 2, RightAssociative: true}, true
	case "<-", "<<-", ":=":
		return Operator{Precedence: 3, RightAssociative: true}, true
	case "->", "->>":
		return Operator{Precedence: 4}, true
	case "~":
		return Operator{Precedence: 6}, true
	case "|", "||":
		return Operator{Precedence: 7}, true
	case "&", "&&":
		return Operator{Precedence: 8}, true
	case "==", "!=", "<", ">", "<=", ">=":
		return Operator{Precedence: comparisonPrecedence}, true
	case "+", "-":
		return Operator{Precedence: 11}, true
	case "*", "/":
		return Operator{Precedence: 12}, true
	case ":":
		return Operator{Precedence: 14}, true
	case "^":
		return Operator{Precedence: 16, RightAssociative: true}, true
	}
	if op == "|>" || len(op) >= 2 && strings.HasPrefix(op, "%") && strings.HasSuffix(op, "%") {
		return Operator{Precedence: 13}, true
	}
	return Operator{}, false
}

// LookupUnaryOperator returns the properties of op as a prefix operator, and whether it is one.
func LookupUnaryOperator(op string) (Operator, bool) {
	switch op {
	case "?":
		return Operator{Precedence: 1}, true
	case "~":
		return Operator{Precedence: 6}, true
	case "!":
		return Operator{Precedence: 9}, true
	case "+", "-":
		return Operator{Precedence: 15}, true
	}
	return Operator{}, false
}

// IsName reports whether s can be written as a name without backquotes.
func IsName(s string) bool {
	for i, r := range s {
		if !IsNamePart(r) || i == 0 && !isNameStart(r) {
			return false
		}
	}
	if s == "" || len(s) > 1 && s[0] == '.' && isDigit(s[1]) {
		return false
	}
	return !IsReserved(s)
}

// IsReserved reports whether s is a keyword or a constant such as TRUE.
func IsReserved(s string) bool {
	_, isConstant := lookupNamedConstant(s)
	return isConstant || isKeyword(s) || s == "break" || s == "next"
}

func isKeyword(s string) bool {
	switch s {
	case "if", "else", "for", "in", "while", "repeat", "function":
		return true
	}
	return false
}

func isNameStart(r rune) bool { return r == '.' || unicode.IsLetter(r) }

// IsNamePart reports whether r may follow the first letter of a name.
func IsNamePart(r rune) bool {
	return r == '_' || isNameStart(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
