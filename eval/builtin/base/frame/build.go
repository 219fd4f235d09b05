package frame

import (
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/lang"
)

var buildBuiltins = []eval.Builtin{
	{
		Name: "is.data.frame", Params: "x", Borrows: true,
		Fn:   func(c *eval.Call) value.Value { return value.Lgl(value.IsFrame(c.Arg("x"))) },
		Help: "Reports whether a value is a data frame.", Example: `is.data.frame(iris)`,
	},
	{
		Name: "data.frame", Fn: buildDataFrame,
		Params: "..., row.names = NULL, check.rows = FALSE, check.names = TRUE, fix.empty.names = TRUE, " +
			"stringsAsFactors = FALSE",
		Help: "Creates a data frame from vectors, matrices, lists and other data frames. Short columns are " +
			"recycled.",
		Example: `data.frame(id = 1:3, smoker = c("yes", "no", "no"))`,
	},
	{
		Name: "list2DF", Params: "x = list(), nrow = 0L", Fn: listToFrame,
		Help:    "Creates a data frame from a list of columns of one length.",
		Example: `list2DF(list(a = 1:2, b = c("x", "y")))`,
	},
}

// A frameBuilder holds the options of data.frame.
type frameBuilder struct {
	*eval.Call
	checkRows, checkNames, fixEmptyNames, stringsAsFactors bool
}

func buildDataFrame(c *eval.Call) value.Value {
	b := frameBuilder{
		c, c.Bool("check.rows"), c.Bool("check.names"), c.Bool("fix.empty.names"), c.Bool("stringsAsFactors"),
	}
	value.CheckNesting(value.Of(c.DotValues()))
	f := b.bindColumns(c.LazyDots())
	if c.Has("row.names") {
		applyRowNames(&f, c.Arg("row.names"))
	}
	return f.Pack()
}

// applyRowNames sets the row names of f. A single name or index in rowNames selects a column, which is
// removed.
func applyRowNames(f *dataframe.Frame, rowNames value.Value) {
	switch {
	case len(f.Columns) == 0 && rowNames != value.Null:
		f.RowNames = convert.AsRowNames(rowNames, rowNames.Len(), "")
		return
	case rowNames.Len() == 1 && f.RowCount() != 1:
		j := value.ResolveSubscript(rowNames, len(f.Columns), f.Names)
		if len(j) != 1 || j[0] < 0 || j[0] >= len(f.Columns) {
			panic(value.Errorf("'row.names' should specify one of the variables"))
		}
		rowNames = f.Columns[j[0]]
		f.Columns = slices.Delete(f.Columns, j[0], j[0]+1)
		if f.Names != nil {
			f.Names = slices.Delete(f.Names, j[0], j[0]+1)
		}
	case rowNames != value.Null && rowNames.Len() != f.RowCount():
		panic(value.Errorf("row names supplied are of the wrong length"))
	}
	f.RowNames = convert.AsRowNames(rowNames, f.RowCount(), "")
}

// bindColumns concatenates the columns of args, which may be promises, and recycles them to a common row
// count.
func (b frameBuilder) bindColumns(args []value.Arg) dataframe.Frame {
	parts := value.Map(args, func(arg value.Arg) dataframe.Frame { return b.convertArgument(value.Force(arg.Value)) })
	rowCount := computeRowCount(parts)
	result := dataframe.Frame{Names: []string{}}
	for i, part := range parts {
		for j, name := range b.deriveColumnNames(args[i], part) {
			if name == "" && b.fixEmptyNames {
				name = "Var." + strconv.Itoa(len(result.Columns)+1)
			}
			result.Add(name, dataframe.RecycleRows(part.Columns[j], rowCount))
		}
		switch {
		case !dataframe.HasExplicitRowNames(part):
		case result.RowNames == nil:
			result.RowNames = part.RowNames
		case b.checkRows && !slices.Equal(value.AsStrings(result.RowNames), value.AsStrings(part.RowNames)):
			panic(value.Errorf("mismatch of row names in arguments of 'data.frame', item %d", i+1))
		}
	}
	if result.RowNames != nil && result.RowCount() != rowCount {
		b.Warnf("row names were found from a short variable and have been discarded")
		result.RowNames = nil
	}
	if result.RowNames == nil {
		result.RowNames = value.NewAutomaticRowNames(rowCount)
	}
	if b.checkNames {
		result.Names = b.makeSyntacticNames(result.Names)
	}
	return result
}

