package lm

import (
	"math"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/glm"
	"chordal/stats/linalg"
)

var methodBuiltins = []eval.Builtin{{
	Name: "residuals.lm", Exported: true,
	Params: `object, type = c("working", "response", "deviance", "pearson", "partial"), ...`, Fn: extractResiduals,
	Help:    "Gives a linear model's residuals; the deviance and pearson types are weighted.",
	Example: `head(residuals(lm(dist ~ speed, cars)))`,
}, {
	Name: "residuals.glm", Exported: true,
	Params: `object, type = c("deviance", "pearson", "working", "response", "partial"), ...`, Fn: extractResiduals,
	Help: "Gives a glm's residuals. The squared deviance residuals sum to the deviance, and the squared Pearson " +
		"residuals to X^2.",
	Example: `sum(residuals(glm(carb ~ wt, poisson, mtcars), "pearson")^2)`,
}, {
	Name: "weights.glm", Params: `object, type = c("prior", "working"), ...`, Fn: extractGLMWeights,
	Help:    "Gives a glm's prior weights, or the working weights of its last iteration.",
	Example: `head(weights(glm(breaks ~ wool + tension, poisson, warpbreaks), type = "working"))`,
}, {
	Name: "deviance.lm", Aliases: []string{"deviance.glm"}, Params: "object, ...",
	Fn:      func(c *eval.Call) value.Value { return mapResponses(c, (*model).deviance) },
	Help:    "Gives the deviance, which for a linear model is the residual sum of squares.",
	Example: `deviance(lm(dist ~ speed, cars))`,
}, {
	Name: "sigma", Params: "object, use.fallback = TRUE, ...", Inert: "use.fallback", Generic: eval.S3,
	Fn:   computeSigma,
	Help: "Gives a model's residual standard deviation.", Example: carsExample + "sigma(fit)",
}, {
	Name: "nobs.lm", Params: "object, ...",
	Fn:   func(c *eval.Call) value.Value { return value.Int(readModel(c, "object").observationCount()) },
	Help: "Gives the number of cases with nonzero weight.", Example: `nobs(lm(dist ~ speed, cars))`,
}, {
	Name: "logLik.lm", Params: "object, REML = FALSE, ...", Fn: computeLinearLogLik,
	Help: "Gives a linear model's log-likelihood, or the restricted one.", Example: `logLik(lm(dist ~ speed, cars))`,
}, {
	Name: "logLik.glm", Params: "object, ...", Fn: computeGLMLogLik,
	Help: "Gives a glm's log-likelihood.", Example: `logLik(glm(breaks ~ wool + tension, poisson, warpbreaks))`,
}, {
	Name: "extractAIC.lm", Aliases: []string{"extractAIC.glm"}, Params: "fit, scale = 0, k = 2, ...", Fn: extractAIC,
	Help: "Gives the number of coefficients and the AIC: for a linear model without its constant, or Mallows's Cp " +
		"if scale is given.",
	Example: `extractAIC(lm(dist ~ speed, cars))`,
}, {
	Name: "vcov.lm", Aliases: []string{"vcov.glm"}, Params: "object, complete = TRUE, ..., dispersion = NULL",
	Fn:      computeCovariance,
	Help:    "Gives the covariance matrix of the coefficients, with NA for aliased ones if complete.",
	Example: `vcov(lm(dist ~ speed, cars))`,
}, {
	Name: "vcov.summary.lm", Aliases: []string{"vcov.summary.glm"}, Params: "object, complete = TRUE, ...",
	Fn:      extractSummaryCovariance,
	Help:    "Gives the covariance matrix of the coefficients from a summary.",
	Example: `vcov(summary(lm(dist ~ speed, cars)))`,
}, {
	Name: "labels.lm", Params: "object, ...", Fn: extractTermLabels,
	Help:    "Gives the labels of a model's terms that are not completely aliased.",
	Example: `labels(lm(dist ~ speed, cars))`,
}, {
	Name: "variable.names.lm", Params: "object, full = FALSE, ...", Fn: extractVariableNames,
	Help:    "Gives the names of a linear model's coefficients that are not aliased, or all of them if full.",
	Example: carsExample + "variable.names(fit, full = TRUE)",
}, {
	Name: "variable.names", Params: "object, ..., full = FALSE", Generic: eval.S3, Fn: extractVariableNames,
	Help: "Gives the names of a model's coefficients that are not aliased (all of them if full), or of a matrix's " +
		"columns.",
	Example: carsExample + "variable.names(fit)",
}, {
	Name: "case.names.lm", Params: "object, full = FALSE, ...", Fn: extractCaseNames,
	Help:    "Gives the names of a linear model's cases with nonzero weight, or all of them if full.",
	Example: carsExample + "case.names(fit, full = TRUE)",
}, {
	Name: "case.names", Params: "object, ..., full = FALSE", Generic: eval.S3, Fn: extractCaseNames,
	Help:    "Gives the names of a model's cases with nonzero weight (all of them if full), or of a matrix's rows.",
	Example: carsExample + "case.names(fit)",
}, {
	Name: "effects", Params: "object, ...", Generic: eval.S3, Fn: extractEffects,
	Help:    "Gives the orthogonal effects of a linear model, whose squares make up its analysis of variance.",
	Example: `head(effects(lm(dist ~ speed, cars)))`,
}, {
	Name: "qr.lm", Params: "x, ...", Fn: extractFullQR,
	Help: "Gives the QR decomposition of a model's weighted design matrix. For a large model, $qr contains only " +
		"the triangular factor.",
	Example: `qr(lm(dist ~ speed, cars))$rank`,
}}

