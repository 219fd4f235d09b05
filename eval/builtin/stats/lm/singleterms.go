package lm

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/glm"
)

const (
	anyModelParams  = `object, scope, scale = 0, test = c("none", "Chisq"), k = 2, trace = FALSE, `
	linearTestParam = `test = c("none", "Chisq", "F"), `
	glmParams       = `object, scope, scale = 0, test = c("none", "Rao", "LRT", "Chisq", "F"), `
)

var singleTermBuiltins = []eval.Builtin{{
	Name: "drop1", Params: anyModelParams + "...", Generic: eval.S3, Fn: compareUpdatedModels,
	Help: "Compares a model with those that drop one term. By default it tests the terms that no other term " +
		"contains.",
	Example: "fit <- glm(Freq ~ .^2, poisson, as.data.frame(UCBAdmissions))\n" + `drop1(fit, test = "Chisq")`,
}, {
	Name: "add1", Params: anyModelParams + "...", Generic: eval.S3, Fn: compareUpdatedModels,
	Help: "Compares a model with those that add one term of scope. It tests the terms whose marginal terms are in " +
		"the model.",
	Example: "fit <- glm(Freq ~ ., poisson, as.data.frame(UCBAdmissions))\n" + `add1(fit, ~ .^2, test = "Chisq")`,
}, {
	Name: "drop1.lm", Params: "object, scope, scale = 0, all.cols = TRUE, " + linearTestParam + "k = 2, ...",
	Unsupported: "all.cols", Fn: compareLinearChanges,
	Variants: []eval.Variant{{
		Name: "add1.lm", Params: "object, scope, scale = 0, " + linearTestParam + "x = NULL, k = 2, ...",
		Unsupported: "x",
	}},
	Help:    "Evaluates each single-term change to a linear model.",
	Example: `drop1(lm(dist ~ speed, cars), test = "F")`,
}, {
	Name: "drop1.glm", Params: glmParams + "k = 2, ...", Fn: compareGLMChanges,
	Variants: []eval.Variant{{Name: "add1.glm", Params: glmParams + "x = NULL, k = 2, ...", Unsupported: "x"}},
	Help:     "Evaluates each single-term change to a glm.",
	Example:  `drop1(glm(breaks ~ wool + tension, poisson, warpbreaks), test = "Chisq")`,
}, {
	Name: "dropterm", Aliases: []string{"addterm"}, Package: "MASS", Fn: compareChangesForMASS,
	Params:  `object, scope, scale = 0, test = c("none", "Chisq"), k = 2, sorted = FALSE, trace = FALSE, ...`,
	Help:    "The same as drop1 and add1, with the rows in order of AIC if sorted.",
	Example: carsExample + `dropterm(fit, test = "F", sorted = TRUE)`,
}}

func isAdditionCall(c *eval.Call) bool { return strings.HasPrefix(c.Name(), "add") }

// singleTermFits extends glm.SingleTermFits with the row labels and score statistics of drop1 and add1.
type singleTermFits struct {
	glm.SingleTermFits
	labels          []string
	scoreStatistics []float64 // Rao's statistics, if requested
}

func newSingleTermFits(c *eval.Call, scope termSet) *singleTermFits {
	return &singleTermFits{
		SingleTermFits: glm.SingleTermFits{IsAddition: isAdditionCall(c), MissingValue: value.NA()},
		labels:         append([]string{"<none>"}, scope.labels()...), scoreStatistics: []float64{value.NA()},
	}
}

func (s *singleTermFits) recordFit(fit fitSummary) {
	s.Deviances, s.Ranks = append(s.Deviances, fit.deviance), append(s.Ranks, float64(fit.rank))
}

