// Package readr provides readr's readers and writers, and its column specifications.
package readr

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/convert"
	"chordal/eval/io/compression"
	"chordal/eval/io/delimited"
	"chordal/eval/io/fileio"
	"chordal/eval/io/rds"
	"chordal/eval/value"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "readr", Title: "readr: delimited files", Package: "readr",
	Tables: [][]eval.Builtin{readrBuiltins, collectorBuiltins},
}

const (
	columnParams = `col_names = TRUE, col_types = NULL, col_select = NULL, id = NULL, locale = NULL, na = c("", ` +
		`"NA"), quoted_na = TRUE, `
	rowRangeParams = `skip = 0, n_max = Inf, guess_max = Inf, `
	csvParams      = `file, ` + columnParams + `quote = "\"", comment = "", trim_ws = TRUE, ` + rowRangeParams
	trailingParams = `show_col_types = FALSE, skip_empty_rows = TRUE, lazy = FALSE`
	// read_csv2 and read_tsv declare progress earlier than read_csv does.
	tsvParams         = csvParams + `progress = FALSE, name_repair = "unique", num_threads = 1, ` + trailingParams
	inertReadParams   = "guess_max num_threads progress show_col_types lazy"
	writeParams       = `x, file, na = "NA", append = FALSE, col_names = !append, `
	escapeParams      = `escape = c("double", "backslash", "none"), eol = "\n", num_threads = 1, progress = FALSE`
	typeInferenceHelp = "\n\nNumbers are read as doubles and ISO dates as dates; the names of the columns are kept " +
		"as they are. Types are inferred from every row."
)

var readrBuiltins = []eval.Builtin{
	{
		Name: "read_csv", Lazy: true, Fn: readDelimited,
		Variants: []eval.Variant{
			{Name: "read_csv2", Params: tsvParams},
			{Name: "read_tsv", Params: tsvParams},
			{Name: "read_table", Params: `file, col_names = TRUE, col_types = NULL, locale = NULL, na = "NA", ` +
				rowRangeParams +
				`progress = FALSE, comment = "", show_col_types = FALSE, skip_empty_rows = TRUE, num_threads = 1, ` +
				`lazy = FALSE`},
		},
		Params: csvParams + `name_repair = "unique", num_threads = 1, progress = FALSE, ` + trailingParams,
		Inert:  inertReadParams, Unsupported: "quoted_na",
		Help: "Reads a tibble from text separated by commas, semicolons (read_csv2), tabs (read_tsv) or whitespace " +
			"(read_table)." + typeInferenceHelp + fileargs.InferenceHelp, Example: `read_csv(I("smoke,n\nyes,961"))`,
	},
	{
		Name: "read_delim", Lazy: true, Fn: readDelimited,
		Params: `file, delim = NULL, quote = "\"", escape_backslash = FALSE, escape_double = TRUE, ` + columnParams +
			`comment = "", trim_ws = FALSE, ` +
			rowRangeParams + `name_repair = "unique", num_threads = 1, progress = FALSE, ` + trailingParams,
		Inert: inertReadParams, Unsupported: "quoted_na",
		Help:    "Reads a tibble from text with any separator." + typeInferenceHelp,
		Example: `read_delim(I("smoke|n\nyes|961"), "|")`,
	},
	{
		Name: "locale", Aliases: []string{"default_locale"}, Fn: func(c *eval.Call) value.Value {
			decimal, groupingMark := c.String("decimal_mark"), c.String("grouping_mark")
			if !c.Has("grouping_mark") && decimal == "," {
				groupingMark = "."
			} else if !c.Has("decimal_mark") && groupingMark == "." {
				decimal = ","
			}
			if decimal != "." && decimal != "," || utf8.RuneCountInString(groupingMark) > 1 {
				panic(value.Errorf(`'decimal_mark' must be "." or ",", and 'grouping_mark' one character`))
			}
			return value.WithClass(value.NewList(
				value.Named("date_format", value.Str(c.String("date_format"))),
				value.Named("decimal_mark", value.Str(decimal)), value.Named("grouping_mark", value.Str(groupingMark)),
				value.Named("encoding", value.Str(c.String("encoding"))),
			), "locale")
		},
		Params: `date_names = "en", date_format = "%AD", time_format = "%AT", decimal_mark = ".", ` +
			`grouping_mark = ",", tz = "UTC", encoding = "UTF-8", ` +
			`asciify = FALSE`,
		Unsupported: "date_names time_format tz asciify",
		Help:        "Specifies the number format, date format and encoding for read_csv.",
		Example:     `read_delim(I("x;y\n1,5;2"), ";", locale = locale(decimal_mark = ","))`,
	},
	{
		Name: "write_csv", Aliases: []string{"write_csv2", "write_tsv"}, Fn: writeDelimited,
		Params: writeParams + `quote = c("needed", "all", "none"), ` + escapeParams, Inert: "num_threads progress",
		Help: "Writes a data frame without row names, with quotes only where needed and numbers at full precision." +
			fileargs.FormulaHelp,
		Example: `write_csv(head(cars, 2), stdout())`,
	},
	{
		Name:        "write_rds",
		Params:      `x, file, compress = c("none", "gz", "bz2", "xz"), version = 2, refhook = NULL, text = FALSE, ...`,
		Unsupported: "refhook ...", Fn: func(c *eval.Call) value.Value {
			fileargs.WriteSerialized(c, compression.MethodFromExtension("."+c.Choice("compress")),
				compression.DefaultLevel, func(w io.Writer) {
					fileargs.NewCallSession(c).Write(w, c.Arg("x"), rds.Format{
						Version: c.Int("version"), ASCII: c.Bool("text"),
					})
				})
			return c.Invisible(c.Arg("x"))
		},
		Help:    "Saves one value in a file, by default without compressing it." + fileargs.AtomicSaveHelp,
		Example: `write_rds(cars, "cars.rds")`,
	},
}

