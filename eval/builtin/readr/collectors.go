package readr

import (
	"slices"
	"strings"
	"time"

	"chordal/eval"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/io/delimited"
	"chordal/eval/value"
)

// collectorBuiltins create collectors, which are readr's specifications of column types.
var collectorBuiltins = []eval.Builtin{
	{
		Name: "cols", Aliases: []string{"cols_only"}, Params: `..., .default = NULL`,
		Fn: func(c *eval.Call) value.Value {
			defaultCollector := newCollector("guess")
			if c.HasNonNull(".default") {
				defaultCollector = asCollector(c.Arg(".default"))
			} else if c.Name() == "cols_only" {
				defaultCollector = newCollector("skip")
			}
			columns := value.Map(c.Dots(), func(a value.Arg) value.Arg {
				return value.Named(a.Name, asCollector(a.Value))
			})
			return value.WithClass(
				value.NewList(value.Named("cols", value.NewList(columns...)),
					value.Named("default", defaultCollector)), "col_spec")
		},
		Help:    "Specifies for read_csv the types of some columns; cols_only drops the others.",
		Example: `read_csv(I("id,n\n1,5"), col_types = cols(id = col_character()))`,
	},
	{
		Name:    "col_double",
		Aliases: []string{"col_integer", "col_logical", "col_character", "col_number", "col_skip", "col_guess"},
		Fn:      func(c *eval.Call) value.Value { return newCollector(strings.TrimPrefix(c.Name(), "col_")) },
		Help:    "Names the type of a column, for cols.",
		Example: `read_csv(I("n\n5"), col_types = cols(n = col_integer()))`,
	},
	{
		Name: "col_factor", Params: "levels = NULL, ordered = FALSE, include_na = FALSE",
		Fn: func(c *eval.Call) value.Value {
			if c.HasNonNull("levels") && c.Arg("levels").Type() != value.CharacterType {
				panic(c.NewArgumentError("levels", "strings"))
			}
			return newCollector("factor", value.Named("levels", c.Arg("levels")),
				value.Named("ordered", value.Lgl(c.Bool("ordered"))),
				value.Named("include_na", value.Lgl(c.Bool("include_na"))))
		},
		Help:    "Reads a column as a factor, by default with its levels in order of appearance.",
		Example: `read_csv(I("smoke\nyes\nno"), col_types = cols(smoke = col_factor()))$smoke`,
	},
	{
		Name: "col_date", Aliases: []string{"col_datetime"}, Params: `format = ""`, Fn: func(c *eval.Call) value.Value {
			return newCollector(strings.TrimPrefix(c.Name(), "col_"),
				value.Named("format", value.Str(c.String("format"))))
		},
		Help:    "Reads a column as dates or times, by default in ISO form.",
		Example: `read_csv(I("day\n3/1/2020"), col_types = cols(day = col_date("%d/%m/%Y")))`,
	},
}

func newCollector(kind string, fields ...value.Arg) value.Value {
	return value.WithClass(value.NewList(fields...), "collector_"+kind, "collector")
}

// asCollector converts v, which is a collector or the abbreviation or name of a type, to a collector.
func asCollector(v value.Value) value.Value {
	if value.Inherits(v, "collector") {
		return v
	}
	typeName := strings.Join(value.AsStrings(v), "")
	for pair := range strings.FieldsSeq(
		"c:character i:integer n:number d:double l:logical f:factor D:date T:datetime ?:guess _:skip -:skip " +
			"numeric:double") {
		letter, kind, _ := strings.Cut(pair, ":")
		if typeName == letter || typeName == kind {
			return newCollector(kind)
		}
	}
	panic(value.Errorf("'col_types' contains the unknown type '%s'", typeName))
}

// readCollectorsArg returns the collector that col_types specifies for each of names.
func readCollectorsArg(c *eval.Call, names []string) []value.Value {
	colTypes, defaultCollector := c.Arg("col_types"), newCollector("guess")
	switch {
	case value.Inherits(colTypes, "col_spec"):
		colTypes, defaultCollector = value.Field(colTypes, "cols"), value.Field(colTypes, "default")
	case colTypes.Type() == value.CharacterType && colTypes.Len() == 1 && value.Names(colTypes) == nil:
		colTypes = value.Of(strings.Split(c.String("col_types"), ""))
	case value.Field(colTypes, ".default") != value.Null:
		colTypes, defaultCollector = value.WithField(colTypes, ".default", value.Null),
			asCollector(value.Field(colTypes, ".default"))
	}
	collectors := slices.Repeat([]value.Value{defaultCollector}, len(names))
	for j, field := range value.Fields(colTypes) {
		if field.Name != "" {
			j = slices.Index(names, field.Name)
		}
		if j < 0 || j >= len(names) {
			c.Warnf("'col_types' has a type for a column that does not exist: '%s'", field.Name)
			continue
		}
		collectors[j] = asCollector(field.Value)
	}
	return collectors
}

