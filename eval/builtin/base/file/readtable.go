package file

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/io/delimited"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

// The parameters of read.table, in the groups between those that read.csv also declares.
const (
	tableColumnParams = `numerals = c("allow.loss", "warn.loss", "no.loss"), row.names, col.names, ` +
		`as.is = !stringsAsFactors, tryLogical = TRUE, ` +
		`na.strings = "NA", colClasses = NA, nrows = -1, skip = 0, check.names = TRUE, `
	whitespaceParams = `strip.white = FALSE, blank.lines.skip = TRUE, `
	inputParams      = `allowEscapes = FALSE, flush = FALSE, stringsAsFactors = FALSE, fileEncoding = "", ` +
		`encoding = "unknown", text, skipNul = FALSE`
	csvParams = `fill = TRUE, comment.char = "", ..., ` + tableColumnParams + whitespaceParams + inputParams
)

var readTableBuiltins = []eval.Builtin{
	{
		Name: "read.table", Package: "utils", Fn: readTable,
		Params: `file, header = FALSE, sep = "", quote = "\"'", dec = ".", ` + tableColumnParams +
			`fill = !blank.lines.skip, ` + whitespaceParams + `comment.char = "#", ` + inputParams,
		Help:    "Reads a data frame from text whose columns are separated by whitespace." + fileargs.InferenceHelp,
		Example: `read.table(header = TRUE, text = "smoke n\nyes 961\nno 880")`,
	},
	{
		Name: "read.csv", Package: "utils",
		Params: `file, header = TRUE, sep = ",", quote = "\"", dec = ".", ` + csvParams, Unsupported: "...",
		ForwardsDots: true, Fn: readTable,
		Help:    "Reads a data frame from comma-separated text." + fileargs.InferenceHelp,
		Example: `read.csv(text = "smoke,n\nyes,961\nno,880", stringsAsFactors = TRUE)`,
	},
	{
		Name: "read.csv2", Package: "utils",
		Params: `file, header = TRUE, sep = ";", quote = "\"", dec = ",", ` + csvParams, Unsupported: "...",
		ForwardsDots: true, Fn: readTable,
		Help:    "Reads a data frame from text with semicolons and decimal commas." + fileargs.InferenceHelp,
		Example: `read.csv2(text = "x;y\n1,5;2")`,
	},
	{
		Name: "read.delim", Package: "utils",
		Params: `file, header = TRUE, sep = "\t", quote = "\"", dec = ".", ` + csvParams, Unsupported: "...",
		ForwardsDots: true, Fn: readTable,
		Help:    "Reads a data frame from tab-separated text." + fileargs.InferenceHelp,
		Example: `read.delim(text = "x\ty\n1.5\t2")`,
	},
	{
		Name: "read.delim2", Package: "utils",
		Params: `file, header = TRUE, sep = "\t", quote = "\"", dec = ",", ` + csvParams, Unsupported: "...",
		ForwardsDots: true, Fn: readTable,
		Help:    "Reads a data frame from text with tabs and decimal commas." + fileargs.InferenceHelp,
		Example: `read.delim2(text = "x\ty\n1,5\t2")`,
	},
}

func readSyntaxArgs(c *eval.Call) delimited.Syntax {
	if c.HasNonNull("quote") && c.Arg("quote").Type() != value.CharacterType {
		panic(c.NewArgumentError("quote", "a string of quotation marks"))
	}
	return delimited.Syntax{
		Separator: fileargs.ReadByteArg(c, "sep"), Quotes: strings.Join(c.Strings("quote"), ""),
		Comment: strings.Trim(string(fileargs.ReadByteArg(c, "comment.char")), "\x00"),
	}
}

// A tableReader holds the state of one call of read.table, read.csv or read.delim.
type tableReader struct {
	*eval.Call
	format      delimited.Format
	input       *fileio.Input
	position    int
	assumptions []string
	diagnostics fileargs.ColumnDiagnostics

	names                []string
	trailingUnnamedCount int  // the number of empty fields at the end of the header
	hasRowNameColumn     bool // the header has no name for the first column
}

