package format

import (
	"cmp"

	"chordal/eval/value"
)

// A Style holds the arguments of R's format.default. With only Options set, it has R's defaults:
// Style{Options: o}.FormatVector(x) is format(x).
type Style struct {
	Options
	Marks
	Trim     bool // do not pad numbers to a common width
	NSmall   int  // the minimum number of decimals in fixed notation
	Justify  Justify
	MinWidth int
	KeepNA   bool // a missing string stays missing
}

// FormatVector is R's format for an atomic vector or a factor, without attributes.
func (s Style) FormatVector(x value.Vector) []string {
	if value.IsFactor(x) || x.Type() == value.CharacterType {
		return s.formatStrings(value.Labels(x))
	}
	s.NAPrint, s.Decimal = nil, cmp.Or(s.Decimal, s.DecimalMark)
	var cells []string
	width := s.MinWidth
	if numbers, ok := x.(*value.Double); ok {
		notation := value.ChooseNotation(numbers.V, s.Digits, s.Scipen)
		if !s.Trim {
			width = max(width, notation.Width)
		}
		if !notation.Scientific {
			notation.Decimals = max(notation.Decimals, s.NSmall)
		}
		cells = value.Map(numbers.V, notation.Format)
	} else if numbers, ok := x.(*value.Complex); ok {
		cells = value.Map(s.formatComplexCells(numbers.V, s.NSmall), s.applyDecimalMark)
	} else {
		cells = s.FormatCells(x)
	}
	if !s.Trim {
		width = max(width, MaxWidth(cells))
	}
	for i, cell := range cells {
		cells[i] = AlignRight(cell, width)
	}
	if s.Marks == (Marks{}) || x.Type() != value.DoubleType && x.Type() != value.IntegerType {
		return cells
	}
	cells = value.Map(cells, s.Apply)
	if !s.Trim && (s.Big != "" || s.Small != "") {
		return AlignAllRight(cells)
	}
	return cells
}

func (s Style) formatStrings(texts []string) []string {
	// Strings must align when printed, so the width includes their escapes.
	escapedWidth := func(text string) int { return Width(value.Quote(value.FormatNAString(text), 0)) }
	width := s.MinWidth
	for _, text := range texts {
		if text != value.NAString || !s.KeepNA {
			width = max(width, escapedWidth(text))
		}
	}
	return value.Map(texts, func(text string) string {
		if text == value.NAString && s.KeepNA {
			return text
		}
		return s.Justify.Pad(value.FormatNAString(text), width-escapedWidth(text)+Width(value.FormatNAString(text)))
	})
}
