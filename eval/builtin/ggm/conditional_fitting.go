package ggm

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var conditionalFitBuiltins = []eval.Builtin{
	{
		Name: "icf", Params: "bi.graph, S, start = NULL, tol = 1e-9", Fn: func(c *eval.Call) value.Value {
			fit := invokeFit(c, "fitCovGraph", "bi.graph", value.Named("start.icf", c.Arg("start")))
			return value.NewList(value.Named("Sigmahat", value.Field(fit, "Shat")),
				value.Named("iterations", value.Field(fit, "it")))
		},
		Help: "Returns the covariance matrix Sigmahat that fitCovGraph estimates by iterative conditional fitting, " +
			"and the number of sweeps.",
		Example: `icf(UG(~ Y*X + X*U + U*V + V*Y), stress)$Sigmahat`,
	},
	{
		Name: "icfmag", Params: "mag, S, tol = 1e-9", Fn: func(c *eval.Call) value.Value {
			fit := invokeFit(c, "fitAncestralGraph", "mag")
			concentrations := convert.AsMatrix(value.Field(fit, "Lhat"), "Lhat")
			return value.NewList(value.Named("Sigmahat", value.Field(fit, "Shat")),
				value.Named("Bhat", value.Field(fit, "Bhat")), value.Named("Omegahat", value.Field(fit, "Ohat")),
				value.Named("Lambdahat", convert.FromMatrix(concentrations, nil, nil)),
				value.Named("iterations", value.Field(fit, "it")))
		},
		Help: "Returns the estimates of fitAncestralGraph, as Sigmahat, Bhat, Omegahat and Lambdahat, and the number " +
			"of sweeps.",
		Example: `icfmag(makeMG(dg = DAG(algebra ~ vectors), bg = UG(~ algebra*analysis)), cov(marks))$Bhat`,
	},
}

// invokeFit calls the built-in fitter on the arguments graphParam, S and tol. The sample size affects only the
// deviance, which the callers discard.
func invokeFit(c *eval.Call, fitter, graphParam string, options ...value.Arg) value.Value {
	return c.InvokeOn(fitter, c.Arg(graphParam), append(options, value.Named("S", c.Arg("S")),
		value.Named("n", value.Num(1)), value.Named("tol", c.Arg("tol")))...)
}
