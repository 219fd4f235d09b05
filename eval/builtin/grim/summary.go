package grim

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var summaryBuiltins = []eval.Builtin{{
	Name: "print.iModel", Aliases: []string{"print.dModel", "print.cModel", "print.mModel"}, Params: "x, ...",
	Fn: printModel, Explain: explainStoredModel,
	Help: "Prints a graphical model's likelihood, and its deviances against the independence and the saturated " +
		"model, with a notice if the data are too sparse for its test.",
	Example: `dmod(~ Hair:Eye + Sex, HairEyeColor)`,
}, {
	Name: "summary.iModel", Params: "object, ...", Fn: summarizeModel,
	Help: "Describes a graphical model: its generators, whether it is graphical and decomposable, and its test of " +
		"fit.",
	Example: imodel.HairExample + "summary(m)",
}, {
	Name: "print.iModelsummary", Params: "x, ...", Fn: printSummary, Help: "Prints the summary of a graphical model.",
	Example: `summary(dmod(~ Hair:Eye + Sex, HairEyeColor))`,
}}

func printModel(c *eval.Call) value.Value {
	x := c.Arg("x")
	c.Printf("Model: A %s with %d variables\n", value.Class(x)[0], value.Field(x, "varNames").Len())
	if !isFitted(x) {
		return c.Invisible(x)
	}
	formatDimension := func(name string) string { return imodel.FormatCount(getDimension(x, name)) }
	c.Printf(" -2logL    : %14.2f mdim : %4s aic : %12.2f \n", 0-2*getFitNumber(x, "logL"), formatDimension("mod.dim"),
		getFitNumber(x, "aic"))
	c.Printf(" ideviance : %14.2f idf  : %4s bic : %12.2f \n", getFitNumber(x, "ideviance"), formatDimension("idf"),
		getFitNumber(x, "bic"))
	c.Printf(" deviance  : %14s df   : %4s \n", value.Notation{Decimals: 2}.Format(getFitNumber(x, "dev")),
		formatDimension("df"))
	if math.IsInf(getFitNumber(x, "dev"), 1) {
		c.Printf(
			"Notice: The saturated model has no estimate: a variable is a linear function\n" +
				"  of others, or there are too few cases.\n")
	}
	if value.Inherits(x, "dModel") {
		printSparsity(c, x)
	} else if isOnBoundary(x) {
		c.Printf("Notice: %s\n", formatBoundaryNote(x))
	}
	return c.Invisible(x)
}

// getSparsityFlag returns the element name of fitinfo$sparseinfo of a fitted dModel.
func getSparsityFlag(object value.Value, name string) bool {
	return imodel.ToFirstNumber(value.Element(getFitField(object, "sparseinfo"), []value.Value{value.Str(name)}),
		name) != 0
}

func printSparsity(c *eval.Call, x value.Value) {
	if !getSparsityFlag(x, "chi2.ok") {
		c.Printf("Notice: Table is sparse\n  Asymptotic chi2 distribution may be questionable.\n")
	}
	if isOnBoundary(x) {
		c.Printf("  Degrees of freedom can not be trusted.\n")
		if getSparsityFlag(x, "sparse.df.ok") {
			c.Printf("  Model dimension adjusted for sparsity : %s\n",
				imodel.FormatCount(getDimension(x, "mod.dim.adj")))
		}
		c.Messagef("%s", formatBoundaryNote(x))
	}
}

// isOnBoundary reports whether a generator of a fitted model has a margin with an empty cell.
func isOnBoundary(object value.Value) bool {
	if value.Inherits(object, "dModel") {
		return !getSparsityFlag(object, "df.ok")
	}
	return slices.Contains(value.Names(getFitField(object, "dimension")), "df.adj")
}

func formatBoundaryNote(object value.Value) string {
	const note = "The fit is on the boundary: a margin has an empty cell."
	if math.IsNaN(getDimension(object, "df.adj")) {
		return note + " The model is too large to adjust its df."
	}
	return note + " Adjusted df: " + imodel.FormatCount(getDimension(object, "df.adj"))
}

func summarizeModel(c *eval.Call) value.Value {
	object := c.Arg("object")
	return value.WithClass(value.NewList(
		value.Named("glist", getModelField(object, "glist")),
		value.Named("isGraphical", getModelProperty(object, "isg")),
		value.Named("isDecomposable", getModelProperty(object, "issd")),
		value.Named("cliques", listCliques(c, convert.GraphFromSets(imodel.GetGeneratorNames(object)))),
		value.Named("model", object),
	), "iModelsummary")
}

func printSummary(c *eval.Call) value.Value {
	x := c.Arg("x")
	object := value.Field(x, "model")
	c.Print(object)
	c.Printf("is graphical=%s; is decomposable=%s\ngenerators (glist):\n",
		value.Deparse(getModelProperty(object, "isg")), value.Deparse(getModelProperty(object, "issd")))
	printGenerators(c, object)
	if isFitted(object) {
		test := readResidualTest(object)
		adjustedDF := getDimension(object, "df.adj")
		if isOnBoundary(object) && !math.IsNaN(adjustedDF) {
			test.DF = adjustedDF
		}
		model := imodel.ReadModel(c, object)
		test = calibrateTest(c, model, test, model.Class(), newSaturatedClass(model))
		c.Printf("Against the saturated model: deviance %.2f on %s df, p-value %s%s\n", test.Statistic,
			imodel.FormatCount(test.DF), imodel.FormatPValue(test), imodel.FormatPValueSource(test))
	}
	return c.Invisible(x)
}

func printGenerators(c *eval.Call, object value.Value) {
	for _, generator := range imodel.GetGeneratorNames(object) {
		c.Printf("  :%s\n", strings.Join(value.Map(generator, func(name string) string {
			return value.Quote(name, '"')
		}), " "))
	}
}

// explainStoredModel is the Explain hook of print.iModel, to which explain(m) dispatches.
func explainStoredModel(c *eval.Call, e *eval.Explanation) { explainModel(c, e, c.Arg("x")) }
