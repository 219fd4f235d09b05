package loglin

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

const loglmExample = "m <- loglm(~ Hair * Eye + Sex, HairEyeColor)\n"

var loglmBuiltins = []eval.Builtin{{
	Name: "loglm", Package: "MASS", Lazy: true, Fn: fitLoglm,
	Params: "formula, data, subset, na.action, ..., start = NULL, fitted = FALSE, keep.frequencies = fitted, " +
		"param = TRUE, eps = 0.1, iter = 40, print = FALSE",
	Unsupported: "...", ForwardsDots: true,
	Help: "Fits a log-linear model, given by a formula, as loglin does.\n\n" +
		"For a table, the formula has no left side, and names or numbers its dimensions. For a data frame, the left " +
		"side is the column of counts; a combination of levels that has no row cannot occur. update, anova, " +
		"coef, fitted and residuals work on the result.",
	Example: loglmExample + "m\nanova(m, update(m, ~ . + Hair:Sex))",
}, {
	Name: "update.loglm", Package: "MASS", Params: "object, formula, ..., evaluate = TRUE", Fn: updateLoglm,
	Help:    "Fits a loglm model again with a changed formula or other arguments.",
	Example: `update(loglm(~ Hair * Eye + Sex, HairEyeColor), ~ . + Hair:Sex)`,
}, {
	Name: "coef.loglm", Package: "MASS", Params: "object, ...", Fn: func(c *eval.Call) value.Value {
		return value.Field(refitIfMissing(c, "param", "param", "calculate missing coefficients"), "param")
	},
	Help: "Returns the terms of the logarithm of a loglm model's fitted table. Each sums to zero over each " +
		"variable.",
	Example: loglmExample + "coef(m)$Sex",
}, {
	Name: "fitted.loglm", Package: "MASS", Params: "object, ...", Fn: func(c *eval.Call) value.Value {
		return value.Field(refitIfMissing(c, "fitted", "fitted", "get fitted values"), "fitted")
	},
	Help: "Returns a loglm model's expected counts.", Example: `fitted(loglm(~ Hair * Eye + Sex, HairEyeColor))`,
}, {
	Name: "residuals.loglm", Package: "MASS", Params: `object, type = c("deviance", "pearson", "response"), ...`,
	Fn: computeLoglmResiduals, Help: "Returns a loglm model's table of residuals.",
	Example: `residuals(loglm(~ Hair * Eye + Sex, HairEyeColor), type = "pearson")`,
}, {
	Name: "plot.loglm", Package: "MASS", Params: "x, ...", Fn: chart.WrapDrawing(plotLoglm),
	Help: "Draws a loglm model's table as a mosaic that is shaded by the model's residuals. It takes the options " +
		"of mosaicplot.",
	Example: loglmExample + "plot(m)",
}, {
	Name: "df.residual.loglm", Package: "MASS", Params: "object, ...",
	Fn:      func(c *eval.Call) value.Value { return value.Field(c.Arg("object"), "df") },
	Help:    "Returns the degrees of freedom of a loglm model's deviance.",
	Example: `df.residual(loglm(~ Hair * Eye + Sex, HairEyeColor))`,
}, {
	Name: "extractAIC.loglm", Package: "MASS", Params: "fit, scale, k = 2, ...", Fn: computeLoglmAIC,
	Help:    "Returns a loglm model's number of parameters, and its deviance plus k for each.",
	Example: `extractAIC(loglm(~ Hair * Eye + Sex, HairEyeColor))`,
}}

// convertNumbersToSymbols returns the formula expr with each dimension number replaced by a symbol. Exponents
// are unchanged.
func convertNumbersToSymbols(expr value.Value) value.Value {
	call, ok := expr.(*value.Call)
	if !ok {
		if value.IsNumeric(expr) && expr.Len() == 1 {
			return value.Sym(value.AsStrings(expr)[0])
		}
		return expr
	}
	if !slices.Contains([]string{"~", "+", "-", "*", ":", "/", "^", "("}, call.Name()) {
		return expr
	}
	args := slices.Clone(call.Args)
	for i := range args {
		if call.Name() != "^" || i == 0 {
			args[i].Value = convertNumbersToSymbols(args[i].Value)
		}
	}
	return value.WithAttrsOf(&value.Call{Fn: call.Fn, Args: args}, call)
}

