package ggm

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/gauss"
)

var latentBuiltins = []eval.Builtin{
	{
		Name: "fitDagLatent", Params: "amat, Syy, n, latent, norm = 1, seed, maxit = 9000, tol = 1e-9, pri = FALSE",
		Inert: "seed pri", Fn: fitDagLatent,
		Help: "Fits a Gaussian DAG in which the node latent is not observed, by the EM algorithm.\n\n" +
			"The result is as for fitDag, with the latent node last. It has variance 1 or, with norm = 2, residual " +
			"variance 1. " +
			"The fit is the best of several fixed starts, so seed cannot change it.",
		Example: `fitDagLatent(DAG(mechanics ~ z, vectors ~ z, algebra ~ z, analysis ~ z), cov(marks), 88, "z")$dev`,
	},
	{
		Name: "checkIdent", Params: "amat, latent", Fn: checkIdentification,
		Help: "Checks four sufficient conditions for a Gaussian DAG to be identified when the node latent is not " +
			"observed (Stanghellini and Wermuth 2005). If all are FALSE, the question stays open.",
		Example: `checkIdent(DAG(a ~ z, b ~ z, c ~ z), "z")`,
	},
}

func fitDagLatent(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("pri")
	if c.HasNonNull("seed") {
		c.ValidateUnusedArguments("seed")
	}
	modelGraph, latent, norm := convert.AsGraph(c.Arg("amat")), c.String("latent"), c.Int("norm")
	modelGraph.CheckDAG("amat")
	if norm != 1 && norm != 2 {
		panic(c.NewArgumentError("norm", "1 or 2"))
	}
	observedNodes := modelGraph.Nodes().Difference(modelGraph.Set(modelGraph.Find(latent)...)).Members()
	if len(observedNodes) == 0 {
		panic(value.Errorf("the graph has no observed nodes"))
	}
	s, _ := matrixargs.RestrictToGraph(convert.AsCovariance(c.Arg("Syy"), "Syy"),
		modelGraph.InduceSubgraph(observedNodes))
	fullCovariance := convert.Covariance{Names: append(slices.Clone(s.Names), latent), IsNamed: true}
	g := modelGraph.Subgraph(modelGraph.Find(fullCovariance.Names...))
	fit := value.Must(
		gauss.FitLatentDAG(c.Context(), s.Matrix, g, norm == 2, matrixargs.ReadControl(c, "tol", "maxit")))
	df := matrixargs.CountDegreesOfFreedom(g, s.Rows)
	if df < 0 {
		c.Warnf("the model has more parameters than there are covariances, so it is not identified")
	}
	result := newDAGFitResult(fit.DAGEstimate, fullCovariance,
		matrixargs.ComputeDeviance(c, fit.Observed, s, matrixargs.ReadSampleSize(c, "n")), df)
	return value.WithField(result, "it", value.Num(float64(fit.Observed.Sweeps)))
}

func checkIdentification(c *eval.Call) value.Value {
	g := graphargs.ReadDAG(c, "amat")
	latent := graphargs.ReadNodes(c, "latent", g)
	if len(latent) != 1 {
		panic(c.NewArgumentError("latent", "one node"))
	}
	conditions := graphargs.RunInterruptible(c, g, func() [4]bool { return g.CheckLatentIdentification(latent[0]) })
	return value.WithNames(value.Lgls(conditions[:]...), []string{"T1.i", "T1.ii", "T2.i", "T2.ii"})
}
