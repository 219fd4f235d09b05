package lm

import (
	"context"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/glm"
)

var confintBuiltins = []eval.Builtin{{
	Name: "confint", ExportsDefault: true, Params: "object, parm, level = 0.95, ...", Generic: eval.S3,
	Fn: func(c *eval.Call) value.Value { return computeWaldIntervals(c, math.Inf(1)) },
	Help: "Gives confidence intervals for a model's coefficients.\n\n" +
		"They come from the t distribution for a linear model, and from the profile likelihood for a glm. " +
		"confint.default gives Wald intervals.",
	Example: `confint(glm(am ~ wt, binomial, mtcars))`,
}, {
	Name: "confint.lm", Exported: true, Params: "object, parm, level = 0.95, ...",
	Fn: func(c *eval.Call) value.Value {
		return computeWaldIntervals(c, readModel(c, "object").readNumber("df.residual"))
	},
	Help: "Gives t intervals for a linear model's coefficients.", Example: `confint(lm(dist ~ speed, cars))`,
}, {
	Name: "confint.glm", Params: `object, parm, level = 0.95, trace = FALSE, test = c("LRT", "Rao"), ...`,
	Fn:      computeProfileIntervals,
	Help:    "Gives the values of each coefficient that a likelihood-ratio or score test would not reject.",
	Example: `confint(glm(breaks ~ wool + tension, poisson, warpbreaks))`,
}}

// tabulateIntervals returns the matrix of confidence limits for the coefficients that the argument parm selects.
func tabulateIntervals(c *eval.Call, names []string, computeBounds func(j int) (lower, upper float64)) value.Value {
	selectedIndexes, tailProbability := value.Range(len(names)), (1-readConfidenceLevel(c))/2
	if c.Has("parm") {
		selectedIndexes = value.ResolveSubscript(c.Arg("parm"), len(names), names)
	}
	if slices.ContainsFunc(selectedIndexes, func(j int) bool { return j < 0 || j >= len(names) }) {
		panic(c.NewArgumentError("parm", "names or positions of coefficients"))
	}
	cells := make([]float64, 2*len(selectedIndexes))
	for i, j := range selectedIndexes {
		cells[i], cells[len(selectedIndexes)+i] = computeBounds(j)
	}
	options := c.Format().WithDigits(3)
	options.Scipen = 100
	percents := format.Style{Options: options, Trim: true}.FormatVector(value.Of([]float64{
		100 * tailProbability, 100 * (1 - tailProbability),
	}))
	return newMatrix(cells, len(selectedIndexes), 2, indices.Pick(names, selectedIndexes), []string{
		percents[0] + " %", percents[1] + " %",
	})
}

func readEstimates(c *eval.Call) (names []string, estimates, variances []float64) {
	coefficients := c.Invoke("coef", c.Arg("object"))
	covariance := c.Invoke("vcov", c.Arg("object"))
	variances = convert.AsSquareMatrix(covariance, "vcov(object)").Diagonal()
	names = value.NamesOrBlank(coefficients)
	if value.IsMatrix(coefficients) {
		names = value.DimLabels(covariance, 0)
	} else if len(variances) > len(names) { // coef.aov omits aliased coefficients
		variances = slices.DeleteFunc(variances, math.IsNaN)
	}
	if len(variances) != coefficients.Len() {
		panic(value.Errorf("the model has %d coefficients but %d variances", coefficients.Len(), len(variances)))
	}
	return names, value.AsDoubles(coefficients), variances
}

func computeWaldIntervals(c *eval.Call, df float64) value.Value {
	names, estimates, variances := readEstimates(c)
	lower, upper := glm.WaldIntervals(estimates, variances, readConfidenceLevel(c), df)
	return tabulateIntervals(c, names, func(j int) (float64, float64) { return lower[j], upper[j] })
}

func computeProfileIntervals(c *eval.Call) value.Value {
	m, level := readModel(c, "object"), readConfidenceLevel(c)
	names, estimates, variances := readEstimates(c)
	standardErrors := glm.StandardErrors(variances, nil)
	c.Messagef("Waiting for profiling to be done...")
	m.reportInfiniteEstimates()
	dispersion, _ := m.computeDispersion()
	df := float64(m.caseCount() - len(names))
	if hasUnitDispersion(m.family()) {
		df = math.Inf(1)
	}
	estimableColumns := m.readQR().Pivot[:m.readQR().Rank]
	problem := m.buildFittedProblem()
	cutoff, limit := glm.ProfileThresholds(level, df)
	profiler := glm.Profiler{
		Problem:      problem.WithDesign(m.design().Select(estimableColumns)),
		Coefficients: indices.Pick(estimates, estimableColumns), Deviance: m.deviance(), Dispersion: dispersion,
		Limit: limit, UsesScoreStatistic: c.Choice("test") == "Rao",
	}
	return value.Drop(tabulateIntervals(c, names, func(j int) (float64, float64) {
		if !slices.Contains(estimableColumns, j) || math.IsNaN(standardErrors[j]) {
			return value.NA(), value.NA()
		}
		limits := value.Must(c.RunInterruptibleEngine(problem.estimateSteps(profiler.Problem.Design),
			func(ctx context.Context) ([2]float64, error) {
				lower, upper, err := profiler.Interval(ctx, slices.Index(estimableColumns, j), standardErrors[j],
					cutoff)
				return [2]float64{lower, upper}, err
			}))
		return convert.NaNToNA(limits[0]), convert.NaNToNA(limits[1])
	}))
}

func readConfidenceLevel(c *eval.Call) float64 {
	level := c.Float("level")
	if level > 0 && level < 1 {
		return level
	}
	panic(c.NewArgumentError("level", "between 0 and 1"))
}
