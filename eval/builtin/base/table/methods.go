package table

import (
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/crosstab"
	"chordal/eval/value"
)

var methodBuiltins = []eval.Builtin{
	{
		Name: "as.table", Params: "x, ...", Unsupported: "...", Generic: eval.S3, Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			if value.Inherits(x, "table") {
				return x
			} else if value.Dim(x) == nil && value.Mode(x) != "numeric" {
				panic(c.NewArgumentError("x", "an array, or numbers"))
			}
			return value.WithClass(crosstab.ProvideDimNames(c, readArrayArg(c, "x")), "table")
		},
		Help:    "Creates a table from an array, matrix or vector. Unnamed levels are labelled A, B and so on.",
		Example: `as.table(matrix(1:4, 2))`,
	},
	{
		Name: "is.table", Params: "x",
		Fn:   func(c *eval.Call) value.Value { return value.Lgl(value.Inherits(c.Arg("x"), "table")) },
		Help: "Reports whether a value is a table.", Example: `is.table(HairEyeColor)`,
	},
	{
		Name: "[.table", Params: "x, i, j, ..., drop = TRUE", Lazy: true, Fn: func(c *eval.Call) value.Value {
			part := value.Subset(c.Object("x", "table"), c.Subscripts("i", "j"), c.Bool("drop"))
			if value.Dim(part) == nil || value.IsObject(part) {
				return part
			}
			return value.WithClass(part, "table")
		},
		Help:    "Takes a slice of a table, which is a table as long as it has dimensions.",
		Example: `HairEyeColor[, , "Male"]`,
	},
	{
		Name: "print.table", Fn: printTable,
		Params: `x, digits = NULL, quote = FALSE, na.print = "", zero.print = "0", ` +
			`right = is.numeric(x) || is.complex(x), justify = "none", ...`,
		Help:    "Prints a table. zero.print = \".\" makes a sparse table easier to read.",
		Example: `print(table(1:3, 1:3), zero.print = ".")`,
	},
	{
		Name: "as.data.frame.table", Fn: tableToFrame,
		Params: `x, row.names = NULL, ..., responseName = "Freq", stringsAsFactors = TRUE, sep = "", ` +
			`base = list(LETTERS)`,
		Help:    "Lists the cells of a table: a factor for each dimension, and a column of counts.",
		Example: `as.data.frame(UCBAdmissions)`,
	},
	{
		Name: "aperm.table", Params: "a, perm = NULL, resize = TRUE, keep.class = TRUE, ...", Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			a := c.Arg("a")
			result := c.Invoke("aperm", value.With(a, "class", value.Null), c.Arg("perm"), c.Arg("resize"))
			if c.Bool("keep.class") {
				return value.With(result, "class", a.Attr("class"))
			}
			return value.With(result, "class", value.Null)
		},
		Help:    "Reorders the dimensions of a table, by number or by name.",
		Example: `aperm(UCBAdmissions, c("Dept", "Gender", "Admit"))`,
	},
}

// readArrayArg returns the argument called name as an array. A vector becomes a one-dimensional array.
func readArrayArg(c *eval.Call, name string) value.Vector {
	x := c.Arg(name)
	if !value.IsAtomic(x) && (x.Type() != value.ListType || value.Dim(x) == nil) || value.IsFactor(x) {
		panic(c.NewArgumentError(name, "a table, array or vector"))
	}
	if value.Dim(x) == nil {
		return value.WithDimNames(value.WithDim(x.(value.Vector), x.Len()), nil, value.Names(x))
	}
	return x.(value.Vector)
}

func printTable(c *eval.Call) value.Value {
	x := c.Vector("x")
	if value.IsFrame(x) {
		panic(c.NewArgumentError("x", "a table"))
	}
	dim := value.Dim(x)
	if slices.Contains(dim, 0) {
		c.Printf("< table of extent %s >\n", strings.Join(value.Map(dim, strconv.Itoa), " x "))
		return c.Invisible(x)
	}
	cells := crosstab.FormatCells(c, x, value.Named("justify", c.Arg("justify")))
	naText, zeroText := c.String("na.print"), c.String("zero.print")
	for _, i := range crosstab.FindZerosToReplace(x, zeroText) {
		cells[i] = zeroText
	}
	for i := range cells {
		if x.IsNA(i) {
			cells[i] = naText
		}
	}
	args := []value.Arg{
		{Value: value.WithShapeOf(value.Of(cells), x)}, value.Named("quote", c.Arg("quote")),
		value.Named("right", c.Arg("right")),
	}
	c.InvokeWith("print", append(args, c.Dots()...)...)
	return c.Invisible(x)
}

func tableToFrame(c *eval.Call) value.Value {
	x := crosstab.ProvideDimNames(c, readArrayArg(c, "x"), value.Named("sep", c.Arg("sep")),
		value.Named("base", c.Arg("base")))
	return crosstab.ToCellFrame(c, x, c.String("responseName"), c.Bool("stringsAsFactors"))
}
