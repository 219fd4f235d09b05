package eval

import (
	"slices"

	"chordal/eval/value"
)

// An index is a compiled x[...], x[[...]] or x$name, without the x.
type index struct {
	call       *value.Call
	name       string // "[", "[[" or "$"
	subscripts []value.Code
	dropsNames bool
	shape      value.Shape // of the value last indexed here
}

// compileIndex returns nil if the call has named arguments or dots, which only the
// built-in handles.
func (c *compiler) compileIndex(call *value.Call) *index {
	ix := &index{call: call, name: call.Name(), dropsNames: call.Name() == "[["}
	if len(call.Args) < 2 || hasDots(call.Args) && !isDotsField(call) ||
		slices.ContainsFunc(call.Args, func(a value.Arg) bool { return a.Name != "" }) {
		return nil
	}
	for _, arg := range call.Args[1:] {
		ix.subscripts = append(ix.subscripts, c.compileSubscript(arg.Value, ix.name == "$"))
	}
	return ix
}

func (c *compiler) compileSubscript(expr value.Value, isField bool) value.Code {
	symbol, ok := expr.(*value.Symbol)
	if ok && isField {
		return compileConstant(value.Str(symbol.Name))
	}
	code := c.compile(expr, asOperand)
	if !ok || c.layout.Find(symbol.Name) < 0 {
		return code
	}
	// A parameter that got no argument is an empty subscript.
	number := c.layout.Find(symbol.Name)
	return func(env *value.Env) value.Slot {
		if number < len(env.Slots) {
			switch s := env.Slots[number]; {
			case s.IsUnboxed():
				return s
			case s.Tag == value.Omitted || s.Tag == value.Delayed && isOmittedArg(s.Ref):
				return newBoxedSlot(value.EmptyArg)
			}
		}
		return code(env)
	}
}

// evaluate appends the subscripts' values to buffer.
func (ix *index) evaluate(env *value.Env, buffer []value.Slot) []value.Slot {
	for _, subscript := range ix.subscripts {
		buffer = append(buffer, subscript(env))
	}
	return buffer
}

// compileIndexing compiles a read of part of a value. Unless isRetained is set, that part stays owned.
func (c *compiler) compileIndexing(call *value.Call, isRetained bool) value.Code {
	ix := c.compileIndex(call)
	if ix == nil {
		return nil
	}
	in := c.in
	container, _ := c.compilePeek(call.Args[0].Value)
	mayAssign := ix.name != "$" && slices.ContainsFunc(call.Args[1:], func(a value.Arg) bool {
		return mayAssign(a.Value)
	})
	mayDelay := ix.mayDelay()
	return func(env *value.Env) value.Slot {
		x := container(env).Value()
		ix.shape.Update(x)
		if mayDelay && ix.shape.IsObject && !value.IsFrame(x) && in.hasMethod(ix.name, x, env) {
			return in.dispatchLazily(ix, x, env)
		}
		isBorrowed := mayAssign && value.Borrow(x)
		var buffer [4]value.Slot
		subscripts := ix.evaluate(env, buffer[:0])
		if isBorrowed {
			value.EndBorrow(x)
		}
		in.Visible = true
		if s, ok := ix.read(x, subscripts); ok {
			return s
		}
		part := in.extractPart(ix, x, subscripts, env)
		if isRetained {
			value.Release(part)
		}
		return value.SlotOf(part)
	}
}

func isCall(arg value.Arg) bool { return arg.Value.Type() == value.CallType }

// isDelayed reports whether a method gets a subscript unevaluated: if it is
// computed, or is a name applied to a computed value, as in V(g)[discrete].
func (ix *index) isDelayed(subscript value.Arg) bool {
	return isCall(subscript) || isCall(ix.call.Args[0]) && isCode(subscript)
}

func (ix *index) mayDelay() bool {
	return ix.name != "$" && slices.ContainsFunc(ix.call.Args[1:], ix.isDelayed)
}

