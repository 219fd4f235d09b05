package notebook

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"chordal/eval"
	"chordal/eval/value"
)

// A transcript is the renderer for standard output. Write errors are ignored here, since the interpreter
// reports them when it flushes.
type transcript struct {
	Options
	in       *eval.Interp
	showCode bool
}

func (t *transcript) formatCode(code string) string {
	code = strings.ReplaceAll(code, "\r", "")
	if t.Highlight != nil {
		return t.Highlight(code)
	}
	return code
}

func (t *transcript) writeProse(segments []segment) {
	t.writeMarkdown(strings.Join(value.Map(segments, func(s segment) string { return s.text }), ""))
}

func (t *transcript) writeMarkdown(markdown string) {
	text := strings.TrimSpace(markdown)
	if t.Echo && text != "" {
		if t.in.Terminal { // a terminal would break lines inside words
			text = ansi.Wrap(text, t.in.Format().Width, "")
		}
		fmt.Fprintf(t.in.Out(), "\n%s\n\n", text)
	}
}

func (t *transcript) writeComments(lines string) {
	if t.showCode && strings.TrimSpace(lines) != "" {
		fmt.Fprint(t.in.Out(), t.formatCode(strings.TrimRight(lines, "\r\n"))+"\n")
	}
}

func (t *transcript) writeCode(text string) {
	if t.showCode && text != "" {
		fmt.Fprintf(t.in.Out(), "> %s\n", strings.ReplaceAll(t.formatCode(text), "\n", "\n+ "))
	}
}

func (*transcript) startChunk(*chunkOptions) {}

func (t *transcript) writeWarning(message string) { t.in.PrintStderrf("Warning: %s\n", message) }

func (t *transcript) reportError(err error) { t.in.Report(err) }

func (*transcript) endChunk() {}
