package language

import (
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var lockBuiltins = []eval.Builtin{
	{
		Name: "lockEnvironment", Params: "env, bindings = FALSE", Fn: func(c *eval.Call) value.Value {
			env, lockBindings := c.Environment("env"), c.Bool("bindings")
			ensureEnvInfo(env).Sealed = true
			for _, name := range env.Names() {
				env.Info.Locked[name] = env.Info.Locked[name] || lockBindings
			}
			return c.Invisible(value.Null)
		},
		Help: "Locks an environment against new variables.", Example: `lockEnvironment(new.env())`,
	},
	{
		Name: "lockBinding", Aliases: []string{"unlockBinding"}, Params: "sym, env",
		Fn: func(c *eval.Call) value.Value {
			name, ok := c.Arg("sym").(*value.Symbol)
			if !ok {
				name = value.Sym(c.String("sym"))
			}
			ensureEnvInfo(c.Environment("env")).Locked[name.Name] = c.Name() == "lockBinding"
			return c.Invisible(value.Null)
		},
		Help: "Locks or unlocks a variable's binding.", Example: "x <- 1\nlockBinding(\"x\", environment())",
	},
	{
		Name: "bindingIsLocked", Params: "sym, env", Fn: func(c *eval.Call) value.Value {
			env, name := c.Environment("env"), strings.Join(value.AsStrings(c.Arg("sym")), "")
			if !env.Has(name) {
				panic(value.Errorf("no binding for \"%s\"", name))
			}
			return value.Lgl(env.IsLocked(name))
		},
		Help: "Tests whether a variable's binding is locked.", Example: "x <- 1\nbindingIsLocked(\"x\", environment())",
	},
	{
		Name: "environmentIsLocked", Params: "env", Fn: func(c *eval.Call) value.Value {
			info := c.Environment("env").Info
			return value.Lgl(info != nil && info.Sealed)
		},
		Help:    "Tests whether an environment is locked against new variables.",
		Example: `environmentIsLocked(new.env())`,
	},
}

func ensureEnvInfo(env *value.Env) *value.EnvInfo {
	if env.Info == nil {
		env.Info = &value.EnvInfo{}
	}
	if env.Info.Locked == nil {
		env.Info.Locked = map[string]bool{}
	}
	return env.Info
}
