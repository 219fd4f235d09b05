package grim

import (
	"gonum.org/v1/gonum/floats"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/independence"
	"chordal/stats/linalg"
)

const marksExample = "m <- cmod(~ mechanics:vectors:algebra + algebra:analysis:statistics, mathmark)\n"

var cmodBuiltins = []eval.Builtin{{
	Name: "cmod", Params: "formula, data, marginal = NULL, fit = TRUE, maximal_only = FALSE, details = 0",
	Inert: "details", Fn: newGaussianModel, Explain: explainNewModel,
	Help: "Fits a Gaussian graphical model: a missing edge is a zero in the concentration matrix K, the inverse of " +
		"the covariance matrix.\n\n" +
		"The model is written as for dmod, but only its graph matters, so ~.^2 is saturated. data is a data frame, a " +
		"matrix of cases, or a list with cov and n.obs as from cov.wt. Rows with a missing value are dropped. " +
		"maximal_only drops the terms that are subsets of others.\n\n" +
		"A decomposable model is fitted in closed form, and any other by iteration on its incomplete prime " +
		"components. There may be more variables than cases if the cliques are small; the deviance is then " +
		"infinite.\n\n" +
		"m$fitinfo has K, the deviance (dev), logL, aic, bic and the dimension. As in gRim, logL omits its constant, " +
		"and the means do not count as parameters.",
	Example: marksExample + "m\nround(conc2pcor(m$fitinfo$K), 2)",
}, {
	Name: "coef.cModel", Params: "object, ...",
	Fn:      func(c *eval.Call) value.Value { return getFitField(c.Arg("object"), "K") },
	Help:    "Returns a Gaussian graphical model's concentration matrix.",
	Example: marksExample + "round(1000 * coef(m), 2)",
}, {
	Name: "fitted.cModel", Params: "object, ...", Fn: computeFittedCovariance,
	Help: "Returns a Gaussian graphical model's covariance matrix.", Example: marksExample + "round(fitted(m))",
}, {
	Name: "residuals.cModel", Params: "object", Fn: computeCovarianceResiduals,
	Help:    "Returns the observed minus the fitted covariance matrix, which is zero on the diagonal and the edges.",
	Example: marksExample + "round(residuals(m), 1)",
}, {
	Name: "simulate.cModel", Params: "object, nsim = 1, seed = NULL, ...", Fn: simulateGaussianModel,
	Help:    "Draws a data frame of nsim cases from a Gaussian graphical model.",
	Example: marksExample + "simulate(m, 3, seed = 1)",
}}

func newGaussianModel(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	data := args.ResolveCases(c, c.Arg("data"), "data", c.Arg("formula"), c.Arg("marginal"))
	generatorNames, variables := readModelFormula(c, imodel.ReadMeasuredNames(data, "data"))
	dataset := imodel.ReadMeasurements(c, data, "data", variables)
	generators := imodel.FindTerms(imodel.NewVariableIndex(dataset.Names, "the data"), generatorNames)
	if c.Bool("maximal_only") {
		generators = hypergraph.Maximal(generators)
	}
	return imodel.NewModel(c, dataset, generators, c.Bool("fit"), c.MatchedCall())
}

func readGaussianFit(c *eval.Call) (dataset *imodel.Measurements, fitted linalg.Matrix) {
	dataset, ok := readModelArg(c, "object").Data.(*imodel.Measurements)
	if !ok {
		panic(c.NewArgumentError("object", "a model from cmod"))
	}
	concentration := convert.AsSquareMatrix(getFitField(c.Arg("object"), "K"), "K")
	if concentration.Rows != dataset.Rows {
		panic(value.Errorf("the model's K does not match its variables"))
	}
	return dataset, value.Must(gauss.Invert(concentration))
}

func computeFittedCovariance(c *eval.Call) value.Value {
	dataset, fitted := readGaussianFit(c)
	return dataset.LabelMatrix(fitted)
}

func computeCovarianceResiduals(c *eval.Call) value.Value {
	dataset, residuals := readGaussianFit(c)
	floats.SubTo(residuals.Data, dataset.Data, residuals.Data)
	for _, generator := range readModelArg(c, "object").Generators {
		for _, j := range generator {
			for _, i := range generator {
				residuals.Set(i, j, 0) // exactly zero in theory; this removes rounding error
			}
		}
	}
	return dataset.LabelMatrix(residuals)
}

func simulateGaussianModel(c *eval.Call) value.Value {
	defer args.ApplySeedArgument(c)()
	dataset, sigma := readGaussianFit(c)
	value.CheckLength(float64(c.Count("nsim")) * float64(dataset.Rows))
	y := value.Must(gauss.Draw(c.Context(), args.Generator(c.Interp), c.Count("nsim"), sigma))
	for j, mean := range dataset.Center {
		floats.AddConst(mean, y.Col(j))
	}
	return value.NewFrame(imodel.ToNamedColumns(dataset.Names, y)...)
}

func explainNewModel(c *eval.Call, e *eval.Explanation) { explainModel(c, e, c.RunFn()) }

func explainModel(c *eval.Call, e *eval.Explanation, object value.Value) {
	model := imodel.ReadModel(c, object)
	g := model.BuildGraph()
	e.Answer, e.Graph = object, g.ToValue()
	switch {
	case g.IsComplete(g.Nodes()):
		e.AddParagraphf("The graph joins every pair of variables, so the model states no independence.")
	case g.Len() > imodel.MaxExplainedItems:
		e.AddParagraphf(
			"Given its neighbours in the graph, each variable is independent of the rest; independencies() lists the " +
				"statements.")
	default:
		e.AddParagraphf("Given its neighbours in the graph, each variable is independent of the rest:")
		for _, statement := range independence.Local(g.Graph, false) {
			e.AddParagraphf("  %s", statement.Format(g.Names))
		}
	}
	model.Data.ExplainFit(c, e, model)
	if isFitted(object) && isOnBoundary(object) {
		e.AddParagraphf("%s", formatBoundaryNote(object))
	}
}

func readModelArg(c *eval.Call, param string) imodel.Model {
	if !value.Inherits(c.Arg(param), "iModel") {
		panic(c.NewArgumentError(param, "a model from dmod, cmod or mmod"))
	}
	return imodel.ReadModel(c, c.Arg(param))
}

func isFitted(object value.Value) bool { return value.Field(object, "fitinfo") != value.Null }

// getFitField returns the field name of the fitinfo of object. It raises an error if the model is not fitted.
func getFitField(object value.Value, name string) value.Value {
	if !isFitted(object) {
		panic(value.Errorf("the model has not been fitted; call fit() on it"))
	}
	return value.Field(value.Field(object, "fitinfo"), name)
}
