// Package readxl provides the readers of Excel workbooks.
package readxl

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/io/delimited"
	"chordal/eval/io/fileio"
	"chordal/eval/io/xlsx"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "readxl", Title: "readxl: Excel workbooks", Package: "readxl",
	Tables: [][]eval.Builtin{readxlBuiltins},
}

var readxlBuiltins = []eval.Builtin{
	{
		Name: "read_excel", Aliases: []string{"read_xlsx"}, Fn: readExcel,
		Params: `path, sheet = NULL, range = NULL, col_names = TRUE, col_types = NULL, na = "", trim_ws = TRUE, ` +
			`skip = 0, n_max = Inf, ` +
			`guess_max = Inf, progress = FALSE, .name_repair = "unique"`,
		Inert: "guess_max progress",
		Help: "Reads a tibble from a sheet of an .xlsx workbook.\n\n" +
			"Types are inferred from every row. Unless skip or range is specified, " +
			"a title above the header is skipped, with a message.",
		Example: `if (file.exists("survey.xlsx")) read_excel("survey.xlsx", sheet = 1, na = "?")`,
	},
	{
		Name: "excel_sheets", Params: "path", Fn: func(c *eval.Call) value.Value {
			workbook, closeFile := openWorkbook(c)
			defer closeFile()
			return value.Of(workbook.Sheets)
		},
		Help:    "Returns the names of a workbook's sheets.",
		Example: `if (file.exists("survey.xlsx")) excel_sheets("survey.xlsx")`,
	},
}

func openWorkbook(c *eval.Call) (workbook *xlsx.Workbook, closeFile func()) {
	file := value.Must(fileio.OpenFile(c.String("path")))
	workbook, err := xlsx.Open(file, value.Must(file.Stat()).Size())
	if err != nil {
		file.Close()
		panic(value.Errorf("cannot read '%s': %v", c.String("path"), err))
	}
	return workbook, func() { file.Close() }
}

// readSheetArg returns the index in names of the sheet that the arguments sheet and range select, and the
// cell range within it.
func readSheetArg(c *eval.Call, names []string) (sheet int, cellRange string) {
	selector := c.Arg("sheet")
	if c.HasNonNull("range") {
		cellRange = c.String("range")
		if strings.Contains(cellRange, "!") {
			name, reference, _ := strings.Cut(cellRange, "!")
			selector, cellRange = value.Str(strings.Trim(name, "'")), reference
		}
	}
	if selector == value.Null {
		selector = value.Int(1)
	}
	indexes := value.ResolveSubscript(selector, len(names), names)
	if len(indexes) != 1 || indexes[0] < 0 || indexes[0] >= len(names) {
		panic(
			value.Errorf("there is no sheet %s: the workbook has '%s'", value.Deparse(selector),
				strings.Join(names, "', '")))
	}
	return indexes[0], cellRange
}

// buildGrid arranges the cells in cellRange, such as B3:D9, by rows. If cellRange is empty it takes all cells
// from row skip on. top is the index of the first row.
func buildGrid(cells []xlsx.Cell, cellRange string, skip int) (grid [][]xlsx.Cell, top int) {
	top, left, bottom, right := xlsx.MaxRows, xlsx.MaxColumns, -1, -1
	for _, cell := range cells {
		if cell.Row >= skip {
			top = min(top, cell.Row)
			left = min(left, cell.Column)
			bottom = max(bottom, cell.Row)
			right = max(right, cell.Column)
		}
	}
	if cellRange != "" {
		first, last, hasColon := strings.Cut(cellRange, ":")
		if !hasColon {
			last = first
		}
		top, left = xlsx.ParseCellReference(first)
		bottom, right = xlsx.ParseCellReference(last)
		if top < 0 || left < 0 || bottom < top || right < left || bottom >= xlsx.MaxRows || right >= xlsx.MaxColumns {
			panic(value.Errorf(`'range' must be like "B3:D9" or "Sheet1!B3:D9", not "%s"`, cellRange))
		}
	}
	const wordsPerCell = 6
	value.CheckLength(wordsPerCell * float64(max(0, bottom-top+1)) * float64(max(0, right-left+1)))
	for range bottom - top + 1 {
		grid = append(grid, make([]xlsx.Cell, right-left+1))
	}
	for _, cell := range cells {
		if top <= cell.Row && cell.Row <= bottom && left <= cell.Column && cell.Column <= right {
			grid[cell.Row-top][cell.Column-left] = cell
		}
	}
	return grid, top
}

func formatCell(cell xlsx.Cell) string {
	if cell.Kind == xlsx.Logical {
		return value.AsStrings(value.Lgl(cell.Number != 0))[0]
	}
	return cell.Text
}

