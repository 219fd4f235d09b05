package lm

import (
	"cmp"
	"context"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/linalg"
)

var glmBuiltins = []eval.Builtin{{
	Name: "glm", Lazy: true, Fn: fitGLM,
	Params: "formula, family = gaussian, data, weights, subset, na.action, start = NULL, etastart, mustart, offset, " +
		"control, " +
		`model = TRUE, method = c("glm.fit", "model.frame"), x = FALSE, y = TRUE, singular.ok = TRUE, ` +
		`contrasts = NULL, ...`,
	Help: "Fits a generalized linear model by maximum likelihood.\n\n" +
		"With family = poisson and the counts of a table as the response it is a log-linear model: a*c + b*c says " +
		"that a and b are " +
		"independent given c, and the residual deviance tests that against the saturated model. With family = " +
		"binomial it is " +
		"logistic regression. Further arguments go to glm.control.",
	Example: "cells <- as.data.frame(UCBAdmissions)\n" +
		"glm(Freq ~ Admit * Dept + Gender * Dept, family = poisson, data = cells)",
}, {
	Name: "glm.fit", Fn: fitGLMMatrix,
	Params: "x, y, weights = NULL, start = NULL, etastart = NULL, mustart = NULL, offset = NULL, " +
		"family = gaussian(), control = list(), " +
		"intercept = TRUE, singular.ok = TRUE",
	Help:    "Fits a generalized linear model to a design matrix.",
	Example: `glm.fit(cbind(1, mtcars$wt), mtcars$am, family = binomial())$coefficients`,
}, {
	Name: "glm.control", Params: "epsilon = 1e-08, maxit = 25, trace = FALSE", Fn: buildGLMControl,
	Help:    "Sets when glm stops: at a relative change in deviance below epsilon, or after maxit iterations.",
	Example: `glm.control(maxit = 50)`,
}}

func buildGLMControl(c *eval.Call) value.Value {
	if !(c.Float("epsilon") > 0) {
		panic(value.Errorf("value of 'epsilon' must be > 0"))
	}
	if c.Int("maxit") <= 0 {
		panic(value.Errorf("maximum number of iterations must be > 0"))
	}
	return value.NewList(value.Named("epsilon", c.Arg("epsilon")), value.Named("maxit", c.Arg("maxit")),
		value.Named("trace", c.Arg("trace")))
}

func fitGLM(c *eval.Call) value.Value {
	family, controlArgs := readFamily(c), c.Dots()
	if c.Has("control") {
		controlArgs = append(controlArgs, value.Fields(c.List("control"))...)
	}
	control := c.InvokeWith("glm.control", controlArgs...)
	frame := buildFittingFrame(c, "weights", "etastart", "mustart", "offset")
	if c.Choice("method") == "model.frame" {
		return frame.ToValue(c)
	}
	input, frameValue, data := newFitInput(c, frame), frame.ToValue(c), value.Value(cmp.Or(frame.Terms.Env, c.Env()))
	if c.Has("data") {
		data = c.Arg("data")
	}
	problem := newProblem(c, family, control)
	problem.StartEta = readStartValues(frame.Column("(etastart)"), frame.RowCount())
	problem.StartMean = readStartValues(frame.Column("(mustart)"), frame.RowCount())
	fields := computeGLMFields(c, problem, input, family, frame.Terms.Intercept, c.Bool("y"))
	if c.Bool("x") {
		fields = append(fields, value.Named("x", input.design.ToValue(c, input.rowNames)))
	}
	if c.Bool("model") {
		fields = append(fields, value.Named("model", frameValue))
	}
	if frame.OmittedRows != value.Null {
		fields = append(fields, value.Named("na.action", frame.OmittedRows))
	}
	return value.WithClass(value.NewList(append(fields,
		value.Named("call", matchFittingCall(c)), value.Named("formula", c.Arg("formula")),
		value.Named("terms", frameValue.Attr("terms")),
		value.Named("data", data), value.Named("offset", toNumbersOrNull(input.offset)),
		value.Named("control", control),
		value.Named("method", value.Str("glm.fit")), value.Named("contrasts", input.design.Contrasts),
		value.Named("xlevels", frame.Levels()),
	)...), "glm", "lm")
}

