package array

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var constructBuiltins = []eval.Builtin{
	{
		Name: "matrix", Params: "data = NA, nrow = 1, ncol = 1, byrow = FALSE, dimnames = NULL", Fn: makeMatrix,
		Help:    "Creates a matrix, filled by column unless byrow is TRUE.",
		Example: `matrix(1:6, nrow = 2, byrow = TRUE)`,
	},
	{
		Name: "array", Params: "data = NA, dim = length(data), dimnames = NULL", Fn: makeArray,
		Help:    "Creates an array. The first index varies fastest.",
		Example: `array(1:4, c(2, 2), list(A = c("a1", "a2"), B = c("b1", "b2")))`,
	},
	{
		Name: "as.matrix", Params: "x, ...", Inert: "...", Generic: eval.S3,
		Fn:      func(c *eval.Call) value.Value { return vectorargs.AsColumn(c.Vector("x")) },
		Help:    "Converts a data frame to a matrix, or a vector to a one-column matrix.",
		Example: `as.matrix(c(a = 1, b = 2))`,
	},
	{
		Name: "as.array", Params: "x, ...", Unsupported: "...", Generic: eval.Internal, Fn: asArray,
		Help:    "Converts a vector to a one-dimensional array.",
		Example: `as.array(c(a = 1, b = 2))`,
	},
	{
		Name: "diag", Params: "x = 1, nrow, ncol, names = TRUE", Fn: extractOrMakeDiagonal,
		Help: "Returns a matrix's diagonal, the diagonal matrix of a vector, or the identity matrix of a given " +
			"size.",
		Example: `diag(2); diag(c(3, 4)); diag(matrix(1:4, 2))`,
	},
	{
		Name: "diag<-", Params: "x, value", Fn: setDiagonal,
		Help:    "Replaces a matrix's diagonal.",
		Example: `x <- matrix(1, 2, 2); diag(x) <- 0; x`,
	},
	{
		Name: "mat.or.vec", Params: "nr, nc", Fn: func(c *eval.Call) value.Value {
			zeros := value.Make[float64](value.CheckLength(float64(c.Count("nr")) * float64(c.Count("nc"))))
			if c.Count("nc") == 1 {
				return zeros
			}
			return value.WithDim(zeros, c.Count("nr"), c.Count("nc"))
		},
		Help:    "Creates a matrix of zeros, or a vector if it would have one column.",
		Example: `mat.or.vec(2, 3)`,
	},
}

func makeMatrix(c *eval.Call) value.Value {
	data, rowCount, columnCount := vectorargs.ReadCells(c, "data"), c.Count("nrow"), c.Count("ncol")
	n := data.Len()
	inferExtent := func(otherExtent int) int {
		if otherExtent == 0 && n > 0 {
			panic(value.Errorf("data is too long"))
		}
		return (n + otherExtent - 1) / max(otherExtent, 1) * min(n, 1)
	}
	if !c.Has("nrow") {
		rowCount = inferExtent(columnCount)
	} else if !c.Has("ncol") {
		columnCount = inferExtent(rowCount)
	}
	cells := data.Recycle(value.CheckLength(float64(rowCount) * float64(columnCount)))
	warnOfLengthMismatch(c, n, rowCount, columnCount)
	if c.Bool("byrow") {
		cells = value.PermuteCells(cells, []int{columnCount, rowCount}, []int{1, 0})
	}
	return applyDimnames(c, value.WithDim(cells, rowCount, columnCount))
}

func warnOfLengthMismatch(c *eval.Call, n, rowCount, columnCount int) {
	switch {
	case n <= 1:
	case rowCount*columnCount == 0:
		c.Warnf("non-empty data for zero-extent matrix")
	case rowCount*columnCount%n == 0:
	case max(n, rowCount)%min(n, rowCount) != 0:
		c.Warnf("data length [%d] is not a sub-multiple or multiple of the number of rows [%d]", n, rowCount)
	case max(n, columnCount)%min(n, columnCount) != 0:
		c.Warnf("data length [%d] is not a sub-multiple or multiple of the number of columns [%d]", n, columnCount)
	default:
		c.Warnf("data length differs from size of matrix: [%d != %d x %d]", n, rowCount, columnCount)
	}
}

