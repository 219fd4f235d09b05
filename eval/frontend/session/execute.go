package session

import (
	"errors"
	"strings"

	"chordal/eval"
	"chordal/eval/frontend/lexer"
	"chordal/lang"
)

// An Input is interactively entered code, checked for syntax errors.
type Input struct {
	source    *lang.Source
	syntaxErr error
}

// ParseInput checks the syntax of code; sourceName identifies it in error
// messages. Invalid code is parsed again with its typography normalized and any
// help topic quoted.
func ParseInput(sourceName, code string) Input {
	source := &lang.Source{Name: sourceName, Text: code}
	_, err := lang.Parse(source)
	if err != nil {
		source.Text = quoteHelpTopic(lexer.NormalizeTypography(code))
		_, err = lang.Parse(source)
	}
	return Input{source, err}
}

// quoteHelpTopic rewrites a help request such as ?if or ?%in% with the quotes
// that R's grammar requires. It returns any other code unchanged.
func quoteHelpTopic(code string) string {
	topic, isHelpRequest := strings.CutPrefix(strings.TrimSpace(code), "?")
	topic = strings.TrimSpace(topic)
	if !isHelpRequest || topic == "" || strings.ContainsAny(topic, "?'\"`\\ \n") {
		return code
	}
	return `?"` + topic + `"`
}

// Code returns the code that Execute runs, after any rewriting by ParseInput.
func (input Input) Code() string { return input.source.Text }

// IsIncomplete reports whether input is invalid, but further lines could make it valid.
func (input Input) IsIncomplete() bool {
	syntaxErr, ok := errors.AsType[*lang.SyntaxError](input.syntaxErr)
	return ok && syntaxErr.Incomplete
}

// Execute runs the statements of input up to the first error, and prints their
// visible results. If input has a syntax error, no statement runs.
func (s *Session) Execute(input Input) error {
	if input.syntaxErr != nil {
		return input.syntaxErr
	}
	return s.RunSource(input.source)
}

// IsCodeError reports whether err is an R error or a syntax error, as opposed to
// a request to quit, an interrupt or a write error.
func IsCodeError(err error) bool {
	_, isRaised := errors.AsType[*eval.UncaughtError](err)
	_, isSyntaxError := errors.AsType[*lang.SyntaxError](err)
	return isRaised || isSyntaxError
}
