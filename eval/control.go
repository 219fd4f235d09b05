package eval

import (
	"slices"

	"chordal/eval/value"
)

func (c *compiler) compileBlock(call *value.Call, context signalContext) value.Code {
	n := len(call.Args)
	if n == 0 {
		return compileConstant(value.Null)
	}
	steps := value.Map(call.Args[:n-1], func(a value.Arg) value.Code {
		return c.compile(a.Value, context&^isTailPosition)
	})
	in, last := c.in, c.compile(call.Args[n-1].Value, context)
	if n == 1 {
		return last
	}
	return func(env *value.Env) value.Slot {
		for _, step := range steps {
			s := step(env)
			if s.Tag >= value.Break {
				return s
			}
		}
		in.Visible = true
		return last(env)
	}
}

func (c *compiler) compileParentheses(call *value.Call, _ signalContext) value.Code {
	if len(call.Args) != 1 {
		return c.compileArityError(call)
	}
	in, inner := c.in, c.compile(call.Args[0].Value, asOperand)
	return func(env *value.Env) value.Slot {
		s := inner(env)
		in.Visible = true
		return s
	}
}

func (c *compiler) compileIf(call *value.Call, context signalContext) value.Code {
	if len(call.Args) != 2 && len(call.Args) != 3 {
		return c.compileArityError(call)
	}
	in, test, then := c.in, c.compile(call.Args[0].Value, asOperand), c.compile(call.Args[1].Value, context)
	otherwise := func(*value.Env) value.Slot { return in.returnInvisibleNull() }
	if len(call.Args) == 3 {
		otherwise = c.compile(call.Args[2].Value, context)
	}
	return func(env *value.Env) value.Slot {
		s := test(env)
		if s.Tag != value.UnboxedLogical {
			s = in.toCondition(call, s)
		}
		in.Visible = true
		if s.Num != 0 {
			return then(env)
		}
		return otherwise(env)
	}
}

// toCondition returns the test of an if or while as an unboxed logical.
func (in *Interp) toCondition(call *value.Call, s value.Slot) value.Slot {
	v, message := s.Value(), "argument is not interpretable as logical"
	switch {
	case v.Len() > 1:
		message = "the condition has length > 1"
	case v.Len() == 0:
		message = "argument is of length zero"
	case value.IsAtomic(v) && value.AsBools(v)[0] != value.NABool:
		return newLogicalSlot(value.AsBools(v)[0] == value.True)
	case v.Type() == value.LogicalType:
		message = "missing value where TRUE/FALSE needed"
	}
	in.site = call
	panic(value.Errorf("%s", message))
}

func (c *compiler) compileShortCircuit(call *value.Call, _ signalContext) value.Code {
	if len(call.Args) != 2 {
		return c.compileArityError(call)
	}
	in, left, right := c.in, c.compile(call.Args[0].Value, asOperand), c.compile(call.Args[1].Value, asOperand)
	op, _ := value.LookupOp(call.Name()[1:])
	shortCircuitValue := value.BoolOf(op == value.Or)
	return func(env *value.Env) value.Slot {
		result := in.toLogical(call, "x", left(env))
		if result != shortCircuitValue {
			result = op.ApplyLogical(result, in.toLogical(call, "y", right(env)))
		}
		in.Visible = true
		if result == value.NABool {
			return newBoxedSlot(value.Scalar(result))
		}
		return newLogicalSlot(result == value.True)
	}
}

func (in *Interp) toLogical(call *value.Call, side string, s value.Slot) value.Bool {
	if s.Tag == value.UnboxedLogical {
		return value.BoolOf(s.Num != 0)
	}
	v := s.Value()
	if value.IsNumeric(v) && v.Len() == 1 {
		return value.AsBools(v)[0]
	}
	in.site = call
	switch {
	case !value.IsNumeric(v):
		panic(value.Errorf("invalid '%s' type in 'x %s y'", side, call.Name()))
	case v.Len() == 0:
		panic(value.Errorf("invalid '%s' of length 0", side))
	}
	panic(value.Errorf("'length = %d' in coercion to 'logical(1)'", v.Len()))
}

func (c *compiler) compileReturn(call *value.Call, context signalContext) value.Code {
	result := compileConstant(value.Null)
	switch len(call.Args) {
	case 0:
	case 1:
		result = c.compile(call.Args[0].Value, asOperand)
	default:
		return c.compileMalformed(call, "multi-argument returns are not permitted")
	}
	return c.compileExit(result, context)
}

// compileExit compiles an exit from the function with the given result.
func (c *compiler) compileExit(result value.Code, context signalContext) value.Code {
	if context&isTailPosition != 0 {
		return result
	}
	in := c.in
	c.returnsByJump = c.returnsByJump || context&canReturn == 0
	return func(env *value.Env) value.Slot {
		in.Visible = true
		in.returned = result(env)
		if context&canReturn == 0 {
			panic(&jump{env: env, signal: value.Return, result: in.returned})
		}
		return value.Slot{Tag: value.Return}
	}
}

// compileSwitch compiles switch.
func (c *compiler) compileSwitch(call *value.Call, context signalContext) value.Code {
	if len(call.Args) == 0 {
		return c.compileMalformed(call, "'EXPR' is missing")
	}
	if hasDots(call.Args) {
		return nil
	}
	in, selector, arms := c.in, c.compile(call.Args[0].Value, asOperand), call.Args[1:]
	names := value.Map(arms, func(a value.Arg) string { return a.Name })
	codes := make([]value.Code, len(arms)+1)
	codes[len(arms)] = func(*value.Env) value.Slot { return in.returnInvisibleNull() }
	for i, arm := range slices.Backward(arms) {
		codes[i] = codes[i+1]
		if !value.IsEmptyArg(arm.Value) { // an empty arm falls through
			codes[i] = c.compile(arm.Value, context)
		}
	}
	return func(env *value.Env) value.Slot {
		var armIndex int
		v := selector(env).Value()
		if v.Len() != 1 || !value.IsAtomic(v) {
			in.site = call
			panic(value.Errorf("EXPR must be a length 1 vector"))
		}
		if value.IsFactor(v) {
			in.Warnf(`EXPR is a "factor", treated as integer; consider switch(as.character(*), ...)`)
		}
		if text, ok := v.(*value.Character); !ok {
			armIndex = int(value.AsInt32s(v)[0]) - 1
		} else {
			armIndex = slices.Index(names, value.FormatNAString(text.V[0]))
			if armIndex < 0 {
				armIndex = slices.Index(names, "")
			}
		}
		if armIndex < 0 || armIndex > len(arms) {
			armIndex = len(arms)
		}
		in.Visible = true
		return codes[armIndex](env)
	}
}
