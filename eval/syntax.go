package eval

import (
	"slices"

	"chordal/eval/value"
)

// newSyntaxModule defines R's syntax as function values, as in sapply(x, "[", 1). Compiled code calls them
// too, for dispatch and for the unusual cases.
func newSyntaxModule() *Module {
	newKeyword := func(name, help, example string, aliases ...string) Builtin {
		return Builtin{
			Name: name, Aliases: aliases, Params: "...", Lazy: true, Fn: runAsSyntax, Help: help, Example: example,
		}
	}
	newOperator := func(name, help, example string, aliases ...string) Builtin {
		return Builtin{
			Name: name, Aliases: aliases, Params: "e1, e2", Generic: Internal, Group: "Ops", Fn: applyOperator,
			Help: help, Example: example,
		}
	}
	return &Module{Name: "syntax", Package: "base", Title: "Operators and control flow", Tables: [][]Builtin{{
		newKeyword("{", "Evaluates expressions in turn and gives the value of the last.", `{ a <- 2; a^3 }`),
		newKeyword("(", "Groups an expression, and makes its value visible.", `(a <- 2 * (1 + 2))`),
		newKeyword("if", "Evaluates one of two expressions: if (condition) a else b.", `if (2 > 1) "yes" else "no"`),
		newKeyword("switch", "Evaluates the alternative that a name or number picks.",
			`switch("ug", dag = "arrows", ug = "lines", "unknown")`),
		newKeyword("for", "Repeats an expression: for (x in values), while (condition) or repeat.",
			`for (v in c("a", "b")) print(v)`, "while", "repeat"),
		newKeyword("break", "Leaves a loop (break) or starts its next pass (next).",
			`for (i in 1:9) if (i > 2) break else print(i)`, "next"),
		newKeyword("return", "Leaves a function with a value.",
			`sapply(c(-4, 4), function(x) { if (x < 0) return(NA); sqrt(x) })`),
		newKeyword("function", `Makes a function; \(x) is short for function(x).`,
			"odds <- function(p) p / (1 - p)\nodds(0.75)"),
		newKeyword("quote", "Gives its argument unevaluated.", `quote(a + b)`),
		newKeyword("~", "Makes a formula, such as y ~ a + b or ~A:B + B:C.", `all.vars(y ~ a:b + c)`),
		newKeyword("<-", "Assigns a variable or part of one; <<- does so in an enclosing environment.", "a <- 1:3\na",
			"=", "<<-"),
		newKeyword("&&", "And (&&) and or (||) of two conditions; the second is evaluated only if needed.",
			`FALSE && stop("never reached")`, "||"),
		newOperator("+", "Arithmetic, element by element.", `1:3 + 10`, "-", "*", "/", "^", "%%", "%/%"),
		newOperator("==", "Comparison, element by element.", `c("a", "b") == "b"`, "!=", "<", ">", "<=", ">="),
		newOperator("&", "And (&), or (|) and not (!), element by element.", `c(TRUE, FALSE) & TRUE`, "|", "!"),
		{
			Name: ":", Params: "from, to", Fn: evalColon,
			Help: "The numbers from one to another in steps of 1, or the interaction of two factors.", Example: `2:5`,
		},
		{
			Name: "[", Params: "x, ..., drop = TRUE", Generic: Internal, Lazy: true, Fn: evalSubset,
			Help: "Selects elements by position, name or condition.", Example: `c(a = 1, b = 2, c = 3)[c("a", "c")]`,
		},
		{
			Name: "[[", Params: "x, ..., exact = TRUE", Generic: Internal, Fn: evalElement,
			Help: "Extracts one element.", Example: `list(1, "two")[[2]]`,
		},
		{
			Name: "$", Params: "x, name", Generic: Internal, Lazy: true, Fn: evalDollar,
			Help: "Extracts a named element of a list or environment.", Example: `list(dev = 1.2, df = 5)$df`,
		},
		{
			Name: "[<-", Aliases: []string{"[[<-", "$<-"}, Params: "x, ..., value", Generic: Internal,
			Fn: evalReplacement, Help: "Replaces elements.", Example: "a <- 1:3\na[2] <- 0\na",
		},
		{Name: "UseMethod", Params: "generic, object", Fn: evalUseMethod,
			Help: "Calls the method for the class of a function's first argument.",
			Example: `size <- function(x) UseMethod("size")
size.matrix <- function(x) dim(x)
size(diag(2))`},
		{Name: "NextMethod", Params: "generic = NULL, object = NULL, ...", Lazy: true, Fn: evalNextMethod,
			Help: "Calls the method for the next class.",
			Example: `toString.clique <- function(x, ...) paste0("{", NextMethod(), "}")
toString(structure(c("a", "b"), class = "clique"))`},
	}}}
}

