package delimited

import (
	"context"
	"slices"
	"strings"

	"chordal/eval/value"
	"chordal/graphs/base/memory"
	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
)

// A Format specifies how the rows of a table are parsed.
type Format struct {
	Syntax
	Converter
	MaxRows        int  // negative for all
	Fill           bool // pad a short row with empty fields
	Flush          bool // truncate a long row
	KeepBlankLines bool
	TrimEmptyRows  bool // drop the rows after the last value, which contain only separators
	// IsDecimalUnknown is set by InferLayout if the text is not in the expected dialect, so that its decimal mark may
	// differ too. Otherwise a field such as 1,2 is text.
	IsDecimalUnknown bool
}

// A Table is the result of Format.Read.
type Table struct {
	Columns         []value.Vector // unconverted text where Text was requested
	RowCount        int
	End             int // the position after the last row
	EmptyRowCount   int // the number of rows without a value that were kept, if TrimEmptyRows is set
	TrimmedRowCount int // the number that were dropped
}

const (
	chunkBytes     = 1 << 18
	sampleRowCount = 200
)

// A column is filled in place by all the chunks. Only the slice that matches its kind is used.
type column struct {
	kind     Kind
	integers []int32
	doubles  []float64
	text     []string
}

// A chunk is the rows that start in [start, limit).
type chunk struct {
	start, limit, firstRow int

	end, rowCount, emptyRowCount int
	requiredKinds                []Kind // the kind that the values of each column require
	newError                     func() *value.Error
}

// Read parses the rows of text from offset start, with one element of requestedKinds for each column.
//
// It infers the column kinds from the first rows, and assumes that every line ending terminates a row, so
// that chunks can be parsed directly into numbers in parallel. If either assumption fails, it parses again.
func (f Format) Read(ctx context.Context, text string, start int, requestedKinds []Kind) Table {
	fullLength, trimmedRowCount := len(text), 0
	if f.TrimEmptyRows && len(requestedKinds) > 1 {
		text, trimmedRowCount = f.trimEmptyRows(text, start)
	}
	kinds := f.inferKindsFromSample(text, start, requestedKinds)
	chunks, capacity := f.splitIntoChunks(text, start, chunkBytes)
	for {
		value.Check(memory.Check(16 * float64(capacity) * float64(len(kinds))))
		columns := make([]column, len(kinds))
		value.Check(parallel.For(ctx, len(kinds), func(_, j int) { columns[j] = newColumn(kinds[j], capacity) }))
		value.Check(parallel.For(ctx, len(chunks), func(_, i int) {
			progress.Report(ctx, "kB parsed", chunks[i].start/1000, len(text)/1000)
			f.readChunk(text, &chunks[i], columns)
		}))
		requiredKinds, isAligned := make([]Kind, len(kinds)), true
		for i, chunk := range chunks {
			isAligned = i == 0 || chunks[i-1].end == chunk.start
			if !isAligned {
				break
			}
			if chunk.newError != nil {
				panic(chunk.newError())
			}
			for j := range requiredKinds {
				requiredKinds[j] = max(requiredKinds[j], chunk.requiredKinds[j])
			}
		}
		if !isAligned { // a quoted field contains a line ending
			chunks, capacity = f.splitIntoChunks(text, start, len(text))
			continue
		}
		kindsSuffice := true
		for j := range kinds {
			kindsSuffice, kinds[j] = kindsSuffice && requiredKinds[j] <= kinds[j], max(kinds[j], requiredKinds[j])
		}
		if kindsSuffice {
			table := f.buildTable(ctx, chunks, columns, requestedKinds, requiredKinds)
			if table.End == len(text) && table.RowCount != f.MaxRows {
				table.End, table.TrimmedRowCount = fullLength, trimmedRowCount
			}
			return table
		}
	}
}

// trimEmptyRows returns text without the final lines, after offset start, that have only empty fields, and the number
// of those lines that are not blank.
func (f Format) trimEmptyRows(text string, start int) (trimmedText string, rowCount int) {
	for len(text) > start {
		lineStart := max(start, strings.LastIndexByte(text[:len(text)-1], '\n')+1)
		line := text[lineStart:]
		if strings.Trim(strings.ReplaceAll(line, `""`, ""), " \t\n"+string(f.Separator)) != "" {
			break
		}
		text, rowCount = text[:lineStart], rowCount+int(value.BoolOf(line != "\n"))
	}
	return text, rowCount
}

func (f Format) inferKindsFromSample(text string, start int, requestedKinds []Kind) []Kind {
	kinds := value.Map(requestedKinds, func(kind Kind) Kind { return max(kind, integerKind) })
	for _, row := range f.readSampleRows(text, start) {
		for j, field := range row.fields[:min(len(row.fields), len(kinds))] {
			_, kind := f.parseNumberAndKind(field)
			kinds[j] = max(kinds[j], kind)
		}
	}
	return kinds
}

