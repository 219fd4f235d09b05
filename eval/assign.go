package eval

import (
	"chordal/eval/value"
)

// findAssignedVariable returns the x of a target such as names(x$a)[2], or nil.
func findAssignedVariable(target value.Value) *value.Symbol {
	switch t := target.(type) {
	case *value.Symbol:
		return t
	case *value.Character:
		if t.Len() == 1 {
			return value.Sym(t.V[0])
		}
	case *value.Call:
		if len(t.Args) > 0 {
			return findAssignedVariable(t.Args[0].Value)
		}
	}
	return nil
}

// A target is the variable that an assignment writes to.
type target struct {
	reference
	number int // in the local layout, or -1 for `<<-`
}

func (t *target) locate(in *Interp, env *value.Env) (*value.Env, int) {
	if t.number >= 0 {
		return env, t.number
	}
	return t.locateOutside(in, env)
}

func (t *target) locateOutside(in *Interp, env *value.Env) (*value.Env, int) {
	owner, number, _ := t.find(in, env.Parent, 0)
	if owner != nil && !in.IsPackageEnv(owner) {
		return owner, number
	}
	return in.Global, in.Global.Layout.Add(t.Name)
}

func (c *compiler) compileAssignment(call *value.Call, _ signalContext) value.Code {
	if len(call.Args) != 2 {
		return c.compileArityError(call)
	}
	variable := findAssignedVariable(call.Args[0].Value)
	if variable == nil || variable.Name == "" {
		return c.compileMalformed(call, "invalid left-hand side to assignment")
	}
	in, t, source := c.in, &target{Symbol: variable, number: -1}, c.compile(call.Args[1].Value, asOperand)
	if call.Name() != "<<-" {
		t.number = c.layout.Add(variable.Name)
	}
	if part, ok := call.Args[0].Value.(*value.Call); ok {
		return c.compileReplacement(call, t, part, source)
	}
	return func(env *value.Env) value.Slot {
		s := source(env)
		owner, number := t.locate(in, env)
		if owner.Info == nil && number < len(owner.Slots) {
			owner.Slots[number] = s
		} else {
			owner.SetSlot(number, s)
		}
		in.Visible = false
		return s
	}
}

// A step is one level of a target: names(x$a)[2] has three, $a first.
type step struct {
	index *index // for brackets and $; or else, for a replacement function:
	site  *callSite
	get   func(*value.Env) value.Value
	set   func(*value.Env) value.Value
}

type replacement struct {
	in    *Interp
	call  *value.Call
	steps []step
}

func (c *compiler) compileSteps(part *value.Call, isLast bool) (steps []step) {
	if inner, ok := part.Args[0].Value.(*value.Call); ok {
		steps = c.compileSteps(inner, false)
	}
	name := part.Name()
	if (name == "[" || name == "[[" || name == "$") && !c.isRedefined(name+"<-") {
		// In V(g)[name == "a"]$size <- 1, a function's result is read by a method.
		readsResult := !isLast && len(steps) > 0 && steps[len(steps)-1].index == nil
		ix := c.compileIndex(part)
		if ix != nil && (!readsResult || !ix.mayDelay()) {
			return append(steps, step{index: ix})
		}
	}
	remaining := &value.Call{Fn: part.Fn, Args: part.Args[1:], Pos: part.Pos}
	return append(steps, step{
		site: c.compileSite(remaining), get: c.compileCallee(part.Fn), set: c.compileCallee(buildSetterName(part.Fn)),
	})
}

// buildSetterName returns `f<-` for f, and pkg::`f<-` for pkg::f.
func buildSetterName(getter value.Value) value.Value {
	if qualified, ok := value.IsCallTo(getter, "::"); ok && len(qualified.Args) == 2 {
		return value.NewCall("::", qualified.Args[0], value.Arg{Value: buildSetterName(qualified.Args[1].Value)})
	}
	if symbol, ok := getter.(*value.Symbol); ok {
		return &value.Symbol{Name: symbol.Name + "<-", Pos: symbol.Pos}
	}
	return value.Null
}

func (c *compiler) compileReplacement(call *value.Call, t *target, part *value.Call, source value.Code) value.Code {
	in, r := c.in, &replacement{in: c.in, call: call, steps: c.compileSteps(part, true)}
	return func(env *value.Env) value.Slot {
		s := source(env)
		// Evaluate the subscripts first, so that none can change x after it is read.
		var buffer [4]value.Slot
		subscripts := buffer[:0]
		for i := range r.steps {
			ix := r.steps[i].index
			if ix != nil {
				subscripts = ix.evaluate(env, subscripts)
			}
		}
		owner, number := t.locate(in, env)
		if owner.Info != nil {
			owner.CheckUnlocked(number)
		}
		var x value.Value
		if number < len(owner.Slots) && owner.Slots[number].Tag == value.Boxed {
			x = owner.Slots[number].Ref
		} else {
			x = (&reference{Symbol: t.Symbol}).peek(in, owner).Value()
			value.Release(x) // it belongs to another variable
		}
		if len(r.steps) > 1 || r.steps[0].index == nil || !r.steps[0].index.write(x, subscripts, s) {
			outer := in.site
			in.site = call
			owner.SetSlot(number, value.SlotOf(r.replace(r.steps, x, subscripts, s, env)))
			in.site = outer
		}
		in.Visible = false
		return s
	}
}

