package lm

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/glm"
)

const estimabilityParams = `rankdeficient = c("warnif", "simple", "non-estim", "NA", "NAwarn"), tol = 1e-06`

var predictBuiltins = []eval.Builtin{{
	Name: "predict.lm", Inert: "verbose", Exported: true, Fn: predictLinear,
	Params: `object, newdata, se.fit = FALSE, scale = NULL, df = Inf, interval = c("none", "confidence", ` +
		`"prediction"), level = 0.95, ` +
		`type = c("response", "terms"), terms = NULL, na.action = "na.pass", pred.var, weights = 1, ` +
		estimabilityParams + ", verbose = FALSE, ...",
	Help:    "Predicts from a linear model, with standard errors or an interval for the mean or for a new case.",
	Example: carsExample + `predict(fit, data.frame(wt = 3, hp = 100), interval = "prediction")`,
}, {
	Name: "predict.glm", Exported: true, Fn: predictGLM,
	Params: `object, newdata = NULL, type = c("link", "response", "terms"), se.fit = FALSE, dispersion = NULL, ` +
		`terms = NULL, na.action = "na.pass", ..., ` +
		estimabilityParams,
	Help:    `Predicts from a glm: the linear predictor or, with type = "response", the mean.`,
	Example: `predict(glm(am ~ wt, binomial, mtcars), data.frame(wt = 3), type = "response")`,
}}

// A prediction is a model with the design to predict at: that of the fitted cases, or of newdata.
type prediction struct {
	*model
	targetDesign     *formula.Design
	offset           []float64
	names            []string
	omittedRows      value.Value // the cases to pad with NA
	nonEstimableRows []int       // the rows whose prediction depends on the choice of aliased columns
}

func newPrediction(m *model) *prediction {
	c := m.c
	if !c.HasNonNull("newdata") {
		return &prediction{
			model: m, targetDesign: m.design(), offset: m.readNumbers("offset"), names: m.caseNames(),
			omittedRows: m.field("na.action"),
		}
	}
	data := c.Arg("newdata")
	frame := formula.NewFrame(c, formula.FrameSpec{
		Formula: m.readTerms().WithoutResponse().ToValue(c), Data: data, NAAction: c.Arg("na.action"),
		Levels: m.field("xlevels"),
		Extras: []value.Arg{value.Named("offset", m.findCallArgument("offset"))},
	})
	rowCount := frame.RowCount() + frame.OmittedRows.Len()
	if value.IsFrame(data) && value.FrameRowCount(data) != rowCount {
		c.Warnf("'newdata' had %d rows but variables found have %d rows", value.FrameRowCount(data), rowCount)
	}
	frame.CheckClasses()
	p := &prediction{
		model: m, targetDesign: m.buildDesign(frame), offset: frame.Offset(), names: frame.RowLabels(),
		omittedRows: value.Null,
	}
	if len(p.targetDesign.Columns) != value.RowCount(m.field("coefficients")) {
		panic(
			value.Errorf("'newdata' produces %d columns, but the model has %d coefficients",
				len(p.targetDesign.Columns), value.RowCount(m.field("coefficients"))))
	}
	policy := c.Choice("rankdeficient")
	if int(m.readNumber("rank")) < len(p.targetDesign.Columns) {
		if policy != "simple" {
			p.nonEstimableRows = glm.FindNonEstimableRows(p.targetDesign.Design, m.readQR(), c.Float("tol"))
		}
		if policy == "simple" || len(p.nonEstimableRows) > 0 && (policy == "warnif" || policy == "NAwarn") {
			c.Warnf("prediction from a rank-deficient fit depends on which aliased terms were dropped")
		}
	}
	return p
}

// computeLinearPredictor returns Xb + offset, for each response in turn.
func (p *prediction) computeLinearPredictor() (predicted []float64) {
	for _, responseModel := range p.splitResponses() {
		eta := addOffset(p.targetDesign.Predict(value.AsDoubles(value.Field(responseModel.Value, "coefficients")),
			value.NA()), p.offset)
		policy := p.c.Choice("rankdeficient")
		if policy == "NA" || policy == "NAwarn" {
			for _, row := range p.nonEstimableRows {
				eta[row] = value.NA()
			}
		}
		predicted = append(predicted, eta...)
	}
	return predicted
}

