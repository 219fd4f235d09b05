package array

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var shapeBuiltins = []eval.Builtin{
	{
		Name: "dim", Params: "x", Generic: eval.Internal, Borrows: true,
		Fn:      func(c *eval.Call) value.Value { return getDefaultDim(c.Arg("x")) },
		Help:    "Returns the extents of a matrix, array or data frame.",
		Example: `dim(matrix(0, 2, 3))`,
	},
	{
		Name: "is.matrix", Params: "x", Generic: eval.Internal, Borrows: true,
		Fn:      func(c *eval.Call) value.Value { return value.Lgl(value.IsMatrix(c.Arg("x"))) },
		Help:    "Tests whether a value is an array of two dimensions. A data frame is not.",
		Example: `is.matrix(diag(2))`,
	},
	{
		Name: "is.array", Params: "x", Generic: eval.Internal, Borrows: true,
		Fn:      func(c *eval.Call) value.Value { return value.Lgl(c.Arg("x").Attr("dim") != value.Null) },
		Help:    "Tests whether a value has dimensions, as a matrix or table does.",
		Example: `is.array(table(1:2))`,
	},
	{
		Name: "dim<-", Params: "x, value", Generic: eval.Internal, Fn: setDim,
		Help:    "Reshapes a vector or array, which loses its names.",
		Example: `x <- 1:6; dim(x) <- c(2, 3); x`,
	},
	{
		Name: "nrow", Aliases: []string{"ncol", "NROW", "NCOL"}, Params: "x", Borrows: true, Fn: getExtent,
		Help:    "Counts the rows or columns. NROW and NCOL treat a vector as one column.",
		Example: `nrow(matrix(0, 2, 3)); NCOL(1:5)`,
	},
	{
		Name: "dimnames", Params: "x", Generic: eval.Internal, Borrows: true,
		Fn:      func(c *eval.Call) value.Value { return c.Arg("x").Attr("dimnames") },
		Help:    "Returns the list of labels for each dimension.",
		Example: `dimnames(array(0, 2, list(sex = c("f", "m"))))`,
	},
	{
		Name: "dimnames<-", Params: "x, value", Generic: eval.Internal,
		Fn:      func(c *eval.Call) value.Value { return value.SetAttr(c.Arg("x"), "dimnames", c.Arg("value")) },
		Help:    "Sets the labels of each dimension. The list's names become the names of the dimensions.",
		Example: `x <- diag(2); dimnames(x) <- list(from = c("a", "b"), to = c("a", "b")); x`,
	},
	{
		Name: "rownames", Params: `x, do.NULL = TRUE, prefix = "row"`,
		Fn:      func(c *eval.Call) value.Value { return getLabels(c, 0) },
		Help:    "Returns the labels of the rows.",
		Example: `rownames(rbind(a = 1, b = 2))`,
	},
	{
		Name: "colnames", Params: `x, do.NULL = TRUE, prefix = "col"`,
		Fn:      func(c *eval.Call) value.Value { return getLabels(c, 1) },
		Help:    "Returns the labels of the columns.",
		Example: `colnames(cbind(a = 1, b = 2))`,
	},
	{
		Name: "rownames<-", Aliases: []string{"colnames<-"}, Params: "x, value", Fn: setLabels,
		Help:    "Sets the labels of the rows or columns.",
		Example: `x <- diag(2); rownames(x) <- colnames(x) <- c("a", "b"); x`,
	},
	{
		Name: "provideDimnames", Params: `x, sep = "", base = list(LETTERS), unique = TRUE`, Fn: provideDimnames,
		Help:    "Labels the dimensions that have no labels.",
		Example: `provideDimnames(diag(2))`,
	},
	{
		Name: "drop", Params: "x", Fn: func(c *eval.Call) value.Value { return value.Drop(c.Arg("x")) },
		Help:    "Removes the dimensions of extent one.",
		Example: `drop(matrix(1:3, 1))`,
	},
}