func runAsSyntax(c *Call) value.Value {
	args := c.LazyDots()
	name := c.Name()
	if name != "switch" && name != "(" { // those need only the values, wherever they were written
		args = value.Exprs(args)
	}
	call := &value.Call{Fn: value.Sym(c.Name()), Args: args, Pos: c.Site.Pos}
	compiler := &compiler{in: c.Interp, layout: c.env.Layout, enclosure: c.Env()}
	code := findSyntaxCompiler(c.Name())(compiler, call, asOperand)
	if code == nil {
		panic(value.Errorf("'...' used in an incorrect context"))
	}
	c.Visible = true
	return c.PreserveVisibility(code(c.env).Value())
}

func applyOperator(c *Call) value.Value {
	switch name, x := c.Name(), c.Arg("e1"); {
	case name == "!":
		return value.Not(x)
	case name == "-" && !c.Has("e2"):
		return value.Negate(x)
	case name == "+" && !c.Has("e2"):
		return value.Negate(value.Negate(x))
	default:
		op, _ := value.LookupOp(name)
		return c.applyBinary(nil, op, x, c.Arg("e2"))
	}
}

func evalColon(c *Call) value.Value {
	from, to := c.Arg("from"), c.Arg("to")
	if value.IsFactor(from) && value.IsFactor(to) {
		return c.InvokeWith("interaction", value.Arg{Value: from}, value.Arg{Value: to},
			value.Named("sep", value.Str(":")), value.Named("lex.order", value.Lgl(true)))
	}
	toEndpoint := func(v value.Value) float64 {
		if v.Len() == 0 {
			panic(value.Errorf("argument of length 0"))
		}
		if v.Len() > 1 {
			c.Warnf("numerical expression has %d elements: only the first used", v.Len())
		}
		return value.AsDoubles(v)[0]
	}
	return value.Colon(toEndpoint(from), toEndpoint(to))
}

func evalSubset(c *Call) value.Value { return c.subset(c.Arg("x"), c.Subscripts(), c.Bool("drop")) }

func evalElement(c *Call) value.Value {
	x, subscripts := c.Arg("x"), c.Subscripts()
	if !c.Bool("exact") && len(subscripts) == 1 && subscripts[0].Type() == value.CharacterType {
		i := value.PartialMatch(toFieldName(subscripts[0]), value.Names(x))
		if i >= 0 {
			subscripts[0] = value.Int(i + 1)
		}
	}
	return value.Element(x, subscripts)
}

func evalDollar(c *Call) value.Value { return value.Dollar(c.Arg("x"), toFieldName(c.Expr("name"))) }

func evalReplacement(c *Call) value.Value {
	subscripts := c.Subscripts()
	var v value.Value
	last := len(subscripts) - 1
	if !c.Has("value") && last >= 0 {
		subscripts, v = slices.Clip(subscripts[:last]), subscripts[last]
	} else {
		v = c.Arg("value")
	}
	switch name := c.Name(); {
	case name == "[<-":
		return value.AssignSubset(c.Arg("x"), subscripts, v, c)
	case name == "$<-" && len(subscripts) == 1:
		return value.AssignDollar(c.Arg("x"), toFieldName(subscripts[0]), v)
	}
	return value.AssignElement(c.Arg("x"), subscripts, v)
}