func fitLoglm(c *eval.Call) value.Value {
	modelFormula := formula.From(c, c.Arg("formula"), c.Env())
	array, start, terms := readLoglmData(c, modelFormula)
	array = clearStructuralZeros(c, array, start)
	nameIndex := imodel.NewVariableIndex(convert.DomainOf(array).Names(), "the data")
	var margins [][]int
	var labels []string
	for i, term := range terms.Terms {
		c.CheckInterrupt()
		if !slices.ContainsFunc(terms.Terms[i+1:], func(laterTerm formula.Term) bool {
			return laterTerm.Contains(term)
		}) {
			margins = append(
				margins, args.ReadSet(nameIndex,
					value.Of(value.Map(indices.Pick(terms.Variables, term), formula.ColumnName))))
			labels = append(labels, terms.Label(term))
		}
	}
	fit := fitTable(c, array, margins, start)
	df := fit.computeResidualDF()
	if start != value.Null {
		df -= float64(start.Len() - readStartTable(start, fit.observed).CountPositive())
	}
	fields := append(fit.computeStatistics(df),
		value.Named("margin", value.WithNames(convert.DecodeSets(nameIndex.Names, margins), labels)))
	if c.Bool("fitted") {
		fields = append(fields, value.Named("fitted", value.WithShapeOf(value.Of(fit.fitted.Cells), array)))
	}
	if c.Bool("param") {
		fields = append(fields, value.Named("param", fit.computeParameters(c, array)))
	}
	fields = append(fields, value.Named("call", c.MatchedCall()), value.Named("formula", terms.ToValue(c)))
	if c.Bool("keep.frequencies") {
		fields = append(fields, value.Named("frequencies", array))
	}
	fields = append(fields, value.Named("deviance", fields[0].Value), value.Named("nobs", value.Int(array.Len())),
		value.Named("terms", terms.ToValue(c)))
	return value.WithClass(value.NewList(fields...), "loglm")
}

// readLoglmData returns the observed table, the initial table and the terms for modelFormula.
func readLoglmData(c *eval.Call, modelFormula *value.Call) (array, start value.Value, terms *formula.Terms) {
	leftSide := formula.Left(modelFormula)
	if c.Has("data") && value.Dim(c.Arg("data")) != nil && !value.IsFrame(c.Arg("data")) {
		array = c.Arg("data")
	} else if leftSide == nil {
		panic(value.Errorf("the formula needs the counts on its left side, unless 'data' is a table"))
	} else if !c.Has("data") {
		counts := c.Eval(leftSide, formula.Env(modelFormula, c.Env()))
		if len(value.Dim(counts)) > 1 {
			array = counts
		}
	}
	if array == nil {
		frame := formula.NewFrame(c, formula.ReadFrameSpec(c, modelFormula))
		array, start = tabulateFrame(frame)
		if c.HasNonNull("start") {
			start = c.Arg("start")
		}
		return array, start, frame.Terms
	}
	if c.Has("subset") {
		panic(value.Errorf("'subset' needs a data frame; index the table instead"))
	}
	terms = formula.Expand(c, convertNumbersToSymbols(modelFormula),
		formula.ExpandOptions{Columns: convert.DomainOf(array).Names()})
	if !slices.Contains(formula.VariableNames(modelFormula), ".") {
		terms.Formula = value.WithoutAttributes(modelFormula)
	}
	return array, c.Arg("start"), terms
}

// tabulateFrame returns a table with one cell for each row of frame. Rows with equal levels are distinguished
// by an additional dimension. start is zero in the cells that have no row, which makes them structural zeros,
// or NULL if there are none.
func tabulateFrame(frame *formula.Frame) (array, start value.Value) {
	if !value.IsNumeric(frame.Response()) {
		panic(value.Errorf("the left side of the formula must be counts"))
	}
	cases, domain := convert.AsCases(frame.Columns[1:len(frame.Terms.Variables)])
	cases.Rows = frame.RowCount()
	if value.Must(cases.DropIncomplete()) != cases {
		panic(value.Errorf("a factor in the formula has missing values"))
	}
	strata, stratumCount := cases.Stratify(value.Range(len(domain)))
	if stratumCount < cases.Rows {
		replicateCounts, replicateNumbers := make([]int32, stratumCount), make([]int32, cases.Rows)
		for row, stratum := range strata {
			replicateCounts[stratum]++
			replicateNumbers[row] = replicateCounts[stratum]
		}
		domain = append(domain, table.Variable{
			Name: ".Within.", Levels: convert.GenerateNames("", int(slices.Max(replicateCounts))),
		})
		cases.Columns, cases.Dims = append(cases.Columns, replicateNumbers), domain.Dims()
	}
	variables := value.Range(len(domain))
	rowCounts := value.Must(cases.Tabulate(variables))
	start = value.Null
	if rowCounts.CountPositive() < len(rowCounts.Cells) {
		start = value.Of(rowCounts.Cells)
	}
	cases.Weights = value.AsDoubles(frame.Response())
	return convert.FromTable(value.Must(cases.Tabulate(variables)), domain), start
}

