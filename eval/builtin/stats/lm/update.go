package lm

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

func updateModel(c *eval.Call) value.Value {
	object := c.Arg("object")
	call, ok := c.Invoke("getCall", object).(*value.Call)
	if !ok {
		panic(value.Errorf("need an object with call component"))
	}
	if c.Has("formula.") {
		newFormula := c.Invoke("update", c.Invoke("formula", object), c.Arg("formula."))
		call = withArgument(call, value.Named("formula", newFormula))
	}
	for _, arg := range value.Exprs(c.LazyDots()) {
		if arg.Name == "" {
			panic(value.Errorf("the arguments of update after the formula need names, as in data = %s",
				value.Deparse(arg.Value)))
		}
		call = withArgument(call, arg)
	}
	if !c.Bool("evaluate") {
		return call
	}
	return c.Eval(call, c.Env())
}

// withArgument returns call with arg replaced, appended or, if its value is NULL, removed.
func withArgument(call *value.Call, arg value.Arg) *value.Call {
	args := slices.Clone(call.Args)
	switch i := slices.IndexFunc(args, func(existingArg value.Arg) bool { return existingArg.Name == arg.Name }); {
	case i < 0:
		args = append(args, arg)
	case arg.Value == value.Null:
		args = slices.Delete(args, i, i+1)
	default:
		args[i] = arg
	}
	return &value.Call{Fn: call.Fn, Args: args}
}
