package loglin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/stats/selection"
)

var loglmTableBuiltins = []eval.Builtin{{
	Name: "print.loglm", Package: "MASS", Params: "x, ...", Fn: printLoglm,
	Help:    "Prints a loglm model's call and tests of fit.",
	Example: `loglm(~ Hair * Eye + Sex, HairEyeColor)`,
}, {
	Name: "summary.loglm", Package: "MASS", Params: "object, fitted = FALSE, ...", Fn: summarizeLoglm,
	Help:    "Returns a loglm model's tests of fit, and with fitted = TRUE its observed and expected counts.",
	Example: `summary(loglm(~ Hair * Eye + Sex, HairEyeColor))`,
}, {
	Name: "print.summary.loglm", Package: "MASS", Params: "x, ...", Fn: printLoglmSummary,
	Help:    "Prints the summary of a loglm model.",
	Example: `summary(loglm(~ Hair * Eye + Sex, HairEyeColor))`,
}, {
	Name: "anova.loglm", Package: "MASS", Params: `object, ..., test = c("Chisq", "chisq", "LR")`,
	Fn:      computeLoglmAnova,
	Help:    "Tests loglm models against each other, from the smallest to the saturated model.",
	Example: "m <- loglm(~ Hair * Eye + Sex, HairEyeColor)\nanova(m, update(m, ~ . + Hair:Sex))",
}, {
	Name: "print.anova.loglm", Package: "MASS", Params: "x, ...", Fn: printLoglmAnova,
	Help:    "Prints the comparison of loglm models.",
	Example: "m <- loglm(~ Hair * Eye + Sex, HairEyeColor)\nanova(m, update(m, ~ . + Hair:Sex))",
}}

func buildGoodnessOfFitTable(object value.Value) value.Value {
	g2 := selection.Test{Statistic: imodel.GetNumberField(object, "lrt"), DF: imodel.GetNumberField(object, "df")}
	x2 := selection.Test{Statistic: imodel.GetNumberField(object, "pearson"), DF: imodel.GetNumberField(object, "df")}
	cells := value.Of([]float64{g2.Statistic, x2.Statistic, g2.DF, x2.DF, g2.P(), x2.P()})
	return value.WithDimNames(value.WithDim(cells, 2, 3), nil, []string{"Likelihood Ratio", "Pearson"}, []string{
		"X^2", "df", "P(> X^2)",
	})
}

// printGoodnessOfFit prints tests, a result of buildGoodnessOfFitTable, as MASS does: each p-value is rounded like 1
// minus the lower tail, which is 0 below about 1e-16.
func printGoodnessOfFit(c *eval.Call, tests value.Value) {
	const firstPValueIndex = 4
	cells := slices.Clone(value.AsDoubles(tests))
	for i := firstPValueIndex; i < len(cells); i++ {
		lowerTail := 1 - cells[i]
		cells[i] = 1 - lowerTail
	}
	c.Print(value.WithShapeOf(value.Of(cells), tests))
}

func printLoglm(c *eval.Call) value.Value {
	c.Printf("Call:\n")
	c.Print(value.Field(c.Arg("x"), "call"))
	c.Printf("\nStatistics:\n")
	printGoodnessOfFit(c, buildGoodnessOfFitTable(c.Arg("x")))
	return c.Invisible(c.Arg("x"))
}

func summarizeLoglm(c *eval.Call) value.Value {
	object := c.Arg("object")
	var cells value.Value = value.Null
	if c.Bool("fitted") {
		object = refitIfMissing(c, "frequencies", "fitted", "find fitted values")
		observed := value.Field(object, "frequencies")
		expected := value.Map(value.AsDoubles(value.Field(object, "fitted")), func(x float64) float64 {
			return value.Round(x, 1)
		})
		formatPair := func(observed, expected string) string { return observed + " (" + expected + ")" }
		cells = value.WithShapeOf(
			value.Of(value.Zip(c.Format().FormatNumbers(value.AsDoubles(observed)), c.Format().FormatNumbers(expected),
				len(expected), formatPair)), observed)
	}
	return value.WithClass(value.NewList(
		value.Named("formula", value.Field(object, "formula")), value.Named("tests", buildGoodnessOfFitTable(object)),
		value.Named("oe", cells),
	), "summary.loglm")
}

