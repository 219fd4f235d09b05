package lm

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/glm"
)

var diagnosticBuiltins = []eval.Builtin{{
	Name: "hatvalues", Params: "model, ...", Unsupported: "...", Generic: eval.S3, Fn: computeHatValues,
	Help:    "Gives each case's leverage: the weight of its response in its own fitted value.",
	Example: carsExample + "head(hatvalues(fit))",
}, {
	Name: "rstandard", Params: "model, ..., type = NULL, sd = NULL", Unsupported: "...", Generic: eval.S3,
	Fn: computeStandardizedResiduals,
	Help: `Gives the residuals divided by their standard errors. The type is "deviance" or "pearson" for a glm, ` +
		`and "sd.1" or "predictive" (leave-one-out) for lm.`,
	Example: carsExample + "head(rstandard(fit))",
}, {
	Name: "rstudent", Params: "model, ...", Unsupported: "...", Generic: eval.S3, Fn: computeStudentizedResiduals,
	Help:    "Gives each residual, standardized by the fit to the other cases.",
	Example: carsExample + "head(rstudent(fit))",
}, {
	Name: "cooks.distance", Params: "model, ...", Unsupported: "...", Generic: eval.S3, Fn: computeCooksDistances,
	Help:    "Gives Cook's distance: the scaled change in the coefficients when each case is deleted.",
	Example: carsExample + "which.max(cooks.distance(fit))",
}, {
	Name: "weighted.residuals", Params: "obj, drop0 = TRUE", Synonyms: "model=obj", Fn: computeWeightedResiduals,
	Help:    "Gives the deviance residuals of the cases with nonzero weight, or of all cases if drop0 is FALSE.",
	Example: carsExample + "head(weighted.residuals(fit))",
}, {
	Name: "dffits", Params: "model, infl = lm.influence(model, do.coef = FALSE), res = weighted.residuals(model)",
	Unsupported: "infl res", Fn: computeDFFITS,
	Help:    "Gives the change in each case's fitted value when it is deleted, in standard errors.",
	Example: carsExample + "head(dffits(fit))",
}, {
	Name: "dfbeta", Params: "model, ...", Unsupported: "...", Generic: eval.S3,
	Fn:   func(c *eval.Call) value.Value { return computeDiagnostics(c).computeCoefficientChanges(false) },
	Help: "Gives the change in each coefficient when each case is deleted.", Example: carsExample + "head(dfbeta(fit))",
}, {
	Name: "dfbetas", Params: "model, ...", Unsupported: "...", Generic: eval.S3,
	Fn:      func(c *eval.Call) value.Value { return computeDiagnostics(c).computeCoefficientChanges(true) },
	Help:    "Gives the change in each coefficient when each case is deleted, in standard errors.",
	Example: carsExample + "head(dfbetas(fit))",
}, {
	Name: "influence", Params: "model, ..., do.coef = TRUE", Unsupported: "...", Generic: eval.S3, Fn: computeInfluence,
	Help: "Gives the leverages, and the coefficients' changes and the residual standard deviation without each " +
		"case.",
	Example: carsExample + "names(influence(fit))",
}, {
	Name: "lm.influence", Params: "model, do.coef = TRUE", Generic: eval.S3, Fn: computeInfluence,
	Help:    "Gives the result of influence with the weighted residuals as wt.res, also for a glm.",
	Example: carsExample + "names(lm.influence(fit))",
}, {
	Name: "influence.lm", Params: "model, do.coef = TRUE, ...", Unsupported: "...", Fn: computeInfluence,
	Help:    "Gives the influence measures of a linear model or glm, with the coefficients' changes if do.coef.",
	Example: carsExample + "names(influence(fit, do.coef = FALSE))",
}}

type diagnostics struct {
	*model
	glm.Influence
}

func computeDiagnostics(c *eval.Call) diagnostics {
	m := readSingleResponseModel(c, "model")
	d, weights, residuals, qr := m.design().Design, m.weights(), m.computeResiduals("deviance"), m.readQR()
	return diagnostics{
		m, c.RunInterruptible(estimateSteps(d), func() glm.Influence {
			return glm.NewInfluence(d, weights, residuals, qr)
		}),
	}
}

