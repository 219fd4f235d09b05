package grim

import (
	"math"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

var ggmfitBuiltins = []eval.Builtin{
	{
		Name: "ggmfit", Aliases: []string{"ggmfitr"}, Fn: fitGaussianGenerators,
		Params: "S, n.obs, glist, start = NULL, eps = 1e-10, iter = 10000, details = 0, ...", Unsupported: "...",
		Inert: "start details",
		Help: "Fits the Gaussian graphical model with the generators in glist to the covariance matrix S.\n\n" +
			"Variables in no generator are omitted. The result has the concentration matrix K, the deviance dev and " +
			"its df, and logL without its constant. " +
			"The estimate is unique, so start cannot change it.",
		Example: "fit <- ggmfit(cov(mathmark), 88, list(c(\"mechanics\", \"vectors\", \"algebra\"), c(\"algebra\", " +
			"\"analysis\", \"statistics\")))\nfit$dev",
	},
	{
		Name: "fit_ggm_grips", Fn: fitGaussianGraph,
		Params: `S, formula = NULL, nobs, K = NULL, maxit = 10000L, eps = 1e-9, convcrit = 1, aux = list(), ` +
			`method = c("ncd", "covips", "conips"), print = 0`,
		Inert: "K convcrit aux method print",
		Help: "Fits a Gaussian graphical model on all the variables of S, and gives K and Sigma.\n\n" +
			"The model is a formula, a list of generators or a matrix with a column for each edge. The estimate is " +
			"unique, so it does not depend on method or on the initial value K.",
		Example: "round(fit_ggm_grips(cor(mathmark), list(1:3, 3:5), nobs = 88)$K, 2)",
	},
}

func fitGaussianGenerators(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	if c.HasNonNull("start") {
		convert.AsCovariance(c.Arg("start"), "start")
	}
	fullCovariance, n := convert.AsCovariance(c.Arg("S"), "S"), matrixargs.ReadSampleSize(c, "n.obs")
	s, g := matrixargs.RestrictToGraph(fullCovariance, matrixargs.ReadGeneratorGraph(fullCovariance, c.Arg("glist")))
	fit := matrixargs.FitConcentrations(c, s.Matrix, g, matrixargs.ReadControl(c, "eps", "iter"))
	return value.NewList(
		value.Named("dev", matrixargs.ComputeDeviance(c, fit, s, n)),
		value.Named("df", value.Num(matrixargs.CountDegreesOfFreedom(g, s.Rows))),
		value.Named("detK", value.Num(math.Exp(fit.LogDetK))),
		value.Named("nvar", value.Int(s.Rows)),
		value.Named("S", s.LabelMatrix(s.Matrix)),
		value.Named("n.obs", value.Num(n)),
		value.Named("logL", value.Num(fit.LogLikelihood(s.Matrix, n))),
		value.Named("K", s.LabelMatrix(fit.K)),
		value.Named("iter", value.Int(max(fit.Sweeps, 1))),
	)
}

func fitGaussianGraph(c *eval.Call) value.Value {
	s, generators := convert.AsCovariance(c.Arg("S"), "S"), c.Arg("formula")
	c.Choice("method") // validation only: every method gives the same estimate
	c.ValidateUnusedArguments("convcrit", "print")
	if c.HasNonNull("K") {
		convert.AsCovariance(c.Arg("K"), "K")
	}
	if value.IsMatrix(generators) {
		generators = c.Invoke("asplit", generators, value.Int(2))
	}
	modelGraph, g := matrixargs.ReadGeneratorGraph(s, generators), graphs.New(s.Rows)
	variables := s.ResolveSubscript(value.Of(modelGraph.Names))
	for _, edge := range modelGraph.Edges() {
		g.Add(graphs.Undirected, variables[edge.From], variables[edge.To])
	}
	fit := matrixargs.FitConcentrations(c, s.Matrix, g, matrixargs.ReadControl(c, "eps", "maxit"))
	return value.NewList(
		value.Named("K", s.LabelMatrix(fit.K)),
		value.Named("Sigma", s.LabelMatrix(fit.Sigma)),
		value.Named("converged", value.Lgl(fit.Converged)),
		value.Named("nobs", c.Arg("nobs")),
		value.Named("dev", matrixargs.ComputeDeviance(c, fit, s, matrixargs.ReadSampleSize(c, "nobs"))),
	)
}
