package frame

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var replaceBuiltins = []eval.Builtin{
	{
		Name: "[<-.data.frame", Params: "x, i, j, value", Lazy: true, Fn: replaceSubset,
		Help: "Replaces or adds rows, columns or cells of a data frame.", Example: `d <- head(cars, 3)
d[2, "dist"] <- NA
d`,
	},
	{
		Name: "[[<-.data.frame", Params: "x, i, j, value", Lazy: true, Fn: replaceElement,
		Help: "Replaces one column or one cell of a data frame.", Example: `d <- head(cars, 3)
d[["dist"]] <- NULL
d`,
	},
	{
		Name: "$<-.data.frame", Params: "x, name, value", Fn: func(c *eval.Call) value.Value {
			return replaceColumn(c, c.DataFrame("x"), value.Of(value.AsStrings(c.Arg("name"))), c.Arg("value"))
		},
		Help:    "Replaces or adds a column of a data frame. NULL removes it.",
		Example: "d <- head(cars, 3)\nd$ratio <- d$dist / d$speed\nd",
	},
}

// readReplacementArgs returns the subscripts and the replacement v, which is the last argument if `value` is
// not named.
func readReplacementArgs(c *eval.Call) (subscripts []value.Value, v value.Value) {
	subscripts = c.Subscripts("i", "j")
	if c.Has("value") || len(subscripts) == 0 {
		return subscripts, c.Arg("value")
	}
	return subscripts[:len(subscripts)-1], subscripts[len(subscripts)-1]
}

func replaceColumn(c *eval.Call, x *value.List, subscript, v value.Value) value.Value {
	if subscript.Len() != 1 {
		panic(value.Errorf("only a single column can be replaced with [[ or $"))
	}
	f := dataframe.Unpack(x)
	columns := f.ResolveOrAddColumns(subscript)
	if len(columns) != 1 {
		panic(value.Errorf("attempt to select other than one column"))
	}
	if v != value.Null {
		v = dataframe.RecycleToColumn(convertToColumn(c, v), f.RowCount())
	}
	f.Columns[columns[0]] = v
	return dropNullColumns(f).PackLike(x)
}

func dropNullColumns(f dataframe.Frame) dataframe.Frame {
	nullIndexes := dataframe.FindIndexes(f.Columns, value.Value(value.Null))
	if len(nullIndexes) > 0 {
		retainedIndexes := indices.Complement(len(f.Columns), nullIndexes...)
		f.Names, f.Columns = indices.Pick(f.Names, retainedIndexes), indices.Pick(f.Columns, retainedIndexes)
	}
	return f
}

// resolveOrAddRows returns the row indexes that subscript selects, and extends f with NA rows for those out
// of range.
func resolveOrAddRows(f *dataframe.Frame, subscript value.Value) []int {
	n := f.RowCount()
	subscriptNames, isByName := subscript.(*value.Character)
	var labels []string
	if isByName {
		labels = slices.Clip(value.AsStrings(f.RowNames))
	}
	rows, rowCount := value.ResolveSubscript(subscript, n, labels), n
	for k, row := range rows {
		if row < 0 {
			if !isByName || subscriptNames.V[k] == value.NAString {
				panic(value.Errorf("missing values are not allowed in subscripted assignments of data frames"))
			}
			rows[k], labels = len(labels), append(labels, subscriptNames.V[k])
		}
		rowCount = max(rowCount, rows[k]+1)
	}
	if rowCount == n {
		return rows
	}
	value.CheckLength(float64(rowCount) * float64(max(1, len(f.Columns))))
	f.RowNames = value.Concat(f.RowNames, value.Sequence(n+1, rowCount-n))
	if isByName {
		f.RowNames = value.Of(labels)
	}
	if hasDuplicates(f.RowNames) {
		f.RowNames = value.Of(value.MakeUnique(value.AsStrings(f.RowNames)))
	}
	allIndexes := value.Range(rowCount)
	for j, column := range f.Columns {
		f.Columns[j] = value.SelectRows(column, allIndexes)
	}
	return rows
}

func replaceElement(c *eval.Call) value.Value {
	x := c.DataFrame("x")
	subscripts, v := readReplacementArgs(c)
	if len(subscripts) == 1 {
		return replaceColumn(c, x, subscripts[0], v)
	}
	if len(subscripts) != 2 {
		panic(value.Errorf("only valid calls are x[[j]] <- value or x[[i,j]] <- value"))
	}
	f := dataframe.Unpack(x)
	rows, columns := resolveOrAddRows(&f, subscripts[0]), dataframe.ResolveColumns(x, subscripts[1])
	if len(rows) != 1 || len(columns) != 1 {
		panic(value.Errorf("only a single element should be replaced"))
	}
	column := &f.Columns[columns[0]]
	if value.IsAtomic(*column) && v.Len() == 1 {
		*column = assignRows(c, *column, rows, v)
	} else {
		*column = value.AssignElement(*column, []value.Value{value.ToOneBased(rows)}, v)
	}
	return f.PackLike(x)
}

