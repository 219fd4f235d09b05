package linalg

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
	"chordal/stats/special"
)

var solveBuiltins = []eval.Builtin{
	{
		Name: "solve", Params: "a, b, tol = 2.220446049250313e-16, LINPACK = FALSE, ...", Unsupported: "LINPACK ...",
		Generic: eval.S3, Fn: solveSystem,
		Help:    "Solves a %*% x = b for x. Without b it returns the inverse of a.",
		Example: `solve(matrix(c(2, 1, 1, 2), 2))`,
	},
	{
		Name: "det", Params: "x, ...", Unsupported: "...", Borrows: true, Fn: func(c *eval.Call) value.Value {
			logModulus, sign := matrixargs.RunFactorization(c, matrixargs.ReadSquareMatrix(c, "x"),
				linalg.NewLU).LogDet()
			return value.Num(float64(sign) * special.Exp(logModulus))
		},
		Help: "Returns the determinant of a square matrix.", Example: `det(matrix(1:4, 2))`,
	},
	{
		Name: "determinant", Params: "x, logarithm = TRUE, ...", Unsupported: "...", Generic: eval.S3,
		Fn:      computeDeterminant,
		Help:    "Returns the modulus of a determinant, by default its logarithm, and its sign.",
		Example: `determinant(diag(2, 3))$modulus`,
	},
	{
		Name: "chol", Params: "x, pivot = FALSE, LINPACK = FALSE, tol = -1, ...", Unsupported: "LINPACK ...",
		Generic: eval.S3, Fn: factorizeCholesky,
		Help:    "Returns the upper triangular R with t(R) %*% R equal to a positive definite matrix.",
		Example: `chol(matrix(c(4, 2, 2, 3), 2))`,
	},
	{
		Name: "chol2inv", Params: "x, size = NCOL(x), LINPACK = FALSE", Unsupported: "LINPACK",
		Fn: func(c *eval.Call) value.Value {
			invert := func(u linalg.Matrix) linalg.Matrix { return linalg.Cholesky{U: u}.Inverse() }
			return convert.FromMatrix(matrixargs.RunFactorization(c, readTriangular(c, "x", "size"), invert), nil, nil)
		},
		Help: "Inverts a matrix, given its Cholesky factor.", Example: `chol2inv(chol(matrix(c(4, 2, 2, 3), 2)))`,
	},
	{
		Name: "backsolve", Params: "r, x, k = ncol(r), upper.tri = TRUE, transpose = FALSE",
		Fn:   func(c *eval.Call) value.Value { return solveTriangular(c, "r") },
		Help: "Solves an upper triangular system.", Example: `backsolve(matrix(c(2, 0, 1, 2), 2), c(1, 1))`,
	},
	{
		Name: "forwardsolve", Params: "l, x, k = ncol(l), upper.tri = FALSE, transpose = FALSE",
		Fn:   func(c *eval.Call) value.Value { return solveTriangular(c, "l") },
		Help: "Solves a lower triangular system.", Example: `forwardsolve(matrix(c(2, 1, 0, 2), 2), c(1, 1))`,
	},
}

// labelSolution returns x with rowLabels, as a vector if rightHandSide is a vector.
func labelSolution(x linalg.Matrix, rowLabels []string, rightHandSide value.Value) value.Value {
	if !matrixargs.IsTabular(rightHandSide) {
		return value.WithNames(value.Of(x.Data), rowLabels)
	}
	return convert.FromMatrix(x, rowLabels, convert.ColumnLabels(rightHandSide))
}

func solveSystem(c *eval.Call) value.Value {
	if c.Arg("a").Type() == value.ComplexType || c.Has("b") && c.Arg("b").Type() == value.ComplexType {
		return solveComplex(c)
	}
	a := matrixargs.ReadSquareMatrix(c, "a")
	solutionLabels := convert.ColumnLabels(c.Arg("a"))
	tolerance := matrixargs.ReadTolerance(c)
	if a.Rows == 0 {
		panic(value.Errorf("'a' is 0-diml"))
	}
	if !c.Has("b") {
		return convert.FromMatrix(matrixargs.InvertWithTolerance(c, a), solutionLabels, convert.RowLabels(c.Arg("a")))
	}
	b := matrixargs.ReadMatrix(c, "b")
	if b.Rows != a.Rows {
		panic(value.Errorf("'b' (%d x %d) must be compatible with 'a' (%d x %[3]d)", b.Rows, b.Cols, a.Rows))
	}
	x := c.RunInterruptible(len(a.Data)*(a.Cols+b.Cols), func() linalg.Matrix {
		return matrixargs.MustSolve(linalg.Solve(a, b, tolerance))
	})
	return labelSolution(x, solutionLabels, c.Arg("b"))
}

