package language

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var conditionBuiltins = []eval.Builtin{
	{
		Name: "stop", Params: "..., call. = TRUE, domain = NULL", Fn: func(c *eval.Call) value.Value {
			c.Raise(buildCondition(c, "", findSignallingCall(c, c.Bool("call.")), "simpleError", "error"))
			return value.Null
		},
		Help: "Raises an error.", Example: `try(stop("no such node"))`,
	},
	{
		Name: "warning", Params: "..., call. = TRUE, immediate. = FALSE, noBreaks. = FALSE, domain = NULL",
		Inert: "immediate. noBreaks.", Fn: func(c *eval.Call) value.Value {
			condition := buildCondition(c, "", findSignallingCall(c, c.Bool("call.")), "simpleWarning", "warning")
			c.Warn(condition)
			return c.Invisible(value.Str(eval.ConditionMessage(condition)))
		},
		Help: "Signals a warning.", Example: `warning("a margin is empty")`,
	},
	{
		Name: "message", Aliases: []string{"packageStartupMessage"}, Params: "..., domain = NULL, appendLF = TRUE",
		Fn: func(c *eval.Call) value.Value {
			c.Message(buildCondition(c, "\n"[:value.BoolOf(c.Bool("appendLF"))], c.Site, "simpleMessage", "message"))
			return c.Invisible(value.Null)
		},
		Help: "Writes a message to standard error.", Example: `message("fitting ", 3, " models")`,
	},
	{
		Name: "signalCondition", Params: "cond, call = NULL", Inert: "call", Fn: func(c *eval.Call) value.Value {
			c.Signal(c.List("cond"))
			return value.Null
		},
		Help:    "Signals a condition to the handlers, and returns if none exits.",
		Example: `signalCondition(simpleCondition("note"))`,
	},
	{
		Name: "stopifnot", Params: "..., exprs, exprObject, local = TRUE", Unsupported: "local", Lazy: true,
		Fn:      checkAssertions,
		Help:    "Raises an error unless every argument is all TRUE. An argument's name is its message.",
		Example: `stopifnot(1 < 2, "must be short" = length(1:2) < 3)`,
	},
	{
		Name: "simpleCondition", Aliases: []string{"simpleError", "simpleWarning", "simpleMessage"},
		Params: "message, call = NULL",
		Fn: func(c *eval.Call) value.Value {
			classes := []string{c.Name(), strings.ToLower(strings.TrimPrefix(c.Name(), "simple"))}
			return eval.NewCondition(c.String("message"), c.Arg("call"),
				slices.DeleteFunc(classes, func(s string) bool {
					return s == "condition"
				})...)
		},
		Help: "Creates a condition with a message.", Example: `simpleError("failed")`,
	},
	{
		Name: "errorCondition", Aliases: []string{"warningCondition"},
		Params: "message, ..., class = NULL, call = NULL", Fn: func(c *eval.Call) value.Value {
			fields := slices.Concat([]value.Arg{value.Named("message", value.Unfactor(c.Arg("message")))}, c.Dots(),
				[]value.Arg{value.Named("call", c.Arg("call"))})
			return value.WithClass(value.NewList(fields...), slices.Concat(readClassNames(c, "class"), []string{
				strings.TrimSuffix(c.Name(), "Condition"), "condition",
			})...)
		},
		Help:    "Creates an error or warning with a class and fields of your own.",
		Example: `errorCondition("failed", class = "myError")`,
	},
	{
		Name: "conditionMessage", Params: "c", Generic: eval.S3,
		Fn:   func(c *eval.Call) value.Value { return value.Field(readCondition(c), "message") },
		Help: "Returns a condition's message.", Example: `conditionMessage(simpleError("failed"))`,
	},
	{
		Name: "conditionCall", Params: "c", Generic: eval.S3,
		Fn:      func(c *eval.Call) value.Value { return value.Field(readCondition(c), "call") },
		Help:    "Returns the call that signalled a condition.",
		Example: `conditionCall(simpleError("failed", quote(f())))`,
	},
	{
		Name: "print.condition", Params: "x, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			c.Printf(
				"<%s>\n", formatCondition(value.Class(c.Arg("x"))[0],
					c.WithDispatchedMessage(c.Object("x", "condition"))))
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints a condition.", Example: `simpleError("no such node")`,
	},
	{
		Name: "as.character.condition", Params: "x, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			if value.Inherits(c.Object("x", "condition"), "error") {
				return value.Str(formatCondition("Error", c.WithDispatchedMessage(c.Arg("x"))) + "\n")
			}
			return value.Str(formatCondition(value.Class(c.Arg("x"))[0], c.WithDispatchedMessage(c.Arg("x"))) + "\n")
		},
		Help: "Writes a condition as one string.", Example: `as.character(simpleError("no such node"))`,
	},
}

