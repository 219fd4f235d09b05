package eval

import (
	"slices"

	"chordal/eval/value"
)

// A Call is one call of a built-in: its matched arguments, and through the
// embedded Interp, the session. Calls are reused, so do not keep one after Fn
// returns. To fail, panic with value.Errorf.
type Call struct {
	*Interp
	Site *value.Call // the call as written

	fn        *Primitive
	env       *value.Env
	compiled  *callSite     // nil if called from Go
	args      []value.Arg   // values or promises
	exprs     []value.Value // of the args that were evaluated without a promise
	borrowed  []value.Value
	plan      *matchPlan
	method    *method
	defaults  *value.Env
	invisible bool
	nextFree  *Call

	explanation *Explanation // if the call is being explained
}

// Name returns the name that the built-in was defined under, which distinguishes its aliases.
func (c *Call) Name() string { return c.fn.name }

// Env returns the environment that the built-in was called from.
func (c *Call) Env() *value.Env {
	c.env.Captured = true
	return c.env
}

// Invisible marks the result as not to be printed, and returns it.
func (c *Call) Invisible(result value.Value) value.Value {
	c.invisible = true
	return result
}

// PreserveVisibility returns a value just evaluated, keeping it invisible if it was.
func (c *Call) PreserveVisibility(result value.Value) value.Value {
	c.invisible = !c.Visible
	return result
}

func (c *Call) findParam(name string) int {
	param := c.plan.signature.findParam(name)
	if param < 0 {
		panic("eval: " + c.fn.name + " has no parameter " + name)
	}
	return param
}

// findArgument returns the index of the argument that matched param, or -1.
func (c *Call) findArgument(param int) int {
	i := c.plan.argument[param]
	if i >= 0 && (c.isEvaluated(i) || !isOmittedArg(c.args[i].Value)) {
		return i
	}
	return -1
}

// isEvaluated reports whether an argument was evaluated without a promise.
func (c *Call) isEvaluated(i int) bool { return i < len(c.exprs) && c.exprs[i] != nil }

// Has reports whether the caller supplied the argument.
func (c *Call) Has(name string) bool { return c.findArgument(c.findParam(name)) >= 0 }

// HasNonNull reports whether the caller supplied the argument and it is not NULL.
func (c *Call) HasNonNull(name string) bool { return c.Has(name) && c.Arg(name) != value.Null }

// Arg returns the argument or else its default. It is an error if there is neither.
func (c *Call) Arg(name string) value.Value {
	param := c.findParam(name)
	i := c.findArgument(param)
	if i >= 0 {
		return c.force(c.args[i].Value)
	}
	defaultValue := c.plan.signature.params[param].Value
	if !value.IsLanguage(defaultValue) {
		return defaultValue
	}
	if value.IsEmptyArg(defaultValue) {
		panic(NewMissingArgumentError(c.plan.signature.names[param]))
	}
	return c.ensureDefaultsEnv().GetOr(c.plan.signature.names[param], value.Null)
}

func (c *Call) force(arg value.Value) value.Value {
	c.Visible = true
	return value.Force(arg)
}

// ensureDefaultsEnv holds the parameters, so that one default can use another.
func (c *Call) ensureDefaultsEnv() *value.Env {
	if c.defaults != nil {
		return c.defaults
	}
	c.defaults = value.NewEnv(c.DefiningEnv())
	for param, p := range c.plan.signature.params {
		i := c.findArgument(param)
		if i >= 0 {
			c.defaults.Set(p.Name, c.args[i].Value)
		} else if _, ok := value.IsCallTo(p.Value, "parent.frame"); ok {
			c.defaults.Set(p.Name, c.Env())
		} else if !value.IsEmptyArg(p.Value) {
			c.defaults.Set(p.Name, c.Delay(p.Value, c.defaults, func() value.Value {
				return c.Eval(stripPositions(p.Value), c.defaults)
			}))
		}
	}
	for synonym, param := range c.plan.signature.synonyms {
		if c.defaults.Has(param) && !c.defaults.Has(synonym) {
			c.defaults.Set(synonym, c.defaults.Slot(param).Value())
		}
	}
	return c.defaults
}

// stripPositions returns expr without source positions, so that errors do not point into a signature.
func stripPositions(expr value.Value) value.Value {
	switch x := expr.(type) {
	case *value.Symbol:
		return value.Sym(x.Name)
	case *value.Call:
		args := value.Map(x.Args, func(a value.Arg) value.Arg { return value.Named(a.Name, stripPositions(a.Value)) })
		return &value.Call{Fn: stripPositions(x.Fn), Args: args}
	}
	return expr
}

// Expr is R's substitute for an argument: what the caller wrote, or the default.
func (c *Call) Expr(name string) value.Value {
	param := c.findParam(name)
	i := c.plan.argument[param]
	if i >= 0 {
		return value.ExprOf(c.promiseArgument(i))
	}
	return c.plan.signature.params[param].Value
}

// ExprEnv returns the environment in which the caller wrote an argument of a
// Lazy built-in. It differs from Env if the argument came through `...`.
func (c *Call) ExprEnv(name string) *value.Env {
	i := c.plan.argument[c.findParam(name)]
	if i >= 0 {
		if p, ok := c.args[i].Value.(*value.Promise); ok && p.Env != nil {
			p.Env.Captured = true
			return p.Env
		}
	}
	return c.Env()
}

