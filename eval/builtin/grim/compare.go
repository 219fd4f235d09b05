package grim

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/value"
	"chordal/stats/hypergraph"
	"chordal/stats/nulldist"
	"chordal/stats/selection"
)

var comparisonBuiltins = []eval.Builtin{{
	Name: "anova.iModel", Params: `object, ..., test = c("Chisq", "LRT", "LR")`, Fn: computeAnova,
	Help: "Tests each graphical model against the one before it. A single model is compared with the independence " +
		"and the saturated model. Models that are not nested get no p-value.",
	Example: imodel.HairExample + "anova(dmod(~ Hair:Eye + Sex, HairEyeColor), m)",
}, {
	Name: "compareModels.iModel", Params: "object, object2, k = 2", Fn: compareModels,
	Help:    "Compares two nested graphical models; k is the AIC penalty per parameter.",
	Example: `compareModels(dmod(~ .^., HairEyeColor), dmod(~ Hair:Eye + Sex, HairEyeColor))`,
}, {
	Name: "print.compareiModels", Params: "x, ...", Fn: printComparison,
	Help:    "Prints the comparison of two graphical models.",
	Example: `compareModels(dmod(~ .^., HairEyeColor), dmod(~ Hair:Eye + Sex, HairEyeColor))`,
}}

func readScore(object value.Value) selection.Score {
	return selection.Score{LogLik: getFitNumber(object, "logL"), Dimension: getDimension(object, "mod.dim")}
}

// isSubmodel reports whether submodel is nested in supermodel. It raises an error unless both are fitted to
// the same data.
func isSubmodel(submodel, supermodel imodel.Model) bool {
	names := supermodel.Data.VariableNames()
	if !slices.Equal(slices.Sorted(slices.Values(submodel.Data.VariableNames())), slices.Sorted(slices.Values(names))) {
		panic(value.Errorf("the models must have the same variables"))
	}
	// The independence model always has an estimate; the saturated model may not.
	computeIndependenceLogLik := func(model imodel.Model) float64 {
		return getFitNumber(model.Object, "logL") - getFitNumber(model.Object, "ideviance")/2
	}
	computeSaturatedLogLik := func(model imodel.Model) float64 {
		return getFitNumber(model.Object, "logL") + getFitNumber(model.Object, "dev")/2
	}
	isDifferent := func(compute func(imodel.Model) float64) bool {
		return math.Abs(compute(submodel)-compute(supermodel)) > 1e-6*(1+math.Abs(compute(supermodel)))
	}
	if submodel.Data.ModelClass() != supermodel.Data.ModelClass() || isDifferent(computeIndependenceLogLik) ||
		isDifferent(computeSaturatedLogLik) {
		panic(value.Errorf("the models must be fitted to the same data"))
	}
	if counts, ok := submodel.Data.(*imodel.Counts); ok &&
		counts.CellCount() != supermodel.Data.(*imodel.Counts).CellCount() {
		panic(
			value.Errorf(
				"the models must be fitted to the same table, but one has levels that the other does not; see " +
					"droplevels()"))
	}
	submodelClass := renumberClass(submodel, supermodel)
	if mixture, ok := supermodel.Data.(*imodel.Mixture); ok {
		return mixture.Data.Includes(supermodel.Class(), submodelClass)
	}
	return supermodel.Class().Includes(submodelClass)
}

// renumberClass returns the class of model with the variable indexes of target.
func renumberClass(model, target imodel.Model) hypergraph.Class {
	return hypergraph.Maximal(
		imodel.FindTerms(target.NewNameIndex(), imodel.ToNameSets(model.Data.VariableNames(), model.Class())))
}

func newSaturatedClass(model imodel.Model) hypergraph.Class {
	return hypergraph.Class{value.Range(len(model.Data.VariableNames()))}
}

// calibrateTest returns test, which compares two classes for the data of model, with a calibrated p-value.
func calibrateTest(
	c *eval.Call, model imodel.Model, test selection.Test, submodel, supermodel hypergraph.Class,
) selection.Test {
	test = selection.Calibrate(c.Context(), model.Data.Family(), test, submodel, supermodel)
	test.PValue() // computed here, so that an interrupt is an error
	value.Check(c.Context().Err())
	return test
}

func testNestedModels(c *eval.Call, submodel, supermodel imodel.Model) selection.Test {
	return calibrateTest(c, supermodel, readScore(submodel.Object).TestAgainst(readScore(supermodel.Object)),
		renumberClass(submodel, supermodel), supermodel.Class())
}

// An anovaRow holds the tests of a model against the saturated model (residual) and against the previous row
// (change).
type anovaRow struct {
	label            string
	residual, change selection.Test
	nestedTest       selection.Test // the calibrated test of change; its DF is 0 unless the models are nested
}

func (r anovaRow) computePValue() float64 {
	if r.nestedTest.DF == 0 {
		return value.NA()
	}
	return r.nestedTest.P()
}

func readResidualTest(object value.Value) selection.Test {
	return selection.Test{Statistic: getFitNumber(object, "dev"), DF: getDimension(object, "df")}
}

