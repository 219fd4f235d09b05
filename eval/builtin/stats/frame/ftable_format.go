package frame

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/crosstab"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/stats/table"
)

const layoutParams = `method = c("non.compact", "row.compact", "col.compact", "compact"), lsep = " | ", ` +
	`justify = c("left", "right")`

var ftableFormatBuiltins = []eval.Builtin{
	{
		Name: "print.ftable", Params: "x, digits = NULL, ..., " + layoutParams + `, zero.print = "0", quote = FALSE`,
		ForwardsDots: true, Fn: printFlatTable,
		Help:    "Prints a flat table. The compact methods omit a header row or column.",
		Example: `print(ftable(UCBAdmissions), method = "compact")`,
	},
	{
		Name: "write.ftable",
		Params: `x, file = "", quote = TRUE, append = FALSE, digits = NULL, sep = " ", ..., ` + layoutParams +
			`, zero.print = "0"`, ForwardsDots: true, Fn: func(c *eval.Call) value.Value {
			lines := value.Map(formatFlatTable(c).rows, func(row []string) string {
				return strings.Join(row, c.String("sep")) + "\n"
			})
			c.InvokeWith("cat", value.Arg{Value: value.Of(lines)}, value.Named("sep", value.Str("")),
				value.Named("file", c.Arg("file")), value.Named("append", c.Arg("append")))
			return c.Invisible(c.Arg("x"))
		},
		Help:    "Writes a flat table to a file as it prints.",
		Example: `write.ftable(ftable(UCBAdmissions), quote = FALSE)`,
	},
	{
		Name: "format.ftable", Params: "x, quote = TRUE, digits = NULL, " + layoutParams + `, ..., zero.print = "0"`,
		ForwardsDots: true, Fn: func(c *eval.Call) value.Value { return toCharacterMatrix(formatFlatTable(c).rows) },
		Help:    "Formats a flat table, including its headers, as a character matrix.",
		Example: `format(ftable(UCBAdmissions), quote = FALSE)`,
	},
	{
		Name: "head.ftable", Package: "utils",
		Variants: []eval.Variant{{
			Name: "tail.ftable", Params: "x, n = 6L, keepnums = FALSE, addrownums, ...",
			Unsupported: "keepnums addrownums", ForwardsDots: true,
		}},
		Params:       "x, n = 6L, ..., quote = TRUE, digits = NULL, " + layoutParams + `, zero.print = "0"`,
		ForwardsDots: true, Fn: selectHeadOrTail,
		Help: "Returns the text of the first or last rows of a flat table.", Example: `head(ftable(HairEyeColor))`,
	},
}

// A textGrid is the formatted cells of a flat table, by rows, with each column padded to one width.
type textGrid struct {
	rows             [][]string
	labelColumnCount int
}

// printFlatTable prints the columns in blocks that fit the width of a terminal. For other outputs each row is
// one line, as in R.
func printFlatTable(c *eval.Call) value.Value {
	g, width := formatFlatTable(c), math.MaxInt
	if c.Terminal && !c.IsRedirected() {
		width = c.Format().Width
	}
	for start, end := g.labelColumnCount, 0; end == 0 || start < len(g.rows[0]); start = end {
		if end > 0 {
			c.Printf("\n")
		}
		end = g.findBlockEnd(start, width)
		for _, row := range g.rows {
			c.CheckInterrupt()
			c.Printf("%s\n", strings.Join(slices.Concat(row[:g.labelColumnCount], row[start:end]), " "))
		}
	}
	return c.Invisible(c.Arg("x"))
}

// findBlockEnd returns the end index of the longest run of columns from start that fits in width together
// with the label columns. The run has at least one column, if any remain.
func (g textGrid) findBlockEnd(start, width int) (end int) {
	row := g.rows[0]
	usedWidth := format.Width(strings.Join(row[:g.labelColumnCount], " "))
	for end = start; end < len(row); end++ {
		usedWidth += len(" ") + format.Width(row[end])
		if usedWidth > width && end > start {
			break
		}
	}
	return end
}

func toCharacterMatrix(rows [][]string) value.Vector {
	if len(rows) == 0 {
		return value.WithDim(value.Strs(), 0, 0)
	}
	cells := value.PermuteCells(value.Of(slices.Concat(rows...)), []int{len(rows[0]), len(rows)}, []int{1, 0})
	return value.WithDim(cells, len(rows), len(rows[0]))
}