func printLoglmSummary(c *eval.Call) value.Value {
	x := c.Arg("x")
	c.Printf("Formula:\n")
	c.Print(value.Field(x, "formula"))
	c.Printf("\nStatistics:\n")
	printGoodnessOfFit(c, value.Field(x, "tests"))
	cells := value.Field(x, "oe")
	if cells != value.Null {
		c.Printf("\nObserved (Expected):\n")
		c.InvokeWith("print", value.Arg{Value: cells}, value.Named("quote", value.Lgl(false)))
	}
	return c.Invisible(x)
}

func computeLoglmAnova(c *eval.Call) value.Value {
	c.Choice("test") // validation only: the choices are synonyms
	models := append([]value.Value{c.Arg("object")}, c.DotValues()...)
	if len(models) == 1 {
		return models[0]
	}
	slices.SortStableFunc(models, func(a, b value.Value) int {
		return cmp.Compare(imodel.GetNumberField(b, "df"), imodel.GetNumberField(a, "df"))
	})
	rowCount := len(models) + 1
	cells, labels := slices.Repeat([]float64{value.NA()}, rowCount*5), make([]string, rowCount)
	deviance, df := cells[:rowCount], cells[rowCount:2*rowCount]
	deviance[rowCount-1], df[rowCount-1], labels[rowCount-1] = 0, 0, "Saturated"
	for i, object := range models {
		deviance[i] = imodel.GetNumberField(object, "deviance")
		df[i] = imodel.GetNumberField(object, "df")
		labels[i] = "Model " + strconv.Itoa(i+1)
	}
	for i := 1; i < rowCount; i++ {
		change := selection.Test{Statistic: deviance[i-1] - deviance[i], DF: df[i-1] - df[i]}
		cells[2*rowCount+i], cells[3*rowCount+i], cells[4*rowCount+i] = change.Statistic, change.DF,
			value.Round(change.P(), 5)
	}
	matrix := value.WithDimNames(value.WithDim(value.Of(cells), rowCount, 5), nil, labels, []string{
		"Deviance", "df", "Delta(Dev)", "Delta(df)", "P(> Delta(Dev)",
	})
	formulas := value.Map(models, func(object value.Value) value.Value {
		return value.WithoutAttributes(value.Field(object, "formula"))
	})
	return value.WithClass(value.With(matrix, "formulae", value.Of(formulas)), "anova.loglm")
}

func printLoglmAnova(c *eval.Call) value.Value {
	x := c.Arg("x")
	c.Printf("LR tests for hierarchical log-linear models\n\n")
	for i, modelFormula := range value.AsList(x.Attr("formulae")) {
		c.Printf("Model %d:\n %s \n", i+1, value.Deparse(modelFormula))
	}
	c.Printf("\n")
	rowCount := value.RowCount(x)
	lines := value.Map(append([]string{""}, value.DimLabels(x, 0)...), func(label string) string {
		return format.AlignLeft(label, format.MaxWidth(value.DimLabels(x, 0)))
	})
	for j, columnName := range value.DimLabels(x, 1) {
		texts := value.Map(c.Format().FormatNumbers(value.AsDoubles(x)[j*rowCount:][:rowCount]),
			func(text string) string { return strings.Replace(text, "NA", "  ", 1) })
		for i, text := range format.AlignAllRight(append([]string{columnName}, texts...)) {
			lines[i] += " " + text
		}
	}
	c.Printf("%s\n", strings.Join(lines, "\n"))
	return c.Invisible(x)
}