func applyDimnames(c *eval.Call, x value.Value) value.Value {
	if c.Arg("dimnames").Len() == 0 {
		return x
	}
	return value.SetAttr(x, "dimnames", c.Arg("dimnames"))
}

func makeArray(c *eval.Call) value.Value {
	data, dim, cellCount := vectorargs.ReadCells(c, "data"), c.Floats("dim"), 1.0
	if len(dim) == 0 {
		panic(value.Errorf("'dim' cannot be of length 0"))
	}
	for _, n := range dim {
		if !(n >= 0) {
			panic(c.NewArgumentError("dim", "extents of zero or more"))
		}
		cellCount *= math.Trunc(n)
	}
	return applyDimnames(c, value.SetAttr(data.Recycle(value.CheckLength(cellCount)), "dim", c.Arg("dim")))
}

func asArray(c *eval.Call) value.Value {
	x := c.Vector("x")
	if value.Dim(x) != nil {
		return x
	}
	if x == value.Null || value.IsFrame(x) {
		panic(c.NewArgumentError("x", "a vector"))
	}
	return value.WithDimNames(value.WithDim(x, x.Len()), nil, value.Names(x))
}

// readArray returns the named argument, converting a data frame to a matrix.
func readArray(c *eval.Call, name string) value.Vector {
	x := c.Arg(name)
	if value.IsFrame(x) {
		return value.AsVector(c.Invoke("as.matrix", x))
	}
	return c.Vector(name)
}

func listDiagonalPositions(rowCount, columnCount int) []int {
	return value.Map(value.Range(min(rowCount, columnCount)), func(i int) int { return i * (rowCount + 1) })
}

func extractOrMakeDiagonal(c *eval.Call) value.Value {
	x, keepNames := readArray(c, "x"), c.Bool("names")
	if value.IsFrame(c.Arg("x")) && !value.IsNumeric(x) {
		panic(c.NewArgumentError("x", "numeric"))
	}
	if len(value.Dim(x)) > 1 {
		return extractDiagonal(c, x, keepNames)
	}
	rowCount := x.Len()
	switch {
	case c.Has("nrow"):
		rowCount = c.Count("nrow")
	case rowCount == 1 && !c.Has("ncol"):
		rowCount, x = c.Count("x"), value.Num(1)
	}
	columnCount := rowCount
	if c.Has("ncol") {
		columnCount = c.Count("ncol")
	}
	if x.Len() == 0 && min(rowCount, columnCount) > 0 {
		panic(value.Errorf("'x' must have positive length"))
	}
	if x == value.Null || x.Type() > value.ComplexType {
		x = value.Coerce(x, value.DoubleType)
	}
	result := value.MakeVector(x.Type(), value.CheckLength(float64(rowCount)*float64(columnCount)))
	result.Put(listDiagonalPositions(rowCount, columnCount), x)
	return value.WithDim(result, rowCount, columnCount)
}

func extractDiagonal(c *eval.Call, x value.Vector, keepNames bool) value.Value {
	if !value.IsMatrix(x) {
		panic(value.Errorf("'x' is an array, but not one-dimensional."))
	}
	if c.Has("nrow") || c.Has("ncol") {
		panic(value.Errorf("'nrow' or 'ncol' cannot be specified when 'x' is a matrix"))
	}
	dim := value.Dim(x)
	result := x.Take(listDiagonalPositions(dim[0], dim[1]))
	rowLabels, columnLabels, n := value.DimLabels(x, 0), value.DimLabels(x, 1), result.Len()
	if keepNames && rowLabels != nil && columnLabels != nil && slices.Equal(rowLabels[:n], columnLabels[:n]) {
		return value.WithNames(result, rowLabels[:n])
	}
	return result
}

func setDiagonal(c *eval.Call) value.Value {
	x, replacement := c.Arg("x"), c.Arg("value")
	dim := value.AsInts(dispatchDim(c, x))
	if len(dim) != 2 {
		panic(value.Errorf("only matrix diagonals can be replaced"))
	}
	n := min(dim[0], dim[1])
	if replacement.Len() != 1 && replacement.Len() != n {
		panic(value.Errorf("replacement diagonal has wrong length"))
	}
	return c.Invoke("replace", x, value.WithDim(value.Sequence(1, n).Recycle(2*n), n, 2), replacement)
}
