package language

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/calls"
	"chordal/eval/value"
)

var functionBuiltins = []eval.Builtin{
	{
		Name: "invisible", Params: "x = NULL", Fn: func(c *eval.Call) value.Value { return c.Invisible(c.Arg("x")) },
		Help: "Returns a value that the prompt does not print.", Example: `invisible(1)`,
	},
	{
		Name: "identity", Aliases: []string{"force"}, Params: "x", Lazy: true, Fn: func(c *eval.Call) value.Value {
			c.Visible = true
			return c.PreserveVisibility(c.Arg("x"))
		},
		Help: "Evaluates its argument and returns it.", Example: `identity(1)`,
	},
	{
		Name: "do.call", Params: "what, args, quote = FALSE, envir = parent.frame()", Fn: doCall,
		Help: "Calls a function with the elements of a list as its arguments.", Example: `do.call(c, list(1, b = 2))`,
	},
	{
		Name: "match.fun", Params: "FUN, descend = TRUE", Unsupported: "descend",
		Fn:   func(c *eval.Call) value.Value { return c.Func("FUN") },
		Help: "Returns a function, given the function or its name.", Example: `match.fun("+")(1, 2)`,
	},
	{
		Name: "match.arg", Params: "arg, choices, several.ok = FALSE", Fn: matchArg,
		Help: "Completes an argument to one of its choices, which by default are those in the calling function's " +
			"signature.",
		Example: `(function(type = c("marginal", "joint")) match.arg(type))("j")`,
	},
	{
		Name: "formals", Params: "fun = sys.function(sys.parent()), envir = parent.frame()", Unsupported: "envir",
		Fn:   listFormals,
		Help: "Lists a function's parameters with their defaults.", Example: `formals(function(x, y = 2) x)`,
	},
	{
		Name: "args", Params: "name", Fn: func(c *eval.Call) value.Value {
			return &value.Closure{Params: eval.ParamsOf(c.Func("name")), Body: value.Null, Env: c.Global}
		},
		Help: "Prints a function's signature.", Example: `args(match.arg)`,
	},
	{
		Name: "body", Params: "fun = sys.function(sys.parent())", Fn: func(c *eval.Call) value.Value {
			if !c.Has("fun") {
				return calls.MustFindCallerFrame(c).Fn.Body
			}
			if f, ok := c.Func("fun").(*value.Closure); ok {
				return f.Body
			}
			return value.Null
		},
		Help: "Returns the code of a function.", Example: `body(function(x) x + 1)`,
	},
	{
		Name: "body<-", Aliases: []string{"formals<-"}, Params: "fun, envir = environment(fun), value",
		Fn:   replaceFunctionPart,
		Help: "Replaces a function's code or parameters.", Example: "f <- function(x) x\nbody(f) <- quote(2 * x)\nf(3)",
	},
	{
		Name: "as.function", Params: "x, envir = parent.frame(), ...", Unsupported: "...", Generic: eval.S3,
		Fn:      asFunction,
		Help:    "Creates a function from a list of its parameters and then its body.",
		Example: `as.function(alist(x = , x + 1))(2)`,
	},
}

func doCall(c *eval.Call) value.Value {
	callee, args := c.Arg("what"), value.Fields(c.List("args"))
	if callee.Type() == value.CharacterType {
		callee = value.Sym(c.String("what"))
	} else {
		callee = c.Func("what")
	}
	for i, arg := range args {
		if c.Bool("quote") && value.IsLanguage(arg.Value) {
			args[i].Value = value.NewCall("quote", value.Arg{Value: arg.Value})
		}
	}
	return c.PreserveVisibility(c.Eval(&value.Call{Fn: callee, Args: args, Pos: c.Site.Pos}, c.Environment("envir")))
}

func matchArg(c *eval.Call) value.Value {
	var choices value.Value = value.Null
	frame := c.FrameOf(c.Env())
	if c.Has("choices") {
		choices = c.Arg("choices")
	} else if frame != nil {
		choices = c.Eval(value.Field(value.NewList(frame.Fn.Params...), c.DeparseArg("arg")), frame.Env)
	}
	arg, allowsSeveral, names := c.Arg("arg"), c.Bool("several.ok"), value.AsStrings(choices)
	if len(names) == 0 {
		panic(value.Errorf("'%s' has no choices to match", c.DeparseArg("arg")))
	}
	if arg == value.Null || !allowsSeveral && value.Identical(arg, choices) {
		return value.Str(names[0])
	}
	if !allowsSeveral {
		if arg.Len() != 1 {
			panic(value.Errorf("'arg' must be of length 1"))
		}
		return value.Str(c.OneOf("arg", names...))
	}
	var matches []string
	for _, prefix := range c.Strings("arg") {
		i := value.PartialMatch(prefix, names)
		if i >= 0 {
			matches = append(matches, names[i])
		}
	}
	if matches == nil {
		return value.Str(c.OneOf("arg", names...))
	}
	return value.Of(matches)
}

func listFormals(c *eval.Call) value.Value {
	var params []value.Arg
	frame := c.FrameOf(c.Env())
	if c.HasNonNull("fun") {
		params = eval.ParamsOf(c.Func("fun"))
	} else if frame != nil {
		params = frame.Fn.Params
	}
	if len(params) == 0 {
		return value.Null
	}
	return value.NewList(params...)
}

func replaceFunctionPart(c *eval.Call) value.Value {
	original, ok := c.Arg("fun").(*value.Closure)
	if !ok {
		panic(c.NewArgumentError("fun", "a function written in R"))
	}
	f := &value.Closure{Params: original.Params, Body: original.Body, Env: c.Environment("envir")}
	if c.Name() == "body<-" {
		f.Body = c.Arg("value")
	} else {
		f.Params = value.Fields(c.List("value"))
	}
	return f
}

func asFunction(c *eval.Call) value.Value {
	if value.IsFunction(c.Arg("x")) {
		return c.Arg("x")
	}
	parts := value.Fields(c.List("x"))
	if len(parts) == 0 {
		panic(c.NewArgumentError("x", "a list that ends with the function's body"))
	}
	params := parts[:len(parts)-1]
	if slices.ContainsFunc(params, func(p value.Arg) bool { return p.Name == "" }) {
		panic(c.NewArgumentError("x", "a list with a name for each parameter"))
	}
	return &value.Closure{Params: params, Body: parts[len(parts)-1].Value, Env: c.Environment("envir")}
}
