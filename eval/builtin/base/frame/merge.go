package frame

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var mergeBuiltins = []eval.Builtin{{
	Name: "merge", Generic: eval.S3, Fn: mergeFrames,
	Params: `x, y, ..., by = NULL, by.x = by, by.y = by, all = FALSE, all.x = all, all.y = all, sort = TRUE, ` +
		`suffixes = c(".x", ".y"), no.dups = TRUE, incomparables = NULL`,
	Unsupported: "...", ForwardsDots: true,
	Help: "Joins two data frames on the columns in by, which are by default those that they share.\n\n" +
		"all.x and all.y keep the unmatched rows. \"row.names\" or 0 joins on the row names.",
	Example: `merge(data.frame(id = 1:3, a = 4:6), data.frame(id = 2:4, b = 7:9), all.x = TRUE)`,
}}

// A joinOperand is one of the two frames of a join.
type joinOperand struct {
	dataframe.Frame
	keys []int
	rows []int // the source row of each row of the result, or -1
}

func newJoinOperand(c *eval.Call, x *value.List, argument string, commonNames []string) joinOperand {
	by := value.Value(value.Of(commonNames))
	if c.Has(argument) || c.Has("by") {
		by = c.Arg(argument)
	}
	// Column 0 holds the row names.
	if value.IsNumeric(by) && by.Type() != value.LogicalType {
		by = value.ApplyBinary(value.Add, by, value.Int(1), c)
	} else if by.Type() == value.LogicalType {
		by = value.Concat(value.Lgl(false), by)
	}
	names := append([]string{"row.names"}, value.NamesOrBlank(x)...)
	s := joinOperand{Frame: dataframe.Unpack(x), keys: value.ResolveSubscript(by, len(names), names)}
	s.Names = names[1:]
	for _, j := range s.keys {
		c.CheckInterrupt()
		if j < 0 || j >= len(names) || len(dataframe.FindIndexes(names, names[j])) > 1 {
			panic(
				value.Errorf("'%s' must specify uniquely valid columns, which are %s", argument,
					strings.Join(names[1:], ", ")))
		}
	}
	if slices.Contains(s.keys, 0) {
		s.Names = append([]string{"Row.names"}, s.Names...)
		s.Columns = append([]value.Value{value.WithClass(value.Of(dataframe.FormatRowNames(c, x)), "AsIs")},
			s.Columns...)
	} else {
		s.keys = value.Map(s.keys, func(j int) int { return j - 1 })
	}
	return s
}

func mergeFrames(c *eval.Call) value.Value {
	left, right := dataframe.ReadFrameArg(c, "x"), dataframe.ReadFrameArg(c, "y")
	commonNames := slices.DeleteFunc(slices.Clone(value.Names(left)), func(name string) bool {
		return !slices.Contains(value.Names(right), name)
	})
	x, y := newJoinOperand(c, left, "by.x", commonNames), newJoinOperand(c, right, "by.y", commonNames)
	if len(x.keys) != len(y.keys) {
		panic(value.Errorf("'by.x' and 'by.y' specify different numbers of columns"))
	}
	nx := x.RowCount()
	// Each key holds the values of x and then those of y.
	keys := value.Zip(x.keys, y.keys, len(x.keys), func(i, j int) value.Vector {
		return value.AsVector(dataframe.ConcatRows(c, []value.Value{x.Columns[i], y.Columns[j]}))
	})
	pairRows(c, keys, &x, &y)
	keyRows := slices.Clone(x.rows)
	for _, i := range dataframe.FindIndexes(x.rows, -1) {
		keyRows[i] = nx + y.rows[i]
	}
	if c.Bool("sort") && len(keys) > 0 {
		hasUnmatchedRows := slices.Contains(x.rows, -1) || slices.Contains(y.rows, -1)
		order := c.RunInterruptible(len(keyRows)*eval.FormatStepsPerElement, func() []int {
			return computeMergeOrder(keys, keyRows, hasUnmatchedRows)
		})
		x.rows, y.rows, keyRows = indices.Pick(x.rows, order), indices.Pick(y.rows, order), indices.Pick(keyRows, order)
	}
	result := dataframe.NewEmptyFrame(len(keyRows))
	for k, j := range x.keys {
		key := x.Columns[j]
		if slices.Contains(x.rows, -1) {
			key = keys[k]
		}
		result.Add(x.Names[j], value.SelectRows(key, keyRows))
	}
	addNonKeyColumns(c, &result, x, y)
	return result.Pack()
}