// restoreExcludedCases inserts fillValue into x for each case that na.exclude omitted. It returns x unchanged if cases
// with zero weight have shifted the rows.
func (d diagnostics) restoreExcludedCases(x value.Value, fillValue float64) value.Value {
	omittedRows := d.field("na.action")
	if len(d.Rows) < d.caseCount() || !value.Inherits(omittedRows, "exclude") {
		return x
	}
	paddedValues, rows := padExcluded(x, omittedRows), mapDataRows(d.caseCount(), omittedRows)
	cells := slices.Clone(value.AsDoubles(paddedValues))
	for i := range cells {
		if rows[i%len(rows)] < 0 {
			cells[i] = fillValue
		}
	}
	return value.WithShapeOf(value.Of(cells), paddedValues)
}

func (d diagnostics) toVector(x []float64) value.Value { return d.toPaddedVector(x, value.NA()) }

func (d diagnostics) toPaddedVector(x []float64, fillValue float64) value.Value {
	if d.isSaturated() {
		return d.restoreExcludedCases(value.Of(x), fillValue)
	}
	return d.restoreExcludedCases(value.WithNames(value.Of(x), indices.Pick(d.caseNames(), d.Rows)), fillValue)
}

func (d diagnostics) computeCoefficientChanges(isStandardized bool) value.Value {
	value.CheckLength(2 * float64(len(d.Rows)) * d.readNumber("rank"))
	compute := d.CoefficientChanges
	if isStandardized {
		compute = d.StandardizedCoefficientChanges
	}
	changes, qr := d.c.RunInterruptible(estimateSteps(d.design().Design), compute), d.readQR()
	return d.restoreExcludedCases(
		newMatrix(changes.Data, changes.Rows, changes.Cols, indices.Pick(d.caseNames(), d.Rows),
			indices.Pick(d.coefficientNames(), qr.Pivot[:qr.Rank])), 0)
}

func (d diagnostics) toLeverageVector() value.Value { return d.toPaddedVector(d.Leverages, 0) }

func computeHatValues(c *eval.Call) value.Value { return computeDiagnostics(c).toLeverageVector() }

func computeWeightedResiduals(c *eval.Call) value.Value {
	if !c.Bool("drop0") {
		m := readSingleResponseModel(c, "obj")
		return m.toCaseVector(m.computeResiduals("deviance"))
	}
	d := computeDiagnostics(c)
	return d.toVector(d.Residuals)
}

func computeDFFITS(c *eval.Call) value.Value {
	d := computeDiagnostics(c)
	return d.toVector(d.DFFITS())
}

func computeStandardizedResiduals(c *eval.Call) value.Value {
	d, residualType, residualTypes := computeDiagnostics(c), "deviance", []string{"sd.1", "predictive"}
	if d.isGLM {
		residualTypes = []string{"deviance", "pearson"}
	}
	if c.HasNonNull("type") {
		residualType = c.OneOf("type", residualTypes...)
	}
	dispersion, _ := d.computeDispersion()
	if c.HasNonNull("sd") {
		dispersion = c.NonNegative("sd") * c.Float("sd")
	}
	if residualType == "predictive" {
		return d.toVector(d.PredictiveResiduals())
	}
	return d.toVector(d.StandardizedResiduals(d.computeResiduals(residualType), dispersion))
}

func computeStudentizedResiduals(c *eval.Call) value.Value {
	d := computeDiagnostics(c)
	return d.toVector(d.StudentizedResiduals(d.computeResiduals("pearson"), hasUnitDispersion(d.family())))
}

func computeCooksDistances(c *eval.Call) value.Value {
	d := computeDiagnostics(c)
	dispersion, _ := d.computeDispersion()
	return d.toVector(d.CooksDistances(d.computeResiduals("pearson"), dispersion))
}

func computeInfluence(c *eval.Call) value.Value {
	d := computeDiagnostics(c)
	sigma := d.toPaddedVector(d.Sigma, math.Sqrt(d.deviance()/d.readNumber("df.residual")))
	fields := []value.Arg{
		value.Named("hat", d.toLeverageVector()), value.Named("sigma", sigma),
		value.Named("wt.res", d.toVector(d.Residuals)),
	}
	if d.isGLM && c.Name() != "lm.influence" {
		fields[2].Name = "dev.res"
		fields = append(
			fields, value.Named("pear.res", d.toVector(indices.Pick(d.computeResiduals("pearson"), d.Rows))))
	}
	if c.Bool("do.coef") {
		fields = slices.Insert(fields, 1, value.Named("coefficients", d.computeCoefficientChanges(false)))
	}
	return value.NewList(fields...)
}
