package ggm

import (
	"context"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
)

var fitBuiltins = []eval.Builtin{
	{
		Name: "fitConGraph", Params: "amat, S, n, cli = NULL, alg = 3, pri = FALSE, tol = 1e-9", Inert: "alg pri",
		Fn: fitConGraph, Explain: explainConGraph,
		Help: "Fits a Gaussian concentration graph to the covariance matrix S of n cases.\n\n" +
			"A missing edge of the undirected graph amat is a zero in the inverse of the covariance matrix: the two " +
			"variables are independent given all the others. " +
			"The result has the estimate Shat, which equals S on the edges and the diagonal, the deviance dev " +
			"against the saturated model, its df, " +
			"and the number of sweeps it. A decomposable graph has a closed form, and counts as one sweep.\n\n" +
			"If cli lists cliques, they are the model. tol bounds the last change of any correlation. Every alg " +
			"gives the same estimate.",
		Example: "cycle <- UG(~ X*Y + Y*U + U*Z + Z*X)\nfit <- fitConGraph(cycle, anger, n = 684)\nfit$dev\n" +
			"round(solve(fit$Shat), 3)",
	},
	{
		Name: "fitCovGraph", Params: `amat, S, n, alg = c("icf", "dual"), dual.alg = 2, start.icf = NULL, tol = 1e-9`,
		Inert: "dual.alg", Fn: fitCovGraph,
		Help: "Fits a Gaussian covariance graph to the covariance matrix S of n cases.\n\n" +
			"A missing edge is a zero covariance: the two variables are marginally independent. The default is " +
			"maximum likelihood, by iterative conditional fitting; " +
			`alg = "dual" gives Kauermann's estimate. The result is as for fitConGraph.`,
		Example: "fit <- fitCovGraph(UG(~ Y*X + X*U + U*V + V*Y), stress, n = 72)\nround(fit$Shat, 2)",
	},
	{
		Name: "fitDag", Params: "amat, S, n", Fn: fitDag,
		Help: "Fits a Gaussian DAG to the covariance matrix S of n cases, by regressing each node on its parents.\n\n" +
			"Each row of Ahat has a node's regression coefficients with their signs changed, and Dhat has the " +
			"residual variances. Shat, dev and df are as for fitConGraph.",
		Example: "fitDag(DAG(algebra ~ vectors, vectors ~ mechanics), cov(marks), n = 88)",
	},
	{
		Name: "fitAncestralGraph", Params: "amat, S, n, tol = 1e-9", Fn: fitAncestralGraph,
		Help: "Fits a Gaussian ancestral graph, which may have undirected, directed and bidirected edges, to the " +
			"covariance matrix S of n cases.\n\n" +
			"A bidirected edge may also join a node to an ancestor other than a parent. Each row of Bhat has a " +
			"node's regression coefficients with their signs changed. Ohat has the covariances of the residuals " +
			"of the nodes with arrowheads, " +
			"and Lhat the concentrations of the other nodes. Shat, dev, df and it are as for fitConGraph.",
		Example: "g <- makeMG(dg = DAG(algebra ~ vectors, analysis ~ statistics), " +
			"bg = UG(~ algebra*analysis))\nfitAncestralGraph(g, cov(marks), n = 88)$Bhat",
	},
}

func newFitResult(c *eval.Call, fit *gauss.Estimate, s convert.Covariance, g *graphs.Graph) value.Value {
	return value.NewList(
		value.Named("Shat", s.LabelMatrix(fit.Sigma)),
		value.Named("dev", matrixargs.ComputeDeviance(c, fit, s, matrixargs.ReadSampleSize(c, "n"))),
		value.Named("df", value.Num(matrixargs.CountDegreesOfFreedom(g, s.Rows))),
		value.Named("it", value.Num(float64(max(fit.Sweeps, 1)))),
	)
}

func fitConcentrationArguments(c *eval.Call) (*gauss.Estimate, convert.Covariance, *graphs.Graph) {
	c.ValidateUnusedArguments("alg", "pri")
	fullCovariance := convert.AsCovariance(c.Arg("S"), "S")
	var modelGraph *convert.Graph
	if c.HasNonNull("cli") {
		modelGraph = matrixargs.ReadGeneratorGraph(fullCovariance, c.Arg("cli"))
	} else {
		modelGraph = readModelGraph(c)
	}
	if !modelGraph.IsUndirected() {
		panic(
			value.Errorf("a concentration graph has only undirected edges; see fitDag and fitCovGraph for the others"))
	}
	s, g := matrixargs.RestrictToGraph(fullCovariance, modelGraph)
	return matrixargs.FitConcentrations(c, s.Matrix, g, matrixargs.ReadControl(c, "tol", "")), s, g
}

