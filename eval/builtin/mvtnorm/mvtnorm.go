// Package mvtnorm provides the density and random draws of the multivariate normal distribution.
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

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "mvtnorm", Title: "mvtnorm: the multivariate normal distribution", Package: "mvtnorm",
	Tables: [][]eval.Builtin{mvtnormBuiltins, mnormtBuiltins},
}

var mvtnormBuiltins = []eval.Builtin{
	{
		Name: "dmvnorm", Params: "x, mean, sigma, log = FALSE, checkSymmetry = TRUE", Fn: computeMultiNormalDensity,
		Help: "Gives the multivariate normal density at a point, or at each row of a matrix. The mean is 0 and " +
			"sigma the identity unless given.",
		Example: `dmvnorm(c(0, 1), sigma = matrix(c(2, 1, 1, 2), 2))`,
	},
	{
		Name: "rmvnorm", EvaluationOrder: "sigma mean", Fn: drawMultiNormalRows,
		Params: `n, mean = rep(0, nrow(sigma)), sigma = diag(length(mean)), method = c("eigen", "svd", "chol"), ` +
			`pre0.9_9994 = FALSE, checkSymmetry = TRUE, rnorm = stats::rnorm`,
		Unsupported: "rnorm",
		Help:        "Draws n rows from a multivariate normal distribution.",
		Example:     `rmvnorm(3, c(0, 10), matrix(c(2, 1, 1, 2), 2))`,
	},
}

// covarianceTolerance is the tolerance of the symmetry and semidefiniteness checks on a covariance matrix.
const covarianceTolerance = 0x1p-26

func readCovariance(c *eval.Call, mean []float64) linalg.Matrix {
	sigma := convert.AsSquareMatrix(c.Arg("sigma"), "sigma")
	if c.Bool("checkSymmetry") && !linalg.IsSymmetric(sigma, covarianceTolerance) {
		panic(value.Errorf("sigma must be a symmetric matrix"))
	}
	if len(mean) != sigma.Rows {
		panic(value.Errorf("mean and sigma have non-conforming size"))
	}
	return sigma
}

func computeMultiNormalDensity(c *eval.Call) value.Value {
	x, names := convert.AsMatrix(c.Arg("x"), "x"), convert.RowLabels(c.Arg("x"))
	if !value.IsMatrix(c.Arg("x")) && !value.IsFrame(c.Arg("x")) {
		x, names = x.Transpose(), nil
	}
	mean, sigma := make([]float64, x.Cols), linalg.Identity(x.Cols)
	if c.Has("mean") {
		mean = c.Floats("mean")
		if len(mean) != x.Cols {
			panic(value.Errorf("x and mean have non-conforming size"))
		}
	}
	if c.Has("sigma") {
		sigma = readCovariance(c, mean)
	}
	factor := matrixargs.FactorizeCholesky(c, sigma, "sigma")
	densities := c.RunInterruptible(len(x.Data)*x.Cols, func() []float64 {
		return dist.MultiNormalLogDensities(x, mean, factor)
	})
	if !c.Bool("log") {
		densities = value.Map(densities, math.Exp)
	}
	return value.WithNames(value.Of(densities), names)
}

func drawMultiNormalRows(c *eval.Call) value.Value {
	if !c.Has("mean") && !c.Has("sigma") {
		panic(value.Errorf("'mean' or 'sigma' must be supplied"))
	}
	n, mean := c.Count("n"), c.Floats("mean")
	sigma, method, isColumnMajor := readCovariance(c, mean), c.Choice("method"), c.Bool("pre0.9_9994")
	x := vectorargs.DrawInterruptible(c, matrixargs.EstimateDrawSteps(n, len(mean)),
		func(g *rng.Generator) linalg.Matrix {
			scaledVectors, vectors, err := linalg.SpectralRoot(sigma, covarianceTolerance)
			if err != nil {
				panic(value.Errorf("'sigma' is not a covariance matrix: %v", err))
			}
			root := linalg.MulTransposed(vectors, scaledVectors)
			if method == "chol" {
				u, pivot, _ := linalg.PivotedCholesky(sigma, -1)
				root.SetSubmatrix(value.Range(u.Rows), pivot, u)
			}
			if isColumnMajor {
				return linalg.Mul(g.NormalMatrix(n, len(mean)), root)
			}
			return linalg.Cross(g.NormalMatrix(len(mean), n), root)
		})
	return convert.FromMatrix(x.ShiftColumns(mean), nil, value.Names(c.Arg("mean")))
}