func (p *prediction) computeVariances(d glm.Design, dispersion float64) []float64 {
	qr := p.readQR()
	return value.Map(p.c.RunInterruptible(estimateSteps(d), func() []float64 {
		return glm.PredictionVariances(d, qr)
	}), func(variance float64) float64 {
		if math.IsNaN(variance) {
			return value.NA()
		}
		return dispersion * variance
	})
}

func (p *prediction) toVector(x []float64) value.Value {
	return padExcluded(value.WithNames(value.Of(x), p.names), p.omittedRows)
}

func (p *prediction) toMatrix(cells []float64, columnCount int, columnNames []string) value.Value {
	return padExcluded(newMatrix(cells, p.targetDesign.Rows, columnCount, p.names, columnNames), p.omittedRows)
}

// markNonEstimable records the non-estimable rows in an attribute of fit, unless the argument rankdeficient sets them
// to NA.
func (p *prediction) markNonEstimable(fit value.Value) value.Value {
	policy := p.c.Choice("rankdeficient")
	if len(p.nonEstimableRows) == 0 || policy == "NA" || policy == "NAwarn" {
		return fit
	}
	return value.With(fit, "non-estim",
		value.WithNames(value.ToOneBased(p.nonEstimableRows), indices.Pick(p.names, p.nonEstimableRows)))
}

// predictTerms returns each term's contribution to the linear predictor, centred if the model has an intercept, and
// the standard errors of the contributions.
func (p *prediction) predictTerms(dispersion float64) (fit, standardErrors value.Value) {
	terms, coefficients, n := p.readTerms(), p.readNumbers("coefficients"), p.targetDesign.Rows
	labels, termIndexes := terms.Labels(), value.Range(len(terms.Terms))
	if p.c.HasNonNull("terms") {
		termIndexes = readTermIndexes(p.c, "terms", terms)
	}
	means := make([]float64, len(coefficients))
	if terms.Intercept {
		means = p.design().ColumnMeans()
	}
	var contributions, variances []float64
	for _, k := range termIndexes {
		p.c.CheckInterrupt()
		termDesign := p.targetDesign.CentreColumns(p.targetDesign.SelectColumns(func(term int) bool {
			return term == k+1
		}), means)
		contributions = append(contributions, termDesign.Predict(coefficients, value.NA())...)
		if p.c.Bool("se.fit") {
			variances = append(variances, p.computeVariances(termDesign, dispersion)...)
		}
	}
	constant := glm.NewDenseDesign(means, 1, len(means)).Predict(coefficients, value.NA())
	fit = value.With(p.toMatrix(contributions, len(termIndexes), indices.Pick(labels, termIndexes)), "constant",
		value.Of(constant))
	if len(variances) < n*len(termIndexes) {
		return fit, value.Null
	}
	return fit, p.toMatrix(glm.StandardErrors(variances, nil), len(termIndexes), indices.Pick(labels, termIndexes))
}

func predictGLM(c *eval.Call) value.Value {
	m, predictionType := readModel(c, "object"), c.Choice("type")
	if !c.HasNonNull("newdata") && !c.Bool("se.fit") && predictionType == "link" {
		return m.toCaseVector(m.readNumbers("linear.predictors"))
	}
	if !c.HasNonNull("newdata") && !c.Bool("se.fit") && predictionType == "response" {
		return m.toCaseVector(m.readNumbers("fitted.values"))
	}
	p := newPrediction(m)
	link, _ := familyReader{c, m.field("family")}.readLink()
	dispersion, _ := m.readDispersion()
	var fit, standardErrors value.Value
	if predictionType == "terms" {
		fit, standardErrors = p.predictTerms(dispersion)
	} else {
		eta := p.computeLinearPredictor()
		predicted, slopes := eta, []float64(nil)
		if predictionType == "response" {
			predicted, slopes = value.Zip(link.Mean(eta), eta, len(eta), propagateNA), link.Derivative(eta)
		}
		fit = p.markNonEstimable(p.toVector(predicted))
		if c.Bool("se.fit") {
			standardErrors = p.toVector(glm.StandardErrors(p.computeVariances(p.targetDesign.Design, dispersion),
				slopes))
		}
	}
	if !c.Bool("se.fit") {
		return fit
	}
	return value.NewList(value.Named("fit", fit), value.Named("se.fit", standardErrors),
		value.Named("residual.scale", value.Num(math.Sqrt(dispersion))))
}

