package lm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/glm"
)

var anovaBuiltins = []eval.Builtin{{
	Name: "anova.lm", Params: `object, ..., scale = 0, test = "F"`, Fn: analyzeVariance,
	Help:    "Gives the sequential sum of squares of each term, or compares nested linear models.",
	Example: carsExample + "anova(lm(mpg ~ wt, mtcars), fit)",
}, {
	Name: "anova.glm", Params: "object, ..., dispersion = NULL, test = NULL", Fn: analyzeDeviance,
	Help: "Gives the sequential reduction in deviance for each term, or compares nested glms.\n\n" +
		`The test is "Chisq" (also called "LRT"), "Rao", "F", ` +
		`"Cp" or FALSE. By default it is F only if the dispersion is estimated.`,
	Example: `anova(glm(Freq ~ Hair * Eye, poisson, as.data.frame(HairEyeColor)))`,
}, {
	Name: "print.anova", Params: `x, digits = max(getOption("digits") - 2L, 3L), ` + starsParams, Fn: printAnova,
	Help: "Prints a table of tests under its heading.", Example: `anova(lm(dist ~ speed, cars))`,
}}

// readComparedModels returns the models in the arguments object and `...`, which must have the same number of
// cases. It drops, with a warning, a model whose response differs from that of object.
func readComparedModels(c *eval.Call) []*model {
	models := []*model{readSingleResponseModel(c, "object")}
	deparseResponse := func(m *model) string { return value.Deparse(formula.Left(m.field("terms"))) }
	for _, arg := range c.Dots() {
		if !value.Inherits(arg.Value, "lm") || value.Inherits(arg.Value, "mlm") ||
			models[0].isGLM && !value.Inherits(arg.Value, "glm") {
			panic(value.Errorf("anova can only compare this model with others of its class, not with %s",
				eval.Describe(arg.Value)))
		}
		switch m := newModel(c, arg.Value); {
		case deparseResponse(m) != deparseResponse(models[0]):
			c.Warnf("models with response ‘%s’ removed because response differs from model 1", deparseResponse(m))
		case m.caseCount() != models[0].caseCount():
			panic(value.Errorf("models were not all fitted to the same size of dataset"))
		default:
			models = append(models, m)
		}
	}
	return models
}

// computeSequentialSquares returns the label, degrees of freedom and sequential sum of squares of each term that has
// a non-aliased column, followed by those of the residuals.
func (m *model) computeSequentialSquares(includesIntercept bool) (labels []string, dfs, sumsOfSquares []float64) {
	if m.isGLM {
		panic(value.Errorf("a glm has no sums of squares; use anova for its analysis of deviance"))
	}
	terms, dfs, sumsOfSquares := glm.SequentialSumsOfSquares(m.readQR(), m.readNumbers("effects"),
		value.AsInts(m.field("assign")))
	if !includesIntercept && len(terms) > 0 && terms[0] == 0 {
		terms, dfs, sumsOfSquares = terms[1:], dfs[1:], sumsOfSquares[1:]
	}
	labels = indices.Pick(append([]string{"(Intercept)"}, m.readTerms().Labels()...), terms)
	return append(labels, "Residuals"), append(dfs, m.readNumber("df.residual")), append(sumsOfSquares, m.deviance())
}

func newVarianceTable(labels []string, dfs, sumsOfSquares []float64) *anovaTable {
	t, residualRow := &anovaTable{rowLabels: labels}, len(dfs)-1
	t.addIntegerColumn("Df", dfs)
	t.addColumn("Sum Sq", sumsOfSquares)
	meanSquares := value.Zip(sumsOfSquares, dfs, len(dfs), value.Divide.Apply)
	t.addColumn("Mean Sq", meanSquares)
	t.addFTests(
		"F value", glm.NewFTests(sumsOfSquares, append(slices.Clone(dfs[:residualRow]), 0), meanSquares[residualRow],
			dfs[residualRow], value.NA()))
	return t
}

func analyzeVariance(c *eval.Call) value.Value {
	models := readComparedModels(c)
	m := models[0]
	if len(models) == 1 {
		m.warnIfPerfect("ANOVA F-tests on an essentially perfect fit are unreliable")
		return newVarianceTable(m.computeSequentialSquares(false)).toValue("Analysis of Variance Table\n",
			"Response: "+deparseCall(formula.Left(m.field("terms"))))
	}
	s := newModelSequence(models)
	t, largestModel := &anovaTable{rowLabels: convert.GenerateNames("", len(models))}, models[s.findLargestModel()]
	t.addColumn("Res.Df", s.dfs)
	t.addColumn("RSS", s.deviances)
	t.addColumn("Df", computeDecrements(s.dfs))
	t.addColumn("Sum of Sq", computeDecrements(s.deviances))
	if c.Arg("test") != value.Null {
		scale := readScale(c)
		if scale == 0 {
			scale = largestModel.deviance() / largestModel.readNumber("df.residual")
		}
		s.addTest(t, c.OneOf("test", "Chisq", "LRT", "F", "Cp"), scale, largestModel.readNumber("df.residual"),
			largestModel.caseCount())
	}
	return t.toValue("Analysis of Variance Table\n", formatModelList(c, models))
}

// A modelSequence holds the fit statistics of models, each of which is compared with its predecessor.
type modelSequence struct {
	dfs, deviances  []float64
	scoreStatistics []float64 // Rao's statistics, if requested
}

func newModelSequence(models []*model) modelSequence {
	return modelSequence{
		dfs:       value.Map(models, func(m *model) float64 { return m.readNumber("df.residual") }),
		deviances: value.Map(models, (*model).deviance),
	}
}

