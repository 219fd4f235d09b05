package console

import (
	"strings"

	"chordal/eval/frontend/lexer"
)

// pendingCode accumulates the lines of an incomplete expression. It tracks their lexical state line by line, so
// that a paste is parsed only where it may be complete, in linear total time.
type pendingCode struct {
	text             []byte
	bracketDepth     int
	openQuote        string // of an unterminated string, or ""
	endsWithOperator bool
}

func (p *pendingCode) isEmpty() bool { return len(p.text) == 0 }

// appendLine adds line and a newline.
func (p *pendingCode) appendLine(line string) {
	p.text = append(append(p.text, line...), '\n')
	tokens := lexer.Tokenize(p.openQuote + line)
	p.openQuote = ""
	for _, token := range tokens {
		if token.Kind == lexer.Comment || strings.TrimSpace(token.Text) == "" {
			continue
		}
		p.endsWithOperator = token.Kind == lexer.Other && strings.Contains("+-*/^<>=&|~:%", token.Text)
		switch token.Text {
		case "(", "[", "{":
			p.bracketDepth++
		case ")", "]", "}":
			p.bracketDepth--
		}
		if token.IsUnterminated {
			p.openQuote = string([]rune(token.Text)[0])
		}
	}
}

// isOpen reports whether the code ends inside brackets or a string, or after an operator.
func (p *pendingCode) isOpen() bool {
	return p.bracketDepth > 0 || p.openQuote != "" || p.endsWithOperator
}
