package file

import (
	"cmp"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/io/delimited"
	"chordal/eval/value"
)

var scanBuiltins = []eval.Builtin{
	{
		Name: "scan", Fn: scanValues,
		Params: `file = "", what = double(), nmax = -1L, n = -1L, sep = "", quote = if (identical(sep, ` +
			`"\n")) "" else "'\"", dec = ".", skip = 0L, nlines = 0L, ` +
			`na.strings = "NA", flush = FALSE, fill = FALSE, strip.white = FALSE, quiet = FALSE, ` +
			`blank.lines.skip = TRUE, multi.line = TRUE, ` +
			`comment.char = "", allowEscapes = FALSE, fileEncoding = "", encoding = "unknown", text, skipNul = FALSE`,
		Help:    "Reads a sequence of fields into a vector, or into one vector for each element of a list `what`.",
		Example: `scan(text = "1  0.4 1  0.2 0.5 1", quiet = TRUE)`,
	},
	{
		Name: "read.fwf", Package: "utils",
		Params: `file, widths, header = FALSE, sep = "\t", skip = 0, row.names, col.names, n = -1, ` +
			`buffersize = 2000, fileEncoding = "", ...`,
		Inert: "buffersize",
		Fn:    readFixedWidths,
		Help: "Reads a data frame whose columns have fixed widths. A negative width skips characters, and other " +
			"arguments go to read.table.",
		Example: `read.fwf(textConnection(c("12345", "67890")), c(2, -1, 2))`,
	},
	{
		Name: "count.fields", Package: "utils",
		Params: `file, sep = "", quote = "\"'", skip = 0, blank.lines.skip = TRUE, comment.char = "#"`, Fn: countFields,
		Help:    "Counts the fields on each line of a file, to find a line with a different count.",
		Example: `count.fields(textConnection("a b\n1 2 3"))`,
	},
}

func readFixedWidths(c *eval.Call) value.Value {
	input := fileargs.Source{Param: "file", Encoding: c.String("fileEncoding")}.Read(c)
	value.Check(input.ValidateText(fileargs.FileEncodingTemplate))
	lines := strings.Split(strings.TrimSuffix(input.Text, "\n"), "\n")
	input.Text, lines = "", lines[min(len(lines), c.Count("skip")):]
	widths, separator := c.Ints("widths"), c.String("sep")
	for i := int(value.BoolOf(c.Bool("header"))); i < len(lines); i++ {
		value.Checkpoint(i)
		var fields []string
		remainder := []rune(lines[i])
		for j, width := range widths {
			value.Checkpoint(j)
			n := min(len(remainder), max(width, -width))
			if width >= 0 {
				fields = append(fields, cmp.Or(string(remainder[:n]), "NA"))
			}
			remainder = remainder[n:]
		}
		lines[i] = strings.Join(fields, separator)
	}
	return c.InvokeWith("read.table",
		append(append(c.Dots(), formatargs.CollectSuppliedArgs(c, "row.names", "col.names")...),
			value.Named("text", value.Of(lines)), value.Named("header", c.Arg("header")),
			value.Named("sep", c.Arg("sep")),
			value.Named("nrows", c.Arg("n")), value.Named("quote", value.Str("")), value.Named("skip", value.Int(0)),
		)...)
}

func countFields(c *eval.Call) value.Value {
	input := fileargs.Source{Param: "file"}.Read(c)
	scanner := readSyntaxArgs(c).NewScanner(input.Text, 0)
	scanner.SkipLines(c.Int("skip"))
	var counts []int32
	for scanner.HasMore() {
		c.CheckInterrupt()
		start := scanner.Position
		fields := scanner.ReadRecord(nil)
		if len(fields) > 0 || !c.Bool("blank.lines.skip") {
			for range strings.Count(input.Text[start:scanner.Position-1], "\n") {
				counts = append(counts, value.NAInt) // a line that ends inside a quote
			}
			counts = append(counts, int32(len(fields)))
		}
		scanner.CheckQuotesClosed(start)
	}
	input.Text = ""
	if counts == nil {
		return value.Null
	}
	return value.Of(counts)
}

