package linalg

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/linalg"
)

var spectralBuiltins = []eval.Builtin{
	{
		Name: "eigen", Params: "x, symmetric, only.values = FALSE, EISPACK = FALSE", Inert: "EISPACK", Fn: computeEigen,
		Help:    "Returns the eigenvalues of a square matrix, in decreasing order, and its eigenvectors as columns.",
		Example: `eigen(matrix(c(2, 1, 1, 2), 2))`,
	},
	{
		Name: "print.eigen", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			c.Printf("eigen() decomposition\n")
			c.InvokeOn("print", value.With(c.Arg("x"), "class", value.Null), c.Dots()...)
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints eigenvalues and eigenvectors.", Example: `eigen(cor(cars))`,
	},
	{
		Name: "svd", Params: "x, nu = min(dim(x)), nv = min(dim(x)), LINPACK = FALSE", Unsupported: "LINPACK",
		Fn:   computeSVD,
		Help: "Returns d, u and v with x equal to u %*% diag(d) %*% t(v).", Example: `svd(matrix(1:6, 3))$d`,
	},
}

func computeEigen(c *eval.Call) value.Value {
	x, computeVectors := matrixargs.ReadFiniteMatrix(c, "x"), !c.Bool("only.values")
	if x.Rows != x.Cols {
		panic(value.Errorf("non-square matrix in 'eigen'"))
	}
	matrixargs.CheckAllocation(x, matrixargs.FactorizationCopyCount)
	if computeVectors {
		matrixargs.CheckAllocation(x, matrixargs.VectorCopyCount)
	}
	var values, vectors value.Vector
	if c.Has("symmetric") && c.Bool("symmetric") || !c.Has("symmetric") && linalg.IsSymmetric(x, 100*linalg.Epsilon) {
		c.DoInterruptible(len(x.Data)*x.Rows, func() {
			eigenvalues, eigenvectors, err := linalg.SymmetricEigen(x, computeVectors)
			value.Check(err)
			values, vectors = value.Of(eigenvalues), value.Of(eigenvectors.Data)
		})
	} else {
		var eigenvalues, eigenvectors []complex128
		var err error
		c.DoInterruptible(len(x.Data)*x.Rows, func() {
			eigenvalues, eigenvectors, err = linalg.Eigen(x, computeVectors)
		})
		value.Check(err)
		values, vectors = value.Of(eigenvalues), value.Of(eigenvectors)
		if !slices.ContainsFunc(eigenvalues, func(z complex128) bool {
			return math.Abs(imag(z)) > 10*linalg.Epsilon*math.Abs(real(z))
		}) {
			getRealPart := func(z complex128) float64 { return real(z) }
			values = value.Of(value.Map(eigenvalues, getRealPart))
			vectors = value.Of(value.Map(eigenvectors, getRealPart))
		}
	}
	if !computeVectors {
		return value.NewList(value.Named("values", values), value.Named("vectors", value.Null))
	}
	return value.WithClass(
		value.NewList(value.Named("values", values), value.Named("vectors", value.WithDim(vectors, x.Rows, x.Rows))),
		"eigen")
}

func computeSVD(c *eval.Call) value.Value {
	x := matrixargs.ReadFiniteMatrix(c, "x")
	readVectorCount := func(name string, maxCount int) int {
		if !c.Has(name) {
			return min(x.Rows, x.Cols)
		}
		count := min(c.Count(name), maxCount)
		value.CheckLength(float64(count) * float64(maxCount))
		return count
	}
	result := matrixargs.ComputeSVD(c, x, readVectorCount("nu", x.Rows), readVectorCount("nv", x.Cols))
	fields := []value.Arg{value.Named("d", value.Of(result.Values))}
	if result.U.Cols > 0 {
		fields = append(fields, value.Named("u", convert.FromMatrix(result.U, nil, nil)))
	}
	if result.V.Cols > 0 {
		fields = append(fields, value.Named("v", convert.FromMatrix(result.V, nil, nil)))
	}
	return value.NewList(fields...)
}