// selectDialect returns the separator and decimal mark that the function's name implies.
func selectDialect(c *eval.Call) (separator, decimal byte) {
	switch _, kind, _ := strings.Cut(c.Name(), "_"); {
	case kind == "csv2":
		return ';', ','
	case kind == "tsv":
		return '\t', '.'
	case kind == "table":
		return delimited.Whitespace, '.'
	case kind == "delim" && c.HasNonNull("delim"):
		return fileargs.ReadByteArg(c, "delim"), '.'
	}
	return ',', '.'
}

func readLocaleField(c *eval.Call, name, defaultValue string) string {
	return cmp.Or(strings.Join(value.AsStrings(value.Field(c.List("locale"), name)), ""), defaultValue)
}

func readInput(c *eval.Call) *fileio.Input {
	file := c.Arg("file")
	if file.Type() == value.CharacterType &&
		(value.Inherits(file, "AsIs") || strings.Contains(strings.Join(c.Strings("file"), ""), "\n")) {
		return fileargs.ReadLiteralInput(c, "file")
	}
	input := fileargs.Source{Param: "file", Encoding: readLocaleField(c, "encoding", "")}.Read(c)
	value.Check(input.ValidateText("locale = locale(encoding = %q)"))
	return input
}

func readDelimited(c *eval.Call) value.Value {
	input := readInput(c)
	separator, decimal := selectDialect(c)
	if c.HasNonNull("locale") && c.Name() != "read_csv2" {
		decimal = readLocaleField(c, "decimal_mark", ".")[0]
	}
	f := delimited.Format{
		Separator: separator, Quotes: c.String("quote"), Comment: c.String("comment"), StripWhite: c.Bool("trim_ws"),
		Decimal: decimal, NAStrings: c.Strings("na"), KeepCodes: true, KeepLongIntegers: true,
		MaxRows: c.Int("n_max"), Fill: true, KeepBlankLines: !c.Bool("skip_empty_rows"),
		TrimEmptyRows: !c.Has("skip_empty_rows") && input.Name != "file",
	}
	if f.MaxRows > value.MaxLength {
		f.MaxRows = -1
	}
	isDelim := c.Name() == "read_delim"
	f.BackslashEscapesQuote = isDelim && c.Bool("escape_backslash")
	f.KeepDoubledQuotes = isDelim && !c.Bool("escape_double")
	hasHeader := value.Identical(c.Arg("col_names"), value.Lgl(true))
	scanner := f.NewScanner(input.Text, 0)
	scanner.SkipLines(c.Int("skip"))
	inferenceOptions := delimited.InferenceOptions{
		SeparatorArgument: "read_delim's delim", Separator: !isDelim || !c.HasNonNull("delim"),
		Title: hasHeader && !c.Has("skip"), Decimal: !c.HasNonNull("locale"),
	}
	if isDelim {
		inferenceOptions.FallbackSeparators = "| :"
	}
	position, assumptions := f.InferLayout(input.Text, scanner.Position, inferenceOptions)
	if f.Separator == f.Decimal && !c.HasNonNull("locale") {
		f.Decimal = '.'
	}
	header, dataStart := fileargs.ReadHeaderFields(f.Syntax, input.Text, position)
	names := convert.GenerateNames("X", len(header))
	if hasHeader {
		names, position = header, dataStart
	} else if c.Arg("col_names").Type() == value.CharacterType {
		names = slices.Concat(c.Strings("col_names"), names[min(len(names), c.Arg("col_names").Len()):])
	}
	names = fileargs.RepairNames(c, names, "name_repair")
	collectors := readCollectorsArg(c, names)
	kinds := value.Map(collectors, func(collector value.Value) delimited.Kind {
		if value.Inherits(collector, "collector_guess") {
			return delimited.Inferred
		}
		return delimited.Text
	})
	table := f.Read(c.Context(), input.Text, position, kinds)
	input.Text = input.Text[table.End:]
	if f.IsDecimalUnknown {
		assumptions = append(assumptions, inferDecimalMark(&f.Converter, table.Columns, kinds)...)
	}
	groupingMark := readLocaleField(c, "grouping_mark", ",")
	if groupingMark == string(f.Decimal) {
		groupingMark = strings.Trim(",.", groupingMark) // the other of the two
	}
	dateFormat := strings.TrimPrefix(readLocaleField(c, "date_format", ""), "%AD")
	var columns []value.Arg
	if c.HasNonNull("id") {
		columns = append(columns, value.Named(c.String("id"), value.Str(input.Name).Recycle(table.RowCount)))
	}
	diagnostics := &fileargs.ColumnDiagnostics{Call: c, NAParam: "na"}
	for _, j := range selectColumns(c, names) {
		column := convertColumn(diagnostics, fieldFormat{f.Converter, groupingMark, dateFormat}, collectors[j],
			names[j], table.Columns[j])
		if column != value.Null {
			columns = append(columns, value.Named(names[j], column))
		}
	}
	fileargs.ReportAssumptions(c, input.Name, append(assumptions, fileargs.DescribeEmptyRows(table)...))
	frame := fileargs.NewTibble(columns)
	diagnostics.ReportFindings(frame)
	return value.WithClass(frame, "spec_tbl_df", "tbl_df", "tbl", "data.frame")
}

