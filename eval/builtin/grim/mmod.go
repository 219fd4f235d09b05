package grim

import (
	"gonum.org/v1/gonum/floats"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/mixed"
)

const irisExample = "m <- mmod(~ Species:Petal.Length:Petal.Width + Petal.Length:Sepal.Length, iris)\n"

var mmodBuiltins = []eval.Builtin{{
	Name: "mmod", Params: "formula, data, marginal = NULL, fit = TRUE, details = 0", Inert: "details",
	Fn: newMixedModel, Explain: explainNewModel,
	Help: "Fits a homogeneous mixed interaction model to a data frame of factors and numeric variables.\n\n" +
		"In each cell of the factors the numeric variables are normal, with means that depend on the cell and one " +
		"covariance matrix. The model is written as for dmod. Rows with a missing value are dropped, and so are " +
		"levels that do not occur.\n\n" +
		"The fit has a closed form if the graph is chordal and no path through numeric variables alone joins two " +
		"factors that are not adjacent. Otherwise Newton's method fits the components that have no closed " +
		"form.\n\n" +
		"m$fitinfo has the deviance (dev), logL, aic, bic and the dimension; coef gives the parameters. If a " +
		"generator's factors have an empty cell, mod.dim.adj and df.adj count only what can be estimated.",
	Example: irisExample + "m\ntestadd(m, ~ Species:Sepal.Length)",
}, {
	Name: "plot.mModel", Aliases: []string{"iplot.mModel"}, Params: "x, ...", Fn: plotMixedModel,
	Help:    "Draws a mixed interaction model's graph, with the factors in grey and the numeric variables in white.",
	Example: `plot(mmod(~ Species:Petal.Length + Petal.Length:Sepal.Length, iris))`,
}, {
	Name: "coef.mModel", Params: `object, type = c("ghk", "pms"), ...`,
	Fn: func(c *eval.Call) value.Value {
		dataset, fit := readMixedFit(c)
		return dataset.BuildParameterList(c, fit, c.Choice("type"))
	},
	Help: "Returns a mixed interaction model's parameters.\n\n" +
		"type = \"pms\" gives each cell's probability p, a column of means mu for each, and the covariance matrix " +
		"Sigma. \"ghk\" gives the canonical ones: in cell i the log density is g(i) + h(i)'y - y'Ky/2.",
	Example: irisExample + `coef(m, "pms")$mu`,
}, {
	Name: "fitted.mModel", Params: "object, ...", Fn: computeMixedFitted,
	Help: "Returns a mixed interaction model's expected counts (n.obs), means (center) and covariance matrix (cov), " +
		"laid out as by CGstats.",
	Example: irisExample + "fitted(m)$center",
}, {
	Name: "residuals.mModel", Params: "object", Fn: computeMixedResiduals,
	Help:    "Returns the observed minus the fitted counts, means and covariance matrix of a mixed interaction model.",
	Example: irisExample + "round(residuals(m)$center, 2)",
}, {
	Name: "simulate.mModel", Params: "object, nsim = 1, seed = NULL, ...", Fn: simulateMixedModel,
	Help:    "Draws a data frame of nsim cases from a mixed interaction model.",
	Example: irisExample + "simulate(m, 3, seed = 1)",
}}

func newMixedModel(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	frame := args.ResolveCases(c, c.DataFrame("data"), "data", c.Arg("formula"), c.Arg("marginal"))
	generators, columns := readModelFormula(c, value.NamesOrBlank(frame))
	dataset := readMixture(c, frame, columns)
	return imodel.NewModel(c, dataset,
		imodel.FindTerms(imodel.NewVariableIndex(dataset.VariableNames(), "the data"), generators), c.Bool("fit"),
		c.MatchedCall())
}

func plotMixedModel(c *eval.Call) value.Value {
	return c.Invisible(c.InvokeOn("plot.igraph", c.Arg("x"), c.LazyDots()...))
}

func readMixedFit(c *eval.Call) (*imodel.Mixture, mixed.Fit) {
	model := readModelArg(c, "object")
	dataset, ok := model.Data.(*imodel.Mixture)
	if !ok {
		panic(c.NewArgumentError("object", "a model from mmod"))
	}
	return dataset, dataset.Fit(c, model.Generators)
}

func computeFittedMoments(c *eval.Call) (*imodel.Mixture, mixed.Moments) {
	dataset, fit := readMixedFit(c)
	moments, _ := imodel.ComputeParameters(c, fit)
	return dataset, moments
}

func toMomentsValue(dataset *imodel.Mixture, moments mixed.Moments) value.Value {
	moments.P.ScaleBy(dataset.CaseCount())
	return value.NewList(
		value.Named("n.obs", convert.FromTable(moments.P, dataset.Domain)),
		value.Named("center", convert.FromMatrix(moments.Mu, dataset.Continuous, dataset.FormatCellLabels())),
		value.Named("cov", convert.FromMatrix(moments.Sigma, dataset.Continuous, dataset.Continuous)),
	)
}

func computeMixedFitted(c *eval.Call) value.Value {
	dataset, fitted := computeFittedMoments(c)
	return toMomentsValue(dataset, fitted)
}

func computeMixedResiduals(c *eval.Call) value.Value {
	dataset, fitted := computeFittedMoments(c)
	residuals := value.Must(dataset.Data.ObservedMoments())
	floats.Sub(residuals.P.Cells, fitted.P.Cells)
	floats.Sub(residuals.Mu.Data, fitted.Mu.Data)
	floats.Sub(residuals.Sigma.Data, fitted.Sigma.Data)
	return toMomentsValue(dataset, residuals)
}

func simulateMixedModel(c *eval.Call) value.Value {
	defer args.ApplySeedArgument(c)()
	dataset, fitted := computeFittedMoments(c)
	value.CheckLength(float64(c.Count("nsim")) * float64(dataset.Data.Len()))
	factors, y, err := fitted.Sample(c.Context(), args.Generator(c.Interp), c.Count("nsim"))
	value.Check(err)
	return imodel.MixedFrame{Factors: factors, Domain: dataset.Domain, Y: y, Continuous: dataset.Continuous}.ToValue()
}
