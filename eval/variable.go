package eval

import (
	"chordal/eval/value"
)

// A reference resolves one name at one position in the code. It caches the lookup in each environment on the
// path, so that it seldom hashes the name.
type reference struct {
	*value.Symbol
	steps []lookupStep
}

// A lookupStep caches the lookup of a name in one environment.
type lookupStep struct {
	layout *value.Layout
	size   int // of the layout, when number was looked up
	number int

	// Package environments are read-only. So from skipFrom, a package that lacks the name, the lookup continues at
	// skipTo until the search path's generation changes.
	skipFrom, skipTo *value.Env
	generation       int
}

// find returns the nearest environment that binds the name, and the variable's number. It starts at env, which is
// step number depth of the lookup.
func (r *reference) find(in *Interp, env *value.Env, depth int) (owner *value.Env, number, foundDepth int) {
	for ; env != nil; depth++ {
		if depth == len(r.steps) {
			r.steps = append(r.steps, lookupStep{})
		}
		step := &r.steps[depth]
		if step.layout != env.Layout || step.number < 0 && step.size != env.Layout.Len() {
			*step = lookupStep{layout: env.Layout, size: env.Layout.Len(), number: env.Layout.Find(r.Name)}
		}
		if env.IsBound(step.number) {
			return env, step.number, depth
		}
		if env.Layout != in.builtinLayout {
			env = env.Parent
			continue
		}
		if step.skipFrom != env || step.generation != in.searchGeneration {
			step.skipFrom, step.skipTo, step.generation = env, env, in.searchGeneration
			for in.IsPackageEnv(step.skipTo) && !step.skipTo.IsBound(step.number) {
				step.skipTo = step.skipTo.Parent
			}
		}
		env = step.skipTo
		if in.IsPackageEnv(env) {
			return env, step.number, depth
		}
	}
	return nil, 0, 0
}

// peek returns the variable's value, still owned if it was.
func (r *reference) peek(in *Interp, env *value.Env) value.Slot {
	owner, number, _ := r.find(in, env, 0)
	if owner == nil {
		resolved := in.ResolveUndefined("", r.Name)
		if resolved != nil {
			return value.SlotOf(resolved)
		}
		in.failAt(r.Symbol, in.annotateUndefined(value.Errorf("object '%s' not found", r.Name), r.Name, env, false))
	}
	return r.force(in, owner.Slots[number])
}

func (r *reference) force(in *Interp, s value.Slot) value.Slot {
	switch s.Tag {
	case value.Delayed:
		return s.Ref.(*value.Promise).Peek()
	case value.Omitted:
		in.failAt(r.Symbol, NewMissingArgumentError(r.Name))
	}
	return s
}

// findFunction returns the nearest function of that name, or nil. As in R, other values are skipped.
func (r *reference) findFunction(in *Interp, env *value.Env) value.Value {
	for depth := 0; ; env, depth = env.Parent, depth+1 {
		var number int
		env, number, depth = r.find(in, env, depth)
		if env == nil {
			return nil
		}
		switch f := r.force(in, env.Slots[number]).Ref.(type) {
		case *value.Closure, *Primitive:
			return f
		}
	}
}

func (r *reference) mustFindFunction(in *Interp, env *value.Env) value.Value {
	f := r.findFunction(in, env)
	if f == nil {
		in.failAt(r.Symbol, in.annotateUndefined(value.Errorf(`could not find function "%s"`, r.Name), r.Name, env,
			true))
	}
	return f
}

// FindFunction returns the function that calling name in env would call, or nil.
func (in *Interp) FindFunction(name string, env *value.Env) value.Value {
	for env = env.Where(name); env != nil; env = env.Parent.Where(name) {
		f := env.GetOr(name, value.Null)
		if value.IsFunction(f) {
			return f
		}
	}
	return nil
}

// MustFindFunction is FindFunction with an error if there is none.
func (in *Interp) MustFindFunction(name string, env *value.Env) value.Value {
	f := in.FindFunction(name, env)
	if f != nil {
		return f
	}
	return (&reference{Symbol: value.Sym(name)}).mustFindFunction(in, env)
}

// annotateUndefined adds to err, the error for an undefined name, the reason or the nearest defined name.
func (in *Interp) annotateUndefined(err *value.Error, name string, env *value.Env, isCalled bool) *value.Error {
	reason := in.ExplainUndefined(name, isCalled)
	if reason != "" {
		return value.Errorf("%s: %s", err, reason)
	}
	var candidates []string
	for ; env != nil; env = env.Parent {
		for _, candidate := range env.Names() {
			stored := env.Slot(candidate).Ref
			if (stored != nil && value.IsFunction(stored)) == isCalled {
				candidates = append(candidates, candidate)
			}
		}
	}
	return err.Detailf("%s", value.SuggestName(name, candidates))
}

// compileVariable compiles a read of a variable. If isRetained is set, the read releases the value.
func (c *compiler) compileVariable(symbol *value.Symbol, isRetained bool) value.Code {
	if position, ok := parseDotsPosition(symbol.Name); ok {
		return func(env *value.Env) value.Slot { return value.SlotOf(DotsElement(env, position)) }
	}
	switch symbol.Name {
	case "":
		return compileConstant(symbol)
	case "...":
		return c.compileMalformed(value.NewCall("eval", value.Arg{Value: symbol}), "'...' used in an incorrect context")
	case ".Generic", ".Method":
		c.usesGeneric = true
	case "on.exit": // as in do.call(on.exit, ...)
		c.usesOnExit = true
	}
	in, ref, number := c.in, &reference{Symbol: symbol}, c.layout.Find(symbol.Name)
	return func(env *value.Env) value.Slot {
		var s value.Slot
		if uint(number) < uint(len(env.Slots)) {
			s = env.Slots[number]
			if s.IsUnboxed() {
				return s
			}
		}
		switch s.Tag {
		case value.Boxed:
		case value.Delayed:
			s = s.Ref.(*value.Promise).Peek()
		default:
			s = ref.peek(in, env)
		}
		if isRetained && s.Tag == value.Boxed {
			value.Release(s.Ref)
		}
		return s
	}
}
