package lm

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

const carsExample = "fit <- lm(mpg ~ wt + hp, mtcars)\n"

var genericBuiltins = []eval.Builtin{{
	Name: "coef", Variants: []eval.Variant{{Name: "coefficients", Params: "object, ..."}},
	Params: "object, complete = TRUE, ...", Generic: eval.S3, Fn: extractCoefficients,
	Help: "Gives a model's coefficients. Aliased coefficients are NA.", Example: carsExample + "coef(fit)",
}, {
	Name: "coef.listof", Params: "object, ...", Fn: func(c *eval.Call) value.Value {
		models := c.Object("object", "listof")
		return value.WithAttrsOf(value.Of(value.Map(value.AsList(models), func(part value.Value) value.Value {
			return c.InvokeOn("coef", part, c.Dots()...)
		})), models)
	},
	Help:    "Gives the coefficients for each response of a model that has several.",
	Example: `coef(summary(lm(cbind(mpg, hp) ~ wt, mtcars)))`,
}, {
	Name: "fitted", Exported: true, Aliases: []string{"fitted.values"}, Params: "object, ...", Generic: eval.S3,
	Fn:   extractFittedValues,
	Help: "Gives a model's fitted values, on the scale of the response.", Example: carsExample + "head(fitted(fit))",
}, {
	Name: "residuals", Aliases: []string{"resid"}, Params: "object, ...", Generic: eval.S3,
	Fn:   newPaddedAccessor("residuals"),
	Help: "Gives a model's residuals.", Example: carsExample + "head(residuals(fit))",
}, {
	Name: "weights", Params: "object, ...", Generic: eval.S3, Fn: newPaddedAccessor("weights"),
	Help: "Gives the weights of a model's cases.", Example: "weights(lm(mpg ~ wt, mtcars, weights = cyl))",
}, {
	Name: "deviance", Params: "object, ...", Generic: eval.S3, Fn: newComponentAccessor("deviance"),
	Help:    "Gives a model's deviance: twice the difference between the saturated model's log-likelihood and its own.",
	Example: carsExample + "deviance(fit)",
}, {
	Name: "df.residual", Params: "object, ...", Generic: eval.S3, Fn: newComponentAccessor("df.residual"),
	Help: "Gives a model's residual degrees of freedom.", Example: carsExample + "df.residual(fit)",
}, {
	Name: "nobs", Params: "object, use.fallback = FALSE, ...", Generic: eval.S3, Fn: countObservations,
	Help: "Gives the number of cases that a model was fitted to.", Example: carsExample + "nobs(fit)",
}, {
	Name: "na.action", Params: "object, ...", Generic: eval.S3, Fn: extractNAAction,
	Help: "Gives the cases that a model or na.omit removed.", Example: "na.action(na.omit(c(1, NA, 3)))",
}, {
	Name: "predict", Params: "object, ...", Generic: eval.S3,
	Help: "Predicts from a model.", Example: carsExample + "predict(fit, data.frame(wt = 3, hp = 100))",
}, {
	Name: "logLik", Params: "object, ...", Generic: eval.S3,
	Help:    "Gives a model's maximized log-likelihood, with its number of parameters.",
	Example: carsExample + "logLik(fit)",
}, {
	Name: "logLik.logLik", Params: "object, ...", Fn: func(c *eval.Call) value.Value { return c.Arg("object") },
	Help: "Returns a log-likelihood unchanged.", Example: `logLik(logLik(lm(dist ~ speed, cars)))`,
}, {
	Name: "print.logLik", Params: `x, digits = getOption("digits"), ...`, Fn: printLogLik,
	Help: "Prints a log-likelihood with its number of parameters.", Example: `logLik(lm(dist ~ speed, cars))`,
}, {
	Name: "AIC", Params: "object, ..., k = 2", Generic: eval.S3, Fn: computeInformationCriteria,
	Help: "Gives Akaike's criterion, -2 log-likelihood + k * parameters, for one model or a table of several. " +
		"Smaller is better.",
	Example: carsExample + "AIC(fit)",
}, {
	Name: "BIC", Params: "object, ...", Generic: eval.S3, Fn: computeInformationCriteria,
	Help: "Gives Schwarz's criterion, which is AIC with k = log(cases).", Example: carsExample + "BIC(fit)",
}, {
	Name: "extractAIC", Params: "fit, scale, k = 2, ...", Generic: eval.S3,
	Help:    "Gives a model's number of parameters and the criterion that step compares.",
	Example: carsExample + "extractAIC(fit)",
}, {
	Name: "anova", Params: "object, ...", Generic: eval.S3,
	Help:    "Tests a model's terms in sequence, or several nested models against each other.",
	Example: carsExample + "anova(fit)",
}, {
	Name: "simulate", Params: "object, nsim = 1, seed = NULL, ...", Generic: eval.S3,
	Help: "Draws new data from a model.", Example: carsExample + "head(simulate(fit, 2, seed = 1))",
}, {
	Name: "vcov", Params: "object, ...", Generic: eval.S3,
	Help: "Gives the covariance matrix of a model's coefficients.", Example: carsExample + "vcov(fit)",
}, {
	Name: "getCall", Params: "x, ...", Generic: eval.S3,
	Fn:   func(c *eval.Call) value.Value { return value.Field(c.List("x"), "call") },
	Help: "Gives the call that fitted a model.", Example: carsExample + "getCall(fit)",
}, {
	Name: "update", ExportsDefault: true, Params: "object, formula., ..., evaluate = TRUE", Generic: eval.S3,
	Fn: updateModel,
	Help: "Fits a model again with a changed formula or other arguments. In the formula, . stands for that side " +
		"of the old formula.",
	Example: carsExample + "update(fit, . ~ . - hp)",
}, {
	Name: "formula", Params: "x = NULL, env = parent.frame(), ...", Generic: eval.S3, Fn: extractFormula,
	Help: "Gives a model's formula, or makes a formula from text.", Example: carsExample + "formula(fit)",
}, {
	Name: "terms", Params: "x, ...", Generic: eval.S3, Fn: extractTerms,
	Help: "Expands a formula, or gives a model's terms.", Example: `attr(terms(y ~ a * b), "term.labels")`,
}}

