package value

import (
	"slices"
	"strconv"
)

// SelectRows is x[rows, , drop = FALSE] for a data frame or array and x[rows] for a vector, with zero-based
// rows. An index out of range yields a row of NAs. An object such as a factor or date retains its class.
func SelectRows(x Value, rows []int) Value {
	if IsFrame(x) {
		return selectFrameRows(x.(*List), rows)
	}
	v := AsVector(x)
	if IsPlain(v) {
		return v.Take(rows)
	}
	var result Value
	dim := Dim(v)
	if len(dim) > 1 {
		selections := Map(dim, Range)
		selections[0] = Map(rows, func(row int) int {
			if row >= dim[0] {
				return -1
			}
			return row
		})
		result = subsetArray(v, selections, false)
	} else {
		result = Select(v, rows)
	}
	if IsObject(v) && !IsFactor(v) && !Inherits(v, "table") {
		return WithShapeOf(WithAttrsOf(result, v), result)
	}
	return result
}

func selectFrameRows(frame *List, rows []int) *List {
	result := WithAttrsOf(Of(Map(frame.V, func(column Value) Value { return SelectRows(column, rows) })), frame)
	names := AsVector(frame.Attr("row.names")).Take(rows)
	if !areDistinctRows(rows, FrameRowCount(frame)) {
		names = Of(MakeUnique(Map(AsStrings(names), FormatNAString)))
	}
	// The class attribute is set last, to match the output of R's dput.
	return With(With(With(result, "class", Null), "row.names", names), "class", frame.Attr("class"))
}

func areDistinctRows(rows []int, n int) bool {
	isIncreasing := true
	for i, row := range rows {
		if row < 0 || row >= n {
			return false
		}
		isIncreasing = isIncreasing && (i == 0 || rows[i-1] < row)
	}
	return isIncreasing || Unique(ToOneBased(rows)).Len() == len(rows)
}

// MakeUnique is R's make.unique: the duplicates of "a" become "a.1", "a.2".
func MakeUnique(names []string) []string { return MakeUniqueWithSeparator(names, ".") }

// MakeUniqueWithSeparator is MakeUnique with another separator.
func MakeUniqueWithSeparator(names []string, separator string) []string {
	nextSuffix := make(map[string]int, len(names)) // 0 until a name's first use
	for i, name := range names {
		Checkpoint(i)
		nextSuffix[name] = 0
	}
	if len(nextSuffix) == len(names) {
		return names
	}
	return Map(names, func(name string) string {
		uniqueName, count := name, nextSuffix[name]
		for isInUse := count > 0; isInUse; {
			uniqueName = FormatNAString(name) + separator + strconv.Itoa(count)
			_, isInUse = nextSuffix[uniqueName]
			if isInUse {
				count++
			}
		}
		nextSuffix[name] = count + 1
		return uniqueName
	})
}

// FlattenColumns returns one vector for each column of the data frame, matrix or vector x, expanding nested
// frames and matrices.
func FlattenColumns(x Value) []Vector {
	var columns []Vector
	switch rowCount := RowCount(x); {
	case IsFrame(x):
		for _, column := range x.(*List).V {
			columns = append(columns, FlattenColumns(column)...)
		}
	case len(Dim(x)) > 1:
		columns = Map(Range(CellCount(Dim(x)[1:])), func(j int) Vector {
			return AsVector(x).Slice(j*rowCount, (j+1)*rowCount)
		})
	default:
		columns = append(columns, AsVector(x))
	}
	return columns
}

// GroupRows is GroupElements for the n rows of columns.
func GroupRows(columns []Vector, n int) (groups []int32, firstIndexes []int) {
	// Each row's key is a number in mixed radix, renumbered before it can overflow.
	keys, keyRange := make([]int64, n), int64(1)
	renumber := func() {
		if keyRange <= MaxLength {
			groups, firstIndexes = groupIntegers(Map(keys, func(key int64) int32 { return int32(key) }))
		} else {
			groups, firstIndexes = groupKeys(keys)
		}
	}
	for _, column := range columns {
		if keyRange > MaxLength {
			renumber()
			keys, keyRange = Map(groups, func(g int32) int64 { return int64(g) }), int64(len(firstIndexes))
		}
		codes, columnFirstIndexes := GroupElements(column)
		for i, code := range codes {
			keys[i] += int64(code) * keyRange
		}
		keyRange *= int64(len(columnFirstIndexes))
	}
	renumber()
	return groups, firstIndexes
}

// FindCompleteRows is R's complete.cases: whether each row of a data frame, matrix
// or vector is free of NAs.
func FindCompleteRows(x Value) []bool {
	isComplete := slices.Repeat([]bool{true}, RowCount(x))
	for _, column := range FlattenColumns(x) {
		for i := range isComplete {
			isComplete[i] = isComplete[i] && !column.IsNA(i)
		}
	}
	return isComplete
}