// pairRows sets x.rows and y.rows: first the pairs of rows with equal keys, then the unmatched rows that
// all.x and all.y select.
func pairRows(c *eval.Call, keys []value.Vector, x, y *joinOperand) {
	nx := x.RowCount()
	if len(keys) > 1 {
		keys = value.Map(keys, func(key value.Vector) value.Vector { return dataframe.RoundToPrintedDigits(c, key) })
	}
	groups, firstIndexes := dataframe.GroupRows(c, keys, nx+y.RowCount())
	isMatched := slices.Repeat([]bool{true}, len(firstIndexes))
	if c.HasNonNull("incomparables") {
		if len(keys) != 1 {
			panic(value.Errorf("'incomparables' is supported only for merging on a single column"))
		}
		for g, index := range value.Match(value.Select(keys[0], firstIndexes), c.Arg("incomparables")) {
			isMatched[g] = index < 0
		}
	}
	xs, ys := indices.ByGroup(groups[:nx], 0, len(firstIndexes)), indices.ByGroup(groups[nx:], 0, len(firstIndexes))
	pairCount := 0.0
	for g := range firstIndexes {
		isMatched[g] = isMatched[g] && len(xs[g]) > 0 && len(ys[g]) > 0
		if isMatched[g] {
			pairCount += float64(len(xs[g])) * float64(len(ys[g]))
		}
	}
	value.CheckLength(pairCount * float64(len(x.Columns)+len(y.Columns)))
	x.rows, y.rows = make([]int, 0, int(pairCount)), make([]int, 0, int(pairCount))
	for _, g := range dataframe.FindIndexes(isMatched, true) {
		c.CheckInterrupt()
		for k := range len(xs[g]) * len(ys[g]) {
			i, j := k/len(ys[g]), k%len(ys[g])
			if len(keys) == 0 { // in a cross join, x varies fastest
				i, j = k%len(xs[g]), k/len(xs[g])
			}
			x.rows, y.rows = append(x.rows, xs[g][i]), append(y.rows, ys[g][j])
			value.Checkpoint(k)
		}
	}
	allX, allY := c.Bool("all.x"), c.Bool("all.y")
	for row, g := range groups {
		switch {
		case isMatched[g]:
		case row < nx && allX:
			x.rows, y.rows = append(x.rows, row), append(y.rows, -1)
		case row >= nx && allY:
			x.rows, y.rows = append(x.rows, -1), append(y.rows, row-nx)
		}
	}
}

// computeMergeOrder returns the permutation that sorts rows by keys. As in R, if every row is matched,
// factors and the keys of a multi-column join are compared as strings.
func computeMergeOrder(keys []value.Vector, rows []int, hasUnmatchedRows bool) []int {
	return value.Order(value.Map(keys, func(key value.Vector) value.SortKey {
		if hasUnmatchedRows || len(keys) == 1 && !value.IsFactor(key) {
			return value.SortKey{Values: value.Select(key, rows)}
		}
		groups, firstIndexes := value.GroupElements(key)
		ranks := value.ToSortableNumbers(value.Of(value.Labels(value.Select(key, firstIndexes))))
		return value.SortKey{Values: value.Of(value.Map(rows, func(row int) float64 { return ranks[groups[row]] }))}
	})...)
}

// addNonKeyColumns appends the non-key columns of x and y to result, with a suffix on names that collide.
func addNonKeyColumns(c *eval.Call, result *dataframe.Frame, x, y joinOperand) {
	suffixes := c.Strings("suffixes")
	if len(suffixes) != 2 {
		panic(c.NewArgumentError("suffixes", "two strings"))
	}
	xs, ys := indices.Complement(len(x.Columns), x.keys...), indices.Complement(len(y.Columns), y.keys...)
	addColumns := func(s joinOperand, columns []int, reservedNames []string, suffix string) {
		for _, j := range columns {
			name := s.Names[j]
			if slices.Contains(reservedNames, name) {
				name += suffix
			}
			c.CheckInterrupt()
			result.Add(name, value.SelectRows(s.Columns[j], s.rows))
		}
	}
	addColumns(x, xs, indices.Pick(y.Names, ys), suffixes[0])
	if c.Bool("no.dups") {
		xs = value.Range(len(x.Columns))
	}
	addColumns(y, ys, indices.Pick(x.Names, xs), suffixes[1])
	if hasDuplicates(value.Of(result.Names)) {
		c.Warnf("column names are duplicated in the result")
	}
}
