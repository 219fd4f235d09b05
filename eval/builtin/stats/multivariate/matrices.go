package multivariate

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/linalg"
)

var matrixBuiltins = []eval.Builtin{
	{
		Name: "toeplitz", Params: "x, r = NULL, symmetric = is.null(r)", Fn: buildToeplitz,
		Help: "Makes the matrix that has x as its first column and r as its first row, and is constant along each " +
			"diagonal.",
		Example: `toeplitz(0.5^(0:2))`,
	},
	{
		Name: "embed", Params: "x, dimension = 1", Fn: embedSeries,
		Help:    "Returns the matrix whose columns are a series and its lags.",
		Example: `embed(1:5, 2)`,
	},
	{
		Name: "ginv", Package: "MASS", Params: "X, tol = 1.4901161193847656e-08", Fn: func(c *eval.Call) value.Value {
			tolerance := matrixargs.ReadTolerance(c)
			invert := func(x linalg.Matrix) linalg.Matrix { return value.Must(linalg.PseudoInverse(x, tolerance)) }
			return convert.FromMatrix(matrixargs.RunFactorization(c, matrixargs.ReadFiniteMatrix(c, "X"), invert), nil,
				nil)
		},
		Help: "Gives the Moore-Penrose inverse of a matrix.", Example: `ginv(matrix(1, 2, 2))`,
	},
}

func buildToeplitz(c *eval.Call) value.Value {
	rowParam := "r"
	if c.Bool("symmetric") {
		rowParam = "x"
	}
	for _, name := range []string{"x", rowParam} {
		v := c.Arg(name)
		if value.IsObject(v) && value.Dim(v) == nil || len(value.Dim(v)) > 1 {
			panic(c.NewArgumentError(name, "a vector without a class or dimensions"))
		}
	}
	x := vectorargs.ReadCells(c, "x")
	r, n := vectorargs.ReadCells(c, rowParam), x.Len()
	if value.Mode(r) != value.Mode(x) {
		panic(c.NewArgumentError("r", "of the same mode as 'x'"))
	}
	value.CheckLength(float64(n) * float64(r.Len()))
	// Each column is a contiguous slice of the diagonals, listed from the top right corner.
	upperIndexes := value.Range(r.Len())[min(1, r.Len()):]
	slices.Reverse(upperIndexes)
	diagonals := value.Concat(r.Take(upperIndexes), x)
	columns := value.Map(value.Range(r.Len()), func(j int) value.Value {
		return diagonals.Slice(len(upperIndexes)-j, len(upperIndexes)-j+n)
	})
	return value.WithDim(value.Concat(append(columns, diagonals.Slice(0, 0))...), n, r.Len())
}

func embedSeries(c *eval.Call) value.Value {
	if value.IsFrame(c.Arg("x")) || value.IsFactor(c.Arg("x")) {
		panic(c.NewArgumentError("x", "a vector or matrix"))
	}
	x, lagCount := vectorargs.AsColumn(c.Vector("x")), c.Int("dimension")
	dim := value.Dim(x)
	if lagCount < 1 || lagCount > dim[0] {
		panic(value.Errorf("wrong embedding dimension"))
	}
	rowCount := dim[0] - lagCount + 1
	var columns []value.Value
	for lag := range lagCount {
		for j := range dim[1] {
			start := j*dim[0] + lagCount - 1 - lag
			columns = append(columns, x.Slice(start, start+rowCount))
		}
	}
	return value.WithDim(value.Concat(columns...), rowCount, len(columns))
}
