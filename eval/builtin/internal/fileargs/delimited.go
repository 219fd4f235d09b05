package fileargs

import (
	"fmt"
	"strings"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/io/delimited"
	"chordal/eval/value"
)

// An outputTable is a data frame or matrix flattened to atomic columns for writing.
type outputTable struct {
	Names   []string
	Columns []delimited.Column // character columns have QuoteAlways
	Rows    int
}

// addColumn appends a column, or those of a nested frame or matrix.
func (s *outputTable) addColumn(c *eval.Call, name string, x value.Value) {
	if value.IsFrame(x) || value.IsMatrix(x) {
		names, parts := value.Names(x), value.AsList(x)
		if !value.IsFrame(x) {
			names = value.DimLabels(x, 1)
			parts = value.Map(value.FlattenColumns(x), func(v value.Vector) value.Value { return v })
		}
		for j, part := range parts {
			label := fmt.Sprint(j + 1)
			if names != nil {
				label = names[j]
			}
			switch {
			case name == "" && names == nil:
				label = "V" + label
			case name != "" && len(parts) == 1:
				label = name
			case name != "":
				label = name + "." + label
			}
			s.addColumn(c, label, part)
		}
		return
	}
	column := delimited.Column{Cells: value.AsVector(value.Unfactor(x))}
	switch {
	case column.Cells.Type() == value.CharacterType:
		column.Quoting = delimited.QuoteAlways
	case x.Type() == value.ListType:
		column = delimited.Column{Cells: value.Of(value.AsStrings(x)), Quoting: delimited.QuoteAlways}
	case value.IsObject(x) && !value.Inherits(x, "AsIs"):
		column.Cells = value.AsVector(c.Invoke("as.character", x))
	}
	if column.Cells.Len() != s.Rows {
		panic(value.Errorf("column '%s' has %d values for %d rows", name, column.Cells.Len(), s.Rows))
	}
	s.Names, s.Columns = append(s.Names, name), append(s.Columns, column)
}

// NewOutputTable flattens x, a data frame or matrix, to atomic columns.
func NewOutputTable(c *eval.Call, x value.Value) *outputTable {
	s := &outputTable{Rows: value.RowCount(x)}
	s.addColumn(c, "", x)
	return s
}

// EscapeFormulas escapes the cells of columns, in place, that a spreadsheet would evaluate, and returns header
// escaped likewise. It emits a message if there are any.
func EscapeFormulas(c *eval.Call, header []string, columns []delimited.Column) []string {
	header, totalCount := delimited.EscapeFormulas(header)
	for j, column := range columns {
		if text, ok := column.Cells.(*value.Character); ok {
			cells, escapeCount := delimited.EscapeFormulas(text.V)
			columns[j].Cells, totalCount = value.Of(cells), totalCount+escapeCount
		}
	}
	if totalCount > 0 {
		c.Messagef("An apostrophe is written before %d %s that a spreadsheet would run as a formula; "+
			"read.csv and read_csv remove it, and write.table adds none.", totalCount,
			format.Pluralize(totalCount, "cell"))
	}
	return header
}

// FormulaHelp is the paragraph of a writer's help that describes EscapeFormulas.
const FormulaHelp = "\n\nText that a spreadsheet would run as a formula is written after an apostrophe, with a " +
	"message. The readers of tables remove that apostrophe."

// InferenceHelp is the paragraph of a reader's help that describes format inference.
const InferenceHelp = "\n\nUnless the corresponding argument is specified, another separator with its decimal mark, " +
	"empty rows at the end and a title above the header are recognized, and a message says what was assumed. " +
	"Explicit arguments take precedence."

// FileEncodingTemplate formats the argument that an encoding error suggests.
const FileEncodingTemplate = "fileEncoding = %q"

// ReadByteArg returns a one-character argument, or 0 for "".
func ReadByteArg(c *eval.Call, param string) byte {
	text := c.String(param)
	if len(text) > 1 {
		panic(c.NewArgumentError(param, "one ASCII character"))
	}
	return (text + "\x00")[0]
}

// ReadHeaderFields returns the fields of the first non-empty record of text at or after position, and the offset
// of its end.
func ReadHeaderFields(syntax delimited.Syntax, text string, position int) (fields []string, end int) {
	syntax.StripWhite = true
	scanner := syntax.NewScanner(text, position)
	for scanner.HasMore() && strings.Join(fields, "") == "" {
		recordStart := scanner.Position
		fields = scanner.ReadRecord(fields)
		scanner.CheckQuotesClosed(recordStart)
		if len(fields) <= 1 && strings.Join(fields, "") == "" && strings.HasPrefix(text[recordStart:], `""`) {
			return []string{""}, scanner.Position // write.csv's header for no columns
		}
	}
	syntax.UnescapeFormulas(fields)
	return fields, scanner.Position
}