func readExcel(c *eval.Call) value.Value {
	workbook, closeFile := openWorkbook(c)
	defer closeFile()
	sheet, cellRange := readSheetArg(c, workbook.Sheets)
	grid, top := buildGrid(c.RunInterruptible(math.MaxInt, func() []xlsx.Cell {
		return value.Must(workbook.ReadCells(sheet))
	}), cellRange, c.Int("skip"))
	if len(grid) == 0 {
		if len(workbook.Sheets) > 1 && !c.HasNonNull("sheet") {
			c.Warnf("the first sheet is empty; 'sheet' may be '%s'", strings.Join(workbook.Sheets[1:], "', '"))
		}
		return fileargs.NewTibble(nil)
	}
	if len(workbook.Sheets) > 1 && !c.HasNonNull("sheet") && cellRange == "" {
		c.Messagef("Reading the sheet '%s'; 'sheet' may also be '%s'.", workbook.Sheets[0],
			strings.Join(workbook.Sheets[1:], "', '"))
	}
	hasHeader, columnCount := value.Identical(c.Arg("col_names"), value.Lgl(true)), len(grid[0])
	var assumptions []string
	if cellRange == "" && !c.Has("skip") && hasHeader {
		sampleRows := value.Map(grid[:min(len(grid), 200)], func(row []xlsx.Cell) []string {
			return value.Map(row, formatCell)
		})
		titleRowCount, isCertain := delimited.CountTitleRows(sampleRows)
		if titleRowCount > 0 {
			assumptions = []string{delimited.DescribeTitle(top+titleRowCount, isCertain)}
		}
		if isCertain {
			grid = grid[titleRowCount:]
		}
	}
	names := make([]string, columnCount)
	if hasHeader {
		names, grid = value.Map(grid[0], func(cell xlsx.Cell) string { return formatTrimmedCell(c, cell) }), grid[1:]
	}
	if cellRange == "" && c.Int("n_max") >= 0 {
		grid = grid[:min(len(grid), c.Int("n_max"))]
	}
	fileargs.ReportAssumptions(c, c.String("path"), assumptions)
	return buildTibble(c, workbook, grid, names)
}

func formatTrimmedCell(c *eval.Call, cell xlsx.Cell) string {
	if c.Bool("trim_ws") {
		return strings.Trim(formatCell(cell), " \t")
	}
	return formatCell(cell)
}

func buildTibble(c *eval.Call, workbook *xlsx.Workbook, grid [][]xlsx.Cell, names []string) value.Value {
	types := []string{"guess"}
	if c.HasNonNull("col_types") {
		types = c.Strings("col_types")
	}
	if len(types) != 1 && len(types) != len(names) {
		panic(value.Errorf("the sheet has %d columns, but 'col_types' has %d", len(names), len(types)))
	}
	selectedColumns := slices.DeleteFunc(value.Range(len(names)), func(j int) bool {
		return types[j%len(types)] == "skip"
	})
	if c.Arg("col_names").Type() == value.CharacterType {
		names = c.Strings("col_names")
	}
	if len(names) > len(selectedColumns) && len(names) == len(types) {
		names = indices.Pick(names, selectedColumns)
	}
	if len(names) != len(selectedColumns) {
		panic(value.Errorf("the sheet has %d columns, but 'col_names' has %d", len(selectedColumns), len(names)))
	}
	names = fileargs.RepairNames(c, names, ".name_repair")
	naStrings, diagnostics := c.Strings("na"), &fileargs.ColumnDiagnostics{Call: c, NAParam: "na"}
	columns := make([]value.Arg, len(selectedColumns))
	for k, j := range selectedColumns {
		cells := value.Map(grid, func(row []xlsx.Cell) xlsx.Cell {
			cell := row[j]
			cell.Text = formatTrimmedCell(c, cell)
			if cell.Text == "" || slices.Contains(naStrings, cell.Text) {
				return xlsx.Cell{Text: value.NAString, Number: value.NA()}
			}
			return cell
		})
		columns[k] = value.Named(names[k], convertColumn(diagnostics, workbook, names[k], types[j%len(types)], cells))
	}
	frame := fileargs.NewTibble(columns)
	diagnostics.ReportFindings(frame)
	return frame
}

// checkTextColumn records the diagnostics of a column of text cells, such as numbers stored as text.
func checkTextColumn(diagnostics *fileargs.ColumnDiagnostics, name string, cells []string) {
	_, invalidField := delimited.Converter{Decimal: '.'}.ConvertToType(cells, value.DoubleType)
	if invalidField == "" {
		diagnostics.Add(name, `the numbers are stored as text; 'col_types' can make them "numeric"`)
	} else {
		diagnostics.CheckTextColumn(name, cells)
	}
}

func convertColumn(
	diagnostics *fileargs.ColumnDiagnostics, workbook *xlsx.Workbook, name, columnType string, cells []xlsx.Cell,
) value.Value {
	text := value.Of(value.Map(cells, func(cell xlsx.Cell) string { return cell.Text }))
	if columnType == "guess" {
		widestKind := xlsx.Logical
		for _, cell := range cells {
			widestKind = max(widestKind, cell.Kind)
		}
		columnType = [...]string{
			xlsx.Logical: "logical", xlsx.Date: "date", xlsx.Number: "numeric", xlsx.Text: "text",
		}[widestKind]
		if columnType == "text" {
			checkTextColumn(diagnostics, name, text.V)
		}
	}
	parseNumbers := func() []float64 {
		return value.Map(cells, func(cell xlsx.Cell) float64 {
			switch {
			case cell.Kind == xlsx.Date && columnType == "date", cell.Kind <= xlsx.Logical:
				return cell.Number
			case columnType == "logical" && value.ParseBool(cell.Text) != value.NABool:
				return float64(value.ParseBool(cell.Text))
			}
			x, ok := value.ParseNumber(cell.Text)
			if !ok {
				diagnostics.Warnf("column '%s' is of type %s, so %s became NA", name, columnType,
					value.Quote(cell.Text, '"'))
			} else if columnType == "date" {
				return workbook.ToUnixSeconds(x)
			}
			return x
		})
	}
	switch columnType {
	case "text":
		return text
	case "numeric":
		return value.Of(parseNumbers())
	case "logical":
		return value.Coerce(value.Of(parseNumbers()), value.LogicalType)
	case "date":
		return fileargs.NewUTCTimes(parseNumbers())
	case "list":
		return value.Of(value.Map(cells, func(cell xlsx.Cell) value.Value {
			return convertColumn(diagnostics, workbook, name, "guess", []xlsx.Cell{cell})
		}))
	}
	panic(
		value.Errorf(`'col_types' contains '%s', not "guess", "skip", "logical", "numeric", "date", "text" or "list"`,
			columnType))
}