func selectHeadOrTail(c *eval.Call) value.Value {
	rows, n, bodyRowCount := formatFlatTable(c).rows, c.Int("n"), countCells(readFlatTableArg(c).rows)
	if n < 0 {
		n += bodyRowCount
	}
	n = max(0, min(n, bodyRowCount))
	if c.Name() == "head.ftable" {
		rows = rows[:len(rows)-bodyRowCount+n]
	} else {
		rows = rows[len(rows)-n:]
	}
	text := toCharacterMatrix(rows)
	return value.WithClass(
		value.WithDimNames(text, nil, make([]string, len(rows)), make([]string, value.Dim(text)[1])), "noquote")
}

func formatFlatTable(c *eval.Call) textGrid {
	f, quote := readFlatTableArg(c), c.Bool("quote")
	cells := crosstab.FormatCells(c, f.cells, c.Dots()...)
	zeroText := c.String("zero.print")
	for _, i := range crosstab.FindZerosToReplace(f.cells, zeroText) {
		unitsPosition := strings.IndexByte(cells[i], '0') + 1 // the position of the units digit
		cells[i] = format.AlignLeft(format.AlignRight(zeroText, unitsPosition), len(cells[i]))
	}
	formatLabel := func(label string) string {
		label = value.EscapeControlCharacters(value.FormatNAString(label))
		if quote {
			return `"` + label + `"`
		}
		return label
	}
	method := c.Choice("method")
	// The names of the column variables have a separate column, and those of the row variables a separate
	// row, unless method omits them.
	omitTitleRow := (method == "row.compact" || method == "compact") && len(f.columns) > 0
	omitTitleColumn := (method == "col.compact" || method == "compact") && len(f.rows) > 0
	headerRowCount := len(f.columns) + int(value.BoolOf(!omitTitleRow))
	labelColumnCount := len(f.rows) + int(value.BoolOf(!omitTitleColumn))
	rowCount, columnCount := countCells(f.rows), countCells(f.columns)
	text := make([][]string, headerRowCount+rowCount)
	for i := range text {
		c.CheckInterrupt()
		text[i] = make([]string, labelColumnCount+columnCount)
	}
	for v, variable := range f.rows {
		text[headerRowCount-1][v] = formatLabel(variable.Name)
	}
	for v, variable := range f.columns {
		titleCell := &text[v][labelColumnCount-1]
		if omitTitleRow && omitTitleColumn && v == headerRowCount-1 {
			*titleCell += c.String("lsep") + formatLabel(variable.Name)
		} else {
			*titleCell = formatLabel(variable.Name)
		}
	}
	visitLevels(f.rows, func(v, i int, level string) { text[headerRowCount+i][v] = formatLabel(level) })
	visitLevels(f.columns, func(v, j int, level string) { text[v][labelColumnCount+j] = formatLabel(level) })
	for k, cell := range cells {
		text[headerRowCount+k%rowCount][labelColumnCount+k/rowCount] = cell
		value.Checkpoint(k)
	}
	justifications := c.Strings("justify")
	c.DoInterruptible(len(cells)*eval.SortStepsPerElement, func() {
		alignColumns(text, labelColumnCount, justifications)
	})
	return textGrid{text, labelColumnCount}
}

// visitLevels calls visit with each level of each variable v, and the first row or column of its run.
func visitLevels(domain table.Domain, visit func(v, position int, level string)) {
	total := countCells(domain)
	for v, variable := range domain {
		runLength := countCells(domain[v+1:])
		for position := 0; position < total; position += runLength {
			visit(v, position, variable.Levels[position/runLength%len(variable.Levels)])
			value.Checkpoint(position / runLength)
		}
	}
}

// alignColumns pads the label columns with the first of justifications, and the other columns with the last.
func alignColumns(rows [][]string, labelColumnCount int, justifications []string) {
	if len(justifications) == 0 {
		panic(value.Errorf("'justify' must not be empty"))
	}
	for j := range rows[0] {
		justification := justifications[0]
		if j >= labelColumnCount {
			justification = justifications[len(justifications)-1]
		}
		align := format.AlignRight
		switch justification {
		case "left":
			align = format.AlignLeft
		case "centre":
			align = format.AlignCentre
		case "none":
			continue
		}
		width := format.MaxWidth(value.Map(rows, func(row []string) string { return row[j] }))
		for _, row := range rows {
			row[j] = align(row[j], width)
		}
	}
}
