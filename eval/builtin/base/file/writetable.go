package file

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/convert"
	"chordal/eval/io/delimited"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

const writeTableParams = `x, file = "", append = FALSE, quote = TRUE, sep = " ", eol = "\n", na = "NA", dec = ".", ` +
	`row.names = TRUE, col.names = TRUE, ` +
	`qmethod = c("escape", "double"), fileEncoding = ""`

var writeTableBuiltins = []eval.Builtin{
	{
		Name: "write.table", Package: "utils", Params: writeTableParams, Fn: func(c *eval.Call) value.Value {
			style := delimited.Style{Separator: c.String("sep"), Decimal: c.String("dec"), EscapedQuote: `\"`}
			if c.Choice("qmethod") == "double" {
				style.EscapedQuote = `""`
			}
			return writeTable(c, style, c.Arg("col.names"), c.Bool("append"))
		},
		Help: "Writes a data frame or matrix as text. An existing file is replaced atomically, once the new one is " +
			"complete.",
		Example: `write.table(head(cars, 2))`,
	},
	{
		Name: "write.csv", Package: "utils", Aliases: []string{"write.csv2"}, Params: "..., " + writeTableParams,
		Unsupported: "...", ForwardsDots: true, Fn: writeCSV,
		Help: "Writes a data frame or matrix as comma-separated text; write.csv2 uses semicolons and decimal " +
			"commas." + fileargs.FormulaHelp,
		Example: `write.csv(head(cars, 2), row.names = FALSE)`,
	},
}

func writeCSV(c *eval.Call) value.Value {
	if c.Has("append") && c.Bool("append") { // R warns, and then overwrites the file
		panic(value.Errorf(`%s cannot append: use write.table(x, file, append = TRUE, sep = ",", col.names = FALSE)`,
			c.Name()))
	}
	for _, param := range []string{"col.names", "sep", "dec", "qmethod"} {
		if c.Has(param) {
			c.Warnf("attempt to set '%s' ignored", param)
		}
	}
	style := delimited.Style{Separator: ",", Decimal: ".", EscapedQuote: `""`}
	if c.Name() == "write.csv2" {
		style.Separator, style.Decimal = ";", ","
	}
	if value.Identical(c.Arg("row.names"), value.Lgl(false)) {
		return writeTable(c, style, value.Lgl(true), false)
	}
	return writeTable(c, style, value.Scalar(value.NABool), false)
}

// resolveLabels interprets argument, the value of row.names or col.names, which is a logical flag or a vector
// of labels.
func resolveLabels(argument value.Value, param string, defaultLabels []string) (labels []string, isEnabled bool) {
	if flag, ok := argument.(*value.Logical); ok && flag.Len() == 1 {
		if flag.V[0] == value.NABool && param == "row.names" {
			panic(value.Errorf("'row.names' must be TRUE, FALSE or names, not NA"))
		}
		return defaultLabels, flag.V[0] != value.False
	}
	if argument.Len() != len(defaultLabels) {
		panic(value.Errorf("invalid '%s' specification: %d names are needed", param, len(defaultLabels)))
	}
	return value.Labels(argument), true
}

func writeTable(c *eval.Call, style delimited.Style, colNames value.Value, shouldAppend bool) value.Value {
	style.LineEnd, style.NAString, style.Scipen = c.String("eol"), c.String("na"), c.Format().Scipen
	x := c.Arg("x")
	if !value.IsFrame(x) && !value.IsMatrix(x) {
		x = c.InvokeWith("data.frame", value.Arg{Value: value.NewEvaluatedPromise(value.Sym("x"), x)})
	}
	s := fileargs.NewOutputTable(c, x)
	labelQuoting := applyQuote(c, s.Columns)
	names, hasHeader := resolveLabels(colNames, "col.names", s.Names)
	hasRowNameColumn := !value.Identical(c.Arg("row.names"), value.Lgl(false))
	if hasRowNameColumn {
		rowNames, _ := resolveLabels(c.Arg("row.names"), "row.names", getRowLabels(x))
		s.Columns = slices.Insert(s.Columns, 0, delimited.Column{Cells: value.Of(rowNames), Quoting: labelQuoting})
	}
	if value.Identical(colNames, value.Scalar(value.NABool)) {
		if !hasRowNameColumn {
			panic(value.Errorf("'col.names = NA' makes no sense when 'row.names = FALSE'"))
		}
		names = slices.Insert(names, 0, "")
	}
	if c.Name() != "write.table" {
		names = fileargs.EscapeFormulas(c, names, s.Columns)
	}
	var header []byte
	if hasHeader {
		if len(names) == 0 {
			names = []string{""}
		}
		header = style.FormatHeader(names, labelQuoting)
		if shouldAppend {
			c.Warnf("appending column names to file")
		}
	}
	text := value.Must(
		fileio.EncodeText(style.FormatTable(c.Context(), header, s.Columns, s.Rows), c.String("fileEncoding")))
	args.Connections(c).Write(c.Arg("file"), shouldAppend, c, text)
	return c.Invisible(value.Null)
}

// applyQuote disables quoting for the columns that `quote` does not select, and returns the quoting of the
// labels.
func applyQuote(c *eval.Call, columns []delimited.Column) delimited.Quoting {
	isIndexList := c.Arg("quote").Type() != value.LogicalType
	if !isIndexList && c.Bool("quote") {
		return delimited.QuoteAlways
	}
	for j := range columns {
		if !isIndexList || !slices.Contains(c.Ints("quote"), j+1) {
			columns[j].Quoting = delimited.QuoteNever
		}
	}
	if isIndexList {
		return delimited.QuoteAlways
	}
	return delimited.QuoteNever
}

func getRowLabels(x value.Value) []string {
	labels := convert.RowLabels(x)
	if labels != nil {
		return labels
	}
	return convert.GenerateNames("", value.RowCount(x))
}
