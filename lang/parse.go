package lang

import (
	"errors"
	"io"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// A Reader parses a source one top-level expression at a time, so that a
// script runs up to its first syntax error, as in R.
type Reader struct {
	scanner
}

// NewReader returns a Reader at the start of source.
func NewReader(source *Source) *Reader { return NewRangeReader(source, 0, len(source.Text)) }

// NewRangeReader returns a Reader of the bytes [start, end) of source, such as
// a notebook's chunk. Positions are relative to the start of source.
func NewRangeReader(source *Source, start, end int) *Reader {
	return &Reader{scanner{source: source, text: source.Text[:end], offset: start}}
}

// Parse reads all of source. Its error is a *SyntaxError.
func Parse(source *Source) ([]Statement, error) {
	var statements []Statement
	for reader := NewReader(source); ; {
		statement, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return statements, nil
		}
		if err != nil {
			return nil, err
		}
		statements = append(statements, statement)
	}
}

// Next returns the next statement, io.EOF or a *SyntaxError. After an error, parsing resumes at the following
// line, and the statement spans the skipped text.
func (r *Reader) Next() (statement Statement, err error) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case *SyntaxError:
			r.offset = min(max(r.offset, recovered.Pos.Offset+1), len(r.text)) // the scanner may not have advanced
			r.skipLine()
			statement, err = Statement{Start: recovered.Pos.Offset, End: r.offset}, recovered
			if len(r.tokens) > 0 {
				statement.Start = r.tokens[0].start
			}
		default:
			panic(recovered)
		}
	}()
	r.scanStatement()
	if len(r.tokens) == 0 {
		return Statement{}, io.EOF
	}
	statement = Statement{Start: r.tokens[0].start, End: r.lastToken(1).end}
	r.tokens = joinConstantRuns(r.tokens)
	r.checkDepth()
	r.checkMemory(parsedTokenBytes)
	stream, err := lexer.Upgrade(&tokenStream{tokens: r.tokens})
	if err != nil {
		return Statement{}, err
	}
	parseTree, err := getParser().ParseFromLexer(stream)
	if parseErr, ok := errors.AsType[participle.Error](err); ok {
		r.failUnexpectedToken(parseErr.Position().Offset)
	}
	statement.Node = r.buildExpression(parseTree)
	return statement, nil
}

func (r *Reader) skipLine() {
	for r.offset < len(r.text) && (r.offset == 0 || r.text[r.offset-1] != '\n') {
		r.offset++
	}
}

// failUnexpectedToken raises a syntax error at the token r.tokens[index], or at the end of the input.
func (r *Reader) failUnexpectedToken(index int) {
	if index >= len(r.tokens) {
		if len(r.openBrackets) > 0 {
			start := r.innermostBracket().start
			r.failIncomplete(start, "the '"+r.text[start:start+1]+"' is never closed")
		}
		r.failIncomplete(r.lastToken(1).start, "the expression is not finished")
	}
	t := r.tokens[index]
	description := "'" + t.text + "'"
	switch node := t.node.(type) {
	case *Symbol:
		description = "symbol"
	case *Constant:
		description = "numeric constant"
		if node.Kind == String {
			description = "string constant"
		}
	case *Call:
		description = "input"
	}
	if t.text == "\n" {
		description = "end of line"
	}
	if len(r.openBrackets) > 0 {
		r.offset = t.start + 1 // the scanner consumed the text after the unclosed bracket; rewind
	}
	r.fail(t.start, "unexpected "+description)
}
