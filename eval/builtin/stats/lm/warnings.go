package lm

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/glm"
	"chordal/stats/linalg"
)

// warnAboutFit warns if fit did not converge, stopped at a boundary or has extreme fitted values.
func warnAboutFit(c *eval.Call, family string, fit *glm.Fit) {
	const boundaryTolerance = 10 * linalg.Epsilon
	if !fit.Converged {
		c.Warnf("glm.fit: algorithm did not converge")
	}
	if fit.IsAtBoundary && fit.Iterations > 0 {
		c.Warnf("glm.fit: algorithm stopped at boundary value")
	}
	if family == "binomial" && slices.ContainsFunc(fit.Mu, func(mu float64) bool {
		return mu < boundaryTolerance || mu > 1-boundaryTolerance
	}) {
		c.Warnf("glm.fit: fitted probabilities numerically 0 or 1 occurred")
	}
	if family == "poisson" && slices.ContainsFunc(fit.Mu, func(mu float64) bool { return mu < boundaryTolerance }) {
		c.Warnf("glm.fit: fitted rates numerically 0 occurred")
	}
}

func (m *model) warnIfPerfect(message string) {
	if m.computeSumsOfSquares(false).IsPerfectFit() && m.readNumber("df.residual") > 0 {
		m.c.Warnf("%s", message)
	}
}

// reportInfiniteEstimates emits a message that names the coefficients of a glm whose maximum likelihood
// estimates are infinite, and the cause. It is not a warning, which would change the control flow of a script
// that catches R's warnings.
func (m *model) reportInfiniteEstimates() {
	const maxNames = 5
	var maxMean float64
	var cause string
	switch strings.TrimPrefix(m.family(), "quasi") {
	case "binomial":
		maxMean, cause = 1, "The predictors separate some successes from the failures"
	case "poisson":
		maxMean, cause = math.Inf(1), "The model fits a margin or a group whose counts are all zero"
	}
	if cause == "" || !value.IsFrame(m.field("model")) || m.field("y") == value.Null {
		return
	}
	problem := m.buildFittedProblem().WithDesign(m.design().Design)
	fit := &glm.Fit{
		QR: m.readQR(), Eta: m.readNumbers("linear.predictors"), Mu: m.readNumbers("fitted.values"),
		Deviance: m.deviance(),
	}
	names := indices.Pick(m.coefficientNames(), problem.FindDivergingColumns(fit, maxMean))
	if len(names) > maxNames {
		names = append(names[:maxNames], "...")
	}
	if len(names) > 0 {
		m.c.Messagef("%s. These maximum likelihood estimates are infinite, and their standard errors are invalid: %s",
			cause, strings.Join(names, ", "))
	}
}