func readTable(c *eval.Call) value.Value {
	r := &tableReader{Call: c, input: readTextOrFile(c, 0), format: delimited.Format{
		Syntax: readSyntaxArgs(c), Converter: readConverterArgs(c), MaxRows: -1,
		Fill: c.Bool("fill"), Flush: c.Bool("flush"), KeepBlankLines: !c.Bool("blank.lines.skip"),
		TrimEmptyRows: !c.Has("blank.lines.skip") && !c.Has("text"),
	}}
	r.diagnostics = fileargs.ColumnDiagnostics{Call: c, NAParam: "na.strings"}
	r.format.StripWhite, r.format.Escapes = c.Bool("strip.white"), c.Bool("allowEscapes")
	r.format.KeepLongIntegers = !c.Has("numerals")
	if c.Int("nrows") > 0 {
		r.format.MaxRows = c.Int("nrows")
	}
	r.inferLayout()
	r.readNames()
	classes := r.readColumnClasses()
	kinds := value.Map(classes, func(class string) delimited.Kind {
		if class != value.NAString || c.Choice("numerals") != "allow.loss" {
			return delimited.Text
		}
		return delimited.Inferred
	})
	table := r.format.Read(c.Context(), r.input.Text, r.position, kinds)
	r.input.Text = r.input.Text[table.End:]
	r.convertColumns(table.Columns, classes)
	r.dropEmptyTrailingColumns(table, classes)
	fileargs.ReportAssumptions(c, r.input.Name, append(r.assumptions, fileargs.DescribeEmptyRows(table)...))
	frame := r.buildFrame(table, classes)
	r.diagnostics.ReportFindings(frame)
	return frame
}

// dropEmptyTrailingColumns sets classes to "NULL" for the trailing columns that have neither a name nor a
// value. Spreadsheets export such columns for cells that were cleared.
func (r *tableReader) dropEmptyTrailingColumns(table delimited.Table, classes []string) {
	if r.Has("col.names") || r.Has("colClasses") || table.RowCount == 0 {
		return
	}
	droppedCount := 0
	for j := len(classes) - 1; droppedCount < r.trailingUnnamedCount && j > 0; j, droppedCount = j-1, droppedCount+1 {
		if table.Columns[j].Type() != value.LogicalType ||
			slices.ContainsFunc(value.AsBools(table.Columns[j]), func(b value.Bool) bool { return b != value.NABool }) {
			break
		}
		classes[j] = "NULL"
	}
	if droppedCount > 0 {
		r.assumptions = append(r.assumptions,
			fmt.Sprintf("that %d empty %s without a name can be dropped", droppedCount,
				format.Pluralize(droppedCount, "column")))
	}
}

func (r *tableReader) inferLayout() {
	scanner := r.format.NewScanner(r.input.Text, 0)
	scanner.SkipLines(r.Int("skip"))
	r.position, r.assumptions = r.format.InferLayout(r.input.Text, scanner.Position, delimited.InferenceOptions{
		SeparatorArgument: "sep", Separator: !r.Has("sep"), Decimal: !r.Has("dec"),
		Title: !r.Has("skip") && !r.Has("col.names") && r.Bool("header"),
	})
	if r.format.Separator == r.format.Decimal && !r.Has("dec") {
		r.format.Decimal = '.'
	}
}

func (r *tableReader) readNames() {
	const sampleLineCount = 4
	text := r.input.Text
	header, dataStart := fileargs.ReadHeaderFields(r.format.Syntax, text, r.position)
	if len(header) == 0 && !r.Has("col.names") {
		panic(value.Errorf("no lines available in input"))
	}
	columnCount, _ := r.format.MeasureWidth(text, dataStart, sampleLineCount)
	r.hasRowNameColumn = columnCount == len(header)+1 && (r.Bool("header") || !r.Has("header") && !r.Has("col.names"))
	switch {
	case r.Bool("header") || r.hasRowNameColumn:
		r.names, r.position = header, dataStart
		for r.trailingUnnamedCount < len(header) && header[len(header)-1-r.trailingUnnamedCount] == "" {
			r.trailingUnnamedCount++
		}
		if columnCount > len(header) && r.hasTrailingSeparators(len(header)) {
			columnCount, r.hasRowNameColumn = len(header), false
			r.assumptions = append(r.assumptions, "that the separator at the end of each row means nothing")
		}
	case r.format.Fill && !r.format.Flush:
		// R samples five lines, and wraps any later line with more fields
		columnCount, _ = r.format.MeasureWidth(text, r.position, -1)
	default:
		columnCount = max(columnCount, len(header))
	}
	if r.Has("col.names") {
		if r.names != nil && len(r.names) != r.Arg("col.names").Len() {
			r.Warnf("header and 'col.names' are of different lengths")
		}
		r.names = r.Strings("col.names")
	} else if r.names == nil {
		r.names = convert.GenerateNames("V", columnCount)
	}
	if columnCount > len(r.names)+int(value.BoolOf(r.hasRowNameColumn)) && !r.format.Flush {
		panic(
			value.Errorf("more columns than column names: %d and %d; check 'sep', or pass 'skip' if there is a title",
				columnCount, len(r.names)))
	}
	if r.Bool("check.names") {
		r.names = value.AsStrings(
			r.InvokeWith("make.names", value.Arg{Value: value.Of(r.names)}, value.Named("unique", value.Lgl(true))))
	}
	if r.hasRowNameColumn {
		r.names = append([]string{"row.names"}, r.names...)
	}
}

