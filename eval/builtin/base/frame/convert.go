package frame

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

const conversionParams = "nm = NULL, col.names = names(x), check.names = !optional, fix.empty.names = TRUE, " +
	"make.names = TRUE, stringsAsFactors = FALSE"

var convertBuiltins = []eval.Builtin{
	{
		Name: "as.data.frame", Generic: eval.S3, Fn: convertToFrame,
		Params: "x, ..., row.names = NULL, optional = FALSE, " + conversionParams, ForwardsDots: true,
		Help:    "Converts a list, matrix or vector to a data frame. A table gives a row for each cell.",
		Example: `as.data.frame(matrix(1:4, 2))`,
	},
	{
		Name: "as.data.frame.vector", Params: "x, row.names = NULL, optional = FALSE, ..., " + conversionParams,
		Fn:      convertToFrame,
		Help:    "Creates a data frame of one column. A class of vectors can use it as its method.",
		Example: `as.data.frame(c(a = 1, b = 2))`,
	},
	{
		Name:   "as.data.frame.matrix",
		Params: "x, row.names = NULL, optional = FALSE, make.names = TRUE, ..., stringsAsFactors = FALSE",
		Fn: func(c *eval.Call) value.Value {
			if value.IsFrame(c.Arg("x")) {
				return finishConversion(c, dataframe.Unpack(c.DataFrame("x")), "")
			}
			if !value.IsMatrix(c.Arg("x")) {
				panic(c.NewArgumentError("x", "a matrix"))
			}
			b := frameBuilder{Call: c, stringsAsFactors: c.Bool("stringsAsFactors")}
			return finishConversion(c, b.fromMatrix(applyMakeNames(c, c.Vector("x"))), "")
		},
		Help:    "Converts a matrix, or a two-way table, to a data frame of the same shape.",
		Example: `as.data.frame(diag(2))`,
	},
	{
		Name: "as.data.frame.data.frame", Params: "x, row.names = NULL, ...", Fn: func(c *eval.Call) value.Value {
			x := c.DataFrame("x")
			classes := value.Class(x)
			x = value.WithClass(x, classes[slices.Index(classes, "data.frame"):]...)
			if c.HasNonNull("row.names") {
				return value.With(x, "row.names", convert.AsRowNames(c.Arg("row.names"), value.FrameRowCount(x), ""))
			}
			return x
		},
		Help:    "Drops the classes that come before data.frame, such as a tibble's.",
		Example: `as.data.frame(as_tibble(head(cars)))`,
	},
}

func convertToFrame(c *eval.Call) value.Value {
	x := convertToColumn(c, c.Arg("x"))
	b := frameBuilder{
		Call: c, checkNames: c.Bool("check.names"), fixEmptyNames: c.Bool("fix.empty.names"),
		stringsAsFactors: c.Bool("stringsAsFactors"),
	}
	if c.Has("col.names") && x.Type() == value.ListType {
		x = value.SetAttr(x, "names", c.Arg("col.names"))
	}
	if len(value.Dim(x)) > 1 {
		x = applyMakeNames(c, value.AsVector(x))
	}
	name := ""
	if c.HasNonNull("nm") {
		name = c.String("nm")
	} else if len(value.Dim(x)) < 2 && (value.IsAtomic(x) || value.Inherits(x, "AsIs")) {
		name = deparseLabel(c.Expr("x"))
	}
	return finishConversion(c, b.convert(x), name)
}

// applyMakeNames applies the argument make.names to an array whose row labels are duplicated or NA: FALSE raises an
// error, NA drops the labels, and TRUE leaves them for fromMatrix to repair.
func applyMakeNames(c *eval.Call, x value.Vector) value.Vector {
	labels := value.DimLabels(x, 0)
	switch {
	case !c.Has("make.names") || !slices.Contains(labels, value.NAString) && !hasDuplicates(value.Of(labels)):
	case formatargs.IsNAArg(c, "make.names"):
		matrix := dataframe.FlattenToMatrix(x)
		return value.WithDimNames(matrix, nil, nil, value.DimLabels(matrix, 1))
	case !c.Bool("make.names"):
		convert.AsRowNames(value.Of(labels), len(labels), "")
	}
	return x
}

// finishConversion applies the arguments optional and row.names to f. A single unnamed column is called name.
func finishConversion(c *eval.Call, f dataframe.Frame, name string) value.Value {
	if f.Names == nil && !c.Bool("optional") {
		f.Names = convert.GenerateNames("V", len(f.Columns))
		if name != "" {
			f.Names[0] = name
		}
	}
	if c.HasNonNull("row.names") {
		applyRowNames(&f, c.Arg("row.names"))
	}
	return f.Pack()
}

// convert is as.data.frame without dispatch. It generates no column names.
func (b frameBuilder) convert(x value.Value) dataframe.Frame {
	v, isVector := x.(value.Vector)
	switch {
	case value.IsFrame(x):
		return dataframe.Unpack(x.(*value.List))
	case x == value.Null:
		return dataframe.NewEmptyFrame(0)
	case value.Inherits(x, "AsIs") && isVector:
		return dataframe.Frame{
			Columns: []value.Value{x}, RowNames: chooseRowNames(dataframe.GetRowLabels(x), value.RowCount(x)),
		}
	case !isVector || x.Type() == value.ListType && value.IsObject(x) && !value.Inherits(x, "list"):
		panic(value.Errorf("cannot coerce class ‘%s’ to a data.frame", value.Deparse(value.Of(value.Class(x)))))
	case len(value.Dim(x)) > 1:
		return b.fromMatrix(dataframe.FlattenToMatrix(v))
	case x.Type() == value.ListType:
		return b.bindColumns(value.Fields(x))
	}
	column := dataframe.WithoutNames(value.SetAttr(x, "dim", value.Null))
	return dataframe.Frame{
		Columns: []value.Value{b.convertStrings(column)}, RowNames: chooseRowNames(value.Names(x), x.Len()),
	}
}

func (b frameBuilder) convertStrings(x value.Value) value.Value {
	if b.stringsAsFactors && x.Type() == value.CharacterType {
		return value.AsFactor(x)
	}
	return x
}

// chooseRowNames returns labels if they are unique and not NA, and otherwise 1:n.
func chooseRowNames(labels []string, n int) value.Vector {
	if len(labels) == 0 || slices.Contains(labels, value.NAString) || hasDuplicates(value.Of(labels)) {
		return value.NewAutomaticRowNames(n)
	}
	return value.Of(labels)
}

func (b frameBuilder) fromMatrix(x value.Vector) dataframe.Frame {
	dim, labels := value.Dim(x), value.DimLabels(x, 0)
	if labels != nil && (slices.Contains(labels, value.NAString) || hasDuplicates(value.Of(labels))) {
		labels = value.AsStrings(b.InvokeOn("make.names", value.Of(labels), value.Named("unique", value.Lgl(true))))
	}
	f := dataframe.Frame{Names: slices.Clone(value.DimLabels(x, 1)), RowNames: chooseRowNames(labels, dim[0])}
	for j := range dim[1] {
		f.Columns = append(f.Columns, b.convertStrings(x.Slice(j*dim[0], (j+1)*dim[0])))
		if f.Names != nil && f.Names[j] == "" {
			f.Names[j] = "V" + strconv.Itoa(j+1)
		}
	}
	return f
}

// convertToColumn converts a POSIXlt list to a POSIXct vector, which has one element per row. Other values
// are returned unchanged.
func convertToColumn(c *eval.Call, v value.Value) value.Value {
	if value.Inherits(v, "POSIXlt") {
		return c.Invoke("as.POSIXct", v)
	}
	return v
}
