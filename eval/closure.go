package eval

import (
	"chordal/eval/value"
)

// A function is the compiled form of every closure made from one literal.
// Its parameters are the first variables of its layout.
type function struct {
	*signature
	body
	layout          *value.Layout
	slotCount       int
	defaults        []*value.Thunk
	constants       []*value.Promise // for the defaults that need no evaluating
	usesOnExit      bool
	usesGeneric     bool
	freeActivations []activation
}

// Layout implements value.Compiled.
func (f *function) Layout() *value.Layout { return f.layout }

func (c *compiler) compileFunction(call *value.Call, _ signalContext) value.Code {
	if len(call.Args) < 2 {
		return c.compileArityError(call)
	}
	template := value.Closure{Params: value.Fields(call.Args[0].Value), Body: call.Args[1].Value, Compiled: &function{}}
	if c.in.Interactive { // Rscript keeps no source
		template.Text = call.Text
	}
	return func(env *value.Env) value.Slot {
		closure := template
		closure.Env, env.Captured = env, true
		return newBoxedSlot(&closure)
	}
}

func (in *Interp) ensureCompiled(closure *value.Closure) *function {
	f, _ := closure.Compiled.(*function)
	if f == nil {
		f = &function{}
		closure.Compiled = f
	}
	if f.layout == nil {
		f.compile(in, closure)
	}
	return f
}

func (f *function) compile(in *Interp, closure *value.Closure) {
	c := &compiler{in: in, layout: &value.Layout{}, enclosure: closure.Env}
	f.signature = newSignature(closure.Params)
	for i, name := range f.names {
		if c.layout.Add(name) != i {
			panic(value.Errorf("repeated formal argument '%s'", name))
		}
	}
	f.body = c.compileBody(closure.Body)
	f.defaults, f.constants = make([]*value.Thunk, len(f.params)), make([]*value.Promise, len(f.params))
	for i, param := range f.params {
		switch {
		case value.IsEmptyArg(param.Value):
		case value.IsLanguage(param.Value):
			f.defaults[i] = &value.Thunk{
				Expr: param.Value, Code: c.compile(param.Value, asOperand), IsDefault: true, Stack: &in.stack,
			}
		default:
			f.constants[i] = value.NewEvaluatedPromise(param.Value, param.Value)
			f.constants[i].IsDefault = true
		}
	}
	f.returnsByJump, f.usesOnExit, f.usesGeneric = c.returnsByJump, c.usesOnExit, c.usesGeneric
	f.layout, f.slotCount = c.layout, c.layout.Len()
}

// A Frame is an active call of a closure. Frames are reused, so do not retain one.
type Frame struct {
	Call   *value.Call
	Fn     *value.Closure
	Args   []value.Arg // as supplied, with `...` expanded
	Env    *value.Env
	Caller *value.Env
	Below  *Frame
	Depth  int           // 1 for a call from the top level
	OnExit []value.Value // the expressions registered by on.exit

	method *method
	site   *value.Call // to restore on return
}

// Top returns the innermost frame, or nil.
func (in *Interp) Top() *Frame { return in.top }

// FrameOf returns the innermost frame that runs in env, or nil.
func (in *Interp) FrameOf(env *value.Env) *Frame {
	frame := in.top
	for frame != nil && frame.Env != env {
		frame = frame.Below
	}
	return frame
}

func (in *Interp) pushFrame(call *value.Call, fn *value.Closure, local, caller *value.Env) *Frame {
	in.CheckInterrupt()
	frame := in.freeFrames
	if frame == nil {
		frame = &Frame{}
	}
	in.freeFrames, frame.Depth = frame.Below, 1
	if in.top != nil {
		frame.Depth += in.top.Depth
		if frame.Depth > MaxDepth {
			panic(newDepthError())
		}
	}
	frame.Call, frame.Fn, frame.Env, frame.Caller = call, fn, local, caller
	frame.Args, frame.Below, frame.site, frame.method = frame.Args[:0], in.top, in.site, nil
	in.top, in.site = frame, call
	return frame
}

func (in *Interp) callClosureAt(site *callSite, closure *value.Closure, caller *value.Env) value.Slot {
	f := in.ensureCompiled(closure)
	a, initialCallCount := f.activate(closure.Env, site.promiseCount), in.builtinCallCount
	frame := in.pushFrame(site.call, closure, a.env, caller)
	frame.Args = site.delay(frame.Args, a.promises, caller)
	result := in.runFrame(frame, f, site)
	if a.env.Captured {
		return result
	}
	for i := range a.promises {
		a.promises[i].EndBorrow()
	}
	if in.builtinCallCount == initialCallCount {
		f.recycle(a)
	}
	return result
}

// runFrame runs the top frame and pops it.
func (in *Interp) runFrame(frame *Frame, f *function, site *callSite) (result value.Slot) {
	local := frame.Env
	f.bind(local, frame.Args, site.match(f.signature, frame.Args))
	if f.usesGeneric && frame.method != nil {
		frame.method.define(local, frame.Args)
	}
	if f.usesOnExit {
		result = in.runWithOnExit(frame, f)
	} else {
		result = f.run(in, local)
	}
	if local.Captured {
		frame.Caller.Captured = true // through the promises that local holds
	}
	in.top, in.site = frame.Below, frame.site
	frame.Below, in.freeFrames = in.freeFrames, frame
	return result
}

func (in *Interp) runWithOnExit(frame *Frame, f *function) (result value.Slot) {
	frame.OnExit = nil
	in.Finally(func() { result = f.run(in, frame.Env) }, func() {
		for _, expr := range frame.OnExit {
			if replaced, returns := in.evalUntilReturn(expr, frame.Env); returns {
				result = replaced
			}
		}
	})
	return result
}

func (f *function) bind(local *value.Env, args []value.Arg, p *matchPlan) {
	for param, i := range p.argument {
		if i >= 0 {
			if promise, ok := args[i].Value.(*value.Promise); ok {
				local.Slots[param] = value.Slot{Ref: promise, Tag: value.Delayed}
				continue
			}
			if !value.IsEmptyArg(args[i].Value) {
				local.Slots[param] = value.SlotOf(args[i].Value)
				continue
			}
		}
		switch {
		case param == f.dots:
			local.Slots[param] = newBoxedSlot(&value.Dots{Args: value.Map(p.dots, func(i int) value.Arg {
				return args[i]
			})})
		case f.constants[param] != nil:
			local.Slots[param] = value.Slot{Ref: f.constants[param], Tag: value.Delayed}
		case f.defaults[param] != nil:
			local.Slots[param] = value.Slot{
				Ref: &value.Promise{Thunk: f.defaults[param], Env: local}, Tag: value.Delayed,
			}
		default:
			local.Slots[param].Tag = value.Omitted
		}
	}
}

// evalUntilReturn evaluates expr in env, and reports whether it called return, and with what value.
func (in *Interp) evalUntilReturn(expr value.Value, env *value.Env) (result value.Slot, returns bool) {
	value.CheckCodeNesting(expr)
	env.Captured = true
	c := &compiler{in: in, layout: env.Layout, enclosure: env}
	signal := in.catchJump(c.compile(expr, canReturn), env, true)
	return in.returned, signal.Tag == value.Return
}