func (m *model) fitSingleTermChanges(computesScores bool) *singleTermFits {
	c, frame := m.c, m.frame()
	scope, modelTerms := readScope(c, isAdditionCall(c)), newTermSet(frame.Terms)
	s := newSingleTermFits(c, scope)
	s.CaseCount = m.observationCount()
	d, baseFit, allTerms := m.design(), m.toFitSummary(), modelTerms
	if s.IsAddition {
		spec := m.buildFrameSpec(nil)
		spec.Formula = formula.Update(c, m.field("terms"), newUpdateFormula("+", scope.labels()...))
		frame = formula.NewFrame(c, spec)
		frame.CheckFinite()
		d, allTerms = m.buildDesign(frame), newTermSet(frame.Terms)
	}
	isInModel := make([]bool, len(allTerms)+1)
	for _, term := range append(modelTerms.findPositions(allTerms), -1) {
		isInModel[term+1] = true
	}
	refit, baseColumns := m.newRefitter(frame, d), d.SelectColumns(func(term int) bool { return isInModel[term] })
	if frame.RowCount() != m.caseCount() {
		c.Warnf("using the %d/%d rows from a combined fit", frame.RowCount(), m.caseCount())
		baseFit = refit(baseColumns)
		s.CaseCount = glm.Data{Weights: readCaseWeights(frame.Column("(weights)"), frame.RowCount())}.CaseCount()
	}
	s.recordFit(baseFit)
	for _, changedTerm := range scope.findPositions(allTerms) {
		columns := d.SelectColumns(func(term int) bool {
			return term == changedTerm+1 && s.IsAddition || term != changedTerm+1 && isInModel[term]
		})
		fit := refit(columns)
		s.recordFit(fit)
		if computesScores && s.IsAddition {
			s.scoreStatistics = append(s.scoreStatistics, computeScoreStatistic(c, baseFit, d.Select(columns)))
		} else if computesScores {
			s.scoreStatistics = append(s.scoreStatistics, computeScoreStatistic(c, fit, d.Select(baseColumns)))
		}
	}
	return s
}

func (s *singleTermFits) newTable() *anovaTable {
	t := &anovaTable{rowLabels: s.labels}
	t.addColumn("Df", s.DFs())
	return t
}

func (s *singleTermFits) finishTable(c *eval.Call, t *anovaTable) value.Value {
	heading := []string{"Single term deletions", "\nModel:"}
	if s.IsAddition {
		heading[0] = "Single term additions"
	}
	heading = append(heading, value.DeparseLines(value.WithoutAttributes(c.Invoke("formula", c.Arg("object"))))...)
	scale := readScale(c)
	if scale > 0 {
		heading = append(heading, "\nscale:  "+c.Format().FormatNumber(scale)+" \n")
	}
	return t.toValue(heading...)
}

// readScale returns the argument scale: the known dispersion, or 0 if it is to be estimated.
func readScale(c *eval.Call) float64 {
	if !c.HasNonNull("scale") {
		return 0
	}
	return c.NonNegative("scale")
}

func compareLinearChanges(c *eval.Call) value.Value {
	s, scale := readSingleResponseModel(c, "object").fitSingleTermChanges(false), readScale(c)
	unpenalizedCriteria := s.ComputeLinearCriteria(scale)
	t, criterion := s.newTable(), "AIC"
	if scale > 0 {
		criterion = "Cp"
	}
	t.addColumn("Sum of Sq", s.ComputeReductions(s.Deviances))
	t.addColumn("RSS", s.Deviances)
	t.addColumn(criterion, s.AddPenalty(unpenalizedCriteria, c.Float("k")))
	switch c.Choice("test") {
	case "Chisq":
		t.addChiSquaredTest("Pr(>Chi)", glm.ClampToNonNegative(s.ComputeReductions(unpenalizedCriteria)), s.DFs())
	case "F":
		t.addFTests("F value", s.ComputeFTests())
	}
	return s.finishTable(c, t)
}

func compareGLMChanges(c *eval.Call) value.Value {
	m, test, scale, k := readModel(c, "object"), c.Choice("test"), readScale(c), c.Float("k")
	s, dispersion := m.fitSingleTermChanges(test == "Rao"), scale
	if scale <= 0 {
		dispersion, _ = m.computeDispersion()
	}
	unpenalizedCriteria := scaleVector(s.Deviances, 1/dispersion)
	if m.family() == "gaussian" {
		unpenalizedCriteria = s.ComputeLinearCriteria(scale)
	}
	t, criteria := s.newTable(), s.AddPenalty(unpenalizedCriteria, k)
	t.addColumn("Deviance", s.Deviances)
	baseCriterion := m.computeCriterion(0, k)
	if !math.IsNaN(baseCriterion) {
		t.addColumn("AIC", addOffset(criteria, []float64{baseCriterion - criteria[0]}))
	}
	name := "LRT"
	scaledName := "scaled dev."
	statistics := glm.ClampToNonNegative(s.ComputeReductions(unpenalizedCriteria))
	switch test {
	case "Rao":
		name, scaledName, statistics = "Rao score", "scaled Rao sc.", scaleVector(s.scoreStatistics, 1/dispersion)
		fallthrough
	case "LRT", "Chisq":
		if dispersion != 1 {
			name = scaledName
		}
		t.addColumn(name, statistics)
		t.addChiSquaredTest("Pr(>Chi)", statistics, s.DFs())
	case "F":
		if hasUnitDispersion(m.family()) {
			c.Warnf("F test assumes 'quasi%s' family", m.family())
		}
		t.addFTests("F value", s.ComputeFTests())
	}
	return s.finishTable(c, t)
}

