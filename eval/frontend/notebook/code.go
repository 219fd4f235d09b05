package notebook

import (
	"errors"
	"io"
	"slices"
	"strings"

	"chordal/eval/value"
	"chordal/lang"
)

// A step is one top-level expression, or one syntax error.
type step struct {
	comments      string // the comment lines and blank lines before the code
	code          string // including any comment on its last line
	continuesLine bool   // the previous expression ends on the line where this one starts
	statement     lang.Statement
	syntaxErr     error
}

// splitSteps splits code into steps. The last has no code, only the comments after the last expression.
func splitSteps(code textRange) (steps []step) {
	text := code.source.Text
	reader, consumedOffset := lang.NewRangeReader(code.source, code.start, code.end), code.start
	for {
		var s step
		s.statement, s.syntaxErr = reader.Next()
		if errors.Is(s.syntaxErr, io.EOF) {
			return append(steps, step{comments: text[consumedOffset:code.end]})
		}
		start, end := max(consumedOffset, s.statement.Start), max(consumedOffset, s.statement.End)
		lineRemainder, _, _ := strings.Cut(text[end:code.end], "\n")
		trimmed := strings.TrimLeft(lineRemainder, " \t\r;")
		if s.syntaxErr == nil &&
			(trimmed == "" || trimmed[0] == '#') {
			end = min(end+len(lineRemainder)+1, code.end)
		}
		s.comments = strings.TrimRight(text[consumedOffset:start], " \t;")
		s.code = strings.TrimRight(text[start:end], "\r\n")
		s.continuesLine = consumedOffset > code.start && text[consumedOffset-1] != '\n'
		consumedOffset = end
		steps = append(steps, s)
	}
}

// splitChunkSteps is splitSteps for a chunk, in which a syntax error prevents all of the code from running.
func splitChunkSteps(code textRange) []step {
	steps := splitSteps(code)
	for _, s := range steps {
		if s.syntaxErr != nil {
			return []step{{code: strings.TrimRight(code.text(), "\n"), syntaxErr: s.syntaxErr}, {}}
		}
	}
	return steps
}

// registerChunk makes c available by its label. Only one chunk with a label may have code.
func (k *knitState) registerChunk(c *chunk, allowsDuplicates bool) {
	previous := k.chunksByLabel[c.label]
	switch {
	case c.code.isBlank() && (previous != nil || findOption(c.options, "file") == value.Null &&
		findOption(c.options, "code") == value.Null):
		return
	case previous == nil:
		k.labels = append(k.labels, c.label)
	case !allowsDuplicates:
		panic(value.Errorf("duplicate chunk label '%s'", c.label))
	}
	if k.chunksByLabel == nil {
		k.chunksByLabel = map[string]*chunk{}
	}
	k.chunksByLabel[c.label] = c
}

// resolveCode returns the code of c: that of the option file, code or ref.label, or else its own, or else that of
// the chunk with the same label.
func (k *knitState) resolveCode(c *chunk, options optionList) textRange {
	var parts []textRange
	name := "chunk " + c.label
	switch {
	case options.has("file"):
		for _, path := range value.AsStrings(options.get("file")) {
			source := value.Must(lang.ReadFile(path))
			parts = append(parts, textRange{source: source, end: len(source.Text)})
		}
	case options.has("code"):
		parts = append(parts, newTextRange(name, strings.Join(value.AsStrings(options.get("code")), "\n")+"\n"))
	case options.has("ref.label"):
		for _, label := range value.AsStrings(options.get("ref.label")) {
			target := k.chunksByLabel[label]
			if target != nil {
				parts = append(parts, target.code)
			}
		}
	case c.code.isBlank() && k.chunksByLabel[c.label] != nil:
		parts = append(parts, k.chunksByLabel[c.label].code)
	default:
		parts = append(parts, c.code)
	}
	var text strings.Builder
	for _, part := range parts {
		if options.readBool("ref.chunk", true) {
			k.expandReferences(&text, part.text(), "", nil)
		} else {
			text.WriteString(part.text())
		}
	}
	if len(parts) == 1 && text.String() == parts[0].text() {
		return parts[0] // errors then have the positions of the file
	}
	return newTextRange(name, text.String())
}

var chunkReferencePattern = compileLazily(`^([ \t]*)<<(.+)>>\s*$`)

// expandReferences writes code to text with indent before each line, and replaces each line <<label>> by the code
// of that chunk. activeLabels are the references that are being expanded.
func (k *knitState) expandReferences(text *strings.Builder, code, indent string, activeLabels []string) {
	const maxCodeBytes = 1 << 24 // nested references can grow exponentially
	for line := range strings.Lines(code) {
		groups := chunkReferencePattern().FindStringSubmatch(line)
		switch {
		case groups == nil || k.chunksByLabel[groups[2]] == nil:
			text.WriteString(indent + strings.TrimSuffix(line, "\n") + "\n")
		case slices.Contains(activeLabels, groups[2]):
			panic(value.Errorf("the chunk '%s' refers to itself through <<%[1]s>>", groups[2]))
		case text.Len() > maxCodeBytes:
			panic(value.Errorf("the references to <<%s>> expand to over %d bytes", groups[2], maxCodeBytes))
		default:
			k.expandReferences(text, k.chunksByLabel[groups[2]].code.text(), indent+groups[1],
				append(activeLabels, groups[2]))
		}
	}
}
