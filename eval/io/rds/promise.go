package rds

import "chordal/eval/value"

// The environment of a closure may contain unevaluated promises. Neither loading a file nor inspecting a
// loaded value runs code. A promise is therefore loaded as its expression, except in the environment of a
// function, where calling the function runs code anyway.

// recordPromise records that code is the expression of a promise in env, and returns code as a value with a
// unique identity.
func (d *decoder) recordPromise(code value.Value, env *value.Env) value.Value {
	if symbol, ok := code.(*value.Symbol); ok { // symbols are shared between items
		code = value.Sym(symbol.Name)
	}
	d.promiseEnvironments[code] = env
	return code
}

// recordUnevaluated adds to info the unevaluated promises that the variable v is or, as dots, contains.
func (d *decoder) recordUnevaluated(info *value.EnvInfo, v value.Value) {
	if dots, ok := v.(*value.Dots); ok {
		for _, arg := range dots.Args {
			d.recordUnevaluated(info, arg.Value)
		}
	} else if env, ok := d.promiseEnvironments[v]; ok {
		setEntry(&info.Unevaluated, v, env)
	}
}

// A savedPromise is the expression of a promise that was loaded unevaluated and is saved in the same state.
type savedPromise struct {
	value.Value
	env *value.Env
}

// withSavedPromises returns the variable v with a savedPromise for each unforced promise in unevaluated.
func withSavedPromises(v value.Value, unevaluated map[value.Value]*value.Env) value.Value {
	if dots, ok := v.(*value.Dots); ok {
		return &value.Dots{Args: value.Map(dots.Args, func(arg value.Arg) value.Arg {
			return value.Named(arg.Name, withSavedPromises(arg.Value, unevaluated))
		})}
	}
	if p, ok := v.(*value.Promise); ok && p.IsForced() {
		return v
	}
	if env, ok := unevaluated[value.ExprOf(v)]; ok {
		return savedPromise{value.ExprOf(v), env}
	}
	return v
}

func (d *decoder) restorePromises() {
	if len(d.promiseEnvironments) == 0 || d.Delay == nil {
		return
	}
	restorePromise := func(v value.Value) value.Value {
		if env, ok := d.promiseEnvironments[v]; ok {
			return d.Delay(v, env)
		}
		return v
	}
	visited := map[*value.Env]bool{nil: true, d.Global: true, d.Empty: true}
	for _, closure := range d.closures {
		for env := closure.Env; !visited[env] && env.PackageName() == ""; env = env.Parent {
			visited[env] = true
			for _, name := range env.Names() {
				v := env.GetOr(name, value.Null)
				if dots, ok := v.(*value.Dots); ok {
					dots.Args = value.Map(dots.Args, func(a value.Arg) value.Arg {
						return value.Named(a.Name, restorePromise(a.Value))
					})
				}
				env.Define(name, restorePromise(v))
			}
		}
	}
}

// writePromise writes the value of p, which is independent of this session, or its expression and environment
// if evaluation fails.
func (e *encoder) writePromise(p *value.Promise) {
	if !p.IsForced() && e.TryForce != nil && !e.TryForce(p) {
		e.writeUnevaluated(p.Expr, p.Env)
		return
	}
	v := value.Force(p)
	if value.IsLanguage(v) && !value.IsEmptyArg(v) { // R would evaluate a bare call or name in dots
		e.writeIntegers(promiseItem)
		e.writeItem(v)
		e.writeItem(value.NewCall("quote", value.Arg{Value: v}))
		return
	}
	e.writeItem(v)
}

func (e *encoder) writeUnevaluated(expr value.Value, env *value.Env) {
	e.writeIntegers(promiseItem | tagFlag)
	e.writeEnvironment(env)
	e.writeIntegers(unboundItem)
	e.writeItem(expr)
}

// getUnforcedVariable returns the variable name of env without forcing its promise.
func getUnforcedVariable(env *value.Env, name string) value.Value {
	slot := env.Slot(name)
	if slot.Tag == value.Delayed {
		return slot.Ref
	}
	return env.GetOr(name, value.Null)
}
