package grim

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/table"
)

var dmodBuiltins = []eval.Builtin{{
	Name: "dmod", Params: "formula, data, marginal = NULL, interactions = NULL, fit = TRUE, details = 0, ...",
	Unsupported: "...", Inert: "details", Fn: newLogLinearModel, Explain: explainNewModel,
	Help: "Fits a hierarchical log-linear model to a table, or to a data frame of cases.\n\n" +
		"The model is a formula whose terms are its generators, a list of them, or an undirected graph. ~.^1 is " +
		"independence, ~.^2 has every pair and ~.^. is saturated; marginal says which variables the dot stands " +
		"for. A variable's name may be abbreviated inside a word. A data frame's counts are the column on the " +
		"left of " +
		"the formula, or a Freq column if each combination of the other columns has exactly one row. Rows with a " +
		"missing value are dropped.\n\n" +
		"A decomposable model is fitted in closed form, and any other by iterative proportional fitting on its " +
		"incomplete prime components. Neither needs the full table, so a data frame may have thousands of " +
		"variables.\n\n" +
		"m$fitinfo has the deviance (dev), pearson, logL, aic, bic and the fitted table (fit). Its dimension has the " +
		"number of parameters (mod.dim) and df. If a generator's margin has an empty cell, mod.dim.adj and " +
		"df.adj count only what can be estimated.",
	Example: imodel.HairExample + "m\nm$fitinfo$dimension",
}, {
	Name: "fitted.dModel", Params: "object, ...",
	Fn:   func(c *eval.Call) value.Value { return getFittedCounts(c, c.Arg("object")) },
	Help: "Returns a log-linear model's table of expected counts.", Example: imodel.HairExample + "round(fitted(m), 1)",
}, {
	Name: "residuals.dModel", Params: `object, type = c("working", "deviance", "pearson", "response"), ...`,
	Fn: computeCountResiduals,
	Help: "Returns a log-linear model's table of residuals. The working and response ones are observed minus " +
		"expected counts.",
	Example: imodel.HairExample + `round(residuals(m, "pearson"), 2)`,
}, {
	Name: "simulate.dModel", Params: "object, nsim = 1, seed = NULL, ...", Fn: simulateLogLinearModel,
	Help:    "Draws a data frame of nsim cases from a log-linear model.",
	Example: imodel.HairExample + "simulate(m, 5, seed = 1)",
}, {
	Name: "predict.dModel", Params: "object, ...", Fn: func(c *eval.Call) value.Value {
		return c.InvokeOn("predict", c.Invoke("grain", c.Arg("object")), c.Dots()...)
	},
	Help:    "Predicts some variables of a log-linear model from others; see predict.grain.",
	Example: imodel.HairExample + `predict(m, "Eye", newdata = data.frame(Hair = c("Blond", "Black")))`,
}, {
	Name: "$.dModelFit", Aliases: []string{"[[.dModelFit"}, Params: "x, name", Fn: getLargeFitField,
	Help: "Returns a field of the fitinfo of a model with a large table. The fitted table and Pearson's statistic " +
		"are computed only then.",
	Example: `dmod(~ .^1, alarm[1:20])$fitinfo$dev`,
}, {
	Name: "print.dModelFit", Params: "x, ...", Fn: printLargeFit,
	Help:    "Prints the fields of a large model's fitinfo that are already computed.",
	Example: `dmod(~ .^1, alarm[1:20])$fitinfo`,
}}

func newLogLinearModel(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	specification, data := c.Arg("formula"), c.Arg("data")
	if formula.Is(specification) && formula.Left(specification) != nil {
		data = renameCountColumn(data, formula.ColumnName(formula.Left(specification)))
	} else {
		data = args.ResolveFrequencyColumn(c, data, specification, c.Arg("marginal"))
	}
	variableNames := convert.VariableNames(data, "data")
	generators := readGenerators(c, specification, variableNames, c.Arg("marginal"))
	if c.HasNonNull("interactions") {
		generators = limitOrder(generators, c.Int("interactions"))
	}
	names, _ := convert.EncodeSets(generators)
	if len(names) == len(variableNames) && !value.IsFrame(data) {
		names = variableNames // if the model has all the variables of a table, their order is preserved
	}
	generatorIndexes := imodel.FindTerms(imodel.NewVariableIndex(names, "the data"), generators)
	return imodel.NewModel(c, imodel.ReadCounts(c, data, names, "data"), generatorIndexes, c.Bool("fit"),
		c.MatchedCall())
}

