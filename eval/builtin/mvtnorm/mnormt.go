package mvtnorm

import (
	"math"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/dist"
	"chordal/stats/linalg"
	"chordal/stats/rng"
)

var mnormtBuiltins = []eval.Builtin{
	{
		Name: "rmnorm", Package: "mnormt", Params: "n = 1, mean = rep(0, d), varcov, sqrt = NULL", Fn: drawMnormtRows,
		Help: "Draws n rows from a multivariate normal distribution, as the package mnormt does.\n\n" +
			"sqrt, if given, replaces varcov: it is any matrix whose crossprod is the covariance matrix. One row or " +
			"one column becomes a vector.",
		Example: `rmnorm(3, c(0, 10), matrix(c(2, 1, 1, 2), 2))`,
	},
	{
		Name: "dmnorm", Package: "mnormt", Params: "x, mean = rep(0, d), varcov, log = FALSE", Fn: computeMnormtDensity,
		Help: "Gives the multivariate normal density at a point, or at each row of a matrix, as the package " +
			"mnormt does.",
		Example: `dmnorm(c(0, 1), varcov = matrix(c(2, 1, 1, 2), 2))`,
	},
}

func factorizeVarcov(c *eval.Call) linalg.Cholesky {
	varcov := convert.AsMatrix(c.Arg("varcov"), "varcov")
	if varcov.Rows != varcov.Cols || varcov.Rows == 0 || !linalg.IsSymmetric(varcov, covarianceTolerance) {
		panic(c.NewArgumentError("varcov", "a symmetric matrix"))
	}
	return matrixargs.FactorizeCholesky(c, varcov, "varcov")
}

// readMean returns the argument mean, with one element for each of variableCount variables.
func readMean(c *eval.Call, variableCount int) []float64 {
	if !c.Has("mean") {
		return make([]float64, variableCount)
	}
	mean := c.Floats("mean")
	if len(mean) != 1 && len(mean) != variableCount {
		panic(c.NewArgumentError("mean", "one number, or one for each variable"))
	}
	return value.AsDoubles(value.Of(mean).Recycle(variableCount))
}

func drawMnormtRows(c *eval.Call) value.Value {
	var root linalg.Matrix
	rootParam := "sqrt"
	if c.HasNonNull("sqrt") {
		root = convert.AsSquareMatrix(c.Arg("sqrt"), "sqrt")
	} else {
		root, rootParam = factorizeVarcov(c).U, "varcov"
	}
	n, mean := c.Count("n"), readMean(c, root.Cols)
	x := vectorargs.DrawInterruptible(c, matrixargs.EstimateDrawSteps(n, len(mean)),
		func(g *rng.Generator) linalg.Matrix { return linalg.Cross(g.NormalMatrix(len(mean), n), root) })
	return c.Invoke("drop", convert.FromMatrix(x.ShiftColumns(mean), nil, convert.ColumnLabels(c.Arg(rootParam))))
}

func computeMnormtDensity(c *eval.Call) value.Value {
	x, factor := convert.AsMatrix(c.Arg("x"), "x"), factorizeVarcov(c)
	if !value.IsMatrix(c.Arg("x")) && !value.IsFrame(c.Arg("x")) && factor.U.Cols > 1 {
		x = x.Transpose()
	}
	if x.Cols != factor.U.Cols {
		panic(c.NewArgumentError("x", "a point, or rows, with an element for each column of 'varcov'"))
	}
	mean := readMean(c, x.Cols)
	densities := c.RunInterruptible(len(x.Data)*x.Cols, func() []float64 {
		return dist.MultiNormalLogDensities(x, mean, factor)
	})
	if !c.Bool("log") {
		densities = value.Map(densities, math.Exp)
	}
	return value.Of(densities)
}