// convertColumn converts rawColumn to the type of collector. As in readr, an invalid field becomes NA, with a
// warning.
func convertColumn(
	diagnostics *fileargs.ColumnDiagnostics, converter fieldFormat, collector value.Value, name string,
	rawColumn value.Vector,
) value.Value {
	switch rawColumn.Type() { // the reader has already inferred logical and numeric columns
	case value.LogicalType:
		return rawColumn
	case value.IntegerType, value.DoubleType:
		return value.Coerce(rawColumn, value.DoubleType)
	}
	text := value.Of(converter.ReplaceNAStrings(value.AsStrings(rawColumn)))
	kind := strings.TrimPrefix(value.Class(collector)[0], "collector_")
	if kind == "guess" {
		kind = inferKind(diagnostics.Call, converter, text.V)
		if kind == "character" {
			diagnostics.CheckTextColumn(name, text.V)
		}
	}
	var column value.Value
	switch kind {
	case "skip":
		return value.Null
	case "character":
		return text
	case "factor":
		levels := value.Field(collector, "levels")
		if levels == value.Null {
			diagnostics.CheckFactorColumn(name, text.V)
			levels = value.Unique(text)
		}
		ordered := value.Lgl(value.Identical(value.Field(collector, "ordered"), value.Lgl(true)))
		options := []value.Arg{value.Named("levels", levels), value.Named("ordered", ordered)}
		if value.Identical(value.Field(collector, "include_na"), value.Lgl(true)) {
			options = append(options, value.Named("exclude", value.Null))
		}
		column = diagnostics.InvokeOn("factor", text, options...)
	case "logical":
		column = value.Of(value.Map(text.V, parseLogical))
	case "date", "datetime":
		layout := strings.Join(value.AsStrings(value.Field(collector, "format")), "")
		if layout == "" && kind == "date" {
			layout = converter.dateFormat
		}
		column = parseTimes(diagnostics.Call, kind, layout, text)
	default:
		column = parseNumbers(converter, kind, text.V)
	}
	for i, field := range text.V {
		if value.AsVector(column).IsNA(i) && field != value.NAString && field != "" && field != "NaN" {
			diagnostics.Warnf("column '%s' is of type %s, so values such as %s in row %d became NA", name, kind,
				value.Quote(field, '"'), i+1)
			break
		}
	}
	return column
}

func parseLogical(field string) value.Bool {
	if field == "1" || field == "0" {
		return value.BoolOf(field == "1")
	}
	return value.ParseBool(field)
}

func parseNumbers(converter fieldFormat, kind string, fields []string) value.Value {
	converter.KeepCodes, converter.KeepLongIntegers = false, false
	numbers := value.Of(value.Map(fields, func(field string) float64 {
		if kind == "number" {
			field = strings.TrimFunc(converter.removeGroupingMarks(field), func(r rune) bool {
				return !strings.ContainsRune("-0123456789", r) && r != rune(converter.Decimal)
			})
		}
		if x, ok := converter.ParseNumber(field); ok && (kind != "integer" || x == float64(int32(x))) {
			return x
		}
		return value.NA()
	}))
	if kind == "integer" {
		return value.Coerce(numbers, value.IntegerType)
	}
	return numbers
}

// A fieldFormat holds the number and date formats of a locale.
type fieldFormat struct {
	delimited.Converter
	groupingMark string // the thousands separator
	dateFormat   string // a strptime format, or "" for ISO 8601
}

// removeGroupingMarks returns field without thousands separators, or unchanged if a group does not have three
// digits.
func (converter fieldFormat) removeGroupingMarks(field string) string {
	mark := converter.groupingMark
	integerPart, _, _ := strings.Cut(field, string(converter.Decimal))
	for _, group := range strings.Split(integerPart, mark)[1:] {
		if len(strings.TrimRightFunc(group, func(r rune) bool { return r < '0' || r > '9' })) != 3 {
			return field
		}
	}
	return strings.ReplaceAll(field, mark, "")
}

// parseISOTime returns the Unix time in seconds of field, an ISO 8601 date or time, or NA.
func parseISOTime(field string) float64 {
	field = strings.NewReplacer(" ", "T", "/", "-").Replace(field)
	for _, layout := range []string{time.DateOnly, time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		instant, err := time.Parse(layout, field)
		if err == nil {
			return float64(instant.UnixMicro()) / 1e6
		}
	}
	return value.NA()
}

func parseTimes(c *eval.Call, kind, layout string, text *value.Character) value.Value {
	const secondsPerDay = 86400
	switch {
	case layout != "" && kind == "date":
		return c.InvokeWith("as.Date", value.Arg{Value: text}, value.Named("format", value.Str(layout)))
	case layout != "":
		return c.InvokeWith("as.POSIXct", value.Arg{Value: text}, value.Named("format", value.Str(layout)),
			value.Named("tz", value.Str("UTC")))
	case kind == "date":
		return value.WithClass(value.Of(value.Map(text.V, func(field string) float64 {
			return parseISOTime(field) / secondsPerDay
		})), "Date")
	}
	return fileargs.NewUTCTimes(value.Map(text.V, parseISOTime))
}

func inferKind(c *eval.Call, converter fieldFormat, fields []string) string {
	allMatch := func(predicate func(field string) bool) bool {
		return !slices.ContainsFunc(fields, func(field string) bool {
			return field != value.NAString && field != "" && !predicate(field)
		})
	}
	isNumber := func(field string) bool {
		_, ok := converter.ParseNumber(field)
		return ok
	}
	isDate := func(field string) bool {
		if converter.dateFormat == "" {
			return len(field) == len(time.DateOnly) && !value.IsNA(parseISOTime(field))
		}
		// as.Date ignores trailing text, so a terminator makes it match the entire field.
		return !value.AsVector(parseTimes(c, "date", converter.dateFormat+"|", value.Str(field+"|"))).IsNA(0)
	}
	switch {
	case allMatch(func(field string) bool { return value.ParseBool(field) != value.NABool }):
		return "logical"
	case allMatch(isNumber):
		return "double"
	case allMatch(func(field string) bool { return isNumber(converter.removeGroupingMarks(field)) }):
		return "number"
	case allMatch(isDate):
		return "date"
	case allMatch(func(field string) bool { return !value.IsNA(parseISOTime(field)) }):
		return "datetime"
	}
	return "character"
}
