package eval

import (
	"chordal/eval/value"
)

// A compiler turns the expressions of one function body, or one expression
// given to Eval, into Go closures.
type compiler struct {
	in        *Interp
	layout    *value.Layout // of the environments that the code will run in
	enclosure *value.Env    // where the names that are not local come from
	level     int           // of the expression being compiled
	loop      *loop         // the innermost one being compiled

	returnsByJump bool
	usesOnExit    bool
	usesGeneric   bool
}

// A signalContext is a bit set of the control signals that the code around an expression propagates.
type signalContext uint8

const (
	asOperand      signalContext = 0
	canReturn      signalContext = 1
	canBreak       signalContext = 2
	isTailPosition signalContext = 4 // its value is the function's
)

// A body is compiled code that `return` can leave.
type body struct {
	code          value.Code
	returnsByJump bool
}

func (c *compiler) compileBody(expr value.Value) body {
	value.CheckCodeNesting(expr)
	c.declareLocals(expr)
	code := c.compile(expr, canReturn|isTailPosition)
	return body{code: code, returnsByJump: c.returnsByJump}
}

func (b body) run(in *Interp, env *value.Env) (result value.Slot) {
	in.Visible = true
	if b.returnsByJump {
		result = in.catchJump(b.code, env, true)
	} else {
		result = b.code(env)
	}
	if result.Tag == value.Return {
		return in.returned
	}
	return result
}

// declareLocals numbers every variable that expr assigns, so that a read
// which comes earlier in the text, as in a loop, finds it by number too.
func (c *compiler) declareLocals(expr value.Value) {
	call, ok := expr.(*value.Call)
	if !ok {
		return
	}
	switch call.Name() {
	case "function", "quote", "~":
		return
	case "<-", "=", "for":
		if len(call.Args) > 0 {
			variable := findAssignedVariable(call.Args[0].Value)
			if variable != nil {
				c.layout.Add(variable.Name)
			}
		}
	}
	for _, arg := range call.Args {
		c.declareLocals(arg.Value)
	}
}

func (c *compiler) compile(expr value.Value, context signalContext) value.Code {
	switch x := expr.(type) {
	case *value.Symbol:
		return c.compileVariable(x, true)
	case *value.Promise:
		return func(*value.Env) value.Slot { return value.SlotOf(value.Force(x)) }
	case *value.Call:
		return c.compileNested(func() value.Code {
			code := c.compileInline(x, context)
			if code != nil {
				return code
			}
			return c.compileCall(x)
		})
	}
	return compileConstant(expr)
}

func compileConstant(v value.Value) value.Code {
	slot := value.SlotOf(v)
	return func(*value.Env) value.Slot { return slot }
}

// compilePeek compiles an operand whose value will not be retained, so that a variable or list element stays owned.
// It reports whether the result can be owned.
func (c *compiler) compilePeek(expr value.Value) (code value.Code, peeks bool) {
	switch x := expr.(type) {
	case *value.Symbol:
		return c.compileVariable(x, false), true
	case *value.Call:
		name := x.Name()
		if (name == "$" || name == "[[") && !c.isRedefined(name) {
			code := c.compileNested(func() value.Code { return c.compileIndexing(x, false) })
			if code != nil {
				return code, true
			}
		}
	}
	return c.compile(expr, asOperand), false
}

// isRedefined reports whether name is bound outside the built-in packages. As in R's compiler, this is
// decided when a function is first called.
func (c *compiler) isRedefined(name string) bool {
	if c.layout != c.in.builtinLayout && c.layout.Find(name) >= 0 {
		return true
	}
	return !c.in.IsPackageEnv(c.enclosure.Where(name))
}

// compileInline compiles a call of R's syntax, or returns nil for any other call.
func (c *compiler) compileInline(call *value.Call, context signalContext) value.Code {
	compile := findSyntaxCompiler(call.Name())
	if compile == nil || call.Name() != "return" && c.isRedefined(call.Name()) {
		return nil
	}
	return compile(c, call, context)
}

// findSyntaxCompiler returns the compiler for calls of name, which may itself
// return nil to have an unusual call made through the built-in.
func findSyntaxCompiler(name string) func(*compiler, *value.Call, signalContext) value.Code {
	switch name {
	case "{":
		return (*compiler).compileBlock
	case "(":
		return (*compiler).compileParentheses
	case "if":
		return (*compiler).compileIf
	case "switch":
		return (*compiler).compileSwitch
	case "for":
		return (*compiler).compileFor
	case "while", "repeat":
		return (*compiler).compileWhile
	case "break", "next":
		return (*compiler).compileLoopExit
	case "return":
		return (*compiler).compileReturn
	case "UseMethod":
		return (*compiler).compileUseMethod
	case "function":
		return (*compiler).compileFunction
	case "quote", "~":
		return (*compiler).compileQuotation
	case "<-", "=", "<<-":
		return (*compiler).compileAssignment
	case "&&", "||":
		return (*compiler).compileShortCircuit
	case "[", "[[", "$":
		return func(c *compiler, call *value.Call, _ signalContext) value.Code { return c.compileIndexing(call, true) }
	case "+", "-", "*", "/", "^", "%%", "%/%", "==", "!=", "<", ">", "<=", ">=", "&", "|", "!":
		return (*compiler).compileOperator
	}
	return nil
}

// compileMalformed compiles an invalid call, which only constructed code can contain, to code that raises message.
func (c *compiler) compileMalformed(call *value.Call, message string) value.Code {
	in := c.in
	return func(*value.Env) value.Slot {
		in.site = call
		panic(value.Errorf("%s", message))
	}
}

func (c *compiler) compileArityError(call *value.Call) value.Code {
	return c.compileMalformed(call, "wrong number of arguments to '"+call.Name()+"'")
}

func (c *compiler) compileQuotation(call *value.Call, _ signalContext) value.Code {
	switch {
	case call.Name() == "quote" && len(call.Args) != 1:
		return c.compileArityError(call)
	case call.Name() == "quote":
		return compileConstant(call.Args[0].Value)
	case call.IsObject():
		return compileConstant(call)
	}
	formula := value.WithClass(call, "formula")
	return func(env *value.Env) value.Slot {
		env.Captured = true
		return newBoxedSlot(value.With(formula, ".Environment", env))
	}
}

func newBoxedSlot(v value.Value) value.Slot { return value.Slot{Ref: v, Tag: value.Boxed} }

func newLogicalSlot(b bool) value.Slot {
	if b {
		return value.Slot{Num: 1, Tag: value.UnboxedLogical}
	}
	return value.Slot{Tag: value.UnboxedLogical}
}

func (in *Interp) returnInvisibleNull() value.Slot {
	in.Visible = false
	return newBoxedSlot(value.Null)
}
