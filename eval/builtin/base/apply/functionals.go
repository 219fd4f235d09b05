package apply

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/calls"
	"chordal/eval/value"
)

var functionalBuiltins = []eval.Builtin{
	{
		Name: "Reduce", Params: "f, x, init, right = FALSE, accumulate = FALSE, simplify = TRUE", EvaluationOrder: "x",
		Fn:      reduceElements,
		Help:    "Combines the elements of a list two at a time; with accumulate, it returns every partial result.",
		Example: `Reduce(union, list(c("a", "b"), c("b", "c")))`,
	},
	{
		Name: "Filter", Params: "f, x", Fn: filterElements,
		Help:    "Selects the elements for which a function returns TRUE.",
		Example: `Filter(function(s) length(s) > 1, list("a", c("b", "c")))`,
	},
	{
		Name: "Position", Params: "f, x, right = FALSE, nomatch = NA_integer_", Fn: findElement,
		Help:    "Returns the position of the first element for which a function returns TRUE.",
		Example: `Position(is.na, c(1, NA, 3))`,
	},
	{
		Name: "Find", Params: "f, x, right = FALSE, nomatch = NULL", Fn: findElement,
		Help:    "Returns the first element for which a function returns TRUE.",
		Example: `Find(function(x) x > 1, 1:3)`,
	},
	{
		Name: "Negate", Params: "f", Fn: negateFunction,
		Help:    "Creates the function that returns the logical negation of a function's result.",
		Example: `Filter(Negate(is.null), list(1, NULL))`,
	},
	{
		Name: "Vectorize", Params: "FUN, vectorize.args, SIMPLIFY = TRUE, USE.NAMES = TRUE", Fn: vectorizeFunction,
		Help:    "Makes a function of single values work on vectors, as outer needs.",
		Example: `outer(1:2, 1:3, Vectorize(function(i, j) sum(i:j)))`,
	},
	{
		Name: "rapply", Params: `object, f, classes = "ANY", deflt = NULL, how = c("unlist", "replace", "list"), ...`,
		Fn:      applyRecursively,
		Help:    "Calls a function on the leaves of nested lists.",
		Example: `rapply(list(1, list(2, "a")), sqrt, "numeric", how = "replace")`,
	},
	{
		Name: "eapply", Params: "env, FUN, ..., all.names = FALSE, USE.NAMES = TRUE", Fn: applyToVariables,
		Help:    "Calls a function on each variable of an environment.",
		Example: `eapply(list2env(list(a = 1:3)), sum)`,
	},
}

func reduceElements(c *eval.Call) value.Value {
	f := calls.NewCaller(c, c.Func("f"), value.PositionalArgs(value.Sym("init"), calls.NewElementExpr("x")), nil)
	elements := slices.Clone(value.AsList(toElements(c, c.Arg("x"))))
	fromRight := c.Bool("right")
	accumulates := c.Bool("accumulate")
	if fromRight {
		slices.Reverse(elements)
	}
	if c.Has("init") {
		elements = slices.Insert(elements, 0, c.Arg("init"))
	}
	result := value.Value(value.Null)
	for i, element := range elements {
		switch {
		case i == 0:
			result = element
		case fromRight:
			result = f.Call(element, result)
		default:
			result = f.Call(result, element)
		}
		if accumulates {
			elements[i] = result
		}
	}
	if !accumulates || len(elements) == 0 && c.Bool("simplify") {
		return result
	}
	if fromRight {
		slices.Reverse(elements)
	}
	if c.Bool("simplify") && elements[0].Len() == 1 && hasEqualLengths(elements) {
		return value.Unlist(value.Of(elements), false, true)
	}
	return value.Of(elements)
}

func filterElements(c *eval.Call) value.Value {
	flags := value.Unlist(calls.NewUnaryCaller(c, c.Func("f"), nil).MapElements(toElements(c, c.Arg("x"))), true, false)
	return c.Invoke("[", c.Arg("x"), c.Invoke("which", value.Of(value.AsBools(flags))))
}

