package console

import (
	"errors"
	"strings"

	"chordal/eval/frontend/lexer"
	"chordal/lang"
)

// cutPrompt strips R's prompt from a line that was copied with it.
func cutPrompt(line string) (code string, hasPrompt bool) {
	for _, prompt := range [...]string{">", "R> "} {
		if remainder, ok := strings.CutPrefix(strings.TrimLeft(line, " \t"+string(tabMark)), prompt); ok {
			return strings.TrimPrefix(remainder, " "), true
		}
	}
	return line, false
}

// skipOutput removes the output lines that precede the next line of code in paste, a transcript.
func skipOutput(paste string) string {
	for inPrintedCall := false; ; {
		line, remainder, isTerminated := strings.Cut(paste, "\n")
		_, hasPrompt := cutPrompt(line)
		if !isTerminated || hasPrompt || !inPrintedCall && isStatement(expandMarks(line)) {
			return paste
		}
		// A printed model includes its call, which extends to the next blank line.
		trimmedLine := strings.TrimSpace(line)
		paste, inPrintedCall = remainder, strings.HasPrefix(trimmedLine, "Call:") || inPrintedCall && trimmedLine != ""
	}
}

// isStatement reports whether line is an assignment or a call rather than output, so that no code is lost
// from a paste in which only some lines have prompts.
func isStatement(line string) bool {
	statements, err := lang.Parse(&lang.Source{Text: lexer.NormalizeTypography(line)})
	if syntaxErr, ok := errors.AsType[*lang.SyntaxError](err); ok {
		return syntaxErr.Incomplete && strings.ContainsAny(line, "({")
	}
	line = strings.TrimSpace(line)
	return len(statements) > 0 && (strings.Contains(line, "<-") || strings.Index(line, "(") > 0) &&
		!strings.HasSuffix(line, "(0)")
}
