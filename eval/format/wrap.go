package format

import (
	"strings"

	"chordal/eval/value"
)

// Wrap is R's strwrap for one string: it breaks each paragraph of text into lines narrower than width, the
// first indented by indent and the others by exdent.
func Wrap(text string, width, indent, exdent int) (lines []string) {
	for i, paragraph := range splitParagraphs(text) {
		if i > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, wrapParagraph(paragraph, width, indent, exdent)...)
	}
	if lines == nil {
		return []string{""}
	}
	return lines
}

// WrapWithPrefix is Wrap for text that follows prefix on its first line, returned as one string. It never
// breaks a line at the = of an argument.
func WrapWithPrefix(prefix, text string, indent, width int) string {
	lines := Wrap(strings.ReplaceAll(text, " = ", "_=_"), width, Width(prefix), indent)
	return prefix + strings.TrimLeft(strings.ReplaceAll(strings.Join(lines, "\n"), "_=_", " = "), " ")
}

// FoldLines breaks each line of text that exceeds width at its spaces, so that a terminal does not break it
// within a word or number. Other lines are unchanged.
func FoldLines(text string, width int) string {
	const tab, hangingIndent = "        ", "  "
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		line = strings.ReplaceAll(line, "\t", tab)
		if Width(line) <= width {
			continue
		}
		body := strings.Trim(line, " ")
		indent := Spaces(min(strings.Index(line, body), width/4))
		var foldedLines []string
		currentLine, hasWord := indent, false
		for word := range strings.SplitSeq(body, " ") {
			switch {
			case !hasWord:
				currentLine, hasWord = currentLine+word, word != ""
			case Width(currentLine)+1+Width(word) <= width:
				currentLine += " " + word
			default:
				foldedLines = append(foldedLines, strings.TrimRight(currentLine, " "))
				currentLine, hasWord = indent+hangingIndent+word, word != ""
			}
		}
		lines[i] = strings.Join(append(foldedLines, currentLine), "\n")
	}
	return strings.Join(lines, "\n")
}

// splitParagraphs splits text at blank lines.
func splitParagraphs(text string) (paragraphs []string) {
	var paragraphLines []string
	for line := range strings.SplitSeq(text+"\n", "\n") {
		if strings.TrimSpace(line) != "" {
			paragraphLines = append(paragraphLines, line)
		} else if paragraphLines != nil {
			paragraphs, paragraphLines = append(paragraphs, strings.Join(paragraphLines, " ")), nil
		}
	}
	return paragraphs
}

func wrapParagraph(paragraph string, width, indent, exdent int) (lines []string) {
	line, lineWidth := []byte(Spaces(indent)), max(indent, 0)
	separator, previousWord := "", ""
	for word := range strings.SplitSeq(strings.ReplaceAll(paragraph, "\t", " "), " ") {
		if word == "" {
			if isSentenceEnd(previousWord) { // two spaces after a sentence are preserved
				separator = "  "
			}
			continue
		}
		if separator != "" && lineWidth+len(separator)+Width(word) >= width {
			value.Checkpoint(len(lines))
			lines, line, lineWidth, separator = append(lines, string(line)), line[:0], 0, Spaces(exdent)
		}
		line, lineWidth = append(append(line, separator...), word...), lineWidth+len(separator)+Width(word)
		separator, previousWord = " ", word
	}
	return append(lines, string(line))
}

func isSentenceEnd(text string) bool {
	text = strings.TrimRight(text, `)"'`)
	return text != "" && strings.Contains(".?!", text[len(text)-1:])
}