func replaceSubset(c *eval.Call) value.Value {
	x := c.DataFrame("x")
	subscripts, v := readReplacementArgs(c)
	i, j := value.Value(value.EmptyArg), value.Value(value.EmptyArg)
	switch len(subscripts) {
	case 0:
	case 1:
		j = subscripts[0]
		if value.IsMatrix(j) {
			return replaceCells(c, x, j, v)
		}
	case 2:
		i, j = subscripts[0], subscripts[1]
	}
	f, isFullColumn, v := dataframe.Unpack(x), value.IsEmptyArg(i), convertToColumn(c, v)
	var rows []int
	n := f.RowCount()
	if !isFullColumn {
		rows = resolveOrAddRows(&f, i)
		n = len(rows)
	}
	columns := f.ResolveOrAddColumns(j)
	if len(columns) == 0 || !isFullColumn && n == 0 && len(f.Columns) == x.Len() {
		return x
	}
	for k, part := range splitReplacement(v, n, len(columns), isFullColumn) {
		column := &f.Columns[columns[k]]
		names := value.Names(v)
		if *column == value.Null && j.Type() != value.CharacterType && v.Type() == value.ListType && k < len(names) &&
			names[k] != "" {
			f.Names[columns[k]] = names[k]
		}
		switch {
		case isFullColumn:
			*column = part
		case *column == value.Null:
			*column = assignRows(c, value.SelectRows(part, slices.Repeat([]int{-1}, f.RowCount())), rows, part)
		default:
			*column = assignRows(c, *column, rows, part)
		}
	}
	if len(f.Columns) > x.Len() {
		f.Names = value.MakeUnique(f.Names)
	}
	return dropNullColumns(f).PackLike(x)
}

// splitReplacement divides v among p columns of n rows. If isFullColumn is true, a part may be NULL, which
// deletes the column.
func splitReplacement(v value.Value, n, p int, isFullColumn bool) []value.Value {
	parts := make([]value.Value, p)
	list, isList := v.(*value.List)
	switch {
	case v == value.Null && isFullColumn:
		return slices.Repeat([]value.Value{value.Null}, p)
	case n == 0 && !isFullColumn && value.IsAtomic(v):
		return slices.Repeat([]value.Value{value.SelectRows(v, nil)}, p)
	case v.Len() == 0 && n > 0:
		panic(value.Errorf("replacement has length zero"))
	case isList && !value.IsMatrix(v) && v.Len() > 0:
		if list.Len() > p {
			panic(
				value.Errorf("provided %d variables to replace %d %s", list.Len(), p, format.Pluralize(p, "variable")))
		}
		for k := range parts {
			parts[k] = list.V[k%list.Len()]
			if parts[k] != value.Null || !isFullColumn {
				parts[k] = dataframe.RecycleToColumn(parts[k], n)
			}
		}
	case p == 1:
		parts[0] = dataframe.RecycleToColumn(v, n)
	case n > 0 && n*p%v.Len() != 0:
		panic(value.Errorf("replacement has %d items, need %d", v.Len(), n*p))
	default:
		return splitCells(v, n, p)
	}
	return parts
}

// splitCells recycles v to fill p columns of n rows, and returns them.
func splitCells(v value.Value, n, p int) []value.Value {
	if value.Dim(v) != nil {
		v = value.WithoutAttributes(v)
	}
	cells, allIndexes := dataframe.RecycleRows(dataframe.WithoutNames(v), n*p), value.Range(n*p)
	return value.Map(value.Range(p), func(j int) value.Value {
		return value.SelectRows(cells, allIndexes[j*n:(j+1)*n])
	})
}

// assignRows is column[rows] <- v, through the method of a factor or date.
func assignRows(c *eval.Call, column value.Value, rows []int, v value.Value) value.Value {
	subscripts := []value.Value{value.ToOneBased(rows)}
	if value.IsMatrix(column) {
		subscripts = append(subscripts, value.Sequence(1, value.Dim(column)[1]))
	} else if value.IsFrame(column) {
		subscripts = append(subscripts, value.Sequence(1, column.Len()))
	}
	if value.IsObject(column) {
		return c.InvokeOn("[<-", value.NewEvaluatedPromise(value.Sym("*tmp*"), column),
			append(value.PositionalArgs(subscripts...), value.Named("value", v))...)
	}
	if column.Type() == value.CharacterType {
		v = value.Unfactor(v) // R would store the codes
	}
	return value.AssignSubset(column, subscripts, v, c)
}

// replaceCells is x[cells] <- v, for a logical matrix or one of rows and columns.
func replaceCells(c *eval.Call, x *value.List, subscript, v value.Value) value.Value {
	f := dataframe.Unpack(x)
	n := f.RowCount()
	if subscript.Type() == value.LogicalType && !slices.Equal(value.Dim(subscript), []int{n, x.Len()}) {
		panic(value.Errorf("unsupported matrix index in replacement"))
	}
	cellIndexes := value.WithDim(value.Sequence(0, n*x.Len()), n, x.Len())
	if subscript.Type() == value.CharacterType {
		cellIndexes = value.WithDimNames(cellIndexes, nil, dataframe.FormatRowNames(c, x), f.Names)
	}
	cells := slices.DeleteFunc(value.AsInts(value.Subset(cellIndexes, []value.Value{subscript}, true)),
		func(cell int) bool { return cell < 0 })
	if len(cells) > 0 && (v.Len() == 0 || len(cells)%v.Len() != 0) {
		panic(value.Errorf("'value' is the wrong length"))
	}
	rows, sources := make([][]int, x.Len()), make([][]int, x.Len())
	for k, cell := range cells {
		j := cell / n
		rows[j], sources[j] = append(rows[j], cell%n), append(sources[j], k%v.Len())
	}
	for j := range f.Columns {
		if rows[j] != nil {
			f.Columns[j] = assignRows(c, f.Columns[j], rows[j],
				value.SelectRows(value.SetAttr(v, "dim", value.Null), sources[j]))
		}
	}
	return f.PackLike(x)
}
