package language

import (
	"fmt"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var handlerBuiltins = []eval.Builtin{
	{
		Name: "tryCatch", Params: "expr = NULL, ..., finally = NULL", Lazy: true, Fn: evalTryCatch,
		Help:    "Evaluates code, and unwinds to the handler named after the class of any condition that it signals.",
		Example: `tryCatch(stop("failed"), error = conditionMessage)`,
	},
	{
		Name: "withCallingHandlers", Params: "expr, ...", Lazy: true, Fn: evalWithCallingHandlers,
		Help:    "Evaluates code with handlers that run where a condition is signalled.",
		Example: `withCallingHandlers({ warning("w"); 1 }, warning = function(w) invokeRestart("muffleWarning"))`,
	},
	{
		Name: "try", Params: `expr, silent = FALSE, outFile = getOption("try.outFile", default = stderr())`,
		Lazy: true, Fn: evalTry,
		Help:    `Evaluates code, and returns an object of class "try-error" if it fails.`,
		Example: `class(try(stop("failed"), silent = TRUE))`,
	},
	{
		Name: "suppressWarnings", Params: `expr, classes = "warning"`, Lazy: true,
		Fn:   func(c *eval.Call) value.Value { return suppressConditions(c, "muffleWarning") },
		Help: "Evaluates code without showing its warnings.", Example: `suppressWarnings(1:2 + 1:3)`,
	},
	{
		Name: "suppressMessages", Aliases: []string{"suppressPackageStartupMessages"},
		Params: `expr, classes = "message"`, Lazy: true,
		Fn:   func(c *eval.Call) value.Value { return suppressConditions(c, "muffleMessage") },
		Help: "Evaluates code without showing its messages.", Example: `suppressMessages(message("suppressed"))`,
	},
	{
		Name: "withRestarts", Params: "expr, ...", Lazy: true,
		Fn:      func(c *eval.Call) value.Value { return c.PreserveVisibility(evalWithRestarts(c, c.Dots())) },
		Help:    "Evaluates code with named functions to which invokeRestart can transfer control.",
		Example: `withRestarts(invokeRestart("use", 2), use = function(x) x)`,
	},
	{
		Name: "invokeRestart", Aliases: []string{"tryInvokeRestart"}, Params: "r, ...",
		Fn: func(c *eval.Call) value.Value {
			c.InvokeRestart(c.String("r"), c.Dots())
			if c.Name() == "invokeRestart" {
				panic(value.Errorf("no 'restart' '%s' found", c.String("r")))
			}
			return c.Invisible(value.Null)
		},
		Help:    "Transfers control to a restart, such as muffleWarning.",
		Example: `withRestarts(invokeRestart("skip"), skip = function() "skipped")`,
	},
	{
		Name: "callCC", Params: "fun", Fn: callWithExit,
		Help:    "Calls a function with an escape continuation, which exits the call with a given value.",
		Example: `callCC(function(exit) { exit(1); 2 })`,
	},
	{
		Name: "geterrmessage", Fn: func(c *eval.Call) value.Value { return value.Str(c.LastError) },
		Help: "Returns the text of the latest error.", Example: "try(stop(\"failed\"), silent = TRUE)\ngeterrmessage()",
	},
	{
		Name: "warnings", Params: "...", Unsupported: "...", Fn: func(c *eval.Call) value.Value {
			calls := value.Of(value.Map(c.LastWarnings, func(w value.Value) value.Value {
				return value.Field(w, "call")
			}))
			return value.WithClass(value.WithNames(calls, value.Map(c.LastWarnings, eval.ConditionMessage)), "warnings")
		},
		Help:    "Lists the latest statement's warnings, up to 50: their calls, named by their messages.",
		Example: `warnings()`,
	},
	{
		Name: "print.warnings", Params: "x, tags, header, ...", Unsupported: "tags header ...",
		Fn: func(c *eval.Call) value.Value {
			for i, w := range value.Fields(c.Object("x", "warnings")) {
				c.PrintStderrf("%d: %s\n", i+1, formatCondition("Warning", eval.NewCondition(w.Name, w.Value)))
			}
			return c.Invisible(c.Arg("x"))
		},
		Help: "Writes warnings to standard error.", Example: `print(warnings())`,
	},
	{
		Name: "traceback", Params: "x = NULL, max.lines = -1L", Unsupported: "x max.lines",
		Fn: func(c *eval.Call) value.Value {
			if len(c.FailedCalls) == 0 {
				c.Printf("No traceback available \n")
			}
			for i, call := range c.FailedCalls {
				c.Printf("%d: %s\n", len(c.FailedCalls)-i, value.Deparse(call))
			}
			return c.Invisible(value.Null)
		},
		Help: "Prints the calls of R functions that were active at the latest uncaught error.", Example: `traceback()`,
	},
}

// A catchState describes the innermost active try or tryCatch. R gives it a frame, which is the call of a
// condition raised directly inside it.
type catchState struct {
	isActive       bool
	enclosingFrame *eval.Frame
}

const catchFunctionName = "doTryCatch"

// evalProtectedExpr evaluates the argument expr of try or tryCatch.
func evalProtectedExpr(c *eval.Call) value.Value {
	innermost := c.State[catchState]()
	defer func(outer catchState) { *innermost = outer }(*innermost)
	*innermost = catchState{isActive: true, enclosingFrame: c.Top()}
	return c.Arg("expr")
}

func evalTryCatch(c *eval.Call) (result value.Value) {
	handlers := c.Dots()
	c.Finally(func() {
		classes := value.Map(handlers, func(h value.Arg) string { return h.Name })
		condition, i := c.Catch(classes, func() { result = evalProtectedExpr(c) })
		if i >= 0 {
			result = c.Apply(handlers[i].Value, value.Arg{Value: condition})
		}
	}, func() { c.Arg("finally") })
	return c.PreserveVisibility(result)
}

func evalWithCallingHandlers(c *eval.Call) (result value.Value) {
	handlers := value.Map(c.Dots(), func(h value.Arg) eval.Handler {
		return eval.Handler{Class: h.Name, Handle: func(condition value.Value) {
			c.Apply(h.Value, value.Arg{Value: condition})
		}}
	})
	c.WithHandlers(handlers, func() { result = c.Arg("expr") })
	return c.PreserveVisibility(result)
}

func evalTry(c *eval.Call) (result value.Value) {
	condition, i := c.Catch([]string{"error"}, func() { result = evalProtectedExpr(c) })
	if i < 0 {
		return c.PreserveVisibility(result)
	}
	reportedCondition := c.WithDispatchedMessage(condition)
	if _, isDirect := value.IsCallTo(value.Field(condition, "call"), catchFunctionName); isDirect {
		reportedCondition = value.WithField(reportedCondition, "call", c.Site)
	}
	text := strings.Replace((&eval.UncaughtError{Condition: reportedCondition}).Error(), "Error: ", "Error : ", 1) +
		"\n"
	c.LastError = text
	switch {
	case c.Bool("silent"):
	case c.Has("outFile") || c.Option("try.outFile") != value.Null:
		c.InvokeOn("cat", value.Str(text), value.Named("file", c.Arg("outFile")))
	default:
		c.PrintStderrf("%s%s\n", strings.TrimSuffix(text, "\n"), c.DetailOf(condition))
	}
	return c.Invisible(value.With(value.WithClass(value.Str(text), "try-error"), "condition", condition))
}

func suppressConditions(c *eval.Call, restart string) (result value.Value) {
	handlers := value.Map(readClassNames(c, "classes"), func(class string) eval.Handler {
		return eval.Handler{Class: class, Handle: func(value.Value) { c.InvokeRestart(restart, nil) }}
	})
	c.WithHandlers(handlers, func() { result = c.Arg("expr") })
	return c.PreserveVisibility(result)
}

func evalWithRestarts(c *eval.Call, restarts []value.Arg) (result value.Value) {
	if len(restarts) == 0 {
		return c.Arg("expr")
	}
	if args, isInvoked := c.WithRestart(restarts[0].Name,
		func() { result = evalWithRestarts(c, restarts[1:]) }); isInvoked {
		return c.Apply(restarts[0].Value, args...)
	}
	return result
}

func callWithExit(c *eval.Call) (result value.Value) {
	exit := &eval.Builtin{Name: "exit", Params: "value"}
	restart := fmt.Sprintf("callCC %p", exit) // unique to this call
	exit.Fn = func(exitCall *eval.Call) value.Value {
		exitCall.InvokeRestart(restart, value.PositionalArgs(exitCall.Arg("value")))
		panic(value.Errorf("the callCC that created this continuation has already returned"))
	}
	if args, isInvoked := c.WithRestart(restart, func() {
		result = c.Apply(c.Func("fun"), value.Arg{Value: eval.NewPrimitive(exit)})
	}); isInvoked {
		return args[0].Value
	}
	return result
}
