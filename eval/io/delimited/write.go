package delimited

import (
	"bytes"
	"context"
	"math"
	"strconv"
	"strings"

	"chordal/eval/value"
	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
)

// A Style specifies how a table is written.
type Style struct {
	Separator, LineEnd, NAString, Decimal string
	// EscapedQuote replaces a quote character inside a quoted field.
	EscapedQuote string
	Scipen       int
	// Exact writes as many digits as an exact round trip requires, rather than 15.
	Exact bool
}

// Quoting specifies which strings of a column are quoted.
type Quoting uint8

// The quoting modes.
const (
	QuoteNever Quoting = iota
	QuoteAlways
	QuoteAsNeeded
)

// A Column is a logical, integer, double or character vector to write.
type Column struct {
	Cells   value.Vector
	Quoting Quoting
}

// FormatHeader returns names as a header line.
func (s Style) FormatHeader(names []string, quoting Quoting) (line []byte) {
	for j, name := range names {
		if j > 0 {
			line = append(line, s.Separator...)
		}
		line = s.appendText(line, value.FormatNAString(name), quoting)
	}
	return append(line, s.LineEnd...)
}

// FormatTable returns header followed by rowCount rows of columns.
func (s Style) FormatTable(ctx context.Context, header []byte, columns []Column, rowCount int) []byte {
	const rowsPerBlock = 2048
	blocks := make([][]byte, (rowCount+rowsPerBlock-1)/rowsPerBlock)
	value.Check(parallel.For(ctx, len(blocks), func(_, block int) {
		progress.Report(ctx, "rows formatted", block*rowsPerBlock, rowCount)
		first, end := block*rowsPerBlock, min(rowCount, (block+1)*rowsPerBlock)
		text := make([]byte, 0, 8*(end-first)*len(columns))
		for i := first; i < end; i++ {
			lineStart := len(text)
			for j, column := range columns {
				if j > 0 {
					text = append(text, s.Separator...)
				}
				text = s.appendCell(text, column, i)
			}
			if len(text) == lineStart && len(columns) == 1 && columns[0].Quoting == QuoteAsNeeded {
				text = append(text, `""`...) // readers skip a blank line
			}
			text = append(text, s.LineEnd...)
		}
		blocks[block] = text
	}))
	return bytes.Join(append([][]byte{header}, blocks...), nil)
}

func (s *Style) appendCell(text []byte, column Column, i int) []byte {
	if column.Cells.IsNA(i) {
		return append(text, s.NAString...)
	}
	switch cells := column.Cells.(type) {
	case *value.Character:
		return s.appendText(text, cells.V[i], column.Quoting)
	case *value.Integer:
		return strconv.AppendInt(text, int64(cells.V[i]), 10)
	case *value.Double:
		start := len(text)
		text = s.appendNumber(text, cells.V[i])
		if s.Decimal != "." {
			return append(text[:start], strings.Replace(string(text[start:]), ".", s.Decimal, 1)...)
		}
		return text
	}
	return append(text, value.AsStrings(column.Cells.At(i))[0]...)
}

func (s *Style) appendNumber(text []byte, x float64) []byte {
	magnitude := math.Abs(x)
	if s.Exact && x != 0 && !math.IsInf(x, 0) {
		if magnitude >= 1e-3 && magnitude < 1e15 {
			return strconv.AppendFloat(text, x, 'f', -1, 64)
		}
		return append(
			text, strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(x, 'e', -1,
				64))...)
	}
	// In this range fixed notation is never wider than scientific, so short numbers skip the comparison.
	if magnitude >= 1e-3 && magnitude < 1e5 && s.Scipen >= 0 {
		fixedText := strconv.AppendFloat(text, x, 'f', -1, 64)
		if len(fixedText)-len(text) <= 15 {
			return fixedText
		}
	}
	return append(text, value.FormatNumber(x, 15, s.Scipen)...)
}

func (s *Style) appendText(text []byte, cell string, quoting Quoting) []byte {
	if quoting == QuoteNever || quoting == QuoteAsNeeded && !strings.ContainsAny(cell, "\"\n\r"+s.Separator) {
		return append(text, cell...)
	}
	return append(append(append(text, '"'), strings.ReplaceAll(cell, `"`, s.EscapedQuote)...), '"')
}
