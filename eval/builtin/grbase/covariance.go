package grbase

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/gauss"
)

var covarianceBuiltins = []eval.Builtin{
	{
		Name: "cov2pcor", Params: "V",
		Fn:      func(c *eval.Call) value.Value { return matrixargs.ComputePartialCorrelations(c, "V") },
		Help:    "Returns the partial correlations from a covariance matrix, as parcor does.",
		Example: `round(cov2pcor(cov(mathmark)), 2)`,
	},
	{
		Name: "conc2pcor", Params: "K", Fn: func(c *eval.Call) value.Value {
			k := convert.AsCovariance(c.Arg("K"), "K")
			return k.LabelMatrix(gauss.PartialCorrelations(k.Matrix))
		},
		Help:    "Returns the partial correlations from a concentration matrix, the inverse of a covariance matrix.",
		Example: `round(conc2pcor(solve(cov(mathmark))), 2)`,
	},
	{
		Name: "solveSPD", Params: "X", Fn: func(c *eval.Call) value.Value {
			return convert.FromMatrix(matrixargs.Invert(c, convert.AsCovariance(c.Arg("X"), "X").Matrix), nil, nil)
		},
		Help: "Inverts a symmetric positive definite matrix.", Example: `solveSPD(anger)`,
	},
}
