package lm

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/special"
)

const stepParams = `object, scope, scale = 0, direction = c("both", "backward", "forward"), trace = 1, keep = NULL, ` +
	`steps = 1000, `

var stepBuiltins = []eval.Builtin{{
	Name: "step", Params: stepParams + "k = 2, ...", Fn: runStepwiseSearch,
	Help: "Selects a model by AIC, applying the best single-term change until none reduces it.\n\n" +
		"scope is the largest model to consider, or list(lower =, upper =); without it the search only drops terms. " +
		"k = log(n) selects by BIC. The result has the path in $anova.",
	Example: "full <- glm(Freq ~ .^3, poisson, as.data.frame(HairEyeColor))\nstep(full, trace = 0)$anova",
}, {
	Name: "stepAIC", Inert: "use.start", Package: "MASS", Params: stepParams + "use.start = FALSE, k = 2, ...",
	Fn:      runStepwiseSearch,
	Help:    "Selects a model by AIC, as step does.",
	Example: `stepAIC(lm(mpg ~ wt + hp + drat, mtcars), trace = 0)$anova`,
}, {
	Name: "print.Anova", Package: "MASS", Params: "x, ...", Fn: printPath,
	Help: "Prints the search path of stepAIC.", Example: `stepAIC(lm(statistics ~ ., mathmark), trace = 0)$anova`,
}}

// A stepwiseSearch holds the state of one call of step.
type stepwiseSearch struct {
	c                              *eval.Call
	fit                            value.Value
	lower, upper                   termSet
	allowsDeletion, allowsAddition bool

	changes                              []string
	deviances, parameterCounts, criteria []float64
	keepResults                          []value.Value
}

func newStepwiseSearch(c *eval.Call) *stepwiseSearch {
	object, direction := c.Arg("object"), c.Choice("direction")
	terms := c.Invoke("terms", object)
	if call, ok := value.Field(object, "call").(*value.Call); ok {
		object = value.WithField(object, "call",
			withArgument(call, value.Named("formula", value.WithoutAttributes(terms))))
	}
	s := &stepwiseSearch{
		c: c, fit: object, allowsDeletion: direction != "forward", allowsAddition: direction != "backward",
	}
	if !c.HasNonNull("scope") {
		s.upper, s.allowsAddition = extractTermSet(c, object), s.allowsAddition && c.Has("direction")
		return s
	}
	upper := c.Arg("scope")
	if upper.Type() == value.ListType && !value.IsObject(upper) {
		lower := value.Dollar(upper, "lower")
		if lower != value.Null {
			s.lower = updateTermSet(c, object, lower)
		}
		upper = value.Dollar(upper, "upper")
	}
	s.allowsAddition = s.allowsAddition && upper != value.Null
	if s.allowsAddition {
		s.upper = updateTermSet(c, object, upper)
	}
	return s
}

// evaluateChanges returns the table of generic, drop1 or add1, with sign prefixed to its row labels.
func (s *stepwiseSearch) evaluateChanges(generic, sign string, scope termSet) *anovaTable {
	c := s.c
	args := append(value.PositionalArgs(s.fit, value.Of(scope.labels())), value.Named("scale", c.Arg("scale")),
		value.Named("k", c.Arg("k")))
	table := c.InvokeWith(generic, append(args, c.Dots()...)...)
	if c.Name() == "stepAIC" {
		table = renameColumnsForMASS(table, s.fit)
	}
	t := newAnovaTable(table)
	t.rowLabels = append(t.rowLabels[:1:1], value.Map(t.rowLabels[1:], func(label string) string {
		return sign + " " + label
	})...)
	return t
}

// findBestChange returns the change that reduces the criterion most, such as "- a:b", or "" if none reduces it.
func (s *stepwiseSearch) findBestChange() string {
	modelTerms := extractTermSet(s.c, s.fit)
	var t *anovaTable
	scope := modelTerms.findDroppableTerms(s.lower)
	if s.allowsDeletion && len(scope) > 0 {
		t = s.evaluateChanges("drop1", "-", scope)
		for row, df := range slices.Backward(t.findColumn("Df")) {
			if df == 0 {
				return t.rowLabels[row] // the term is aliased, so dropping it leaves the fit unchanged
			}
		}
	}
	if s.allowsAddition {
		scope := modelTerms.findAddableTerms(s.upper)
		if len(scope) > 0 {
			t = stackTables(t, s.evaluateChanges("add1", "+", scope))
		}
	}
	if t == nil {
		return ""
	}
	dfs := t.findColumn("Df")
	order := slices.DeleteFunc(t.orderByCriterion(), func(row int) bool { return dfs[row] == 0 })
	if s.c.NonNegative("trace") > 0 {
		s.c.Print(t.selectRows(order).toValue())
	}
	if order[0] == 0 {
		return ""
	}
	return t.rowLabels[order[0]]
}

func (s *stepwiseSearch) deparseFormula() []string {
	return value.DeparseLines(value.WithoutAttributes(s.c.Invoke("formula", s.fit)))
}