// DeparseArg is deparse(substitute(name)), on one line.
func (c *Call) DeparseArg(name string) string { return value.Deparse(c.Expr(name)) }

// Dots returns the arguments that matched `...`, evaluated.
func (c *Call) Dots() []value.Arg {
	return value.Map(c.plan.dots, func(i int) value.Arg { return value.Named(c.args[i].Name, c.forceDot(i)) })
}

func (c *Call) forceDot(i int) value.Value {
	if value.IsEmptyArg(c.args[i].Value) && !c.isEvaluated(i) {
		panic(value.Errorf("argument %d is empty", i+1))
	}
	return c.force(c.args[i].Value)
}

// RejectArguments raises an error if `...` holds one of these arguments, which R's
// function takes and this one does not implement.
func (c *Call) RejectArguments(names ...string) {
	for _, i := range c.plan.dots {
		if slices.Contains(names, c.args[i].Name) {
			panic(value.Errorf("the argument '%s' of %s is not implemented", c.args[i].Name, c.fn.name))
		}
	}
}

// Subscripts is DotValues for a method of `[`, where an argument may be left out and is then value.EmptyArg. It
// includes the arguments that matched params, such as "i" and "j", so that x[1] has one subscript and x[1, ] two.
func (c *Call) Subscripts(params ...string) []value.Value {
	indexes := c.plan.dots
	if len(params) > 0 {
		indexes = make([]int, 0, 4)
		for _, name := range params {
			i := c.plan.argument[c.findParam(name)]
			if i >= 0 {
				indexes = append(indexes, i)
			}
		}
		if len(c.plan.dots) > 0 {
			// A named subscript, as in x[Hair = 1, , ], matches `...` but keeps its position.
			indexes = append(indexes, c.plan.dots...)
			slices.Sort(indexes)
		}
	}
	return value.Map(indexes, func(i int) value.Value {
		if isOmittedArg(c.args[i].Value) {
			return value.EmptyArg
		}
		return c.force(c.args[i].Value)
	})
}

// DotValues is Dots without the names.
func (c *Call) DotValues() []value.Value {
	return value.Map(c.plan.dots, c.forceDot)
}

// LazyDots returns the arguments that matched `...` as promises or constants, to pass to Apply or to read
// with value.ExprOf and value.Force.
func (c *Call) LazyDots() []value.Arg {
	return value.Map(c.plan.dots, func(i int) value.Arg { return value.Named(c.args[i].Name, c.promiseArgument(i)) })
}

// MatchedCall is R's match.call for this call.
func (c *Call) MatchedCall() *value.Call {
	return &value.Call{Fn: c.Site.Fn, Args: c.plan.signature.nameArguments(value.Exprs(c.promiseArguments()), true)}
}

// Apply calls a function value.
func (c *Call) Apply(fn value.Value, args ...value.Arg) value.Value {
	name := "FUN"
	if builtin, ok := fn.(*Primitive); ok {
		name = builtin.name
	}
	return c.ApplyAs(&value.Call{Fn: value.Sym(name), Args: args, Pos: c.Site.Pos}, fn, args, c.env)
}

// DefiningEnv returns the namespace of the built-in's package. Code that the built-in constructs is evaluated there.
func (c *Call) DefiningEnv() *value.Env { return c.EnvironmentOf(c.fn) }

// MustFindBuiltin returns the function that name, or pkg::name, means in the built-in's namespace.
func (c *Call) MustFindBuiltin(name string) value.Value {
	pkg, name := SplitQualifiedName(name)
	if pkg != "" {
		return c.MustFindFunction(name, c.Namespace(pkg))
	}
	return c.MustFindFunction(name, c.DefiningEnv())
}

// Invoke calls a built-in by name, with dispatch. The name is resolved in the calling built-in's namespace,
// or may be qualified as pkg::name; the user's search path has no effect. It is how one module uses a
// generic, such as format, whose methods are in other modules.
func (c *Call) Invoke(name string, args ...value.Value) value.Value {
	return c.InvokeWith(name, value.PositionalArgs(args...)...)
}

// InvokeWith is Invoke with named arguments.
func (c *Call) InvokeWith(name string, args ...value.Arg) value.Value {
	return c.Apply(c.MustFindBuiltin(name), args...)
}

// InvokeOn is InvokeWith for an object followed by options, such as c.LazyDots().
func (c *Call) InvokeOn(name string, object value.Value, options ...value.Arg) value.Value {
	return c.InvokeWith(name, append(value.PositionalArgs(object), options...)...)
}

// GenericName is R's .Generic in a method, such as "+" in Ops.factor.
func (c *Call) GenericName() string {
	if c.method == nil {
		panic(value.Errorf("'%s' can only be called by dispatch", c.fn.name))
	}
	return c.method.generic
}

// NextMethod calls the next S3 method with the same arguments.
func (c *Call) NextMethod() value.Value {
	current := c.method
	if current == nil {
		first := c.plan.signature.names[0]
		current = inferMethodFromName(c.fn.name, findDispatchObject(first, c.args), value.Null)
	}
	return c.PreserveVisibility(c.callNext(current, c.Site, c.promiseArguments(), c.env).Value())
}
