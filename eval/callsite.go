package eval

import (
	"slices"

	"chordal/eval/value"
)

// A callSite is the compiled arguments of one call in the source.
type callSite struct {
	call         *value.Call
	args         []siteArg
	promiseCount int // of the args that need a promise
	hasDots      bool
	plan         *matchPlan // for the function last called from here

	callCount  int // of the args that are calls
	order      []int
	orderedFor *Builtin
}

// A siteArg is a constant, an expression to evaluate, or (if neither) `...`.
type siteArg struct {
	name     string
	constant value.Value
	thunk    *value.Thunk
}

func hasDots(args []value.Arg) bool {
	return slices.ContainsFunc(args, func(a value.Arg) bool { return value.IsSymbol(a.Value, "...") })
}

func (c *compiler) compileSite(call *value.Call) *callSite {
	site := &callSite{call: call, args: make([]siteArg, len(call.Args)), hasDots: hasDots(call.Args)}
	for i, arg := range call.Args {
		a := &site.args[i]
		a.name = arg.Name
		value.Checkpoint(i)
		switch negated, ok := value.IsCallTo(arg.Value, "-"); {
		case value.IsSymbol(arg.Value, "..."):
		case !value.IsLanguage(arg.Value) || value.IsEmptyArg(arg.Value):
			a.constant = arg.Value
		case ok && len(call.Args) > 100 && len(negated.Args) == 1 && value.IsNumeric(negated.Args[0].Value):
			a.constant = value.Negate(negated.Args[0].Value) // data from dput is half negative numbers
		default:
			a.thunk = &value.Thunk{Expr: arg.Value, Stack: &c.in.stack}
			a.thunk.Code, a.thunk.BorrowsResult = c.compilePeek(arg.Value)
			site.promiseCount++
			site.callCount += int(value.BoolOf(a.isCall()))
		}
	}
	return site
}

// delay appends the arguments to args unevaluated, using the storage in promises.
func (s *callSite) delay(args []value.Arg, promises []value.Promise, env *value.Env) []value.Arg {
	for i := range s.args {
		switch a := &s.args[i]; {
		case a.thunk != nil:
			p := &promises[0]
			p.Thunk, p.Env, promises = a.thunk, env, promises[1:]
			args = append(args, value.Arg{Name: a.name, Value: p})
		case a.constant != nil:
			args = append(args, value.Arg{Name: a.name, Value: a.constant})
		default:
			args = append(args, DotsIn(env)...)
		}
	}
	return args
}

// match returns the plan for args. A nil site uses the signature's cache.
func (s *callSite) match(sig *signature, args []value.Arg) *matchPlan {
	if s == nil || s.hasDots {
		return sig.matchCached(args)
	}
	if s.plan == nil || s.plan.signature != sig {
		s.plan = sig.match(args)
	}
	return s.plan
}

func (c *compiler) compileCallee(fn value.Value) func(*value.Env) value.Value {
	in := c.in
	if symbol, ok := fn.(*value.Symbol); ok {
		ref := &reference{Symbol: symbol}
		return func(env *value.Env) value.Value { return ref.mustFindFunction(in, env) }
	}
	code := c.compile(fn, asOperand)
	return func(env *value.Env) value.Value { return code(env).Value() }
}

func (c *compiler) compileCall(call *value.Call) value.Code {
	c.usesOnExit = c.usesOnExit || call.Name() == "on.exit"
	in, callee, site := c.in, c.compileCallee(call.Fn), c.compileSite(call)
	return func(env *value.Env) value.Slot {
		switch f := callee(env).(type) {
		case *value.Closure:
			return in.callClosureAt(site, f, env)
		case *Primitive:
			return in.callPrimitiveAt(site, f, env)
		default:
			return in.apply(call, f, nil, env, nil)
		}
	}
}

// ApplyAs calls fn from env. The args are values or promises, and call is
// what errors and sys.call show.
func (in *Interp) ApplyAs(call *value.Call, fn value.Value, args []value.Arg, env *value.Env) value.Value {
	return in.apply(call, fn, args, env, nil).Value()
}

func (in *Interp) apply(call *value.Call, fn value.Value, args []value.Arg, env *value.Env, via *method) value.Slot {
	switch f := fn.(type) {
	case *value.Closure:
		if via != nil && via.name != "" { // match.call and errors name the method
			call = &value.Call{Fn: value.Sym(via.name), Args: call.Args, Pos: call.Pos}
		}
		compiled := in.ensureCompiled(f)
		frame := in.pushFrame(call, f, compiled.activate(f.Env, 0).env, env)
		frame.Args, frame.method = append(frame.Args, args...), via
		return in.runFrame(frame, compiled, nil)
	case *Primitive:
		c := in.newCall(call, f, env)
		c.args, c.method = append(c.args, args...), via
		return c.run()
	}
	in.site = call
	panic(value.Errorf("attempt to apply non-function"))
}

// Delay returns a promise that stands for expr in env, and whose value compute gives.
func (in *Interp) Delay(expr value.Value, env *value.Env, compute func() value.Value) *value.Promise {
	code := func(*value.Env) value.Slot { return value.SlotOf(compute()) }
	return &value.Promise{Thunk: &value.Thunk{Expr: expr, Code: code, Stack: &in.stack}, Env: env}
}