func (s modelSequence) findLargestModel() int { return slices.Index(s.dfs, slices.Min(s.dfs)) }

func (s modelSequence) addTest(t *anovaTable, test string, dispersion, dispersionDf float64, caseCount int) {
	switch test {
	case "Chisq", "LRT":
		t.addChiSquaredTest("Pr(>Chi)", scaleVector(computeDecrements(s.deviances), 1/dispersion),
			computeDecrements(s.dfs))
	case "Rao":
		t.addColumn("Rao", s.scoreStatistics)
		t.addChiSquaredTest("Pr(>Chi)", scaleVector(s.scoreStatistics, 1/dispersion), computeDecrements(s.dfs))
	case "F":
		t.addFTests("F", glm.NewFTests(computeDecrements(s.deviances), computeDecrements(s.dfs), dispersion,
			dispersionDf, value.NA()))
	case "Cp":
		t.addColumn("Cp", glm.MallowsCp(s.deviances, s.dfs, dispersion, caseCount))
	}
}

func formatModelList(c *eval.Call, models []*model) string {
	lines := format.AlignAllRight(convert.GenerateNames("", len(models)))
	for i, m := range models {
		lines[i] = "Model " + lines[i] + ": " + deparseCall(value.WithoutAttributes(c.Invoke("formula", m.object)))
	}
	return strings.Join(lines, "\n")
}

func analyzeDeviance(c *eval.Call) value.Value {
	models := readComparedModels(c)
	largestModel := models[newModelSequence(models).findLargestModel()]
	dispersion, isDispersionKnown := largestModel.readDispersion()
	test, dispersionDf := "F", largestModel.readNumber("df.residual")
	if isDispersionKnown {
		test, dispersionDf = "Chisq", math.Inf(1)
	}
	if value.Identical(c.Arg("test"), value.Lgl(false)) {
		test = ""
	} else if c.HasNonNull("test") {
		test = c.OneOf("test", "Chisq", "LRT", "Rao", "F", "Cp")
	}
	if test == "F" && hasUnitDispersion(largestModel.family()) {
		c.Warnf("using F test with a '%s' family is inappropriate", largestModel.family())
	} else if test == "F" && isDispersionKnown {
		c.Warnf("using F test with a fixed dispersion is inappropriate")
	}
	if len(models) == 1 {
		t, s := largestModel.fitTermsSequentially(test == "Rao")
		s.addTest(t, test, dispersion, dispersionDf, largestModel.caseCount())
		return t.toValue(fmt.Sprintf("Analysis of Deviance Table\n\nModel: %s, link: %s\n\nResponse: %s\n\n"+
			"Terms added sequentially (first to last)\n\n",
			largestModel.family(), joinWithSpaces(value.Field(largestModel.field("family"), "link")),
			formula.ColumnName(formula.Left(largestModel.field("terms")))))
	}
	t, s := &anovaTable{rowLabels: convert.GenerateNames("", len(models))}, newModelSequence(models)
	t.addColumn("Resid. Df", s.dfs)
	t.addColumn("Resid. Dev", s.deviances)
	t.addColumn("Df", computeDecrements(s.dfs))
	t.addColumn("Deviance", computeDecrements(s.deviances))
	s.scoreStatistics = []float64{value.NA()}
	for i := 1; i < len(models) && test == "Rao"; i++ {
		if s.dfs[i] < s.dfs[i-1] {
			s.scoreStatistics = append(s.scoreStatistics,
				computeScoreStatistic(c, models[i-1].toFitSummary(), models[i].design().Design))
		} else {
			s.scoreStatistics = append(s.scoreStatistics,
				-computeScoreStatistic(c, models[i].toFitSummary(), models[i-1].design().Design))
		}
	}
	s.addTest(t, test, dispersion, dispersionDf, largestModel.caseCount())
	return t.toValue("Analysis of Deviance Table\n", formatModelList(c, models))
}

// fitTermsSequentially adds the terms of a glm one at a time, and returns the analysis of deviance and the fit
// statistics.
func (m *model) fitTermsSequentially(computesScores bool) (*anovaTable, modelSequence) {
	d, labels, refit := m.design(), m.readTerms().Labels(), m.newRefitter(m.frame(), m.design())
	selectColumnsThrough := func(lastTerm int) []int {
		return d.SelectColumns(func(term int) bool { return term <= lastTerm })
	}
	s := modelSequence{
		dfs: []float64{m.readNumber("df.null")}, deviances: []float64{m.readNumber("null.deviance")},
		scoreStatistics: []float64{value.NA()},
	}
	var fit fitSummary
	if computesScores {
		fit = refit(selectColumnsThrough(0))
	}
	for term := 1; term <= len(labels); term++ {
		if computesScores {
			s.scoreStatistics = append(s.scoreStatistics,
				computeScoreStatistic(m.c, fit, d.Select(selectColumnsThrough(term))))
		}
		fit = m.toFitSummary()
		if term < len(labels) {
			fit = refit(selectColumnsThrough(term))
		}
		s.dfs, s.deviances = append(s.dfs, float64(m.observationCount()-fit.rank)), append(s.deviances, fit.deviance)
	}
	t := &anovaTable{rowLabels: append([]string{"NULL"}, labels...)}
	t.addIntegerColumn("Df", computeDecrements(s.dfs))
	t.addColumn("Deviance", glm.ClampToNonNegative(computeDecrements(s.deviances)))
	t.addIntegerColumn("Resid. Df", s.dfs)
	t.addColumn("Resid. Dev", s.deviances)
	return t, s
}
