// Package calls calls R functions on behalf of a built-in, and finds the frame of a built-in's caller.
package calls

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

// A caller calls one function repeatedly, with different leading arguments.
type caller struct {
	c    *eval.Call
	fn   value.Value
	env  *value.Env
	site *value.Call
	args []value.Arg
}

// NewCaller returns a caller of fn. varyingArgs holds the expressions that represent the leading arguments in
// error messages and substitute; fixedArgs follow them in every call.
func NewCaller(c *eval.Call, fn value.Value, varyingArgs, fixedArgs []value.Arg) *caller {
	site := &value.Call{Fn: value.Sym("FUN"), Args: slices.Concat(varyingArgs, value.Exprs(fixedArgs)), Pos: c.Site.Pos}
	return &caller{c: c, fn: fn, env: c.Env(), site: site, args: slices.Concat(varyingArgs, fixedArgs)}
}

// NewUnaryCaller returns a caller of fn whose only varying argument is X[[i]].
func NewUnaryCaller(c *eval.Call, fn value.Value, fixedArgs []value.Arg) *caller {
	f := NewCaller(c, fn, value.PositionalArgs(NewElementExpr("X")), fixedArgs)
	f.site.Args = append(f.site.Args[:1], value.Arg{Value: value.Sym("...")})
	return f
}

func NewElementExpr(vector string) value.Value {
	return value.NewCall("[[", value.PositionalArgs(value.Sym(vector), value.Sym("i"))...)
}

func (f *caller) Call(varyingArgs ...value.Value) value.Value {
	for i, v := range varyingArgs {
		// A non-scalar value is wrapped in a promise, so that deparsing the argument yields a short
		// expression.
		if v.Len() != 1 || v.Type() >= value.ListType {
			v = value.NewEvaluatedPromise(f.site.Args[i].Value, v)
		}
		f.args[i].Value = v
	}
	f.c.CheckInterrupt()
	return f.c.ApplyAs(f.site, f.fn, f.args, f.env)
}

func (f *caller) MapElements(x value.Vector) *value.List {
	results := value.Make[value.Value](x.Len()).V
	for i := range results {
		results[i] = f.Call(x.At(i))
	}
	return value.WithNames(value.Of(results), value.Names(x))
}

func MustFindCallerFrame(c *eval.Call) *eval.Frame {
	frame := c.FrameOf(c.Env())
	if frame == nil {
		panic(value.Errorf("%s() was called from outside a function", c.Name()))
	}
	return frame
}
