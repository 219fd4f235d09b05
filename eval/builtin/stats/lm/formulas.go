package lm

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var formulaBuiltins = []eval.Builtin{{
	Name: "as.formula", Params: "object, env = parent.frame()", Fn: asFormula,
	Help:    "Makes a formula from text or quoted code.",
	Example: `as.formula(paste("y ~", paste(c("a", "b"), collapse = " + ")))`,
}, {
	Name: "reformulate", Params: "termlabels, response = NULL, intercept = TRUE, env = parent.frame()", Fn: reformulate,
	Help: "Makes a formula from the text of its terms.", Example: `reformulate(c("a", "b:c"), "y")`,
}, {
	Name: "print.formula", Params: "x, showEnv = !identical(environment(x), globalenv()), ...", Fn: printFormula,
	Help: "Prints a formula.", Example: `y ~ a * b`,
}, {
	Name: "print.terms", Params: "x, ...", Fn: printTerms,
	Help: "Prints a terms object with its attributes.", Example: `terms(y ~ a * b)`,
}, {
	Name: "[.formula", Params: "x, i", Fn: subsetFormula,
	Help: "Selects parts of a formula, as in f[-2], which drops the response.", Example: `(y ~ a + b)[-2]`,
}, {
	Name: "[.terms", Params: "termobj, i", Fn: subsetTerms,
	Help: "Selects terms from a terms object.", Example: `formula(terms(y ~ a * b)[1:2])`,
}, {
	Name: "update.formula", Exported: true, Params: "old, new, ...", Fn: updateFormula,
	Help:    "Changes a formula; . stands for that side of the old formula.",
	Example: `update(y ~ a * b, . ~ . - a:b + c)`,
}, {
	Name: "terms.formula", Unsupported: "abb neg.out", Exported: true, Fn: expandFormula,
	Params: "x, specials = NULL, abb = NULL, data = NULL, neg.out = TRUE, keep.order = FALSE, simplify = FALSE, ..., " +
		"allowDotAsName = FALSE",
	Help: "Expands a formula into its terms.\n\n" +
		"a:b is an interaction, a*b is a + b + a:b, (a + b + c)^2 has all interactions of up to two, a/b is a + a:b, " +
		"- removes a term, - 1 removes the intercept, and . stands for the other columns of data.",
	Example: `attr(terms(y ~ (a + b + c)^2 - a:b), "term.labels")`,
}, {
	Name: "terms.terms", Params: "x, ...", Fn: func(c *eval.Call) value.Value { return c.Arg("x") },
	Help: "Returns a terms object unchanged.", Example: `labels(terms(terms(y ~ a * b)))`,
}, {
	Name: "labels.terms", Params: "object, ...",
	Fn:   func(c *eval.Call) value.Value { return c.Arg("object").Attr("term.labels") },
	Help: "Gives the labels of the terms.", Example: `labels(terms(y ~ a * b))`,
}, {
	Name: "delete.response", Params: "termobj", Fn: deleteResponse,
	Help: "Removes the response from a terms object.", Example: `formula(delete.response(terms(y ~ a)))`,
}, {
	Name: "drop.terms", Params: "termobj, dropx = NULL, keep.response = FALSE", Fn: dropTerms,
	Help:    "Removes terms, by position, from a terms object.",
	Example: `formula(drop.terms(terms(y ~ a + b + c), 2, keep.response = TRUE))`,
}, {
	Name: "offset", Params: "object", Fn: func(c *eval.Call) value.Value { return c.Arg("object") },
	Help:    "Marks a term of a formula whose coefficient is fixed at 1.",
	Example: `glm(carb ~ wt + offset(log(cyl)), poisson, mtcars)`,
}}

func asFormula(c *eval.Call) value.Value {
	return formula.From(c, c.Arg("object"), c.Environment("env"))
}

func parseTerm(text string) value.Value {
	expressions := value.Must(value.Parse("<text>", text))
	if len(expressions) != 1 {
		panic(value.Errorf("%s is not one term of a formula", value.Quote(text, '"')))
	}
	return expressions[0]
}

func reformulate(c *eval.Call) value.Value {
	labels, ok := c.Arg("termlabels").(*value.Character)
	if !ok || slices.Contains(labels.V, value.NAString) {
		panic(c.NewArgumentError("termlabels", "a character vector without NA"))
	}
	text := strings.Join(labels.V, "+")
	if text == "" {
		text = "1"
	}
	if !c.Bool("intercept") {
		text += "-1"
	}
	var response value.Value
	if value.IsLanguage(c.Arg("response")) {
		response = c.Arg("response")
	} else if c.HasNonNull("response") {
		response = value.Sym(c.String("response"))
		expressions, err := value.Parse("<text>", c.String("response"))
		if err == nil && len(expressions) == 1 {
			response = expressions[0]
		}
	}
	terms := c.RunInterruptible(len(text)*eval.FormatStepsPerElement, func() value.Value { return parseTerm(text) })
	return formula.New(response, terms, c.Environment("env"))
}