// renameCountColumn returns data with its numeric column named column renamed to Freq.
func renameCountColumn(data value.Value, column string) value.Value {
	if column == "Freq" && !value.IsFrame(data) {
		return data
	}
	if !value.IsFrame(data) || !value.IsNumeric(value.Field(data, column)) {
		panic(value.Errorf("the left side of the formula, '%s', must be a column of counts in a data frame", column))
	}
	return convert.WithCountColumn(data, column)
}

func getFittedCounts(c *eval.Call, object value.Value) value.Value {
	storedTable := getFitField(object, "fit")
	if storedTable != value.Null {
		return storedTable
	}
	return computeLazyField(c, value.Field(object, "fitinfo"), "fit")
}

func computeCountResiduals(c *eval.Call) value.Value {
	fitted := getFittedCounts(c, c.Arg("object"))
	return imodel.ComputeResidualTable(readCountDataset(c, "object").ComputeObservedTable().Cells, fitted,
		c.Choice("type"))
}

func readCountDataset(c *eval.Call, param string) *imodel.Counts {
	dataset, ok := readModelArg(c, param).Data.(*imodel.Counts)
	if !ok {
		panic(c.NewArgumentError(param, "a model from dmod"))
	}
	return dataset
}

func simulateLogLinearModel(c *eval.Call) value.Value {
	defer args.ApplySeedArgument(c)()
	dataset, rowCount := readCountDataset(c, "object"), c.Count("nsim")
	value.CheckLength(float64(rowCount) * float64(len(dataset.Domain)))
	distribution := value.Must(dataset.Fit(c, readModelArg(c, "object").Generators).Distribution())
	return convert.FromCases(
		value.Must(distribution.Sample(c.Context(), rowCount, dataset.Dims(), args.Generator(c.Interp).Uniform)),
		dataset.Domain)
}

func getLargeFitField(c *eval.Call) value.Value {
	fitInfo, name := c.List("x"), ""
	if c.Arg("name").Len() != 1 || value.Names(fitInfo) == nil {
		return c.NextMethod()
	}
	if value.IsNumeric(c.Arg("name")) {
		name = value.AsStrings(value.Element(fitInfo.Attr("names"), []value.Value{c.Arg("name")}))[0]
	} else {
		i := value.PartialMatch(value.AsStrings(c.Arg("name"))[0], value.Names(fitInfo))
		if i >= 0 {
			name = value.Names(fitInfo)[i]
		}
	}
	if name != "fit" && name != "pearson" {
		return value.Field(fitInfo, name)
	}
	return computeLazyField(c, fitInfo, name)
}

// computeLazyField computes the field name, "fit" or "pearson", of the fitInfo of a model whose table is too
// large to store.
func computeLazyField(c *eval.Call, fitInfo value.Value, name string) value.Value {
	dataset := imodel.NewCounts(fitInfo.Attr("data"), nil, "the model's data")
	if name == "fit" && dataset.CellCount() > table.MaxCells {
		value.Check(&table.TooLargeError{Variables: len(dataset.Domain), Cells: dataset.CellCount()})
	}
	fit := dataset.Fit(c, args.ReadSets(imodel.NewVariableIndex(dataset.VariableNames(), "the model"),
		value.Field(fitInfo, "margin")))
	switch {
	case name == "fit":
		return dataset.ToTableValue(dataset.ComputeFittedTable(fit))
	case len(fit.Components) == 1 && fit.Components.IsDecomposable():
		return value.Num(0)
	}
	return value.Num(value.Must(fit.Distribution()).Pearson(dataset.Cases()))
}

func printLargeFit(c *eval.Call) value.Value {
	c.Print(value.NewList(slices.DeleteFunc(value.Fields(c.List("x")), func(field value.Arg) bool {
		return field.Value == value.Null
	})...))
	return c.Invisible(c.Arg("x"))
}
