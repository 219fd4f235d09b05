package eval

import (
	"errors"
	"fmt"
	"strings"

	"chordal/eval/value"
	"chordal/lang"
)

// Report writes an error from Run or from parsing to standard error, with its source location.
func (in *Interp) Report(err error) {
	if raised, ok := errors.AsType[*UncaughtError](err); ok {
		in.PrintStderrf("%s\n%s", raised, raised.formatLocation())
	} else if syntax, ok := errors.AsType[*lang.SyntaxError](err); ok {
		in.PrintStderrf("Error: %s\n%s\n", syntax.Message, syntax.Pos.FormatExcerpt())
	} else {
		in.PrintStderrf("Error: %v\n", err)
	}
}

func (r *UncaughtError) formatLocation() string {
	if !r.Pos.IsValid() {
		r.Pos = r.Statement
	}
	if !r.Pos.IsValid() {
		return ""
	}
	location := r.Pos.FormatExcerpt() + "\n"
	if r.Statement.IsValid() {
		inner, _ := r.Pos.LineColumn()
		outer, _ := r.Statement.LineColumn()
		if r.Statement.Source != r.Pos.Source || outer != inner {
			location += fmt.Sprintf("  while running %s\n", r.Statement)
		}
	}
	return location
}

func (in *Interp) showWarnings() {
	const maxPrinted = 10
	warnings := in.warnings
	in.warnings = nil
	if len(warnings) > 0 {
		in.LastWarnings = warnings
	}
	if len(warnings) == 1 {
		in.PrintStderrf("Warning message:\n%s\n", formatCondition(warnings[0], "In ", ""))
	} else if len(warnings) > 1 {
		in.PrintStderrf("Warning messages:\n")
		for i, w := range warnings[:min(maxPrinted, len(warnings))] {
			in.PrintStderrf("%d: %s\n", i+1, formatCondition(w, "In ", ""))
		}
	}
	if len(warnings) > maxPrinted {
		in.PrintStderrf("... and more: warnings() lists up to 50\n")
	}
}

// formatCondition formats condition as "<callPrefix>f(x) : message", or without a call as "<plainPrefix>message".
func formatCondition(condition value.Value, callPrefix, plainPrefix string) string {
	const maxLineWidth = 75
	message, call := value.EscapeControlCharacters(ConditionMessage(condition)), value.Field(condition, "call")
	if call == value.Null {
		return plainPrefix + message
	}
	callText := "..." // for a call that is nested too deeply to deparse
	_, _ = recoverEscape(func() { callText = value.DeparseFirstLine(call) })
	prefix := callPrefix + callText + " : "
	if first, _, _ := strings.Cut(message, "\n"); len(prefix)+len(first) > maxLineWidth {
		prefix += "\n  "
	}
	return prefix + message
}