// recordStep reports whether the current model, the result of change, improves the criterion, and records it if
// so.
func (s *stepwiseSearch) recordStep(change, title string) bool {
	const tolerance = 1e-7
	c := s.c
	parameterCount, criterion := extractCriterion(c, s.fit)
	if !special.IsFinite(criterion) {
		panic(value.Errorf("AIC is %s for this model, so '%s' cannot proceed", c.Format().FormatNumber(criterion),
			c.Name()))
	}
	if c.NonNegative("trace") > 0 {
		c.Printf("%s:  AIC=%s\n%s\n\n", title, c.Format().FormatNumber(value.Round(criterion, 2)),
			deparseCall(value.WithoutAttributes(c.Invoke("formula", s.fit))))
	}
	if len(s.criteria) > 0 && criterion >= s.criteria[len(s.criteria)-1]+tolerance {
		return false
	}
	deviance := criterion - c.Float("k")*parameterCount
	modelDeviance := c.Invoke("deviance", s.fit)
	if modelDeviance != value.Null {
		deviance = requireNumber(modelDeviance, "deviance")
	}
	s.changes, s.deviances = append(s.changes, change), append(s.deviances, deviance)
	s.parameterCounts, s.criteria = append(s.parameterCounts, parameterCount), append(s.criteria, criterion)
	if c.HasNonNull("keep") {
		s.keepResults = append(s.keepResults,
			c.Apply(c.Func("keep"), value.PositionalArgs(s.fit, value.Num(criterion))...))
	}
	return true
}

// countCases returns nobs(fit), falling back on the number of residuals.
func countCases(c *eval.Call, fit value.Value) float64 {
	return requireNumber(c.InvokeWith("nobs", value.Arg{Value: fit}, value.Named("use.fallback", value.Lgl(true))),
		"number of cases")
}

func runStepwiseSearch(c *eval.Call) value.Value {
	if value.Inherits(c.Arg("object"), "iModel") {
		panic(value.Errorf("'object' is a graphical model; select its edges with stepwise()"))
	}
	s := newStepwiseSearch(c)
	caseCount, initialFormula := countCases(c, s.fit), s.deparseFormula()
	s.recordStep("", "Start")
	for stepCount := range c.Int("steps") {
		c.Progress.Set("steps of the search", stepCount, 0)
		change := s.findBestChange()
		if change == "" {
			break
		}
		s.fit = refitWithUpdate(c, s.fit, newUpdateFormula(change[:1], change[2:]), s.findRefitEnv())
		if countCases(c, s.fit) != caseCount {
			panic(value.Errorf("number of rows in use has changed: remove missing values?"))
		}
		if !s.recordStep(change, "\nStep") {
			break
		}
	}
	fit := value.WithField(s.fit, "anova", s.buildPathTable(caseCount, initialFormula))
	if s.keepResults != nil {
		cells := slices.Concat(value.Map(s.keepResults, value.AsList)...)
		keepMatrix := value.SetAttr(value.Of(cells), "dim", value.Ints(s.keepResults[0].Len(), len(s.keepResults)))
		fit = value.WithField(fit, "keep", value.WithDimNames(keepMatrix, nil, value.Names(s.keepResults[0]), nil))
	}
	return fit
}

// findRefitEnv returns the environment from which step was called, as in R, unless the model's data are visible
// only from the environment of its formula.
func (s *stepwiseSearch) findRefitEnv() *value.Env {
	env := s.c.Env()
	if call, ok := value.Field(s.fit, "call").(*value.Call); ok {
		if data, ok := value.Field(call.AsList(), "data").(*value.Symbol); ok &&
			(env.Where(data.Name) == nil || s.c.IsPackageEnv(env.Where(data.Name))) {
			return formula.Env(s.c.Invoke("formula", s.fit), env)
		}
	}
	return env
}

func (s *stepwiseSearch) buildPathTable(caseCount float64, initialFormula []string) value.Value {
	residualDfs := subtractOffset(slices.Repeat([]float64{caseCount}, len(s.parameterCounts)), s.parameterCounts)
	criterion := "AIC"
	steps, dfs := value.WithClass(value.Of(s.changes), "AsIs"), computeDecrements(s.parameterCounts)
	if s.c.Name() == "stepAIC" {
		steps, dfs = value.WithoutAttributes(steps), value.Map(dfs, math.Abs)
	}
	if readScale(s.c) > 0 && !value.Inherits(s.fit, "glm") {
		criterion = "Cp"
	}
	path := value.NewFrame(
		value.Named("Step", steps), value.Named("Df", value.Of(dfs)),
		value.Named("Deviance", value.Of(value.Map(computeDecrements(s.deviances), math.Abs))),
		value.Named("Resid. Df", value.Of(residualDfs)), value.Named("Resid. Dev", value.Of(s.deviances)),
		value.Named(criterion, value.Of(s.criteria)))
	heading := slices.Concat([]string{"Stepwise Model Path \nAnalysis of Deviance Table", "\nInitial Model:"},
		initialFormula, []string{"\nFinal Model:"}, s.deparseFormula(), []string{"\n"})
	path = value.With(path, "heading", value.Of(heading))
	if s.c.Name() == "stepAIC" {
		return value.WithClass(path, "Anova", "data.frame")
	}
	return path
}

func printPath(c *eval.Call) value.Value {
	x := c.DataFrame("x")
	for _, line := range value.StringAttr(x, "heading") {
		c.Printf("%s\n", line)
	}
	formattedColumns := value.Map(x.V, func(column value.Value) value.Value {
		cells := value.Make[string](column.Len())
		for i, cell := range value.AsStrings(
			c.InvokeWith("format", value.Arg{Value: column}, value.Named("justify", value.Str("right")))) {
			if !value.AsVector(column).IsNA(i) {
				cells.V[i] = cell
			}
		}
		return cells
	})
	c.Print(value.WithClass(value.WithAttrsOf(value.Of(formattedColumns), x), "data.frame"))
	return c.Invisible(x)
}