// refitWithUpdate refits object in env, with its formula updated by change.
func refitWithUpdate(c *eval.Call, object, change value.Value, env *value.Env) value.Value {
	return c.Eval(
		c.InvokeWith("update", value.Arg{Value: object}, value.Arg{Value: change},
			value.Named("evaluate", value.Lgl(false))), env)
}

// extractCriterion returns the number of parameters and the AIC of fit, by extractAIC.
func extractCriterion(c *eval.Call, fit value.Value) (parameterCount, criterion float64) {
	result := value.AsDoubles(c.InvokeWith("extractAIC", value.Arg{Value: fit}, value.Arg{Value: c.Arg("scale")},
		value.Named("k", c.Arg("k"))))
	if len(result) != 2 {
		panic(value.Errorf("extractAIC must return two numbers"))
	}
	return result[0], result[1]
}

// compareUpdatedModels implements drop1 and add1 for any model that has methods for update and extractAIC.
func compareUpdatedModels(c *eval.Call) value.Value {
	object, op := c.Arg("object"), "-"
	s := newSingleTermFits(c, readScope(c, isAdditionCall(c)))
	if s.IsAddition {
		op = "+"
	}
	var criteria []float64
	for i, label := range s.labels {
		fit := object
		if i > 0 {
			if c.Float("trace") > 1 {
				c.Printf("trying %s %s\n", op, label)
			}
			fit = refitWithUpdate(c, object, newUpdateFormula(op, label),
				formula.Env(c.Invoke("formula", object), c.Env()))
		}
		parameterCount, criterion := extractCriterion(c, fit)
		s.Ranks, criteria = append(s.Ranks, parameterCount), append(criteria, criterion)
	}
	t := s.newTable()
	t.addColumn("AIC", criteria)
	if c.Choice("test") == "Chisq" {
		statistics := s.ComputeReductions(s.AddPenalty(criteria, -c.Float("k")))
		t.addColumn("LRT", statistics)
		t.addChiSquaredTest("Pr(>Chi)", statistics, s.DFs())
	}
	return s.finishTable(c, t)
}

// renameColumnsForMASS returns table, from drop1 or add1, with the column names that MASS uses.
func renameColumnsForMASS(table, object value.Value) value.Value {
	replacements := map[string]string{"Pr(>Chi)": "Pr(Chi)", "Pr(>F)": "Pr(F)"}
	if !value.Inherits(object, "glm") {
		replacements["F value"] = "F Value"
	}
	names := slices.Clone(value.Names(table))
	for j, name := range names {
		if replacement, ok := replacements[name]; ok {
			names[j] = replacement
		}
	}
	return value.WithNames(table, names)
}

func compareChangesForMASS(c *eval.Call) value.Value {
	generic := "drop1"
	if isAdditionCall(c) {
		generic = "add1"
	}
	var forwardedArgs []value.Arg
	for _, name := range []string{"scope", "scale", "test", "k", "trace"} {
		if c.Has(name) {
			forwardedArgs = append(forwardedArgs, value.Named(name, c.Arg(name)))
		}
	}
	table := renameColumnsForMASS(c.InvokeOn(generic, c.Arg("object"), append(forwardedArgs, c.Dots()...)...),
		c.Arg("object"))
	if !c.Bool("sorted") {
		return table
	}
	t := newAnovaTable(table)
	return t.selectRows(t.orderByCriterion()).toValue(value.StringAttr(table, "heading")...)
}