func printFormula(c *eval.Call) value.Value {
	x := c.Arg("x")
	c.Printer().Print(value.WithoutAttributes(x))
	env := formula.Env(x, nil)
	if env != nil && c.Bool("showEnv") {
		c.Printf("%s\n", format.EnvLabel(env))
	}
	return c.Invisible(x)
}

func printTerms(c *eval.Call) value.Value {
	x := c.Arg("x")
	c.Printer().Print(value.WithoutAttributes(x))
	for name, attr := range value.Attrs(x) {
		if name != "class" {
			c.Printf("attr(,%q)\n", name)
			c.Print(attr)
		}
	}
	return c.Invisible(x)
}

func subsetFormula(c *eval.Call) value.Value {
	x := c.Arg("x")
	parts := value.Subset(value.WithoutAttributes(x), []value.Value{c.Arg("i")}, true)
	if formula.Is(parts) {
		return formula.New(formula.Left(parts), formula.Right(parts), formula.Env(x, nil))
	}
	return parts
}

func updateFormula(c *eval.Call) value.Value {
	return formula.Update(c, formula.From(c, c.Arg("old"), c.Env()), formula.From(c, c.Arg("new"), c.Env()))
}

func expandFormula(c *eval.Call) value.Value {
	options := formula.ExpandOptions{KeepOrder: c.Bool("keep.order"), DotIsName: c.Bool("allowDotAsName")}
	data := c.Arg("data")
	if data.Type() == value.ListType {
		options.Columns = value.Names(data)
	} else if value.Dim(data) != nil {
		options.Columns = value.Names(c.Invoke("as.data.frame", data))
	}
	terms := formula.Expand(c, c.Arg("x"), options)
	if c.Bool("simplify") {
		terms.Formula = value.WithoutAttributes(terms.ToSimplifiedFormula(c))
	}
	if c.HasNonNull("specials") {
		terms.Specials = c.Strings("specials")
	}
	return terms.ToValue(c)
}

func deleteResponse(c *eval.Call) value.Value {
	return formula.AsTerms(c, c.Arg("termobj"), nil).WithoutResponse().ToValue(c)
}

// readTermIndexes reads the argument name, which selects terms by position or by label.
func readTermIndexes(c *eval.Call, name string, terms *formula.Terms) []int {
	selectedIndexes := value.ResolveSubscript(c.Arg(name), len(terms.Terms), terms.Labels())
	if slices.ContainsFunc(selectedIndexes, func(k int) bool { return k < 0 || k >= len(terms.Terms) }) {
		panic(c.NewArgumentError(name, "terms of the model"))
	}
	return selectedIndexes
}

func subsetTerms(c *eval.Call) value.Value {
	terms := formula.AsTerms(c, c.Arg("termobj"), nil)
	return terms.Select(c, readTermIndexes(c, "i", terms)).ToValue(c)
}

func dropTerms(c *eval.Call) value.Value {
	terms := formula.AsTerms(c, c.Arg("termobj"), nil)
	if c.Arg("dropx").Type() == value.LogicalType && c.Arg("dropx").Len() != len(terms.Terms) {
		panic(c.NewArgumentError("dropx", "terms of the model"))
	}
	if !c.Bool("keep.response") {
		terms = terms.WithoutResponse()
	}
	return terms.Select(c, indices.Complement(len(terms.Terms), readTermIndexes(c, "dropx", terms)...)).ToValue(c)
}

func extractFormula(c *eval.Call) value.Value {
	x, env := c.Arg("x"), c.Environment("env")
	if value.IsFrame(x) && x.Attr("terms") == value.Null && len(value.Names(x)) > 0 {
		names := value.Map(value.Names(x), func(name string) value.Value { return value.Sym(name) })
		if len(names) == 1 {
			return formula.New(nil, names[0], env)
		}
		return formula.New(names[0], formula.Join("+", names[1:]), env)
	}
	if x.Type() == value.ListType {
		candidates := []value.Value{
			value.Field(x, "terms"), value.Field(x, "formula"), x.Attr("terms"), x.Attr("formula"), value.Null,
		}
		if call, ok := value.Field(x, "call").(*value.Call); ok {
			candidates[len(candidates)-1] = value.Field(call.AsList(), "formula")
		}
		i := slices.IndexFunc(candidates, formula.Is)
		if i < 0 {
			panic(value.Errorf("invalid formula: %s contains no formula", eval.Describe(x)))
		}
		x = candidates[i]
	}
	f := formula.From(c, x, env)
	return formula.New(formula.Left(f), formula.Right(f), formula.Env(f, env))
}

func extractTerms(c *eval.Call) value.Value {
	x := c.Arg("x")
	if x.Type() == value.ListType && value.Field(x, "terms") != value.Null {
		return value.Field(x, "terms")
	}
	terms := x.Attr("terms")
	if terms != value.Null {
		return terms
	}
	panic(value.Errorf("no terms component nor attribute"))
}
