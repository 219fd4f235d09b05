package language

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/lang"
)

var codeBuiltins = []eval.Builtin{
	{
		Name: "eval", Aliases: []string{"evalq"}, Params: "expr, envir = parent.frame(), enclos = parent.frame()",
		Lazy: true, Fn: evalInScope,
		Help:    "Evaluates code in an environment, a list or a data frame; evalq quotes the code first.",
		Example: `eval(quote(x + 1), list(x = 2))`,
	},
	{
		Name: "eval.parent", Params: "expr, n = 1", Fn: func(c *eval.Call) value.Value {
			return evalAll(c, c.Arg("expr"), findCallerEnv(c, c.Count("n")))
		},
		Help:    "Evaluates code where the current function was called.",
		Example: "x <- 1\n(function(x) eval.parent(quote(x)))(2)",
	},
	{
		Name: "local", Params: "expr, envir = NULL", Lazy: true, Fn: evalLocally,
		Help: "Evaluates code in an environment of its own.", Example: `local({ x <- 2; x^2 })`,
	},
	{
		Name: "with", Params: "data, expr, ...", Unsupported: "...", Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value {
			return c.PreserveVisibility(c.Eval(c.Expr("expr"), readScope(c, "data", c.ExprEnv("expr"))))
		},
		Help:    "Evaluates code with the elements of a list or data frame as variables.",
		Example: `with(list(a = 1, b = 2), a + b)`,
	},
	{
		Name: "substitute", Params: "expr, env = parent.frame()", Lazy: true, Fn: func(c *eval.Call) value.Value {
			env := readScope(c, "env", c.Empty)
			if env != c.Global {
				value.CheckCodeNesting(c.Expr("expr"))
				return substituteVariables(c.Expr("expr"), env)
			}
			return c.Expr("expr")
		},
		Help: "Returns code with its variables replaced by their values, and a function's parameters by their " +
			"argument expressions.",
		Example: `(function(x) substitute(x + 1))(a * b)`,
	},
	{
		Name: "bquote", Params: "expr, where = parent.frame(), splice = FALSE", Lazy: true,
		Fn: func(c *eval.Call) value.Value {
			value.CheckCodeNesting(c.Expr("expr"))
			c.Bool("splice") // validates splice even if expr has nothing to splice
			return expandQuasiquote(c, c.Expr("expr"), readScope(c, "where", c.Env()))
		},
		Help: "Quotes code, but evaluates the parts written as .(x).", Example: "n <- 3\nbquote(x^.(n))",
	},
	{
		Name: "expression", Aliases: []string{"alist"}, Params: "...", Lazy: true, Fn: func(c *eval.Call) value.Value {
			expressions := value.NewList(value.Exprs(c.LazyDots())...)
			if c.Name() == "alist" {
				return expressions
			}
			return value.Coerce(expressions, value.ExpressionType)
		},
		Help:    "Collects its arguments unevaluated, in an expression vector or (alist) a list.",
		Example: `expression(a + b, c)`,
	},
	{
		Name: "call", Params: "name, ...",
		Fn:   func(c *eval.Call) value.Value { return value.NewCall(c.String("name"), c.Dots()...) },
		Help: "Builds a call of the named function.", Example: `call("round", 10.5)`,
	},
	{
		Name: "as.call", Params: "x", Fn: func(c *eval.Call) value.Value {
			if c.Arg("x").Type() == value.CallType {
				return c.Arg("x")
			}
			if c.Arg("x").Len() == 0 {
				panic(c.NewArgumentError("x", "a list that starts with a function"))
			}
			return (&value.Call{}).WithParts(c.List("x"))
		},
		Help:    "Builds a call from a list of the function and its arguments.",
		Example: `as.call(list(as.name("c"), 1, 2))`,
	},
	{
		Name: "as.name", Aliases: []string{"as.symbol"}, Params: "x", Fn: func(c *eval.Call) value.Value {
			names := value.AsStrings(c.Arg("x"))
			if len(names) > 0 && names[0] != "" && c.Arg("x").Type() != value.ListType {
				return value.Sym(value.FormatNAString(names[0]))
			}
			panic(c.NewArgumentError("x", "a name"))
		},
		Help: "Turns a string into a name.", Example: `as.name("x")`,
	},
	{
		Name: "deparse", Params: `expr, width.cutoff = 60L, backtick = NULL, control = NULL, nlines = -1L`,
		Fn:   deparseToLines,
		Help: "Writes a value as lines of R code.", Example: `deparse(y ~ a * b)`,
	},
	{
		Name:        "deparse1",
		Params:      `expr, collapse = " ", width.cutoff = 500L, ..., backtick = NULL, control = NULL, nlines = -1L`,
		Unsupported: "...", ForwardsDots: true,
		Fn: func(c *eval.Call) value.Value {
			return value.Str(strings.Join(value.AsStrings(deparseToLines(c)), c.String("collapse")))
		},
		Help: "Writes a value as one string of R code.", Example: `deparse1(quote(a + b))`,
	},
	{
		Name: "parse",
		Params: `file = "", n = NULL, text = NULL, prompt = "?", keep.source = getOption("keep.source"), ` +
			`srcfile = NULL, ` +
			`encoding = "unknown"`, Inert: "prompt keep.source",
		Unsupported: "srcfile",
		Fn:          parseTextOrFile,
		Help:        "Reads R code from text or a file, without evaluating it.", Example: `parse(text = "1 + 2; x")`,
	},
	{
		Name: "str2expression", Params: "text", Fn: func(c *eval.Call) value.Value {
			if c.Arg("text").Type() != value.CharacterType {
				panic(c.NewArgumentError("text", "strings"))
			}
			return parseLines(c, c.Strings("text"))
		},
		Help: "Reads R code from text.", Example: `str2expression("1 + 2")`,
	},
	{
		Name: "str2lang", Params: "s", Fn: func(c *eval.Call) value.Value {
			expressions := parseLines(c, []string{c.String("s")})
			if expressions.Len() == 1 {
				return expressions.V[0]
			}
			panic(c.NewArgumentError("s", "exactly one expression"))
		},
		Help: "Reads one R expression from a string.", Example: `str2lang("y ~ x")`,
	},
	{
		Name: "all.vars", Params: "expr, functions = FALSE, max.names = -1L, unique = TRUE", Fn: collectNames,
		Help: "Lists the variables in a formula or other code.", Example: `all.vars(y ~ log(a) + a:b)`,
	},
	{
		Name: "all.names", Params: "expr, functions = TRUE, max.names = -1L, unique = FALSE", Fn: collectNames,
		Help: "Lists every name in code, functions included.", Example: `all.names(quote(a + log(b)))`,
	},
	{
		Name: "withVisible", Params: "x", Lazy: true, Fn: func(c *eval.Call) value.Value {
			result := c.Arg("x")
			return value.NewList(value.Named("value", result), value.Named("visible", value.Lgl(c.Visible)))
		},
		Help: "Evaluates code and returns its value and visibility.", Example: `withVisible(x <- 1)`,
	},
}

