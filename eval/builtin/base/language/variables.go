package language

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

const validModes = `NULL logical integer double numeric complex character raw list pairlist expression
	name symbol call language closure builtin special environment S4 externalptr`

var variableBuiltins = []eval.Builtin{
	{
		Name: "assign", Params: "x, value, pos = -1, envir = pos, inherits = FALSE, immediate = TRUE",
		Inert: "immediate", Fn: assignVariable,
		Help: "Assigns the variable with a given name.", Example: "assign(\"x\", 2)\nx",
	},
	{
		Name: "delayedAssign", Params: "x, value, eval.env = parent.frame(), assign.env = parent.frame()", Lazy: true,
		Fn:   assignPromise,
		Help: "Assigns a variable whose value is computed when first read.", Example: "delayedAssign(\"x\", 1 + 2)\nx",
	},
	{
		Name: "get", Params: `x, pos = -1, envir = pos, mode = "any", inherits = TRUE`, Fn: getVariable,
		Help: "Returns the value of the variable with a given name.", Example: `get("c")(1, 2)`,
	},
	{
		Name: "get0", Params: `x, envir = -1, mode = "any", inherits = TRUE, ifnotfound = NULL`,
		Fn: func(c *eval.Call) value.Value {
			variable := lookUpVariable(c, c.String("x"))
			if variable != nil {
				return variable
			}
			return c.Arg("ifnotfound")
		},
		Help:    "Returns the value of a variable, or ifnotfound if there is none.",
		Example: `get0("undefined", ifnotfound = 0)`,
	},
	{
		Name: "mget", Params: `x, envir = -1, mode = "any", ifnotfound, inherits = FALSE`, Fn: getVariables,
		Help: "Lists the values of several variables.", Example: "a <- 1\nb <- 2\nmget(c(\"a\", \"b\"))",
	},
	{
		Name: "exists", Params: `x, where = -1, envir = where, frame, mode = "any", inherits = TRUE`,
		Unsupported: "frame",
		Fn:          func(c *eval.Call) value.Value { return value.Lgl(findDefiningEnv(c, c.String("x")) != nil) },
		Help:        "Tests whether there is a variable with a given name.", Example: `exists("c")`,
	},
	{
		Name: "ls", Aliases: []string{"objects"},
		Params: "name = -1, pos = name, envir = pos, all.names = FALSE, pattern, sorted = TRUE", Fn: listNames,
		Help: "Lists the names of the variables of the workspace or another environment.", Example: "x <- 1\nls()",
	},
	{
		Name: "rm", Aliases: []string{"remove"}, Params: "..., list = NULL, pos = -1, envir = pos, inherits = FALSE",
		Lazy: true, Fn: removeVariables,
		Help: "Removes variables.", Example: "x <- 1\nrm(list = ls())",
	},
}

func assignVariable(c *eval.Call) value.Value {
	env, name := resolveEnvironment(c, "envir"), c.String("x")
	if c.Bool("inherits") {
		env = env.Where(name)
		if env == nil || c.IsPackageEnv(env) {
			env = c.Global
		}
	}
	env.Set(name, c.Arg("value"))
	return c.Invisible(c.Arg("value"))
}

func assignPromise(c *eval.Call) value.Value {
	env := c.Environment("eval.env")
	promise := c.Delay(c.Expr("value"), env, c.Compile(c.Expr("value"), env))
	promise.IsDefault = true // like a default argument, it may refer to its own variable
	c.Environment("assign.env").Set(c.String("x"), promise)
	return c.Invisible(value.Null)
}

// findDefiningEnv returns the environment that binds name under the arguments envir, mode and inherits, or
// nil. It forces a promise only if mode is not "any".
func findDefiningEnv(c *eval.Call, name string) *value.Env {
	mode, inherits := c.String("mode"), c.Bool("inherits")
	if mode != "any" && mode != "function" && !slices.Contains(strings.Fields(validModes), mode) {
		panic(c.NewArgumentError("mode", `a mode such as "numeric" or "function"`))
	}
	hasMode := func(v value.Value) bool { return mode == value.Mode(v) || mode == v.Type().String() }
	start := resolveEnvironment(c, "envir")
	if inherits && start.Where(name) == nil {
		c.ResolveUndefined("", name)
	}
	for env := start; env != nil; env = env.Parent {
		if env.Has(name) && (mode == "any" || hasMode(env.GetOr(name, nil))) {
			return env
		}
		if !inherits {
			break
		}
	}
	return nil
}

// lookUpVariable returns the value of name in the environment that findDefiningEnv returns, or nil.
func lookUpVariable(c *eval.Call, name string) value.Value {
	env := findDefiningEnv(c, name)
	if env != nil {
		return env.GetOr(name, nil)
	}
	return nil
}

func getVariable(c *eval.Call) value.Value {
	name, mode := c.String("x"), c.String("mode")
	switch variable := lookUpVariable(c, name); {
	case variable != nil && value.IsEmptyArg(variable):
		panic(eval.NewMissingArgumentError(name))
	case variable != nil:
		return variable
	case mode != "any":
		panic(value.Errorf("object '%s' of mode '%s' was not found", name, mode))
	}
	panic(value.Errorf("object '%s' not found", name))
}

func getVariables(c *eval.Call) value.Value {
	names := c.Strings("x")
	values := value.Map(names, func(name string) value.Value { return lookUpVariable(c, name) })
	for i, v := range values {
		if v != nil {
			continue
		}
		if !c.Has("ifnotfound") {
			panic(value.Errorf("value for ‘%s’ not found", names[i]))
		}
		values[i] = c.Vector("ifnotfound").Recycle(len(names)).At(i)
	}
	return value.WithNames(value.Of(values), names)
}

func listVisibleNames(c *eval.Call, env *value.Env) []string {
	includeHidden := c.Bool("all.names")
	names := slices.DeleteFunc(env.Names(), func(name string) bool {
		return !includeHidden && strings.HasPrefix(name, ".")
	})
	if c.Bool("sorted") {
		return value.SortStrings(names)
	}
	return names
}

func listNames(c *eval.Call) value.Value {
	names := value.Of(listVisibleNames(c, resolveEnvironment(c, "envir")))
	if c.Has("pattern") {
		return value.Subset(names, []value.Value{c.Invoke("grepl", c.Arg("pattern"), names)}, true)
	}
	return names
}

func removeVariables(c *eval.Call) value.Value {
	for _, name := range c.NamesInDots() {
		env := resolveEnvironment(c, "envir")
		if c.Bool("inherits") {
			env = env.Where(name)
		}
		if env == nil || c.IsPackageEnv(env) || !env.Remove(name) {
			c.Warnf("object '%s' not found", name)
		}
	}
	return c.Invisible(value.Null)
}