func propagateNA(result, input float64) float64 {
	if value.IsNA(input) {
		return input
	}
	return result
}

func predictLinear(c *eval.Call) value.Value {
	m, interval := readModel(c, "object"), c.Choice("interval")
	if c.Bool("se.fit") || interval != "none" || c.Choice("type") == "terms" {
		m = readSingleResponseModel(c, "object")
	}
	p := newPrediction(m)
	coefficients := m.field("coefficients")
	if value.IsMatrix(coefficients) {
		return p.toMatrix(p.computeLinearPredictor(), value.Dim(coefficients)[1], value.DimLabels(coefficients, 1))
	}
	df := m.field("df.residual")
	variance := m.computeResidualSumOfSquares() / requireNumber(df, "df.residual")
	if c.HasNonNull("scale") {
		variance, df = c.Float("scale")*c.Float("scale"), c.Arg("df")
	}
	var fit, standardErrors value.Value
	switch {
	case c.Choice("type") == "terms" && interval != "none":
		panic(value.Errorf(`intervals are not provided for type = "terms"; use se.fit = TRUE`))
	case c.Choice("type") == "terms":
		fit, standardErrors = p.predictTerms(variance)
	case interval == "none" && !c.Bool("se.fit"):
		fit = p.markNonEstimable(p.toVector(p.computeLinearPredictor()))
	default:
		predicted, variances := p.computeLinearPredictor(), p.computeVariances(p.targetDesign.Design, variance)
		fit, standardErrors = p.toVector(predicted), p.toVector(glm.StandardErrors(variances, nil))
		if interval == "prediction" {
			variances = addOffset(variances, p.computeResponseVariances(variance))
		}
		if interval != "none" {
			lower, upper := glm.WaldIntervals(predicted, variances, readConfidenceLevel(c), requireNumber(df, "df"))
			fit = p.toMatrix(slices.Concat(predicted, lower, upper), 3, []string{"fit", "lwr", "upr"})
		}
		fit = p.markNonEstimable(fit)
		if !c.HasNonNull("newdata") && m.field("weights") == value.Null || p.targetDesign.Rows == 1 {
			standardErrors = value.WithoutAttributes(standardErrors) // R omits the names in these cases
		}
	}
	if !c.Bool("se.fit") {
		return fit
	}
	return value.NewList(value.Named("fit", fit), value.Named("se.fit", standardErrors), value.Named("df", df),
		value.Named("residual.scale", value.Num(math.Sqrt(variance))))
}

// computeResponseVariances returns the variance of a new response at each case.
func (p *prediction) computeResponseVariances(variance float64) []float64 {
	c, weights := p.c, p.c.Arg("weights")
	switch {
	case c.Has("pred.var"):
		weights, variance = value.Of(value.Map(c.Floats("pred.var"), func(v float64) float64 { return 1 / v })), 1
	case formula.Is(weights) && c.HasNonNull("newdata"):
		weights = c.Eval(formula.Right(weights), value.EnvOf(c.List("newdata"), formula.Env(weights, c.Env())))
	case formula.Is(weights):
		weights = c.Eval(formula.Right(weights), value.EnvOf(p.frame().ToValue(c), formula.Env(weights, c.Env())))
	case !c.Has("weights") && !c.HasNonNull("newdata"):
		weights = value.Of(p.weights())
	case !c.Has("weights") && p.field("weights") != value.Null:
		c.Warnf("Assuming constant prediction variance even though model fit is weighted")
	}
	if !c.HasNonNull("newdata") {
		c.Warnf("predictions on current data refer to _future_ responses")
	}
	if weights.Len() != 1 && weights.Len() != p.targetDesign.Rows {
		panic(value.Errorf("'weights' and 'pred.var' must have one value, or one for each case"))
	}
	return value.Map(value.AsDoubles(weights), func(w float64) float64 { return variance / w })
}