// readScope returns the argument called name as an environment. A list is converted to a child of parent.
func readScope(c *eval.Call, name string, parent *value.Env) *value.Env {
	if env, ok := c.Arg(name).(*value.Env); ok {
		return env
	}
	v := c.Arg(name)
	if value.IsNumeric(v) && v.Len() == 1 { // a frame number
		return c.Invoke("sys.frame", v).(*value.Env)
	}
	if v != value.Null && v.Type() != value.ListType {
		panic(c.NewArgumentError(name, "an environment, a list or a data frame"))
	}
	return value.EnvOf(c.Arg(name), parent)
}

func evalInScope(c *eval.Call) value.Value {
	code := c.Expr("expr")
	if c.Name() == "eval" {
		code = c.Arg("expr")
	}
	parent := c.Base
	if c.Arg("enclos") != value.Null {
		parent = c.Environment("enclos")
	}
	return evalAll(c, code, readScope(c, "envir", parent))
}

func evalAll(c *eval.Call, code value.Value, env *value.Env) value.Value {
	if code.Type() != value.ExpressionType {
		return c.PreserveVisibility(c.Eval(code, env))
	}
	var result value.Value = value.Null
	for _, expr := range value.AsList(code) {
		result = c.Eval(expr, env)
	}
	return c.PreserveVisibility(result)
}

func evalLocally(c *eval.Call) value.Value {
	if c.HasNonNull("envir") {
		return c.PreserveVisibility(c.Eval(c.Expr("expr"), readScope(c, "envir", c.Env())))
	}
	// expr is evaluated as a function body, so that on.exit and return work inside it.
	return c.PreserveVisibility(c.ApplyAs(c.Site, &value.Closure{Body: c.Expr("expr"), Env: c.Env()}, nil, c.Env()))
}

// rewriteCall returns a copy of call in which each component is replaced by the components that f returns for
// it.
func rewriteCall(call *value.Call, f func(value.Arg) []value.Arg) value.Value {
	parts := value.Fields(call)
	return call.WithParts(value.NewList(slices.Concat(value.Map(parts, f)...)...))
}

