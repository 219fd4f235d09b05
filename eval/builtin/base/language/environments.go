package language

import (
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var environmentBuiltins = []eval.Builtin{
	{
		Name: "environment", Params: "fun = NULL", Fn: getEnvironment,
		Help:    "Returns the current environment, or that of a function or formula.",
		Example: `environment(function() 1)`,
	},
	{
		Name: "environment<-", Params: "fun, value", Fn: func(c *eval.Call) value.Value {
			if f, ok := c.Arg("fun").ShallowCopy().(*value.Closure); ok {
				f.Env = c.Environment("value")
				return f
			}
			return value.With(c.Arg("fun"), ".Environment", c.Arg("value"))
		},
		Help:    "Changes the environment of a function or formula.",
		Example: "f <- function() x\nenvironment(f) <- list2env(list(x = 1))\nf()",
	},
	{
		Name: "new.env", Params: "hash = TRUE, parent = parent.frame(), size = 29L", Inert: "hash size",
		Fn:   func(c *eval.Call) value.Value { return value.NewEnv(c.Environment("parent")) },
		Help: "Creates an empty environment.", Example: "e <- new.env()\ne$x <- 1\nls(e)",
	},
	{
		Name: "topenv", Params: `envir = parent.frame(), matchThisEnv = getOption("topLevelEnvironment")`,
		Fn:      findTopEnv,
		Help:    "Returns the nearest enclosing environment that is the workspace or belongs to a package.",
		Example: `topenv()`,
	},
	{
		Name: "globalenv", Fn: func(c *eval.Call) value.Value { return c.Global },
		Help: "Returns the workspace, which is also called .GlobalEnv.", Example: `globalenv()`,
	},
	{
		Name: "baseenv", Fn: func(c *eval.Call) value.Value { return c.Base },
		Help: "Returns the environment of package base.", Example: `baseenv()`,
	},
	{
		Name: "emptyenv", Fn: func(c *eval.Call) value.Value { return c.Empty },
		Help: "Returns the environment that has no parent.", Example: `emptyenv()`,
	},
	{
		Name: "parent.env", Params: "env", Fn: func(c *eval.Call) value.Value {
			parent := c.Environment("env").Parent
			if parent != nil {
				return parent
			}
			panic(value.Errorf("the empty environment has no parent"))
		},
		Help: "Returns the environment that encloses another.", Example: `parent.env(new.env())`,
	},
	{
		Name: "parent.env<-", Params: "env, value", Fn: setParent,
		Help: "Changes the environment that encloses another.", Example: "e <- new.env()\nparent.env(e) <- emptyenv()",
	},
	{
		Name: "environmentName", Params: "env", Fn: func(c *eval.Call) value.Value {
			if env, ok := c.Arg("env").(*value.Env); ok {
				return value.Str(env.Name())
			}
			return value.Str("")
		},
		Help: "Returns the name of an environment, if it has one.", Example: `environmentName(globalenv())`,
	},
	{
		Name: "as.environment", Params: "x", Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			if x.Type() == value.ListType && x.Len() > 0 && value.Names(x) == nil {
				panic(c.NewArgumentError("x", "a list with names"))
			}
			return resolveEnvironment(c, "x")
		},
		Help:    "Returns the environment at a position on the search path, or makes one of a list.",
		Example: `as.environment(1)`,
	},
	{
		Name:   "list2env",
		Params: "x, envir = NULL, parent = parent.frame(), hash = (length(x) > 100), size = max(29L, length(x))",
		Inert:  "hash size", Fn: assignListToEnv,
		Help: "Assigns the elements of a list in an environment.", Example: `ls(list2env(list(a = 1, b = 2)))`,
	},
	{
		Name: "as.list.environment", Params: "x, all.names = FALSE, sorted = FALSE, ...", Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			env := c.Environment("x")
			names := listVisibleNames(c, env)
			return value.WithNames(value.Of(value.Map(names, func(name string) value.Value {
				return env.GetOr(name, value.Null)
			})), names)
		},
		Help:    "Lists the variables of an environment with their values.",
		Example: `as.list.environment(list2env(list(a = 1)))`,
	},
}

func getEnvironment(c *eval.Call) value.Value {
	switch f := c.Arg("fun").(type) {
	case *value.Closure:
		return f.Env
	case *eval.Primitive:
		if value.TypeName(f) == "closure" {
			return c.EnvironmentOf(f)
		}
	}
	if c.Arg("fun") == value.Null {
		return c.Env()
	}
	return c.Arg("fun").Attr(".Environment")
}

func findTopEnv(c *eval.Call) value.Value {
	for env := c.Environment("envir"); env != nil; env = env.Parent {
		if env == c.Global || c.IsPackageEnv(env) || c.Arg("matchThisEnv") == env {
			return env
		}
	}
	return c.Global
}

func setParent(c *eval.Call) value.Value {
	env := c.Environment("env")
	if c.IsPackageEnv(env) || env == c.Global || env == c.Empty {
		panic(value.Errorf("cannot set the parent of the environment '%s'", env.Name()))
	}
	for ancestor := c.Environment("value"); ancestor != nil; ancestor = ancestor.Parent {
		if ancestor == env {
			panic(value.Errorf("an environment cannot enclose itself"))
		}
	}
	env.Parent = c.Environment("value")
	return env
}

// resolveEnvironment returns the environment that the argument called name specifies: an environment, a list,
// -1 for the caller's, or a position or name on the search path.
func resolveEnvironment(c *eval.Call, name string) *value.Env {
	v := c.Arg(name)
	if value.IsNumeric(v) && c.Int(name) == -1 {
		return c.Env()
	}
	if v.Type() == value.ListType {
		return value.EnvOf(v, c.Empty)
	}
	if value.IsAtomic(v) && v.Len() == 1 {
		return findOnSearchPath(c, value.AsStrings(v)[0])
	}
	return c.Environment(name)
}

// findOnSearchPath returns the environment whose name or position in search() is text. For a built-in package that is
// not attached, it returns the environment that library would attach.
func findOnSearchPath(c *eval.Call, text string) *value.Env {
	for i, env := range c.SearchPath() {
		if text == c.SearchName(env) || text == env.Name() || text == strconv.Itoa(i+1) {
			return env
		}
	}
	if pkg, ok := strings.CutPrefix(text, "package:"); ok && c.Namespace(pkg) != nil {
		return c.NewExportsEnv(pkg, nil)
	}
	panic(value.Errorf("no item called \"%s\" on the search list", text))
}

func assignListToEnv(c *eval.Call) value.Value {
	env := value.NewEnv(c.Environment("parent"))
	if c.HasNonNull("envir") {
		env = c.Environment("envir")
	}
	for _, field := range value.Fields(c.List("x")) {
		if field.Name == "" {
			panic(c.NewArgumentError("x", "a list whose elements all have names"))
		}
		env.Set(field.Name, field.Value)
	}
	return env
}
