package lm

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/glm"
	"chordal/stats/linalg"
)

func newLogLikObject(logLik float64, df value.Value, counts ...value.Arg) value.Value {
	return value.WithClass(value.WithAttrs(value.Num(logLik), append(counts, value.Named("df", df))...), "logLik")
}

func computeLinearLogLik(c *eval.Call) value.Value {
	m := readSingleResponseModel(c, "object")
	var restriction linalg.QR
	if c.Bool("REML") {
		restriction = m.readQR()
	}
	n := m.observationCount()
	return newLogLikObject(glm.NormalLogLikelihood(m.deviance(), m.weights(), restriction),
		value.Num(m.readNumber("rank")+1),
		value.Named("nall", value.Int(n)), value.Named("nobs", value.Int(n-restriction.Rank)))
}

func computeGLMLogLik(c *eval.Call) value.Value {
	m := readModel(c, "object")
	df := m.field("rank")
	// missing from a fit saved by an older version of R
	dispersion := value.AsDoubles(value.Field(m.field("family"), "dispersion"))
	if slices.ContainsFunc(dispersion, math.IsNaN) ||
		len(dispersion) == 0 && slices.Contains([]string{"gaussian", "Gamma", "inverse.gaussian"}, m.family()) {
		df = value.Num(m.readNumber("rank") + 1)
	}
	return newLogLikObject(requireNumber(df, "rank")-m.readNumber("aic")/2, df,
		value.Named("nobs", value.Int(m.caseCount())))
}

func (m *model) computeCriterion(scale, k float64) float64 {
	if m.isGLM {
		return m.readNumber("aic") + (k-2)*m.readNumber("rank")
	}
	return glm.LinearCriterion(m.deviance(), m.observationCount(), scale) + k*m.readNumber("rank")
}

func extractAIC(c *eval.Call) value.Value {
	m := readSingleResponseModel(c, "fit")
	return value.Of([]float64{m.readNumber("rank"), m.computeCriterion(readScale(c), c.Float("k"))})
}

func computeInformationCriteria(c *eval.Call) value.Value {
	name, _, _ := strings.Cut(c.Name(), ".")
	var dfs, criteria, caseCounts []float64
	for _, model := range append([]value.Value{c.Arg("object")}, c.DotValues()...) {
		logLik := c.Invoke("logLik", model)
		caseCount, df := logLik.Attr("nobs"), requireNumber(logLik.Attr("df"), "number of parameters")
		var penalty float64
		if name == "AIC" {
			penalty = c.Float("k")
		} else {
			if caseCount == value.Null {
				caseCount = c.Invoke("nobs", model)
			}
			penalty = math.Log(requireNumber(caseCount, "number of cases"))
		}
		dfs, caseCounts = append(dfs, df), append(caseCounts, value.AsDoubles(caseCount)...)
		criteria = append(criteria, glm.InformationCriterion(requireNumber(logLik, "log-likelihood"), df, penalty))
	}
	if len(criteria) == 1 {
		return value.Of(criteria)
	}
	if len(slices.Compact(caseCounts)) > 1 {
		c.Warnf("models are not all fitted to the same number of observations")
	}
	labels := append([]string{c.DeparseArg("object")}, value.Map(value.Exprs(c.LazyDots()), func(arg value.Arg) string {
		return value.Deparse(arg.Value)
	})...)
	return value.With(value.NewFrame(value.Named("df", value.Of(dfs)), value.Named(name, value.Of(criteria))),
		"row.names", value.Of(labels))
}

func printLogLik(c *eval.Call) value.Value {
	x, options := c.Arg("x"), c.Format()
	df := options.FormatNumbers(value.AsDoubles(x.Attr("df")))
	options.Digits = c.Int("digits")
	c.Printf("'log Lik.' %s (df=%s)\n", strings.Join(options.FormatNumbers(value.AsDoubles(x)), ", "),
		strings.Join(df, ""))
	return c.Invisible(x)
}