func fitGLMMatrix(c *eval.Call) value.Value {
	family, input := readFamily(c), readMatrixInput(c)
	input.weights = c.Arg("weights")
	problem := newProblem(c, family, c.InvokeWith("glm.control", value.Fields(c.List("control"))...))
	problem.StartEta = readStartValues(c.Arg("etastart"), input.design.Rows)
	problem.StartMean = readStartValues(c.Arg("mustart"), input.design.Rows)
	return value.NewList(computeGLMFields(c, problem, input, family, c.Bool("intercept"), true)...)
}

func readStartValues(start value.Value, length int) []float64 {
	if start == value.Null {
		return nil
	}
	if !value.IsNumeric(start) || start.Len() != length {
		panic(value.Errorf("the starting values must be %d numbers, not %s", length, eval.Describe(start)))
	}
	return value.AsDoubles(start)
}

func computeGLMFields(
	c *eval.Call, p problem, input fitInput, family value.Value, hasIntercept, storesResponse bool,
) []value.Arg {
	p.Design = input.design.Design
	p.Offset = input.offset
	p.Data = readResponse(c, readFamilyName(family), input.response, input.weights)
	p.Start = readStartValues(c.Arg("start"), len(p.Design.Columns))
	fit := value.Must(c.RunInterruptibleEngine(p.estimateSteps(p.Design), p.FitWithQR))
	checkSingular(c, fit.QR)
	warnAboutFit(c, readFamilyName(family), fit)
	newCaseField := func(name string, x []float64) value.Arg {
		return value.Named(name, value.WithNames(value.Of(x), input.rowNames))
	}
	rank, caseCount := fit.QR.Rank, p.CaseCount()
	aic := c.RunInterruptible(p.estimateSteps(p.Design), func() float64 {
		return p.Family.AIC(p.Data, fit.Mu, fit.Deviance)
	}) + 2*float64(rank)
	nullDeviance := value.Must(
		c.RunInterruptibleEngine(p.estimateSteps(p.Design), func(ctx context.Context) (float64, error) {
			return p.NullDeviance(ctx, hasIntercept, fit)
		}))
	fields := []value.Arg{
		value.Named("coefficients", value.WithNames(value.Of(fit.Estimates(value.NA())), input.design.Names)),
		newCaseField("residuals", p.WorkingResiduals(fit)), newCaseField("fitted.values", fit.Mu),
		value.Named("effects", value.WithNames(value.Of(fit.Effects), buildEffectNames(input.design, fit.Solution))),
		value.Named("R", buildSquareFactor(input.design, fit.QR)), value.Named("rank", value.Int(rank)),
		value.Named("qr", newQRObject(input, fit.QR, p.Tolerance(), true)), value.Named("family", family),
		newCaseField("linear.predictors", fit.Eta),
		value.Named("deviance", value.Num(fit.Deviance)), value.Named("aic", value.Num(aic)),
		value.Named("null.deviance", value.Num(nullDeviance)), value.Named("iter", value.Int(fit.Iterations)),
		newCaseField("weights", fit.WorkingWeights), newCaseField("prior.weights", p.Weights),
		value.Named("df.residual", value.Int(caseCount-rank)),
		value.Named("df.null", value.Int(caseCount-int(value.BoolOf(hasIntercept)))),
	}
	if storesResponse {
		fields = append(fields, newCaseField("y", p.Y))
	}
	return append(fields, value.Named("converged", value.Lgl(fit.Converged)),
		value.Named("boundary", value.Lgl(fit.IsAtBoundary)))
}

// buildSquareFactor returns the triangular factor R of qr, padded with the identity if there are fewer cases than
// columns.
func buildSquareFactor(d *formula.Design, qr linalg.QR) value.Value {
	square := linalg.Identity(len(qr.Pivot))
	for j := range square.Cols {
		copy(square.Col(j)[:j+1], qr.Factors.Col(j))
	}
	names := pivotColumnNames(d, qr)
	return convert.FromMatrix(square, names, names)
}
