package language

import (
	"cmp"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/calls"
	"chordal/eval/value"
)

var callStackBuiltins = []eval.Builtin{
	{
		Name: "missing", Params: "x, ...", Lazy: true, Fn: evalMissing,
		Help: "Tests whether a parameter has no argument.", Example: `(function(x) missing(x))()`,
	},
	{
		Name: "nargs", Fn: func(c *eval.Call) value.Value { return value.Int(len(calls.MustFindCallerFrame(c).Args)) },
		Help: "Counts the arguments of the current call.", Example: `(function(...) nargs())(1, 2)`,
	},
	{
		Name: "...length", Fn: func(c *eval.Call) value.Value { return value.Int(len(eval.DotsIn(c.Env()))) },
		Help: "Counts the arguments in `...`.", Example: `(function(...) ...length())(1, 2)`,
	},
	{
		Name: "...names", Fn: func(c *eval.Call) value.Value {
			return value.StringsOrNull(value.Names(value.NewList(eval.DotsIn(c.Env())...)))
		},
		Help: "Lists the names of the arguments in `...`.", Example: `(function(...) ...names())(a = 1)`,
	},
	{
		Name: "...elt", Params: "n", Fn: func(c *eval.Call) value.Value {
			return eval.DotsElement(c.Env(), c.Int("n"))
		},
		Help: "Evaluates one of the arguments in `...`.", Example: `(function(...) ...elt(2))("a", "b")`,
	},
	{
		Name: "chkDots", Params: "..., which.call = -1, allowed = character(0)", Unsupported: "which.call allowed",
		Lazy: true, Fn: warnOnUnusedDots,
		Help: "Warns of any arguments in `...`.", Example: `(function(...) chkDots(...))()`,
	},
	{
		Name: "on.exit", Params: "expr = NULL, add = FALSE, after = TRUE", Lazy: true, Fn: registerExitHandler,
		Help:    "Registers an expression to evaluate when the current function exits, normally or by an error.",
		Example: `(function() { on.exit(print("last")); print("first") })()`,
	},
	{
		Name: "Recall", Params: "...", Lazy: true, Fn: func(c *eval.Call) value.Value {
			return c.PreserveVisibility(c.Apply(calls.MustFindCallerFrame(c).Fn, c.LazyDots()...))
		},
		Help: "Calls the current function again.", Example: `(function(n) if (n == 0) 1 else n * Recall(n - 1))(5)`,
	},
	{
		Name: "match.call",
		Params: "definition = sys.function(sys.parent()), call = sys.call(sys.parent()), expand.dots = TRUE, " +
			"envir = parent.frame(2L)",
		Unsupported: "envir",
		Fn:          matchCall,
		Help:        "Returns the current call with every argument named in full.",
		Example:     `(function(first, second) match.call())(sec = 2, 1)`,
	},
	{
		Name: "sys.call", Aliases: []string{"sys.function", "sys.frame"}, Params: "which = 0", Fn: getFrameComponent,
		Help: "Returns the call, function or environment of a frame: the current one, an earlier one (negative) or " +
			"one by number.",
		Example: `(function(x) sys.call())(1 + 2)`,
	},
	{
		Name: "sys.nframe", Fn: func(c *eval.Call) value.Value { return value.Int(getFrameDepth(c.FrameOf(c.Env()))) },
		Help: "Returns the number of the current frame.", Example: `(function() sys.nframe())()`,
	},
	{
		Name: "sys.calls", Aliases: []string{"sys.frames"}, Fn: listCallStack,
		Help: "Lists the active calls, or their environments.", Example: `(function() sys.calls())()`,
	},
	{
		Name: "parent.frame", Params: "n = 1",
		Fn:      func(c *eval.Call) value.Value { return findCallerEnv(c, c.PositiveCount("n")) },
		Help:    "Returns the environment that the current function was called from.",
		Example: `(function() parent.frame())()`,
	},
	{
		Name: "dynGet", Params: "x, ifnotfound, minframe = 1L, inherits = FALSE", Lazy: true, Fn: getFromCallers,
		Help:    "Returns the value of a variable of the innermost active call that defines it.",
		Example: `(function(n) (function() dynGet("n"))())(2)`,
	},
	{
		Name: "sys.parent", Params: "n = 1", Fn: func(c *eval.Call) value.Value {
			return value.Int(getFrameDepth(c.FrameOf(findCallerEnv(c, c.Count("n")))))
		},
		Help:    "Returns the number of the frame that the current function was called from.",
		Example: `(function() sys.parent())()`,
	},
}

func getFrameDepth(frame *eval.Frame) int {
	if frame == nil {
		return 0
	}
	return frame.Depth
}