// computeResiduals returns the unnamed residuals of residualType, which must not be "partial".
func (m *model) computeResiduals(residualType string) []float64 {
	workingResiduals := m.readNumbers("residuals")
	switch {
	case residualType == "working" || residualType == "response" && !m.isGLM:
		return workingResiduals
	case !m.isGLM:
		return glm.WeightedResiduals(workingResiduals, m.weights())
	case residualType == "pearson":
		return m.buildFittedProblem().PearsonResiduals(m.readNumbers("fitted.values"))
	case residualType == "response":
		return subtractOffset(m.buildFittedProblem().Y, m.readNumbers("fitted.values"))
	case m.isSaturated():
		return make([]float64, len(workingResiduals))
	}
	return m.buildFittedProblem().DevianceResiduals(m.readNumbers("fitted.values"))
}

// isSaturated reports whether m is a glm without residual degrees of freedom, whose deviance residuals R
// returns as unnamed exact zeros.
func (m *model) isSaturated() bool { return m.isGLM && m.readNumber("df.residual") <= 0 }

func extractResiduals(c *eval.Call) value.Value {
	m, residualType := readModel(c, "object"), c.Choice("type")
	if residualType == "deviance" && m.isSaturated() {
		return padExcluded(value.Of(m.computeResiduals(residualType)), m.field("na.action"))
	}
	if residualType != "partial" {
		return padExcluded(value.WithShapeOf(value.Of(m.computeResiduals(residualType)), m.field("residuals")),
			m.field("na.action"))
	}
	termPredictions := c.InvokeWith("predict", value.Arg{Value: m.object}, value.Named("type", value.Str("terms")))
	return value.ApplyBinary(value.Add, termPredictions,
		value.WithoutAttributes(m.toCaseVector(m.readNumbers("residuals"))), c)
}

func extractGLMWeights(c *eval.Call) value.Value {
	m := readModel(c, "object")
	if c.Choice("type") == "prior" {
		return m.toCaseVector(m.priorWeights())
	}
	return m.toCaseVector(m.weights())
}

func mapResponses(c *eval.Call, computeStatistic func(*model) float64) value.Value {
	responses := readModel(c, "object").splitResponses()
	statistics := value.Map(responses, func(responseModel value.Arg) float64 {
		return computeStatistic(newModel(c, responseModel.Value))
	})
	return value.WithNames(value.Of(statistics), value.Names(value.NewList(responses...)))
}

func computeSigma(c *eval.Call) value.Value {
	return mapResponses(c, func(m *model) float64 {
		if m.isGLM {
			dispersion, _ := m.computeDispersion()
			return math.Sqrt(dispersion)
		}
		return math.Sqrt(m.deviance() / m.readNumber("df.residual"))
	})
}

func extractFullQR(c *eval.Call) value.Value {
	m := readModel(c, "x")
	storedQR := m.field("qr")
	if value.Field(storedQR, "qraux") != value.Null {
		return storedQR
	}
	d, tolerance := m.design(), glm.DefaultTolerance
	if m.isGLM {
		tolerance = m.buildFittedProblem().Tolerance()
	}
	value.CheckLength(float64(d.Rows) * float64(len(d.Columns)))
	weights := m.weights()
	qr := c.RunInterruptible(estimateSteps(d.Design), func() linalg.QR { return d.QR(weights, tolerance) })
	return newQRObject(fitInput{design: d, rowNames: m.caseNames()}, qr, tolerance, m.isGLM)
}

func extractVariableNames(c *eval.Call) value.Value {
	if !value.Inherits(c.Arg("object"), "lm") {
		return value.StringsOrNull(convert.ColumnLabels(c.Arg("object")))
	}
	m := readModel(c, "object")
	qr := m.readQR()
	if c.Bool("full") {
		return value.Of(indices.Pick(m.coefficientNames(), qr.Pivot))
	}
	return value.Of(indices.Pick(m.coefficientNames(), qr.Pivot[:qr.Rank]))
}

func extractCaseNames(c *eval.Call) value.Value {
	if !value.Inherits(c.Arg("object"), "lm") {
		return c.Invoke("rownames", c.Arg("object"))
	}
	m := readModel(c, "object")
	rows, weights := mapDataRows(m.caseCount(), m.field("na.action")), m.priorWeights()
	names := value.AsVector(value.StringsOrNull(value.Names(m.toCaseVector(weights))))
	if c.Bool("full") || names == value.Null {
		return names
	}
	return names.Take(indices.Where(len(rows), func(i int) bool { return rows[i] < 0 || weights[rows[i]] != 0 }))
}

func extractTermLabels(c *eval.Call) value.Value {
	m := readModel(c, "object")
	assign, qr := m.design().Assign, m.readQR()
	terms := indices.Without(indices.Distinct(indices.Pick(assign, qr.Pivot[:qr.Rank])), 0)
	return value.Of(indices.Pick(append([]string{"(Intercept)"}, m.readTerms().Labels()...), terms))
}

func extractEffects(c *eval.Call) value.Value {
	c.RejectArguments("set.sign")
	m := readModel(c, "object")
	return value.WithClass(value.With(m.field("effects"), "assign", m.field("assign")), "coef")
}
