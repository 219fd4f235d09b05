package ggm

import (
	"context"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
)

var triangularBuiltins = []eval.Builtin{
	{
		Name: "swp", Params: "V, b", Fn: func(c *eval.Call) value.Value {
			s := convert.AsCovariance(c.Arg("V"), "V")
			sweptVariables := indices.Distinct(s.ResolveSubscript(c.Arg("b")))
			return s.LabelMatrix(matrixargs.RunMatrixEngine(c, s.Matrix, func(context.Context) (linalg.Matrix, error) {
				return gauss.Sweep(s.Matrix, sweptVariables)
			}))
		},
		Help: "Sweeps a covariance matrix on the variables b.\n\n" +
			"The other variables' rows then contain their regression coefficients on b, and their residual " +
			"covariances. The block of b contains minus its inverse.",
		Example: `swp(cov(marks), 3)`,
	},
	{
		Name: "triDec", Params: "Sigma", Fn: decomposeTriangular,
		Help: "Regresses each variable of a covariance matrix on all the later ones.\n\n" +
			"The rows of A contain the coefficients with their signs changed, and Delta the residual variances. B is " +
			"the inverse of A, so Sigma is B diag(Delta) B'.",
		Example: `triDec(cov(marks[1:3]))`,
	},
	{
		Name: "rnormDag", Params: "n, A, Delta", Fn: drawRecursiveNormals,
		Help:    "Draws n normal cases of mean zero from recursive regressions, given as by triDec.",
		Example: "parts <- triDec(cov(marks))\nrnormDag(3, parts$A, parts$Delta)",
	},
	{
		Name: "rsphere", Params: "n, d", Fn: func(c *eval.Call) value.Value {
			return convert.FromMatrix(gauss.NormalizeRows(drawStandardNormals(c, c.Count("n"), c.Count("d"))), nil, nil)
		},
		Help: "Draws n points uniformly from the surface of the unit sphere in d dimensions.", Example: `rsphere(4, 3)`,
	},
	{
		Name: "rcorr", Params: "d", Fn: func(c *eval.Call) value.Value {
			return convert.FromMatrix(
				linalg.Correlation(linalg.RowGram(drawStandardNormals(c, c.Count("d"), c.Count("d")))), nil, nil)
		},
		Help: "Draws a correlation matrix of order d: the inner products of d points on a sphere (Marsaglia and " +
			"Olkin 1984).",
		Example: `rcorr(3)`,
	},
}

func drawStandardNormals(c *eval.Call, rowCount, columnCount int) linalg.Matrix {
	value.CheckLength(float64(rowCount) * float64(columnCount))
	return value.Must(gauss.DrawNormals(c.Context(), args.Generator(c.Interp), rowCount, columnCount))
}

func decomposeTriangular(c *eval.Call) value.Value {
	s := convert.AsCovariance(c.Arg("Sigma"), "Sigma")
	decomposition := matrixargs.RunMatrixEngine(c, s.Matrix, func(context.Context) (gauss.Triangular, error) {
		return gauss.NewTriangular(s.Matrix)
	})
	delta := value.Of(decomposition.Variances)
	if s.IsNamed {
		delta = value.WithNames(delta, s.Names)
	}
	return value.NewList(value.Named("A", s.LabelMatrix(decomposition.A)),
		value.Named("B", s.LabelMatrix(decomposition.B)), value.Named("Delta", delta))
}

func drawRecursiveNormals(c *eval.Call) value.Value {
	a, variances := convert.AsSquareMatrix(c.Arg("A"), "A"), c.Floats("Delta")
	for j := range a.Cols {
		if a.At(j, j) != 1 || slices.ContainsFunc(a.Col(j)[j+1:], func(x float64) bool { return x != 0 }) {
			panic(c.NewArgumentError("A", "upper triangular, with ones on its diagonal"))
		}
	}
	if len(variances) != a.Rows || slices.ContainsFunc(variances, func(x float64) bool { return !(x >= 0) }) {
		panic(c.NewArgumentError("Delta", "a variance for each row of 'A'"))
	}
	return convert.FromMatrix(gauss.DrawRecursive(drawStandardNormals(c, c.Count("n"), a.Rows), a, variances), nil,
		convert.ColumnLabels(c.Arg("A")))
}
