package frame

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var nameBuiltins = []eval.Builtin{
	{
		Name: "dim.data.frame", Params: "x", Borrows: true, Fn: func(c *eval.Call) value.Value {
			return value.Ints(value.FrameRowCount(c.Arg("x")), c.Arg("x").Len())
		},
		Help: "Returns the numbers of rows and columns of a data frame.", Example: `dim(cars)`,
	},
	{
		Name: "dimnames.data.frame", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.ListOf(value.Of(dataframe.FormatRowNames(c, c.DataFrame("x"))), c.Arg("x").Attr("names"))
		},
		Help: "Returns the row and column names of a data frame.", Example: `dimnames(head(cars, 2))`,
	},
	{
		Name: "dimnames<-.data.frame", Params: "x, value", Fn: setDimNames,
		Help: "Sets the row and column names of a data frame.", Example: `d <- head(cars, 2)
dimnames(d) <- list(c("a", "b"), c("x", "y"))
d`,
	},
	{
		Name: "row.names", Params: "x", Generic: eval.S3, Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			if value.IsFrame(x) {
				return value.Of(dataframe.FormatRowNames(c, x))
			}
			return value.StringsOrNull(value.DimLabels(c.Arg("x"), 0))
		},
		Help:    "Returns the names of the rows of a data frame or matrix.",
		Example: `row.names(data.frame(x = c(a = 1, b = 2)))`,
	},
	{
		Name: "row.names<-", Params: "x, value", Generic: eval.S3,
		Help:    "Sets the names of the rows. NULL restores automatic row names.",
		Example: `d <- data.frame(x = 1:2); row.names(d) <- c("a", "b"); d`,
	},
	{
		Name: "row.names<-.default", Params: "x, value", Fn: setRowNames,
		Help: "Sets the row names of a data frame or matrix.", Example: `m <- diag(2); row.names(m) <- c("a", "b"); m`,
	},
}

func setDimNames(c *eval.Call) value.Value {
	x := c.DataFrame("x")
	dimnames, ok := c.Arg("value").(*value.List)
	if !ok || dimnames.Len() != 2 || dimnames.V[1].Len() != x.Len() && dimnames.V[1] != value.Null {
		panic(value.Errorf("invalid 'dimnames' given for data frame"))
	}
	// Setting only the column names must not turn row numbers into text.
	if dimnames.V[0].Type() != value.CharacterType ||
		!slices.Equal(value.AsStrings(dimnames.V[0]), dataframe.FormatRowNames(c, x)) {
		x = value.With(x, "row.names", convert.AsRowNames(dimnames.V[0], value.FrameRowCount(x), ""))
	}
	return value.SetAttr(x, "names", dimnames.V[1])
}

func setRowNames(c *eval.Call) value.Value {
	x := c.Arg("x")
	if value.IsFrame(x) {
		return value.With(x, "row.names", convert.AsRowNames(c.Arg("value"), value.FrameRowCount(x), ""))
	}
	return c.Invoke("rownames<-", c.Arg("x"), c.Arg("value"))
}