// hasTrailingSeparators reports whether the rows have nameCount + 1 fields because they end in a separator,
// rather than because they start with a row name.
func (r *tableReader) hasTrailingSeparators(nameCount int) bool {
	columnCount, hasLastField := r.format.MeasureWidth(r.input.Text, r.position, -1)
	return columnCount == nameCount+1 && !hasLastField
}

// readColumnClasses returns the class that colClasses specifies for each column, or NA.
func (r *tableReader) readColumnClasses() []string {
	colClasses := r.Arg("colClasses")
	classes := value.AsStrings(value.Str(value.NAString).Recycle(len(r.names)))
	if value.Names(colClasses) == nil && colClasses.Len() > 0 {
		classes = slices.Clone(value.AsStrings(value.Of(r.Strings("colClasses")).Recycle(len(r.names))))
	}
	for i, name := range value.Names(colClasses) {
		j := slices.Index(r.names, name)
		if j >= 0 {
			classes[j] = r.Strings("colClasses")[i]
		} else {
			r.Warnf("'colClasses' names the column '%s', which does not exist%s", name,
				value.SuggestName(name, r.names))
		}
	}
	if r.hasRowNameColumn && classes[0] == value.NAString {
		classes[0] = "character"
	}
	return classes
}

func (r *tableReader) convertColumns(columns []value.Vector, classes []string) {
	inferredColumns := make([]value.Vector, len(columns))
	for j, class := range classes {
		switch {
		case class != value.NAString:
			columns[j] = r.convertToClass(value.AsStrings(columns[j]), class, r.names[j])
		case r.Choice("numerals") != "allow.loss":
			columns[j] = convertText(r.Call, r.format.Converter, value.AsStrings(columns[j]))
		default:
			inferredColumns[j] = columns[j]
		}
	}
	if r.format.IsDecimalUnknown {
		formatArgument := func(mark string) string { return fmt.Sprintf("dec = %q", mark) }
		mark := value.Must(r.format.ConvertWithAlternateDecimal(inferredColumns, formatArgument))
		if mark != "" {
			r.assumptions = append(r.assumptions, formatArgument(mark))
		}
	}
	asIs := r.readAsIsFlags()
	for j, column := range inferredColumns {
		if column != nil {
			columns[j] = column
			if text, ok := column.(*value.Character); ok {
				r.diagnostics.CheckTextColumn(r.names[j], text.V)
			}
		}
		if classes[j] == value.NAString && !asIs[j] && columns[j].Type() == value.CharacterType {
			columns[j] = value.AsFactor(columns[j])
		}
	}
}

func (r *tableReader) readAsIsFlags() []bool {
	if r.Arg("stringsAsFactors").Len() == 0 { // the default of as.is would then select no column
		panic(r.NewArgumentError("stringsAsFactors", "TRUE or FALSE"))
	}
	asIs := make([]bool, len(r.names))
	for _, j := range value.ResolveSubscript(r.Arg("as.is"), len(asIs), r.names) {
		if j < 0 || j >= len(asIs) {
			panic(r.NewArgumentError("as.is", "TRUE, FALSE or some of the columns"))
		}
		asIs[j] = true
	}
	return asIs
}

func (r *tableReader) convertToClass(fields []string, class, name string) value.Vector {
	if t, ok := value.ParseVectorType(strings.Replace(class, "real", "double", 1)); ok && t < value.ListType {
		column, invalidField := r.format.ConvertToType(fields, t)
		if invalidField != "" {
			panic(value.Errorf("'colClasses' makes column '%s' %s, but it contains '%s'", name, class, invalidField))
		}
		return column
	}
	text := value.Of(r.format.ReplaceNAStrings(fields))
	switch class {
	case "NULL":
		return value.Null
	case "factor":
		r.diagnostics.CheckFactorColumn(name, text.V)
		return value.AsFactor(text)
	case "Date", "POSIXct", "ordered":
		return value.AsVector(r.Invoke("as."+class, text))
	}
	panic(value.Errorf("'colClasses' contains the unknown class '%s'", class))
}
