package linalg

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/value"
	"chordal/stats/linalg"
)

var symmetryBuiltins = []eval.Builtin{
	{
		Name: "isSymmetric", Params: "object, ...", Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value {
			return c.InvokeOn("isSymmetric.matrix", c.Arg("object"), c.LazyDots()...)
		},
		Help:    "Tests whether a matrix equals its transpose, to rounding error and with the same dimnames.",
		Example: `isSymmetric(diag(2))`,
	},
	{
		Name: "isSymmetric.matrix", Unsupported: "...",
		Fn:     func(c *eval.Call) value.Value { return value.Lgl(isSymmetric(c)) },
		Params: `object, tol = 2.220446049250313e-14, tol1 = 8 * tol, trans = "C", ..., check.attributes = TRUE`,
		Help: "Tests whether a matrix equals its transpose within tol, and whether its first two and last two rows " +
			"equal their columns within tol1.\n\n" +
			`A complex matrix is compared with its conjugate transpose, unless trans is "T".`,
		Example: `isSymmetric(matrix(c(1, 2, 2.001, 1), 2), tol = 0.01)`,
	},
}

func isSymmetric(c *eval.Call) bool {
	x := c.Arg("object")
	if !value.IsMatrix(x) {
		panic(c.NewArgumentError("object", "a matrix"))
	}
	switch {
	case value.Dim(x)[0] != value.Dim(x)[1] || c.Bool("check.attributes") && !hasSymmetricDimnames(x):
		return false
	case x.Type() == value.ComplexType:
		return isComplexSymmetric(c, x)
	case !value.IsNumeric(x):
		return value.Identical(value.WithoutAttributes(x), value.WithoutAttributes(c.Invoke("t", x)))
	}
	a := matrixargs.ReadMatrix(c, "object")
	return linalg.IsSymmetric(a, matrixargs.ReadTolerance(c)) &&
		testOuterRows(c, a.Rows, func(i int, tolerance float64) bool { return linalg.IsRowSymmetric(a, i, tolerance) })
}

func hasSymmetricDimnames(x value.Value) bool {
	axisNames := value.DimTitles(x)
	return slices.Equal(value.DimLabels(x, 0), value.DimLabels(x, 1)) &&
		(axisNames == nil || axisNames[0] == axisNames[1])
}

// isComplexSymmetric compares the square matrix x with its conjugate transpose if trans is "C", and otherwise with its
// transpose.
func isComplexSymmetric(c *eval.Call, x value.Value) bool {
	n, transposed := value.Dim(x)[0], c.Invoke("t", x)
	if c.OneOf("trans", "C", "T") == "C" {
		transposed = c.Invoke("Conj", transposed)
	}
	cells, transposedCells := value.AsComplexes(x), value.AsComplexes(transposed)
	isEqual := func(start, end int, tolerance float64) bool {
		comparison := c.Invoke("all.equal", value.Of(cells[start:end]), value.Of(transposedCells[start:end]),
			value.Num(tolerance))
		return comparison.Type() == value.LogicalType
	}
	return isEqual(0, n*n, matrixargs.ReadTolerance(c)) &&
		testOuterRows(c, n, func(i int, tolerance float64) bool { return isEqual(i*n, (i+1)*n, tolerance) })
}

// testOuterRows reports whether isRowSymmetric holds, at the tolerance tol1, for the first two and last two of n rows.
// An empty tol1 disables the test.
func testOuterRows(c *eval.Call, n int, isRowSymmetric func(i int, tolerance float64) bool) bool {
	if n < 2 || c.Has("tol1") && c.Arg("tol1").Len() == 0 {
		return true
	}
	tolerance := 8 * matrixargs.ReadTolerance(c) // the default, without the cost of evaluating it
	if c.Has("tol1") {
		tolerance = c.NonNegative("tol1")
	}
	return !slices.ContainsFunc([]int{0, 1, n - 2, n - 1}, func(i int) bool { return !isRowSymmetric(i, tolerance) })
}