func readCondition(c *eval.Call) value.Value {
	if !value.Inherits(c.Arg("c"), "condition") {
		panic(c.NewArgumentError("c", "a condition"))
	}
	return c.Arg("c")
}

func formatCondition(label string, condition value.Value) string {
	call := value.Field(condition, "call")
	if call != value.Null {
		label += " in " + strings.Join(value.DeparseLines(call), "")
	}
	return label + ": " + eval.ConditionMessage(condition)
}

// findSignallingCall returns the call of the function that signals the condition, or NULL if includeCall is
// false.
func findSignallingCall(c *eval.Call, includeCall bool) value.Value {
	switch innermost := c.State[catchState](); {
	case !includeCall:
	case innermost.isActive && innermost.enclosingFrame == c.Top():
		returnCall := value.NewCall("return", value.Arg{Value: value.Sym("expr")})
		return value.NewCall(catchFunctionName,
			value.PositionalArgs(returnCall, value.Sym("name"), value.Sym("parentenv"), value.Sym("handler"))...)
	case c.Top() != nil:
		return c.Top().Call
	}
	return value.Null
}

// buildCondition returns the condition passed in `...`, or a new one whose message concatenates `...` and
// suffix.
func buildCondition(c *eval.Call, suffix string, call value.Value, class ...string) value.Value {
	c.StringOr("domain", "") // validated only: messages are not translated
	var message strings.Builder
	for _, part := range c.DotValues() {
		if value.Inherits(part, "condition") {
			return part
		}
		if value.IsObject(part) {
			part = c.Invoke("as.character", part)
		}
		message.WriteString(strings.Join(value.Map(value.AsStrings(part), value.FormatNAString), ""))
	}
	return eval.NewCondition(message.String()+suffix, call, class...)
}

func checkAssertions(c *eval.Call) value.Value {
	for _, dot := range c.LazyDots() {
		requireTrue(c, value.Force(dot.Value), value.ExprOf(dot.Value), dot.Name)
	}
	if c.Has("exprs") {
		assertions := value.PositionalArgs(c.Expr("exprs"))
		if block, ok := value.IsCallTo(c.Expr("exprs"), "{"); ok {
			assertions = block.Args
		}
		for _, assertion := range assertions {
			requireTrue(c, c.Eval(assertion.Value, c.ExprEnv("exprs")), assertion.Value, "")
		}
	}
	if c.Has("exprObject") {
		for _, assertion := range value.AsList(c.Invoke("as.expression", c.Arg("exprObject"))) {
			requireTrue(c, c.Eval(assertion, c.Env()), assertion, "")
		}
	}
	return c.Invisible(value.Null)
}

func requireTrue(c *eval.Call, result, expr value.Value, message string) {
	if flags, ok := result.(*value.Logical); ok && !slices.ContainsFunc(flags.V, func(b value.Bool) bool {
		return b != value.True
	}) {
		return
	}
	switch allEqualCall, ok := value.IsCallTo(expr, "all.equal"); {
	case message != "":
	case ok && len(allEqualCall.Args) >= 2:
		message = value.Deparse(allEqualCall.Args[0].Value) + " and " + value.Deparse(allEqualCall.Args[1].Value) +
			" are not equal:\n  " + strings.Join(value.AsStrings(result), "\n  ")
	case result.Type() == value.LogicalType && result.Len() > 1:
		message = value.Deparse(expr) + " are not all TRUE"
	default:
		message = value.Deparse(expr) + " is not TRUE"
	}
	var call value.Value = value.Null
	frame := c.FrameOf(c.Env())
	if frame != nil {
		call = frame.Call
	}
	c.Raise(eval.NewCondition(message, call, "simpleError", "error"))
}

func readClassNames(c *eval.Call, name string) []string {
	if c.HasNonNull(name) && c.Arg(name).Type() != value.CharacterType {
		panic(c.NewArgumentError(name, "names of classes"))
	}
	return c.Strings(name)
}
