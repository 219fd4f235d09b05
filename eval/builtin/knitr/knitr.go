// Package knitr provides kable, which formats a table for a report.
package knitr

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "knitr", Title: "knitr: tables in Markdown", Package: "knitr",
	Tables: [][]eval.Builtin{knitrBuiltins},
}

var knitrBuiltins = []eval.Builtin{
	{
		Name: "kable", Fn: formatKable,
		Params: `x, format = "pipe", digits = getOption("digits"), row.names = NA, col.names = NA, align = NULL, ` +
			`caption = NULL, label = NULL, ` +
			`format.args = list(), escape = TRUE, ..., booktabs = FALSE, longtable = FALSE, linesep = ""`,
		Inert: "label escape booktabs longtable linesep", Unsupported: "...",
		Help: "Formats a data frame, matrix or table as a Markdown pipe table. Any other format gives the same " +
			"table, with a " +
			"warning.",
		Example: `knitr::kable(data.frame(edge = c("AB", "BC"), p = c(0.0312, 0.5)), digits = 2)`,
	},
	{
		Name: "print.knitr_kable", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			lines := c.Strings("x")
			options := c.Format()
			if options.FoldNotes {
				lines = splitIntoBlocks(lines, options.Width)
			}
			c.Printf("\n\n%s", formatargs.JoinLines(lines, "\n"))
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints a Markdown table.", Example: `print(knitr::kable(data.frame(a = 1:2)))`,
	},
}

type markdownColumn struct {
	cells   []string // the first is the header
	justify format.Justify
}

func formatKable(c *eval.Call) value.Value {
	tableFormat := c.StringOr("format", "pipe")
	if tableFormat != "pipe" && tableFormat != "markdown" {
		c.Warnf("format = %q is not implemented; the result is a Markdown pipe table", tableFormat)
	}
	x := c.Arg("x")
	var headers []string
	if value.IsMatrix(x) {
		headers, x = value.DimLabels(x, 1), c.Invoke("as.data.frame", value.With(x, "class", value.Null))
	} else {
		x = c.Invoke("as.data.frame", x)
		headers = value.Names(x)
	}
	if !formatargs.IsNAArg(c, "col.names") {
		headers = c.Strings("col.names")
	}
	columns, rowNames := formatColumns(c, x), value.AsStrings(x.Attr("row.names"))
	if readBoolOrNA(c, "row.names", !slices.Equal(rowNames, value.AsStrings(value.Sequence(1, len(rowNames))))) {
		columns = slices.Insert(columns, 0, markdownColumn{cells: append([]string{""}, rowNames...)})
	}
	headerOffset := len(columns) - len(headers)
	if len(headers) != 0 && len(headers) != len(columns) && len(headers) != x.Len() {
		panic(c.NewArgumentError("col.names", "one name for each column"))
	}
	for j, header := range headers {
		columns[headerOffset+j].cells[0] = header
	}
	var lines []string
	if c.HasNonNull("caption") {
		lines = []string{"Table: " + c.String("caption"), ""}
	}
	return value.WithClass(value.With(value.Of(append(lines, formatMarkdownLines(columns, len(rowNames))...)),
		"format", value.Str("pipe")), "knitr_kable")
}

func formatColumns(c *eval.Call, frame value.Value) (columns []markdownColumn) {
	digits, alignments := c.Ints("digits"), strings.Join(c.Strings("align"), "")
	if len(digits) == 0 || strings.Trim(alignments, "lrc") != "" {
		panic(value.Errorf(`'digits' must be numbers, and 'align' made of "l", "r" and "c"`))
	}
	for j, column := range value.AsList(frame) {
		justify := format.JustifyLeft
		args := []value.Arg{value.Named("trim", value.Lgl(true)), value.Named("justify", value.Str("none"))}
		if value.IsNumeric(column) && column.Type() != value.LogicalType && !value.IsObject(column) {
			justify, args = format.JustifyRight, append(args, value.Fields(c.List("format.args"))...)
			column = c.Invoke("round", column, value.Int(digits[j%len(digits)]))
		}
		if alignments != "" {
			justify = format.Justify(strings.IndexByte("lrc", alignments[j%len(alignments)]))
		}
		cells := value.AsStrings(c.InvokeOn("format", column, args...))
		if len(cells) != value.FrameRowCount(frame) {
			panic(value.Errorf("column %d of 'x' is not a vector", j+1))
		}
		columns = append(columns, markdownColumn{append([]string{""}, cells...), justify})
	}
	return columns
}

func formatMarkdownLines(columns []markdownColumn, rowCount int) []string {
	lines, escaper := slices.Repeat([]string{"|"}, rowCount+2), strings.NewReplacer("|", "&#124;", "\n", " ")
	for _, column := range columns {
		cells := value.Map(column.cells, func(s string) string { return escaper.Replace(value.FormatNAString(s)) })
		dashes := strings.Repeat("-", max(1, format.MaxWidth(cells)))
		delimiterCell := []string{":" + dashes, dashes + ":", ":" + dashes + ":"}[column.justify]
		for i, cell := range slices.Insert(cells, 1, delimiterCell) {
			lines[i] += column.justify.Pad(cell, len(delimiterCell)) + "|"
			value.Checkpoint(i)
		}
	}
	return lines
}

// splitIntoBlocks splits the Markdown table in lines into tables that fit in width. Each repeats the first
// column, which holds the row names.
func splitIntoBlocks(lines []string, width int) []string {
	headerIndex := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "|") })
	if headerIndex < 0 || format.Width(lines[headerIndex]) <= width {
		return lines
	}
	rows := value.Map(lines[headerIndex:], func(line string) []string {
		return strings.SplitAfter(strings.TrimPrefix(line, "|"), "|")
	})
	columnCount := len(rows[0]) - 1 // the last element is the empty string after the final "|"
	if columnCount < 3 || slices.ContainsFunc(rows, func(row []string) bool { return len(row) != len(rows[0]) }) {
		return lines
	}
	formatRow := func(row []string, start, end int) string { return "|" + row[0] + strings.Join(row[start:end], "") }
	blocks := slices.Clone(lines[:headerIndex])
	for start, end := 1, 2; start < columnCount; start, end = end, end+1 {
		for end < columnCount && format.Width(formatRow(rows[0], start, end+1)) <= width {
			end++
		}
		for _, row := range rows {
			blocks = append(blocks, formatRow(row, start, end))
		}
		blocks = append(blocks, "")
	}
	return blocks[:len(blocks)-1]
}

func readBoolOrNA(c *eval.Call, name string, ifNA bool) bool {
	if formatargs.IsNAArg(c, name) {
		return ifNA
	}
	return c.Bool(name)
}
