package lm

import (
	"cmp"

	"chordal/eval"
	"chordal/eval/formula"
	"chordal/eval/value"
)

var frameBuiltins = []eval.Builtin{{
	Name: "model.frame", ExportsDefault: true, Generic: eval.S3, Fn: buildModelFrame,
	Params:  "formula, data = NULL, subset = NULL, na.action, drop.unused.levels = FALSE, xlev = NULL, ...",
	Help:    "Gives the variables of a formula or a fitted model as a data frame, without the cases that have an NA.",
	Example: `head(model.frame(mpg ~ log(wt), mtcars))`,
}, {
	Name: "model.matrix", ExportsDefault: true, Params: "object, data = NULL, contrasts.arg = NULL, xlev = NULL, ...",
	Generic: eval.S3, Fn: buildModelMatrix,
	Help: "Gives the design matrix of a formula or a fitted model: a column for each coefficient, with factors " +
		"coded by their contrasts.",
	Example: `model.matrix(~ a * b, expand.grid(a = gl(2, 1), b = gl(2, 1)))`,
}, {
	Name: "model.matrix.lm", Exported: true, Params: "object, ..., data", Unsupported: "...", Fn: extractModelMatrix,
	Help: "Gives the design matrix of a fitted model.", Example: `head(model.matrix(lm(dist ~ speed, cars)))`,
}, {
	Name: "model.response", Params: `data, type = c("any", "numeric", "double")`, Fn: extractResponse,
	Help: "Gives the response in a model frame.", Example: `model.response(model.frame(mpg ~ wt, mtcars))`,
}, {
	Name: "model.weights", Params: "x",
	Fn:   func(c *eval.Call) value.Value { return value.Field(c.List("x"), "(weights)") },
	Help: "Gives the weights in a model frame.", Example: `model.weights(model.frame(mpg ~ wt, mtcars, weights = cyl))`,
}, {
	Name: "model.offset", Params: "x",
	Fn:      func(c *eval.Call) value.Value { return toNumbersOrNull(readModelFrame(c, "x").Offset()) },
	Help:    "Gives the sum of the offsets in a model frame.",
	Example: `model.offset(model.frame(mpg ~ offset(wt), mtcars))`,
}, {
	Name: "get_all_vars", Params: "formula, data = NULL, ...", Unsupported: "...", Fn: collectVariables,
	Help:    "Gives the variables that a formula uses, before any transformation.",
	Example: `head(get_all_vars(mpg ~ log(wt), mtcars))`,
}}

func buildModelFrame(c *eval.Call) value.Value {
	f := c.Arg("formula")
	if value.IsFrame(f) && !c.Has("data") {
		if f.Attr("terms") != value.Null {
			return f
		}
		return formula.NewFrame(c, formula.FrameSpec{Formula: c.Invoke("formula", f), Data: f}).ToValue(c)
	}
	var spec formula.FrameSpec
	if f.Type() == value.ListType {
		m := readModel(c, "formula")
		if !c.Has("data") && !c.Has("subset") && !c.Has("na.action") {
			return m.frame().ToValue(c)
		}
		overrides := formula.ReadFrameSpec(c, m.field("terms"))
		spec = m.buildFrameSpec(overrides.Data)
		spec.Subset = cmp.Or(overrides.Subset, spec.Subset)
		spec.NAAction = cmp.Or(overrides.NAAction, spec.NAAction)
		spec.Levels = m.field("xlevels")
	} else {
		spec = formula.ReadFrameSpec(c, formula.From(c, f, c.Env()))
		spec.Levels, spec.Extras = c.Arg("xlev"), value.Exprs(c.LazyDots())
	}
	spec.DropUnusedLevels = c.Bool("drop.unused.levels")
	return formula.NewFrame(c, spec).ToValue(c)
}

func buildModelMatrix(c *eval.Call) value.Value {
	f, data := c.Arg("object"), c.Arg("data")
	if f.Type() == value.ListType {
		f = c.Invoke("terms", f)
	}
	var frame *formula.Frame
	if data.Attr("terms") != value.Null {
		frame = formula.FrameFromValue(data, formula.AsTerms(c, f, value.Names(data)))
	} else {
		frame = formula.NewFrame(c, formula.FrameSpec{Formula: f, Data: data, Levels: c.Arg("xlev")})
	}
	return formula.NewDesign(c, frame, c.Arg("contrasts.arg")).ToValue(c, frame.RowLabels())
}

func extractModelMatrix(c *eval.Call) value.Value {
	m := readModel(c, "object")
	frame := m.frame()
	if c.Has("data") {
		frame = formula.NewFrame(c, formula.FrameSpec{
			Formula: m.field("terms"), Data: c.Arg("data"), Levels: m.field("xlevels"),
		})
	}
	return m.buildDesign(frame).ToValue(c, frame.RowLabels())
}

func readModelFrame(c *eval.Call, name string) *formula.Frame {
	frame := c.Arg(name)
	if !value.IsFrame(frame) || !formula.Is(frame.Attr("terms")) {
		panic(c.NewArgumentError(name, "a model frame"))
	}
	return formula.FrameFromValue(frame, formula.AsTerms(c, frame.Attr("terms"), nil))
}

func extractResponse(c *eval.Call) value.Value {
	frame := readModelFrame(c, "data")
	response := frame.Response()
	if response == value.Null {
		return response
	}
	if c.Choice("type") != "any" && !value.IsFactor(response) {
		response = value.Coerce(response, value.DoubleType)
	}
	if value.IsMatrix(response) {
		return value.WithDimNames(response, nil, frame.RowLabels(), value.DimLabels(response, 1))
	}
	return value.WithNames(response, frame.RowLabels())
}

func collectVariables(c *eval.Call) value.Value {
	f := formula.From(c, c.Arg("formula"), c.Env())
	names := formula.VariableNames(formula.AsTerms(c, f, value.Names(c.Arg("data"))).Formula)
	untransformedFormula := formula.FromGenerators([][]string{names}, "+", formula.Env(f, c.Env()))
	frame := formula.NewFrame(c, formula.FrameSpec{
		Formula: untransformedFormula, Data: c.Arg("data"), NAAction: value.Null,
	})
	return value.With(frame.ToValue(c), "terms", value.Null)
}
