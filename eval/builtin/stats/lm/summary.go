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

var summaryBuiltins = []eval.Builtin{{
	Name: "summary.lm", Exported: true, Params: "object, correlation = FALSE, symbolic.cor = FALSE, ...",
	Fn: summarizeLinear,
	Help: "Gives a linear model's coefficients with their standard errors and t tests, its R-squared and its F " +
		"test.",
	Example: carsExample + "summary(fit)$r.squared",
}, {
	Name: "summary.glm", Exported: true,
	Params: "object, dispersion = NULL, correlation = FALSE, symbolic.cor = FALSE, ...", Fn: summarizeGLM,
	Help:    "Gives a glm's coefficients with their standard errors and Wald tests, and its deviances.",
	Example: `coef(summary(glm(am ~ wt, binomial, mtcars)))`,
}, {
	Name: "summary.mlm", Params: "object, ny = ncol(coef), names = TRUE, ...", Unsupported: "ny names",
	Fn:      summarizeResponses,
	Help:    "Summarizes a linear model for each of its responses.",
	Example: `summary(lm(cbind(analysis, statistics) ~ algebra, mathmark))`,
}}

// coefficientSummary holds the fields common to summary.lm and summary.glm.
type coefficientSummary struct {
	table, aliased, df, unscaledCovariance, scaledCovariance, correlation value.Value
}

func (m *model) summarizeCoefficients(dispersion float64, isDispersionKnown bool) coefficientSummary {
	covariance, estimableColumns := m.computeUnscaledCovariance()
	coefficients := m.readNumbers("coefficients")
	df := m.readNumber("df.residual")
	columns := []string{"Estimate", "Std. Error", "t value", "Pr(>|t|)"}
	if isDispersionKnown {
		df, columns[2], columns[3] = math.Inf(1), "z value", "Pr(>|z|)"
	}
	table := glm.WaldTests(indices.Pick(coefficients, estimableColumns), covariance, dispersion, df)
	names := indices.Pick(m.coefficientNames(), estimableColumns)
	s := coefficientSummary{
		table:              convert.FromMatrix(table, names, columns),
		unscaledCovariance: convert.FromMatrix(covariance, names, names),
		scaledCovariance: newMatrix(scaleVector(covariance.Data, dispersion), len(estimableColumns),
			len(estimableColumns), names, names),
		aliased:     value.WithNames(value.Lgls(value.Map(coefficients, math.IsNaN)...), m.coefficientNames()),
		df:          value.Ints(len(estimableColumns), int(m.readNumber("df.residual")), len(coefficients)),
		correlation: value.Null,
	}
	if m.c.Bool("correlation") {
		s.correlation = convert.FromMatrix(linalg.Correlation(covariance), names, names)
	}
	return s
}

func (m *model) copyFields(names ...string) []value.Arg {
	return value.Map(names, func(name string) value.Arg { return value.Named(name, m.field(name)) })
}

// computeSumsOfSquares returns the residual and explained sums of squares, the latter about the mean if isCentred.
func (m *model) computeSumsOfSquares(isCentred bool) glm.SumsOfSquares {
	return glm.NewSumsOfSquares(subtractOffset(m.readNumbers("fitted.values"), m.readNumbers("offset")),
		m.readNumbers("residuals"), m.weights(), isCentred)
}

func summarizeLinear(c *eval.Call) value.Value {
	m := readSingleResponseModel(c, "object")
	m.isGLM = false
	variance, _ := m.computeDispersion()
	s, hasIntercept := m.summarizeCoefficients(variance, false), m.readTerms().Intercept
	m.warnIfPerfect("essentially perfect fit: summary may be unreliable")
	residualDf, modelDf := m.readNumber("df.residual"), m.readNumber("rank")-float64(value.BoolOf(hasIntercept))
	rSquared, adjustedRSquared, fStatistic := 0.0, 0.0, value.Value(value.Null)
	if modelDf > 0 {
		sums := m.computeSumsOfSquares(hasIntercept)
		rSquared, adjustedRSquared = sums.RSquared(modelDf, residualDf)
		fStatistic = convert.NamedNumbers([]string{"value", "numdf", "dendf"}, sums.FStatistic(modelDf, residualDf),
			modelDf, residualDf)
	}
	return value.WithClass(newListWithoutNulls(append(m.copyFields("call", "terms", "weights"),
		value.Named("residuals", value.WithNames(value.Of(m.computeResiduals("pearson")), m.caseNames())),
		value.Named("coefficients", s.table),
		value.Named("aliased", s.aliased), value.Named("sigma", value.Num(math.Sqrt(variance))),
		value.Named("df", s.df),
		value.Named("r.squared", value.Num(rSquared)), value.Named("adj.r.squared", value.Num(adjustedRSquared)),
		value.Named("fstatistic", fStatistic),
		value.Named("cov.unscaled", s.unscaledCovariance), value.Named("correlation", s.correlation),
		value.Named("symbolic.cor", toNullUnless(c.Bool("correlation"), c.Arg("symbolic.cor"))),
		value.Named("na.action", m.field("na.action")),
	)...), "summary.lm")
}

func summarizeGLM(c *eval.Call) value.Value {
	m := readModel(c, "object")
	dispersion, isDispersionKnown := m.readDispersion()
	s := m.summarizeCoefficients(dispersion, isDispersionKnown)
	m.reportInfiniteEstimates()
	return value.WithClass(newListWithoutNulls(append(
		m.copyFields("call", "terms", "family", "deviance", "aic", "contrasts", "df.residual", "null.deviance",
			"df.null", "iter", "na.action"),
		value.Named("deviance.resid", m.toCaseVector(m.computeResiduals("deviance"))),
		value.Named("coefficients", s.table), value.Named("aliased", s.aliased),
		value.Named("dispersion", value.Num(dispersion)), value.Named("df", s.df),
		value.Named("cov.unscaled", s.unscaledCovariance),
		value.Named("cov.scaled", s.scaledCovariance), value.Named("correlation", s.correlation),
		value.Named("symbolic.cor", toNullUnless(c.Bool("correlation"), c.Arg("symbolic.cor"))),
	)...), "summary.glm")
}

func summarizeResponses(c *eval.Call) value.Value {
	return value.WithClass(value.NewList(value.Map(readModel(c, "object").splitResponses(),
		func(responseModel value.Arg) value.Arg {
			return value.Named("Response "+responseModel.Name,
				c.InvokeOn("summary.lm", responseModel.Value, c.Dots()...))
		})...), "listof")
}