func fitConGraph(c *eval.Call) value.Value {
	fit, s, g := fitConcentrationArguments(c)
	return newFitResult(c, fit, s, g)
}

func explainConGraph(c *eval.Call, e *eval.Explanation) {
	fit, s, g := fitConcentrationArguments(c)
	namedGraph := convert.NewGraph(s.Names).WithEdges(g)
	text, cycle := namedGraph.ExplainConcentrationFit(fit)
	e.Answer, e.Graph, e.Witness = newFitResult(c, fit, s, g), namedGraph.ToValue(), cycle
	e.AddHighlight("cycle", cycle)
	e.AddParagraphf("%s", text)
}

func fitCovGraph(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("dual.alg")
	s, g := matrixargs.RestrictToGraph(convert.AsCovariance(c.Arg("S"), "S"), readModelGraph(c))
	if g.CountEdges(graphs.Directed) > 0 {
		panic(value.Errorf("a covariance graph has no directed edges"))
	}
	g, control, isDual := g.Skeleton(), matrixargs.ReadControl(c, "tol", ""), c.Choice("alg") == "dual"
	var start linalg.Matrix
	if c.HasNonNull("start.icf") {
		start = convert.AsCovariance(c.Arg("start.icf"), "start.icf").Matrix
		if start.Rows != s.Rows || gauss.FindFirstDependent(start) >= 0 {
			panic(c.NewArgumentError("start.icf", "a positive definite covariance matrix of the graph's nodes"))
		}
	}
	return newFitResult(c, matrixargs.RunMatrixEngine(c, s.Matrix, func(ctx context.Context) (*gauss.Estimate, error) {
		if isDual {
			return gauss.FitCovarianceGraphDual(ctx, s.Matrix, g, control)
		}
		return gauss.FitCovarianceGraph(ctx, s.Matrix, g, start, control)
	}), s, g)
}

func fitDag(c *eval.Call) value.Value {
	modelGraph := readModelGraph(c)
	modelGraph.CheckDAG("amat")
	s, g := matrixargs.RestrictToGraph(convert.AsCovariance(c.Arg("S"), "S"), modelGraph)
	fit := matrixargs.RunMatrixEngine(c, s.Matrix, func(context.Context) (*gauss.DAGEstimate, error) {
		return gauss.FitDAG(s.Matrix, g)
	})
	return newDAGFitResult(fit, s, matrixargs.ComputeDeviance(c, fit.Estimate, s, matrixargs.ReadSampleSize(c, "n")),
		matrixargs.CountDegreesOfFreedom(g, s.Rows))
}

func newDAGFitResult(fit *gauss.DAGEstimate, s convert.Covariance, deviance value.Value, df float64) value.Value {
	return value.NewList(
		value.Named("Shat", s.LabelMatrix(fit.Sigma)),
		value.Named("Ahat", s.LabelMatrix(fit.A)),
		value.Named("Dhat", value.WithNames(value.Of(fit.Variances), s.Names)),
		value.Named("dev", deviance),
		value.Named("df", value.Num(df)),
	)
}

func fitAncestralGraph(c *eval.Call) value.Value {
	s, g := matrixargs.RestrictToGraph(convert.AsCovariance(c.Arg("S"), "S"), readModelGraph(c))
	if !g.IsAcyclicMixed() {
		panic(value.Errorf("'amat' must have no directed cycle, and no undirected edge at an arrowhead"))
	}
	for v := range g.Len() { // without such pairs the parameters are generically identified
		u := g.Parents(v).Intersection(g.Spouses(v)).First()
		if u >= 0 {
			panic(
				value.Errorf(
					"'amat' joins '%s' and '%s' by both a directed and a bidirected edge, so the model may not be "+
						"identified", s.Names[u], s.Names[v]))
		}
	}
	control := matrixargs.ReadControl(c, "tol", "")
	fit := matrixargs.RunMatrixEngine(c, s.Matrix, func(ctx context.Context) (*gauss.AncestralEstimate, error) {
		return gauss.FitAncestralGraph(ctx, s.Matrix, g, control)
	})
	return value.NewList(slices.Insert(value.Fields(newFitResult(c, fit.Estimate, s, g)), 1,
		value.Named("Lhat", s.LabelMatrix(fit.Lambda)), value.Named("Bhat", s.LabelMatrix(fit.B)),
		value.Named("Ohat", s.LabelMatrix(fit.Omega)))...)
}

func readModelGraph(c *eval.Call) *convert.Graph {
	amat := c.Arg("amat")
	g := args.ReadGraph(c, amat)
	names := convert.ColumnLabels(c.Arg("S"))
	if value.IsMatrix(amat) && convert.ReadAdjacencyNames(amat) == nil && len(names) == len(g.Names) {
		g.Names = names // a matrix without dimnames is matched to S by position
	}
	return g
}