func substituteVariables(expr value.Value, env *value.Env) value.Value {
	switch x := expr.(type) {
	case *value.Symbol:
		switch s := env.Slot(x.Name); {
		case s.Tag == value.Delayed:
			return value.ExprOf(s.Ref)
		case s.Tag != value.Unbound && x.Name != "...":
			return env.GetOr(x.Name, x)
		}
	case *value.Call:
		return rewriteCall(x, func(part value.Arg) []value.Arg {
			if dots, ok := env.Slot("...").Ref.(*value.Dots); ok && value.IsSymbol(part.Value, "...") {
				return value.Exprs(dots.Args)
			}
			return []value.Arg{value.Named(part.Name, substituteVariables(part.Value, env))}
		})
	}
	return expr
}

func expandQuasiquote(c *eval.Call, expr value.Value, env *value.Env) value.Value {
	call, ok := expr.(*value.Call)
	if !ok {
		return expr
	}
	if call.Name() == "function" && len(call.Args) > 1 {
		params := value.Map(value.Fields(call.Args[0].Value), func(p value.Arg) value.Arg {
			return value.Named(p.Name, expandQuasiquote(c, p.Value, env))
		})
		return value.NewCall("function",
			value.PositionalArgs(value.NewList(params...), expandQuasiquote(c, call.Args[1].Value, env))...)
	}
	if call.Name() == "." && len(call.Args) == 1 {
		return c.Eval(call.Args[0].Value, env)
	}
	return rewriteCall(call, func(part value.Arg) []value.Arg {
		if spliceCall, ok := value.IsCallTo(part.Value, ".."); ok && len(spliceCall.Args) == 1 && c.Bool("splice") {
			return value.Fields(c.Eval(spliceCall.Args[0].Value, env))
		}
		return []value.Arg{value.Named(part.Name, expandQuasiquote(c, part.Value, env))}
	})
}

func readDeparseOptions(c *eval.Call) value.DeparseOptions {
	const minWidth = 20
	width := c.Int("width.cutoff")
	if width < minWidth || width > value.MaxDeparseWidth {
		c.Warnf("invalid 'cutoff' value for 'deparse', using default")
		width = value.DefaultDeparseWidth
	}
	return value.DeparseOptions{Width: width}
}

func deparseToLines(c *eval.Call) value.Value {
	options, expr := readDeparseOptions(c), c.Arg("expr")
	if c.Has("control") {
		options = options.WithControl(c.Strings("control"))
	}
	lines := c.RunInterruptible(expr.Len()*eval.FormatStepsPerElement, func() []string { return options.Deparse(expr) })
	if c.BoolOr("backtick", false) && expr.Type() == value.SymbolType {
		lines[0] = value.Backquote(lines[0])
	}
	n := c.Int("nlines")
	if n > 0 && n < len(lines) {
		lines = lines[:n]
	}
	return value.Of(lines)
}

func parseLines(c *eval.Call, lines []string) *value.List {
	return value.NewExpression(value.Map(value.Must(c.Parse(&lang.Source{
		Name: "<text>", Text: strings.Join(value.Map(lines, value.FormatNAString), "\n"),
	})),
		func(s lang.Statement) value.Value { return value.FromSyntax(s.Node) }))
}

func parseTextOrFile(c *eval.Call) value.Value {
	text := c.Arg("text")
	if text == value.Null {
		text = c.InvokeOn("readLines", c.Arg("file"), value.Named("encoding", c.Arg("encoding")))
	}
	expressions := parseLines(c, value.Labels(text))
	if c.HasNonNull("n") && c.Int("n") >= 0 {
		return expressions.Slice(0, min(c.Int("n"), expressions.Len()))
	}
	return expressions
}

func collectNames(c *eval.Call) value.Value {
	value.CheckNesting(c.Arg("expr"))
	names, includeFunctions := []string{}, c.Bool("functions")
	var visit func(value.Value)
	visit = func(expr value.Value) {
		switch x := expr.(type) {
		case *value.Symbol:
			if x.Name != "" {
				names = append(names, x.Name)
			}
		case *value.Call:
			if includeFunctions {
				visit(x.Fn)
			}
			for _, arg := range x.Args {
				visit(arg.Value)
			}
		case *value.List:
			for _, element := range x.V {
				visit(element)
			}
		}
	}
	visit(c.Arg("expr"))
	result := value.Vector(value.Of(names))
	if c.Bool("unique") {
		result = value.Unique(result)
	}
	n := c.Int("max.names")
	if n >= 0 {
		return result.Slice(0, min(n, result.Len()))
	}
	return result
}
