// Package format formats values as R prints them.
package format

import (
	"math"
	"strconv"
	"strings"

	"chordal/eval/value"
)

// Options are the arguments of R's print.default.
type Options struct {
	Digits      int
	Scipen      int
	Width       int // line width, in columns
	Gap         int // spaces between columns
	MaxEntries  int // entries past this count are omitted
	Quote       bool
	Right       bool    // align strings to the right
	DecimalMark string  // the decimal mark, or "" for "."
	FoldNotes   bool    // fold notes that exceed Width, as in a terminal window
	NAPrint     *string // the text for NA, or nil for the default
}

// DefaultOptions returns R's initial print options.
func DefaultOptions() Options {
	return Options{Digits: 7, Width: 80, Gap: 1, MaxEntries: 99999, Quote: true}
}

// WithDigits returns o with Digits set to digits.
func (o Options) WithDigits(digits int) Options {
	o.Digits = digits
	return o
}

// FormatNumber formats x as cat does.
func (o Options) FormatNumber(x float64) string {
	return o.applyDecimalMark(value.FormatNumber(x, o.Digits, o.Scipen))
}

func (o Options) applyDecimalMark(number string) string {
	if o.DecimalMark == "" {
		return number
	}
	return strings.Replace(number, ".", o.DecimalMark, 2) // a complex number has two
}

// FormatNumbers formats numbers in a common notation and width, as R's format does.
func (o Options) FormatNumbers(numbers []float64) []string {
	return AlignAllRight(o.FormatCells(value.Of(numbers)))
}

// FormatCells formats each element of x as print does, with numbers in a common notation. It does not pad
// them to one width, and it ignores x's class.
func (o Options) FormatCells(x value.Vector) []string {
	var cells []string
	switch x := x.(type) {
	case *value.Double:
		notation := value.ChooseNotation(x.V, o.Digits, o.Scipen)
		cells = value.Map(x.V, func(x float64) string { return o.applyDecimalMark(notation.Format(x)) })
		if notation.Scientific { // pad to the widest exponent and sign
			cells = value.Map(cells, func(s string) string { return AlignRight(s, notation.Width) })
		}
	case *value.Complex:
		cells = value.Map(o.formatComplexCells(x.V, 0), o.applyDecimalMark)
	case *value.Character:
		cells = value.Map(x.V, o.formatString)
	case *value.List:
		return value.Map(x.V, o.formatListCell)
	default:
		cells = value.Map(value.AsStrings(x), value.FormatNAString)
	}
	if o.NAPrint != nil {
		for i := range cells {
			if x.IsNA(i) && strings.TrimSpace(cells[i]) != "NaN" {
				cells[i] = *o.NAPrint
			}
		}
	}
	return cells
}

func (o Options) formatString(s string) string {
	switch {
	case !o.Quote:
		return Label(s)
	case s == value.NAString:
		return "NA"
	}
	return value.Quote(s, '"')
}

// Label formats the name or unquoted string s: escaped, or <NA> if missing.
func Label(s string) string {
	if s == value.NAString {
		return "<NA>"
	}
	return value.Quote(s, 0)
}

func (o Options) formatComplexCells(numbers []complex128, minDecimals int) []string {
	var realParts, imaginaryParts []float64
	isNA := func(z complex128) bool { return value.IsNA(real(z)) || value.IsNA(imag(z)) }
	for _, z := range numbers {
		if !isNA(z) {
			realParts, imaginaryParts = append(realParts, real(z)), append(imaginaryParts, math.Abs(imag(z)))
		}
	}
	realNotation := value.ChooseNotation(realParts, o.Digits, o.Scipen)
	imaginaryNotation := value.ChooseNotation(imaginaryParts, o.Digits, o.Scipen)
	for _, notation := range []*value.Notation{&realNotation, &imaginaryNotation} {
		if !notation.Scientific {
			notation.Decimals = max(notation.Decimals, minDecimals)
		}
	}
	return value.Map(numbers, func(z complex128) string {
		if isNA(z) {
			return "NA"
		}
		sign := "+"
		if imag(z) < 0 {
			sign = "-"
		}
		return realNotation.Format(real(z)) + sign +
			AlignRight(imaginaryNotation.Format(math.Abs(imag(z))), imaginaryNotation.Width) + "i"
	})
}

// formatListCell formats v as one cell of a list matrix.
func (o Options) formatListCell(v value.Value) string {
	className := value.Class(value.MakeVector(min(v.Type(), value.ExpressionType), 0))[0]
	switch {
	case v == value.Null:
		return "NULL"
	case v.Type() == value.CallType:
		return "expression"
	case v.Type() > value.ExpressionType:
		return "?"
	case value.IsAtomic(v) && v.Len() == 1:
		return o.FormatCells(v.(value.Vector))[0]
	case value.IsFactor(v):
		className = "factor"
	case value.IsFrame(v):
		className = "data.frame"
	}
	return className + "," + strconv.Itoa(v.Len())
}