func getDefaultDim(x value.Value) value.Value {
	if value.IsFrame(x) {
		return value.Ints(value.FrameRowCount(x), x.Len())
	}
	return x.Attr("dim")
}

// dispatchDim returns R's dim(x), with method dispatch.
func dispatchDim(c *eval.Call, x value.Value) value.Value {
	if value.IsObject(x) {
		return c.Invoke("dim", x)
	}
	return x.Attr("dim")
}

// dispatchDimnames returns R's dimnames(x), with method dispatch.
func dispatchDimnames(c *eval.Call, x value.Value) value.Value {
	if value.IsObject(x) {
		return c.Invoke("dimnames", x)
	}
	return x.Attr("dimnames")
}

func setDim(c *eval.Call) value.Value {
	return value.SetAttr(value.WithNames(c.Arg("x"), nil), "dim", c.Arg("value"))
}

func getExtent(c *eval.Call) value.Value {
	x, name, d := c.Arg("x"), c.Name(), 0
	if name == "ncol" || name == "NCOL" {
		d = 1
	}
	switch dim := value.AsInt32s(dispatchDim(c, x)); {
	case d < len(dim):
		return value.Scalar(dim[d])
	case name == "NROW":
		return c.Invoke("length", x)
	case name == "NCOL":
		return value.Int(int(value.BoolOf(x != value.Null)))
	case len(dim) > 0:
		return value.Scalar(value.NAInt)
	}
	return value.Null
}

func getLabels(c *eval.Call, d int) value.Value {
	x := c.Arg("x")
	if d == 1 && value.IsFrame(x) {
		return x.Attr("names")
	}
	dimnames := value.AsList(dispatchDimnames(c, x))
	if d < len(dimnames) && dimnames[d] != value.Null {
		return dimnames[d]
	}
	if c.Bool("do.NULL") {
		return value.Null
	}
	count, prefix := value.AsInts(c.Invoke([]string{"NROW", "NCOL"}[d], x))[0], c.String("prefix")
	return value.Of(convert.GenerateNames(prefix, count))
}

func setLabels(c *eval.Call) value.Value {
	x, replacement, d := c.Arg("x"), c.Arg("value"), 0
	if c.Name() == "colnames<-" {
		d = 1
	}
	if value.IsFrame(x) {
		return c.Invoke([]string{"row.names<-", "names<-"}[d], x, replacement)
	}
	rank, oldDimnames := dispatchDim(c, x).Len(), dispatchDimnames(c, x)
	switch {
	case oldDimnames == value.Null && replacement == value.Null:
		return x
	case rank == 0 && d == 0:
		panic(value.Errorf("attempt to set 'rownames' on an object with no dimensions"))
	case rank <= d:
		panic(value.Errorf("attempt to set 'colnames' on an object with less than two dimensions"))
	}
	dimnames := value.Make[value.Value](rank)
	copy(dimnames.V, value.AsList(oldDimnames))
	dimnames.V[d] = replacement
	return c.Invoke("dimnames<-", x, value.WithNames(dimnames, value.Names(oldDimnames)))
}

func provideDimnames(c *eval.Call) value.Value {
	x, bases := c.Arg("x"), c.List("base").V
	if len(bases) == 0 {
		panic(c.NewArgumentError("base", "a list of labels"))
	}
	dimnames := value.Make[value.Value](len(value.Dim(x)))
	for d, n := range value.Dim(x) {
		dimnames.V[d] = value.StringsOrNull(value.DimLabels(x, d))
		if dimnames.V[d] != value.Null {
			continue
		}
		base := value.Of(value.Labels(bases[d%len(bases)]))
		dimnames.V[d] = base.Recycle(n)
		if c.Bool("unique") {
			dimnames.V[d] = c.Invoke("make.unique", dimnames.V[d], c.Arg("sep"))
		}
	}
	return value.SetAttr(x, "dimnames", value.WithNames(dimnames, value.DimTitles(x)))
}