func computeRowCount(parts []dataframe.Frame) (rowCount int) {
	counts := value.Map(parts, dataframe.Frame.RowCount)
	for _, n := range counts {
		rowCount = max(rowCount, n)
	}
	if slices.ContainsFunc(counts, func(n int) bool { return n < rowCount && (n == 0 || rowCount%n != 0) }) {
		distinctCounts := value.AsStrings(value.Unique(value.Ints(counts...)))
		panic(value.Errorf("arguments imply differing number of rows: %s", strings.Join(distinctCounts, ", ")))
	}
	return rowCount
}

func (b frameBuilder) convertArgument(x value.Value) dataframe.Frame {
	if value.IsObject(x) && !value.IsFactor(x) && !value.IsFrame(x) {
		options := []value.Arg{value.Named("optional", value.Lgl(true))}
		if value.Inherits(x, "list") || x.Type() == value.CharacterType {
			options = append(options, value.Named("stringsAsFactors", value.Lgl(b.stringsAsFactors)))
		}
		return dataframe.Unpack(dataframe.RequireFrame(b.InvokeOn("as.data.frame", x, options...)))
	}
	b.checkNames, b.fixEmptyNames = false, true
	return b.convert(x)
}

func (b frameBuilder) deriveColumnNames(arg value.Arg, part dataframe.Frame) []string {
	names := part.Names
	switch {
	case len(part.Columns) > 1:
		if names == nil {
			names = convert.GenerateNames("", len(part.Columns))
		}
		if arg.Name != "" {
			names = value.Map(names, func(name string) string { return arg.Name + "." + name })
		}
		return names
	case len(part.Columns) == 0 || names != nil:
		return names
	case arg.Name != "" || !b.fixEmptyNames:
		return []string{arg.Name}
	}
	expr := value.ExprOf(arg.Value)
	if call, ok := value.IsCallTo(expr, "I"); ok && len(call.Args) == 1 {
		expr = call.Args[0].Value
	}
	return []string{deparseLabel(expr)}
}

// deparseLabel returns a column name for the expression expr.
func deparseLabel(expr value.Value) string {
	if symbol, ok := expr.(*value.Symbol); ok {
		return symbol.Name
	}
	if v, ok := expr.(value.Vector); ok && v.Len() > value.MaxDeparseWidth {
		expr = v.Slice(0, value.MaxDeparseWidth) // only the first line is used
	}
	return value.DeparseFirstLine(expr)
}

// makeSyntacticNames is make.names(names, unique = TRUE), except that empty names stay empty.
func (b frameBuilder) makeSyntacticNames(names []string) []string {
	if !slices.ContainsFunc(names, func(name string) bool { return !lang.IsName(name) }) {
		return value.MakeUnique(names)
	}
	namedIndexes := indices.Where(len(names), func(j int) bool { return names[j] != "" })
	validNames := value.Of(slices.Clone(names))
	validNames.Put(
		namedIndexes,
		value.AsVector(
			b.InvokeOn("make.names", value.Of(indices.Pick(names, namedIndexes)),
				value.Named("unique", value.Lgl(true)))))
	return validNames.V
}

func listToFrame(c *eval.Call) value.Value {
	x, rowCount := c.List("x"), c.Count("nrow")
	if x.Len() > 0 && !c.Has("nrow") {
		rowCount = x.V[0].Len()
	}
	if slices.ContainsFunc(x.V, func(column value.Value) bool { return column.Len() != rowCount }) {
		panic(value.Errorf("all variables should have the same length"))
	}
	return dataframe.Frame{
		Names: value.NamesOrBlank(x), Columns: x.V, RowNames: value.NewAutomaticRowNames(rowCount),
	}.Pack()
}
