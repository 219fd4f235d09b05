package eval

import (
	"math"

	"chordal/eval/value"
)

type loop struct {
	exitsByJump bool
}

func (c *compiler) compileLoopBody(expr value.Value, context signalContext) value.Code {
	in, outer, inner := c.in, c.loop, &loop{}
	c.loop = inner
	code := c.compile(expr, context&canReturn|canBreak)
	c.loop = outer
	if !inner.exitsByJump {
		return code
	}
	return func(env *value.Env) value.Slot { return in.catchJump(code, env, false) }
}

func (c *compiler) compileLoopExit(call *value.Call, context signalContext) value.Code {
	signal := value.Next
	if call.Name() == "break" {
		signal = value.Break
	}
	if context&canBreak != 0 {
		return func(*value.Env) value.Slot { return value.Slot{Tag: signal} }
	}
	if c.loop == nil {
		return c.compileMalformed(call, "no loop for break/next, jump to top level")
	}
	c.loop.exitsByJump = true
	return func(env *value.Env) value.Slot { panic(&jump{env: env, signal: signal}) }
}

// shouldExitLoop reports whether the iteration that returned s is the last.
func (in *Interp) shouldExitLoop(s value.Slot) bool {
	in.CheckInterrupt()
	return s.Tag == value.Break || s.Tag == value.Return
}

// finishLoop returns the value of a loop whose last iteration returned s.
func (in *Interp) finishLoop(s value.Slot) value.Slot {
	if s.Tag == value.Return {
		return s
	}
	return in.returnInvisibleNull()
}

// compileWhile compiles while and repeat.
func (c *compiler) compileWhile(call *value.Call, context signalContext) value.Code {
	parts := call.Args
	if call.Name() == "repeat" {
		parts = append(value.PositionalArgs(value.Lgl(true)), parts...)
	}
	if len(parts) != 2 {
		return c.compileArityError(call)
	}
	in, test, body := c.in, c.compile(parts[0].Value, asOperand), c.compileLoopBody(parts[1].Value, context)
	return func(env *value.Env) value.Slot {
		for {
			s := test(env)
			if s.Tag != value.UnboxedLogical {
				s = in.toCondition(call, s)
			}
			if s.Num == 0 {
				return in.returnInvisibleNull()
			}
			s = body(env)
			if in.shouldExitLoop(s) {
				return in.finishLoop(s)
			}
		}
	}
}

// A sequence is what a for loop iterates over: a vector, or a range of integers that is never allocated.
type sequence struct {
	elements   value.Vector
	from, step float64
	length     int
}

func (s *sequence) elementAt(i int) value.Slot {
	if s.elements == nil {
		return value.Slot{Num: s.from + float64(i)*s.step, Tag: value.UnboxedInteger}
	}
	if element, ok := value.UnboxElement(s.elements, i); ok {
		return element
	}
	return value.SlotOf(s.elements.At(i))
}

func (c *compiler) compileSequence(loop *value.Call, expr value.Value) func(*value.Env) sequence {
	in := c.in
	toSequence := func(v value.Value) sequence {
		if v.Type() == value.CallType {
			v = value.Of(value.AsList(v))
		}
		elements, ok := value.Unfactor(v).(value.Vector)
		if !ok {
			in.site = loop
			panic(value.Errorf("invalid for() loop sequence"))
		}
		return sequence{elements: elements, length: elements.Len()}
	}
	colon, ok := value.IsCallTo(expr, ":")
	if !ok || len(colon.Args) != 2 || c.isRedefined(":") {
		code := c.compile(expr, asOperand)
		return func(env *value.Env) sequence { return toSequence(code(env).Value()) }
	}
	first, last := c.compile(colon.Args[0].Value, asOperand), c.compile(colon.Args[1].Value, asOperand)
	return func(env *value.Env) sequence {
		from, to := first(env), last(env)
		if from.IsUnboxed() && to.IsUnboxed() && from.Num == float64(int32(from.Num)) && math.Abs(to.Num) < 1<<30 {
			return sequence{
				from: from.Num, step: math.Copysign(1, to.Num-from.Num), length: value.ColonLength(from.Num, to.Num),
			}
		}
		return toSequence(
			in.ApplyAs(colon, in.MustFindFunction(":", in.Base), value.PositionalArgs(from.Value(), to.Value()), env))
	}
}

func (c *compiler) compileFor(call *value.Call, context signalContext) value.Code {
	if len(call.Args) != 3 || call.Args[0].Value.Type() != value.SymbolType {
		return c.compileArityError(call)
	}
	in, number := c.in, c.layout.Add(call.Args[0].Value.(*value.Symbol).Name)
	evaluateSequence := c.compileSequence(call, call.Args[1].Value)
	body := c.compileLoopBody(call.Args[2].Value, context)
	return func(env *value.Env) value.Slot {
		elements := evaluateSequence(env)
		for i := range elements.length {
			env.SetSlot(number, elements.elementAt(i))
			s := body(env)
			if in.shouldExitLoop(s) {
				return in.finishLoop(s)
			}
		}
		return in.returnInvisibleNull()
	}
}