// replace returns x with s in place of the part that steps select.
func (r *replacement) replace(
	steps []step, x value.Value, subscripts []value.Slot, s value.Slot, env *value.Env,
) value.Value {
	in, ix, innerSteps := r.in, steps[0].index, steps[1:]
	if ix == nil {
		return r.replaceByFunction(steps, x, subscripts, s, env)
	}
	ownSubscripts, remaining := subscripts[:len(ix.subscripts)], subscripts[len(ix.subscripts):]
	setter := ix.name + "<-"
	dispatches := in.hasMethod(setter, x, env)
	if dispatches && !in.CopiesOnReplacement {
		if frame, ok := r.replaceInRow(steps, x, subscripts, s, env); ok {
			return frame
		}
	}
	// Ownership is tracked one level at a time, and x[[c(i, j)]] skips a level.
	isRecursive := ix.name == "[[" && len(ownSubscripts) == 1 && ownSubscripts[0].Tag == value.Boxed &&
		ownSubscripts[0].Ref.Len() > 1
	if dispatches || isRecursive || !value.IsOwned(x) {
		value.Release(x)
	}
	if len(innerSteps) == 0 && !dispatches && ix.write(x, ownSubscripts, s) {
		return x
	}
	v := s.Value()
	if len(innerSteps) > 0 {
		inner := in.extractPart(ix, x, ownSubscripts, env)
		if dispatches || !canWriteThrough(ix, x, ownSubscripts, inner) {
			value.Release(inner)
		}
		v = r.replace(innerSteps, inner, remaining, s, env)
	}
	values := value.Map(ownSubscripts, value.Slot.Value)
	if dispatches || isRecursive || ix.name == "[" {
		value.Release(v)
	}
	switch {
	case dispatches:
		return r.callSetter(in.MustFindFunction(setter, in.Base), value.Sym(setter), x,
			value.PositionalArgs(values...), v, env)
	case ix.name == "$":
		x = value.AssignDollar(x, toFieldName(values[0]), v)
	case ix.name == "[[":
		x = value.AssignElement(x, values, v)
	default:
		x = value.AssignSubset(x, values, v, in)
	}
	if !in.CopiesOnReplacement {
		value.MarkOwned(x)
	}
	return x
}

// canWriteThrough reports whether inner, the part of x that ix selects, may be modified before it is stored
// back. It may not if storing can fail, or if a partial match was read, because the result is stored under
// the exact name.
func canWriteThrough(ix *index, x value.Value, subscripts []value.Slot, inner value.Value) bool {
	if env, ok := x.(*value.Env); ok {
		return env.Info == nil || !env.IsLocked(toFieldName(subscripts[0].Value()))
	}
	return ix.name != "$" || x.Type() != value.ListType || inner == value.Field(x, toFieldName(subscripts[0].Value()))
}

func (r *replacement) replaceByFunction(
	steps []step, x value.Value, subscripts []value.Slot, s value.Slot, env *value.Env,
) value.Value {
	value.Release(x)
	site := steps[0].site
	args := site.delay(nil, make([]value.Promise, site.promiseCount), env)
	v := s.Value()
	if len(steps) > 1 {
		inner := r.in.ApplyAs(site.call, steps[0].get(env), append(value.PositionalArgs(x), args...), env)
		v = r.replace(steps[1:], inner, subscripts, s, env)
		value.Release(v)
	}
	return r.callSetter(steps[0].set(env), buildSetterName(site.call.Fn), x, args, v, env)
}

// callSetter calls `f<-`(`*tmp*`, ..., value = v).
func (r *replacement) callSetter(
	setter, name, x value.Value, extraArgs []value.Arg, v value.Value, env *value.Env,
) value.Value {
	args := append(value.PositionalArgs(value.NewEvaluatedPromise(value.Sym("*tmp*"), x)), extraArgs...)
	args = append(args, value.Named("value", value.NewEvaluatedPromise(r.call.Args[1].Value, v)))
	return r.in.ApplyAs(&value.Call{Fn: name, Args: value.Exprs(args), Pos: r.call.Pos}, setter, args, env)
}