// splitIntoChunks divides text at line endings into chunks of about chunkSize bytes, and reserves a row for each line.
func (f Format) splitIntoChunks(text string, start, chunkSize int) (chunks []chunk, capacity int) {
	for len(chunks) == 0 || start < len(text) {
		limit := len(text)
		if start+chunkSize < len(text) && f.MaxRows < 0 {
			i := strings.IndexByte(text[start+chunkSize:], '\n')
			if i >= 0 {
				limit = start + chunkSize + i + 1
			}
		}
		chunks = append(chunks, chunk{start: start, limit: limit, firstRow: capacity})
		capacity += strings.Count(text[start:limit], "\n")
		start = limit
	}
	capacity++ // the last line may be unterminated
	if f.MaxRows >= 0 {
		capacity = min(capacity, f.MaxRows)
	}
	return chunks, capacity
}

func newColumn(kind Kind, rowCount int) column {
	switch kind {
	case integerKind:
		return column{kind: kind, integers: make([]int32, rowCount)}
	case doubleKind:
		return column{kind: kind, doubles: make([]float64, rowCount)}
	}
	return column{kind: kind, text: make([]string, rowCount)}
}

func isNonBlank(field string) bool { return trimWhitespace(field) != "" }

func (f Format) readChunk(text string, c *chunk, columns []column) {
	s, width := f.NewScanner(text, c.start), len(columns)
	c.rowCount, c.emptyRowCount, c.requiredKinds, c.newError = 0, 0, make([]Kind, width), nil
	hasNumericNAString := slices.ContainsFunc(f.NAStrings, func(na string) bool {
		_, kind := parseSimpleDecimal(na, f.Decimal)
		return kind != Text
	})
	var fields []string
	for s.Position < c.limit && c.rowCount != f.MaxRows {
		recordStart := s.Position
		fields = s.ReadRecord(fields)
		switch fieldCount := len(fields); {
		case s.HasUnclosedQuote:
			c.newError = func() *value.Error { return newUnclosedQuoteError(text, recordStart) }
			return
		case fieldCount == 0 && !f.KeepBlankLines:
			continue
		case f.TrimEmptyRows && width > 1 && fieldCount == 1 && !isNonBlank(fields[0]): // a line of spaces
			continue
		case fieldCount < width && !f.Fill,
			fieldCount > width && !f.Flush && slices.ContainsFunc(fields[width:], isNonBlank):
			c.newError = func() *value.Error {
				return newFieldCountError(findLineNumber(text, recordStart), fieldCount, width)
			}
			return
		}
		if f.TrimEmptyRows && width > 1 && !slices.ContainsFunc(fields, isNonBlank) {
			c.emptyRowCount++
		}
		for len(fields) < width {
			fields = append(fields, "")
		}
		row := c.firstRow + c.rowCount
		for j := range columns {
			column := &columns[j]
			if column.kind == Text {
				column.text[row] = fields[j]
				continue
			}
			x, kind := parseSimpleDecimal(fields[j], f.Decimal)
			if kind == Text || hasNumericNAString || f.KeepCodes && hasLeadingZero(fields[j]) {
				x, kind = f.parseNumberAndKind(fields[j])
			}
			if kind > c.requiredKinds[j] {
				c.requiredKinds[j] = kind
			}
			if column.kind == integerKind {
				column.integers[row] = toInteger(x)
			} else {
				column.doubles[row] = x
			}
		}
		c.rowCount++
	}
	c.end = s.Position
}

func newFieldCountError(line, fieldCount, width int) *value.Error {
	hint := "check 'sep' and 'quote', or pass flush = TRUE to drop the rest"
	if fieldCount < width {
		hint = "check 'sep' and 'skip', or pass fill = TRUE to pad it"
	}
	return value.Errorf("line %d did not have %d elements, but %d; %s", line, width, fieldCount, hint)
}

func (f Format) buildTable(
	ctx context.Context, chunks []chunk, columns []column, requestedKinds, requiredKinds []Kind,
) Table {
	t := Table{Columns: make([]value.Vector, len(columns))}
	for _, c := range chunks {
		t.RowCount, t.EmptyRowCount, t.End = t.RowCount+c.rowCount, t.EmptyRowCount+c.emptyRowCount, c.end
	}
	value.Check(parallel.For(ctx, len(columns), func(_, j int) {
		f.UnescapeFormulas(columns[j].text)
		switch column := columns[j]; {
		case requestedKinds[j] == Text:
			t.Columns[j] = compactCells(column.text, chunks)
		case column.kind == Text:
			t.Columns[j] = f.Convert(compactCells(column.text, chunks).V)
		case requiredKinds[j] == Inferred:
			t.Columns[j] = value.Scalar(value.NABool).Recycle(t.RowCount)
		case column.kind == integerKind:
			t.Columns[j] = compactCells(column.integers, chunks)
		case requiredKinds[j] == integerKind: // the sample extended past MaxRows
			t.Columns[j] = value.Coerce(compactCells(column.doubles, chunks), value.IntegerType)
		default:
			t.Columns[j] = compactCells(column.doubles, chunks)
		}
	}))
	return t
}

// compactCells removes the unused cells that chunks reserved for lines that were not rows.
func compactCells[T comparable](cells []T, chunks []chunk) *value.Vec[T] {
	rowCount := 0
	for _, c := range chunks {
		if rowCount != c.firstRow {
			copy(cells[rowCount:], cells[c.firstRow:][:c.rowCount])
		}
		rowCount += c.rowCount
	}
	return value.Of(cells[:rowCount:rowCount])
}