// inferDecimalMark switches converter to the other decimal mark if the columns of inferred type use it, and
// returns the equivalent argument.
func inferDecimalMark(
	converter *delimited.Converter, columns []value.Vector, kinds []delimited.Kind,
) (assumptions []string) {
	inferredColumns := slices.Clone(columns)
	for j, kind := range kinds {
		if kind != delimited.Inferred {
			inferredColumns[j] = nil
		}
	}
	formatArgument := func(mark string) string { return fmt.Sprintf("locale = locale(decimal_mark = %q)", mark) }
	mark := value.Must(converter.ConvertWithAlternateDecimal(inferredColumns, formatArgument))
	if mark != "" {
		converter.Decimal = mark[0]
		return []string{formatArgument(mark)}
	}
	return nil
}

// selectColumns evaluates col_select with each of names bound to its index, and returns the 0-based indexes.
func selectColumns(c *eval.Call, names []string) []int {
	if c.Expr("col_select") == value.Null {
		return value.Range(len(names))
	}
	indexEnv := value.EnvOf(value.WithNames(value.Of(value.AsList(value.Sequence(1, len(names)))), names),
		c.ExprEnv("col_select"))
	indexes := value.ResolveSubscript(value.Unlist(c.Eval(c.Expr("col_select"), indexEnv), true, false), len(names),
		names)
	if slices.ContainsFunc(indexes, func(j int) bool { return j < 0 || j >= len(names) }) {
		panic(value.Errorf("'col_select' selects a column that does not exist"))
	}
	return indexes
}

