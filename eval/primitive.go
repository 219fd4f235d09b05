package eval

import (
	"slices"

	"chordal/eval/value"
)

// The steps in a call of a built-in: argument evaluation, dispatch, and then its Fn.

func (in *Interp) newCall(site *value.Call, f *Primitive, env *value.Env) *Call {
	c := in.freeCalls
	if c == nil {
		c = &Call{}
	}
	in.freeCalls = c.nextFree
	*c = Call{Interp: in, Site: site, fn: f, env: env, args: c.args[:0], exprs: c.exprs[:0], borrowed: c.borrowed[:0]}
	return c
}

func (in *Interp) callPrimitiveAt(site *callSite, f *Primitive, env *value.Env) value.Slot {
	var evaluated [2]value.Slot
	if (f.Scalar != nil || f.Shortcut != nil) && site.isShortcutEligible() {
		var result value.Slot
		result, evaluated = site.tryShortcut(in, f, env)
		if result.Tag != value.Unbound {
			in.Visible = true
			return result
		}
	}
	c := in.newCall(site.call, f, env)
	c.compiled = site
	switch {
	case evaluated[0].Tag != value.Unbound:
		c.evaluateArgs(site, evaluated[:])
	case f.Lazy || f.Generic == S3:
		c.args = site.delay(c.args, make([]value.Promise, site.promiseCount), env)
	default:
		c.evaluateArgs(site, site.evaluateInOrder(in, f, env))
	}
	return c.run()
}

// evaluateArgs evaluates the arguments of site without allocating promises. It reuses the values that are
// already in evaluated.
func (c *Call) evaluateArgs(site *callSite, evaluated []value.Slot) {
	c.args, c.exprs = slices.Grow(c.args, len(site.args)), slices.Grow(c.exprs, len(site.args))
	for i := range site.args {
		switch a := &site.args[i]; {
		case a.thunk != nil && i < len(evaluated) && evaluated[i].Tag != value.Unbound:
			c.addEvaluated(a.name, a.thunk, evaluated[i])
		case a.thunk != nil:
			c.addEvaluated(a.name, a.thunk, a.thunk.Code(c.env))
		case a.constant != nil:
			c.args, c.exprs = append(c.args, value.Named(a.name, a.constant)), append(c.exprs, nil)
		default:
			for _, dot := range DotsIn(c.env) {
				c.args, c.exprs = append(c.args, dot), append(c.exprs, nil)
			}
		}
	}
}

func (c *Call) addEvaluated(name string, thunk *value.Thunk, s value.Slot) {
	v := s.Value()
	switch {
	case !thunk.BorrowsResult || s.Tag != value.Boxed:
	case !c.fn.Borrows:
		value.Release(v)
	case value.Borrow(v):
		c.borrowed = append(c.borrowed, v)
	}
	c.args, c.exprs = append(c.args, value.Named(name, v)), append(c.exprs, thunk.Expr)
}

// run dispatches or calls the built-in, and then frees c.
func (c *Call) run() (result value.Slot) {
	in, f, outer, outerUserCall := c.Interp, c.fn, c.site, c.userCall
	in.site = c.Site
	if c.compiled != nil {
		in.userCall = c
	}
	in.builtinCallCount++
	in.stack.Enter() // eval can recurse without any closure
	in.CheckInterrupt()
	if f.Generic != NotGeneric && !f.isDefault && (c.method == nil || c.method.generic != f.name) {
		c.method = c.dispatch()
		if c.method != nil {
			if builtin, ok := c.method.fn.(*Primitive); ok && builtin.Fn != nil {
				c.fn = builtin
			} else {
				result = in.apply(c.Site, c.method.fn, c.promiseArguments(), c.env, c.method)
			}
		}
	}
	if result.Tag == value.Unbound {
		result = c.runFn()
	}
	for _, v := range c.borrowed {
		value.EndBorrow(v)
	}
	in.site, in.userCall = outer, outerUserCall
	in.stack.Leave()
	clear(c.args) // so that a free Call retains no data
	c.nextFree, in.freeCalls = in.freeCalls, c
	return result
}

func (c *Call) runFn() value.Slot {
	if c.fn.Fn == nil {
		panic(newNoMethodError(c.fn.name, findDispatchObject(c.fn.signature().names[0], c.args)))
	}
	if !c.fn.Borrows {
		for _, v := range c.borrowed {
			value.Release(v)
		}
	}
	c.plan = c.compiled.match(c.fn.signature(), c.args)
	if c.plan.unsupported != nil {
		c.rejectUnsupported()
	}
	if c.explanation != nil {
		if c.fn.Explain != nil {
			c.fn.Explain(c, c.explanation)
		}
		return newBoxedSlot(value.Null)
	}
	mark := c.Progress.Mark()
	result := c.fn.Fn(c)
	c.Progress.ClearSince(mark)
	c.Visible = !c.invisible
	return value.SlotOf(result)
}

// promiseArguments returns the arguments as a closure expects them.
func (c *Call) promiseArguments() []value.Arg {
	args := make([]value.Arg, len(c.args))
	for i, arg := range c.args {
		args[i] = value.Named(arg.Name, c.promiseArgument(i))
	}
	return args
}

func (c *Call) promiseArgument(i int) value.Value {
	v := c.args[i].Value
	if !c.isEvaluated(i) {
		return v
	}
	value.Release(v)
	return value.NewEvaluatedPromise(c.exprs[i], v)
}
