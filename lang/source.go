package lang

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A Source is R code and the name that identifies it in error messages.
type Source struct {
	Name string
	Text string
}

// A Pos is a byte offset in a Source. The zero Pos is the position of code that was constructed rather than
// parsed.
type Pos struct {
	Source *Source
	Offset int
}

// Position returns p, so that embedding a Pos makes a Node.
func (p Pos) Position() Pos { return p }

// IsValid reports whether p points into a source.
func (p Pos) IsValid() bool { return p.Source != nil }

// LineColumn returns p's line and column, both counted from 1.
func (p Pos) LineColumn() (line, column int) {
	prefix := p.Source.Text[:p.Offset]
	return strings.Count(prefix, "\n") + 1, utf8.RuneCountInString(prefix[p.findLineStart():]) + 1
}

func (p Pos) findLineStart() int {
	return strings.LastIndexByte(p.Source.Text[:p.Offset], '\n') + 1
}

func (p Pos) String() string {
	line, column := p.LineColumn()
	return fmt.Sprintf("%s:%d:%d", p.Source.Name, line, column)
}

// FormatExcerpt returns three lines: p as file:line:column, the source line, and a
// caret under the column.
func (p Pos) FormatExcerpt() string {
	const contextLength = 100 // characters shown on each side, for generated one-line files
	prefix := []rune(p.Source.Text[p.findLineStart():p.Offset])
	remainingLine, _, _ := strings.Cut(p.Source.Text[p.Offset:], "\n")
	suffix := []rune(strings.TrimRight(remainingLine, "\r"))
	if len(prefix) > contextLength {
		prefix = append([]rune("..."), prefix[len(prefix)-contextLength:]...)
	}
	if len(suffix) > contextLength {
		suffix = append(suffix[:contextLength], []rune("...")...)
	}
	expandedPrefix := strings.ReplaceAll(string(prefix), "\t", "    ")
	return fmt.Sprintf("  at %s\n    %s%s\n    %s^", p, expandedPrefix, string(suffix),
		strings.Repeat(" ", uniseg.StringWidth(expandedPrefix)))
}

// A SyntaxError reports invalid R code. Incomplete means that more input could make the code valid, in which
// case a prompt reads another line.
type SyntaxError struct {
	Pos        Pos
	Message    string
	Incomplete bool
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s: %s", e.Pos, e.Message) }