// formatTimeColumns returns frame with its POSIXct columns as ISO 8601 text in UTC, which the readers assume.
func formatTimeColumns(frame value.Value) value.Value {
	columns := value.Of(value.Map(value.AsList(frame), func(column value.Value) value.Value {
		if !value.Inherits(column, "POSIXct") {
			return column
		}
		return value.Of(value.Map(value.AsDoubles(column), func(seconds float64) string {
			if math.IsNaN(seconds) || math.IsInf(seconds, 0) {
				return value.NAString
			}
			return time.UnixMicro(int64(math.Round(seconds * 1e6))).UTC().Format(time.RFC3339Nano)
		}))
	}))
	return value.With(value.WithClass(value.WithNames(columns, value.Names(frame)), "data.frame"), "row.names",
		value.NewAutomaticRowNames(value.RowCount(frame)))
}

func writeDelimited(c *eval.Call) value.Value {
	if !value.IsFrame(c.Arg("x")) {
		panic(c.NewArgumentError("x", "a data frame"))
	}
	separator, decimal := selectDialect(c)
	style := delimited.Style{
		Separator: string(separator), Decimal: string(decimal), LineEnd: c.String("eol"), NAString: c.String("na"),
		Exact:        true,
		EscapedQuote: map[string]string{"double": `""`, "backslash": `\"`, "none": `"`}[c.Choice("escape")],
	}
	quoting := map[string]delimited.Quoting{
		"needed": delimited.QuoteAsNeeded, "all": delimited.QuoteAlways, "none": delimited.QuoteNever,
	}[c.Choice("quote")]
	s := fileargs.NewOutputTable(c, formatTimeColumns(c.Arg("x")))
	var names []string
	if c.Bool("col_names") {
		names = s.Names
	}
	names = fileargs.EscapeFormulas(c, names, s.Columns)
	for j := range s.Columns {
		s.Columns[j].Quoting = quoting
		// As in readr, quotation marks are escaped even in a field that is not quoted.
		if text, ok := s.Columns[j].Cells.(*value.Character); ok && quoting == delimited.QuoteNever {
			s.Columns[j].Cells = value.Of(value.Map(text.V, func(cell string) string {
				return strings.ReplaceAll(cell, `"`, style.EscapedQuote)
			}))
		}
	}
	var header []byte
	if c.Bool("col_names") {
		header = style.FormatHeader(names, quoting)
	}
	var text []byte
	if len(s.Columns) > 0 {
		text = style.FormatTable(c.Context(), header, s.Columns, s.Rows)
	}
	w := value.Must(args.Connections(c).OpenWriter(c.Arg("file"), c.Bool("append"), c))
	w = value.Must(compression.MethodFromExtension(c.Strings("file")[0]).NewWriter(w, compression.DefaultLevel))
	value.Check(fileio.WriteAndClose(c.Context(), w, text))
	return c.Invisible(c.Arg("x"))
}
