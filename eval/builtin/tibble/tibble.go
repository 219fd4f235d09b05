// Package tibble provides as_tibble and the methods of class tbl_df.
package tibble

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/value"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "tibble", Title: "tibble: data frames of class tbl_df", Package: "tibble",
	Tables: [][]eval.Builtin{tibbleBuiltins},
}

var tibbleBuiltins = []eval.Builtin{
	{
		Name: "as_tibble", Params: `x, ..., rownames = NULL, n = "n"`, Unsupported: "...", Generic: eval.S3,
		Fn: asTibble,
		Help: "Creates a tibble: a data frame without row names, of which one column is still a data frame. A " +
			"table's counts are in the column n. rownames names a first column for the row names.",
		Example: `as_tibble(head(iris))[, 1]`,
	},
	{
		Name: "[.tbl_df", Params: "x, i, j, drop = FALSE, ...", Unsupported: "...", Lazy: true,
		Fn: func(c *eval.Call) value.Value {
			part := dataframe.Extract(c)
			if !value.Inherits(part, "tbl_df") {
				return part
			}
			return resetRowNames(part)
		},
		Help: "Selects rows and columns of a tibble, returning a tibble.", Example: `as_tibble(cars)[1:3, "dist"]`,
	},
	{
		Name: "print.tbl_df", Params: "x, ..., n = NULL, width = NULL", Fn: func(c *eval.Call) value.Value {
			x := c.DataFrame("x")
			if c.HasNonNull("n") {
				x = dataframe.SelectRows(c, x, value.Range(max(0, min(c.Int("n"), value.FrameRowCount(x)))))
			}
			options := c.Dots()
			if c.HasNonNull("width") {
				width := max(formatargs.MinPageWidth, min(c.Int("width"), formatargs.MaxPageWidth))
				options = append(options, value.Named("width", value.Int(width)))
			}
			c.InvokeOn("print.data.frame", x, options...)
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints a tibble, or its first n rows, as a data frame with every column.", Example: `as_tibble(iris)`,
	},
}

func resetRowNames(x value.Value) value.Value {
	return value.With(x, "row.names", value.NewAutomaticRowNames(value.FrameRowCount(x)))
}

func asTibble(c *eval.Call) value.Value {
	x := c.Arg("x")
	if value.Inherits(x, "table") {
		x = c.InvokeOn("as.data.frame", x, value.Named("responseName", value.Str(c.String("n"))),
			value.Named("stringsAsFactors", value.Lgl(false)))
	}
	frame := dataframe.ToFrame(c, x)
	if c.HasNonNull("rownames") {
		rowNames := value.Named(c.String("rownames"), value.Of(dataframe.FormatRowNames(c, frame)))
		frame = value.NewFrame(append([]value.Arg{rowNames}, value.Fields(frame)...)...)
	}
	return value.WithClass(resetRowNames(frame), "tbl_df", "tbl", "data.frame")
}
