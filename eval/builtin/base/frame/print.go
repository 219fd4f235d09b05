package frame

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

var printBuiltins = []eval.Builtin{
	{
		Name: "print.data.frame", Fn: printFrame,
		Params: "x, ..., digits = NULL, quote = FALSE, right = TRUE, row.names = TRUE, max = NULL",
		Help:   "Prints a data frame.", Example: `print(head(iris, 3), row.names = FALSE)`,
	},
	{
		Name: "format.data.frame", Params: `x, ..., justify = "none", cut.names = TRUE`, Unsupported: "cut.names",
		Fn: func(c *eval.Call) value.Value {
			f := formatColumns(c, c.DataFrame("x"), append(c.Dots(), value.Named("justify", c.Arg("justify"))))
			f.Columns = value.Map(f.Columns, func(column value.Value) value.Value {
				return value.WithClass(column, "AsIs")
			})
			return value.With(f.Pack(), "row.names", value.Of(c.Labels(f.RowNames)))
		},
		Help: "Formats each column of a data frame as strings.", Example: `format(head(cars, 3), nsmall = 1)`,
	},
	{
		Name: "View", Package: "utils", Params: "x, title", Inert: "title", Fn: func(c *eval.Call) value.Value {
			c.Print(c.Arg("x"))
			return c.Invisible(value.Null)
		},
		Help: "Prints a data frame or other value.", Example: `View(data.frame(x = 1:2))`,
	},
}

// formatColumns formats each column of x with options, and expands matrix columns.
func formatColumns(c *eval.Call, x *value.List, options []value.Arg) dataframe.Frame {
	f := dataframe.Unpack(x)
	for j, column := range f.Columns {
		if column.Type() == value.ListType && !value.IsFrame(column) && !value.Inherits(column, "AsIs") {
			column = value.Of(value.Map(value.AsList(column), value.Unfactor))
		}
		f.Columns[j] = c.InvokeOn("format", column, options...)
	}
	return f.ExpandNestedColumns()
}

func printFrame(c *eval.Call) value.Value {
	x, maxEntries := c.DataFrame("x"), c.Format().MaxEntries
	if c.HasNonNull("max") {
		maxEntries = c.Count("max")
	}
	rowCount := value.FrameRowCount(x)
	switch {
	case x.Len() == 0:
		c.Printf("data frame with 0 columns and %d %s\n", rowCount, format.Pluralize(rowCount, "row"))
	case rowCount == 0:
		p := c.Printer()
		p.Quote = false
		p.Print(x.Attr("names"))
		c.Printf("<0 rows> (or 0-length row.names)\n")
	case rowCount > maxEntries/x.Len():
		printedRowCount := maxEntries / x.Len()
		printRows(c, dataframe.SelectRows(c, x, value.Range(printedRowCount)), maxEntries)
		c.Printf(" [ reached 'max' / getOption(\"max.print\") -- omitted %d rows ]\n", rowCount-printedRowCount)
	default:
		printRows(c, x, maxEntries)
	}
	return c.Invisible(x)
}

func printRows(c *eval.Call, x *value.List, maxEntries int) {
	f := formatColumns(
		c, x, append(formatargs.CollectSuppliedArgs(c, "digits"), value.Named("na.encode", value.Lgl(false)),
			value.Named("justify", value.Str("none"))))
	labels := c.Labels(f.RowNames)
	rowNamesArg := c.Arg("row.names")
	if rowNamesArg.Type() == value.CharacterType {
		labels = value.AsStrings(rowNamesArg)
		if len(labels) < f.RowCount() {
			panic(c.NewArgumentError("row.names", "TRUE, FALSE or a name for each row"))
		}
	} else if !c.Bool("row.names") {
		labels = make([]string, f.RowCount())
	}
	cells := value.WithDim(value.Coerce(value.Concat(f.Columns...), value.CharacterType), f.RowCount(), len(f.Columns))
	options := append(c.Dots(), value.Named("quote", c.Arg("quote")), value.Named("right", c.Arg("right")))
	if c.HasNonNull("max") {
		options = append(options, value.Named("max", value.Int(max(maxEntries, cells.Len()))))
	}
	c.InvokeOn("print.default", value.WithDimNames(cells, nil, labels[:f.RowCount()], f.Names), options...)
}
