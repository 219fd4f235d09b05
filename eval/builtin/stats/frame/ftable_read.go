package frame

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/table"
)

var ftableReadBuiltins = []eval.Builtin{{
	Name: "read.ftable", Params: `file, sep = "", quote = "\"", row.var.names, col.vars, skip = 0`, Fn: readFlatTable,
	Help: "Reads a flat table in the format of write.ftable, or in a similar printed layout.\n\n" +
		"If the header cannot be parsed, skip it and specify the names of the row variables and a list of the column " +
		"variables' levels.",
	Example: `read.ftable(textConnection(c("  cured no yes", "drug", "A  7 3", "B  4 6")))`,
}}

func readFlatTable(c *eval.Call) value.Value {
	var lines [][]string
	for lineIndex, line := range value.AsStrings(c.Invoke("readLines", c.Arg("file"))) {
		c.CheckInterrupt()
		if lineIndex >= c.Count("skip") && strings.TrimSpace(line) != "" {
			lines = append(lines, splitFields(c, line))
		}
	}
	var f flatTable
	if c.Has("row.var.names") || c.Has("col.vars") {
		f.rows = convert.DomainWithoutLevels(c.Strings("row.var.names"))
		f.columns = toDomain(c.List("col.vars"))
	} else {
		lines = f.readHeader(lines)
	}
	f.readBody(lines)
	return f.toValue()
}

func splitFields(c *eval.Call, line string) []string {
	fields := c.InvokeWith("scan", value.Named("text", value.Str(line)), value.Named("what", value.Str("")),
		value.Named("quiet", value.Lgl(true)),
		value.Named("sep", c.Arg("sep")), value.Named("quote", c.Arg("quote")),
		value.Named("strip.white", value.Lgl(true)))
	return slices.DeleteFunc(value.Map(value.AsStrings(fields), value.FormatNAString), func(field string) bool {
		return field == ""
	})
}

// readHeader sets the variables of f from the first lines, and returns the remaining lines. The first of
// those has the most fields, since it has a level of every row variable.
func (f *flatTable) readHeader(lines [][]string) (body [][]string) {
	for bodyStart := 2; bodyStart < len(lines); bodyStart++ {
		header, lastHeaderLine, fieldCount := lines[:bodyStart-1], lines[bodyStart-1], len(lines[bodyStart])
		// one column variable, named above its levels
		if bodyStart == 2 && len(header[0]) == 1 && len(lastHeaderLine) == fieldCount {
			rowVariableCount := fieldCount - len(slices.MinFunc(lines[bodyStart:], func(a, b []string) int {
				return len(a) - len(b)
			})) + 1
			f.rows = convert.DomainWithoutLevels(lastHeaderLine[:rowVariableCount])
			f.columns = table.Domain{{Name: header[0][0], Levels: lastHeaderLine[rowVariableCount:]}}
			return lines[bodyStart:]
		}
		if slices.ContainsFunc(header, func(line []string) bool { return len(line) < 2 }) {
			break
		}
		f.rows = convert.DomainWithoutLevels(lastHeaderLine)
		f.columns = value.Map(header, func(line []string) table.Variable {
			return table.Variable{Name: line[0], Levels: value.AsStrings(value.Unique(value.Of(line[1:])))}
		})
		if len(f.rows)+countCells(f.columns) == fieldCount {
			return lines[bodyStart:]
		}
	}
	panic(value.Errorf("the table's header cannot be parsed: specify 'skip', 'row.var.names' and 'col.vars'"))
}

// readBody reads the row labels and counts from lines. An omitted label repeats that of the previous row.
func (f *flatTable) readBody(lines [][]string) {
	columnCount, currentLevels := countCells(f.columns), make([]int, len(f.rows))
	var counts []float64
	var levels [][]int
	for row, fields := range lines {
		omittedCount := len(f.rows) + columnCount - len(fields)
		if omittedCount < 0 || omittedCount >= len(f.rows) || row == 0 && omittedCount > 0 {
			panic(value.Errorf("row %d of the table has %d entries, but needs its labels and %d counts", row+1,
				len(fields), columnCount))
		}
		for v := omittedCount; v < len(f.rows); v++ {
			label := fields[v-omittedCount]
			currentLevels[v] = slices.Index(f.rows[v].Levels, label)
			if currentLevels[v] < 0 {
				currentLevels[v], f.rows[v].Levels = len(f.rows[v].Levels), append(f.rows[v].Levels, label)
			}
		}
		levels = append(levels, slices.Clone(currentLevels))
		for _, field := range fields[len(fields)-columnCount:] {
			count, ok := value.ParseNumber(field)
			if !ok {
				panic(value.Errorf("row %d of the table has '%s' where a count is expected", row+1, field))
			}
			counts = append(counts, count)
		}
	}
	f.storeCounts(counts, levels)
}

// storeCounts stores counts, which are in row-major order, in f.cells. levels[i] holds the level indexes of
// row i.
func (f *flatTable) storeCounts(counts []float64, levels [][]int) {
	columnCount, rowCount := countCells(f.columns), countCells(f.rows)
	if len(levels) != rowCount {
		panic(value.Errorf("the table has %d rows, but its labels imply %d", len(levels), rowCount))
	}
	cells, isFilled := value.Make[float64](len(counts)), make([]bool, rowCount)
	for row, rowLevels := range levels {
		rowIndex := 0
		for v, level := range rowLevels {
			rowIndex = rowIndex*len(f.rows[v].Levels) + level
		}
		if isFilled[rowIndex] {
			panic(value.Errorf("row %d of the table repeats the labels of an earlier row", row+1))
		}
		isFilled[rowIndex] = true
		for column := range columnCount {
			cells.V[rowIndex+column*rowCount] = counts[row*columnCount+column]
		}
	}
	f.cells = cells
}