// updateCall returns the call of object with the named arguments in changes replaced or added.
func updateCall(object value.Value, changes ...value.Arg) value.Value {
	call, ok := value.Field(object, "call").(*value.Call)
	if !ok {
		panic(value.Errorf("the model has no call to re-evaluate"))
	}
	var callList value.Value = call.AsList()
	for _, change := range changes {
		if change.Name == "" {
			panic(value.Errorf("the arguments to change must be named"))
		}
		callList = value.WithField(callList, change.Name, change.Value)
	}
	return call.WithParts(callList.(*value.List))
}

func updateLoglm(c *eval.Call) value.Value {
	object, changes := c.Arg("object"), value.Exprs(c.LazyDots())
	if c.Has("formula") {
		oldFormula := formula.From(c, value.Field(object, "formula"), c.Env())
		bareFormula := formula.New(formula.Left(oldFormula), formula.Right(oldFormula),
			formula.Env(oldFormula, c.Env()))
		newFormula := formula.Update(c, convertNumbersToSymbols(bareFormula),
			convertNumbersToSymbols(formula.From(c, c.Arg("formula"), c.Env())))
		changes = append(changes, value.Named("formula", newFormula))
	}
	call := updateCall(object, changes...)
	if !c.Bool("evaluate") {
		return call
	}
	return c.Eval(call, c.Env())
}

// refitIfMissing returns the argument object if it has the fields fieldName and param. Otherwise it prints
// purpose and refits the model with the loglm argument param set to TRUE.
func refitIfMissing(c *eval.Call, fieldName, param, purpose string) value.Value {
	object := c.Arg("object")
	if value.Field(object, fieldName) != value.Null && value.Field(object, param) != value.Null {
		return object
	}
	c.Printf("Re-fitting to %s\n", purpose)
	return refitLoglm(c, object, param)
}

// refitLoglm returns the model object fitted again with the arguments param and keep.frequencies set to TRUE.
func refitLoglm(c *eval.Call, object value.Value, param string) value.Value {
	call := updateCall(object, value.Named(param, value.Lgl(true)), value.Named("keep.frequencies", value.Lgl(true)))
	return c.Eval(call, formula.Env(value.Field(object, "formula"), c.Env()))
}

func plotLoglm(r *chart.Request) value.Value {
	model := r.Arg("x")
	if value.Field(model, "frequencies") == value.Null || value.Field(model, "fitted") == value.Null {
		model = refitLoglm(r.Call, model, "fitted")
	}
	observed, fitted := value.Field(model, "frequencies"), value.Field(model, "fitted")
	if value.Dim(observed) == nil || !slices.Equal(value.Dim(observed), value.Dim(fitted)) {
		panic(r.NewArgumentError("x", "a loglm model whose frequencies and fitted values are tables of one shape"))
	}
	r.SetDefault("shade", value.Lgl(true))
	return r.DrawFittedMosaic(observed, fitted)
}

func computeLoglmResiduals(c *eval.Call) value.Value {
	object := refitIfMissing(c, "frequencies", "fitted", "get frequencies and fitted values")
	observed := value.Field(object, "frequencies")
	return imodel.ComputeResidualTable(value.AsDoubles(observed),
		value.WithAttrsOf(value.Field(object, "fitted"), observed), c.Choice("type"))
}

func computeLoglmAIC(c *eval.Call) value.Value {
	object := c.Arg("fit")
	parameterCount := imodel.GetNumberField(object, "nobs") - imodel.GetNumberField(object, "df")
	return value.Of([]float64{parameterCount, imodel.GetNumberField(object, "deviance") + c.Float("k")*parameterCount})
}
