package distribution

import (
	"math"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/linalg"
	"chordal/stats/rng"
)

var multivariateBuiltins = []eval.Builtin{
	{
		Name: "mvrnorm", Package: "MASS", Params: "n = 1, mu, Sigma, tol = 1e-06, empirical = FALSE, EISPACK = FALSE",
		Unsupported: "EISPACK", EvaluationOrder: "mu Sigma", Fn: drawMultiNormal,
		Help: "Draws n rows from a multivariate normal distribution. With empirical = TRUE, their sample mean and " +
			"covariance are exactly mu and Sigma.",
		Example: `cov(mvrnorm(10, c(0, 0), matrix(c(2, 1, 1, 2), 2), empirical = TRUE))`,
	},
	{
		Name: "rWishart", Params: "n, df, Sigma", Fn: drawWishart,
		Help: "Draws an array of n Wishart matrices, whose mean is df * Sigma.", Example: `rWishart(1, 5, diag(2))`,
	},
}

func drawMultiNormal(c *eval.Call) value.Value {
	n, mean, sigma := c.Count("n"), c.Floats("mu"), convert.AsSquareMatrix(c.Arg("Sigma"), "Sigma")
	if len(mean) != sigma.Rows {
		panic(value.Errorf("incompatible arguments: 'mu' has length %d, and 'Sigma' has %d rows", len(mean),
			sigma.Rows))
	}
	tolerance, isEmpirical := c.Float("tol"), c.Bool("empirical")
	if isEmpirical && (n <= len(mean) || len(mean) == 0) {
		panic(value.Errorf("'empirical = TRUE' needs more rows than variables"))
	}
	if math.IsNaN(tolerance) {
		panic(c.NewArgumentError("tol", "a number"))
	}
	x := vectorargs.DrawInterruptible(c, matrixargs.EstimateDrawSteps(n, len(mean)),
		func(g *rng.Generator) linalg.Matrix {
			root, _, err := linalg.SpectralRoot(sigma, tolerance)
			if err != nil {
				panic(value.Errorf("'Sigma' is not positive definite"))
			}
			z := g.NormalMatrix(n, len(mean))
			if isEmpirical {
				z = value.Must(linalg.Whiten(z))
			}
			return linalg.MulTransposed(z, root).ShiftColumns(mean)
		})
	names := value.Names(c.Arg("mu"))
	if names == nil {
		names = convert.RowLabels(c.Arg("Sigma"))
	}
	if n == 1 {
		return value.WithNames(value.Of(x.Data), names)
	}
	return convert.FromMatrix(x, nil, names)
}

func drawWishart(c *eval.Call) value.Value {
	n, df, sigma := c.Count("n"), c.Float("df"), convert.AsSquareMatrix(c.Arg("Sigma"), "Sigma")
	factor := matrixargs.FactorizeCholesky(c, sigma, "Sigma")
	if !(df >= float64(sigma.Rows)) {
		panic(value.Errorf("inconsistent degrees of freedom and dimension"))
	}
	draws := make([]float64, 0, value.CheckLength(float64(n)*float64(len(sigma.Data))))
	for range n {
		c.CheckInterrupt()
		draws = append(draws, args.Generator(c.Interp).Wishart(df, factor).Data...)
	}
	return value.WithDim(value.Of(draws), sigma.Rows, sigma.Rows, n)
}