func computeAnova(c *eval.Call) value.Value {
	c.Choice("test") // validation only: the choices are synonyms
	var rows []anovaRow
	var heading []string
	var previousModel imodel.Model
	missingTest := selection.Test{Statistic: value.NA(), DF: value.NA()}
	for i, object := range append([]value.Value{c.Arg("object")}, c.DotValues()...) {
		if !value.Inherits(object, "iModel") {
			panic(value.Errorf("model %d must be from dmod, cmod or mmod, not %s", i+1, eval.Describe(object)))
		}
		model := imodel.ReadModel(c, object)
		row := anovaRow{label: fmt.Sprint(i + 1), residual: readResidualTest(object), change: missingTest}
		if i > 0 {
			// The change is computed from the scores, since residual deviances may be infinite and their df
			// too large to subtract exactly.
			previousScore, score := readScore(previousModel.Object), readScore(object)
			row.change = selection.Test{
				Statistic: 2 * (score.LogLik - previousScore.LogLik), DF: score.Dimension - previousScore.Dimension,
			}
			if isSubmodel(previousModel, model) {
				row.nestedTest = testNestedModels(c, previousModel, model)
			} else if isSubmodel(model, previousModel) {
				row.nestedTest = testNestedModels(c, model, previousModel)
			}
		}
		rows, previousModel = append(rows, row), model
		heading = append(heading, fmt.Sprintf("Model %d: %s", i+1, value.Deparse(c.Invoke("formula", object))))
	}
	if len(rows) == 1 {
		modelTest := rows[0].residual
		independenceTest := selection.Test{
			Statistic: getFitNumber(previousModel.Object, "ideviance"), DF: getDimension(previousModel.Object, "idf"),
		}
		class, saturatedClass := previousModel.Class(), newSaturatedClass(previousModel)
		independenceClass := slices.Collect(slices.Chunk(saturatedClass[0], 1))
		rows = []anovaRow{
			{
				label: "Independence",
				residual: selection.Test{
					Statistic: modelTest.Statistic + independenceTest.Statistic, DF: modelTest.DF + independenceTest.DF,
				}, change: missingTest,
			},
			{
				label: "Model 1", residual: modelTest, change: independenceTest,
				nestedTest: calibrateTest(c, previousModel, independenceTest, independenceClass, class),
			},
			{
				label: "Saturated", change: modelTest,
				nestedTest: calibrateTest(c, previousModel, modelTest, class, saturatedClass),
			},
		}
	}
	labels := value.Map(rows, func(r anovaRow) string { return r.label })
	heading = append(heading,
		imodel.FormatSourceHeading(labels, value.Map(rows, func(r anovaRow) selection.Test { return r.nestedTest }))...)
	return newAnovaTable(labels, []string{
		"Analysis of Deviance Table\n", strings.Join(heading, "\n"),
	},
		imodel.MakeColumn("Resid. Df", rows, func(r anovaRow) float64 { return r.residual.DF }),
		imodel.MakeColumn("Resid. Dev", rows, func(r anovaRow) float64 { return r.residual.Statistic }),
		imodel.MakeColumn("Df", rows, func(r anovaRow) float64 { return r.change.DF }),
		imodel.MakeColumn("Deviance", rows, func(r anovaRow) float64 { return r.change.Statistic }),
		imodel.MakeColumn("Pr(>Chi)", rows, anovaRow.computePValue))
}

func newAnovaTable(labels, heading []string, columns ...value.Arg) value.Value {
	frame := value.With(value.NewFrame(columns...), "row.names", value.Of(labels))
	return value.WithClass(value.With(frame, "heading", value.Of(heading)), "anova", "data.frame")
}

func compareModels(c *eval.Call) value.Value {
	supermodel, submodel := readModelArg(c, "object"), readModelArg(c, "object2")
	if !isSubmodel(submodel, supermodel) {
		supermodel, submodel = submodel, supermodel
		if !isSubmodel(submodel, supermodel) {
			panic(value.Errorf("the models are not nested; compare them by AIC() or BIC()"))
		}
	}
	test := testNestedModels(c, submodel, supermodel)
	fields := []value.Arg{
		value.Named("statistic", value.Num(test.Statistic)), value.Named("df", value.Num(test.DF)),
		value.Named("p.value", value.Num(test.P())),
		value.Named("aic", value.Num(test.AIC(readPenalty(c)))), value.Named("k", c.Arg("k")),
		value.Named("large", supermodel.Object), value.Named("small", submodel.Object),
	}
	method := test.PValue().Method
	if method != nulldist.Asymptotic {
		fields = append(fields, value.Named("method", value.Str(method.String())))
	}
	return value.WithClass(value.NewList(fields...), "compareiModels")
}

func printComparison(c *eval.Call) value.Value {
	x := c.Arg("x")
	c.Printf("Large:\n")
	printGenerators(c, value.Field(x, "large"))
	c.Printf("Small:\n")
	printGenerators(c, value.Field(x, "small"))
	c.Printf("-2logL: %8.2f df: %s AIC(k=%4.1f): %8.2f p.value: %f\n",
		imodel.GetNumberField(x, "statistic"), imodel.FormatCount(imodel.GetNumberField(x, "df")),
		imodel.GetNumberField(x, "k"), imodel.GetNumberField(x, "aic"), imodel.GetNumberField(x, "p.value"))
	printPValueSource(c, x)
	return c.Invisible(x)
}

func getFitNumber(object value.Value, name string) float64 {
	return imodel.ToFirstNumber(getFitField(object, name), name)
}

// getDimension returns the element name, such as "df", of fitinfo$dimension.
func getDimension(object value.Value, name string) float64 {
	return imodel.ToFirstNumber(value.Subset(getFitField(object, "dimension"), []value.Value{value.Str(name)}, true),
		name)
}