func isCode(arg value.Arg) bool { return value.IsLanguage(arg.Value) && !value.IsEmptyArg(arg.Value) }

// dispatchLazily leaves computed subscripts for x's method to evaluate, which it
// may do among other variables, as in V(g)[name == "a"].
func (in *Interp) dispatchLazily(ix *index, x value.Value, env *value.Env) value.Slot {
	value.Release(x)
	args := value.PositionalArgs(value.NewEvaluatedPromise(ix.call.Args[0].Value, x))
	for i, arg := range ix.call.Args[1:] {
		if ix.isDelayed(arg) {
			arg.Value = in.Delay(arg.Value, env, func() value.Value { return ix.subscripts[i](env).Value() })
		} else {
			v := ix.subscripts[i](env).Value()
			if !value.IsEmptyArg(v) {
				v = value.NewEvaluatedPromise(arg.Value, v)
			}
			arg.Value = v
		}
		args = append(args, arg)
	}
	return in.apply(ix.call, in.MustFindFunction(ix.name, in.Base), args, env, nil)
}

// mayAssign reports whether evaluating expr could change a variable.
func mayAssign(expr value.Value) bool {
	call, ok := expr.(*value.Call)
	if !ok {
		return false
	}
	if _, isOperator := value.LookupOp(call.Name()); !isOperator && call.Name() != "(" {
		return true
	}
	return slices.ContainsFunc(call.Args, func(a value.Arg) bool { return mayAssign(a.Value) })
}

func (in *Interp) hasMethod(generic string, x value.Value, env *value.Env) bool {
	return value.IsObject(x) && in.findMethod(generic, "", x, env) != nil
}

// extractPart is the general case of indexing. The result may still be owned.
func (in *Interp) extractPart(ix *index, x value.Value, slots []value.Slot, env *value.Env) value.Value {
	subscripts := value.Map(slots, value.Slot.Value)
	if in.hasMethod(ix.name, x, env) {
		if cell, ok := in.readFrameCell(ix, x, slots, env); ok {
			return cell
		}
		return in.callSyntax(ix.call, ix.name, env, append([]value.Value{x}, subscripts...)...).Value()
	}
	outer := in.site
	in.site = ix.call
	var part value.Value
	switch ix.name {
	case "$":
		part = peekField(x, toFieldName(subscripts[0]))
	case "[[":
		part = value.Element(x, subscripts)
	default:
		part = in.subset(x, subscripts, true)
	}
	in.site = outer
	return part
}

func (in *Interp) subset(x value.Value, subscripts []value.Value, drop bool) value.Value {
	if x.Type() >= value.ListType {
		value.Release(x) // the result shares its elements
	}
	steps := 0
	for _, subscript := range subscripts {
		steps += subscript.Len()
		if subscript.Type() == value.CharacterType {
			steps += subscript.Len() * SortStepsPerElement
		}
	}
	if IsShortComputation(steps) {
		return value.Subset(x, subscripts, drop)
	}
	var part value.Value
	in.runBorrowing(append([]value.Value{x}, subscripts...), steps, func() { part = value.Subset(x, subscripts, drop) })
	return part
}

// peekField is value.Dollar, but leaves an environment's variable owned.
func peekField(x value.Value, name string) value.Value {
	if env, ok := x.(*value.Env); ok {
		s := env.Slot(name)
		if s.Tag == value.Boxed {
			return s.Ref
		}
	}
	return value.Dollar(x, name)
}

func toFieldName(v value.Value) string {
	if v.Len() != 1 || v.Type() != value.CharacterType && v.Type() != value.SymbolType {
		panic(value.Errorf("invalid subscript type '%s'", v.Type()))
	}
	return value.AsStrings(v)[0]
}

// isDotsField recognises x$..., where the dots are only a name.
func isDotsField(call *value.Call) bool {
	return call.Name() == "$" && len(call.Args) == 2 && !hasDots(call.Args[:1])
}
