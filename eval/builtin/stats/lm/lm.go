// Package lm provides formulas as objects, lm and glm, and the generics that all fitted models share.
package lm

import (
	"context"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/glm"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "stats-lm", Title: "Linear and generalized linear models", Package: "stats",
	Tables: [][]eval.Builtin{
		coefficientBuiltins, lmBuiltins, glmBuiltins, familyBuiltins, aovBuiltins, genericBuiltins, methodBuiltins,
		summaryBuiltins, printBuiltins, anovaBuiltins, singleTermBuiltins, stepBuiltins, scopeBuiltins,
		predictBuiltins, confintBuiltins, diagnosticBuiltins, simulateBuiltins, fullCoefficientBuiltins,
		formulaBuiltins, frameBuiltins, contrastBuiltins, polyBuiltins, plotBuiltins,
	},
}

var lmBuiltins = []eval.Builtin{{
	Name: "lm", Unsupported: "...", Lazy: true, Fn: fitLinearModel,
	Params: `formula, data, subset, weights, na.action, method = c("qr", "model.frame"), model = TRUE, x = FALSE, ` +
		`y = FALSE, qr = TRUE, ` +
		"singular.ok = TRUE, contrasts = NULL, offset, ..., tol = 1e-07",
	Help: "Fits a linear model by least squares.\n\n" +
		"Variables are looked up in data, and then in the formula's environment. Cases with an NA are omitted. " +
		"A coefficient is NA if its column is a combination of earlier ones. A response such as cbind(y1, y2) fits " +
		"each column.",
	Example: "fit <- lm(mpg ~ wt + factor(cyl), data = mtcars)\nsummary(fit)",
}, {
	Name: "lm.fit", Unsupported: "method ...",
	Params: `x, y, offset = NULL, method = "qr", tol = 1e-07, singular.ok = TRUE, ...`, Fn: fitLinearMatrix,
	Help: "Fits a linear model to a design matrix.", Example: `lm.fit(cbind(1, mtcars$wt), mtcars$mpg)$coefficients`,
}, {
	Name: "lm.wfit", Unsupported: "method ...",
	Params: `x, y, w, offset = NULL, method = "qr", tol = 1e-07, singular.ok = TRUE, ...`, Fn: fitLinearMatrix,
	Help:    "Fits a linear model to a design matrix, with weights.",
	Example: `lm.wfit(cbind(1, mtcars$wt), mtcars$mpg, mtcars$cyl)$coefficients`,
}}

func fitLinearMatrix(c *eval.Call) value.Value {
	input := readMatrixInput(c)
	if c.Name() == "lm.wfit" {
		input.weights = value.Of(c.Floats("w"))
	}
	if input.design.Names == nil {
		input.design.Names = convert.GenerateNames("x", len(input.design.Columns))
	}
	return value.NewList(computeLinearFields(c, input)...)
}

func fitLinearModel(c *eval.Call) value.Value {
	frame := buildFittingFrame(c, "weights", "offset")
	if c.Choice("method") == "model.frame" {
		return frame.ToValue(c)
	}
	input, frameValue := newFitInput(c, frame), frame.ToValue(c)
	fields := append(computeLinearFields(c, input),
		value.Named("na.action", frame.OmittedRows), value.Named("offset", toNumbersOrNull(input.offset)),
		value.Named("contrasts", input.design.Contrasts),
		value.Named("xlevels", frame.Levels()), value.Named("call", matchFittingCall(c)),
		value.Named("terms", frameValue.Attr("terms")),
		value.Named("model", toNullUnless(c.Bool("model"), frameValue)))
	if c.Bool("x") {
		fields = append(fields, value.Named("x", input.design.ToValue(c, input.rowNames)))
	}
	if c.Bool("y") {
		fields = append(fields, value.Named("y", c.Invoke("model.response", frameValue)))
	}
	fit := value.Value(newListWithoutNulls(fields...))
	if !c.Bool("qr") {
		fit = value.WithField(fit, "qr", value.Null)
	}
	if input.response.Len() > frame.RowCount() {
		fit = value.WithClass(fit, "mlm", "lm")
	} else {
		fit = value.WithClass(fit, "lm")
	}
	if c.Name() == "aov" {
		return value.WithClass(fit, append([]string{"aov"}, value.Class(fit)...)...)
	}
	return fit
}

func computeLinearFields(c *eval.Call, input fitInput) []value.Arg {
	if !value.IsNumeric(input.response) || input.response.Len() == 0 {
		panic(value.Errorf("the response of a linear model must be numeric, not %s", eval.Describe(input.response)))
	}
	d, tolerance := input.design, c.NonNegative("tol")
	weights := readCaseWeights(input.weights, d.Rows)
	var fit glm.LinearFit
	var coefficients, residuals, fitted, effects [][]float64
	for y := range slices.Chunk(value.AsDoubles(input.response), d.Rows) {
		fit = value.Must(c.RunInterruptibleEngine(estimateSteps(d.Design),
			func(ctx context.Context) (glm.LinearFit, error) {
				return glm.FitLinear(ctx, d.Design, subtractOffset(y, input.offset), weights, tolerance)
			}))
		coefficients, residuals = append(coefficients, fit.Estimates(value.NA())), append(residuals, fit.Residuals)
		fitted, effects = append(fitted, addOffset(fit.Fitted, input.offset)), append(effects, fit.Effects)
	}
	checkSingular(c, fit.QR)
	newField := func(name string, columns [][]float64, names []string) value.Arg {
		if len(columns) == 1 {
			return value.Named(name, value.WithNames(value.Of(columns[0]), names))
		}
		return value.Named(name, newMatrix(slices.Concat(columns...), len(columns[0]), len(columns), names,
			value.DimLabels(input.response, 1)))
	}
	fields := []value.Arg{
		newField("coefficients", coefficients, d.Names), newField("residuals", residuals, input.rowNames),
	}
	effectsField := newField("effects", effects, buildEffectNames(d, fit.Solution))
	rank := value.Named("rank", value.Int(fit.QR.Rank))
	if input.weights == value.Null {
		fields = append(fields, effectsField, rank, newField("fitted.values", fitted, input.rowNames))
	} else {
		fields = append(fields, newField("fitted.values", fitted, input.rowNames), effectsField,
			value.Named("weights", value.WithoutAttributes(input.weights)), rank)
	}
	return append(fields, value.Named("assign", toNullUnless(d.Assign != nil, value.Ints(d.Assign...))),
		value.Named("qr", newQRObject(input, fit.QR, tolerance, false)),
		value.Named("df.residual", value.Int(glm.Data{Weights: weights}.CaseCount()-fit.QR.Rank)))
}