func evalMissing(c *eval.Call) value.Value {
	if len(c.Site.Args) != 1 {
		panic(value.Errorf("%d arguments passed to 'missing' which requires 1", len(c.Site.Args)))
	}
	name := strings.Join(value.AsStrings(c.Site.Args[0].Value), "") // unevaluated, because it may be `...`
	if !c.Env().Has(name) {
		panic(value.Errorf("'missing' can only be used for arguments"))
	}
	return value.Lgl(eval.IsMissing(c.Env(), name))
}

func warnOnUnusedDots(c *eval.Call) value.Value {
	unusedArgs := c.LazyDots()
	if len(unusedArgs) == 0 {
		return c.Invisible(value.Null)
	}
	noun, call := "argument", value.Value(value.Null)
	if len(unusedArgs) > 1 {
		noun = "arguments"
	}
	frame := c.FrameOf(c.Env())
	if frame != nil {
		call = frame.Call
	}
	names := value.Map(value.Names(value.NewList(unusedArgs...)), func(name string) string { return "‘" + name + "’" })
	message := "In " + value.Deparse(call) + " :\n extra " + noun + " " + strings.Join(names, ", ") +
		" will be disregarded"
	c.Warn(eval.NewCondition(message, value.Null, "simpleWarning", "warning"))
	return c.Invisible(value.Null)
}

func registerExitHandler(c *eval.Call) value.Value {
	expr := []value.Value{c.Expr("expr")}
	switch frame := c.FrameOf(c.Env()); {
	case frame == nil:
	case !c.Bool("add"):
		frame.OnExit = expr
	case c.Bool("after"):
		frame.OnExit = append(frame.OnExit, expr...)
	default:
		frame.OnExit = append(expr, frame.OnExit...)
	}
	return c.Invisible(value.Null)
}

func matchCall(c *eval.Call) value.Value {
	var call value.Call
	var params []value.Arg
	if c.HasNonNull("call") {
		suppliedCall, ok := c.Arg("call").(*value.Call)
		if !ok {
			panic(c.NewArgumentError("call", "a call"))
		}
		call = *suppliedCall
	} else {
		call = value.Call{
			Fn: calls.MustFindCallerFrame(c).Call.Fn, Args: value.Exprs(calls.MustFindCallerFrame(c).Args),
		}
	}
	if c.HasNonNull("definition") {
		params = eval.ParamsOf(c.Func("definition"))
	} else {
		params = calls.MustFindCallerFrame(c).Fn.Params
	}
	call.Args = eval.MatchArgs(params, call.Args, c.Bool("expand.dots"))
	return &call
}

func getFrameComponent(c *eval.Call) value.Value {
	frame, depth := c.Top(), c.Int("which")
	if depth <= 0 && (depth < 0 || c.Name() != "sys.frame") {
		depth += getFrameDepth(c.FrameOf(c.Env()))
	}
	if depth < 0 || depth > getFrameDepth(frame) {
		panic(value.Errorf("not that many frames on the stack"))
	}
	for getFrameDepth(frame) > depth {
		frame = frame.Below
	}
	switch {
	case frame == nil && c.Name() == "sys.frame":
		return c.Global
	case frame == nil:
		return value.Null
	case c.Name() == "sys.call":
		return frame.Call
	case c.Name() == "sys.function":
		return frame.Fn
	}
	frame.Env.Captured = true
	return frame.Env
}

func listCallStack(c *eval.Call) value.Value {
	if c.Top() == nil {
		return value.Null
	}
	stack := value.Make[value.Value](c.Top().Depth)
	for frame := c.Top(); frame != nil; frame = frame.Below {
		stack.V[frame.Depth-1] = frame.Call
		if c.Name() == "sys.frames" {
			stack.V[frame.Depth-1], frame.Env.Captured = frame.Env, true
		}
	}
	return stack
}

func findCallerEnv(c *eval.Call, generationCount int) *value.Env {
	env := c.Env()
	for range generationCount {
		frame := c.FrameOf(env)
		if frame == nil {
			return c.Global
		}
		env = frame.Caller
	}
	return env
}

func getFromCallers(c *eval.Call) value.Value {
	name, minDepth, inherits := c.String("x"), c.Int("minframe"), c.Bool("inherits")
	var scopes []*value.Env
	for frame := c.Top(); frame != nil && frame.Depth >= minDepth; frame = frame.Below {
		scopes = append(scopes, frame.Env)
	}
	if minDepth <= 0 {
		scopes = append(scopes, c.Global)
	}
	for _, env := range scopes {
		if inherits {
			env = cmp.Or(env.Where(name), env)
		}
		variable := env.GetOr(name, value.EmptyArg)
		if !value.IsEmptyArg(variable) {
			return variable
		}
	}
	if !c.Has("ifnotfound") {
		panic(value.Errorf("‘%s’ not found", c.String("x")))
	}
	return c.Arg("ifnotfound")
}