func scanValues(c *eval.Call) value.Value {
	what, isList := c.Vector("what").(*value.List)
	fieldCount := 1
	if isList {
		fieldCount = what.Len()
		if fieldCount == 0 {
			panic(c.NewArgumentError("what", "a vector or a list that is not empty"))
		}
	}
	fields := scanFields(c, fieldCount, isList)
	converter := delimited.Converter{
		Decimal: fileargs.ReadByteArg(c, "dec"), NAStrings: value.Map(c.Strings("na.strings"), value.FormatNAString),
	}
	convertColumn := func(j int) value.Value {
		prototype := c.Arg("what")
		if isList {
			prototype = what.V[j]
		}
		if prototype == value.Null {
			return prototype
		}
		cells := value.Map(value.Range(len(fields)/fieldCount), func(i int) string { return fields[i*fieldCount+j] })
		result, invalidField := converter.ConvertToType(cells, prototype.Type())
		if invalidField != "" {
			expected := map[value.Type]string{value.DoubleType: "a real",
				value.IntegerType: "an integer"}[prototype.Type()]
			if expected == "" {
				expected = "a " + prototype.Type().String()
			}
			panic(value.Errorf("scan() expected '%s', got '%s'", expected, invalidField))
		}
		return result
	}
	result, noun := convertColumn(0), "item"
	if isList {
		result = value.WithNames(value.Of(value.Map(value.Range(fieldCount), convertColumn)), value.Names(what))
		noun = "record"
	}
	if !c.Bool("quiet") {
		c.PrintStderrf("Read %d %s\n", len(fields)/fieldCount, format.Pluralize(len(fields)/fieldCount, noun))
	}
	return result
}

// scanFields returns the fields of complete records of fieldCount fields each, concatenated.
func scanFields(c *eval.Call, fieldCount int, isList bool) (fields []string) {
	maxFields, maxLines := -1, c.Int("nlines")
	if c.Int("nmax") > 0 {
		maxFields = c.Int("nmax") * fieldCount
	} else if c.Int("n") > 0 {
		maxFields = c.Int("n")
	}
	input, syntax := readTextOrFile(c, maxLines), readSyntaxArgs(c)
	syntax.StripWhite = slices.Contains(value.AsBools(c.Arg("strip.white")), value.True)
	syntax.Escapes = c.Bool("allowEscapes")
	scanner := syntax.NewScanner(input.Text, 0)
	scanner.SkipLines(c.Int("skip"))
	flush := c.Bool("flush")
	fill := c.Bool("fill")
	multiLine := c.Bool("multi.line")
	skipBlank := c.Bool("blank.lines.skip")
	var record []string
	for line := 1; scanner.HasMore() && len(fields) != maxFields && (maxLines <= 0 || line <= maxLines); line++ {
		start := scanner.Position
		c.CheckInterrupt()
		value.Checkpoint(line)
		record = scanner.ReadRecord(record)
		scanner.CheckQuotesClosed(start)
		if len(record) == 0 && !skipBlank {
			record = append(record, "")
		}
		if flush {
			record = record[:min(len(record), fieldCount-len(fields)%fieldCount)]
		}
		fields = append(fields, record...)
		if maxFields >= 0 {
			fields = fields[:min(len(fields), maxFields)]
		}
		for fill && len(fields)%fieldCount != 0 {
			fields = append(fields, "")
		}
		if isList && !multiLine && len(fields)%fieldCount != 0 {
			panic(value.Errorf("line %d did not have %d elements", input.LineNumber(start), fieldCount))
		}
	}
	input.Text = input.Text[scanner.Position:]
	if len(fields)%fieldCount != 0 {
		c.Warnf("number of items read is not a multiple of the number of columns")
	}
	for len(fields)%fieldCount != 0 {
		fields = append(fields, "")
	}
	return fields
}