func findElement(c *eval.Call) value.Value {
	f, elements := calls.NewUnaryCaller(c, c.Func("f"), nil), toElements(c, c.Arg("x"))
	positions := value.Range(elements.Len())
	if c.Bool("right") {
		slices.Reverse(positions)
	}
	for _, i := range positions {
		flag := f.Call(elements.At(i))
		switch {
		case flag.Len() != 1 || value.AsBools(flag)[0] == value.NABool:
			panic(value.Errorf("'f' must return TRUE or FALSE, not %s", eval.Describe(flag)))
		case value.AsBools(flag)[0] == value.False:
		case c.Name() == "Find":
			return elements.At(i)
		default:
			return value.Int(i + 1)
		}
	}
	return c.Arg("nomatch")
}

// mustParseBody parses text as the body of a closure that a built-in returns. Unlike a built-in, a closure
// can be printed and saved.
func mustParseBody(text string) value.Value { return value.Must(value.Parse("", text))[0] }

func negateFunction(c *eval.Call) value.Value {
	env := value.EnvOf(value.NewList(value.Named("f", c.Func("f"))), c.DefiningEnv())
	return &value.Closure{
		Params: []value.Arg{value.Named("...", value.EmptyArg)}, Body: mustParseBody("!f(...)"), Env: env,
	}
}

func vectorizeFunction(c *eval.Call) value.Value {
	fn := c.Func("FUN")
	params := eval.ParamsOf(fn)
	names := slices.DeleteFunc(value.Map(params, func(p value.Arg) string { return p.Name }), func(name string) bool {
		return name == "..."
	})
	if c.Has("vectorize.args") {
		if slices.Contains(value.Match(value.Of(c.Strings("vectorize.args")), value.Of(names)), -1) {
			panic(value.Errorf("must specify names of formal arguments for 'vectorize'"))
		}
		names = c.Strings("vectorize.args")
	}
	// R does not wrap primitives such as sum and max
	if _, isBuiltin := fn.(value.Builtin); len(names) == 0 || isBuiltin && params[0].Name == "..." {
		return fn
	}
	// The leading dots prevent the parameters of FUN from shadowing these variables.
	env := value.EnvOf(value.NewList(
		value.Named(".FUN", fn), value.Named(".varying", value.Of(names)),
		value.Named(
			".options", value.NewList(value.Named("SIMPLIFY", c.Arg("SIMPLIFY")),
				value.Named("USE.NAMES", value.Lgl(c.Bool("USE.NAMES"))))),
	), c.DefiningEnv())
	return &value.Closure{Params: params, Env: env, Body: mustParseBody(`{
		.given <- names(match.call())[-1]
		.args <- mget(intersect(.given, names(formals(.FUN))), environment())
		if ("..." %in% names(formals(.FUN))) .args <- c(.args, list(...))
		.each <- names(.args) %in% .varying
		do.call(mapply, c(list(FUN = .FUN, MoreArgs = .args[!.each]), .args[.each], .options), quote = TRUE)
	}`)}
}

func applyRecursively(c *eval.Call) value.Value {
	value.CheckNesting(c.Arg("object"))
	if c.Arg("classes").Type() != value.CharacterType {
		panic(c.NewArgumentError("classes", "names of classes"))
	}
	f, classes, how := calls.NewUnaryCaller(c, c.Func("f"), c.Dots()), c.Strings("classes"), c.Choice("how")
	var visit func(v value.Value) value.Value
	visit = func(v value.Value) value.Value {
		list, isList := v.(*value.List)
		c.CheckInterrupt()
		elementClasses := value.DispatchClass(v)
		matchesClass := func(class string) bool { return class == "ANY" || slices.Contains(elementClasses, class) }
		switch {
		case isList && how == "replace":
			return value.WithAttrsOf(value.Of(value.Map(list.V, visit)), v)
		case isList:
			return value.WithNames(value.Of(value.Map(list.V, visit)), value.Names(v))
		case v == value.Null && how != "replace":
			return value.ListOf()
		case v != value.Null && slices.ContainsFunc(classes, matchesClass):
			return f.Call(v)
		case how == "replace":
			return v
		}
		return c.Arg("deflt")
	}
	result := visit(c.List("object"))
	if how == "unlist" {
		return value.Unlist(result, true, true)
	}
	return result
}

func applyToVariables(c *eval.Call) value.Value {
	variables := c.InvokeWith("as.list", value.Arg{Value: c.Environment("env")},
		value.Named("all.names", c.Arg("all.names")))
	results := calls.NewUnaryCaller(c, c.Func("FUN"), c.Dots()).MapElements(value.AsVector(variables))
	if !c.Bool("USE.NAMES") {
		return value.WithoutAttributes(results)
	}
	return results
}