// solveComplex implements solve where a or b is complex.
func solveComplex(c *eval.Call) value.Value {
	a := readOperand(c, "a")
	b, columnLabels := operand{Matrix: linalg.Identity(a.Rows)}, convert.RowLabels(a.source)
	if c.Has("b") {
		b, columnLabels = readOperand(c, "b"), convert.ColumnLabels(c.Arg("b"))
	}
	n := a.Rows
	if a.Cols != n || b.Rows != n {
		panic(value.Errorf("'a' must be square, with as many rows as 'b'"))
	}
	const realElementsPerComplex = 4 // in the equivalent real system
	matrixargs.CheckAllocation(a.Matrix, realElementsPerComplex*matrixargs.FactorizationCopyCount)
	tolerance := matrixargs.ReadTolerance(c)
	result := value.Of(c.RunInterruptible(8*n*n*(n+b.Cols), func() []complex128 {
		return matrixargs.MustSolve(linalg.SolveComplex(a.toComplexMatrix(), b.toComplexMatrix(), tolerance))
	}))
	if b.isVector {
		return value.WithNames(result, convert.ColumnLabels(a.source))
	}
	return value.WithShapeOf(result, convert.FromMatrix(b.Matrix, convert.ColumnLabels(a.source), columnLabels))
}

func computeDeterminant(c *eval.Call) value.Value {
	modulus, sign := matrixargs.RunFactorization(c, matrixargs.ReadSquareMatrix(c, "x"), linalg.NewLU).LogDet()
	if !c.Bool("logarithm") {
		modulus = special.Exp(modulus)
	}
	return value.WithClass(value.NewList(
		value.Named("modulus", value.With(value.Num(modulus), "logarithm", value.Lgl(c.Bool("logarithm")))),
		value.Named("sign", value.Int(sign)),
	), "det")
}

func factorizeCholesky(c *eval.Call) value.Value {
	x := matrixargs.ReadSquareMatrix(c, "x")
	rowLabels := convert.RowLabels(c.Arg("x"))
	columnLabels := convert.ColumnLabels(c.Arg("x"))
	labelFactor := func(u linalg.Matrix, columnLabels []string) *value.Double {
		axisNames := value.DimTitles(c.Arg("x"))
		if axisNames != nil && value.IsMatrix(c.Arg("x")) {
			return value.WithDimNames(convert.FromMatrix(u, nil, nil), axisNames, rowLabels, columnLabels)
		}
		return convert.FromMatrix(u, rowLabels, columnLabels)
	}
	if !c.Bool("pivot") {
		return labelFactor(matrixargs.RunFactorization(c, x, func(x linalg.Matrix) linalg.Matrix {
			return value.Must(linalg.NewCholesky(x)).U
		}), columnLabels)
	}
	var u linalg.Matrix
	var pivot []int
	rank, tolerance := 0, matrixargs.ReadTolerance(c)
	c.DoInterruptible(len(x.Data)*x.Rows, func() { u, pivot, rank = linalg.PivotedCholesky(x, tolerance) })
	if rank < x.Rows {
		c.Warnf("the matrix is either rank-deficient or not positive definite")
	}
	result := value.With(labelFactor(u, selectLabels(columnLabels, pivot)), "pivot", value.ToOneBased(pivot))
	return value.With(result, "rank", value.Int(rank))
}

// selectLabels returns the labels at the indexes in order, or nil if labels is nil.
func selectLabels(labels []string, order []int) []string {
	if labels == nil {
		return nil
	}
	return indices.Pick(labels, order)
}

// readTriangular returns the leading square submatrix of the named argument, of the order in sizeParam. A
// zero on its diagonal is an error.
func readTriangular(c *eval.Call, name, sizeParam string) linalg.Matrix {
	t := matrixargs.ReadMatrix(c, name)
	size := t.Cols
	if c.Has(sizeParam) {
		size = c.Int(sizeParam)
	}
	if size < 1 || size > min(t.Rows, t.Cols) {
		panic(value.Errorf("'%s' must be from 1 to the number of rows and columns of '%s'", sizeParam, name))
	}
	t = t.LeadingSubmatrix(size, size)
	zeroIndex := slices.Index(t.Diagonal(), 0)
	if zeroIndex >= 0 {
		panic(value.Errorf("singular matrix in '%s'. First zero in diagonal [%d]", c.Name(), zeroIndex+1))
	}
	return t
}

func solveTriangular(c *eval.Call, name string) value.Value {
	t, b, solver := readTriangular(c, name, "k"), matrixargs.ReadMatrix(c, "x"), linalg.SolveUpper
	if b.Rows < t.Rows {
		panic(value.Errorf("'x' must have at least %d rows", t.Rows))
	}
	if !c.Bool("upper.tri") {
		t = t.Transpose()
	}
	if c.Bool("upper.tri") == c.Bool("transpose") {
		solver = linalg.SolveUpperTransposed
	}
	x := c.RunInterruptible(len(t.Data)*b.Cols, func() linalg.Matrix {
		return solver(t, b.LeadingSubmatrix(t.Rows, b.Cols))
	})
	if !value.IsMatrix(c.Arg("x")) {
		return value.Of(x.Data)
	}
	return convert.FromMatrix(x, nil, nil)
}
