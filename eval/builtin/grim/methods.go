package grim

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/formula"
	"chordal/eval/value"
)

var methodBuiltins = []eval.Builtin{{
	Name: "terms.iModel", Params: "x, ...",
	Fn:   func(c *eval.Call) value.Value { return getModelField(c.Arg("x"), "glist") },
	Help: "Lists a graphical model's generators.", Example: imodel.HairExample + "terms(m)",
}, {
	Name: "formula.iModel", Params: "x, ...",
	Fn: func(c *eval.Call) value.Value {
		return formula.FromGenerators(imodel.GetGeneratorNames(c.Arg("x")), "*", c.Global)
	},
	Help: "Returns a graphical model's generators as a formula.", Example: imodel.HairExample + "formula(m)",
}, {
	Name: "as.igraph.iModel", Params: "x, ...",
	Fn:   func(c *eval.Call) value.Value { return getModelField(c.Arg("x"), "ug") },
	Help: "Returns a graphical model's dependence graph.", Example: `as.igraph(dmod(~ Hair:Eye + Sex, HairEyeColor))`,
}, {
	Name: "plot.iModel", Aliases: []string{"iplot.iModel"}, Params: "x, ...", Fn: plotModel,
	Help:    "Draws a graphical model's dependence graph. Other arguments go to the graph's plot.",
	Example: `plot(dmod(~ Hair:Eye + Sex, HairEyeColor))`,
}, {
	Name: "isGraphical.iModel", Params: "x",
	Fn:      func(c *eval.Call) value.Value { return getModelProperty(c.Arg("x"), "isg") },
	Help:    "Reports whether a model's generators are the cliques of its graph.",
	Example: `isGraphical(dmod(~ .^2, HairEyeColor))`,
}, {
	Name: "isDecomposable.iModel", Params: "x",
	Fn:      func(c *eval.Call) value.Value { return getModelProperty(c.Arg("x"), "issd") },
	Help:    "Reports whether a model is graphical with a chordal graph, so that its fit has a closed form.",
	Example: `isDecomposable(dmod(~ Hair:Eye + Sex, HairEyeColor))`,
}, {
	Name: "modelProperties", Params: "object", Fn: getModelProperties,
	Help:    "Reports whether a model is graphical, and whether it is decomposable.",
	Example: imodel.HairExample + "modelProperties(m)",
}, {
	Name: "logLik.iModel", Params: "object, ...", Fn: getLogLik,
	Help:    "Returns a graphical model's log-likelihood, which AIC and BIC use.",
	Example: imodel.HairExample + "logLik(m)\nBIC(m)",
}, {
	Name: "extractAIC.iModel", Params: "fit, scale, k = 2, ...", Fn: extractAIC,
	Help:    "Returns a graphical model's number of parameters and its AIC.",
	Example: `extractAIC(dmod(~ Hair:Eye + Sex, HairEyeColor))`,
}, {
	Name: "deviance.iModel", Params: "object, ...",
	Fn:      func(c *eval.Call) value.Value { return value.Num(getFitNumber(c.Arg("object"), "dev")) },
	Help:    "Returns a graphical model's likelihood ratio statistic against the saturated model.",
	Example: `deviance(dmod(~ Hair:Eye + Sex, HairEyeColor))`,
}, {
	Name: "df.residual.iModel", Params: "object, ...",
	Fn:      func(c *eval.Call) value.Value { return value.Num(getDimension(c.Arg("object"), "df")) },
	Help:    "Returns the degrees of freedom of a graphical model's deviance.",
	Example: `df.residual(dmod(~ Hair:Eye + Sex, HairEyeColor))`,
}, {
	Name: "nobs.iModel", Params: "object, ...",
	Fn:   func(c *eval.Call) value.Value { return value.Num(readModelArg(c, "object").Data.CaseCount()) },
	Help: "Returns the sample size of a graphical model.", Example: `nobs(dmod(~ Hair:Eye + Sex, HairEyeColor))`,
}, {
	Name: "fit.iModel", Params: "object", Fn: fitModel, Help: "Fits a graphical model.",
	Example: `fit(dmod(~ Hair:Eye + Sex, HairEyeColor, fit = FALSE))`,
}, {
	Name: "getmi", Params: "object, name", Fn: getModelInfo,
	Help:    "Returns a field of a graphical model, or of its modelinfo, datainfo or fitinfo, by name.",
	Example: imodel.HairExample + `getmi(m, "dimension")`,
}}

func plotModel(c *eval.Call) value.Value {
	return c.Invisible(c.InvokeOn("plot", getModelField(c.Arg("x"), "ug"), c.LazyDots()...))
}

func getModelProperties(c *eval.Call) value.Value {
	return value.WithNames(getModelField(readModelArg(c, "object").Object, "properties"), []string{
		"isGraphical", "isDecomposable",
	})
}

func getLogLik(c *eval.Call) value.Value {
	model := readModelArg(c, "object")
	logLik := value.With(value.Num(getFitNumber(model.Object, "logL")), "df",
		value.Num(getDimension(model.Object, "mod.dim")))
	return value.WithClass(value.With(logLik, "nobs", value.Num(model.Data.CaseCount())), "logLik")
}

func extractAIC(c *eval.Call) value.Value {
	parameterCount := getDimension(c.Arg("fit"), "mod.dim")
	return value.Of([]float64{parameterCount, -2*getFitNumber(c.Arg("fit"), "logL") + c.Float("k")*parameterCount})
}

func fitModel(c *eval.Call) value.Value {
	model := readModelArg(c, "object")
	return value.WithField(value.WithField(model.Object, "fitinfo", model.Data.ComputeFitInfo(c, model.Generators)),
		"isFitted", value.Lgl(true))
}

func getModelInfo(c *eval.Call) value.Value {
	object, name := readModelArg(c, "object").Object, c.String("name")
	switch name {
	case "isGraphical":
		return getModelProperty(object, "isg")
	case "isDecomposable":
		return getModelProperty(object, "issd")
	}
	var fieldNames []string
	for _, list := range []value.Value{
		object, value.Field(object, "modelinfo"), value.Field(object, "datainfo"), value.Field(object, "fitinfo"),
	} {
		fieldNames = append(fieldNames, value.Names(list)...)
		if value.PartialMatch(name, value.Names(list)) >= 0 {
			field := c.Invoke("[[", list, value.Str(name))
			if field != value.Null {
				return field
			}
		}
	}
	panic(value.Errorf("the model has no field '%s'%s", name, value.SuggestName(name, fieldNames)))
}

func getModelField(object value.Value, name string) value.Value {
	return value.Field(value.Field(object, "modelinfo"), name)
}

func getModelProperty(object value.Value, name string) value.Value {
	return value.Element(getModelField(object, "properties"), []value.Value{value.Str(name)})
}