// readComponent returns object$name, which may match by prefix.
func readComponent(c *eval.Call, name string) value.Value {
	object := c.Arg("object")
	if value.IsAtomic(object) || value.IsFunction(object) {
		panic(c.NewArgumentError("object", "a fitted model"))
	}
	return value.Dollar(object, name)
}

func newComponentAccessor(name string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value { return readComponent(c, name) }
}

func newPaddedAccessor(name string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		return padExcluded(readComponent(c, name), readComponent(c, "na.action"))
	}
}

func extractCoefficients(c *eval.Call) value.Value {
	coefficients := readComponent(c, "coefficients")
	if x, ok := coefficients.(*value.Double); ok && !c.Bool("complete") && !value.IsMatrix(x) {
		return value.Select(x, slices.DeleteFunc(value.Range(x.Len()), x.IsNA))
	}
	return coefficients
}

func extractFittedValues(c *eval.Call) value.Value {
	values := readComponent(c, "fitted.values")
	if values == value.Null {
		values = readComponent(c, "fitted")
	}
	return padExcluded(values, readComponent(c, "na.action"))
}

func countObservations(c *eval.Call) value.Value {
	count := c.Arg("object").Attr("nobs")
	if count != value.Null {
		return count
	}
	for _, name := range []string{"nobs", "n.obs"} {
		count := readComponent(c, name)
		if count != value.Null {
			return count
		}
	}
	if c.Bool("use.fallback") {
		return value.Int(value.RowCount(readComponent(c, "residuals")))
	}
	panic(value.Errorf("no 'nobs' method is available"))
}
