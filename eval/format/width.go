package format

import (
	"strings"

	"github.com/rivo/uniseg"

	"chordal/eval/value"
)

// Width returns the display width of s, in terminal columns.
func Width(s string) int {
	for i := range len(s) {
		if s[i] >= 0x80 {
			return uniseg.StringWidth(s)
		}
	}
	return len(s)
}

// MaxWidth returns the maximum display width of texts.
func MaxWidth(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, Width(text))
	}
	return width
}

// Truncate returns the longest prefix of s that fits in width columns.
func Truncate(s string, width int) string {
	for i, r := range s {
		width -= Width(string(r))
		if width < 0 {
			return s[:i]
		}
	}
	return s
}

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// AlignRight pads s on the left to width.
func AlignRight(s string, width int) string { return Spaces(width-Width(s)) + s }

// AlignLeft pads s on the right to width.
func AlignLeft(s string, width int) string { return s + Spaces(width-Width(s)) }

// AlignCentre pads s on both sides to width.
func AlignCentre(s string, width int) string { return AlignLeft(Spaces((width-Width(s))/2)+s, width) }

// AlignAllRight pads texts on the left to their common width.
func AlignAllRight(texts []string) []string {
	width := MaxWidth(texts)
	return value.Map(texts, func(s string) string { return AlignRight(s, width) })
}

// Justify is the alignment of a string within its field.
type Justify uint8

// The choices of format's justify argument, in R's order.
const (
	JustifyLeft Justify = iota
	JustifyRight
	JustifyCentre
	JustifyNone
)

// Pad pads s to width with the alignment j.
func (j Justify) Pad(s string, width int) string {
	switch j {
	case JustifyLeft:
		return AlignLeft(s, width)
	case JustifyRight:
		return AlignRight(s, width)
	case JustifyCentre:
		return AlignCentre(s, width)
	}
	return s
}
